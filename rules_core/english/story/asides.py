"""Words on an action that only say how things stand: "as my only Faerie", "with five counters", "alongside a 4/4"."""

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Flag,
    Group,
    Linked,
    Place,
    Prep,
    Pronoun,
    Thing,
    as_thing,
    is_place,
    is_quantity,
    members,
    word_of,
)
from rules_core.english.story import features, purposes, referents, roles
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import (
    AS_A_COST,
    become,
    find_prep,
    following,
    peek,
    rewords,
    sole_object,
    told_clauses,
)
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.errors import Unsupported
from rules_core.model.terms import Zone


@rewords("cast", "play", rank=AS_A_COST)
def _as_my_only(story: Story, frame: Frame) -> bool:
    only = frame.prep("as", lambda each: as_thing(each).states == ("only",) and as_thing(each).noun != "card")
    if isinstance(only, Thing):
        if not (only.kinds or only.colors) or story.actions:
            raise Unclear
        story.denies = True
    frame.flag("flashed")
    if any(each.clauses[0].verb == "pay" for each in purposes.clauses_of(frame)):
        frame.flag("untapped")  # That is what the payment is for.
    return False


@rewords("cast", rank=AS_A_COST)
def _as_what_kind_of_spell(story: Story, frame: Frame) -> bool:
    """ "As a prototyped spell", "for its mana cost"."""
    kind = frame.prep("as", lambda each: as_thing(each).noun == "spell" and _is_only_a_way(as_thing(each)))
    frame.adjuncts += [Flag(state) for state in as_thing(kind).states]
    if story.trying is None:
        frame.prep("for", lambda each: each == Attribute("cost", Pronoun("it")))
    return False


def _is_only_a_way(spell: Thing) -> bool:
    plain = spell == Thing(noun="spell", states=spell.states, determiner=spell.determiner)
    return plain and bool(spell.states) and all(each in features.CAST_AS for each in spell.states)


@rewords("activate", rank=AS_A_COST)
def _the_one_that_makes_it(story: Story, frame: Frame) -> bool:
    """ "Its ability that makes it a creature" is read as two clauses. The second picks out the ability."""
    rest = following(story, frame.clause)
    if rest is not None and _says_what_it_does(rest) and isinstance(sole_object(frame), AbilityOf):
        frame.adjuncts.append(Linked("to", (Clause("become", objects=rest.objects[1:]),)))
    return False


@rewords("make", rank=AS_A_COST)
def _what_that_ability_does(story: Story, frame: Frame) -> bool:
    told = any(each.verb == "activate" and following(story, each) is frame.clause for each in told_clauses(story))
    return told and _says_what_it_does(frame.clause) and become(frame, "wait", [])


def _says_what_it_does(clause: Clause) -> bool:
    its_own = clause.subject == Pronoun("it") and clause.objects[:1] == (Pronoun("it"),) and len(clause.objects) == 2
    return clause.verb == "make" and its_own and not clause.adjuncts and not clause.asked


@rewords("cast", "play", rank=AS_A_COST)
def _as_one_of_each_type(story: Story, frame: Frame) -> bool:
    """ "As my artifact" says which of the permissions for a card of each type is used."""
    what, preps = sole_object(frame), [each for each in frame.adjuncts if word_of(each) == "as"]
    if what is None or not preps or not story.mentions("of each permanent type"):
        return False
    parts = [what, *(part for each in preps if isinstance(each, Prep) for part in members(each.phrase))]
    cards, kinds = parts[::2], [as_thing(each) for each in parts[1::2]]
    if len(cards) != len(kinds) or len({each.noun for each in kinds}) < len(kinds):
        raise Unclear
    if not all((card := peek(story, a)) and b.owner and card.is_a(b.noun) for a, b in zip(cards, kinds, strict=True)):
        raise Unclear
    frame.objects = [Group(tuple(cards)) if len(cards) > 1 else what]
    frame.adjuncts = [each for each in frame.adjuncts if each not in preps]
    if not find_prep(frame, "from", is_place):
        frame.adjuncts.append(Prep("from", Place(Zone.GRAVEYARD)))
    return False


@rewords("sacrifice", "activate", "use", rank=AS_A_COST)
def _with_its_counters(story: Story, frame: Frame) -> bool:
    what = sole_object(frame)
    counters = find_prep(frame, "with", lambda each: is_quantity(each, "counter") and each.count is not None)
    if what is None or counters is None or not isinstance(what, Thing | Pronoun) or story.actions:
        return False
    frame.adjuncts.remove(counters)
    frame.prep("on", lambda each: each == Pronoun("it"))
    item = referents.one(story, what, Role(story.speaker, fits=roles.permanent, prominence=3))
    features.give(story, item, counters.phrase)
    return False


@rewords("equip", "attach", rank=AS_A_COST)
def _to_several(story: Story, frame: Frame) -> bool:
    if story.trying is not None and find_prep(frame, "to|on", lambda each: (as_thing(each).count or 0) > 1):
        raise Unsupported("say whether that is one after the other or at once")
    return False


@rewords("attack", rank=AS_A_COST)
def _in_company(story: Story, frame: Frame) -> bool:
    fighter = frame.subject
    if isinstance(fighter, Thing) and (other := frame.prep("along with", lambda each: isinstance(each, Thing))):
        frame.subject = Group((fighter, other))
    return False


@rewords("put", rank=AS_A_COST)
def _as_the_card_says(story: Story, frame: Frame) -> bool:
    """It is put there "attacking" or "for free" because that is what the card that does it says."""
    if find_prep(frame, "to", lambda each: each == Place(Zone.BATTLEFIELD)):
        frame.flag("for free")
        if not frame.clause.asked and story.mentions("onto the battlefield tapped and attacking"):
            frame.take(Linked, lambda each: each.word == "by" and each.clauses[0].verb == "attack")
            frame.flag("tapped")
    return False


@rewords("get")
def _gets_a_spell(story: Story, frame: Frame) -> bool:
    """After "I cast an Aura on it", "it gets Shocked" may be a response."""
    spell, last = peek(story, sole_object(frame)), story.latest
    untimed = not (frame.clause.adjuncts or story.settled or story.response or story.questioning)
    if untimed and spell and spell.is_a("Instant") and last and story.top and story.actions[-1].targets:
        ways = {f"it is after {last.name} resolves": None, f"it is in response to {last.name}": story.top}
        story.response = story.unknown(f"whether that is in response to {last.name}", ways)
    return False
