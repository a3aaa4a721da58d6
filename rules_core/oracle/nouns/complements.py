"""What something is, or how it stands to others: "named", "that's red", "attached to a land"."""

from rules_core.model.actions import RING_BEARER
from rules_core.model.amounts import NumberOf
from rules_core.model.casting import PaidWith
from rules_core.model.conditions import And, Compare, Is
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasChosen,
    HasStatus,
    HasType,
    InZone,
    IsOpponent,
    Jointly,
    Measures,
    Named,
    Not,
    OwnedBy,
    PickedBy,
    Related,
    all_of,
    any_of,
    negation,
)
from rules_core.model.node import Condition, Filter, Selector
from rules_core.model.selectors import THIS, Chosen, Each, Matching, Now
from rules_core.model.terms import Zone
from rules_core.oracle.nouns.conditions import Tallied
from rules_core.oracle.nouns.heads import COLOR_COUNT, Noun, anywhere
from rules_core.oracle.nouns.possessions import Bound, sharing
from rules_core.oracle.nouns.qualifiers import IS_YOU, among
from rules_core.oracle.pronouns import ChosenBy, ThatChoice, said_again
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.combat import HAS_MOST_LIFE


@oracle.rule("description", "[negated=(not)] named <card_name>")
def _named(card_name: str, negated: str = "") -> Filter:
    return Not(Named(card_name)) if negated else Named(card_name)


oracle.phrases(
    "description",
    {
        "of the chosen color": HasChosen("color"),
        "of the chosen [creature | card | land] type": HasChosen("type"),
        "of that color": ThatChoice("color"),
        "of that type": ThatChoice("type"),
        "of their choice": ChosenBy(you=False),
        "of your choice": ChosenBy(you=True),
        "of an opponent 's choice": PickedBy(Chosen(IsOpponent())),
    },
)
oracle.phrases(
    "shared_quality",
    {f"{name}+s": name for name in ("name", "color", "card type", "creature type", "land type", "mana value")}
    | {"permanent type+s": "permanent type", "basic land type+s": "basic land type", "power+s": "power"},
)


@oracle.rule(
    "sharing",
    "(share+s | negated=(doesn't share | don't share)) (a | an | at least one) <quality:shared_quality> with <objects>",
)
def _shares(quality: str, objects: Selector, negated: str = "") -> Filter:
    return Not(sharing(quality, objects)) if negated else sharing(quality, objects)


@oracle.rule("description", "that share a <quality:shared_quality>", penalty=1)
def _all_share(quality: str) -> Filter:
    return Jointly("same", quality)


@oracle.rule("open_description", "that <test:sharing>", "that ('s | is | are) <test:complement>", "<test:relation>")
@oracle.rule("complement", "<test:adjectives>", "<test:relation>")
def _that_is(test: Filter) -> Filter:
    return test


@oracle.rule("open_description", "that (isn't | aren't | 's not) <complement>")
def _that_is_not(complement: Filter) -> Filter:
    return negation(complement)


@oracle.rule("open_description", "(other than | except [for]) <objects>")
def _other_than(objects: Selector) -> Filter:
    return Not(among(objects))


@oracle.rule("complement", "(a | an) <noun:nominal>", "<noun:plural_nominal>")
def _is_a(noun: Noun) -> Filter:
    return anywhere(noun.filter)


@oracle.rule("complement", "(a | an) <first:nominal> [, (a | an) <second:nominal> ,] or (a | an) <last:nominal>")
def _is_one_of(**nouns: Noun) -> Filter:
    return any_of(*map(_is_a, nouns.values()))


@oracle.rule("complement", "[both] <first:adjective> and <second:adjective>")
def _is_both(first: Filter, second: Filter) -> Filter:
    return all_of(first, second)


@oracle.rule("complement", "<how_many> color+s")
def _is_colors(how_many: Bound) -> Filter:
    return Measures(COLOR_COUNT, *how_many)


oracle.phrases(
    "complement",
    {
        "all colors": Measures(COLOR_COUNT, "==", 5),
        "[of] the chosen color": HasChosen("color"),
        "[of] the chosen type": HasChosen("type"),
        "your commander": all_of(HasStatus("commander"), OwnedBy(IS_YOU)),
        "your ring-bearer": all_of(HasStatus(RING_BEARER), ControlledBy(IS_YOU)),
    },
)


@oracle.rule("relation", "relation=(attached to | blocking | blocked by | attacking) <other:entities>")
def _related(relation: str, other: Selector) -> Filter:
    return Related(relation, among(other))


@oracle.rule("relation", "(enchanted | equipped) by <other:objects>")
def _hosting(other: Selector) -> Filter:
    return Related("host of", among(other))


@oracle.rule("relation", "blocking or blocked by <other:objects>")
def _in_combat_with(other: Selector) -> Filter:
    return any_of(Related("blocking", among(other)), Related("blocked by", among(said_again(other))))


@oracle.rule("description", "<other:objects> ('s | is) blocking")
def _that_it_blocks(other: Selector) -> Filter:
    return Related("blocked by", among(other))


oracle.phrases(
    "relation",
    {
        "attacking you (or | and/or) (a planeswalker | planeswalkers) you control": Related(
            "attacking", any_of(IS_YOU, all_of(HasType("Planeswalker"), ControlledBy(IS_YOU)))
        ),
    },
    penalty=-1,
)


@oracle.rule("relation", "above <other:known>")
def _above(other: Selector) -> Filter:
    return all_of(InZone(Zone.GRAVEYARD), Related("above", Among(other)))


@oracle.rule("fact", "~ is in your graveyard with <tallied> above it")
def _buried_under(tallied: Tallied) -> Condition:
    above = Compare(NumberOf(Each(all_of(tallied[0], _above(THIS)))), *tallied[1])
    return And((Is(Now(THIS, InZone(Zone.GRAVEYARD)), ANYTHING), above))


oracle.phrases(
    "relation", {"attacking the player with the most life or tied for most life": Related("attacking", HAS_MOST_LIFE)}
)
oracle.phrases("description", {"that convoked (it | ~)": Among(PaidWith("convoke"))})


@oracle.rule("fact", "<tallied> (was | were) exiled with ~ 's delve ability")
def _delved(tallied: Tallied) -> Condition:
    return Compare(NumberOf(Matching(PaidWith("delve"), tallied[0])), *tallied[1])


@oracle.rule("fact", "<tallied> (has | have) <possession>", penalty=2)
def _some_have(tallied: Tallied, possession: Filter) -> Condition:
    return Compare(NumberOf(Each(all_of(tallied[0], possession))), *tallied[1])


@oracle.rule("description", "named <first:card_name> or <second:card_name>")
def _named_either(first: str, second: str) -> Filter:
    return any_of(Named(first), Named(second))
