import shutil

import pytest

from rulings import Library
from rulings.sync import sync
from tests.support.sources import SourceServer, card, ruling, shared, two_faced, write_folder

LEGEND = "Legendary Creature — Human"
TOKEN = {"layout": "token", "legalities": {}}
REPEATED = "Cascade looks at the top of your library until it finds a cheaper card."
CARDS = [
    card("Grizzly Bears"),
    card("Gang Up", "Instant"),
    card("One with Gaea", "Enchantment"),
    card("Double Stroke", "Conspiracy"),
    card("Lightning Bolt", "Instant", "Lightning Bolt deals 3 damage to any target.", edhrec_rank=5),
    card("Lightning Helix", "Instant", edhrec_rank=90),
    card("Lightning Axe", "Instant", edhrec_rank=900),
    card("Llanowar Elves", "Creature — Elf Druid", "{T}: Add {G}."),
    card("Wall of Omens", "Creature — Wall", "Defender\nWhen this creature enters, draw a card."),
    card("Thalia, Guardian of Thraben", LEGEND, "Noncreature spells cost {1} more to cast."),
    card("Thalia, Heretic Cathar", LEGEND),
    card("Jace, the Mind Sculptor", "Legendary Planeswalker — Jace", edhrec_rank=7),
    card("Jace Beleren", "Legendary Planeswalker — Jace", edhrec_rank=70),
    card("Isamaru, Hound of Konda", LEGEND),
    card("Sasaya, Orochi Ascendant", LEGEND),
    card("Victor, Valgavoth's Seneschal", LEGEND),
    card("Ace, Fearless Rebel", LEGEND),
    card("Fiend Hunter"),
    card("Sword of Fire and Ice", "Artifact"),
    card("Urborg", "Legendary Land", edhrec_rank=9000),
    card("Urborg, Tomb of Yawgmoth", "Legendary Land"),
    card("Sheoldred, the Apocalypse", LEGEND),
    two_faced("transform", "Sheoldred", "The True Scriptures"),
    card("Hill Giant"),
    card("Giant Growth", "Instant"),
    card("The Hunter"),
    card("Giant Spider"),
    *(
        card(name, "Instant")
        for name in ["Redirect Thunder", "Thunder Spirit", "Unearth", "Punish Ignorance", "Complicate"]
    ),
    card("Colossal Dreadmaw", "Creature — Dinosaur", "Trample"),
    card("Dark Confidant", "Creature — Human Wizard"),
    card("Gaea's Cradle", "Legendary Land"),
    card("Blood Artist", "Creature — Vampire", "Whenever this creature or another creature dies, you gain 1 life."),
    card("Rest in Peace", "Enchantment", "If a card would be put into a graveyard from anywhere, exile it instead."),
    card("Humility", "Enchantment", "All creatures lose all abilities and have base power and toughness 1/1."),
    card("Glorious Anthem", "Enchantment", "Creatures you control get +1/+1."),
    card("Bloodbraid Elf", "Creature — Elf", "Cascade"),
    card("Shardless Agent", "Creature — Human", "Cascade"),
    card("Violent Outburst", "Instant", "Cascade"),
    card("Maelstrom Colossus", "Creature — Golem", "Cascade"),
    card("Cloudstone Curio", "Artifact", flavor_name="Elessar, the Elfstone"),
    card("Forest", "Basic Land — Forest"),
    card("Island", "Basic Land — Island"),
    card("Wasteland", "Land"),
    card("Wasteland", "Land", oracle_id="playtest", promo_types=["playtest"], legalities={}),
    card("Illusion", "Token Creature — Illusion", **TOKEN),
    card("Isamaru", "Token Legendary Creature — Dog", **TOKEN),
    card("Two-Headed Giant", "Creature — Giant"),
    card("Liliana Vess"),
    card("Liliana of the Veil"),
    card("Treasure", "Token Artifact — Treasure", **TOKEN),
    two_faced("split", "Illusion", "Reality"),
    two_faced("prepare", "Emeritus of Truce", "Swords to Plowshares"),
    two_faced("transform", "Delver of Secrets", "Insectile Aberration"),
    *(
        card(name, "Instant")
        for name in ["Swords to Plowshares", "Opt", "Recall", "Ancestral Recall", "Murder", "Atog"]
    ),
    *(card(name, "Instant") for name in ["Gleeful Sabotage", "Fractured Identity", "Jötun Grunt", "Aether Vial"]),
    *(card(name, "Instant") for name in ["Great Whale", "Great Wall", "Flash", "Sacrifice", "The End", "Steve"]),
]
RULINGS = [
    ruling("Delver of Secrets // Insectile Aberration", "You may reveal the card even if it's not an instant."),
    ruling("Humility", "A creature that loses its abilities keeps its colors and types."),
    ruling("Humility", "With Glorious Anthem, your creatures are 2/2."),
    ruling("Humility", "This card has been reprinted.", source="scryfall"),
    ruling("Glorious Anthem", "Only creatures on the battlefield get the bonus."),
    *(ruling(name, REPEATED) for name in ["Bloodbraid Elf", "Shardless Agent", "Violent Outburst"]),
]


def _synced(folder):
    sync(folder / "home", folder)
    return Library(folder / "home")


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """A few dozen cards with the invented rules."""
    return _synced(write_folder(tmp_path_factory.mktemp("small"), CARDS, RULINGS))


@pytest.fixture(scope="session")
def real_rules(tmp_path_factory):
    """The same cards with the real rules, the edition before them, and the real policy documents."""
    folder = write_folder(tmp_path_factory.mktemp("real"), CARDS, RULINGS)
    for invented in [*folder.glob("*.txt"), *folder.glob("*.pdf")]:
        invented.unlink()
    corpus = shared("corpus")
    for path in [*corpus.glob("*.txt"), *corpus.glob("*.pdf"), shared("older-rules/MagicCompRules-2025-02-07.txt")]:
        shutil.copy(path, folder)
    return _synced(folder)


@pytest.fixture
def server():
    server = SourceServer()
    yield server
    server.close()
