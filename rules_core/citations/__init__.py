"""Every rule that the core cites, declared once.

The code cites a rule by its number in the edition below. The fingerprint of its text finds it again in an edition
that numbers it differently, and the gist, in this project's own words, stands in for it before a first sync.
"""

from rules_core.citations import (
    basics,
    cards_and_zones,
    further_rules,
    keyword_abilities,
    keyword_actions,
    spells_and_effects,
    turn,
)

EDITION = "2026-08-07"

_AREAS = (basics, cards_and_zones, turn, spells_and_effects, keyword_actions, keyword_abilities, further_rules)
_ROWS = [line.split(" ", 2) for area in _AREAS for line in area.RULES.strip().splitlines()]
FINGERPRINTS: dict[str, str] = {number: fingerprint for number, fingerprint, _ in _ROWS}
GISTS: dict[str, str] = {number: gist for number, _, gist in _ROWS}
