"""Triggered abilities, with the examples of rules 603 and 607 restated."""

import pytest

from rules_core.model.events import Kind
from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR, WOLF = creature("Bear"), creature("Wolf")
SLAY = invent("Slay", "Instant", "Destroy target creature.")
SWEEP = invent("Sweep", "Sorcery", "Destroy all creatures.")
ZAP = invent("Zap", "Instant", "Zap deals 1 damage to any target.")
HEALER = creature("Healer", text="When this creature enters, you gain 1 life.")


def charm(text, name="Charm"):
    return invent(name, "Enchantment", text)


def spell(text, name="Spell"):
    return invent(name, "Instant", text)


def triggers(end, name):
    return sum(event.kind is Kind.TRIGGER and str(event.subject) == name for event in end.game.history)


def test_one_event_with_several_occurrences_triggers_for_each():
    watcher = charm("Whenever a land is put into a graveyard from the battlefield, you gain 1 life.")
    end = Board(a=[watcher, "Forest"], b=["Island", "Swamp"], a_hand=[spell("Destroy all lands.")]).cast("Spell").play()
    assert end.life("A") == 23


def test_one_or_more_triggers_once_for_the_whole_event():
    watcher = charm("Whenever one or more creatures die, you gain 1 life.")
    assert Board(a=[watcher, BEAR, WOLF], a_hand=[SWEEP]).cast("Sweep").play().life("A") == 21


def test_entering_tapped_is_not_becoming_tapped():
    sleeper = creature("Sleeper", text="This creature enters tapped.")
    watcher = charm("Whenever a creature becomes tapped, you gain 1 life.")
    board = Board(a=[watcher, BEAR], a_hand=[sleeper, spell("Tap all creatures.")])
    assert board.cast("Sleeper").cast("Spell").play().life("A") == 21


def test_prevented_damage_triggers_nothing():
    victim = creature("Victim", text="Whenever this creature is dealt damage, you gain 5 life.")
    fog = charm("Prevent all damage that would be dealt to creatures.")
    assert Board(a=[victim, fog], a_hand=[ZAP]).cast("Zap", "Victim").play().life("A") == 20


SOVEREIGN = creature(
    "Sovereign", text="At the beginning of your upkeep, if you have 40 or more life, you win the game."
)


@pytest.mark.parametrize(("life", "times"), [(39, 0), (40, 1)])
def test_an_intervening_if_is_checked_on_triggering(life, times):
    end = Board(a=[SOVEREIGN], a_life=life).play()
    assert (triggers(end, "Sovereign"), end.game.over) == (times, bool(times))


def test_an_intervening_if_is_checked_again_on_resolution():
    board = Board(a=[SOVEREIGN], a_life=40, b_hand=[ZAP]).at("upkeep")
    end = board.cast("Zap", "A", by="B", in_response_to="Sovereign").play()
    assert triggers(end, "Sovereign") == 1 and not end.game.over and end.cited("603.4")


def test_continuous_effects_apply_before_entering_is_checked():
    animator = charm("All lands are 1/1 creatures that are still lands.", "Animator")
    watcher = charm("Whenever a creature enters, you gain 1 life.")
    assert Board(a=[animator, watcher], a_hand=["Forest"]).land("Forest").play().life("A") == 21
    assert Board(a=[charm("All creatures lose all abilities.")], a_hand=[HEALER]).cast("Healer").play().life("A") == 20


def test_a_delayed_ability_misses_an_event_that_came_before_it():
    late = spell("Destroy target creature. Whenever a creature dies this turn, you gain 1 life.")
    assert Board(a=[BEAR, WOLF], a_hand=[late, SLAY]).cast("Spell", "Bear").cast("Slay", "Wolf").play().life("A") == 21


FLEETING = creature("Fleeting", text="{0}: Exile this creature at the beginning of the next end step.")


def test_a_delayed_ability_finds_its_object_whatever_it_has_become():
    stone = spell("Target creature becomes an enchantment.")
    end = Board(a=[FLEETING], a_hand=[stone]).activate("Fleeting").cast("Spell", "Fleeting").at("end").play()
    assert end.count("exile", "Fleeting") == 1


def test_a_delayed_ability_does_not_find_an_object_that_left_and_came_back():
    blink = spell("Exile target creature, then return it to the battlefield under its owner's control.")
    end = Board(a=[FLEETING], a_hand=[blink]).activate("Fleeting").cast("Spell", "Fleeting").at("end").play()
    assert end.count("battlefield", "Fleeting") == 1


def test_a_delayed_ability_follows_what_its_maker_moved():
    text = "Exile target creature. Return that card to the battlefield at the beginning of the next end step."
    board = Board(a=[HEALER], a_hand=[spell(text)]).cast("Spell", "Healer")
    assert board.play().count("exile", "Healer") == 1
    assert board.at("end").play().life("A") == 21


def test_a_state_trigger_triggers_once_until_it_leaves_the_stack():
    refill = charm("Whenever you have no cards in hand, draw a card.")
    end = Board(a=[refill], a_hand=[BEAR]).cast("Bear").play()
    assert triggers(end, "Charm") == 1 and end.count("hand", player="A") == 1


def test_a_state_trigger_sees_a_state_that_lasts_only_a_moment():
    refill = charm("Whenever you have no cards in hand, draw a card.")
    end = Board(a=[refill], a_hand=[spell("Discard your hand, then draw that many cards."), BEAR]).cast("Spell").play()
    assert end.count("hand", player="A") == 2


def test_an_ability_looks_back_at_what_left_with_its_source():
    watcher = invent("Urn", "Artifact", "Whenever a creature dies, you gain 1 life.")
    ruin = spell("Destroy all artifacts, creatures, and enchantments.")
    end = Board(a=[watcher, BEAR, WOLF], a_hand=[ruin]).cast("Spell").play()
    assert end.life("A") == 22 and end.cited("603.10a")


def test_a_reflexive_ability_triggers_only_on_its_own_action():
    text = (
        "When this creature enters, you may sacrifice another creature. "
        "When you do, this creature deals damage equal to that creature's power to any target."
    )
    board = Board(a=[BEAR], a_hand=[creature("Flinger", text=text)]).cast("Flinger")
    assert board.decide(yes_no=[True], targets=["B"]).play().life("B") == 18
    assert board.decide(yes_no=[False]).play().life("B") == 20


def test_a_death_replaced_by_exile_is_explained():
    watcher = charm("Whenever a creature dies, you gain 1 life.")
    void = charm("If a creature would die, exile it instead.", "Void")
    end = Board(a=[watcher, BEAR, void], a_hand=[SLAY]).cast("Slay", "Bear").play()
    assert end.life("A") == 20 and end.cited("700.4") and end.cited("603.2g")


def test_extra_triggerings_add_and_do_not_multiply():
    text = (
        "If a creature entering causes a triggered ability of a permanent you control to trigger, "
        "that ability triggers an additional time."
    )
    end = Board(a=[(charm(text), {"count": 2})], a_hand=[HEALER]).cast("Healer").play()
    assert end.life("A") == 23 and end.cited("603.2d")


def test_a_suppressed_ability_does_not_trigger():
    orb = charm("Creatures entering don't cause abilities to trigger.")
    assert triggers(Board(b=[orb], a_hand=[HEALER]).cast("Healer").play(), "Healer") == 0


def test_the_nonactive_players_ability_resolves_first():
    drain = charm("At the beginning of each upkeep, each opponent loses 1 life.")
    end = Board(a=[drain], b=[drain], a_life=1, b_life=1).play()
    assert end.player("A").lost and not end.player("B").lost


def test_the_order_of_a_players_own_abilities_is_their_choice():
    double = charm("At the beginning of your upkeep, double your life total.", "Double")
    gain = charm("At the beginning of your upkeep, you gain 1 life.", "Gain")
    assert {end.life("A") for end in Board(a=[double, gain]).outcomes()} == {41, 42}
    assert Board(a=[double, gain]).decide(trigger_order=["Double"]).play().life("A") == 42


def test_an_ability_with_no_legal_target_is_removed():
    breaker = creature("Breaker", text="When this creature enters, destroy target artifact. You gain 2 life.")
    end = Board(a_hand=[breaker]).cast("Breaker").play()
    assert end.life("A") == 20 and end.cited("603.3d")


def test_an_ability_can_be_limited_to_once_each_turn():
    watcher = charm("Whenever a creature enters, you gain 1 life. This ability triggers only once each turn.")
    assert Board(a=[watcher], a_hand=[BEAR, WOLF]).cast("Bear").cast("Wolf").play().life("A") == 21


def test_only_the_second_spell_is_the_second():
    watcher = charm("Whenever you cast your second spell each turn, you gain 1 life.")
    assert Board(a=[watcher], a_hand=[BEAR, WOLF, SWEEP]).cast("Bear").cast("Wolf").cast("Sweep").play().life("A") == 21


def test_damage_from_several_blockers_is_one_occurrence():
    victim = creature("Victim", "0/9", "Whenever this creature is dealt damage, you gain that much life.")
    end = Board(a=[victim], b=[BEAR, WOLF]).attack("Victim").block("Bear", "Victim").block("Wolf", "Victim").play()
    assert (triggers(end, "Victim"), end.life("A")) == (1, 24)


def test_an_ability_that_returns_its_card_works_from_the_graveyard_only():
    ghast = creature(
        "Ghast", text="Whenever a land you control enters, return this card from your graveyard to your hand."
    )
    assert Board(a_graveyard=[ghast], a_hand=["Swamp"]).land("Swamp").play().count("hand", "Ghast") == 1
    assert triggers(Board(a=[ghast], a_hand=["Swamp"]).land("Swamp").play(), "Ghast") == 0


def test_one_choice_can_be_linked_to_two_abilities():
    text = (
        "As this artifact enters, choose a color.\n"
        "Whenever a player casts a spell of the chosen color, you gain 1 life.\n"
        "{T}: Add one mana of the chosen color."
    )
    board = Board(a_hand=[invent("Plume", "Artifact", text), creature("Elf", cost="{G}")]).decide(picks=["green"])
    assert board.cast("Plume").cast("Elf").play().life("A") == 21


def test_a_linked_ability_gained_without_its_choice_does_nothing():
    voice = creature(
        "Voice", text="As this creature enters, choose a color.\nThis creature has protection from the chosen color."
    )
    shifter = creature("Shifter", text="{0}: This creature becomes a copy of target creature.")
    burn = invent("Burn", "Instant", "Burn deals 3 damage to each creature.", "{R}")
    board = Board(a=[shifter, "Mountain"], a_hand=[voice, burn]).decide(picks=["red"])
    end = board.cast("Voice").activate("Shifter", "Voice").cast("Burn").play()
    assert end.count("graveyard", "Shifter") == 1 and end.count("battlefield", "Voice") == 1


def test_simultaneous_events_are_all_the_first_time():
    watcher = charm("Whenever you discard one or more cards for the first time each turn, you gain that much life.")
    hand = [spell("Discard two cards."), spell("Discard a card.", "Again"), ("Forest", {"count": 3})]
    board = Board(a=[watcher], a_hand=hand).decide(picks=["Forest"] * 3)
    assert board.cast("Spell").cast("Again").play().life("A") == 22


def test_an_ability_works_in_the_zone_that_its_condition_names():
    bridge = charm("Whenever a creature dies, if this card is in your graveyard, you gain 1 life.")
    assert Board(a=[BEAR], a_graveyard=[bridge], a_hand=[SLAY]).cast("Slay", "Bear").play().life("A") == 21


def test_an_aura_finds_itself_after_what_it_enchanted_dies():
    text = "Enchant creature\nWhen enchanted creature dies, return this card to its owner's hand."
    board = Board(a=[BEAR], a_hand=[invent("Halo", "Enchantment — Aura", text), SLAY])
    assert board.cast("Halo", "Bear").cast("Slay", "Bear").play().count("hand", "Halo") == 1


def test_leaving_either_of_two_zones_looks_back():
    text = "Whenever one or more cards are put into exile from graveyards and/or the battlefield, you gain 1 life."
    board = Board(a=[creature("Watcher", text=text)], a_hand=[spell("Exile target creature.")])
    assert board.cast("Spell", "Watcher").play().life("A") == 21


def test_an_origin_after_two_verbs_limits_both():
    watcher = charm("Whenever you play a land or cast a spell from anywhere other than your hand, you gain 1 life.")
    assert Board(a=[watcher], a_hand=["Forest"]).land("Forest").play().life("A") == 20


def test_from_anywhere_is_not_narrowed_by_one_alternative():
    void = charm("If a card or token would be put into a graveyard from anywhere, exile it instead.")
    assert Board(a=[void], a_hand=[ZAP]).cast("Zap", "B").play().count("exile", "Zap") == 1


def test_that_turns_end_step_is_not_this_turns():
    text = "Take an extra turn after this one. At the beginning of that turn's end step, you lose the game."
    board = Board(a_hand=[spell(text)]).cast("Spell")
    assert not board.at("cleanup").play().game.over
    assert board.at("cleanup", 2).play().player("A").lost


def test_losing_control_triggers_for_the_player_who_lost_it():
    text = "Gain control of target creature until end of turn. When you lose control of the creature, tap it."
    board = Board(b=[BEAR], a_hand=[spell(text)]).cast("Spell", "Bear")
    assert not board.at("end").play()["Bear"].tapped
    assert board.at("cleanup").play()["Bear"].tapped


def test_a_triggered_mana_ability_does_not_use_the_stack():
    flare = charm("Whenever you tap a land for mana, add {G}.")
    end = Board(a=[flare, "Forest"], a_hand=[creature("Elk", cost="{1}{G}")]).cast("Elk").play()
    assert end.count("battlefield", "Elk") == 1 and end.cited("605.4a")


@pytest.mark.parametrize(("top", "life"), [("Forest", 21), (BEAR, 20)])
def test_a_trigger_is_linked_to_the_static_ability_before_it(top, life):
    text = "Reveal the first card you draw each turn. Whenever you reveal a basic land card this way, you gain 1 life."
    board = Board(a=[charm(text)], a_hand=[spell("Draw two cards.")], a_library=[top, "Forest"])
    assert board.cast("Spell").play().life("A") == life


def test_a_linked_ability_returns_only_what_its_partner_exiled():
    text = (
        "When this creature enters, exile target artifact.\n"
        "When this creature leaves the battlefield, return the exiled card to the battlefield "
        "under its owner's control."
    )
    board = Board(b=[invent("Urn", "Artifact")], b_exile=[WOLF], a_hand=[creature("Jailer", text=text), SLAY])
    end = board.cast("Jailer").cast("Slay", "Jailer").play()
    assert (end.count("battlefield", "Urn"), end.count("exile", "Wolf")) == (1, 1)


def test_many_abilities_that_commute_do_not_multiply_the_orders():
    monks = [creature(f"Monk {letter}", text="Prowess") for letter in "ABCDEFGH"]
    end = Board(a=monks, a_hand=[ZAP]).cast("Zap", "B").play()
    assert end.size("Monk H") == "3/3"


def test_a_face_down_creature_is_described_as_it_was_before_it_turned_up():
    watcher = charm("Whenever a face-down creature you control is turned face up, you gain 1 life.")
    board = Board(a=[watcher, (BEAR, {"face_down": True})], a_hand=[spell("Turn each face-down creature face up.")])
    assert board.cast("Spell").play().life("A") == 21


def test_a_card_exiled_by_a_replacement_is_linked_to_its_source():
    text = (
        "If a creature an opponent controls would die, exile it instead.\n"
        "{0}: Put all creature cards exiled with this enchantment onto the battlefield under your control."
    )
    end = Board(a=[charm(text)], b=[BEAR], a_hand=[SLAY]).cast("Slay", "Bear").activate("Charm").play()
    assert end.count("battlefield", "Bear", "A") == 1
