"""Real cards with unusual text, played as their official rulings say."""

import pytest

from rules_core.errors import Illegal, Unsupported
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.spells import casting, enchantment

BEAR, OX = creature("Bear"), creature("Ox", "3/3")


def board(**setup):
    return Board(a_pays_freely=True, b_pays_freely=True, **setup)


def test_everyone_draws_as_many_cards_as_anyone_discarded():
    end = board(a_hand=["Windfall", "Island"], b_hand=["Swamp"] * 3).cast("Windfall").play()
    assert (end.count("hand", player="A"), end.count("hand", player="B")) == (3, 3)


def test_players_level_their_lands_hands_and_creatures():
    end = board(a=["Plains"], a_hand=["Balance"], b=["Swamp", "Swamp", BEAR], b_hand=["Island"]).cast("Balance").play()
    assert (end.count("battlefield", player="B"), end.count("hand")) == (1, 0)


def test_one_permanent_can_be_kept_for_two_of_its_types():
    ends = board(a_hand=["Cataclysm"], b=["Ornithopter", BEAR, enchantment("")]).cast("Cataclysm").outcomes()
    assert {end.count("battlefield") for end in ends} == {2, 3}


def test_each_third_is_rounded_up():
    end = board(a_hand=["Pox"], b=["Swamp"] * 4).cast("Pox").play()
    assert (end.life("B"), end.count("battlefield")) == (13, 2)


def test_a_replacement_of_several_draws_leaves_single_draws_alone():
    for spell, drawn in (("Draw two cards.", (1, 1)), ("Draw a card. Draw a card.", (2, 0))):
        end = casting(spell, b=["Alms Collector"]).play()
        assert (end.count("hand", player="A"), end.count("hand", player="B")) == drawn


def test_the_draw_for_the_turn_is_one_or_more_cards():
    assert board(a=["Quantum Riddler"]).at("main1", 3).play().count("hand", player="A") == 2


def test_only_the_top_of_a_library_is_searched():
    library = [*["Swamp"] * 4, BEAR]
    ends = board(a_hand=["Worldly Tutor"], a_library=library, b=["Aven Mindcensor"]).cast("Worldly Tutor").outcomes()
    assert all(end.cited("701.23f") and not any("finding Bear" in note.text for note in end.game.trace) for end in ends)


def test_what_an_opponent_finds_is_exiled():
    end = board(a_hand=["Demonic Tutor"], a_library=["Swamp"], b=["Opposition Agent"]).cast("Demonic Tutor").play()
    assert (end.count("hand"), end.count("exile", "Swamp")) == (0, 1)


def test_paying_lets_a_player_ignore_a_ban():
    setup = {"a_hand": ["Demonic Tutor"], "a_library": ["Swamp"], "b": ["Leonin Arbiter"]}
    assert board(**setup).cast("Demonic Tutor").play().count("hand") == 0
    assert board(**setup).activate("Leonin Arbiter").cast("Demonic Tutor").play().count("hand") == 1


def test_a_creature_that_became_an_aura_can_end_the_effect():
    licid = board(a=["Dominating Licid"], b=[BEAR]).activate("Dominating Licid", "Bear")
    assert licid.play()["Bear"].controller.name == "A"
    end = licid.activate("Dominating Licid").play()
    assert end["Bear"].controller.name == "B" and end["Dominating Licid"].is_a("Creature")


def test_full_text_is_taken_before_abilities_are_lost():
    end = board(a=["Volrath's Shapeshifter", "Yixlid Jailer"], a_graveyard=["Serra Angel"]).play()
    assert end["Serra Angel"].zone == "battlefield" and end["Serra Angel"].traits.has("flying")


def test_a_granted_madness_cost_is_the_mana_cost():
    game = casting("Discard a card.", a=["Falkenrath Gorger"], a_hand=["Vampire Nighthawk"]).decide(yes_no=[True])
    assert game.play().count("battlefield", "Vampire Nighthawk") == 1


@pytest.mark.parametrize(("spell", "zone"), [("Desertion", "battlefield"), ("Hinder", "library"), ("Delay", "exile")])
def test_a_countered_spell_can_go_elsewhere(spell, zone):
    game = board(a_hand=[BEAR], b_hand=[spell]).cast("Bear").cast(spell, "Bear", by="B", respond=True)
    for end in game.outcomes():
        assert end.count(zone, "Bear", "B" if zone == "battlefield" else "A") == 1
        assert zone != "exile" or (end["Bear"].counters == {"time": 3} and end["Bear"].traits.has("suspend"))


def test_the_source_of_a_countered_ability_loses_its_abilities():
    game = board(a=["Prodigal Sorcerer"], b_hand=["Tishana's Tidebinder"]).activate("Prodigal Sorcerer", "B")
    game.cast("Tishana's Tidebinder", by="B", respond=True)
    assert any(end.life("B") == 20 and not end["Prodigal Sorcerer"].traits.abilities for end in game.outcomes())


def test_a_spell_exiled_as_it_resolves_comes_back():
    game = board(a=["Feather, the Redeemed"], a_hand=["Giant Growth"]).cast("Giant Growth", "Feather, the Redeemed")
    assert game.play().count("exile", "Giant Growth") == 1
    assert game.at("end").play().count("hand", "Giant Growth") == 1


def test_an_exile_can_last_until_an_opponent_is_the_monarch():
    game = board(a_hand=["Palace Jailer"], b=[BEAR], b_hand=[invent("Coup", "Instant", "You become the monarch.")])
    assert game.cast("Palace Jailer").play().count("exile", "Bear") == 1
    assert game.cast("Coup", by="B").play().count("battlefield", "Bear", "B") == 1


def test_a_sacrifice_and_a_return_can_be_simultaneous():
    game = board(a=["Goblin Welder", "Sol Ring"], a_graveyard=["Ornithopter"])
    end = game.activate("Goblin Welder", "Sol Ring", "Ornithopter").play()
    assert (end["Sol Ring"].zone, end["Ornithopter"].zone) == ("graveyard", "battlefield")


def test_a_token_can_enter_blocking():
    end = (
        board(a=[creature("Ox", "0/4")], b=["Brimaz, King of Oreskos"])
        .attack("Ox")
        .block("Brimaz, King of Oreskos", "Ox")
        .play()
    )
    assert end.count("graveyard", "Ox") == 1


def test_counters_can_stay_on_a_card_that_changes_zones():
    end = casting("Destroy all creatures.", a=[("Skullbriar, the Walking Grave", {"counters": {"+1/+1": 3}})]).play()
    assert end["Skullbriar, the Walking Grave"].counters == {"+1/+1": 3}


def test_a_vote_gets_round_hexproof():
    game = board(a_hand=["Council's Judgment"], b=[creature("Troll", text="Hexproof")]).cast("Council's Judgment")
    assert game.play().count("exile", "Troll") == 1


def test_only_the_second_creature_spell_is_the_second_creature_spell():
    for second, zone in ((OX, "battlefield"), (enchantment("", "Ox"), "graveyard")):
        game = board(a_hand=[BEAR, second], a_graveyard=["Vengevine"]).cast("Bear").cast("Ox").decide(yes_no=[True])
        assert game.outcomes()[0]["Vengevine"].zone == zone


def test_a_copy_for_a_turn_can_be_made_as_it_enters():
    game = board(a=[OX], a_hand=["Cursed Mirror"]).cast("Cursed Mirror").decide(yes_no=[True])
    assert game.play().count("battlefield", "Ox") == 2
    assert game.at("upkeep", 2).play().count("battlefield", "Ox") == 1


def test_each_player_goes_on_until_nobody_does():
    ends = board(a_hand=["Eureka", BEAR, OX]).cast("Eureka").outcomes()
    assert {end.count("battlefield") for end in ends} == {0, 1, 2}


def test_a_spell_is_copied_for_each_other_thing_it_could_target():
    game = board(
        a_hand=["Lightning Bolt"], b=["Precursor Golem", "Ornithopter", invent("Clay", "Creature — Golem", size="1/1")]
    )
    assert game.cast("Lightning Bolt", "Clay").play().count("battlefield") == 1


def test_a_card_that_is_cast_only_from_the_graveyard():
    with pytest.raises(Illegal):
        board(a_hand=["Haakon, Stromgald Scourge"]).cast("Haakon, Stromgald Scourge").play()
    assert (
        board(a_graveyard=["Haakon, Stromgald Scourge"]).cast("Haakon, Stromgald Scourge").play().count("battlefield")
    )


def test_two_players_swap_their_creatures():
    end = board(a=[BEAR], b=[OX], a_hand=["Reins of Power"]).cast("Reins of Power", "B").play()
    assert [(end[name].controller.name, end[name].traits.has("haste")) for name in ("Bear", "Ox")] == [
        ("B", True),
        ("A", True),
    ]


def test_rad_counters_mill_and_cost_life():
    end = casting("You get two rad counters.", a_library=["Swamp", "Swamp", BEAR, OX]).at("main1", 3).play()
    assert (end.life("A"), end.player("A").counters) == (19, {"rad": 1})


def test_a_card_exiled_face_down_has_no_characteristics_but_can_be_played():
    game = casting("Exile the top card of your library face down. You may play it this turn.", a_library=[BEAR])
    assert not game.play().game.exile[0].traits.types
    assert game.cast("Bear").play().size("Bear") == "2/2"


def test_opponents_all_decide_before_any_of_them_acts():
    game = casting("Each opponent may draw a card. Each opponent who doesn't loses 1 life.", c=[])
    trace = [note.text for note in game.decide("B", yes_no=[True]).decide("C", yes_no=[True]).play().game.trace]
    assert ["chooses" in text for text in trace if "draw" in text][-4:] == [True, True, False, False]


@pytest.mark.parametrize(
    ("text", "harmless", "harmful"),
    [
        ("Whenever you draw a wobbly card, you gain 1 life.", "You gain 1 life.", "Draw a card."),
        ("If you would draw a card, wobble instead.", "You gain 1 life.", "Draw a card."),
        ("Whenever you gain life, if you wobble, draw a card.", "Draw a card.", "You gain 1 life."),
    ],
)
def test_unread_text_stops_only_the_events_that_it_could_concern(text, harmless, harmful):
    assert casting(harmless, a=[enchantment(text)]).play()
    with pytest.raises(Unsupported):
        casting(harmful, a=[enchantment(text)]).play()


def test_a_trigger_on_a_die_roll_sees_its_result():
    ends = casting("Roll a d4.", a=[enchantment("Whenever you roll a 3 or higher, you gain 1 life.")]).outcomes()
    assert [end.life("A") for end in ends] == [20, 20, 21, 21]


def test_two_as_though_effects_combine():
    """The example of 609.4a."""
    game = board(a=["Vedalken Orrery"], a_hand=["Shaman's Trance"], b_graveyard=["Firebolt"]).at("upkeep", 2)
    assert game.cast("Shaman's Trance").cast("Firebolt", "B").play().life("B") == 18


def test_a_card_taken_from_a_graveyard_is_measured_as_it_was_there():
    game = board(a_hand=["Reanimate"], a_graveyard=["Clone"], b=["Serra Angel"]).decide(yes_no=[True])
    assert game.cast("Reanimate", "Clone").play().life("A") == 16
    game = board(a_hand=["Morbid Bloom"], a_graveyard=["Tarmogoyf"])
    assert game.cast("Morbid Bloom", "Tarmogoyf").play().count("battlefield") == 2


@pytest.mark.parametrize(("others", "flies"), [([], True), (["Yixlid Jailer"], False)])
def test_what_was_delved_is_known_as_it_was_in_the_graveyard(others, flies):
    game = Board(a=[*["Swamp"] * 5, *others], a_hand=["Soulflayer"], a_graveyard=["Serra Angel"])
    assert game.cast("Soulflayer").play()["Soulflayer"].traits.has("flying") is flies


def test_the_creatures_that_convoked_a_spell_are_remembered():
    game = Board(a=[BEAR, OX, *["Plains"] * 3], a_hand=["Venerated Loxodon"])
    assert game.cast("Venerated Loxodon").play().size("Bear") == "3/3"


def test_each_variant_of_a_keyword_is_borrowed():
    traits = board(a=["Cairn Wanderer"], a_graveyard=["White Knight", "Bog Wraith"]).play()["Cairn Wanderer"].traits
    assert [traits.has(name) for name in ("protection", "swampwalk", "flying")] == [True, True, False]


def test_a_place_named_once_covers_both_lands_and_spells():
    game = board(a=["Experimental Frenzy"], a_library=["Forest", "Island"], a_hand=["Swamp"])
    assert game.land("Forest").play()["Forest"].zone == "battlefield"
    with pytest.raises(Illegal):
        board(a=["Experimental Frenzy"], a_hand=["Swamp"]).land("Swamp").play()


def test_what_a_spell_targets_is_not_the_spell():
    end = board(a=["Vesuvan Duplimancy", BEAR], a_hand=["Giant Growth"]).cast("Giant Growth", "Bear").play()
    assert end.count("battlefield", "Bear") == 2


def test_an_added_combat_has_its_own_trigger():
    game = board(a=["Moraug, Fury of Akoum", (BEAR, {"tapped": True})], a_hand=["Forest"])
    assert not game.land("Forest").at("begin_combat").play()["Bear"].tapped


def test_lethal_damage_can_go_by_power():
    game = board(a=["Zilortha, Strength Incarnate", creature("Spark", "6/1")], a_hand=["Lightning Bolt"])
    assert game.cast("Lightning Bolt", "Spark").play()["Spark"].zone == "battlefield"


def test_a_blocker_with_no_power_then_need_be_assigned_no_trample_damage():
    game = board(a=[creature("Wurm", "4/4", "Trample")], b=["Zilortha, Strength Incarnate", creature("Wall", "0/3")])
    ends = game.attack("Wurm").block("Wall", "Wurm").outcomes()
    assert {end["Wall"].zone for end in ends if end.life("B") == 16} == {"battlefield"}


def test_a_choice_inside_a_description_is_made_first():
    ends = board(a_hand=["Wash Out"], b=["Grizzly Bears", "Hill Giant"]).cast("Wash Out").outcomes()
    assert {end.count("hand", player="B") for end in ends} == {0, 1}


def test_what_follows_a_conditional_return_is_conditional_too():
    spell = "You may return target creature card from your graveyard to the battlefield. It gains haste."
    end = casting((spell, "Bear"), a_graveyard=[BEAR]).decide(yes_no=[False]).play()
    assert (end["Bear"].zone, end["Bear"].traits.has("haste")) == ("graveyard", False)


def test_damage_divided_among_no_targets_is_not_dealt():
    assert casting("This spell deals 4 damage divided evenly, rounded down, among any number of targets.").outcomes()


def test_a_source_that_was_picked_to_pay_its_own_cost_is_lost_to_the_effect():
    end = board(a=["Ghost Council of Orzhova"]).activate("Ghost Council of Orzhova").at("upkeep", 2).play()
    assert end["Ghost Council of Orzhova"].zone == "graveyard"


def test_an_unread_trigger_of_a_spell_leaves_its_permanent_playable():
    horror = creature("Horror", text="When you cast this spell, wobble.")
    assert board(a=[horror]).play()
    with pytest.raises(Unsupported):
        board(a_hand=[horror]).cast("Horror").play()


def test_a_permanent_takes_after_the_last_card_that_it_exiled():
    game = board(a_hand=["Duplicant"], b=["Serra Angel"]).decide(targets=["Serra Angel"], yes_no=[True])
    end = game.cast("Duplicant").play()
    assert (end.size("Duplicant"), end["Duplicant"].traits.subtypes) == ("4/4", {"Angel", "Shapeshifter"})


def test_not_untapping_concerns_only_the_controllers_own_untap_step():
    game = board(a=["Seedborn Muse", ("Grim Monolith", {"tapped": True})])
    assert not game.at("main1", 2).play()["Grim Monolith"].tapped


def test_a_copy_for_each_creature_is_copying_one_or_more_times():
    game = board(a=["Twinning Staff", "Zada, Hedron Grinder", BEAR], a_hand=["Giant Growth"]).decide(targets=["Bear"])
    assert "8/8" in {end.size("Bear") for end in game.cast("Giant Growth", "Zada, Hedron Grinder").outcomes()}
