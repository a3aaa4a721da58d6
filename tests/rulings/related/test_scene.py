import pytest

from rulings.records import Card, Face, Match, Mention
from rulings.related.situations import matching


def numbers(library, question, *texts, type_line="Creature — Bear"):
    """The rules for a question in which each "@" is an invented card with the next of the texts."""
    places = [at for at, letter in enumerate(question) if letter == "@"]
    cards = [Card(text, "Example", (Face("Example", type_line, "{1}", text),)) for text in texts]
    mentions = [Mention(at, at + 1, (Match(card),)) for at, card in zip(places, cards, strict=True)]
    return [rule.number for rule in library.references(question, mentions).rules]


TWO_ABILITIES = "{T}: Flip a coin.\nWhenever this creature attacks, you become the monarch. Roll a d20."


@pytest.mark.parametrize(
    ("question", "first", "later"),
    [("I activate @. What happens?", "705.2", "706.2"), ("I attack with @. What happens?", "706.2", "705.2")],
)
def test_an_ability_with_no_chance_to_work_counts_for_less(real_rules, question, first, later):
    found = [*numbers(real_rules, question, TWO_ABILITIES), later]
    assert found.index(first) < found.index(later)


def test_a_keyword_is_the_kind_of_ability_that_it_stands_for(real_rules):
    exiling = "If a card would be put into a graveyard from anywhere, exile it instead."
    assert "614.6" in numbers(real_rules, "With @ out, does @ trigger?", exiling, "Afterlife 2")[:2]


def test_a_keyword_given_to_what_already_has_it_brings_the_rule_on_having_it_twice(real_rules):
    granting = "Creatures you control have lifelink."
    assert "702.15f" in numbers(real_rules, "With @ out, does the lifelink of @ stack?", granting, "Lifelink")[:3]


def test_a_keyword_that_no_named_card_has_is_on_an_unnamed_one(real_rules):
    assert "118.9a" in numbers(real_rules, "If I cascade into @, can I cast it for less?", "Evoke {U}")[:3]


def test_plain_english_is_not_a_keyword(real_rules):
    found = numbers(real_rules, "I suspect that I made a mistake. Can @ block?", "Defender")
    assert not [number for number in found if number.startswith(("701.60", "702.35"))]


def test_a_situation_on_two_cards_needs_two():
    def leads(*cards):
        return [situation.numbers[0] for situation, _ in matching(cards, {})]

    assert "616.1" in leads({"instead": 1}, {"instead": 1})
    assert "616.1" not in leads({"instead": 1, "prevent": 1}, {})


def test_a_situation_counts_as_much_as_its_weakest_part():
    weights = {each.numbers[0]: weight for each, weight in matching([{"x_cost": 1}, {"free_cast": 0.5}], {})}
    assert weights["107.3b"] == 0.5
