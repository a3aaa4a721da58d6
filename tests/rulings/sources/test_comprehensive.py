import random
import re

import pytest

from rulings import SyncError
from rulings.sources.comprehensive import parse_edition, read_edition
from tests.support.sources import RULES, SHARED, rules_text, shared

TEXT = rules_text(RULES)
EDITIONS = ["2022-11-18", "2023-11-17", "2024-08-02", "2025-02-07", "2025-11-14", "2026-01-16", "2026-06-19"]


def test_rules_keep_their_examples_and_the_contents_are_not_rules():
    edition = parse_edition(TEXT)
    assert edition.effective == "2025-03-01"
    assert [rule.number for rule in edition.rules[:5]] == ["1", "100", "100.1", "100.1a", "100.1b"]
    assert edition.rules[3].examples == ("Ann and Bo sit down.",)
    assert [(term.name, term.text) for term in edition.glossary] == [("Stomping", "See rule 702.2, “Stomping.”")]


@pytest.mark.parametrize("line", ["100.1. Words.", "100.1 Words.", "100.1.Words.", "100.1.\xa0Words."])
def test_a_misprinted_number_still_starts_a_rule(line):
    assert [(rule.number, rule.text) for rule in parse_edition(rules_text(line)).rules] == [("100.1", "Words.")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \r\n\r\n"])
def test_however_the_file_was_saved_it_reads_the_same(tmp_path, encoding, line_end):
    (tmp_path / "rules.txt").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_edition(tmp_path / "rules.txt") == parse_edition(TEXT)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (TEXT[: TEXT.index("702.2b")].encode(), "cut off"),
        (TEXT[: TEXT.rindex("Credits")].encode(), "cut off"),
        (b"<html>Not found</html>", "no effective date"),
        (TEXT.encode("cp1252"), "Save it as UTF-8"),
    ],
)
def test_a_file_that_is_not_a_whole_edition_is_refused_with_the_reason(tmp_path, data, reason):
    (tmp_path / "rules.txt").write_bytes(data)
    with pytest.raises(SyncError, match=reason):
        read_edition(tmp_path / "rules.txt")


@pytest.mark.parametrize(
    "name", [*(f"older-rules/MagicCompRules-{date}.txt" for date in EDITIONS), "corpus/MagicCompRules-2026-08-07.txt"]
)
def test_no_rule_example_or_term_of_a_published_edition_is_lost(name):
    edition = read_edition(shared(name))
    text = "\n".join((SHARED / name).read_bytes().decode("utf-16" if "2022" in name else "utf-8").splitlines())
    assert [rule.number for rule in edition.rules if "." in rule.number] == re.findall(r"(?m)^\d{3}\.\d+[a-z]*", text)
    assert sum(len(rule.examples) for rule in edition.rules) == len(re.findall(r"(?m)^Example:", text))
    glossary = text.rpartition("\nGlossary\n")[2].rpartition("\nCredits\n")[0]
    terms = [" ".join(entry.split("\n")[0].split()) for entry in re.split(r"\n\s*\n", glossary.strip())]
    assert [term.name for term in edition.glossary] == terms


def test_mangled_text_gives_an_edition_or_a_reason_and_never_a_crash():
    rng, lines, parsed = random.Random(7), TEXT.splitlines(), 0
    scraps = ["Glossary", "Credits", "Example:", "100.1", "999.9999zz x", "1.", "\0", "٣٣٣.٣ x", "." * 300, "“"]
    for _ in range(1500):
        mangled = lines.copy()
        for _ in range(rng.randrange(1, 6)):
            at = rng.randrange(len(mangled))
            cut = mangled[at][: rng.randrange(30)]
            mangled[at : at + 1] = rng.choice(
                [[], [cut], [cut + rng.choice(scraps)], [rng.choice(lines + scraps), cut]]
            )
        try:
            numbers = [rule.number for rule in parse_edition("\n".join(mangled)).rules]
        except ValueError as error:
            assert str(error).startswith("it ")
        else:
            parsed += 1
            assert len(set(numbers)) == len(numbers) and "".join(numbers).isascii()
    assert parsed > 500
