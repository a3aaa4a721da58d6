"""Everything that a question and its cards bring into play, each with how much it counts."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass

from rulings.related.abilities import Abilities, Ability
from rulings.related.keywords import EVERYDAY, Keywords, keyword_trait
from rulings.related.question import Part, Question
from rulings.related.situations import Weights, heaviest
from rulings.related.traits import ABILITY_TRAITS, FRAME_TRAITS, QUESTION_TRAITS
from rulings.related.wording import telling_terms
from rulings.text import word_set

_DORMANT = 0.55
_IN_PASSING = 0.9  # for a card or trait that is only in the set-up
_UNTOUCHED = 0.8  # for an ability whose words nothing else shares, beside one of its card's whose words are shared
_SHARING = 0.12  # a card with several abilities in play is there for only one of them
# In a question these traits only tell the story, and describe no ability.
_STORYTELLING = word_set(
    """trigger target targets sequence conditional self_instead activated state_trigger intervening cast_now look_back
    names_itself cast_trigger etb set_type cares_permanents uses_you moves_itself self_reference untargeted_choice
    graveyard_order other_cost reanimate sacrifice player_effect static_condition as_enters own_entering while_casting
    in_combat graveyard_return graveyard_count grave_ability lose_life mass_entering to_hand main_phase cant
    counter_ability play_trigger copy_spell"""
)
_KINDS_SPOKEN_OF = word_set("aura equipment vehicle planeswalker saga")
_EVERYWHERE = telling_terms(
    "creature control target card turn until end player whenever may battlefield put spell cast"
)
# What gives each kind of ability its chance to work.
_ENTERING_AGAIN = frozenset({"blink", "reanimate", "copy", "?enters", "?trigger", "?tapped", "?counters"})
_CASTING = frozenset({"?can_cast", "?cost", "?countered", "?mana_value"})
_ACTIVATING = frozenset({"?activate", "?can_activate", "?abilities", "?mana", "?can_cast", "no_activation"})
_COMBAT = frozenset({"?attack", "?block", "?combat_timing"})
_TIME_PASSING = frozenset({"?turn", "?trigger"})
_TURNING = frozenset({"?transform", "split", "adventure", "modal_faces", "flip"})


@dataclass(frozen=True, slots=True)
class Scene:
    question: Weights  # its own traits, and those of any ability that it describes
    cards: tuple[Weights, ...]
    spoken_of: frozenset[str]  # the traits of abilities that it describes
    keywords: Weights
    named_keywords: frozenset[str]
    repeated_keywords: frozenset[str]  # those that one object may well have twice


def scene_of(question: Question, abilities: Abilities, keywords: Keywords) -> Scene:
    printed = [abilities.of(card) for card in question.cards]
    holders = Counter(name for each in printed for name in {name for ability in each for name in ability.keywords})
    named = [name for name in keywords.within(question.text) if name not in EVERYDAY or holders[name] or not printed]
    spoken_of = ABILITY_TRAITS.within(question.text) - _STORYTELLING | set(map(keyword_trait, named))
    spoken_of |= FRAME_TRAITS.within(question.text) & _KINDS_SPOKEN_OF
    asked = QUESTION_TRAITS.within(question.asked)
    traits = {f"?{trait}": 1 if trait in asked else _IN_PASSING for trait in QUESTION_TRAITS.within(question.text)}
    traits |= dict.fromkeys(spoken_of, 1)
    weighed = []
    for at, part in enumerate(question.parts):
        others = [ability for each in printed[:at] + printed[at + 1 :] for ability in each]
        weighed.append(_weighed(printed[at], part, question, traits.keys(), others))
    by_name = heaviest((name, weight) for each in weighed for ability, weight in each for name in ability.keywords)
    granted = {name for each in printed for ability in each if "grant" in ability.traits for name in ability.keywords}
    repeated = {name for name in granted if holders[name] > 1} | ({*granted, *named} if "?stacks" in traits else set())
    on_cards = [heaviest((trait, weight) for ability, weight in each for trait in ability.traits) for each in weighed]
    # A keyword that no named card has is on some card that goes unnamed.
    on_cards += (dict.fromkeys(abilities.implied(name), _IN_PASSING) for name in named if printed and not holders[name])
    return Scene(
        traits,
        tuple(on_cards),
        spoken_of,
        by_name | dict.fromkeys(named, 1),
        frozenset(named),
        frozenset(repeated),
    )


def _weighed(
    printed: Sequence[Ability], part: Part, question: Question, traits: Set[str], others: Sequence[Ability]
) -> list[tuple[Ability, float]]:
    """A card's abilities, each with how likely it is to be what the question turns on, from 0 to 1."""
    frame, *abilities = printed
    around = set(traits).union(*(ability.traits for ability in others))
    live = [
        ability
        for ability in abilities
        if not traits.isdisjoint(map(keyword_trait, ability.keywords)) or not _is_dormant(ability, part, around)
    ]
    share = max(1, sum("commonplace" not in ability.traits for ability in live)) ** -_SHARING
    spoken, nearby = telling_terms(question.text), frozenset().union(*(telling_terms(each.text) for each in others))
    own_terms = [telling_terms(ability.text) - _EVERYWHERE for ability in abilities]
    shared = [2 * len(terms & spoken) + len(terms & nearby) for terms in own_terms]
    most = max(shared, default=0)
    card_weight = 1 if part.is_asked_about else _IN_PASSING
    weighed = [(frame, card_weight)]
    for ability, count in zip(abilities, shared, strict=True):
        touch = _UNTOUCHED + (1 - _UNTOUCHED) * count / most if most else 1
        weighed.append((ability, card_weight * touch * (share if ability in live else _DORMANT)))
    return weighed


def _is_dormant(ability: Ability, part: Part, around: Set[str]) -> bool:
    """Whether nothing in the question gives the ability a chance to work."""
    traits, only_stands = ability.traits, not part.roles & {"cast", "other"}
    if ability.face not in part.faces and _TURNING.isdisjoint(traits | around):
        return True
    if "while_casting" in traits:
        return "cast" not in part.roles and _CASTING.isdisjoint(around)
    if "own_entering" in traits:
        return only_stands and _ENTERING_AGAIN.isdisjoint(around)
    if "activated" in traits:
        return "activated" not in part.roles and _ACTIVATING.isdisjoint(around)
    if "in_combat" in traits:
        return _COMBAT.isdisjoint(around)
    return "step_trigger" in traits and _TIME_PASSING.isdisjoint(around)
