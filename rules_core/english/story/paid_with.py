"""Actions that are told by how they are paid for: "use it to pay for X", "pay 2 life for X"."""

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
    Thing,
    as_thing,
    is_mana,
    is_place,
    is_quantity,
    phrases_in,
    source_in,
)
from rules_core.english.story import actions, details, fodder, gaps, paying, referents, stacking, workings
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
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Activated
from rules_core.model.flow import Pay
from rules_core.model.selectors import Chosen
from rules_core.model.terms import Zone
from rules_core.scenario.decisions import PAYERS

_PAID_FOR = (
    "cast", "play", "activate", "evoke", "equip", "flashback", "kick", "cycle", "pay", *paying.SUBSTITUTIONS,
    *CASTING_VERBS,
)  # fmt: skip
_ADD_MANA = Clause("add", objects=(Quantity("mana"),))


@rewords("sacrifice", "exile", "discard", "tap", "return", "bounce", "use", rank=AS_A_COST)
def _to_pay(story: Story, frame: Frame) -> bool:
    """ "Exile it to cast that" is "cast that by exiling it", and "use it to pay for that" is "cast that with it"."""
    what, purpose = sole_object(frame), find_purpose(frame, *_PAID_FOR)
    if what is None or purpose is None or (frame.verb == "use" and not _helps_to_pay(story, what, purpose.clauses[0])):
        return False
    kind = find_prep(frame, "for", lambda each: is_quantity(each, "mana") and each.kind)
    if frame.verb == "tap" and kind and story.trying is not None and purpose.clauses[0].verb == "cast":
        return False  # Which mana it makes is part of the question.
    own = (
        purpose.clauses[0].objects[0] if purpose.clauses[0].verb == "activate" and purpose.clauses[0].objects else None
    )
    card = peek(story, what)
    if isinstance(own, AbilityOf) and own.source == Pronoun("it") and card and frame.verb == "sacrifice":
        frame.adjuncts = [*(each for each in frame.adjuncts if each is not purpose), *purpose.clauses[0].adjuncts]
        return become(frame, "activate", [replace(own, source=what)], by_doing("sacrifice", Pronoun("itself")))
    frame.adjuncts.remove(purpose)
    if is_quantity(what, "mana") and what.source is None:
        maker = story.latest if story.latest and what.count is None and story.latest.says(r"\badd ") else None
        source = frame.prep("from", lambda phrase: not is_place(phrase))
        what = replace(what, source=source or (Pronoun(maker.label) if maker else None))
    goal, what = purpose.clauses[0], _pinned(story, what, purpose)
    _make_mana_first(story, what.source if isinstance(what, Quantity) else what)
    verb = "exile" if goal.verb == "delve" else "tap" if goal.verb in paying.SUBSTITUTIONS else frame.verb
    how: Adjunct = Prep("with", what)
    if frame.prep("for", is_mana) and verb == "tap":
        how = Prep("mana from", what)
    elif verb != "use":
        how = fodder.as_payment(verb, what, frame)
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
    items = referents.things(story, what, Role(story.speaker, fits=fodder.is_at_hand))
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
    if what is not None and not frame.objects and _is_a_land(story, what) and not (asks and card is None):
        as_it_enters = card.says(r"as this land enters") if card else not as_thing(what).noun.startswith("fetch")
        return Clause("play" if as_it_enters else "activate", objects=(what,), adjuncts=tuple(frame.adjuncts))
    if (
        not isinstance(what, Thing | Pronoun)
        or frame.objects
        or (asks and not (card and card.is_spell and not card.used))
    ):
        return None
    if card is not None and asks and as_thing(what).owner not in (None, Person(story.speaker.word)):
        return None
    in_play = card is not None and ((card.stated and card.zone is Zone.BATTLEFIELD) or (fed and bool(card.activated)))
    return Clause("activate" if in_play else "cast", objects=(what,), adjuncts=tuple(frame.adjuncts))


def _is_a_land(story: Story, what: Phrase) -> bool:
    card = peek(story, what)
    return "Land" in as_thing(what).kinds or (
        card is not None and card.is_a("Land") and not card.stated and card.says(r"pay \d life")
    )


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
    hidden = any(item.placement and item.placement.face_down for item in story.items)
    hidden |= any(entry.using in ("morph", "disguise") for entry in story.actions)
    if isinstance(what, Attribute) and what.name in ("morph cost", "megamorph cost", "disguise cost") and hidden:
        return become(frame, "unmorph", [what.of or Pronoun("it")])
    if isinstance(what, Attribute) and what.name.removesuffix(" cost") in KEYWORDS and not story.actions:
        return become(frame, "activate", [*filter(None, [_whose_cost(frame, what)])])
    if story.trying is None and _as_the_cost_of_a_spell(story, frame, what):
        return True
    payee = peek(story, prep.phrase) if (prep := find_prep(frame, "for")) else None
    for_a_spell = payee is not None and not payee.used and "/P" in str(payee.traits.mana_cost)
    for_a_spell |= (
        prep is not None and not referents.is_known(story, as_thing(prep.phrase)) and _is_a_land(story, prep.phrase)
    )
    if for_a_spell and story.earlier and story.speaker is not story.actors[0] and story.trying is None:
        raise Unclear("say whose turn it is")
    if is_quantity(what, "life"):
        frame.prep("instead of", is_mana)
    if story.trying is None and not (
        is_quantity(what, "life") and (for_a_spell or find_purpose(frame, "cast", "activate"))
    ):
        return False
    x = what if is_quantity(what, "x") else frame.prep("for", lambda phrase: is_quantity(phrase, "x"))
    if x is not None and story.actions:
        return become(frame, "cast", [frame.prep("on|for|in") or Pronoun("it")], Prep("with", x))
    if is_quantity(what, "mana") and what.count and not what.kind and _is_for_the_spell_just_cast(story, frame):
        frame.adjuncts = []
        return become(frame, "amend", (), Prep("with", what))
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


def _is_for_the_spell_just_cast(story: Story, frame: Frame) -> bool:
    just_cast = bool(story.actions) and story.actions[-1].do == "cast"
    return just_cast and _is_for_the_last_action(story, Clause("pay", adjuncts=tuple(frame.adjuncts)))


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
    return become(frame, "amend", (), fodder.as_payment(frame.verb, what, frame))


@rewords("cast", "play", rank=AS_A_COST)
def _for_life(story: Story, frame: Frame) -> bool:
    """ "Cast it for 2 life" is "cast it by paying 2 life"."""
    if life := frame.prep("for", lambda phrase: is_quantity(phrase, "life")):
        frame.adjuncts.append(by_doing("pay", life))
    return False


@rewords("convoke", "delve", rank=AS_A_COST)
def _substituting(story: Story, frame: Frame) -> bool:
    """ "Convoke it with my tokens"."""
    what = sole_object(frame)
    if what is not None and frame.verb == "delve" and (goal := take_purpose(frame, "cast")):
        return become(frame, "cast", goal.objects, *goal.adjuncts, by_doing("exile", what))
    if what is None or (payers := frame.prep("with")) is None:
        return False
    return become(frame, "cast", None, by_doing("tap" if frame.verb == "convoke" else "exile", payers))
