"""Points of timing and linking on which a plausible shortcut gives the wrong result."""

import pytest

from rules_core.errors import Illegal, Unsupported
from rules_core.model.cards import PrintedCard, PrintedFace
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.spells import aura, casting, enchantment, instant

BEAR = creature("Bear")
EXTRA_TURN = "Take an extra turn after this one."
LAST_TURN = f"{EXTRA_TURN} At the beginning of that turn's end step, you lose the game."


@pytest.mark.parametrize(
    ("phase", "life"), [("your second main phase", 21), ("each of your postcombat main phases", 22)]
)
def test_a_turn_has_only_one_second_main_phase(phase, life):
    more = "After this main phase, there is an additional combat phase followed by an additional main phase."
    board = casting(more, a=[enchantment(f"At the beginning of {phase}, you gain 1 life.")])
    assert board.at("end").play().life("A") == life


@pytest.mark.parametrize(("spells", "last"), [((LAST_TURN, EXTRA_TURN), 3), ((EXTRA_TURN, LAST_TURN), 2)])
def test_that_turn_is_the_extra_turn_that_the_spell_made(spells, last):
    assert not casting(*spells).at("main2", last).play().game.over
    assert casting(*spells).at("cleanup", last).play().player("A").lost


def test_that_turns_end_step_never_comes_if_the_turn_is_skipped():
    assert not casting(LAST_TURN, "You skip your next turn.").at("cleanup", 3).play().game.over


def test_a_station_card_has_a_size_only_while_it_is_stationed():
    ship = invent("Ship", "Artifact — Spacecraft", "Station\n2+ | Flying", size="4/5")
    assert Board(a_graveyard=[ship]).play()["Ship"].traits.power is None
    assert Board(a=[(ship, {"counters": {"charge": 2}})]).play().size("Ship") == "4/5"


def test_a_table_of_die_results_does_not_make_a_station_card():
    druid = creature("Druid", text="When this creature enters, roll a d20.\n1—19 | Scry 1.\n20+ | Draw a card.")
    assert Board(a_graveyard=[druid]).play().size("Druid") == "2/2"


def test_a_cycled_card_that_loses_its_abilities_in_the_graveyard_does_not_trigger():
    card = creature("Cycler", text="Cycling {0}\nWhen you cycle this card, you gain 2 life.")
    for others, life in (([], 22), ([enchantment("Cards in graveyards lose all abilities.")], 20)):
        assert Board(a=others, a_hand=[card]).activate("Cycler").play().life("A") == life


def test_a_permanent_ascends_in_the_middle_of_a_resolution():
    sentry = creature("Sentry", text="Ascend\nThis creature gets +3/+0 as long as you have the city's blessing.")
    spell = "Create a 1/1 white Soldier creature token. Destroy all lands."
    assert casting(spell, a=[sentry, *["Forest"] * 8]).play().size("Sentry") == "5/2"


def test_a_pair_ends_in_the_middle_of_a_resolution():
    text = "Soulbond\nAs long as this creature is paired with another creature, both creatures have indestructible."
    spell = ("Exile target creature. Destroy all creatures.", "Bear")
    board = casting(creature("Bonder", text=text), spell, a=[BEAR]).decide(yes_no=[True])
    assert board.play().count("graveyard", "Bonder") == 1


def test_it_becomes_day_in_the_middle_of_a_resolution():
    spell = "Return all creature cards from your graveyard to the battlefield. If it's day, you gain 3 life."
    assert casting(spell, a_graveyard=[creature("Villager", text="Daybound")]).play().life("A") == 23


def test_a_card_entering_at_the_same_time_cannot_be_exiled_as_another_enters():
    ghoul = creature("Ghoul", text="As this creature enters, exile any number of creature cards from your graveyard.")
    board = casting("Return all creature cards from your graveyard to the battlefield.", a_graveyard=[ghoul, BEAR])
    assert board.play().count("battlefield") == 2


def test_a_duration_that_lapses_before_the_ability_resolves_stays_over():
    text = "{T}: Target creature gets +2/+2 for as long as this artifact remains tapped."
    blink = instant("Untap all artifacts. Tap all artifacts.")
    board = Board(a=[invent("Gear", "Artifact", text), BEAR], a_hand=[blink]).activate("Gear", "Bear")
    assert board.play().size("Bear") == "4/4"
    assert board.cast("Spell", respond=True).play().size("Bear") == "2/2"


def test_regaining_control_of_the_source_does_not_restart_a_duration():
    text = "{0}: Gain control of target artifact for as long as you control this creature."
    swap = instant("Target opponent gains control of all creatures. Gain control of all creatures.")
    board = Board(a=[creature("Thief", text=text)], a_hand=[swap], b=[invent("Gear", "Artifact")]).activate(
        "Thief", "Gear"
    )
    assert board.play()["Gear"].controller.name == "A"
    assert board.cast("Spell", "B", respond=True).play()["Gear"].controller.name == "B"


def test_an_aura_is_spared_only_by_the_protection_that_it_grants():
    ward = aura("Enchanted creature has protection from enchantments. This effect doesn't remove this Aura.")
    assert casting((ward, "Bear"), a=[BEAR]).play().count("battlefield", "Aura") == 1
    more = "Creatures you control gain protection from enchantments until end of turn."
    assert casting((ward, "Bear"), more, a=[BEAR]).play().count("graveyard", "Aura") == 1


def test_casting_from_another_players_graveyard_is_not_taken_for_your_own():
    loot = creature("Loot", text="When this creature enters, if you cast it from your graveyard, you gain 1 life.")
    theft = "You may cast target creature card from an opponent's graveyard without paying its mana cost."
    board = casting((theft, "Loot"), b_graveyard=[loot])
    with pytest.raises(Unsupported, match="another player's graveyard"):
        board.decide(yes_no=[True]).play()


def test_becoming_monstrous_passes_on_its_x():
    beast = creature("Beast", text="{X}: Monstrosity X.\nWhen this creature becomes monstrous, you gain X life.")
    assert Board(a=[beast, *["Forest"] * 3]).activate("Beast").decide(numbers=[3]).play().life("A") == 23


def test_a_cast_trigger_knows_the_x_of_the_spell():
    watcher = enchantment("Whenever you cast a spell with {X} in its mana cost, you gain X life.")
    board = Board(a=[watcher, "Forest", "Forest"], a_hand=[creature("Hydra", cost="{X}")])
    assert board.cast("Hydra").decide(numbers=[2]).play().life("A") == 22


def test_a_delayed_ability_waits_for_the_next_time_that_its_creature_untaps():
    text = "{T}: You gain 1 life. When this creature becomes untapped, you gain 1 life."
    board = Board(a=[creature("Monk", text=text)], a_hand=[instant("Untap all creatures. Tap all creatures.")])
    board.activate("Monk").cast("Spell", respond=True)
    assert board.play().life("A") == 21
    assert board.at("upkeep", 3).play().life("A") == 22


def test_each_kicker_is_linked_to_its_own_ability():
    text = (
        "Kicker {W} and/or {B}\nWhen this creature enters, if it was kicked with its {W} kicker, you gain 3 life.\n"
        "When this creature enters, if it was kicked with its {B} kicker, each opponent loses 1 life."
    )
    for paid, lives in (([True, False], (23, 20)), ([False, True], (20, 19))):
        board = Board(a=["Plains", "Swamp"], a_hand=[creature("Mage", text=text)]).cast("Mage")
        end = board.decide(yes_no=paid).play()
        assert (end.life("A"), end.life("B")) == lives


def test_gained_abilities_are_linked_only_to_those_gained_with_them():
    mimic = creature(
        "Mimic", text="{0}: This creature gains all activated abilities of target creature until end of turn."
    )
    slogger = creature("Slogger", text="Exile the top card of your library: You gain 1 life.")
    text = (
        "{1}: Exile target creature.\n"
        "{2}: Put a creature card exiled with this creature onto the battlefield under your control."
    )
    board = Board(
        a=[mimic], b=[slogger, creature("Sisters", text=text), BEAR], a_library=[creature("Wolf")], a_pays_freely=True
    )
    board.activate("Mimic", "Slogger").activate("Mimic", ability="Exile the top")
    board.activate("Mimic", "Sisters", ability="{0}").activate("Mimic", "Bear", ability="{1}").activate(
        "Mimic", ability="{2}"
    )
    end = board.play()
    assert (end["Bear"].controller.name, end.count("exile", "Wolf")) == ("A", 1)


VOICE = creature(
    "Voice", text="As this creature enters, choose a color.\nThis creature has protection from the chosen color."
)


def test_a_copied_ability_does_nothing_with_a_choice_that_was_never_made():
    shifter = creature(
        "Shifter", text="Whenever another creature enters, this creature becomes a copy of that creature."
    )
    burn = invent("Burn", "Instant", "Burn deals 2 damage to each creature.", colors=("R",))
    end = casting(VOICE, burn, a=[shifter]).decide(picks=["red"]).play()
    assert (end.count("graveyard", "Shifter"), end.count("battlefield", "Voice")) == (1, 1)


def test_a_choice_made_for_one_ability_is_not_that_of_an_ability_copied_later():
    elves = creature("Elves", text="As this creature enters, choose a color.\n{T}: Add one mana of the chosen color.")
    copy = ("Target creature you control becomes a copy of target creature you don't control.", "Voice", "Elves")
    tap = "Creatures you control gain haste until end of turn."
    board = casting(VOICE, copy, tap, b=[elves], a_hand=[invent("Blue", "Instant", "You gain 1 life.", "{U}")])
    board.players["A"]["pays_freely"] = False
    board.decide(picks=["blue", "blue"]).cast("Blue")
    with pytest.raises(Illegal):
        board.play()


def test_an_omen_is_shuffled_into_its_owners_library():
    faces = (
        PrintedFace("Drake", "Creature — Drake", "{5}", power="2", toughness="2"),
        PrintedFace("Sign", "Sorcery — Omen", "{0}", "You gain 2 life."),
    )
    end = Board(a_hand=[PrintedCard("Drake // Sign", faces, "adventure")]).cast("Sign").play()
    assert (end.life("A"), end.count("library", "Drake"), end.count("exile")) == (22, 1, 0)


def test_a_lasting_permission_checks_its_condition_when_the_card_is_played():
    text = (
        "Exile the top card of your library. "
        "For as long as that card remains exiled, you may play it if you control a Bear."
    )
    setup = {"a_library": [instant("You gain 1 life.", "Loot")]}
    assert casting(text, BEAR, **setup).cast("Loot").play().life("A") == 21
    with pytest.raises(Illegal):
        casting(text, "Destroy all creatures.", a=[BEAR], **setup).cast("Loot").play()


def test_a_copy_of_a_bestowed_aura_is_a_creature():
    nymph = invent("Nymph", "Enchantment Creature — Nymph", "Bestow {0}", size="1/1")
    board = Board(a=[BEAR], a_hand=[nymph, instant("Create a token that's a copy of target enchantment.")])
    end = board.cast("Nymph", "Bear", using="bestow").cast("Spell", "Nymph").play()
    (token,) = [each for each in end.game.battlefield if each.is_token]
    assert (token.is_a("Creature"), token.attached_to, token.traits.power) == (True, None, 1)


def test_convoke_taps_the_creatures_named_even_when_lands_could_pay():
    board = Board(a=[BEAR, "Forest"], a_hand=[invent("Rally", "Instant", "Convoke\nYou gain 1 life.", "{1}")])
    assert not board.cast("Rally").play()["Bear"].tapped
    end = board.decide(picks=["Bear"]).play()
    assert (end["Bear"].tapped, end["Forest"].tapped) == (True, False)


def test_delve_exiles_the_cards_named_even_when_lands_could_pay():
    dig = invent("Dig", "Instant", "Delve\nYou gain 1 life.", "{2}")
    board = Board(a=["Forest", "Forest"], a_graveyard=[BEAR, "Island"], a_hand=[dig]).cast("Dig")
    end = board.decide(picks=["Bear"]).play()
    assert (end.count("exile", "Bear"), end.count("graveyard", "Island")) == (1, 1)


def test_a_creature_that_attacked_still_counts_once_it_is_no_longer_a_creature():
    captain = creature(
        "Captain", text="This spell costs {1} less to cast for each creature you attacked with this turn.", cost="{1}"
    )
    statue = invent("Petrify", "Instant", "Target creature becomes an enchantment.")
    board = Board(a=[creature("Cub")], a_hand=[statue, captain]).attack("Cub").at("main2")
    end = board.cast("Petrify", "Cub").cast("Captain").play()
    assert not end["Cub"].is_a("Creature") and end["Captain"].zone == "battlefield"
