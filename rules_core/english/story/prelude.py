"""States that only a card's effect can bring about: "that exiled X", "that is a copy of Y", "that I stole with Z".

The part of the card that does it is carried out as the position is laid out. Its cost, timing and trigger condition are
in the past, so they aren't looked at.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from rules_core.engine.trace import listed, with_article
from rules_core.english.reading.tree import Flag, Phrase, Thing, as_thing, members
from rules_core.english.story import clock, features, parties, referents, roles, unnamed
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role, target_role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.abilities import Ability, Activated, SpellAbility, Static, Triggered, UnreadEffect, expanded
from rules_core.model.actions import Designate, GetEmblem
from rules_core.model.amounts import EventAmount, X
from rules_core.model.changes import AddTypes, CopyOf, Grant, SetController, SetTypes
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, Modify
from rules_core.model.effects import Move, TokenSpec
from rules_core.model.filters import HasType, InZone
from rules_core.model.flow import May, Modal
from rules_core.model.modifications import EntersAsCopy
from rules_core.model.node import Effect, Node, map_children, walk
from rules_core.model.selectors import THIS, Chosen, EventRole, Target, Targeted
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_line
from rules_core.scenario.model import Earlier
from rules_core.scenario.questions.claims import Claim
from rules_core.scenario.questions.parties import Called
from rules_core.scenario.questions.standing import Is
from rules_core.scenario.questions.verdicts import Told

_Wanted = Callable[[Node], bool]
# Parts whose outcome turns on a choice or an event that the question doesn't give.
_OPEN_ENDED = (Modal, X, EventAmount, EventRole, Chosen, UnreadEffect)


def _parts(ability: Node) -> list[Node]:
    return list(walk(ability, (Ability, TokenSpec)))


def _doing(source: Item, wanted: _Wanted) -> list[tuple[Activated | Triggered | SpellAbility, Node]]:
    """Each ability with an effect that is wanted, and that effect. The face that is up comes first."""
    faces = (
        source.traits,
        *(source.card.faces if source.card else ()),
        *([source.copied.traits] if source.copied else ()),
    )
    for face in faces:
        able = (each for each in expanded(face.abilities) if isinstance(each, Activated | Triggered | SpellAbility))
        parts = ((each, next(filter(wanted, _parts(each.effect)), None)) for each in able)
        if found := [(ability, part) for ability, part in parts if part is not None]:
            return found
    return []


def _aimed(effect: Effect, at: Called, selectors: tuple[type, ...]) -> Effect:
    """The effect with its open selectors filled in, and its options taken."""

    def aim(part: Node) -> Node:
        if isinstance(part, May):
            return aim(part.effect)
        return at if isinstance(part, selectors) else part if isinstance(part, Ability) else map_children(part, aim)

    return cast("Effect", aim(effect))


def _carry_out(story: Story, source: Item, wanted: _Wanted, objects: Sequence[Item | Actor], *, whole: bool) -> None:
    """With `whole`, so is the rest of the ability, which has to be free of open choices."""
    found = _doing(source, wanted)
    if not found or len({part for _, part in found}) > 1 or (story.actions and any(map(_was_in_play, objects))):
        raise Unclear(f"I can't tell how {source.name} did that")
    ability, part = found[0]
    at = Called(tuple(each.label if isinstance(each, Item) else each.name for each in objects))
    parts = _parts(ability.effect)
    simple = not any(isinstance(each, _OPEN_ENDED) for each in parts) and sum(isinstance(p, Target) for p in parts) < 2
    if whole and not simple:
        raise Unclear(f"say that {source.name} is used, so that I can play out all that it does")
    effect = _aimed(ability.effect if whole else cast("Effect", part), at, (Target, Targeted, Chosen, EventRole))
    brief = any(isinstance(each, Establish) and each.duration == END_OF_TURN for each in parts)
    if brief and Flag("last turn") in story.phrases:
        raise Unclear(f"I can't tell whether what {source.name} did has worn off")
    if brief and source.is_a("Sorcery"):
        clock.own_turn(story, source.holder)
    story.earlier_effects.append(Earlier(source.holder.name, effect, source.label, ability))


def _was_in_play(entity: Item | Actor) -> bool:
    return isinstance(entity, Item) and (entity.used or bool(entity.role))


def _changes(*kinds: type) -> _Wanted:
    def wanted(part: Node) -> bool:
        effect = part.effect if isinstance(part, Establish) else None
        return isinstance(effect, Modify) and any(isinstance(change, kinds) for change in effect.changes)

    return wanted


def check(story: Story, claim: Claim, sentence: str) -> None:
    story.checks.append(Told(claim, sentence))


def prop(story: Story, phrase: Phrase, holder: Actor, zone: Zone = Zone.BATTLEFIELD) -> Item:
    """Something that was there earlier and has gone since."""
    item = referents.one(story, replace(as_thing(phrase), determiner="a"), Role(holder, zone=zone, new=True))
    story.items.remove(item)
    story.focus[-1].pop(item, None)
    story.props.append(item)
    features.starting(item).fleeting = True
    return item


def means(story: Story, phrase: Phrase, holder: Actor, *, guessed: bool = False) -> Item:
    """The card that did something earlier. A spell is in the graveyard by now."""
    known = len(story.items)
    item = referents.one(story, phrase, Role(holder, guessed, prominence=0))
    if item.is_spell and item in story.items[known:]:
        item.zone = features.starting(item).zone = Zone.GRAVEYARD
    return item


def _exiles(part: Node) -> bool:
    return isinstance(part, Move) and part.to is Zone.EXILE and part.objects != THIS


def exiled_by(story: Story, exiler: Item, what: Phrase) -> None:
    moves = [part for _, part in _doing(exiler, _exiles) if isinstance(part, Move)]
    if not moves or exiler.starts_in is Zone.HAND:
        raise Unclear(f"I can't tell how {exiler.name} exiled that")
    zone = next((part.zone for part in walk(moves[0].objects) if isinstance(part, InZone)), Zone.LIBRARY)
    role = replace(target_role(story, exiler.holder, exiler), guessed=False, new=True, prominence=1, zone=zone)
    if zone is not Zone.BATTLEFIELD:
        role = replace(role, holder=exiler.holder, fits=roles.anything)
    cards = referents.things(story, what, role)
    for card in cards:
        if (zone is Zone.BATTLEFIELD and (card.is_a("Aura") or card.is_spell)) or card.card is unnamed.UNKNOWN_CARD:
            raise Unclear(f"I can't set up what {exiler.name} exiled")
        features.starting(card).zone, card.zone, card.moved_to = zone, Zone.EXILE, Zone.EXILE
    ability = _doing(exiler, _exiles)[0][0]
    called = Called(tuple(card.label for card in cards))
    effect: Effect = replace(moves[0], objects=called)
    if any(isinstance(part, Establish) for part in _parts(ability.effect)):  # Such as leave to cast the card.
        if sum(isinstance(part, (*_OPEN_ENDED, Target)) for part in _parts(ability.effect)) != 1:
            raise Unclear(f"say that {exiler.name} is used, so that I can play out all that it does")
        effect = _aimed(ability.effect, called, (Target, Targeted, Chosen))
    story.earlier_effects.append(Earlier(exiler.holder.name, effect, exiler.label, ability))


def copying(story: Story, item: Item, original: Phrase) -> None:
    thing = as_thing(original)
    if thing.card is None and not (thing.owner or referents.is_known(story, thing)):
        raise Unclear(f"I can't tell what {item.name} is a copy of")
    if features.starting(item).zone is not Zone.BATTLEFIELD:
        raise Unclear
    arrives = any(isinstance(part, EntersAsCopy) for each in item.traits.abilities for part in _parts(each))
    if thing.owner or referents.is_known(story, thing):
        model = referents.one(story, thing, Role(item.holder, prominence=0).without(item))
    else:
        model = prop(story, thing, item.holder)
    if model.is_a("Aura") or model.is_spell:
        raise Unclear(f"I can't set up a copy of {model.name}")
    if arrives:
        features.starting(item).decisions.setdefault("picks", []).append(model.label)
        _maybe_this_turn(story, item)
    else:
        _carry_out(story, item, _changes(CopyOf), [model], whole=False)
    item.text += "\n" + model.text
    item.copied = model


def _maybe_this_turn(story: Story, item: Item) -> None:
    """It came under its controller's control at some time, and the question speaks of something done this turn."""
    if item.placement and any(each in (Flag("this turn"), Flag("now"), Flag("just")) for each in story.phrases):
        features.set_state(story, item, "new")


def _animates(part: Node) -> bool:
    changes = (each for each in walk(part) if isinstance(each, AddTypes | SetTypes))
    return _changes(AddTypes, SetTypes)(part) and any("Creature" in each.names for each in changes)


def animates_itself(item: Item) -> bool:
    return any(not any(isinstance(p, Target) for p in _parts(ability)) for ability, _ in _doing(item, _animates))


def animated(story: Story, item: Item) -> None:
    if not animates_itself(item):
        raise Unclear(f"I can't tell what makes {item.name} a creature")
    _carry_out(story, item, _animates, [], whole=True)
    check(story, Is(parties.party(story, [item]), HasType("Creature")), f"{item.name} is a creature")


def designated(story: Story, item: Item, designation: str) -> None:
    """It is monstrous, say, with whatever came with that."""
    _carry_out(
        story, item, lambda part: isinstance(part, Designate) and part.designation == designation, [], whole=True
    )


def set_aside(story: Story, item: Item, keyword: str) -> None:
    """It was exiled from a hand on an earlier turn, by the keyword's special action."""
    actions = (each for each in expanded(item.traits.abilities) if isinstance(each, Activated))
    if (action := next((each for each in actions if each.keyword == keyword), None)) is None:
        raise Unclear(f"I can't tell what gives {item.name} {keyword}")
    features.starting(item).zone, item.zone, item.moved_to = Zone.HAND, Zone.EXILE, Zone.EXILE
    story.earlier_effects.append(Earlier(item.holder.name, action.effect, item.label, action, last_turn=True))


def as_if_by(story: Story, item: Item, instruction: str, actor: Actor) -> None:
    """Something that the question doesn't name has done that to it."""
    (ability,) = compile_line(f"{{0}}: {instruction}")
    assert isinstance(ability, Activated)
    effect = _aimed(ability.effect, Called((item.label,)), (Target, Targeted))
    story.earlier_effects.append(Earlier(actor.name, effect, item.label))


def emblem(story: Story, actor: Actor, planeswalker: Phrase) -> None:
    source = prop(story, planeswalker, actor, Zone.EXILE)
    _carry_out(story, source, lambda part: isinstance(part, GetEmblem), [], whole=False)


def targeted_by(story: Story, source: Item, objects: Sequence[Item | Actor]) -> None:
    _carry_out(story, source, lambda part: isinstance(part, Target), objects, whole=True)


def stolen(story: Story, item: Item, thief: Actor, tool: Phrase | None, owner: Actor | None = None) -> None:
    """Without a tool, it has simply been the thief's for some time."""
    owner = owner or (story.opponent(thief) if item.first_holder is thief else item.first_holder)
    item.holder, item.first_holder = thief, owner
    _maybe_this_turn(story, item)
    if tool is None:
        if story.mentions("control of [^.]*until end of turn|you control enchanted"):
            raise Unclear(f"say which card took control of {item.name}")
        item.first_holder, features.starting(item).owner = thief, owner.name
        return
    source = means(story, tool, thief)
    if story.asking and source.says("until end of turn"):
        raise Unclear(f"say first that {source.name} is cast, and what happens next, and then ask")
    if source.is_a("Aura") and source.says("you control enchanted"):
        features.attach(source, item.label)
    else:
        _carry_out(story, source, _changes(SetController), [item], whole=True)


def granted(story: Story, item: Item, abilities: tuple[Ability, ...]) -> None:
    """It has abilities that aren't printed on it, and the question doesn't say from what."""
    if story.mentions(r"\bloses?\b (all )?(?!\w* ?life|the game)|copy") or item.used:
        raise Unclear(f"I can't tell what gives {item.name} that")
    gain = Establish(Modify(Called((item.label,)), (Grant(abilities),)), INDEFINITELY)
    story.earlier_effects.append(Earlier(item.holder.name, gain))
    item.text += "\n" + unnamed.text_of(abilities)


def affected_by(story: Story, item: Item, causes: Phrase) -> None:
    """Each cause is attached to it, was used on it, or is simply on the battlefield."""
    for cause in members(causes):
        source = means(story, cause, item.holder)
        standing = any(isinstance(each, Static) and isinstance(each.effect, Modify) for each in source.traits.abilities)
        if source.is_a("Aura") or source.is_a("Equipment"):
            features.attach(source, item.label)
        elif not standing:
            _carry_out(story, source, lambda part: isinstance(part, Establish), [item], whole=True)


def made_so(story: Story, item: Item, description: Thing) -> None:
    """It is said to have other types or another size than are printed on it. Play checks that it has."""
    keywords = [keyword.name for keyword in description.keywords]
    words = f"is {with_article(kind)}" if (kind := unnamed.words_for(description)) else f"has {listed(keywords)}"
    check(story, is_so(story, item, description), f"{item.name} {words}")
    item.text += "\n" + "\n".join(keywords)


def is_so_by_now(story: Story, item: Item, description: Thing) -> None:
    """What has been told so far has made it so, as play has to confirm."""
    claim = is_so(story, item, description)
    if story.response is not None or story.resolving:
        raise Unclear(f"I can't tell how {item.name} came to be that way")
    story.write("ask", item.holder, ask=Told(claim, f"{item.name} is as described"))


def is_so(story: Story, item: Item, description: Thing) -> Claim:
    return Is(parties.party(story, [item]), parties.test_for(story, description))
