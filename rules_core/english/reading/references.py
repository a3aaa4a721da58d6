"""Ways of pointing back at things: "the others", "the one in my hand", "the copies from that spell"."""

from dataclasses import replace

from rules_core.english.reading import premises
from rules_core.english.reading.synonyms import read_as
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Clause,
    Group,
    Linked,
    Phrase,
    Prep,
    Pronoun,
    Some,
    Thing,
    as_thing,
    members,
)
from rules_core.model.abilities import Keyword

_SAME = Thing(noun="same", determiner="the")
_DESCRIPTIONS = {
    "uncrewed": "that is not a creature",
    "unanimated": "that is not a creature",
}
_BASIC = Thing(noun="Land", kinds=("Basic", "Land"))

english.phrases(
    "Determined",
    {
        "the (others | other ones)": replace(_SAME, states=("other",), plural=True),
        "the new ones": replace(_SAME, states=("new",), plural=True),
        "the (other | remaining) one": replace(_SAME, states=("other",)),
    },
    penalty=1,
)
english.phrases(
    "Nominal",
    {
        "basics": replace(_BASIC, plural=True),
        "nonbasics": Thing(noun="Land", kinds=("Land",), states=("nonbasic",), plural=True),
    },
    penalty=3,
)
english.phrases("Word", {"fresh | brand-new | just-cast": Thing(states=("summoning sick",))}, penalty=2)


@english.rule("Determined", "the other <count:Number>", penalty=1)
def _the_other_so_many(count: int) -> Thing | None:
    return replace(_SAME, states=("other",), plural=True, count=count) if count > 1 else None


@english.rule("Object", "the word=(one | ones) <detail:Detail>", penalty=1)
def _the_one_that(word: str, detail: Adjunct) -> Thing:
    return replace(_SAME, plural=word == "ones", details=(detail,))


@english.rule("Determined", "a total of <thing:Determined>")
def _in_total(thing: Thing) -> Thing | None:
    return thing if thing.count else None


@english.rule("Determined", "the <kind:Nominal> (from | made by | created by) <ability:Ability>", penalty=2)
def _made_by_its_ability(kind: Thing, ability: AbilityOf) -> Thing | None:
    is_token = kind.noun == "token" or (kind.noun in kind.kinds and kind.noun not in ("Creature", "Land"))
    if not is_token or kind.card is not None or as_thing(ability.source).card is None:
        return None
    return replace(kind, noun="token", determiner="the", details=(Prep("created", as_thing(ability.source)),))


@english.rule("Determined", "the word=(copy | copies) (from | made by | created by) <maker:Determined>", penalty=2)
def _copies_from(word: str, maker: Thing) -> Thing | None:
    copies = Thing(noun="copy", plural=word == "copies", determiner="the", details=(Prep("created", maker),))
    return None if maker.card is None else copies


@english.rule("Ability", "<source:Owner> <keyword>", penalty=4)
def _its_keyword_ability(source: Phrase, keyword: Keyword) -> AbilityOf | None:
    return AbilityOf(source, (keyword.name,)) if as_thing(source).card is not None else None


@english.rule("AbilityNoun", "<keyword> noun=(ability | trigger+s)", penalty=1)
def _keyword_ability(keyword: Keyword, noun: str) -> AbilityOf:
    return AbilityOf(None, (keyword.name, *["triggered"] * (noun != "ability")))


@english.rule("Determined", "<owner:Owner> [whole | entire] (team | army)")
def _team(owner: Phrase) -> Thing:
    return Thing(noun="Creature", kinds=("Creature",), plural=True, owner=owner)


@english.rule("Determined", "<count:Number> (different | separate) <thing:Nominal>")
def _different(count: int, thing: Thing) -> Thing | None:
    """Objects are distinct in any case. Said of a name or of legends, it may mean more."""
    return replace(thing, count=count) if count > 1 and thing.noun and thing.card is None and not thing.states else None


@english.rule("NPs", "(<things:List> | <things:Object>) , (all | both) [of them] state=(untapped | tapped)", penalty=-2)
def _all_so(things: Phrase, state: str) -> Phrase | None:
    parts = tuple(replace(each, states=(*each.states, state)) for each in members(things) if isinstance(each, Thing))
    if len(parts) != len([*members(things)]):
        return None
    return Group(parts) if len(parts) > 1 else parts[0]


@english.rule("Ability", "the <ability:AbilityNoun> of one [of them]")
def _ability_of_one(ability: AbilityOf) -> AbilityOf:
    return replace(ability, source=Some(1, Pronoun("they")))


@english.rule("Owner", "the other one 's")
def _the_other_ones() -> Phrase:
    return replace(_SAME, states=("other",))


@english.rule("Determined", "<thing:Determined> (untapped | open)", penalty=-1)
def _left_untapped(thing: Thing) -> Thing | None:
    """ "Three lands untapped". One alone might be said to enter so."""
    return replace(thing, states=(*thing.states, "untapped")) if thing.count and not thing.determiner else None


@english.rule("Determined", "any of <thing:Determined>")
def _any_of(thing: Thing) -> Thing | None:
    return replace(thing, determiner="any") if thing.plural and thing.count is None else None


@english.rule("Object", "<thing:Object> with <features:Features> from <giver:Determined>", penalty=1)
def _given_by(thing: Thing, features: Group, giver: Thing) -> Thing | None:
    if giver.card is None or not thing.headed or not all(as_thing(each).keywords for each in features.parts):
        return None
    return replace(thing, details=(*thing.details, Prep("having", features), Prep("due to", giver)))


@english.rule("Nominal", f"word=({' | '.join(_DESCRIPTIONS)}) <thing:Word>")
def _so_described(word: str, thing: Thing) -> Thing | None:
    detail: Adjunct = read_as("Detail", _DESCRIPTIONS[word])
    return replace(thing, details=(detail,)) if thing.headed else None


english.phrases(
    "Determined",
    {"the basic": replace(_BASIC, determiner="the"), "a basic": replace(_BASIC, determiner="a")},
    penalty=3,
)


english.phrases("NP", {"one": Some(1, Pronoun("they"))}, penalty=4)


english.phrases(
    "Determined",
    {
        "the token copy": Thing(noun="token", determiner="the"),
        "the token copies": Thing(noun="token", determiner="the", plural=True),
    },
    penalty=2,
)


@english.rule("Determined", "<owner:Owner> <kind:Nominal> , <card:Named> [,]", penalty=-1)
@english.rule("Determined", "<card:Named> , <owner:Owner> <kind:Nominal> [,]", penalty=-1)
def _in_apposition(owner: Phrase, kind: Thing, card: Thing) -> Thing | None:
    """ "My only creature, that card,". Without "only" it could be a list."""
    if kind.states != ("only",) or kind.card is not None or kind.plural or not kind.noun:
        return None
    identity = Clause("be", subject=replace(kind, owner=owner), objects=(card,))
    return replace(card, owner=owner, details=(Linked(premises.IS_SO, (identity,)),))


@english.rule("Determined", "the word=(token | tokens) from it", penalty=1)
def _tokens_from_it(word: str) -> Thing:
    return Thing(noun="token", plural=word == "tokens", determiner="the", details=(Prep("created", Pronoun("it")),))
