"""Phrases for abilities, modes and attributes."""

from dataclasses import replace

from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Mode,
    Phrase,
    Thing,
)

KEYWORDS = (
    "equip", "exhaust", "crew", "cycling", "waterbend", "ward", "prowess", "exalted", "cascade", "storm", "undying",
    "persist", "evolve", "mentor", "ninjutsu", "unearth", "boast", "outlast", "reconfigure", "transform",
    "forecast", "channel", "regenerate", "suspend", "morph", "bloodrush",
)  # fmt: skip
ABILITY_WORDS = (
    "landfall", "heroic", "enrage", "constellation", "magecraft", "raid", "morbid", "battalion", "alliance", "valiant",
    "inspired", "rally", "revolt", "eerie", "extort", "afterlife", "annihilator", "exploit", "monstrosity", "imprint",
    "bushido", "soulshift", "afflict", "flanking", "training", "exert", "champion", "fabricate", "renown", "dethrone",
    "melee", "myriad", "battle cry", "modular", "rampage", "backup", "mobilize", "graft", "echo", "embalm",
    "eternalize", "adapt", "encore", "scavenge", "transmute", "reinforce", "coven", "eminence", "survival",
)  # fmt: skip
english.phrases(
    "Which",
    {
        "triggered": "triggered",
        "activated | tap | {t}": "activated",
        "mana": "mana",
        "untap | {q}": "{q}",
        "loyalty": "loyalty",
        "ultimate": "last",
        "etb | enters | enter | (enters | enter) the battlefield | enters-the-battlefield": "enters",
        "enter-the-battlefield | comes-into-play | come-into-play | (comes | come) into play | entering": "enters",
        "death | dies | leaves | leaves the battlefield | leaves-the-battlefield | ltb": "leaves",
        "attack": "attack",
        "static": "static",
        "regeneration": "regenerate",
        "delayed": "delayed",
        "evoke | sacrifice": "sacrifice",
        "upkeep": "upkeep",
        "cast": "cast",
    }
    | {keyword: keyword for keyword in (*KEYWORDS, *ABILITY_WORDS)},
)


@english.rule("Which", "<ordinal:Ordinal>")
def _nth(ordinal: str) -> str:
    return ordinal


@english.rule("Which", "sign=(+ | - | plus | minus) <number:Number>", "sign=(+ | - | plus | minus)", "sign=(0)")
def _loyalty_cost(sign: str, number: int | None = None) -> str:
    return {"plus": "+", "minus": "-"}.get(sign, sign) + ("" if number is None else str(number))


english.phrases("Which", {"(- | minus) x": "-x"})


@english.rule(
    "AbilityNoun", "[<first:Which>] [<second:Which>] noun=(ability | abilities | trigger+s | effect | activation)"
)
def _ability_noun(noun: str, first: str = "", second: str = "") -> AbilityOf:
    return AbilityOf(None, tuple(filter(None, (first, second, "triggered" * noun.startswith("trigger")))))


@english.rule("Ability", f"word=(ninjutsu | cycling | unearth | ward | {' | '.join(ABILITY_WORDS)})", penalty=2)
def _bare_keyword(word: str) -> AbilityOf:
    return AbilityOf(None, (word,))


@english.rule("AbilityNoun", "<ordinal:Ordinal> chapter")
def _chapter_alone(ordinal: str) -> AbilityOf:
    return AbilityOf(None, (_chapter(ordinal),))


@english.rule("Which", "<ordinal:Ordinal> chapter")
def _chapter(ordinal: str) -> str:
    return f"chapter {ordinal}"


@english.rule(
    "Ability", "the ability (granted by | [that] <holder:NP> (gained | gets | got | has) from) <giver:Determined>"
)
def _granted_ability(giver: Phrase, holder: Phrase | None = None) -> AbilityOf:
    return AbilityOf(holder, ("granted",), giver)


@english.rule("AbilityNoun", "<which:Which>", penalty=2)
def _short_ability(which: str) -> AbilityOf | None:
    return (
        AbilityOf(None, (which,))
        if which[0] in "+-" or which in ("enters", "last", *KEYWORDS, *ABILITY_WORDS)
        else None
    )


@english.rule("Ability", "(the | that | this | all [the] | both | an | a) <ability:AbilityNoun>")
@english.rule("Ability", "<source:Owner> <ability:AbilityNoun>")
@english.rule("Ability", "[the | an | my] <ability:AbilityNoun> (of | on | from) <source:Determined>")
def _ability(ability: AbilityOf, source: Phrase | None = None) -> AbilityOf:
    return AbilityOf(source, ability.which)


@english.rule("Ability", "[the] <source:Named> <ability:AbilityNoun>")
def _ability_by_name(source: Thing, ability: AbilityOf) -> AbilityOf:
    """A plural there is a possessive with no apostrophe."""
    return AbilityOf(replace(source, plural=False), ability.which)


@english.rule("Ability", "[<source:Word>] [<which:Which>] noun=(abilities | triggers)", penalty=3)
def _abilities_in_general(noun: str, source: Thing | None = None, which: str = "") -> AbilityOf | None:
    """ "Planeswalker abilities", "landfall triggers"."""
    if not (which or source) or (source is not None and (source.card is not None or not source.kinds or source.plural)):
        return None
    return AbilityOf(source and replace(source, determiner="a"), _ability_noun(noun, which).which)


@english.rule("Ability", "((a | an) | <owner:Owner>) <source:Word> activation")
def _activation_of_one(source: Thing, owner: Phrase | None = None) -> AbilityOf | None:
    kind = replace(source, owner=owner, determiner="" if owner else "a")
    return AbilityOf(kind, ("activated",)) if source.noun and not source.plural else None


@english.rule("Ability", "<owner:Owner> <source:Named> <ability:AbilityNoun>")
def _ability_of_theirs(owner: Phrase, source: Thing, ability: AbilityOf) -> AbilityOf:
    return AbilityOf(replace(source, owner=owner), ability.which)


@english.rule("NP", "(the | its) <first:Ordinal> [and [the] <second:Ordinal>] mode+s [of (<of:Named> | <of:Ability>)]")
@english.rule("NP", "<of:Named> 's <first:Ordinal> mode")
def _modes(first: str, second: str = "", of: Phrase | None = None) -> Mode | None:
    chosen = [each for each in (first, second) if each]
    return None if "last" in chosen else Mode(tuple(ORDINALS.index(each) + 1 for each in chosen), of)


english.phrases("NP", {"both modes": Mode((1, 2))})

_WAYS = (
    "flashback", "morph", "overload", "kicker", "evoke", "dash", "escape", "madness", "bestow", "alternative",
    "prototype", "megamorph", "spectacle", "buyback", "blitz", "disguise", "prowl", "surge", "emerge", "miracle",
    "mutate",
    "additional",
    "entwine", "awaken", "cleave", "impending", "disturb", "warp", "waterbend", "equip", "crew", "cycling",
)  # fmt: skip
english.phrases(
    "AttributeName",
    {
        "power (and | / | &) toughness | p / t | size | stats": "size",
        "power": "power",
        "toughness": "toughness",
        "mana value | converted mana cost | cmc | mv": "mana value",
        "[resulting | final] life total": "life",
        "loyalty": "loyalty",
        "color+s | colour+s": "colors",
        "[card | creature | land] (type+s | subtype+s)": "types",
        "characteristics": "characteristics",
        "[total | mana | casting] cost": "cost",
    }
    | {f"{way} [cost | ability]": f"{way} cost" for way in _WAYS},
)


@english.rule("Attribute", f"way=({' | '.join(_WAYS)})", penalty=-1)
def _way(way: str) -> Attribute:
    return Attribute(f"{way} cost", None)


@english.rule("Attribute", "<of:Owner> <name:AttributeName>", "(the | an) <name:AttributeName> [of <of:NPs>]")
def _attribute(name: str, of: Phrase | None = None) -> Attribute:
    return Attribute(name, of)


@english.rule("Ability", "one of <source:Owner> [<which:Which>] abilities")
def _one_of_its_abilities(source: Phrase, which: str = "") -> AbilityOf:
    return AbilityOf(source, (which,) if which else ())
