"""The ways in which the core stops short of an answer."""


class Invalid(Exception):
    """The request itself is malformed."""


class Unsupported(Exception):
    """The answer would rest on something that the core can't read or play. The message is shown to the user."""


class TooComplex(Unsupported):
    """The fixed bound on work was reached."""


class Illegal(Exception):
    """The rules forbid an action. The message says why, and `rules` cites them."""

    def __init__(self, reason: str, *rules: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rules = rules
