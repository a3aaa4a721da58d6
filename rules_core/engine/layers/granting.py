"""Granted abilities that speak of the object granting them, or of what was chosen for it (201.5a, 607.2d)."""

from dataclasses import field

from rules_core.engine.dispatch import CONDITIONS, SELECTORS
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, Entity, GameObject
from rules_core.model.abilities import Ability, Keyword
from rules_core.model.changes import Granter, HasChosenMode
from rules_core.model.filters import AnyOf, HasChosen, HasColor, HasType, Named
from rules_core.model.node import Filter, Node, Selector, map_children, node, walk
from rules_core.model.selectors import ChosenPlayer

Abilities = tuple[Ability, ...]

_TESTS = {"color": HasColor, "name": Named, "creature type": HasType, "land type": HasType, "card type": HasType}


@node
class Particular(Selector):
    entity: Entity | None = field(hash=False)


@SELECTORS.of(Particular)
def _particular(selector: Particular, context: Context) -> list[Entity]:
    return [] if selector.entity is None else [selector.entity]


@CONDITIONS.of(HasChosenMode)
def _has_chosen_mode(condition: HasChosenMode, context: Context) -> bool:
    return bool(context.source.notes.get(("chosen", "mode")) == condition.word)


@by_identity
def _speak_of_granter(abilities: Abilities) -> bool:
    return any(
        isinstance(part, Granter) or (isinstance(ability, Keyword) and isinstance(part, HasChosen | ChosenPlayer))
        for ability in abilities
        for part in walk(ability)
    )


def as_granted(abilities: Abilities, granter: GameObject) -> Abilities:
    """The same objects each time while nothing has changed, since an effect is known by its ability's identity."""
    if not _speak_of_granter(abilities):
        return abilities
    granted = tuple(map_children(each, _Substitution(granter, isinstance(each, Keyword))) for each in abilities)
    if granter.notes.get(("grants", id(abilities))) != granted:
        granter.notes["grants", id(abilities)] = granted
    known: Abilities = granter.notes["grants", id(abilities)]
    return known


class _Substitution:
    def __init__(self, granter: GameObject, choices_too: bool) -> None:
        self.granter, self.choices_too = granter, choices_too

    def __call__(self, part: Node) -> Node:
        if isinstance(part, Granter):
            return Particular(self.granter)
        if self.choices_too and isinstance(part, ChosenPlayer):
            return Particular(self.granter.notes.get(("chosen", "player")))
        if self.choices_too and isinstance(part, HasChosen):
            return self._chosen(part.quality)
        return map_children(part, self)

    def _chosen(self, quality: str) -> Filter:
        notes = self.granter.notes
        made = (what for what in _TESTS if what.endswith(quality) and ("chosen", what) in notes)
        return AnyOf(tuple(_TESTS[what](notes["chosen", what]) for what in made))
