"""Permanents that a player who asks "can I…?" may take for granted. A "no" has to hold with them there too."""

from rules_core.english.reading.tree import as_thing
from rules_core.english.story import props, workings
from rules_core.english.story.means import says
from rules_core.english.story.state import Item, Story
from rules_core.model.changes import SetController
from rules_core.model.mana import ManaCost
from rules_core.model.producing import ColorsAmong, CouldProduce, Devoted
from rules_core.model.selectors import ACTOR, YOU, Each
from rules_core.model.terms import COLORS, Zone
from rules_core.model.turn_rules import NeedsCompany
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.scenario.decisions import MANA_FROM
from rules_core.scenario.model import Entry


def doubt_the_board(story: Story, tried: list[Entry]) -> None:
    if not story.casual or story.denies or says(story, "alone|only|by itself|on its own"):
        return
    for item in [each for each in story.items if each.named]:
        if any(entry.card == item.label and entry.do in ("attack", "block") for entry in tried):
            _company(story, item)
        if any(item.label in (entry.card, *entry.decisions.get(MANA_FROM, ())) for entry in tried):
            _colors(story, item)


def take_from_the_other_side(story: Story) -> None:
    """What a player gains control of was an opponent's, unless the question says whose it was."""
    for at, entry in enumerate(story.actions):
        tool = next((item for item in story.items if entry.card in (item.name, item.label)), None)
        changes = workings.all_nodes(tool, SetController) if tool else []
        if not changes or any(each.player not in (YOU, ACTOR) for each in changes):
            continue
        aims = (*(entry.targets or ()), *entry.decisions.get("targets", ()))
        for item in (each for each in story.items if each.label in aims and each.first_holder.name == entry.player):
            before = story.actions[:at]
            owned = item.stated or as_thing(item.introduced_by).owner or any(e.card == item.label for e in before)
            if not owned and item.starts_in is Zone.BATTLEFIELD:
                taker = item.holder
                props.hand_over(item, story.opponent(taker))
                item.holder = taker


def _is_there(story: Story, what: str) -> bool:
    return story.unknown(f"whether there {what}", {"there is none": False, "there is": True}, when="negative")


def _company(story: Story, item: Item) -> None:
    needed = max((each.others for each in workings.statics(item, NeedsCompany)), default=0)
    alone = not any(each.holder is item.holder and each.is_a("Creature") for each in story.items if each is not item)
    if needed and alone and _is_there(story, f"is another creature beside {item.name}"):
        for _ in range(needed):
            props.make(story, props.Sketch(["Creature"]), item.holder, Zone.BATTLEFIELD)


def _colors(story: Story, item: Item) -> None:
    """The mana that it makes goes by other permanents, and the question names none."""
    sought = [each.permanents for each in workings.all_nodes(item, CouldProduce)]
    sought += [each.objects for each in workings.all_nodes(item, ColorsAmong)]
    sketches = [props.sketch(each.filter) for each in sought if isinstance(each, Each)]
    for wanted in sketches + [props.Sketch(["Enchantment"]) for _ in workings.all_nodes(item, Devoted)]:
        holder = story.opponent(item.holder) if wanted.own is False else item.holder
        others = (each for each in story.items if each.holder is holder and each is not item)
        if not any(each.named or each.traits.colors for each in others) and _is_there(
            story, f"is something for {item.name} to take its colors from"
        ):
            wanted.kinds += BASIC_LAND_TYPES if "Land" in wanted.kinds else ()
            traits = props.make(story, wanted, holder, wanted.zone or Zone.BATTLEFIELD).traits
            traits.colors, traits.mana_cost = frozenset(COLORS), ManaCost(0, tuple(COLORS))
