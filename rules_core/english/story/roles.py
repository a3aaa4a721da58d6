"""What a verb or a card's text expects of a noun phrase."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.continuous import Modify
from rules_core.model.node import Filter, walk
from rules_core.model.selectors import THIS, Target
from rules_core.model.terms import Zone

_HARMFUL = (
    r"destroy|exile target|damage|gets? -|counter target|gain control|return target[\w ]* to its owner"
    r"|can't|tap target|loses|sacrifice"
)
_HELPFUL = r"gets? \+|\+1/\+1 counter|gains? (?!control|\w+ life|life)|regenerate|prevent"
TARGETS_SPELLS = r"target (?!of)(\w+ ){0,4}spell"


def anything(item: Item) -> bool:
    return True


def permanent(item: Item) -> bool:
    return not item.is_spell or bool(item.placement and item.placement.face_down)


def creature(item: Item) -> bool:
    animated = "animated" in item.states or item.says("crew") or _changes_itself(item)
    return item.is_a("Creature") or item.placement is None or item.placement.face_down or animated


def _changes_itself(item: Item) -> bool:
    if not item.says("becomes? a"):
        return False
    changes = [part for ability in item.traits.abilities for part in walk(ability) if isinstance(part, Modify)]
    return not changes or any(THIS in walk(each.affected) for each in changes)


@dataclass(frozen=True)
class Role:
    """What the verb expects of a noun phrase."""

    holder: Actor | None = None  # Whose it is, unless the phrase says.
    guessed: bool = False  # It could as well be anyone's.
    zone: Zone = Zone.BATTLEFIELD  # Where it is, if it is new.
    fits: Callable[[Item], bool] = anything
    new: bool = False  # Only "the", or a pronoun, refers back.
    prominence: int = 1
    probable: bool = False  # The guess is what anyone would take for granted, so only a "no" is checked against it.
    placed: bool = False  # The clause says that it is in `zone`.
    animates: bool = False  # What is done to it makes it a creature.
    wanted: Filter | None = None  # What it has to be like, if it is new and unnamed.

    def without(self, *items: Item) -> "Role":
        return replace(self, fits=lambda item: item not in items and self.fits(item))


def target_role(story: Story, actor: Actor, source: Item) -> Role:
    """What a card's text suggests of a target that the question doesn't place."""
    says = source.says
    on_battlefield = says(r"any target|target (?![\w, ]* cards? (from|in)|player|opponent)|enchant (?!creature card)")
    buried = says(r"(target|enchant) [\w,/ ]*cards? [\w ]*(from|in) [\w' ]*graveyard") and not on_battlefield
    own = says(r"target [\w ]*you control|your graveyard|\bequip\b|enchant [\w ]* you control")
    theirs = says(r"target [\w ]*(opponent controls|you don't control)")
    holder = story.opponent(actor) if (theirs and not own) or (not own and says(_HARMFUL)) else actor

    def fits(item: Item) -> bool:
        if says(TARGETS_SPELLS) and item.used and (item is story.latest or item.is_spell):
            return item is not source
        return (permanent(item) or not on_battlefield) and (item is not source or source.zone is Zone.BATTLEFIELD)

    return Role(
        holder,
        guessed=own == theirs,
        zone=Zone.GRAVEYARD if buried else Zone.BATTLEFIELD,
        placed=buried,
        fits=fits,
        prominence=4
        if source.is_a("Equipment")
        else 3
        if source.is_spell or source.is_a("Aura") or source.activated
        else 2,
        probable=story.text.first_person and says(_HARMFUL) != says(_HELPFUL),
        animates=says(r"target [^\n]*becomes? an? [^.]*creature"),
        wanted=_sole_target(source) if story.trying is None else None,
    )


def _sole_target(source: Item) -> Filter | None:
    filters = {part.filter for ability in source.traits.abilities for part in walk(ability) if isinstance(part, Target)}
    return filters.pop() if len(filters) == 1 else None
