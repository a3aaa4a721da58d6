"""Numbers that a named card reads and that the question leaves out: its counters, a life total, devotion."""

from typing import NamedTuple

from rules_core.engine.memo import by_identity
from rules_core.english.reading.tree import Clause, Person, Pronoun, Quantity
from rules_core.english.story import scrutiny
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.amounts import CountersOn, ManaSymbols, Stat, X
from rules_core.model.cards import Card, Characteristics
from rules_core.model.changes import Boost, SetStats
from rules_core.model.conditions import Compare
from rules_core.model.effects import Counters, SetLife
from rules_core.model.mana import ManaCost
from rules_core.model.modifications import EntersWith
from rules_core.model.node import Node, walk
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone
from rules_core.scenario.model import Placement

_OWN_RULES = ("+1/+1", "-1/-1", "loyalty", "lore", "level", "defense", "age", "time", "fade")
_GREAT_DEVOTION = 12
_ABOUT_THE_GAME = ("lose", "win")


class Readings(NamedTuple):
    """What a card's text reads."""

    counters: tuple[str, ...]  # Kinds on itself.
    entering: tuple[Counters, ...]  # Those that it enters with.
    life: bool
    sized_by_life: bool
    devotion: tuple[str, ...]  # The colours of a threshold.


def fill_in(story: Story) -> None:
    for item in story.items:
        if item.placement and item.starts_in is Zone.BATTLEFIELD and not item.placement.counters:
            _counters(story, item, item.placement)
        if item.named and item.card and story.casual and not item.holder.devotion[1]:
            _devotion(story, item.holder, _readings(item.card).devotion)
    for actor in story.actors:
        given_later = any(isinstance(each.effect, SetLife) and each.player == actor.name for each in story.actions)
        if "life" not in actor.known and not (actor.bystander or given_later):
            _life(story, actor)
        _make_up_devotion(actor)


@by_identity
def _readings(card: Card) -> Readings:
    parts = [part for ability in card.faces[0].abilities for part in walk(ability)]
    kinds = (part.kind for part in parts if isinstance(part, CountersOn) and part.holder == THIS)
    compared = [each for part in parts if isinstance(part, Compare) for each in walk(part)]
    return Readings(
        tuple(dict.fromkeys(kind for kind in kinds if kind and kind not in _OWN_RULES)),
        tuple(each for part in parts if isinstance(part, EntersWith) for each in part.counters),
        any(map(_is_life, parts)),
        any(_is_life(each) for part in parts if isinstance(part, Boost | SetStats) for each in walk(part)),
        next((part.colors for part in compared if isinstance(part, ManaSymbols)), ()),
    )


def _is_life(part: Node) -> bool:
    return isinstance(part, Stat) and part.stat == "life"


def _counters(story: Story, item: Item, start: Placement) -> None:
    entering = _readings(start.card).entering if not start.face else ()
    by_choice = [each.kind for each in entering if X() in walk(each)]
    read = _readings(start.card).counters if item.named and story.casual and not story.denies else ()
    if item.open_counters:
        kind, counts, when = item.open_counters, [1, 3], "always"
    elif "+1/+1" in by_choice and item.stated_size is None:
        kind, counts, when = "+1/+1", [3, 1, 12], "always"
    elif item.named and item.traits.loyalty:
        start.counters["loyalty"] = item.traits.loyalty
        story.assume(f"{item.name} has its printed loyalty")
        return
    elif item.is_a("Battle"):
        kind, counts, when = "defense", [item.traits.defense] if item.traits.defense else [5, 1], "always"
    elif read and not any(isinstance(each.count, int) for each in entering):
        costs = (card.default.mana_cost for card in scrutiny.named_cards(story) if card is not start.card)
        counts = [0, *[cost.value() for cost in costs if cost][:2], 7]
        kind, when = read[0], "always" if entering else "negative"
    else:
        return
    ways = {f"{item.name} has {count} {kind} counter{'s' * (count != 1)}": count for count in counts}
    if count := story.unknown(f"the counters on {item.name}", ways, when=when):
        start.counters[kind] = count


def _devotion(story: Story, actor: Actor, colors: tuple[str, ...]) -> None:
    if colors and not story.denies:
        ways = {"it comes from the cards named alone": 0, "other permanents add enough to it": _GREAT_DEVOTION}
        if total := story.unknown(f"{actor.possessive} devotion", ways, when="negative"):
            actor.devotion = ("".join(colors), total)


def _life(story: Story, actor: Actor) -> None:
    """It matters to a card that reads it, and to whether damage ends the game."""
    read = any(_readings(card).life for card in scrutiny.named_cards(story))
    if read or (story.casual and story.mentions(r"damage|loses? \w+ life") and _asks_who_loses(story)):
        usual = actor.seat.life
        ways = {f"{actor.possessive} life total is {n}": n for n in ((usual, 12, 1, 50) if read else (usual, 1))}
        sizes = any(_readings(card).sized_by_life for card in scrutiny.named_cards(story))
        when = "needed" if not story.casual else "always" if sizes else "negative"
        actor.seat.life = story.unknown(f"{actor.possessive} life total", ways, when=when)


def _asks_who_loses(story: Story) -> bool:
    if any(isinstance(each, Quantity) and each.unit == "life" for each in story.phrases):
        return False
    asked = (each for each in story.phrases if isinstance(each, Clause) and each.asked and not each.objects)
    return any(each.verb in _ABOUT_THE_GAME and isinstance(each.subject, Person | Pronoun) for each in asked)


def _make_up_devotion(actor: Actor) -> None:
    """One blank permanent has the mana symbols that the named ones don't account for."""
    colors, total = actor.devotion
    costs = (each.card.default.mana_cost for each in actor.seat.cards if each.zone is Zone.BATTLEFIELD)
    missing = total - sum(not set(symbol).isdisjoint(colors) for cost in costs if cost for symbol in cost.symbols)
    if missing > 0:
        cost = ManaCost(0, (colors[0],) * missing)
        traits = Characteristics("other permanents", cost, frozenset(colors[0]), types=frozenset({"Enchantment"}))
        actor.seat.cards.append(Placement(Card.of(traits)))
    elif missing < 0:
        raise Unclear(f"the permanents named add up to more devotion than {total}")
