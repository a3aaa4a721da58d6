from itertools import permutations

import pytest

from rules_core.engine import layers
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.spells import aura, casting, enchantment

BEAR = creature("Bear")
WHITE_ANTHEM = enchantment("White creatures get +1/+1.", "Anthem")
SWITCH = ("Switch target creature's power and toughness until end of turn.", "Wall")
MOON = enchantment("Nonbasic lands are Mountains.", "Moon")
TOMB = invent("Tomb", "Legendary Land", "Each land is a Swamp in addition to its other land types.")
HUMBLE = enchantment("All creatures lose all abilities and have base power and toughness 1/1.", "Humble")


def until(what, target="Bear"):
    return f"Target creature {what} until end of turn.", target


def rules_explaining(end, name):
    return {rule for note in layers.explain(end.game, end[name]) for rule in note.rules}


def test_a_resolved_bonus_keeps_to_the_creatures_that_fitted_it_then():
    knight, late = creature("Knight", cost="{W}"), creature("Late", cost="{W}")
    spells = (
        "White creatures get +1/+1 until end of turn.",
        until("becomes red", "Knight"),
        until("becomes white"),
        late,
    )
    end = casting(*spells, a=[knight, BEAR]).play()
    assert [end.size(name) for name in ("Knight", "Bear", "Late")] == ["3/3", "2/2", "2/2"]


def test_a_static_bonus_follows_changes_of_color():
    assert casting(until("becomes white"), a=[WHITE_ANTHEM, BEAR]).play().size("Bear") == "3/3"
    assert casting(until("becomes white"), until("becomes red"), a=[WHITE_ANTHEM, BEAR]).play().size("Bear") == "2/2"


def test_a_creature_enters_with_a_static_bonus_already_applied():
    watcher = enchantment("Whenever a creature with power 2 or greater enters, you gain 1 life.")
    assert casting(creature("Squire", "1/1", cost="{W}"), a=[WHITE_ANTHEM, watcher]).play().life("A") == 21


def test_a_value_is_fixed_as_the_effect_begins():
    pump = ("Target creature gets +1/+1 until end of turn for each creature you control.", "Bear")
    assert casting(pump, creature("Late"), a=[BEAR]).play().size("Bear") == "3/3"


@pytest.mark.parametrize(("then", "size"), [((), "4/1"), ((until("gets +5/+0", "Wall"),), "4/6"), ((SWITCH,), "1/4")])
def test_switching_comes_after_every_bonus(then, size):
    board = casting(until("gets +0/+1", "Wall"), SWITCH, *then, a=[creature("Wall", "1/3")])
    assert board.play().size("Wall") == size


def test_setting_a_size_comes_before_earlier_bonuses_and_counters():
    spells = (until("gets +4/+4"), enchantment("Creatures you control get +0/+2."), until("becomes 0/1"))
    end = casting(*spells, a=[(BEAR, {"counters": {"+1/+1": 1}})]).play()
    assert end.size("Bear") == "5/8"
    assert {"613.4b", "613.4c"} <= rules_explaining(end, "Bear")


def test_an_effect_keeps_its_objects_in_later_layers():
    animator = enchantment("Each noncreature artifact is a 2/2 artifact creature.")
    assert Board(a=[animator, invent("Rock", "Artifact")]).play().size("Rock") == "2/2"


def test_a_granted_size_is_set_in_timestamp_order_and_defines_nothing():
    grow = 'becomes a creature with "This creature\'s power and toughness are each equal to your life total."'
    first = ("Until end of turn, target land becomes a 3/3 creature that's still a land.", "Forest")
    end = casting(
        first, until("gets +1/+1", "Forest"), (f"Target land {grow} It's still a land.", "Forest"), a=["Forest"]
    )
    assert end.play().size("Forest") == "21/21"


@pytest.mark.parametrize(("texts", "flies"), [(("has", "loses"), False), (("loses", "has"), True)])
def test_the_later_of_two_independent_effects_wins(texts, flies):
    auras = [(aura(f"Enchanted creature {verb} flying.", f"Aura {at}"), "Bear") for at, verb in enumerate(texts)]
    end = casting(*auras, a=[BEAR]).play()
    assert end["Bear"].traits.has("flying") is flies
    assert "613.7" in rules_explaining(end, "Bear")


def test_a_granted_static_ability_takes_the_later_timestamp():
    hammer = invent("Hammer", "Artifact — Equipment", "Equipped creature gets +10/+10 and loses flying.\nEquip {0}")
    rune = aura('Enchanted artifact has "Equipped creature has flying."', "Rune", "artifact")
    assert casting((rune, "Hammer"), a=[hammer, BEAR]).activate("Hammer", "Bear").play()["Bear"].traits.has("flying")


@pytest.mark.parametrize("order", list(permutations([MOON, TOMB])))
def test_an_effect_waits_for_one_that_would_remove_its_ability(order):
    end = Board(a=[*order, "Forest"]).play()
    assert (end["Forest"].traits.subtypes, end["Tomb"].traits.subtypes) == ({"Forest"}, {"Mountain"})
    assert "305.7" in rules_explaining(end, "Tomb")
    assert "613.8a" in rules_explaining(end, "Forest")


def test_an_effect_waits_for_one_that_changes_what_it_applies_to():
    first = enchantment("All artifacts are enchantments in addition to their other types.", "First")
    second = enchantment("All creatures are artifacts in addition to their other types.", "Second")
    assert Board(a=[first, second, BEAR]).play()["Bear"].traits.types == {"Creature", "Artifact", "Enchantment"}


def test_a_loop_of_dependencies_goes_by_timestamp():
    loop = [enchantment("All Forests are Islands.", "First"), enchantment("All Islands are Forests.", "Second")]
    end = Board(a=[*loop, "Forest", "Island"]).play()
    assert end["Forest"].traits.subtypes == end["Island"].traits.subtypes == {"Forest"}


@pytest.mark.parametrize(("humble_first", "size"), [(True, "4/4"), (False, "1/1")])
def test_an_effect_goes_on_after_its_own_ability_is_removed(humble_first, size):
    text = "Each other enchantment is a creature in addition to its other types and has base power and toughness 4/4."
    pair = [HUMBLE, enchantment(text, "Animator")]
    end = Board(a=pair if humble_first else pair[::-1]).play()
    assert end.size("Humble") == size
    assert "613.6" in rules_explaining(end, "Humble")


def test_a_bonus_is_lost_with_its_ability_but_a_change_of_type_is_not():
    lord = creature("Lord", text="Other creatures you control get +1/+1.\nNonbasic lands are Mountains.")
    end = Board(a=[HUMBLE, lord, BEAR, TOMB]).play()
    assert (end.size("Bear"), end["Tomb"].traits.subtypes) == ("1/1", {"Mountain"})


def test_a_defining_ability_works_in_every_zone():
    text = "This creature's power and toughness are each equal to the number of lands you control."
    end = Board(a=["Forest", "Island"], a_graveyard=[creature("Avatar", "*/*", text)]).play()
    assert end.size("Avatar") == "2/2"


def test_a_keyword_counter_has_a_timestamp_of_its_own():
    counter = ("Put a flying counter on target creature.", "Bear")
    assert casting(HUMBLE, counter, a=[BEAR]).play()["Bear"].traits.has("flying")
    assert not casting(counter, HUMBLE, a=[BEAR]).play()["Bear"].traits.has("flying")


def test_cant_have_beats_a_later_grant():
    warden = enchantment("Creatures lose flying and can't have or gain flying.")
    assert not casting(until("gains flying"), a=[warden, BEAR]).play()["Bear"].traits.has("flying")


def test_borrowed_control_ends_with_the_turn():
    theft = (
        "Gain control of target creature until end of turn. Untap that creature. It gains haste until end of turn.",
        "Bear",
    )
    assert casting(theft, b=[BEAR]).attack("Bear").play().life("B") == 18
    assert casting(theft, b=[BEAR]).at("upkeep", 2).play()["Bear"].controller.name == "B"


def test_control_of_a_controlling_aura_carries_its_creature_along():
    steal = ("Gain control of target enchantment.", "Leash")
    leash = (aura("You control enchanted creature.", "Leash"), {"attached_to": "Bear"})
    assert casting(steal, b=[BEAR, leash]).play()["Bear"].controller.name == "A"


def test_an_exchange_of_control_needs_both_permanents():
    swap = ("Exchange control of target creature and target land.", "Bear", "Forest")
    end = casting(swap, a=["Forest"], b=[BEAR]).play()
    assert (end["Bear"].controller.name, end["Forest"].controller.name) == ("A", "B")
    kill = invent("Kill", "Instant", "Destroy target creature.")
    end = casting(swap, a=["Forest"], b=[BEAR], a_hand=[kill]).cast("Kill", "Bear", respond=True).play()
    assert end["Forest"].controller.name == "A"


def test_a_duration_that_is_already_over_never_begins():
    text = "When this creature enters, gain control of target artifact for as long as you control this creature."
    thief, kill = creature("Thief", text=text), invent("Kill", "Instant", "Destroy target creature.")
    setup = {"b": [invent("Rock", "Artifact")], "a_hand": [kill]}
    assert casting(thief, **setup).play()["Rock"].controller.name == "A"
    assert casting(thief, **setup).cast("Kill", "Thief").play()["Rock"].controller.name == "B"
    end = casting(thief, **setup).do("pass").cast("Kill", "Thief", respond=True).play()
    assert end["Rock"].controller.name == "B"
    assert end.cited("611.2b")


def hack(kind, target):
    return f"Change the text of target permanent by replacing all instances of one {kind} with another.", target


def test_a_changed_color_word_changes_what_a_static_ability_applies_to():
    elf, knight = creature("Elf", cost="{G}"), creature("Knight", cost="{W}")
    end = casting(hack("color word", "Anthem"), a=[WHITE_ANTHEM, elf, knight]).decide(picks=["White", "Green"]).play()
    assert (end.size("Elf"), end.size("Knight")) == ("3/3", "2/2")


def test_a_changed_land_type_changes_the_type_line_and_landwalk_but_no_name():
    spells, picks = (hack("basic land type", name) for name in ("Swamp", "Wraith")), ["Swamp", "Island"] * 2
    end = casting(*spells, a=["Swamp", creature("Wraith", text="Swampwalk")]).decide(picks=picks).play()
    assert end["Swamp"].traits.subtypes == {"Island"}
    assert (end["Wraith"].traits.has("islandwalk"), end["Wraith"].traits.has("swampwalk")) == (True, False)
