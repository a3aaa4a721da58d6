"""Questions with "get" that are about something else: a trigger, a deed, or more of what was just told."""

from dataclasses import replace

from rules_core.english.asking.restatements import RESTATEMENTS
from rules_core.english.reading.tree import AbilityOf, Clause, Linked, Prep, Pronoun, Quantity, Thing, is_quantity
from rules_core.english.story import referents
from rules_core.english.story.state import Story

_GRANTED = ("get", "deal", "draw", "gain", "keep")  # What one "gets to" do with no action of one's own.


@RESTATEMENTS.of("get")
def _gets(story: Story, clause: Clause) -> Clause | None:
    match clause.objects:
        case ():
            return _gets_to(story, clause)
        case (AbilityOf() as ability,):
            return _the_ability(story, clause, ability)
        case (Quantity("trigger", None, keyword, "") as trigger,) if keyword and _counts_times(clause):
            source = None if referents.is_person(clause.subject, story) else clause.subject
            return replace(clause, verb="trigger", subject=AbilityOf(source, (trigger.kind,)), objects=())
        case (Quantity("", None, "", "how many"),):
            return _how_many_of_those(story, clause)
        case (Thing(noun="token") as token, second) if second == Thing(noun="copy"):
            return replace(clause, objects=(token,))
        case (Thing(card=int()) as source, Quantity() as amount) if referents.is_person(clause.subject, story):
            if amount.unit == "damage":  # "Do I get that card's damage?"
                return replace(clause, verb="deal", subject=source, objects=(amount,))
            return replace(clause, objects=(amount,), adjuncts=(*clause.adjuncts, Prep("from", source)))
    return None


def _gets_to(story: Story, clause: Clause) -> Clause | None:
    match clause.adjuncts:
        case (Linked("to", (inner,)), *rest) if inner.verb in _GRANTED and inner.subject is None and not clause.mood:
            plain = replace(inner, subject=clause.subject, adjuncts=(*inner.adjuncts, *rest), asked=True)
            return (_gets(story, plain) if plain.verb == "get" else None) or plain
    return None


def _the_ability(story: Story, clause: Clause, ability: AbilityOf) -> Clause | None:
    if not referents.is_person(clause.subject, story):
        if "triggered" not in ability.which or ability.source not in (Pronoun("it"), Pronoun("he")):
            return None
        ability = replace(ability, source=clause.subject)
    verb = "resolve" if set(ability.which) <= {"activated"} else "trigger"
    return replace(clause, verb=verb, subject=ability, objects=(), mood="")


def _counts_times(clause: Clause) -> bool:
    return any(isinstance(each, Prep) and is_quantity(each.phrase, "time") for each in clause.adjuncts)


def _how_many_of_those(story: Story, clause: Clause) -> Clause | None:
    """ "I would create a token. How many do I get?" """
    told = [
        each
        for each in story.phrases
        if isinstance(each, Clause) and not each.asked and each.verb in ("create", "make")
    ]
    if len(told) != 1 or len(told[0].objects) != 1 or told[0].subject not in (None, clause.subject):
        return None
    what = told[0].objects[0]
    if not isinstance(what, Thing) or what.noun != "token":
        return None
    return replace(clause, objects=(Thing(noun="token", plural=True, determiner="how many"),))
