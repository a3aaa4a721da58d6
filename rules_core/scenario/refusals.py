"""Why what an entry names can't be used as it says, and whether that reason can be trusted."""

from collections.abc import Sequence

from rules_core.engine import activation, prohibitions, resolution, targeting
from rules_core.engine.choices import Choice
from rules_core.engine.dispatch import matches
from rules_core.engine.lacks import Lack, Lacking, misfit
from rules_core.engine.mana import is_mana_ability
from rules_core.engine.state import Context, Entity, Event, Game, GameObject, Player
from rules_core.engine.trace import place_of
from rules_core.engine.witness.abilities import absence
from rules_core.errors import Illegal
from rules_core.model.abilities import Ability, Activated, expanded
from rules_core.model.events import Kind
from rules_core.model.filters import any_of
from rules_core.model.node import walk
from rules_core.model.selectors import Chosen, Target
from rules_core.model.terms import Zone
from rules_core.scenario.model import Entry
from rules_core.scenario.naming import Names


def doubt(entry: Entry, why: Illegal) -> str:
    """What the question leaves out, if the refusal rests on that."""
    if isinstance(why, Lacking) and why.lack not in entry.stated:
        return f"{why.reason}, but the question doesn't say {why.lack}"
    return ""


def _entities(names: Names, name: str) -> list[Entity]:
    """An ability on the stack comes before the source whose name it goes by."""
    game = names.game
    every: list[Entity] = [*game.players, *game.stack, *names.visible()]
    return [each for each in every if names.fits(name, each)]


def named_in(entry: Entry, names: Names) -> Entity | None:
    """The first thing that the entry is aimed at."""
    aims = (*(entry.targets or ()), *entry.decisions.get("targets", ()))
    return next((each for aim in aims for each in _entities(names, str(aim))), None)


def of_what_is_named(why: Lacking, named: Entity | None) -> Illegal:
    """Where nothing could be the target, the reason is what is wrong with the one that was meant."""
    if why.wanted is None or named is None:
        return why
    if (
        isinstance(named, GameObject)
        and named.identity == why.wanted[1].source.identity
        and why.wanted[1].ability is None
    ):
        return Illegal(f"{named} is on the stack by then, and can't target itself", "115.5", "601.2a")
    if matches(why.wanted[0], named, why.wanted[1]):
        return why
    return misfit(named, *why.wanted, f"{named} isn't a legal target for {why.wanted[1].source}", "601.2c", "115.1")


def bad_target(names: Names, name: str, met: Sequence[Choice]) -> Illegal:
    found: list[Illegal] = []
    for choice in met:
        if choice.wanted is None or choice.context is None:
            continue
        source = choice.context.on_stack or choice.context.source
        for entity in _entities(names, name)[:1]:
            if entity is choice.context.on_stack:
                return Illegal(f"{entity} can't target itself", "115.5")
            if why := prohibitions.refusal(names.game, Event(Kind.TARGET, entity, choice.player, source)):
                return why
            if entity in choice.options:
                found.append(Illegal(f"{source} can't have {entity} as a further target", "115.3", "601.2c"))
            else:
                lead = f"{entity} isn't a legal target for {choice.context.source}"
                found.append(misfit(entity, choice.wanted.filter, choice.context, lead, "601.2c", "115.1"))
    if found:
        return max(found, key=lambda why: isinstance(why, Lacking))
    if any(choice.kind == "targets" for choice in met):
        return Illegal(f"{names.shown(name)} isn't there to be targeted", "601.2c", "115.1")
    return Lacking(Lack.ABILITY, f"{names.shown(name)} isn't a legal target, as that has none", "601.2c", "115.1")


def fits_no_mode(names: Names, name: str, choice: Choice, stated: Sequence[object]) -> Illegal | None:
    """Why none of the modes stated, or else none at all, could have that target."""
    context, entities = choice.context, list(dict.fromkeys(_entities(names, name)))
    if context is None or context.on_stack is None or len(entities) != 1:
        return None
    (entity,) = entities
    modal = targeting.modal_part(context, resolution.instructions(context.on_stack))
    modes = [mode for n, mode in enumerate(modal.modes if modal else (), 1) if n in stated or not stated]
    wanted = [part.filter for mode in modes for part in walk(mode, skip=Ability) if isinstance(part, Target)]
    if not wanted or (stated and choice.most > len(stated)):
        return None
    if not any(matches(each, entity, context) for each in wanted):
        lead = f"{entity} isn't a legal target for {context.source}"
        return misfit(entity, any_of(*wanted), context, lead, "601.2c", "700.2a")
    return prohibitions.refusal(names.game, Event(Kind.TARGET, entity, choice.player, context.on_stack))


def bad_payer(names: Names, name: str, player: Player, met: Sequence[Choice]) -> Illegal:
    shown = names.shown(name)
    offered = [each for choice in met if choice.kind != "sources" for each in choice.options]
    if not any(choice.kind in ("picks", "named") for choice in met):
        return Lacking(Lack.ABILITY, f"no part of that cost can be paid with {shown}", "601.2h")
    if any(names.fits(name, each) for each in offered):
        rules = ("702.51a", "702.66a") * any(choice.kind == "named" for choice in met)
        return Illegal(
            f"the cost is paid in full without {shown}, and no more than a cost can be paid", *rules, "601.2h"
        )
    obj = next(iter(names.find(name)), None)
    spent = any(e.kind is Kind.MOVE and e.result is obj and e.origin is not Zone.LIBRARY for e in names.game.history)
    spent = obj is None or (spent and obj.zone not in (Zone.BATTLEFIELD, Zone.STACK))
    if obj is None or spent or any(names.fits(name, each) for choice in met for each in choice.options):
        return Illegal(
            f"{shown} has already been used or has gone, and one object can't pay two costs", "118.10", "601.2h"
        )
    if obj.zone is Zone.STACK:
        return Illegal(f"{shown} is on the stack by the time that its cost is paid", "601.2a", "601.2h")
    if obj.controller is not player:
        return Illegal(f"a player can pay only with what is theirs, and {shown} isn't", "118.3", "701.21a")
    if any(choice.context is not None and choice.context.source is obj for choice in met):
        return Illegal(f"{shown} can't itself pay for that cost of its own", "118.3", "601.2h")
    if obj.tapped:
        return Illegal(f"{shown} is tapped already, or isn't what the cost asks for", "118.3", "601.2h")
    return Lacking(Lack.TRAIT, f"{shown} isn't what the cost asks for{_unfit_to_pay(obj, met)}", "118.3", "601.2h")


def _unfit_to_pay(obj: GameObject, met: Sequence[Choice]) -> str:
    for context in (each.context for each in met if each.context and isinstance(each.context.ability, Activated)):
        assert isinstance(context.ability, Activated)
        picks = [part for cost in context.ability.costs for part in walk(cost) if isinstance(part, Chosen)]
        if (
            len(picks) == 1
            and (witness := context.game.witness)
            and (why := witness.why_unfit(picks[0].filter, obj, context))
        ):
            return f": {why}"
    return ""


def no_such_ability(game: Game, obj: GameObject) -> Illegal:
    """It is no oversight if play has moved the object, or an effect has taken abilities from it."""
    own = [each for each in expanded(obj.printed.abilities) if isinstance(each, Activated)]
    meant = [each for each in own if not is_mana_ability(each)] or own
    absent = (absence(Context(game, obj, obj.controller, each)) for each in meant)
    why = next((_briefly(each.text) for each in absent if each), "")
    reason = f"{obj} has no such ability to activate {place_of(obj)}{why}"
    moved = any(e.kind is Kind.MOVE and e.result is obj and e.origin is Zone.BATTLEFIELD for e in game.history)
    lost = (
        obj.face_down or obj.traits.land_abilities_lost or not set(obj.printed.abilities) <= set(obj.traits.abilities)
    )
    return Illegal(reason, "602.1", "113.6") if moved or lost else Lacking(Lack.ABILITY, reason, "602.1", "113.6")


def _briefly(why: str) -> str:
    """Without saying again where the object is."""
    _, because, blamed = why.partition(", because of ")
    return f"{because}{blamed}" or f": {why.rpartition(', and ')[2]}"


def empty_stack(names: Names, entry: Entry) -> Illegal:
    """There is a rule behind it where what was just done doesn't use the stack."""
    game, done = names.game, (Kind.ACTIVATE, Kind.CAST, Kind.PLAY_LAND, Kind.TRIGGER)
    identity, since = game.notes.get(activation.LAST_SPECIAL_ACTION, (None, 0))
    last = next((event for event in reversed(game.history[since:]) if event.kind in done), None)
    if identity is not None and last is None:
        return Illegal(
            "that is a special action, which doesn't use the stack and can't be responded to", "116.1", "116.3"
        )
    if last is not None and (entry.in_response_to == "*" or names.fits(entry.in_response_to, last.subject)):
        if last.kind is Kind.ACTIVATE and "mana" in last.tags:
            return Illegal("a mana ability doesn't use the stack, so it can't be targeted or responded to", "605.3b")
        if last.kind is Kind.TRIGGER and is_mana_ability(last.detail.ability):
            text = "a triggered mana ability doesn't use the stack, so it can't be targeted or responded to"
            return Illegal(text, "605.4a", "605.1b")
        if last.kind is Kind.PLAY_LAND:
            return Illegal("playing a land doesn't use the stack, so it can't be targeted or responded to", "305.1")
    return Lacking(Lack.STACK, "there is nothing of that kind on the stack to respond to", "117.7", "405.1")
