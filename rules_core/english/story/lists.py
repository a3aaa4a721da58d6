"""What the members of a list share: whose they are, where they are, and what is on them."""

import re
from dataclasses import replace
from functools import partial
from itertools import accumulate, takewhile

from rules_core.english.reading.tree import Group, Phrase, Place, Thing, as_thing, is_located, members, word_of
from rules_core.english.story import referents
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Story
from rules_core.model.abilities import expanded
from rules_core.model.terms import Zone
from rules_core.model.type_words import plural
from rules_core.oracle.compiler import compile_card


def sharing_owner(story: Story, phrase: Phrase) -> list[Phrase]:
    """In "my opponent's A and B", both are theirs."""
    parts, owner = [], None
    for part in members(phrase):
        thing = as_thing(part)
        if thing.owner or thing.determiner or not thing.headed:
            owner = thing.owner if referents.may_be_person(thing.owner, story) else None
        elif owner is not None and not referents.is_known(story, thing):
            part = replace(thing, owner=owner)
        parts.append(part)
    return parts


def sharing_place(parts: list[Phrase]) -> list[Phrase]:
    """In "A and B in my graveyard", both are there."""
    where = tuple(each for each in as_thing(parts[-1]).details if word_of(each) == "in")
    return [
        replace(part, details=(*part.details, *where)) if isinstance(part, Thing) and not is_located(part) else part
        for part in parts
    ]


def sharing_features(story: Story, phrase: Phrase) -> Phrase:
    """In "A and B, each with a counter", both have one."""
    *others, last = members(phrase)
    said = any(re.search(r"\b(each|both|all) (with|having|wearing)\b", each.text) for each in story.text.sentences)
    features = tuple(each for each in as_thing(last).details if word_of(each) in ("with", "having", "wearing"))
    if not (said and others and features) or as_thing(last).plural:
        return phrase
    shared = (replace(each, details=(*each.details, *features)) if isinstance(each, Thing) else each for each in others)
    return Group((*shared, last))


def without_heading(story: Story, phrase: Phrase, *, closed: bool = False) -> Phrase:
    """In "two lands, a Forest and an Island", the names may only spell out what has just been counted.

    With `closed`, the count is all that there is of that kind.
    """
    parts = [*members(phrase)]
    for at, heading in enumerate(map(as_thing, parts[:-1])):
        count = heading.count or int(heading.determiner == "a")
        if heading.count and _is_a_type_taken_for_a_name(story, heading, as_thing(parts[at + 1])):
            raise Unclear
        if heading.card is not None or not (count and heading.noun) or set(heading.states) - {"only"}:
            continue
        text = " ".join(each.text for each in story.text.sentences)
        nouns = f"{heading.noun}|{plural(heading.noun)}"
        mark = re.search(rf"(?i)\b(?:{nouns})(?: (?:in|on) [a-z' ]*?)? ?,(?! ?and\b)", text)
        named = [*takewhile(partial(_is_one_of, story, heading), map(as_thing, parts[at + 1 :]))]
        if mark is None or not named:
            continue
        plain = len(parts) == 2 or named[0].determiner == "all"
        if named[0].determiner == "all":
            named = [replace(named[0], determiner="", count=count)]
        totals = [*accumulate(each.count or 1 for each in named)]
        if count not in totals and plain:
            raise Unclear(f"say how many {plural(heading.noun).lower()} there are in all")
        ways = {"they are the ones named": True, "they are besides those named": False}
        if count in totals and (plain or story.unknown(f"which {plural(heading.noun).lower()} those are", ways)):
            named = named[: totals.index(count) + 1]
            spelt_out = [replace(each, details=(*each.details, *heading.details)) for each in named]
            no_more = (
                [replace(heading, count=None, determiner="no", states=("other",))] if closed and heading.count else []
            )
            return Group((*parts[:at], *spelt_out, *no_more, *parts[at + 1 + len(named) :]))
    return phrase


def _is_a_type_taken_for_a_name(story: Story, heading: Thing, first: Thing) -> bool:
    """A count of a type, followed by a card with that word in its name, is no count of that card."""
    if heading.card is None or first.card is None or heading.details or first.details or first.states:
        return False
    return story.face(heading.card).name == story.face(first.card).name


def _is_one_of(story: Story, heading: Thing, thing: Thing) -> bool:
    if thing.card is None or "other" in thing.states or thing.determiner == "another":
        return False
    return all(kind in story.face(thing.card).type_line for kind in heading.kinds)


def runs(held: Phrase) -> list[list[Phrase]]:
    """A list, cut after each part that says where it is: "A and B in my hand, and C"."""
    found: list[list[Phrase]] = [[]]
    for part in members(held):
        found[-1].append(part)
        found += [[]] * is_located(part)
    return [run for run in found if run]


def standing_apart(story: Story, parts: list[Phrase], where: Phrase | None) -> list[Phrase]:
    """The permanents in a list that are on the battlefield, though the last thing in it is elsewhere."""
    first, last = as_thing(parts[0]), as_thing(parts[-1])
    alike = "other" in last.states or last.determiner == "another"
    if len(parts) < 2 or alike or not isinstance(where, Place) or where.zone is Zone.BATTLEFIELD:
        return []
    if (last.noun == "card" and not last.kinds) or (where.end and len(parts) == 2 and story.mentions("top (card )?of")):
        return [part for part in parts[:-1] if not is_nonpermanent(story, as_thing(part))]
    if first.card is None or is_nonpermanent(story, first) or is_located(first):
        return []
    card, looks_there = story.mentioned[first.card].card, where.zone in story.face(first.card).oracle_text
    played_later = sum(mention.card is card for mention in story.mentioned) > 1
    if not story.text.first_person or (played_later and where.zone is Zone.HAND) or (parts[2:] and not looks_there):
        return []
    works_there = any(where.zone in each.zones for each in expanded(compile_card(card).default.abilities))
    if not played_later and not works_there and looks_there and len(parts) == 2:
        return parts[:1]
    ways = {f"it is in the {where.zone}": parts[:0], "it is on the battlefield": parts[:1]}
    safe = last.card is not None and where.zone is not Zone.HAND and not (looks_there and works_there)
    return story.unknown(f"where {story.face(first.card).name} is", ways, when="negative" if safe else "always")


def is_nonpermanent(story: Story, thing: Thing) -> bool:
    return thing.card is not None and not {"Instant", "Sorcery"}.isdisjoint(story.face(thing.card).type_line.split())
