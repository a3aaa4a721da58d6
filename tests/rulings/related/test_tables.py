from rulings import fingerprint
from rulings.related.governing import ROUTINE
from rulings.related.phrases import BASICS, PRINCIPLES
from rulings.related.situations import SITUATIONS, situations
from rulings.related.traits import ABILITY_TRAITS, FRAME_TRAITS, QUESTION_TRAITS
from rulings.related.wording import PREDEFINED_TOKENS
from rulings.rules.glossary import SLANG
from rulings.rules.pins import pinned, table_rows
from tests.support.sources import corpus_edition


def traits_used():
    groups = (group for situation in situations() for group in (*situation.needs, situation.barred))
    return {part for group in groups for trait in group for part in trait.split("&")}


def test_every_number_in_the_tables_is_pinned_to_its_wording():
    texts = {rule.number: rule.text for rule in corpus_edition().rules}
    tables = (SLANG, *SITUATIONS, BASICS, PRINCIPLES)
    cited = {number for table in tables for _, row in table_rows(table) for number in row}
    assert pinned() == {number: fingerprint(texts[number]) for number in cited.union(ROUTINE, [PREDEFINED_TOKENS])}


def test_every_trait_is_both_defined_and_used():
    defined = {*ABILITY_TRAITS.rows, *FRAME_TRAITS.rows, *(f"?{name}" for name in QUESTION_TRAITS.rows)}
    assert {trait for trait in traits_used() if trait[0] != "="} == defined - {"commonplace"}


def test_every_keyword_in_the_tables_is_one_of_the_rules():
    titles = {
        rule.text.lower().replace(" ", "_") for rule in corpus_edition().rules if rule.number[:3] in ("701", "702")
    }
    assert {trait[1:] for trait in traits_used() if trait[0] == "="} <= titles
