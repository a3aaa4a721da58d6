import pytest

from rulings import Library, fingerprint
from rulings.sync import sync
from tests.support.sources import rules_text, write_folder

OLD = """
100. General
100.1. Two or more people sit down to play.
100.2. Everyone antes a card.
100.7. Shuffle well before the first turn begins. See rule 702.1.
702. Keyword Abilities
702.1. Stomping
702.1a Stomping is a static ability.
702.1b A creature with stomping flattens whatever stands in its path.
"""
NEW = """
100. General
100.1. Two or more people sit down to play.
100.3. Shuffle well before the first turn begins. See rule 702.2.
702. Keyword Abilities
702.1. Skipping
702.1a Skipping is a static ability.
702.2. Stomping
702.2a Stomping is a static ability.
702.2b A creature with stomping flattens whatever stands in its way.
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = write_folder(tmp_path_factory.mktemp("history"), rules=NEW)
    (folder / "MagicCompRules 2020.txt").write_text(rules_text(OLD, "May 5, 2020"), encoding="utf-8")
    sync(folder / "home", folder)
    return Library(folder / "home")


def test_an_edition_lists_what_it_changed(library):
    assert [(change.number, change.change) for change in library.changes()] == [
        ("100.2", "removed"),
        ("100.3", "renumbered"),
        ("702.1", "added"),
        ("702.1a", "added"),
        ("702.2", "renumbered"),
        ("702.2a", "renumbered"),
        ("702.2b", "reworded"),
    ]


def test_a_rule_is_followed_through_a_new_number_and_wording(library):
    first, second = library.history("CR 702.2b")
    assert (first.edition, first.number, second.previous_number) == ("2020-05-05", "702.1b", "702.1b")
    assert second.previous_text.endswith("path.") and second.text.endswith("way.")


def test_an_old_number_leads_to_todays_rule(library):
    assert library.look_up("100.7").note == "Rule 100.7 is now 100.3."
    assert library.look_up("702.1a").suggestions == ("702.2a",)
    assert "removed by the edition of 2025-03-01" in library.look_up("100.2").note


def test_a_citation_follows_its_rule(library):
    assert library.current_number("702.1b", fingerprint(OLD.partition("702.1b ")[2])) == "702.2b"
    assert library.current_number("555.5", fingerprint("Two or more people sit down to play.")) == "100.1"
    assert library.current_number("555.5", "00000000") == "555.5"


def test_a_fingerprint_ignores_cross_references_and_typography_but_not_wording():
    assert fingerprint("It can’t block. See rule 509.1a–c.") == fingerprint("It can't  block. See rule 510.2.")
    assert fingerprint("It deals 2 damage.") != fingerprint("It deals 3 damage.")


def test_a_real_keyword_action_is_followed_through_its_renumbering(real_rules):
    assert [revision.number for revision in real_rules.history("sacrifice")] == ["701.17", "701.21"]


def test_a_keywords_history_has_the_changes_to_its_subrules(library):
    changes = [(revision.number, revision.change) for revision in library.history("702.2")]
    assert changes == [("702.1", "earliest"), ("702.2", "renumbered"), ("702.2b", "reworded")]
