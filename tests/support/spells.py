"""Free spells and permanents that say one thing, for tests of continuous effects."""

from tests.support.board import Board
from tests.support.cards import invent


def instant(text, name="Spell"):
    return invent(name, "Instant", text)


def enchantment(text, name="Charm"):
    return invent(name, "Enchantment", text)


def aura(text, name="Aura", host="creature"):
    return invent(name, "Enchantment — Aura", f"Enchant {host}\n{text}")


def casting(*spells, **setup):
    """A board on which A casts each spell in turn. A spell is its text or a card, alone or followed by its targets."""
    spells = [each if type(each) is tuple else (each,) for each in spells]
    cards = [instant(card, f"Spell {at}") if type(card) is str else card for at, (card, *_) in enumerate(spells)]
    board = Board(a_hand=[*cards, *setup.pop("a_hand", [])], a_pays_freely=True, **setup)
    for card, (_, *targets) in zip(cards, spells, strict=True):
        board.cast(getattr(card, "name", card), *targets)
    return board
