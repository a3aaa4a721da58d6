"""Asks that are answered in words: what something is and where."""

from dataclasses import dataclass

from rules_core.engine import mana
from rules_core.engine.dispatch import amount
from rules_core.engine.state import Game, GameObject, Player
from rules_core.engine.trace import counted, listed, place_of, with_article
from rules_core.model.abilities import Keyword
from rules_core.model.amounts import Stat
from rules_core.model.events import Kind
from rules_core.model.selectors import CANDIDATE
from rules_core.model.terms import COLOR_NAMES, COLORS, Zone
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.scenario.asks import ASKS, Finding, Table
from rules_core.scenario.model import Ask
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.parties import Party, bystander
from rules_core.scenario.questions.standing import current, layer_by_layer, mana_value_note

_IN_LAYERS = ("size", "colors", "types", "characteristics")


@dataclass(slots=True)
class Describe(Ask):
    """`attribute` is "size", "mana value", "colors", "types", "characteristics", "counters", "mana" or "zone"."""

    subject: Party
    attribute: str


@ASKS.of(Describe)
def _describe(ask: Describe, table: Table) -> Finding:
    game = table.game
    if ask.attribute == "zone" and not ask.subject.objects(game):
        return Finding("nowhere", f"{ask.subject.name} no longer exists", tuple(ask.subject.involved(game)))
    objects = current(ask.subject, game)
    if (ask.attribute in ("size", "counters", "characteristics") and objects[0].zone is not Zone.BATTLEFIELD) and (
        Happened(Kind.MOVE, ask.subject, origin=Zone.BATTLEFIELD).holds(game)
    ):
        text = f"{ask.subject.name} is no longer on the battlefield: it is {place_of(objects[0])}"
        left = Happened(Kind.MOVE, ask.subject, origin=Zone.BATTLEFIELD).events(game)[-1].subject
        if (
            ask.attribute == "size"
            and isinstance(left, GameObject)
            and left.is_a("Creature")
            and (left.traits.toughness or 0) <= 0
        ):
            return Finding(size_of(left), f"{ask.subject.name} is {size_of(left)}, so it dies", (left, *objects))
        return Finding("gone", text, tuple(objects))
    said = dict.fromkeys((own_name(obj), *_attribute(obj, ask.attribute, game)) for obj in objects)
    value = listed(dict.fromkeys(short for _, short, _ in said))
    notes = layer_by_layer(ask.subject, game) if ask.attribute in _IN_LAYERS else ()
    if ask.attribute == "mana value":
        notes = (mana_value_note(objects[0], game),)
    return Finding(value, "; ".join(f"{name} {long}" for name, _, long in said), tuple(objects), notes)


def own_name(obj: GameObject) -> str:
    return str(obj) if obj.is_token or obj.copiable is None or obj.face_down else obj.printed.name


def _attribute(obj: GameObject, attribute: str, game: Game) -> tuple[str, str]:
    """The short answer, and what to say after the object's name."""
    match attribute:
        case "size" if not obj.is_a("Creature") and obj.zone is Zone.BATTLEFIELD:
            return "none", "isn't a creature, so it has no power or toughness"
        case "size":
            return size_of(obj), f"is {size_of(obj)}"
        case "mana value":
            value = amount(Stat("mana value", CANDIDATE), bystander(game).but(candidate=obj))
            return str(value), f"has mana value {value}"
        case "colors":
            return _colors(obj), f"is {_colors(obj)}"
        case "types":
            return type_line(obj), f"is {with_article(type_line(obj))}"
        case "mana":
            types = sorted(mana.could_produce(game, obj), key="WUBRGC".index)
            symbols = listed((f"{{{each}}}" for each in types), "or")
            return symbols or "none", f"can produce {symbols or 'no mana'}"
        case "counters":
            return counters_on(obj) or "none", f"has {counters_on(obj) or 'no counters'}"
        case "zone":
            return str(obj.zone), f"is {place_of(obj)}"
    size = f"{size_of(obj)} " if obj.is_a("Creature") else ""
    abilities = [each.name if isinstance(each, Keyword) else f"“{each.text}”" for each in obj.traits.abilities]
    kind = with_article(f"{size}{_colors(obj)} {type_line(obj)}")
    abilities += [
        f"“{{T}}: Add {{{color}}}.”"
        for kind, color in zip(BASIC_LAND_TYPES, COLORS, strict=True)
        if kind in obj.traits.subtypes
    ]
    whole = f"{kind} with {listed(dict.fromkeys(abilities)) or 'no abilities'}"
    return whole, f"is {whole}"


def size_of(obj: GameObject) -> str:
    return f"{obj.traits.power or 0}/{obj.traits.toughness or 0}"


def _colors(obj: GameObject) -> str:
    return listed(COLOR_NAMES[color] for color in COLORS if color in obj.traits.colors) or "colorless"


def type_line(obj: GameObject) -> str:
    traits = obj.traits
    types = " ".join([*sorted(traits.supertypes), *sorted(traits.types, key=lambda each: (each == "Creature", each))])
    return f"{types} — {' '.join(sorted(traits.subtypes))}" if traits.subtypes else types


def counters_on(holder: GameObject | Player) -> str:
    return listed(counted(count, f"{kind} counter") for kind, count in sorted(holder.counters.items()) if count)
