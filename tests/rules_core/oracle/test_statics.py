"""The wordings of continuous effects, each read and then played."""

import pytest

from rules_core.errors import Illegal
from rules_core.oracle.compiler import compile_card
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.spells import aura, casting, enchantment, instant

BEAR, APE = creature("Bear"), creature("Ape")
BOLT = instant("This spell deals 3 damage to any target.", "Bolt")


def on(host, text, kind="creature"):
    return aura(text, host=kind), {"attached_to": host}


@pytest.mark.parametrize(
    "text",
    [
        "Target creature gets +1/+1 and gains flying until end of turn.",
        "Until end of turn, target creature gets +1/+1 and creatures you control gain flying.",
        "Target creature gets +1/+1 and creatures you control gain flying until end of turn.",
    ],
)
def test_one_duration_covers_the_whole_sentence(text):
    now, later = (casting((text, "Bear"), a=[BEAR]).at("main2", turn).play() for turn in (1, 2))
    assert (now.size("Bear"), now["Bear"].traits.has("flying")) == ("3/3", True)
    assert (later.size("Bear"), later["Bear"].traits.has("flying")) == ("2/2", False)


def test_a_bonus_instead_lasts_no_longer_than_the_one_it_replaces():
    text = "Target creature gets +1/+1 until end of turn. That creature gets +4/+4 instead if you control a Forest."
    sizes = [casting((text, "Bear"), a=[BEAR, "Forest"]).at("main2", turn).play().size("Bear") for turn in (1, 2)]
    assert sizes == ["6/6", "2/2"]


@pytest.mark.parametrize(("turn", "size"), [(2, "3/3"), (3, "2/2")])
def test_until_your_next_turn_outlasts_the_opponent_s(turn, size):
    board = casting(("Until your next turn, target creature gets +1/+1.", "Bear"), a=[BEAR])
    assert board.at("upkeep", turn).play().size("Bear") == size


@pytest.mark.parametrize(("step", "size"), [("main2", "3/3"), ("end", "2/2")])
def test_until_the_next_end_step_ends_as_it_begins(step, size):
    board = casting(("Target creature gets +1/+1 until the next end step.", "Bear"), a=[BEAR])
    assert board.at(step).play().size("Bear") == size


def test_an_opening_condition_covers_both_halves():
    text = "As long as you control a Forest, this creature gets +1/+1 and other creatures you control get +2/+2."
    lord = creature("Lord", text=text)
    assert Board(a=[lord, BEAR]).play().size("Bear") == "2/2"
    assert Board(a=[lord, BEAR, "Forest"]).play().size("Bear") == "4/4"


def test_otherwise_takes_the_opposite_condition():
    text = "Enchanted creature gets +2/+2 as long as it's a Human. Otherwise, it gets -1/-1."
    assert Board(a=[BEAR, on("Bear", text)]).play().size("Bear") == "1/1"


@pytest.mark.parametrize(
    ("text", "types", "subtypes"),
    [
        ("is a Frog", {"Artifact", "Creature"}, {"Frog"}),
        ("is a Frog in addition to its other types", {"Artifact", "Creature"}, {"Golem", "Frog"}),
        ("is a Frog creature", {"Creature"}, {"Frog"}),
        ("is a Forest land", {"Land"}, {"Forest"}),
        ("isn't a creature", {"Artifact"}, set()),
    ],
)
def test_new_types_replace_only_their_own_kind(text, types, subtypes):
    golem = invent("Golem", "Artifact Creature — Golem", size="1/1")
    traits = Board(a=[golem, on("Golem", f"Enchanted permanent {text}.", "permanent")]).play()["Golem"].traits
    assert (traits.types, traits.subtypes) == (types, subtypes)


def test_losing_all_other_abilities_keeps_what_the_sentence_gives():
    text = "Enchanted creature has indestructible and loses all other abilities."
    traits = Board(a=[creature("Bird", text="Flying"), on("Bird", text)]).play()["Bird"].traits
    assert (traits.has("indestructible"), traits.has("flying")) == (True, False)


def test_a_land_that_loses_all_abilities_makes_no_mana():
    setup = {"a_hand": [creature("Elf", cost="{G}")], "a": ["Forest"]}
    spared = enchantment("All lands lose all abilities except mana abilities.")
    assert Board(**setup, b=[spared]).cast("Elf").play().count("battlefield", "Elf") == 1
    with pytest.raises(Illegal):
        Board(**setup, b=[enchantment("All lands lose all abilities.")]).cast("Elf").play()


def test_protection_is_from_the_color_chosen_for_the_granter():
    ward = ("Target creature gains protection from the color of your choice until end of turn.", "Bear")
    sweep = invent("Sweep", "Sorcery", "This spell deals 3 damage to each creature.", "{R}")
    survivors = [casting(ward, sweep, a=[BEAR]).decide(picks=[c]).play().count("battlefield") for c in ("Red", "Blue")]
    assert survivors == [1, 0]


def test_an_aura_can_say_that_its_protection_leaves_it_on():
    text = "Enchant creature\nEnchanted creature has protection from white."
    for tail, stays in (("", 0), (" This effect doesn't remove this Aura.", 1)):
        ward = invent("Ward", "Enchantment — Aura", text + tail, "{W}")
        assert casting((ward, "Bear"), a=[BEAR]).play().count("battlefield", "Ward") == stays


def test_a_granted_ability_can_name_its_granter():
    text = 'Equipped creature has "{T}, Sacrifice Old Torch: You gain 2 life."'
    torch = (invent("Old Torch", "Artifact — Equipment", text), {"attached_to": "Bear"})
    end = Board(a=[BEAR, torch]).activate("Bear").play()
    assert (end.life("A"), end.count("graveyard", "Old Torch"), end.count("battlefield", "Bear")) == (22, 1, 1)


def test_a_player_and_their_permanents_gain_hexproof_together():
    board = casting("You and permanents you control gain hexproof until end of turn.", a=[BEAR], b_hand=[BOLT])
    with pytest.raises(Illegal):
        board.at("end").cast("Bolt", "A", by="B").play()


def test_only_the_ability_of_the_chosen_anchor_word_works():
    text = (
        "As this enchantment enters, choose Khans or Dragons.\n• Khans — Creatures get"
        " +1/+0.\n• Dragons — Creatures get +0/+1."
    )
    assert casting(enchantment(text), a=[BEAR]).decide(picks=["Dragons"]).play().size("Bear") == "2/3"


def test_the_same_is_true_repeats_the_ability_for_each_keyword():
    text = "As long as a creature card with flying is in a graveyard, this creature has flying."
    wanderer = creature("Wanderer", text=f"{text} The same is true for haste and reach.")
    traits = Board(a=[wanderer], b_graveyard=[creature("Dead", text="Haste")]).play()["Wanderer"].traits
    assert [traits.has(name) for name in ("flying", "haste", "reach")] == [False, True, False]


def test_a_conditional_flash_works_from_the_hand():
    ninja = creature("Ninja", text="This spell has flash as long as you control a Forest.")
    assert Board(a=["Forest"], a_hand=[ninja]).at("upkeep").cast("Ninja").play().count("battlefield", "Ninja") == 1
    with pytest.raises(Illegal):
        Board(a_hand=[ninja]).at("upkeep").cast("Ninja").play()


def test_an_ability_that_says_where_it_isnt_works_everywhere_else():
    text = "As long as this card isn't on the battlefield, it's a 1/1 Insect creature in addition to its other types."
    assert Board(a_graveyard=[enchantment(text)]).play()["Charm"].is_a("Creature")
    assert not Board(a=[enchantment(text)]).play()["Charm"].is_a("Creature")


def test_what_a_permanent_is_said_to_be_holds_as_it_enters():
    text = (
        "Return target creature card from your graveyard to the battlefield. It's a"
        " Zombie in addition to its other types."
    )
    watcher = enchantment("Whenever a Zombie enters, you gain 1 life.")
    assert casting((text, "Bear"), a=[watcher], a_graveyard=[BEAR]).play().life("A") == 21


def test_a_permanent_s_own_ban_on_counters_holds_as_it_enters():
    kite = creature("Kite", text="This creature can't have counters put on it.")
    gift = enchantment("Each creature you control enters with an additional +1/+1 counter on it.")
    end = casting(kite, BEAR, a=[gift]).play()
    assert (end.size("Kite"), end.size("Bear")) == ("2/2", "3/3")


def test_a_spell_can_be_made_to_enter_with_counters():
    text = "Whenever you cast a creature spell, that creature enters with two additional +1/+1 counters on it."
    assert casting(BEAR, a=[enchantment(text)]).play().size("Bear") == "4/4"


@pytest.mark.parametrize(("lands", "left"), [(1, {"Forest"}), (2, {"Vale"})])
def test_the_price_of_entering_is_paid_in_full_or_not_at_all(lands, left):
    text = (
        "If this land would enter, sacrifice two untapped lands instead. If you do, put this land onto the battlefield."
        " If you don't, put it into its owner's graveyard."
    )
    end = Board(a=["Forest"] * lands, a_hand=[invent("Vale", "Land", text)]).land("Vale").play()
    assert set(map(str, end.game.battlefield)) == left


def test_cards_in_graveyards_can_be_kept_from_entering():
    cage = enchantment("Creature cards in graveyards and libraries can't enter the battlefield.")
    revive = ("Return target creature card from your graveyard to the battlefield.", "Bear")
    end = casting(revive, APE, a=[cage], a_graveyard=[BEAR]).play()
    assert (end.count("battlefield", "Bear"), end.count("battlefield", "Ape")) == (0, 1)


def test_turning_face_up_uses_the_ability_of_the_face_that_comes_up():
    text = "Morph {0}\nAs this creature is turned face up, put four +1/+1 counters on it."
    hidden = (creature("Hydra", "0/0", text), {"face_down": True, "label": "#it"})
    assert casting(("Turn target face-down creature face up.", "#it"), a=[hidden]).play().size("Hydra") == "4/4"


def test_a_chosen_source_is_stopped_once_for_all_that_it_damages():
    text = (
        "The next time a source of your choice would deal damage to you and/or creatures"
        " you control this turn, prevent that damage."
    )
    quake = creature("Quake", "0/9", "{0}: This creature deals 1 damage to each creature and each player.")
    board = casting(text, a=[quake, BEAR]).decide(picks=["Quake"])
    end = board.activate("Quake").activate("Quake").play()
    assert (end.life("A"), end.life("B"), end["Bear"].damage) == (19, 18, 1)


def test_damage_can_be_sent_back_to_its_source_s_controller():
    text = (
        "The next time a source of your choice would deal damage this turn, that damage is"
        " dealt to that source's controller instead."
    )
    end = casting(text, b=[creature("Ogre", text="{0}: This creature deals 2 damage to any target.")])
    end = end.at("end").activate("Ogre", "A", by="B").play()
    assert (end.life("A"), end.life("B")) == (20, 18)


def test_the_rest_of_a_prevention_effect_happens_once_for_simultaneous_damage():
    text = "If damage would be dealt to this creature, prevent that damage. Remove a +1/+1 counter from this creature."
    phantom = (creature("Phantom", "0/0", text), {"counters": {"+1/+1": 3}})
    end = Board(a=[phantom], b=[BEAR, creature("Wall", "1/9")]).attack("Phantom")
    ends = end.block("Bear", "Phantom").block("Wall", "Phantom").outcomes()
    assert {each.size("Phantom") for each in ends} == {"2/2"}


def test_a_shield_can_be_divided():
    text = "Prevent the next 4 damage that would be dealt this turn to any number of targets, divided as you choose."
    board = casting((text, "A", "B"), "This spell deals 3 damage to each player.").decide(numbers=[3, 1])
    assert [board.play().life(name) for name in "AB"] == [20, 18]


def test_a_spell_s_damage_can_be_made_unpreventable():
    wall = enchantment("Prevent all damage that would be dealt to you.")
    fire = ("This spell deals 3 damage to any target. The damage can't be prevented.", "B")
    assert casting(fire, (BOLT, "B"), b=[wall]).play().life("B") == 17


def test_damage_leaves_the_life_total_at_its_floor():
    floor = enchantment("Damage that would reduce your life total to less than 1 reduces it to 1 instead.")
    assert casting((BOLT, "B"), b=[floor], b_life=2).play().life("B") == 1


def test_tokens_can_be_added_to_those_created():
    text = (
        "If one or more tokens would be created under your control, those tokens plus that many 1/1"
        " green Squirrel creature tokens are created instead."
    )
    end = casting("Create two Treasure tokens.", a=[enchantment(text)]).play()
    assert (end.count("battlefield", "Treasure Token"), end.count("battlefield", "Squirrel Token")) == (2, 2)


def test_a_doubler_of_effects_leaves_loyalty_costs_alone():
    text = (
        "If an effect would put one or more counters on a permanent you control, it puts twice that"
        " many of those counters on that permanent instead."
    )
    walker = invent("Walker", "Planeswalker", "+1: You gain 1 life.", loyalty="3")
    assert casting(walker, a=[enchantment(text)]).activate("Walker").play()["Walker"].counters == {"loyalty": 7}


def test_later_sentences_are_part_of_a_replacement():
    text = (
        "If you would draw a card, return a card from your graveyard to your hand"
        " instead. If you can't, you lose the game."
    )
    assert casting("Draw a card.", a=[enchantment(text)]).play().player("A").lost
    assert not casting("Draw a card.", a=[enchantment(text)], a_graveyard=[BEAR]).play().player("A").lost


def test_a_ban_for_the_next_turn_starts_then():
    text = "During target opponent's next turn, creatures that player controls attack you if able."
    assert [casting((text, "B"), b=[BEAR]).at("end", turn).play().life("A") for turn in (1, 2, 4)] == [20, 18, 18]


def test_sorcery_timing_can_be_imposed_on_opponents():
    law = enchantment("Each opponent can cast spells only any time they could cast a sorcery.")
    assert Board(a_hand=[BOLT], b=[law]).cast("Bolt", "B").play().life("B") == 17
    with pytest.raises(Illegal):
        Board(a_hand=[BOLT], b=[law]).at("upkeep").cast("Bolt", "B").play()


def test_a_ban_on_paying_life_covers_costs_but_not_effects():
    ban = enchantment("Players can't pay life or sacrifice creatures to cast spells or activate abilities.")
    priest = creature("Priest", text="Pay 1 life: Draw a card.")
    assert casting("You may pay 2 life.", b=[ban]).decide(yes_no=[True]).play().life("A") == 18
    with pytest.raises(Illegal):
        Board(a=[priest], b=[ban]).activate("Priest").play()


@pytest.mark.parametrize(
    "text",
    [
        "Creatures you control get +1/+1 until end of turn.",
        "Target creature gets +1/+1.",
        "Creatures you control get +1/+1 and have frobnication.",
        "You have flying.",
        "If you would gain life, exile it instead.",
    ],
)
def test_what_makes_no_sense_as_a_static_ability_is_left_unread(text):
    assert compile_card(enchantment(text)).unread == (text,)


def test_a_later_sentence_can_count_the_damage_prevented():
    text = "If a source would deal damage to this creature, prevent that damage."
    swan = creature("Swan", text=f"{text} The source's controller draws cards equal to the damage prevented this way.")
    assert casting((BOLT, "Swan"), b=[swan]).play().count("hand", player="A") == 3


def test_only_one_more_spell_counts_from_the_effect():
    spells = ("You gain 1 life.", "You can cast only one more spell this turn.", "You gain 2 life.")
    assert casting(*spells).play().life("A") == 23
    with pytest.raises(Illegal):
        casting(*spells, "You gain 4 life.").play()


def test_damage_can_be_dealt_as_though_with_infect():
    unlife = enchantment("All damage is dealt to you as though its source had infect.")
    end = casting((BOLT, "B"), b=[unlife]).play()
    assert (end.life("B"), end.player("B").counters) == (20, {"poison": 3})
