"""Phrases for players and objects, and lists of them."""

import re
from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Group,
    Person,
    Phrase,
    Pronoun,
    Quote,
    Some,
    Thing,
    members,
)
from rules_core.model.abilities import Keyword
from rules_core.model.terms import COLOR_NAMES
from rules_core.model.type_words import CARD_TYPES, SUBTYPES, SUPERTYPES
from rules_core.oracle.syntax import Tokens

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()  # noqa: SIM905
ORDINALS = ("first", "second", "third", "fourth")
SEVERAL = "(several)"  # A determiner that `premises` settles.
_CARD = re.compile(r"cards?_\d+")
_SIZE = re.compile(r"(\d{1,4})/(\d{1,4})")

english.phrases("Number", {word: value for value, word in enumerate(NUMBER_WORDS)})
english.phrases("Number", {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "a hundred": 100, "a dozen": 12})
english.phrases("Number", {"a (single | lone) | one single": 1, "a (pair of | couple [of])": 2, "a trio of": 3})
english.phrases("Number", {"sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19})
english.phrases("Number", {f"twenty-{word}": 20 + value for value, word in enumerate(NUMBER_WORDS[1:10], 1)})
english.token("Number", lambda token: int(token) if token.isdecimal() and len(token) < 5 else None)
english.phrases("Ordinal", {word: word for word in (*ORDINALS, "last")})
english.phrases("Ordinal", dict(zip(("1st", "2nd", "3rd", "4th"), ORDINALS, strict=True)))
english.phrases("Color", {name: letter for letter, name in COLOR_NAMES.items()} | {"colourless": "C"})

# Players

english.token("Person", lambda token: Person(token[7:]) if token.startswith("player_") else None)
english.phrases(
    "Person",
    {
        "i | me | you": Person("you"),
        "[my | an | the | their | your | his | her | that] (opponent | opp | enemy | friend | buddy | foe)": Person(
            "opponent"
        ),
        "a (friend | buddy) of mine | (someone | somebody | a player | a guy) (in | at) (my | our | the)"
        " (pod | group | playgroup | table | store)": Person("opponent"),
        "(one | the same | that same) opponent | one of my (opponents | friends) | my (brother | sister | wife"
        " | husband | son | roommate)": Person("opponent"),
        "[my | their | your | all [of] my | each of my | both [of] my] opponents | (each"
        " | every) opponent | everyone else": Person("opponents"),
        "the other (player | guy) | another guy | someone [else] | somebody [else]": Person("opponent"),
        "we [both | each] | us | both [of the] players | both of us | (each | every) player | everyone"
        " | everybody | all [the] players | each of us": Person("both"),
        "a player | any player": Person("a player"),
        "the (player | defending player | defender) | defending player": Person("defending"),
        "(neither | no) player | neither of us | nobody | no one": Person("nobody"),
    },
)
english.phrases("Person", {"another player": Person("opponent")}, penalty=2)  # If it can't be a third.
english.phrases(
    "Pronoun",
    {
        "it [itself] | that | this | that one": Pronoun("it"),
        "they | them | those | these | the two [of them] | those two | these two"
        " | each one | each | both | they both | them both"
        " | they all | them all | them each": Pronoun("they"),
        "he [himself] | she [herself] | him | her | that player": Pronoun("he"),
        "itself": Pronoun("itself"),
        "each other | one another": Pronoun("each other"),
        "themselves | themself | himself | herself": Pronoun("themselves"),
        "myself | yourself": Person("you"),
        "everything | anything | something | the stack": Pronoun("everything"),
        "nothing [else]": Pronoun("nothing"),
    },
)
english.phrases(
    "Owner",
    {
        "(my | your) [own]": Person("you"),
        "their [own]": Pronoun("they"),
        "(his | her) [own]": Pronoun("he"),
        "its [own]": Pronoun("it"),
        "our": Person("both"),
        "that player 's": Pronoun("he"),
        "(my | the | an) (opponents | friends)": Person("opponent"),
        "(any | each | either) player 's": Person("both"),
    },
)


@english.rule("Owner", "<phrase:Person> 's [own]")
@english.rule("NP", "<phrase:Person>", "<phrase:Pronoun>", "<phrase:Object>", "<phrase:Ability>")
@english.rule("NP", "<phrase:Attribute>", "<phrase:Quantity>", "<phrase:mana> [mana]", "<phrase:Place>")
@english.rule("Object", "<phrase:Determined>")
@english.rule("NPs", "<phrase:NP>", "[both] <phrase:List>")
def _same(phrase: Phrase) -> Phrase:
    return phrase


english.phrases(
    "NP",
    {
        "mine | yours | my own": Thing(noun="same", owner=Person("you")),
        "theirs | his | hers | their own": Thing(noun="same", owner=Pronoun("they")),
        "(another | a second | a third | a new) (one | copy) | another | a third": Thing(
            noun="same", determiner="another"
        ),
        "the (first | original | old) one | the original": Thing(noun="same", states=("original",), determiner="the"),
        "a second": Thing(noun="same", determiner="another"),
        "the new one": Thing(noun="same", states=("new",), determiner="the"),
        "the other one | the other": Thing(noun="same", states=("other",), determiner="the"),
        "the second one": Thing(noun="same", states=("second",), determiner="the"),
    },
)


@english.rule("NP", "<owner:Owner> (face | dome | head)")
def _face(owner: Phrase) -> Phrase | None:
    return owner if isinstance(owner, Person) or owner in (Pronoun("he"), Pronoun("they")) else None


@english.rule("NP", "the word=(controller | owner) of <owner:Determined>", "<owner:Owner> word=(controller | owner)")
def _controller(owner: Phrase, word: str) -> Person:
    return Person(word, owner)


# Words before and in a noun

_NOUNS = {
    "card": "card", "token": "token", "spell": "spell", "permanent": "permanent", "commander": "commander",
    "general": "commander", "attacker": "attacker", "blocker": "blocker", "guy": "Creature", "dude": "Creature",
    "walker": "Planeswalker", "pw": "Planeswalker", "critter": "Creature", "target": "target",
}  # fmt: skip
for _word, _noun in _NOUNS.items():
    _thing = Thing(noun=_noun, kinds=(_noun,) if _noun in CARD_TYPES else ())
    english.phrases("Word", {_word: _thing, f"{_word}s": replace(_thing, plural=True)})
TYPE_WORDS = {kind.lower(): Thing(kinds=(kind,)) for kind in SUPERTYPES}
for _kind in sorted(CARD_TYPES.union(*(kinds for of, kinds in SUBTYPES.items() if of != "Planeswalker"))):
    _plural = re.sub(r"(?<=[^aeiou])ys$", "ies", _kind.lower() + "s").replace("lfs", "lves").replace("arfs", "arves")
    TYPE_WORDS |= {
        _plural: Thing(noun=_kind, kinds=(_kind,), plural=True),
        _kind.lower(): Thing(noun=_kind, kinds=(_kind,)),
    }
del TYPE_WORDS["mine"]  # It is far likelier to be the pronoun.
english.token("Word", TYPE_WORDS.get)
_KEYWORD_NOUNS = {
    "flier": "flying", "flyer": "flying", "trampler": "trample", "lifelinker": "lifelink", "deathtoucher": "deathtouch",
    "changeling": "changeling", "first striker": "first strike", "double striker": "double strike",
}  # fmt: skip
english.phrases("Word", {"morph+s": Thing(noun="Creature", kinds=("Creature",), states=("face down",))}, penalty=2)
english.phrases(
    "Word", {"snow-covered": Thing(kinds=("Snow",)), "legend+s": Thing(noun="permanent", kinds=("Legendary",))}
)
english.phrases("Word", {"copy": Thing(noun="copy"), "copies": Thing(noun="copy", plural=True)}, penalty=1)
english.phrases(
    "Word",
    {
        pattern: Thing(states=(pattern.split(" | ")[0],))
        for pattern in (
            "tapped", "untapped", "face down | face-down | facedown | morphed", "face up | face-up", "kicked",
            "overloaded", "attacking", "blocking", "blocked", "unblocked",
            "summoning sick | summoning-sick | (freshly | newly) (cast | played)", "other",
            "only | lone | sole", "colored | coloured", "nonland | non-land", "nonbasic | non-basic",
            "noncreature | non-creature",
            "nontoken | non-token", "nonartifact | non-artifact", "nonlegendary | non-legendary",
            "vanilla | plain | regular | normal | ordinary | random", "animated | crewed", "transformed | flipped",
            "alive", "dead", "new | newly created | created", "original | real", "exiled", "enchanted", "equipped",
            "extra | additional | more", "legal | allowed | possible", "empty", "phased out", "manifested",
            "modified",
        )
    },
)  # fmt: skip
english.token("Word", lambda t: Thing(size=(int(m[1]), int(m[2]))) if (m := _SIZE.fullmatch(t)) else None)
english.token("Word", lambda t: Thing(card=int(t.split("_")[1]), plural=t[4] == "s") if _is_card(t) else None)
english.token("NP", lambda token: Quote(int(token[6:])) if token.startswith("quote_") else None)


def _is_card(token: str) -> bool:
    return _CARD.fullmatch(token) is not None


@english.rule("Word", "<color:Color>")
def _colored(color: str) -> Thing:
    return Thing(colors=(color,))


@english.rule("Word", "<keyword>", penalty=1)
def _with_keyword(keyword: Keyword) -> Thing:
    return Thing(keywords=(keyword,))


@english.rule(
    "Word", *(f"word=({noun}+s | {noun.replace(' ', '-')} | {noun.replace(' ', '-')}s)" for noun in _KEYWORD_NOUNS)
)
def _creature_with_keyword(word: str) -> Thing:
    name = _KEYWORD_NOUNS[word.removesuffix("s").replace("-", " ")]
    keyword = english.parse("keyword", Tokens(name))[0].value
    return Thing(noun="Creature", kinds=("Creature",), keywords=(keyword,), plural=word.endswith("s"))


@english.rule("Word", "<ordinal:Ordinal>")
def _numbered(ordinal: str) -> Thing:
    return Thing(states=(ordinal,))


_EPITHETS = (
    "poor | trusty | pesky | annoying | cute | lowly | humble | mighty | scary | precious | beloved | dreaded | lovely"
)


@english.rule("Nominal", "<word:Word>", f"[very] ({_EPITHETS} | little | [good | plain] old) <word:Word>")
def _one_word(word: Thing) -> Thing:
    return word


@english.rule(
    "Nominal",
    "state=(targeted | chosen | copied | revealed | sacrificed | returned | resulting | remaining) <word:Word>",
)
def _picked_out(state: str, word: Thing) -> Thing | None:
    return replace(word, states=(state, *word.states)) if word.headed else None


@english.rule("Nominal", "already state=(tapped | attacking | blocking | blocked | animated)")
def _already(state: str) -> Thing:
    return Thing(states=(state,))


@english.rule("Nominal", "<before:Nominal> <word:Word>")
def _more_words(before: Thing, word: Thing) -> Thing | None:
    closed = before.card is not None or before.noun in ("card", "spell", "token", "commander", "copy")
    closed &= before.noun != "commander" or word.card is None or before.card is not None
    if before.noun == "token" and before.card is None and not before.plural and word.noun == "Creature":
        return replace(before, kinds=before.kinds + word.kinds, plural=word.plural)
    if before.plural or (closed and (word.noun not in ("token", "card", "spell") or word.noun == before.noun)):
        return None
    if (before.noun and not word.noun and word.card is None) or (before.size and (word.size or word.card is not None)):
        return None
    if word.card is not None and any(keyword.name in ("convoke", "improvise") for keyword in before.keywords):
        return None
    if word.card is not None and before.noun not in ("", "token", "commander"):
        return None
    return Thing(
        before.card if word.card is None else word.card,
        word.noun or before.noun,
        before.kinds + word.kinds,
        before.colors + word.colors,
        before.states + word.states + ("permanent",) * (before.noun == "permanent" and word.noun in ("card", "spell")),
        before.size or word.size,
        before.keywords + word.keywords,
        word.plural,
    )


@english.rule("Determined", "no <thing:Nominal> (or | nor) <other:Nominal>")
def _neither(thing: Thing, other: Thing) -> Thing | None:
    return replace(other, determiner="no", kinds=thing.kinds + other.kinds) if other.headed else None


@english.rule("Nominal", "<before:Nominal> and <color:Color>", penalty=1)
def _more_colors(before: Thing, color: str) -> Thing | None:
    return replace(before, colors=(*before.colors, color)) if before.colors and not before.noun else None


english.phrases(
    "Determiner",
    {
        "a | an | some": "a",
        "the | that | this | those | these | the same | (that | those) same | said": "the",
        "another | a second | a different": "another",
        "no": "no",
        "all [the | of the] | both [the | of the] | every": "all",
        "each": "each",
        "any | either": "any",
    },
)


@english.rule("Determined", "[<determiner:Determiner>] [<count:Number>] <thing:Nominal>")
@english.rule("Determined", "[all | both] <owner:Owner> [<count:Number>] <thing:Nominal>")
@english.rule("Determined", "[<determiner:Determiner>] [<count:Number>] copies of <thing:Named>", penalty=3)
@english.rule("Determined", "[<determiner:Determiner>] [<count:Number>] copy of <thing:Named>", penalty=5)
def _determined(
    thing: Thing, determiner: str = "", count: int | None = None, owner: Phrase | None = None
) -> Thing | None:
    if not thing.headed:
        return None if determiner or owner or count is not None else thing
    return replace(thing, determiner=determiner, count=count, owner=owner)


@english.rule(
    "Determined", "(multiple | several | a few | many | a (bunch | lot | number | ton) of | lots of) <thing:Nominal>"
)
@english.rule("Determined", "(more than one | (two | 2) or more) <thing:Nominal>")
def _several(thing: Thing) -> Thing | None:
    return replace(thing, plural=True, determiner=SEVERAL) if thing.headed else None


@english.rule("NP", "<owner:Owner> <keyword>", penalty=3)
def _its_keyword(owner: Phrase, keyword: Keyword) -> Thing | None:
    """ "It keeps its flying"."""
    return Thing(keywords=(keyword,)) if isinstance(owner, Pronoun) else None


@english.rule("Named", "<thing:Word>")
def _named(thing: Thing) -> Thing | None:
    return None if thing.card is None else thing


@english.rule("Owner", "([<determiner:Determiner>] | <owner:Owner>) <thing:Nominal> 's [own]")
def _possessor(thing: Thing, determiner: str = "", owner: Phrase | None = None) -> Thing | None:
    return replace(thing, determiner=determiner, owner=owner) if thing.headed else None


@english.rule(
    "NP", "([all] <count:Number> | all | both | each [one] | every one | either) of (<among:Pronoun> | <among:Object>)"
)
def _some_of(among: Phrase, count: int | None = None) -> Some:
    return Some(count, among)


@english.rule("NP", "<count:Number> of word=(mine | theirs | his | hers)")
def _some_of_theirs(count: int, word: str) -> Thing:
    return Thing(noun="same", count=count, plural=count > 1, owner=Person("you") if word == "mine" else Pronoun("they"))


@english.rule("NP", "another [one] of <owner:Owner> <thing:Nominal>")
def _another_of(owner: Phrase, thing: Thing) -> Thing | None:
    return replace(thing, owner=owner, plural=False, states=("other", *thing.states)) if thing.plural else None


@english.rule("NP", "all <count:Number>", "either one")
def _all_of_them(count: int | None = None) -> Some:
    return Some(count, Pronoun("they"))


@english.rule("Determined", "<thing:Determined> (itself | himself | herself)", penalty=1)
def _that_very_one(thing: Thing) -> Thing | None:
    is_one = thing.card is not None and not (thing.plural or thing.determiner not in ("", "the"))
    return thing if is_one else None


@english.rule("Determined", "the side=(back | front | other) (face | side | half) of <thing:Named>")
def _face_of(side: str, thing: Thing) -> Thing:
    return thing if side == "front" else replace(thing, states=("back face",))


@english.rule(
    "NP",
    "(<kind:Object> | a (fetchland | fetch land) | things | stuff | something | effects | an effect) [,] (like"
    " | such as) <thing:Determined>",
)
def _for_instance(thing: Thing, kind: Thing | None = None) -> Thing | None:
    if thing.card is None or (kind is not None and kind.card is not None):
        return None
    return replace(thing, noun="spell") if kind is not None and kind.noun == "spell" else thing


@english.rule("NP", "word=(only | just | exactly | nothing but) <thing:Object>")
def _only(word: str, thing: Thing) -> Thing:
    return thing if word == "exactly" else replace(thing, states=(*thing.states, "only"))


# Lists


@english.rule("Series", "<last:NP>", "<first:Series> , <last:NP>")
@english.rule("List", "<first:Series> (and [then] | as well as | plus | along with) <last:NP>")
@english.rule("List", "<first:List> [,] (and [then] | then | as well as) <last:NP>", penalty=1)
@english.rule("List", "<first:Series> [,] (then | followed by | and finally) <last:Object>", penalty=2)
def _list(last: Phrase, first: Group | None = None) -> Group:
    return Group((*(first.parts if first else ()), last))


@english.rule("List", "<first:Series> , (and [then] | as well as | plus | along with) <last:NP>")
def _list_with_last_comma(first: Group, last: Phrase) -> Group | None:
    """In "…, that card, and I cast…", the player begins a clause."""
    return None if isinstance(last, Person) and isinstance(first.parts[0], Thing) else _list(last, first)


@english.rule("List", "(<first:List> | <first:NP>) [,] but <last:Determined>")
def _but_no(first: Phrase, last: Thing) -> Group | None:
    return Group((*members(first), last)) if last.determiner == "no" else None


@english.rule("NPs", "<series:Series>", penalty=3)
def _list_without_and(series: Group) -> Group | None:
    return series if len(series.parts) > 1 and all(isinstance(p, Thing) for p in members(series)) else None
