from rulings import Library
from rulings.records import Ruling
from rulings.related.bearing import Candidate, most_relevant
from rulings.sync import sync
from tests.support.sources import card, ruling, write_folder

TOKENS = "If a token is exiled this way, it ceases to exist and won't return to the battlefield"


def candidate(score, text):
    return Candidate(score, Ruling("Example", text, "", "wotc"))


def test_a_ruling_that_restates_a_governing_rule_moves_up():
    plain, restating = candidate(8, "It is red."), candidate(6, "Use its power as it last existed.")
    assert most_relevant([plain, restating], 2) == [plain.ruling, restating.ruling]
    assert most_relevant([plain, restating], 2, {"608.2h"}) == [restating.ruling, plain.ruling]


def test_a_weak_ruling_does_not_pad_out_a_strong_one():
    assert len(most_relevant([candidate(20, "It is red."), candidate(4, "It is blue.")], 4)) == 1


def test_rulings_are_found_by_table_talk_said_once_and_not_about_another_variant(tmp_path):
    texts = [
        f"{TOKENS}.",
        f"{TOKENS} later.",
        "In a Two-Headed Giant game, a token exiled this way is lost to both players.",
        "Whoever gains control of it gains control of its Auras.",
    ]
    cards = [card("Jailer"), *(card(f"Filler {at}") for at in range(300))]
    sync(tmp_path / "home", write_folder(tmp_path, cards, [ruling("Jailer", text) for text in texts]))
    library = Library(tmp_path / "home")

    def found(question):
        return [each.text for each in library.references(question, library.mentions(question)).rulings]

    assert found("Does a token exiled with Jailer return?") == texts[:1]
    assert found("What if they steal my Jailer?") == texts[3:]
