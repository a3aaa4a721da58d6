"""Noun phrases about players, and possessives."""

from dataclasses import replace

from rules_core.model.amounts import NumberOf
from rules_core.model.conditions import Compare, Is
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasStatus,
    IsOpponent,
    IsPlayer,
    Not,
    Related,
    Satisfies,
    WhenTargeted,
    all_of,
)
from rules_core.model.flow import Let
from rules_core.model.node import Condition, Effect, Filter, Selector
from rules_core.model.selectors import (
    CANDIDATE,
    SUBJECT,
    THIS,
    YOU,
    ActivePlayer,
    Chosen,
    ControllerOf,
    DefendingPlayer,
    Each,
    HostOf,
    OwnerOf,
    Target,
)
from rules_core.oracle.keywords.building import PERMANENT
from rules_core.oracle.nouns.lists import both
from rules_core.oracle.nouns.objects import ANY_TARGET, this_way
from rules_core.oracle.nouns.qualifiers import among
from rules_core.oracle.pronouns import IT, THAT_PLAYER, THEM, Mention, Other
from rules_core.oracle.statics.qualities import Qualities, established
from rules_core.oracle.syntax import oracle

_ONE = Target(ANYTHING)

oracle.phrases("player_noun", {"player+s": IsPlayer(), "opponent+s": IsOpponent()})
oracle.phrases(
    "player",
    {
        "(you | your team)": YOU,  # No game here has teams.
        "(they | them | he or she | him or her)": THAT_PLAYER,
        "(that | the) player": Mention(IsPlayer(), definite=True),
        "(that | the) opponent": Mention(IsOpponent(), definite=True),
        "[each of] those (players | opponents)": Mention(IsPlayer(), plural=True, definite=True),
        "the chosen (player | opponent)": Mention(IsPlayer(), definite=True, participle="chosen"),
        "each of them": Mention(IsPlayer(), plural=True, definite=True),
        "the player whose turn it is": ActivePlayer(),
        "the first player": Mention(IsPlayer(), definite=True, first=True),
        "another one of your opponents [chosen] at random": Chosen(all_of(IsOpponent(), Other()), at_random=True),
        "[the] defending player": DefendingPlayer(),
        "(the (active | attacking) | that attacking | attacking) player": ActivePlayer(),
        "enchanted (player | opponent)": HostOf(THIS),
        "the monarch": Each(all_of(IsPlayer(), HasStatus("monarch"))),
        "([all] players | each of the players)": Each(IsPlayer()),
        "([all | each of] your | all) opponents": Each(IsOpponent()),
        "opponents": Each(IsOpponent()),
        "other players": Each(all_of(IsPlayer(), Other())),
        "(one of your opponents | an opponent of your choice)": Chosen(IsOpponent()),
        "another of your opponents": Chosen(all_of(IsOpponent(), Other())),
    },
)


@oracle.rule("player_kind", "[different=(other)] word=(player | opponent)")
def _player_kind(word: str, different: str = "") -> Filter:
    return all_of(IsPlayer() if word == "player" else IsOpponent(), Other() if different else ANYTHING)


@oracle.rule("player_kind", "<player_noun> (who | that) <fact:player_fact>")
def _player_who(player_noun: Filter, fact: Condition) -> Filter:
    return all_of(player_noun, fact.filter if isinstance(fact, Is) and fact.subject == CANDIDATE else Satisfies(fact))


@oracle.rule("player_kind", "<player_noun> other than <player>", penalty=1)
def _player_other_than(player_noun: Filter, player: Selector) -> Filter:
    return all_of(player_noun, Not(among(player)))


@oracle.rule("player", "each <player_kind>")
def _each(player_kind: Filter) -> Selector:
    return Each(player_kind)


@oracle.rule("player", "(a | an | different=(another)) <player_kind> [randomly=(at random | chosen at random)]")
def _one(player_kind: Filter, different: str = "", randomly: str = "") -> Selector:
    return Chosen(all_of(player_kind, Other()) if different else player_kind, at_random=bool(randomly))


@oracle.rule("player", "[different=(another)] target <test:player_kind>")
@oracle.rule("player", "[each of] <quota> [different=(other)] target <test:player_noun>")
def _target(test: Filter, quota: Target = _ONE, different: str = "") -> Selector:
    return replace(quota, filter=all_of(test, Other()) if different else test)


@oracle.rule(
    "player", "<things:possessor> role=(controller+s | owner+s)", "the role=(controller | owner) of <things:object>"
)
def _controller(things: Selector, role: str) -> Selector:
    return ControllerOf(things) if role.startswith("controller") else OwnerOf(things)


@oracle.rule("player", "that (player | opponent) or that (planeswalker | permanent | creature) 's controller")
@oracle.rule("player", "that (planeswalker | permanent | creature) 's controller or that player")
def _player_or_controller() -> Selector:
    return ControllerOf(Mention(ANY_TARGET, definite=True))


@oracle.rule("players", "<player>")
def _alone(player: Selector) -> Selector:
    return player


@oracle.rule("players", "<first:player> and <second:player>", penalty=1)
def _together(first: Selector, second: Selector) -> Selector:
    return both(first, second)


oracle.phrases("possessor", {"its": IT, "their": THEM, "(his | her)": THIS})


@oracle.rule("possessor", "<things:possessing> ('s | ')")
@oracle.rule("whose", "<things:player> ('s | ')")
def _possessive(things: Selector) -> Selector | None:
    return None if things in (IT, THEM, THAT_PLAYER, YOU) else things


@oracle.rule("whose", "<things:possessor>")
def _an_objects(things: Selector) -> Selector | None:
    return None if things == THEM else things


oracle.phrases("whose", {"your": YOU, "(their | his or her)": THAT_PLAYER})


@oracle.rule("some", "<player>")
def _some_player(player: Selector) -> Filter:
    """Any but the simplest descriptions start with IsPlayer, so that an event's verb can tell what its subject is."""
    test = among(player)
    return all_of(IsPlayer(), test) if isinstance(test, Among) and player != YOU else test


oracle.phrases("some", {"any player": IsPlayer(), "any opponent": IsOpponent()})


@oracle.rule("player", "each of <whose> opponents", penalty=1)
def _opponents_of(whose: Selector) -> Selector | None:
    return None if whose == YOU or isinstance(whose, Each | Chosen) else Each(all_of(IsPlayer(), Not(Among(whose))))


@oracle.rule("player_kind", "<player_noun> attacking <player>")
def _attacking(player_noun: Filter, player: Selector) -> Filter:
    attackers = Each(all_of(PERMANENT, ControlledBy(Among(CANDIDATE)), Related("attacking", among(player))))
    return all_of(player_noun, Satisfies(Compare(NumberOf(attackers), ">=", 1)))


@oracle.rule("player", "(each <player_noun> | players) dealt damage this way", penalty=-1)
def _damaged_this_way(player_noun: Filter | None = None) -> Selector:
    return this_way(player_noun or IsPlayer(), "dealt")


@oracle.rule("statement", "if a player is dealt damage this way , they <quality_series>")
def _if_a_player_is_damaged(quality_series: Qualities) -> Effect | None:
    effect = established(quality_series)
    return effect and Let(SUBJECT.name, _damaged_this_way(), effect)


@oracle.rule("player", "the owners of <things:known>")
def _owners(things: Selector) -> Selector:
    return OwnerOf(things)


@oracle.rule("player", "target <player_noun> who <fact:player_fact> as you activate this ability")
def _target_as_activated(player_noun: Filter, fact: Condition) -> Selector:
    return Target(all_of(player_noun, WhenTargeted(Satisfies(fact))))
