"""A scenario as it would be if one card did nothing."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Keyword
from rules_core.model.cards import Card
from rules_core.scenario.model import Entry, Placement, Scenario


def without(scenario: Scenario, label: str, keyword: str = "", *, active: bool) -> Scenario:
    """With the card's text blank, or only its `keyword` gone. If it is `active`, it isn't cast either."""
    cards = [each for seat in scenario.seats for each in seat.cards if each.label == label]

    def blanked(placement: Placement) -> Placement:
        return replace(placement, card=blank(placement.card, keyword), decisions={})

    def is_its_doing(entry: Entry) -> bool:
        cast = entry.do == "cast" and any(entry.card in each.card.default.names for each in cards)
        return not keyword and ((entry.do == "activate" and entry.card == label) or (cast and active))

    def unprompted(entry: Entry) -> Entry:
        """What was done in response to it is simply done."""
        orphaned = not keyword and entry.in_response_to == label and (active or entry.to_ability)
        return replace(entry, in_response_to="", to_ability=False) if orphaned else entry

    seats = [
        replace(seat, cards=[blanked(each) if each in cards else each for each in seat.cards])
        for seat in scenario.seats
    ]
    script = [unprompted(entry) for entry in scenario.script if not is_its_doing(entry)]
    return replace(scenario, seats=seats, script=script)


def blank(card: Card, keyword: str) -> Card:
    def is_kept(ability: Ability) -> bool:
        name = ability.name if isinstance(ability, Keyword) else ""
        return name != keyword if keyword else name == "enchant"

    faces = [replace(face, abilities=tuple(filter(is_kept, face.abilities))) for face in (card.default, *card.faces)]
    return replace(card, default=faces[0], faces=tuple(faces[1:]), unread=card.unread if keyword else ())
