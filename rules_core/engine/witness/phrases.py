"""Words for a quality, and for how a number is worked out."""

from rules_core.engine.dispatch import amount, select
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Context, GameObject, Player
from rules_core.engine.trace import counted, listed, with_article
from rules_core.engine.triggers.timing import happening
from rules_core.engine.witness import lookalikes
from rules_core.model import amounts, filters
from rules_core.model.casting import ManaSpent, SpellsCastBefore
from rules_core.model.events import EventPattern, Kind
from rules_core.model.node import Count, Filter, walk
from rules_core.model.selectors import CANDIDATE, THIS, Each, Matching
from rules_core.model.terms import COLOR_NAMES, Zone
from rules_core.model.triggers import FromSource
from rules_core.model.type_words import CARD_TYPES, SUPERTYPES, plural

_EVENTS = {
    Kind.CAST: ("spell", "cast"),
    Kind.DRAW: ("card", "drawn"),
    Kind.DISCARD: ("card", "discarded"),
    Kind.SACRIFICE: ("permanent", "sacrificed"),
    Kind.GAIN_LIFE: ("life", "gained"),
    Kind.LOSE_LIFE: ("life", "lost"),
    Kind.DAMAGE: ("damage", "dealt"),
}
_ADJECTIVES = SUPERTYPES | {"Arcane"}
_MODIFIERS = {*map(str.lower, SUPERTYPES), *COLOR_NAMES.values(), "tapped", "attacking", "blocking", "modified"}
UNNAMED = "the number that it goes by"


def adjective(test: Filter) -> str:
    """What follows "is": "an artifact", "red or green". Empty where there is no such phrase."""
    match test:
        case filters.HasType(name):
            word = name.lower() if name in SUPERTYPES or name in CARD_TYPES else name
            return word if name in _ADJECTIVES else with_article(word)
        case filters.HasColor(color):
            return COLOR_NAMES[color]
        case filters.HasStatus(status):
            return "a commander" if status == "commander" else status
        case filters.IsA(kind):
            return with_article(kind)
        case filters.Named(name):
            return f"named {name}"
        case filters.AnyOf(parts) if all(map(adjective, parts)):
            return listed(map(adjective, parts), "or")
    return ""


def measured(count: Count, context: Context) -> str:
    """The amount and its value, as a clause."""
    value = amount(count, context)
    match count:
        case amounts.Stat(stat, of) if len(things := select(of, context)) == 1:
            whose = things[0].possessive if isinstance(things[0], Player) else f"{things[0]}'s"
            how = _how_read(stat, things[0], context) if isinstance(things[0], GameObject) else ""
            return f"{whose} {'number of ' * (stat in ('targets', 'colors'))}{stat} is {value}{how}"
        case amounts.CountersOn(kind, holder) if len(things := select(holder, context)) == 1:
            return f"the number of {f'{kind} ' if kind else ''}counters on {things[0]} is {value}"
        case amounts.ManaSymbols(colors, things):
            symbols = amounts.ManaSymbols(colors, CANDIDATE)
            adding = [each for each in select(things, context) if amount(symbols, context.but(candidate=each))]
            return f"the devotion is {value}" + f", from {listed(dict.fromkeys(map(str, adding)))}" * bool(adding)
        case amounts.Variety(quality):
            return f"it counts {counted(value, quality)}"
        case amounts.AttackingPower():
            return f"their total power as they were declared as attackers is {value}"
        case amounts.PartySize():
            return f"the party has {counted(value, 'creature')}"
        case ManaSpent(what="colors"):
            spent = (
                f"{counted(value, 'color')} of mana {'was' if value == 1 else 'were'}"
                if value
                else "no colored mana was"
            )
            return f"{spent} spent to cast it"
        case ManaSpent(what=kind, source=None):
            return f"{value or 'no'} {f'{{{kind}}}' if kind else 'mana'} was spent to cast it"
        case SpellsCastBefore():
            return f"it counts {counted(value, 'spell')} cast before it this turn"
        case amounts.EventAmount():
            return f"“that much” is {value}"
        case amounts.ThisTurn(turns_ago=0) if words := _counted_events(count, value):
            return f"it counts {words} this turn"
        case amounts.ThisTurn(summed=False, turns_ago=0):
            return f"that has happened {counted(value, 'time')} this turn{_instance(count, context)}"
        case amounts.Arithmetic("*" | "+", int(), each) | amounts.Arithmetic("*" | "+", each, int()):
            return measured(each, context)
        case amounts.TimesPaid(label):
            return f"its {label} cost was paid {counted(value, 'time')}"
        case amounts.X():
            return f"X is {value}"
        case amounts.NumberOf(Each(test)) if things_called := nouns(test, value):
            return f"it counts {value or 'no'} {things_called}"
        case amounts.NumberOf(Matching(_, test)) if things_called := nouns(test, value):
            return f"it counts {value or 'no'} {things_called} among those"
        case amounts.NumberOf(group) if value and len(names := dict.fromkeys(map(str, select(group, context)))) < 5:
            return f"it counts {value} ({listed(names)})"
    return f"{UNNAMED} is {value}"


def _counted_events(count: amounts.ThisTurn, value: int) -> str:
    if count.distinct not in ("", "subject") or (count.distinct and count.pattern.kind is Kind.DAMAGE):
        return ""
    if lookalikes.implies(count.pattern, lookalikes.DYING):
        return counted(value, "death")
    noun, done = _EVENTS.get(count.pattern.kind, ("", ""))
    massed = noun in ("life", "damage")
    return (
        "" if not noun or massed != count.summed else f"{f'{value} {noun}' if massed else counted(value, noun)} {done}"
    )


def nouns(test: Filter, count: int) -> str:
    """ "Land cards in hand". Empty unless every part of the filter can be worded."""
    before: list[str] = []
    after: list[str] = []
    noun = ""
    for part in filters.conjuncts(test):
        match part:
            case filters.InZone(zone):
                after += [f"in {'exile' if zone == 'exile' else f'the {zone}'}"] * (zone != "battlefield")
            case filters.ControlledBy() | filters.OwnedBy() | filters.Not(filters.Among()):
                pass
            case filters.Not(filters.HasType(name)):
                before.insert(0, f"non{name.lower()}")
            case filters.Named():
                after.insert(0, adjective(part))
            case filters.IsA(kind):
                noun = kind
            case filters.HasStatus() | filters.HasColor() if part != filters.HasStatus("commander"):
                before.insert(0, adjective(part))
            case _ if adjective(part):
                before.append(
                    adjective(part).removeprefix("an ").removeprefix("a ").replace(" a ", " ").replace(" an ", " ")
                )
            case _:
                return ""
    before.sort(key=lambda word: word.title() in CARD_TYPES)
    last = before[-1].split()[-1] if before else "non"
    headless = not noun and (last in _MODIFIERS or last.startswith("non"))
    words = " ".join([*before, "permanent" if headless else noun]).strip()
    words = (
        words.replace(" or ", "s or ")
        if count != 1 and not noun and not headless and " or " in "".join(before[-1:])
        else words
    )
    return " ".join([words if count == 1 else " ".join([*words.split()[:-1], plural(words.split()[-1])]), *after])


def _how_read(stat: str, obj: GameObject, context: Context) -> str:
    if stat != "mana value":
        left = obj.gone and obj.zone is Zone.BATTLEFIELD and obj is not context.source
        return ", going by how it last existed" * left
    if obj.traits.mana_cost is None:
        return " (it has no mana cost)"
    if "X" in obj.traits.mana_cost.symbols:
        return " (X counts on the stack)" if obj.zone is Zone.STACK else " (X is 0 off the stack)"
    return " (both halves count)" * (obj.card.layout == "split" and obj.zone is not Zone.STACK)


def _instance(count: amounts.ThisTurn, context: Context) -> str:
    game = context.game
    past = (each for each in reversed(game.history) if each.turn == game.turn and each.kind is count.pattern.kind)
    told = next((happening(each) for each in past if event_matches(count.pattern, each, context)), "")
    return f" ({told})" if told else ""


def shield_from(pattern: EventPattern) -> str:
    """What follows "protection": " from red and green". Empty unless it is from colors."""
    test = next((part.quality for part in walk(pattern) if isinstance(part, FromSource)), None)
    if test is None and pattern.kind is Kind.BLOCK and pattern.source == filters.Among(THIS):
        test = pattern.subject
    if test is None and pattern.kind is Kind.ATTACH and pattern.source is not None:
        test = filters.conjuncts(pattern.source)[-1]
    ways = test.parts if isinstance(test, filters.AnyOf) else (test,)
    colors = [COLOR_NAMES[each.color] for each in ways if isinstance(each, filters.HasColor)]
    if len(colors) < len(ways):
        return ""
    return " from each color" if len(colors) == len(COLOR_NAMES) else f" from {listed(colors)}"
