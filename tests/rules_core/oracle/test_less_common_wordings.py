"""Wordings that few cards use, each played on an invented card."""

import pytest

from rules_core.errors import Illegal, Unsupported
from rules_core.oracle.compiler import compile_card
from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.spells import aura, casting, enchantment, instant

BEAR, OGRE = creature("Bear"), creature("Ogre", "4/4")
ON_BEAR = {"attached_to": "Bear"}


def _is_legal(board):
    try:
        board.outcomes()
    except Illegal:
        return False
    return True


def test_an_adjective_is_not_shared_with_a_noun_that_has_its_own():
    nymph = invent("Nymph", "Enchantment Creature — Nymph", size="1/1")
    text = "Destroy all enchanted creatures and enchantment creatures."
    end = casting(text, a=[BEAR, (aura(""), ON_BEAR), OGRE, nymph]).play()
    assert [str(each) for each in end.game.battlefield] == ["Ogre"]


def test_an_adjective_is_not_shared_between_two_kinds_of_spell():
    wizard = enchantment("You may cast legendary spells and artifact spells as though they had flash.")
    assert _is_legal(Board(a=[wizard], a_hand=[invent("Rock", "Artifact")]).at("end").cast("Rock"))


@pytest.mark.parametrize(
    "text",
    [
        "Destroy all green creatures or all white creatures. You lose 2 life for each creature that died this way.",
        "Until end of turn, target artifact becomes an artifact creature with base power and toughness 4/3. "
        "If this spell was kicked, it has base power and toughness 1/1 until end of turn instead.",
    ],
)
def test_what_would_be_played_inexactly_is_unread(text):
    assert compile_card(instant(text)).unread


@pytest.mark.parametrize(("searcher", "legal"), [("B", True), ("A", False)])
def test_whether_an_opponent_searched_their_library(searcher, legal):
    text = "If an opponent searched their library this turn, you may pay {0} rather than pay this spell's mana cost."
    trap = invent("Trap", "Instant", f"{text}\nYou gain 1 life.", "{5}")
    seek = enchantment("{0}: Search your library for a creature card, exile it, then shuffle.")
    board = Board(a=[seek], b=[seek], a_hand=[trap]).activate("Charm", by=searcher).at("main2").cast("Trap")
    assert _is_legal(board) is legal


@pytest.mark.parametrize(("turn", "step", "legal"), [(1, "end", True), (2, "main1", False), (3, "end", True)])
def test_a_ban_during_each_opponents_next_turn(turn, step, legal):
    ban = "Each opponent can't cast instant or sorcery spells during that player's next turn."
    board = casting(ban, b_hand=[instant("You gain 1 life.")]).at(step, turn).cast("Spell", by="B")
    assert _is_legal(board) is legal


@pytest.mark.parametrize(("effect", "legal"), [("Add {C}.", True), ("Draw a card.", False)])
def test_life_can_still_be_paid_for_mana(effect, legal):
    sylex = enchantment("Players can't pay life to cast spells or to activate abilities that aren't mana abilities.")
    assert _is_legal(Board(a=[sylex, creature("Imp", text=f"Pay 1 life: {effect}")]).activate("Imp")) is legal


@pytest.mark.parametrize("tapped", [True, False])
def test_a_limit_on_the_target_as_it_is_cast(tapped):
    leash = aura("You can't choose an untapped creature as this spell's target as you cast it.")
    untap = instant("Untap target creature.")
    board = Board(a_hand=[leash, untap], b=[(BEAR, {"tapped": tapped})]).cast("Aura", "Bear")
    board.cast("Spell", "Bear", respond=True)
    assert board.play()["Aura"].attached_to if tapped else not _is_legal(board)


@pytest.mark.parametrize(("life", "legal"), [(21, True), (20, False)])
def test_a_target_that_is_tested_only_as_the_ability_is_activated(life, legal):
    text = "{0}: Choose target opponent who has more life than you do as you activate this ability. You gain 3 life."
    board = Board(a=[enchantment(text)], b_life=life).activate("Charm").activate("Charm", respond=True)
    assert board.play().life("A") == 26 if legal else not _is_legal(board)


def test_an_aura_that_was_attached_to_a_creature_that_died():
    text = "Whenever an enchanted creature dies, draw a card for each Aura you controlled that was attached to it."
    board = casting("Destroy all creatures.", a=[enchantment(text), BEAR, (aura(""), ON_BEAR), (aura(""), ON_BEAR)])
    assert board.play().count("hand") == 2


def test_equipment_that_was_attached_to_a_destroyed_creature():
    text = "Destroy target creature. You gain control of all Equipment that were attached to it."
    sword = invent("Sword", "Artifact — Equipment")
    assert casting(text, b=[BEAR, (sword, ON_BEAR)]).play()["Sword"].controller.name == "A"


def test_card_types_among_the_spells_cast_this_turn():
    robot = invent("Robot", "Artifact Creature — Robot", size="1/1")
    count = instant("You gain 1 life for each card type among spells you've cast this turn.")
    assert Board(a_hand=[robot, count]).cast("Robot").cast("Spell").play().life("A") == 23


@pytest.mark.parametrize(("second", "legal"), [("{R}", False), ("{G}", True)])
def test_the_spell_most_recently_cast(second, legal):
    maze = enchantment("Players can't cast spells that share a color with the spell most recently cast this turn.")
    hand = [creature("First", cost="{R}"), creature("Second", cost=second)]
    assert _is_legal(Board(a=[maze], a_hand=hand, a_pays_freely=True).cast("First").cast("Second")) is legal


def test_the_largest_group_with_a_type_in_common():
    tribes = ["Elf Druid", "Elf", "Human Druid", "Elf Scout"]
    board = [invent(f"Folk {at}", f"Creature — {each}", size="1/1") for at, each in enumerate(tribes)]
    text = (
        "You gain X life, where X is the greatest number of creatures you control that have a creature type in common."
    )
    assert casting(text, a=board).play().life("A") == 23


def test_the_excess_damage_of_the_event():
    text = (
        "Whenever a creature an opponent controls is dealt excess noncombat damage, "
        "this enchantment deals damage equal to the excess to each opponent."
    )
    assert (
        casting("This spell deals 5 damage to each creature.", a=[enchantment(text)], b=[BEAR]).play().life("B") == 17
    )


@pytest.mark.parametrize(("x", "damage"), [(1, 1), (2, 4)])
def test_more_damage_is_divided_for_a_large_x(x, damage):
    text = (
        "Smash deals X damage divided as you choose among up to two target creatures. "
        "If X is 2 or more, Smash deals twice X damage divided as you choose among them instead."
    )
    board = Board(a_hand=[invent("Smash", "Sorcery", text, "{X}")], a_pays_freely=True, b=[creature("Wall", "0/9")])
    assert board.cast("Smash", "Wall").decide(numbers=[x]).play()["Wall"].damage == damage


@pytest.mark.parametrize(("times", "legal"), [(1, True), (2, False)])
def test_a_permission_that_lasts_until_another_card_is_exiled(times, legal):
    text = (
        "{0}: Exile the top card of your library. You may play it until you exile another card with this enchantment."
    )
    board = Board(a=[enchantment(text)], a_library=[BEAR, OGRE])
    for _ in range(times):
        board.activate("Charm")
    assert _is_legal(board.cast("Bear")) is legal


@pytest.mark.parametrize(("land", "legal"), [("Snow Land", True), ("Land", False)])
def test_only_snow_mana_is_spent_as_any_color(land, legal):
    text = (
        "You may cast spells from among cards in exile your opponents own, and you may spend mana from snow sources "
        "as though it were mana of any color to cast those spells."
    )
    board = Board(a=[enchantment(text), invent("Waste", land, "{T}: Add {C}.")], b_exile=[creature("Imp", cost="{B}")])
    assert _is_legal(board.cast("Imp")) is legal


@pytest.mark.parametrize(("card", "play"), [(BEAR, Board.cast), (invent("Bear", "Land"), Board.land)])
def test_what_is_played_from_the_graveyard_gains_an_ability(card, play):
    text = (
        "Once during each of your turns, you may play a land from your graveyard or cast a permanent spell from your "
        'graveyard. If you do, it gains "When this permanent is put into a graveyard from the battlefield, exile it."'
    )
    board = Board(a=[enchantment(text)], a_graveyard=[card], a_hand=[instant("Destroy all permanents.")])
    assert play(board, "Bear").cast("Spell").play().count("exile", "Bear") == 1


@pytest.mark.parametrize(("soldiers", "tapped"), [(1, False), (0, True)])
def test_a_land_that_enters_tapped_unless_either_of_two_things(soldiers, tapped):
    text = (
        "As this land enters, you may reveal a Soldier card from your hand. "
        "This land enters tapped unless you revealed a Soldier card this way or you control a Soldier."
    )
    board = Board(
        a=[invent("Guard", "Creature — Soldier", size="1/1")] * soldiers, a_hand=[invent("Fort", "Land", text)]
    )
    assert board.land("Fort").play()["Fort"].tapped is tapped


def test_only_loyalty_abilities_are_borrowed():
    thief = invent("Thief", "Planeswalker", "Thief has all loyalty abilities of all other planeswalkers.", loyalty="3")
    sage = invent("Sage", "Planeswalker", "+1: You gain 1 life.\n{0}: You gain 5 life.", loyalty="3")
    assert Board(a=[thief], b=[sage]).activate("Thief").play().life("A") == 21


def test_hexproof_is_handed_on_in_the_form_that_it_has():
    text = (
        "Creatures you control gain flying until end of turn if a creature you control has flying. "
        "The same is true for hexproof and trample."
    )
    for cost, legal in (("{B}", False), ("{R}", True)):
        zap = invent("Zap", "Instant", "Destroy target creature.", cost)
        board = casting(
            text, a=[BEAR, creature("Knight", text="Hexproof from black")], b_hand=[zap], b_pays_freely=True
        )
        assert _is_legal(board.at("end").cast("Zap", "Bear", by="B")) is legal


def test_an_unread_line_about_one_keyword_stops_only_its_activation():
    bard = creature("Bard", text="Creatures you control can boast twice during each of your turns rather than once.")
    skald = creature("Skald", text="Boast — {0}: You gain 1 life.")
    board = Board(a=[bard, skald]).attack("Skald")
    assert board.play().life("B") == 18
    with pytest.raises(Unsupported):
        board.activate("Skald").play()


def test_a_subtype_before_instant_or_sorcery_is_said_of_both():
    clover = enchantment("Whenever you cast an Adventure instant or sorcery spell, you gain 1 life.")
    assert Board(a=[clover], a_hand=[invent("Plan", "Sorcery", "Scry 1.")]).cast("Plan").play().life("A") == 20


def test_what_is_returned_later_gains_haste_then():
    text = (
        "{0}: You may exile this creature. If you do, return it to the battlefield under its owner's control "
        "at the beginning of the next end step. It gains haste."
    )
    board = Board(a=[creature("Ghost", text=text)]).activate("Ghost").decide(yes_no=[True])
    assert board.at("end").play()["Ghost"].traits.has("haste")


def test_a_coin_that_is_flipped_later_is_not_lost_now():
    text = "{0}: Flip a coin at the beginning of the next end step. If you lose the flip, you lose 5 life."
    board = Board(a=[enchantment(text)]).activate("Charm")
    assert board.play().life("A") == 20
    assert {end.life("A") for end in board.at("end").outcomes()} == {15, 20}


def test_a_sentence_with_its_own_target_is_not_part_of_a_delayed_ability():
    text = (
        "Choose target creature an opponent controls. When that creature dies this turn, you gain 3 life. "
        "Target creature you control fights that creature."
    )
    assert casting(text, a=[OGRE], b=[BEAR]).play().life("A") == 23


def test_a_coin_that_is_not_flipped_is_not_lost():
    board = casting("You may flip a coin. If you lose the flip, you lose 5 life.").decide(yes_no=[False])
    assert board.play().life("A") == 20


def test_cards_milled_this_way_that_share_a_color():
    text = "Mill two cards. If two cards that share a color were milled this way, repeat this process."
    red, green = creature("Red", cost="{R}"), creature("Green", cost="{G}")
    assert casting(text, a_library=[red, red, red, green, red, red]).play().count("library", player="A") == 2


def test_this_way_counts_every_time_round_a_repeated_process():
    text = (
        "Exile cards from the top of your library until you exile a nonland card, then put that card into your hand. "
        "If the card's mana value is 4 or greater, repeat this process. "
        "You lose 1 life for each card put into your hand this way."
    )
    big = creature("Big", cost="{4}")
    assert casting(text, a_library=[big, big, BEAR, big]).play().life("A") == 17


@pytest.mark.parametrize("event", ["dies", "is put into your graveyard"])
def test_a_target_in_a_delayed_trigger_condition_is_chosen_at_once(event):
    reprieve = instant(f"When target creature {event} this turn, return that card to the battlefield.")
    board = Board(a=[BEAR, OGRE], a_hand=[reprieve, instant("Destroy all creatures.", "Sweep")])
    assert [str(each) for each in board.cast("Spell", "Bear").cast("Sweep").play().game.battlefield] == ["Bear"]


@pytest.mark.parametrize(("cheaper", "life"), [([], None), (["Spells you cast cost {1} less to cast."], 22)])
def test_only_black_mana_pays_for_x_but_a_reduction_still_does(cheaper, life):
    drain = invent("Drain", "Instant", "Spend only black mana on X.\nYou gain X life.", cost="{X}")
    lands = [invent(name, f"Basic Land — {name}") for name in ("Swamp", "Forest")]
    board = Board(a=[*lands, *map(enchantment, cheaper)], a_hand=[drain]).cast("Drain").decide(numbers=[2])
    if life is None:
        with pytest.raises(Illegal):
            board.play()
    else:
        assert board.play().life("A") == life


def test_remove_them_means_the_counters_just_counted():
    text = (
        "{0}: Put an ember counter on this creature. "
        "Then if it has two or more ember counters on it, remove them and you gain 1 life."
    )
    end = Board(a=[creature("Egg", text=text)]).activate("Egg").activate("Egg").activate("Egg").play()
    assert (end.life("A"), end["Egg"].counters["ember"]) == (21, 1)


def test_one_fewer_counter_than_it_died_with():
    text = "When this creature dies, return it to the battlefield with one fewer revival counter on it."
    cat = (creature("Cat", text=text), {"counters": {"revival": 8}})
    assert casting("Destroy all creatures.", a=[cat]).play()["Cat"].counters["revival"] == 7


@pytest.mark.parametrize("copies", [False, True])
def test_the_copied_card_is_exiled_only_if_it_is_copied(copies):
    text = (
        "You may have this creature enter as a copy of any creature card in a graveyard. When you do, exile that card."
    )
    board = Board(a_hand=[creature("Mimic", text=text)], b_graveyard=[OGRE], a_pays_freely=True).cast("Mimic")
    assert board.decide(yes_no=[copies]).play().count("exile") == copies


def test_another_target_of_a_different_type_is_other_than_the_source():
    text = "{0}: Tap up to one target artifact. Then another target creature gets +1/+1 until end of turn."
    assert Board(a=[creature("Rose", text=text), BEAR]).activate("Rose").play().size("Bear") == "3/3"


def test_only_the_first_equip_ability_is_free():
    forge = enchantment(
        "You may pay {0} rather than pay the equip cost of the first equip ability you activate each turn."
    )
    hammer = invent("Hammer", "Artifact — Equipment", "Equipped creature gets +1/+1.\nEquip {8}")
    board = Board(a=[forge, hammer, BEAR, OGRE]).activate("Hammer", "Bear")
    assert board.play().size("Bear") == "3/3"
    with pytest.raises(Illegal):
        board.activate("Hammer", "Ogre").play()


def test_a_card_that_is_cycled_for_free_is_still_discarded():
    view = enchantment("You may pay {0} rather than pay cycling costs.")
    board = Board(a=[view], a_hand=[creature("Beast", text="Cycling {3}")], a_library=[BEAR]).activate("Beast")
    end = board.play()
    assert (end.count("graveyard", "Beast"), end.count("hand", "Bear")) == (1, 1)


@pytest.mark.parametrize(("was_cast", "damage"), [(True, 0), (False, 1)])
def test_protection_from_permanents_that_were_cast_this_turn(was_cast, damage):
    titan = creature("Titan", "4/4", "Protection from permanents that were cast this turn")
    pinger = invent("Pinger", "Artifact", "{0}: This artifact deals 1 damage to each creature.")
    board = Board(b=[titan], a_hand=[pinger]).cast("Pinger") if was_cast else Board(b=[titan], a=[pinger])
    assert board.activate("Pinger").play()["Titan"].damage == damage
