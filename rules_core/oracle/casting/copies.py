"""Copying spells, abilities and cards, and changing targets."""

from dataclasses import replace

from rules_core.model.abilities import Triggered
from rules_core.model.casting import ChangeTargets, Copy, SpellsCastBefore
from rules_core.model.continuous import END_OF_TURN, Establish
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, IsA, all_of
from rules_core.model.flow import Depending
from rules_core.model.node import Change, Condition, Count, Effect, Filter, Selector
from rules_core.model.selectors import THIS, YOU
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.effects.sentences import Sentences, amended
from rules_core.oracle.keywords.building import YOURS
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.syntax import oracle

_NEW_TARGETS = (
    "may choose (new targets | a new target) for (the copy [they control] | that copy | their copy | the copies)"
)


@oracle.rule(
    "action",
    f"(copy | copies) <objects> [<count:times> | for each <count:per>] [retarget=([,] and [you] {_NEW_TARGETS})]",
)
def _copy(objects: Selector, count: Count = 1, retarget: str = "") -> Effect:
    return Copy(objects, count, bool(retarget))


oracle.phrases("known", {"(the | that) copy": Mention(definite=True, participle="copied")})
oracle.phrases("known", {"(the | those) copies": Mention(plural=True, definite=True, participle="copied")})


@oracle.rule(
    "sentences", f"<earlier:sentences> (you | they | that player | each of those players) {_NEW_TARGETS} .", penalty=-2
)
def _with_new_targets(earlier: Sentences) -> Sentences | None:
    return amended(earlier, Copy, new_targets=True)


@oracle.rule("action", "choose+s new targets for <objects>")
def _new_targets(objects: Selector) -> Effect | None:
    is_copy = isinstance(objects, Mention) and objects.participle == "copied"
    return None if is_copy else ChangeTargets(objects, optional=True)


@oracle.rule("action", "change (the | a) target of <objects> [to <entities>]")
def _change_target(objects: Selector, entities: Selector | None = None) -> Effect:
    return ChangeTargets(objects, to=entities)


@oracle.rule(
    "action",
    "(copy | copies) <objects> for each other <noun> [that] (the | that) (spell | ability) could target . each copy"
    " targets a different one of <those:known>",
    penalty=-2,
)
def _copy_for_each_aim(objects: Selector, noun: Filter, those: Selector) -> Effect | None:
    return Copy(objects, spread=noun) if isinstance(those, Mention) and those.plural else None


@oracle.rule("sentences", "<earlier:sentences> the copy targets <aim:known> .")
def _aimed_at(earlier: Sentences, aim: Selector) -> Sentences | None:
    return amended(earlier, Copy, spread=Among(aim)) if aim == THIS else None


@oracle.rule("sentences", "<earlier:sentences> if <condition> , copy that spell <times> instead .", penalty=-1)
def _more_copies_instead(earlier: Sentences, condition: Condition, times: Count) -> Sentences | None:
    return None if mentions(condition, Mention) else amended(earlier, Copy, count=Depending(condition, times, 1))


@oracle.rule("simple", "copy the next <noun> this turn when you cast it", penalty=-1)
def _copy_the_next(noun: Filter) -> Effect:
    casting = Triggered((EventPattern(Kind.CAST, noun, Among(YOU)),), None, Copy(Mention(IsA("spell"), definite=True)))
    return Establish(casting, END_OF_TURN, 1)


@oracle.rule("per", "other <noun> you 've cast before <objects> this turn", penalty=-1)
def _cast_before(noun: Filter, objects: Selector) -> Count:
    return SpellsCastBefore(objects, all_of(noun, YOURS))


@oracle.rule("action", "<action> , except <exceptions> if the spell is legendary", penalty=-2)
@oracle.rule("action", "<action> , except [that] <exceptions>")
def _copy_except(action: Effect, exceptions: tuple[Change, ...]) -> Effect | None:
    return replace(action, exceptions=exceptions) if isinstance(action, Copy) else None
