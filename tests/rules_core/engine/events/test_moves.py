from tests.support.board import Board
from tests.support.cards import creature, invent
from tests.support.sorcery import casting

BLINK = "Exile target permanent, then return it to the battlefield under its owner's control."


def test_a_permanent_that_returns_is_a_new_object():
    end = casting(BLINK, "Bear", b=[(creature("Bear"), {"tapped": True, "counters": {"+1/+1": 2}})]).play()
    assert (end.size("Bear"), end["Bear"].tapped, end["Bear"].controller.name) == ("2/2", False, "B")


def test_a_token_that_has_left_cannot_come_back():
    text = "Create a 1/1 white Soldier creature token. Exile it, then return it to the battlefield."
    end = casting(text).play()
    assert end.count("battlefield") == 0 and end.cited("111.8")


def test_an_instant_cannot_enter_the_battlefield():
    text = "Return target card from your graveyard to the battlefield."
    end = casting(text, "Trick", a_graveyard=[invent("Trick", "Instant", "Draw a card.")]).play()
    assert end.count("graveyard", "Trick") == 1


def test_an_aura_that_is_not_cast_can_enchant_a_creature_with_shroud():
    aura = invent("Curse", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets -1/-1.")
    text = "Return target card from your graveyard to the battlefield."
    end = casting(text, "Curse", a_graveyard=[aura], b=[creature("Bear", text="Shroud")]).play()
    assert end.size("Bear") == "1/1" and end.cited("303.4f")
    assert casting(text, "Curse", a_graveyard=[aura]).play().count("graveyard", "Curse") == 1


def test_drawing_from_an_empty_library_loses_and_is_not_a_draw():
    watcher = creature("Watcher", text="Whenever a player draws a card, you gain 1 life.")
    end = casting("Target player draws two cards.", "B", a=[watcher], b_library=["Forest"]).play()
    assert end.player("B").lost and end.count("hand", player="B") == 1


def test_a_stun_counter_is_removed_instead_of_untapping():
    stunned = (creature("Bear"), {"tapped": True, "counters": {"stun": 1}})
    end = casting("Untap target creature.", "Bear", b=[stunned]).play()
    assert end["Bear"].tapped and not end["Bear"].counters


def test_shield_and_finality_counters_change_what_destroying_does():
    bears = [(creature("Safe"), {"counters": {"shield": 1}}), (creature("Final"), {"counters": {"finality": 1}})]
    end = casting("Destroy all creatures.", b=bears).play()
    assert (end.count("battlefield", "Safe"), end["Safe"].counters, end.count("exile", "Final")) == (1, {}, 1)


def test_an_attachment_phases_out_and_in_with_its_host():
    aura = invent("Boon", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets +1/+1.")
    fade = invent("Fade", "Instant", "Target creature phases out.")
    board = Board(a=[creature("Bear")], a_hand=[aura, fade]).cast("Boon", "Bear").cast("Fade", "Bear")
    assert board.play().count("battlefield") == 0
    assert board.at("main1", turn=3).play().size("Bear") == "3/3"


JAILER = creature(
    "Jailer",
    text="When this creature enters, exile target creature an opponent controls until this creature leaves the"
    " battlefield.",
)
KILL = invent("Kill", "Instant", "Destroy target creature.")


def test_what_is_exiled_until_a_permanent_leaves_returns_when_it_does():
    board = Board(a_hand=[JAILER, KILL], b=[creature("Bear")]).cast("Jailer")
    assert board.play().count("exile", "Bear") == 1
    end = board.cast("Kill", "Jailer").play()
    assert end.count("battlefield", "Bear", "B") == 1 and end.cited("610.3")


def test_nothing_is_exiled_if_the_permanent_has_already_left():
    board = Board(a_hand=[JAILER, KILL], b=[creature("Bear")]).cast("Jailer").do("pass")
    end = board.cast("Kill", "Jailer", respond=True).play()
    assert end.count("battlefield", "Bear") == 1 and end.cited("610.3b")
