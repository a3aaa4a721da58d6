"""Reasons that only repeat the cards or the rules: "since it doesn't target", "I know that it can't be countered".

They tell nothing about the game, so they are left out, but only where the cards named bear them out.
"""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.english.reading.markers import TOPIC
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Clauses,
    Linked,
    Mention,
    Pronoun,
    Thing,
    as_thing,
    is_quantity,
)

# What a card's text has if the card does that.
_WORDS = {"target": "target", "destroy": "destroy", "deal": "damage", "exile": "exile", "counter": "counter"}
_CANNOT_BE = {"counter": "countered", "block": "blocked", "regenerate": "regenerated", "prevent": "prevented"}


def without_remarks(clauses: Clauses, mentions: Sequence[Mention]) -> Clauses:
    """Each remark gives way to a marker of what it was about, for a later "it"."""
    kept: list[Clause] = []
    for clause in clauses:
        reasons = [
            each
            for each in clause.adjuncts
            if isinstance(each, Linked) and each.word == "if" and all(_is_remark(c, mentions) for c in each.clauses)
        ]
        kept += [_topic(each.clauses[0]) for each in reasons if each.fronted]
        if _is_remark(clause, mentions):
            kept.append(_topic(clause))
        elif reasons:
            kept.append(replace(clause, adjuncts=tuple(each for each in clause.adjuncts if each not in reasons)))
        else:
            kept.append(clause)
    return tuple(kept)


def _topic(remark: Clause) -> Clause:
    return Clause(TOPIC, objects=(remark.subject,) if isinstance(remark.subject, Thing) else ())


def _is_remark(clause: Clause, mentions: Sequence[Mention]) -> bool:
    if clause.asked or clause.adjuncts or clause.form != "plain":
        return False
    if clause.verb == "say":
        return True
    subject, what = clause.subject, as_thing(clause.objects[0] if clause.objects else None)
    if clause.verb == "be" and what.noun == "spell" and clause.negated and isinstance(subject, AbilityOf):
        return True
    if not clause.negated or not (subject == Pronoun("it") or as_thing(subject).card is not None):
        return False
    card = as_thing(subject).card
    faces = [each.card.faces[each.face] for each in (mentions if card is None else [mentions[card]])]
    texts = [face.oracle_text.lower() for face in faces]
    if clause.mood == "can":
        return clause.passive and any(f"can't be {_CANNOT_BE.get(clause.verb)}." in text for text in texts)
    if clause.mood or clause.passive:
        return False
    if clause.verb == "be":
        return card is not None and len(what.kinds) == 1 and what.kinds[0] not in faces[0].type_line
    general = (
        not clause.objects or is_quantity(clause.objects[0], "damage") or clause.objects == (Pronoun("everything"),)
    )
    return general and clause.verb in _WORDS and any(_WORDS[clause.verb] not in text for text in texts)
