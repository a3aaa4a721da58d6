"""Asking questions in English about invented cards."""

import re

from rules_core.english import Mention, judge
from tests.support.cards import BASICS, creature, invent, real

CARDS = [
    *map(real, BASICS),
    creature("Cub", cost="{1}{G}"),
    creature("Ogre", "4/4"),
    creature("Elves", "1/1"),
    creature("Hawk", "1/1", "Flying"),
    creature("Viper", "1/1", "Deathtouch"),
    creature("Pinger", "1/1", "{T}: This creature deals 1 damage to any target."),
    creature("Mourner", "0/1", "Whenever this creature or another creature dies, you gain 1 life."),
    creature("Greeter", "1/1", "Whenever another creature enters, you gain 1 life."),
    creature("Scholar", "2/2", "When this creature enters, draw two cards.\nEvoke {U}"),
    creature("Blank", "0/0", "This creature enters with X +1/+1 counters on it.", cost="{X}"),
    creature("Mimic", "0/0", "You may have this creature enter as a copy of any creature on the battlefield."),
    creature("Butcher", "1/1", "Sacrifice a creature: You gain 2 life."),
    creature("Paladin", "2/2", "Protection from red"),
    creature("Spark", "3/1", "Haste\nAt the beginning of the end step, sacrifice this creature."),
    creature(
        "Jailer",
        "1/2",
        "When this creature enters, exile target creature an opponent controls "
        "until this creature leaves the battlefield.",
    ),
    invent("Zap", "Instant", "Zap deals 2 damage to any target.", "{R}"),
    invent("Grow", "Instant", "Target creature gets +3/+3 until end of turn.", "{G}"),
    invent("Slay", "Instant", "Destroy target creature.", "{B}"),
    invent("Deny", "Instant", "Counter target spell.", "{U}{U}"),
    invent("Recall", "Instant", "Return target creature to its owner's hand.", "{U}"),
    invent("Sweep", "Sorcery", "Destroy all creatures.", "{2}{W}{W}"),
    invent("Muster", "Sorcery", "Create two 1/1 white Soldier creature tokens.", "{1}{W}"),
    invent("Ponder", "Sorcery", "Draw a card for each card in your hand.", "{U}"),
    invent(
        "Seek", "Sorcery", "Search your library for a creature card, reveal it, put it into your hand, then shuffle."
    ),
    invent("Banner", "Enchantment", "Creatures you control get +1/+1."),
    invent("Toll", "Enchantment", "Noncreature spells cost {1} more to cast."),
    invent("Tithe", "Enchantment", "At the beginning of your upkeep, you lose 1 life."),
    invent("Echo", "Enchantment", "If you tap a permanent for mana, it produces twice as much of that mana instead."),
    invent(
        "Sling",
        "Enchantment",
        "Whenever a creature you control enters, you may pay {R}. "
        "If you do, that creature deals damage equal to its power to any target.",
        "{R}",
    ),
    invent("Wings", "Enchantment — Aura", "Enchant creature\nEnchanted creature has flying."),
    invent("Boots", "Artifact — Equipment", "Equipped creature has haste.\nEquip {1}"),
    invent("Idol", "Artifact", "{2}: This artifact becomes a 3/3 Golem artifact creature until end of turn."),
]


def ask(question, cards=CARDS):
    """The judgement, with each capitalised card name, or its plural, taken as a mention."""
    found = ((m, card) for card in cards for m in re.finditer(rf"\b{re.escape(card.name)}s?\b", question))
    return judge(question, sorted((Mention(m.start(), m.end(), card) for m, card in found), key=lambda m: m.start))


def verdict(question):
    """The first verdict's value, or else the status and its reason."""
    judgement = ask(question)
    return judgement.verdicts[0].value if judgement.verdicts else f"{judgement.status}: {judgement.reason}"
