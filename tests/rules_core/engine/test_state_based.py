from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR = creature("Bear")
ZAP = invent("Zap", "Instant", "Zap deals 2 damage to any target.")
HERO = invent("Hero", "Legendary Creature — Human", size="2/2")


def test_lethal_damage_destroys_unless_indestructible():
    assert Board(a_hand=[ZAP], b=[BEAR]).cast("Zap", "Bear").play().count("graveyard", "Bear") == 1
    rock = creature("Rock", text="Indestructible")
    assert Board(a_hand=[ZAP], b=[rock]).cast("Zap", "Rock").at("end").play().count("battlefield", "Rock") == 1


def test_zero_toughness_is_not_destruction():
    shrink = invent("Shrink", "Instant", "Target creature gets -2/-2 until end of turn.")
    end = Board(a_hand=[shrink], b=[creature("Rock", text="Indestructible")]).cast("Shrink", "Rock").play()
    assert end.count("graveyard", "Rock") == 1 and end.cited("704.5f")


def test_state_based_actions_wait_until_a_spell_has_resolved():
    seer = creature("Seer", "*/*", "Seer's power and toughness are each equal to the number of cards in your hand.")
    wheel = invent("Wheel", "Sorcery", "Discard your hand, then draw seven cards.")
    assert Board(a=[seer], a_hand=[wheel, "Forest"]).cast("Wheel").play().size("Seer") == "7/7"


def test_damage_wears_off_in_the_cleanup_step():
    board = Board(a_hand=[ZAP, ZAP], b=[creature("Ogre", "3/3")]).cast("Zap", "Ogre")
    assert board.at("upkeep", 2).cast("Zap", "Ogre").play()["Ogre"].damage == 2


def test_the_legend_rule_is_for_each_player_separately():
    end = Board(a=[HERO, HERO], b=[HERO]).play()
    assert (end.count("battlefield", "Hero", "A"), end.count("battlefield", "Hero", "B")) == (1, 1)


def test_an_aura_goes_to_the_graveyard_and_equipment_stays():
    aura = (invent("Halo", "Enchantment — Aura", "Enchant creature"), {"attached_to": "Bear"})
    sword = (invent("Sword", "Artifact — Equipment", "Equip {1}"), {"attached_to": "Bear"})
    end = Board(a=[BEAR, aura, sword], a_hand=[ZAP]).cast("Zap", "Bear").play()
    assert (end["Halo"].zone, end["Sword"].zone, end["Sword"].attached_to) == ("graveyard", "battlefield", None)


def test_a_token_ceases_to_exist_in_the_graveyard():
    assert Board(a=[(BEAR, {"token": True})], a_hand=[ZAP]).cast("Zap", "Bear").play().table.find("Bear") == []


def test_opposite_counters_cancel():
    counters = Board(a=[(BEAR, {"counters": {"+1/+1": 3, "-1/-1": 1}})]).play()["Bear"].counters
    assert {kind: count for kind, count in counters.items() if count} == {"+1/+1": 2}


def test_life_poison_and_an_empty_library_each_lose_the_game():
    assert Board(a_hand=[ZAP], b_life=2).cast("Zap", "B").play().player("A").won
    assert Board(b_counters={"poison": 10}).play().player("B").lost
    assert Board(b_library=[]).at("main1", 2).play().cited("704.5b")


def test_losing_together_is_a_draw():
    quake = invent("Quake", "Sorcery", "Quake deals 20 damage to each player.")
    end = Board(a_hand=[quake]).cast("Quake").play()
    assert end.cited("104.4a") and not any(player.won for player in end.game.players)


def test_a_creature_destroyed_as_its_counters_would_cancel_dies_with_them():
    wolf = (creature("Wolf", "1/1", "Undying"), {"counters": {"+1/+1": 1}})
    sting = invent("Sting", "Instant", "Put a -1/-1 counter on target creature. Sting deals 1 damage to that creature.")
    assert Board(a=[wolf], a_hand=[sting]).cast("Sting", "Wolf").play()["Wolf"].zone == "graveyard"


def test_a_state_trigger_does_see_the_middle_of_a_resolution():
    watcher = invent("Watcher", "Enchantment", "When you have no cards in hand, sacrifice Watcher.")
    wheel = invent("Wheel", "Sorcery", "Discard your hand, then draw seven cards.")
    assert Board(a=[watcher], a_hand=[wheel, "Forest"]).cast("Wheel").play()["Watcher"].zone == "graveyard"


def test_one_replacement_covers_losing_for_two_reasons_at_once():
    text = "If you would lose the game, instead exile Mirror and your life total becomes 20."
    bargain = invent("Bargain", "Sorcery", "You draw two cards and you lose 2 life.")
    board = Board(a=[invent("Mirror", "Artifact", text)], a_hand=[bargain], a_life=1, a_library=["Forest"])
    end = board.cast("Bargain").play()
    assert (end.player("A").lost, end.life("A")) == (False, 20)


def test_a_creature_shrunk_to_nothing_dies_with_the_counters_that_it_had():
    wolf = (creature("Wolf", "1/1", "Undying"), {"counters": {"+1/+1": 1}})
    blight = invent("Blight", "Instant", "Put three -1/-1 counters on target creature.")
    assert Board(a=[wolf], a_hand=[blight]).cast("Blight", "Wolf").play()["Wolf"].zone == "graveyard"
