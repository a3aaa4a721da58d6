"""The examples of rules 608 to 610, restated with invented cards."""

from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.sorcery import casting

BEAR = creature("Bear")


def instant(name, text):
    return invent(name, "Instant", text)


def test_a_spell_whose_only_target_is_gone_does_nothing_at_all():
    bounce = instant("Bounce", "Return target creature to its owner's hand.")
    board = casting("Spell deals 2 damage to target creature and you gain 2 life.", "Bear", a=[BEAR], a_hand=[bounce])
    end = board.cast("Bounce", "Bear", respond=True).play()
    assert end.life("A") == 20 and end.cited("608.2b")


def test_one_object_can_be_an_illegal_target_for_one_part_and_legal_for_another():
    arbor = invent("Arbor", "Land Creature — Dryad", size="1/1")
    paint = instant("Paint", "Target creature becomes black until end of turn.")
    text = "Destroy target nonblack creature and target land. They can't be regenerated."
    end = casting(text, "Arbor", "Arbor", b=[arbor], a_hand=[paint]).cast("Paint", "Arbor", respond=True).play()
    assert end.count("graveyard", "Arbor") == 1


def test_a_player_with_no_creature_cannot_choose_to_sacrifice_one():
    end = casting("You may sacrifice a creature. If you don't, you lose 4 life.").decide(yes_no=[True]).play()
    assert end.life("A") == 16 and end.cited("608.2d")


def test_an_action_that_cannot_be_simultaneous_is_done_for_each_in_turn():
    text = (
        "For each creature, exile the top card of your library, then Spell deals damage equal to that card's mana"
        " value to that creature."
    )
    library = [creature("One", cost="{1}"), creature("Three", cost="{3}")]
    end = casting(text, b=[creature("Ox", "0/9"), creature("Yak", "0/9")], a_library=library).outcomes()[0]
    assert {end["Ox"].damage, end["Yak"].damage} == {1, 3}


def test_an_effect_checks_only_the_characteristic_that_it_names():
    knight = creature("Knight", cost="{W}{B}")
    assert casting("Destroy all black creatures.", b=[knight]).play().count("graveyard", "Knight") == 1
    assert casting("Destroy all nonblack creatures.", b=[knight]).play().count("battlefield", "Knight") == 1


def test_that_creature_is_affected_even_once_it_is_no_longer_a_creature():
    text = "Whenever this creature blocks a creature, return that creature to its owner's hand at end of combat."
    petrify = instant("Petrify", "Target creature becomes an enchantment until end of turn.")
    board = Board(a=[BEAR], b=[creature("Wall", "0/4", text)], a_hand=[petrify]).attack("Bear").block("Wall", "Bear")
    end = board.at("declare_blockers").cast("Petrify", "Bear").at("main2").play()
    assert end.count("hand", "Bear") == 1


def test_a_permanent_spell_that_cannot_enter_goes_to_the_graveyard():
    ban = invent("Ban", "Enchantment", "Creatures can't enter the battlefield.")
    assert Board(a=[ban], a_hand=[BEAR]).cast("Bear").play().count("graveyard", "Bear") == 1


def test_an_effect_applies_only_to_permanents_unless_it_says_otherwise():
    plane = invent("Plane", "Enchantment", "All lands are 1/1 creatures that are still lands.")
    end = Board(a=[plane, "Forest"], a_graveyard=["Island"]).play()
    assert end["Forest"].is_a("Creature") and not end["Island"].is_a("Creature")


def test_an_impossible_instruction_does_as_much_as_it_can():
    end = casting("Target player discards two cards, then mills five cards.", "B", b_hand=[BEAR], b_library=[BEAR])
    assert end.play().count("graveyard", "Bear") == 2


def test_cards_held_by_permanents_that_leave_together_return_together():
    text = "When this creature enters, exile target creature until this creature leaves the battlefield."
    greeter = "Whenever another creature enters, you gain 1 life."
    hand = [creature("Priest", text=text), creature("Monk", text=text), instant("Wipe", "Destroy all creatures.")]
    board = Board(a_hand=hand, b=[creature("Ox", text=greeter), creature("Yak", text=greeter)])
    board.decide(targets=["Ox", "Yak"]).cast("Priest").cast("Monk")
    before = board.play().life("B")
    assert board.cast("Wipe").play().life("B") == before + 2
