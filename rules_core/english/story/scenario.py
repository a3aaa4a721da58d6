"""The finished story as a scenario, with what was understood and assumed."""

from collections import Counter

from rules_core.engine.trace import listed
from rules_core.english.story import clock, unnamed
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.cards import Card, Characteristics
from rules_core.model.terms import Zone
from rules_core.scenario.model import Entry, Placement, Scenario
from rules_core.scenario.questions.verdicts import Begin

LIBRARY_SIZE = 30
_HAND_MATTERS = r"discard|cards? in [\w' ]*hand|reveals? \w+ hand|look at [\w' ]* hand|hand size"
_OTHER_CARD = Card.of(Characteristics("some other card"))


def build(story: Story) -> Scenario:
    actors = clock.in_turn_order(story)
    for item in (*story.props, *story.items):
        placement = item.placement
        if placement is None:
            continue
        if (
            placement.zone is Zone.BATTLEFIELD
            and item.is_a("Aura")
            and not placement.attached_to
            and not placement.face_down
        ):
            raise Unclear(f"the question doesn't say what {item.name} enchants")
        item.first_holder.seat.cards.append(placement)
    for actor in actors:
        actor.seat.cards.sort(key=lambda each: _is_on_top(story, each) * (1 if each.zone is Zone.GRAVEYARD else -1))
        _add_unknown_cards(story, actor)
    return Scenario(
        [actor.seat for actor in actors],
        [*story.prelude, *_begin(story), *story.script],
        story.asks,
        start=story.start,
        stop=story.stop,
        sequential=True,
        refusal=story.refusal,
        open_timestamps=not story.ordered,
    )


def _begin(story: Story) -> list[Entry]:
    if not story.prelude and not story.props:
        return []
    ask = Begin(tuple(prop.label for prop in story.props), tuple(story.refreshed))
    return [Entry("ask", story.speaker.name, ask=ask)]


def _is_on_top(story: Story, placement: Placement) -> bool:
    return any(item.placement is placement and item.on_top for item in story.items)


def _add_unknown_cards(story: Story, actor: Actor) -> None:
    cards = actor.seat.cards
    if Zone.LIBRARY not in actor.known:
        cards.append(Placement(_OTHER_CARD if actor.searched else unnamed.UNKNOWN_CARD, Zone.LIBRARY, LIBRARY_SIZE))
    if Zone.HAND not in actor.known and story.mentions(_HAND_MATTERS):
        ways = {f"there are {count} other cards in hand": count for count in (2, 5)}
        cards.append(Placement(unnamed.UNKNOWN_CARD, Zone.HAND, story.unknown("the number of cards in hand", ways)))


def understood(story: Story) -> list[str]:
    """A line for each player's starting position, and one for whose turn it is."""
    lines = []
    for actor in clock.in_turn_order(story):
        own = [item for item in story.items if item.placement and item.first_holder is actor]
        parts = [f"{actor.seat.life} life"] * ("life" in actor.known)
        for zone in Zone:
            there = Counter(
                _described(story, item) for item in own if item.placement and _starts_in(story, item) is zone
            )
            if there:
                parts.append(f"{zone}: {listed(name if n == 1 else f'{n} × {name}' for name, n in there.items())}")
        lines.append(f"{actor.name[0].upper()}{actor.name[1:]}: {'; '.join(parts) or 'nothing in play'}.")
    return [*lines, f"It starts on {clock.first_player(story).possessive} turn."]


def _starts_in(story: Story, item: Item) -> Zone | None:
    if item.label in story.refreshed:
        return Zone.BATTLEFIELD
    return item.placement.zone if item.placement else None


def _described(story: Story, item: Item) -> str:
    placement = item.placement
    assert placement is not None
    host = next((each.name for each in story.items if each.label == placement.attached_to), placement.attached_to)
    notes = [
        *(word for word, holds in (("tapped", placement.tapped), ("face down", placement.face_down)) if holds),
        *["arrived this turn"] * placement.summoning_sick,
        *(f"{count} {kind} counter{'s' * (count != 1)}" for kind, count in placement.counters.items()),
        *[f"on {host}"] * bool(host),
    ]
    return item.name + (f" ({', '.join(notes)})" if notes else "")


def assumptions(story: Story) -> list[str]:
    paying = {entry.player for entry in story.script if entry.do in ("cast", "activate") and not entry.free}
    free = any(actor.name in paying and actor.seat.pays_freely for actor in story.actors)
    common = ["mana costs can be paid"] * free + ["nothing else is on the battlefield"]
    return [*story.assumptions, *common, *["nobody else responds"] * bool(paying)]
