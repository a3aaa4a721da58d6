from tests.support.board import Board
from tests.support.cards import creature, invent


def test_the_defender_divides_the_damage_when_a_blocker_has_banding():
    board = Board(a=[creature("Ogre")], b=[creature("Pike", text="Banding"), creature("Bear")])
    board.attack("Ogre").block("Pike", "Ogre").block("Bear", "Ogre")
    judgement = board.judge({"get": "count", "zone": "graveyard", "player": "B"})
    assert "B's choice" in judgement.reason and "702.22j" in judgement.rules


def test_the_rest_of_a_prevention_effect_happens_for_each_source_that_it_speaks_of():
    text = (
        "If a creature would deal combat damage to this creature, "
        "prevent that damage and put a +1/+1 counter on this creature."
    )
    board = Board(a=[creature("Shell", "0/5", text=text)], b=[creature("Bear"), creature("Boar")])
    end = board.attack("Shell").block("Bear", "Shell").block("Boar", "Shell").play()
    assert end.size("Shell") == "2/7"


def test_that_many_is_the_whole_damage_even_when_it_cannot_be_prevented():
    text = "If damage would be dealt to this creature, prevent that damage and put that many +1/+1 counters on it."
    rift = invent("Rift", "Instant", "Rift deals 2 damage to target creature. The damage can't be prevented.")
    end = Board(a=[creature("Shell", "0/5", text=text)], a_hand=[rift]).cast("Rift", "Shell").play()
    assert (end.size("Shell"), end["Shell"].damage) == ("2/7", 2)
