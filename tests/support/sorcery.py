"""A board on which A casts one sorcery, named Spell."""

from tests.support import spells
from tests.support.cards import invent


def casting(text, *targets, **setup):
    return spells.casting((invent("Spell", "Sorcery", text), *targets), **setup)
