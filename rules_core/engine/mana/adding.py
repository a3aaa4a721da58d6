"""Adding mana to a pool, and the replacement effects that change it (106.3 to 106.12)."""

from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement

from rules_core.engine import mana, pipeline
from rules_core.engine.choices import Option, choose_one
from rules_core.engine.dispatch import (
    AMOUNTS,
    COMMITS,
    CONDITIONS,
    EFFECTS,
    MODIFICATIONS,
    Handlers,
    Later,
    amount,
    select,
)
from rules_core.engine.state import NOT_DONE, Context, Event, Game, GameObject, InForce, Mana, Outcome
from rules_core.engine.trace import Weight
from rules_core.errors import TooComplex, Unsupported
from rules_core.model.abilities import Activated
from rules_core.model.amounts import ManaSymbols
from rules_core.model.costs import TapSymbol
from rules_core.model.events import Kind
from rules_core.model.filters import Among, ControlledBy, InZone, all_of
from rules_core.model.node import Node
from rules_core.model.producing import (
    MANA_TYPES,
    TAPPED_FOR_MANA,
    AddMana,
    ChosenColor,
    ColorsAmong,
    CommanderColors,
    ConvertMana,
    CouldProduce,
    Devoted,
    JustProduced,
    Listed,
    LoseMana,
    MultiplyMana,
    ProducesChosenColor,
    Unspent,
    UnspentMana,
)
from rules_core.model.selectors import ACTOR, Each
from rules_core.model.terms import COLOR_NAMES, COLORS, Zone

WANTED = "mana wanted"  # In the game's notes during a payment: the types that the payer is counting on.
NEEDED = "mana needed"  # Likewise while a payment is planned: the coloured mana in the cost.
MAX_MANA = 10_000
_MAX_MIXED = 12
_MIXED_IN_FULL = 3  # In a payment, more mana than this is mixed to suit the cost, not in every way.

PALETTES: Handlers[type[Node], tuple[str, ...]] = Handlers()  # (node, context): the runs of mana to choose from


@PALETTES.of(Listed)
def _listed(palette: Listed, context: Context) -> tuple[str, ...]:
    return palette.options


@PALETTES.of(CouldProduce)
def _could_produce(palette: CouldProduce, context: Context) -> tuple[str, ...]:
    permanents = [each for each in select(palette.permanents, context) if isinstance(each, GameObject)]
    types = {each for permanent in permanents for each in mana.could_produce(context.game, permanent)}
    if palette.colors_only and "C" in types:
        text = f"colorless is not a color, so {context.source} can't make {{C}}"
        context.game.say(text, "106.1a", "105.4", about=(context.source,), weight=Weight.KEY)
    return tuple(each for each in (COLORS if palette.colors_only else MANA_TYPES) if each in types)


@PALETTES.of(JustProduced)
def _just_produced(palette: JustProduced, context: Context) -> tuple[str, ...]:
    added = (each.type for event in context.events if event.kind is Kind.ADD_MANA for each in event.detail)
    return tuple(dict.fromkeys(added))


@PALETTES.of(ColorsAmong)
def _colors_among(palette: ColorsAmong, context: Context) -> tuple[str, ...]:
    objects = [each for each in select(palette.objects, context) if isinstance(each, GameObject)]
    colors = tuple(color for color in COLORS if any(color in obj.traits.colors for obj in objects))
    return ("".join(colors),) if palette.each and colors else colors


@PALETTES.of(Unspent)
def _unspent(palette: Unspent, context: Context) -> tuple[str, ...]:
    return ("".join(each.type for each in context.actor.pool),)


@PALETTES.of(ChosenColor)
def _chosen_color(palette: ChosenColor, context: Context) -> tuple[str, ...]:
    color = context.source.notes.get(("chosen", "color"))
    return tuple(dict.fromkeys((*palette.others, *([color] if color else []))))


@CONDITIONS.of(ProducesChosenColor)
def _produces_chosen_color(node: ProducesChosenColor, context: Context) -> bool:
    return context.source.notes.get(("chosen", "color")) in context.events[0].tags


@PALETTES.of(Devoted)
def _devoted(palette: Devoted, context: Context) -> tuple[str, ...]:
    permanents = Each(all_of(InZone(Zone.BATTLEFIELD), ControlledBy(Among(ACTOR))))
    return tuple(color * amount(ManaSymbols((color,), permanents), context) for color in COLORS)


@PALETTES.of(CommanderColors)
def _commander_colors(palette: CommanderColors, context: Context) -> tuple[str, ...]:
    game, player = context.game, context.controller
    everywhere = (*game.command, *game.battlefield, *game.stack, *game.exile, *player.graveyard, *player.hand)
    commanders = [obj for obj in (*everywhere, *player.library) if obj.is_commander and obj.owner is player]
    if not commanders and player.pays_freely:
        raise Unsupported("the question doesn't say who the commander is")
    return tuple(color for color in COLORS if any(color in obj.card.color_identity for obj in commanders))


def types_offered(effect: AddMana, context: Context) -> tuple[str, ...]:
    """Runs that between them hold every type that the instruction could add now."""
    return PALETTES[type(effect.palette)](effect.palette, context) if amount(effect.count, context) > 0 else ()


def possible_runs(effect: AddMana, context: Context) -> list[str]:
    """Each run of mana that the instruction could add now, before replacement effects."""
    options = PALETTES[type(effect.palette)](effect.palette, context)
    count = max(amount(effect.count, context), 0)
    notes = context.game.notes
    if effect.mixed and options and _MIXED_IN_FULL < count <= MAX_MANA and (WANTED in notes or NEEDED in notes):
        useful = [each for each in notes.get(WANTED) or notes.get(NEEDED, "") if each in options]
        return ["".join((useful + [options[0]] * count)[:count])]
    if count > (_MAX_MIXED if effect.mixed and len(options) > 2 else MAX_MANA):
        raise TooComplex("that is too much mana to keep track of")
    if effect.mixed and options:
        return ["".join(run) for run in combinations_with_replacement(options, count)]
    return list(dict.fromkeys(option * count for option in options))


def _choose_run(runs: list[str], context: Context) -> str:
    if len(runs) == 1:
        return runs[0]
    if (wanted := context.game.notes.get(WANTED)) is not None:
        return max(runs, key=lambda run: (Counter(run) & Counter(wanted)).total())
    options = [
        Option(COLOR_NAMES[run[0]] if len(set(run)) == 1 else run, run, run, mana.written(run) or "none")
        for run in runs
    ]
    return choose_one(context.game, context.actor, "picks", f"the mana that {context.source} adds", options).value


@EFFECTS.of(AddMana)
def _add_mana(effect: AddMana, context: Context) -> Outcome:
    game, source, ability = context.game, context.source, context.ability
    tapped = isinstance(ability, Activated) and TapSymbol() in ability.costs and mana.is_mana_ability(ability)
    events = []
    for view in context.each_actor():
        runs = possible_runs(effect, view)
        if not runs:
            text = f"the type of mana that {source} would add is undefined, so it adds none"
            game.say(text, "106.5", about=(source, view.actor), weight=Weight.KEY)
        elif run := _choose_run(runs, view):
            tags = frozenset({TAPPED_FOR_MANA} if tapped else ())
            added = tuple(Mana(each, source, effect.riders, context) for each in run)
            events.append(_producing(Event(Kind.ADD_MANA, source, view.actor, source, tags=tags, cause=view), added))
    if not events:
        if tapped:
            text = f"{source} produces no mana, so nothing that waits for it to be tapped for mana applies"
            game.say(text, "106.12a", "605.2", about=(source,), weight=Weight.KEY)
        return NOT_DONE
    done = pipeline.perform(game, events)
    return Outcome(amount=sum(event.amount for event in done if event.kind is Kind.ADD_MANA))


def _producing(event: Event, added: tuple[Mana, ...]) -> Event:
    """The event with this as its mana. Its tags name the types, for "is tapped for {C}"."""
    if len(added) > MAX_MANA:
        raise TooComplex("that is too much mana to keep track of")
    event.detail, event.amount = added, len(added)
    event.tags = event.tags.difference(MANA_TYPES).union(each.type for each in added)
    return event


@COMMITS.of(Kind.ADD_MANA)
def _commit(game: Game, event: Event) -> None:
    assert event.player is not None
    event.player.pool += event.detail
    types = [each.type for each in event.detail]
    wanted = game.notes.get(WANTED)
    if wanted is not None:
        game.notes[WANTED] = "".join((Counter(wanted) - Counter(types)).elements()) if len(wanted) > 1 else ""
    game.say(
        f"{event.player.does('add')} {mana.written(types)} from {event.source}",
        "106.12" if TAPPED_FOR_MANA in event.tags else "106.4",
        about=(event.source, event.player),
        weight=Weight.NORMAL if wanted is None else Weight.ROUTINE,
    )


def _replaced(event: Event, force: InForce, added: tuple[Mana, ...]) -> list[Event]:
    before, after = (mana.written([each.type for each in run]) for run in (event.detail, added))
    text = f"because of {force.context.source}, {event.source} produces {after} instead of {before}"
    force.context.game.say(text, "106.12b", about=(event.source, force.context.source), weight=Weight.KEY)
    return [_producing(replace(event), added)]


@MODIFICATIONS.of(MultiplyMana)
def _multiply(how: MultiplyMana, event: Event, force: InForce, later: Later) -> list[Event]:
    return _replaced(event, force, event.detail * how.factor)


@MODIFICATIONS.of(ConvertMana)
def _convert(how: ConvertMana, event: Event, force: InForce, later: Later) -> list[Event]:
    options = PALETTES[type(how.palette)](how.palette, force.context)
    if not options:
        return []
    new_type = _choose_run(list(options), force.context)
    kept = event.detail if how.keeps_amount else event.detail[:1]
    return _replaced(event, force, tuple(each._replace(type=new_type) for each in kept))


@AMOUNTS.of(UnspentMana)
def _unspent_mana(node: UnspentMana, context: Context) -> int:
    return sum(each.type in node.types for each in context.controller.pool)


@EFFECTS.of(LoseMana)
def _lose_mana(node: LoseMana, context: Context) -> Outcome:
    lost = 0
    for view in context.each_actor():
        if pool := view.actor.pool:
            view.game.say(f"{view.actor.does('lose')} all unspent mana", "106.4", about=(view.actor,))
            lost, view.actor.pool = lost + len(pool), []
    return Outcome(amount=lost)
