"""Questions about how one card bears on another."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    invent("Hush", "Artifact", "Creatures entering don't cause abilities to trigger."),
    invent(
        "Chime",
        "Artifact",
        "If an artifact or creature entering causes a triggered ability of a permanent you control to trigger, "
        "that ability triggers an additional time.",
    ),
    invent(
        "Parade",
        "Enchantment",
        "If an effect would create one or more tokens under your control, "
        "it creates twice that many of those tokens instead.",
    ),
    invent(
        "Scales",
        "Enchantment",
        "If one or more +1/+1 counters would be put on a creature you control, "
        "that many plus one +1/+1 counters are put on it instead.",
    ),
    invent("Insight", "Enchantment", "If you would draw a card, draw two cards instead."),
    invent("Void", "Enchantment", "If a card would be put into a graveyard from anywhere, exile it instead."),
    invent("Cage", "Artifact", "Creature cards in graveyards and libraries can't enter the battlefield."),
    invent("Sanctuary", "Enchantment", "You have hexproof."),
    invent("Dusk", "Enchantment", "Creatures your opponents control enter tapped."),
    invent("Mist", "Instant", "Prevent all combat damage that would be dealt this turn."),
    invent("Raise", "Sorcery", "Return target creature card from your graveyard to the battlefield."),
    invent("Recover", "Sorcery", "Return target creature card from your graveyard to your hand."),
    invent("Edict", "Instant", "Target player sacrifices a creature of their choice."),
    invent("Drain", "Sorcery", "Each opponent loses 2 life."),
    invent("Decree", "Instant", "This spell can't be countered.\nDestroy target creature."),
    invent("Crypt", "Artifact", "You may cast creature spells from your graveyard."),
    creature("Captain", "2/2", "Other creatures you control get +1/+1."),
    creature("Tutor", "1/1", "Instant and sorcery spells you cast cost {1} less to cast."),
    creature("Drummer", "1/1", "When this creature enters, you gain 1 life for each creature you control."),
]


def verdict(question):
    judgement = asking.ask(question, CARDS)
    return judgement.verdicts[0].value if judgement.verdicts else judgement.status


def cases(*pairs):
    return pytest.mark.parametrize(("question", "expected"), pairs)


@cases(
    ("Does Hush stop Scholar?", "yes"),
    ("Does Hush stop Greeter?", "yes"),
    ("Does Hush stop Mimic?", "no"),
    ("Does Hush stop Blank from entering with counters?", "no"),
    ("Does Void shut off Mourner?", "yes"),
    ("Will Void stop my Mourner from triggering?", "yes"),
    ("Does Cage stop Raise?", "yes"),
    ("Does Cage stop Recover?", "no"),
    ("Does Sanctuary protect me from Edict?", "yes"),
    ("Does Sanctuary protect me from Drain?", "no"),
    ("Does Deny stop Zap?", "yes"),
    ("Does Mist stop Zap?", "no"),
    ("Does hexproof stop Sweep?", "no"),
    ("Does indestructible protect a creature from Slay?", "yes"),
    ("Does hexproof stop my own Grow?", "no"),
    ("Does shroud stop Grow?", "yes"),
    ("Does indestructible prevent the damage from Zap?", "no"),
    ("Does Hush stop evoke?", "yes"),
    ("Can Recall save my Cub from Slay?", "yes"),
    ("Does Toll stop Zap?", "unsupported"),
    ("Does Slay get around hexproof?", "no"),
    ("Does Edict get around indestructible?", "yes"),
    ("Is Paladin safe from Zap?", "yes"),
    ("Is Paladin safe from Sweep?", "no"),
)
def test_one_card_stops_another_if_something_happens_only_without_it(question, expected):
    assert verdict(question) == expected


@cases(
    ("Does Chime work with Scholar?", "yes"),
    ("Does Scholar work with Chime?", "yes"),
    ("Does Chime work with Mimic?", "no"),
    ("Does Chime double Scholar's trigger?", "yes"),
    ("Does Parade double the tokens from Muster?", "yes"),
    ("Does Scales work with Blank?", "yes"),
    ("Does Scales work with Muster?", "no"),
    ("Does Raise work with Cage?", "no"),
    ("Does Deny work on Decree?", "no"),
    ("Does Zap work on Paladin?", "no"),
    ("Does Sweep affect Paladin?", "yes"),
    ("Does Toll apply to Cub?", "no"),
    ("Is Zap affected by Toll?", "yes"),
    ("Does Dusk affect tokens?", "yes"),
    ("Does Dusk affect my own creatures?", "no"),
    ("Does Echo work with Treasure tokens?", "yes"),
    ("Does Deny work on Forest?", "no"),
    ("Does Zap trigger prowess?", "yes"),
    ("Does Cub trigger prowess?", "no"),
    ("Does Captain affect itself?", "no"),
    ("Does a copy of Zap trigger prowess?", "no"),
    ("Does a copy of Muster trigger Greeter?", "yes"),
    ("Do copies of spells trigger prowess?", "no"),
    ("Do two Parades stack?", "yes"),
    ("Do two Banners stack?", "yes"),
    ("Do two Cages stack?", "unsupported"),
    ("Does prowess stack?", "yes"),
    ("Do multiple instances of lifelink stack?", "no"),
    ("Does Muster trigger Greeter?", "yes"),
    ("Does Greeter trigger off Zap?", "no"),
)
def test_one_card_affects_another_if_some_use_of_it_turns_out_differently(question, expected):
    assert verdict(question) == expected


@cases(
    ("I control Parade and cast Muster. Does Parade apply?", "yes"),
    ("I control Scales and cast Muster. Does Scales apply?", "no"),
    ("I control Sanctuary and my opponent casts Drain. Does Sanctuary stop it?", "no"),
    ("I have a 2/2 with indestructible and my opponent casts Sweep. Does indestructible save it?", "yes"),
)
def test_the_story_is_used_where_there_is_one(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize(
    "question",
    ["Does Cage stop Crypt?", "Does Void stop Raise?", "Does Cub work with Ogre?", "Does flying stop reach?"],
)
def test_no_difference_is_no_answer_if_the_staging_left_something_out(question):
    assert verdict(question) == "unsupported"


def test_how_they_interact_is_answered_with_what_happens():
    assert "four" in verdict("How does Parade interact with Muster?")
    assert verdict("How do Scales and Muster interact?") == "no effect"


def test_a_no_says_what_the_card_looks_for():
    judgement = asking.ask("Does Chime work with Mimic?", CARDS)
    assert "replacement effect" in judgement.steps[-1].text
    assert judgement.rules[0] == "603.6d"


@cases(
    ("I control Scales and cast Blank with X = 2. Does it get an extra counter?", "yes"),
    ("I control Scales and cast Blank with X = 2. Does it enter with an additional counter?", "yes"),
    ("I control Parade and cast Muster. How many extra tokens do I get?", "2"),
    ("My opponent controls Parade and I cast Muster. Do I get an extra token?", "no"),
    ("I control Chime and cast Scholar. Does it trigger an additional time?", "yes"),
    ("My opponent controls Toll. Does my Zap cost more?", "yes"),
    ("My opponent controls Toll. Does my Cub cost 1 more?", "no"),
    ("Does Toll make Zap cost more?", "yes"),
    ("My opponent controls Toll. Does my Zap cost {1}{R}?", "yes"),
    ("Does Zap cost {G}?", "unsupported"),
    ("Does Scales double Blank?", "unsupported"),
    ("Does Tutor reduce the cost of Zap?", "no"),
    ("I control Tutor. How much less does Muster cost?", "1"),
)
def test_more_and_less_are_measured_against_the_game_without_the_card(question, expected):
    assert verdict(question) == expected


@cases(
    ("With Hush out, do I draw cards from Scholar?", "no"),
    ("With Chime out, how many cards do I draw from Scholar?", "4"),
    ("With Insight out, how many cards do I draw from Scholar?", "4"),
    ("Does Drummer count itself?", "yes"),
    ("Does Drummer count tokens?", "yes"),
    ("Does Banner count for Drummer?", "no"),
)
def test_a_card_named_only_in_the_question_is_put_to_its_use(question, expected):
    assert verdict(question) == expected
