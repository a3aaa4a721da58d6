"""What goes with casting or activating something: its targets, choices, costs and results."""

from dataclasses import dataclass, replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Group,
    Linked,
    Mode,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    members,
)
from rules_core.english.story import actions, board, casting, features, referents, roles, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import TARGETS_SPELLS, Role, target_role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.events import Kind
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Zone
from rules_core.scenario.model import Answer, Entry
from rules_core.scenario.questions.claims import Copies, Either, Happened, Targets
from rules_core.scenario.questions.options import Pays, Picks, PicksMode

_ASKS_PAYMENT = r"may pay|unless [\w' ]* pays?|\bward\b|extort|cumulative"


@dataclass
class Deed:
    """An action whose details are being read. With no `entry`, it is a trigger of `source`."""

    actor: Actor
    source: Item
    entry: Entry | None
    targets_itself: bool  # Targets are chosen as the action is taken, not later by a trigger.
    aims_trigger: bool = False
    trigger_source: Item | None = None

    def decide(self, kind: str, *answers: Answer) -> None:
        queues = self.entry.decisions if self.entry else self.actor.seat.decisions
        queues.setdefault(kind, []).extend(answers)


def _is_cost(phrase: Phrase) -> bool:
    return isinstance(phrase, Attribute) and phrase.name.endswith(" cost")


def way_of_casting(frame: Frame, what: Phrase) -> str | None:
    states = getattr(what, "states", ())
    for word, way in (("kicked", "kicker"), ("overloaded", "overload"), ("face down", "morph")):
        if frame.flag(word) or word in states:
            frame.prep("for|with", _is_cost)
            return way
    cost = frame.prep("for|with", _is_cost)
    if isinstance(cost, Attribute):
        return cost.name.removesuffix(" cost")
    named = frame.prep(
        "for|with", lambda phrase: isinstance(phrase, Thing) and bool(phrase.keywords) and not phrase.headed
    )
    return named.keywords[0].name if isinstance(named, Thing) else None


def read_before(story: Story, frame: Frame, deed: Deed) -> None:
    """The details that bear on when the action is taken, or that must be labelled before it: its targets."""
    while aimed := frame.prep("on|at|against|to", lambda phrase: not isinstance(phrase, Quantity | Attribute)):
        target(story, deed, aimed)
    while linked := frame.take(Linked, lambda each: each.word in ("by", "to") and each.clauses[0].verb == "target"):
        inner = Frame(linked.clauses[0])
        _targeting(story, inner, deed)
        frame.adjuncts += inner.adjuncts
    for adjunct in frame.adjuncts:
        clause = adjunct.clauses[0] if isinstance(adjunct, Linked) and adjunct.word in ("by", "to") else None
        if clause and clause.verb == "counter" and clause.objects and deed.targets_itself:
            target(story, deed, clause.objects[0])
    if deed.source.says("^counter " + TARGETS_SPELLS) and story.response is None and story.top and not story.timed:
        story.response = story.top


def _targeting(story: Story, frame: Frame, deed: Deed) -> None:
    means = frame.prep("with", lambda phrase: isinstance(phrase, AbilityOf | Mode))
    if isinstance(means, Mode):
        deed.decide("modes", *means.numbers)
    elif isinstance(means, AbilityOf) and (
        deed.source.is_spell or not deed.targets_itself or "triggered" in means.which
    ):
        source = referents.one(story, means.source, Role(prominence=0)) if isinstance(means.source, Thing) else None
        trigger = Deed(deed.actor, source or _source_of_trigger(story, deed.source), deed.entry, targets_itself=False)
        target(story, trigger, frame.needed_object())
        deed.aims_trigger, deed.trigger_source = True, trigger.source
        return
    target(story, deed, frame.needed_object())


def _source_of_trigger(story: Story, default: Item) -> Item:
    pattern = r"(when|whenever|at the beginning)[^\n]*\btarget"
    return default if default.says(pattern) else next((i for i in reversed(story.items) if i.says(pattern)), default)


def target(story: Story, deed: Deed, phrase: Phrase) -> None:
    role = target_role(story, deed.actor, deed.source)
    for part in members(phrase):
        if isinstance(part, AbilityOf):
            story.response = telling.response_to(story, part)
            if story.response.to != "*":
                _aim(story, deed, story.response.to)
            continue
        if part == Pronoun("everything"):
            continue
        if isinstance(part, Pronoun) and part.word == "itself":
            part = Pronoun(deed.source.label)
        elif part == Pronoun("it"):
            role = replace(role, fits=lambda item, fits=role.fits: item is not deed.source and fits(item))  # type: ignore[misc]
        person = (
            part == Pronoun("they")
            and deed.source.says("any target|player|opponent")
            and referents.is_person(part, story)
        )
        found = [story.opponent(deed.actor)] if person else referents.entities(story, part, role)
        for each in found:
            if isinstance(each, Item):
                _put_on_stack(story, deed, each)
            _aim(story, deed, story.label(each) if isinstance(each, Item) else each.name)
        if not deed.targets_itself:
            aimed = referents.party_of(story, found)
            story.require(
                Targets(Kind.TARGET, aimed, source=referents.party(story, [deed.source])), f"{aimed.name} is targeted"
            )
            deed.aims_trigger = True


def _put_on_stack(story: Story, deed: Deed, item: Item) -> None:
    """Something that targets spells is a response to the one that it targets."""
    source = deed.source
    if source.says(r"target (activated|triggered)") and not source.says(TARGETS_SPELLS) and story.response is None:
        if not item.used:
            raise Unclear(f"say which ability of {item.name} is on the stack, and how it got there")
        story.response = Response(item.label, ability=True)
    if not source.says(TARGETS_SPELLS):
        return
    only_spells = not source.says(r"any target|target (?!(\w+ ){0,4}spell)|spell or (\w+ )?(permanent|creature)")
    unplaced = item.zone is Zone.HAND or (only_spells and item in story.items[-1:])
    if not item.used and unplaced and not item.is_a("Land"):
        casting.cast_unannounced(story, item)
    if (
        item.used
        and story.settled
        and (item.is_spell or only_spells or deed.source.says("^(• )?counter|\n• counter"))
        and story.response is None
    ):
        raise Unclear(f"I can't tell whether {item.name} is still on the stack")
    if (item.used and item.placement and item.placement.zone is not Zone.BATTLEFIELD and (not story.settled)) and (
        item.is_spell or only_spells or story.response is not None or (item is story.latest)
    ):
        story.response = story.response or Response(item.label)


def _aim(story: Story, deed: Deed, name: str) -> None:
    if deed.targets_itself and deed.entry is not None:
        deed.entry.targets = (*(deed.entry.targets or ()), name)
    elif story.trying is None:
        deed.decide("targets", name)


def read(story: Story, frame: Frame, deed: Deed) -> None:
    """Every other detail. Those that tell of a result rule out the playings that lack it."""
    read_before(story, frame, deed) if deed.entry is None or deed.entry.do == "play" else None
    if deed.aims_trigger:
        story.top = Response((deed.trigger_source or deed.source).label, ability=True)
    while True:
        if x := frame.prep("with|for|at|", lambda phrase: isinstance(phrase, Quantity) and phrase.unit in ("x", "")):
            assert isinstance(x, Quantity)
            if not x.unit and not deed.source.says(r"\bx\b"):
                raise Unclear
            deed.decide("numbers", x.count)
        elif isinstance(mode := frame.prep("with|for", lambda phrase: isinstance(phrase, Mode)), Mode):
            deed.decide("modes", *mode.numbers)
        elif isinstance(mana := frame.prep("with", _is_mana), Quantity | ManaCost):
            board.have_amount(story, deed.actor, mana, in_pool=False, nothing=False)
        elif isinstance(model := frame.prep("as", _is_copy), Thing):
            _copy(story, deed, next(each.phrase for each in model.details if isinstance(each, Prep)))
        elif (
            deed.entry
            and deed.entry.do == "cast"
            and (lands := frame.prep("with|from", lambda p: isinstance(p, Thing | Group)))
        ):
            _paying_with(story, deed, lands)
        elif frame.flag("for free"):
            deed.actor.seat.pays_freely = False
        elif frame.flag("unkicked"):
            continue
        elif linked := frame.linked("by", "to"):
            follow(story, deed, linked.clauses[0], purpose=linked.word == "to")
        else:
            return


def _paying_with(story: Story, deed: Deed, phrase: Phrase) -> None:
    """ "Cast it with X": X makes the mana, or gives the permission."""
    for item in referents.things(story, phrase, Role(deed.actor, fits=roles.permanent, prominence=0)):
        if item.is_a("Land") or item.says(r": add "):
            deed.actor.seat.pays_freely = False
        elif not item.says(r"may (cast|play)|as though"):
            raise Unclear


def _is_mana(phrase: Phrase) -> bool:
    return isinstance(phrase, ManaCost) or (isinstance(phrase, Quantity) and phrase.unit == "mana")


def _is_copy(phrase: Phrase) -> bool:
    return isinstance(phrase, Thing) and phrase.noun == "copy" and len(phrase.details) == 1


def follow(story: Story, deed: Deed, clause: Clause, *, purpose: bool = False) -> None:
    """A clause that says how an action is done, or to what end."""
    frame = Frame(clause)
    story.focus.append({} if clause.objects else dict.fromkeys(story.focus[-1], 1))
    making_mana = deed.entry is not None and deed.entry.using == "mana"
    permitting = deed.entry is None and deed.source.says(r"may (cast|play)|as though")
    if clause.verb == "cause" and (caused := frame.linked("to")):
        follow(story, deed, caused.clauses[0])
    elif clause.verb in ("cast", "play", "activate", "equip") and purpose and (making_mana or permitting):
        if making_mana and story.trying is not None:
            board.doubt_other_mana(story, deed.actor)
        ACTIONS[clause.verb](story, frame)
    elif clause.verb == "tap" and deed.entry is not None and _taps_for_payment(story, deed, frame):
        deed.actor.seat.pays_freely = False
    elif not choice(story, frame, deed) and not _restates(story, frame, deed):
        _result(story, frame, deed, purpose=purpose)
    read(story, frame, deed)
    frame.finish()


def _taps_for_payment(story: Story, deed: Deed, frame: Frame) -> bool:
    if not frame.objects or deed.source.says(r"convoke|improvise|waterbend|tap (an?|two|three|any|target)"):
        return False
    sources = referents.things(story, frame.needed_object(), Role(deed.actor, fits=roles.permanent, prominence=0))
    if not all(item.is_a("Land") or item.says(": add ") for item in sources):
        raise Unclear
    return True


def _result(story: Story, frame: Frame, deed: Deed, *, purpose: bool) -> None:
    """A result must come about. A purpose needn't, so long as the card is aimed at it."""
    outer, story.doer = story.doer, deed.source
    meaning = telling.mean(story, frame)
    story.doer = outer
    intended = purpose and story.trying is None and meaning.cue and deed.source.says(meaning.cue.removesuffix("|."))
    objects = next(
        (each for each in (meaning.subject, *meaning.others) if each.labels and deed.source.label not in each.labels),
        None,
    )
    if intended and objects is None and not deed.source.says(r"choose one|\bmay\b|\bor \{"):
        return
    claim = meaning.claim
    if (
        intended
        and objects is not None
        and deed.source.says(
            rf"(?:{meaning.cue.removesuffix('|.')})[^.]*target|target[^.]*(?:{meaning.cue.removesuffix('|.')})"
        )
        and not deed.source.says("choose one")
    ):
        claim = Either((claim, Happened(Kind.TARGET, objects, source=referents.party(story, [deed.source]))))
    telling.require(story, replace(meaning, claim=claim), negated=frame.clause.negated)


RESTATED = {
    "turn": "becomes?|base power|transform",
    "make": "becomes?|base power",
    "become": "becomes?",
    "animate": "becomes?",
    "regenerate": "regenerate",
    "fight": "fight",
    "transform": "transform",
    "prevent": "can't be blocked",
    "save": "prevent|regenerate|indestructible|protection|hexproof",
    "shuffle": "shuffle",
}


def _restates(story: Story, frame: Frame, deed: Deed) -> bool:
    """Whether the clause only repeats what the card does. What it is done to is then the card's target."""
    if story.trying is not None or not deed.source.says(RESTATED.get(frame.verb, "(?!)")):
        return False
    if frame.verb == "make" and len(frame.objects) + len(frame.adjuncts) < 2:
        return False
    what = frame.object() if frame.verb != "become" else None
    result = frame.object() or frame.prep("to")
    frame.linked("from")
    if isinstance(result, Thing):
        words = [*(kind.lower() for kind in result.kinds), *(each.name for each in result.keywords)]
        words += ["{}/{}".format(*result.size)] if result.size else []
        own_face = result.card is not None and story.mentioned[result.card].card.name == getattr(
            deed.source.card, "name", ""
        )
        if (
            (result.card is not None and not own_face)
            or result.noun == "copy"
            or not all(word in deed.source.text for word in words)
        ):
            raise Unclear
        if deed.source.says("choose one"):
            raise Unclear(f"say which mode of {deed.source.name} is chosen")
    if what is not None and not isinstance(what, Place) and deed.entry is not None and not deed.entry.targets:
        if deed.source.says(rf"(?m)^[^\n]*({RESTATED[frame.verb]}) target|target[\w ]* ({RESTATED[frame.verb]})"):
            target(story, deed, what)
        elif referents.things(story, what, Role(fits=roles.permanent)) != [deed.source]:
            raise Unclear
    return True


def choice(story: Story, frame: Frame, deed: Deed) -> bool:
    """Read the clause as a choice made for the action, if it is one."""
    what = frame.objects[0] if frame.objects else None
    if frame.verb == "target" and what is not None:
        _targeting(story, frame, deed)
    elif frame.verb == "pay":
        _pay(story, frame, deed)
    elif frame.verb == "copy" and what is not None and deed.source.says("as a copy of"):
        _copy(story, deed, frame.needed_object())
    elif frame.verb in ("enter", "become") and (
        model := frame.prep("as", _is_copy) or (what if what and _is_copy(what) else None)
    ):
        frame.objects.clear()
        _copy(story, deed, next(each.phrase for each in getattr(model, "details") if isinstance(each, Prep)))  # noqa: B009
    elif (
        frame.verb == "choose"
        and isinstance(what, Mode)
        and story.trying is not None
        and not (deed.entry and deed.entry.tried)
    ):
        frame.object()
        story.require(PicksMode(deed.actor.name, what.numbers[0]), "")
        story.wording = "choose that mode"
    elif (
        frame.verb == "choose"
        and isinstance(what, Thing)
        and what.card is not None
        and not deed.source.says("card name")
    ):
        _choose_object(story, frame, deed)
    elif frame.verb in ("choose", "use") and isinstance(what, Mode):
        frame.object()
        times = frame.prep("", lambda phrase: isinstance(phrase, Quantity) and phrase.unit == "time")
        deed.decide("modes", *what.numbers * (getattr(times, "count", 1)))
    elif frame.verb == "choose" and isinstance(what, Quantity) and what.unit in ("x", ""):
        deed.decide("numbers", getattr(frame.object(), "count"))  # noqa: B009
    elif frame.verb == "name" or (
        frame.verb == "choose" and isinstance(what, Thing) and what.card is None and not what.determiner
    ):
        deed.decide("picks", features.choice_named(story, frame.needed_object()))
    else:
        return False
    return True


def _choose_object(story: Story, frame: Frame, deed: Deed) -> None:
    if deed.source.says("as a copy of"):
        _copy(story, deed, frame.needed_object())
        return
    place = frame.prep("from|in", lambda phrase: isinstance(phrase, Place))
    what = frame.needed_object()
    if isinstance(what, Thing) and place is not None:
        what = replace(what, details=(*what.details, Prep("in", place)))
    if isinstance(what, Thing) and not referents.is_known(story, what) and not what.details and not what.owner:
        raise Unclear("I can't tell where that card is")
    chosen = referents.things(story, what, Role(deed.actor, prominence=3))
    for item in chosen:
        if item.zone is Zone.HAND:
            item.holder.known.add(Zone.HAND)
    party = referents.party(story, chosen)
    story.require(Picks(story.speaker.name, party), f"{party.name} is chosen")
    story.wording = f"choose {party.name}"


def _copy(story: Story, deed: Deed, phrase: Phrase) -> None:
    if phrase == Pronoun("everything"):
        phrase = Thing(noun="Creature", kinds=("Creature",), determiner="a")
    model = referents.one(
        story, phrase, Role(deed.actor, fits=lambda item: item is not deed.source and roles.permanent(item))
    )
    story.notice([deed.source], 4)
    if story.trying is None and model.placement is not None:
        deed.decide("picks", model.label)
    else:
        story.require(
            Copies(referents.party(story, [deed.source]), referents.party(story, [model])), f"{model.name} is copied"
        )
        story.wording = f"have {deed.source.name} copy {model.name}"


def _pay(story: Story, frame: Frame, deed: Deed) -> None:
    what = frame.object()
    frame.prep("for", lambda phrase: isinstance(phrase, AbilityOf | Pronoun | Thing))
    if (
        isinstance(what, Attribute)
        and what.name.endswith(" cost")
        and deed.entry is not None
        and not frame.clause.negated
    ):
        deed.entry.using = what.name.removesuffix(" cost")
        if deed.entry.decisions.get("yes_no", [None])[0] is False:
            del deed.entry.decisions["yes_no"][0]
            story.assumptions.pop()
    elif story.trying is not None and story.mentions(_ASKS_PAYMENT) and not (deed.entry and deed.entry.tried):
        story.require(Pays(story.speaker.name), "")
        story.wording = "pay"
    elif isinstance(what, Quantity) and what.unit == "life" and not frame.clause.negated:
        paid = Happened(Kind.LOSE_LIFE, player=story.speaker.party, tag="payment")
        story.require(paid, f"{story.speaker.name} pays life")
    elif (
        what is not None
        and _is_mana(what)
        and not story.mentions(_ASKS_PAYMENT)
        and deed.entry
        and deed.entry.do == "cast"
    ):
        assert isinstance(what, Quantity | ManaCost)
        if not frame.clause.negated and getattr(what, "generic", 0):
            raise Unclear
        board.have_amount(story, deed.actor, what, in_pool=False, nothing=frame.clause.negated)
    elif story.trying is not None or not story.mentions(_ASKS_PAYMENT):
        raise Unclear
    else:
        story.speaker.seat.decisions.setdefault("yes_no", []).append(not frame.clause.negated)


@ACTIONS.of("target", "pay", "copy", "choose", "name", "cause")
def _choice_told_apart(story: Story, frame: Frame) -> str:
    """ "I target it with the trigger", "they pay {2}": a choice for something already told."""
    if frame.verb == "target":
        return _target_with(story, frame)
    if frame.verb == "copy" and not referents.may_be_person(frame.subject, story) and frame.subject is not None:
        story.latest = referents.one(
            story, frame.subject, Role(story.speaker, zone=Zone.HAND, fits=lambda i: i.says("copy"), prominence=3)
        )
        if story.latest.zone is Zone.HAND:
            model = referents.one(story, frame.needed_object(), Role(story.speaker, fits=roles.permanent))
            frame.objects = [Pronoun(model.label)]
            ACTIONS["play"](story, Frame(Clause("play", objects=(Pronoun(story.latest.label),))))
    source = story.latest or next(
        (item for item in reversed(story.items) if item.role == "attacker" or story.stop), None
    )
    if source is None:
        raise Unclear
    entry = next((each for each in reversed(story.actions) if each.player == story.speaker.name), None)
    deed = Deed(story.speaker, source, entry, targets_itself=False)
    if frame.verb == "cause" and (caused := frame.linked("to")):
        follow(story, deed, caused.clauses[0])
    elif not choice(story, frame, deed):
        return telling.narrate(story, frame)
    return story.wording


def _target_with(story: Story, frame: Frame) -> str:
    who, what = frame.roles()
    tool = frame.prep("with") if who is None or referents.may_be_person(who, story) else who
    if what is None:
        raise Unclear
    if isinstance(what, Pronoun) and not referents.is_person(what, story):
        what = Pronoun(referents.one(story, what, Role(fits=roles.permanent, prominence=3)).label)
    if tool is None or (isinstance(tool, AbilityOf) and tool.source is None):
        if story.latest is None:
            raise Unclear
        tool = AbilityOf(Pronoun(_source_of_trigger(story, story.latest).label), ("triggered",))
    frame.adjuncts.append(Prep("on", what))
    source = actions.use(story, story.speaker, tool, frame)
    story.rules += ["115.1", "601.2c"]
    aimed = next((item.name for item in reversed(story.focus[-1]) if item is not source), "that player")
    return f"target {aimed} with {source.name}" + "'s ability" * (not source.is_spell and not source.is_a("Aura"))
