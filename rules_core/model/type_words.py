"""The words of the type line (205)."""


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


SUPERTYPES = _words("Basic Legendary Ongoing Snow World")
CARD_TYPES = _words("Artifact Battle Creature Enchantment Instant Kindred Land Planeswalker Sorcery")
BASIC_LAND_TYPES = ("Plains", "Island", "Swamp", "Mountain", "Forest")
SUBTYPES = {
    "Battle": _words("Siege"),
    "Artifact": _words(
        """
        Attraction Blood Bobblehead Book Clue Contraption Equipment Food Fortification Gold Incubator Infinity Junk
        Lander Map Mutagen Powerstone Spacecraft Stone Treasure Vehicle Vibranium
        """
    ),
    "Enchantment": _words(
        """
        Aura Background Cartouche Case Class Curse Plan Role Room Rune Saga Shard Shrine
        """
    ),
    "Land": _words(
        """
        Cave Desert Forest Gate Island Lair Locus Mine Mountain Plains Planet Power-Plant Sphere Swamp Tower Town
        Urza's
        """
    ),
    "Planeswalker": _words(
        """
        Ajani Aminatou Angrath Arlinn Ashiok Bahamut Basri Bolas Calix Chandra Comet Dack Dakkon Daretti Davriel
        Dellian Dihada Domri Dovin Ellywick Elminster Elspeth Estrid Freyalise Garruk Gideon Grist Guff Huatli Jace
        Jared Jaya Jeska Kaito Karn Kasmina Kaya Kiora Koth Liliana Lolth Lukka Minsc Mordenkainen Nahiri Narset Niko
        Nissa Nixilis Oko Quintorius Ral Rowan Saheeli Samut Sarkhan Serra Sivitri Sorin Szat Tamiyo Tasha Teferi Teyo
        Tezzeret Tibalt Tyvar Ugin Urza Venser Vivien Vraska Vronos Will Windgrace Wrenn Xenagos Yanggu Yanling Zariel
        """
    ),
    "Instant": _words(
        """
        Adventure Arcane Lesson Omen Trap
        """
    ),
    "Creature": _words(
        """
        Advisor Aetherborn Alien Ally Angel Antelope Ape Archer Archon Armadillo Army Artificer Assassin
        Assembly-Worker Astartes Atog Aurochs Avatar Azra Badger Balloon Barbarian Bard Basilisk Bat Bear Beast Beaver
        Beeble Beholder Berserker Bird Bison Blinkmoth Boar Bringer Brushwagg Camarid Camel Capybara Caribou Carrier
        Cat Centaur Child Chimera Citizen Cleric Clown Cockatrice Construct Coward Coyote Crab Crocodile C'tan
        Custodes Cyberman Cyclops Dalek Dauthi Demigod Demon Deserter Detective Devil Dinosaur Djinn Doctor Dog Dragon
        Drake Dreadnought Drix Drone Druid Dryad Dwarf Echidna Efreet Egg Elder Eldrazi Elemental Elephant Elf Elk
        Employee Eternal Eye Faerie Ferret Fish Flagbearer Fox Fractal Frog Fungus Gamer Gamma Gargoyle Germ Giant
        Giraffe Gith Glimmer Gnoll Gnome Goat Goblin God Golem Gorgon Graveborn Gremlin Griffin Guest Hag Halfling
        Hamster Harpy Hedgehog Hellion Hero Hippo Hippogriff Homarid Homunculus Horror Horse Human Hydra Hyena
        Illusion Imp Incarnation Inhuman Inkling Inquisitor Insect Jackal Jellyfish Juggernaut Kangaroo Kavu Kirin
        Kithkin Knight Kobold Kor Kraken Kree Llama Lamia Lammasu Leech Lemur Leviathan Lhurgoyf Licid Lizard Lobster
        Manticore Masticore Mercenary Merfolk Metathran Minion Minotaur Mite Mole Monger Mongoose Monk Monkey Moogle
        Moonfolk Mount Mouse Mutant Myr Mystic Nautilus Necron Nephilim Nightmare Nightstalker Ninja Noble Noggle
        Nomad Nymph Octopus Ogre Ooze Orb Orc Orgg Otter Ouphe Ox Oyster Pangolin Peasant Pegasus Pentavite Performer
        Pest Phelddagrif Phoenix Phyrexian Pilot Pincher Pirate Plant Platypus Porcupine Possum Praetor Primarch Prism
        Processor Qu Rabbit Raccoon Ranger Rat Rebel Reflection Rhino Rigger Robot Rogue Sable Salamander Samurai Sand
        Saproling Satyr Scarecrow Scientist Scion Scorpion Scout Sculpture Seal Serf Serpent Servo Shade Shaman
        Shapeshifter Shark Sheep Shi'ar Siren Skeleton Skrull Skunk Slith Sliver Sloth Slug Snail Snake Soldier
        Soltari Sorcerer Spawn Specter Spellshaper Sphinx Spider Spike Spirit Splinter Sponge Spy Squid Squirrel
        Starfish Surrakar Survivor Symbiote Synth Tentacle Tetravite Thalakos Thopter Thrull Tiefling Toy Treefolk
        Trilobite Triskelavite Troll Turtle Tyranid Unicorn Utrom Vampire Varmint Vedalken Villain Volver Wall Walrus
        Warlock Warrior Weasel Weird Werewolf Whale Wizard Wolf Wolverine Wombat Worm Wraith Wurm Yeti Zombie Zubera
        Time_Lord
        """
    ),
}
PERMANENT_TYPES = _words("Artifact Battle Creature Enchantment Land Planeswalker")

_IRREGULAR_PLURALS = {
    "Child": "Children", "Cyberman": "Cybermen", "Cyclops": "Cyclopes", "Dwarf": "Dwarves", "Elf": "Elves",
    "Fungus": "Fungi", "Hero": "Heroes", "Homunculus": "Homunculi", "Locus": "Loci", "Mouse": "Mice", "Ox": "Oxen",
    "Pegasus": "Pegasi", "Werewolf": "Werewolves", "Wolf": "Wolves",
}  # fmt: skip
_SAME_IN_PLURAL = _words(
    """
    Aetherborn Astartes Aurochs Azra Bison Caribou Custodes Dauthi Djinn Drix Efreet Eldrazi Elk Equipment Fish Gith
    Graveborn Jellyfish Junk Kavu Kirin Kithkin Kor Kree Merfolk Metathran Moonfolk Myr Nephilim Plains Samurai Sheep
    Soltari Spacecraft Spawn Squid Starfish Surrakar Thalakos Treefolk Vedalken Zubera
    """
)


def plural(name: str) -> str:
    if name in _SAME_IN_PLURAL or name in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS.get(name, name)
    if name.endswith("y") and name[-2] not in "aeiou":
        return name[:-1] + "ies"
    return name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")


def card_type_of(subtype: str) -> str:
    """The card type that a subtype belongs to. One that is newer than these lists is taken for a creature type."""
    return next((card_type for card_type, names in SUBTYPES.items() if subtype in names), "Creature")
