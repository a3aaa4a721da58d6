""" "Can I counter it?" names no card to do it with: that is the one in the question that could, or a plain one."""

from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Linked,
    Phrase,
    Prep,
    Pronoun,
    Thing,
    as_thing,
    is_place,
    word_of,
)
from rules_core.english.story import done_with, means, paying, props, referents, roles, selecting, stacking, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import become, by_doing, find_prep, find_purpose, peek
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Activated, SpellAbility
from rules_core.model.continuous import Forbid
from rules_core.model.costs import Do
from rules_core.model.effects import Draw, Move, Sacrifice
from rules_core.model.node import Node
from rules_core.model.selectors import THIS, Chosen, Target
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_line

_PLAIN_TEXT = {
    "target": "Untap target permanent",
    "counter": "Counter target spell",
    "destroy": "Destroy target permanent",
    "exile": "Exile target permanent",
    "kill": "Target creature gets -20/-20 until end of turn",
    "bounce": "Return target permanent to its owner's hand",
}
_OWN = ("return", "untap", "transform", "flip", "bounce", "blink", "exile", "phase out", "shuffle", "put", "pump")
_ITSELF = (Pronoun("itself"), Pronoun("themselves"))


def find_the_means(story: Story, frame: Frame) -> bool:
    """Reword what is tried as the use of a card, where the clause names none and there is just one way."""
    if (
        frame.verb in ("devour", "exploit")
        and (card := peek(story, frame.subject))
        and not card.used
        and not card.stated
    ):
        ACTIONS["cast"](story, Frame(Clause("cast", objects=(*filter(None, [frame.subject]),))))
    if frame.verb == "reveal" and (goal := find_purpose(frame, "put")) and not goal.clauses[0].objects:
        frame.adjuncts = [*(each for each in frame.adjuncts if each is not goal), *goal.clauses[0].adjuncts]
    with_it = find_prep(frame, "with", lambda phrase: phrase == Pronoun("it"))
    if (
        with_it
        and story.latest
        and story.latest.named
        and frame.verb in selecting.VERBS
        and selecting.reach(story.latest, frame.verb)
    ):
        frame.adjuncts.remove(with_it)
    if frame.verb in ("retarget", "copy") and not find_prep(frame, "with") and with_the_only_tool(story, frame):
        return False
    if any(word_of(each) in ("with", "by", "to", "for") and not _is_a_place(each) for each in frame.adjuncts):
        return False
    by_itself = not frame.passive and any(each in _ITSELF for each in frame.objects)
    what = frame.subject if frame.passive or by_itself else frame.objects[0] if len(frame.objects) == 1 else None
    if what is None or not (frame.passive or by_itself or referents.may_be_person(frame.subject, story)):
        return False
    if frame.verb == "dredge" and not story.actions and story.stop is None:
        if find_prep(frame, "from", lambda place: is_place(place) and place.zone is not Zone.GRAVEYARD):
            raise Unclear("dredge works only from a graveyard")
        _about_to_draw(story, what)
    if story.latest is not None and story.latest.named and story.actions and not story.settled:
        which = ("activated",) * (story.actions[-1].do == "activate")
        own = story.latest.holder is story.speaker and (
            story.actions[-1].tried or (_is_new(story, what) and not story.timed)
        )
        if own and (where := selecting.reach(story.latest, frame.verb, which)):
            if where.targets and story.actions[-1].targets and _is_new(story, what):
                raise Unclear("I can't tell which card would do each of those")
            frame.adjuncts.append(Prep("with", AbilityOf(Thing(card=mention_of(story, story.latest)), which)))
            return False
    if story.latest is not None and any(entry.tried for entry in story.actions):
        selecting.make_it_fit(story, frame, story.latest)
    if _its_own_ability(story, frame, what, by_itself=by_itself):
        return True
    idle = (
        item for item in story.items if item.stated and item.named and item.holder is story.speaker and not item.used
    )
    tools = [item for item in idle if done_with.could_do(item, frame.verb) and frame.verb in done_with.VERBS]
    if len(tools) == 1 and not frame.passive and not story.actions:
        if what == Pronoun("it"):
            other = referents.one(story, what, Role(fits=roles.permanent, prominence=3).without(tools[0]))
            frame.objects = [Pronoun(other.label)]
        frame.adjuncts.append(Prep("with", Thing(card=mention_of(story, tools[0]))))
        return False
    if any(entry.tried for entry in story.actions) and frame.verb in ("destroy", "exile", "counter"):
        return False  # It is what the action just tried is meant to bring about.
    if by_itself or (frame.verb not in _PLAIN_TEXT and frame.verb != "sacrifice"):
        return False
    if frame.verb == "kill" and (story.response is None or story.mentions(r"hexproof|shroud|protection|\bward\b")):
        return False  # Only where the question is about the timing will any one means stand for all.
    if isinstance(what, AbilityOf) or referents.is_person(what, story) or _something_could(story, frame.verb, what):
        return False
    if frame.verb == "sacrifice" and not frame.passive and _pays_for_its_own_ability(story, what):
        return False
    if frame.verb == "sacrifice" and not _asks_what_can_be_sacrificed(story, frame, what):
        raise Unclear("a permanent is sacrificed only when something says so: name what it would be sacrificed to")
    return _plain_card(story, frame, what)


def with_the_only_tool(story: Story, frame: Frame) -> bool:
    own = (item for item in story.items if item.stated and item.named and item.holder is story.speaker)
    tools = [item for item in own if not item.used and done_with.could_do(item, frame.verb)]
    if len(tools) != 1 or not referents.may_be_person(frame.subject, story):
        return False
    tool = Thing(card=mention_of(story, tools[0]))
    frame.adjuncts = [Prep("to", tool) if each == Prep("to", Pronoun("it")) else each for each in frame.adjuncts]
    frame.adjuncts.append(Prep("with", tool))
    return True


def _pays_for_its_own_ability(story: Story, what: Phrase) -> bool:
    card = peek(story, what)
    return card is not None and any(Do(Sacrifice(THIS)) in getattr(each, "costs", ()) for each in card.activated)


def _asks_what_can_be_sacrificed(story: Story, frame: Frame, what: Phrase) -> bool:
    """Whether the question is about a quality of the permanent, and not about sacrificing at will."""
    thing = as_thing(what)
    described = thing.card is None and bool(thing.keywords or thing.states or thing.details)
    forbidden = any(workings.statics(item, Forbid) and item.says("sacrifice") for item in story.items)
    return not story.actions and not story.timed and (frame.passive or described or forbidden)


def _is_new(story: Story, what: Phrase) -> bool:
    return isinstance(what, Thing) and not referents.is_known(story, what)


def mention_of(story: Story, item: Item) -> int | None:
    return next((at for at in range(len(story.mentioned)) if story.face(at).name == item.name), None)


def _about_to_draw(story: Story, what: Phrase) -> None:
    card = referents.one(story, what, Role(story.speaker, zone=Zone.GRAVEYARD, prominence=3))
    with stacking.meanwhile(story):
        story.write("happen", card.holder, effect=Draw(1))
    story.assume(f"{card.holder.name} would draw a card")


def _is_a_place(adjunct: object) -> bool:
    return isinstance(adjunct, Prep) and is_place(adjunct.phrase)


def _its_own_ability(story: Story, frame: Frame, what: Phrase, *, by_itself: bool) -> bool:
    card = peek(story, what) or (story.items[0] if what == Pronoun("it") and len(story.items) == 1 else None)
    abilities = [each for each in card.activated if isinstance(each, Activated)] if card else []
    paid = [each for each in abilities if by_itself and paying.doing(each.costs, frame.verb)]
    done = [each for each in abilities if frame.verb in _OWN and done_to_itself(each.effect, frame.verb)]
    if card is None or len(paid + done) != 1 or (card.used and card.is_spell):
        return False
    (ability,) = paid + done
    to = find_prep(frame, "to", is_place)
    moves = workings.nodes(ability.effect, Move)
    if done and (
        (to and is_place(to.phrase) and all(each.to is not to.phrase.zone for each in moves))
        or _something_could(story, frame.verb, what)
    ):
        return False
    source = referents.one(story, what, Role(story.speaker, zone=ability.zones[0], prominence=3))
    how = by_doing(frame.verb, Pronoun("itself"))
    if done:
        how = Linked("to", (Clause(frame.verb, objects=(Pronoun(source.label),), adjuncts=(*frame.adjuncts,)),))
        frame.adjuncts = []
    frame.subject, frame.passive = Pronoun("themselves"), False
    story.speaker = source.holder if by_itself else story.speaker
    return become(frame, "activate", [AbilityOf(Pronoun(source.label), (f'"{ability.text}',))], how)


def done_to_itself(effect: Node, verb: str) -> bool:
    parts = workings.nodes(effect, Node)
    return workings.does(effect, verb) and THIS in parts and not any(isinstance(p, Target | Chosen) for p in parts)


def _something_could(story: Story, verb: str, what: Phrase) -> bool:
    """Whether any card in the question, other than the one that it is done to, does that."""
    others = (at for at in range(len(story.mentioned)) if at != as_thing(what).card)
    cards = [*story.items, *(card for at in others if (card := peek(story, Thing(card=at))))]
    victim = peek(story, what)
    for card in (each for each in cards if victim is None or each.name != victim.name or verb == "sacrifice"):
        own = workings.effects_of(card)
        costs = [*paying.costs_of(card), *(cost for each in card.activated for cost in getattr(each, "costs", ()))]
        if any(workings.targets(each) if verb == "target" else workings.does(each, verb) for each in own):
            if verb != "counter" or not card.traits.has("ward"):
                return True
        elif (card.card and card.card.unread) or paying.doing(costs, verb):
            return True
    return False


def _plain_card(story: Story, frame: Frame, what: Phrase) -> bool:
    if frame.passive:
        victim = referents.one(story, what, Role(story.speaker, prominence=3))
        what = Pronoun(victim.label)
        actor = victim.holder if frame.verb == "sacrifice" else story.opponent(victim.holder)
    else:
        actor = referents.player(story, frame.subject)
    story.speaker, frame.subject, frame.passive = actor, Pronoun("themselves"), False
    if frame.verb == "sacrifice":
        ways = {
            "it is a cost": "Sacrifice a permanent: Untap this artifact.",
            "it is an effect": "{0}: Sacrifice a permanent.",
        }
        outlet = _artifact(story, actor, story.unknown("what it is sacrificed to", ways, when="negative"))
        story.wording = "sacrifice that"
        return become(frame, "activate", [Pronoun(outlet.label)], by_doing("sacrifice", what))
    text = _PLAIN_TEXT[frame.verb]
    if frame.verb == "target" and story.unknown("what targets it", {"a spell does": False, "an ability does": True}):
        tool = _artifact(story, actor, f"{{0}}: {text}.")
    else:
        tool = props.make(story, props.Sketch(["Instant"], nouns=["spell"]), actor, Zone.HAND)
        effect = means.printed_effect(text)
        assert effect is not None
        tool.traits.abilities, tool.text = (SpellAbility(effect, zones=(Zone.STACK,), text=text),), f"{text.lower()}."
    story.assume(f"{tool.name} is colorless, and does nothing else")
    return become(frame, "use", [Pronoun(tool.label)], Linked("to", (Clause(frame.verb, objects=(what,)),)))


def _artifact(story: Story, holder: Actor, text: str) -> Item:
    item = props.make(story, props.Sketch(["Artifact"]), holder, Zone.BATTLEFIELD)
    item.traits.abilities, item.text = compile_line(text), text.lower()
    return item
