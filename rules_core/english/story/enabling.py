"""Cards that have to be used before another action is allowed: "attack with it thanks to X", "cast it then with X"."""

from rules_core.english.reading.tree import Clause, Group, Prep, Pronoun, as_thing, source_in
from rules_core.english.story import activating, casting, referents, roles, stacking, workings
from rules_core.english.story.frames import Frame
from rules_core.english.story.rewording import AS_A_COST, find_prep, peek, rewords
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Activated, SpellAbility
from rules_core.model.casting import ExtraLands
from rules_core.model.continuous import Waive
from rules_core.model.events import Kind
from rules_core.model.terms import Zone

_KINDS = {"cast": Kind.CAST, "play": Kind.CAST, "attack": Kind.ATTACK, "block": Kind.BLOCK}


def ability_for(card: Item, verb: str) -> Activated | SpellAbility | None:
    """The spell or activated ability of the card that lifts a restriction on that kind of action."""
    for ability in workings.abilities(card) if verb in _KINDS and not card.used else ():
        if isinstance(ability, Activated | SpellAbility):
            waives = any(each.pattern.kind is _KINDS[verb] for each in workings.nodes(ability.effect, Waive))
            if waives or (verb == "play" and workings.nodes(ability.effect, ExtraLands)):
                return ability
    return None


def ahead_of_time(story: Story, clause: Clause) -> None:
    """A loyalty ability or a sorcery can't wait for the moment that the clause names."""
    prep = find_prep(Frame(clause), "with", lambda phrase: peek(story, phrase))
    card = peek(story, prep.phrase) if prep else None
    if prep and card and ability_for(card, clause.verb) and (card.is_a("Planeswalker") or card.is_a("Sorcery")):
        actor = referents.player(story, clause.subject) if referents.is_person(clause.subject, story) else story.speaker
        _use(story, referents.one(story, source_in(prep.phrase), Role(actor, prominence=0)), clause.verb)


@rewords("cast", "play", rank=AS_A_COST)
def _once_allowed(story: Story, frame: Frame) -> bool:
    prep = find_prep(frame, "with", lambda phrase: (card := peek(story, phrase)) and ability_for(card, frame.verb))
    if prep is not None:
        _use(story, referents.one(story, source_in(prep.phrase), Role(story.speaker, prominence=0)), frame.verb)
    return False


@rewords("attack", "block", rank=AS_A_COST)
def _fights_with(story: Story, frame: Frame) -> bool:
    """A creature attacks "with" others that attack too, or with a card that lets it."""
    fighter, prep = frame.subject, find_prep(frame, "with")
    if frame.passive or fighter is None or prep is None or referents.may_be_person(fighter, story):
        return False
    card, thing = peek(story, prep.phrase), as_thing(prep.phrase)
    if card is not None and not roles.creature(card) and story.trying is not None:
        is_worn = card.is_a("Aura") or card.is_a("Equipment")
        if is_worn or (not ability_for(card, frame.verb) and (card.is_spell or card.activated)):
            return False
        creature = referents.one(story, fighter, Role(story.speaker, fits=roles.permanent, prominence=3))
        tool = referents.one(story, source_in(prep.phrase), Role(creature.holder, prominence=0))
        _use(story, tool, frame.verb, creature)
        frame.subject = Pronoun(creature.label)
    elif thing.noun == "Creature" and (thing.determiner == "another" or ("other" in thing.states and thing.count)):
        frame.subject = Group((fighter, thing))
    else:
        return False
    frame.adjuncts.remove(prep)
    return True


def doubt_idle(story: Story, verb: str) -> None:
    """A card that the player is said to have, and that could allow the action, may be meant to have been used."""
    for item in story.items if story.casual and not story.timed else ():
        at_hand = item.holder is story.speaker and item.named and item.zone in (Zone.BATTLEFIELD, Zone.HAND)
        if at_hand and (item.is_spell or item.zone is Zone.BATTLEFIELD) and ability_for(item, verb):
            ways = {f"{item.name} isn't used": False, f"{item.name} is used first": True}
            if story.unknown(f"whether {item.name} is used", ways, when="negative"):
                _use(story, item, verb)


def _use(story: Story, tool: Item, verb: str, aim: Item | None = None) -> None:
    if (ability := ability_for(tool, verb)) is None:
        return
    aims = (Prep("on", Pronoun(aim.label)),) if aim and workings.targets(ability.effect) else ()
    frame, timed = Frame(Clause("use", adjuncts=aims)), story.timed
    with stacking.meanwhile(story):
        story.timed = timed
        if isinstance(ability, Activated):
            activating.activate(story, tool.holder, tool, frame, (f'"{ability.text}',))
        else:
            casting.cast(story, tool.holder, tool, frame)
    story.assume(f"{tool.name} is used first")
