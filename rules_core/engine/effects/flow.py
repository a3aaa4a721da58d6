"""Options, conditions, quantities and repetition in instructions (608.2d)."""

import re
from typing import NoReturn

from rules_core.engine import costs
from rules_core.engine.choices import Option, choose_number, choose_one, confirm
from rules_core.engine.dispatch import AMOUNTS, CONDITIONS, EFFECTS, FILTERS, POSSIBLE, holds, possible, run, select
from rules_core.engine.effects import acting, phrasing
from rules_core.engine.effects.sequences import gives_up
from rules_core.engine.state import DONE, NOT_DONE, Context, Entity, Outcome, Player
from rules_core.engine.trace import Weight
from rules_core.errors import Unsupported
from rules_core.model.abilities import Ability, UnreadCondition, UnreadEffect
from rules_core.model.conditions import Did
from rules_core.model.costs import Times
from rules_core.model.flow import (
    Again,
    By,
    Depending,
    Either,
    If,
    InSeat,
    Let,
    Looping,
    May,
    Modal,
    Noting,
    OnceEachTurn,
    OnlyIf,
    Pay,
    PayFreely,
    PickNumber,
    Repeat,
    TimesResolved,
    Unless,
    Where,
)
from rules_core.model.library import Search
from rules_core.model.node import Condition, Effect, walk
from rules_core.model.selectors import Chosen

_NO_LIMIT = 10**6
_MOST_PAID = 60
_AGAIN = "again"
_SAYS_IF = re.compile(r"\b(if|unless)\b", re.IGNORECASE)


@EFFECTS.of(By)
def _by(node: By, context: Context) -> Outcome:
    actors = tuple(acting.players(node.players, context))
    return run(node.effect, context.but(actors=actors)) if actors else NOT_DONE


@POSSIBLE.of(By)
def _by_possible(node: By, context: Context) -> bool:
    if isinstance(node.players, Chosen):
        return True
    return all(possible(node.effect, context.but(actors=(p,))) for p in acting.players(node.players, context))


@EFFECTS.of(Let)
def _let(node: Let, context: Context) -> Outcome:
    chosen = tuple(dict.fromkeys(entity for view in context.each_actor() for entity in select(node.selection, view)))
    context.bindings[node.name] = Outcome(bool(chosen), chosen, len(chosen))
    return run(node.effect, context)


@POSSIBLE.of(Let)
def _let_possible(node: Let, context: Context) -> bool:
    if isinstance(node.selection, Chosen):
        return acting.enough(node.selection, context)
    bound = Outcome(entities=tuple(select(node.selection, context)))
    return possible(node.effect, context.but(bindings={**context.bindings, node.name: bound}))


@EFFECTS.of(Noting)
def _noting(node: Noting, context: Context) -> Outcome:
    outcome = context.bindings[node.name] = run(node.effect, context)
    return outcome


@POSSIBLE.of(Noting)
def _noting_possible(node: Noting, context: Context) -> bool:
    return possible(node.effect, context)


def _offers(effect: Effect, context: Context) -> list[Entity]:
    """What agreeing to the instruction would let the actor pick first."""
    for part in walk(effect, skip=Ability):
        if isinstance(part, Search):
            return [card for player in context.game.players for card in player.library]
        if isinstance(part, Chosen):
            return [*acting.available(part, context)[0]]
    return []


def agrees(effect: Effect, context: Context) -> bool:
    """Whether the actor takes an option, which they can't if it is impossible (608.2d)."""
    game, player, deed = context.game, context.actor, phrasing.infinitive(effect, context)
    if not possible(effect, context):
        game.say(f"{player} can't {deed}", "608.2d", "118.3", about=(player, context.source))
        return False
    agreed = confirm(game, player, f"whether to {deed}", _offers(effect, context), context)
    text = f"as {context.on_stack or context.source} resolves, " if context.on_stack else ""
    text += f"{player.does('choose')} {'to' if agreed else 'not to'} {deed}"
    rules = ("118.12", "608.2d") if isinstance(effect, Pay) else ("608.2d",)
    game.say(text, *rules, about=(player, context.source), weight=Weight.NORMAL)
    return agreed


def _willing(effect: Effect, context: Context) -> tuple[Player, ...]:
    return tuple(view.actor for view in context.each_actor() if agrees(effect, view))


@EFFECTS.of(May)
def _may(node: May, context: Context) -> Outcome:
    willing = _willing(node.effect, context)
    return run(node.effect, context.but(actors=willing)) if willing else NOT_DONE


@EFFECTS.of(Unless)
def _unless(node: Unless, context: Context) -> Outcome:
    """Where the payers are also the actors, each pays only for themselves."""
    payers = tuple(acting.players(node.players, context))
    if payers and payers == context.actors:
        willing = _willing(node.payment, context)
        paid = [payer for payer in willing if run(node.payment, context.but(actors=(payer,))).done]
        others = tuple(payer for payer in payers if payer not in paid)
        return run(node.effect, context.but(actors=others)) if others else NOT_DONE
    views = (context.but(actors=(payer,)) for payer in payers)
    if any(agrees(node.payment, view) and run(node.payment, view).done for view in views):
        return NOT_DONE
    return run(node.effect, context)


@EFFECTS.of(Either)
def _either(node: Either, context: Context) -> Outcome:
    taken: dict[Effect, list[Player]] = {}
    for view in context.each_actor():
        doable = [effect for effect in node.options if node.even_if_impossible or possible(effect, view)]
        options = [Option(phrasing.infinitive(effect, view), effect) for effect in doable or node.options[:1]]
        if len(options) == 2 and gives_up(options[0].value):
            offers = _offers(options[0].value, view)
            option = options[0 if confirm(view.game, view.actor, f"whether to {options[0].name}", offers) else 1]
        else:
            option = choose_one(view.game, view.actor, "order", f"what to do for {view.source}", options, view)
        taken.setdefault(option.value, []).append(view.actor)
    return acting.merged([run(effect, context.but(actors=tuple(actors))) for effect, actors in taken.items()])


@POSSIBLE.of(Either)
def _either_possible(node: Either, context: Context) -> bool:
    return any(possible(effect, context) for effect in node.options)


def _is_printed(condition: Condition, context: Context) -> bool:
    """Whether it is a fact that the card's own text asks about, and not an earlier choice or part of a keyword."""
    text = " ".join(each.text for each in ([context.ability] if context.ability else context.source.traits.abilities))
    return bool(_SAYS_IF.search(text)) and not any(isinstance(part, Did) for part in walk(condition))


@EFFECTS.of(If, OnlyIf)
def _if(node: If | OnlyIf, context: Context) -> Outcome:
    """With several actors, the condition is checked for each of them."""
    passed = tuple(view.actor for view in context.each_actor() if holds(node.condition, view))
    failed = tuple(actor for actor in context.actors or (context.actor,) if actor not in passed)
    if failed and isinstance(node, OnlyIf) and node.instead:
        if isinstance(node.otherwise, May):  # Declining leaves the usual effect.
            outcome = run(node.otherwise, context)
            return outcome if outcome.done else run(node.then, context)
        text = f"the condition of {context.source}'s “instead” is met, which replaces its usual effect"
        context.game.say(text, "614.15", about=(context.source,), weight=Weight.KEY)
    elif not passed and node.otherwise is None and _is_printed(node.condition, context):
        text = f"a condition in {context.source}'s text isn't met, so that part does nothing"
        context.game.say(text, "608.2c", about=(context.source,), weight=Weight.ROUTINE)
    branches = ((node.then, passed), (node.otherwise, failed))
    return acting.merged([run(e, context.but(actors=actors)) for e, actors in branches if actors and e is not None])


def _with_value(node: Where, value: int, context: Context) -> Context:
    if node.name == "X":
        context.root.x = value  # Later sentences may speak of it too.
        return context.but(x=value)
    context.bindings[node.name] = Outcome(amount=value)
    return context


@EFFECTS.of(Where)
def _where(node: Where, context: Context) -> Outcome:
    actors: dict[int, list[Player]] = {}
    for view in context.each_actor():
        actors.setdefault(acting.size(node.value, view), []).append(view.actor)
    views = ((value, context.but(actors=tuple(players))) for value, players in actors.items())
    return acting.merged([run(node.effect, _with_value(node, value, view)) for value, view in views])


@POSSIBLE.of(Where)
def _where_possible(node: Where, context: Context) -> bool:
    value = node.value.least if isinstance(node.value, PickNumber) else acting.size(node.value, context)
    return possible(node.effect, _with_value(node, value, context))


@AMOUNTS.of(PickNumber)
def _pick_number(node: PickNumber, context: Context) -> int:
    most = _NO_LIMIT if node.most is None else max(acting.size(node.most, context), node.least)
    prompt = f"the number for {context.source}"
    if node.at_random:
        return choose_one(context.game, None, "chance", prompt, range(node.least, most + 1))
    return choose_number(context.game, context.actor, prompt, node.least, most)


@AMOUNTS.of(Depending)
def _depending(node: Depending, context: Context) -> int:
    return acting.size(node.then if holds(node.condition, context) else node.otherwise, context)


@EFFECTS.of(Pay)
def _pay(node: Pay, context: Context) -> Outcome:
    paid = [costs.can_pay(view, node.costs) and costs.pay(view, node.costs) for view in context.each_actor()]
    return Outcome(any(paid))


@POSSIBLE.of(Pay)
def _pay_possible(node: Pay, context: Context) -> bool:
    return costs.can_pay(context, node.costs)


@EFFECTS.of(Repeat)
def _repeat(node: Repeat, context: Context) -> Outcome:
    times = [(view, acting.size(node.times, view)) for view in context.each_actor()]
    return acting.merged([run(node.effect, view) for view, count in times for _ in range(count)])


@EFFECTS.of(Looping)
def _looping(node: Looping, context: Context) -> Outcome:
    """Afterwards, "this way" speaks of every time round."""
    bindings, outcomes = context.bindings, list[Outcome]()
    rounds: dict[str, list[Outcome]] = {part.name: [] for part in walk(node, Ability) if isinstance(part, Noting)}
    while not outcomes or bindings.pop(_AGAIN, None) is not None:
        for name in rounds:
            bindings.pop(name, None)
        outcomes.append(run(node.effect, context))
        for name in rounds.keys() & bindings.keys():
            rounds[name].append(bindings[name])
    bindings.update({name: acting.merged(each) for name, each in rounds.items()})
    return acting.merged(outcomes)


@EFFECTS.of(Again)
def _again(node: Again, context: Context) -> Outcome:
    context.bindings[_AGAIN] = DONE
    return DONE


def _this_turn(fact: str, context: Context) -> tuple[str, int, str]:
    """The key of a note on the source about this ability."""
    return fact, context.game.turn, context.ability.text if context.ability else ""


@EFFECTS.of(OnceEachTurn)
def _once_each_turn(node: OnceEachTurn, context: Context) -> Outcome:
    outcome = run(node.effect, context)
    context.source.notes[_this_turn("done", context)] = outcome.done
    return outcome


@POSSIBLE.of(OnceEachTurn)
def _not_yet_this_turn(node: OnceEachTurn, context: Context) -> bool:
    return not context.source.notes.get(_this_turn("done", context)) and possible(node.effect, context)


@AMOUNTS.of(TimesResolved)
def _times_resolved(node: TimesResolved, context: Context) -> int:
    key = _this_turn("resolved", context)
    resolved = context.source.notes[key] = frozenset((*context.source.notes.get(key, ()), context.on_stack))
    return len(resolved)


@FILTERS.of(InSeat)
def _in_seat(node: InSeat, entity: Entity, context: Context) -> bool:
    return isinstance(entity, Player) and entity.seat == node.seat


@EFFECTS.of(PayFreely)
def _pay_freely(node: PayFreely, context: Context) -> Outcome:
    acting.sole_actor(context)
    most = 0
    while most < _MOST_PAID and costs.can_pay(context, (Times(node.unit, most + 1),)):
        most += 1
    times = acting.size(node.times if most == _MOST_PAID else PickNumber(most), context)
    paid = bool(times) and costs.pay(context, (Times(node.unit, times),))
    return Outcome(paid, amount=times * paid)


@EFFECTS.of(Modal)
def _modal(node: Modal, context: Context) -> Outcome:
    return acting.merged([run(node.modes[mode], context) for mode in sorted(context.modes)])


def _unread(node: UnreadEffect | UnreadCondition, context: Context) -> NoReturn:
    raise Unsupported(f"I can't read this text of {context.source}: “{node.text}”")


EFFECTS.of(UnreadEffect)(_unread)
CONDITIONS.of(UnreadCondition)(_unread)
