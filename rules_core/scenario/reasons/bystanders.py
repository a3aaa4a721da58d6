"""A question names a card because the player expects it to matter. If play never mentions it, say how it stands."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules_core.engine import layers
from rules_core.engine.casting import ways
from rules_core.engine.dispatch import matches
from rules_core.engine.state import Context, Game, GameObject
from rules_core.engine.trace import Note, Weight
from rules_core.engine.witness.failures import is_worded
from rules_core.engine.witness.lookalikes import anywhere
from rules_core.engine.witness.records import Followed, Miss, Offer
from rules_core.errors import Unsupported
from rules_core.model.abilities import Static, Triggered
from rules_core.model.casting import AlternativeCost
from rules_core.model.continuous import Establish, Forbid, Modify, Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among
from rules_core.model.flow import Let
from rules_core.model.node import Node
from rules_core.model.selectors import THIS, Each
from rules_core.model.terms import Zone
from rules_core.model.turn_rules import AssignsToughness
from rules_core.scenario.explain import parties
from rules_core.scenario.finding import Finding
from rules_core.scenario.questions import claims
from rules_core.scenario.reasons import chains, despite, non_events, sought, traits
from rules_core.scenario.reasons.causes import abilities, has, has_appeared, is_own_casting, witness_of

_FINE_POINTS = frozenset({"614.16", "106.12"})  # Told even of a card that does apply to something else.
_MOST_TOLD, _MOST_LOOKED_AT = 2, 6


def asides(game: Game, findings: Sequence[Finding]) -> list[Note]:
    """How the abilities that did nothing nearly did, and what those that only change characteristics changed."""
    if game.witness is None:
        return []
    asked = parties(thing for finding in findings for thing in finding.about)
    told = [note for finding in findings for note in (*finding.notes, *finding.reasons)]
    explained = parties(note.about[0] for note in told if note.about and "n't" in note.text)
    heard = _active(game) | explained - asked
    heard |= parties(each for note in told if "611.3a" in note.rules for each in note.about[-1:])
    cited = {rule for note in (*game.trace, *told) for rule in note.rules}
    found: dict[object, Note] = {}
    for miss in sorted(_bearing(game, asked, told), key=lambda miss: (miss.distance, not _concerns(miss, asked))):
        card = miss.source.identity
        teaches = _concerns(miss, asked) and type(miss.node) is Forbid
        teaches = teaches or (type(miss.node) is Replace and not _FINE_POINTS.isdisjoint(miss.notes[-1].rules[:2]))
        forbids = type(miss.node) is Forbid and any(f"because {miss.source} says" in note.text for note in told)
        idle = not forbids and card not in explained and (card not in heard or miss.distance == 0 or teaches)
        if idle and not any(note in told or miss.rule in cited for note in miss.notes):
            found.setdefault(card, miss.notes[-1])
    for cause in abilities(game):
        for pattern in cause.node.events if isinstance(cause.node, Triggered) and not cause.node.keyword else ():
            if pattern.kind is Kind.TARGET and cause.source.identity not in heard:
                for note in non_events.why_not(cause, sought.of_pattern(pattern, cause.context), game):
                    found.setdefault(cause.source.identity, note)
    concerned = asked | parties(each for step in told for each in step.about)
    concerned |= parties(e.source for e in game.history if e.kind is Kind.DAMAGE and parties([e.subject]) <= concerned)
    tested = parties(each for step in told for each in step.about[1:] if "trigger" in step.text or "fits" in step.text)
    for source, note in _in_layers(game, concerned, tested):
        if source.identity not in heard and not any(source in each.about and "layer" in each.text for each in told):
            plain = {"613.4c", "613.1f", "613.1e"}.issuperset(note.rules)
            found.setdefault(source.identity, note._replace(weight=Weight.NORMAL) if plain else note)
    for source, note in (
        *_too_early(game, findings),
        *_other_cost(game, findings),
        *_outside_combat(game),
        *_no_obstacle(game, findings, [*told, *found.values()]),
    ):
        if note not in told:
            found.setdefault(source.identity, note)
    met = [each.at for each in game.witness.records(Offer) if each.at.text][:1]
    return [*list(found.values())[:_MOST_TOLD], *met, *_origins(game, findings)]


def _origins(game: Game, findings: Sequence[Finding]) -> list[Note]:
    """Where the answer is told layer by layer: the triggers and replacements behind its counters and effects."""
    shaped = {note.about[0] for each in findings for note in each.notes if note.text.startswith("in layer")}
    counters = [each for each in game.history if each.kind is Kind.ADD_COUNTERS and each.subject in shaped]
    stacked = {each.context.on_stack for each in game.effects if not shaped.isdisjoint(each.affected or ())} - {None}
    triggers = [each for each in game.history if each.kind is Kind.TRIGGER and each.detail.on_stack in stacked]
    makers = (each.context for each in game.effects if each.context.on_stack in stacked)
    setbacks = [note for context in makers for note in despite.resolves(context, game)]
    told = dict.fromkeys((*setbacks, *chains.how([*counters, *triggers], game)))
    found = (note for note in told if note.rules[:1] != ("122.1",))
    return [note._replace(weight=Weight.NORMAL) if note not in game.trace else note for note in found][:_MOST_TOLD]


def _too_early(game: Game, findings: Sequence[Finding]) -> Iterator[tuple[GameObject, Note]]:
    """An effect on a group began before the object asked about was there, and would have covered it."""
    objects = [each for finding in findings for each in finding.about if isinstance(each, GameObject)]
    for step in witness_of(game).records(Followed):
        source, group = step.context.source, _group_modified(step.effect)
        if isinstance(group, Each):
            entries = (event for event in game.history[step.done :] if event.destination is Zone.BATTLEFIELD)
            arrived = (event.result for event in entries if event.result in objects)
            for obj in (each for each in arrived if each and each.identity != source.identity):
                with suppress(Unsupported):
                    if matches(anywhere(group.filter), obj, step.context):
                        yield source, traits.came_later(source, obj, game)


def _other_cost(game: Game, findings: Sequence[Finding]) -> Iterator[tuple[GameObject, Note]]:
    """A spell can't be paid for, and has an alternative cost that isn't to be had now."""
    for finding in (each for each in findings if each.value is False):
        unpaid = any("can't pay" in note.text for note in (*finding.notes, *finding.reasons))
        for card in (each for each in finding.about if unpaid and isinstance(each, GameObject)):
            for cost, static in ways.statics_of(card.printed, AlternativeCost):
                if why := witness_of(game).why_not_usable(cost, Context(game, card, card.owner)):
                    text = f"{card}'s alternative cost can't be used{why}"
                    yield card, claims.note(game, text, static.rule or "118.9", about=(card,))


def _outside_combat(game: Game) -> Iterator[tuple[GameObject, Note]]:
    """An effect about assigning combat damage is brought up, and there is no combat."""
    for force in game.forces.get((AssignsToughness, None), ()):
        if all(each.kind is not Kind.ATTACK for each in game.history):
            text = f"{force.context.source} changes only how combat damage is assigned, and not any creature's power"
            yield force.context.source, claims.note(game, text, "510.1a", "120.2a", about=(force.context.source,))


def _group_modified(effect: Node) -> Node | None:
    match effect:
        case Establish(effect=Modify(affected=affected)):
            return affected
        case Let(selection=group, effect=inner) if has(inner, lambda part: isinstance(part, Modify)):
            return group
    return None


def _no_obstacle(game: Game, findings: Sequence[Finding], told: Sequence[Note]) -> Iterator[tuple[GameObject, Note]]:
    """For a "yes", the prohibitions that no step speaks of. Of a card asked about, only that against targeting."""
    if not findings or any(each.value is not True for each in findings):
        return
    asked = parties(thing for finding in findings for thing in finding.about)
    said = " ".join(each.text for each in (*told, *(step for step in game.trace if step.weight is Weight.KEY)))
    for source, note in _not_forbidden(game):
        untargeted = "115.10a" in note.rules and not any("115.10a" in each.rules for each in told)
        if f"{source}'s" not in said and f"{source} says" not in said and (untargeted or source.identity not in asked):
            yield source, note


def _not_forbidden(game: Game) -> Iterator[tuple[GameObject, Note]]:
    """A prohibition is brought up, and is about something else altogether."""
    aimed = parties(each.subject for each in game.history if each.kind is Kind.TARGET)
    cast = parties(each.subject for each in game.history if each.kind is Kind.CAST)
    done_to = (each for each in game.history if each.cause is not None and each.cause.source is not each.subject)
    touched = parties(each.subject for each in done_to) | parties(e for f in game.effects for e in f.affected or ())
    occasions = parties(each.subject for e in game.history if e.kind is Kind.TRIGGER for each in e.detail.events)
    told = {rule for step in game.trace for rule in step.rules if step.weight is Weight.KEY}
    for cause in abilities(game):
        ability, source = cause.node, cause.source
        if not isinstance(ability, Static) or not isinstance(ability.effect, Forbid) or ability.rule in told:
            continue
        kind, present = ability.effect.pattern.kind, source in game.battlefield and source.zone in ability.zones
        untargeted = source.identity in touched - aimed or ability.effect.pattern.subject != Among(THIS)
        if kind is Kind.TARGET and present and untargeted and ability.keyword != "protection":
            text = f"{source}'s {ability.keyword or 'effect'} stops only targeting"
            yield source, claims.note(game, text, *filter(None, [ability.rule]), "115.10a", about=(source,))
        elif ability.keyword == "split second" and source.identity in cast:
            text = "split second stops only casting spells and activating abilities other than mana abilities"
            yield source, claims.note(game, text, "702.61b", "702.61a", about=(source,))
        elif (
            present
            and not ability.keyword
            and source.identity not in occasions
            and _is_at_issue(ability.effect.pattern, game)
        ):
            text = f"{source} doesn't forbid that: it says “{ability.text}”"
            yield source, claims.note(game, text, "101.2", about=(source,))


def _is_at_issue(forbidden: EventPattern, game: Game) -> bool:
    """What a creature says of its own attacks and blocks troubles nobody outside combat."""
    own = forbidden.kind in (Kind.ATTACK, Kind.BLOCK) and Among(THIS) in (forbidden.subject, forbidden.source)
    return not own or any(each.kind is Kind.ATTACK for each in game.history)


def _active(game: Game) -> set[object]:
    """The cards that had an ability trigger, resolve or replace something."""
    witness = witness_of(game)
    return parties(
        (
            *(event.subject for event in game.history if event.kind is Kind.TRIGGER),
            *(each.context.source for each in witness.records(Followed)),
            *(each.source for each in witness.records(Offer)),
            *(note.about[0] for note in game.trace if "603.2d" in note.rules),
        )
    )


def _concerns(miss: Miss, asked: set[object]) -> bool:
    return not asked.isdisjoint(parties((miss.event.subject, miss.event.source)))


def _is_real(miss: Miss, asked: set[object], aimed: set[object]) -> bool:
    """Prohibitions are also checked for targets that nobody goes on to choose."""
    chosen = miss.event.kind is not Kind.TARGET or not aimed.isdisjoint(parties((miss.event.subject,)))
    return chosen and _concerns(miss, asked)


def _bearing(game: Game, asked: set[object], told: Sequence[Note]) -> Iterator[Miss]:
    witness = witness_of(game)
    aimed = parties(each for note in (*game.trace, *told) if note.rules[:1] == ("601.2c",) for each in note.about)
    misses = (*witness.records(Miss), *witness.allowed.values())
    for miss in (each for each in misses if _is_worth_telling(each, game)):
        near = miss.distance <= 1 or (_concerns(miss, asked) and not isinstance(miss.node, Triggered))
        if near and (not isinstance(miss.node, Forbid) or _is_real(miss, asked, aimed)):
            yield miss


def _is_worth_telling(miss: Miss, game: Game) -> bool:
    """Nobody expects an ability to work in another's step, or in a zone to which its card is just going."""
    if not miss.notes or miss.event.kind is Kind.BEGIN_STEP or not has_appeared(miss.source, game):
        return False
    if miss.event.kind is Kind.ATTACH and miss.rule.startswith("702.16"):
        return False
    if is_own_casting(miss) or (miss.rule and miss.source.zone is Zone.HAND):
        return False
    note, leaving = miss.notes[-1], miss.event.result is miss.source and miss.event.destination is not Zone.BATTLEFIELD
    obvious = note.rules[:1] == (miss.rule,) and not isinstance(miss.node, Forbid)  # A keyword, and no rule to learn.
    return is_worded(note.text) and note not in game.trace and not leaving and not obvious


def _in_layers(game: Game, concerned: set[object], tested: set[object]) -> Iterator[tuple[GameObject, Note]]:
    """What static abilities do, or nearly do, to the objects concerned, those `tested` first, and to others' types."""
    if (Modify, None) not in game.forces:
        return
    in_play = [each for each in game.battlefield if each.traits is not each.printed or each.identity in concerned]
    held = (card for player in game.players for card in player.hand if not has_appeared(card, game))
    elsewhere = [card for card in held if card.identity in concerned and card.traits is not card.printed]
    changed = sorted(
        dict.fromkeys((*in_play, *elsewhere)), key=lambda e: (e.identity not in tested, e.identity not in concerned)
    )
    for obj in changed[:_MOST_LOOKED_AT]:
        for note in layers.explain(game, obj):
            source, bears = note.about[-1], obj.identity in concerned
            telling = _is_news(note, game) and (bears or (source is not obj and "613.1d" in note.rules))
            if telling and isinstance(source, GameObject) and (source is obj or source in game.battlefield):
                yield source, note


def _is_news(note: Note, game: Game) -> bool:
    """Not a change of control, which play has told, nor the gift of a keyword that play never mentions."""
    if "613.1b" in note.rules or "as they are" in note.text:
        return False
    gift = "613.1f" in note.rules and " gives " in note.text and "“" not in note.text and "removes" not in note.text
    return not gift or any(note.text.partition(";")[0].rpartition(" ")[2] in step.text for step in game.trace)
