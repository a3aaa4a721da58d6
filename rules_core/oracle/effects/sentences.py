"""Several sentences, where a later one may depend on or change an earlier one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_core.model.abilities import Ability
from rules_core.model.actions import UNCHOSEN, ChooseFrom, KeywordAction
from rules_core.model.amounts import Arithmetic, Extreme, NumberOf, Stat, TimesPaid, X
from rules_core.model.casting import Divided
from rules_core.model.changes import AddTypes, SetStats
from rules_core.model.conditions import And, Compare, Did, Is, Negated
from rules_core.model.effects import (
    Counters,
    CreateTokens,
    DealDamage,
    Destroy,
    Draw,
    GainLife,
    LoseLife,
    Mill,
    Reveal,
)
from rules_core.model.filters import HasChosen
from rules_core.model.flow import (
    Again,
    By,
    Depending,
    If,
    Let,
    Looping,
    May,
    Noting,
    OnceEachTurn,
    OnlyIf,
    Steps,
    TimesResolved,
    Where,
    in_order,
)
from rules_core.model.library import Dig, Look, Search, Seen
from rules_core.model.node import Condition, Count, Effect, Filter, Node, Selector, map_children, walk
from rules_core.model.selectors import ACTOR, Both, Chosen, Each, Ref, Target, TopOfLibrary
from rules_core.oracle.effects.rewriting import carrying_on, defining_x, mentions, replacing, steps_of
from rules_core.oracle.pronouns import ChosenBy, Mention, OfYourChoice, ThatMuch
from rules_core.oracle.syntax import oracle

Sentences = tuple[Effect, ...]
UNROUNDED = "/"  # Halving, until a later sentence says which way to round.
_RECIPIENT = Ref("recipient")


@oracle.rule("effects", "<sentences>")
def _effects(sentences: Sentences) -> Effect | None:
    parts = [part for sentence in sentences for part in walk(sentence, skip=Ability)]
    if any(type(part) is Arithmetic and part.operator == UNROUNDED for part in parts):
        return None
    kinds = set(map(type, parts))
    if OfYourChoice in kinds:
        sentences = tuple(map(_choice_first, sentences))
    if Again in kinds:
        loop = max(at for at, sentence in enumerate(sentences, 1) if mentions(sentence, Again))
        sentences = (Looping(in_order(*sentences[:loop])), *sentences[loop:])
    whole = in_order(*sentences)
    return _with_its_group(whole, parts) if Seen in kinds else whole


def _with_its_group(whole: Effect, parts: list[Node]) -> Effect | None:
    """ "The rest" and "from among them" need an earlier group. After a choice, the rest are those passed over."""
    group: Node | None = None
    for part in parts:
        if isinstance(part, Chosen) and isinstance(group, Search) and mentions(part, (Seen, Mention)):
            group = Look(part)  # Some of the cards found are picked out.
        elif isinstance(part, Look | Reveal | Mill | Dig | Search | ChooseFrom | TopOfLibrary):
            group = group or part
        elif isinstance(part, Seen) and (group is None or (part.rest and isinstance(group, Search))):
            return None
    if isinstance(group, ChooseFrom) and isinstance(group.things, Chosen | Both) and not mentions(group, Target):
        return replacing(whole, Seen(rest=True), UNCHOSEN)
    return whole


@oracle.rule("sentence", "[then [,]] <statement> <stop>")
def _sentence(statement: Effect, stop: bool) -> Effect:
    return statement


def _choice_first(statement: Effect) -> Effect:
    """What is "of your choice" is chosen first, unless it describes a target."""
    for part in walk(statement, skip=(Ability, Target)):
        if type(part) is OfYourChoice:
            return in_order(part.choice, replacing(statement, part, HasChosen(part.choice.what.split()[-1])))
    return statement


def _stop(tokens: Sequence[str], at: int) -> Iterator[tuple[bool, int]]:
    """A full stop, which may be inside the quotation marks that end the sentence."""
    if tokens[at] == ".":
        yield True, at + 1
    elif at > 1 and tokens[at - 1] == '"' and tokens[at - 2] in (".", "'"):
        yield True, at


oracle.scanner("stop", bool, _stop)


@oracle.rule("sentences", "<sentence>", "<earlier:sentences> <sentence>")
def _sentences(sentence: Effect, earlier: Sentences = ()) -> Sentences:
    if earlier and (joined := carrying_on(earlier[-1], sentence)):
        return (*earlier[:-1], joined)
    return (*earlier, sentence)


@oracle.rule("sentences", "<earlier:sentences> do this only once each turn .")
def _once_each_turn(earlier: Sentences) -> Sentences | None:
    options = [
        part for sentence in earlier for part in walk(sentence, skip=(Ability, KeywordAction)) if isinstance(part, May)
    ]
    if len(options) != 1:
        return None
    return steps_of(replacing(Steps(earlier), options[0], May(OnceEachTurn(options[0].effect))))


@oracle.rule("fact", "this is the <nth> time this ability has resolved this turn", "it 's the <nth> time")
def _nth_resolution(nth: int) -> Condition:
    return Compare(TimesResolved(), "==", nth)


def _by_the_same_measure(untaken: Effect, branch: Effect) -> Effect | None:
    """In the other branch, "that much" is of what would have been done, and never is."""
    if ThatMuch() not in walk(branch):
        return branch
    counts = [each.amount for each in walk(untaken) if isinstance(each, DealDamage | GainLife | LoseLife)]
    counts += [each.count for each in walk(untaken) if isinstance(each, Draw | Mill | Counters | CreateTokens)]
    return replacing(branch, ThatMuch(), counts[0]) if len(counts) == 1 else None


@oracle.rule("sentences", "<earlier:sentences> otherwise , <sentence>")
def _otherwise(earlier: Sentences, sentence: Effect) -> Sentences | None:
    *before, last = steps_of(earlier[-1])
    if not isinstance(last, If | OnlyIf) or last.otherwise is not None:
        return None
    if isinstance(last, OnlyIf) and isinstance(last.then, May):  # It also covers an option that is turned down.
        return (*earlier[:-1], *before, replace(last, then=Noting(last.then, "did")), If(Negated(Did("did")), sentence))
    otherwise = _by_the_same_measure(last.then, sentence)
    match last.condition, *earlier[-2:-1]:  # "If it's a creature card… If it's a land card… Otherwise" is for neither.
        case Is(subject=tested), If(condition=Is() as first, otherwise=None) if otherwise and first.subject == tested:
            otherwise = If(Negated(first), otherwise)
    return None if otherwise is None else (*earlier[:-1], *before, replace(last, otherwise=otherwise))


@oracle.rule("alternative", "<clause> instead", "instead <clause>")
def _alternative(clause: Effect) -> Effect:
    return clause


@oracle.rule("alternative", "(<clause> instead | instead <clause>) , where x is <amount>")
def _alternative_with_x(clause: Effect, amount: Count) -> Effect | None:
    return defining_x(clause, amount)


@oracle.rule(
    "sentences",
    "<earlier:sentences> if <condition> , <alternative> .",
    "<earlier:sentences> <alternative> if <condition> .",
)
def _instead(earlier: Sentences, condition: Condition, alternative: Effect) -> Sentences | None:
    """A self-replacement (614.15). It can have its own targets only if it depends on a cost (601.2c)."""
    *before, last = earlier
    if mentions(alternative, Target):
        return (*before, If(condition, alternative, last)) if mentions(condition, TimesPaid) else None
    changed = _replaced_if(last, condition, alternative)
    return None if changed is None else (*before, changed)


def _verb(effect: Effect) -> type:
    return _verb(effect.effect) if isinstance(effect, By | Let | Where | May | Noting) else type(effect)


def _replaced_if(usual: Effect, condition: Condition, alternative: Effect) -> Effect | None:
    """Of several steps, a single one replaces the one that has its verb."""
    match usual:
        case Let():  # The subject is needed either way.
            inner = _replaced_if(usual.effect, condition, alternative)
            return inner and replace(usual, effect=inner)
        case If(condition=Did(), otherwise=None):
            inner = _replaced_if(usual.then, condition, alternative)
            return inner and replace(usual, then=inner)
        case Steps(effects=steps) if not isinstance(alternative, Steps) and not mentions(alternative, Steps):
            alike = [at for at, step in enumerate(steps) if _verb(step) is _verb(alternative)]
            if len(alike) == 1 and (inner := _replaced_if(steps[alike[0]], condition, alternative)):
                return in_order(*steps[: alike[0]], inner, *steps[alike[0] + 1 :])
            return None
    if mentions(usual, AddTypes) and mentions(alternative, SetStats) and not mentions(alternative, AddTypes):
        return None  # Only the size is replaced, and not what it becomes.
    instead = _by_the_same_measure(usual, alternative)
    return instead and OnlyIf(usual, Negated(condition), instead, instead=True)


@oracle.rule(
    "sentences",
    "<earlier:sentences> if <condition> , create <count:amount> of those tokens instead .",
    "<earlier:sentences> if <condition> , instead create <count:amount> of those tokens .",
)
def _more_tokens_instead(earlier: Sentences, condition: Condition, count: Count) -> Sentences | None:
    made = [part for part in walk(earlier[-1], skip=Ability) if isinstance(part, CreateTokens)]
    if len(made) != 1 or (mentions(made[0], Target) and mentions(condition, Mention)):
        return None
    return amended(earlier, CreateTokens, count=Depending(condition, count, made[0].count))


@oracle.rule(
    "sentences",
    "<earlier:sentences> [if <condition> ,] excess damage is dealt to that creature 's controller instead .",
)
def _excess_to_controller(earlier: Sentences, condition: Condition | None = None) -> Sentences | None:
    return amended(earlier, DealDamage, spills=condition or And(()))


@oracle.rule(
    "sentences",
    "<earlier:sentences> if <condition> , (it | ~) deals <count:damage_amount> instead .",
    "<earlier:sentences> (it | ~) deals <count:damage_amount> instead if <condition> .",
    "<earlier:sentences> if <condition> , instead (it | ~) deals <count:damage_amount> .",
)
def _more_damage_instead(earlier: Sentences, condition: Condition, count: Count) -> Sentences | None:
    *before, last = earlier
    if not isinstance(last, DealDamage) or isinstance(last.amount, Divided):
        return None
    usual = replace(last, recipients=_RECIPIENT)
    choice = _replaced_if(usual, condition, replace(usual, amount=count))
    return None if choice is None else (*before, Let(_RECIPIENT.name, last.recipients, choice))


def amended(earlier: Sentences, kind: type[Effect], **changes: object) -> Sentences | None:
    """The sentences with fields changed in the last one's instructions of that kind. None if it has none."""

    def change(part: Node) -> Node:
        return replace(part, **changes) if isinstance(part, kind) else map_children(part, change)

    last = change(earlier[-1])
    assert isinstance(last, Effect)
    return (*earlier[:-1], last) if mentions(last, kind) else None


@oracle.rule(
    "sentences",
    "<earlier:sentences> (it | they | that creature | those creatures) can't be regenerated .",
    "<earlier:sentences> (a creature | creatures | artifacts) destroyed this way can't be regenerated .",
)
def _no_regeneration(earlier: Sentences) -> Sentences | None:
    return amended(earlier, Destroy, can_regenerate=False)


@oracle.rule(
    "sentences",
    "<earlier:sentences> if two or more <noun> are tied for <extreme> <measure> , you choose one of them .",
)
def _tie_is_a_choice(earlier: Sentences, noun: Filter, extreme: str, measure: Stat) -> Sentences | None:
    """ "The creature with the least power" is already read as a choice among those that are tied."""
    return earlier if any(mentions(each, Chosen) and mentions(each, Extreme) for each in earlier[-1:]) else None


@oracle.rule("statement", "<clause> and (it | they) can't be regenerated", penalty=-1)
def _and_no_regeneration(clause: Effect) -> Effect | None:
    changed = _no_regeneration((clause,))
    return changed[0] if changed else None


@oracle.rule("life_amount", "half <count:number> life", "part=(half | a third of) (your | their) life")
@oracle.rule("card_count", "half <count:number> cards", "cards equal to half <count:quantity>")
def _unrounded(count: Count | None = None, part: str = "half") -> Count:
    return Arithmetic(UNROUNDED, Stat("life", ACTOR) if count is None else count, 2 if part == "half" else 3)


@oracle.rule("object", "part=(half | a third of) [of] the <noun> [of their choice]", penalty=1)
def _unrounded_share(part: str, noun: Filter) -> Selector | None:
    return None if mentions(noun, ChosenBy) else Chosen(noun, _unrounded(NumberOf(Each(noun)), part))


@oracle.rule("sentences", "<earlier:sentences> round way=(up | down) each time .")
def _round_each_time(earlier: Sentences, way: str) -> Sentences:
    whole = Steps(earlier)
    for part in walk(whole):
        if isinstance(part, Arithmetic) and part.operator == UNROUNDED:
            whole = replacing(whole, part, replace(part, operator=f"/{way}"))
    return whole.effects


@oracle.rule(
    "sentences",
    "<earlier:sentences> if <condition> , (it | ~) deals <count:damage_amount> divided as you choose among"
    " (them | those permanents and/or players) instead .",
)
def _more_to_divide(earlier: Sentences, condition: Condition, count: Count) -> Sentences | None:
    """The division is announced (601.2d), so it can depend only on what has been announced before it."""
    *before, last = earlier
    if not (isinstance(last, DealDamage) and isinstance(last.amount, Divided) and mentions(condition, (X, TimesPaid))):
        return None
    return (*before, replace(last, amount=Divided(Depending(condition, count, last.amount.total))))
