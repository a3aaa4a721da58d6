""" "Does it count itself?", "do tokens count towards it?": whether something fits what an ability counts."""

from dataclasses import replace

from rules_core.english.reading.tree import Clause, Pronoun, as_thing, source_in
from rules_core.english.story import parties, powers, props, prospects, referents, telling, workings
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Ability, Activated, Triggered
from rules_core.model.amounts import ManaSymbols, NumberOf, Stat, Variety
from rules_core.model.effects import Sacrifice
from rules_core.model.filters import CostIncludes, all_of, any_of
from rules_core.model.node import Filter, children, walk
from rules_core.model.selectors import Each
from rules_core.model.terms import Zone
from rules_core.scenario.questions.counting import Counts
from rules_core.scenario.questions.verdicts import Whether


def applies(story: Story, clause: Clause) -> bool:
    return clause.verb in ("count", "count towards") and len(clause.objects) == 1 and not clause.mood


def ask(story: Story, clause: Clause) -> None:
    with telling.scene(story, clause) as frame:
        one, other = frame.subject or Pronoun("it"), frame.needed_object()
        counter, counted = (one, other) if frame.verb == "count" else (other, one)
        source = referents.one(story, source_in(counter), Role(story.speaker, prominence=3))
        ability, test = _what_it_counts(source)
        if story.actions:
            raise Unclear("ask how much it comes to")
        if counted == Pronoun("itself"):
            item = source
            if source.is_spell or _is_gone_by_then(ability):
                raise Unclear("ask how much it comes to")
        else:
            wanted = props.sketch(test)
            holder = story.opponent(source.holder) if wanted.own is False else source.holder
            phrase = replace(as_thing(counted), plural=False) if as_thing(counted).plural else counted
            item = referents.one(story, phrase, Role(holder, zone=wanted.zone or Zone.BATTLEFIELD, new=True))
            if wanted.zone is not item.zone or (
                item.placement and item.placement.token and item.zone is not Zone.BATTLEFIELD
            ):
                raise Unclear
    if prospects.changes_shape(item):
        raise Unclear(f"say what {item.name} is at the time, and ask how much it comes to")
    if not item.named and any(isinstance(part, CostIncludes) for part in walk(test)):
        raise Unclear("name the card")
    cost = item.traits.mana_cost
    if cost and any("/" in each for each in cost.symbols) and any(isinstance(p, CostIncludes) for p in walk(test)):
        raise Unclear("ask what the devotion is")
    party, what = parties.party(story, [source]), parties.party(story, [item])
    name = "itself" if item is source else what.name
    claim = Counts(party, what, test, ability.text)
    story.ask(Whether(claim, f"{party.name} counts {name}", f"{party.name} doesn't count {name}", (party, what)))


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
