"""Events that a question tells only in passing: "the creature that I target with it", "the creature blocking mine"."""

from dataclasses import replace

from rules_core.english.reading.tree import Clause, Clauses, Linked, Thing, phrases_in, substituted, word_of

_EVENTS = ("target", "block", "attack", "cast", "play", "enchant", "steal", "exile", "ping")


def spelt_out(clauses: Clauses, told: frozenset[str]) -> Clauses:
    """The clauses, with each such event told just before the clause that speaks of it.

    An event with one of the verbs in `told` may be one that is told elsewhere, so it is left as it is.
    """
    result: list[Clause] = []
    for clause in clauses:
        adjuncts = tuple(
            replace(each, clauses=spelt_out(each.clauses, told))
            if isinstance(each, Linked) and each.word in ("if", "when", "after")
            else each
            for each in clause.adjuncts
        )
        clause = replace(clause, adjuncts=adjuncts)
        things = (each for each in phrases_in((clause.subject, clause.objects)) if isinstance(each, Thing))
        thing = next((each for each in things if _event_in(each, told)), None)
        if thing is not None and not any(isinstance(each, Linked) and each.fronted for each in adjuncts):
            # The very same phrase in both clauses is the same object.
            bare = replace(thing, details=thing.details[:-1], determiner="" if thing.owner else "a")
            result.append(_told(thing, bare))
            clause = substituted(clause, thing, bare)
        result.append(clause)
    return tuple(result)


def _event_in(thing: Thing, told: frozenset[str]) -> bool:
    relative = thing.details[-1] if thing.details else None
    if not isinstance(relative, Linked) or thing.plural or thing.determiner not in ("the", "a", ""):
        return False
    event = relative.clauses[0]
    has_tool = any(word_of(each) in ("with", "by") for each in event.adjuncts)
    if not has_tool and event.verb not in ("block", "attack", "cast", "play"):
        return False
    return event.verb in _EVENTS and event.verb not in told and not event.negated and event.mood in ("", "want", "try")


def _told(thing: Thing, bare: Thing) -> Clause:
    relative = thing.details[-1]
    assert isinstance(relative, Linked)
    event = replace(relative.clauses[0], mood="")
    return replace(event, objects=(bare,)) if event.subject is not None else replace(event, subject=bare)
