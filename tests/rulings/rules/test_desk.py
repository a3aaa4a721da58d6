import pytest


def numbers(lookup):
    return [rule.number for rule in lookup.rules]


@pytest.mark.parametrize(
    "typed", ["702.2b", "702.2b.", "CR 702.2B", "rule 702.2.b", "(702.2 b)", "cr702,2b", "702.2(b)"]
)
def test_a_number_is_read_as_people_type_it(library, typed):
    assert numbers(library.look_up(typed)) == ["702.2b"]


def test_a_rule_comes_whole_with_its_heading_and_references(library):
    rule = library.rule("100.1")
    assert [(part.number, part.examples) for part in rule.subrules] == [
        ("100.1a", ("Ann and Bo sit down.",)),
        ("100.1b", ()),
    ]
    assert (rule.references, library.rule("702.2b").heading) == (["702.2"], "Stomping")


def test_a_chapter_lists_its_sections(library):
    assert [rule.number for rule in library.rule("1").flattened()] == ["1", "100"]


def test_a_missing_number_offers_its_neighbours(library):
    lookup = library.look_up("100.2")
    assert (lookup.status, lookup.note, lookup.suggestions) == (
        "none",
        "There is no rule 100.2.",
        ("100", "100.1", "100.3"),
    )


@pytest.mark.parametrize(
    ("term", "number"),
    [
        ("deaftouch", "702.2"),
        ("cda", "604.3"),
        ("SBAs", "704.3"),
        ("apnap", "101.4"),
        ("fizzles", "608.2b"),
        ("blink", "400.7"),
        ("the legend rule", "704.5j"),
        ("landfall", "207.2c"),
        ("mana abilities", "605.1a"),
        ("phasing", "702.26"),
        ("protection from red", "702.16"),
        ("saga", "714.1"),
    ],
)
def test_a_term_leads_to_the_rule_that_answers(real_rules, term, number):
    assert numbers(real_rules.look_up(term))[0] == number


@pytest.mark.parametrize("query", ["", "?", "asdfgh", "%", "\ud83d", "x" * 9000])
def test_nonsense_finds_nothing(library, query):
    assert library.look_up(query).status == "none"


def test_every_completion_finds_something(real_rules):
    for typed in ("70", "702.1", "dea", "ipg 2", "missed", "jar", "mtr app"):
        choices = real_rules.complete_rule(typed)
        assert choices and all(real_rules.look_up(query).status == "found" for _, query in choices), typed
