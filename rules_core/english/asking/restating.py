"""Questions that are other questions in disguise: "does it evolve?" is "does its evolve ability trigger?"."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Flag,
    Group,
    Linked,
    Person,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_quantity,
    phrases_in,
    source_in,
    word_of,
)
from rules_core.english.story import features, powers, referents
from rules_core.english.story.means import says
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import Readers

_RESULTS = ("die", "survive", "draw", "gain", "lose", "win", "get", "return", "deal", "take", "be", "trigger")
_RESTATEMENTS: Readers[Clause | None] = Readers()  # (story, clause): the plainer question, if there is one.


def plainly(story: Story, clause: Clause) -> Clause:
    clause = _after_a_spell(story, _in_time(_as_cast(clause)))
    restate = _RESTATEMENTS.get(clause.verb)
    return (restate and restate(story, clause)) or clause


def _as_cast(clause: Clause) -> Clause:
    """In "does it kill that when it's kicked?", it is the subject that is kicked."""
    if not isinstance(clause.subject, Thing) or clause.subject.card is None:
        return clause
    for adjunct in (each for each in clause.adjuncts if isinstance(each, Linked) and len(each.clauses) == 1):
        (inner,) = adjunct.clauses
        states = as_thing(inner.objects[0]).states if len(inner.objects) == 1 and not inner.negated else ()
        plain = (inner.verb, inner.subject, inner.adjuncts) == ("be", Pronoun("it"), ())
        if plain and states and all(each in features.CAST_AS for each in states):
            subject = replace(clause.subject, states=(*clause.subject.states, *states))
            return replace(clause, subject=subject, adjuncts=tuple(a for a in clause.adjuncts if a is not adjunct))
    return clause


def _in_time(clause: Clause) -> Clause:
    """ "Do I gain the life in time to survive?" asks whether I survive."""
    in_time = Prep("in", Quantity("time"))
    aim = next((each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "to"), None)
    if in_time not in clause.adjuncts or aim is None or aim.clauses[0].verb not in ("survive", "save") or clause.mood:
        return clause
    saved = (*aim.clauses[0].objects, clause.subject)[0]
    rest = tuple(each for each in clause.adjuncts if each not in (in_time, aim))
    return Clause("survive", subject=saved, adjuncts=(*rest, *aim.clauses[0].adjuncts), asked=True)


def _after_a_spell(story: Story, clause: Clause) -> Clause:
    """ "Does it come back after that spell?" is asked of a game in which the spell is cast on it."""
    subject = as_thing(clause.subject)
    if story.actions or not subject.headed or clause.mood:
        return clause
    for adjunct in clause.adjuncts:
        spell = Thing()
        if isinstance(adjunct, Linked) and adjunct.word == "after" and adjunct.clauses[0].verb == "resolve":
            spell = as_thing(adjunct.clauses[0].subject) if not adjunct.clauses[0].adjuncts else spell
        elif isinstance(adjunct, Prep) and adjunct.word == "from" and clause.verb in ("return", "persist"):
            spell = as_thing(adjunct.phrase)
        if (cast := _casting_of(story, spell, clause)) is not None:
            there = Clause("exist", objects=(subject,))
            told = Linked("if", (cast,) if referents.is_known(story, subject) else (there, cast), fronted=True)
            return replace(clause, adjuncts=(told, *(each for each in clause.adjuncts if each is not adjunct)))
    return clause


def _casting_of(story: Story, spell: Thing, clause: Clause) -> Clause | None:
    if spell.card is None or spell.details or referents.is_known(story, spell):
        return None
    face, subject = story.face(spell.card), as_thing(clause.subject)
    if {"Instant", "Sorcery"}.isdisjoint(face.type_line.split()) or subject.determiner == "how many":
        return None
    if not re.search(r"(?i)(destroy|exile|return|damage to) (any |all |each )?(target|creature)", face.oracle_text):
        return None
    friendly, theirs = "you control" in face.oracle_text, subject.owner == Person("opponent")
    caster = spell.owner or Person("you" if friendly != theirs else "opponent")
    aim = (Prep("on", subject),) * ("target" in face.oracle_text)
    return Clause("cast", subject=caster, objects=(replace(spell, owner=None),), adjuncts=aim)


@_RESTATEMENTS.of("go", "be", "put")
def _there_or_exile(story: Story, clause: Clause) -> Clause | None:
    if not any(isinstance(each, Place) and each.end == "or exile" for each in phrases_in(clause)):
        return _ends_up(story, clause) if clause.verb == "go" else None
    times = tuple(each for each in clause.adjuncts if not isinstance(each, Prep))
    return Clause("describe", objects=(Attribute("zone", clause.subject),), adjuncts=times, asked=True)


def _ends_up(story: Story, clause: Clause) -> Clause | None:
    """ "Does it end up face down?", "do they end up with two cards in hand?" """
    had = [each for each in clause.adjuncts if isinstance(each, Prep) and each.word == "with"]
    if not says(story, "(ends?|winds?) up"):
        return None
    if len(had) == 1 and not clause.objects:
        rest = tuple(each for each in clause.adjuncts if each is not had[0])
        return replace(clause, verb="have", objects=(had[0].phrase,), adjuncts=rest)
    return replace(clause, verb="be") if clause.objects else None


def apart(clause: Clause) -> list[Clause]:
    """ "Do I get the card and the life?" is two claims, and so is "does it die, so that I draw?"."""
    if clause.mood or clause.negated:
        return [clause]
    local = tuple(each for each in clause.adjuncts if isinstance(each, Prep))
    what = clause.objects[0] if len(clause.objects) == 1 else None
    if clause.verb in ("get", "gain", "create", "make", "have") and isinstance(what, Group):
        parts = [replace(p, determiner="a") if as_thing(p).determiner == "all" else p for p in what.parts]  # "Both".
        if any(isinstance(each, Quantity) for each in parts) and not any(as_thing(each).states for each in parts):
            later = (replace(clause, objects=(each,), adjuncts=local) for each in parts[1:])
            return [replace(clause, objects=(parts[0],)), *later]
    result = clause.adjuncts[-1] if clause.adjuncts else None
    if isinstance(result, Linked) and result.word == "to" and clause.verb not in ("cause", "count as"):
        inner = result.clauses[0]
        if len(result.clauses) == 1 and inner.subject and inner.verb in _RESULTS and clause.verb in _RESULTS:
            return [replace(clause, adjuncts=clause.adjuncts[:-1]), replace(inner, asked=True)]
    return [clause]


@_RESTATEMENTS.of("begin")
def _starts_with(story: Story, clause: Clause) -> Clause | None:
    return replace(clause, verb="enter") if any(word_of(each) == "with" for each in clause.adjuncts) else None


@_RESTATEMENTS.of("evolve")
def _evolves(story: Story, clause: Clause) -> Clause:
    return replace(clause, verb="trigger", subject=AbilityOf(clause.subject, ("evolve",)))


@_RESTATEMENTS.of("keep", "stay")
def _gets_to_keep(story: Story, clause: Clause) -> Clause | None:
    return replace(clause, mood="") if clause.mood == "can" and (clause.verb == "keep" or story.actions) else None


@_RESTATEMENTS.of("persist")
def _persists(story: Story, clause: Clause) -> Clause:
    return replace(clause, verb="return")


@_RESTATEMENTS.of("get")
def _gets_the_trigger(story: Story, clause: Clause) -> Clause | None:
    what = clause.objects[0] if len(clause.objects) == 1 else None
    if not isinstance(what, AbilityOf) or not referents.is_person(clause.subject, story):
        return None
    verb = "resolve" if set(what.which) <= {"activated"} else "trigger"
    return replace(clause, verb=verb, subject=what, objects=(), mood="")


@_RESTATEMENTS.of("occur", "resolve")
def _happens(story: Story, clause: Clause) -> Clause | None:
    """ "Does the damage happen?", "does the ability happen?" """
    if is_quantity(clause.subject, "damage") and not clause.objects:
        through = clause.verb == "resolve" and any(item.role == "blocker" for item in story.items)
        return replace(clause, verb="trample over") if through else replace(clause, verb="deal", passive=True)
    return replace(clause, verb="resolve") if isinstance(clause.subject, AbilityOf) else None


@_RESTATEMENTS.of("affect")
def _is_summoning_sick(story: Story, clause: Clause) -> Clause | None:
    sickness = Thing(states=("summoning sick",))
    if not clause.passive or Prep("by", sickness) not in clause.adjuncts:
        return None
    adjuncts = tuple(each for each in clause.adjuncts if each != Prep("by", sickness))
    arrival = (Linked("the turn", (Clause("play"),)),) * (not adjuncts and not story.actions)
    return replace(clause, verb="have", passive=False, objects=(sickness,), adjuncts=adjuncts + arrival)


@_RESTATEMENTS.of("count as")
def _counts_as(story: Story, clause: Clause) -> Clause | None:
    """ "Does that count as drawing a card?" asks whether one is drawn, and "…for B" whether B triggers."""
    doing = next(each.clauses[0] for each in clause.adjuncts if isinstance(each, Linked) and each.word == "to")
    rest = [each for each in (*clause.adjuncts, *doing.adjuncts) if word_of(each) != "to" or isinstance(each, Prep)]
    watcher = next((each for each in rest if isinstance(each, Prep) and each.word == "for"), None)
    if as_thing(clause.subject).card is not None and doing.verb in ("draw", "gain", "lose") and watcher is None:
        assert clause.subject is not None
        rest.append(Prep("from", clause.subject))
    elif clause.subject not in (Pronoun("it"), None):
        return None
    elif story.mark and watcher is None and doing.verb not in ("cast", "play"):  # "That" is the last thing done.
        if doing.verb not in ("draw", "gain", "lose"):
            return None
        rest.append(Flag("again"))
    if watcher is not None and as_thing(watcher.phrase).card is not None:
        times = tuple(each for each in rest if not isinstance(each, Prep))
        return Clause("trigger", subject=watcher.phrase, adjuncts=times, asked=True)
    subject = doing.subject or (Pronoun("it") if doing.passive or doing.verb in ("die", "enter", "leave") else None)
    return replace(doing, subject=subject, adjuncts=tuple(rest), asked=True)


@_RESTATEMENTS.of("count")
def _counts_as_damage(story: Story, clause: Clause) -> Clause | None:
    what = next((each for each in clause.adjuncts if isinstance(each, Prep) and each.word == "as"), None)
    several = len({entry.do for entry in story.actions} - {"block"}) > 1 or story.mark
    if what is None or not is_quantity(what.phrase, "damage") or clause.subject != Pronoun("it") or several:
        return None
    rest = tuple(each for each in clause.adjuncts if each is not what)
    return Clause("deal", subject=what.phrase, adjuncts=rest, passive=True, asked=True)


@_RESTATEMENTS.of("make the choice")
def _gets_to_choose(story: Story, clause: Clause) -> Clause:
    return replace(clause, mood="")


@_RESTATEMENTS.of("cause")
def _makes_it_cost(story: Story, clause: Clause) -> Clause | None:
    """ "Does A make B cost more?" is asked with A out."""
    caused = next((each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "to"), None)
    if (
        caused is None
        or not caused.clauses[0].verb.startswith(("cost", "pay"))
        or as_thing(clause.subject).card is None
    ):
        return None
    inner, rest = caused.clauses[0], tuple(each for each in clause.adjuncts if each is not caused)
    assert clause.subject is not None
    there = Linked("if", (Clause("exist", objects=(clause.subject,)),), fronted=True)
    known = referents.is_known(story, as_thing(clause.subject))
    return replace(inner, adjuncts=(*[there] * (not known), *inner.adjuncts, *rest), asked=True)


@_RESTATEMENTS.of("pay")
def _pays_the_tax(story: Story, clause: Clause) -> Clause | None:
    """ "Do I have to pay for ward?" asks whether it applies."""
    rest = tuple(each for each in clause.adjuncts if word_of(each) != "for")
    taxes = [
        *clause.objects,
        *(each.phrase for each in clause.adjuncts if isinstance(each, Prep) and each.word == "for"),
    ]
    if len(taxes) != 1 or clause.mood != "must":
        return None
    thing, keyword = as_thing(source_in(taxes[0])), powers.keyword_in(taxes[0])
    text = story.face(thing.card).oracle_text if thing.card is not None else ""
    is_tax = (keyword is not None and keyword.name == "ward") or "more to cast" in text
    return Clause("affect", subject=taxes[0], adjuncts=rest, asked=True) if is_tax else None


@_RESTATEMENTS.of("reduce", "increase")
def _changes_the_cost(story: Story, clause: Clause) -> Clause | None:
    """ "Does A reduce the cost of B?" is "does A make B cost less?"."""
    cost = clause.objects[0] if len(clause.objects) == 1 else None
    if not isinstance(cost, Attribute) or not cost.name.endswith("cost") or cost.of is None:
        return None
    way = (Prep("for", replace(cost, of=None)),) * (cost.name != "cost")
    casting = (Linked("to", (Clause("cast", adjuncts=way),)),) * bool(way)
    verb = "cost less" if clause.verb == "reduce" else "cost more"
    inner = Clause(verb, subject=cost.of, objects=(Quantity("mana"),), adjuncts=casting)
    return _makes_it_cost(story, replace(clause, objects=(), adjuncts=(Linked("to", (inner,)), *clause.adjuncts)))


@_RESTATEMENTS.of("reveal")
def _sees(story: Story, clause: Clause) -> Clause | None:
    """A card that "sees" another triggers because of it."""
    if as_thing(clause.subject).card is None or len(clause.objects) != 1 or clause.passive or story.actions:
        return None
    if "reveal" in story.face(as_thing(clause.subject).card or 0).oracle_text.lower():
        return None
    return replace(clause, verb="trigger", objects=(), adjuncts=(Prep("from", clause.objects[0]), *clause.adjuncts))


@_RESTATEMENTS.of("trade")
def _both_die(story: Story, clause: Clause) -> Clause | None:
    fighters = tuple(Pronoun(item.label) for item in story.items if item.role)
    if len(fighters) != 2 or clause.subject != Pronoun("they"):
        return None
    return replace(clause, verb="die", subject=Group(fighters))


@_RESTATEMENTS.of("be lethal")
def _is_lethal(story: Story, clause: Clause) -> Clause | None:
    """It is asked of the one thing that the damage is aimed at."""
    aims = {aim for entry in story.actions for aim in entry.targets or ()}
    attackers = [item for item in story.items if item.role == "attacker"]
    if attackers and not aims and not any(item.role == "blocker" for item in story.items):
        aims = {story.opponent(attackers[0].holder).name}
    elif attackers or not story.mentions("damage"):
        return None
    if len(aims) != 1 or clause.subject != Pronoun("it"):
        return None
    (aim,) = aims
    player = next((Person(actor.word) for actor in story.actors if actor.name == aim), None)
    return replace(clause, verb="lose" if player else "die", subject=player or Pronoun(aim))
