"""The turn and its steps (500 to 514)."""

from collections.abc import Callable
from functools import cache

from rules_core.engine import allowances, durations, hand_size, layers, mana, pipeline, priority, zones
from rules_core.engine.checkpoint import hypothetically
from rules_core.engine.choices import choose_some
from rules_core.engine.combat import attacking, blocking, damage, membership
from rules_core.engine.dispatch import STEP_ACTIONS
from rules_core.engine.forces import in_force
from rules_core.engine.state import Context, Event, Game, Player
from rules_core.engine.trace import Weight
from rules_core.engine.untapping import untap_step
from rules_core.model.actions import about_to
from rules_core.model.continuous import Replace
from rules_core.model.events import Kind
from rules_core.model.terms import COMBAT_STEPS, NEED_ATTACKERS, STEPS, Step, Zone

UNDER_WAY = "the first turn played is not the game's first"
MID_STEP = "the first step played has already begun"
_LAST_IN_ORDER = "last ordinary turn"


def play(game: Game, start: Step = Step.UNTAP) -> None:
    """Play from the beginning of `start` in the first turn, until the game ends or the director has seen enough."""
    game.notes[_LAST_IN_ORDER] = game.active
    for player in game.players:
        player.turn_began = player.turn_began or game.tick()
    game.steps_left = list(STEPS[STEPS.index(start) :])
    while True:
        while game.steps_left:
            _play_step(game, game.steps_left.pop(0))
            if game.over or game.director.finished(game):
                return
        _begin_turn(game)


def end_turn(context: Context) -> None:
    """Carry out "end the turn" (724.1)."""
    game = context.game
    game.say("the turn ends: the stack is exiled, and play skips to the cleanup step", "724.1", weight=Weight.KEY)
    game.waiting.clear()
    for ability in [obj for obj in game.stack if obj.ability is not None]:
        zones.remove(game, ability)
    pipeline.perform(game, [zones.moving(game, spell, Zone.EXILE, context) for spell in game.stack])
    _end_combat(game)
    game.step, game.steps_left = Step.CLEANUP, [Step.CLEANUP]


def _begin_turn(game: Game) -> None:
    while True:
        game.budget.spend()
        extra = bool(game.extra_turns)
        player = game.extra_turns.pop() if extra else _next_in_order(game)
        if player.lost:
            _as_turn_begins(game, player)  # Effects end when that turn would have begun (800.4m).
            continue
        game.turn += 1
        game.active, game.step = player, Step.UNTAP
        if pipeline.perform(game, [Event(Kind.BEGIN_TURN, player=player, tags=frozenset(["extra"] * extra))]):
            break
        game.turn -= 1
    game.steps_left = list(STEPS)
    kind, rule, weight = ("extra turn", "500.7", Weight.NORMAL) if extra else ("turn", "500.1", Weight.ROUTINE)
    game.say(f"{player.possessive} {kind} begins", rule, about=(player,), weight=weight)
    _as_turn_begins(game, player)


def extra_turns_to_come(game: Game) -> list[Player]:
    """Whose extra turns will be taken as things stand, the next first. A turn that would be skipped is left out."""
    waiting, start = game.extra_turns[::-1], len(game.trace)
    if not waiting or not in_force(game, Replace, Kind.BEGIN_TURN):
        return waiting
    with hypothetically(game):
        turns = (Event(Kind.BEGIN_TURN, player=player, tags=frozenset({"extra"})) for player in waiting)
        taken = [player for player, turn in zip(waiting, turns, strict=True) if pipeline.perform(game, [turn])]
        skips = game.trace[start:]
    game.trace += [note for note in skips if note not in game.trace]
    return taken


def _as_turn_begins(game: Game, player: Player) -> None:
    game.active, player.turn_began = player, game.tick()
    durations.expire(game, "turn begins")
    layers.refresh(game)


def _next_in_order(game: Game) -> Player:
    player: Player = game.players[(game.notes[_LAST_IN_ORDER].seat + 1) % len(game.players)]
    game.notes[_LAST_IN_ORDER] = player
    return player


def _play_step(game: Game, step: Step) -> None:
    game.step = step
    if not _takes_place(game, step):
        return
    if not pipeline.perform(game, [Event(Kind.BEGIN_STEP, player=game.active, label=step)]):
        while step is Step.BEGIN_COMBAT and game.steps_left and game.steps_left[0] in COMBAT_STEPS[1:]:
            game.steps_left.pop(0)
        return
    if action := _turn_based_actions().get(step):
        action(game)
    for extra_action in () if game.notes.pop(MID_STEP, False) else STEP_ACTIONS:
        extra_action(game)
    if step is Step.CLEANUP:
        if priority.settle(game):
            game.steps_left.insert(0, Step.CLEANUP)  # 514.3a
            priority.play_rounds(game)
    elif step is not Step.UNTAP:
        priority.play_rounds(game)
    if game.over:
        return
    if step is Step.END_COMBAT:
        _end_combat(game)
    if any(player.pool for player in game.players):
        mana.empty_pools(game)


def _takes_place(game: Game, step: Step) -> bool:
    if step in NEED_ATTACKERS:
        return membership.anything_attacked(game) and (
            step is not Step.FIRST_STRIKE_DAMAGE or damage.has_first_strike_step(game)
        )
    return not (
        step is Step.DRAW and game.turn == 1 and len(game.players) == 2 and UNDER_WAY not in game.notes
    )  # 103.8a


def _draw(game: Game) -> None:
    if game.active.lost:
        return
    count = 1
    if (Replace, Kind.ACTION) in game.forces:
        whole = Event(Kind.ACTION, player=game.active, amount=1, label=about_to("draw"))
        count = sum(each.amount for each in pipeline.perform(game, [whole]))
    for drawn in range(count):
        pipeline.perform(game, [Event(Kind.DRAW, player=game.active, tags=frozenset(() if drawn else {"draw step"}))])


def _end_combat(game: Game) -> None:
    membership.clear(game)
    durations.expire(game, "end of combat")
    layers.refresh(game)


def _clean_up(game: Game) -> None:
    player = game.active
    limit = hand_size.maximum(game, player)
    if limit is not None and (excess := len(player.hand) - max(limit, 0)) > 0:
        game.say(f"{player.does('have')} more than {limit} cards in hand in the cleanup step", "514.1", about=(player,))
        cards = choose_some(game, player, "picks", "the cards to discard", list(player.hand), excess, excess)
        pipeline.perform(game, [Event(Kind.DISCARD, card, player) for card in cards])
    for permanent in (*game.battlefield, *game.phased_out):
        if permanent.damage and not allowances.keeps_damage(game, permanent):
            game.say(f"the damage on {permanent} wears off", "514.2", about=(permanent,))
            permanent.damage = 0
    durations.expire(game, "end of turn")
    layers.refresh(game)


@cache
def _turn_based_actions() -> dict[Step, Callable[[Game], None]]:
    """Looked up late, since the combat modules import this one."""
    return {
        Step.UNTAP: untap_step,
        Step.DRAW: _draw,
        Step.DECLARE_ATTACKERS: attacking.declare,
        Step.DECLARE_BLOCKERS: blocking.declare,
        Step.FIRST_STRIKE_DAMAGE: damage.deal,
        Step.COMBAT_DAMAGE: damage.deal,
        Step.CLEANUP: _clean_up,
    }
