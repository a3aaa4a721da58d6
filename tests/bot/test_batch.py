import json
from io import BytesIO

import pytest

from bot.assistant import Assistant
from bot.batch import serve
from rulings.sync import sync
from tests.support.club import BOLT, CARDS, OPEN_CHOICE, RULINGS
from tests.support.sources import card, corpus_edition, write_folder

SCENARIO = {
    "players": {
        "A": {"battlefield": [{"card": "Mountain"}], "hand": [{"card": "Lightning Bolt"}]},
        "B": {"life": 5},
    },
    "script": [{"turn": 1, "step": "main1", "player": "A", "do": "cast", "card": "Lightning Bolt", "targets": ["B"]}],
    "stop": {"turn": 1, "step": "end"},
    "ask": [{"get": "life", "player": "B"}],
}


def replies(assistant, *requests):
    lines = [request if isinstance(request, bytes) else json.dumps(request).encode() for request in requests]
    serve(assistant, BytesIO(b"\r\n".join(lines)), written := BytesIO())
    return [json.loads(line) for line in written.getvalue().splitlines()]


def test_each_kind_of_request_gets_its_reply_in_order(assistant):
    nonsense = card("Odd", text="Flying\nWhenever you glorp, draw a card.", power="1", toughness="1")
    found, unsure, missing, search, read, board = replies(
        assistant,
        {"card": "grizly bears", "id": 7.0},
        {"card": "orla"},
        {"card": "zzqx"},
        {"search": "flattens whatever", "kind": " Rule", "limit": 1},
        {"read": nonsense},
        {"board": SCENARIO},
    )
    assert (found["status"], found["names"], found["id"]) == ("found", ["Grizzly Bears"], 7)
    assert (unsure["status"], len(unsure["names"]), missing["status"], missing["names"]) == ("ambiguous", 2, "none", [])
    assert [(hit["kind"], hit["title"]) for hit in search["hits"]] == [("rule", "702.2b")]
    assert read["unread"] == ["Whenever you glorp, draw a card."]
    assert (board["status"], board["outcomes"]) == ("computed", [[2]])


def test_only_a_computed_answer_has_a_verdict(assistant):
    answers = replies(assistant, {"ask": BOLT, "details": True}, {"ask": OPEN_CHOICE}, {"ask": "Why is stomping?"})
    assert [(a["status"], a["verdict"]) for a in answers] == [
        ("computed", "yes"),
        ("depends", None),
        ("references", None),
    ]
    assert answers[0]["cards"] == ["Lightning Bolt", "Grizzly Bears"]
    assert any("704.5g" in step["rules"] for step in answers[0]["trace"])
    assert answers[2]["rules"][0].startswith("702.2")


def test_history_policy_legality_and_prices_are_there_too(assistant):
    history, changes, policy, rule, bolt, between = replies(
        assistant,
        {"history": "702.2b"},
        {"changes": "2025"},
        {"policy": "slow play"},
        {"rule": "100.1"},
        {"card": "lightning bolt", "details": True},
        {"search": "", "cards": ["lightning bolt", "grizzly bears"]},
    )
    assert [revision["number"] for revision in history["revisions"]] == ["702.7b", "702.2b"]
    assert history["revisions"][1] in changes["revisions"]
    assert policy["policy"][0]["penalty"] == "Warning"
    assert ([sub["number"] for sub in rule["rules"][0]["subrules"]], rule["edition"]) == (
        ["100.1a", "100.1b"],
        "2025-03-01",
    )
    assert (bolt["card"]["legalities"]["historic"], bolt["card"]["prices"]["usd"]) == ("banned", "1.25")
    assert between["hits"][0]["text"].startswith("Lightning Bolt deals enough")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"not json", "isn't valid JSON"),
        (b'{"card": "\xff"}', "isn't valid JSON"),
        (b"[" * 100_000, "at most 32 levels"),
        (b'"' + b"x" * 3_000_000 + b'"', "at most 1,000,000 bytes"),
        ([], "exactly one of"),
        ({"card": "a", "ask": "b"}, "exactly one of"),
        ({"card": 5}, "card: "),
        ({"card": "x" * 301}, "at most 300 characters"),
        ({"search": "a", "knid": "rule"}, "knid: There is no such field"),
        ({"read": []}, "Scryfall card object"),
        ({"board": {"players": 3}}, "malformed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_an_error_and_the_program_goes_on(assistant, line, cause):
    error, after = replies(assistant, line, b"", {"card": "mountain\ud800\x00"})
    assert (error["status"], cause in error["message"], after["names"]) == ("error", True, ["Mountain"])


def test_citations_follow_an_edition_that_numbers_a_rule_differently(tmp_path):
    [lethal_damage] = [rule.text for rule in corpus_edition().rules if rule.number == "704.5g"]
    moved = f"1. Basics\n100. General\n100.1. Play.\n7. Extras\n704. Actions\n704.5. These:\n704.5k {lethal_damage}"
    sync(tmp_path / "home", write_folder(tmp_path, CARDS, RULINGS, moved))
    [answer] = replies(Assistant.open(tmp_path / "home"), {"ask": BOLT})
    assert answer["rules"][0] == "704.5k"
    assert "704.5g" not in json.dumps(answer)


def test_several_answers_make_one_verdict_only_if_they_agree(assistant):
    story = "I cast Lightning Bolt on their Grizzly Bears. Does it die?"
    asked = ({"ask": f"{story} Does it go to {place}?"} for place in ("the graveyard", "exile"))
    assert [each["verdict"] for each in replies(assistant, *asked)] == ["yes", "yes, no"]


def test_an_accent_is_read_the_same_composed_or_not(assistant):
    asked = (
        {"ask": f"{name} casts Lightning Bolt on Al's Grizzly Bears. Does it die?"} for name in ("Zoë", "Zoe\u0308")
    )
    assert [each["verdict"] for each in replies(assistant, *asked)] == ["yes", "yes"]
