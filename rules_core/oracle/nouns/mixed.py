"""Noun phrases that can be about an object or a player."""

from dataclasses import replace

from rules_core.model.filters import Among, ControlledBy, IsOpponent, PickedBy, all_of, any_of
from rules_core.model.node import Filter, Selector
from rules_core.model.selectors import AttackedBy, Chosen, ChosenPlayer, Matching, Target
from rules_core.oracle.nouns.heads import PERMANENT, Noun, Term
from rules_core.oracle.nouns.objects import ANY_TARGET, UNDESCRIBED, sort_of
from rules_core.oracle.pronouns import ChosenBy, Mention, Other
from rules_core.oracle.syntax import oracle


@oracle.rule("entity", "any [different=(other)] target", "different=(another) target", "a different=(third) target")
@oracle.rule("entity", "[each of] <quota> [different=(other)] target+s")
def _any_target(quota: Target = UNDESCRIBED, different: str = "") -> Selector:
    return replace(quota, filter=all_of(ANY_TARGET, Other()) if different else ANY_TARGET)


@oracle.rule("entity", "any target of their choice")
def _any_target_of_theirs() -> Selector:
    return Target(all_of(ANY_TARGET, ChosenBy(you=False)))


@oracle.rule("object", "target <noun:nominal> of an opponent 's choice they control", penalty=-1)
def _one_of_their_own(noun: Noun) -> Selector:
    return Target(all_of(noun.filter, ControlledBy(IsOpponent()), PickedBy(Chosen(IsOpponent()))))


@oracle.rule(
    "mixed_noun",
    "<player:player_noun> (or | and/or) <noun:nominal>",
    "<noun:nominal> (or | and/or) <player:player_noun>",
)
def _player_or_object(player: Filter, noun: Noun) -> Filter:
    return any_of(player, noun.filter)


@oracle.rule("mixed_noun", "<terms:term_list> or <player:player_noun>")
def _objects_or_player(terms: tuple[Term, ...], player: Filter) -> Filter:
    return any_of(player, *(all_of(sort_of(term), *term.adjectives) for term in terms))


@oracle.rule("entity", "[[each of] <quota>] [different=(other | another)] target <mixed_noun>")
def _mixed_target(mixed_noun: Filter, quota: Target = UNDESCRIBED, different: str = "") -> Selector:
    return replace(quota, filter=all_of(mixed_noun, Other()) if different else mixed_noun)


@oracle.rule("entity", "that <mixed_noun>")
def _that_one(mixed_noun: Filter) -> Selector:
    return Mention(mixed_noun, definite=True)


@oracle.rule("entity", "the (<test:mixed_noun> | <test:player_noun>) <attacker:known> ('s | is) attacking")
def _attacked(test: Filter, attacker: Selector) -> Selector:
    return Matching(AttackedBy(attacker), test)


@oracle.rule("entity", "(a | an) <mixed_noun>")
def _mixed_choice(mixed_noun: Filter) -> Selector:
    return Chosen(mixed_noun)


oracle.phrases("entity", {"each of those permanents and/or players": Mention(ANY_TARGET, plural=True, definite=True)})


_THE_CHOSEN = Among(ChosenPlayer())
oracle.phrases(
    "whom",
    {
        "the chosen player or a permanent they control": any_of(
            _THE_CHOSEN, all_of(PERMANENT, ControlledBy(_THE_CHOSEN))
        )
    },
)
