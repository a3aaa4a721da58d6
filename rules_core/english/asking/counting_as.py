"""Questions of whether one thing "counts as" another, restated as whether that happens."""

from dataclasses import replace

from rules_core.english.asking import near_misses
from rules_core.english.asking.restatements import RESTATEMENTS
from rules_core.english.reading.tree import (
    Clause,
    Flag,
    Linked,
    Prep,
    Pronoun,
    as_thing,
    is_quantity,
    source_in,
    word_of,
)
from rules_core.english.story.state import Story
from rules_core.model.abilities import Triggered, expanded
from rules_core.model.events import Kind
from rules_core.oracle.compiler import compile_card

_EVENTS = {
    "draw": Kind.DRAW, "gain": Kind.GAIN_LIFE, "lose": Kind.LOSE_LIFE, "cast": Kind.CAST, "discard": Kind.DISCARD,
    "sacrifice": Kind.SACRIFICE, "mill": Kind.MILL, "play": Kind.PLAY_LAND,
}  # fmt: skip


@RESTATEMENTS.of("count as")
def _counts_as(story: Story, clause: Clause) -> Clause | None:
    """ "Does that count as drawing a card?" asks whether one is drawn, and "…for B" whether B triggers."""
    doing = next(each.clauses[0] for each in clause.adjuncts if isinstance(each, Linked) and each.word == "to")
    rest = [each for each in (*clause.adjuncts, *doing.adjuncts) if word_of(each) != "to" or isinstance(each, Prep)]
    watcher = next((each for each in rest if isinstance(each, Prep) and each.word == "for"), None)
    if as_thing(clause.subject).card is not None and doing.verb in ("draw", "gain", "lose") and watcher is None:
        assert clause.subject is not None
        rest.append(Prep("from", clause.subject))
    elif clause.subject not in (Pronoun("it"), None):
        return _as_seen_by(story, clause, doing, watcher) if watcher and len(rest) == 1 else None
    elif story.mark and watcher is None and doing.verb not in ("cast", "play"):  # "That" is the last thing done.
        if doing.verb not in ("draw", "gain", "lose"):
            return None
        rest.append(Flag("again"))
    if watcher is not None and as_thing(watcher.phrase).card is not None:
        times = tuple(each for each in rest if not isinstance(each, Prep))
        return Clause("trigger", subject=watcher.phrase, adjuncts=times, asked=True)
    subject = doing.subject or (Pronoun("it") if doing.passive or doing.verb in ("die", "enter", "leave") else None)
    return replace(doing, subject=subject, adjuncts=tuple(rest), asked=True)


def _as_seen_by(story: Story, clause: Clause, doing: Clause, watcher: Prep) -> Clause | None:
    """ "Does A count as drawing for B?" is "does A trigger B?", or "does B affect A?", if B watches only for that."""
    card = as_thing(watcher.phrase).card
    if card is None or clause.subject is None or as_thing(source_in(clause.subject)).card is None:
        return None
    own = [each for each in expanded(compile_card(story.mentioned[card].card).default.abilities) if not each.keyword]
    if {each.pattern.kind for each in near_misses.watches(own)} != {_EVENTS.get(doing.verb)}:
        return None
    if any(as_thing(each).kinds or as_thing(each).count for each in doing.objects) and doing.verb != "play":
        return None
    if any(isinstance(each, Triggered) for each in own):
        return Clause("trigger", subject=clause.subject, objects=(watcher.phrase,), asked=True)
    return Clause("affect", subject=watcher.phrase, objects=(clause.subject,), asked=True)


@RESTATEMENTS.of("count")
def _counts_as_damage(story: Story, clause: Clause) -> Clause | None:
    what = next((each for each in clause.adjuncts if isinstance(each, Prep) and each.word == "as"), None)
    several = len({entry.do for entry in story.actions} - {"block"}) > 1 or story.mark
    if what is None or not is_quantity(what.phrase, "damage") or clause.subject is None or several:
        return None
    rest = tuple(each for each in clause.adjuncts if each is not what)
    if as_thing(source_in(clause.subject)).card is not None:
        return Clause("deal", subject=clause.subject, objects=(what.phrase,), adjuncts=rest, asked=True)
    if clause.subject != Pronoun("it"):
        return None
    return Clause("deal", subject=what.phrase, adjuncts=rest, passive=True, asked=True)
