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
    uneventful: bool = False  # It says only that something isn't so, as a misread question would too.
