"""An action is staged with what the player takes for granted, in the words that players use for it."""

import pytest

from tests.support import asking
from tests.support.cards import creature, invent

CARDS = [
    *asking.CARDS,
    invent("Hurry", "Instant", "You may cast sorcery spells this turn as though they had flash.", "{U}"),
    invent("Roam", "Sorcery", "You may play an additional land this turn.", "{G}"),
    invent(
        "Drill",
        "Enchantment",
        "{G}: Target creature with defender can attack this turn as though it didn't have defender.",
    ),
    invent("Grove", "Land", "{T}: Add one mana of any color that a land an opponent controls could produce."),
    invent("Orb", "Artifact", "{T}: Add {C}.\nSacrifice this artifact: Draw a card."),
    invent("Seal", "Artifact", "{T}: Add one mana of any color in your commander's color identity."),
    invent("Pact", "Enchantment", "Pay 1 life: Draw a card."),
    invent("Mirror", "Artifact", "{T}: Create a token that's a copy of target nonlegendary creature you control."),
    invent("Rummage", "Sorcery", "As an additional cost to cast this spell, discard two cards.\nDraw three cards."),
    invent("Swell", "Instant", "Target creature gets +2/+2 until end of turn.", "{G/P}"),
    invent("Cheer", "Artifact", "{1}: Target attacking creature gets +1/+1 until end of turn."),
    invent("Bomb", "Artifact", "{1}: Destroy all artifacts."),
    invent("Anvil", "Enchantment", "Artifacts you control have indestructible."),
    invent("King", "Legendary Creature — Human", "", "{W}", "2/2"),
    creature("Rampart", "0/4", "Defender"),
    creature("Toady", "3/3", "This creature can't attack or block alone."),
    creature("Laggard", "4/4", "Suspend 3—{U}"),
]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can I cast Sweep during combat with Hurry?", "yes"),
        ("Can I cast Cub during combat with Hurry?", "no"),
        ("Can Rampart attack with Drill?", "yes"),
        ("Can Rampart attack with Banner?", "no"),
        ("Can Toady attack with another creature?", "yes"),
        ("Can Toady attack alone?", "no"),
        ("Can I tap Orb for mana and then sacrifice it to draw a card while it's tapped?", "yes"),
        ("Can I use Orb for green mana?", "no"),
        ("I cast Seal. Can I tap it for mana?", "yes"),
        ("Can I use Mirror to copy my Ogre?", "yes"),
        ("Can I use Mirror to copy my King?", "no"),
        ("Can I activate Cheer to pump my blocker?", "no"),
        ("Can I activate Bomb and keep it if I control Anvil?", "yes"),
        ("Can I activate Bomb and keep it?", "no"),
        ("When my suspended Laggard comes in, can it attack right away?", "yes"),
        ("My opponent has Ogre and I Mimic it. How big is my Mimic?", "4/4"),
        ("I have Greeter. If my Cub gets hit by Deny, do I gain life?", "no"),
        ("My opponent hits my Cub with Slay. Does it die?", "yes"),
        ("I have Pact and pay 3 life. How many cards do I draw?", "3"),
        ("I cast Swell on my Cub for 2 life. What is my life total?", "18"),
        ("I cast Rummage, discarding Cub. How many cards do I draw?", "3"),
        ("I cast Cub. Does it enter under my opponent's control?", "no"),
        ("I cast Cub. Does it enter under my control?", "yes"),
        ("I cast Slay choosing my opponent's Ogre. Does it die?", "yes"),
    ],
)
def test_the_action_is_staged_as_it_is_meant(question, verdict):
    judgement = asking.ask(question, CARDS)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


@pytest.mark.parametrize(
    "question",
    [
        "Can Toady block?",
        "Can Grove tap for blue?",
        "I have Drill and Rampart. Can Rampart attack?",
    ],
)
def test_there_is_no_refusal_for_want_of_what_goes_without_saying(question):
    assert not asking.ask(question, CARDS).verdicts


MORE = [
    *CARDS,
    invent(
        "Heath", "Land", "{T}: Add {C}.\n{1}: This land becomes a 2/2 creature until end of turn. It's still a land."
    ),
    invent("Tomb", "Land — Swamp", "As this land enters, you may pay 2 life. If you don't, it enters tapped."),
    invent("Leak", "Instant", "Counter target spell unless its controller pays {3}.", "{U}"),
    invent("Charm", "Instant", "Choose two —\n• Draw a card.\n• You gain 2 life.\n• Scry 1.", "{U}"),
    invent("Insight", "Instant", "Draw two cards.\nJump-start", "{U}"),
    invent("Echoes", "Sorcery", "You gain 1 life.\nRebound", "{W}"),
    invent("Brawl", "Instant", "Target creature you control fights another target creature.", "{G}"),
    invent(
        "Cup",
        "Artifact",
        "Multikicker {2}\nThis artifact enters with a charge counter on it for each time it was kicked.",
    ),
    invent(
        "Wild",
        "Land",
        "{T}, Sacrifice this land: "
        "Search your library for a basic land card, put it onto the battlefield, then shuffle.",
    ),
    creature(
        "Sage",
        "2/2",
        "When this creature enters, you may cast target instant card from your graveyard without paying its mana cost.",
    ),
    creature("Glutton", "2/2", "Sacrifice another creature: Scry 1."),
    creature("Leech", "2/2", "Lifelink"),
]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can Heath block Cub?", "yes"),
        ("Can Heath block Hawk?", "no"),
        ("Can Heath attack the turn I play it?", "no"),
        ("I'm at 1 life. Can I pay 2 life to have Tomb enter untapped?", "no"),
        ("Can I pay 2 life to have Tomb enter untapped?", "yes"),
        ("Can I pay for my opponent's Leak with three Treasure tokens?", "yes"),
        ("Can I choose the first mode twice on Charm?", "no"),
        ("Can I discard a land to jump-start Insight?", "yes"),
        ("I cast Echoes. Can I cast it during my next upkeep?", "yes"),
        ("If my Leech fights something with Brawl, do I gain life?", "yes"),
        ("I cast Cup for four mana. How many charge counters does it have?", "2"),
        ("Can I crack Wild and find nothing?", "yes"),
        ("Does Sage let me cast Zap from my graveyard?", "yes"),
        ("Can Sage cast Sweep from my graveyard?", "no"),
        ("Can Butcher sacrifice itself to its own ability?", "yes"),
        ("Can Glutton sacrifice itself to its own ability?", "no"),
        ("Can Slay hit their Cub?", "yes"),
        ("Can Slay hit their Banner?", "no"),
        ("Can my opponent stop Zap with Deny?", "yes"),
        ("If I cast Zap on Paladin, is that legal?", "no"),
        ("Can I cast Cub to trigger my Greeter?", "yes"),
        ("I have Cub and cast Slay. How big is Cub?", "2/2"),
    ],
)
def test_an_action_is_known_by_its_cost_or_its_result(question, verdict):
    judgement = asking.ask(question, MORE)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


FURTHER = [
    *MORE,
    invent("Leap", "Instant", "Target creature gains flying until end of turn.", "{U}"),
    invent("Gravity", "Enchantment", "Creatures your opponents control lose flying and can't have or gain flying."),
    invent("Keep", "Land", "{T}: Add {C}.\n{T}: Add {C}{C}. Spend this mana only to cast creature spells."),
    invent("Rite", "Instant", "As an additional cost to cast this spell, sacrifice a creature.\nDraw two cards."),
    invent("Return", "Sorcery", "You gain 3 life.\nFlashback—Sacrifice three creatures."),
    invent("Purify", "Instant", "Exile target noncreature artifact.", "{W}"),
    creature("Raider", "2/2", "Whenever this creature deals combat damage to a player, draw a card."),
    creature(
        "Smith", "2/2", 'Treasures you control have "{T}, Sacrifice this artifact: Add two mana of any one color."'
    ),
]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("I control Gravity. Can my opponent give his Cub flying with Leap?", "no"),
        ("Can my opponent give his Cub flying with Leap?", "yes"),
        ("Can I use two mana from Keep to cast Sweep?", "no"),
        ("Can I use two mana from Keep to cast Cub?", "yes"),
        ("If I cast Insight with jump-start and it's countered, is it exiled?", "yes"),
        ("Can I sacrifice Zombie tokens to flash back Return?", "yes"),
        ("Can Purify exile my opponent's Ogre?", "no"),
        ("Does Raider trigger when it deals damage to a creature?", "no"),
        ("Does Raider trigger when it deals damage to my opponent?", "yes"),
        ("If I have Smith out and sacrifice one Treasure, how much mana do I get?", "2"),
        ("Can Butcher sacrifice itself to gain life?", "yes"),
    ],
)
def test_no_part_of_what_is_tried_is_dropped(question, verdict):
    judgement = asking.ask(question, FURTHER)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


@pytest.mark.parametrize(
    "question",
    [
        "Alex casts Rite sacrificing Cub. Can Nico kill Cub in response?",
        "I cast Zap on my opponent and pass priority, and my opponent passes. Can I counter Zap with Deny?",
    ],
)
def test_what_is_already_over_gets_no_yes(question):
    assert all(each.value != "yes" for each in asking.ask(question, FURTHER).verdicts)


@pytest.mark.parametrize(
    "question",
    [
        "I cast Spark after combat. Can I attack with it?",
        "Can I force my opponent to block my Viper?",
        "Can I cast Deny on my opponent's Zap after it resolves?",
        "Can I use Wild to get an untapped Forest?",
        "Can I activate Pinger while Ponder is resolving?",
        "Can I flash back Return by sacrificing one Cub?",
        "My opponent attacks with Ogre. After blocks I cast Leap on my Cub. Can it block Ogre?",
    ],
)
def test_a_stated_moment_number_or_state_is_kept(question):
    assert all(each.value != "yes" for each in asking.ask(question, FURTHER).verdicts)


LAST = [
    *FURTHER,
    invent("Revive", "Sorcery", "Return target permanent card from your graveyard to the battlefield.", "{W}"),
    creature("Martyr", "1/1", "Pay 4 life: This creature gains indestructible until end of turn."),
    creature("Scout", "1/1", "Shroud"),
    creature("Troll", "2/2", "{G}: Regenerate this creature."),
]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("I return Wings to the battlefield with Revive. Can I put it on my opponent's Scout?", "yes"),
        ("I return Wings to the battlefield with Revive. Can I put it on my opponent's Banner?", "no"),
        ("I pay 4 life to make Martyr indestructible. Can my opponent kill it with Slay?", "no"),
        ("I pay 2 life for Tomb. Does it enter untapped?", "yes"),
        ("Can I regenerate my Troll to save it from my opponent's Sweep?", "yes"),
        ("I'm at 4 life and block one of two Ogres with Cub. Do I survive?", "no"),
        ("My opponent attacks with Ogre and Cub. I block Ogre with Rampart. Can Rampart also block Cub?", "no"),
        ("Can I cast Cub using only Forests?", "yes"),
    ],
)
def test_what_is_told_in_passing_is_played(question, verdict):
    judgement = asking.ask(question, LAST)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("My Echoes is countered. Can I cast it during my next upkeep?", "no"),
        ("I control Sling and cast Ogre targeting their Cub. After I pay {R}, can they cast Grow before damage?", "no"),
        ("My Orb is tapped. Can I tap it for mana again?", "no"),
        ("I cast Pinger this turn and have a land untapped. Can I activate it?", "no"),
    ],
)
def test_it_is_the_same_card_at_the_moment_named(question, verdict):
    judgement = asking.ask(question, LAST)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


ASIDES = [
    *LAST,
    invent(
        "Warp",
        "Instant",
        "Target creature gets -3/-0 until end of turn.\nTarget creature gets -0/-3 until end of turn.",
    ),
    invent("Ripple", "Instant", "Target creature phases out.", "{U}"),
    invent("Hush", "Instant", "Counter target activated or triggered ability.", "{U}"),
    invent(
        "Mine",
        "Artifact",
        "{T}: Put a charge counter on this artifact.\n"
        "{T}, Sacrifice this artifact: You gain life equal to the number of charge counters on this artifact.",
    ),
]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("I sacrifice Mine with three counters. How much life do I gain?", "3"),
        ("Can my opponent counter my Zap with Hush?", "no"),
        ("My Cub attacks alongside a 4/4. How much damage does my opponent take?", "6"),
        ("When Laggard comes off suspend, can my opponent counter it with Deny?", "yes"),
        ("Can I tap Pinger the turn after I cast it?", "yes"),
        ("Can I equip Boots to an attacking creature?", "no"),
        ("I cast Warp, choosing their Ogre for both targets. How big is it?", "1/1"),
        ("I activate Idol's ability that makes it a creature. How big is it?", "3/3"),
        ("I control Greeter and cast Ripple on my Cub. When Cub phases in, does Greeter trigger?", "no"),
        ("When my Cub phases in, can it attack?", "yes"),
    ],
)
def test_an_aside_sets_the_scene(question, verdict):
    judgement = asking.ask(question, ASIDES)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can I tap Forest for green mana to cast Cub?", "yes"),
        ("Can I tap Forest for blue mana to cast Cub?", "no"),
        ("Can I tap Wild and sacrifice it?", "yes"),
        ("Can I animate Idol and attack?", "yes"),
    ],
)
def test_two_verbs_may_tell_of_one_plan(question, verdict):
    judgement = asking.ask(question, ASIDES)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("I cast Purge choosing artifacts. Does my Orb survive?", "no"),
        ("I cast Purge choosing creatures. Does my Orb survive?", "yes"),
        ("Can I evoke Scholar and sacrifice it to Butcher?", "yes"),
        ("Can I untap my Cub with Rouse and block with it?", "yes"),
    ],
)
def test_a_choice_or_a_window_is_found_from_the_words(question, verdict):
    cards = [
        *ASIDES,
        invent("Purge", "Sorcery", "Choose one —\n• Exile all artifacts.\n• Exile all creatures."),
        invent("Rouse", "Instant", "You may tap or untap target creature."),
    ]
    judgement = asking.ask(question, cards)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


@pytest.mark.parametrize(
    ("question", "verdicts"),
    [
        ("I cast Singe on Glutton and my opponent sacrifices Cub to it. Does Glutton die?", ["no"]),
        ("I cast Singe on Glutton. Does Glutton die?", ["yes"]),
        (
            "I cast my commander, Tyrant, from the command zone again and he casts Deny. How much life do I gain?",
            [3],
        ),
        ("My opponent controls a Forest. Can I cast Stall for its alternative cost?", []),
    ],
)
def test_what_pays_is_what_the_question_gives(question, verdicts):
    cards = [
        *CARDS,
        invent("Singe", "Instant", "Singe deals 2 damage to any target."),
        invent(
            "Tyrant",
            "Legendary Creature — Human",
            "When you cast this spell, you gain X life, where X is the amount of mana spent to cast it.",
            "{W}",
            "2/2",
        ),
        creature("Glutton", "2/2", "Sacrifice a creature: This creature gets +2/+2 until end of turn."),
        invent(
            "Stall",
            "Instant",
            "You may return a Forest you control to its owner's hand rather than pay this spell's mana cost.\n"
            "Draw a card.",
        ),
    ]
    judgement = asking.ask(question, cards)
    assert [str(each.value) for each in judgement.verdicts] == [*map(str, verdicts)], judgement.reason


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can I attack with a creature the turn I take it with Leash?", "no"),
        ("Can I attack with a creature the turn after I take it with Leash?", "yes"),
        ("I attack with Kite and it is blocked. Does my opponent take damage?", "no"),
        ("I control Slinger and target Kite. Does it die?", "yes"),
        ("I control Slinger and target Cub. Does it die?", "no"),
        ("My Cub gets through for damage. Is my opponent at 18 life?", "yes"),
        ("I cast Zap on Cub. Nobody responds to it. Does Cub die?", "yes"),
    ],
)
def test_what_goes_unsaid_is_what_makes_the_story_possible(question, verdict):
    cards = [
        *CARDS,
        invent("Leash", "Enchantment — Aura", "Enchant creature\nYou control enchanted creature."),
        creature("Kite", "1/1", "Flying"),
        creature("Slinger", "1/1", "{T}: This creature deals 1 damage to any target."),
    ]
    judgement = asking.ask(question, cards)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


@pytest.mark.parametrize(
    ("when", "verdict"),
    [
        ("the turn I cast it", "no"),
        ("after casting it", "no"),
        ("if I cast it this turn", "no"),
        ("the turn after I cast it", "yes"),
    ],
)
def test_the_turn_said_last_holds_for_the_whole_attempt(when, verdict):
    cards = [*CARDS, invent("Cart", "Artifact — Vehicle", "Crew 1", "{2}", "3/3")]
    judgement = asking.ask(f"Can I crew Cart and attack with it {when}?", cards)
    assert [each.value for each in judgement.verdicts] == [verdict], judgement.reason


@pytest.mark.parametrize(
    "question",
    [
        "I cast Swell on Cub. It gets +2/+2. How big is it?",
        "I cast Levy. Two Soldiers enter the battlefield. How many creatures do I control?",
    ],
)
def test_a_result_told_after_its_cause_is_not_played_twice(question):
    levy = invent("Levy", "Instant", "Create two 1/1 white Soldier creature tokens.")
    judgement = asking.ask(question, [*CARDS, levy])
    assert not judgement.verdicts
    assert "on top of it" in judgement.reason


@pytest.mark.parametrize(
    ("question", "verdicts"),
    [
        ("Can I cast Cub and sacrifice it to Butcher during my opponent's turn?", []),
        ("Can I cast Swell and cast Zap during my opponent's turn?", ["yes"]),
        ("Can I attack with Cub and cast Sweep before damage?", ["no"]),
    ],
)
def test_a_time_said_last_may_hold_for_both_deeds(question, verdicts):
    judgement = asking.ask(question, CARDS)
    assert [each.value for each in judgement.verdicts] == verdicts, judgement.reason
