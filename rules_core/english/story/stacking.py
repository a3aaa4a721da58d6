"""Getting a spell or ability onto the stack, where the question speaks of it as being there."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules_core.english.reading.tree import AbilityOf, Clause, Pronoun, Thing, as_thing
from rules_core.english.story import actions, activating, casting, clock, props, referents, staging, when, workings
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.model.abilities import Activated, SpellAbility, Triggered
from rules_core.model.cards import Card, Characteristics
from rules_core.model.continuous import Establish
from rules_core.model.effects import DealDamage
from rules_core.model.events import Kind
from rules_core.model.filters import IsPlayer
from rules_core.model.mana import ManaCost
from rules_core.model.selectors import THIS, Target
from rules_core.model.terms import PILES, STEPS, Step, Zone
from rules_core.oracle.compiler import compile_line

# For each way of naming an ability, a type of card and a line that give one with nothing else to it.
_SAMPLES = {
    "activated": ("Artifact", "{1}: Untap this artifact."),
    "activated, with a target": ("Artifact", "{1}: Untap target permanent."),
    "triggered": ("Enchantment", "When this enchantment enters, untap it."),
    "enters": ("Creature", "When this creature enters, untap it."),
    "face up": ("Creature", "Morph {1}"),
    "mutate": ("Creature", "Mutate {1}"),
    "mana": ("Land", "{T}: Add {C}."),
    "loyalty": ("Planeswalker", "+1: Untap this permanent."),
    "equip": ("Equipment", "Equip {1}"),
    "crew": ("Vehicle", "Crew 1"),
    "suspend": ("Creature", "Suspend 2—{1}"),
    **{word: ("Creature", f"{word.capitalize()} {{1}}") for word in ("cycling", "ninjutsu", "unearth", "morph")},
    **{
        word: ("Creature", f"{word.capitalize()} {{1}}") for word in ("foretell", "plot", "embalm", "level up", "evoke")
    },
    **{word: ("Instant", f"{word.capitalize()} {{1}}") for word in ("flashback", "kicker", "buyback", "madness")},
    **{word: ("Creature", word.capitalize()) for word in ("cascade", "convoke", "delve", "improvise")},
}
_TRIGGERED = frozenset({"triggered", "enters", "leaves", "attack", "upkeep", "cast", "delayed"})


@contextmanager
def meanwhile(story: Story) -> Iterator[None]:
    """What is told inside leads up to the present clause, and isn't what that clause tries or responds with."""
    outer = story.trying, story.response, story.speaker, story.doer, story.timed
    story.trying, story.response, story.doer, story.timed = None, None, None, False
    yield
    story.trying, story.response, story.speaker, story.doer, story.timed = outer


def sample(story: Story, word: str, holder: Actor, zone: Zone = Zone.BATTLEFIELD) -> Item:
    """A card that has an ability of that kind."""
    if word not in _SAMPLES:
        raise Unclear(f"say which card has {word}")
    item = props.make(story, props.Sketch([_SAMPLES[word][0]]), holder, zone)
    give_sample(item, word)
    return item


def give_sample(item: Item, word: str) -> None:
    """An unnamed card has the ability that the question says it has."""
    word = "loyalty" if word == "activated" and item.is_a("Planeswalker") else word
    if (
        item.named
        or item.placement is None
        or word not in _SAMPLES
        or word in item.text
        or (word == "face up" and "morph" in item.text)
    ):
        return
    if item.placement.card.unknown:
        item.placement.card = Card.of(Characteristics("that card", ManaCost(2), types=frozenset({"Creature"})))
        item.name, item.traits.power, item.traits.toughness = "that card", 2, 2
    if word in ("activated", "mana") and item.activated:
        return
    line = _SAMPLES[word][1]
    item.traits.abilities += compile_line(line)
    item.text = f"{item.text}\n{line.lower()}".strip()


def something_to_answer(story: Story, deed: Deed, target: Target) -> None:
    """What targets the stack is a response: to the last thing done, or else to something made up for it."""
    if "ability" in workings.sorts([target]) and story.response is None:
        waiting = [item for item in story.items if item.used and item is not deed.source and _delayed_step(item)]
        if len(waiting) == 1 and (story.timed or story.settled or waiting[0].is_spell):
            story.response = _await_delayed(story, waiting[0])
    if story.response is None and story.top is not None and not story.settled and not story.timed:
        if story.text.says_still and story.latest and not story.latest.is_spell and story.actions[-1].free:
            raise Unclear(f"I can't tell whether {story.latest.name} is still on the stack")
        story.response = story.top
    denied = any(
        each.zone is Zone.STACK or each.kind.noun == "spell" for each in story.listings if each.zone not in PILES
    )
    if story.response is not None or denied or story.settled or story.top is not None:
        return
    wanted = props.sketch(target.filter)
    holder = deed.actor if wanted.own else story.opponent(deed.actor)
    if "spell" in workings.sorts([target]):
        wanted.nouns.append("spell")
        spell = props.make(story, wanted, holder, Zone.HAND)
        if "targets" in wanted.stats:
            harmless = DealDamage(THIS, 0, Target(IsPlayer(), slot=0))
            spell.traits.abilities = (SpellAbility(harmless, zones=(Zone.STACK,)),)
        spell.stand_in = True
        casting.cast_unannounced(story, spell)
        story.response = story.top
    else:
        story.response = ability(story, AbilityOf(None, (wanted.nouns[0].split()[0],)), holder)
    story.assume(f"{deed.source.name} has something to target")


def _delayed_step(item: Item) -> tuple[Step, bool] | None:
    """The step at which the one delayed trigger that it creates goes off, and whether only in its controller's turn."""
    made = (part for effect in workings.effects_of(item) for part in workings.nodes(effect, Establish))
    events = [event for each in made if isinstance(each.effect, Triggered) for event in each.effect.events]
    if len(events) != 1 or events[0].kind is not Kind.BEGIN_STEP or events[0].label not in list(Step):
        return None
    return Step(events[0].label), bool(props.sketch(events[0].player).own)


def _await_delayed(story: Story, source: Item) -> Response:
    found = _delayed_step(source)
    assert found is not None
    step, own = found
    if story.step is not step:
        later = STEPS.index(step) < STEPS.index(story.step)
        clock.reach(story, step, source.holder if own and later else None)
    story.timed = True
    return Response(source.label, ability=True)


def ability(story: Story, phrase: AbilityOf, holder: Actor) -> Response:
    """The ability is activated or set off, unless the story has already got that far."""
    word = next((each for each in phrase.which if each in _SAMPLES and each != "triggered"), None)
    if phrase.source is None and (story.actions or story.stop):
        return when.response_to(story, phrase)
    if phrase.source is None:
        having = [item for item in story.items if _fitting(item, phrase.which) and item is not story.doer]
        having = [item for item in having if item.named and item.zone is Zone.BATTLEFIELD and item.stated]
        source = having[0] if len(having) == 1 else sample(story, word or (*phrase.which, "activated")[0], holder)
    else:
        source = referents.one(story, phrase.source, Role(holder, prominence=0))
        if isinstance(phrase.source, Thing) and as_thing(phrase.source).card is None:
            give_sample(source, word or (*phrase.which, "activated")[0])
    return ability_of(story, source, phrase.which)


def ability_of(story: Story, source: Item, which: tuple[str, ...] = ()) -> Response:
    if _delayed_step(source) and ("delayed" in which or ("triggered" in which and not _fitting(source, which))):
        if not source.used:
            with meanwhile(story):
                actions.use(story, source.holder, Pronoun(source.label), Frame(Clause("use")))
        return _await_delayed(story, source)
    uses = _fitting(source, which)
    idle = not source.used and not source.role and story.stop is None
    if idle and uses and all(use.how == "activate" for use in uses):
        with meanwhile(story):
            activating.place_for_use(source, which)
            activating.activate(story, source.holder, source, Frame(Clause("activate")), which)
    elif idle and uses and not story.actions:
        use = story.unknown(f"which ability of {source.name} is meant", {f"it is {use.words}": use for use in uses})
        with meanwhile(story):
            if use.how == "play":
                staging.start_in(source, Zone.HAND)
                play = casting.play_land if source.is_a("Land") else casting.cast
                play(story, source.holder, source, Frame(Clause("play")))
            else:
                staging.put_to_use(story, source, use)
    elif idle and not uses and source.is_a("Land"):
        with meanwhile(story):
            activating.activate(story, source.holder, source, Frame(Clause("activate")), ("mana",))
    return Response(source.label, ability=True)


def _fitting(item: Item, which: tuple[str, ...]) -> "list[staging.Use]":
    """The uses that put on the stack, or at least activate, an ability that the words could mean."""
    keywords = {each.keyword for each in workings.abilities(item)}.intersection(which)
    triggered = not _TRIGGERED.isdisjoint(which)
    found = []
    for use in staging.uses(item):
        kinds = (Triggered,) if triggered else (Activated,) if "activated" in which else (Triggered, Activated)
        own = [each for each in use.abilities if isinstance(each, kinds) and (not keywords or each.keyword in keywords)]
        if own and use.way is None and ("enters" not in which or use.how == "play"):
            found.append(use)
    return found
