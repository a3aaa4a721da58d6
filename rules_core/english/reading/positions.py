"""How players describe a starting position: emblems, the monarch, a library's order, the number of players."""

from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Flag,
    Group,
    Linked,
    Person,
    Phrase,
    Place,
    Prep,
    Quantity,
    Thing,
    as_thing,
    members,
    word_of,
)
from rules_core.model.terms import Zone

# The game and its players

english.phrases(
    "Core",
    {
        "(am | is | are) [already] [the] monarch | (have | has) the (monarchy | crown)": Clause("be monarch"),
        "(have | has) the city 's blessing": Clause("be blessed"),
        "(have | has | am at | is at | are at) max speed": Clause("be fast"),
    },
    penalty=-1,
)
english.phrases("Simple", {f"it is {time} [time]": (Clause(f"be {time}"),) for time in ("day", "night")})
english.phrases("Simple", {f"it is {time}time": (Clause(f"be {time}"),) for time in ("day", "night")})
_PLAYERS = {
    f"{word}-player | {word} player | {count}-player | {count} player | {word}-way | {word}-person": count
    for count, word in enumerate(("three", "four", "five", "six"), 3)
}
english.phrases("Players", _PLAYERS)


def _seated(count: int | None, game: str) -> Clauses:
    seating = Clause("play multiplayer", objects=(Quantity("player", count),))
    return (seating, Clause("play commander", subject=Person("both")))[: 1 + bool(game)]


_GAME = "(<count:Players> | multiplayer) ([game=(commander | edh)] (game | pod) | game of game=(commander | edh))"


@english.rule("Front", f"in (a | my | our) {_GAME}", "in a game (of | with) <count:Number> players", penalty=-1)
@english.rule("Simple", f"((this | it) is | (we are | i am) (in | playing [in])) a {_GAME}", penalty=-2)
@english.rule("Simple", "there are <count:Number> players [in the game]")
def _game_of(count: int | None = None, game: str = "") -> Clauses:
    return _seated(count, game)


@english.rule(
    "Core", "(have | has) <count:Number> opponents", "(am | is | are) playing against <count:Number> opponents"
)
def _against(count: int) -> Clause:
    return _seated(count + 1, "")[0]


english.phrases(
    "Person",
    {
        "(another | a different | a third | the third) (player | opponent) | (a second | my other) opponent": Person(
            "third"
        )
    },
    penalty=-1,
)

# What a player has

english.phrases(
    "NP",
    {
        f"an empty {word}": Thing(noun="card", determiner="no", details=(Prep("in", Place(zone)),))
        for word, zone in (("hand", Zone.HAND), ("graveyard", Zone.GRAVEYARD))
    }
    | {"hellbent": Thing(noun="card", determiner="no", details=(Prep("in", Place(Zone.HAND)),))}
    | {word: Thing(noun=word) for word in ("threshold", "metalcraft", "delirium")},
    penalty=1,
)


@english.rule("NP", "[the | a | an] <card:Named> ['s] emblem", "(an | the) emblem (from | of) <card:Named>")
@english.rule("NP", "<owner:Owner> <card:Named> emblem")
def _emblem(card: Thing, owner: Phrase | None = None) -> Phrase:
    return Thing(noun="emblem", owner=owner, details=(Prep("from", card),))


_KINDS_OF_CARD = {
    ("fetchland", "Land"): "fetchland+s | fetch land+s",
    ("shockland", "Land"): "shockland+s | shock land+s",
    ("dual land", "Land"): "dual land+s | dual+s",
    ("tapland", "Land"): "tapland+s | tap land+s",
    ("creature land", "Land"): "manland+s | man-land+s | man land+s | creature-land+s",
    ("mana rock", "Artifact"): "mana rock+s",
    ("mana creature", "Creature"): "mana (dork+s | creature+s) | dork+s",
    ("removal spell", "Instant"): "(removal | kill) spell+s",
    ("bounce spell", "Instant"): "bounce spell+s",
    ("burn spell", "Instant"): "burn spell+s",
    ("pump spell", "Instant"): "pump spell+s",
    ("board wipe", "Sorcery"): "board wipe+s | boardwipe+s | sweeper+s | wrath effect+s",
    ("edict", "Instant"): "edict effect+s",
    ("sacrifice outlet", "Artifact"): "(sac | sacrifice) outlet+s",
}


def _kind_of_card(noun: str, kind: str, pattern: str) -> None:
    @english.rule("Word", f"words=({pattern})", penalty=-1)
    def _word(words: str) -> Thing:
        return Thing(noun=noun, kinds=(kind,), plural=words.endswith("s"))


for (_noun, _kind), _pattern in _KINDS_OF_CARD.items():
    _kind_of_card(_noun, _kind, _pattern)

_STATES = (
    "monstrous",
    "renowned",
    "stolen",
    "goaded",
    "suspended",
    "foretold",
    "plotted",
    "bestowed",
    "suspected",
    "exerted",
    "solved",
    "saddled",
    "prototyped",
    "unpaired",
)
english.phrases("Word", {state: Thing(states=(state,)) for state in _STATES})
english.phrases("Feature", {"a regeneration shield": Thing(states=("shielded",))})
english.phrases("NP", {"a regeneration shield": Thing(states=("shielded",))})


@english.rule("Nominal", "<size:Word> <card:Named>", penalty=1)
def _grown(size: Thing, card: Thing) -> Thing | None:
    return replace(card, size=size.size) if size.size else None


def _costing(value: int, thing: Thing) -> Thing:
    return replace(thing, details=(*thing.details, Prep("having", Group((Quantity("mana value", value),)))))


for _value, _word in enumerate(("zero", "one", "two", "three", "four", "five", "six", "seven")):
    _drop = _costing(_value, Thing(noun="Creature", kinds=("Creature",)))
    english.phrases("Nominal", {f"{_word}-drop | {_value}-drop | ({_word} | {_value}) drop": _drop}, penalty=1)
    english.phrases("Costing", {f"({_word}-mana | {_value}-mana | {_word}-cost | {_value}-cost)": _value})


@english.rule("Nominal", "<value:Costing> <thing:Word>")
def _of_that_cost(value: int, thing: Thing) -> Thing | None:
    return _costing(value, thing) if thing.noun else None


@english.rule("Nominal", "level <level:Number> <card:Named>")
def _levelled(level: int, card: Thing) -> Thing:
    return replace(card, details=(_at_level(level),))


@english.rule("Detail", "(at | on) (level | chapter) <level:Number>")
def _at_level(level: int) -> Adjunct:
    return Prep("level", Quantity("", level))


@english.rule("Detail", "(paired | soulbonded) (with | to) <other:Determined>")
def _paired(other: Thing) -> Adjunct:
    return Prep("paired", other)


@english.rule("Detail", "state=(suspended | foretold | plotted | phased out)", penalty=2)
def _left_so(state: str) -> Adjunct:
    return Linked("that", (Clause("be", objects=(Thing(states=(state,)),)),))


@english.rule("Complement", "(at | on) (level | chapter) <level:Number>", "level <level:Number>")
@english.rule("Complement", "(paired | soulbonded) (with | to) <other:Determined>")
def _is_so(level: int = 0, other: Thing | None = None) -> Clause:
    return Clause("be", objects=(Thing(details=(_paired(other) if other else _at_level(level),)),))


_BACK_AGAIN = "(died | been (cast | killed | destroyed))"


@english.rule("Core", f"(has | have) [already] {_BACK_AGAIN} <times:Quantity> [from the command zone]", penalty=-3)
def _recast(times: Quantity) -> Clause | None:
    return Clause("be recast", objects=(times,)) if times.unit == "time" else None


@english.rule("Core", "(put+s | slap+s | stick+s | throw+s) <worn:Determined> (on | onto) <host:NP>", penalty=1)
@english.rule("Core", "(give+s | gave) <host:NP> <worn:Determined>", penalty=2)
def _put_on(worn: Thing, host: Phrase) -> Clause | None:
    return Clause("put on", objects=(worn,), adjuncts=(Prep("on", host),)) if worn.card is not None else None


# Some of several, and the order of a library


def _some(count: int, description: Thing) -> Adjunct:
    return Prep("some", replace(description, count=count))


@english.rule("Object", "<thing:Object> , <count:Number> of (which | them) <clause:VP>")
@english.rule("Object", "<thing:Object> , <count:Number> of (which | them) <detail:Detail>", penalty=1)
@english.rule("Object", "<thing:Object> , <count:Number> [of them] (<detail:Detail> | <state:Word>)", penalty=1)
def _some_of_which(
    thing: Thing, count: int, clause: Clause | None = None, detail: Adjunct | None = None, state: Thing | None = None
) -> Thing | None:
    if (thing.count or 0) <= count or (state and not state.states) or word_of(detail or Flag("")) == "in":
        return None
    details = (Linked("that", (clause,)),) if clause else (detail,) if detail else ()
    return replace(thing, details=(*thing.details, _some(count, state or Thing(details=details))))


@english.rule("Object", "<thing:Object> , (all | both | each) of (which | them) (is | are) <kind:Determined>")
def _all_of_which(thing: Thing, kind: Thing) -> Thing | None:
    if thing.noun != "card" or thing.kinds or not kind.kinds or kind.details or kind.owner:
        return None
    return replace(thing, kinds=kind.kinds, colors=kind.colors, states=thing.states + kind.states)


@english.rule(
    "Simple",
    "the top <count:Number> cards of <owner:Owner> (library | deck) are <cards:NPs> [[,] in (that | this) order]",
)
def _top_cards(count: int, owner: Phrase, cards: Phrase) -> Clauses | None:
    each = list(members(cards))
    if isinstance(cards, Thing) and cards.count is None:
        each = [replace(cards, count=count)]
    if sum(as_thing(card).count or 1 for card in each) != count:
        return None
    return tuple(Clause("be", subject=Place(Zone.LIBRARY, owner, "top"), objects=(card,)) for card in each)


@english.rule(
    "Simple",
    "(the (second | next) [card | one] [down] | the card (under | beneath | below) (it | that)) is <card:Determined>",
    "[right | just | directly] (under | beneath | below) (it | that) is <card:Determined>",
)
def _next_down(card: Thing) -> Clauses:
    return (Clause("be next", objects=(card,)),)


@english.rule("Simple", "<place:Place> consists of <cards:NPs>")
def _consists_of(place: Place, cards: Phrase) -> Clauses:
    return (Clause("have", subject=place, objects=(cards,), adjuncts=(Flag("only"),)),)


@english.rule("Time", f"in (a | my | our) {_GAME}")
def _in_a_game_of(count: int | None = None, game: str = "") -> Adjunct:
    return Linked("if", _seated(count, game))


@english.rule("Front", "in a game (with | between | of) <players:List>")
def _game_between(players: Group) -> Clauses | None:
    return _seated(len(players.parts), "") if len(players.parts) > 2 and all(map(_is_named, players.parts)) else None


def _is_named(phrase: Phrase) -> bool:
    return isinstance(phrase, Person) and phrase.word not in ("opponent", "opponents")
