"""Changes to characteristics and control, in the order of the layers that they apply in (613.1)."""

from collections.abc import Callable

from rules_core.model.abilities import Ability
from rules_core.model.actions import ChooseValue
from rules_core.model.node import Change, Condition, Count, Effect, Selector, node


@node
class CopyOf(Change):
    """Takes the copiable values that the original has as the effect begins, with the exceptions (707.2, 707.9)."""

    original: Selector
    exceptions: tuple[Change, ...] = ()


@node
class SetController(Change):
    player: Selector


@node
class SetName(Change):
    name: str


@node
class ChangeWord(Change):
    """Replaces one word with another of the same kind, both chosen as the effect begins (612.2)."""

    kinds: tuple[ChooseValue, ...]


@node
class WordChanged(Change):
    old: str
    new: str


@node
class TakeFullText(Change):
    """Everything printed on the model, with some more abilities (612.6)."""

    model: Selector
    abilities: tuple[Ability, ...]


@node
class RemoveManaCost(Change):
    """Only as an exception to a copy effect."""


@node
class KeepOwn(Change):
    """As an exception to a copy effect, the source's own "name" or "colors" (707.9c), or its other "abilities"."""

    characteristic: str


@node
class AddTypes(Change):
    """ "In addition to its other types" (205.1b). `names` are supertypes, card types and subtypes, capitalised."""

    names: tuple[str, ...]


@node
class SetTypes(Change):
    """Card types replace the card types, and subtypes replace the subtypes of their own kind (205.1a, 305.7)."""

    names: tuple[str, ...]


@node
class RemoveTypes(Change):
    names: tuple[str, ...]


@node
class EverySubtype(Change):
    """ "Is every creature type", or with `lost` "loses all creature types". `of` is "Creature" or "Land"."""

    of: str = "Creature"
    lost: bool = False


@node
class TakeCreatureTypesOf(Change):
    """In place of its own."""

    model: Selector


@node
class SetColors(Change):
    """Exactly these colours, or with `added` these as well as its others."""

    colors: frozenset[str]
    added: bool = False


@node
class TakeChosenColor(Change):
    """The colour that was chosen for the source (607.2d), or that `choice` chooses as the effect begins."""

    added: bool = False
    choice: Effect | None = None


@node
class TakeColorsOfChoice(Change):
    """One or more colours, chosen as the effect begins."""


@node
class TakeChosenType(Change):
    """Likewise for a type. `what` is "creature type" or "land type", or "type" for whichever was chosen."""

    what: str
    added: bool = False
    choice: Effect | None = None


@node
class GrantThisAbility(Change):
    """ "Except it has this ability" (707.9a)."""


@node
class GrantActivatedOf(Change):
    """ "Has all activated abilities of", or with `loyalty` only the loyalty abilities."""

    models: Selector
    loyalty: bool = False


@node
class GrantKeywordOf(Change):
    """Each variant of "protection" or "landwalk" that the models have (702.1c)."""

    name: str
    models: Selector


@node
class Grant(Change):
    """A `choice` is made as the effect begins, for a keyword that speaks of what was chosen."""

    abilities: tuple[Ability, ...]
    choice: Effect | None = None


@node
class Granter(Selector):
    """In a granted ability, the object that grants it (201.5a)."""


@node
class HasChosenMode(Condition):
    """The anchor word was chosen for the source (614.12c)."""

    word: str


@node
class LoseAbilities(Change):
    """Exactly these. With none, the ability that has this effect."""

    abilities: tuple[Ability, ...]


@node
class LoseKeywords(Change):
    """With `for_good`, it also "can't have or gain" them (113.11)."""

    names: tuple[str, ...]
    for_good: bool = False


@node
class LoseAllAbilities(Change):
    except_mana: bool = False


@node
class SetStats(Change):
    """Base power and toughness: layer 7b, or 7a from an ability that `defines`. None leaves that one alone."""

    power: Count | None
    toughness: Count | None


@node
class Boost(Change):
    """ "Gets +1/+1" (613.4c)."""

    power: Count
    toughness: Count


@node
class SwitchStats(Change):
    pass


# What each kind of keyword counter grants (122.1b). The compiler fills this in, as only it can expand a keyword.
KEYWORD_COUNTERS: dict[str, Callable[[], Grant]] = {}
