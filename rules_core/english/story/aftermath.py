"""States that hold after what has been told, rather than from the start: "and now I'm at 2 life"."""

from rules_core.english.reading.tree import Flag, Linked, Quantity, as_thing, is_quantity, members
from rules_core.english.story import referents, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Story
from rules_core.model.effects import SetLife

_WATCHES_LIFE = (
    r"(whenever|would)[^,.]*(gain|lose)s? life|(gained|lost) (\w+ or more )?life|life (you|they)[\w' ]* (gained|lost)"
)


def applies(story: Story, frame: Frame) -> bool:
    """Whether the clause gives a number, or says that there is none, as of a later time."""
    later = any(
        each == Flag("then") or (isinstance(each, Linked) and each.word == "after") for each in frame.clause.adjuncts
    )
    if not (later and story.actions and frame.verb in ("be", "have", "control")):
        return False
    parts = [part for each in frame.objects for part in members(each)]
    counts = any(as_thing(each).determiner == "no" or as_thing(each).noun == "card" for each in parts)
    return counts or frame.clause.negated or _life(Frame(frame.clause)) is not None


def tell(story: Story, frame: Frame) -> None:
    """Nothing says what a life total was before, so it is made so. Anything else has to be borne out by play."""
    life = _life(frame)
    if life is None:
        telling.require(story, telling.mean(story, frame), negated=frame.clause.negated)
    elif story.mentions(_WATCHES_LIFE) or story.response is not None:
        raise Unclear("give life totals as they were at the start")
    elif "life" in (actor := referents.player(story, frame.subject)).known:
        frame.objects = [Quantity("life", life)]
        frame.verb = "have"
        telling.require(story, telling.mean(story, frame), negated=False)
    else:
        story.write("happen", actor, effect=SetLife(life))


def _life(frame: Frame) -> int | None:
    total = frame.prep("at|on", lambda each: is_quantity(each, "life", ""))
    if total is None and frame.objects and is_quantity(frame.objects[0], "life"):
        total = frame.object()
    return total.count if is_quantity(total, "life", "") else None
