"""Laying a scenario's starting position out."""

from dataclasses import replace
from itertools import groupby

from rules_core.engine import commander, layers, pipeline, zones
from rules_core.engine.casting import forms
from rules_core.engine.choices import choose_one, choose_order, confirm
from rules_core.engine.dispatch import run
from rules_core.engine.state import Context, Entity, Event, Game, GameObject, Mana, Player
from rules_core.engine.turns import MID_STEP
from rules_core.errors import Illegal, Invalid, Unsupported
from rules_core.model.abilities import Static, expanded
from rules_core.model.casting import AlternativeCost
from rules_core.model.changes import Boost
from rules_core.model.continuous import AboutEvents, Modify
from rules_core.model.events import Kind
from rules_core.model.filters import Among
from rules_core.model.selectors import THIS
from rules_core.model.terms import Step, Zone
from rules_core.model.turn_rules import BeginsOnBattlefield
from rules_core.scenario.decisions import Decisions
from rules_core.scenario.model import Placement, Scenario, Seat
from rules_core.scenario.naming import Names
from rules_core.scenario.questions.parties import bystander


def lay_out(game: Game, scenario: Scenario, decisions: Decisions) -> None:
    names = decisions.names
    game.setting_up, game.turn = True, 1
    seats = list(zip(game.players, scenario.seats, strict=True))
    permanents: list[tuple[Player, Placement]] = []
    for player, seat in seats:
        for placement in seat.cards:
            if placement.zone is Zone.BATTLEFIELD:
                permanents += [(player, placement)] * placement.count
            else:
                _put_cards(game, player, placement)
        if not seat.library_ordered:
            zones.shuffle(player)
    layers.refresh(game)
    permanents.sort(key=lambda pair: _lateness(pair[1], scenario))
    arrived = _arrive(game, permanents, decisions)
    if scenario.sequential and (lost := next((placement for placement, each in arrived if each.gone), None)):
        raise Unsupported(f"I can't tell how {lost.card.name} came to be on the battlefield")
    _past(game, scenario, decisions)
    if scenario.start is Step.UNTAP and not scenario.sequential:
        _opening_hands(game)
    if scenario.open_timestamps:
        _order_timestamps(game, scenario, names)
    for player, seat in seats:
        _seat(game, player, seat, names, mid_game=scenario.start is not Step.UNTAP)
    for placement, permanent in arrived:
        if not permanent.gone:
            _adjust(game, permanent, placement, mid_game=scenario.start is not Step.UNTAP)
    game.stale = True
    layers.refresh(game)
    game.history.clear()
    for player in (player for player, seat in seats if seat.has_drawn):
        game.history.append(Event(Kind.DRAW, player=player, tags=frozenset({"draw step"}), turn=1, step=Step.DRAW))
    game.notes[""] = len(game.history)  # The mark from which questions look, unless they name a later one.
    game.notes[MID_STEP] = scenario.mid_step
    game.trace.clear()
    game.setting_up = False


def _lateness(placement: Placement, scenario: Scenario) -> tuple[int, ...]:
    """Hosts and originals come first. In no stated order, so does whatever another permanent would keep out."""
    copies = any(str(answer).startswith("#") for answer in placement.decisions.get("picks", ()))
    effects = (each.effect for each in placement.card.default.abilities if isinstance(each, Static))
    meddles = scenario.open_timestamps and any(map(_bears_on_others_arriving, effects))
    hosts = (each for seat in scenario.seats for each in seat.cards if each.label == placement.attached_to != "")
    return bool(placement.attached_to), any(each.attached_to for each in hosts), copies, meddles, placement.arrival


def _past(game: Game, scenario: Scenario, decisions: Decisions) -> None:
    names = decisions.names
    for earlier in scenario.earlier:
        player = _player_named(game, earlier.player)
        source = next(iter(names.find(earlier.source)), None) if earlier.source else None
        decisions.add(player.name, earlier.decisions)
        game.turn = 0 if earlier.last_turn else 1
        run(earlier.effect, Context(game, source or bystander(game, player).source, player, earlier.ability))
        layers.refresh(game)
    game.turn = 1
    for placement in (placement for seat in scenario.seats for placement in seat.cards if placement.fleeting):
        for obj in names.find(placement.label):
            zones.remove(game, obj)


def _player_named(game: Game, name: str) -> Player:
    for player in game.players:
        if player.name == name:
            return player
    raise Invalid(f"there is no player called {name}")


def _create(game: Game, player: Player, placement: Placement, zone: Zone) -> GameObject:
    obj = game.new_object(placement.card, _player_named(game, placement.owner) if placement.owner else player, zone)
    obj.is_token = placement.token
    if placement.label:
        game.notes[placement.label] = (*game.notes.get(placement.label, ()), obj.identity)
    if placement.commander:
        obj.owner.notes["commander casts", obj.identity] = placement.times_cast
        commander.designate(game, obj)
    return obj


def _put_cards(game: Game, player: Player, placement: Placement) -> None:
    first = _create(game, player, placement, placement.zone)
    first.counters, first.face_down = dict(placement.counters), placement.face_down
    zones.place(game, first, -1)
    if placement.zone is Zone.LIBRARY and not placement.label and first not in game.elsewhere:
        player.library += [game.new_object(first.card, player, Zone.LIBRARY) for _ in range(placement.count - 1)]
        return
    for _ in range(placement.count - 1):
        zones.place(game, _create(game, player, placement, placement.zone), -1)


def _arrive(
    game: Game, permanents: list[tuple[Player, Placement]], decisions: Decisions
) -> list[tuple[Placement, GameObject]]:
    """In order. Those that can't affect one another's arrival come together, to save a pass of the layers for each."""
    arrived: list[tuple[Placement, GameObject]] = []
    for simple, group in groupby(permanents, key=lambda pair: _arrives_simply(pair[1])):
        waiting = list(group)
        for together in [waiting] if simple and not _arrivals_are_replaced(game) else [[each] for each in waiting]:
            events = [_arrival(game, player, placement, decisions) for player, placement in together]
            entering = [event.result for event in events]
            entered = {done.result for done in pipeline.perform(game, events)}
            for (_, placement), permanent in zip(together, entering, strict=True):
                assert permanent is not None
                permanent.gone |= permanent not in entered
                arrived.append((placement, permanent))
    return arrived


def _arrives_simply(placement: Placement) -> bool:
    if placement.attached_to or placement.decisions or placement.face or "Aura" in placement.card.default.subtypes:
        return False
    effects = [each.effect for each in expanded(placement.card.default.abilities) if isinstance(each, Static)]
    return not any(isinstance(effect, Modify) or _bears_on_arriving(effect) for effect in effects)


def _bears_on_arriving(effect: object) -> bool:
    return isinstance(effect, AboutEvents) and effect.pattern.kind in (Kind.MOVE, Kind.ADD_COUNTERS)


def _bears_on_others_arriving(effect: object) -> bool:
    return isinstance(effect, AboutEvents) and _bears_on_arriving(effect) and effect.pattern.subject != Among(THIS)


def _arrivals_are_replaced(game: Game) -> bool:
    return any(_bears_on_others_arriving(force.node) for forces in game.forces.values() for force in forces)


def _arrival(game: Game, player: Player, placement: Placement, decisions: Decisions) -> Event:
    decisions.add(player.name, placement.decisions)
    outside = _create(game, player, placement, Zone.EXILE)
    outside.gone = True
    event = zones.moving(game, outside, Zone.BATTLEFIELD, controller=player)
    permanent = event.result
    assert permanent is not None
    if placement.face and placement.card.layout == "flip":
        top, bottom = placement.card.faces
        permanent.flipped = True
        permanent.printed = permanent.traits = replace(bottom, mana_cost=top.mana_cost, colors=top.colors)
    elif placement.face or placement.card.layout == "split":
        zones.show_face(permanent, placement.face)
    if placement.paid:
        _as_it_was_cast(game, permanent, placement.paid)
    if placement.face_down:
        zones.hide_face(permanent, zones.FACE_DOWN)
    if placement.attached_to:
        everything: list[Entity] = [*game.battlefield, *game.players]
        if not (hosts := [each for each in everything if decisions.names.fits(placement.attached_to, each)]):
            if placement.attached_to.startswith("#"):
                raise Unsupported(f"I can't tell what {placement.card.name} is attached to at the start")
            raise Invalid(f"{placement.card.name} is attached to {placement.attached_to}, which isn't there")
        permanent.attached_to = choose_one(game, None, "order", f"what {permanent} is attached to", hosts)
    return event


def _as_it_was_cast(game: Game, permanent: GameObject, paid: str) -> None:
    permanent.context = Context(game, permanent, permanent.controller, paid={paid: 1})
    for way in (each.effect for each in expanded(permanent.printed.abilities) if isinstance(each, Static)):
        if isinstance(way, AlternativeCost) and way.label == paid and way.form:
            forms.FORMS[way.form](permanent, way)


def _order_timestamps(game: Game, scenario: Scenario, names: Names) -> None:
    rivals = [p for p in game.battlefield if _has_ordered_effect(p)]
    for permanent in choose_order(game, None, "order", "the order in which the permanents arrived", rivals):
        permanent.timestamp, permanent.forces = game.tick(), None
    for labels in scenario.arrivals:
        earlier, later = ([p for p in rivals if label == "*" or names.is_called(p, label)] for label in labels)
        if any(one.timestamp > other.timestamp for one in earlier for other in later):
            raise Illegal("the permanents didn't arrive in that order")


def _has_ordered_effect(permanent: GameObject) -> bool:
    """Whether its timestamp could matter (613.7). Plain bonuses add up the same in any order."""
    return any(
        isinstance(each, Static)
        and isinstance(each.effect, Modify)
        and not each.defines
        and not all(isinstance(change, Boost) for change in each.effect.changes)
        for each in expanded((permanent.copiable or permanent.printed).abilities + permanent.traits.abilities)
    )


def _opening_hands(game: Game) -> None:
    """103.6a."""
    for player in game.players:
        for card in list(player.hand):
            early = any(isinstance(a, Static) and a.effect == BeginsOnBattlefield() for a in card.printed.abilities)
            if early and confirm(game, player, f"whether to begin the game with {card} on the battlefield"):
                pipeline.perform(game, [zones.moving(game, card, Zone.BATTLEFIELD, controller=player)])


def _seat(game: Game, player: Player, seat: Seat, names: Names, *, mid_game: bool) -> None:
    if mid_game:
        player.life = seat.life  # Whatever the permanents cost to arrive is in the past.
    player.notes["starting life"] = 40 if commander.IN_USE in game.notes else 20  # 903.7
    player.counters.update(seat.counters)
    player.pool = [Mana(kind) for kind in seat.pool]
    player.turn_began = game.tick()
    everything = [
        *game.battlefield,
        *game.command,
        *game.exile,
        *(c for p in game.players for c in p.graveyard + p.hand),
    ]
    for name, taken in seat.commander_damage.items():
        dealers = [obj for obj in everything if obj.is_commander and names.is_called(obj, name)]
        if not dealers:
            raise Invalid(f"{seat.name} has taken damage from {name}, which isn't a commander in the scenario")
        player.notes[commander.damage_key(dealers[0].identity)] = taken


def _adjust(game: Game, permanent: GameObject, placement: Placement, *, mid_game: bool) -> None:
    permanent.tapped = placement.tapped or (permanent.tapped and not mid_game)
    permanent.damage = placement.damage
    permanent.controlled_since = game.tick() if placement.summoning_sick else 0
    if placement.counters:
        permanent.counters = {kind: n for kind, n in (permanent.counters | placement.counters).items() if n}
