""" "Can I…?": paying, choosing, aiming and responding, and when a refusal counts as an answer."""

import pytest

from tests.support.asking import CARDS, ask
from tests.support.cards import creature, invent

EVERY_CARD = [
    *CARDS,
    creature("Druid", "1/1", "{T}: Add {G}.", cost="{G}"),
    creature("Stalker", "1/1", "{T}: Destroy target tapped creature."),
    creature("Husk", "2/2", "Sacrifice a creature: This creature gets +2/+2 until end of turn."),
    creature("Troll", "2/2", "{G}: Regenerate this creature."),
    creature("Raider", "3/2", "Cascade", cost="{2}{R}{G}"),
    creature("Lurker", "2/2", "Flash"),
    creature("Shinobi", "2/2", "Ninjutsu {U}"),
    creature("Chorus", "4/4", "Convoke", cost="{1}{G}"),
    creature("Warden", "1/1", "As this creature enters, choose a nonland card name."),
    creature("Piper", "1/1", "{T}: You may put a creature card from your hand onto the battlefield."),
    creature("Leech", "1/1", "When this creature enters, target player loses 2 life."),
    invent("Forge", "Land", "{T}: Add {C}{C}. Spend this mana only to cast artifact spells."),
    invent("Wagon", "Artifact — Vehicle", "Crew 1", "{2}"),
    invent("Drum", "Artifact", "{T}, Tap an untapped creature you control: Add {G}.", "{1}"),
    invent("Quash", "Instant", "Counter target activated or triggered ability.", "{U}"),
    invent(
        "Mirror", "Instant", "Copy target instant or sorcery spell. You may choose new targets for the copy.", "{U}"
    ),
    invent("Veer", "Instant", "Change the target of target spell with a single target.", "{U}"),
    invent("Hurl", "Instant", "As an additional cost to cast this spell, sacrifice a creature.\nDraw a card.", "{B}"),
    invent("Jolt", "Instant", "Kicker {2}\nJolt deals 2 damage to any target.", "{R}"),
    invent("Surge", "Instant", "Destroy target artifact.\nOverload {4}{R}", "{R}"),
    invent("Wither", "Instant", "Target creature gets -1/-1 until end of turn.", "{1}{B/P}"),
    invent("Charm", "Instant", "Choose one —\n• Destroy target artifact.\n• Draw a card.", "{G}"),
    invent("Revive", "Sorcery", "Return target creature card from your graveyard to your hand.", "{G}"),
    invent("Relive", "Sorcery", "Until end of turn, you may play lands and cast spells from your graveyard.", "{B}"),
    invent("Bounty", "Enchantment", "You may cast spells from your hand without paying their mana costs."),
    invent("Temper", "Instant", "Temper deals 3 damage to any target.\nMadness {R}", "{2}{R}"),
    invent(
        "Frost", "Instant", "Frost deals damage to target creature equal to the number of lands you control.", "{R}"
    ),
    invent("Blaze", "Sorcery", "Blaze deals X damage to target creature.", "{X}{R}"),
    invent("Drain", "Sorcery", "As an additional cost to cast this spell, pay X life.\nDraw X cards.", "{B}"),
    invent("Levy", "Enchantment", "Whenever an opponent casts a spell, you gain 1 life unless that player pays {1}."),
]


def answer(question):
    judgement = ask(question, EVERY_CARD)
    return judgement.verdicts[0].value if judgement.verdicts else judgement.status, judgement


@pytest.mark.parametrize(
    "question",
    [
        "Can I cast Revive?",
        "Can I cast Hurl?",
        "Can I cast Deny?",
        "Can I cast Quash?",
        "Can I crew Wagon?",
        "Can I use Forge to cast Drum?",
        "Can I pay 2 life for Wither?",
        "Can I sacrifice Cub to Butcher?",
        "Can I sacrifice Butcher to its own ability?",
        "Can I sacrifice a token to pay for Hurl?",
        "Can I tap a summoning sick creature for convoke?",
        "I control Drum and Cub. Can I tap Cub for mana?",
        "If I cast Jolt with Bounty, can I pay its kicker?",
        "Can I cascade into Zap with Raider?",
        "Can I cast Temper for its madness cost?",
        "Can I use Quash to counter Pinger's ability?",
        "Can I counter Scholar's trigger with Quash?",
        "Can I copy my opponent's Zap with Mirror?",
        "My opponent casts Zap on my Cub. Can I use Veer to redirect it to their Ogre?",
        "Can I use Charm to draw a card?",
        "Can I use Grow to save my Cub from Zap?",
        "My opponent casts Slay on my Cub. Can I save it with Recall?",
        "My opponent casts Slay on my Pinger. Can I activate it?",
        "Can I regenerate Troll from Sweep?",
        "Can I find Ogre with Seek?",
        "Can I put Ogre onto the battlefield with Piper?",
        "Can I cast Zap from my graveyard with Relive?",
        "Can I name Zap with Warden?",
        "Can I ninjutsu Shinobi?",
        "Can I cast Lurker after attackers are declared and block with it?",
        "Can I pay for Levy's trigger?",
        "Can I sacrifice two creatures to Butcher?",
        "Can I tap a summoning sick Druid for mana with Drum?",
        "Can Ogre be countered?",
        "Can I use Blaze to kill Ogre?",
        "I control Stalker and my opponent has a tapped Ogre. Can I destroy Ogre?",
    ],
)
def test_what_the_question_takes_for_granted_is_supplied(question):
    assert answer(question)[0] == "yes"


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("Can I use mana from Forge to pay for Cub?", "106.6"),
        ("Can I use Druid to pay for Zap?", "107.4a"),
        ("I'm at 1 life. Can I pay 2 life for Wither?", "119.4"),
        ("Can I sacrifice one creature to both Butcher and Husk?", "118.10"),
        ("Can I tap Druid for mana and also use it to convoke Chorus?", "118.3"),
        ("I control three Cubs. Can I tap all of them to pay for Chorus?", "702.51a"),
        ("Can I sacrifice two creatures to Hurl?", "601.2h"),
        ("Can I cast Hurl without sacrificing a creature?", "601.2h"),
        ("Can Wagon crew itself?", "118.3"),
        ("If I cascade into Surge, can I overload it?", "118.9a"),
        ("Can I cast Scholar for its evoke cost with Bounty?", "118.9a"),
        ("Can I use Quash on Druid's ability?", "605.3b"),
        ("Can I use Deny to counter an activated ability?", "601.2c"),
        ("Can I use Mirror to copy a creature spell?", "601.2c"),
        ("Can Deny target itself?", "115.5"),
        ("Can I use Stalker to destroy an untapped creature?", "601.2c"),
        ("Can I cast Slay with no targets?", "601.2c"),
        ("Can I ninjutsu Shinobi from my graveyard?", "113.6"),
        ("Can I cast Zap while another spell is resolving?", "117.2e"),
        ("Can I cast Cub from my opponent's graveyard with Relive?", "601.3"),
        ("I attack with Ogre. Can I attack with it again?", "508.1"),
        ("Can I cast Deny after my opponent's Cub has resolved?", "601.2c"),
        ("I'm at 5 life. Can I cast Drain with X = 6?", "107.3a"),
        ("Can I find Zap with Seek?", "608.2d"),
        ("Can I name Forest with Warden?", "201.4"),
        ("Can I pay for Levy's trigger twice?", "118.12"),
        ("Can I cast Zap during my opponent's untap step?", "502.4"),
        ("Can I cast Lurker after blockers are declared and block with it?", "509.1"),
    ],
)
def test_a_refusal_comes_from_a_rule(question, rule):
    value, judgement = answer(question)
    assert (value, rule in judgement.rules) == ("no", True)


@pytest.mark.parametrize(
    "question",
    [
        "Can I use Stalker on Ogre?",
        "Can I tap my blocker for mana?",
        "Can I use Slay on Idol?",
        "Can Frost kill Ogre?",
        "My opponent casts Slay on my Cub. Can I sacrifice it in response?",
        "I cast Zap during my opponent's turn. Can I cast Sweep afterwards?",
    ],
)
def test_what_is_only_unmentioned_is_no_reason_to_refuse(question):
    assert answer(question)[0] == "unsupported"


def test_a_target_left_open_is_on_the_side_that_makes_sense():
    assert answer("I cast Leech. Does my opponent lose 2 life?")[0] == "yes"
    assert answer("I cast Leech, targeting myself. Does my opponent lose 2 life?")[0] == "no"
