"""The asks of the scenario format."""

from dataclasses import dataclass

from rules_core.engine.state import GameObject
from rules_core.engine.trace import listed
from rules_core.judgement import Value
from rules_core.model.terms import Zone
from rules_core.scenario.finding import Finding
from rules_core.scenario.model import Ask, Entry
from rules_core.scenario.naming import plain
from rules_core.scenario.table import ASKS, Table

__all__ = ["ASKS", "AboutPermanents", "Can", "CountIn", "Finding", "Life", "PlayerCounters", "Table"]


@dataclass(slots=True)
class Life(Ask):
    player: str


@dataclass(slots=True)
class PlayerCounters(Ask):
    player: str
    kind: str


@dataclass(slots=True)
class CountIn(Ask):
    zone: Zone
    player: str = ""
    name: str | None = None


@dataclass(slots=True)
class Can(Ask):
    action: Entry


@dataclass(slots=True)
class AboutPermanents(Ask):
    """`get` is power_toughness, damage, tapped, counters, has or is; `detail` the kind, keyword or type."""

    get: str
    name: str
    player: str = ""
    detail: str = ""


@ASKS.of(Life)
def _life(ask: Life, table: Table) -> Finding:
    player = table.player(ask.player)
    return Finding(player.life, f"{player.does('have')} {player.life} life", (player,))


@ASKS.of(PlayerCounters)
def _player_counters(ask: PlayerCounters, table: Table) -> Finding:
    player = table.player(ask.player)
    count = player.counters.get(plain(ask.kind), 0)
    return Finding(count, f"{player.possessive} {ask.kind} counters: {count}", (player,))


def _objects(table: Table, zone: Zone, player: str, name: str | None) -> list[GameObject]:
    game = table.game
    by_controller = zone in (Zone.BATTLEFIELD, Zone.STACK)
    return [
        obj
        for holder in game.players
        if not player or holder.name == player
        for obj in game.zone(zone, holder)
        if (obj.controller if by_controller else obj.owner) is holder
        and (name is None or table.names.is_called(obj, name))
    ]


@ASKS.of(CountIn)
def _count(ask: CountIn, table: Table) -> Finding:
    objects = _objects(table, ask.zone, ask.player, ask.name)
    whose = table.player(ask.player).possessive if ask.player else "the"
    about = objects or [obj for obj in table.names.visible() if ask.name and table.names.is_called(obj, ask.name)]
    return Finding(len(objects), f"{ask.name or 'objects'} in {whose} {ask.zone}: {len(objects)}", tuple(about[:8]))


@ASKS.of(Can)
def _can(ask: Can, table: Table) -> Finding:
    action = ask.action
    finding = table.attempt(action)
    return finding._replace(sentence=f"{action.player} can{'' if finding.value else 'not'} {action.do} {action.card}")


@ASKS.of(AboutPermanents)
def _about_permanents(ask: AboutPermanents, table: Table) -> Finding:
    permanents = _objects(table, Zone.BATTLEFIELD, ask.player, ask.name)
    values = sorted((_value(permanent, ask.get, plain(ask.detail)) for permanent in permanents), key=str)
    shown = listed(("yes" if value else "no") if isinstance(value, bool) else value for value in values)
    what = f"{ask.detail} counters" if ask.get == "counters" else f"{ask.get.replace('_', '/')} {ask.detail}".strip()
    return Finding(values, f"{ask.name}, {what}: {shown or 'not on the battlefield'}", tuple(permanents))


def _value(permanent: GameObject, get: str, detail: str) -> Value:
    traits = permanent.traits
    match get:
        case "power_toughness":
            return f"{traits.power or 0}/{traits.toughness or 0}"
        case "damage":
            return permanent.damage
        case "tapped":
            return permanent.tapped
        case "counters":
            return permanent.counters.get(detail, 0)
        case "has":
            return traits.has(detail)
    types = traits.types | traits.subtypes | traits.supertypes
    return detail.replace("'", "") in {plain(each).replace("'", "") for each in types}
