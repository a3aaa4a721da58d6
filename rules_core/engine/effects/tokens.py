"""Creating tokens (111, 701.7)."""

from rules_core.engine import durations, layers, zones
from rules_core.engine.combat import membership
from rules_core.engine.dispatch import EFFECTS, amount, select
from rules_core.engine.effects import acting, moving
from rules_core.engine.events.status import DOUBLE_FACED
from rules_core.engine.layers.granting import as_granted
from rules_core.engine.state import Context, Event, GameObject, Outcome
from rules_core.engine.trace import Weight
from rules_core.model.cards import Card, Characteristics
from rules_core.model.effects import CreateTokens, TokenSpec
from rules_core.model.events import Kind
from rules_core.model.flow import Noting
from rules_core.model.node import Selector
from rules_core.model.terms import Zone


def described(spec: TokenSpec, context: Context) -> Characteristics:
    unsized = 0 if "Creature" in spec.types else None  # An ability of the token defines it (208.2a).
    return Characteristics(
        spec.name or " ".join((*spec.subtypes, "Token")),
        None,
        spec.colors,
        spec.supertypes,
        spec.types,
        frozenset(spec.subtypes),
        as_granted(spec.abilities, context.source),
        unsized if spec.power is None else amount(spec.power, context),
        unsized if spec.toughness is None else amount(spec.toughness, context),
    )


def _definitions(node: CreateTokens, context: Context) -> list[tuple[Card, int]]:
    """What to make tokens of, each with the face that is up."""
    if isinstance(node.token, TokenSpec):
        faces = tuple(described(spec, context) for spec in (node.token, node.token.back) if spec is not None)
        return [(Card(faces[0].name, faces, faces[0], "transform" if node.token.back else "normal"), 0)]
    found = []
    for original in select(node.token, context):
        if isinstance(original, GameObject):
            values = layers.copy_values(original, node.exceptions, context)
            text = f"the token copies {original}'s copiable values, and not its counters, status or other effects on it"
            context.game.say(text, "707.2", about=(original,), weight=Weight.KEY)
            card, face = original.card, original.face
            if card.layout in DOUBLE_FACED and not original.face_down and original.copiable is None:  # 707.8a
                faces = tuple(values if at == face else each for at, each in enumerate(card.faces))
                found.append((Card(card.name, faces, faces[0], card.layout), face))
            elif half := durations.copying(original, node.exceptions, context).flipped:
                found.append((Card(values.name, (values, half), values, "flip"), 0))
            else:
                found.append((Card.of(values), 0))
    return found


def _blocked(attackers: Selector, context: Context) -> tuple[GameObject, ...] | None:
    """A token enters blocking only what is still attacking its controller (509.4a)."""
    game, attacking = context.game, (each for each in acting.permanents(attackers, context) if each.attacking)
    return tuple(each for each in attacking if membership.defending_player(game, each) is context.actor) or None


@acting.PROPOSALS.of(CreateTokens)
def _proposals(node: CreateTokens, context: Context) -> list[Event]:
    game, events = context.game, []
    for view in context.each_actor():
        count = acting.size(node.count, view)
        hosts = [None] if node.attached_to is None else acting.recipients(node.attached_to, view)
        for card, face in _definitions(node, view):
            for host in hosts:
                like = game.new_object(card, view.actor, Zone.BATTLEFIELD)
                zones.show_face(like, face)
                like.is_token, like.tapped, like.attached_to = True, node.tapped, host
                like.counters = moving.counters_due(node.counters, view)
                like.attacking = moving.defender_for(like, node.attacked, view) if node.attacking and count else None
                like.blocking = _blocked(node.blocking, view) if node.blocking else None
                events.append(Event(Kind.CREATE_TOKEN, like, view.actor, context.source, count, cause=view))
    for other in node.others:
        inner = other.effect if isinstance(other, Noting) else other
        events += acting.PROPOSALS[type(inner)](inner, context)
    return events


@EFFECTS.of(CreateTokens)
def _create(node: CreateTokens, context: Context) -> Outcome:
    return acting.arrivals(acting.happen(context, _proposals(node, context), Kind.MOVE))
