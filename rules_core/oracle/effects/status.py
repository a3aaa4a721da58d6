"""Tapping, turning, attaching and phasing."""

from rules_core.model.effects import Attach, PhaseOut, RemoveFromCombat, Tap, TurnOver, Unattach, Untap
from rules_core.model.flow import Either, Let
from rules_core.model.node import Effect, Selector
from rules_core.model.selectors import SUBJECT, Ref
from rules_core.oracle.syntax import oracle

_TURNED = Ref("turned")


@oracle.rule("action", "tap+s <objects>")
def _tap(objects: Selector) -> Effect:
    return Tap(objects)


@oracle.rule("action", "untap+s <objects>")
def _untap(objects: Selector) -> Effect:
    return Untap(objects)


@oracle.rule("action", "tap or untap <objects>")
def _tap_or_untap(objects: Selector) -> Effect:
    return Let(_TURNED.name, objects, Either((Tap(_TURNED), Untap(_TURNED))))


@oracle.rule("action", "attach+es <objects> to <host:entities>")
def _attach(objects: Selector, host: Selector) -> Effect:
    return Attach(objects, host)


@oracle.rule("action", "unattach+es <objects>")
def _unattach(objects: Selector) -> Effect:
    return Unattach(objects)


@oracle.rule("action", "how=(transform | convert | flip) <objects>", "turn <objects> how=(face up | face down)")
def _turn_over(how: str, objects: Selector) -> Effect:
    return TurnOver(objects, how.replace("convert", "transform"))


@oracle.rule("action", "remove+s <objects> from combat")
def _remove_from_combat(objects: Selector) -> Effect:
    return RemoveFromCombat(objects)


oracle.phrases("predicate", {"phase+s out": PhaseOut(SUBJECT)})
