"""Searching, looking at and revealing cards, and what is then done with them."""

from dataclasses import replace

from rules_core.model.amounts import NumberOf
from rules_core.model.effects import Reveal
from rules_core.model.events import Kind
from rules_core.model.filters import ANYTHING, ArrivedThisTurn
from rules_core.model.library import KEPT_ON_TOP, Dig, Look, Scry, Search, Seen, Shuffle, Surveil
from rules_core.model.node import Count, Effect, Filter, Selector
from rules_core.model.selectors import Both, Chosen, Each, Matching
from rules_core.model.terms import Zone
from rules_core.oracle.syntax import oracle

oracle.phrases(
    "searched",
    {
        "library": (Zone.LIBRARY,),
        "graveyard": (Zone.GRAVEYARD,),
        "library and graveyard": (Zone.LIBRARY, Zone.GRAVEYARD),
        "graveyard , hand , and library": (Zone.GRAVEYARD, Zone.HAND, Zone.LIBRARY),
    },
)
oracle.phrases(
    "searched_at_will",
    {
        "(library and/or graveyard | graveyard and/or library)": (Zone.LIBRARY, Zone.GRAVEYARD),
        "graveyard , hand , and/or library": (Zone.GRAVEYARD, Zone.HAND, Zone.LIBRARY),
        "(hand and/or library | library and/or hand)": (Zone.HAND, Zone.LIBRARY),
    },
)


@oracle.rule("action", "search+es <whose> <searched> for <objects>")
def _search(whose: Selector, searched: tuple[Zone, ...], objects: Selector) -> Effect | None:
    if isinstance(objects, Each):
        return Search(whose, searched, Chosen(objects.filter, None), every=True)
    parts = objects.parts if isinstance(objects, Both) else (objects,)
    return Search(whose, searched, objects) if all(isinstance(part, Chosen) for part in parts) else None


@oracle.rule("action", "search+es <whose> <searched:searched_at_will> for <objects>")
def _search_any_of(whose: Selector, searched: tuple[Zone, ...], objects: Selector) -> Effect | None:
    search = _search(whose, searched, objects)
    return replace(search, library_optional=True) if isinstance(search, Search) else None


@oracle.rule("action", "shuffle+s [<whose> library]")
def _shuffle(whose: Selector | None = None) -> Effect:
    return Shuffle() if whose is None else Shuffle(whose)


@oracle.rule("action", "look+s at <cards:movable>")
def _look(cards: Selector) -> Effect:
    return Look(cards)


@oracle.rule("action", "reveal+s <cards:movable>")
def _reveal(cards: Selector) -> Effect:
    return Reveal(cards)


@oracle.rule(
    "action",
    "verb=(reveal+s | exile+s) cards from the top of (your | their) library until (you | they) (reveal | exile)"
    " <count:number> <noun>",
    "verb=(reveal+s) cards from the top of (your | their) library until <count:number> <noun> (is | are) revealed",
)
def _dig(verb: str, count: Count, noun: Filter) -> Effect:
    return Dig(noun, count, exile=verb.startswith("exile"))


oracle.phrases(
    "object",
    {
        "the rest [of (the [revealed] | those) cards]": Seen(rest=True),
        "all (other cards revealed this way | cards revealed this way that weren't put onto the battlefield)": Seen(
            rest=True
        ),
    },
)
oracle.phrases("movable", {"the (other [cards] | others)": Seen(rest=True)})


@oracle.rule("action", "(scry | scries) (<count:amount> | <count:card_count>)")
def _scry(count: Count) -> Effect:
    return Scry(count)


@oracle.rule("action", "surveil+s <count:amount>")
def _surveil(count: Count) -> Effect:
    return Surveil(count)


oracle.phrases("description", {"drawn this turn": ArrivedThisTurn(tags=frozenset({Kind.DRAW}))})
oracle.phrases("per", {"card you put on top of your library": NumberOf(Matching(KEPT_ON_TOP, ANYTHING))})
