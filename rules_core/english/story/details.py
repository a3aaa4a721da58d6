"""What goes with casting or activating something: its targets, choices, costs and results."""

from dataclasses import replace

from rules_core.english.reading.tree import (
    Attribute,
    Clause,
    Group,
    Mode,
    Phrase,
    Place,
    Prep,
    Quantity,
    Thing,
    as_thing,
    is_mana,
)
from rules_core.english.story import aiming, board, choosing, referents, roles, telling
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Zone


def _is_cost(phrase: Phrase) -> bool:
    return isinstance(phrase, Attribute) and phrase.name.endswith(" cost")


def way_of_casting(frame: Frame, what: Phrase) -> str | None:
    states = as_thing(what).states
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


def read(story: Story, frame: Frame, deed: Deed) -> None:
    """Every other detail. Those that tell of a result rule out the playings that lack it."""
    if deed.entry is None or deed.entry.do == "play":
        aiming.read_targets(story, frame, deed)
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
        elif isinstance(mana := frame.prep("with", is_mana), Quantity | ManaCost):
            board.have_amount(story, deed.actor, mana, in_pool=False, nothing=False)
        elif isinstance(model := frame.prep("as", choosing.is_copy), Thing):
            choosing.copy(story, deed, next(each.phrase for each in model.details if isinstance(each, Prep)))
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
        if deed.source.says("target creature you control") and item.is_a("Creature") and deed.entry is not None:
            deed.entry.targets = (item.label, *(deed.entry.targets or ()))
        elif item.is_a("Land") or item.says(r": add "):
            if story.trying is not None:
                board.doubt_other_mana(story, deed.actor)
        else:
            _permitted_by(item, deed.source)


def _permitted_by(permission: Item, card: Item) -> None:
    """The card starts wherever the permission lets it be played from."""
    start = card.placement
    if not permission.says(r"may (cast|play)|as though") or start is None:
        raise Unclear
    if start.zone is Zone.HAND and permission.says(r"may (cast|play)[^.]*(from the top|graveyard|exile)"):
        if not (card.named or card.is_a("Land")) or permission.says("exile"):
            raise Unclear(f"the question doesn't say where {card.name} is")
        start.zone, card.on_top = Zone.LIBRARY if permission.says("from the top") else Zone.GRAVEYARD, True


def follow(story: Story, deed: Deed, clause: Clause, *, purpose: bool = False) -> None:
    """A clause that says how an action is done, or to what end."""
    frame = Frame(clause)
    story.focus.append({} if clause.objects else dict.fromkeys(story.focus[-1], 1))
    making_mana = deed.entry is not None and deed.entry.using == "mana"
    permitting = deed.entry is None and deed.source.says(r"may (cast|play)|as though")
    if (
        deed.entry
        and deed.entry.do == "cast"
        and not purpose
        and deed.source.says(rf"you may [^.]*{clause.verb} [^.]*rather than pay")
    ):
        deed.entry.using = "alternative"
    if clause.verb == "cause" and (caused := frame.linked("to")):
        follow(story, deed, caused.clauses[0])
    elif clause.verb in ("cast", "play", "activate", "equip") and purpose and (making_mana or permitting):
        if making_mana and story.trying is not None:
            board.doubt_other_mana(story, deed.actor)
        ACTIONS[clause.verb](story, frame)
        if permitting and story.latest is not None:
            _permitted_by(deed.source, story.latest)
    elif clause.verb == "tap" and deed.entry is not None and _taps_for_payment(story, deed, frame):
        deed.actor.seat.pays_freely = False
    elif clause.verb == "tap" and deed.source.says("convoke|improvise") and deed.entry:
        _result(story, frame, deed, purpose=False)
        if any(item.used for item in story.focus[-1] if item is not deed.source):
            raise Unclear("I can't tell the two tappings apart")
        _leave_room_for_tapping(deed, len(story.focus[-1]))
    elif not choosing.choice(story, frame, deed) and not _restates(story, frame, deed):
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


def _leave_room_for_tapping(deed: Deed, tapped: int) -> None:
    """Give the player just the mana that the tapped permanents don't stand in for."""
    cost = deed.source.traits.mana_cost
    if cost is None or deed.entry is None or any("/" in symbol for symbol in cost.symbols):
        raise Unclear
    x = sum(each for each in deed.entry.decisions.get("numbers", ()) if isinstance(each, int))
    mana = "".join(symbol for symbol in cost.symbols if symbol != "X") + "C" * (cost.generic + x)
    deed.actor.seat.pool, deed.actor.seat.pays_freely = mana[: max(len(mana) - tapped, 0)], False


def _result(story: Story, frame: Frame, deed: Deed, *, purpose: bool) -> None:
    """A result must come about. A purpose needn't, so long as the card is aimed at it."""
    outer, story.doer = story.doer, deed.source
    meaning = telling.mean(story, frame)
    story.doer = outer
    intended = (
        purpose and story.trying is None and meaning.cue.strip(".") and deed.source.says(meaning.cue.removesuffix("|."))
    )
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
        claim = telling.or_aimed_at(story, claim, objects, deed.source)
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
        own_face = result.card is not None and referents.names(story, result, deed.source)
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
            aiming.target(story, deed, what)
        elif referents.things(story, what, Role(fits=roles.permanent)) != [deed.source]:
            raise Unclear
    return True
