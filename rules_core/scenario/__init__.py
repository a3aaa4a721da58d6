"""A situation, a script and what is asked of them."""

from rules_core.plugins import import_all
from rules_core.scenario.boards import judge_board

__all__ = ["judge_board"]

import_all("rules_core.engine")
import_all("rules_core.scenario.questions")
