"""The targets of a spell or ability."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Attribute,
    Clause,
    Group,
    Linked,
    Mode,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Some,
    Thing,
    as_thing,
    is_place,
    is_quantity,
    members,
)
from rules_core.english.story import (
    casting,
    choosing,
    gaps,
    parties,
    paying,
    props,
    purposes,
    referents,
    roles,
    stacking,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import by_doing, find_prep
from rules_core.english.story.roles import Role, target_role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.model.abilities import Triggered
from rules_core.model.events import Kind
from rules_core.model.selectors import Chosen, Each
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Targets
from rules_core.scenario.questions.options import TargetsOnly

_THIRD_PERSON = (Pronoun("they"), Pronoun("he"))


def read_targets(story: Story, frame: Frame, deed: Deed) -> None:
    """The details that bear on when the action is taken, or that must be labelled before it: its targets."""
    purposes.choose_mode(frame, deed)
    if deed.casts and choosing.only_copies(deed.source) and (model := frame.prep("on")):
        frame.adjuncts.append(by_doing("copy", model))
    for each in purposes.clauses_of(frame) if deed.casts and choosing.only_copies(deed.source) else ():
        for model in (part for part in each.clauses[0].objects if as_thing(part).details):
            referents.things(story, model, Role(deed.actor, prominence=0))  # What is told of it comes first.
    if deed.targets_itself and workings.targets(deed.effect) and not workings.nodes(deed.effect, Chosen):
        frame.adjuncts = [_as_targeting(deed, each) for each in frame.adjuncts]
    _one_for_every_target(story, frame, deed)
    if workings.targets(deed.effect):
        frame.adjuncts = [part for each in frame.adjuncts for part in _without_the_target(each)]
    while number := frame.prep("with|on|at", _is_number_of_targets):
        _so_many_targets(story, deed, number)
    while aimed := frame.prep("on|at|against|to", lambda phrase: not isinstance(phrase, Quantity | Attribute)):
        if deed.casts and story.trying is None and _takes_in(story, deed, aimed):
            continue
        if not deed.casts and deed.effect is not None and not workings.targets(deed.effect) and deed.source.named:
            raise Unclear(f"that ability of {deed.source.name} has no target")
        target(story, deed, aimed)
    if deed.entry is not None and deed.source.is_a("Equipment"):
        frame.adjuncts = [_aimed_by_purpose(story, deed, each) for each in frame.adjuncts]
    verbs = ("target", "enchant") if deed.casts and deed.source.is_a("Aura") else ("target",)
    while linked := frame.take(Linked, lambda each: each.word in ("by", "to") and each.clauses[0].verb in verbs):
        inner = Frame(linked.clauses[0])
        targeting(story, inner, deed)
        frame.adjuncts += inner.adjuncts
    if deed.entry is not None:
        frame.adjuncts = [_aimed_by_purpose(story, deed, each) for each in frame.adjuncts]


def _one_for_every_target(story: Story, frame: Frame, deed: Deed) -> None:
    """ "Choosing it for both targets", "with all three targets on it"."""
    wanted = workings.targets(deed.effect)
    if len(wanted) < 2 or any(each.count != 1 for each in wanted) or workings.modes(deed.effect):
        return

    def is_all(phrase: Phrase) -> bool:
        among, count = (phrase.among, phrase.count) if isinstance(phrase, Some) else (phrase, as_thing(phrase).count)
        every = count == len(wanted) or (count is None and as_thing(among).determiner == "all")
        return (
            as_thing(among).noun == "target"
            and every
            and (isinstance(phrase, Some) or as_thing(phrase).determiner == "all")
        )

    choice = frame.take(Linked, lambda each: bool(find_prep(Frame(each.clauses[0]), "for|as", is_all)))
    what = Frame(choice.clauses[0]).object() if choice else frame.prep("on") if frame.prep("with", is_all) else None
    if what is not None:
        item = referents.one(story, what, target_role(story, deed.actor, deed.source))
        frame.adjuncts.append(Prep("on", Group((Pronoun(item.label),) * len(wanted))))


def _takes_in(story: Story, deed: Deed, phrase: Phrase) -> bool:
    """A spell is said to be cast "on" the permanents that it affects without targeting, or whose player it targets."""
    thing, wanted = as_thing(phrase), workings.targets(deed.effect)
    sweeps = deed.source.is_spell and deed.source.named and bool(workings.nodes(deed.effect, Each))
    if not sweeps or not thing.headed or thing.owner is None or workings.sorts(wanted) - {"player"} or not story.casual:
        return False
    if deed.source.says("overload|bestow|splice|choose|awaken") or (wanted and not thing.plural):
        return False
    items = referents.things(story, phrase, Role(deed.actor, fits=roles.permanent, prominence=3))
    if wanted:
        _aim(story, deed, items[0].holder.name)
    return True


def _as_targeting(deed: Deed, adjunct: Adjunct) -> Adjunct:
    """The permanents that are "chosen" for a spell that has only targets to choose are those."""
    clause = adjunct.clauses[0] if isinstance(adjunct, Linked) and adjunct.word == "by" else None
    if clause is None or clause.verb != "choose" or len(clause.objects) != 1 or deed.source.says("choose"):
        return adjunct
    things = [as_thing(each) for each in members(clause.objects[0])]
    definite = all(each.headed and (each.card is not None or each.owner) for each in things)
    return Linked("by", (replace(clause, verb="target"),)) if definite and "object" in _sorts(deed) else adjunct


def _without_the_target(adjunct: Adjunct) -> list[Adjunct]:
    """In "paying 4 life on their creature", the last words go with the spell."""
    clause = adjunct.clauses[0] if isinstance(adjunct, Linked) and adjunct.word == "by" else None
    if clause is None or clause.verb != "pay" or not any(is_quantity(each, "life", "mana") for each in clause.objects):
        return [adjunct]
    aims = [each for each in clause.adjuncts if isinstance(each, Prep) and each.word in ("on", "at")]
    rest = tuple(each for each in clause.adjuncts if each not in aims)
    return [Linked("by", (replace(clause, adjuncts=rest),)), *aims]


def _is_number_of_targets(phrase: Phrase | None) -> bool:
    thing = as_thing(phrase)
    return phrase == Pronoun("nothing") or (
        thing.noun == "target" and (thing.determiner == "no" or thing.count is not None)
    )


def _so_many_targets(story: Story, deed: Deed, what: Phrase | None, *, negated: bool = False) -> None:
    """ "With no targets", "just one target", "without targeting a creature"."""
    what = what.among if isinstance(what, Some) else what
    thing, party = as_thing(what), None
    if thing.headed and thing.noun != "target":
        if thing.card is not None or thing.determiner == "the":
            raise Unclear
        holder = referents.player(story, thing.owner) if thing.owner else None
        party = parties.describe(story, replace(thing, owner=None), holder)
    elif what not in (None, Pronoun("everything"), Pronoun("nothing")) and thing.noun != "target":
        raise Unclear
    count = 0 if negated else thing.count or 0
    if deed.entry is None or not deed.targets_itself or (negated and thing.count):
        raise Unclear
    if count > 1:
        wanted = workings.targets(deed.effect)
        if len(wanted) != 1 or any(item is not deed.source for item in story.items):
            raise Unclear
    for target in workings.targets(deed.effect)[:1] if count else ():
        gaps.make_up(story, deed, target, count)
    story.require(TargetsOnly(parties.party(story, [deed.source]), count, party), "")
    words = f"without targeting {party.name}" if party else f"with {count or 'no'} target{'s' * (count != 1)}"
    story.wording = f"use {deed.source.name} {words}"


def _aimed_by_purpose(story: Story, deed: Deed, linked: Adjunct) -> Adjunct:
    """In "to destroy it", where the card destroys its one target, that is the target."""
    if not isinstance(linked, Linked) or linked.word not in ("by", "to") or not deed.entry or deed.entry.targets:
        return linked
    clause, effect = linked.clauses[0], purposes.effect_meant(deed)
    if not deed.targets_itself:
        aimed = [each for each in workings.effects_of(deed.source) if workings.targets(each)]
        on_stack = _sorts(deed) <= {"spell", "ability"}
        effect = aimed[0] if len(aimed) == 1 and (on_stack or story.trying is not None) else None
    caused = next((each for each in clause.adjuncts if isinstance(each, Linked) and clause.verb == "cause"), None)
    spell = caused.clauses[0].subject if caused and caused.clauses[0].verb == "target" else None
    if spell is not None and workings.does(effect, "retarget"):
        target(story, deed, spell)
        return linked
    onto = find_prep(Frame(clause), "on|to") if clause.verb in ("put", "move") and len(clause.adjuncts) == 1 else None
    if onto is not None and deed.source.is_a("Equipment") and workings.does_to_its_target(effect, "attach"):
        return Linked("by", (Clause("target", "ing", objects=(onto.phrase,)),))
    what = _patient(clause)
    paid = linked.word == "by" and paying.doing(deed.costs or paying.costs_of(deed.source), clause.verb)
    verb = "retarget" if clause.verb == "steal" and workings.does(effect, "retarget") else clause.verb
    if what is None or paid or clause.negated or not workings.does_to_its_target(effect, verb):
        inner = tuple(_aimed_by_purpose(story, deed, each) for each in clause.adjuncts)
        return replace(linked, clauses=(replace(clause, adjuncts=inner),))
    sorts = workings.sorts(workings.targets(effect))
    if isinstance(what, Person) != (sorts == {"player"}) and not ("player" in sorts and "object" in sorts):
        return linked
    target(story, deed, what)
    item = purposes.aimed_at(story, deed)
    if item is None or isinstance(what, AbilityOf | Group) or clause.objects[:1] != (what,):
        return linked
    return replace(linked, clauses=(replace(clause, objects=(Pronoun(item.label), *clause.objects[1:])),))


def _patient(clause: Clause) -> Phrase | None:
    """What the clause says is acted on, if that is one thing."""
    what = clause.objects[0] if clause.objects else None
    if isinstance(what, Quantity):
        preps = (each for each in clause.adjuncts if isinstance(each, Prep) and each.word in ("to", "on", "from"))
        what = what.to or next((each.phrase for each in preps), None)
    vague = as_thing(what).plural or as_thing(what).noun == "card" or what == Pronoun("everything")
    placed = any(
        isinstance(each, Prep) and each.word in ("from", "in") and is_place(each.phrase) for each in clause.adjuncts
    )
    return None if vague or placed or not isinstance(what, Thing | Pronoun | Person | AbilityOf) else what


def targeting(story: Story, frame: Frame, deed: Deed) -> None:
    if frame.clause.negated or _is_number_of_targets(frame.objects[0] if frame.objects else None):
        _so_many_targets(story, deed, frame.object(), negated=frame.clause.negated)
        return
    means = frame.prep("with", lambda phrase: isinstance(phrase, AbilityOf | Mode))
    if isinstance(means, Mode):
        deed.decide("modes", *means.numbers)
    elif (means is None and _aims_another_trigger(story, deed)) or (
        isinstance(means, AbilityOf) and (deed.source.is_spell or not deed.targets_itself or "triggered" in means.which)
    ):
        named = means.source if isinstance(means, AbilityOf) else None
        source = referents.one(story, named, Role(prominence=0)) if isinstance(named, Thing) else None
        trigger = Deed(deed.actor, source or source_of_trigger(story, deed.source), deed.entry, targets_itself=False)
        target(story, trigger, frame.needed_object())
        deed.aims_trigger, deed.trigger_source = True, trigger.source
        return
    target(story, deed, frame.needed_object())


def _aims_another_trigger(story: Story, deed: Deed) -> bool:
    """A card with no target of its own is "cast targeting" what the trigger that it sets off targets."""
    aimless = not deed.targets_itself and not deed.source.says(r"\btarget")
    return aimless and source_of_trigger(story, deed.source) is not deed.source


def source_of_trigger(story: Story, default: Item) -> Item:
    pattern = r"(when|whenever|at the beginning)[^\n]*\btarget"
    return default if default.says(pattern) else next((i for i in reversed(story.items) if i.says(pattern)), default)


def target(story: Story, deed: Deed, phrase: Phrase) -> None:
    role = target_role(story, deed.actor, deed.source)
    if {props.sketch(each.filter).zone for each in workings.targets(deed.effect)} == {Zone.GRAVEYARD}:
        role = replace(role, zone=Zone.GRAVEYARD)
    for part in members(phrase):
        if isinstance(part, AbilityOf):
            story.response = stacking.ability(
                story, part, deed.actor if _own_only(deed) else story.opponent(deed.actor)
            )
            if story.response.to != "*":
                _aim(story, deed, story.response.to)
            continue
        if part == Pronoun("everything"):
            continue
        if part == Pronoun("itself") or (part == Pronoun("themselves") and _is_character(deed)):
            part = Pronoun(deed.source.label)
        elif part == Pronoun("it"):
            role = role.without(deed.source)
            role = of_the_type_wanted(story, deed.source, role)
        person = _means_the_other_player(story, deed, part)
        found: list[Actor | Item] = [story.opponent(deed.actor)]
        if not person:
            found = (
                [*referents.things(story, part, role)]
                if part in _THIRD_PERSON
                else referents.entities(story, part, role)
            )
        for each in found:
            if isinstance(each, Item) and each is not deed.source:
                _put_on_stack(story, deed, each)
            elif isinstance(each, Actor) and each is not deed.actor:
                story.victim = each
            _aim(story, deed, story.label(each) if isinstance(each, Item) else each.name)
        counted = part is phrase and as_thing(part).count == len(found) and len(workings.targets(deed.effect)) == 1
        counted &= as_thing(part).determiner != "a"
        if deed.targets_itself and story.trying is not None and ("only" in as_thing(part).states or counted):
            story.require(TargetsOnly(parties.party(story, [deed.source]), len(found)), "")
        if not deed.targets_itself:
            aimed = parties.party_of(story, found)
            story.require(
                Targets(Kind.TARGET, aimed, source=parties.party(story, [deed.source])), f"{aimed.name} is targeted"
            )
            deed.aims_trigger = True


def of_the_type_wanted(story: Story, source: Item, role: Role) -> Role:
    """The "it" that a card targets is something of a type that it can target, if there is such a thing."""
    phrases = re.findall(r"\btarget ((?:\w+,? ){0,4}\w+)", re.sub(r"\(.*?\)", "", source.text))
    if not phrases or source.says(r"any target|target (\w+ )?(permanent|player)"):
        return role
    words = set(" ".join(phrases).replace(",", "").split())

    def wanted(item: Item) -> bool:
        if "spell" in words:
            return item is story.latest
        return bool({kind.lower() for kind in item.traits.types} & words) or (
            "creature" in words and roles.creature(item)
        )

    found = [item for item in story.items if item is not source and not item.stand_in and wanted(item)]
    return replace(role, fits=found.__contains__) if found else role


def _means_the_other_player(story: Story, deed: Deed, phrase: Phrase) -> bool:
    """Whoever targets "them" or "her" doesn't target themselves."""
    if phrase not in _THIRD_PERSON or not deed.source.says("any target|(target|^enchant) (player|opponent)"):
        return False
    recent = next((each for each in reversed(story.focus) if each.keys() - {deed.source}), {})
    people = [item for item in recent if "Legendary" in item.traits.supertypes and item.holder is not deed.actor]
    if phrase == Pronoun("he") and people and deed.source.says("any target|or planeswalker"):
        ways = {f"that is {people[-1].name}": False, "that is the player": True}
        if people[-1].is_a("Planeswalker") or not story.unknown("who or what is targeted", ways):
            return False
    by_the_other_player = story.text.first_person and deed.actor.name != "you"
    return not by_the_other_player and referents.is_person(phrase, story) and not referents.plural_name_in_focus(story)


def _own_only(deed: Deed) -> bool:
    return any(props.sketch(each.filter).own for each in workings.targets(deed.effect))


def _is_character(deed: Deed) -> bool:
    """Whether "herself" is the card."""
    return not deed.source.is_spell and "player" not in _sorts(deed)


def _sorts(deed: Deed) -> set[str]:
    """What the deed, or else a trigger of its source, can target."""
    known = deed.effect is not None and deed.targets_itself
    effects = [purposes.effect_meant(deed)] if known else [*workings.effects_of(deed.source)]
    return workings.sorts(target for effect in effects for target in workings.targets(effect))


def _put_on_stack(story: Story, deed: Deed, item: Item) -> None:
    """Something that targets spells or abilities is a response to the one that it targets."""
    sorts = _sorts(deed)
    was_cast = item.used and item.placement is not None and item.placement.zone is not Zone.BATTLEFIELD
    in_play = item.zone is Zone.BATTLEFIELD and not was_cast and as_thing(item.introduced_by).noun != "spell"
    acts = bool(workings.effects_of(item)) and not item.is_a("Aura")
    only_a_spell = item.is_spell and not item.activated and not workings.all_nodes(item, Triggered)
    if sorts == {"ability"} and only_a_spell and story.trying is not None:
        if not item.used:
            casting.cast_unannounced(story, item)
        story.response = story.response or Response(item.label)
        return
    if "ability" in sorts and ("spell" not in sorts or (in_play and acts and (item.used or item.stated))):
        story.response = story.response or stacking.ability_of(story, item)
        return
    if "spell" not in sorts:
        return
    only_spells = sorts <= {"spell", "ability"}
    if story.trying is not None and not item.used and item.zone is Zone.BATTLEFIELD and item.starts_in is not item.zone:
        return  # It was put there without being cast, which is the point.
    unplaced = item.zone is Zone.HAND or (only_spells and not item.stated and not item.role)
    if not item.used and unplaced and only_spells and item.is_a("Land") and item.placement is not None:
        item.zone = item.placement.zone = Zone.HAND
        with stacking.meanwhile(story):
            casting.play_land(story, item.holder, item, Frame(Clause("play")))
        story.response = Response(item.label)
    elif not item.used and unplaced and not item.is_a("Land"):
        if story.settled and not story.actions:
            raise Unclear(f"I can't tell whether {item.name} is still on the stack")
        casting.cast_unannounced(story, item)
        was_cast = True
    counters = any(workings.does(each, "counter") for each in workings.effects_of(deed.source))
    if item.used and story.settled and (item.is_spell or only_spells or counters) and story.response is None:
        raise Unclear(f"I can't tell whether {item.name} is still on the stack")
    if was_cast and not story.settled and (item.is_spell or only_spells or story.response or item is story.latest):
        story.response = story.response or Response(item.label)


def _aim(story: Story, deed: Deed, name: str) -> None:
    if deed.targets_itself and deed.entry is not None:
        deed.entry.targets = (*(deed.entry.targets or ()), name)
    elif story.trying is None:
        deed.decide("targets", name)
