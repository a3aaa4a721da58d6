import pytest


def marked(library, text):
    """The text with each mention written as <words=the card or cards>."""
    for mention in reversed(library.mentions(text)):
        names = "|".join(match.face_name for match in mention.matches) + "+" * mention.plural
        text = f"{text[: mention.start]}<{text[mention.start : mention.end]}={names}>{text[mention.end :]}"
    return text


@pytest.mark.parametrize(
    "expected",
    [
        "I cast <grizzly bears=Grizzly Bears>. Do the <bears=Grizzly Bears> die?",
        "two <Blood Artists=Blood Artist+> and three <walls of omens=Wall of Omens+>",
        "one <Llanowar Elf=Llanowar Elves> and two <Forests=Forest+>",
        "<Blood Artist=Blood Artist>’s trigger and <Gaea’s Cradle=Gaea's Cradle>",
        "<[[bolt]]=Lightning Bolt> or <[[!Opt|XLN]]=Opt> or <[[no such thing]]=>",
        "does <lightening bolt=Lightning Bolt> kill <colosal dreadmaw=Colossal Dreadmaw>",
        "i cast <murder=Murder> on <isamaru=Isamaru, Hound of Konda>",
        "it gets <bolted=Lightning Bolt>, then <murdered=Murder>",
        "i pay for one with <gaea's cradle=Gaea's Cradle>",
        "can <gang up=Gang Up> kill it",
        "I play <dreadmaw=Colossal Dreadmaw>",
        "Can <Jace=Jace, the Mind Sculptor|Jace Beleren> be attacked?",
        "<Thalia=Thalia, Guardian of Thraben> is out",
        "I have <Thalia, Heretic Cathar=Thalia, Heretic Cathar>. Does <Thalia=Thalia, Heretic Cathar> attack?",
        "I control <Insectile Aberration=Insectile Aberration>",
        "I cast <Flash=Flash>. Victor controls <Rest in Peace=Rest in Peace>.",
        "I cast <Victor=Victor, Valgavoth's Seneschal> and my <Bob=Dark Confidant> attacks",
        "I have <Ace, Fearless Rebel=Ace, Fearless Rebel>. Can <Ace=Ace, Fearless Rebel> attack?",
        "<Giant Growth=Giant Growth> on <Hill Giant=Hill Giant>. Does the <Giant=Hill Giant> die?",
        "I murder it with <Lightning Axe=Lightning Axe>",
        "I <murder=Murder> it with <Humility=Humility> out",
        "<Sheoldred=Sheoldred|Sheoldred, the Apocalypse> attacks",
        "<[[Sheoldred]]=Sheoldred>",
        "Can <Opt=Opt> counter an ability? <Murder=Murder> counters it. I put a murder counter on it.",
        "Does <Humility=Humility> use the stack? can <recall=Recall> target it?",
        "<Sword of Fire & Ice=Sword of Fire and Ice> and <Urborg=Urborg|Urborg, Tomb of Yawgmoth>",
        "Ace attacks. Does <Blood Artist=Blood Artist> trigger?",
        "Jace attacks with <Grizzly Bears=Grizzly Bears> and Thalia is at 2 life. Does Thalia lose?",
        "<Thalia=Thalia, Guardian of Thraben> attacks with first strike",
        "I cast <Fiend Hunter=Fiend Hunter>. Does the <Hunter=Fiend Hunter> die?",
        "I cast <Fiend Hunter=Fiend Hunter>. The <Hunter=Fiend Hunter> attacks.",
        "Can I redirect <Thunder Spirit=Thunder Spirit>?",
        "<Giant Spider=Giant Spider> blocks <Hill Giant=Hill Giant>. Does the <Giant=Hill Giant> die?",
        "can i use <recall=Recall> to get it back, or save it with <recall=Recall>?",
        "it blocks my <dreadmaw=Colossal Dreadmaw>",
    ],
)
def test_names_are_found_with_their_spans(library, expected):
    text = expected
    while "<" in text:
        before, _, rest = text.partition("<")
        text = before + rest.partition("=")[0] + rest.partition(">")[2]
    assert marked(library, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Sacrifice is a cost, so can I flash it in at the end of turn?",
        "Bob controls a Treasure and an Illusion token. Steve attacks Victor.",
        "As I recall, what he played is land.",
        "Can the two of them gang up and block?",
        "After that resolves Victor destroys it.",
        "a 4/4 double striker hits me",
        "It was great. Wall creatures can block.",
        "In a two-headed giant game, can we both block?",
        "It stops a Sacrifice effect.",
        "Forgive my ignorance, but the explanation was complicated.",
        "",
    ],
)
def test_ordinary_words_and_players_are_not_cards(real_rules, text):
    assert real_rules.mentions(text) == []


def test_a_keywords_name_is_a_card_where_something_is_done_with_it(real_rules):
    assert marked(real_rules, "Can I return it with Unearth? It is a Zombie with Unearth.").count("<") == 1


def test_only_the_first_six_thousand_characters_are_read(library):
    assert len(library.mentions("Opt, " * 5000)) == 1200
