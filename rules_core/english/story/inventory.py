"""Holding the starting position to what the question says that there is: "four lands", "only", "no artifacts"."""

from collections.abc import Sequence

from rules_core.english.reading.tree import Thing
from rules_core.english.story import likeness, props, unnamed, workings
from rules_core.english.story.state import Actor, Item, Listing, Story
from rules_core.model.filters import HasType
from rules_core.model.node import Filter
from rules_core.model.terms import Zone
from rules_core.model.type_words import CARD_TYPES, SUBTYPES


def note(story: Story, holder: Actor, zone: Zone, kind: Thing, items: list[Item]) -> None:
    story.listings.append(Listing(holder, zone, kind, tuple(items), story.focus[-1]))


def rules_out(story: Story, test: Filter) -> bool:
    """Whether the question says that there is none, or no more, of something that might pass the test."""
    zone, types = props.sketch(test).zone, card_types(workings.kinds_in(test))

    def covers(listing: Listing) -> bool:
        kind = listing.kind
        denied = card_types(kind.kinds if kind.card is None else story.face(kind.card).type_line.split())
        return _is_closed(listing) and zone in (None, listing.zone) and (not denied or not denied.isdisjoint(types))

    return any(map(covers, story.listings))


def _is_closed(listing: Listing) -> bool:
    return not listing.items or "only" in listing.kind.states


def card_types(kinds: Sequence[str]) -> set[str]:
    """Those among the words, or else those that the subtypes go with."""
    named = {kind for kind in kinds if kind in CARD_TYPES}
    return named or {of for of, subtypes in SUBTYPES.items() if not subtypes.isdisjoint(kinds)}


def surplus(story: Story) -> str:
    """Why there is more of something than the question says, if there is once what is counted twice has been merged."""
    for listing in (each for each in story.listings if _is_plain(each.kind)):
        spare = [item for item in listing.items if not item.named and is_unspoken_of(story, item)]
        for item in (each for each in story.items if _is_besides(story, each, listing)):
            made_up = item.stand_in or item.introduced_by is None
            if spare and (made_up or _is_one_of_them(story, item, listing)):
                spare.pop().placement = None
            elif (made_up or _is_closed(listing)) and not item.named:
                return f"say all that {listing.holder.name} would have, and what is done with it"
    return ""


def _is_plain(kind: Thing) -> bool:
    return not kind.details and not kind.keywords and set(kind.states) <= {"only", "other"}


def is_unspoken_of(story: Story, item: Item) -> bool:
    """Whether nothing in the script, the asks or the position refers to it."""
    written = repr((story.script, story.asks, [each.placement.attached_to for each in story.items if each.placement]))
    return item.placement is not None and f"'{item.label}'" not in written


def _is_besides(story: Story, item: Item, listing: Listing) -> bool:
    kind = listing.kind
    if item.starts_in is not listing.zone or item.first_holder is not listing.holder or item.placement is None:
        return False
    if item in listing.beside or any(item in each.items for each in story.listings):
        return False
    return (
        (kind.card is None or item.name == story.face(kind.card).name)
        and (kind.noun != "token" or item.placement.token)
        and kind.size in (None, (item.traits.power, item.traits.toughness))
        and item.traits.colors >= set(kind.colors)
        and all(likeness.passes(item.traits, HasType(each)) for each in kind.kinds)
    )


def _is_one_of_them(story: Story, item: Item, listing: Listing) -> bool:
    """Whoever has "four lands", and elsewhere speaks of a land, may have counted it."""
    if "other" in listing.kind.states or not story.casual:
        return False
    what = f"whether {item.name} is counted among the {unnamed.words_for(listing.kind)}s"
    return story.unknown(what, {"it is one of them": True, "it is a further one": False})
