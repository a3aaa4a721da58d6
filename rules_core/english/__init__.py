"""Questions in English, read into scenarios and judged."""

from rules_core.english.judging import judge
from rules_core.english.reading.tree import Mention
from rules_core.oracle.compiler import load_grammar
from rules_core.plugins import import_all

__all__ = ["Mention", "judge"]

load_grammar()
import_all(__name__)
