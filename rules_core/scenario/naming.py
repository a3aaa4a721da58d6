"""What a scenario's names and labels refer to."""

from dataclasses import dataclass
from functools import lru_cache

from rules_core.engine.choices import Option
from rules_core.engine.state import Game, GameObject, Player
from rules_core.model.terms import COLOR_NAMES


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name with its case, spacing and typography evened out."""
    return " ".join(name.casefold().replace("’", "'").replace("−", "-").split())


@dataclass(slots=True)
class Names:
    """Labels are kept in the game's notes, as tuples of identities, so that play can bind more."""

    game: Game

    def fits(self, name: object, option: object) -> bool:
        """Whether a scenario's `name` can mean `option`."""
        if not isinstance(name, str):
            return type(name) is type(option) and name == option
        if isinstance(option, GameObject):
            return self.is_called(option, name)
        if isinstance(option, Option):
            source = getattr(option.value, "source", None) or option.value
            if name.startswith("#"):
                return isinstance(source, GameObject) and self.is_called(source, name)
            return plain(name) == plain(option.name)
        if isinstance(option, Player):
            return plain(name) == plain(option.name)
        return isinstance(option, str) and plain(name) in (plain(option), COLOR_NAMES.get(option))

    def is_called(self, obj: GameObject, name: str) -> bool:
        """An ability on the stack goes by its source's name."""
        if obj.ability is not None and obj.context is not None:
            obj = obj.context.source
        own = obj.traits.name
        if name == own:
            return True
        if name.startswith("#"):
            return obj.identity in self.game.notes.get(name, ())
        if " // " in own:
            return plain(name) in map(plain, (own, *obj.traits.names))
        if obj.card.layout == "split" and name == obj.card.name:
            return True
        return plain(name) == plain(own)

    def visible(self) -> list[GameObject]:
        """Every object outside the libraries, permanents first."""
        game = self.game
        held = [card for player in game.players for card in player.hand + player.graveyard]
        return [*game.battlefield, *game.stack, *held, *game.exile, *game.command]

    def find(self, name: str) -> list[GameObject]:
        """The cards and tokens that a name or label means now, permanents first."""
        hidden = [*self.game.phased_out, *(card for player in self.game.players for card in player.library)]
        return [obj for obj in (*self.visible(), *hidden) if obj.ability is None and self.is_called(obj, name)]

    def shown(self, name: str) -> str:
        """The name itself, or that of what a label means."""
        return next(map(str, self.find(name)), "it") if name.startswith("#") else name
