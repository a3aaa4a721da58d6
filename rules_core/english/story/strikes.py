"""Damage that a creature is said to deal with no combat described: it attacks, and is blocked by any that it hits."""

from rules_core.english.reading.tree import Person, Pronoun, Quantity, as_thing, is_quantity
from rules_core.english.story import combat, powers, referents, roles, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import AS_A_COST, become, find_prep, peek, rewords, sole_object
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.events import Kind
from rules_core.model.terms import Step


@rewords("deal", "ping", rank=AS_A_COST)
def _in_a_combat(story: Story, frame: Frame) -> bool:
    if story.questioning or story.trying is not None or story.actions or frame.passive or story.doer is not None:
        return False
    amount = frame.objects[0] if frame.verb == "deal" and len(frame.objects) == 1 else Quantity("damage")
    to = find_prep(frame, "to")
    victim = to.phrase if to else sole_object(frame) if frame.verb == "ping" else None
    if not is_quantity(amount, "damage") or amount.count is not None or any(a is not to for a in frame.adjuncts):
        return False
    if victim is None or frame.subject is None or referents.may_be_person(frame.subject, story):
        return False
    thing, card = as_thing(frame.subject), peek(story, frame.subject)
    if frame.subject == Pronoun("it") and (creatures := [each for each in story.items if each.is_a("Creature")]):
        card = creatures[-1]
    if not ("Creature" in thing.kinds if card is None else card.is_a("Creature")) or thing.plural:
        return False
    if card is not None and Kind.DAMAGE in powers.events_of(workings.abilities(card)):
        return False
    frame.adjuncts = []
    return become(frame, "strike", [victim])


@ACTIONS.of("strike")
def _strike(story: Story, frame: Frame) -> str:
    assert frame.subject is not None
    phrase = frame.needed_object()
    at_player = referents.may_be_person(phrase, story) and phrase != Person("a player")
    side = story.opponent(referents.player(story, phrase)) if at_player else story.speaker
    striker = referents.one(story, frame.subject, Role(side, fits=roles.creature, prominence=3))
    rival = story.opponent(striker.holder)
    role = Role(rival, fits=roles.permanent, prominence=2).without(striker)
    victim, *more = [rival] if phrase == Person("a player") else referents.entities(story, phrase, role)
    if more or (victim if isinstance(victim, Actor) else victim.holder) is striker.holder:
        raise Unclear("say what attacks and what blocks")
    blocks = isinstance(victim, Item) and victim.is_a("Creature")
    combat.declare_attack(
        story, striker.holder, [striker], "" if blocks else victim.name if isinstance(victim, Actor) else victim.label
    )
    if blocks and isinstance(victim, Item):
        story.step, victim.role = Step.DECLARE_BLOCKERS, "blocker"
        story.write("block", rival, card=victim.label, attacker=striker.label)
    story.step = Step.COMBAT_DAMAGE
    story.assume(f"{striker.name} deals that damage in combat")
    return ""
