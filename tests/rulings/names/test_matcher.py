import pytest


def found(library, query):
    lookup = library.find_card(query)
    return lookup.status, [match.face_name for match in lookup.candidates]


@pytest.mark.parametrize(
    ("query", "face"),
    [
        ("opt", "Opt"),
        ("Recall", "Recall"),
        ("steve", "Steve"),
        ("  [[LIGHTNING  bolt]] ", "Lightning Bolt"),
        ("jotun grunt", "Jötun Grunt"),
        ("Æther Vial", "Aether Vial"),
        ("Gaea’s Cradle", "Gaea's Cradle"),
        ("illusion/reality", "Illusion"),
        ("insectile aberration", "Insectile Aberration"),
        ("Elessar, the Elfstone", "Cloudstone Curio"),
        ("bob", "Dark Confidant"),
        ("sasaya", "Sasaya, Orochi Ascendant"),
        ("liliana veil", "Liliana of the Veil"),
        ("Illusion and Reality", "Illusion"),
        ("fract ident", "Fractured Identity"),
        ("dreadmaw", "Colossal Dreadmaw"),
        ("Gleeful Sabatoge", "Gleeful Sabotage"),
        ("devler of secrest", "Delver of Secrets"),
        ("Wall of the Omens 042", "Wall of Omens"),
    ],
)
def test_a_name_is_found_however_it_is_typed(library, query, face):
    assert found(library, query) == ("found", [face])


def test_a_card_comes_before_a_face_of_the_same_name(library):
    assert library.find_card("Swords to Plowshares").matches[0].card.name == "Swords to Plowshares"


@pytest.mark.parametrize(("name", "extra"), [("Wasteland", "playtest"), ("Illusion", "token")])
def test_real_cards_come_before_extras_which_can_still_be_found(library, name, extra):
    assert [match.card.kind for match in library.find_card(name).matches] == ["card", extra]
    assert library.find_card(f"{name} {extra}").matches[0].card.kind == extra


def test_either_face_has_the_cards_rulings(library):
    [match] = library.find_card("Insectile Aberration").matches
    assert (match.face, len(library.rulings(match.card))) == (1, 1)
    assert library.card_with_id(match.card.oracle_id) == match.card


def test_close_calls_are_a_choice_with_the_most_played_first(library):
    assert found(library, "jace") == ("ambiguous", ["Jace, the Mind Sculptor", "Jace Beleren"])
    assert found(library, "isamaru") == ("ambiguous", ["Isamaru, Hound of Konda", "Isamaru"])
    assert found(library, "great wale") == ("ambiguous", ["Great Wall", "Great Whale"])


@pytest.mark.parametrize(
    "query", ["", "  ", "?!", "pizza tonight", "pogatog", "\0", "\ud83d", "'; DROP--", "opt " * 99]
)
def test_nonsense_finds_nothing(library, query):
    assert found(library, query) == ("none", [])


def test_an_exact_name_is_never_a_nickname_or_a_near_miss(library):
    assert library.card_named("GRIZZLY bears").card.name == "Grizzly Bears"
    assert [library.card_named(name) for name in ("bolt", "Grizly Bears", "Sasaya")] == [None] * 3


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("lig", ["Lightning Bolt", "Lightning Helix", "Lightning Axe"]),
        ("recall", ["Recall", "Ancestral Recall"]),
        ("mind scu", ["Jace, the Mind Sculptor"]),
        ("grizly b", ["Grizzly Bears"]),
    ],
)
def test_completion_offers_the_whole_name_then_the_most_played(library, typed, names):
    assert library.complete_card(typed) == names
