"""Questions that are other questions in disguise: "does it evolve?" is "does its evolve ability trigger?"."""

import re
from dataclasses import replace

from rules_core.english.asking import circumstances
from rules_core.english.asking.restatements import RESTATEMENTS
from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Group,
    Linked,
    Moment,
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
    substituted,
    word_of,
)
from rules_core.english.story import bearings, powers, referents, workings
from rules_core.english.story.frames import Unclear
from rules_core.english.story.means import says
from rules_core.english.story.state import Story
from rules_core.model.abilities import Ability, Triggered
from rules_core.model.casting import Copy
from rules_core.model.continuous import Modify
from rules_core.model.node import walk
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_card

_IN_PLAY = Prep("in", Place(Zone.BATTLEFIELD))


def plainly(story: Story, clause: Clause) -> Clause:
    clause = circumstances.spelt_out(story, _with_their_maker(clause))
    restate = RESTATEMENTS.get(clause.verb)
    return (restate and restate(story, clause)) or clause


def _with_their_maker(clause: Clause) -> Clause:
    """In "does A kill the tokens from B?", it is the tokens that are from B."""
    tokens = as_thing(clause.objects[0]) if len(clause.objects) == 1 else Thing()
    if (
        clause.verb not in ("kill", "destroy", "exile")
        or tokens.noun != "token"
        or as_thing(clause.subject).card is None
    ):
        return clause
    match clause.adjuncts:
        case (Prep("from" | "with", Thing(card=int()) as maker),) if all(
            word_of(each) == "created" for each in tokens.details
        ):
            return replace(clause, objects=(replace(tokens, details=(Prep("created", maker),)),), adjuncts=())
    return clause


def _how_much_is_that(story: Story, clause: Clause, amount: Quantity) -> Clause | None:
    """Of the mana that it costs or has just made, or of the damage that it has just dealt."""
    if amount.unit == "mana" and any(word_of(each) == "to" for each in clause.adjuncts):
        return replace(clause, verb="cost", subject=Pronoun("it"), objects=(amount,))
    if amount.unit == "mana" and story.actions and all(each.using == "mana" for each in story.actions):
        return replace(clause, verb="get", subject=Person(story.speaker.word), objects=(amount,))
    if amount.unit == "damage" and _is_one_blow(story):
        return replace(clause, verb="deal", objects=(), passive=True)
    return None


@RESTATEMENTS.of("go", "be", "put")
def _there_or_exile(story: Story, clause: Clause) -> Clause | None:
    if isinstance(clause.subject, Quantity) and clause.subject.asked and clause.objects == (Pronoun("it"),):
        return _how_much_is_that(story, clause, clause.subject)
    things = as_thing(clause.subject)
    if clause.verb == "be" and things.determiner == "how many" and not clause.objects and _IN_PLAY in clause.adjuncts:
        rest = tuple(each for each in clause.adjuncts if each != _IN_PLAY)
        return Clause(
            "have",
            subject=things.owner or Person("both"),
            objects=(replace(things, owner=None),),
            adjuncts=rest,
            asked=True,
        )
    if not any(isinstance(each, Place) and each.end == "or exile" for each in phrases_in(clause)):
        return _ends_up(story, clause) if clause.verb == "go" else None
    times = tuple(each for each in clause.adjuncts if not isinstance(each, Prep))
    return Clause("describe", objects=(Attribute("zone", clause.subject),), adjuncts=times, asked=True)


def _is_one_blow(story: Story) -> bool:
    """All the damage in the story goes the same way."""
    aimed = len(story.actions) == 1 and len(story.actions[0].targets or ()) == 1
    attack = {each.do for each in story.actions} == {"attack"} and not story.mentions("when[^.]*deals? [^.]*to")
    return attack or (aimed and len(re.findall("deals", story.latest.text if story.latest else "")) == 1)


def _ends_up(story: Story, clause: Clause) -> Clause | None:
    """ "Does it end up face down?", "do they end up with two cards in hand?" """
    had = [each for each in clause.adjuncts if isinstance(each, Prep) and each.word == "with"]
    if not says(story, "(ends?|winds?) up"):
        return None
    if len(had) == 1 and not clause.objects:
        rest = tuple(each for each in clause.adjuncts if each is not had[0])
        return replace(clause, verb="have", objects=(had[0].phrase,), adjuncts=rest)
    return replace(clause, verb="be") if clause.objects else None


@RESTATEMENTS.of("return")
def _goes_back(story: Story, clause: Clause) -> Clause | None:
    """A creature that returns itself goes to a hand, and one that was taken goes back to its owner."""
    any_one = clause.mood == "must" and len(clause.objects) == 1 and as_thing(clause.objects[0]).determiner == "a"
    if (revival := _revival(story, clause)) is not None:
        return replace(clause, adjuncts=tuple(each for each in clause.adjuncts if each is not revival))
    hands = [
        each for each in clause.adjuncts if isinstance(each, Prep) and getattr(each.phrase, "zone", None) is Zone.HAND
    ]
    if any_one and hands and not story.mentions("graveyard|exile") and as_thing(clause.objects[0]).noun != "card":
        return replace(clause, verb="bounce", adjuncts=tuple(each for each in clause.adjuncts if each not in hands))
    if (any_one or clause.objects == (Pronoun("itself"),)) and not any(
        isinstance(each, Prep) for each in clause.adjuncts
    ):
        to_hand = story.mentions(r"return [^.]*hand") and not story.mentions(r"return [^.]*battlefield")
        return replace(clause, verb="bounce") if to_hand else None
    taken = story.mentions("gain control|you control enchanted") and len(story.actions) == 1
    if not taken or clause.objects or clause.subject is None or referents.may_be_person(clause.subject, story):
        return None
    if not clause.adjuncts or not all(isinstance(each, Moment) for each in clause.adjuncts):
        return None
    if story.mentions("exile|sacrifice|graveyard|hand"):
        return None
    return replace(clause, adjuncts=(Prep("to", Person("owner", clause.subject)), *clause.adjuncts))


def _revival(story: Story, clause: Clause) -> Prep | None:
    """ "With undying" adds nothing where nothing else could bring it back."""
    for each in (each for each in clause.adjuncts if isinstance(each, Prep) and each.word in ("with", "from")):
        keyword = powers.keyword_in(each.phrase)
        ways = set(re.findall("undying|persist|return", re.sub(r"\(.*?\)", "", story.cards_text)))
        if keyword is not None and ways == {keyword.name}:
            return each
    return None


@RESTATEMENTS.of("turn")
def _turns_into(story: Story, clause: Clause) -> Clause | None:
    """Of a card that changes what is already there. Any one of several things will do."""
    card = as_thing(source_in(clause.subject or Pronoun("it"))).card
    if card is None or clause.mood or len(clause.objects) != 1 or [*map(word_of, clause.adjuncts)] != ["to"]:
        return None
    if not any(isinstance(part, Modify) for each in _printed(story, card) for part in walk(each)):
        return None
    made = replace(clause, verb="make")
    for each in (*clause.objects, *(getattr(each, "phrase", None) for each in clause.adjuncts)):
        if isinstance(each, Thing) and each.plural and not each.count and not story.items:
            made = substituted(made, each, replace(each, plural=False))
    return made


def _printed(story: Story, card: int) -> tuple[Ability, ...]:
    return compile_card(story.mentioned[card].card).default.abilities


@RESTATEMENTS.of("copy")
def _copies_by_itself(story: Story, clause: Clause) -> Clause | None:
    """Whether a permanent whose one ability copies spells copies one is whether that triggers it."""
    card = as_thing(clause.subject).card
    if card is None or clause.mood or clause.passive or story.actions or len(clause.objects) != 1 or clause.adjuncts:
        return None
    triggers = [each for each in _printed(story, card) if isinstance(each, Triggered)]
    if len(triggers) != 1 or not workings.nodes(triggers[0], Copy):
        return None
    return replace(clause, verb="trigger", subject=clause.objects[0], objects=(as_thing(clause.subject),))


@RESTATEMENTS.of("save", "survive")
def _is_safe(story: Story, clause: Clause) -> Clause | None:
    """ "Am I safe from that?" is asked of the one card that might see to it."""
    threatened = [word_of(each) for each in clause.adjuncts] == ["from"] and clause.passive == (clause.verb == "save")
    if not threatened or clause.objects or not isinstance(clause.subject, Person) or story.actions:
        return None
    shields = [item for item in story.items if item.named and bearings.standing(item)]
    if len(shields) != 1:
        return None
    return replace(clause, verb="save", subject=Pronoun(shields[0].label), objects=(clause.subject,), passive=False)


@RESTATEMENTS.of("stay attached")
def _is_still_on(story: Story, clause: Clause) -> Clause | None:
    host = next((each for each in clause.adjuncts if isinstance(each, Prep) and each.word == "to"), None)
    if host is None or clause.objects:
        return None
    return replace(clause, objects=(host.phrase,), adjuncts=tuple(each for each in clause.adjuncts if each is not host))


@RESTATEMENTS.of("scry")
def _scries(story: Story, clause: Clause) -> Clause | None:
    asked = clause.objects == (Thing(noun="card", plural=True, determiner="how many"),)
    return replace(clause, objects=(Quantity("", asked="how many"),)) if asked else None


@RESTATEMENTS.of("use", "stop")
def _uses_it_to_stop(story: Story, clause: Clause) -> Clause | None:
    """ "Can I use A to stop B?" is "does A stop B?", if A is aimed at nothing and so leaves nothing to try."""
    if clause.mood != "can" or clause.subject != Person("you") or story.actions:
        return None
    match clause:
        case Clause("use", objects=(Thing() as tool,), adjuncts=(Linked("to", (Clause("stop") as aim,)),)):
            pass
        case Clause("stop", adjuncts=(*rest, Prep("with", Thing() as tool))):
            aim = replace(clause, adjuncts=tuple(rest))
        case _:
            return None
    if tool.card is None or re.search("(?i)target|enchant |equip", story.face(tool.card).oracle_text):
        return None
    return replace(aim, subject=replace(tool, owner=Person("you")), mood="", asked=True)


@RESTATEMENTS.of("have")
def _has_it_from(story: Story, clause: Clause) -> Clause | None:
    given = len(clause.objects) == 1 and (
        as_thing(clause.objects[0]).keywords or is_quantity(clause.objects[0], "boost")
    )
    return replace(clause, verb="get") if given and [*map(word_of, clause.adjuncts)] == ["from"] else None


@RESTATEMENTS.of("make")
def _makes_it_trigger(story: Story, clause: Clause) -> Clause | None:
    match clause.objects:
        case (AbilityOf(Thing() as source, ("triggered",)),) if (
            story.actions and not clause.adjuncts and not clause.mood
        ):
            return replace(clause, verb="trigger", objects=(source,))
    return None


@RESTATEMENTS.of("begin")
def _starts_with(story: Story, clause: Clause) -> Clause | None:
    return replace(clause, verb="enter") if any(word_of(each) == "with" for each in clause.adjuncts) else None


@RESTATEMENTS.of("evolve")
def _evolves(story: Story, clause: Clause) -> Clause:
    return replace(clause, verb="trigger", subject=AbilityOf(clause.subject, ("evolve",)))


@RESTATEMENTS.of("keep", "stay")
def _gets_to_keep(story: Story, clause: Clause) -> Clause | None:
    if any(is_quantity(each, "counter") for each in clause.objects) and says(story, "all") and story.mentions("remove"):
        raise Unclear("ask how many counters it has")
    if clause.verb == "keep" and isinstance(clause.subject, Person):
        clause = replace(clause, adjuncts=tuple(each for each in clause.adjuncts if each != _IN_PLAY))
    return replace(clause, mood="") if clause.mood == "can" and (clause.verb == "keep" or story.actions) else clause


@RESTATEMENTS.of("persist")
def _persists(story: Story, clause: Clause) -> Clause:
    return replace(clause, verb="return")


@RESTATEMENTS.of("occur", "resolve")
def _happens(story: Story, clause: Clause) -> Clause | None:
    """ "Does the damage happen?", "does the ability happen?" """
    if is_quantity(clause.subject, "damage") and not clause.objects:
        through = clause.verb == "resolve" and any(item.role == "blocker" for item in story.items)
        return replace(clause, verb="trample over") if through else replace(clause, verb="deal", passive=True)
    if clause.subject == Quantity("life") and says(story, "life ?gain") and story.text.first_person:
        own = [item for item in story.items if item.says("you gain")]
        return (
            replace(clause, verb="gain", subject=Person(own[0].holder.word), objects=(Quantity("life"),))
            if len(own) == 1
            else None
        )
    return replace(clause, verb="resolve") if isinstance(clause.subject, AbilityOf) else None


@RESTATEMENTS.of("affect")
def _works_or_is_affected(story: Story, clause: Clause) -> Clause | None:
    """ "Does it work through that?", "is it affected by summoning sickness?" """
    if not clause.objects and says(story, "through") and [word_of(each) for each in clause.adjuncts] == ["with"]:
        (obstacle,) = (each.phrase for each in clause.adjuncts if isinstance(each, Prep))
        return replace(clause, verb="get around", objects=(obstacle,), adjuncts=())
    sickness = Thing(states=("summoning sick",))
    if not clause.passive or Prep("by", sickness) not in clause.adjuncts:
        return None
    adjuncts = tuple(each for each in clause.adjuncts if each != Prep("by", sickness))
    arrival = (Linked("the turn", (Clause("play"),)),) * (not adjuncts and not story.actions)
    return replace(clause, verb="have", passive=False, objects=(sickness,), adjuncts=adjuncts + arrival)


@RESTATEMENTS.of("make the choice")
def _gets_to_choose(story: Story, clause: Clause) -> Clause:
    return replace(clause, mood="")


@RESTATEMENTS.of("reveal")
def _sees(story: Story, clause: Clause) -> Clause | None:
    """A card that "sees" another triggers because of it."""
    if as_thing(clause.subject).card is None or len(clause.objects) != 1 or clause.passive or story.actions:
        return None
    if "reveal" in story.face(as_thing(clause.subject).card or 0).oracle_text.lower():
        return None
    return replace(clause, verb="trigger", objects=(), adjuncts=(Prep("from", clause.objects[0]), *clause.adjuncts))


@RESTATEMENTS.of("trade")
def _both_die(story: Story, clause: Clause) -> Clause | None:
    fighters = tuple(Pronoun(item.label) for item in story.items if item.role)
    if len(fighters) != 2 or clause.subject != Pronoun("they"):
        return None
    return replace(clause, verb="die", subject=Group(fighters))


@RESTATEMENTS.of("be lethal")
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
