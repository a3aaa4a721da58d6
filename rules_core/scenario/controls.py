"""Control experiments: a scenario with one thing taken out of it."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.scenario.model import Entry, Scenario
from rules_core.scenario.questions.blanking import blank
from rules_core.scenario.questions.verdicts import Told

MOST_CONTROLS = 10


def each_without_one_thing(scenario: Scenario) -> Iterator[Scenario]:
    """Each deed is left undone in turn, latest first, and then each card's text is blanked."""
    script = [each for each in scenario.script if not isinstance(each.ask, Told)]
    loose = replace(scenario, script=script, asks=[each for each in scenario.asks if not isinstance(each, Told)])
    deeds = [each for each in reversed(script) if each.do != "ask" and not each.tried]
    for deed in deeds[:MOST_CONTROLS]:
        yield replace(loose, script=[_unprompted(each, deed) for each in script if each is not deed])
    cards = [each for seat in scenario.seats for each in seat.cards if each.label and each.card.default.abilities]
    for card in cards[:MOST_CONTROLS]:
        blanked = replace(card, card=blank(card.card, ""), decisions={})
        seats = [replace(s, cards=[blanked if each is card else each for each in s.cards]) for s in scenario.seats]
        yield replace(loose, seats=seats)


def _unprompted(entry: Entry, undone: Entry) -> Entry:
    return replace(entry, in_response_to="") if undone.in_response_to == "" and entry.in_response_to else entry
