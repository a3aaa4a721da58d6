"""Paying with the sources of mana that the player names (601.2g)."""

from collections import Counter
from functools import partial

from rules_core.engine import activation, mana
from rules_core.engine.choices import Option, choose_one, choose_some
from rules_core.engine.mana import adding, sources
from rules_core.engine.state import Context, GameObject, Mana
from rules_core.engine.trace import Weight
from rules_core.errors import Illegal
from rules_core.model.abilities import Activated
from rules_core.model.mana import ManaCost
from rules_core.model.node import walk
from rules_core.model.producing import MANA_TYPES, Listed, Palette


class Misspent(Illegal):
    """A source that was named can't pay for any of the cost."""


def tap_sources(context: Context, cost: ManaCost) -> list[GameObject]:
    """Activate a mana ability of each source that is named, unless its mana is in the pool already."""
    game, player = context.game, context.actor
    own = [*(each for each in game.battlefield if each.controller is player), *player.hand]
    own = [each for each in own if _mana_abilities(context, each)]
    floating = [each.source for each in player.pool if each.source is not None]
    options = list(dict.fromkeys((*floating, *own)))
    prompt = f"the sources of the mana for {context.source}"
    named = choose_some(game, player, "sources", prompt, options, 0, len(options), context=context)
    for source in sorted((each for each in named if each not in floating), key=partial(_flexibility, context)):
        ways = [Option(each.text, each) for each in _mana_abilities(context, source)]
        ability = choose_one(game, player, "payment", f"the mana ability of {source}", ways).value
        game.notes[adding.WANTED] = _still_wanted(context, cost)
        try:
            activation.perform(Context(game, source, player, ability), ability, announced=True)
        finally:
            game.notes.pop(adding.WANTED, None)
    player.pool.sort(key=lambda each: each.source not in named)
    return list(named)


def _flexibility(context: Context, source: GameObject) -> int:
    """How much choice of mana it has. Those with the least go first, and the others make up what is missing."""
    palettes = (part for each in _mana_abilities(context, source) for part in walk(each) if isinstance(part, Palette))
    return sum(len(each.options if isinstance(each, Listed) else MANA_TYPES) for each in palettes)


def _still_wanted(context: Context, cost: ManaCost) -> str:
    """The types that the cost asks for, less those in the pool already."""
    asked = Counter(kind for symbol in cost.symbols for kind in symbol.split("/") if kind in MANA_TYPES)
    return "".join((asked - Counter(each.type for each in context.actor.pool)).elements())


def _mana_abilities(context: Context, source: GameObject) -> list[Activated]:
    return [each for each in activation.activatable(context.game, source) if mana.is_mana_ability(each)]


def check_spent(context: Context, named: list[GameObject], spent: tuple[Mana, ...], cost: ManaCost) -> None:
    """Each of them must have paid for some of it."""
    for source in named:
        if any(each.source is source for each in spent):
            limited = any(sources.unit_of(each, context).restricted for each in spent if each.source is source)
            text = f"mana from {source} is spent on {context.source}" + ", as its restriction allows" * limited
            rules = ("106.6",) * limited + ("601.2g", "601.2h")
            context.game.say(text, *rules, about=(source, context.source), weight=Weight.KEY)
            continue
        left = [each for each in context.actor.pool if each.source is source]
        if not left:
            raise Misspent(f"{source} makes no mana to spend on {context.source}", "106.5")
        if not any(sources.unit_of(each, context).usable for each in left):
            raise Misspent(f"the mana from {source} can't be spent on {context.source}", "106.6")
        made = mana.written([each.type for each in left])
        raise Misspent(f"{made} from {source} pays for no part of {cost}", "107.4a", "202.1a", "601.2h")
