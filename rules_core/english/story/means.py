"""What brings an event about, and how its number is said."""

from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Linked,
    Phrase,
    Pronoun,
    Quantity,
    Thing,
)
from rules_core.english.story import actions, activating, referents
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import Meaning
from rules_core.model.events import Kind
from rules_core.scenario.questions.claims import (
    Amounts,
    Denied,
    Happened,
)


def tool_of(story: Story, frame: Frame, agent: Phrase | None) -> Phrase | None:
    """The card or ability that does it: the clause's agent, or what follows "with"."""
    if isinstance(agent, Thing) and not agent.headed and agent.keywords:
        if not all(story.mentions(each.name) for each in agent.keywords):
            raise Unclear("say which creature has it, and what it does")
        return None
    if agent is not None and not referents.may_be_person(agent, story):
        return agent
    words = "with|by|from" + "|to" * (frame.verb in ("sacrifice", "discard", "kill"))
    if tool := frame.prep(words, lambda p: isinstance(p, AbilityOf | Pronoun) or getattr(p, "card", None) is not None):
        return tool
    using = frame.take(Linked, lambda each: each.word == "by" and each.clauses[0].verb == "use")
    return using.clauses[0].objects[0] if using and using.clauses[0].objects else None


def bring_about(story: Story, frame: Frame, tool: Phrase | None, aims: list[Item | str]) -> Item | None:
    """Have the tool used, unless it already has been or works by itself, with `aims` as its likely targets."""
    if tool is None or story.doer is not None:
        return story.doer
    asked = frame.clause.asked and story.trying is None
    source, _ = activating.source_of(story, story.speaker, tool) if asked else (None, ())
    if source is not None and (
        source.used or (not source.is_spell and (story.actions or story.stop or not source.activated))
    ):
        return source
    if source is not None:
        tool = replace(tool, source=Pronoun(source.label)) if isinstance(tool, AbilityOf) else Pronoun(source.label)
    before = len(story.script)
    inner = Frame(Clause("use"))
    source = actions.use(
        story,
        story.speaker,
        tool,
        inner,
        anew=not frame.clause.asked or (story.trying is not None and source is None and not _just_used(story, tool)),
    )
    if source in story.focus[-1] and len(story.focus[-1]) > 1:
        story.focus[-1][source] = 1
    for entry in story.script[before:]:
        if entry.do in ("cast", "activate") and source.says(r"\btarget\b|^enchant"):
            entry.decisions.setdefault("targets", []).extend(aim if isinstance(aim, str) else aim.label for aim in aims)
    return source


def _just_used(story: Story, tool: Phrase) -> bool:
    phrase = tool.source if isinstance(tool, AbilityOf) else tool
    named = isinstance(phrase, Thing) and phrase.card is not None and story.mentioned[phrase.card].card.name
    return (
        story.latest is not None
        and story.activation is not None
        and story.activation[0] is story.latest
        and story.latest.card is not None
        and named == story.latest.card.name
    )


def is_description(phrase: Phrase | None) -> bool:
    """ "A card", "any tokens" and "how many creatures" pick out nothing in particular."""
    if not isinstance(phrase, Thing) or phrase.size:
        return False
    return phrase.determiner in ("how many", "most", "least", "any", "no") or (
        phrase.card is None and phrase.noun in ("card", "token") and phrase.determiner != "the" and not phrase.owner
    )


def counted(meaning: Meaning, measure: Happened, phrase: Phrase | None) -> Meaning:
    """Bring in the number that the phrase gives or asks for."""
    if getattr(phrase, "more", False) or (measure.kind is not Kind.DRAW and "extra" in getattr(phrase, "states", ())):
        raise Unclear("ask how much there is in all, rather than whether there is more")
    meaning.measure = measure
    count = getattr(phrase, "count", None)
    if getattr(phrase, "determiner", "") == "no" or count == 0:
        meaning.claim = Denied(measure)
    elif count is not None and (count > 1 or isinstance(phrase, Quantity)):
        meaning.claim = Amounts(measure, count, at_least=count == 1)
    return meaning


def number_words(phrase: Thing | Quantity, noun: str) -> str:
    """ "# card(s)" where the number is asked for, and otherwise as the question has it."""
    if phrase.determiner in ("how many", "most", "least") if isinstance(phrase, Thing) else phrase.asked:
        return f"# {noun}"
    if phrase.count is None or (phrase.count == 1 and "counter" in noun):
        return (
            noun.replace("(s)", "s")
            if getattr(phrase, "plural", True) and phrase.count is None
            else f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun.replace('(s)', '')}"
        )
    return f"{phrase.count} {noun.replace('(s)', '' if phrase.count == 1 else 's')}"
