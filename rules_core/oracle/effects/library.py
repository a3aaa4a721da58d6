"""Searching, looking at and revealing cards, and what is then done with them."""

from dataclasses import replace

from rules_core.model.actions import ChooseFrom
from rules_core.model.amounts import NumberOf, Stat
from rules_core.model.continuous import Establish, OutsidePlay
from rules_core.model.effects import Move, Reveal
from rules_core.model.events import Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ArrivedThisTurn,
    CouldEnchant,
    InZone,
    Not,
    OwnedBy,
    all_of,
    any_of,
)
from rules_core.model.flow import Depending, Noting, in_order
from rules_core.model.library import FOUND, KEPT_ON_TOP, Dig, Look, Scry, Search, Seen, Shuffle, Surveil
from rules_core.model.node import Condition, Count, Duration, Effect, Filter, Selector, walk
from rules_core.model.selectors import YOU, Both, Chosen, Each, Matching
from rules_core.model.terms import Zone
from rules_core.oracle.effects.sentences import Sentences, amended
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
    " (<count:number> | <count:so_many>) <noun>",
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


@oracle.rule(
    "action",
    "exile+s cards from the top of (your | their) library until (you exile | that player has exiled) cards with"
    " total <measure> <count:cardinal> or greater",
)
def _dig_to_a_total(measure: Stat, count: Count) -> Effect:
    return Dig(ANYTHING, count, exile=True, worth=measure)


@oracle.rule(
    "sentences", "<earlier:sentences> if <condition> , search your library for <objects> instead of <usual:number> ."
)
def _finds_more(earlier: Sentences, condition: Condition, objects: Selector, usual: Count) -> Sentences | None:
    whole = in_order(*earlier)
    searches = [part.wanted for part in walk(whole) if isinstance(part, Search)]
    if not isinstance(objects, Chosen) or searches != [replace(objects, count=usual)]:
        return None
    return amended((whole,), Search, wanted=replace(objects, count=Depending(condition, objects.count or 0, usual)))


@oracle.rule("action", "search your <searched> for <objects> and exile the rest")
def _exiles_the_rest(searched: tuple[Zone, ...], objects: Selector) -> Effect | None:
    search, theirs = _search(YOU, searched, objects), all_of(any_of(*map(InZone, searched)), OwnedBy(Among(YOU)))
    rest = Move(Each(all_of(theirs, Not(Among(FOUND)))), Zone.EXILE)
    return search and in_order(Noting(search, FOUND.name), ChooseFrom(FOUND), rest)


@oracle.rule("core", "you may look at <objects:known> <while_exiled>")
def _may_look(objects: Selector, while_exiled: Duration) -> Effect:
    return Establish(OutsidePlay("what players can see"), while_exiled)


@oracle.rule("open_description", "that could enchant <objects:known>")
def _could_enchant(objects: Selector) -> Filter:
    return CouldEnchant(objects)


oracle.phrases("object", {"the rest of the cards revealed this way": Seen(rest=True)}, penalty=-1)
