"""A target that a question leaves open is on the side that the player would want: harm is for opponents."""

from dataclasses import replace
from typing import Any

from rules_core.engine import resolution, targeting
from rules_core.engine.choices import Choice
from rules_core.engine.explore import Explorer
from rules_core.engine.state import GameObject
from rules_core.model import effects
from rules_core.model.abilities import Ability
from rules_core.model.changes import Boost, SetController
from rules_core.model.flow import By
from rules_core.model.node import Effect, Node, children, walk
from rules_core.model.selectors import Target, Targeted

_HARM = (
    effects.Destroy, effects.Sacrifice, effects.Discard, effects.DealDamage, effects.LoseLife, effects.CounterSpell,
    SetController,
)  # fmt: skip
_HELP = (effects.Draw, effects.GainLife)


def sensible_side(choice: Choice, explorer: Explorer[Any]) -> Choice:
    """The choice, among that side's options. The other's are tried only if the story then can't be followed."""
    context, player = choice.context, choice.player
    if context is None or context.on_stack is None or choice.wanted is None or choice.most != 1:
        return choice
    effect = targeting.as_announced(context, resolution.instructions(context.on_stack))
    harms = _harms(effect, choice.wanted.slot)
    own = [each for each in choice.options if (each.controller if isinstance(each, GameObject) else each) is player]
    others = [each for each in choice.options if each not in own]
    if harms is None or not own or not others:
        return choice
    if not explorer.pick(Choice(choice.game, player, "payment", choice.prompt, (True, False)))[0]:
        return replace(choice, options=own if harms else others)
    side = "an opponent's side" if harms else "its controller's side"
    choice.game.say(f"the question doesn't name {choice.prompt}, so I take it to be on {side}", "601.2c")
    return replace(choice, options=others if harms else own)


def _harms(effect: Effect, slot: int) -> bool | None:
    """Whether what is done to the target harms it or helps it. None if it is neither or both."""
    signs = {_sign(part) for each in _instructions_on(effect, slot) for part in walk(each, skip=Ability)} - {None}
    return signs.pop() if len(signs) == 1 else None


def _instructions_on(effect: Effect, slot: int) -> list[Node]:
    def is_aim(part: Node) -> bool:
        return isinstance(part, Target | Targeted) and part.slot == slot

    found: list[Node] = []
    for part in walk(effect, skip=Ability):
        if isinstance(part, effects.DealDamage):
            found += [part] * is_aim(part.recipients)
        elif any(map(is_aim, children(part))):
            found.append(part.effect if isinstance(part, By) else part)
    return found


def _sign(part: Node) -> bool | None:
    if isinstance(part, effects.Counters) and "/" in part.kind:
        return part.kind.startswith("-")
    if isinstance(part, Boost) and isinstance(part.power, int) and isinstance(part.toughness, int):
        return None if part.power * part.toughness < 0 else part.power + part.toughness < 0
    return True if isinstance(part, _HARM) else False if isinstance(part, _HELP) else None
