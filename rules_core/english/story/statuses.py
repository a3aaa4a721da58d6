"""States with a name of their own: tapped, phased out, suspended, monstrous, paired."""

from collections.abc import Callable

from rules_core.english.reading.tree import Phrase, Pronoun, Thing
from rules_core.english.story import combat, features, prelude, referents, stacking, telling
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import Readers
from rules_core.model.abilities import Static
from rules_core.model.actions import Manifest
from rules_core.model.amounts import X
from rules_core.model.casting import Merge
from rules_core.model.changes import Boost
from rules_core.model.continuous import END_OF_TURN, Establish, Modify
from rules_core.model.effects import PhaseOut
from rules_core.model.keywords import GainClassLevel, Pair
from rules_core.model.modifications import EntersWith
from rules_core.model.node import Node, walk
from rules_core.model.terms import Step, Zone
from rules_core.scenario.model import Answer, Earlier, Entry
from rules_core.scenario.questions.parties import Called

STATUSES: Readers[None] = Readers()  # (story, item)
_AFTER_ATTACKING = (Step.DECLARE_BLOCKERS, Step.COMBAT_DAMAGE, Step.END_COMBAT)
_FLAGS = {"tapped": "tapped", "summoning sick": "summoning_sick", "face down": "face_down"}


def _flag(field: str) -> Callable[[Story, Item], None]:
    return lambda story, item: setattr(features.starting(item), field, True)


STATUSES.update({state: _flag(field) for state, field in _FLAGS.items()})


@STATUSES.of("transformed")
def _transformed(story: Story, item: Item) -> None:
    placement = features.starting(item)
    if len(placement.card.faces) != 2:
        raise Unclear(f"I can't tell what makes {item.name} transformed")
    placement.face = item.face = 1


@STATUSES.of("exiled")
def _exiled(story: Story, item: Item) -> None:
    features.starting(item).zone = item.zone = Zone.EXILE


@STATUSES.of("attacking")
def _attacking(story: Story, item: Item) -> None:
    """What is done to an attacking creature is done after it attacks, though the sentence may have told it first."""
    entries = [each for each in story.script if each.turn == story.turn]
    fighting = any(each.do in ("attack", "block") for each in entries)
    later = entries if not fighting and all(_is_quick(story, each) for each in entries) else []
    story.script = story.script[: len(story.script) - len(later)]
    moment = story.trying, story.response, story.top, story.settled, story.mark
    story.trying, story.response = None, None
    if not entries and story.step in _AFTER_ATTACKING:
        step, story.step = story.step, Step.DECLARE_ATTACKERS
        combat.declare_attack(story, item.holder, [item])
        story.step = step
    else:
        combat.declare_attack(story, item.holder, [item])
    for entry in later:
        entry.turn, entry.step = story.turn, story.step
    story.script += later
    story.trying, story.response = moment[:2]
    if later:
        story.top, story.settled, story.mark = moment[2:]


@STATUSES.of("blocking")
def _blocking(story: Story, item: Item) -> None:
    """It blocks the one attacker, which is made up if there is none."""
    if any(each.do != "attack" for each in story.actions) or story.response is not None or story.doer is not None:
        raise Unclear(f"say first what {item.name} blocks")
    with stacking.meanwhile(story):
        telling.tell_of(story, item, "block")


@STATUSES.of("unblocked")
def _unblocked(story: Story, item: Item) -> None:
    """Nothing blocks unless the question says so."""
    if any(each.role == "blocker" for each in story.items):
        raise Unclear("say which creatures attack, and which are blocked")
    if not item.role:
        _attacking(story, item)


def _is_quick(story: Story, entry: Entry) -> bool:
    """Whether it could as well have been done during combat, and is told in the same breath."""
    card = next((item for item in story.items if entry.card in (item.name, item.label)), None)
    quick = card is not None and (card.is_a("Instant") or card.traits.has("flash"))
    return entry.step is Step.MAIN1 and (entry.do == "ask" or (entry.do == "cast" and quick and card is story.latest))


@STATUSES.of("animated")
def _animated(story: Story, item: Item) -> None:
    prelude.animated(story, item)


@STATUSES.of("enchanted")
def _enchanted(story: Story, item: Item) -> None:
    _wear_something(story, item, "Aura")


@STATUSES.of("equipped")
def _equipped(story: Story, item: Item) -> None:
    _wear_something(story, item, "Equipment")


def _wear_something(story: Story, item: Item, kind: str) -> None:
    if not item.is_a("Creature") or any(kind in story.face(at).type_line for at in range(len(story.mentioned))):
        raise Unclear(f"say which {kind} is on {item.name}")
    features.attach(referents.stand_in(story, kind, item.holder), item.label)


def _designation(word: str) -> Callable[[Story, Item], None]:
    return lambda story, item: prelude.designated(story, item, word)


STATUSES.update({word: _designation(word) for word in ("monstrous", "renowned", "solved", "saddled")})


@STATUSES.of("suspected")
def _suspected(story: Story, item: Item) -> None:
    prelude.as_if_by(story, item, "Suspect target creature.", item.holder)


@STATUSES.of("exerted")
def _exerted(story: Story, item: Item) -> None:
    features.starting(item).tapped = True
    story.first = story.first or item.holder
    prelude.as_if_by(story, item, "Exert this creature.", item.holder)


@STATUSES.of("prototyped")
def _prototyped(story: Story, item: Item) -> None:
    if not item.traits.has("prototype"):
        raise Unclear
    features.starting(item).paid = "prototype"


@STATUSES.of("stolen")
def _stolen(story: Story, item: Item) -> None:
    prelude.stolen(story, item, item.holder, None)


@STATUSES.of("phased out")
def _phased_out(story: Story, item: Item) -> None:
    story.earlier_effects.append(Earlier(item.holder.name, PhaseOut(Called((item.label,)))))


@STATUSES.of("goaded")
def _goaded(story: Story, item: Item) -> None:
    prelude.as_if_by(story, item, "Goad target creature.", story.opponent(item.holder))


@STATUSES.of("shielded")
def _shielded(story: Story, item: Item) -> None:
    prelude.as_if_by(story, item, "Regenerate target creature.", item.holder)


@STATUSES.of("manifested")
def _manifested(story: Story, item: Item) -> None:
    placement = features.starting(item)
    placement.zone, placement.face_down = Zone.EXILE, True
    item.zone = item.moved_to = Zone.BATTLEFIELD
    story.earlier_effects.append(Earlier(item.holder.name, Manifest(Called((item.label,)))))


@STATUSES.of("suspended")
def _suspended(story: Story, item: Item) -> None:
    if not item.traits.has("suspend"):
        raise Unclear(f"I can't tell what gives {item.name} suspend")
    _exiled(story, item)
    item.open_counters = "time"


@STATUSES.of("foretold")
def _foretold(story: Story, item: Item) -> None:
    prelude.set_aside(story, item, "foretell")


@STATUSES.of("plotted")
def _plotted(story: Story, item: Item) -> None:
    prelude.set_aside(story, item, "plot")


def pair(story: Story, item: Item, phrase: Phrase) -> None:
    other = referents.one(story, phrase, Role(item.holder).without(item))
    if not any(each.traits.has("soulbond") for each in (item, other)):
        raise Unclear
    story.earlier_effects.append(Earlier(item.holder.name, Pair(Called((other.label,))), item.label))


def merge(story: Story, item: Item, phrase: Phrase, where: str) -> None:
    """The item is "over", "under" or just "with" the other. It stands for the merged permanent, under both names."""
    other = prelude.prop(story, phrase, item.holder)
    if where == "with":
        where = story.unknown("which card is on top", {f"{item.name} is": "over", f"{other.name} is": "under"})
    if not other.traits.has("mutate"):
        if not item.traits.has("mutate") or item.placement is None or other.placement is None:
            raise Unclear
        item.placement.card, other.placement.card = other.placement.card, item.placement.card
        item.name, other.name, item.text, other.text = other.name, item.name, other.text, item.text
        where = "under" if where == "over" else "over"
    features.starting(other).zone = Zone.EXILE
    on_top: dict[str, list[Answer]] = {"yes_no": [where == "under"]}
    story.earlier_effects.append(Earlier(item.holder.name, Merge(Called((item.label,))), other.label, decisions=on_top))
    item.merged.append(other)
    item.name, item.text = other.name if where == "under" else item.name, f"{item.text}\n{other.text}"


def set_order(story: Story, item: Item, phrase: Phrase, *, before: bool) -> None:
    """It arrived before, or after, that permanent or all of the others."""
    role = Role(item.holder, guessed=True, probable=True, prominence=0).without(item)
    if item.used or item.zone is not Zone.BATTLEFIELD:
        raise Unclear
    others = (
        ["*"] if phrase == Pronoun("everything") else [each.label for each in referents.things(story, phrase, role)]
    )
    story.arrivals += [(item.label, other) if before else (other, item.label) for other in others]


def set_level(story: Story, item: Item, level: int) -> None:
    """A Saga's chapter, a leveler's level or a Class's."""
    if item.is_a("Class"):
        story.earlier_effects.append(Earlier(item.holder.name, GainClassLevel(level), item.label))
    elif item.is_a("Saga") or item.traits.has("level up"):
        features.starting(item).counters["lore" if item.is_a("Saga") else "level"] = level
    else:
        raise Unclear


def set_size(story: Story, item: Item, description: Thing) -> None:
    """It is said to have a size or types that aren't printed on it. Play checks that it has."""
    if not item.is_a("Creature") and prelude.animates_itself(item):
        prelude.animated(story, item)
    elif description.size is not None and item.is_a("Creature"):
        _account_for_size(story, item, description.size)
    prelude.made_so(story, item, description)


def _account_for_size(story: Story, item: Item, size: tuple[int, int]) -> None:
    own = [part for ability in item.traits.abilities for part in walk(ability)]
    item.stated_size = size
    power, toughness = size[0] - (item.traits.power or 0), size[1] - (item.traits.toughness or 0)
    if any(isinstance(part, Static) and part.defines for part in own) or (power, toughness) == (0, 0):
        return
    counters = features.starting(item).counters
    if power == toughness > 0 and any(map(_enters_with_x, own)):
        counters.setdefault("+1/+1", power)
    elif not counters and not story.mentions(r"gets? [-+]\w+/|base power|are \d+/\d+"):
        ways = {f"{item.name} has counters": True} if power == toughness else {}
        if story.unknown(f"why {item.name} is that size", ways | {"it lasts until end of turn": False}):
            counters["+1/+1" if power > 0 else "-1/-1"] = abs(power)
        else:
            boost = Establish(Modify(Called((item.label,)), (Boost(power, toughness),)), END_OF_TURN)
            story.earlier_effects.append(Earlier(item.holder.name, boost))


def _enters_with_x(part: Node) -> bool:
    return isinstance(part, EntersWith) and any(isinstance(each, X) for each in walk(part))
