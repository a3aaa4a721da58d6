"""Asked clauses that make several claims at once."""

from dataclasses import replace

from rules_core.english.reading.tree import (
    Clause,
    Group,
    Linked,
    Prep,
    Quantity,
    Thing,
    as_thing,
    is_quantity,
    members,
)
from rules_core.english.story import powers

_RESULTS = ("die", "survive", "draw", "gain", "lose", "win", "get", "return", "deal", "take", "be", "trigger")


def apart(clause: Clause) -> list[Clause]:
    """ "Do I get the card and the life?" is two claims, and so is "does it die, so that I draw?"."""
    if clause.mood or clause.negated:
        return [clause]
    clause = _recipient_first(clause)
    local = tuple(each for each in clause.adjuncts if isinstance(each, Prep))
    before = clause.objects[:-1]
    what = clause.objects[-1] if clause.objects and (not before or clause.verb == "give") else None
    if clause.verb in ("get", "gain", "give", "create", "make", "have") and isinstance(what, Group):
        parts = [
            replace(p, determiner="a") if isinstance(p, Thing) and p.determiner == "all" else p for p in what.parts
        ]
        counted = any(isinstance(each, Quantity) or as_thing(each).noun == "card" for each in parts)
        tokens = clause.verb == "get" and all(as_thing(each).determiner == "a" for each in parts)
        if (counted or tokens) and not any(as_thing(each).states for each in parts):
            later = (replace(clause, objects=(*before, each), adjuncts=local) for each in parts[1:])
            return [replace(clause, objects=(*before, parts[0])), *later]
    if (keyword := _keyword_returned_with(clause)) is not None:
        plain = replace(clause, adjuncts=tuple(each for each in clause.adjuncts if each is not keyword))
        return [plain, Clause("have", subject=clause.subject, objects=(keyword.phrase,), asked=True)]
    if (state := _resulting_state(clause)) is not None:
        plain = replace(
            clause,
            objects=(),
            adjuncts=tuple(each for each in clause.adjuncts if getattr(each, "phrase", None) is not state),
        )
        return [plain, Clause("be", subject=clause.subject, objects=(state,), asked=True)]
    result = clause.adjuncts[-1] if clause.adjuncts else None
    if isinstance(result, Linked) and result.word == "to" and clause.verb not in ("cause", "count as"):
        inner = result.clauses[0]
        if len(result.clauses) == 1 and inner.subject and inner.verb in _RESULTS and clause.verb in _RESULTS:
            return [replace(clause, adjuncts=clause.adjuncts[:-1]), replace(inner, asked=True)]
    return [clause]


def _keyword_returned_with(clause: Clause) -> Prep | None:
    for each in clause.adjuncts if clause.verb == "return" and not clause.objects else ():
        keyword = powers.keyword_in(each.phrase) if isinstance(each, Prep) and each.word == "with" else None
        if isinstance(each, Prep) and keyword is not None and keyword.name not in ("undying", "persist", "unearth"):
            return each
    return None


def _resulting_state(clause: Clause) -> Thing | None:
    """In "does it come back face up?", "does it stay as a creature?" and "does it transform into that?"."""
    if clause.verb == "return" and len(clause.objects) == 1:
        state = as_thing(clause.objects[0])
        return state if state in (Thing(states=("face up",)), Thing(states=("face down",))) else None
    word = {"stay": "as", "return": "as", "transform": "to"}.get(clause.verb)
    forms = [each.phrase for each in clause.adjuncts if isinstance(each, Prep) and each.word == word]
    if clause.objects or len(forms) != 1 or not isinstance(forms[0], Thing):
        return None
    is_taken = clause.verb == "return" and forms[0].card is None and forms[0].determiner == "a"
    return None if is_taken else forms[0]


def _recipient_first(clause: Clause) -> Clause:
    """ "Does it give flying to them?" is "does it give them flying?"."""
    to = next((each for each in clause.adjuncts if isinstance(each, Prep) and each.word == "to"), None)
    if clause.verb != "give" or to is None or len(clause.objects) != 1 or clause.passive:
        return clause
    if not all(is_quantity(each, "boost") or as_thing(each).keywords for each in members(clause.objects[0])):
        return clause
    rest = tuple(each for each in clause.adjuncts if each is not to)
    return replace(clause, objects=(to.phrase, *clause.objects), adjuncts=rest)
