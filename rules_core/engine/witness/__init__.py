"""What nearly happened, recorded while the game is still as it was then. Only a question's playing has a witness."""

from rules_core.engine.witness.watching import Witness

__all__ = ["Witness"]
