"""Keyword abilities, played on invented cards."""

import pytest

from rules_core.errors import Illegal
from rules_core.model.cards import PrintedCard, PrintedFace
from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR, WOLF = creature("Bear"), creature("Wolf")
SLAY = invent("Slay", "Instant", "Destroy target creature.")
BURN = invent("Burn", "Instant", "Burn deals 3 damage to any target.", "{R}")
QUAKE = invent("Quake", "Instant", "Quake deals 3 damage to each creature.", "{R}")


def hero(text, size="2/2"):
    return creature("Hero", size, text)


def allowed(board):
    try:
        board.outcomes()
    except Illegal:
        return False
    return True


@pytest.mark.parametrize(
    ("keyword", "blocker", "blocks"),
    [
        ("Flying", BEAR, False),
        ("Flying", creature("Bear", text="Reach"), True),
        ("Fear", creature("Bear", cost="{B}"), True),
        ("Fear", BEAR, False),
        ("Intimidate", creature("Bear", cost="{B}"), False),
        ("Shadow", BEAR, False),
        ("", creature("Bear", text="Shadow"), False),
        ("Skulk", creature("Bear", "3/3"), False),
        ("Skulk", BEAR, True),
        ("Forestwalk", BEAR, False),
        ("Islandwalk", BEAR, True),
        ("Protection from Bears", BEAR, False),
        ("Protection from white and from black", creature("Bear", cost="{B}"), False),
    ],
)
def test_evasion_decides_who_can_block(keyword, blocker, blocks):
    assert allowed(Board(a=[hero(keyword)], b=[blocker, "Forest"]).attack("Hero").block("Bear", "Hero")) is blocks


@pytest.mark.parametrize(
    ("keyword", "owner", "targets"),
    [
        ("Hexproof", "a", True),
        ("Hexproof", "b", False),
        ("Shroud", "a", False),
        ("Hexproof from red", "b", False),
        ("Hexproof from blue", "b", True),
        ("Protection from red", "a", False),
        ("Protection from instants", "b", False),
    ],
)
def test_shields_decide_what_can_be_targeted(keyword, owner, targets):
    board = Board(a_hand=[BURN], a_pays_freely=True, **{owner: [hero(keyword)]})
    assert allowed(board.cast("Burn", "Hero")) is targets


@pytest.mark.parametrize(("keyword", "rule"), [("Protection from red", "702.16e"), ("Indestructible", "702.12b")])
def test_it_survives_damage_that_does_not_target(keyword, rule):
    end = Board(a=["Mountain", hero(keyword)], a_hand=[QUAKE]).cast("Quake").play()
    assert end.count("battlefield", "Hero") == 1 and end.cited(rule)


@pytest.mark.parametrize(("lands", "survivors"), [(1, 1), (2, 0)])
def test_ward_counters_a_spell_unless_it_is_paid_for(lands, survivors):
    board = Board(a=[("Swamp", {"count": lands})], b=[hero("Ward {2}")], a_hand=[SLAY]).decide(yes_no=[True])
    assert board.cast("Slay", "Hero").play().count("battlefield", "Hero") == survivors


@pytest.mark.parametrize(
    ("keyword", "life"),
    [("Exalted", 17), ("Melee", 17), ("Dethrone", 17), ("Frenzy 2", 16), ("Mobilize 2", 16), ("Battle cry", 18)],
)
def test_an_unblocked_attacker_gets_its_bonus(keyword, life):
    assert Board(a=[hero(keyword)]).attack("Hero").play().life("B") == life


@pytest.mark.parametrize(("keyword", "size"), [("Bushido 2", "2/11"), ("Rampage 3", "3/12"), ("Flanking", "0/9")])
def test_a_twice_blocked_attacker_gets_its_bonus(keyword, size):
    walls = [creature("Wall", "0/9"), creature("Fence", "0/9")]
    board = Board(a=[hero(keyword, "0/9")], b=walls).attack("Hero").block("Wall", "Hero").block("Fence", "Hero")
    assert board.at("declare_blockers").play().size("Hero") == size


def test_exalted_needs_a_lone_attacker():
    assert Board(a=[hero("Exalted"), BEAR]).attack("Hero", "Bear").play().life("B") == 16


def test_annihilator_and_afflict_hit_the_defending_player():
    board = Board(a=[hero("Annihilator 1, afflict 3")], b=[BEAR, "Forest"]).decide("B", picks=["Forest"])
    end = board.attack("Hero").block("Bear", "Hero").play()
    assert end.count("graveyard", "Forest") == 1 and end.life("B") == 17


def test_renown_works_only_once():
    assert Board(a=[hero("Double strike, renown 1")]).attack("Hero").play().size("Hero") == "3/3"


def test_myriad_copies_attack_the_other_opponents_and_are_exiled():
    end = Board(a=[hero("Myriad")], c=[]).decide(yes_no=[True]).attack("Hero", defender="B").play()
    assert (end.life("B"), end.life("C"), end.count("battlefield", "Hero")) == (18, 18, 1)


@pytest.mark.parametrize(("keyword", "size"), [("Persist", "1/1"), ("Undying", "3/3")])
def test_it_comes_back_only_once(keyword, size):
    board = Board(a=[hero(keyword)], a_hand=[(SLAY, {"count": 2})]).cast("Slay", "Hero")
    assert board.play().size("Hero") == size
    assert board.cast("Slay", "Hero").play().count("graveyard", "Hero") == 1


def test_modular_hands_on_its_counters():
    golem = invent("Golem", "Artifact Creature — Golem", size="1/1")
    board = Board(a=[hero("Modular 2", "0/0"), golem], a_hand=[SLAY]).decide(yes_no=[True])
    assert board.cast("Slay", "Hero").play().size("Golem") == "3/3"


def test_evolve_needs_a_bigger_creature():
    board = Board(a=[hero("Evolve", "1/1")], a_hand=[BEAR, WOLF])
    assert board.cast("Bear").cast("Wolf").play().size("Hero") == "2/2"


def test_exploit_triggers_even_on_sacrificing_itself():
    exploiter = hero("Exploit\nWhen this creature exploits a creature, you gain 3 life.")
    assert Board(a_hand=[exploiter]).decide(yes_no=[True]).cast("Hero").play().life("A") == 23


def test_devour_counts_what_was_eaten():
    board = Board(a=[BEAR, WOLF], a_hand=[hero("Devour 2")]).decide(picks=["Bear", "Wolf"])
    assert board.cast("Hero").play().size("Hero") == "6/6"


@pytest.mark.parametrize(("counter", "size"), [(True, "3/3"), (False, "2/2")])
def test_riot_gives_a_counter_or_haste(counter, size):
    end = Board(a_hand=[hero("Riot")]).decide(yes_no=[counter]).cast("Hero").play()
    assert (end.size("Hero"), end["Hero"].traits.has("haste")) == (size, not counter)


def test_backup_lends_the_abilities_below_it():
    board = Board(a=[BEAR], a_hand=[hero("Vigilance\nBackup 1\nFlying")]).decide(targets=["Bear"])
    bear = board.cast("Hero").play()["Bear"].traits
    assert (bear.power, bear.has("flying"), bear.has("vigilance")) == (3, True, False)


@pytest.mark.parametrize(("keyword", "last_turn"), [("Vanishing 2", 3), ("Fading 2", 5), ("Cumulative upkeep {1}", 5)])
def test_it_runs_out_in_an_upkeep(keyword, last_turn):
    board = Board(a=[hero(keyword), "Forest", "Forest"]).decide(yes_no=[True, True])
    assert board.at("end", last_turn - 1).play().count("battlefield", "Hero") == 1
    assert board.at("draw", last_turn).play().count("graveyard", "Hero") == 1


def test_echo_is_paid_once():
    board = Board(a=["Forest"], a_hand=[hero("Echo {1}")]).decide(yes_no=[True, False]).cast("Hero")
    assert board.at("draw", 5).play().count("battlefield", "Hero") == 1


def test_cycling_draws_and_triggers():
    card = hero("Cycling {0}\nWhen you cycle this card, you gain 2 life.")
    end = Board(a_hand=[card]).activate("Hero").play()
    assert (end.life("A"), end.count("hand", "Mountain")) == (22, 1)


def test_typecycling_finds_that_type():
    board = Board(a_hand=[hero("Islandcycling {0}")], a_library=["Forest", "Island"]).decide(picks=["Island"])
    assert board.activate("Hero").play().count("hand", "Island") == 1


def test_an_unearthed_creature_is_exiled_however_it_leaves():
    board = Board(a_graveyard=[hero("Unearth {0}")], a_hand=[SLAY]).activate("Hero")
    assert board.cast("Slay", "Hero").play().count("exile", "Hero") == 1
    end = Board(a_graveyard=[hero("Unearth {0}")]).activate("Hero").attack("Hero").at("end").play()
    assert (end.life("B"), end.count("exile", "Hero")) == (18, 1)


def test_eternalize_makes_a_black_zombie_copy():
    token = Board(a_graveyard=[hero("Eternalize {0}")]).activate("Hero").play()["Hero"].traits
    assert (token.power, token.colors, token.subtypes, token.mana_cost) == (4, {"B"}, {"Bear", "Zombie"}, None)


def test_ninjutsu_swaps_an_unblocked_attacker():
    board = Board(a=[BEAR], a_hand=[hero("Ninjutsu {0}", "5/5")]).attack("Bear").at("declare_blockers")
    end = board.activate("Hero").at("end_combat").play()
    assert (end.life("B"), end.count("hand", "Bear")) == (15, 1)


def test_dredge_replaces_a_draw():
    end = Board(b_graveyard=[hero("Dredge 3")]).decide("B", yes_no=[True]).at("draw", 2).play()
    assert (end.count("hand", player="B"), end.count("hand", "Hero"), end.count("graveyard")) == (1, 1, 3)


def test_living_weapon_brings_its_own_wielder():
    blade = invent("Blade", "Artifact — Equipment", "Living weapon\nEquipped creature gets +1/+1.\nEquip {0}")
    board = Board(a=[BEAR], a_hand=[blade]).cast("Blade")
    assert board.play().size("Phyrexian Germ Token") == "1/1"
    assert board.activate("Blade", "Bear").play().count("battlefield", "Phyrexian Germ Token") == 0


def test_crew_needs_enough_power():
    cart = invent("Cart", "Artifact — Vehicle", "Crew 3", size="5/5")
    assert Board(a=[cart, BEAR, WOLF]).activate("Cart").attack("Cart").play().life("B") == 15
    assert not allowed(Board(a=[cart, BEAR]).activate("Cart"))


def test_a_mount_is_saddled_for_one_turn():
    mount = hero("Saddle 1\nWhenever this creature attacks while saddled, you gain 1 life.")
    board = Board(a=[mount, BEAR]).activate("Hero").attack("Hero").at("main1", 3).attack("Hero")
    assert board.play().life("A") == 21


def test_umbra_armor_is_destroyed_instead():
    umbra = invent("Veil", "Enchantment — Aura", "Enchant creature\nUmbra armor")
    end = Board(a=[BEAR], a_hand=[umbra, SLAY]).cast("Veil", "Bear").cast("Slay", "Bear").play()
    assert (end.count("battlefield", "Bear"), end.count("graveyard", "Veil")) == (1, 1)


def test_a_saga_tells_each_chapter_and_is_sacrificed():
    saga = invent("Saga", "Enchantment — Saga", "I, II — You gain 1 life.\nIII — You gain 10 life.")
    board = Board(a_hand=[saga]).cast("Saga")
    assert board.at("end", 3).play().life("A") == 22
    end = board.at("end", 5).play()
    assert (end.life("A"), end.count("graveyard", "Saga")) == (32, 1)


def test_read_ahead_skips_chapters():
    saga = invent("Saga", "Enchantment — Saga", "Read ahead\nI — You gain 1 life.\nII — You gain 10 life.")
    assert Board(a_hand=[saga]).decide(numbers=[2]).cast("Saga").play().life("A") == 30


@pytest.mark.parametrize(("levels", "size", "flies"), [(0, "2/2", False), (2, "3/3", True), (3, "6/6", False)])
def test_a_leveler_has_one_band_at_a_time(levels, size, flies):
    leveler = hero("Level up {0}\nLEVEL 1-2\n3/3\nFlying\nLEVEL 3+\n6/6\nTrample")
    end = Board(a=[(leveler, {"counters": {"level": levels}})]).play()
    assert (end.size("Hero"), end["Hero"].traits.has("flying")) == (size, flies)


def test_a_class_gains_abilities_with_its_levels():
    text = "{0}: Level 2\nWhen this Class becomes level 2, you gain 2 life.\nCreatures you control get +1/+1."
    board = Board(a=[invent("Study", "Enchantment — Class", text), BEAR])
    assert board.play().size("Bear") == "2/2"
    end = board.activate("Study").play()
    assert (end.size("Bear"), end.life("A")) == ("3/3", 22)


def test_a_stationed_spacecraft_becomes_a_creature():
    ship = invent("Ship", "Artifact — Spacecraft", "Station\n2+ | Flying", size="4/4")
    traits = Board(a=[ship, BEAR]).activate("Ship").play()["Ship"].traits
    assert "Creature" in traits.types and traits.has("flying")


def test_speed_rises_once_each_turn():
    racer = hero("Start your engines!\nMax speed — This creature gets +5/+5.\n{0}: Each opponent loses 1 life.")
    board = Board(a=[racer])
    for turn in (1, 1, 3):
        board.at("main1", turn).activate("Hero")
    assert board.play().size("Hero") == "2/2"
    assert board.at("main1", 5).activate("Hero").play().size("Hero") == "7/7"


def test_soulbond_lasts_while_both_stay():
    text = "Soulbond\nAs long as this creature is paired with another creature, both creatures have flying."
    board = Board(a=[BEAR], a_hand=[hero(text), SLAY]).decide(yes_no=[True]).cast("Hero")
    assert board.play()["Bear"].traits.has("flying")
    assert not board.cast("Slay", "Bear").play()["Hero"].traits.has("flying")


def test_an_exerted_creature_misses_one_untap_step():
    exerter = hero("You may exert this creature as it attacks. When you do, you gain 1 life.")
    board = Board(a=[exerter]).decide(yes_no=[True]).attack("Hero")
    end = board.at("main1", 3).play()
    assert (end.life("A"), end["Hero"].tapped) == (21, True)
    assert not board.at("main1", 5).play()["Hero"].tapped


def test_enlist_adds_the_power_of_a_creature_that_stays_home():
    assert Board(a=[hero("Enlist"), BEAR]).decide(yes_no=[True]).attack("Hero").play().life("B") == 16


def test_a_haunting_card_triggers_from_exile():
    ghost = hero("Haunt\nWhen this creature enters or the creature it haunts dies, you gain 2 life.")
    board = Board(a=[ghost, BEAR], a_hand=[(SLAY, {"count": 2})])
    assert board.cast("Slay", "Hero").cast("Slay", "Bear").play().life("A") == 22


def test_partner_with_fetches_the_partner():
    board = Board(a_hand=[hero("Partner with Wolf")], a_library=["Forest", WOLF])
    assert board.decide(targets=["A"], yes_no=[True], picks=["Wolf"]).cast("Hero").play().count("hand", "Wolf") == 1


def double_faced(front, front_text, back_text="", **more):
    back = PrintedFace("Beast", "Creature — Beast", oracle_text=back_text, power="4", toughness="4")
    return PrintedCard("Hero // Beast", (PrintedFace("Hero", front, "{0}", front_text, **more), back), "transform")


def test_a_turn_without_spells_brings_night():
    werewolf = double_faced("Creature — Human", "Daybound", "Nightbound", power="2", toughness="2")
    assert Board(a=[werewolf]).at("upkeep", 2).play().count("battlefield", "Beast") == 1
    assert Board(a=[werewolf], a_hand=[BEAR]).cast("Bear").at("upkeep", 2).play().count("battlefield", "Hero") == 1


def test_a_defeated_siege_is_cast_transformed():
    board = Board(a=[BEAR], a_hand=[double_faced("Battle — Siege", "", defense="2")]).decide(yes_no=[True])
    assert board.cast("Hero // Beast").attack("Bear", defender="Hero").play().count("battlefield", "Beast") == 1


def test_craft_takes_materials_from_the_graveyard_too():
    board = Board(a=[double_faced("Artifact", "Craft with creature {0}")], a_graveyard=[BEAR])
    end = board.activate("Hero").play()
    assert (end.count("battlefield", "Beast"), end.count("exile", "Bear")) == (1, 1)


def test_a_case_is_solved_at_the_end_step():
    case = invent("Case", "Enchantment — Case", "To solve — You control a creature.\nSolved — Creatures get +1/+1.")
    assert Board(a=[case, BEAR]).play().size("Bear") == "2/2"
    assert Board(a=[case, BEAR]).at("end").play().size("Bear") == "3/3"


def test_the_citys_blessing_outlasts_the_tenth_permanent():
    sentry = hero("Ascend\nThis creature gets +3/+0 as long as you have the city's blessing.")
    board = Board(a=[sentry, BEAR, ("Forest", {"count": 8})], a_hand=[SLAY])
    assert board.cast("Slay", "Bear").play().size("Hero") == "5/2"


def test_what_is_devoured_dies_as_the_devourer_enters():
    watcher = invent("Urn", "Artifact", "Whenever a creature dies, if you control a creature, you gain 1 life.")
    board = Board(a=[BEAR, watcher], a_hand=[hero("Devour 1")]).decide(picks=["Bear"])
    assert board.cast("Hero").play().life("A") == 21


def test_dredge_needs_enough_cards():
    board = Board(b_graveyard=[hero("Dredge 3")], b_library=["Forest", "Forest"]).decide("B", yes_no=[True])
    assert board.at("draw", 2).play().count("hand", "Forest") == 1


def test_riot_gives_haste_when_counters_are_forbidden():
    ban = invent("Ban", "Enchantment", "Counters can't be put on creatures.")
    assert all(end["Hero"].traits.has("haste") for end in Board(a=[ban], a_hand=[hero("Riot")]).cast("Hero").outcomes())


def test_a_creature_that_has_left_does_not_become_renowned():
    watcher = invent("Banner", "Enchantment", "Whenever a creature you control becomes renowned, you gain 5 life.")
    board = Board(a=[hero("Renown 1"), watcher], b_hand=[SLAY]).attack("Hero").at("combat_damage")
    assert board.cast("Slay", "Hero", by="B", in_response_to="Hero").play().life("A") == 20


def test_a_spell_ascends_before_its_other_instructions():
    text = "Ascend\nIf you have the city's blessing, you gain 5 life."
    board = Board(a=[("Forest", {"count": 10})], a_hand=[invent("Rite", "Sorcery", text)])
    assert board.cast("Rite").play().life("A") == 25
