"""Phrases as they are typed in a hurry, with no apostrophe or commas. Each is read only if nothing likelier fits."""

from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Clause, Clauses, Group, Phrase, Thing, is_located


@english.rule("Owner", "[determiner=(the) | <owner:Owner>] <card:Named>", penalty=5)
def _possessor_as_plural(card: Thing, determiner: str = "", owner: Phrase | None = None) -> Thing | None:
    return replace(card, plural=False, determiner=determiner, owner=owner) if card.plural else None


@english.rule("Run", "<first:Determined> <last:Determined>", "<before:Run> <last:Determined>", penalty=4)
def _run(last: Thing, first: Thing | None = None, before: Group | None = None) -> Group | None:
    """Each of the things has to begin plainly enough: with a name, an article or a number."""
    parts = (*(before.parts if before else ()), *filter(None, [first]), last)
    distinct = all(
        isinstance(each, Thing) and (each.card is not None or each.determiner or each.count) for each in parts
    )
    return Group(parts) if distinct else None


@english.rule("List", "<run:Run> and <last:Object>")
def _list_without_commas(run: Group, last: Phrase) -> Group:
    return Group((*run.parts, last))


@english.rule("VPs", "<before:VPs> <second:VP> and <third:VP>", penalty=6)
def _predicates_without_commas(before: Clauses, second: Clause, third: Clause) -> Clauses | None:
    complete = before[-1].objects and second.objects and "ing" not in (second.form, third.form)
    return (*before, second, third) if complete else None


@english.rule("Question", "with <card:Object> <clauses:Inverted>", penalty=5)
def _with_that_card(card: Thing, clauses: Clauses) -> Clauses | None:
    return (Clause("exist", objects=(card,)), *clauses) if card.card is not None and not is_located(card) else None
