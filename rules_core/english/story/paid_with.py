"""Actions that are told by how they are paid for: "sacrifice it to X", "use it to pay for X", "crew X with it"."""

from dataclasses import replace

from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.abilities import KEYWORDS
from rules_core.english.reading.deeds import CASTING_VERBS
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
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
from rules_core.english.story import actions, details, gaps, paying, purposes, referents, stacking, workings
from rules_core.english.story.deeds import Deed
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
    take_purpose,
)
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Activated
from rules_core.model.costs import TapSymbol
from rules_core.model.flow import Pay
from rules_core.model.selectors import Chosen
from rules_core.model.terms import Zone
from rules_core.scenario.decisions import PAYERS

_PAID_FOR = (
    "cast", "play", "activate", "evoke", "equip", "flashback", "kick", "cycle", "pay", *paying.SUBSTITUTIONS,
    *CASTING_VERBS,
)  # fmt: skip
_ADD_MANA = Clause("add", objects=(Quantity("mana"),))
_FROM = {"sacrifice": Zone.BATTLEFIELD, "discard": Zone.HAND, "tap": Zone.BATTLEFIELD}
_ITSELF = (Pronoun("itself"), Pronoun("it"), Pronoun("themselves"), Pronoun("he"))


def _as_payment(verb: str, what: Phrase, frame: Frame) -> Linked:
    place = frame.prep("from", is_place)
    return by_doing(verb, what, *([Prep("from", place)] if place else []), Linked("to", (Clause("pay"),)))


@rewords("sacrifice", "exile", "discard", "tap", "return", "bounce", "use", rank=AS_A_COST)
def _to_pay(story: Story, frame: Frame) -> bool:
    """ "Exile it to cast that" is "cast that by exiling it", and "use it to pay for that" is "cast that with it"."""
    what, purpose = sole_object(frame), find_purpose(frame, *_PAID_FOR)
    if what is None or purpose is None or (frame.verb == "use" and not _helps_to_pay(story, what, purpose.clauses[0])):
        return False
    frame.adjuncts.remove(purpose)
    goal, what = purpose.clauses[0], _pinned(story, what, purpose)
    _make_mana_first(story, what.source if isinstance(what, Quantity) else what)
    verb = "exile" if goal.verb == "delve" else "tap" if goal.verb in paying.SUBSTITUTIONS else frame.verb
    how: Adjunct = Prep("with", what)
    if frame.prep("for", is_mana) and verb == "tap":
        how = Prep("mana from", what)
    elif verb != "use":
        how = _as_payment(verb, what, frame)
    if _is_for_the_last_action(story, goal):
        return become(frame, "amend", (), how)
    if (action := _paid_for(story, goal)) is None:
        return become(frame, "pay", goal.objects, *goal.adjuncts, Prep("with", what))
    return become(frame, action.verb, action.objects, *action.adjuncts, how)


def _helps_to_pay(story: Story, what: Phrase, goal: Clause) -> bool:
    """Whether it is mana, makes mana, or stands there offering another cost. Otherwise it does something of its own."""
    tool = peek(story, what)
    if is_mana(what) or goal.verb in (*paying.SUBSTITUTIONS, "pay"):
        return True
    if tool is None:
        return not isinstance(what, AbilityOf) or "mana" in what.which
    adds = any(workings.does(each, "add") for each in workings.effects_of(tool))
    return adds or paying.makes_mana(tool) or (goal.verb in ("cast", "play") and not workings.effects_of(tool))


def _is_for_the_last_action(story: Story, goal: Clause) -> bool:
    """ "I cast it and tap these to pay for it"."""
    last = story.actions[-1] if story.actions else None
    if goal.verb not in ("pay", *paying.SUBSTITUTIONS) or last is None or story.latest is None or story.timed:
        return False
    frame = Frame(goal)
    what = frame.prep("for") or frame.object()
    what = what.of if isinstance(what, Attribute) and what.name == "cost" else source_in(what) if what else None
    same = what in (None, Pronoun("it")) or (what is not None and referents.names(story, what, story.latest))
    own = last.player == story.speaker.name and last.do in ("cast", "activate") and story.response is None
    return same and own and not frame.adjuncts and not (goal.verb == "pay" and paying.asks_payment(story))


def _last_deed(story: Story) -> Deed:
    entry, source = story.actions[-1], story.latest
    assert source is not None
    deed = Deed(story.speaker, source, entry, targets_itself=True, effect=workings.spell_effect(source))
    if not deed.casts:
        meant = [each for each in source.activated if isinstance(each, Activated) and entry.ability in ("", each.text)]
        deed.costs = [cost for each in meant for cost in each.costs]
    return deed


@ACTIONS.of("amend")
def _amend(story: Story, frame: Frame) -> str:
    deed = _last_deed(story)
    story.actions[-1].tried |= story.trying is not None
    details.read(story, frame, deed)
    return f"pay for {deed.source.name} that way"


def _make_mana_first(story: Story, source: Phrase | None) -> None:
    """Mana that comes from a spell, or from an ability that uses the stack, has to be in the pool beforehand."""
    card = peek(story, source)
    if source is None or card is None or card.used or any(map(is_mana_ability, card.activated)) or card.is_a("Land"):
        return
    if any(workings.does(each, "add") for each in workings.effects_of(card)):
        if story.timed:
            raise Unclear(f"I can't tell when {card.name} makes its mana")
        with stacking.meanwhile(story):
            actions.use(story, story.speaker, source, Frame(Clause("use", adjuncts=(Linked("to", (_ADD_MANA,)),))))


def _pinned(story: Story, what: Phrase, purpose: Linked) -> Phrase:
    """The payer is told after what it pays for, so pronouns are settled first, in the order in which they were said."""
    own = AbilityOf(Pronoun("it")) in phrases_in(purpose) or (Pronoun("it") in phrases_in(purpose) and not story.items)
    if peek(story, what) is not None and own:
        referents.things(story, source_in(what), Role(story.speaker, prominence=3))
    if what not in (Pronoun("it"), Pronoun("they")):
        return what
    items = referents.things(story, what, Role(story.speaker, fits=_is_at_hand))
    return Group(tuple(Pronoun(item.label) for item in items))


def _paid_for(story: Story, action: Clause) -> Clause | None:
    """ "Pay for X" as the casting or activating of X. None where X is something that asks for a payment."""
    if action.verb in paying.SUBSTITUTIONS:
        frame = Frame(action)
        spell = frame.object() or frame.prep("for") or _spell_with(story, action.verb)
        return Clause("cast", objects=(spell,), adjuncts=tuple(frame.adjuncts))
    if action.verb != "pay":
        return action
    frame = Frame(action)
    fed = find_prep(frame, "to") is not None
    what = _whose_cost(frame, frame.prep("for|on|to") or frame.object())
    card = peek(story, what)
    asks = paying.asks_payment(story) if card is None else bool(workings.all_nodes(card, Pay))
    if what == AbilityOf(None) and not story.actions:
        what = AbilityOf(Pronoun(stacking.sample(story, "activated", story.speaker).label))
    if isinstance(what, AbilityOf) and "triggered" not in what.which and not (asks and card and not card.activated):
        return Clause("activate", objects=(what,), adjuncts=tuple(frame.adjuncts))
    if (
        not isinstance(what, Thing | Pronoun)
        or frame.objects
        or (asks and not (card and card.is_spell and not card.used))
    ):
        return None
    if card is not None and asks and as_thing(what).owner not in (None, Person(story.speaker.word)):
        return None
    if _is_a_land(story, what):
        as_it_enters = card.says(r"as this land enters") if card else not as_thing(what).noun.startswith("fetch")
        return Clause("play" if as_it_enters else "activate", objects=(what,), adjuncts=tuple(frame.adjuncts))
    in_play = card is not None and ((card.stated and card.zone is Zone.BATTLEFIELD) or (fed and bool(card.activated)))
    return Clause("activate" if in_play else "cast", objects=(what,), adjuncts=tuple(frame.adjuncts))


def _is_a_land(story: Story, what: Phrase) -> bool:
    card = peek(story, what)
    return "Land" in as_thing(what).kinds or (card is not None and card.is_a("Land") and not card.stated)


def _whose_cost(frame: Frame, what: Phrase | None) -> Phrase | None:
    """The spell or ability whose cost the phrase is, or is a part of."""
    if isinstance(what, Quantity) and what.unit == "mana" and what.kind and what.source is not None:
        what = Attribute(f"{{{what.kind}}} of the cost", what.source)
    if not isinstance(what, Attribute):
        return what
    if (keyword := what.name.removesuffix(" cost")) in KEYWORDS:
        return AbilityOf(what.of or frame.prep("on|for|of"), (keyword,))
    if what.name.startswith("{"):
        frame.adjuncts.append(Prep("part", what))
    elif details.is_cost(what):
        frame.adjuncts.append(Prep("for", what))
    elif what.name != "cost":
        return what
    return what.of or frame.prep("on|for|of") or Pronoun("it")


def _spell_with(story: Story, keyword: str) -> Phrase:
    having = [item for item in story.items if item.traits.has(keyword) and not item.used]
    if not having and story.actions:
        raise Unclear("I can't tell which spell that is")
    return Pronoun((having[-1] if having else stacking.sample(story, keyword, story.speaker, Zone.HAND)).label)


@rewords("pay", rank=AS_A_COST)
def _pay_for(story: Story, frame: Frame) -> bool:
    """ "Pay 2 life for it" is "cast it, paying 2 life", and "pay its kicker" is "cast it kicked"."""
    what = sole_object(frame)
    if isinstance(what, Attribute) and what.name.removesuffix(" cost") in KEYWORDS and not story.actions:
        return become(frame, "activate", [*filter(None, [_whose_cost(frame, what)])])
    if story.trying is None and _as_the_cost_of_a_spell(story, frame, what):
        return True
    payee = peek(story, prep.phrase) if (prep := find_prep(frame, "for")) else None
    for_a_spell = payee is not None and not payee.used and "/P" in str(payee.traits.mana_cost)
    for_a_spell |= (
        prep is not None and not referents.is_known(story, as_thing(prep.phrase)) and _is_a_land(story, prep.phrase)
    )
    if is_quantity(what, "life"):
        frame.prep("instead of", is_mana)
    if story.trying is None and not (
        is_quantity(what, "life") and (for_a_spell or find_purpose(frame, "cast", "activate"))
    ):
        return False
    x = what if is_quantity(what, "x") else frame.prep("for", lambda phrase: is_quantity(phrase, "x"))
    if x is not None and story.actions:
        return become(frame, "cast", [frame.prep("on|for|in") or Pronoun("it")], Prep("with", x))
    if details.is_cost(what) and (spell := _whose_cost(frame, what)) is not None:
        return become(frame, "cast", [spell])
    if isinstance(what, Quantity) and what.source is not None:
        how: list[Adjunct] = [Prep("with", what)]
    elif is_quantity(what, "life") or (is_mana(what) and find_purpose(frame, "cast", "activate", "equip")):
        how = [by_doing("pay", what)]
    elif what is None and not (story.latest and story.latest.holder is story.speaker):
        how = []
    else:
        return False
    if (action := take_purpose(frame, "cast", "activate", "equip")) is None:
        if (action := _paid_for(story, Clause("pay", adjuncts=tuple(frame.adjuncts)))) is None:
            return False
        frame.adjuncts = []
    return become(frame, action.verb, action.objects, *action.adjuncts, *how)


def _as_the_cost_of_a_spell(story: Story, frame: Frame, what: Phrase | None) -> bool:
    """ "I paid one mana for it" and "I paid its buyback" say that it is cast, if nothing has yet."""
    if story.actions or what is None or not (details.is_cost(what) or is_quantity(what, "mana", "")):
        return False
    goal = find_purpose(frame, "cast")
    payee = find_prep(frame, "for|on")
    spell = (
        goal.clauses[0].objects[:1]
        if goal
        else (payee.phrase,)
        if payee
        else (getattr(what, "of", None) or Pronoun("it"),)
    )
    card = peek(story, spell[0]) if spell else None
    if (
        not spell
        or paying.asks_payment(story)
        or (card and workings.all_nodes(card, Pay))
        or not (goal or payee or details.is_cost(what))
    ):
        return False
    frame.adjuncts = [each for each in frame.adjuncts if each is not goal and each is not payee]
    frame.flag("only")
    return become(frame, "cast", spell, *(goal.clauses[0].adjuncts if goal else ()), Prep("for", what))


@rewords("sacrifice", "discard", "exile", "tap", rank=AS_A_COST)
def _for_the_last_action(story: Story, frame: Frame) -> bool:
    """In "I activate it and sacrifice a token", the token pays for that, if it takes one and none has been named."""
    what, last, source = sole_object(frame), story.actions[-1] if story.actions else None, story.latest
    if what is None or last is None or source is None or story.timed or story.response or story.settled:
        return False
    if last.player != story.speaker.name or PAYERS in last.decisions or last.card not in (source.name, source.label):
        return False
    if any(not (isinstance(each, Prep) and is_place(each.phrase)) for each in frame.adjuncts) or referents.names(
        story, what, source
    ):
        return False
    costs = paying.doing(gaps.costs_paid(_last_deed(story)), frame.verb)
    chooses = any(workings.nodes(cost, Chosen) for cost in costs)
    if (
        not chooses
        or what == Pronoun("it")
        or any(workings.does(each, frame.verb) for each in workings.effects_of(source))
    ):
        return False
    return become(frame, "amend", (), _as_payment(frame.verb, what, frame))


@rewords("cast", "play", rank=AS_A_COST)
def _for_life(story: Story, frame: Frame) -> bool:
    """ "Cast it for 2 life" is "cast it by paying 2 life"."""
    if life := frame.prep("for", lambda phrase: is_quantity(phrase, "life")):
        frame.adjuncts.append(by_doing("pay", life))
    return False


@rewords("convoke", "delve", rank=AS_A_COST)
def _substituting(story: Story, frame: Frame) -> bool:
    """ "Convoke it with my tokens"."""
    if sole_object(frame) is None or (payers := frame.prep("with")) is None:
        return False
    return become(frame, "cast", None, by_doing("tap" if frame.verb == "convoke" else "exile", payers))


@rewords("sacrifice", "discard", "exile", "tap", rank=AS_A_COST)
def _fed_to(story: Story, frame: Frame) -> bool:
    """ "Sacrifice it to X" is "use X by sacrificing it", if that is a cost of X. With two, it pays for both."""
    what, outlet = sole_object(frame), find_prep(frame, "to|for|with", lambda phrase: not is_place(phrase))
    if what is None or outlet is None or story.resolving:
        return False
    tapper = peek(story, outlet.phrase)
    if frame.verb == "tap" and tapper and any(workings.does(each, "tap") for each in workings.effects_of(tapper)):
        return False
    tools = [what if source_in(tool) in _ITSELF and peek(story, what) else tool for tool in members(outlet.phrase)]
    cards = [peek(story, tool) for tool in tools]
    verb = "exile" if frame.verb == "discard" and cards[0] and not _costs_include(cards[0], "discard") else frame.verb
    if not all(card and _costs_include(card, verb) for card in cards) or (verb != frame.verb and story.trying is None):
        return False
    frame.adjuncts.remove(outlet)
    if what == Pronoun("it") and cards[0] is not None and cards[0].is_spell:
        role = Role(story.speaker, zone=_FROM.get(verb, Zone.HAND), fits=_is_at_hand, prominence=3)
        what = Pronoun(referents.one(story, what, role).label)
    if len(tools) == 1 and cards[0] is not None and _takes_one_at_a_time(cards[0], verb) and _is_several(what):
        *earlier, last = referents.things(
            story, what, Role(story.speaker, zone=_FROM[verb], fits=_is_at_hand, prominence=3)
        )
        for item in earlier:
            adjuncts = (_as_payment(verb, Pronoun(item.label), frame), *frame.adjuncts)
            ACTIONS["activate"](
                story, Frame(Clause("activate", subject=frame.subject, objects=(*tools,), adjuncts=adjuncts))
            )
        what = Pronoun(last.label)
    if tools == [what]:
        what = Pronoun("itself")
    elif len(tools) > 1:
        what = Pronoun(referents.one(story, what, Role(story.speaker)).label)
    cost = _as_payment(verb, what, frame)
    for tool in tools[:-1]:
        ACTIONS["use"](story, Frame(Clause("use", subject=frame.subject, objects=(tool,), adjuncts=(cost,))))
    frame.adjuncts.insert(0, cost)
    return become(frame, "use" if cards[-1] and cards[-1].is_spell else "activate", tools[-1:])


def _is_at_hand(item: Item) -> bool:
    return not (item.is_spell and item.used)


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


@rewords("remove", "put", rank=AS_A_COST)
def _counters(story: Story, frame: Frame) -> bool:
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
    return become(frame, "activate", [which], _as_payment(frame.verb, what, frame))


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
        frame.adjuncts.insert(0, _as_payment("tap", crew, frame))
    return become(frame, "activate", [AbilityOf(what, (frame.verb,))])
