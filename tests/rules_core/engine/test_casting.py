import pytest

from rules_core.errors import Illegal
from rules_core.model.cards import PrintedCard, PrintedFace
from tests.support.board import Board
from tests.support.cards import creature, invent

BEAR = creature("Bear")
ZAP = invent("Zap", "Instant", "Zap deals 2 damage to any target.")
ENDLESS = creature("Endless", "0/0", "This creature enters with X +1/+1 counters on it.", "{X}")
KNIGHT = PrintedCard(
    "Knight // Chop",
    (
        PrintedFace("Knight", "Creature — Knight", "{0}", power="1", toughness="1"),
        PrintedFace("Chop", "Instant — Adventure", "{0}", "You gain 1 life."),
    ),
    "adventure",
)


def enchantment(text):
    return invent("Rule", "Enchantment", text)


def sorcery(text, cost="{0}"):
    return invent("Spell", "Sorcery", text, cost)


def refusal(board):
    with pytest.raises(Illegal) as raised:
        board.outcomes()
    return raised.value.rules


def test_only_instants_and_spells_with_flash_are_cast_outside_a_main_phase():
    assert "117.1a" in refusal(Board(a_hand=[BEAR]).at("upkeep").cast("Bear"))
    quick = creature("Quick", text="Flash")
    assert Board(a_hand=[quick]).at("upkeep", 2).cast("Quick").play().count("battlefield", "Quick") == 1


def test_x_is_kept_for_entering_but_not_for_a_permanent_that_returns():
    board = Board(a=["Forest"] * 4, a_hand=[ENDLESS]).cast("Endless").decide(numbers=[4])
    assert board.play().size("Endless") == "4/4"
    blink = invent("Blink", "Instant", "Exile target creature, then return it to the battlefield.")
    board = Board(a=["Forest"] * 4, a_hand=[ENDLESS, blink]).cast("Endless").cast("Blink", "Endless")
    assert board.decide(numbers=[4]).play().count("graveyard", "Endless") == 1


def test_an_enters_trigger_uses_the_x_of_the_spell():
    spring = invent("Spring", "Enchantment", "When this enchantment enters, you gain X life.", "{X}")
    assert Board(a=["Forest"] * 3, a_hand=[spring]).cast("Spring").decide(numbers=[3]).play().life("A") == 23


def test_an_open_x_is_explored_as_far_as_it_can_be_paid():
    board = Board(a=["Forest"] * 3, a_hand=[sorcery("You gain X life.", "{X}{G}")]).cast("Spell")
    assert {end.life("A") for end in board.outcomes()} == {20, 21, 22}


def test_one_object_cannot_be_chosen_twice_for_one_word_target():
    assert refusal(Board(b=[BEAR], a_hand=[sorcery("Tap two target creatures.")]).cast("Spell"))
    seat = invent("Seat", "Artifact Land")
    board = Board(b=[seat], a_hand=[sorcery("Destroy target artifact and target land.")]).cast("Spell", "Seat", "Seat")
    assert board.play().count("graveyard", "Seat") == 1


def test_the_total_cost_is_locked_in_before_it_is_paid():
    familiar = creature("Familiar", text="Black spells you cast cost {1} less to cast.")
    reap = sorcery("As an additional cost to cast this spell, sacrifice a creature.\nDraw two cards.", "{1}{B}")
    assert Board(a=[familiar, "Swamp"], a_hand=[reap]).cast("Spell").play().count("hand") == 2


def test_reductions_apply_after_increases_and_leave_colored_mana():
    taxes = enchantment("Spells cost {1} more to cast.\nSorcery spells you cast cost {3} less to cast.")
    spell = sorcery("You gain 1 life.", "{1}{W}")
    end = Board(a=[taxes, "Plains"], a_hand=[spell]).cast("Spell").play()
    assert [event.label for event in end.game.history if event.kind == "cast"] == ["{W}"]


def test_x_can_take_a_spell_out_of_a_prohibition():
    winnower = enchantment("Your opponents can't cast spells with even mana values.")

    def with_x(x):
        spell = sorcery("You gain X life.", "{X}{R}{R}")
        return Board(a=["Mountain"] * 4, b=[winnower], a_hand=[spell]).cast("Spell").decide(numbers=[x])

    assert with_x(1).play().life("A") == 21
    assert refusal(with_x(2))


def test_a_bestowed_spell_is_an_aura_for_an_effect_that_gives_auras_flash():
    nymph = invent("Nymph", "Enchantment Creature — Nymph", "Bestow {0}", size="1/1")
    setup = {"a": [enchantment("You may cast Aura spells as though they had flash."), BEAR], "a_hand": [nymph]}
    end = Board(**setup).at("upkeep").cast("Nymph", "Bear", using="bestow").play()
    assert end["Nymph"].attached_to is end["Bear"]
    assert refusal(Board(**setup).at("upkeep").cast("Nymph"))


def test_a_permission_looks_at_the_spell_that_the_card_would_be():
    horde = enchantment("You may cast creature spells from the top of your library.")
    trap = invent("Trap", "Artifact", "Morph {1}")
    board = Board(a=[horde, *["Forest"] * 3], a_library=[trap]).cast("Trap", using="morph")
    assert board.play().game.battlefield[-1].face_down
    assert Board(a=[horde], a_library=[KNIGHT]).cast("Knight").play().count("battlefield", "Knight") == 1
    assert refusal(Board(a=[horde], a_library=[KNIGHT]).cast("Chop"))


def test_an_adventure_is_exiled_and_the_creature_is_cast_from_there():
    end = Board(a_hand=[KNIGHT]).cast("Chop").cast("Knight").play()
    assert (end.life("A"), end.count("battlefield", "Knight")) == (21, 1)
    assert refusal(Board(a_hand=[KNIGHT]).cast("Chop").cast("Chop"))


def test_a_spell_whose_targets_are_all_illegal_does_nothing():
    spell = sorcery("Destroy target creature. You gain 3 life.")
    end = Board(a_hand=[spell, ZAP], b=[BEAR]).cast("Spell", "Bear").cast("Zap", "Bear", respond=True).play()
    assert end.life("A") == 20
    assert end.cited("608.2b")


def test_damage_is_divided_as_announced():
    spell = sorcery("Spell deals 3 damage divided as you choose among one, two, or three targets.")
    end = Board(a_hand=[spell], b=[BEAR]).cast("Spell", "Bear", "B").decide(numbers=[2]).play()
    assert (end.count("graveyard", "Bear"), end.life("B")) == (1, 19)


def test_a_mode_without_a_legal_target_cannot_be_chosen():
    spell = sorcery("Choose one —\n• Destroy target artifact.\n• You gain 2 life.")
    assert Board(a_hand=[spell]).cast("Spell").play().life("A") == 22


def test_a_repeated_mode_has_targets_of_its_own():
    spell = sorcery(
        "Choose two. You may choose the same mode more than once.\n• Target player loses 2 life.\n• Scry 1."
    )
    end = Board(a_hand=[spell]).cast("Spell", "A", "B").decide(modes=[1, 1]).play()
    assert (end.life("A"), end.life("B")) == (18, 18)


def test_an_alternative_cost_replaces_the_mana_cost():
    spell = sorcery("You may pay 4 life rather than pay this spell's mana cost.\nDraw a card.", "{5}")
    assert Board(a_hand=[spell]).cast("Spell").play().life("A") == 16


def test_x_is_zero_without_paying_the_mana_cost():
    free = enchantment("You may cast spells from your hand without paying their mana costs.")
    board = Board(a=[free], a_hand=[sorcery("You gain X life.", "{X}{5}")]).cast("Spell").decide(numbers=[3])
    assert board.play().life("A") == 20


def test_a_card_exiled_to_be_played_this_turn_cannot_be_played_later():
    def impulse():
        spell = sorcery("Exile the top card of your library. You may play that card this turn.")
        return Board(a_hand=[spell], a_library=["Forest", "Island", "Island"]).cast("Spell")

    assert impulse().land("Forest").play().count("battlefield", "Forest") == 1
    assert refusal(impulse().at("main1", 3).land("Forest"))


def test_one_land_a_turn_unless_an_effect_allows_more():
    assert "305.2" in refusal(Board(a_hand=["Forest", "Island"]).land("Forest").land("Island"))
    more = enchantment("You may play an additional land on each of your turns.")
    assert Board(a=[more], a_hand=["Forest", "Island"]).land("Forest").land("Island").play().count("hand") == 0


def test_a_copy_may_have_new_targets_and_is_not_cast():
    fork = invent("Fork", "Instant", "Copy target instant or sorcery spell. You may choose new targets for the copy.")
    board = Board(a_hand=[ZAP, fork]).cast("Zap", "B").cast("Fork", "Zap", respond=True).decide(targets=["A"])
    end = board.play()
    assert (end.life("A"), end.life("B"), end.count("graveyard")) == (18, 18, 2)
    assert sum(event.kind == "cast" for event in end.game.history) == 2


def test_a_changed_target_must_be_another_legal_one():
    swerve = invent("Swerve", "Instant", "Change the target of target spell with a single target.")
    end = Board(a_hand=[ZAP, swerve]).cast("Zap", "B").cast("Swerve", "Zap", respond=True).play()
    assert (end.life("A"), end.life("B")) == (18, 20)


def test_an_aura_spell_targets_what_it_can_enchant():
    aura = invent("Aura", "Enchantment — Aura", "Enchant creature you control")
    assert refusal(Board(a_hand=[aura], b=[BEAR]).cast("Aura", "Bear"))
    end = Board(a_hand=[aura], a=[BEAR]).cast("Aura", "Bear").play()
    assert end["Aura"].attached_to is end["Bear"]


def test_asking_whether_a_spell_can_be_cast_changes_nothing():
    board = Board(a=["Forest"], a_hand=[creature("Ox", cost="{1}{G}"), creature("Elf", cost="{G}")])
    for name in ("Ox", "Elf"):
        board.do("ask", ask={"get": "can", "player": "A", "action": {"do": "cast", "card": name}})
    end = board.play()
    assert (end.count("hand"), end["Forest"].tapped) == (2, False)


def test_later_sentences_add_to_a_permission():
    text = (
        "Once during each of your turns, you may cast a spell from your graveyard."
        " If a spell cast this way would be put into your graveyard, exile it instead."
    )
    board = Board(a=[enchantment(text)], a_graveyard=[ZAP, BEAR]).cast("Zap", "B")
    assert board.play().count("exile", "Zap") == 1
    assert refusal(board.cast("Bear"))


def test_a_permission_can_change_how_the_permanent_enters():
    text = (
        "You may cast creature spells from your graveyard. If you cast a spell this way, that creature enters tapped."
    )
    end = Board(a=[enchantment(text)], a_graveyard=[BEAR], a_hand=[creature("Ox")]).cast("Bear").cast("Ox").play()
    assert (end["Bear"].tapped, end["Ox"].tapped) == (True, False)


def test_only_the_next_spell_gains_what_the_effect_gives():
    spell = sorcery("The next spell you cast this turn has convoke.")
    board = Board(a=[BEAR, BEAR], a_hand=[spell, creature("Ox", cost="{1}"), creature("Elk", cost="{1}")])
    assert board.cast("Spell").cast("Ox").play().count("battlefield", "Ox") == 1
    assert refusal(board.cast("Elk"))


def test_a_room_has_only_the_doors_that_are_unlocked():
    doors = tuple(
        PrintedFace(name, "Enchantment — Room", "{0}", f"When you unlock this door, you gain {life} life.")
        for name, life in (("Hall", 1), ("Attic", 4))
    )
    board = Board(a_hand=[PrintedCard("Hall // Attic", doors, "split")]).cast("Attic")
    assert board.play().life("A") == 24
    assert board.activate("Attic").play().life("A") == 25


def test_an_amount_can_be_fixed_as_the_spell_is_cast():
    spell = sorcery("You gain X life, where X is the number of creatures you control as you cast this spell.")
    assert Board(a=[BEAR], a_hand=[spell, ZAP]).cast("Spell").cast("Zap", "Bear", respond=True).play().life("A") == 21


def test_a_cost_increase_can_be_life():
    terror = creature(
        "Terror", "5/5", "Spells your opponents cast that target this creature cost an additional 3 life to cast."
    )
    assert Board(a_hand=[ZAP], b=[terror]).cast("Zap", "Terror").play().life("A") == 17
    assert Board(a_hand=[ZAP], b=[terror]).cast("Zap", "B").play().life("A") == 20


def test_either_of_two_additional_costs_can_be_paid():
    spell = sorcery("As an additional cost to cast this spell, sacrifice a creature or pay {1}.\nYou gain 1 life.")
    ends = Board(a=[BEAR, "Forest"], a_hand=[spell]).cast("Spell").outcomes()
    assert {(end.count("battlefield", "Bear"), end["Forest"].tapped) for end in ends} == {(0, False), (1, True)}


def test_a_permission_finds_its_own_card_among_others_of_the_name():
    spell = sorcery("Exile the top card of your library. You may play that card this turn.")
    board = Board(a_hand=[spell], a_exile=[BEAR], a_library=[BEAR]).cast("Spell").cast("Bear")
    assert board.play().count("battlefield", "Bear") == 1
    assert refusal(board.cast("Bear"))


def test_an_unaffordable_option_does_not_stop_a_free_spell_being_cast():
    spell = sorcery("You may cast a creature spell from your hand without paying its mana cost.")
    board = Board(a_hand=[spell, creature("Ox", text="Kicker {1}", cost="{9}")]).cast("Spell").decide(yes_no=[True])
    assert board.play().count("battlefield", "Ox") == 1


def test_a_copy_was_not_cast_so_nothing_was_counted_for_it():
    spell = sorcery("You gain X life, where X is the number of creatures you control as you cast this spell.")
    fork = invent("Fork", "Instant", "Copy target spell.")
    board = Board(a=[BEAR], a_hand=[spell, fork]).cast("Spell").cast("Fork", "Spell", respond=True)
    assert board.play().life("A") == 21


def test_a_copy_of_a_card_that_is_not_cast_ceases_to_exist():
    spell = sorcery("Exile target card from your graveyard. Copy it. You may cast the copy.")
    end = Board(a_hand=[spell], a_graveyard=[ZAP]).cast("Spell", "Zap").decide(yes_no=[False]).play()
    assert end.count("exile") == 1


def test_flash_given_to_a_creature_card_does_not_cover_its_adventure():
    errand = PrintedFace("Errand", "Sorcery — Adventure", "{0}", "You gain 1 life.")
    setup = {
        "a": [enchantment("Creature cards you own that aren't on the battlefield have flash.")],
        "a_hand": [PrintedCard("Knight // Errand", (KNIGHT.faces[0], errand), "adventure")],
    }
    assert Board(**setup).at("upkeep").cast("Knight").play().count("battlefield", "Knight") == 1
    assert refusal(Board(**setup).at("upkeep").cast("Errand"))


def test_a_modal_double_faced_card_is_cast_by_the_name_of_one_face():
    card = PrintedCard("Knight // Field", (KNIGHT.faces[0], PrintedFace("Field", "Land")), "modal_dfc")
    assert Board(a_hand=[card]).cast("Knight").play().count("battlefield", "Knight") == 1
    assert Board(a_hand=[card]).land("Field").play().count("battlefield", "Field") == 1
    assert "712.11b" in refusal(Board(a_hand=[card]).cast("Knight // Field"))
