"""Questions about real cards that once got a wrong verdict. The answers are model-labelled."""

import gzip
import json
from pathlib import Path

import pytest

from bot.assistant import Assistant
from rulings.sync import sync
from tests.support.sources import shared, write_folder

ANSWERED = [
    ("I cast Giant Growth on my Grizzly Bears. Does it die if my opponent tries to Murder it?", "yes"),
    ("With Haakon, Stromgald Scourge out, can I cast Changeling Outcast from my graveyard?", "yes"),
    ("I have Rooftop Storm. Can I cast Changeling Outcast for free?", "yes"),
    ("I control Mana Reflection and cast Dark Ritual. How much mana does it add?", "3"),
    (
        "If I control Torbran, Thane of Red Fell and cast Shock targeting my opponent, how much damage will it deal?",
        "4",
    ),
    (
        "My opponent controls Wall of Wood. I control Jace, Wielder of Mysteries with an empty library and cast "
        "Opt. Do I win the game?",
        "yes",
    ),
    ("My opponent controls Wall of Wood. Will Kitchen Finks come back if I sacrifice it?", "yes"),
    ("Can I Wasteland my opponent's Steam Vents?", "yes"),
    ("My opponent has Authority of the Consuls. Can I attack with my Goblin Guide the turn I cast it?", "no"),
    (
        "If I control Vorinclex, Monstrous Raider and my opponent casts Jace Beleren, how many loyalty counters "
        "does he get?",
        "1",
    ),
    ("Does Sol Ring come into play tapped if my opponent has Kismet?", "yes"),
    ("If I cast Giant Growth on my Grizzly Bears, is it still 5/5 on my opponent's turn?", "no"),
    ("If I cast Act of Treason on their Hill Giant, do they get it back next turn?", "yes"),
    (
        "I cast Heroic Intervention and then cast Grizzly Bears. My opponent casts Lightning Bolt on the Bears. Do "
        "they die?",
        "yes",
    ),
    ("If I attack with Hellrider and two Goblin tokens, how much damage does Hellrider's ability deal?", "3"),
    ("I control two Noble Hierarchs and attack with Grizzly Bears alone. How much damage does it deal?", "4"),
    ("Can I tap my summoning sick Grizzly Bears to convoke Stoke the Flames?", "yes"),
    (
        "I cast Thassa's Oracle with an empty library and my opponent kills it in response to the trigger. Do I "
        "still win?",
        "yes",
    ),
    ("Can I use Voltaic Key to untap Mana Vault?", "yes"),
    ("Can I use Sun Titan to return Evolving Wilds?", "yes"),
    ("Does Crucible of Worlds let me play a second land from my graveyard?", "no"),
    (
        "Amy controls Worship and Grizzly Bears and is at 2 life. Nick casts Lava Spike targeting her. What is her "
        "life total?",
        "1",
    ),
    (
        "Amy controls Reassembling Skeleton in her graveyard and activates it. In response Nick exiles it with "
        "Scavenging Ooze. Can Amy activate it again in response?",
        "yes",
    ),
    ("I played Sasaya, Orochi Ascendant this turn and I'm holding seven Plains. Can I flip it right away?", "yes"),
    (
        "I control Wilderness Reclamation and my opponent controls Stasis. Will my lands untap at my end step?",
        "yes",
    ),
    (
        "I attack with three Grizzly Bears and my opponent blocks one with Wall of Wood. How much damage do they take?",
        "4",
    ),
    ("Does Divination draw me just one card?", "no"),
    ("I had Blood Artist but it died earlier. My Grizzly Bears dies now. Do I gain life?", "no"),
    ("My opponent controls two Grizzly Bears and I cast Pyroclasm. Do they die?", "yes"),
    ("I control Llanowar Elves and my opponent casts Shock on them. Do they die?", "yes"),
    ("My friend has Serra Angel and I Doom Blade it. Does she die?", "yes"),
    ("My opponent casts Lightning Bolt on my Jace Beleren. Does he die?", "yes"),
    ("I cast Clone copying their Mulldrifter. Does it trigger?", "yes"),
    ("I sacrifice Doomed Traveler to Carrion Feeder. How big is it?", "2/2"),
    ("If my opponent has Ensnaring Bridge and two cards in hand, can my Hill Giant attack?", "no"),
    (
        "My opponent controls Liliana of the Veil with 3 loyalty and I attack her with Hill Giant. Does she die?",
        "yes",
    ),
]
# The reader may decline these, but any verdict other than the one given is wrong.
_LINES = Path(__file__).with_name("once_wrong.txt").read_text(encoding="utf-8").splitlines()
NEVER_WRONG = [tuple(reversed(line.split(" | "))) for line in _LINES]


@pytest.fixture(scope="module")
def assistant(tmp_path_factory):
    """A library of only the cards that the questions name, which is much quicker to build than the whole."""
    asked = " ".join(question for question, _ in ANSWERED + NEVER_WRONG)
    with gzip.open(shared("corpus/oracle-cards.jsonl.gz"), "rt", encoding="utf-8") as lines:
        cards = [card for card in map(json.loads, lines) if card["name"].partition(" // ")[0] in asked]
    folder = write_folder(tmp_path_factory.mktemp("real-cards"), cards)
    sync(folder / "home", folder)
    return Assistant.open(folder / "home")


def verdicts(assistant, question):
    answer = assistant.ask(question)
    assert answer.cards
    return [verdict.value for verdict in answer.judgement.verdicts]


@pytest.mark.parametrize(("question", "verdict"), ANSWERED)
def test_the_verdict_is_right(assistant, question, verdict):
    assert verdicts(assistant, question) == [verdict]


@pytest.mark.parametrize(("question", "verdict"), NEVER_WRONG)
def test_the_verdict_is_right_or_withheld(assistant, question, verdict):
    assert set(verdicts(assistant, question)) <= {verdict}
