"""Actions that are told by their results: "sacrifices it" for its own ability, "deals combat damage" for an attack."""

import re
from dataclasses import replace

from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Flag,
    Group,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    is_place,
    is_quantity,
    source_in,
    word_of,
)
from rules_core.english.story import (
    choosing,
    forgoing,
    paying,
    referents,
    roles,
    telling,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import (
    AS_A_COST,
    BY_ITS_EFFECT,
    REWORDINGS,
    become,
    by_doing,
    find_prep,
    following,
    peek,
    rewords,
    sole_object,
    take_purpose,
    told_clauses,
)
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Activated
from rules_core.model.costs import Do, PayLife, TapSymbol, UntapSymbol
from rules_core.model.effects import Sacrifice
from rules_core.model.mana import ManaCost
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone
from rules_core.model.type_words import SUBTYPES

_ITSELF_SACRIFICED = r"sacrifice (?!(an?|another|x|two|three|four|five|six|seven|ten|all|any|one|enchanted|equipped)\b)"


def as_action(story: Story, frame: Frame) -> bool:
    """Reword the frame as the action that it tells of, if it tells of one."""
    if forgoing.applies(story, frame):
        frame.clause = replace(frame.clause, negated=False)
        return become(frame, f"{frame.verb} nothing", [])
    if frame.clause.negated or not any(reword(story, frame) for _, reword in REWORDINGS.get(frame.verb, ())):
        return False
    return (frame.verb in ACTIONS and frame.verb != "crew") or as_action(story, frame)


@rewords("cast")
def _card_as_verb(story: Story, frame: Frame) -> bool:
    """A permanent's name stands for using it, and the object of some spells' names is what is sacrificed to them."""
    card = as_thing(sole_object(frame)).card
    if card is None or Flag("as a verb") not in frame.adjuncts:
        return False
    face = story.face(card)
    if not re.search("Instant|Sorcery|Aura", face.type_line):
        return frame.flag("as a verb") and become(frame, "use")
    if face.oracle_text.startswith("As an additional cost to cast this spell, sacrifice") and (
        what := frame.prep("on")
    ):
        frame.adjuncts.append(Linked("by", (Clause("sacrifice", "ing", objects=(what,)),)))
    return False


@rewords("move")
def _move_equipment(story: Story, frame: Frame) -> bool:
    card = peek(story, sole_object(frame))
    return card is not None and card.is_a("Equipment") and story.doer is None and become(frame, "equip")


@rewords("sacrifice", "activate", "exile", "discard")
def _for_mana(story: Story, frame: Frame) -> bool:
    mana, card = frame.prep("for", is_mana), peek(story, sole_object(frame))
    if mana is not None and isinstance(sole_object(frame), AbilityOf):
        return become(frame, "activate", None, Linked("to", (Clause("add", objects=(mana,)),)))
    if isinstance(mana, ManaCost) and card is not None and not paying.makes_mana(card):
        return _as_often_as_it_pays_for(frame, card, mana)
    if mana is None:
        return False
    own = [cost for each in card.activated for cost in getattr(each, "costs", ())] if card else []
    if card is not None and story.trying is not None and frame.verb != "activate" and not paying.doing(own, frame.verb):
        frame.adjuncts.append(by_doing(frame.verb, frame.objects[0]))  # Its usual way of making mana isn't meant.
    return become(frame, "tap", None, Prep("for", mana))


def _as_often_as_it_pays_for(frame: Frame, card: Item, mana: ManaCost) -> bool:
    prices = [each.costs for each in card.activated if isinstance(each, Activated)]
    price = prices[0][0] if len(prices) == 1 and len(prices[0]) == 1 else None
    if not isinstance(price, ManaCost) or not price.value() or mana.value() % price.value():
        raise Unclear
    return become(frame, "activate", None, Prep("", Quantity("time", mana.value() // price.value())))


@rewords("pump")
def _pump(story: Story, frame: Frame) -> bool:
    """With nothing named to do it, that is its own ability."""
    card = peek(story, sole_object(frame))
    own = (
        [each for each in card.activated if workings.does(each, "pump") and not workings.targets(each)] if card else []
    )
    if len(own) != 1 or any(word_of(each) for each in frame.adjuncts):
        return False
    return become(frame, "activate", [AbilityOf(frame.objects[0], (f'"{own[0].text}',))])


@rewords("sacrifice")
def _for_its_own_ability(story: Story, frame: Frame) -> bool:
    what = sole_object(frame)
    if what is None or not _sacrifices_itself(story, frame, what):
        return False
    card = peek(story, what)
    own = [each for each in card.activated if Do(Sacrifice(THIS)) in getattr(each, "costs", ())] if card else []
    _to_find(story, frame)
    return become(frame, "activate", [AbilityOf(what, (f'"{own[0].text}',))] if len(own) == 1 else None)


def _is_artifact_token(thing: Thing) -> bool:
    return not SUBTYPES["Artifact"].isdisjoint(thing.kinds) and not thing.plural


def _sacrifices_itself(story: Story, frame: Frame, what: Phrase) -> bool:
    if story.resolving or any(isinstance(each, Prep) and each.word in ("to", "with") for each in frame.adjuncts):
        return False
    if isinstance(what, Thing) and what.card is not None:
        mention = story.mentioned[what.card]
        text = mention.card.faces[mention.face].oracle_text.lower()
    elif isinstance(what, Pronoun | Thing) and (
        isinstance(what, Pronoun) or referents.is_known(story, what) or _is_artifact_token(what)
    ):
        text = referents.things(story, what, Role(story.speaker, fits=roles.permanent))[0].text
    else:
        return False
    forced = story.latest is not None and story.response is None and story.latest.says("sacrifices")
    costs = (line.partition(":")[0] for line in text.splitlines() if ":" in line)
    return not forced and any(re.search(_ITSELF_SACRIFICED, each) for each in costs)


@rewords("activate")
def _to_find(story: Story, frame: Frame) -> bool:
    found = frame.prep("for", lambda each: as_thing(each).headed)
    return found is not None and become(frame, "activate", None, Linked("to", (Clause("find", objects=(found,)),)))


@rewords("deal", "ping")
def _attack_as_far_as_damage(story: Story, frame: Frame) -> bool:
    if sole_object(frame) == Quantity("damage", kind="combat") and not any(item.role for item in story.items):
        frame.objects = [defender] if (defender := frame.prep("to")) else []
    elif frame.verb == "ping" and Flag("unblocked") in frame.adjuncts:
        if story.actions:
            return False
        if referents.is_person(victim := sole_object(frame), story):
            story.speaker = story.opponent(referents.player(story, victim))
    elif not (frame.verb == "ping" and frame.passive and _hit_in_combat(story, frame)):
        return False
    frame.then_damage = True
    return become(frame, "attack")


@rewords("trample over")
def _gets_in(story: Story, frame: Frame) -> bool:
    """With no attack told, "it gets through for damage" tells of one that isn't blocked."""
    if story.questioning or frame.objects or any(item.role for item in story.items) or not peek(story, frame.subject):
        return False
    if frame.prep("for", lambda phrase: phrase == Quantity("damage")) is None:
        return False
    frame.then_damage = True
    return become(frame, "attack")


@rewords("ping")
def _hit_with_a_creature(story: Story, frame: Frame) -> bool:
    card = peek(story, prep.phrase) if (prep := find_prep(frame, "with")) else None
    if card is None or not card.is_a("Creature") or card.says("deals? (\\w+ )?damage (equal )?to (any|target|each)"):
        return False
    if story.questioning or card.role or not referents.is_person(sole_object(frame), story):
        return False
    frame.then_damage = True
    return become(frame, "attack")


def _hit_in_combat(story: Story, frame: Frame) -> bool:
    by = next((each.phrase for each in frame.adjuncts if isinstance(each, Prep) and each.word == "by"), None)
    if not isinstance(by, Thing) or not referents.is_person(frame.subject, story) or story.actions:
        return False
    hitter = referents.one(story, by, Role(story.opponent(referents.player(story, frame.subject))))
    return hitter.is_a("Creature") and not hitter.says("damage to (any )?target")


@rewords("fight")
def _fight_with(story: Story, frame: Frame) -> bool:
    fighter, other = frame.subject, sole_object(frame)
    if fighter is None or other is None or (tool := frame.prep("with|from")) is None:
        return False
    frame.subject = None
    return become(frame, "use", [tool], Prep("on", Group((fighter, other))))


@rewords("use", "tap")
def _use_to(story: Story, frame: Frame) -> bool:
    """ "Use it to block" is "block with it"."""
    what = sole_object(frame)
    if what is not None and (action := take_purpose(frame, "crew", "block", "attack", "target")):
        return become(frame, action.verb, action.objects, *action.adjuncts, Prep("with", what))
    own_ability = Linked("to", (Clause("activate", objects=(AbilityOf(Pronoun("it")),)),))
    if frame.take(Linked, lambda each: each == own_ability):
        return become(frame, "activate")
    is_ability = isinstance(what, AbilityOf) or (what == Pronoun("it") and story.speaker.name in story.activations)
    return is_ability and Flag("again") in frame.adjuncts and become(frame, "activate")


@rewords("animate")
def _animate(story: Story, frame: Frame) -> bool:
    return become(frame, "activate", None, Linked("to", (Clause("become"),)))


@rewords("enter")
def _enter_as_a_copy(story: Story, frame: Frame) -> bool:
    card = peek(story, frame.subject)
    told = card is not None and not (story.asking or card.used or card.stated) and choosing.only_copies(card)
    model = as_thing(frame.prep("as", choosing.is_copy)) if story.trying is not None or told else Thing()
    return bool(model.details) and become(
        frame, "copy", [each.phrase for each in model.details if isinstance(each, Prep)]
    )


@rewords("suffer spell")
def _spell_suffered(story: Story, frame: Frame) -> bool:
    victim = referents.one(
        story, frame.subject or Pronoun("it"), Role(story.speaker, fits=roles.permanent, prominence=3)
    )
    frame.subject = Person(story.opponent(victim.holder).word)
    return become(frame, "cast", None, Prep("on", Pronoun(victim.label)))


@rewords("ping", rank=BY_ITS_EFFECT)
def _hit_by_a_spell(story: Story, frame: Frame) -> bool:
    """To be "hit" with a spell that deals no damage is to have it cast at one."""
    prep = find_prep(frame, "with|by", lambda phrase: isinstance(phrase, Thing) and peek(story, phrase))
    card, victim = peek(story, prep.phrase) if prep else None, frame.subject if frame.passive else sole_object(frame)
    if prep is None or card is None or victim is None or card.used or story.asking:
        return False
    if not (card.is_spell or card.is_a("Aura")) or card.says("damage|fight"):
        return False
    frame.adjuncts.remove(prep)
    if frame.passive and referents.is_person(victim, story):
        story.speaker = story.opponent(referents.player(story, victim))
    elif frame.passive:
        item = referents.one(story, victim, Role(story.speaker, prominence=3))
        story.speaker, victim = story.opponent(item.holder), Pronoun(item.label)
    frame.subject, frame.passive = None if frame.passive else frame.subject, False
    if not workings.targets(workings.spell_effect(card)):
        referents.entities(story, victim, Role(story.opponent(story.speaker), prominence=3))
        return story.trying is None and become(frame, "cast", [prep.phrase])
    return become(frame, "use", [prep.phrase], Prep("on", victim))


@rewords("pay")
def _life_for_an_ability(story: Story, frame: Frame) -> bool:
    """Life that nothing asks for is paid to the player's one permanent whose ability costs just life."""
    life = sole_object(frame)
    if not is_quantity(life, "life") or not life.count or paying.asks_payment(story) or story.actions:
        return False
    own = (item for item in story.items if item.holder is story.speaker and item.zone is Zone.BATTLEFIELD)
    priced = [
        (item, each.text, each.costs[0].amount)
        for item in own
        for each in item.activated
        if isinstance(each, Activated) and len(each.costs) == 1 and isinstance(each.costs[0], PayLife)
    ]
    if len(priced) != 1 or not isinstance(price := priced[0][2], int) or life.count % price:
        return False
    item, text, _ = priced[0]
    frame.prep("to|for|with", lambda phrase: phrase == Pronoun("it") or referents.names(story, phrase, item))
    times = Prep("", Quantity("time", life.count // price))
    return become(frame, "activate", [AbilityOf(Pronoun(item.label), (f'"{text}',))], times)


@rewords("use", "activate", rank=AS_A_COST)
def _borrowed_ability(story: Story, frame: Frame) -> bool:
    """In "can A use B's ability?", it is A that would have it."""
    what, user = sole_object(frame), peek(story, frame.subject)
    lender = peek(story, what) if isinstance(what, AbilityOf) else None
    if user is None or lender is None or what is None or frame.subject is None or user.name == lender.name:
        return False
    own = [each for each in lender.activated if each.text]
    if not user.says("has (all|the) activated abilities|has each activated") or len(own) != 1:
        raise Unclear(f"I can't tell how {user.name} would come by that ability")
    if not referents.is_known(story, as_thing(source_in(what))) or lender.zone is Zone.BATTLEFIELD:
        raise Unclear(f"say where {lender.name} is")
    borrowed, frame.subject = AbilityOf(frame.subject, (f'"{own[0].text}',)), None
    return become(frame, "activate", [borrowed])


@rewords("untap", rank=AS_A_COST)
def _untap_for_its_ability(story: Story, frame: Frame) -> bool:
    """ "I pay {2} and untap it" tells of the cost of its ability."""
    what = sole_object(frame)
    card = peek(story, what)
    costs = [cost for each in card.activated for cost in getattr(each, "costs", ())] if card else []
    if what is None or UntapSymbol() not in costs or frame.adjuncts or not (story.trying is None and not story.asking):
        return False
    paid = any(each.verb == "pay" and following(story, each) is frame.clause for each in told_clauses(story))
    return paid and become(frame, "activate", [AbilityOf(what, ("{q}",))])


@rewords("pay", "tap", rank=AS_A_COST)
def _part_of_a_cost(story: Story, frame: Frame) -> bool:
    """In "I pay {2} and sacrifice it" or "I tap and sacrifice it", the next clause activates the ability."""
    rest = following(story, frame.clause)
    if rest is None or frame.adjuncts or frame.clause.asked or rest.subject != frame.subject:
        return False
    card = peek(story, rest.objects[0]) if rest.verb in ("tap", "untap", "sacrifice") and rest.objects else None
    paid = frame.objects[0] if frame.verb == "pay" and frame.objects else TapSymbol()
    if card is None or (frame.verb == "tap" and frame.objects) or rest.adjuncts:
        return False
    fits = any(paid in getattr(each, "costs", ()) for each in card.activated)
    return fits and become(frame, "pass", [])


@rewords("exile", "discard")
def _from_hand_for_its_ability(story: Story, frame: Frame) -> bool:
    """A card whose mana ability costs exiling it from the hand is exiled from there for nothing else."""
    what, card = sole_object(frame), peek(story, sole_object(frame))
    place = find_prep(frame, "from", lambda each: is_place(each) and each.zone is Zone.HAND)
    own = [a for a in card.activated if is_mana_ability(a) and a.zones == (Zone.HAND,)] if card else []
    if what is None or not own or frame.adjuncts != [place] or story.asking or story.resolving:
        return False
    frame.adjuncts = []
    return become(frame, "activate", [AbilityOf(what, ("mana",))])


@rewords("imprint")
def _imprinted(story: Story, frame: Frame) -> bool:
    """What "I imprinted" on a permanent is what it exiled."""
    what, host = sole_object(frame), find_prep(frame, "on|with|to", lambda each: peek(story, each))
    if what is None or host is None or story.questioning or story.trying is not None or story.actions:
        return False
    if not isinstance(host.phrase, Thing) or referents.is_known(story, host.phrase):
        return False
    frame.adjuncts.remove(host)
    exiled = Linked("that", (Clause("exile", "past", objects=(what,)),))
    had = replace(host.phrase, details=(*host.phrase.details, exiled))
    telling.tell(story, Clause("control", subject=frame.subject, objects=(had,)), inner=True)
    return become(frame, "wait", [])


@rewords("flip")
def _flip_face_up(story: Story, frame: Frame) -> bool:
    return Flag("face up") in frame.adjuncts and become(frame, "turn")
