"""Cards that the question doesn't list, but that a named card counts: the Swamps, the other artifacts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

from rules_core.engine.memo import by_identity
from rules_core.english.story import clock, inventory, likeness, prelude, roles, scrutiny, seating
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.abilities import Ability, Keyword, Static
from rules_core.model.amounts import NumberOf, ThisTurn, Variety
from rules_core.model.cards import Card, Characteristics
from rules_core.model.changes import Boost, SetStats
from rules_core.model.conditions import Is
from rules_core.model.continuous import Modify
from rules_core.model.costs import Discount
from rules_core.model.events import Kind
from rules_core.model.filters import Among, ControlledBy, HasStatus, InZone, OwnedBy, conjuncts
from rules_core.model.mana import ManaCost
from rules_core.model.node import Filter, walk
from rules_core.model.selectors import THIS, YOU, Each, Target
from rules_core.model.terms import Step, Zone
from rules_core.model.triggers import Nth
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.scenario.model import Placement
from rules_core.scenario.questions.verdicts import Begin

# Where the cards are, how many it takes, and the types to give them in turn.
ABILITY_WORDS = {
    "threshold": (Zone.GRAVEYARD, 7, ("Sorcery",)),
    "metalcraft": (Zone.BATTLEFIELD, 3, ("Artifact",)),
    "delirium": (Zone.GRAVEYARD, 4, ("Land", "Instant", "Sorcery", "Creature")),
}
_ASSORTED = ("Land", "Instant", "Sorcery", "Creature", "Artifact", "Enchantment")
_PLENTY = 7


def fill_in(story: Story) -> None:
    for actor in story.actors:
        for word in actor.has_enough_for:
            _make_up(story, actor, *ABILITY_WORDS[word])
    _draw_for_the_turn(story)
    _animate_fighters(story)
    _mark_the_format(story)
    for item in _aimed_at_to_untap(story):
        _tap_if_needed(story, item)
    _something_else_to_target(story)
    _something_to_remove(story)
    for item in [each for each in story.items if each.named and each.placement]:
        for ability in (each for each in item.traits.abilities if not isinstance(each, Keyword)):
            for test in _counted(ability):
                _doubt(story, item, test, ability)
            for other in _may_have_to_be_tapped(story, item, ability):
                _tap_if_needed(story, other)


def _mark_the_format(story: Story) -> None:
    """A game is one of Commander if there is a commander in it, and a card may ask what life totals began at."""
    placed = any(item.placement and item.placement.commander for item in story.items)
    if story.starting_life == seating.COMMANDER_LIFE and not placed and story.mentions("starting life"):
        story.actors[0].seat.cards.append(Placement(Card.of(_blank("Creature")), Zone.COMMAND, commander=True))


def _something_else_to_target(story: Story) -> None:
    """A creature's own trigger would have to target it if it were alone, which a player wouldn't leave unsaid."""
    creatures = [
        item for item in story.items if item.is_a("Creature") and Zone.BATTLEFIELD in (item.zone, item.starts_in)
    ]
    arrived = [item for item in story.items if item.is_a("Creature") and item.used and item.starts_in is Zone.HAND]
    if len({*creatures, *arrived}) != 1 or not arrived or story.denies or not story.casual:
        return
    if arrived[0].says(r"when this creature enters, [^.]*target creature(?! card)"):
        ways = {"there is no other creature": False, "there is another creature to target": True}
        if story.unknown(f"what {arrived[0].name} targets", ways, when="negative"):
            story.opponent(arrived[0].holder).seat.cards.append(Placement(Card.of(_blank("Creature"))))


def _something_to_remove(story: Story) -> None:
    """A removal spell with no target given isn't meant for its caster's own creature."""
    entries = (getattr(each.ask, "action", each) for each in story.script)
    unaimed = [each for each in entries if each.do == "cast" and not each.targets and not each.decisions.get("targets")]
    for spell in (item for item in story.items if item.is_spell and any(each.card == item.name for each in unaimed)):
        own = [item.holder is spell.holder for item in story.items if item.placement and roles.creature(item)]
        if own and all(own) and spell.says(r"^(destroy|exile) target creature\.") and not story.denies:
            story.opponent(spell.holder).seat.cards.append(Placement(Card.of(_blank("Creature"))))
            story.assume(f"{spell.name} has something else to target")


def _animate_fighters(story: Story) -> None:
    """A land or Vehicle that is said to attack or block has been made a creature."""
    told = (each for each in story.actions if each.do in ("attack", "block") and each.turn == 1 and not each.tried)
    fighting = {each.card for each in told}
    for item in (each for each in story.items if each.label in fighting and not each.is_a("Creature")):
        idle = item.starts_in is Zone.BATTLEFIELD and not item.used and not story.earlier_effects
        if idle and prelude.animates_itself(item):
            ways = {f"{item.name} is as printed": False, f"{item.name} has been animated": True}
            if story.unknown(f"whether {item.name} is a creature", ways, when="needed"):
                prelude.animated(story, item)


def _draw_for_the_turn(story: Story) -> None:
    """By their main phase a player has drawn a card, which matters if something counts the cards drawn."""
    if story.start is not Step.MAIN1 or not any(map(_counts_draws, scrutiny.named_cards(story))):
        return
    if any(isinstance(entry.ask, Begin) for entry in story.script):
        return
    active = clock.first_player(story)
    ways = {f"it is {active.possessive} turn, after the draw for it": True, "no card has been drawn this turn": False}
    active.seat.has_drawn = story.first is not None or story.unknown("whether a card has been drawn this turn", ways)
    if story.first is not None:
        story.assume(f"the card for {active.possessive} turn has been drawn")


@by_identity
def _counts_draws(card: Card) -> bool:
    parts = (part for face in card.faces for ability in face.abilities for part in walk(ability))
    return any(isinstance(part, ThisTurn | Nth) and part.pattern.kind is Kind.DRAW for part in parts)


def _blank(*types: str) -> Characteristics:
    size = 1 if "Creature" in types else None
    cost = None if "Land" in types else ManaCost(1)
    return Characteristics("another card", cost, types=frozenset(types), power=size, toughness=size)


def _in(story: Story, actor: Actor | None, zone: Zone) -> list[Item]:
    placed = (item for item in story.items if item.placement and item.placement.zone is zone)
    return [item for item in placed if actor in (None, item.first_holder)]


def _make_up(story: Story, actor: Actor, zone: Zone, needed: int, types: tuple[str, ...]) -> None:
    there = _in(story, actor, zone)
    if len(types) > 1:
        present = {kind for item in there for kind in item.traits.types}
        missing = [kind for kind in types if kind not in present][: max(0, needed - len(present))]
    else:
        missing = [*types] * (needed - sum(zone is Zone.GRAVEYARD or item.is_a(types[0]) for item in there))
    actor.seat.cards += [Placement(Card.of(_blank(kind)), zone) for kind in missing]


@by_identity
def _counted(ability: Ability) -> list[Filter]:
    """What the ability counts, for an amount or to see whether a condition holds."""
    counted = (part.things for part in walk(ability, Ability) if isinstance(part, NumberOf | Variety))
    return list(dict.fromkeys(things.filter for things in counted if isinstance(things, Each)))


def _doubt(story: Story, item: Item, test: Filter, ability: Ability) -> None:
    """A player who mentions none of what a card counts may have taken it for granted. A judge lists everything."""
    parts = conjuncts(test)
    zone = next((part.zone for part in parts if isinstance(part, InZone)), None)
    whose = next((part.player for part in parts if isinstance(part, ControlledBy | OwnedBy)), None)
    if zone is not Zone.BATTLEFIELD and zone is not Zone.GRAVEYARD:
        return
    actor = item.holder if whose in (None, Among(YOU)) else story.opponent(item.holder)
    counted = [e for e in _in(story, actor if whose else None, zone) if likeness.passes(e.traits, test) is not False]
    said = any(each is not item for each in counted) or (zone is Zone.GRAVEYARD and zone in actor.known)
    fitting = _fitting(test, zone)
    defines = isinstance(ability, Static) and ability.defines
    if not fitting or (said and not (defines and item.stated_size)):
        return
    if defines and item.stated_size:
        count = item.stated_size[0] - len(counted)
        fitting = _with_or_without_spells(story, item, fitting)
    else:
        denied = story.denies and (not story.listings or inventory.rules_out(story, test))
        casual = story.casual and not denied
        vanishes = defines and not counted and item.starts_in is Zone.BATTLEFIELD and _has_no_base(ability)
        decisive = _sets_own_numbers(ability) or not any(
            each.named or each.stated for each in story.items if each is not item
        )
        when = "always" if vanishes or (casual and decisive) else "negative" if casual else "needed"
        ways = {f"there are {n or 'no'} other cards for {item.name} to count": n for n in (2 * vanishes, _PLENTY)}
        if denied and not vanishes:
            return
        count = story.unknown(f"what else there is for {item.name} to count", ways, when=when)
    actor.seat.cards += [Placement(Card.of(each), zone) for each in islice(cycle(fitting), max(0, count))]


def _fitting(test: Filter, zone: Zone) -> list[Characteristics]:
    """Cards that pass the test: for a graveyard, one of each type."""
    kinds = _ASSORTED if zone is Zone.GRAVEYARD else ("Artifact", "Creature", "Land", "Enchantment")
    found = list(filter(None, (likeness.shaped(_blank(kind), test, ("types",)) for kind in kinds)))
    if zone is Zone.BATTLEFIELD and found and found[0].types == {"Land"} and not found[0].subtypes:
        return [replace(found[0], subtypes=frozenset({kind})) for kind in BASIC_LAND_TYPES]
    return found if zone is Zone.GRAVEYARD else found[:1]


def _with_or_without_spells(story: Story, item: Item, cards: list[Characteristics]) -> list[Characteristics]:
    """A spell that resolves may add a type to those in a graveyard, or may not."""
    spells_last = sorted(cards, key=lambda each: each.types <= {"Instant", "Sorcery"})
    ways = {"no instant or sorcery is among them": spells_last, "they include those": spells_last[::-1]}
    return cards if spells_last == cards else story.unknown(f"which cards {item.name} counts", ways)


def _sets_own_numbers(ability: Ability) -> bool:
    """Whether it changes the card's own size or cost, which any answer may turn on."""
    effect = ability.effect if isinstance(ability, Static) else None
    own = isinstance(effect, Modify) and effect.affected == THIS
    return any(isinstance(part, Discount) or (own and isinstance(part, SetStats | Boost)) for part in walk(ability))


def _has_no_base(ability: Ability) -> bool:
    """Whether the creature would have no toughness with nothing to count."""
    return any(isinstance(p, SetStats) and isinstance(p.toughness, NumberOf | Variety) for p in walk(ability))


@by_identity
def _wanting_tapped(ability: Ability) -> list[Is | Target]:
    parts = (part for part in walk(ability, Ability) if isinstance(part, Is | Target))
    return [part for part in parts if HasStatus("tapped") in conjuncts(part.filter)]


def _may_have_to_be_tapped(story: Story, item: Item, ability: Ability) -> Iterator[Item]:
    """What an ability asks about with "if this is tapped", or is aimed at as a "target tapped creature"."""
    for part in _wanting_tapped(ability):
        if isinstance(part, Target):
            aimed = {name for entry in story.actions if not entry.tried for name in entry.targets or ()}
            yield from (each for each in story.items if each.label in aimed)
        elif part.subject == THIS:
            yield item


def _aimed_at_to_untap(story: Story) -> list[Item]:
    untappers = {name for item in story.items if item.says("untap target") for name in (item.name, item.label)}
    entries = (each for each in story.actions if each.card in untappers and not each.tried)
    aimed = {name for entry in entries for name in (*(entry.targets or ()), *entry.decisions.get("targets", ()))}
    return [item for item in story.items if item.label in aimed]


def _tap_if_needed(story: Story, item: Item) -> None:
    if item.placement and not item.placement.tapped:
        ways = {f"{item.name} is untapped": False, f"{item.name} is tapped": True}
        item.placement.tapped = story.unknown(f"whether {item.name} is tapped", ways, when="needed")
