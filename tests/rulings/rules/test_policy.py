import pytest


@pytest.mark.parametrize("query", ["IPG 2.1", "ipg2.1.", "2.1", "missed trigger", "mised triggers", "forgot a trigger"])
def test_a_section_is_found_by_number_or_name_with_its_penalty_and_no_page_furniture(library, query):
    [section] = library.look_up(query).policy
    assert (section.label, section.penalty, section.effective) == ("IPG 2.1", "No Penalty", "2025-04-02")
    assert section.text == "Definition\nA player forgets an ability and plays on."


def test_a_missing_section_or_document_is_said_to_be_missing(library):
    assert library.look_up("ipg 2.9").suggestions == ("IPG 2.1", "IPG 2.2")
    assert "The MTR is not in the library" in library.look_up_policy("mtr 1.1").note


def test_the_guide_comes_before_the_tournament_rules(real_rules):
    sections = real_rules.look_up("slow play").policy
    assert [(section.label, section.penalty) for section in sections] == [("IPG 3.3", "Warning"), ("MTR 5.5", "")]


def test_every_published_infraction_has_a_penalty(real_rules):
    for chapter, count in ((2, 6), (3, 9), (4, 8)):
        assert all(real_rules.look_up(f"ipg {chapter}.{at + 1}").policy[0].penalty for at in range(count))


def test_a_numbered_list_is_not_taken_for_headings(real_rules):
    assert "\n4. " in real_rules.look_up("mtr 3.1").policy[0].text


def test_judging_at_regular_is_found_by_name(real_rules):
    assert real_rules.look_up("jar serious problems").policy[0].label == "JAR Serious Problems"
