"""What clauses about damage claim."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Group,
    Person,
    Phrase,
    Pronoun,
    Quantity,
    Some,
    Thing,
    as_thing,
    is_pronoun,
    is_quantity,
    source_in,
)
from rules_core.english.story import activating, combat, parties, powers, referents, roles, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import bring_about, counted, number_words, says, spell_meant, tool_of
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.errors import Unsupported
from rules_core.model.continuous import INDEFINITELY, Establish, Replace
from rules_core.model.effects import DealDamage, Fight
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, Named
from rules_core.model.modifications import Prevent
from rules_core.model.selectors import THIS
from rules_core.model.terms import Step
from rules_core.scenario.model import Earlier
from rules_core.scenario.questions.claims import Every, Happened, Prevented
from rules_core.scenario.questions.parties import Called, CombatDamage, Party
from rules_core.scenario.questions.tallies import CommanderDamage


@MEANINGS.of("deal", "ping", "assign")
def _deals(story: Story, frame: Frame) -> Meaning:
    if (
        frame.verb == "assign"
        and frame.clause.mood == "must"
        and not any(isinstance(each, Quantity) and each.asked for each in frame.objects)
    ):
        raise Unclear("ask how much has to be assigned")
    first, second = frame.object(), frame.object()
    if not frame.clause.asked and (isinstance(first, Group) or any(item.role for item in story.items)):
        frame.flag("together")
    if frame.passive:
        quantity, recipient = (
            (frame.subject, frame.prep("to")) if isinstance(frame.subject, Quantity) else (first, frame.subject)
        )
        source = frame.prep("by")
    else:
        quantity, recipient = (second, first) if second else (first, frame.prep("to"))
        source = frame.subject
    if frame.verb == "ping" and not isinstance(quantity, Quantity):
        quantity, recipient = frame.prep("for") or Quantity("damage"), quantity or recipient
    if not isinstance(quantity, Quantity) or quantity.unit not in ("damage", ""):
        raise Unclear
    return dealt(story, frame, source, quantity, recipient)


def dealt(story: Story, frame: Frame, source: Phrase | None, quantity: Quantity, recipient: Phrase | None) -> Meaning:
    dealer, source = None, source or quantity.source
    if story.asking and (fighters := _several_fighters(story, source)):
        return _dealt_by_several(story, fighters, quantity, recipient)
    if source is not None and referents.may_be_person(source, story):
        dealer, source = referents.player(story, source), None
    source = source or tool_of(story, frame, None)
    if source == Pronoun("it") and (source := spell_meant(story, source, "deal")) == Pronoun("it"):
        source = Pronoun(
            referents.one(story, source, Role(fits=lambda i: roles.creature(i) or i.says("deal"), prominence=3)).label
        )
    if quantity.kind == "combat" and story.asking and not any(item.role for item in story.items):
        raise Unclear("the question doesn't say what attacks")
    if source is None and frame.verb == "ping" and story.doer is None:
        source = _only_pinger(story, dealer or story.speaker)
    found = _recipients(story, recipient or quantity.to, dealer)
    stated = not frame.clause.asked
    if story.trying is not None and quantity.count and len(found) > 1:
        raise Unsupported("say how much damage would go to each")
    if (
        story.asking
        and quantity.count is None
        and not quantity.asked
        and says(story, "all (of )?(the|its|that) damage|full")
    ):
        raise Unclear("ask how much damage is dealt")
    if quantity.kind == "commander" and not stated:
        return _asked_commander_damage(story, source, quantity, found)
    if quantity.kind == "commander" or (
        stated and story.earlier and isinstance(source, Thing) and source.noun == "commander"
    ):
        return _commander_damage(story, source, quantity, found)
    to = parties.party_of(story, found) if found else None
    if frame.verb == "ping" and to is not None and (draining := _drains(story, source)) is not None:
        bring_about(story, frame, source, [each if isinstance(each, Item) else each.name for each in found])
        measure = Happened(Kind.LOSE_LIFE, player=to, cause=parties.party(story, [draining]))
        return counted(Meaning(measure, to, "lose", number_words(quantity, "life"), "life|."), measure, quantity)
    striker = _striker(story, source) if stated and source and story.trying is None else None
    if striker is not None and quantity.count is None:
        if (
            len(found) != 1
            or not isinstance(found[0], Actor)
            or Kind.DAMAGE in powers.events_of(workings.abilities(striker))
        ):
            striker = None
        else:  # A creature that "hits" a player does so in combat.
            combat.declare_attack(story, striker.holder, [striker], found[0].name)
            story.step = Step.COMBAT_DAMAGE
    tool = striker or bring_about(
        story, frame, source, [each if isinstance(each, Item) else each.name for each in found]
    )
    by = parties.party(story, [tool]) if tool and source and _deals_it_itself(tool) else None
    through_another = tool is not None and (workings.all_nodes(tool, Fight) or tool.says("deals damage equal"))
    if by is None and through_another and story.asking and (to is None or frame.subject is source):
        raise Unclear("say which creature's damage you mean")
    if by is None and tool is not None and story.asking and frame.subject is source and not tool.says("damage"):
        raise Unclear(f"{tool.name} deals no damage itself: ask whether damage is dealt")
    if by is not None and tool is not None and any(map(tool.traits.has, ("storm", "replicate"))) and story.asking:
        by = replace(by, name=f"{tool.name}, with its copies,", filter=Named(tool.name))
    by_player = dealer.party if dealer else None
    if frame.verb == "ping" and not stated and tool is not None and tool.is_spell and not tool.says("damage|fight"):
        raise Unclear(f"ask whether {tool.name} can target it, or whether it affects it")
    measure = Happened(Kind.DAMAGE, to, by_player, by, tag="combat" * (quantity.kind == "combat"))
    measure = replace(measure, without_tag="combat" * isinstance(source, AbilityOf))
    amount = number_words(quantity, f"{quantity.kind} damage".strip())
    if (subject := by or by_player) is not None:
        meaning = Meaning(
            measure, subject, "deal", f"{amount} to {to.name}" if to else amount, "damage|.", (to,) if to else ()
        )
    else:
        meaning = Meaning(measure, to or Party(amount), "be", f"dealt {amount}" if to else "dealt", "damage|.")
    meaning.chooser = dealer.name if dealer else tool.holder.name if tool else ""
    if to is not None and quantity.count and not story.actions:
        deal = CombatDamage if striker and quantity.kind == "combat" else DealDamage
        meaning.effect = deal(
            Called((striker.label,)) if striker else THIS, quantity.count, Called((*to.labels, *to.players))
        )
    return counted(meaning, measure, replace(quantity, more=quantity.more and not stated), story)


def _several_fighters(story: Story, source: Phrase | None) -> list[Item]:
    several = isinstance(source, Group | Some) or as_thing(source).plural
    if source is None or referents.is_person(source, story) or not (several or source == Pronoun("they")):
        return []
    items = (
        referents.things(story, source, Role(fits=lambda item: bool(item.role), prominence=3))
        if any(item.role for item in story.items)
        else []
    )
    return items if len(items) > 1 else []


def _dealt_by_several(story: Story, items: list[Item], quantity: Quantity, recipient: Phrase | None) -> Meaning:
    by, found = parties.party(story, items), _recipients(story, recipient or quantity.to, None)
    to = parties.party_of(story, found) if found else None
    measure = Happened(Kind.DAMAGE, to, source=by, tag="combat" * (quantity.kind == "combat"))
    words = number_words(quantity, f"{quantity.kind} damage".strip()) + (f" to {to.name}" if to else "")
    return counted(Meaning(measure, by, "deal", words, "damage|.", chooser=items[0].holder.name), measure, quantity)


def _recipients(story: Story, phrase: Phrase | None, dealer: Actor | None) -> list[Actor | Item]:
    if phrase == Pronoun("they") and dealer is not None:
        return [story.opponent(dealer)]

    walkers = [item for item in story.focus[-2] if item.is_a("Planeswalker")] if len(story.focus) > 1 else []
    if phrase == Pronoun("he") and len(walkers) == 1 and story.asking:
        ways: dict[str, Phrase] = {"it is the planeswalker": Pronoun(walkers[0].label), "it is the player": phrase}
        phrase = story.unknown("who or what is meant", ways, when="negative")

    def fits(item: Item) -> bool:
        return roles.creature(item) or item.is_a("Planeswalker") if is_pronoun(phrase) else roles.permanent(item)

    return (
        referents.entities(story, phrase, Role(story.opponent(story.speaker), fits=fits, prominence=2))
        if phrase
        else []
    )


def _drains(story: Story, source: Phrase | None) -> Item | None:
    """To "hit" a player with a card that makes them lose life isn't to deal them damage."""
    card = as_thing(source_in(source) if source else None).card
    if source is None or card is None or not re.search(r"loses? \w+ life|loses life", story.face(card).oracle_text):
        return None
    if "damage" in story.face(card).oracle_text or (isinstance(source, Thing) and any(i.role for i in story.items)):
        return None
    return (
        activating.source_of(story, story.speaker, source)[0]
        if referents.is_known(story, as_thing(source_in(source)))
        else _put_to_use(story, source)
    )


def _put_to_use(story: Story, source: Phrase) -> Item | None:
    return bring_about(story, Frame(Clause("use")), source, [])


def _striker(story: Story, source: Phrase | None) -> Item | None:
    """A creature that is said to deal damage, with nothing in the story to make it."""
    if story.doer is not None or story.actions or not isinstance(source, Pronoun | Thing):
        return None
    if isinstance(source, Thing) and source.card is not None and "Creature" not in story.face(source.card).type_line:
        return None
    item = referents.one(story, source, Role(prominence=3))
    return item if item.is_a("Creature") and not item.activated else None


def _deals_it_itself(tool: Item) -> bool:
    """Some cards have a creature deal the damage (120.7)."""
    if tool.is_spell and tool.says("deals damage equal"):
        return False
    return tool.is_a("Creature") or tool.says(r"(?<!that creature )(?<!\bit )deals? ")


def _only_pinger(story: Story, actor: Actor) -> Phrase:
    own = [i for i in story.items if i.holder is actor and any("damage" in each.text for each in i.activated)]
    if len(own) != 1:
        raise Unclear
    return Pronoun(own[0].label)


def _asked_commander_damage(
    story: Story, source: Phrase | None, quantity: Quantity, found: list[Actor | Item]
) -> Meaning:
    commanders = [item for item in story.items if item.placement and item.placement.commander]
    if not commanders or any(actor.seat.commander_damage for actor in story.actors):
        raise Unclear("I can't tell which commander damage is meant")
    by = parties.party(story, [referents.one(story, source, Role())]) if source else None
    to = parties.party_of(story, found) if found else Party("a player", players=tuple(a.name for a in story.actors))
    measure = CommanderDamage(Kind.DAMAGE, to, source=by)
    return counted(
        Meaning(measure, to, "take", number_words(quantity, "commander damage"), "damage|."), measure, quantity
    )


def _commander_damage(story: Story, source: Phrase | None, quantity: Quantity, found: list[Actor | Item]) -> Meaning:
    if len(found) != 1 or not isinstance(found[0], Actor) or quantity.count is None or story.actions:
        raise Unclear
    phrase = source or Thing(noun="commander", determiner="a")
    commander = referents.one(story, phrase, Role(story.opponent(found[0]), prominence=3))
    if commander.placement is None:
        raise Unclear
    commander.placement.commander = True
    found[0].seat.commander_damage[commander.label] = quantity.count
    return Meaning(Every(()), found[0].party, "have", "taken that damage")


@MEANINGS.of("trample over")
def _gets_through(story: Story, frame: Frame) -> Meaning:
    """The attacker wants as much as possible to reach the defending player."""
    attacker = next((item for item in story.items if item.role == "attacker"), None)
    quantity = frame.subject if isinstance(frame.subject, Quantity) else frame.object() or frame.prep("for")
    if attacker is None or not isinstance(quantity, Quantity):
        raise Unclear
    recipient = frame.prep("to") or Person(story.opponent(attacker.holder).word)
    meaning = dealt(story, frame, None, quantity, recipient)
    return replace(meaning, chooser=attacker.holder.name, sought=True)


@MEANINGS.of("prevent")
def _prevented(story: Story, frame: Frame) -> Meaning:
    agent, damage = frame.roles()
    if not is_quantity(damage, "damage") or damage.asked:
        raise Unclear
    if not frame.clause.asked and agent is None and not story.mentions("prevent|protection"):
        return _supposed_prevented(story, frame, damage)
    if not story.actions:
        raise Unclear
    if agent is not None:
        referents.things(story, agent, Role(prominence=0))
    recipient = frame.prep("to") or damage.to
    to = parties.party_of(story, referents.entities(story, recipient, Role())) if recipient else None
    return Meaning(Prevented(to), Party("the damage"), "be", "prevented", "prevent|protection")


def _supposed_prevented(story: Story, frame: Frame, damage: Quantity) -> Meaning:
    """ "If the damage is prevented", with nothing named that would prevent it."""
    recipient = frame.prep("to") or damage.to
    if damage.count is not None or damage.source is not None or frame.clause.negated:
        raise Unclear
    if recipient is None and any(item.role == "blocker" for item in story.items):
        raise Unclear("I can't tell which damage is meant")
    to = parties.party_of(story, referents.entities(story, recipient, Role())) if recipient else None
    among = Among(Called((*to.labels, *to.players))) if to else None
    pattern = EventPattern(Kind.DAMAGE, among, tags=frozenset({"combat"} & {damage.kind}))
    story.earlier_effects.append(Earlier(story.speaker.name, Establish(Replace(pattern, Prevent()), INDEFINITELY)))
    story.assume(f"all {damage.kind} damage{f' to {to.name}' if to else ''} is prevented".replace("  ", " "))
    return Meaning(Every(()), Party("the damage"), "be", "prevented")
