import pytest

from rules_core.engine import mana
from rules_core.errors import Illegal, Unsupported
from tests.support.board import Board
from tests.support.cards import creature, invent

ORCHARD = invent("Orchard", "Land", "{T}: Add one mana of any color that a land an opponent controls could produce.")
POOL = invent("Pool", "Land", "{T}: Add one mana of any type that a land you control could produce.")
WASTES = invent("Wastes", "Land", "{T}: Add {C}.")
VALLEY = invent("Valley", "Land", "{1}, {T}: Add {R}{G}.")
BRUSH = invent("Brush", "Land", "{T}: Add {C}.\n{T}: Add {G} or {W}. This land deals 1 damage to you.")
CRADLE = invent("Cradle", "Land", "{T}: Add {G} for each creature you control.")
RING = invent("Ring", "Artifact", "{T}: Add {C}{C}.")
PETAL = invent("Petal", "Artifact", "{T}, Sacrifice this artifact: Add one mana of any color.")
FILTER = invent("Filter", "Artifact", "{1}: Add one mana of any color.")
ELF = creature("Elf", "1/1", "{T}: Add {G}.")


def enchantment(name, text):
    return invent(name, "Enchantment", text)


DOUBLER = enchantment("Doubler", "If you tap a permanent for mana, it produces twice as much of that mana instead.")
BLIGHT = enchantment("Blight", "If a land is tapped for mana, it produces {B} instead of any other type and amount.")
FLARE = enchantment(
    "Flare", "Whenever a player taps a land for mana, that player adds one mana of any type that land produced."
)
ESSENCE = enchantment(
    "Essence",
    "Whenever a land you control is tapped for mana, add an additional one mana of any type that land produced"
    " for each other land you control with the same name as it.",
)


def spell(cost, type_line="Sorcery"):
    return invent("Spell", type_line, "You gain 1 life." if type_line == "Sorcery" else "", cost, None)


def added(end):
    return "".join(sorted(m.type for event in end.game.history if event.kind == "add mana" for m in event.detail))


def could_add(board):
    return {added(end) for end in board.outcomes()}


def can_pay(cost, *permanents, **more):
    try:
        return bool(Board(a=list(permanents), a_hand=[spell(cost)], **more).cast("Spell").outcomes())
    except Illegal:
        return False


def test_a_basic_land_type_gives_its_mana_ability():
    assert could_add(Board(a=["Forest"]).activate("Forest")) == {"G"}


def test_mana_of_an_undefined_type_is_no_mana():
    crater = invent("Crater", "Land", "{T}: Choose a color of a permanent you control. Add one mana of that color.")
    end = Board(a=[crater]).activate("Crater").play()
    assert added(end) == ""
    assert end.cited("106.5")
    assert could_add(Board(a=[crater, creature("Bear", cost="{R}{G}")]).activate("Crater")) == {"R", "G"}


def test_lands_that_refer_only_to_each_other_could_produce_nothing():
    assert could_add(Board(a=[POOL, POOL]).activate("Pool")) == {""}
    assert could_add(Board(a=[ORCHARD], b=[ORCHARD]).activate("Orchard")) == {""}


def test_could_produce_follows_a_chain_of_lands():
    end = Board(a=["Forest", ORCHARD], b=[ORCHARD]).activate("Orchard").play()
    assert added(end) == "G"
    assert end.cited("106.7")


def test_could_produce_ignores_whether_costs_could_be_paid():
    assert could_add(Board(a=[POOL, VALLEY]).activate("Pool")) == {"R", "G"}


def test_colorless_is_a_type_but_not_a_color():
    assert could_add(Board(a=[ORCHARD], b=[WASTES]).activate("Orchard")) == {""}
    assert could_add(Board(a=[POOL, WASTES]).activate("Pool")) == {"C"}


def test_could_produce_takes_replacement_effects_in_every_order():
    flood = enchantment("Flood", "If a land is tapped for mana, it produces {U} instead of any other type.")
    end = Board(a=["Forest", BLIGHT, flood]).play()
    assert mana.could_produce(end.game, end["Forest"]) == {"B", "U"}


def test_could_produce_leaves_out_mana_from_triggered_abilities():
    extra = enchantment("Extra", "Whenever you tap a land for mana, add {R}.")
    end = Board(a=["Forest", extra]).play()
    assert mana.could_produce(end.game, end["Forest"]) == {"G"}


def test_replacements_of_tapping_for_mana_compound():
    tripler = enchantment(
        "Tripler", "If you tap a permanent for mana, it produces three times as much of that mana instead."
    )
    ends = Board(a=["Forest", DOUBLER, tripler]).activate("Forest").outcomes()
    assert {added(end) for end in ends} == {"G" * 6}
    assert ends[0].cited("106.12b")


def test_a_mana_ability_without_the_tap_symbol_is_not_tapping_for_mana():
    toy = creature("Toy", "1/1", "{Q}: Add {G}.")
    assert could_add(Board(b=[(toy, {"tapped": True}), DOUBLER]).activate("Toy", by="B")) == {"G"}


def test_mana_from_a_triggered_ability_is_not_doubled():
    assert could_add(Board(a=["Forest", DOUBLER, FLARE]).activate("Forest")) == {"GGG"}


def test_nothing_triggers_on_a_land_that_produces_no_mana():
    end = Board(a=[CRADLE, FLARE]).activate("Cradle").play()
    assert added(end) == ""
    assert end.cited("106.12a")
    assert mana.is_mana_ability(end["Cradle"].traits.abilities[0])


def test_a_triggered_mana_ability_pays_for_the_spell_being_cast():
    assert can_pay("{1}{G}", "Forest", FLARE)
    assert not can_pay("{2}{G}", "Forest", FLARE)


def test_extra_mana_is_counted_by_name_and_is_of_the_types_produced():
    assert could_add(Board(a=[ESSENCE, *["Forest"] * 4, "Island"]).activate("Forest")) == {"GGGG"}
    valleys = Board(a=[ESSENCE, *[VALLEY] * 4], a_pays_freely=True).activate("Valley")
    assert could_add(valleys) == {"GGGGR", "GGGRR", "GGRRR", "GRRRR"}
    brush = Board(a=[ESSENCE, BRUSH, BRUSH]).activate("Brush", ability="{T}: Add {G} or {W}.").decide(picks=["white"])
    assert could_add(brush) == {"WW"}


@pytest.mark.parametrize(
    ("cost", "permanents", "payable"),
    [
        ("{1}{G}", ["Forest", "Island"], True),
        ("{G}{G}", ["Forest", "Island"], False),
        ("{G/U}{G}", ["Forest", "Island"], True),
        ("{2/W}", ["Forest", "Island"], True),
        ("{2/W}", ["Forest"], False),
        ("{C}", ["Forest"], False),
        ("{C}{1}", [RING], True),
        ("{R}{G}", [VALLEY, "Island"], True),
        ("{R}", [VALLEY], False),
        ("{R}{R}{G}", [VALLEY, VALLEY, "Island"], True),
        ("{R}{R}{G}{G}", [VALLEY, VALLEY, "Island"], False),
        ("{W}{B}", [BRUSH, PETAL], True),
        ("{S}", ["Forest"], False),
        ("{S}", [invent("Drift", "Snow Land", "{T}: Add {C}.")], True),
        ("{G}", [(ELF, {"summoning_sick": True})], False),
        ("{B}", ["Forest", BLIGHT], True),
        ("{W}{1}", [ELF, invent("Altar", "Artifact", "Sacrifice a creature: Add {W}.")], True),
        ("{W}{U}", ["Forest", "Forest", FILTER], True),
        ("{W}{U}{B}", ["Forest", "Forest", FILTER], False),
        ("{G}", ["Forest", BLIGHT], False),
        ("{4}", [ELF, ELF, invent("Altar", "Artifact", "Sacrifice a creature: Add {C}.")], True),
    ],
)
def test_a_cost_is_payable_exactly_when_the_sources_cover_it(cost, permanents, payable):
    assert can_pay(cost, *permanents) is payable


def test_a_payment_is_found_that_leaves_the_rest_of_the_script_payable():
    first, second = invent("First", "Artifact", cost="{1}"), invent("Second", "Artifact", "{G}: You gain 1 life.")
    board = Board(a=["Forest", "Island", second], a_hand=[first]).cast("First").activate("Second")
    assert board.play().life("A") == 21


def test_a_phyrexian_symbol_is_paid_with_mana_or_two_life():
    board = Board(a=["Island"], a_hand=[spell("{U/P}")]).cast("Spell")
    assert {end.life("A") for end in board.outcomes()} == {21, 19}


def test_restricted_mana_pays_only_for_what_it_says():
    den = invent("Den", "Land", "{T}: Add {G}. Spend this mana only to cast a creature spell.")
    assert not can_pay("{G}", den)
    assert Board(a=[den], a_hand=[creature("Bear", cost="{G}")]).cast("Bear").play().count("battlefield", "Bear") == 1


def test_doubling_unspent_mana_adds_mana_without_the_restrictions():
    den = invent("Den", "Land", "{T}: Add {R}{G}. Spend this mana only to cast creature spells.")
    cube = invent("Cube", "Artifact", "{T}: Double the amount of each type of unspent mana you have.")

    def board(cost):
        return Board(a=[den, cube], a_hand=[spell(cost)]).activate("Den").activate("Cube").cast("Spell")

    assert board("{R}{G}").play().life("A") == 21
    end = Board(a=[den, cube]).activate("Den").activate("Cube").play()
    doubled = [event.detail for event in end.game.history if event.kind == "add mana"][-1]
    assert [(each.type, each.riders) for each in doubled] == [("R", ()), ("G", ())]


def test_pools_empty_between_steps_unless_an_effect_keeps_the_mana():
    keeper = enchantment("Keeper", "You don't lose unspent green mana as steps and phases end.")
    player = Board(a=["Forest", "Island", keeper]).activate("Forest").activate("Island").at("end").play().player("A")
    assert [each.type for each in player.pool] == ["G"]


def test_an_unread_mana_source_declines_rather_than_forbids():
    odd = invent("Odd", "Land", "{T}: Add one mana of every flavor.")
    with pytest.raises(Unsupported):
        can_pay("{G}", odd)


def test_the_colors_spent_are_an_open_choice_when_the_spell_counts_them():
    text = "You gain X life, where X is the number of colors of mana spent to cast this spell."
    board = Board(a=["Forest", "Forest", "Island"], a_hand=[invent("Prism", "Sorcery", text, "{2}")]).cast("Prism")
    assert {end.life("A") for end in board.outcomes()} == {21, 22}


def test_mana_is_snow_only_if_its_own_source_is():
    drift = invent("Drift", "Snow Land", "{T}: Add {C}.")
    assert can_pay("{1}{S}", drift, FLARE)
    assert not can_pay("{S}{S}", drift, FLARE)


def test_an_outlet_that_can_sacrifice_itself_goes_last():
    works = invent("Works", "Artifact", "Sacrifice an artifact: Add {C}{C}.")
    assert can_pay("{6}", works, invent("Cog", "Artifact"), invent("Bolt", "Artifact"))


def test_a_large_combination_of_colors_is_mixed_to_suit_the_cost():
    prism = invent("Prism", "Artifact", "{1}, {T}: Add twenty mana in any combination of colors.")
    assert can_pay("{15}{W}{U}{B}{R}{R}", prism, "Forest")


def test_a_replacement_can_depend_on_the_amount_of_mana():
    text = "If a land is tapped for two or more mana, it produces {C} instead of any other type and amount."
    board = Board(a=[invent("Tomb", "Land", "{T}: Add {B}{B}."), "Forest", enchantment("Sphere", text)])
    assert could_add(board.activate("Tomb").activate("Forest")) == {"CG"}


def test_an_ability_that_also_draws_is_not_a_mana_ability():
    sphere = invent("Sphere", "Artifact", "{T}: Add {G}. Draw a card.")
    assert not mana.is_mana_ability(Board(a=[sphere]).play()["Sphere"].traits.abilities[0])
    with pytest.raises(Unsupported, match="beforehand"):
        can_pay("{G}", sphere)


def test_mana_can_trigger_an_ability_when_it_is_spent():
    text = "{T}: Add {R}. When that mana is spent to cast a sorcery spell, copy that spell."
    assert Board(a=[invent("Goggles", "Artifact", text)], a_hand=[spell("{R}")]).cast("Spell").play().life("A") == 22


def test_the_colors_spent_are_open_even_when_the_same_lands_pay():
    dual = invent("Dual", "Land — Forest Island")
    text = "You gain X life, where X is the number of colors of mana spent to cast this spell."
    board = Board(a=[dual, dual], a_hand=[invent("Prism", "Sorcery", text, "{2}")]).cast("Prism")
    assert {end.life("A") for end in board.outcomes()} == {21, 22}


def test_whether_mana_with_an_extra_effect_is_spent_is_an_open_choice():
    text = "{T}: Add {R}. When that mana is spent to cast a sorcery spell, copy that spell."
    board = Board(a=["Mountain", invent("Goggles", "Artifact", text)], a_hand=[spell("{R}")]).cast("Spell")
    assert {end.life("A") for end in board.outcomes()} == {21, 22}


def test_paying_freely_declines_when_tapping_lands_would_trigger_something():
    barbs = enchantment(
        "Barbs", "Whenever a player taps a land for mana, this enchantment deals 1 damage to that player."
    )
    with pytest.raises(Unsupported):
        Board(a=[barbs], a_hand=[spell("{G}")], a_pays_freely=True).cast("Spell").play()


def test_a_board_of_many_different_sources_is_settled_either_way():
    pairs = ["WU", "UB", "BR", "WB", "UR"]
    signets = [invent(f"Signet {a}{b}", "Artifact", f"{{1}}, {{T}}: Add {{{a}}}{{{b}}}.") for a, b in pairs]
    duals = [invent(f"Dual {a}{b}", "Land", f"{{T}}: Add {{{a}}} or {{{b}}}.") for a, b in pairs]
    assert can_pay("{2}{W}{W}{U}{U}{B}{B}{R}{R}", *signets, *duals)
    assert not can_pay("{W}{U}{B}{R}{G}", *signets, *duals)
