import pytest

from rules_core.errors import Illegal
from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR = creature("Bear")
ZAP = invent("Zap", "Instant", "Zap deals 2 damage to any target.")
CANCEL = invent("Cancel", "Instant", "Counter target spell.")


def heal(keyword, cost="{0}", text="You gain 1 life."):
    return invent("Heal", "Sorcery", f"{keyword}\n{text}", cost)


def is_illegal(board):
    with pytest.raises(Illegal):
        board.outcomes()
    return True


def test_a_kicked_spell_costs_more_and_does_more():
    spell = heal("Kicker {1}", text="You gain 1 life. If this spell was kicked, you gain 5 life.")
    assert {end.life("A") for end in Board(a=["Forest"], a_hand=[spell]).cast("Heal").outcomes()} == {21, 26}
    assert Board(a_hand=[spell]).cast("Heal").play().life("A") == 21


def test_multikicker_is_paid_once_for_each_yes():
    text = "Multikicker {1}\nThis creature enters with a +1/+1 counter on it for each time it was kicked."
    board = Board(a=["Forest"] * 3, a_hand=[creature("Pack", text=text)]).cast("Pack")
    assert board.decide(yes_no=[True, True, False]).play().size("Pack") == "4/4"


def test_a_spell_cast_with_flashback_is_exiled_even_if_countered():
    board = Board(a_graveyard=[heal("Flashback {0}", "{9}")], a_hand=[CANCEL]).cast("Heal", using="flashback")
    assert board.cast("Cancel", "Heal", respond=True).play().count("exile", "Heal") == 1


def test_granted_flashback_costs_the_mana_cost_and_exiles():
    text = (
        "Target instant or sorcery card in your graveyard gains flashback until end of turn."
        " The flashback cost is equal to its mana cost."
    )
    board = Board(a_graveyard=[ZAP], a_hand=[invent("Recall", "Sorcery", text)]).cast("Recall", "Zap").cast("Zap", "B")
    end = board.play()
    assert (end.life("B"), end.count("exile", "Zap")) == (18, 1)


def test_buyback_returns_the_card_only_if_it_resolves():
    def board():
        return Board(a_hand=[heal("Buyback {0}"), CANCEL]).cast("Heal", using="buyback")

    assert board().play().count("hand", "Heal") == 1
    assert board().cast("Cancel", "Heal", respond=True).play().count("graveyard", "Heal") == 1


def test_convoke_pays_colored_mana_with_a_creature_of_that_color():
    spell = heal("Convoke", "{1}{G}")
    assert Board(a=[BEAR, creature("Elf", cost="{G}")], a_hand=[spell]).cast("Heal").play().life("A") == 21
    assert is_illegal(Board(a=[BEAR, BEAR], a_hand=[spell]).cast("Heal"))


def test_delve_and_improvise_pay_only_generic_mana():
    board = Board(a=["Island"], a_graveyard=[BEAR] * 3, a_hand=[heal("Delve", "{2}{U}")]).cast("Heal")
    assert board.play().count("exile") == 2
    assert is_illegal(Board(a=[invent("Rock", "Artifact", cost="{U}")], a_hand=[heal("Improvise", "{U}")]).cast("Heal"))


def test_affinity_counts_only_your_permanents():
    rock, spell = invent("Rock", "Artifact"), heal("Affinity for artifacts", "{2}")
    assert Board(a=[rock, rock], a_hand=[spell]).cast("Heal").play().life("A") == 21
    assert is_illegal(Board(a=[rock], b=[rock], a_hand=[spell]).cast("Heal"))


def test_a_morph_is_a_nameless_two_two_until_turned_up_without_the_stack():
    ox = creature("Ox", "5/5", "Megamorph {1}", "{9}")
    board = Board(a=["Forest"] * 4, a_hand=[(ox, {"label": "#ox"})]).cast("Ox", using="morph")
    assert (board.play().size("#ox"), board.play()["#ox"].traits.name) == ("2/2", "")
    assert board.activate("#ox").play().size("Ox") == "6/6"


def test_a_bestowed_aura_becomes_a_creature_when_it_has_no_host():
    nymph = invent("Nymph", "Enchantment Creature — Nymph", "Bestow {0}", size="1/1")
    for respond in (True, False):
        board = Board(a=[BEAR], a_hand=[nymph, ZAP]).cast("Nymph", "Bear", using="bestow")
        assert board.cast("Zap", "Bear", respond=respond).play().size("Nymph") == "1/1"


def test_an_overloaded_spell_affects_each_and_targets_nothing():
    spell = heal("Overload {0}", "{9}", "Destroy target creature you don't control.")
    board = Board(a=[BEAR], b=[BEAR, creature("Troll", text="Hexproof")], a_hand=[spell]).cast("Heal", using="overload")
    assert board.play().count("battlefield") == 1


@pytest.mark.parametrize(("keyword", "zone"), [("Evoke", "graveyard"), ("Dash", "hand"), ("Warp", "exile")])
def test_a_creature_cast_cheaply_does_not_stay(keyword, zone):
    board = Board(a_hand=[creature("Ox", text=f"{keyword} {{0}}", cost="{9}")]).cast("Ox", using=keyword.lower())
    assert board.at("end").play().count(zone, "Ox") == 1


def test_a_blitzed_creature_has_haste_and_draws_when_it_is_sacrificed():
    board = Board(a_hand=[creature("Ox", text="Blitz {0}", cost="{9}")]).cast("Ox", using="blitz").attack("Ox")
    end = board.at("end").play()
    assert (end.life("B"), end.count("graveyard", "Ox"), end.count("hand")) == (18, 1, 1)


def test_emerge_is_reduced_by_the_sacrificed_creatures_mana_value():
    board = Board(a=["Forest", creature("Ox", cost="{4}")], a_hand=[creature("Horror", text="Emerge {5}", cost="{9}")])
    end = board.cast("Horror", using="emerge").play()
    assert (end.count("graveyard", "Ox"), end.count("battlefield", "Horror")) == (1, 1)


def test_madness_casts_the_discarded_card_or_puts_it_into_the_graveyard():
    loot = invent("Loot", "Artifact", "Discard a card: Scry 0.")
    ends = Board(a=[loot], a_hand=[heal("Madness {0}", "{9}")]).at("upkeep").activate("Loot").outcomes()
    assert {(end.life("A"), end.count("graveyard", "Heal")) for end in ends} == {(21, 1), (20, 1)}


def test_a_miracle_is_cast_as_the_first_card_drawn():
    board = Board(b_library=[heal("Miracle {0}", "{9}")]).at("draw", 2).decide("B", yes_no=[True])
    assert board.play().life("B") == 21


def test_storm_counts_only_the_spells_cast_before_it():
    board = Board(a_hand=[BEAR, heal("Storm"), ZAP]).cast("Bear").cast("Heal").cast("Zap", "B", respond=True)
    assert board.play().life("A") == 22


def test_cascade_casts_the_first_cheaper_card_and_buries_the_rest():
    library = ["Forest", creature("Ox", cost="{2}"), creature("Elf", cost="{1}"), "Island"]
    board = Board(a=["Forest"] * 2, a_hand=[heal("Cascade", "{2}")], a_library=library).cast("Heal")
    end = board.decide(yes_no=[True]).outcomes()[0]
    assert (end.count("battlefield", "Elf"), end.count("exile"), str(end.player("A").library[0])) == (1, 0, "Island")


def test_a_discovered_card_that_is_not_cast_goes_to_hand():
    board = Board(a_hand=[invent("Dig", "Sorcery", "Discover 3.")], a_library=[BEAR]).cast("Dig")
    assert board.decide(yes_no=[False]).play().count("hand", "Bear") == 1


def test_rebound_casts_it_once_more_in_your_next_upkeep():
    end = Board(a_hand=[heal("Rebound")]).cast("Heal").at("main1", 5).decide(yes_no=[True]).play()
    assert (end.life("A"), end.count("graveyard", "Heal")) == (22, 1)


def test_a_suspended_creature_arrives_with_haste_when_its_time_is_up():
    board = Board(a_hand=[creature("Ox", text="Suspend 2—{0}", cost="{9}")]).activate("Ox").decide(yes_no=[True])
    assert board.at("main1", 3).play().count("exile", "Ox") == 1
    assert board.at("main1", 5).play()["Ox"].traits.has("haste")


@pytest.mark.parametrize("keyword", ["Foretell {0}", "Plot {2}"])
def test_a_card_set_aside_is_cast_only_on_a_later_turn(keyword):
    def board():
        return Board(a=["Forest"] * 2, a_hand=[heal(keyword, "{9}")]).activate("Heal")

    assert is_illegal(board().cast("Heal"))
    assert board().at("main1", 3).cast("Heal").play().life("A") == 21


def test_split_second_stops_spells_but_not_itself():
    board = Board(a_hand=[heal("Split second"), CANCEL]).cast("Heal")
    assert board.play().life("A") == 21
    assert is_illegal(board.cast("Cancel", "Heal", respond=True))


def test_entwine_chooses_every_mode():
    spell = heal("Entwine {0}", text="Choose one —\n• You gain 1 life.\n• You gain 2 life.")
    assert Board(a_hand=[spell]).cast("Heal", using="entwine").play().life("A") == 23


def test_a_prototype_has_its_smaller_size_and_color():
    golem = invent("Golem", "Artifact Creature — Golem", "Prototype {G} — 1/1", "{9}", "8/8")
    end = Board(a=["Forest"], a_hand=[golem]).cast("Golem", using="prototype").play()
    assert (end.size("Golem"), end["Golem"].traits.colors) == ("1/1", {"G"})


def test_a_gift_is_given_before_the_rest_of_the_spell():
    end = Board(a_hand=[heal("Gift a card")]).cast("Heal", using="gift").play()
    assert (end.count("hand", player="B"), end.life("A")) == (1, 21)


def test_escape_exiles_other_cards_and_can_bring_counters():
    text = "Escape—{0}, Exile two other cards from your graveyard.\nThis creature escapes with a +1/+1 counter on it."
    ox = creature("Ox", text=text, cost="{9}")
    assert Board(a_graveyard=[ox, BEAR, BEAR]).cast("Ox").play().size("Ox") == "3/3"
    assert is_illegal(Board(a_graveyard=[ox, BEAR]).cast("Ox"))


def test_a_card_that_gains_suspend_counts_down():
    ox = creature("Ox", text="When this creature dies, exile it with a time counter on it and it gains suspend.")
    board = Board(a=[ox], a_hand=[ZAP]).cast("Zap", "Ox").at("main1", 3).decide(yes_no=[True])
    assert board.play()["Ox"].traits.has("haste")


def test_spree_charges_for_each_mode():
    def board(lands):
        spell = heal("Spree", text="+ {1} — You gain 1 life.\n+ {2} — You gain 2 life.")
        return Board(a=["Forest"] * lands, a_hand=[spell]).cast("Heal").decide(modes=[1, 2])

    assert board(3).play().life("A") == 23
    assert is_illegal(board(2))


def test_a_spliced_card_adds_its_text_and_stays_in_hand():
    rite = invent("Rite", "Instant — Arcane", "Target player loses 1 life.")
    ray = invent("Ray", "Instant — Arcane", "Ray deals 2 damage to any target.\nSplice onto Arcane {0}")
    end = Board(a_hand=[rite, ray]).cast("Rite", "A", "B").decide(yes_no=[True]).play()
    assert (end.life("A"), end.life("B"), end.count("hand", "Ray")) == (19, 18, 1)


def test_a_merged_creature_has_every_ability_and_dies_as_all_its_cards():
    beast = creature("Beast", "1/1", "Mutate {0}\nWhenever this creature mutates, you gain 1 life.", "{9}")
    board = Board(a=[creature("Bird", text="Flying")], a_hand=[beast, ZAP]).cast("Beast", "Bird", using="mutate")
    end = board.decide(yes_no=[True]).play()
    assert (end.size("Beast"), end["Beast"].traits.has("flying"), end.life("A")) == ("1/1", True, 21)
    assert board.cast("Zap", "Beast").play().count("graveyard") == 3


def test_a_sneaking_creature_takes_an_unblocked_attackers_place():
    board = Board(a=[BEAR], a_hand=[creature("Ninja", "5/5", "Sneak {0}", "{9}")]).attack("Bear")
    end = board.at("declare_blockers").cast("Ninja", using="sneak").at("end_combat").play()
    assert (end.life("B"), end.count("hand", "Bear")) == (15, 1)


def test_cleave_removes_the_words_in_brackets():
    spell = heal("Cleave {0}", text="Destroy target [attacking] creature.")
    assert is_illegal(Board(b=[BEAR], a_hand=[spell]).cast("Heal", "Bear"))
    assert Board(b=[BEAR], a_hand=[spell]).cast("Heal", "Bear", using="cleave").play().count("battlefield") == 0


def test_a_compleated_planeswalker_has_less_loyalty_only_as_it_enters():
    walker = invent("Walker", "Planeswalker — Test", "Compleated\n+2: You gain 1 life.", "{G/P}", loyalty="5")
    assert Board(a_hand=[walker]).cast("Walker").activate("Walker").play()["Walker"].counters["loyalty"] == 5


def test_another_player_can_assist_with_generic_mana_only():
    assert Board(a=["Island"], b=["Forest"], a_hand=[heal("Assist", "{1}{U}")]).cast("Heal").play()["Forest"].tapped
    assert is_illegal(Board(a=["Forest"], b=["Island"], a_hand=[heal("Assist", "{1}{U}")]).cast("Heal"))


def test_an_epic_spell_repeats_each_upkeep_and_stops_other_spells():
    board = Board(a_hand=[heal("Epic"), BEAR]).cast("Heal").at("main1", 5)
    assert board.play().life("A") == 23
    assert is_illegal(board.cast("Bear"))


def test_ripple_casts_cards_of_the_same_name():
    spell = heal("Ripple 2")
    board = Board(a_hand=[spell], a_library=["Forest", spell, "Island"]).cast("Heal")
    assert board.decide(yes_no=[True, True, False]).play().life("A") == 22


def test_a_cheaper_cost_is_fallen_back_on_when_the_mana_cost_is_out_of_reach():
    def board():
        return Board(a=["Mountain"], a_hand=[heal("Spectacle {R}", "{5}"), ZAP])

    assert board().cast("Zap", "B").cast("Heal").play().life("A") == 21
    assert is_illegal(board().cast("Heal"))


def test_each_of_two_kickers_has_its_own_effect():
    text = "If this spell was kicked with its {G} kicker, you gain 5 life."
    board = Board(a=["Forest", "Island"], a_hand=[heal("Kicker {U} and/or {G}", text=text)]).cast("Heal")
    assert board.decide(yes_no=[True, False]).play().life("A") == 20
    assert board.decide(yes_no=[False, True]).play().life("A") == 25


def test_an_encoded_card_is_copied_when_its_creature_connects():
    spell = invent("Heal", "Sorcery", "You gain 1 life.\nCipher")
    end = Board(a=[BEAR], a_hand=[spell]).cast("Heal").attack("Bear").decide(yes_no=[True, True]).play()
    assert (end.life("A"), end.count("exile"), end.count("graveyard")) == (22, 1, 0)


def test_awaken_animates_the_land_after_the_spells_own_effect():
    spell = invent("Heal", "Sorcery", "Destroy all creatures.\nAwaken 2—{0}", "{9}")
    assert Board(a=["Forest"], a_hand=[spell]).cast("Heal", "Forest", using="awaken").play().size("Forest") == "2/2"


def test_an_alternative_cost_can_be_granted_to_spells():
    patron = creature("Patron", text="Creature spells you cast have dash {0}.")
    board = Board(a=[patron], a_hand=[creature("Ox", cost="{9}")]).cast("Ox").attack("Ox")
    end = board.at("end").play()
    assert (end.life("B"), end.count("hand", "Ox")) == (18, 1)


def test_a_spell_can_count_the_cards_that_it_delved():
    text = "Delve\nThis creature enters with a +1/+1 counter on it for each instant card exiled with it."
    board = Board(a=["Island"] * 2, a_hand=[creature("Drake", text=text, cost="{2}")], a_graveyard=[ZAP, ZAP])
    assert {end.size("Drake") for end in board.cast("Drake").outcomes()} == {"2/2", "3/3", "4/4"}


def test_a_prototype_can_be_cast_without_paying():
    free = invent("Free", "Enchantment", "You may cast spells from your hand without paying their mana costs.")
    golem = invent("Golem", "Artifact Creature — Golem", "Prototype {G} — 1/1", "{9}", "8/8")
    assert Board(a=[free], a_hand=[golem]).cast("Golem", using="prototype").play().size("Golem") == "1/1"
