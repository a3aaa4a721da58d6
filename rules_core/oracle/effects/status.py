"""Tapping, turning, attaching and phasing."""

from rules_core.model.abilities import Keyword, Static
from rules_core.model.actions import BecomeBlocked, BroughtBy
from rules_core.model.casting import Enchant
from rules_core.model.changes import AddTypes, Grant
from rules_core.model.continuous import INDEFINITELY, Establish, Modify
from rules_core.model.effects import Attach, PhaseOut, RemoveFromCombat, Tap, TurnOver, Unattach, Untap
from rules_core.model.filters import Among, Related, all_of
from rules_core.model.flow import Either, Let
from rules_core.model.node import Effect, Filter, Selector
from rules_core.model.selectors import SUBJECT, THIS, Each, Ref
from rules_core.oracle.effects.sentences import Sentences, amended
from rules_core.oracle.syntax import oracle

_HOST = Ref("host")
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


@oracle.rule("action", "unattach+es <objects> [from <host:objects>]")
def _unattach(objects: Selector, host: Selector | None = None) -> Effect | None:
    if host is None:
        return Unattach(objects)
    if not isinstance(objects, Each):
        return None
    attached = all_of(objects.filter, Related("attached to", Among(_HOST)))
    return Let(_HOST.name, host, Unattach(Each(attached)))


@oracle.rule("action", "how=(transform | convert | flip) <objects>", "turn <objects> how=(face up | face down)")
def _turn_over(how: str, objects: Selector) -> Effect:
    return TurnOver(objects, how.replace("convert", "transform"))


@oracle.rule("action", "remove+s <objects> from combat")
def _remove_from_combat(objects: Selector) -> Effect:
    return RemoveFromCombat(objects)


oracle.phrases("predicate", {"phase+s out": PhaseOut(SUBJECT)})


@oracle.rule("predicate", "phase+s out until <holder:objects> leaves the battlefield")
def _phases_out_until(holder: Selector) -> Effect:
    return PhaseOut(SUBJECT, holder)


@oracle.rule("sentences", "<earlier:sentences> tap that creature as it phases in this way .")
def _returns_tapped(earlier: Sentences) -> Sentences | None:
    return amended(earlier, PhaseOut, tap_on_return=True)


oracle.phrases("predicate", {"become+s blocked": BecomeBlocked(SUBJECT)})


@oracle.rule("predicate", 'becomes an aura with " enchant <noun> put onto the battlefield with ~~ . "')
def _becomes_an_aura(noun: Filter) -> Effect:
    enchant = Keyword("enchant", (Static(Enchant(all_of(noun, Among(BroughtBy(THIS)))), zones=()),))
    return Establish(Modify(SUBJECT, (AddTypes(("Aura",)), Grant((enchant,)))), INDEFINITELY)
