"""Mutating creature spells (702.140) and merged permanents (730)."""

from dataclasses import replace

from rules_core.engine import layers, pipeline, zones
from rules_core.engine.choices import confirm
from rules_core.engine.dispatch import AMOUNTS, EFFECTS, STATE_BASED_ACTIONS, present, select
from rules_core.engine.state import DONE, Context, Event, Game, GameObject, Outcome
from rules_core.errors import Unsupported
from rules_core.model.casting import Merge, TimesMutated
from rules_core.model.events import Kind
from rules_core.model.terms import Zone

_MERGED = "merged"  # In the game's notes: pairs of a permanent and a spell that became part of it.


@EFFECTS.of(Merge)
def _merge(node: Merge, context: Context) -> Outcome:
    game, spell = context.game, context.source
    (host,) = present(node.creature, context)
    if host.is_token or host.face_down or host.copiable or len(host.card.faces) > 1 or spell.is_commander:
        raise Unsupported(f"I can't play {spell} merging with {host}")
    on_top = confirm(game, context.controller, f"whether to put {spell} on top of {host}")
    text = f"{spell} merges {'over' if on_top else 'under'} {host}, which has the abilities of both"
    game.say(text, "702.140c", "702.140e", about=(spell, host))
    top, under = (spell.printed, host.printed) if on_top else (host.printed, spell.printed)
    zones.remove(game, spell)
    host.printed = host.traits = replace(top, abilities=top.abilities + under.abilities)
    host.notes["mutations"] = host.notes.get("mutations", 0) + 1
    game.notes[_MERGED] = (*game.notes.get(_MERGED, ()), (host, spell))
    layers.refresh(game)
    pipeline.perform(game, [Event(Kind.ACTION, host, context.controller, label="mutate", cause=context)])
    return DONE


@AMOUNTS.of(TimesMutated)
def _times_mutated(node: TimesMutated, context: Context) -> int:
    return sum(creature.notes.get("mutations", 0) for creature in select(node.creature, context))


@STATE_BASED_ACTIONS.append
def _components_follow(game: Game) -> list[Event]:
    """Each card of a merged permanent goes where the permanent went (730.3)."""
    pairs: tuple[tuple[GameObject, GameObject], ...] = game.notes.get(_MERGED, ())
    for host, spell in pairs:
        if host.gone and not spell.is_copy:
            left = host.successor
            if left is None or left.gone or left.zone not in (Zone.GRAVEYARD, Zone.HAND):
                raise Unsupported(f"I can't follow the cards of the merged {host} once it leaves the battlefield")
            card = game.new_object(spell.card, spell.owner, left.zone)
            card.identity = spell.identity
            zones.place(game, card)
            game.say(f"{card} was part of {host}, so it goes to the {left.zone} too", "730.3", about=(host, card))
            layers.refresh(game)
    if pairs:
        game.notes[_MERGED] = tuple(pair for pair in pairs if not pair[0].gone)
    return []
