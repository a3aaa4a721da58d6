"""Reading a card is a claim that the engine can play it."""

import random

from rules_core.oracle.compiler import compile_card
from tests.support.cards import corpus_records, printed
from tests.support.sweep import fault


def test_a_sample_of_the_cards_read_whole_plays_without_an_exception():
    legal = [record for record in corpus_records() if "legal" in record.get("legalities", {}).values()]
    cards = [compile_card(printed(record)) for record in random.Random(3).sample(legal, 150)]
    whole = [card for card in cards if not card.unread]
    assert len(whole) > 50
    assert {card.name: found for card in whole if (found := fault(card))} == {}
