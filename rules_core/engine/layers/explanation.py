"""One object's way through the layers, in words. Worked out only when it is asked for."""

from dataclasses import replace

from rules_core.engine.dispatch import holds, matches, select
from rules_core.engine.layers import upkeep
from rules_core.engine.layers.changes import sets_land_type
from rules_core.engine.layers.derivation import Applied, Applying
from rules_core.engine.layers.plans import Layer
from rules_core.engine.state import Game, GameObject, Player
from rules_core.engine.trace import Note, Weight, counted, listed
from rules_core.model.abilities import Ability, Keyword
from rules_core.model.cards import Characteristics
from rules_core.model.changes import AddTypes
from rules_core.model.continuous import Modify
from rules_core.model.node import walk
from rules_core.model.selectors import Each
from rules_core.model.terms import COLOR_NAMES, COLORS, Zone

_LAYERS = {
    Layer.COPY: ("1", ("707.2", "613.1a")),
    Layer.CONTROL: ("2", ("613.1b",)),
    Layer.TEXT: ("3", ("613.1c", "612.1")),
    Layer.TYPE: ("4", ("613.1d",)),
    Layer.COLOR: ("5", ("613.1e",)),
    Layer.ABILITY: ("6", ("613.1f",)),
    Layer.DEFINE_STATS: ("7a", ("613.4a", "604.3")),
    Layer.SET_STATS: ("7b", ("613.4b",)),
    Layer.BOOST: ("7c", ("613.4c",)),
    Layer.SWITCH: ("7d", ("613.4d",)),
}
_ORDER_MATTERS = (Layer.COPY, Layer.CONTROL, Layer.TYPE, Layer.COLOR, Layer.ABILITY, Layer.SET_STATS)
_MOST_SUBTYPES_LISTED = 8


def explain(game: Game, obj: GameObject) -> list[Note]:
    """Each effect that made the object what it is, in the order applied, and those that nearly did."""
    log: list[Applied] = []
    upkeep.derive(game, log)
    notes: list[Note] = []

    def note(source: GameObject, text: str, *rules: str) -> None:
        notes.append(Note(text, rules, (obj, source), Weight.KEY, game.turn, game.step))

    traits, previous = obj.printed, None
    if obj.face_down:
        note(obj, f"{obj} is a 2/2 creature with no name, mana cost, color or text of its own", "708.2a", "613.2b")
    for step in log:
        if step.layer is not Layer.COPY and (previous is None or previous.layer is Layer.COPY):
            traits = obj.copiable or obj.printed
        if obj in step.results:
            after, controller = step.results[obj]
            again = (
                previous is not None
                and previous.layer is step.layer
                and _name(previous.effect, obj) == _name(step.effect, obj)
            )
            if again and after == traits and step.layer is not Layer.CONTROL:
                continue  # The same effect over again.
            reasons = _reasons(step, previous)
            result = _result(step, obj, traits, after, controller)
            text = f"in layer {_LAYERS[step.layer][0]}, {_name(step.effect, obj)} {result}"
            rules = [*(rule for _, rule in reasons), *_type_rules(step), *_LAYERS[step.layer][1]]
            grounds = _grounds(step, obj)
            note(
                step.effect.context.source,
                "; ".join([text, *(why for why, _ in (*grounds, *reasons) if why)]),
                *rules,
                *_counter_rules(step),
                *(rule for _, rule in grounds if rule),
            )
            traits, previous = after, step
        elif step.layer == min(step.effect.plan.by_layer) and (missed := _near_miss(step, obj)):
            note(step.effect.context.source, *missed)
    return notes


def _name(effect: Applying, obj: GameObject) -> str:
    if effect.counter:
        return f"having {counted(obj.counters[effect.counter], f'{effect.counter} counter')}"
    source = effect.context.source
    if Layer.COPY in effect.plan.by_layer:
        return "a copy effect"
    return "its own ability" if source is obj else str(source)


def _result(step: Applied, obj: GameObject, before: Characteristics, after: Characteristics, holder: Player) -> str:
    match step.layer:
        case Layer.COPY:
            return f"makes {obj.card.name} a copy of {after.name or 'a face-down permanent'}"
        case Layer.CONTROL:
            return f"gives control of {obj} to {holder}"
        case Layer.TEXT:
            return f"names it {after.name}" if after.name != before.name else f"changes the text of {obj}"
        case Layer.TYPE:
            lost = ", without the abilities in its text" if before.abilities and not after.abilities else ""
            return f"makes {obj} {_type_line(after)}{lost}"
        case Layer.COLOR:
            return f"makes {obj} {_colors(after)}"
        case Layer.ABILITY:
            gained, lost = _only_in(after, before), _lost(before, after)
            changes = [
                *([f"removes {lost} from {obj}"] if lost else ()),
                *([f"gives {obj} {gained}"] if gained else ()),
            ]
            return listed(changes) or f"leaves the abilities of {obj} as they are"
    return f"makes {obj} {after.power or 0}/{after.toughness or 0}"


def _called(ability: Ability) -> str:
    return ability.name if isinstance(ability, Keyword) else f"“{ability.text}”" if ability.text else "an ability"


def _type_line(traits: Characteristics) -> str:
    many = len(traits.subtypes) > _MOST_SUBTYPES_LISTED
    subtypes = "every creature type" if many else " ".join(sorted(traits.subtypes))
    types = " ".join([*sorted(traits.supertypes), *sorted(traits.types, key=lambda name: (name == "Creature", name))])
    return f"“{types} — {subtypes}”" if subtypes else f"“{types}”"


def _reasons(step: Applied, previous: Applied | None) -> list[tuple[str, str]]:
    """Why the effect applies at this point, or at all."""
    effect, reasons = step.effect, []
    if step.waited_for:
        sources = listed(other.context.source for other in step.waited_for)
        reasons += [(f"it depends on the effect of {sources}, so it waits for that", "613.8a"), ("", "613.8b")]
    elif previous is not None and previous.layer is step.layer and step.layer in _ORDER_MATTERS:
        if previous.effect.plan.defines:
            reasons.append(("characteristic-defining abilities come first", "613.3"))
        elif previous.effect.timestamp < effect.timestamp:
            reasons.append(("it has the later timestamp", "613.7"))
    if effect.static is not None and not effect.exists():
        if min(effect.plan.by_layer) < step.layer:
            reasons.append(("it began to apply in an earlier layer, so it goes on without its ability", "613.6"))
        elif step.layer < Layer.ABILITY:
            reasons.append(("its ability is removed only afterwards", "613.1"))
    return reasons


def _grounds(step: Applied, obj: GameObject) -> list[tuple[str, str]]:
    """What meets the effect's condition, how its numbers are worked out, and why it is still there."""
    effect, context = step.effect, step.effect.context
    witness, first = context.game.witness, step.layer == min(effect.plan.by_layer)
    if witness is None:
        return []
    if effect.static is None:
        orphaned = first and context.source.gone and context.source.zone is Zone.BATTLEFIELD
        return [(f"that effect lasts though {context.source} has left", "611.2a")] * (orphaned and not effect.counter)
    numbers = (witness.how_much(each, context.but(candidate=obj)) for each in effect.plan.by_layer[step.layer])
    found = [(how, "") for how in numbers if how][:1]
    if first and effect.static.condition is not None and (why := witness.why_true(effect.static.condition, context)):
        found.append((f"its condition is met{why}", ""))
    return found


def _type_rules(step: Applied) -> tuple[str, ...]:
    changes = step.effect.plan.by_layer[step.layer]
    if step.layer is not Layer.TYPE:
        return ()
    if any(map(sets_land_type, changes)):
        return ("305.7",)
    return ("205.1b",) if isinstance(changes[0], AddTypes) else ("205.1a",)


def _counter_rules(step: Applied) -> tuple[str, ...]:
    if not step.effect.counter:
        return ()
    return ("122.1b",) if step.layer is Layer.ABILITY else ("122.1a",)


def _near_miss(step: Applied, obj: GameObject) -> tuple[str, ...] | None:
    """Why an effect that speaks of this object doesn't change it."""
    effect, static = step.effect, step.effect.static
    if static is None or not isinstance(static.effect, Modify):
        return None
    source = effect.context.source
    layer, rules = _LAYERS[step.layer]
    if obj not in select(static.effect.affected, effect.context):
        groups = (part.filter for part in walk(static.effect.affected) if isinstance(part, Each))
        if step.waited_for and any(matches(each, replace(obj, traits=obj.printed), effect.context) for each in groups):
            first = listed(other.context.source for other in step.waited_for)
            text = f"in layer {layer}, {source} depends on {first} and waits for it, and by then {obj} doesn't fit"
            return text, "613.8a", "613.8b", *rules
        return None
    if effect.affected is not None:
        return f"{source} misses {obj}, which doesn't yet fit it in layer {layer}", "613.1", *rules
    if effect.exists():
        again = holds(static.condition, effect.context)
        when = f"isn't yet true in layer {layer}" if again else "isn't true"
        if not again and static.condition is not None and (witness := effect.context.game.witness) is not None:
            when += witness.why_false(static.condition, effect.context)
        return f"the condition of {source}'s ability {when}, so it does nothing", "611.3a", *(rules if again else ())
    if step.layer in (Layer.TYPE, Layer.ABILITY):
        text = f"the effect of {source} depends on one that removes its ability, so it waits and then never applies"
        return text, "613.8a", *(("305.7",) if step.layer is Layer.TYPE else ()), "613.8b", *rules
    return f"{source} has lost its ability before layer {layer}, so it doesn't change {obj}", "613.1f", "613.6", *rules


def difference(before: Characteristics, after: Characteristics) -> str:
    """What has changed, as the rest of a sentence: "becomes 4/4 and gains flying"."""
    if after.name != before.name:
        return f"becomes {after.name or 'nameless'}"
    becomes = []
    if (after.supertypes, after.types, after.subtypes) != (before.supertypes, before.types, before.subtypes):
        becomes.append(_type_line(after))
    if after.colors != before.colors:
        becomes.append(_colors(after))
    if (after.power, after.toughness) != (before.power, before.toughness):
        becomes.append(f"{after.power or 0}/{after.toughness or 0}")
    changes = {"becomes": ", ".join(becomes), "loses": _lost(before, after), "gains": _only_in(after, before)}
    return listed(f"{verb} {what}" for verb, what in changes.items() if what)


def _colors(traits: Characteristics) -> str:
    return listed(COLOR_NAMES[color] for color in COLORS if color in traits.colors) or "colorless"


def _only_in(traits: Characteristics, other: Characteristics) -> str:
    return listed(dict.fromkeys(_called(each) for each in traits.abilities if each not in other.abilities))


def _lost(before: Characteristics, after: Characteristics) -> str:
    named = _only_in(before, after)
    return "all abilities" if "“" in named and all(each not in after.abilities for each in before.abilities) else named
