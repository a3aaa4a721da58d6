"""State-based actions (704)."""

from collections.abc import Hashable, Iterator

from rules_core.engine import allowances, attachment, commander, leaving, pipeline, prohibitions, zones
from rules_core.engine.choices import choose_one
from rules_core.engine.combat import membership
from rules_core.engine.dispatch import STATE_BASED_ACTIONS, matches
from rules_core.engine.forces import in_force
from rules_core.engine.state import Event, Game, GameObject, Player
from rules_core.engine.trace import Weight
from rules_core.model.continuous import Replace
from rules_core.model.events import Kind
from rules_core.model.terms import COMBAT_STEPS, Zone
from rules_core.model.turn_rules import NoLegendRule


def check(game: Game) -> bool:
    """Perform every state-based action that applies, as one event (704.3). Returns whether there were any."""
    if leaving.conclude(game):
        return True
    if game.step in COMBAT_STEPS:
        membership.drop_noncreatures(game)
    _strays_cease(game)
    proposed = [event for action in STATE_BASED_ACTIONS for event in action(game)]
    proposed += [*_players_lose(game), *_permanents(game), *commander.returns(game)]
    if not proposed:
        return False
    # An object that must go for two reasons still moves once, and a move that isn't destruction can't be regenerated.
    moves = {event.subject: event for event in proposed if event.kind is Kind.MOVE}
    events = [e for e in proposed if e.subject not in moves or e is moves[e.subject]]
    # What is destroyed leaves with the counters that it had (704.8).
    doomed = {event.subject for event in events if event.kind in (Kind.DESTROY, Kind.SACRIFICE)}
    events = [e for e in events if e.kind is not Kind.REMOVE_COUNTERS or e.subject not in doomed]
    before = len(game.history)
    pipeline.perform(game, events)
    return leaving.conclude(game) or len(game.history) > before


def _unless_forbidden(game: Game, event: Event, why: str, *rules: str) -> Iterator[Event]:
    """The event and its step. What can't happen is checked again and again, but explained only once."""
    about = (event.subject or event.player,)
    refusal = prohibitions.refusal(game, event)
    if refusal is None:
        destroyed = "it would be destroyed" if (Replace, Kind.DESTROY) in game.forces else "it is destroyed"
        result = destroyed if event.player is None else f"{event.player.does('lose')} the game"
        game.say(f"{why}, so {result}", *rules, about=about, weight=Weight.KEY)
        yield event
    elif (told := ("told", why, about)) not in game.notes:
        game.notes[told] = True
        game.say(f"{why}, but {refusal.reason}", *refusal.rules, *rules, about=about, weight=Weight.KEY)


def _players_lose(game: Game) -> Iterator[Event]:
    for player in game.players:
        for label, *cause in () if player.lost else _causes_of_loss(player):
            if losing := list(_unless_forbidden(game, Event(Kind.LOSE_GAME, player=player, label=label), *cause)):
                yield from losing
                break
        player.drew_from_empty = False


def _causes_of_loss(player: Player) -> Iterator[tuple[str, ...]]:
    """Each as a label, the reason and its rules."""
    if player.life <= 0:
        yield "life", f"{player.does('have')} {player.life} life", "704.5a", "104.3b"
    if player.drew_from_empty:
        yield "library", f"{player} tried to draw from an empty library", "704.5b", "121.4"
    if player.counters.get("poison", 0) >= 10:
        yield "poison", f"{player.does('have')} ten or more poison counters", "704.5c"
    if player.notes and (taken := commander.most_damage(player)) >= commander.LETHAL_DAMAGE:
        yield "commander", f"{player.does('have')} taken {taken} combat damage from one commander", "903.10a", "704.6c"


def _strays_cease(game: Game) -> None:
    """Tokens and copies outside their zones (704.5d, 704.5e). They get there only by moving."""
    checked = game.notes.get("strays checked", 0)
    game.notes["strays checked"] = len(game.history)
    for event in game.history[checked:]:
        obj = event.result
        if obj is None or obj.gone or obj.zone in (Zone.BATTLEFIELD, Zone.STACK):
            continue
        if (obj.is_token or obj.is_copy) and obj in game.zone(obj.zone, obj.owner):
            rules = ("704.5d", "111.7") if obj.is_token else ("704.5e",)
            game.say(f"{obj} is a {'token' if obj.is_token else 'copy'}, so it ceases to exist", *rules, about=(obj,))
            zones.remove(game, obj)


def _to_graveyard(game: Game, permanent: GameObject, why: str, *rules: str) -> Event:
    game.say(f"{why}, so it is put into the graveyard", *rules, about=(permanent,), weight=Weight.KEY)
    return zones.moving(game, permanent, Zone.GRAVEYARD)


def _permanents(game: Game) -> Iterator[Event]:
    unique: dict[Hashable, list[GameObject]] = {}
    for permanent in game.battlefield:
        traits = permanent.traits
        if "Creature" in traits.types:
            yield from _creature(game, permanent)
        if "Planeswalker" in traits.types and not permanent.counters.get("loyalty"):
            yield _to_graveyard(game, permanent, f"{permanent} has no loyalty left", "704.5i")
        if "Battle" in traits.types and not permanent.counters.get("defense") and not _has_trigger(game, permanent):
            yield _to_graveyard(game, permanent, f"{permanent} has no defense left", "704.5v")
        if permanent.attached_to is not None or "Aura" in traits.subtypes:
            yield from _attachment(game, permanent)
        if len(permanent.counters) > 1:
            yield from _opposite_counters(game, permanent)
        if "Legendary" in traits.supertypes and traits.name:
            unique.setdefault(("legend", permanent.controller, traits.name), []).append(permanent)
        if "World" in traits.supertypes:
            unique.setdefault(("world",), []).append(permanent)
        if "Role" in traits.subtypes:
            unique.setdefault(("role", permanent.controller, permanent.attached_to), []).append(permanent)
    for key, rivals in unique.items():
        if len(rivals) > 1:
            assert isinstance(key, tuple)
            yield from _legend_rule(game, rivals) if key[0] == "legend" else _newest_stays(game, key[0], rivals)


def _has_trigger(game: Game, permanent: GameObject) -> bool:
    contexts = (*game.waiting, *(obj.context for obj in game.stack if obj.ability is not None))
    return any(context is not None and context.source is permanent for context in contexts)


def _creature(game: Game, creature: GameObject) -> Iterator[Event]:
    toughness, lethal = creature.traits.toughness or 0, allowances.lethal_damage(game, creature)
    touched, creature.deathtouched = creature.deathtouched, False
    if toughness <= 0:
        yield _to_graveyard(game, creature, f"{creature} has {_measure(game, creature, toughness)}", "704.5f")
        if creature.traits.has("indestructible"):
            text = "that isn't destruction, so indestructible doesn't help"
            game.say(text, "702.12b", "704.5f", about=(creature,), weight=Weight.KEY)
    elif creature.damage and creature.damage >= lethal:
        why = f"{creature} has lethal damage: {creature.damage} against {_measure(game, creature, lethal)}"
        yield from _unless_forbidden(game, Event(Kind.DESTROY, creature), why, "704.5g")
    elif touched:
        why = f"{creature} was dealt damage by a source with deathtouch"
        yield from _unless_forbidden(game, Event(Kind.DESTROY, creature), why, "702.2b", "704.5h")
    elif creature.damage and (told := ("survived", creature, creature.damage)) not in game.notes:
        game.notes[told] = True
        text = f"{creature} has {creature.damage} damage against {_measure(game, creature, lethal)}"
        game.say(f"{text}, which isn't lethal", "704.5g", about=(creature,))


def _measure(game: Game, creature: GameObject, value: int) -> str:
    """ "Toughness 2", or its power where an effect has lethal damage go by that."""
    toughness = creature.traits.toughness or 0
    stat = f"toughness {toughness}" if value == toughness else f"power {creature.traits.power or 0}"
    return f"{stat}{game.witness.sized_by(creature) if game.witness else ''}"


def _attachment(game: Game, permanent: GameObject) -> Iterator[Event]:
    host, subtypes = permanent.attached_to, permanent.traits.subtypes
    attachable = not permanent.is_a("Creature") and not subtypes.isdisjoint(("Aura", "Equipment", "Fortification"))
    there = host is not None and not (host.lost if isinstance(host, Player) else host.gone or host.phased_out)
    if host is not None and attachable and there and attachment.can_attach(game, permanent, host):
        return
    because = game.witness.why_unattached(permanent, host) if game.witness and host and there and attachable else ""
    if host is not None and (not attachable or "Aura" not in subtypes):
        rule = "704.5n" if attachable else "704.5p"
        game.say(
            f"{permanent} can't stay attached to {host}{because}, so it becomes unattached",
            rule,
            about=(permanent,),
            weight=Weight.KEY,
        )
        yield Event(Kind.UNATTACH, host, permanent.controller, permanent)
    else:
        why = f"{permanent} can't enchant {host}{because}" if there else f"{permanent} isn't attached to anything"
        yield _to_graveyard(game, permanent, why, "704.5m", "303.4c")


def _opposite_counters(game: Game, permanent: GameObject) -> Iterator[Event]:
    if pairs := min(permanent.counters.get("+1/+1", 0), permanent.counters.get("-1/-1", 0)):
        text = f"+1/+1 and -1/-1 counters on {permanent} cancel out"
        game.say(text, "704.5q", "122.3", about=(permanent,), weight=Weight.KEY)
        for kind in ("+1/+1", "-1/-1"):
            yield Event(Kind.REMOVE_COUNTERS, permanent, amount=pairs, label=kind)


def _legend_rule(game: Game, rivals: list[GameObject]) -> Iterator[Event]:
    exempt = in_force(game, NoLegendRule)
    rivals = [each for each in rivals if not any(matches(f.node.permanents, each, f.context) for f in exempt)]
    if len(rivals) > 1:
        player = rivals[0].controller
        kept = choose_one(game, player, "picks", f"which {rivals[0]} to keep", rivals)
        why = f"{player.does('control')} {len(rivals)} legendary permanents named {kept}, and this isn't the one kept"
        yield from (_to_graveyard(game, each, why, "704.5j") for each in rivals if each is not kept)


def _newest_stays(game: Game, kind: str, rivals: list[GameObject]) -> Iterator[Event]:
    newest = max(rivals, key=lambda each: each.timestamp)
    for each in rivals:
        if each is not newest:
            rule = "704.5k" if kind == "world" else "704.5z"
            yield _to_graveyard(game, each, f"{newest} is a newer {kind} permanent than {each}", rule)
