"""Questions about what a Commander deck may contain."""

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Clause, Clauses, Thing

FITS = "fit in the deck"
_FORMAT = "(commander | edh)"
_NAMES = {
    "azorius": "WU", "dimir": "UB", "rakdos": "BR", "gruul": "RG", "selesnya": "GW", "orzhov": "WB", "izzet": "UR",
    "golgari": "BG", "boros": "RW", "simic": "GU", "bant": "GWU", "esper": "WUB", "grixis": "UBR", "jund": "BRG",
    "naya": "RGW", "abzan": "WBG", "jeskai": "URW", "sultai": "BGU", "mardu": "RWB", "temur": "GUR",
}  # fmt: skip
_COLORS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}

english.phrases("DeckColors", _NAMES | {"colorless": "", "five-color | five color": "WUBRG"})
english.phrases("DeckColors", {f"mono-{name} | mono {name} | mono{name}": each for name, each in _COLORS.items()})
english.phrases(
    "DeckColors",
    {
        f"{one}-{other} | {one} (/ | and) {other}": _COLORS[one] + _COLORS[other]
        for one in _COLORS
        for other in _COLORS
        if one != other
    },
)


@english.rule("Deck", f"(a | an | my) <colors:DeckColors> {_FORMAT} deck")
@english.rule("Deck", f"(a | an | my) [<colors:DeckColors>] <leader:Named> [{_FORMAT}] deck")
@english.rule("Deck", f"(a | my) [{_FORMAT}] deck (led by | whose commander is) <leader:Named>")
@english.rule("Deck", f"(a | my) [{_FORMAT}] deck with <leader:Named> as (the | my | its) commander")
@english.rule("Deck", f"(a | my) [{_FORMAT}] deck if (my commander is <leader:Named> | <leader:Named> is my commander)")
def _deck(colors: str = "", leader: Thing | None = None) -> Thing:
    return leader or Thing(noun="deck", colors=tuple(colors))


@english.rule(
    "Question",
    "(can | could | may) i (run | play | put | include | use | have) <card:Named> (in | into) <deck:Deck>",
    "(am i allowed | is it (legal | ok)) to (run | play | put | include | use | have) <card:Named>"
    " (in | into) <deck:Deck>",
    "is <card:Named> (legal | allowed | ok) (in | for) <deck:Deck>",
    "(can | could) <card:Named> (go | be | be (played | included | used | run | put)) (in | into) <deck:Deck>",
    penalty=-6,
)
def _fits(card: Thing, deck: Thing) -> Clauses:
    return (Clause(FITS, subject=card, objects=(deck,), asked=True),)


@english.rule(
    "Question",
    "[if] (my commander is <deck:Named> | <deck:Named> is my commander) [,] (can | could | may) i"
    " (run | play | put | include | use | have) <card:Named> (in | into) (my | the) deck",
    "is <card:Named> (in | within) <deck:Named> 's color identity",
    penalty=-6,
)
def _fits_with_commander(card: Thing, deck: Thing) -> Clauses:
    return _fits(card, deck)
