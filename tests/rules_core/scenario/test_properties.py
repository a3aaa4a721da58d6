import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.errors import Invalid
from rules_core.scenario import judge_board
from tests.support.board import Board
from tests.support.cards import creature, invent, real

PERMANENTS = [
    creature("Bear"),
    creature("Phoenix", "1/1", "Undying"),
    creature("Mourner", "1/1", "Whenever another creature dies, you gain 1 life."),
    creature("Rock", "3/3", "Indestructible, lifelink"),
    invent("Anthem", "Enchantment", "Creatures you control get +1/+1."),
    invent("Void", "Enchantment", "If a card or token would be put into a graveyard from anywhere, exile it instead."),
]
SPELLS = [
    invent("Wipe", "Sorcery", "Destroy all creatures."),
    invent("Quake", "Sorcery", "Quake deals 2 damage to each creature and each player."),
    invent("Tide", "Sorcery", "Return all creatures to their owners' hands."),
    invent("Edict", "Sorcery", "Each player sacrifices a creature of their choice."),
    invent("Rise", "Sorcery", "Return all creature cards from your graveyard to the battlefield."),
    invent("Study", "Sorcery", "Draw two cards, then mill a card."),
]
sides = st.lists(st.sampled_from(PERMANENTS), max_size=2)
spells = st.lists(st.sampled_from(SPELLS), min_size=1, max_size=2)
quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
ASKS = [{"get": "life", "player": p} for p in "AB"] + [
    {"get": "count", "zone": z} for z in ("graveyard", "exile", "hand")
]


def casting(a, b, hand):
    board = Board(a=a, b=b, a_hand=hand)
    for spell in hand:
        board.cast(spell.name)
    return board


@quick
@given(sides, sides, spells)
def test_no_card_is_lost_or_duplicated(a, b, hand):
    for end in casting(a, b, hand).outcomes():
        cards = end.table.names.visible() + [card for player in end.game.players for card in player.library]
        assert Counter(card.card.name for card in cards) == Counter([c.name for c in a + b + hand] + ["Mountain"] * 24)
        assert len({card.identity for card in cards}) == len(cards)


@quick
@given(sides, sides, spells)
def test_an_irrelevant_permanent_changes_no_outcome(a, b, hand):
    plain, cluttered = casting(a, b, hand), casting([invent("Trinket", "Artifact"), *a], b, hand)
    assert sorted(plain.judge(*ASKS).outcomes) == sorted(cluttered.judge(*ASKS).outcomes) != []


def test_the_trace_is_the_same_under_any_hash_seed():
    board = "casting(PERMANENTS[:5], PERMANENTS[:2], SPELLS[:2] + SPELLS[4:])"
    program = f"from {__name__} import *; print({board}.judge(*ASKS))"
    traces = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}, cwd=Path(__file__).parents[3]
        )
        for seed in ("1", "2")
    }
    assert len(traces) == 1 and b"Mourner" in traces.pop()


WORDS = [
    "players",
    "A",
    "B",
    "battlefield",
    "hand",
    "card",
    "count",
    "Forest",
    "script",
    "stop",
    "turn",
    "step",
    "main1",
    "do",
    "cast",
    "ask",
    "get",
    "life",
    "player",
]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=4),
)


@quick
@given(st.sampled_from(["players", "script", "stop", "ask"]), json_values)
def test_any_json_is_judged_or_refused_as_invalid(key, value):
    try:
        status = judge_board(
            Board().scenario() | {key: value}, lambda name: real(name) if name == "Mountain" else None
        ).status
    except Invalid as fault:
        assert str(fault)
    else:
        assert status in ("computed", "depends", "illegal", "unsupported")
