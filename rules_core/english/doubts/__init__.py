"""A verdict stands only if it rests on what the question says, and not on what it leaves out or what was dropped."""

from rules_core.english.doubts.attempts import unsafe_refusal
from rules_core.english.doubts.denials import unsafe_denial
from rules_core.english.doubts.lacks import stated_lacks
from rules_core.english.doubts.moments import untimely
from rules_core.english.doubts.signs import is_negative

__all__ = ["is_negative", "stated_lacks", "unsafe_denial", "unsafe_refusal", "untimely"]
