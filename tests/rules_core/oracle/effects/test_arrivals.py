from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.sorcery import casting

BEAR = creature("Bear")
RETURN = "Return target creature card from your graveyard to the battlefield."
LOOKOUT = creature("Lookout", text="Whenever a Zombie enters, you gain 1 life.")


def test_what_a_returned_creature_is_holds_as_it_enters_and_what_it_becomes_does_not():
    for verb, life in (("is", 21), ("becomes", 20)):
        text = f"{RETURN} That creature {verb} a Zombie in addition to its other types."
        end = casting(text, "Bear", a=[LOOKOUT], a_graveyard=[BEAR]).play()
        assert end.life("A") == life and "Zombie" in end["Bear"].traits.subtypes


def test_a_later_sentence_gives_it_counters_as_it_enters():
    text = f"{RETURN} If you control a land, that creature enters with two additional +1/+1 counters on it."
    assert casting(text, "Bear", a=["Forest"], a_graveyard=[BEAR]).play().size("Bear") == "4/4"
    assert casting(text, "Bear", a_graveyard=[BEAR]).play().size("Bear") == "2/2"


def test_a_token_that_enters_attacking_deals_damage_but_never_attacked():
    text = "Whenever a creature you control attacks, create a tapped and attacking 1/1 red Goblin creature token."
    end = Board(a=[creature("Chief", text=text)]).attack("Chief").play()
    assert (end.life("B"), end.count("battlefield", "Goblin Token")) == (17, 1)


def test_tokens_made_for_each_of_several_things_enter_together():
    watcher = invent("Watcher", "Enchantment", "Whenever one or more tokens you control enter, you gain 1 life.")
    text = "For each creature you control, create a token that's a copy of it."
    end = casting(text, a=[watcher, (BEAR, {"counters": {"+1/+1": 1}}), creature("Cub")]).play()
    assert (end.life("A"), end.count("battlefield", "Bear")) == (21, 2)


def test_a_sentence_can_end_inside_quotation_marks():
    text = 'Create a 1/1 red Imp creature token with "When this token dies, you gain 2 life." Destroy all creatures.'
    assert casting(text).play().life("A") == 22


def test_an_aura_that_enters_attached_becomes_attached():
    host = creature("Host", text="Whenever an Aura becomes attached to this creature, you gain 1 life.")
    aura = invent("Boon", "Enchantment — Aura", "Enchant creature")
    assert Board(a=[host], a_hand=[aura]).cast("Boon", "Host").play().life("A") == 21


def test_a_permanent_that_enters_as_a_copy_of_an_aura_is_given_a_host():
    aura = invent("Boon", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets +1/+1.")
    text = "You may have this enchantment enter as a copy of any enchantment on the battlefield."
    board = Board(a=[BEAR], a_hand=[aura, invent("Mimic", "Enchantment", text)]).cast("Boon", "Bear").cast("Mimic")
    assert board.decide(yes_no=[True], picks=["Boon"]).play().size("Bear") == "4/4"


def test_an_aura_can_bring_back_the_card_that_it_enchants_and_take_it_along_when_it_leaves():
    text = (
        "Enchant creature card in a graveyard\nWhen this Aura enters, if it's on the battlefield, it loses"
        ' "enchant creature card in a graveyard" and gains "enchant creature put onto the battlefield with this Aura."'
        " Return enchanted creature card to the battlefield under your control and attach this Aura to it. When this"
        " Aura leaves the battlefield, that creature's controller sacrifices it."
    )
    hand = [invent("Raise", "Enchantment — Aura", text), invent("Undo", "Instant", "Destroy target enchantment.")]
    board = Board(a_hand=hand, b_graveyard=[BEAR]).cast("Raise", "Bear")
    assert board.play().count("battlefield", "Bear", "A") == 1
    assert board.cast("Undo", "Raise").play().count("graveyard", "Bear") == 1


def test_tokens_of_several_descriptions_enter_together():
    watcher = invent("Watcher", "Enchantment", "Whenever one or more tokens you control enter, you gain 1 life.")
    end = casting("Create a Clue token, a Food token, and a Treasure token.", a=[watcher]).play()
    assert (end.life("A"), end.count("battlefield")) == (21, 4)


def test_more_of_those_tokens_are_copies_of_the_same_target():
    text = "Create a token that's a copy of target creature. If you have 20 life, create five of those tokens instead."
    assert casting(text, "Bear", b=[BEAR]).play().count("battlefield", "Bear", "A") == 5
