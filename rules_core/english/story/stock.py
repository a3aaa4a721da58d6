"""Things that players name by kind and expect everyone to know: "a Thopter token", "a fetchland", "a board wipe"."""

from functools import cache

from rules_core.model.cards import Characteristics, PrintedFace
from rules_core.model.effects import TokenSpec
from rules_core.oracle.syntax import Tokens, oracle

_MANA_FROM_SACRIFICE = 'with "Sacrifice this creature: Add {C}."'
_HIRED_HELP = '"{T}: Target creature you control gets +1/+0 until end of turn. Activate only as a sorcery."'
# Only kinds that nearly every card makes alike.
_USUAL_TOKENS = {
    "Angel": "4/4 white Angel creature token with flying",
    "Bird": "1/1 white Bird creature token with flying",
    "Faerie": "1/1 blue Faerie creature token with flying",
    "Goblin": "1/1 red Goblin creature token",
    "Human": "1/1 white Human creature token",
    "Mercenary": f"1/1 red Mercenary creature token with {_HIRED_HELP}",
    "Myr": "1/1 colorless Myr artifact creature token",
    "Pest": '1/1 black and green Pest creature token with "When this creature dies, you gain 1 life."',
    "Saproling": "1/1 green Saproling creature token",
    "Scion": f"1/1 colorless Eldrazi Scion creature token {_MANA_FROM_SACRIFICE}",
    "Servo": "1/1 colorless Servo artifact creature token",
    "Soldier": "1/1 white Soldier creature token",
    "Spawn": f"0/1 colorless Eldrazi Spawn creature token {_MANA_FROM_SACRIFICE}",
    "Spirit": "1/1 white Spirit creature token with flying",
    "Squirrel": "1/1 green Squirrel creature token",
    "Thopter": "1/1 colorless Thopter artifact creature token with flying",
    "Wolf": "2/2 green Wolf creature token",
    "Zombie": "2/2 black Zombie creature token",
}
ONLY_TOKENS = frozenset({"Saproling", "Scion", "Servo", "Spawn", "Thopter"})  # To a player, these are tokens.

# What goes with a creature type, as a keyword or a card type, and whether nearly always or only often.
COMES_WITH = {
    subtype: (trait, surely)
    for trait, surely, subtypes in (
        ("flying", True, "Angel Bat Bird Dragon Drake Faerie Griffin Pegasus Phoenix Sphinx Thopter"),
        ("flying", False, "Demon Djinn Imp Insect Specter Spirit Vampire"),
        ("defender", True, "Wall"),
        ("reach", True, "Spider"),
        ("Artifact", True, "Construct Golem Juggernaut Myr Robot Scarecrow"),
        ("Enchantment", False, "God"),
    )
    for subtype in subtypes.split()
}

_FETCH = "Search your library for a basic land card, put it onto the battlefield, then shuffle."
_ANIMATE = "{1}: This land becomes a 2/2 creature until end of turn. It's still a land."
_SHOCK = "As this land enters, you may pay 2 life. If you don't, it enters tapped."
KINDS_OF_CARD = {
    face.name: face
    for face in (
        PrintedFace("fetchland", "Land", "", f"{{T}}, Pay 1 life, Sacrifice this land: {_FETCH}"),
        PrintedFace("shockland", "Land — Island Swamp", "", _SHOCK),
        PrintedFace("dual land", "Land", "", "{T}: Add {U} or {B}."),
        PrintedFace("tapland", "Land", "", "This land enters tapped.\n{T}: Add {U} or {B}."),
        PrintedFace("creature land", "Land", "", f"{{T}}: Add {{C}}.\n{_ANIMATE}"),
        PrintedFace("mana rock", "Artifact", "{2}", "{T}: Add one mana of any color."),
        PrintedFace("mana creature", "Creature", "{G}", "{T}: Add {G}.", power="1", toughness="1"),
        PrintedFace("removal spell", "Instant", "{2}", "Destroy target creature."),
        PrintedFace("bounce spell", "Instant", "{1}{U}", "Return target nonland permanent to its owner's hand."),
        PrintedFace("burn spell", "Instant", "{R}", "This spell deals 3 damage to any target."),
        PrintedFace("pump spell", "Instant", "{G}", "Target creature gets +3/+3 until end of turn."),
        PrintedFace("board wipe", "Sorcery", "{4}", "Destroy all creatures."),
        PrintedFace("edict", "Instant", "{1}{B}", "Target player sacrifices a creature of their choice."),
        PrintedFace("sacrifice outlet", "Artifact", "{2}", "Sacrifice a creature: Add {C}."),
    )
}


@cache
def token(subtype: str) -> TokenSpec | None:
    """The predefined token of that type (111.10), or else the usual one."""
    readings = oracle.parse("token", Tokens(_USUAL_TOKENS.get(subtype, f"{subtype} token")))
    spec = readings[0].value if readings else None
    if not isinstance(spec, TokenSpec):
        return None
    return spec if subtype in _USUAL_TOKENS or (spec.power is None and "Creature" not in spec.types) else None


def traits_of(spec: TokenSpec) -> Characteristics | None:
    """None if its size was worked out as it was created."""
    if not isinstance(spec.power, int | None) or not isinstance(spec.toughness, int | None):
        return None
    name = spec.name or f"{' '.join(spec.subtypes)} Token"
    kinds = spec.supertypes, spec.types, frozenset(spec.subtypes)
    return Characteristics(name, None, spec.colors, *kinds, spec.abilities, spec.power, spec.toughness)
