"""Actions that are told by what a card does: "destroy it with X", "take it with X", "save it from Y with X"."""

from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Attribute,
    Clause,
    Group,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Thing,
    as_thing,
    is_place,
    is_quantity,
    source_in,
    word_of,
)
from rules_core.english.story import (
    activating,
    casting,
    implied,
    paraphrases,
    purposes,
    referents,
    roles,
    selecting,
    stacking,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import (
    AS_A_COST,
    BY_ITS_EFFECT,
    become,
    by_doing,
    find_prep,
    find_purpose,
    peek,
    rewords,
    sole_object,
    take_purpose,
)
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.errors import Unsupported
from rules_core.model.abilities import Activated, Triggered
from rules_core.model.terms import Zone

_ALWAYS = (
    "copy",
    "retarget",
    "pump",
    "animate",
    "turn",
    "regenerate",
)  # Also outside "can…?": nothing else reads them.
_AIMED = (
    "destroy", "kill", "exile", "bounce", "return", "tap", "untap", "steal", "save", "blink", "counter", "give",
    "remove",
)  # fmt: skip
VERBS = (*_ALWAYS, *_AIMED)
_PICKING = ("choose", "take", "get", "find", "reveal", "imprint", "put", "return", "exile", "discard", "sacrifice")


@rewords(*VERBS, rank=BY_ITS_EFFECT)
def _done_with(story: Story, frame: Frame) -> bool:
    """ "Can I destroy it with X?" and "Can X destroy it?" are "Can I use X to destroy it?", where X targets it."""
    if frame.passive or not frame.objects:
        return False
    prep = None if peek(story, frame.subject) else find_prep(frame, "with|to" if frame.verb == "retarget" else "with")
    tool = prep.phrase if prep else frame.subject
    card = peek(story, tool)
    told = not frame.clause.asked and frame.verb in _ALWAYS
    told &= as_thing(frame.objects[0]).noun != "spell" or not story.actions
    if card is None or tool is None or not (told or story.trying is not None) or not could_do(card, frame.verb):
        return False
    rest = [each for each in frame.adjuncts if each is not prep]
    outer = [each for each in rest if isinstance(each, Prep) and is_quantity(each.phrase, "x", "", "time")]
    purpose = Clause(frame.verb, objects=(*frame.objects,), adjuncts=tuple(each for each in rest if each not in outer))
    frame.subject, frame.adjuncts = frame.subject if prep else None, [*outer, Linked("to", (purpose,))]
    become(frame, "use", [tool])
    _from_a_threat(story, frame)
    return True


def could_do(card: Item, verb: str) -> bool:
    """Whether using the card does that to its target. A trigger counts if playing the card sets it off."""
    if card.is_spell and card.used:
        return False
    own = [each.effect for each in card.activated if isinstance(each, Activated)]
    own += [workings.spell_effect(card)] * card.is_spell
    own += [] if card.stated or card.used or own else workings.on_arrival(card)
    verb = "retarget" if verb == "steal" and any(workings.does(each, "retarget") for each in own) else verb
    options = [mode for effect in own for mode in workings.modes(effect) or (effect,)]
    return any(workings.does_to_its_target(each, verb) or verb == "save" for each in options)


@rewords("copy", rank=AS_A_COST)
def _with_what_is_at_hand(story: Story, frame: Frame) -> bool:
    if story.trying is None and not story.questioning and not story.actions and not find_prep(frame, "with"):
        implied.with_the_only_tool(story, frame)
    return False


@rewords("copy", rank=BY_ITS_EFFECT)
def _copied_with(story: Story, frame: Frame) -> bool:
    """ "I copy it with X", where X enters as a copy, is "I play X, copying it"."""
    what, prep = sole_object(frame), find_prep(frame, "with", lambda phrase: peek(story, phrase))
    card = peek(story, prep.phrase) if prep else None
    if (
        what is None
        or prep is None
        or card is None
        or card.used
        or card.stated
        or not card.says("enter.* as a copy of")
    ):
        return False
    frame.adjuncts.remove(prep)
    model = referents.one(story, what, Role(story.speaker, fits=roles.permanent))
    return become(frame, "play", [prep.phrase], by_doing("copy", Pronoun(model.label)))


@rewords("use", *_PICKING, rank=BY_ITS_EFFECT)
def _picked_with(story: Story, frame: Frame) -> bool:
    """ "Can I take it with X?", "Can X put it onto the battlefield?" and "Can I use X to get it?"."""
    if story.trying is None or frame.passive:
        return False
    if frame.verb == "use":
        goal = find_purpose(frame, *_PICKING)
        taken: list[Adjunct | None] = [goal]
        tool, done = sole_object(frame), goal.clauses[0] if goal else None
    else:
        prep = find_prep(frame, "with|for|from|on|to", lambda phrase: peek(story, phrase))
        if prep and prep.word == "on" and frame.verb == "put":
            return False
        places = [each for each in frame.adjuncts if isinstance(each, Prep) and is_place(each.phrase)]
        done = Clause(frame.verb, objects=(*frame.objects,), adjuncts=(*places,))
        tool, taken = prep.phrase if prep else frame.subject, [prep, *places]
    card = peek(story, tool)
    if tool is None or card is None or done is None or not _picks_out_objects(done):
        return False
    picked = as_thing(done.objects[0])
    if picked.noun == "card" and not picked.kinds and (picked.count or 0) > 1:
        raise Unsupported("say which cards those are")
    if done.verb in ("get", "find") and {"tapped", "untapped"}.intersection(picked.states):
        raise Unsupported("ask whether it enters tapped")
    to = Frame(done).prep("to|in", is_place)
    if is_place(to) and to.owner == Person("opponent") and card.says("to your hand"):
        raise Unsupported("ask where it goes")
    where = selecting.reach(card, done.verb, tool.which if isinstance(tool, AbilityOf) else (), to)
    if where is None or (where.targets and done.verb == "exile" and workings.modes(where.ability)):
        return False
    aimed = where.targets and where.zone is Zone.BATTLEFIELD and not isinstance(where.ability, Triggered)
    if aimed and frame.verb == "use" and could_do(card, done.verb):
        return False
    if done.verb == "put":
        frame.prep("as", lambda phrase: phrase == Thing(noun="Land", kinds=("Land",), determiner="a"))
    suffered = done.verb in ("sacrifice", "discard") and not where.own and frame.verb != "use"
    made_to = frame.clause.verb == "cause" or suffered
    if made_to and referents.may_be_person(frame.subject, story):
        story.speaker = story.opponent(referents.player(story, frame.subject))
    frame.subject = frame.subject if referents.may_be_person(frame.subject, story) and not made_to else None
    frame.adjuncts = [each for each in frame.adjuncts if each not in taken]
    return become(frame, "select", [tool], Linked("select", (done,)))


def _picks_out_objects(done: Clause) -> bool:
    what = done.objects[0] if len(done.objects) == 1 and not done.negated else None
    if isinstance(what, Thing) and (not what.headed or what.noun == "target"):
        return False
    places = all(isinstance(each, Prep) and is_place(each.phrase) for each in done.adjuncts)
    attached = any(word_of(each) == "attached to" for each in as_thing(what).details)
    return isinstance(what, Thing | Pronoun | Group) and places and not attached


@rewords("use", rank=BY_ITS_EFFECT)
def _use_to_cast(story: Story, frame: Frame) -> bool:
    """ "Use X to cast it" is "cast it with X", where using X gives the permission."""
    tool = sole_object(frame)
    card = peek(story, tool)
    if tool is None or card is None or selecting.permission(card) is None:
        return False
    goal = take_purpose(frame, "cast", "play", "flashback")
    return goal is not None and become(frame, goal.verb, goal.objects, *goal.adjuncts, Prep("with", tool))


@rewords("cast", "use", rank=BY_ITS_EFFECT)
def _on_what_it_takes(story: Story, frame: Frame) -> bool:
    """A spell that targets a player is said to be cast "on" the card that it takes from them."""
    card, aim = peek(story, sole_object(frame)), find_prep(frame, "on", lambda phrase: isinstance(phrase, Thing))
    if card is None or aim is None or not card.is_spell or card.used:
        return False
    if workings.sorts(workings.targets(workings.spell_effect(card))) != {"player"} or not selecting.reach(card, "take"):
        return False
    frame.adjuncts.remove(aim)
    frame.flag("as a verb")
    return become(frame, "select", None, Linked("select", (Clause("take", objects=(aim.phrase,)),)))


@rewords("name", "choose", rank=BY_ITS_EFFECT)
def _chosen_for(story: Story, frame: Frame) -> bool:
    """ "Name it with X" is "use X, naming it"."""
    what, prep = sole_object(frame), find_prep(frame, "with|for|on", lambda phrase: peek(story, phrase))
    card = peek(story, prep.phrase) if prep else None
    if what is None or prep is None or card is None:
        return False
    if as_thing(what).card is not None and not card.says("card name|as a copy"):
        return False
    frame.adjuncts.remove(prep)
    frame.prep("as", lambda phrase: isinstance(phrase, Attribute) and phrase.name in ("types", "colors"))
    if card.used:
        story.latest = card
        return False
    times = frame.prep("", lambda phrase: is_quantity(phrase, "time"))
    choice = by_doing(frame.verb, what, *([Prep("", times)] if times else []))
    arrives = card.is_spell or card.says(r"(as|when) this \w+ enters|enter as a copy")
    return become(frame, "play" if arrives else "use", [source_in(prep.phrase)], choice)


@rewords("save", rank=BY_ITS_EFFECT)
def _save_by(story: Story, frame: Frame) -> bool:
    """ "Save it by doing that" is "do that to save it"."""
    what = sole_object(frame)
    if what is None or story.trying is None or (how := frame.linked("by")) is None:
        return False
    saved = Pronoun(referents.one(story, what, Role(story.speaker, prominence=4)).label)
    rescue = Linked("to", (Clause("save", objects=(saved,), adjuncts=tuple(frame.adjuncts)),))
    frame.adjuncts = []
    become(frame, how.clauses[0].verb, how.clauses[0].objects, *how.clauses[0].adjuncts, rescue)
    return paraphrases.as_action(story, frame) or frame.verb in ACTIONS


@rewords("kill", "destroy", rank=AS_A_COST)
def _by_targeting_it(story: Story, frame: Frame) -> bool:
    """ "Kill it by targeting it with X" is "kill it with X"."""
    for how in [each for each in frame.adjuncts if isinstance(each, Linked) and each.word == "by"]:
        inner = how.clauses[0]
        has_tool = find_prep(Frame(inner), "with") or find_prep(frame, "with")
        if inner.verb == "target" and inner.objects == (Pronoun("it"),) and has_tool:
            frame.adjuncts.remove(how)
            frame.adjuncts += inner.adjuncts
    return False


@rewords("regenerate")
def _regenerate(story: Story, frame: Frame) -> bool:
    """With nothing named to do it, that is its own ability."""
    able = [i for i in story.items if any(workings.does(each, "regenerate") for each in i.activated)]
    if not frame.objects and len(able) == 1 and isinstance(frame.subject, Person) and able[0].holder is story.speaker:
        frame.objects = [Pronoun(able[0].label)]
    what = sole_object(frame)
    if (rescue := take_purpose(frame, "save")) is not None:
        frame.adjuncts += rescue.adjuncts
    if what is None or any(word_of(each) not in ("from", "by") for each in frame.adjuncts):
        return False
    if any(word_of(each) == "by" for each in frame.adjuncts):
        card = peek(story, what)
        own = card is not None and any(workings.does(each, "regenerate") for each in card.activated)
        return own and become(frame, "activate", [AbilityOf(what, ("regenerate",))])
    if story.trying is not None and (frame.adjuncts or purposes.is_threatened(story)):
        frame.adjuncts = [Linked("to", (Clause("save", objects=(Pronoun("itself"),), adjuncts=(*frame.adjuncts,)),))]
    become(frame, "activate", [AbilityOf(what, ("regenerate",))])
    _from_a_threat(story, frame)
    return True


@rewords("use", "cast", "activate", "sacrifice")
def _from_a_threat(story: Story, frame: Frame) -> bool:
    """ "To save it from X": X is used first, and this is the response."""
    tool, rescue = sole_object(frame), find_purpose(frame, "save")
    inner = Frame(rescue.clauses[0]) if rescue else None
    threat = inner.prep("from|against") if inner else None
    if tool is None or rescue is None or inner is None or threat is None or story.trying is None:
        return False
    victim = inner.needed_object()
    own = victim in (Pronoun("itself"), Pronoun("themselves"))
    item = referents.one(story, source_in(tool) if own else victim, Role(story.speaker, prominence=4))
    _threaten(story, item, threat)
    saving = Clause("save", objects=(Pronoun(item.label),), adjuncts=tuple(inner.adjuncts))
    frame.adjuncts[frame.adjuncts.index(rescue)] = Linked("to", (saving,))
    return frame.verb in ACTIONS


def _threaten(story: Story, victim: Item, threat: Phrase) -> None:
    attacker = story.opponent(victim.holder)
    source, which = activating.source_of(story, attacker, threat)
    if source.used and source is story.latest and not story.settled:
        story.response = story.top
        return
    if source.used or not (source.is_spell or source.activated):
        raise Unclear(f"I can't tell how {source.name} threatens {victim.name}")
    aims = any("object" in workings.sorts(workings.targets(each)) for each in workings.effects_of(source))
    frame = Frame(Clause("use", adjuncts=(Prep("on", Pronoun(victim.label)),) * aims))
    with stacking.meanwhile(story):
        if source.zone is Zone.HAND and source.is_spell:
            casting.cast(story, source.holder, source, frame)
        else:
            activating.activate(story, source.holder, source, frame, which)
    story.response = story.top
    story.notice([victim], 4)
