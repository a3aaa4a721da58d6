"""Questions that ask what something is, what it costs, or what happens."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.engine.trace import listed
from rules_core.english.asking import horizon, timing
from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Flag,
    Phrase,
    Pronoun,
    Quantity,
    is_quantity,
    members,
)
from rules_core.english.story import parties, qualities, referents, roles, telling, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Response, Story
from rules_core.english.story.verbs import ACTIONS, Meaning
from rules_core.model.casting import AlternativeCost
from rules_core.model.mana import ManaCost
from rules_core.model.terms import COLOR_NAMES, Step, Zone
from rules_core.scenario.questions.changes import ResolutionOrder, WhatHappens
from rules_core.scenario.questions.descriptions import Describe
from rules_core.scenario.questions.prices import Price
from rules_core.scenario.questions.provisos import OnlyIfSo
from rules_core.scenario.questions.standing import CountIn, Has
from rules_core.scenario.questions.tallies import Devotion, StormCount, ValueOfX
from rules_core.scenario.questions.verdicts import HowMany

VERBS = ("describe", "happen", "describe deaths", "describe order")


def applies(story: Story, clause: Clause) -> bool:
    return clause.verb in VERBS or _asks_cost(clause)


def _asks_cost(clause: Clause) -> bool:
    if clause.verb == "describe":
        return isinstance(clause.objects[0], Attribute) and clause.objects[0].name == "cost"
    asked = any(is_quantity(part, "mana", "") and (part.asked or clause.verb == "cost") for part in clause.objects)
    symbols = clause.verb == "cost" and any(isinstance(part, ManaCost) for part in clause.objects)
    return symbols or (asked and clause.verb in ("cost", "pay"))


def ask(story: Story, clause: Clause) -> None:
    with telling.scene(story, clause) as frame:
        if (
            clause.verb == "happen"
            and story.stop is None
            and story.actions
            and not story.settled
            and story.mentions("next end step")
        ):
            story.stop = (story.turn, Step.END)
            story.assume("play goes on to the end step")
        if _asks_cost(clause):
            cost(story, frame)
        elif clause.verb == "describe":
            attribute = frame.needed_object()
            assert isinstance(attribute, Attribute)
            _describe(story, attribute)
        elif not story.actions and story.stop is None:
            raise Unclear("the question doesn't say what happens first")
        elif clause.verb == "describe order":
            story.ask(ResolutionOrder())
        elif clause.subject in (None, Pronoun("everything")) or not _is_object(story, clause.subject):
            story.ask(WhatHappens())
        elif clause.subject is not None:
            found = referents.entities(story, clause.subject, Role(prominence=3))
            story.ask(WhatHappens(parties.party_of(story, found)))


def _is_object(story: Story, phrase: Phrase | None) -> bool:
    if isinstance(phrase, AbilityOf) and phrase.source is not None:
        referents.things(story, phrase.source, Role())
    return not isinstance(phrase, AbilityOf | Quantity)


def _describe(story: Story, attribute: Attribute) -> None:
    name, of = attribute.name, attribute.of or Pronoun("it")
    if name == "life":
        for actor in referents.players(story, attribute.of):
            qualities.assume_life(story, actor.party)
            story.ask(HowMany(Has(actor.party, "life"), f"{actor.possessive} life total is #", (actor.party,)))
        return
    if name in ("x", "storm count") or name.startswith("devotion"):
        story.ask(_tally(story, attribute))
        return
    if name.endswith("cost"):
        raise Unclear
    sized = name in ("size", "power", "toughness")
    fits: Callable[[Item], bool] = roles.permanent if name not in ("zone", "mana value", "colors") else roles.anything
    if sized and isinstance(of, Pronoun) and any(map(roles.creature, story.items)):
        standing = [item for item in story.items if roles.creature(item) and item.zone is Zone.BATTLEFIELD]
        fits = standing.__contains__ if standing else roles.creature
    now = story.settled or story.response is not None or (sized and timing.is_about_the_combat(story))
    now = now and (story.response is not None or not timing.waits_for_the_end(story))
    for part in members(of):
        items = referents.things(story, part, Role(story.speaker, fits=fits, prominence=3))
        party = parties.party(story, items)
        if name == "mana value" and not now and _is_meant_as_a_spell(story, items[0]):
            story.response, now = story.top, True
        if name == "zone" and story.actions and not now:
            horizon.look_ahead(story, Meaning(CountIn(party, Zone.BATTLEFIELD), party, "go", cue="."))
        if name in ("power", "toughness"):
            story.ask(HowMany(Has(party, name), f"{party.name}'s {name} is #", (party,)), now=now)
        elif name == "loyalty":
            story.ask(HowMany(Has(party, "counter", name), f"{party.name} has # loyalty", (party,)))
        else:
            story.ask(Describe(party, name), now=now)


def _is_meant_as_a_spell(story: Story, item: Item) -> bool:
    """The mana value of an instant or sorcery that has just been cast is asked of it on the stack, where X counts."""
    on_top = item is story.latest and story.top == Response(item.label)
    return item.is_spell and on_top and story.stop is None and not story.answers


def _tally(story: Story, attribute: Attribute) -> HowMany:
    name, _, colors = attribute.name.partition(" ")
    if name == "devotion":
        actor = referents.player(story, attribute.of)
        words = listed(COLOR_NAMES[color] for color in colors)
        return HowMany(Devotion(actor.party, tuple(colors)), f"{actor.possessive} devotion to {words} is #")
    if not story.actions:
        raise Unclear("the question doesn't say what happens first")
    if name == "storm":
        return HowMany(StormCount(), "the storm count is #")
    having = [item for item in story.items if item.says(r"\bx\b")]
    if len(having) != 1:
        raise Unclear("I can't tell which X is meant")
    party = parties.party(story, having)
    return HowMany(ValueOfX(party), "X is #", (party,))


def cost(story: Story, frame: Frame) -> None:
    """ "How much does it cost to cast it?": the action is written, and then turned into the ask."""
    what = frame.object()
    if frame.objects:
        raise Unclear
    subject = what.of if isinstance(what, Attribute) else frame.subject if frame.verb == "cost" else frame.prep("for")
    guess = what.count if isinstance(what, Quantity) and not what.more else None
    guess = what.value() if isinstance(what, ManaCost) else guess
    if isinstance(what, Quantity) and (what.unit not in ("mana", "") or (not what.asked and guess is None)):
        raise Unclear
    if isinstance(what, Quantity) and what.kind and what.asked:
        raise Unclear("I can tell how much mana it costs, but not of which colors: ask how much")
    purpose = frame.linked("to")
    if subject is None and purpose is None and frame.verb == "pay":
        subject = _just_cast(story, frame)
    clause = purpose.clauses[0] if purpose else Clause("activate" if isinstance(subject, AbilityOf) else "cast")
    if clause.verb not in ("cast", "play", "activate", "equip", "use", "cycle") or not (clause.objects or subject):
        raise Unclear
    adjuncts, frame.adjuncts = (*clause.adjuncts, *frame.adjuncts), []
    inner = Frame(replace(clause, objects=clause.objects or (subject or Pronoun("it"),), adjuncts=adjuncts))
    last = story.actions[-1] if story.actions else None
    if Flag("again") in adjuncts and last is None and not story.items:
        raise Unclear("say what happened the first time")
    target = inner.objects[0]
    if (
        last is not None
        and last is story.script[-1]
        and story.latest
        and last.do == "cast"
        and not adjuncts
        and (target in (Pronoun("it"), Pronoun(story.latest.label)) or referents.names(story, target, story.latest))
    ):
        entry = last
    else:
        ACTIONS[clause.verb](story, inner)
        inner.finish()
        entry = story.script[-1]
    assert story.latest is not None
    printed = story.latest.traits.mana_cost
    if (
        isinstance(what, ManaCost)
        and what.symbols
        and sorted(what.symbols) != sorted(printed.symbols if printed else ())
    ):
        raise Unclear("I can tell how much mana it costs, but not of which colors: ask how much")
    if (
        isinstance(what, Quantity)
        and what.kind
        and guess
        and (printed.symbols if printed else ()).count(what.kind) < guess
    ):
        raise Unclear("I can tell how much mana it costs, but not of which colors: ask how much")
    if entry.do == "cast" and entry.using is None:
        _doubt_the_way(story, story.latest, guessed=guess is not None)
    story.script[-1] = replace(entry, do="ask", ask=Price(entry, story.latest.name, guess), decisions={})
    story.answers += 1


def _just_cast(story: Story, frame: Frame) -> Phrase | None:
    """What "how much do I pay?" is asked of, if no card asks for any other payment."""
    last = story.actions[-1] if story.actions else None
    if last is None or last.do != "cast" or story.latest is None or story.mentions(r"\bward\b|unless"):
        return None
    if any(item.says("may pay") for item in story.items if item is not story.latest):
        return None
    return Pronoun(story.latest.label) if last.player == referents.player(story, frame.subject).name else None


def _doubt_the_way(story: Story, spell: Item, *, guessed: bool) -> None:
    """The question may mean an alternative cost that it doesn't name."""
    others = [each for each in workings.statics(spell, AlternativeCost) if each.zone in (None, Zone.HAND)]
    if len(story.actions) > 1 and others:
        raise Unclear(f"say for which of its costs {spell.name} is cast")
    if guessed and others:
        story.asks.append(OnlyIfSo(f"Say for which of its costs {spell.name} is cast."))
