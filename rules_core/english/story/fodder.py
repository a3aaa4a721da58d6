"""Abilities and spells that are told by what is fed to them: "sacrifice it to X", "crew X with it"."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Group,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Some,
    Thing,
    as_thing,
    is_mana,
    is_place,
    is_quantity,
    members,
    phrases_in,
    source_in,
    word_of,
)
from rules_core.english.story import implied, paying, purposes, referents, roles, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import (
    AS_A_COST,
    become,
    by_doing,
    find_prep,
    find_purpose,
    peek,
    rewords,
    sole_object,
)
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Activated
from rules_core.model.costs import TapSymbol
from rules_core.model.selectors import Chosen
from rules_core.model.terms import Zone

_FROM = {"sacrifice": Zone.BATTLEFIELD, "discard": Zone.HAND, "tap": Zone.BATTLEFIELD}
_ITSELF = (Pronoun("itself"), Pronoun("it"), Pronoun("themselves"), Pronoun("he"))


@rewords("sacrifice", "discard", "exile", "tap", "return", rank=AS_A_COST)
def _fed_to(story: Story, frame: Frame) -> bool:
    """ "Sacrifice it to X" is "use X by sacrificing it", if that is a cost of X. With two, it pays for both."""
    what, outlet = (
        sole_object(frame),
        find_prep(frame, "to|for|with", lambda phrase: not is_place(phrase) and not is_mana(phrase)),
    )
    if what is None or outlet is None or story.resolving:
        return False
    if peek(story, frame.subject) and source_in(outlet.phrase) in _ITSELF:
        return False  # It is the subject's own ability.
    if outlet.phrase in (Pronoun("it"), Pronoun("he")) and (eater := _only_outlet(story, frame.verb, what)):
        named = Prep(outlet.word, Thing(card=implied.mention_of(story, eater), determiner="the"))
        frame.adjuncts[frame.adjuncts.index(outlet)] = outlet = named
    tapper = peek(story, outlet.phrase)
    doing = tapper and any(workings.does(each, frame.verb) for each in workings.effects_of(tapper))
    if frame.verb in ("tap", "return") and doing:
        return False
    tools = [what if source_in(tool) in _ITSELF and peek(story, what) else tool for tool in members(outlet.phrase)]
    cards = [peek(story, tool) for tool in tools]
    verb = "exile" if frame.verb == "discard" and cards[0] and not _costs_include(cards[0], "discard") else frame.verb
    if not all(card and _costs_include(card, verb) for card in cards) or (verb != frame.verb and story.trying is None):
        return False
    frame.adjuncts.remove(outlet)
    frame.prep("as", lambda phrase: isinstance(phrase, Attribute) and phrase.name in ("cost", "additional cost"))
    frame.prep("to", lambda phrase: verb == "return" and is_place(phrase) and phrase.zone is Zone.HAND)
    if frame.prep("for", lambda phrase: phrase == Quantity("mana")):
        tools = [AbilityOf(source_in(tool), ("mana",)) for tool in tools]
    if what == Pronoun("it") and cards[0] is not None and cards[0].is_spell:
        role = Role(story.speaker, zone=_FROM.get(verb, Zone.HAND), fits=is_at_hand, prominence=3)
        what = Pronoun(referents.one(story, what, role).label)
    others = [item for item in story.items if item is not cards[0] and roles.creature(item)]
    if what == Pronoun("it") and isinstance(outlet.phrase, Thing) and verb == "sacrifice" and others:
        theirs = [item for item in others if story.speaker not in (item.holder, item.first_holder)]
        role = Role(fits=roles.permanent, prominence=3).without(*filter(None, cards), *theirs * (theirs != others))
        what = Pronoun(referents.one(story, what, role).label)
    if len(tools) == 1 and cards[0] is not None and _takes_one_at_a_time(cards[0], verb) and _is_several(what):
        *earlier, last = referents.things(
            story, what, Role(story.speaker, zone=_FROM[verb], fits=is_at_hand, prominence=3)
        )
        for item in earlier:
            adjuncts = (as_payment(verb, Pronoun(item.label), frame), *frame.adjuncts)
            ACTIONS["activate"](
                story, Frame(Clause("activate", subject=frame.subject, objects=(*tools,), adjuncts=adjuncts))
            )
        what = Pronoun(last.label)
    if tools == [what]:
        what = Pronoun("itself")
    elif len(tools) > 1:
        what = Pronoun(referents.one(story, what, Role(story.speaker)).label)
    cost = as_payment(verb, what, frame)
    for tool in tools[:-1]:
        ACTIONS["use"](story, Frame(Clause("use", subject=frame.subject, objects=(tool,), adjuncts=(cost,))))
    frame.adjuncts.insert(0, cost)
    return become(frame, "use" if cards[-1] and cards[-1].is_spell else "activate", tools[-1:])


def _only_outlet(story: Story, verb: str, what: Phrase) -> Item | None:
    """The permanent that "to it" means, unless a spell or ability just used could be what calls for the deed."""
    if story.latest and any(workings.does(each, verb) for each in workings.effects_of(story.latest)):
        return None
    own = (item for item in story.items if item.named and item.zone is Zone.BATTLEFIELD)
    able = [item for item in own if _costs_include(item, verb) and not referents.names(story, what, item)]
    return able[0] if len(able) == 1 and not isinstance(what, Pronoun) and verb in ("sacrifice", "discard") else None


def _is_several(what: Phrase) -> bool:
    return isinstance(what, Group | Some) or what == Pronoun("they") or as_thing(what).plural


def _takes_one_at_a_time(card: Item, verb: str) -> bool:
    costs = [cost for each in card.activated if isinstance(each, Activated) for cost in each.costs]
    chosen = [each for cost in paying.doing(costs, verb) for each in workings.nodes(cost, Chosen)]
    return verb in _FROM and TapSymbol() not in costs and bool(chosen) and all(each.count == 1 for each in chosen)


def _costs_include(card: Item, verb: str) -> bool:
    own = [cost for each in card.activated if isinstance(each, Activated) for cost in each.costs]
    return not (card.is_spell and card.used) and bool(
        paying.doing(paying.costs_of(card) if card.is_spell else own, verb)
    )


def _say_whose_counters(story: Story, frame: Frame) -> None:
    """In "remove one to do that", it is a counter from the player's one permanent that has such a cost."""
    own = (item for item in story.items if item.holder is story.speaker and item.placement and item.placement.counters)
    able = [item for item in own if item.named and _costs_include(item, "remove")]
    if frame.verb != "remove" or len(able) != 1 or find_prep(frame, "from") or not find_purpose(frame):
        return
    if sole_object(frame) in (Quantity("", 1), Quantity("counter", 1, article=True)):
        frame.objects = [Quantity("counter", 1, article=True)]
        at = implied.mention_of(story, able[0])
        frame.adjuncts.insert(0, Prep("from", Thing(card=at, determiner="the")))


@rewords("remove", "put", rank=AS_A_COST)
def _counters(story: Story, frame: Frame) -> bool:
    _say_whose_counters(story, frame)
    """ "Remove a counter from it to deal 1 damage" is its ability."""
    what, holder = sole_object(frame), find_prep(frame, "from|on")
    card = peek(story, holder.phrase) if holder else None
    if not is_quantity(what, "counter") or holder is None or card is None or not _costs_include(card, frame.verb):
        return False
    if story.trying is None and not purposes.clauses_of(frame):
        return False
    frame.adjuncts.remove(holder)
    frame.adjuncts.insert(0, by_doing(frame.verb, what))
    return become(frame, "activate", [holder.phrase])


@rewords("tap", "sacrifice", "discard", "exile", rank=AS_A_COST)
def _for_anothers_ability(story: Story, frame: Frame) -> bool:
    """ "Tap it for mana", where it has no such ability and that is the cost of another's."""
    what, purpose = sole_object(frame), find_purpose(frame)
    goal = purpose or find_prep(frame, "for", is_mana)
    if what is None or goal is None:
        return False
    preps = (each for each in phrases_in(tuple(frame.adjuncts)) if isinstance(each, Prep) and each.word == "with")
    tools = [each.phrase for each in preps if peek(story, each.phrase)]
    if frame.verb == "tap" and any(not _costs_include(card, "tap") for each in tools if (card := peek(story, each))):
        return False
    named = [referents.one(story, source_in(each), Role(story.speaker, prominence=0)) for each in tools]
    mine = [item for item in story.items if item.holder is story.speaker and item.named]
    verb = purpose.clauses[0].verb if purpose else "add"
    outlets = [
        (item, ability)
        for item in mine
        for ability in item.activated
        if (item in named if named else item.stated or item.used)
        and item.zone is Zone.BATTLEFIELD
        and isinstance(ability, Activated)
        if workings.does(ability.effect, verb)
        and any(workings.nodes(cost, Chosen) for cost in paying.doing(ability.costs, frame.verb))
    ]
    if len(outlets) != 1:
        return False
    outlet, ability = outlets[0]
    rivals = [own] if (own := peek(story, what)) else mine
    if not named and any(workings.does(a, verb) for item in rivals for a in item.activated if item is not outlet):
        ways = {"that is its own ability": False, f"that is to pay for {outlet.name}": True}
        if story.trying is None or not story.unknown("which ability is meant", ways, when="negative"):
            return False
    frame.adjuncts = [each for each in frame.adjuncts if each is not goal and word_of(each) != "with"]
    if purpose is not None:
        rest = tuple(each for each in purpose.clauses[0].adjuncts if word_of(each) != "with")
        frame.adjuncts.append(replace(purpose, clauses=(replace(purpose.clauses[0], adjuncts=rest),)))
    which = AbilityOf(Pronoun(outlet.label), (f'"{ability.text}',))
    return become(frame, "activate", [which], as_payment(frame.verb, what, frame))


@rewords("crew", "saddle", rank=AS_A_COST)
def _crew(story: Story, frame: Frame) -> bool:
    """ "Crew it with X" and "X crews it" are its ability, paid for by tapping X."""
    who, what = frame.roles()
    crew = who if who is not None and not referents.may_be_person(who, story) else frame.prep("with|by")
    if what is None:
        raise Unclear
    frame.subject, frame.passive = None if who is crew else who, False
    if what == Pronoun("itself") and crew is not None:
        what, crew = crew, what
    if crew is not None:
        frame.adjuncts.insert(0, as_payment("tap", crew, frame))
    return become(frame, "activate", [AbilityOf(what, (frame.verb,))])


def as_payment(verb: str, what: Phrase, frame: Frame) -> Linked:
    place = frame.prep("from", is_place)
    return by_doing(verb, what, *([Prep("from", place)] if place else []), Linked("to", (Clause("pay"),)))


def is_at_hand(item: Item) -> bool:
    return not (item.is_spell and item.used)


def with_its_cost(story: Story, clause: Clause) -> Clause:
    """In "can X do that if I sacrifice a token?", the token pays for X, if X takes one."""
    cards = [card for each in phrases_in((clause.subject, clause.objects)) if (card := peek(story, as_thing(each)))]
    for supposed in (each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "if"):
        paid, *more = supposed.clauses
        plain = not (more or paid.adjuncts or paid.negated) and len(paid.objects) == 1 and paid.subject == Person("you")
        if plain and paid.verb in ("sacrifice", "discard") and cards[:1] and _costs_include(cards[0], paid.verb):
            rest = (each for each in clause.adjuncts if each is not supposed)
            return replace(clause, adjuncts=(*rest, by_doing(paid.verb, paid.objects[0])))
    return clause


def as_one_cost(story: Story, clauses: Sequence[Clause]) -> Sequence[Clause]:
    """ "Tap it and sacrifice it" is one activation, if all that it is tapped for takes a sacrifice too."""
    if [each.verb for each in clauses[:2]] != ["tap", "sacrifice"] or clauses[0].adjuncts:
        return clauses
    tap, sacrifice, *rest = clauses
    card = peek(story, sole_object(Frame(tap)))
    tapping = [each.costs for each in card.activated if isinstance(each, Activated)] if card else []
    tapping = [costs for costs in tapping if TapSymbol() in costs]
    if sacrifice.objects != (Pronoun("it"),) or not tapping or not all(paying.doing(c, "sacrifice") for c in tapping):
        return clauses
    return [replace(sacrifice, objects=tap.objects), *rest]
