"""Lists of keywords, and the costs that follow a keyword."""

from rules_core.model.abilities import Ability, Keyword
from rules_core.model.mana import ManaCost
from rules_core.model.node import Cost, Count
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.keywords.building import ANOTHER
from rules_core.oracle.pronouns import Other
from rules_core.oracle.syntax import oracle

Keywords = tuple[Keyword, ...]


@oracle.rule("keyword_series", "<keyword>")
def _one(keyword: Keyword) -> Keywords:
    return (keyword,)


@oracle.rule("keyword_series", "<keyword_series> (, | ;) <keyword>")
def _one_more(keyword_series: Keywords, keyword: Keyword) -> Keywords:
    return (*keyword_series, keyword)


@oracle.rule("keywords", "<keyword_series>", "<keyword_series> [,] and <keyword>")
def _keywords(keyword_series: Keywords, keyword: Keyword | None = None) -> Keywords:
    return keyword_series if keyword is None else (*keyword_series, keyword)


@oracle.rule("line", "<keyword_series> [.]")
def _keyword_line(keyword_series: Keywords) -> tuple[Ability, ...]:
    return keyword_series


@oracle.rule("price", "<mana>")
def _mana_price(mana: ManaCost) -> tuple[Cost, ...]:
    return (mana,)


@oracle.rule("price", "— <costs>")
def _other_price(costs: tuple[Cost, ...]) -> tuple[Cost, ...]:
    return tuple(replacing(cost, Other(), ANOTHER) for cost in costs)


@oracle.rule("keyword_number", "<numeral>")
def _a_numeral(numeral: str) -> Count:
    return int(numeral)


@oracle.rule("keyword_number", "x , where x is <amount>")
def _a_defined_x(amount: Count) -> Count | None:
    return amount
