""" "Does it count itself?", "do tokens count towards it?": whether something fits what an ability counts."""

from dataclasses import replace

from rules_core.engine.trace import with_article
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Attribute,
    Clause,
    Linked,
    Phrase,
    Prep,
    Pronoun,
    Some,
    Thing,
    as_thing,
    source_in,
)
from rules_core.english.story import parties, powers, props, prospects, referents, staging, telling, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Ability, Activated, Triggered
from rules_core.model.amounts import ManaSymbols, NumberOf, Stat, Variety
from rules_core.model.effects import Sacrifice
from rules_core.model.filters import CostIncludes, HasType, Named, Shares, all_of, any_of
from rules_core.model.node import Filter, children, walk
from rules_core.model.selectors import Chosen, Each, Target
from rules_core.model.terms import Zone
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.scenario.questions.counting import Counts
from rules_core.scenario.questions.verdicts import Whether

_SIZES = ("size", "power", "toughness")


def applies(story: Story, clause: Clause) -> bool:
    if clause.verb == "count" and not clause.objects and not story.actions:
        kind, card = (
            next((a.phrase for a in clause.adjuncts if isinstance(a, Prep) and a.word == w), None)
            for w in ("as", "for")
        )
        return _is_a_type(story, kind) and as_thing(card).card is not None and not clause.mood
    return clause.verb in ("count", "count towards") and len(clause.objects) == 1 and not clause.mood


def _is_a_type(story: Story, phrase: Phrase | None) -> bool:
    return bool(_types(story, phrase))


def _types(story: Story, phrase: Phrase | None) -> tuple[str, ...]:
    """Those of "an artifact" or "a Swamp"."""
    thing = as_thing(phrase)
    if thing.card is not None and (name := story.face(thing.card).name) in BASIC_LAND_TYPES:
        thing = replace(thing, card=None, noun=name, kinds=(*thing.kinds, name))
    return thing.kinds if thing == Thing(noun=thing.noun, kinds=thing.kinds, determiner="a") else ()


def _counts_as(story: Story, frame: Frame) -> None:
    """ "Does it count as a Swamp for that card?" is whether it is one, if that is all that the card asks."""
    kinds, card = _types(story, frame.prep("as")), frame.prep("for")
    assert card is not None
    source = referents.one(story, card, Role(story.speaker, prominence=0))
    wanted = [
        (each, part.filter)
        for each in workings.abilities(source)
        for part in powers.parts(each)
        if isinstance(part, Each | Target | Chosen)
    ]
    asking = [(each, test) for each, test in wanted if set(kinds) <= set(workings.kinds_in(test))]
    if not asking or any("Basic" in workings.kinds_in(test) and "Basic" not in kinds for _, test in asking):
        raise Unclear(f"I can't tell what {source.name} counts")
    known = len(story.items)
    item = referents.one(story, frame.subject or Pronoun("it"), Role(story.speaker, prominence=3).without(source))
    ability, test = asking[0]
    zone = props.sketch(test).zone or Zone.LIBRARY
    if item.placement is None or prospects.changes_shape(item) or (item.card and len(item.card.faces) > 1):
        raise Unclear(f"say what {item.name} is at the time, and ask how much it comes to")
    if item in story.items[known:] and not as_thing(frame.subject).details and not item.placement.token:
        staging.start_in(item, Zone.HAND if item.is_spell and zone is Zone.BATTLEFIELD else zone)
    party, what = parties.party(story, [source]), parties.party(story, [item])
    words = f"as {with_article(' '.join(kinds))} for {party.name}"
    claim = Counts(party, what, all_of(*map(HasType, kinds)), ability.text)
    story.ask(Whether(claim, f"{what.name} counts {words}", f"{what.name} doesn't count {words}", (party, what)))


def _counter(story: Story, frame: Frame, phrase: Phrase) -> Phrase:
    """An ability word stands for the card that has it, and "for its power" only says why it counts."""
    words = {as_thing(phrase).noun, *(as_thing(getattr(each, "phrase", None)).noun for each in frame.adjuncts)}
    having = {
        story.face(at).name: at
        for at in range(len(story.mentioned))
        if any(word and f"{word} —" in story.face(at).oracle_text.lower() for word in words)
    }
    if as_thing(phrase).card is None and len(having) == 1:
        (at,) = having.values()
        return frame.prep("on|for", lambda each: as_thing(each).card == at) or Thing(at)
    if having:
        frame.prep("for|to", lambda each: as_thing(each).card is None and as_thing(each).noun in words)
    frame.prep("for", lambda each: isinstance(each, Attribute) and each.name in _SIZES and each.of == Pronoun("it"))
    return phrase


def ask(story: Story, clause: Clause) -> None:
    if clause.objects in ((Pronoun("itself"),), (Pronoun("themselves"),)) and not story.actions:
        rest = tuple(each for each in clause.adjuncts if not _is_its_own_occasion(each))
        clause = replace(clause, objects=(Pronoun("itself"),), adjuncts=rest)
    with telling.scene(story, clause) as frame:
        if not frame.objects:
            _counts_as(story, frame)
            return
        one, other = frame.subject or Pronoun("it"), frame.needed_object()
        counter, counted = (one, other) if frame.verb == "count" else (other, one)
        source = referents.one(story, source_in(_counter(story, frame, counter)), Role(story.speaker, prominence=3))
        ability, test = _what_it_counts(source)
        frame.prep("as", lambda each: _is_one_of_them(story, each, test))
        frame.prep("for", lambda each: isinstance(each, AbilityOf) and each.source == Pronoun("it"))
        if story.actions:
            raise Unclear("ask how much it comes to")
        if counted == Pronoun("itself"):
            item = source
            if source.is_spell or _is_gone_by_then(ability):
                raise Unclear("ask how much it comes to")
        else:
            wanted = props.sketch(test)
            holder = story.opponent(source.holder) if wanted.own is False else source.holder
            phrase = _one_of(as_thing(counted), wanted.kinds) if as_thing(counted).plural else counted
            item = referents.one(story, phrase, Role(holder, zone=wanted.zone or Zone.BATTLEFIELD, new=True))
            if wanted.zone is not item.zone or (
                item.placement and item.placement.token and item.zone is not Zone.BATTLEFIELD
            ):
                raise Unclear
    if prospects.changes_shape(item):
        raise Unclear(f"say what {item.name} is at the time, and ask how much it comes to")
    if not item.named and any(isinstance(part, CostIncludes | Named | Shares) for part in walk(test)):
        raise Unclear("name the card")
    cost = item.traits.mana_cost
    if cost and any("/" in each for each in cost.symbols) and any(isinstance(p, CostIncludes) for p in walk(test)):
        raise Unclear("ask what the devotion is")
    party, what = parties.party(story, [source]), parties.party(story, [item])
    name = "itself" if item is source else what.name
    claim = Counts(party, what, test, ability.text)
    story.ask(Whether(claim, f"{party.name} counts {name}", f"{party.name} doesn't count {name}", (party, what)))


def _is_its_own_occasion(adjunct: Adjunct) -> bool:
    """ "When it enters" only says which ability does the counting."""
    event = adjunct.clauses[0] if isinstance(adjunct, Linked) and adjunct.word == "when" else Clause("")
    return event.verb in ("enter", "attack", "make", "create") and event.subject in (Pronoun("it"), Pronoun("he"))


def _is_one_of_them(story: Story, phrase: Phrase, test: Filter) -> bool:
    """ "As one of the seven Plains" only repeats what is counted."""
    among = as_thing(phrase.among) if isinstance(phrase, Some) and phrase.count == 1 else Thing()
    kinds = _types(story, Thing(among.card, among.noun, among.kinds, determiner="a")) if among.headed else ()
    return bool(kinds) and set(kinds) <= set(workings.kinds_in(test))


def _one_of(things: Thing, kinds: list[str]) -> Thing:
    """Of mere "cards", it is whose they are or where that is asked."""
    one = replace(things, plural=False, determiner="a" * (things.owner is None))
    return replace(one, kinds=tuple(kinds) or ("Sorcery",)) if one.noun == "card" and not one.kinds else one


def _what_it_counts(item: Item) -> tuple[Ability, Filter]:
    found: dict[Filter, Ability] = {}
    for ability in workings.abilities(item):
        for part in powers.parts(ability):
            groups = [each for each in children(part) if isinstance(each, Each)]
            if groups and isinstance(part, ManaSymbols):
                found[all_of(groups[0].filter, any_of(*map(CostIncludes, part.colors)))] = ability
            elif groups and isinstance(part, NumberOf | Stat | Variety):
                found[groups[0].filter] = ability
    if len(found) != 1:
        raise Unclear(f"I can't tell what {item.name} counts")
    ((test, ability),) = found.items()
    return ability, test


def _is_gone_by_then(ability: Ability) -> bool:
    """Whether the ability counts at a time when its own card isn't on the battlefield."""
    leaves = isinstance(ability, Triggered) and any(Zone.BATTLEFIELD in each.origin for each in ability.events)
    costs = [part for cost in ability.costs for part in walk(cost)] if isinstance(ability, Activated) else []
    return leaves or Zone.BATTLEFIELD not in ability.zones or any(isinstance(part, Sacrifice) for part in costs)
