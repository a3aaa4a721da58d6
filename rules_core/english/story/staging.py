"""The natural uses of a card, for questions that name it without saying what is done with it."""

import textwrap
from dataclasses import dataclass

from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.story import clock, combat, likeness, powers, props, triggering, workings
from rules_core.english.story.frames import Unclear
from rules_core.english.story.props import Sketch
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.model import effects
from rules_core.model.abilities import Ability, Activated, SpellAbility, Static, Triggered, expanded
from rules_core.model.amounts import X
from rules_core.model.casting import AdditionalCost, AdjustCost, AlternativeCost, Copy, Enchant, SpecialAction
from rules_core.model.continuous import Replace
from rules_core.model.costs import Loyalty
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, IsA, IsPlayer
from rules_core.model.library import Dig, Search
from rules_core.model.node import Amount, Effect, Filter, walk
from rules_core.model.selectors import THIS, Chosen, Each, Target, TopOfLibrary
from rules_core.model.terms import Step, Zone
from rules_core.scenario.model import Entry
from rules_core.scenario.questions.parties import Called, Party

_MOST_QUOTED = 45
_X = 3
_SPARE_COUNTERS = 12  # Enough loyalty for any ability.


@dataclass(frozen=True)
class Use:
    """`how` is "play", "copy", "activate", "trigger", "attack" or "stand". It exercises the `abilities`."""

    how: str
    abilities: tuple[Ability, ...] = ()
    pattern: EventPattern | None = None  # The event to bring about, for "trigger".
    way: AlternativeCost | None = None

    @property
    def is_replacement(self) -> bool:
        """The card does nothing of its own, but changes an event."""
        return self.how == "trigger" and isinstance(self.abilities[0], Static)

    @property
    def words(self) -> str:
        """Which ability it is, where a card has several."""
        if self.way is not None:
            return self.way.label
        first = self.abilities[0] if self.abilities else None
        if first is None or isinstance(first, SpellAbility):
            return ""
        return first.keyword or f"“{textwrap.shorten(first.text, _MOST_QUOTED, placeholder='…')}” ability"


@dataclass
class Stage:
    """A card being put to use. `aim` is what it is used on, if the question says."""

    story: Story
    item: Item
    aim: Item | Actor | None = None
    compared: bool = True  # Only a difference is looked for, so the number of things that it works on is no matter.

    @property
    def user(self) -> Actor:
        return self.item.holder

    def side(self, wanted: Sketch) -> Actor:
        return self.story.opponent(self.user) if wanted.own is False else self.user


def uses(item: Item) -> list[Use]:
    """Playing it comes first, and then each ability that has an occasion of its own."""
    abilities = [each for each in expanded(item.traits.abilities) if each.zones != (Zone.EXILE,)]
    found = [Use("play", tuple(filter(_works_when_played, abilities)))]
    for ability in abilities:
        if isinstance(ability, Static) and isinstance(ability.effect, AlternativeCost) and not ability.effect.spells:
            found.append(Use("play", (ability, *found[0].abilities), way=ability.effect))
        elif isinstance(ability, Activated) and not isinstance(ability, SpecialAction):
            found.append(Use("activate", (ability,)))
        elif isinstance(ability, Triggered):
            found += [Use("trigger", (ability,), each) for each in ability.events if not _is_own_arrival(each)]
        elif (
            isinstance(ability, Static)
            and isinstance(ability.effect, Replace | AdjustCost)
            and not ability.keyword
            and ability not in found[0].abilities
        ):
            found += [
                Use("trigger", (ability,), each) for each in [ability.effect.pattern] if not _is_own_arrival(each)
            ]
    return found


def narrowed(found: list[Use], which: tuple[str, ...]) -> list[Use]:
    """Those that "its ability" could mean, or with words such as "triggered", "enters" and "+1" those that fit."""
    found = [use for use in found if use.abilities]
    if not which:
        return [use for use in found if not all(each.keyword for each in use.abilities)] or found
    for word in which:
        if word in ORDINALS or word == "last":
            found = found[-1 if word == "last" else ORDINALS.index(word) :][:1]
        else:
            found = [use for use in found if _fits(use, word)]
    return found


def _fits(use: Use, word: str) -> bool:
    pattern, first = use.pattern, use.abilities[0]
    match word:
        case "triggered" | "activated":
            return any(isinstance(each, Triggered if word == "triggered" else Activated) for each in use.abilities)
        case "mana":
            return is_mana_ability(first)
        case "loyalty":
            return isinstance(first, Activated) and any(isinstance(cost, Loyalty) for cost in first.costs)
        case "enters" | "cast":
            return use.how == "play" and use.way is None
        case "leaves":
            return pattern is not None and pattern.origin == (Zone.BATTLEFIELD,)
    named = pattern is not None and word in (pattern.kind, pattern.label)
    return named or any(word == each.keyword for each in use.abilities) or first.text.replace("−", "-").startswith(word)


def _is_own_arrival(pattern: EventPattern) -> bool:
    arrives = pattern.kind is Kind.CAST or (pattern.kind is Kind.MOVE and pattern.destination == (Zone.BATTLEFIELD,))
    return arrives and pattern.subject == Among(THIS)


def _works_when_played(ability: Ability) -> bool:
    if isinstance(ability, Static):
        effect = ability.effect
        own_cost = isinstance(effect, AdditionalCost | AdjustCost) and Zone.BATTLEFIELD not in ability.zones
        return (
            own_cost or isinstance(effect, Enchant) or (isinstance(effect, Replace) and _is_own_arrival(effect.pattern))
        )
    return isinstance(ability, SpellAbility) or (
        isinstance(ability, Triggered) and any(map(_is_own_arrival, ability.events))
    )


def target_of(use: Use) -> Filter | None:
    """What its first target, or an Aura's host, has to be."""
    every = [part for ability in use.abilities for part in powers.parts(ability)]
    wanted = (p.filter if isinstance(p, Target) else p.host for p in every if isinstance(p, Target | Enchant))
    return next(wanted, None)


def may_target_player(use: Use) -> bool:
    wanted = target_of(use)
    either = wanted is not None and IsPlayer() in getattr(wanted, "parts", ())
    return either or "player" in props.sketch(wanted).nouns


def put_to_use(
    story: Story, item: Item, use: Use, aim: Item | Actor | None = None, *, compared: bool = True
) -> Entry | None:
    """Write the use into the story, with something for it to work on. Returns the entry that casts or activates it."""
    stage = Stage(story, item, aim, compared)
    if item.placement is None:
        raise Unclear
    for each in use.abilities:
        _supply(stage, each)
    if use.how == "play" and item.placement.token:
        _create(stage)
        return None
    if use.how == "play":
        return _play(stage, use)
    if use.how == "copy":
        _play(stage, use)
        story.response = story.top
        happen(stage, stage.user, Copy(Called((item.label,))), f"{item.name} is cast and then copied")
        story.response = None
        return None
    ability = use.abilities[0] if use.abilities else None
    start_in(item, ability.zones[0] if ability and Zone.BATTLEFIELD not in ability.zones else Zone.BATTLEFIELD)
    if item.zone is Zone.BATTLEFIELD and (item.is_a("Aura") or (item.is_a("Equipment") and use.how != "activate")):
        host(stage)
    if isinstance(ability, Activated):
        return _activate(stage, use, ability)
    if use.how == "attack":
        combat.declare_attack(story, item.holder, [item])
        if isinstance(aim, Item) and aim.is_a("Creature"):
            story.step = Step.DECLARE_BLOCKERS
            story.write("block", aim.holder, card=aim.label, attacker=item.label)
    elif use.pattern is not None:
        _aim_trigger(stage, use)
        triggering.bring_about(stage, use.pattern)
        story.top = Response(item.label, ability=True)
    return None


def start_in(item: Item, zone: Zone) -> None:
    if item.placement is None or (item.zone is not zone and (item.stated or item.used)):
        raise Unclear(f"say what is done with {item.name}")
    item.zone = item.placement.zone = zone


def host(stage: Stage) -> Item | Actor:
    """What an Aura or Equipment is attached to, which is made up if the question doesn't say."""
    story, start = stage.story, stage.item.placement
    assert start is not None
    if not start.attached_to:
        wanted = props.sketch(target_of(uses(stage.item)[0]) if stage.item.is_a("Aura") else None)
        if "player" in wanted.nouns:
            start.attached_to = story.opponent(stage.user).name
        else:
            start.attached_to = props.make(story, wanted, stage.side(wanted), Zone.BATTLEFIELD).label
    holders: dict[str, Item | Actor] = {each.label: each for each in story.items}
    return (holders | {each.name: each for each in story.actors})[start.attached_to]


def _supply(stage: Stage, ability: Ability) -> None:
    """Give each player one of whatever the ability chooses, targets or affects."""
    story, every = stage.story, list(powers.parts(ability))
    sought = [each for part in every if isinstance(part, Search) for each in walk(part.wanted)]
    counted = [each for part in every if isinstance(part, Amount) for each in walk(part) if isinstance(each, Each)]
    made: list[Sketch] = []
    for actor in story.actors if any(isinstance(part, TopOfLibrary) for part in every) else ():
        if not any(each.on_top and each.holder is actor for each in story.items):
            props.make(story, Sketch(), actor, Zone.LIBRARY).on_top = True
    for part in every:
        if isinstance(part, Target | Chosen | Each | Dig | Enchant):
            test = part.wanted if isinstance(part, Dig) else part.host if isinstance(part, Enchant) else part.filter
            wanted = props.sketch(test)
            wanted.zone = Zone.LIBRARY if part in sought or isinstance(part, Dig) else wanted.zone
            aimed = isinstance(part, Target | Enchant) and isinstance(stage.aim, Item)
            if wanted in made or wanted.zone in (None, Zone.STACK) or aimed or "this" in wanted.nouns:
                continue
            made.append(wanted)
            for actor in (
                story.actors if wanted.own is None and wanted.zone is not Zone.LIBRARY else [stage.side(wanted)]
            ):
                count = part.count if isinstance(part, Target | Chosen) and part.count in (2, 3) else 1
                if _is_described(stage, actor, test, wanted.zone):
                    continue
                if part in counted and not stage.compared:
                    what = f"how many things {stage.item.name} has to count"
                    count = story.unknown(what, {"there is one": 1, "there are three": 3})
                for _ in range(count):
                    props.make(story, wanted, actor, wanted.zone).on_top = isinstance(part, Dig)
                actor.searched |= wanted.zone is Zone.LIBRARY
                actor.known |= {Zone.HAND} if wanted.zone is Zone.HAND else set()


def _is_described(stage: Stage, actor: Actor, test: Filter, zone: Zone) -> bool:
    """Whether the question says what the player has of that sort there, so that nothing may be added."""
    given = (each for each in stage.story.items if each.holder is actor and each.starts_in is zone and each.stated)
    fitting = any(each is not stage.item and likeness.passes(each.traits, test) is not False for each in given)
    return stage.story.denies or zone in actor.known - {Zone.HAND} or (fitting and not stage.compared)


def _targets(stage: Stage, use: Use) -> tuple[str, ...] | None:
    aim = stage.aim
    if isinstance(aim, Item) and "player" in props.sketch(target_of(use)).nouns:
        aim = aim.holder
    if aim is None or target_of(use) is None or (isinstance(aim, Actor) and not may_target_player(use)):
        return None
    return (aim.label if isinstance(aim, Item) else aim.name,)


def _aim_trigger(stage: Stage, use: Use) -> None:
    stage.user.seat.decisions.setdefault("targets", []).extend(_targets(stage, use) or ())


def _something_to_answer(stage: Stage, use: Use) -> None:
    """A counterspell is used in response to a spell of the opponent's."""
    wanted, story = props.sketch(target_of(use)), stage.story
    if "spell" in wanted.nouns and story.response is None and not isinstance(stage.aim, Item):
        cast_one(story, wanted, stage.user if wanted.own else story.opponent(stage.user))
        story.response = story.top


def _create(stage: Stage) -> None:
    """A token is made in play, so from then on it is known by its description."""
    item, traits = stage.item, stage.item.traits
    spec = effects.TokenSpec(
        traits.types, tuple(sorted(traits.subtypes)), traits.colors, traits.power, traits.toughness, traits.abilities
    )
    happen(stage, stage.user, effects.CreateTokens(1, spec), f"{item.name} is created")
    item.placement, item.described = None, Party(item.name, filter=IsA("token"), controller=stage.user.name)


def _play(stage: Stage, use: Use) -> Entry:
    story, item, way = stage.story, stage.item, use.way
    elsewhere = item.stated and item.zone is not Zone.BATTLEFIELD
    start_in(item, way.zone if way and way.zone else item.zone if elsewhere else Zone.HAND)
    _something_to_answer(stage, use)
    if not (item.is_a("Instant") or item.traits.has("flash")):
        clock.main_phase(story, stage.user)
    entry = Entry(
        "play" if item.is_a("Land") else "cast", stage.user.name, card=item.name, using=way.label if way else None
    )
    if item.is_spell or item.is_a("Aura"):
        entry.targets = _targets(stage, use)
    else:
        _aim_trigger(stage, use)
    extra = (part for each in workings.statics(item, AdditionalCost) for part in walk(each))
    if X() in extra or (item.traits.mana_cost and "X" in item.traits.mana_cost.symbols and way is None):
        entry.decisions["numbers"] = [_X]
        story.assume(f"X is {_X}")
    story.place(entry)
    by_trigger = not item.is_spell and any(isinstance(each, Triggered) for each in use.abilities)
    story.note_use(item, Response(item.label, by_trigger), Zone.GRAVEYARD if item.is_spell else Zone.BATTLEFIELD)
    return entry


def _activate(stage: Stage, use: Use, ability: Activated) -> Entry:
    story, item = stage.story, stage.item
    assert item.placement is not None
    _something_to_answer(stage, use)
    loyalty = any(isinstance(cost, Loyalty) for cost in ability.costs)
    if ability.sorcery_speed or loyalty:
        clock.main_phase(story, stage.user)
    if loyalty:
        item.placement.counters.setdefault("loyalty", _SPARE_COUNTERS)
    for removal in (part for cost in ability.costs for part in walk(cost) if isinstance(part, effects.RemoveCounters)):
        item.placement.counters.setdefault(removal.counters[0].kind or "+1/+1", _X)
    entry = story.write("activate", stage.user, card=item.label, targets=_targets(stage, use))
    entry.ability, entry.using = ability.text, None if ability.text else ability.keyword
    story.note_use(item, Response(item.label, ability=True), item.zone)
    return entry


def happen(stage: Stage, actor: Actor, effect: Effect, words: str) -> None:
    stage.story.write("happen", actor, effect=effect)
    stage.story.assume(words)


def cast_one(story: Story, wanted: Sketch, caster: Actor) -> None:
    spell = props.make(story, wanted, caster, Zone.HAND)
    _play(Stage(story, spell), Use("play"))
    story.assume(f"{spell.name} is {'played' if spell.is_a('Land') else 'cast'}")
