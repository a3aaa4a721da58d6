"""Casting a card as something resolves: cascade, madness, miracle, "you may cast it without paying"."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    Attribute,
    Clause,
    Linked,
    Moment,
    Place,
    Prep,
    Pronoun,
    Quantity,
    as_thing,
    is_quantity,
)
from rules_core.english.story import (
    aiming,
    casting,
    clock,
    features,
    gaps,
    parties,
    props,
    referents,
    selecting,
    stacking,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import AS_A_COST, become, peek, rewords, sole_object
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.casting import PlayNow
from rules_core.model.effects import Discard, Draw
from rules_core.model.events import Kind
from rules_core.model.filters import Named
from rules_core.model.mana import ManaCost
from rules_core.model.selectors import THIS
from rules_core.model.terms import Step, Zone
from rules_core.scenario.questions.claims import Amounts, Claim, Happened
from rules_core.scenario.questions.options import CastAs
from rules_core.scenario.questions.parties import Called, Party
from rules_core.scenario.questions.verdicts import Told

_OWN_OFFERS = ("madness", "miracle")


def take_up(story: Story, frame: Frame, actor: Actor, items: list[Item], ways: list[str], *, led_up_to: bool) -> bool:
    """If the chance to cast it comes in the middle of a spell or ability, play has to come to that by itself."""
    item = items[0]
    own = next((way for way in ways if way in _OWN_OFFERS), None)
    if own is not None and item.holder is not actor:
        raise Unclear(f"I can't tell whose {item.name} is")
    if own is not None and not story.actions:
        _occasion(story, actor, item, own)
    elif own is None and not ((story.trying is not None or led_up_to) and _is_offered(story, item)):
        return False
    moments = (each for each in frame.clause.adjuncts if isinstance(each, Moment) and each.step is not Step.UPKEEP)
    if own is None and story.actions and any(each.next or each.step in (Step.MAIN2, Step.END) for each in moments):
        return False  # The chance doesn't keep.
    unlinked = own is None and not led_up_to and item.zone is Zone.HAND and not (item.used or story.resolving)
    ways_meant = {"it is cast as that resolves": False, "it is cast in the usual way": True}
    if unlinked and "free" not in ways and story.unknown(f"how {item.name} is cast", ways_meant, when="negative"):
        return False
    if not (story.actions or story.stop) or story.mentions(r"\bcopy (it|that card|the exiled card)"):
        raise Unclear("I can't see what in the question would let that happen")
    _put_within_reach(story, item)
    cast = _casting(story, actor, item)
    if story.trying is not None:
        story.asks = [ask for ask in story.asks if not (isinstance(ask, Told) and _is_about(ask.claim, cast))]
    x = frame.prep("with|for|at|", lambda phrase: is_quantity(phrase, "x"))
    ways = [*ways, *_costs_paid(frame)]
    value = (x.count or -1 if x.count != 0 else 0) if isinstance(x, Quantity) else None
    labels = tuple(way for way in ways if way != "free")
    story.require(
        CastAs(Kind.CAST, cast.subject, cast.player, labels=labels, x=value),
        "" if story.trying is not None else f"{item.name} is cast",
    )
    if item.traits.has("rebound") and any(entry.card == item.name for entry in story.actions):
        story.require(Amounts(cast, 2, at_least=True), "")
    item.used, story.latest = True, item
    deed = Deed(actor, item, None, targets_itself=False)
    aiming.read_targets(story, frame, deed)
    return True


@rewords("cast", rank=AS_A_COST)
def _already_by_an_offer(story: Story, frame: Frame) -> bool:
    """ "It comes off suspend and I cast it" tells of one casting."""
    priced = (each for each in story.phrases if isinstance(each, Quantity) and each.asked and each.unit == "mana")
    if story.trying is not None or sole_object(frame) != Pronoun("it") or frame.adjuncts or any(priced):
        return False
    last = story.asks[-1].claim if story.asks and isinstance(story.asks[-1], Told) else None
    labels = last.subject.labels if isinstance(last, Happened) and last.kind is Kind.CAST and last.subject else ()
    recent = next((each for each in reversed(story.focus) if each), {})
    asks_cost = any(isinstance(each, Clause) and each.verb.startswith("cost") for each in story.phrases)
    return any(item.label in labels for item in recent) and not asks_cost and become(frame, "wait", [])


def _put_within_reach(story: Story, item: Item) -> None:
    """A card that the question doesn't place is wherever the offer would find it."""
    offers = [where for each in story.items if each.used and (where := selecting.permission(each))]
    if len(offers) == 1 and item.placement and item.zone is Zone.HAND and not (item.stated or item.used):
        item.zone = item.placement.zone = offers[0].zone
        item.on_top = offers[0].on_top


def _is_about(claim: Claim, cast: Happened) -> bool:
    return isinstance(claim, Happened) and (claim.kind, claim.subject) == (cast.kind, cast.subject)


def _costs_paid(frame: Frame) -> list[str]:
    def names_a_cost(each: Linked) -> bool:
        return each.clauses[0].verb == "pay" and any(isinstance(what, Attribute) for what in each.clauses[0].objects)

    paid = frame.take(Linked, names_a_cost)
    return (
        [what.name.removesuffix(" cost") for what in paid.clauses[0].objects if isinstance(what, Attribute)]
        if paid
        else []
    )


def _casting(story: Story, actor: Actor, item: Item) -> Happened:
    party = parties.party(story, [item])
    return Happened(Kind.CAST, Party(party.name, filter=Named(item.name)) if item.face else party, actor.party)


def _is_offered(story: Story, item: Item) -> bool:
    others = (each for each in story.items if each is not item and (each.used or each.role or item.on_top))
    offered = any(offer.terms.cards != THIS for each in others for offer in workings.all_nodes(each, PlayNow))
    waits = (item.traits.has("suspend") and item.starts_in is Zone.EXILE) or (item.traits.has("rebound") and item.used)
    if waits and story.step is Step.UPKEEP:
        return True
    discarded = item.traits.has("madness") and item.zone is Zone.GRAVEYARD and bool(story.actions)
    return discarded or story.resolving or (offered and bool(story.actions or story.stop) and story.response is None)


def _occasion(story: Story, actor: Actor, item: Item, keyword: str) -> None:
    """It is discarded, or drawn as the first card of the turn."""
    if item.placement is None or story.response is not None or (item.stated and keyword == "miracle"):
        raise Unclear("I can't see what in the question would let that happen")
    with stacking.meanwhile(story):
        if keyword == "madness":
            story.write("happen", actor, effect=Discard(Called((item.label,))))
        else:
            item.zone, item.placement.zone, item.on_top = Zone.HAND, Zone.LIBRARY, True
            story.write("happen", actor, effect=Draw(1))
    story.assume(f"{item.name} is {'discarded' if keyword == 'madness' else 'the first card drawn that turn'}")


@rewords("enter", "resolve", "cast", rank=AS_A_COST)
def _suspended_card(story: Story, frame: Frame) -> bool:
    """A suspended card that is said to be cast or to arrive comes off suspend."""
    what = frame.subject if frame.verb != "cast" or frame.passive else sole_object(frame)
    if "suspended" not in as_thing(what).states or what is None or frame.adjuncts or story.trying is not None:
        return False
    if frame.verb != "cast" and frame.objects not in ([], [Place(Zone.BATTLEFIELD)]):
        return False
    frame.subject, frame.passive = what, False
    return become(frame, "come off suspend", [])


@rewords("cast", "resolve", rank=AS_A_COST)
def _without_a_mana_cost(story: Story, frame: Frame) -> bool:
    """A card that can't be cast from a hand, and is said to be cast with nothing to allow it, was suspended."""
    what = sole_object(frame)
    card = peek(story, what)
    if card is None or card.traits.mana_cost is not None or not card.traits.has("suspend") or card.stated:
        return False
    others = "\n".join(
        story.face(at).oracle_text for at in range(len(story.mentioned)) if story.face(at).name != card.name
    )
    aimed = all(isinstance(each, Prep) and each.word in ("on", "at") for each in frame.adjuncts)
    if story.trying is not None or story.questioning or story.actions or story.timed or not aimed:
        return False
    if re.search(r"(?i)without paying|cascade|discover|\{0\}|rather than", others):
        return False
    frame.subject = what
    return become(frame, "come off suspend", [])


@ACTIONS.of("come off suspend")
def _come_off_suspend(story: Story, frame: Frame) -> str:
    """It starts in exile with one time counter, which comes off in its owner's upkeep."""
    if frame.subject is None:
        raise Unclear
    item = referents.one(story, frame.subject, Role(story.speaker, zone=Zone.EXILE, prominence=4))
    start = features.starting(item)
    if not item.traits.has("suspend") or item.used or story.actions or start.counters.get("time", 1) != 1:
        raise Unclear(f"say how many time counters {item.name} has left, and which turn it is")
    start.zone, start.counters["time"], item.open_counters = Zone.EXILE, 1, ""
    clock.reach(story, Step.UPKEEP, item.holder)
    story.write("wait", item.holder, in_response_to="*")  # Play has to get as far as its trigger.
    story.require(_casting(story, item.holder, item), f"{item.name} is cast")
    deed = Deed(item.holder, item, None, targets_itself=False)
    if not frame.adjuncts:
        gaps.targets_for(story, replace(deed, effect=workings.spell_effect(item)))
    aiming.read_targets(story, frame, deed)
    story.note_use(item, None, Zone.GRAVEYARD if item.is_spell else Zone.BATTLEFIELD)
    story.top = Response(item.label)
    return ""


@ACTIONS.of("cascade into")
def _cascade_into(story: Story, frame: Frame) -> str:
    """The card is on top of the library as a spell with cascade is cast."""
    source = frame.prep("with|from")
    if frame.subject is not None and not referents.may_be_person(frame.subject, story):
        source, frame.subject = frame.subject, None
    actor = referents.player(story, frame.subject)
    if source is not None:
        spell = referents.one(story, source, Role(actor, zone=Zone.HAND, prominence=0))
    elif story.latest is not None and story.mentions("cascade"):
        spell = story.latest
    else:
        spell = props.make(story, props.Sketch(["Artifact"], nouns=["spell"]), actor, Zone.HAND)
        stacking.give_sample(spell, "cascade")
        spell.traits.mana_cost = ManaCost(16)
    if not spell.used:
        with stacking.meanwhile(story):
            casting.cast(story, spell.holder, spell, Frame(Clause("cast")))
    found = referents.one(story, frame.needed_object(), Role(spell.holder, zone=Zone.LIBRARY, new=True, prominence=4))
    found.on_top = True
    deed = Deed(spell.holder, found, None, targets_itself=False)
    if not frame.adjuncts:
        gaps.targets_for(story, Deed(spell.holder, found, None, False, effect=workings.spell_effect(found)))
    aiming.read_targets(story, frame, deed)
    story.require(_casting(story, spell.holder, found), "" if story.trying is not None else f"{found.name} is cast")
    return f"cascade into {found.name}"
