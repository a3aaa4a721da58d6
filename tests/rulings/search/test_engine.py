import random

import pytest

from rulings.search.index import Tally, bit_set, members


def titles(hits):
    return [hit.title for hit in hits]


def test_a_half_remembered_passage_is_found_and_highlighted(library):
    hit = library.search("creature with stompign flatens stands in its way")[0]
    assert (hit.kind, hit.title) == ("rule", "702.2b")
    assert [hit.text[start:end] for start, end in hit.highlights] == [
        "creature with stomping flattens",
        "stands in its way",
    ]


def test_a_quoted_phrase_is_required_word_for_word(library):
    assert titles(library.search("“any target”")) == ["Lightning Bolt"]
    assert library.search('"target any"') == []


def test_mana_symbols_are_words(library):
    assert titles(library.search("{t} {G}")) == ["Llanowar Elves"]


@pytest.mark.parametrize(
    ("kind", "query", "title"),
    [("glossary", "stomping", "Stomping"), ("policy", "dawdles", "IPG 2.2"), ("ruling", "bonus", "Glorious Anthem")],
)
def test_a_search_can_be_limited_to_one_kind(library, kind, query, title):
    assert titles(library.search(query, kind)) == [title]


def test_a_repeated_ruling_is_one_hit(library):
    [hit] = library.search("cheaper", "ruling")
    assert (hit.other_cards, hit.ruling.date) == (2, "2024-05-06")


def test_rulings_are_searched_within_a_card_or_between_two(library):
    cards = [library.card_named(name).card for name in ("Glorious Anthem", "Humility")]
    assert titles(library.search("creatures", cards=cards[:1])) == ["Glorious Anthem"]
    assert library.search("", cards=cards)[0].text == "With Glorious Anthem, your creatures are 2/2."


@pytest.mark.parametrize("query", ["", '"', "NEAR(xq*)", "^xq: -zz", "%", "\0\ud83d", "xq " * 9000])
def test_operators_and_nonsense_are_only_text(library, query):
    assert library.search(query) == []


def test_a_tally_agrees_with_plain_addition():
    rng, tally, scores = random.Random(1), Tally(), [0] * 200
    for _ in range(30):
        chosen, weight = rng.sample(range(200), rng.randrange(40)), rng.randrange(1, 5)
        tally.add(bit_set(chosen), weight)
        for at in chosen:
            scores[at] += weight
    expected = [(score, [at for at in range(200) if scores[at] == score]) for score in sorted(set(scores) - {0})[::-1]]
    assert [(score, list(members(bits))) for score, bits in tally.levels(2**200 - 1)] == expected


def test_a_rare_word_in_a_short_query_is_not_taken_for_a_slip(real_rules):
    hits = real_rules.search("summoning sick", "rule")
    assert hits[0].title == "302.6" and not any("kick" in hit.text for hit in hits)
