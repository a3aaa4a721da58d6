"""Whole noun phrases about objects: a determiner and a noun, a pronoun, or several joined by "and"."""

from dataclasses import replace

from rules_core.model.actions import ChooseWithTotal
from rules_core.model.amounts import Extreme, NumberOf, Stat
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasStatus,
    HasType,
    InZone,
    IsA,
    IsPlayer,
    Measures,
    Not,
    OwnedBy,
    all_of,
    any_of,
    conjuncts,
)
from rules_core.model.library import Seen
from rules_core.model.node import Count, Filter, Selector, walk
from rules_core.model.selectors import (
    THIS,
    YOU,
    Chosen,
    Each,
    EndOfGraveyard,
    HostOf,
    Matching,
    Now,
    Target,
    TopOfLibrary,
)
from rules_core.model.terms import Zone
from rules_core.oracle.nouns.heads import PERMANENT, Noun, Term, anywhere, other
from rules_core.oracle.nouns.possessions import Bound
from rules_core.oracle.nouns.qualifiers import IS_YOU, among
from rules_core.oracle.pronouns import IT, THEM, Mention, Other
from rules_core.oracle.syntax import oracle

HOST = HostOf(THIS)
ANY_TARGET = any_of(
    IsPlayer(), all_of(PERMANENT, any_of(*map(HasType, ("Creature", "Planeswalker", "Battle"))))
)  # 115.4
PARTICIPLES = (
    "(exiled | sacrificed | discarded | revealed | destroyed | milled | returned | tapped | untapped | countered"
    " | chosen | drawn | created)"
)


@oracle.rule("plural_nominal", "<noun:nominal>")
def _plural(noun: Noun) -> Noun | None:
    return None if noun.plural is False else noun


@oracle.rule("plural_nominal", "other <noun:nominal>")
def _other_plural(noun: Noun) -> Noun | None:
    return _plural(other(noun))


@oracle.rule("any_nominal", "[different=(other)] <noun:nominal>")
def _any_number(noun: Noun, different: str = "") -> Noun:
    return other(noun) if different else noun


@oracle.rule("any_nominal", "[different=(other)] <first:nominal> joint=(or | and/or | and) <second:nominal>", penalty=2)
def _either_noun(first: Noun, joint: str, second: Noun, different: str = "") -> Noun | None:
    """Each side has words of its own after it: "creature you control or creature card in your graveyard"."""
    if first.shared == ANYTHING or second.shared == ANYTHING or bool(first.plural) != bool(second.plural):
        return None
    return _any_number(
        Noun((first.filter, second.filter), second.plural, "source", conjoined=joint == "and"), different
    )


@oracle.rule("noun", "<noun:any_nominal>")
def _noun(noun: Noun) -> Filter:
    return noun.filter


def _agrees(noun: Noun, count: Count | None) -> bool:
    return noun.plural is None or noun.plural == (count != 1)


# How many are picked. The filter is filled in from the noun.

UNDESCRIBED = Target(ANYTHING)


@oracle.rule("quota", "[optional=(up to)] <count:cardinal>", "optional=(up to) <count:quantity>")
@oracle.rule("quota", "<count:so_many>", penalty=1)
def _quota(count: Count, optional: str = "") -> Target:
    return Target(ANYTHING, count, 0 if optional else None)


oracle.phrases(
    "quota",
    {
        "any number of": Target(ANYTHING, None, 0),
        "one or more": Target(ANYTHING, None, 1),
        "one or two": Target(ANYTHING, 2, 1),
        "one , two , or three": Target(ANYTHING, 3, 1),
    },
)


def _chosen(test: Filter, quota: Target) -> Chosen | None:
    return None if quota.least else Chosen(test, quota.count, up_to=quota.least == 0 and quota.count is not None)


@oracle.rule("possessing", "[different=(another)] target <noun:nominal>")
@oracle.rule("object", "[<quota>] [different=(other | another)] target <noun:any_nominal>")
def _target(noun: Noun, quota: Target = UNDESCRIBED, different: str = "") -> Selector | None:
    if not _agrees(noun, quota.count) or (noun.conjoined and quota.count == 1):
        return None
    test = (other(noun) if different else noun).filter
    return replace(quota, filter=all_of(test, PERMANENT) if test == HasStatus("commander") else test)  # 109.2


@oracle.rule("object", "a (second | third) target <noun:nominal>")
def _further_target(noun: Noun) -> Selector | None:
    return _target(noun, different="another")


@oracle.rule("possessing", "(a | an) <noun:nominal>")
@oracle.rule("object", "(a | an | different=(another)) <noun:any_nominal> [randomly=(at random | chosen at random)]")
def _one(noun: Noun, different: str = "", randomly: str = "") -> Selector | None:
    if noun.plural or noun.conjoined:
        return None
    return Chosen((other(noun) if different else noun).filter, at_random=bool(randomly))


@oracle.rule("object", "<quota> <noun:any_nominal> [randomly=(at random | chosen at random)]")
def _several(quota: Target, noun: Noun, randomly: str = "") -> Selector | None:
    chosen = _chosen(noun.filter, quota) if _agrees(noun, quota.count) else None
    return chosen and replace(chosen, at_random=bool(randomly))


@oracle.rule("object", "[<quota> | (a | an)] <noun:any_nominal> at random (from | in) <place>")
def _at_random_from(noun: Noun, place: Filter, quota: Target = UNDESCRIBED) -> Selector | None:
    return (
        _several(quota, noun._replace(shared=all_of(noun.shared, place)), "at random") if noun.head == "card" else None
    )


@oracle.rule("object", "any number of <noun:any_nominal> with total <measure> <limit:threshold>", penalty=-1)
def _with_total(noun: Noun, measure: Stat, limit: Bound) -> Selector | None:
    return ChooseWithTotal(noun.filter, measure.stat, *limit) if limit[0] in ("<=", ">=") else None


@oracle.rule("possessing", "each <noun:nominal>")
@oracle.rule("object", "each <noun:any_nominal>")
def _each(noun: Noun) -> Selector | None:
    return None if noun.plural else noun.everything


@oracle.rule("object", "all the <noun:any_nominal>", penalty=1)
@oracle.rule("object", "all <noun:any_nominal>", "<noun:any_nominal>")
def _all(noun: Noun) -> Selector | None:
    return None if noun.plural is False else noun.everything


@oracle.rule("object", "(a | the) <noun:nominal> with the <extreme> <measure>", penalty=1)
def _the_most(noun: Noun, extreme: str, measure: Stat) -> Selector:
    return Chosen(all_of(noun.filter, Measures(measure, "==", Extreme(extreme, measure, Each(noun.filter)))))


@oracle.rule("object", "the top [<count:amount>] card+s of <whose> (library | libraries)")
def _top_of_library(whose: Selector, count: Count = 1) -> Selector:
    return TopOfLibrary(whose, count)


@oracle.rule("object", "<count:amount> card+s from the top of <whose> library")
@oracle.rule("object", "[a number of] cards equal to <count:amount> from the top of <whose> library")
@oracle.rule("object", "[a number of] cards from the top of <whose> library equal to <count:amount>")
def _from_the_top(whose: Selector, count: Count) -> Selector:
    return TopOfLibrary(whose, count)


@oracle.rule("object", "the end=(top | bottom) <noun:nominal> of <whose> graveyard")
def _end_of_graveyard(end: str, noun: Noun, whose: Selector) -> Selector | None:
    return EndOfGraveyard(whose, noun.filter, end == "bottom") if noun.head == "card" and not noun.plural else None


# Things already known.

oracle.phrases(
    "known", {"~": THIS, "(he | she | him | her | himself | herself)": THIS, "it": IT, "(they | them)": THEM}
)
oracle.phrases("known", {"your commander": Each(all_of(HasStatus("commander"), OwnedBy(IS_YOU)))})
oracle.phrases("known", {"that (ability | spell or ability)": Mention(InZone(Zone.STACK), definite=True)})


@oracle.rule("known", "(enchanted | equipped | fortified) <term:bare_term>", penalty=-1)
def _host(term: Term) -> Selector | None:
    return None if term.plural else HOST


def sort_of(term: Term) -> Filter:
    head = IsA(term.head) if term.head in ("card", "spell") else ANYTHING if term.head == "source" else PERMANENT
    return all_of(head, *term.types)


@oracle.rule(
    "known", "word=(that | those | the) <term:bare_term>", "word=(that) <term:bare_term> or <second:bare_term>"
)
def _that(word: str, term: Term, second: Term | None = None) -> Selector | None:
    if term.plural is not None and word != "the" and term.plural != (word == "those"):
        return None
    sort = sort_of(term) if second is None else any_of(sort_of(term), sort_of(second))
    return Mention(sort, word == "those" or bool(term.plural), definite=True)


@oracle.rule("known", f"(the | that | those) participle={PARTICIPLES} <term:bare_term>")
def _the_participle(participle: str, term: Term) -> Selector:
    return Mention(sort_of(term), bool(term.plural), True, participle)


@oracle.rule("known", "the <term:bare_term> <belonging>")
def _the_one_of(term: Term, belonging: Filter) -> Selector | None:
    return None if term.plural else Mention(all_of(sort_of(term), belonging), definite=True)


@oracle.rule("known", "the first <term:bare_term>", "the <term:bare_term> that died", penalty=2)
def _the_first(term: Term) -> Selector | None:
    """What died is what the trigger condition spoke of, before anything else."""
    return None if term.plural else Mention(sort_of(term), definite=True, first=True)


@oracle.rule("known", "that <adjective> <term:bare_term>", penalty=2)
def _that_very(term: Term, adjective: Filter) -> Selector | None:
    """The further words only repeat what the text has said of it."""
    return _that("that", term) if isinstance(adjective, Not) else None


@oracle.rule("known", "the <term:bare_term> you participle=(exiled | sacrificed | discarded | revealed)", penalty=1)
def _the_one_you(term: Term, participle: str) -> Selector:
    return _the_participle(participle, term)


@oracle.rule("known", "the role=(attacking | blocking) creature")
def _the_combatant(role: str) -> Selector:
    return Mention(all_of(PERMANENT, HasType("Creature"), HasStatus(role)), definite=True)


def this_way(test: Filter, participle: str, doer: Selector | None = None) -> Selector:
    """What an earlier instruction was carried out on, as far as it fits the description."""
    described = all_of(*(part for part in conjuncts(anywhere(test)) if part != PERMANENT))
    # Other players are only ever told to act on their own things; you can also exile or destroy someone else's.
    if doer is not None and (doer != YOU or participle in ("discarded", "sacrificed", "milled", "drawn")):
        described = all_of(described, ControlledBy(among(doer)))
    return Matching(Mention(plural=True, definite=True, participle=participle), described)


@oracle.rule("this_way", f"<noun:any_nominal> [<doer:player> | that (was | were)] participle={PARTICIPLES} this way")
def _this_way(noun: Noun, participle: str, doer: Selector | None = None) -> Selector | None:
    ends_in_a_count = noun.open_ended and any(isinstance(part, NumberOf) for part in walk(noun.shared))
    return None if ends_in_a_count or Other() in conjuncts(noun.shared) else this_way(noun.filter, participle, doer)


@oracle.rule("this_way", "<noun:any_nominal> dealt damage this way")
def _damaged_this_way(noun: Noun) -> Selector | None:
    return _this_way(noun, "dealt")


@oracle.rule("this_way", "<noun:any_nominal> put into whose=(a | your | their) graveyard this way")
def _put_into_graveyard_this_way(noun: Noun, whose: str) -> Selector | None:
    things = _this_way(noun, "buried")
    if whose == "your" and isinstance(things, Matching):
        return Matching(things.things, all_of(things.filter, OwnedBy(Among(YOU))))
    return things


@oracle.rule("this_way", "<noun:any_nominal> put onto the battlefield this way")
def _put_onto_the_battlefield_this_way(noun: Noun) -> Selector | None:
    return _this_way(noun, "entered")


@oracle.rule("this_way", "<noun:any_nominal> (returned to | put into) (your | their | its owner 's) hand this way")
def _put_into_hand_this_way(noun: Noun) -> Selector | None:
    return _this_way(noun, "taken")


@oracle.rule("known", "(the | each | all) <things:this_way>")
@oracle.rule("object", "<things:known>", "each of <things:group>", "(both | all) of <things:group>")
@oracle.rule("possessing", "<things:known>")
@oracle.rule("objects", "<things:object>")
@oracle.rule("entity", "<things:object>", "<things:player>")
@oracle.rule("entities", "<things:entity>")
def _same(things: Selector) -> Selector:
    return things


@oracle.rule("object", "(a | an | <quota>) <things:this_way>")
def _some_this_way(things: Selector, quota: Target = UNDESCRIBED) -> Selector | None:
    return _chosen(Among(things), quota)


@oracle.rule("group", "<things:object>")
def _group(things: Selector) -> Selector | None:
    is_plural = (
        things.plural if isinstance(things, Mention) else isinstance(things, Target) and things.least is not None
    )
    return things if is_plural or (isinstance(things, Target | Chosen) and things.count != 1) else None


@oracle.rule("object", "<quota> of <things:group>", "<quota> of <things:group> randomly=(at random)")
def _some_of_them(quota: Target, things: Selector, randomly: str = "") -> Selector | None:
    chosen = _chosen(Among(things), quota) if isinstance(things, Mention) else None
    return chosen and replace(chosen, at_random=bool(randomly))


@oracle.rule("object", "any number of <things:group>")
def _any_of_them(things: Selector) -> Selector | None:
    return Chosen(Among(things), None) if isinstance(things, Mention) else None


oracle.phrases(
    "object",
    {"all cards revealed this way that weren't put (onto the battlefield | into your hand)": Seen(rest=True)},
)
oracle.phrases("object", {"one": Chosen(Among(Seen()))}, penalty=2)


@oracle.rule("object", "<things:known> from <place>", penalty=2)
def _known_from(things: Selector, place: Filter) -> Selector | None:
    return Now(things, place) if things == THIS or isinstance(things, Mention) else None


@oracle.rule("object", "the <noun:nominal>", penalty=1)
def _the_described(noun: Noun) -> Selector | None:
    """ "The cards exiled with ~", "the cards in your hand"."""
    return Each(noun.filter) if noun.shared != ANYTHING and (noun.plural or isinstance(noun.shared, Among)) else None


# Descriptions, for the patterns of events.


@oracle.rule("some", "<things:object>")
def _some(things: Selector) -> Filter | None:
    if any(isinstance(part, Target) for part in walk(things)) and not isinstance(things, Target):
        return None
    if isinstance(things, Chosen) and (things.count != 1 or things.up_to or things.at_random):
        return None
    return among(things)


@oracle.rule("some", "(a | an) <mixed_noun>")
def _some_mixed(mixed_noun: Filter) -> Filter:
    return mixed_noun


@oracle.rule("some", "either of <things:group>")
def _either_of(things: Selector) -> Filter:
    return Among(things)
