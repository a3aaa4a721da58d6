"""Later sentences that say how the permanents of an earlier one enter the battlefield."""

from dataclasses import replace
from typing import Any

from rules_core.model.abilities import Ability
from rules_core.model.amounts import X
from rules_core.model.effects import Counters, CreateTokens, Move
from rules_core.model.filters import IsA
from rules_core.model.flow import Depending, Steps
from rules_core.model.node import Condition, Count, Selector, walk
from rules_core.model.selectors import CANDIDATE, Target
from rules_core.model.terms import Zone
from rules_core.oracle.effects.rewriting import mentions, replacing
from rules_core.oracle.effects.sentences import Sentences
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.syntax import oracle

oracle.phrases(
    "newcomers",
    {"(it | that (creature | permanent | card) | the (token | creature) | each of (them | those creatures)) enters": 1}
    | {"(they | the tokens | those (tokens | creatures)) enter": 1},
)


def _arrival(earlier: Sentences) -> Move | CreateTokens | None:
    """The one instruction of the last sentence that puts something onto the battlefield."""
    found = [part for part in walk(earlier[-1], skip=Ability) if isinstance(part, Move | CreateTokens)]
    found = [each for each in found if isinstance(each, CreateTokens) or each.to is Zone.BATTLEFIELD]
    return found[0] if len(found) == 1 else None


def _arriving(earlier: Sentences, **changes: Any) -> Sentences | None:
    arrival = _arrival(earlier)
    if arrival is None:
        return None
    return (*earlier[:-1], *replacing(Steps(earlier[-1:]), arrival, replace(arrival, **changes)).effects)


@oracle.rule(
    "sentences",
    "<earlier:sentences> [if <condition> ,] <newcomers> with <counters> on (it | them) .",
    "<earlier:sentences> <newcomers> with <counters> on (it | them) if <condition> .",
    "<earlier:sentences> <newcomers> with <counters> on (it | them) , where x is <amount> .",
    penalty=-2,
)
def _with_counters(
    earlier: Sentences,
    newcomers: int,
    counters: tuple[Counters, ...],
    condition: Condition | None = None,
    amount: Count | None = None,
) -> Sentences | None:
    arrival = _arrival(earlier)
    if arrival is None:
        return None
    if condition is not None and not mentions(arrival, Target):
        for mention in [part for part in walk(condition) if isinstance(part, Mention)]:
            if not isinstance(arrival, Move) or mention.sort != IsA("card"):
                return None
            condition = replacing(condition, mention, CANDIDATE)
    if amount is not None:
        counters = tuple(replacing(each, X(), amount) for each in counters)
    if condition is not None:
        counters = tuple(replace(each, count=Depending(condition, each.count, 0)) for each in counters)
    return _arriving(earlier, counters=arrival.counters + counters)


@oracle.rule(
    "sentences",
    "<earlier:sentences> (<newcomers> | <name:token_name> enters) tapped and attacking [<attacked:player>] .",
    penalty=-2,
)
def _tapped_and_attacking(
    earlier: Sentences, newcomers: int = 0, name: str = "", attacked: Selector | None = None
) -> Sentences | None:
    arrival = _arrival(earlier)
    if name and not (isinstance(arrival, CreateTokens) and getattr(arrival.token, "name", "") == name):
        return None
    return _arriving(earlier, tapped=True, attacking=True, attacked=attacked)
