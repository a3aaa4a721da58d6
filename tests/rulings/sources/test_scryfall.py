import json

import pytest

from rulings.sources.scryfall import read_card, read_cards, read_rulings
from tests.support.sources import card, shared


@pytest.fixture(scope="module")
def live():
    faults = []
    files = [shared("wire/scryfall-cards-sample.jsonl"), shared("wire/scryfall-cards-2026-07.jsonl")]
    listings = [listing for file in files for listing in read_cards(file, faults.append)]
    assert faults == []
    return {listing.card.name: listing.card for listing in listings}


def test_every_live_layout_imports_with_an_id_and_a_picture_for_each_face(live):
    assert {"prepare", "meld", "flip", "art_series", "double_faced_token", "planar"} <= {
        c.layout for c in live.values()
    }
    assert all(card.oracle_id for card in live.values())
    assert all(face.image for card in live.values() if card.kind == "card" for face in card.faces)


def test_a_reversible_card_is_one_ordinary_card(live):
    assert (live["Stitch in Time"].layout, len(live["Stitch in Time"].faces)) == ("normal", 1)


def test_extras_are_told_from_real_cards(live):
    names = ["Forest // Forest", "Undercity // The Initiative", "Urza's Construction Drone", "Lightning Bolt"]
    assert [live[name].kind for name in names] == ["art", "token", "alchemy", "card"]


def test_bans_and_prices_are_kept(live):
    assert dict(live["Lightning Bolt"].legalities)["historic"] == "banned"
    assert float(dict(live["Lightning Bolt"].prices)["usd"]) > 0


def test_live_rulings_import():
    rulings = list(read_rulings(shared("wire/scryfall-rulings-2026-07.jsonl"), pytest.fail))
    assert (rulings[0][1].date, rulings[0][1].source) == ("2022-12-08", "wotc")


def test_a_malformed_record_is_reported_by_line_and_the_rest_are_read(tmp_path):
    lines = [json.dumps(card("One", layout="unheard of", novelty=1)), "{oops", "", json.dumps(card("Two", power=[]))]
    (tmp_path / "cards.jsonl").write_text("\r\n".join([*lines, json.dumps(card("Three"))]), encoding="utf-8-sig")
    faults = []
    assert [listing.card.name for listing in read_cards(tmp_path / "cards.jsonl", faults.append)] == ["One", "Three"]
    assert faults[0].startswith("cards.jsonl, line 2: Invalid JSON") and faults[1].startswith(
        "cards.jsonl, line 4: power"
    )


def test_one_parsed_card_needs_only_a_name():
    assert read_card({"name": "Nobody", "oracle_text": "Flying"}).text == "Flying"
    with pytest.raises(ValueError, match="name: is blank"):
        read_card({"name": " "})


def test_an_array_with_a_card_on_each_line_reads_like_json_lines(tmp_path):
    (tmp_path / "cards.json").write_text(f"[\n{json.dumps(card('One'))},\n{json.dumps(card('Two'))}\n]\n")
    assert [listing.card.name for listing in read_cards(tmp_path / "cards.json", pytest.fail)] == ["One", "Two"]


def test_a_cards_text_is_the_same_however_its_spaces_quotes_and_accents_were_saved():
    saved = read_card({"name": "Jo\u0308tun\u00a0Grunt", "oracle_text": "It can’t have “{T}: Add {G}.”"})
    assert (saved.name, saved.text) == ("Jötun Grunt", 'It can\'t have "{T}: Add {G}."')
