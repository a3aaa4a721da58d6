"""Whole questions, by what they ask."""

import pytest

from tests.support.asking import ask, verdict


def cases(*pairs):
    return pytest.mark.parametrize(("question", "expected"), pairs)


@cases(
    ("I cast Zap on their Cub. Does it die?", "yes"),
    ("I cast Zap on their Ogre. Does it die?", "no"),
    ("I cast Zap on their Cub and they respond with Grow on it. Does the Cub survive?", "yes"),
    ("Alex casts Slay targeting Nico's Cub. In response, Nico casts Recall targeting it. Does Slay fizzle?", "yes"),
    ("Does Sweep kill my opponent's creature with hexproof?", "yes"),
    ("Does Slay kill an indestructible 5/5?", "no"),
    ("if i Zap their 2/2 does it die", "yes"),
    ("Will my Cub die if my opponent casts Zap on it?", "yes"),
    ("I cast Cub. My opponent casts Deny. Is the Cub countered?", "yes"),
    ("I control Greeter. Does it trigger when I cast Cub?", "yes"),
    ("I control Greeter and cast Zap on my opponent. Does Greeter trigger?", "no"),
    ("I'm at 2 life and my opponent casts Zap at me. Do I lose?", "yes"),
    ("I cast Spark. Does it get sacrificed?", "yes"),
    ("I control Tithe. Do I lose life during my upkeep?", "yes"),
)
def test_whether_something_happens(question, expected):
    assert verdict(question) == expected


@cases(
    ("I control Mourner and two Cubs. My opponent casts Sweep. How many times does Mourner trigger?", "3"),
    ("If I have two Greeters out and cast Muster, how much life do I gain?", "4"),
    ("I cast Muster. How many tokens do I get?", "2"),
    ("I evoke Scholar. How many cards do I draw?", "2"),
    ("I cast Blank with X = 3. How many +1/+1 counters does it enter with?", "3"),
    ("I control Echo and tap a Forest for mana. How much mana do I get?", "2"),
    ("My opponent controls Toll. How much does Zap cost?", "2"),
    ("My 6/6 with trample is blocked by a 2/2. What is the most damage I can deal to my opponent?", "4"),
    ("I'm at 5 life and attack with a 3/3 with lifelink. What is my life total?", "8"),
)
def test_how_much_or_how_many(question, expected):
    assert verdict(question) == expected


@cases(
    ("I cast Pinger this turn. Can I activate its ability?", "no"),
    ("I cast Pinger last turn. Can I activate its ability?", "yes"),
    ("I cast Cub and equip it with Boots. Can it attack?", "yes"),
    ("Can I target their Paladin with Zap?", "no"),
    ("Can Slay target a creature with protection from red?", "yes"),
    ("Can Cub block Hawk?", "no"),
    ("Can a 1/1 with reach block Hawk?", "yes"),
    ("Can I cast Sweep during my opponent's turn?", "no"),
    ("Can I equip Boots at instant speed?", "no"),
    ("My only lands are a Forest and an Island. Can I cast Cub?", "yes"),
    ("My only lands are two Islands. Can I cast Cub?", "no"),
    ("Can Deny counter Cub?", "yes"),
    ("Can Seek find Ogre?", "yes"),
    ("Can Seek find Zap?", "no"),
    ("Can my Forest produce {U}?", "no"),
    ("Alex wants to cast Sweep on Nico's turn. Can they?", "no"),
    ("I play a Forest. Can my opponent respond?", "no"),
)
def test_whether_something_can_be_done(question, expected):
    assert verdict(question) == expected


@cases(
    ("I control Banner and a Cub with two +1/+1 counters on it. What are its power and toughness?", "5/5"),
    ("I control Ogre. I cast Mimic, copying it. How big is Mimic?", "4/4"),
    ("I control a Mimic that's a copy of Ogre. What are its power and toughness?", "4/4"),
    ("My Cub is enchanted with Wings. Does it have flying?", "yes"),
    ("I activate Idol. Is it a creature?", "yes"),
    ("I control an Idol that is currently a creature. My opponent casts Slay on it. Where does it go?", "graveyard"),
    ("Alex controls a Jailer that exiled Nico's Ogre. Nico casts Zap on Jailer. Does Ogre return?", "yes"),
    ("I cast Zap on my opponent, who has 2 life. Who wins?", "you"),
)
def test_how_things_stand(question, expected):
    assert verdict(question) == expected


@cases(
    ("I attack with Ogre and they block with Viper. Does Ogre die?", "yes"),
    ("i block a 5/1 with my 1/1 with first strike. does my creature die?", "no"),
    ("I swing with Ogre, they chump with Cub and sac it to Butcher before damage. Do they take damage?", "no"),
    ("Alex attacks Nico with Ogre and Hawk. How much damage is dealt to Nico?", "5"),
)
def test_combat(question, expected):
    assert verdict(question) == expected


@cases(
    ("I control Sling and cast Cub. I target their Hawk with the trigger and pay {R}. Does Hawk die?", "yes"),
    ("I control Sling and cast Cub. Can Sling's ability target their Paladin?", "no"),
    ("I control Sling and cast Cub. Do I have to pay {R} before I choose the target?", "no"),
    ("I control Sling and cast Cub, targeting them with the trigger. Can they respond after I pay {R}?", "no"),
)
def test_the_choices_of_a_trigger(question, expected):
    assert verdict(question) == expected


def test_what_happens_tells_what_changed():
    judgement = ask("I control Mourner. I cast Zap on their Cub. What happens?")
    assert judgement.verdicts[0].sentence == "Cub dies; you gain 1 life."


def test_several_questions_each_get_an_answer():
    judgement = ask("I control Mourner and cast Zap on their Cub. Does the Cub die? How much life do I gain?")
    assert [each.value for each in judgement.verdicts] == ["yes", "1"]


def test_the_board_is_shown_as_it_was_understood():
    judgement = ask("I'm at 7 life and control a tapped Cub. My opponent casts Zap on it. Does it die?")
    assert judgement.understood == (
        "Your opponent: hand: Zap.",
        "You: 7 life; battlefield: Cub (tapped).",
        "It starts on your opponent's turn.",
    )
    assert "mana costs can be paid" in judgement.assumptions


@pytest.mark.parametrize(
    "question",
    [
        "Hey judge! I cast Zap on their Cub. Does it die? Thanks!",
        "I cast [[Zap]] on my opponent’s Cub.\r\nDoes it die??",
        "I CAST Zap ON THEIR Cub. DOES IT DIE?",
        "i cast Zap on their Cub does it die",
    ],
)
def test_the_way_it_is_typed_makes_no_difference(question):
    assert verdict(question) == "yes"


@cases(
    ("My opponent controls two Cubs and I cast Sweep. Do they die?", "yes"),
    ("I attack with three Cubs and my opponent blocks one with Ogre. How much damage do they take?", "4"),
    ("I control Banner and cast Zap on my opponent. How much damage does it deal?", "2"),
    ("I cast Grow on Cub and they cast Deny on it. How big is the Cub?", "2/2"),
    ("Alex is at 2 life. Nico casts Zap targeting her. Does she lose?", "yes"),
    ("I have Banner and two cards in hand. What is my Cub's power?", "3"),
    ("I have Banner and two other cards in hand. What is my Cub's power?", "2"),
    ("My opponent controls Hawk. Will Cub die if I cast Zap on it?", "yes"),
    ("My opponent controls Elves and I cast Sweep. Do they die?", "yes"),
    ("If I control Mourner and Greeter and my Cub dies, how much life do I gain?", "1"),
    ("I cast Pinger this turn and control Banner. Can I activate its ability?", "no"),
    ("If I cast Grow on my Cub, is it still 5/5 on my opponent's turn?", "no"),
)
def test_pronouns_and_lists_mean_what_a_player_would(question, expected):
    assert verdict(question) == expected


@cases(
    ("Does Wings stop Cub from attacking?", "no"),
    ("Does indestructible stop Slay?", "yes"),
    ("Can I use Grow to save my Cub from Zap?", "yes"),
    ("Can I use Grow to save my Cub from Slay?", "no"),
    ("Can I play a second land?", "no"),
    ("I cast Scholar. Do I draw just one card?", "no"),
    ("I control Banner. Does my Cub get +1/+1?", "yes"),
    ("I cast Sweep on my opponent's turn. Is that legal?", "no"),
)
def test_questions_that_imply_their_own_story(question, expected):
    assert verdict(question) == expected
