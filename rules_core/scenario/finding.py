"""The answer to one ask."""

from typing import NamedTuple

from rules_core.engine.trace import Note
from rules_core.judgement import Value


class Finding(NamedTuple):
    """The answer to one ask in one playing."""

    value: Value
    sentence: str = ""  # The answer in full: "Grizzly Bears dies."
    about: tuple[object, ...] = ()  # The objects and players whose steps explain it.
    notes: tuple[Note, ...] = ()  # Steps of its own, such as why an action is illegal. They are always shown.
    rules: tuple[str, ...] = ()  # Rules that decide it, beyond those of the steps.
    reasons: tuple[Note, ...] = ()  # Why what it denies isn't so. They come before every other step.
    unexplained: bool = False  # It denies something and has no reason, as a misread question would too.
