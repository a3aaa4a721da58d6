"""Statements of what a permanent has: counters, abilities, things attached to it."""

from dataclasses import replace

from rules_core.english.reading.tree import (
    Attribute,
    Phrase,
    Prep,
    Quantity,
    Thing,
    as_thing,
    is_pronoun,
    is_quantity,
    members,
)
from rules_core.english.story import (
    features,
    prelude,
    referents,
    roles,
    surroundings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Keyword
from rules_core.scenario.questions.claims import Denied

_ONLY_PLACE_COUNTERS = ("undying", "persist", "evolve", "riot", "unleash", "outlast", "bloodthirst", "training")


def item_has(story: Story, frame: Frame, holder: Phrase | None, held: Phrase) -> None:
    keywords = as_thing(held).keywords
    goes_without_saying = keywords and not any(story.mentions(each.name) for each in keywords)
    if holder is None or (frame.clause.negated and story.actions and not goes_without_saying):
        raise Unclear
    frame.prep("on", is_pronoun)
    frame.flag("already")
    if isinstance(held, Quantity) and held.count is not None:
        frame.flag("only")
    if "transformed" in as_thing(held).states and not as_thing(held).headed and not frame.clause.negated:
        _has_transformed(story, frame, holder, as_thing(held))
        return
    causes = frame.prep("from")
    fits = roles.anything if causes else roles.permanent
    for item in referents.things(story, holder, Role(fits=fits, prominence=3)):
        if frame.clause.negated:
            _item_lacks(story, item, held)
            continue
        if causes is not None and is_quantity(held, "counter"):
            _counters_from(story, item, causes)
        elif causes is not None:
            prelude.affected_by(story, item, causes)
        for part in map(_as_keyword, members(held)):
            if causes is None and part not in members(held):
                raise Unclear(f"say what gives {item.name} that")
            if causes is not None and as_thing(part).keywords and not as_thing(part).details:
                prelude.made_so(story, item, as_thing(part))
            elif as_thing(part).noun in surroundings.ABILITY_WORDS and item.says(as_thing(part).noun):
                item.holder.has_enough_for.append(as_thing(part).noun)
            elif as_thing(part).determiner == "no":
                _item_lacks(story, item, part)
            elif isinstance(part, Thing) and part.headed:
                features.apply(story, item, Thing(details=(Prep("wearing", part),)))
            else:
                features.give(story, item, part)


def _counters_from(story: Story, item: Item, cause: Phrase) -> None:
    """Counters are the same whatever put them there, unless a keyword of its own marks it in some other way too."""
    if not as_thing(cause).keywords:
        source = prelude.means(story, cause, item.holder)
        if source.says(r"until|for as long as|\bgains?\b|becomes|^enchant|equip"):
            prelude.affected_by(story, item, cause)
    elif not all(each.name in _ONLY_PLACE_COUNTERS and item.traits.has(each.name) for each in as_thing(cause).keywords):
        raise Unclear


def _has_transformed(story: Story, frame: Frame, holder: Phrase, state: Thing) -> None:
    if story.actions or state.states != ("transformed",):
        raise Unclear
    item = referents.one(story, holder, Role(fits=roles.permanent, prominence=3))
    frame.prep("to", lambda phrase: referents.names(story, phrase, item))
    features.set_state(story, item, "transformed")


def _item_lacks(story: Story, item: Item, feature: Phrase) -> None:
    story.denies = True
    if isinstance(feature, Quantity) and feature.unit == "counter" and (feature.count is None or feature.article):
        features.give(story, item, replace(feature, count=0))
    elif isinstance(feature, Thing) and feature.keywords and not feature.headed:
        if not item.used:
            prelude.check(story, Denied(prelude.is_so(story, item, feature)), f"{item.name} lacks that")
    elif as_thing(feature).noun in ("Equipment", "Aura") and not as_thing(feature).details:
        if any(each.placement and each.placement.attached_to == item.label for each in story.items):
            raise Unclear
    elif feature != Thing(states=("summoning sick",)):
        raise Unclear


def _as_keyword(phrase: Phrase) -> Phrase:
    """What has "flashback" has the keyword, at whatever cost."""
    if isinstance(phrase, Attribute) and phrase.of is None and phrase.name.endswith(" cost"):
        return Thing(keywords=(Keyword(phrase.name.removesuffix(" cost")),))
    return phrase
