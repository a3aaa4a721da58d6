"""What goes with casting or activating something: its targets, choices, costs and results."""

from dataclasses import replace

from rules_core.english.reading.deeds import ALSO
from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Group,
    Mode,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Some,
    Thing,
    as_thing,
    is_located,
    is_mana,
    is_quantity,
)
from rules_core.english.story import (
    aiming,
    board,
    choosing,
    features,
    paying,
    prices,
    purposes,
    retargeting,
    telling,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.mana import ManaCost


def is_cost(phrase: Phrase | None) -> bool:
    return isinstance(phrase, Attribute) and phrase.name.endswith(" cost")


def ways_of_casting(frame: Frame, what: Phrase) -> list[str]:
    """The labels of the alternative and optional costs that the clause names."""
    states = as_thing(what).states
    flags = (("for free", "free"), *features.CAST_AS.items(), ("face down", "morph"))
    ways = [way for word, way in flags if frame.flag(word) or word in states]
    while isinstance(cost := frame.prep("for|with", is_cost), Attribute):
        ways.append(cost.name.removesuffix(" cost"))
    while named := frame.prep(
        "for|with", lambda phrase: bool(as_thing(phrase).keywords) and not as_thing(phrase).headed
    ):
        ways.append(as_thing(named).keywords[0].name)
    return list(dict.fromkeys(ways))


def read(story: Story, frame: Frame, deed: Deed) -> None:
    """Every other detail. Those that tell of a result rule out the playings that lack it."""
    if deed.entry is None or deed.entry.do == "play":
        aiming.read_targets(story, frame, deed)
    if deed.aims_trigger:
        story.top = Response((deed.trigger_source or deed.source).label, ability=True)
    while _detail(story, frame, deed):
        pass


def _detail(story: Story, frame: Frame, deed: Deed) -> bool:
    if price := frame.prep("for", lambda phrase: prices.is_price(phrase, deed)):
        prices.read(story, deed, price)
    elif isinstance(x := frame.prep("with|for|at|", lambda phrase: is_quantity(phrase, "x", "")), Quantity):
        if x.count is None or not prices.has_x(deed):
            raise Unclear
        deed.decide("numbers", x.count)
    elif isinstance(mode := frame.prep("with|for", lambda phrase: isinstance(phrase, Mode)), Mode):
        deed.decide("modes", *mode.numbers)
    elif deed.entry is not None and isinstance(part := frame.prep("part"), Attribute):
        paying.for_one_symbol(story, frame, deed, part.name[1])
    elif deed.entry is not None and (source := frame.prep("mana from")):
        paying.mana_from(story, deed, source)
    elif isinstance(mana := frame.prep("with", _is_amount_of_mana), Quantity | ManaCost):
        board.have_amount(story, deed.actor, mana, in_pool=False, nothing=False)
    elif isinstance(model := frame.prep("as", choosing.is_copy), Thing):
        choosing.copy(story, deed, next(each.phrase for each in model.details if isinstance(each, Prep)))
    elif there := frame.prep("with", is_located):
        telling.tell(story, Clause("exist", objects=(there,)), inner=True)
    elif deed.entry is not None and (help_ := frame.prep("with|from", _might_help)):
        paying.with_the_help_of(story, deed, help_)
    elif linked := frame.linked("by", "to"):
        follow(story, deed, linked.clauses[0], purpose=linked.word == "to")
    else:
        return frame.flag("unkicked")
    return True


def _is_amount_of_mana(phrase: Phrase) -> bool:
    return is_mana(phrase) and not getattr(phrase, "source", None)


def _might_help(phrase: Phrase) -> bool:
    return is_mana(phrase) or isinstance(phrase, Thing | Group | Some | AbilityOf | Pronoun)


def follow(story: Story, deed: Deed, clause: Clause, *, purpose: bool = False) -> None:
    """A clause that says how an action is done, or to what end."""
    frame = Frame(replace(clause, asked=True) if purpose and story.trying is not None else clause)
    story.focus.append({} if clause.objects else dict.fromkeys(story.focus[-1], 1))
    making_mana = deed.entry is not None and deed.entry.using == "mana"
    permitting = deed.entry is None and deed.source.says(r"may (cast|play)|as though")
    if clause.mood == ALSO and not any(workings.does(each, clause.verb) for each in workings.effects_of(deed.source)):
        raise Unclear
    if clause.verb == "cause" and (caused := frame.linked("to")):
        follow(story, deed, caused.clauses[0], purpose=purpose)
    elif clause.verb == "use" and deed.entry is not None and not purpose and frame.objects:
        paying.with_the_help_of(story, deed, frame.needed_object())
    elif clause.verb in ("cast", "play", "activate", "equip") and purpose and (making_mana or permitting):
        _then(story, frame, deed, making_mana=making_mana)
    elif clause.verb in ("attack", "block") and purpose and deed.entry is not None:
        frame.subject = frame.subject or Pronoun((purposes.aimed_at(story, deed) or deed.source).label)
        story.response, story.wording = None, ""
        story.aims.append(f"it can {clause.verb}")
        ACTIONS[clause.verb](story, frame)
    elif retargeting.applies(frame, deed):
        retargeting.read(story, frame, deed)
    elif (
        not _could_be_its_cost(frame, deed, purpose=purpose) or not paying.as_cost(story, frame, deed)
    ) and not choosing.choice(story, frame, deed):
        purposes.read(story, frame, deed, purpose=purpose)
    read(story, frame, deed)
    frame.finish()


def _could_be_its_cost(frame: Frame, deed: Deed, *, purpose: bool) -> bool:
    """What a card is used "to" do is its effect, unless only its cost does that."""
    costs = paying.costs_of(deed.source) if deed.casts else deed.costs
    return not purpose or (bool(paying.doing(costs, frame.verb)) and not workings.does(deed.effect, frame.verb))


def _then(story: Story, frame: Frame, deed: Deed, *, making_mana: bool) -> None:
    """The deed makes the mana for another action, or its source permits one."""
    if making_mana and story.trying is not None:
        frame.adjuncts.append(Prep("mana from", Pronoun(deed.source.label)))
    ACTIONS[frame.verb](story, frame)
    if not making_mana and story.latest is not None:
        paying.permitted_by(deed.source, story.latest)
