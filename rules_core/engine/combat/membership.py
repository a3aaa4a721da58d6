"""Who is in combat (506)."""

from rules_core.engine.state import Entity, Game, GameObject, Player
from rules_core.engine.trace import Weight

_ATTACKED = "creatures attacked"
_DEFENDING = "defending player"
PROTECTOR = "protector"


def anything_attacked(game: Game) -> bool:
    """Whether this combat has its blockers and damage steps (508.8)."""
    return _ATTACKED in game.notes or any(each.attacking is not None for each in game.battlefield)


def begin_attacking(game: Game, creature: GameObject, defender: Entity) -> None:
    creature.attacking = defender
    game.notes[_ATTACKED] = True
    game.notes[_DEFENDING, creature.id] = guardian_of(game, defender)


def guardian_of(game: Game, defender: Entity) -> Player:
    """The player who defends it: themselves, a planeswalker's controller or a battle's protector (310.9)."""
    if isinstance(defender, Player):
        return defender
    if defender.is_a("Battle"):
        protector: Player = defender.notes.get(PROTECTOR) or game.opponents(defender.controller)[0]
        return protector
    return defender.controller


def defending_player(game: Game, attacker: GameObject) -> Player | None:
    """The player that the creature is attacking, or was when it left combat (508.5)."""
    declared: Player | None = game.notes.get((_DEFENDING, attacker.id))
    return declared or (guardian_of(game, attacker.attacking) if attacker.attacking else None)


def defenders(game: Game, player: Player) -> list[Entity]:
    """Everything that the player's creatures could attack (508.1b)."""
    opponents = game.opponents(player)
    permanents = [each for each in game.battlefield if each.is_a("Planeswalker") or each.is_a("Battle")]
    return [*opponents, *(each for each in permanents if guardian_of(game, each) in opponents)]


def blockers_of(game: Game, attacker: GameObject) -> list[GameObject]:
    return [each for each in game.battlefield if each.blocking and attacker in each.blocking]


def remove(creature: GameObject) -> None:
    """It stops attacking or blocking. What it blocked stays blocked (506.4, 509.1h)."""
    creature.attacking, creature.blocking, creature.blocked = None, None, False


def drop_noncreatures(game: Game) -> None:
    for each in game.battlefield:
        if (each.attacking is not None or each.blocking is not None) and not each.is_a("Creature"):
            game.say(f"{each} is no longer a creature, so it leaves combat", "506.4", about=(each,), weight=Weight.KEY)
            remove(each)


def clear(game: Game) -> None:
    """511.3."""
    game.notes.pop(_ATTACKED, None)
    for each in game.battlefield:
        if each.attacking is not None or each.blocking is not None:
            remove(each)
