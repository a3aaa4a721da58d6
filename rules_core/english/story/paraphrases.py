"""Actions that are told by their results: "sacrifices it" for its own ability, "deals combat damage" for an attack."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules_core.english.reading.abilities import KEYWORDS
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Attribute,
    Clause,
    Flag,
    Group,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    is_place,
    is_quantity,
    members,
    source_in,
    word_of,
)
from rules_core.english.story import (
    casting,
    details,
    parties,
    paying,
    purposes,
    referents,
    roles,
    stacking,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Activated
from rules_core.model.events import Kind
from rules_core.model.flow import Pay
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_card
from rules_core.scenario.model import Placement
from rules_core.scenario.questions.claims import Denied, Happened

# (story, frame): reword the frame as an action, and say whether it was. A verb may have several, tried in order.
_Rewording = Callable[[Story, Frame], bool]
_TOWARDS_THE_COST = Linked("to", (Clause("pay"),))
_REWORDINGS: dict[str, list[_Rewording]] = {}


def as_action(story: Story, frame: Frame) -> bool:
    """Reword the frame as the action that it tells of, if it tells of one."""
    return not frame.clause.negated and any(reword(story, frame) for reword in _REWORDINGS.get(frame.verb, ()))


def _rewords(*verbs: str) -> Callable[[_Rewording], _Rewording]:
    def register(rewording: _Rewording) -> _Rewording:
        for verb in verbs:
            _REWORDINGS.setdefault(verb, []).append(rewording)
        return rewording

    return register


def _become(frame: Frame, verb: str, objects: Sequence[Phrase] | None = None, *adjuncts: Adjunct) -> bool:
    frame.verb, frame.objects = verb, frame.objects if objects is None else list(objects)
    frame.adjuncts += adjuncts
    return True


def _object(frame: Frame) -> Phrase | None:
    return frame.objects[0] if len(frame.objects) == 1 and not frame.passive else None


def _purpose(frame: Frame, *verbs: str) -> Clause | None:
    """Take "to…" with one of those verbs."""
    found = frame.take(Linked, lambda each: each.word == "to" and each.clauses[0].verb in verbs)
    return found.clauses[0] if found else None


@_rewords("cast")
def _card_as_verb(story: Story, frame: Frame) -> bool:
    """A permanent's name stands for using it, and the object of some spells' names is what is sacrificed to them."""
    card = as_thing(_object(frame)).card
    if card is None or Flag("as a verb") not in frame.adjuncts:
        return False
    face = story.face(card)
    if not re.search("Instant|Sorcery|Aura", face.type_line):
        return frame.flag("as a verb") and _become(frame, "use")
    if face.oracle_text.startswith("As an additional cost to cast this spell, sacrifice") and (
        what := frame.prep("on")
    ):
        frame.adjuncts.append(Linked("by", (Clause("sacrifice", "ing", objects=(what,)),)))
    return False


def peek(story: Story, phrase: Phrase | None) -> Item | None:
    """The card that the phrase names, without bringing it into the story."""
    thing = as_thing(source_in(phrase) if phrase else None)
    if thing.card is None:
        return None
    known = [item for item in story.items if referents.names(story, thing, item)]
    mention, face = story.mentioned[thing.card], story.face(thing.card)
    placement = Placement(compile_card(mention.card))
    return (
        known[-1]
        if known
        else Item("", face.name, story.speaker, story.speaker, placement, face.oracle_text.lower(), mention.face)
    )


def _paid_for(story: Story, action: Clause) -> Clause | None:
    """ "Pay for X" as the casting or activating of X. None where X is a trigger that asks for a payment."""
    if action.verb in paying.SUBSTITUTIONS:
        return replace(action, verb="cast", objects=action.objects or (_spell_with(story, action.verb),))
    if action.verb != "pay":
        return action
    frame = Frame(action)
    what = frame.prep("for|on") or frame.object()
    if isinstance(what, Attribute) and (keyword := what.name.removesuffix(" cost")) in KEYWORDS and keyword != "morph":
        return Clause("activate", objects=(AbilityOf(what.of, (keyword,)),), adjuncts=tuple(frame.adjuncts))
    if isinstance(what, Attribute) and what.of is not None and (what.name == "cost" or what.name.startswith("{")):
        frame.adjuncts += [Prep("part", what)] * (what.name != "cost")
        what = what.of
    card = peek(story, what)
    offer = card is not None and bool(workings.all_nodes(card, Pay)) and (card.used or not card.is_spell)
    if what is None or frame.objects or offer or (card is None and paying.asks_payment(story)):
        return None
    if not isinstance(what, Thing | Pronoun | AbilityOf) or (isinstance(what, AbilityOf) and "triggered" in what.which):
        return None
    in_play = isinstance(what, AbilityOf) or (card is not None and card.stated and card.zone is Zone.BATTLEFIELD)
    return Clause("activate" if in_play else "cast", objects=(what,), adjuncts=tuple(frame.adjuncts))


def _spell_with(story: Story, keyword: str) -> Phrase:
    having = [item for item in story.items if item.traits.has(keyword) and not item.used]
    if not having and story.actions:
        raise Unclear("I can't tell which spell that is")
    return Pronoun((having[-1] if having else stacking.sample(story, keyword, story.speaker, Zone.HAND)).label)


_PAID_ACTIONS = (
    "cast",
    "play",
    "activate",
    "evoke",
    "equip",
    "flashback",
    "kick",
    "cycle",
    "pay",
    *paying.SUBSTITUTIONS,
)


@_rewords("sacrifice", "exile", "discard", "tap", "return", "bounce", "use")
def _as_a_cost(story: Story, frame: Frame) -> bool:
    """ "Exile it to cast that" is "cast that by exiling it", and "use it to pay for that" is "cast that with it"."""
    what = _object(frame)
    purpose = next((each for each in frame.adjuncts if isinstance(each, Linked) and each.word == "to"), None)
    if what is None or purpose is None or purpose.clauses[0].verb not in _PAID_ACTIONS:
        return False
    verb, tool = purpose.clauses[0].verb, peek(story, what)
    of_mana = is_mana(what) or (
        paying.makes_mana(tool) if tool else not isinstance(what, AbilityOf) or "mana" in what.which
    )
    if frame.verb == "use" and not of_mana and verb not in (*paying.SUBSTITUTIONS, "pay"):
        offers_cost = tool is not None and not tool.activated and not tool.is_spell and not workings.effects_of(tool)
        if not offers_cost or verb not in ("cast", "play"):
            return False
    frame.adjuncts.remove(purpose)
    if isinstance(what, Pronoun) and what.word in ("it", "they"):
        items = referents.things(story, what, Role(story.speaker, fits=lambda item: not (item.is_spell and item.used)))
        what = Group(tuple(Pronoun(item.label) for item in items))
    for_mana = frame.prep("for", is_mana)
    done = "exile" if verb == "delve" else "tap" if verb in paying.SUBSTITUTIONS else frame.verb
    how: Adjunct = Linked("by", (Clause(done, "ing", objects=(what,), adjuncts=(*_places(frame), _TOWARDS_THE_COST)),))
    how = Prep("mana from", what) if for_mana and done == "tap" else Prep("with", what) if done == "use" else how
    if (action := _paid_for(story, purpose.clauses[0])) is None:
        return _become(frame, "pay", purpose.clauses[0].objects, *purpose.clauses[0].adjuncts, Prep("with", what))
    return _become(frame, action.verb, action.objects, *action.adjuncts, how)


def _places(frame: Frame) -> list[Adjunct]:
    place = frame.prep("from", is_place)
    return [Prep("from", place)] if place else []


@_rewords("convoke", "delve")
def _substituting(story: Story, frame: Frame) -> bool:
    """ "Convoke it with my tokens"."""
    payers, what = frame.prep("with"), _object(frame)
    if payers is None or what is None:
        return False
    cost = Clause("tap" if frame.verb == "convoke" else "exile", "ing", objects=(payers,))
    return _become(frame, "cast", None, Linked("by", (cost,)))


@_rewords("sacrifice", "discard", "exile", "remove", "put")
def _fed_to(story: Story, frame: Frame) -> bool:
    """ "Sacrifice it to X" is "use X by sacrificing it", if that is a cost of X. With two, it pays for both."""
    what = _object(frame)
    outlet = next(
        (each for each in frame.adjuncts if isinstance(each, Prep) and each.word in ("to", "for", "with")), None
    )
    if what is None or outlet is None or story.resolving:
        return False
    tools = [*members(outlet.phrase)]
    tools = [
        what if source_in(tool) in (Pronoun("itself"), Pronoun("it")) and peek(story, what) else tool for tool in tools
    ]
    cards = [peek(story, tool) for tool in tools]
    if not all(card and _costs_include(card, frame.verb) for card in cards):
        return False
    frame.adjuncts.remove(outlet)
    places = _places(frame)
    if len(tools) > 1:
        what = Pronoun(referents.one(story, what, Role(story.speaker)).label)
    cost = Linked("by", (Clause(frame.verb, "ing", objects=(what,), adjuncts=(*places, _TOWARDS_THE_COST)),))
    for tool in tools[:-1]:
        ACTIONS["use"](story, Frame(Clause("use", subject=frame.subject, objects=(tool,), adjuncts=(cost,))))
    frame.adjuncts.insert(0, cost)
    return _become(frame, "use" if cards[-1] and cards[-1].is_spell else "activate", tools[-1:])


def _costs_include(card: Item, verb: str) -> bool:
    own = [cost for each in card.activated if isinstance(each, Activated) for cost in each.costs]
    unused = not (card.is_spell and card.used)
    return unused and bool(paying.doing(paying.costs_of(card) if card.is_spell else own, verb))


@_rewords("remove", "put")
def _counters_as_a_cost(story: Story, frame: Frame) -> bool:
    """ "Remove a counter from it to deal 1 damage" is its ability."""
    what = _object(frame)
    holder = next((each for each in frame.adjuncts if isinstance(each, Prep) and each.word in ("from", "on")), None)
    card = peek(story, holder.phrase) if holder else None
    if not is_quantity(what, "counter") or holder is None or card is None or not _costs_include(card, frame.verb):
        return False
    if story.trying is None and not purposes.clauses_of(frame):
        return False
    frame.adjuncts.remove(holder)
    frame.adjuncts.insert(0, Linked("by", (Clause(frame.verb, "ing", objects=(what,)),)))
    return _become(frame, "activate", [holder.phrase])


_ONLY_DONE_WITH_A_CARD = ("copy", "retarget", "pump", "animate", "turn", "regenerate")  # They have no other reading.
_DONE_WITH_A_CARD = (
    "destroy", "kill", "exile", "bounce", "return", "tap", "untap", "steal", "copy", "retarget", "regenerate", "save",
    "pump", "animate", "turn", "blink", "counter", "find", "get",
)  # fmt: skip


@_rewords(*_DONE_WITH_A_CARD)
def _done_with(story: Story, frame: Frame) -> bool:
    """ "Can I destroy it with X?" and "Can X destroy it?" are "Can I use X to destroy it?", where X targets it."""
    by_card = not frame.passive and peek(story, frame.subject) is not None
    words = ("with", "to") if frame.verb == "retarget" else ("with",)
    preps = [each for word in words for each in frame.adjuncts if isinstance(each, Prep) and each.word == word]
    tool = frame.subject if by_card else preps[0].phrase if preps else None
    card, what = peek(story, tool), _object(frame)
    told = not frame.clause.asked and as_thing(what).determiner != "a" and frame.verb in _ONLY_DONE_WITH_A_CARD
    if card is None or tool is None or what is None or not (told or story.trying is not None):
        return False
    if not _could_do(card, frame.verb, what):
        return False
    frame.adjuncts = [each for each in frame.adjuncts if by_card or each is not preps[0]]
    outer = [
        each
        for each in frame.adjuncts
        if word_of(each) == "before" or is_quantity(getattr(each, "phrase", None), "x", "")
    ]
    purpose = Clause(frame.verb, objects=(what,), adjuncts=tuple(each for each in frame.adjuncts if each not in outer))
    frame.subject, frame.adjuncts = None if by_card else frame.subject, [*outer, Linked("to", (purpose,))]
    _become(frame, "use", [tool])
    _to_the_rescue(story, frame)
    return True


def _could_do(card: Item, verb: str, what: Phrase) -> bool:
    """Whether using the card does that to its target, or searches. A trigger counts only if it targets a spell."""
    if card.is_spell and card.used:
        return False
    own = (
        [workings.spell_effect(card)]
        if card.is_spell
        else [a.effect for a in card.activated if isinstance(a, Activated)]
    )
    if verb in ("find", "get"):
        return as_thing(what).headed and any(workings.does(each, "find") for each in own)
    triggers = (each for each in workings.effects_of(card) if workings.sorts(workings.targets(each)) == {"spell"})
    own += [] if card.stated or card.used else triggers
    verb = "retarget" if verb == "steal" and any(workings.does(each, "retarget") for each in own) else verb
    options = [mode for effect in own for mode in workings.modes(effect) or (effect,)]
    return any(workings.does_to_its_target(each, verb) or verb == "save" for each in options)


@_rewords("crew", "saddle")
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
        frame.adjuncts.insert(0, Linked("by", (Clause("tap", "ing", objects=(crew,), adjuncts=(_TOWARDS_THE_COST,)),)))
    return _become(frame, "activate", [AbilityOf(what, (frame.verb,))])


@_rewords("move")
def _move_equipment(story: Story, frame: Frame) -> bool:
    card = peek(story, _object(frame))
    return card is not None and card.is_a("Equipment") and story.doer is None and _become(frame, "equip")


@_rewords("name", "choose", "imprint")
def _chosen_for(story: Story, frame: Frame) -> bool:
    """ "Name it with X" is "use X, naming it"."""
    what = _object(frame)
    prep = next((each for each in frame.adjuncts if isinstance(each, Prep) and peek(story, each.phrase)), None)
    card = peek(story, prep.phrase) if prep and prep.word in ("with", "for", "on", "to") else None
    if what is None or prep is None or card is None:
        return False
    if card.used and frame.verb != "imprint":
        story.latest = card
    frame.adjuncts.remove(prep)
    if card.used:
        return frame.verb == "imprint" and _become(frame, "exile", None, Prep("with", prep.phrase))
    times = (Prep("", count),) if (count := frame.prep("", lambda phrase: is_quantity(phrase, "time"))) else ()
    choice = Linked("by", (Clause(frame.verb.replace("imprint", "exile"), "ing", objects=(what,), adjuncts=times),))
    arrives = card.is_spell or card.says(r"(as|when) this \w+ enters")
    verb = "use" if not arrives else "play"
    return _become(frame, verb, [source_in(prep.phrase)], choice)


@_rewords("sacrifice", "activate", "exile", "discard")
def _for_mana(story: Story, frame: Frame) -> bool:
    mana = frame.prep("for", is_mana)
    return mana is not None and _become(frame, "tap", None, Prep("for", mana))


@_rewords("sacrifice")
def _for_its_own_ability(story: Story, frame: Frame) -> bool:
    what = _object(frame)
    return what is not None and _sacrifices_itself(story, frame, what) and _become(frame, "activate")


@_rewords("activate")
def _to_find(story: Story, frame: Frame) -> bool:
    found = frame.prep("for", lambda each: as_thing(each).headed)
    return found is not None and _become(frame, "activate", None, Linked("to", (Clause("find", objects=(found,)),)))


@_rewords("deal", "ping")
def _attack_as_far_as_damage(story: Story, frame: Frame) -> bool:
    if _object(frame) == Quantity("damage", kind="combat") and not any(item.role for item in story.items):
        frame.objects = [defender] if (defender := frame.prep("to")) else []
    elif not (frame.verb == "ping" and frame.passive and _hit_in_combat(story, frame)):
        return False
    frame.then_damage = True
    return _become(frame, "attack")


@_rewords("fight")
def _fight_with(story: Story, frame: Frame) -> bool:
    fighter, other = frame.subject, _object(frame)
    if fighter is None or other is None or (tool := frame.prep("with|from")) is None:
        return False
    frame.subject = None
    return _become(frame, "use", [tool], Prep("on", Group((fighter, other))))


@_rewords("pay")
def _pay_for(story: Story, frame: Frame) -> bool:
    """ "Pay 2 life for it" is "cast it, paying 2 life", and "pay its kicker" is "cast it kicked"."""
    what = _object(frame)
    if isinstance(what, Attribute) and (keyword := what.name.removesuffix(" cost")) in KEYWORDS and not story.actions:
        return _become(frame, "activate", [AbilityOf(what.of, (keyword,))])
    if story.trying is None:
        return False
    how: list[Adjunct] = []
    x = what if is_quantity(what, "x") else frame.prep("for", lambda phrase: is_quantity(phrase, "x"))
    if x is not None and story.actions:
        return _become(frame, "cast", [frame.prep("on|for|in") or Pronoun("it")], Prep("with", x))
    if details.is_cost(what):
        assert isinstance(what, Attribute)
        spell = what.of or frame.prep("on|for") or Pronoun("it")
        return _become(frame, "cast", [spell], Prep("for", what))
    if isinstance(what, Quantity) and what.source is not None:
        how = [Prep("with", what)]
    elif is_quantity(what, "life") and (goal := _purpose(frame, "cast", "activate")):
        return _become(
            frame, goal.verb, goal.objects, *goal.adjuncts, Linked("by", (Clause("pay", "ing", None, (what,)),))
        )
    elif is_quantity(what, "life"):
        how = [Linked("by", (Clause("pay", "ing", objects=(what,)),))]
    elif what is not None:
        return False
    if how and isinstance(how[0], Prep) and (goal := _purpose(frame, "cast", "activate")):
        return _become(frame, goal.verb, goal.objects, *goal.adjuncts, *how)
    action = _paid_for(story, Clause("pay", adjuncts=tuple(frame.adjuncts)))
    if action is None or (story.actions and not how and story.latest and story.latest.holder is story.speaker):
        return False
    frame.adjuncts = []
    return _become(frame, action.verb, action.objects, *action.adjuncts, *how)


@_rewords("use", "tap")
def _use_to(story: Story, frame: Frame) -> bool:
    """ "Use it to block" is "block with it"."""
    what = _object(frame)
    if what is not None and (action := _purpose(frame, "crew", "block", "attack", "target")):
        return _become(frame, action.verb, action.objects, *action.adjuncts, Prep("with", what))
    own_ability = Linked("to", (Clause("activate", objects=(AbilityOf(Pronoun("it")),)),))
    if frame.take(Linked, lambda each: each == own_ability):
        return _become(frame, "activate")
    return isinstance(what, AbilityOf) and Flag("again") in frame.adjuncts and _become(frame, "activate")


@_rewords("use", "cast")
def _to_the_rescue(story: Story, frame: Frame) -> bool:
    tool = _object(frame)
    if tool is None or story.trying is None or (rescue := frame.take(Linked, _is_rescue)) is None:
        return False
    inner = Frame(rescue.clauses[0])
    victim = inner.needed_object()
    _threaten(
        story,
        source_in(tool) if victim in (Pronoun("itself"), Pronoun("themselves")) else victim,
        inner.prep("from") or Pronoun("it"),
    )
    inner.finish()
    unaimed = _targets(story, tool) and not any(word_of(each) == "on" for each in frame.adjuncts)
    return _become(frame, frame.verb, None, *[Prep("on", Pronoun("it"))] * unaimed)


@_rewords("regenerate")
def _regenerate(story: Story, frame: Frame) -> bool:
    what = _object(frame)
    if what is not None and story.trying is not None and (threat := frame.prep("from")):
        _threaten(story, what, threat)
        what = Pronoun("it")
    return what is not None and not frame.adjuncts and _become(frame, "activate", [AbilityOf(what, ("regenerate",))])


@_rewords("animate")
def _animate(story: Story, frame: Frame) -> bool:
    return _become(frame, "activate", None, Linked("to", (Clause("become"),)))


@_rewords("enter")
def _enter_as_a_copy(story: Story, frame: Frame) -> bool:
    model = (
        as_thing(frame.prep("as", lambda each: as_thing(each).noun == "copy")) if story.trying is not None else Thing()
    )
    return bool(model.details) and _become(
        frame, "copy", [each.phrase for each in model.details if isinstance(each, Prep)]
    )


@_rewords("suffer spell")
def _spell_suffered(story: Story, frame: Frame) -> bool:
    victim = referents.one(
        story, frame.subject or Pronoun("it"), Role(story.speaker, fits=roles.permanent, prominence=3)
    )
    frame.subject = Person(story.opponent(victim.holder).word)
    return _become(frame, "cast", None, Prep("on", Pronoun(victim.label)))


@_rewords("flip")
def _flip_face_up(story: Story, frame: Frame) -> bool:
    return Flag("face up") in frame.adjuncts and _become(frame, "turn")


def _is_rescue(purpose: Linked) -> bool:
    clause = purpose.clauses[0]
    return purpose.word == "to" and clause.verb == "save" and any(word_of(each) == "from" for each in clause.adjuncts)


def _targets(story: Story, tool: Phrase) -> bool:
    card = as_thing(source_in(tool)).card
    return card is not None and re.search(r"target (?!spell)", story.face(card).oracle_text.lower()) is not None


def _threaten(story: Story, victim: Phrase, threat: Phrase) -> None:
    """ "Can I save it from…?" asks whether it gets through that spell, if they respond."""
    item = referents.one(story, victim, Role(story.speaker, prominence=4))
    spell = referents.one(story, threat, Role(story.opponent(item.holder), zone=Zone.HAND, prominence=0))
    if not spell.is_spell or spell.used:
        raise Unclear
    casting.cast_unannounced(story, spell)
    story.actions[-1].targets = (item.label,) if spell.says(r"\btarget\b") else None
    story.response, story.wording = story.top, f"save {item.name} from {spell.name} that way"
    story.require(Denied(Happened(Kind.MOVE, parties.party(story, [item]), destination=Zone.GRAVEYARD)), "")
    if not spell.says("destroy|damage|gets? -"):
        raise Unclear


def _hit_in_combat(story: Story, frame: Frame) -> bool:
    by = next((each.phrase for each in frame.adjuncts if isinstance(each, Prep) and each.word == "by"), None)
    if not isinstance(by, Thing) or not referents.is_person(frame.subject, story) or story.actions:
        return False
    hitter = referents.one(story, by, Role(story.opponent(referents.player(story, frame.subject))))
    return hitter.is_a("Creature") and not hitter.says("damage to (any )?target")


def _sacrifices_itself(story: Story, frame: Frame, what: Phrase) -> bool:
    if story.resolving or any(isinstance(each, Prep) and each.word in ("to", "with") for each in frame.adjuncts):
        return False
    if isinstance(what, Thing) and what.card is not None:
        mention = story.mentioned[what.card]
        text = mention.card.faces[mention.face].oracle_text.lower()
    elif isinstance(what, Pronoun | Thing) and (isinstance(what, Pronoun) or referents.is_known(story, what)):
        text = referents.things(story, what, Role(story.speaker, fits=roles.permanent))[0].text
    else:
        return False
    forced = story.latest is not None and story.response is None and story.latest.says("sacrifices")
    return not forced and any("sacrifice this" in line.partition(":")[0] and ":" in line for line in text.splitlines())
