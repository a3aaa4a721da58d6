"""What is claimed is what was asked, of the right object and at the right moment."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    invent("Borrow", "Sorcery", "Gain control of target creature until end of turn."),
    invent("Shackle", "Enchantment — Aura", "Enchant creature\nYou control enchanted creature."),
    invent("Edict", "Instant", "Target player sacrifices a creature of their choice."),
    invent("Blink", "Instant", "Exile target creature you control, then return it to the battlefield."),
    invent("Frog", "Instant", "Until end of turn, target creature loses all abilities."),
    invent("Warp", "Sorcery", "Take an extra turn after this one."),
    invent("Ooze", "Sorcery", "You gain X life, where X is the greatest power among creatures you control."),
    invent("Raise", "Sorcery", "Return target creature card from your graveyard to the battlefield."),
    invent("Peek", "Instant", "Scry 2."),
    invent("Glance", "Instant", "Put the top card of your library into your hand."),
    invent("Drain", "Sorcery", "Each opponent loses 2 life."),
    invent("Bury", "Instant", "Put target creature on the bottom of its owner's library."),
    invent("Study", "Instant", "Draw two cards."),
    invent("Rock", "Artifact", "{T}: Add {C}.\n{T}: Target player adds {C}."),
    creature("Chanter", "1/1", "Whenever you cast an instant or sorcery spell, you gain 1 life.", cost="{W}{W}"),
    invent("Hero", "Legendary Creature — Human", size="2/2"),
    creature("Curious", "1/1", "When this creature enters, you may draw a card."),
    creature("Horror", "5/5", "Whenever this creature blocks, each opponent sacrifices three lands."),
]


def verdicts(question):
    judgement = asking.ask(question, CARDS)
    return " / ".join(each.value for each in judgement.verdicts) or judgement.status


def cases(*pairs):
    return pytest.mark.parametrize(("question", "expected"), pairs)


@cases(
    ("I cast Borrow on their Cub. Do I keep it?", "no"),
    ("I cast Borrow on their Cub. Do they get it back?", "yes"),
    ("I cast Borrow on their Cub. Does it go back to them at end of turn?", "yes"),
    ("I cast Shackle on their Cub. Do I get to keep it?", "yes"),
    ("I cast Grow on my Hawk and they cast Frog on it. Does it keep the +3/+3?", "yes"),
    ("My opponent casts Frog on my Hawk. Does it lose its abilities?", "yes"),
    ("My Cub is enchanted with Wings. I cast Blink on it. Does it keep the Wings?", "no"),
    ("My Cub is equipped with Boots. They cast Borrow on it. Does the Boots stay attached?", "yes"),
)
def test_what_is_kept(question, expected):
    assert verdicts(question) == expected


@cases(
    ("I cast Shackle on their Cub and then cast Slay on the Cub. Does the Cub go to my graveyard?", "no"),
    ("I cast Slay on my Cub. Does it go to my graveyard?", "yes"),
    ("I control Mourner and my opponent casts Sweep. Does Mourner trigger for itself?", "yes"),
    ("I draw a card and then cast Study. How many cards do I draw?", "2"),
    ("My 2/2 attacks and is blocked by their Horror. How many lands do I have to sacrifice?", "3"),
    ("I cast Zap on my opponent. Does he take 2?", "yes"),
    ("I cast Raise on Cub. Does that count as casting it?", "no"),
    ("I cast Grow on my Cub. Does it get +2/+2?", "no"),
    ("I control Banner and cast Grow on my Cub. Does it get +3/+3?", "yes"),
    ("I control Chanter. I have already cast Muster this turn. If I cast Zap, how much life do I gain?", "1"),
    ("My opponent steals my Cub. Does he control it?", "yes"),
    ("I control Greeter and Chanter and cast Muster. How much life do I gain from Chanter?", "1"),
    ("I control Greeter and Chanter and cast Muster. How much life does Greeter gain me?", "2"),
    ("I cast Muster. Do I get a white token?", "yes"),
    ("My opponent casts Sweep. Do I lose my Cub?", "yes"),
    ("I cast Blink on my Cub. Is it a new object?", "yes"),
    ("I cast Recall on their Soldier token. Does it cease to exist?", "yes"),
    ("I control Hero and cast Mimic copying it. Does the legend rule apply?", "yes"),
    ("I control Hero and my opponent controls Hero. Does the legend rule apply?", "no"),
    ("I control Hero and cast Mimic copying it. Do I get to keep both?", "no"),
    ("I control Hero and cast Mimic copying it. Does one of them die?", "yes"),
    ("I cast Zap on their Cub and the damage is prevented. Does the Cub die?", "no"),
    ("I cast Cub and they cast Deny on it. Do I still get the Cub?", "no"),
    ("I cast Wings on my Viper. Does it have flying and deathtouch?", "yes"),
    ("I attack with a 2/2 with double strike. Does it deal damage twice?", "yes"),
    ("I attack with Cub and they block with Viper. Do they trade?", "yes"),
    ("My opponent is at 3 life and I cast Zap on him. Is that lethal?", "no"),
    ("My opponent is at 4 life and I hit him with Ogre. Does he lose?", "yes"),
    ("My opponent controls a 2/2 with ward {2}. I cast Sweep. Do I have to pay for ward?", "no"),
    ("I cast Glance. Do I get a card?", "yes"),
    ("I control Greeter and cast Cub, then Boots. Do I gain life from Boots?", "no"),
    ("I control Greeter and cast Cub, then Boots. Do I gain life from Cub?", "yes"),
    ("In a four-player game I cast Drain. How much life does each opponent lose?", "2"),
    ("I cast Slay on their 2/2 with persist. Does it survive?", "unsupported"),
    ("I control Greeter and cast Muster. Do I gain 1 life?", "unsupported"),
    ("I control Greeter and cast Muster. Do I gain just 1 life?", "no"),
    ("Does Toll change the mana value of Zap?", "no"),
    ("I cast Blank with X = 3. Does it enter with one counter?", "no"),
    ("I cast Blank with X = 3. Does it enter with a counter?", "yes"),
    ("I cast Blank with X = 3. Does it enter with no counters?", "no"),
    ("I cast Bury on their Cub. Does it go on the bottom of their library?", "yes"),
    ("I cast Bury on their Cub. Does it go on top of their library?", "no"),
    ("I cast Grow on my Cub. Does it lose flying?", "unsupported"),
    ("I cast Warp. Do I get an extra turn?", "yes"),
    ("If my Zap gets countered, do I get my mana back?", "no"),
    ("Will Recall get rid of an indestructible creature?", "yes"),
    ("I attack with my 5/5 commander. How much commander damage does my opponent take?", "5"),
)
def test_the_event_asked_about(question, expected):
    assert verdicts(question) == expected


@cases(
    ("I control Chanter and cast Zap. Does the trigger resolve before Zap?", "yes"),
    ("I control Chanter and cast Zap. Does Zap resolve first?", "no"),
    ("I control Chanter and cast Zap. Do I gain the life before Zap resolves?", "yes"),
    ("I control Chanter and cast Zap. Which resolves first, Zap or Chanter's trigger?", "Chanter's ability"),
    ("I control Cub and Ogre. My opponent casts Edict on me. Who chooses the creature?", "you"),
)
def test_order_and_who_chooses(question, expected):
    assert verdicts(question) == expected


@cases(
    ("I control Ogre and cast Ooze. What is X?", "4"),
    ("I control two Chanters. What is my devotion to white?", "4"),
    ("I have Echo and two Forests. How much mana can I make?", "4"),
    ("I cast Peek. Do I scry 1?", "no"),
    ("I cast Zap, Muster and Cub. What is the storm count?", "3"),
    ("I cast Zap on my opponent. What are our life totals?", "20 / 18"),
    ("I control Banner and Cub. Is Cub's power 3?", "yes"),
)
def test_the_games_own_numbers(question, expected):
    assert verdicts(question) == expected


@cases(
    ("Is Rock's first ability a mana ability?", "yes"),
    ("Is Rock's second ability a mana ability?", "no"),
    ("Is Rock's ability a mana ability?", "unsupported"),
    ("Is equip an activated ability?", "yes"),
    ("Does Rock's first ability use the stack?", "no"),
    ("Can I respond to Greeter's ability?", "yes"),
    ("Does Banner's ability use the stack?", "no"),
    ("Does Boots target?", "unsupported"),
    ("Does Sweep target?", "no"),
    ("Does Wings target?", "yes"),
    ("Is Curious's ability optional?", "yes"),
    ("Is Greeter's ability optional?", "no"),
)
def test_what_an_ability_is(question, expected):
    assert verdicts(question) == expected


def test_several_questions_are_answered_in_the_order_asked():
    question = "I attack with Cub and they block with Hawk. Does Hawk die? How big is Cub?"
    assert verdicts(question) == "yes / 2/2"


def test_summoning_sickness_needs_an_arrival():
    assert verdicts("Do tokens have summoning sickness?") == "unsupported"
    assert verdicts("Is Cub affected by summoning sickness?") == "yes"


@pytest.mark.parametrize("token", ["a red token", "a 3/3 token"])
def test_a_token_of_another_description_is_no_yes(token):
    assert verdicts(f"I cast Muster. Do I get {token}?") != "yes"


def test_a_negative_question_is_answered_with_a_sentence_alone():
    (answer,) = asking.ask("I cast Zap on their Cub. Does it not die?").verdicts
    assert answer == ("", "Cub dies.")


@cases(
    ("I cast Scholar and then cast Blink on it. Do I draw two more cards?", "yes"),
    ("I cast Scholar and then cast Blink on it. Do I draw two cards?", "unsupported"),
    ("I cast Scholar and then cast Grow on it. Do I draw again?", "no"),
    ("I attack with Cub and Ogre. Do Cub and Ogre deal 6 damage?", "yes"),
    ("I control Cub and a 2/2 with indestructible. They cast Sweep. Do both of my creatures die?", "no"),
    ("I cast Blink on my Cub. Does it come back at end of turn?", "unsupported"),
    ("I cast Raise on my Cub. Does it return to my opponent's side of the battlefield?", "no"),
    ("They attack with a 6/6 and I block with my Viper. Do both of them die?", "yes"),
    ("I control two Greeters and cast Cub. How many times does each trigger?", "1"),
    ("I cast Muster. My opponent casts Zap on one of the tokens. Do the tokens die?", "unsupported"),
    ("I cast Muster. Then I cast Sweep. Do the tokens die?", "yes"),
    ("I cast Borrow on their Cub. Do I gain control of it permanently?", "no"),
    ("I cast Slay on their Hawk. Does the Hawk have flying?", "unsupported"),
)
def test_which_events_and_objects_are_meant(question, expected):
    assert verdicts(question) == expected


@pytest.mark.parametrize(
    "question",
    [
        "I cast Scholar and then cast Grow on it. Do I draw another card?",
        "I control Greeter and cast Cub, then cast Slay on it. Do I gain life when the Cub dies?",
        "I control Chanter and cast Zap. Does Chanter trigger again?",
        "I cast Slay on their Cub. Is it in my graveyard?",
        "I cast Slay on their Cub. Does it go to the graveyard from the stack?",
        "I cast Slay on their Cub. Then I cast Muster. Is the Cub destroyed again?",
        "I cast Study and then Cub. Does that count as drawing a card?",
        "I attack with Cub and cast Zap on my opponent. Does that count as combat damage?",
        "I cast Spark. Does my opponent have to sacrifice it?",
    ],
)
def test_another_event_is_not_taken_for_the_one_asked_about(question):
    assert verdicts(question) != "yes"


@pytest.mark.parametrize("question", ["Does Recall kill their Cub?"])
def test_a_loose_verb_that_the_card_does_not_literally_do_is_declined(question):
    assert verdicts(question) == "unsupported"
