"""Doing what one entry of a script says."""

import re

from rules_core.engine import activation, casting, lands, mana
from rules_core.engine.choices import Option, choose_one
from rules_core.engine.dispatch import run
from rules_core.engine.explore import interchangeable
from rules_core.engine.lacks import Lack, Lacking
from rules_core.engine.state import Context, Game, GameObject, Player
from rules_core.errors import Unsupported
from rules_core.model.abilities import Activated, UnreadAbility, expanded
from rules_core.model.cards import Card, Characteristics
from rules_core.model.casting import TurnUp
from rules_core.model.costs import Loyalty
from rules_core.model.terms import Zone
from rules_core.scenario import refusals
from rules_core.scenario.decisions import Decisions
from rules_core.scenario.model import Entry
from rules_core.scenario.naming import Names, plain

_Ability = Option[tuple[GameObject, Activated]]
_NO_SOURCE = Card.of(Characteristics(name="an effect"))


def perform(decisions: Decisions, game: Game, player: Player, entry: Entry) -> None:
    """Take the entry's action with the targets and decisions that it gives. Raises Illegal with the reason."""
    decisions.begin(player.name, entry)
    pays_freely, named = player.pays_freely, refusals.named_in(entry, decisions.names)
    player.pays_freely |= entry.free
    if decisions.lenient and not entry.tried:
        game.notes[activation.SAID_TO_HAPPEN] = entry.do == "activate" or entry.using
    try:
        _take(game, player, entry, decisions.names)
        decisions.check_all_was_taken(player)
    except Lacking as why:
        raise refusals.of_what_is_named(why, named) from None
    finally:
        decisions.end()
        game.notes.pop(activation.SAID_TO_HAPPEN, None)
        player.pays_freely = pays_freely


def _take(game: Game, player: Player, entry: Entry, names: Names) -> None:
    if entry.do == "activate":
        _activate(game, player, entry, names)
    elif entry.do == "happen":
        assert entry.effect is not None
        source = game.new_object(_NO_SOURCE, player, Zone.COMMAND)
        run(entry.effect, Context(game, source, player))
    elif entry.do == "cast":
        casting.cast(game, player, names.shown(entry.card), entry.using)
    else:
        lands.play_land(game, player, names.shown(entry.card))


def _gist(ability_text: str) -> str:
    return re.sub(r"\W+", " ", plain(ability_text).replace("-", "minus ").replace("+", "plus ")).strip()


def _activate(game: Game, player: Player, entry: Entry, names: Names) -> None:
    wanted = _gist(entry.ability)
    everything = names.visible()
    named = [obj for obj in everything if obj.ability is None and names.is_called(obj, entry.card)]
    # An ability that one card grants to another may be listed under the card that grants it.
    for sources in (named, everything if wanted else []):
        found = _of_kind(_abilities(game, sources, wanted), entry.using)
        if own := [option for option in found if option.value[0].controller is player] or found:
            break
    else:
        holes = [a for obj in named for a in obj.traits.abilities if isinstance(a, UnreadAbility)]
        if holes:
            raise Unsupported(f"I can't read this ability of {named[0]}: “{holes[0].text}”")
        if not named:
            raise Lacking(Lack.OBJECT, f"there is no {names.shown(entry.card)} to activate an ability of", "602.2")
        raise refusals.no_such_ability(game, named[0])
    if wanted and game.notes.get(activation.SAID_TO_HAPPEN):
        own += _granted_at_the_same_cost(game, *own[0].value)
    # Copies of one card with one ability: whichever can be activated will do.
    same = len({(option.value[0].traits.name, option.value[1].text) for option in own}) == 1
    source, ability = choose_one(game, player, "payment" if same else "order", "the ability to activate", own).value
    activation.activate(game, player, source, ability)


def _abilities(game: Game, sources: list[GameObject], wanted: str) -> list[_Ability]:
    found = []
    for source in sorted((group[0] for group in interchangeable(game, sources)), key=lambda obj: obj.tapped):
        abilities = activation.activatable(game, source)
        exact = [each for each in abilities if not wanted or _gist(each.text) == wanted]
        for ability in exact or [each for each in abilities if _resembles(each, wanted)]:
            found.append(Option(str(source), (source, ability), description=f"{source}'s “{ability.text}”"))
    return found


def _granted_at_the_same_cost(game: Game, source: GameObject, meant: Activated) -> list[_Ability]:
    """A player who says how they paid for mana hasn't said which of two abilities with that cost it came from."""
    printed = list(expanded(source.printed.abilities))
    if not mana.is_mana_ability(meant) or meant not in printed:
        return []
    every = _of_kind(_abilities(game, [source], ""), "mana")
    return [each for each in every if each.value[1].costs == meant.costs and each.value[1] not in printed]


def _of_kind(options: list[_Ability], kind: str | None) -> list[_Ability]:
    """`kind` is "mana", "nonmana" (if there are any), "loyalty", "face up", a keyword or an ability word."""

    def fits(source: GameObject, ability: Activated) -> bool:
        if kind in ("mana", "nonmana"):
            if mana.unread_source(source, ability) is not None:
                return True  # It may be either, and activating it declines.
            return mana.is_mana_ability(ability) == (kind == "mana")
        if kind == "face up":
            return isinstance(ability, TurnUp)
        if kind == "loyalty":
            return any(isinstance(cost, Loyalty) for cost in ability.costs)
        return kind is None or kind in ability.keyword or ability.text.lower().startswith(f"{kind} —")

    return [option for option in options if fits(*option.value)] or (options if kind == "nonmana" else [])


def _resembles(ability: Activated, wanted: str) -> bool:
    """A line can hold several keywords or begin with an ability word, and a granted keyword has no line."""
    if not (own := _gist(ability.text)):
        return bool(ability.keyword) and ability.keyword in wanted
    return f" {own} " in f" {wanted} " or f" {wanted} " in f" {own} "
