"""The many ways to put one question, and what "yes" means in each."""

import re
from pathlib import Path

import pytest

from tests.support.asking import ask, verdict
from tests.support.cards import corpus_records, real

ZAPPED = "My opponent casts Zap on my Cub."
CANT_BLOCK = "my Cub can't block my opponent's Hawk"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (f"{ZAPPED} It dies, right?", "yes"),
        (f"{ZAPPED} It survives. Is that correct?", "no"),
        (f"{ZAPPED} It dies, doesn't it?", "yes"),
        (f"{ZAPPED} So it dies?", "yes"),
        (f"{ZAPPED} Doesn't it die?", "yes"),
        (f"{ZAPPED} I was wondering whether it survives.", "no"),
        (f"{ZAPPED} Does that mean that it dies?", "yes"),
        (f"{ZAPPED} Would it have died?", "yes"),
        (f"{ZAPPED} Does it end up dying, or am I missing something?", "yes"),
        (f"Hi! This came up at FNM last night. {ZAPPED} Does it die? Why or why not? Thanks!", "yes"),
        ("Quick question about Zap. Can it target my opponent's Paladin?", "no"),
        ("Is there any way for me to target their Paladin with Slay?", "yes"),
        ("Would casting Cub trigger my Greeter?", "yes"),
        ("I'd like to know how much life I gain if I cast Muster with my Greeter out.", "2"),
        ("I control a pair of Greeters and cast Cub. Do I gain one life or two?", "2"),
        ("I'm facing down a Hawk. Can I block it with my Cub?", "no"),
        ("I'm at 2 life and my opponent casts Zap at my face. Am I dead?", "yes"),
        ("I control Ogre (4/4) and cast Sweep. How many creatures die?", "1"),
    ],
)
def test_a_roundabout_question_gets_the_plain_answer(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize(
    ("question", "expected", "sentence"),
    [
        (f"{ZAPPED} She says that it dies. Is she right?", "yes", "Cub dies."),
        (f"{ZAPPED} She says that it dies. Is she wrong?", "no", "Cub dies."),
        (f"{ZAPPED} She says it dies, but I think it survives. Am I right?", "no", "Cub doesn't survive."),
        (f"{ZAPPED} She says that it doesn't die. Is she right?", "no", "Cub dies."),
        (f"{ZAPPED} She says that it doesn't die. Does it?", "yes", "Cub dies."),
        (f"{ZAPPED} She says that it dies, but I say it doesn't. Am I right?", "no", "Cub dies."),
        (f"My friend says that {CANT_BLOCK}. Is he right?", "yes", "can't block"),
        (f"Is it true that {CANT_BLOCK}?", "yes", "can't block"),
        ("Do I need a creature to cast Grow?", "yes", "can't cast"),
    ],
)
def test_yes_answers_the_question_as_it_was_put(question, expected, sentence):
    (answer,) = ask(question).verdicts
    assert answer.value == expected
    assert sentence in answer.sentence


@pytest.mark.parametrize(
    "question",
    [
        "Does it not die?",
        "Does it die, or does it survive?",
        "Why does it die?",
        "I say it dies, and she says it doesn't. Who's right?",
    ],
)
def test_where_yes_could_mean_either_the_sentence_stands_alone(question):
    verdicts = ask(f"{ZAPPED} {question}").verdicts
    assert "Cub dies." in [each.sentence for each in verdicts]
    assert {each.value for each in verdicts} == {""}


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (f"{ZAPPED} In response I cast Grow on it. Does it die?", "no"),
        ("In response to my opponent casting Zap on my Cub, I cast Grow on it. Does it die?", "no"),
        (f"I control Butcher. {ZAPPED} Can I sacrifice it to Butcher before it dies?", "yes"),
        ("I control Greeter and cast Cub, which my opponent counters with Deny. Does Greeter trigger?", "no"),
        ("I attack with Cub, which my opponent blocks with Ogre. Does Cub die?", "yes"),
        ("When my opponent casts Zap on my Cub, I cast Grow on it. Does it die?", "no"),
        ("I cast Greeter before casting Cub. How much life do I gain?", "1"),
        ("My opponent casts Zap on me, and now I'm at 2 life. Do I lose?", "no"),
        ("My opponent casts Zap on me, putting me at 2. He casts another Zap on me. Do I lose?", "yes"),
        ("How big is my Cub if I cast Grow on it last turn?", "2/2"),
        ("I want to cast Sweep. Can I cast it during my upkeep?", "no"),
        ("I cast Grow on my Cub. How big is it after Grow wears off?", "2/2"),
        ("Ann casts Greeter. Earlier this turn, Bo has cast Muster. How much life does Ann gain?", "0"),
        ("If the creature that I target with Slay is sacrificed in response, does Slay resolve?", "no"),
    ],
)
def test_events_happen_in_the_order_meant(question, expected):
    assert verdict(question) == expected


def test_a_reason_that_the_card_bears_out_is_left_aside():
    assert verdict("Since Sweep doesn't target, does it kill my opponent's Paladin?") == "yes"


@pytest.mark.parametrize(
    "question",
    [
        "Since Slay doesn't target, does it kill my opponent's Paladin?",
        "A question about Banner. I cast Zap on my Cub. Does it die?",
        f"{ZAPPED} Does it die? What if I control Banner?",
        f"{ZAPPED} If Zap doesn't resolve, does Cub die?",
        "I was going to cast Sweep. Does my Cub die?",
        "If I cast Grow on my Cub after blockers are declared, can it block?",
        "I control Mourner and Cub. If Cub is destroyed again, how much life do I gain?",
        "If I cast Muster again, how many tokens do I get?",
        "Can I use Deny once Ogre is already in play?",
        "I'm not at 2 life and my opponent casts Zap on me. Do I lose?",
        f"{ZAPPED} He says that it survives because I control Ogre. I say it dies. Am I right?",
    ],
)
def test_what_might_matter_is_never_dropped(question):
    assert verdict(question).startswith("unsupported")


PAGE = (Path(__file__).resolve().parents[3] / "docs" / "wording.md").read_text(encoding="utf-8")
NAMES = ("Shock", "Grizzly Bears", "Hill Giant", "Serra Angel", "Giant Growth", "Soul Warden", "Raise the Alarm")


def test_the_documented_examples_get_their_answers():
    printed = {record["name"] for record in corpus_records()} & {*NAMES, "Glorious Anthem", "Wrath of God"}
    cards = [real(name) for name in sorted(printed)]
    examples = re.findall(r"^\|[^|]+\| ([^|]+[?.]) \| ([^|]+) \|$", PAGE, re.MULTILINE)
    assert len(examples) > 10
    for question, answer in examples:
        verdicts = ask(question, cards).verdicts
        assert ((verdicts[0].value or "sentence only") if verdicts else "declined") == answer, question


def test_a_reply_with_no_card_is_tried_both_in_response_and_afterwards():
    assert verdict("My opponent casts Slay on my Cub and I give it hexproof. Does it die?").startswith("depends")
