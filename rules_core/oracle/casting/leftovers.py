"""Permission to play cards that earlier instructions left, or that lie in other players' graveyards."""

from rules_core.model.actions import UNCHOSEN, ChooseFrom
from rules_core.model.casting import AsThoughYours, MayPlay, PlayNow
from rules_core.model.conditions import During
from rules_core.model.continuous import Establish, UntilNextTurn
from rules_core.model.filters import Among
from rules_core.model.flow import Let, May
from rules_core.model.node import Duration, Effect, Selector
from rules_core.model.selectors import YOU, Ref
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.effects.sentences import Sentences
from rules_core.oracle.statics.qualities import Quality
from rules_core.oracle.syntax import oracle


@oracle.rule("action", "cast <objects> if able without paying (its mana cost | their mana costs)")
def _if_able_for_free(objects: Selector) -> Effect:
    return PlayNow(MayPlay(objects, instead=()))


@oracle.rule("sentences", "<earlier:sentences> you may cast the other cards without paying their mana costs .")
def _the_unchosen(earlier: Sentences) -> Sentences | None:
    casting = May(PlayNow(MayPlay(UNCHOSEN, instead=())))
    return (*earlier, casting) if any(mentions(each, ChooseFrom) for each in earlier) else None


@oracle.rule("core", "during your next turn , you may play <objects:known>")
def _next_turn_only(objects: Selector) -> Effect:
    cards = Ref("playable")
    terms = MayPlay(cards, lands=True, later=True, only_if=During(Among(YOU)))
    return Let(cards.name, objects, Establish(terms, UntilNextTurn(YOU, through=True)))


@oracle.rule(
    "decree",
    "you may play lands and cast spells from other players ' graveyards <duration> as though those cards were in"
    " your graveyard",
)
def _as_though_yours(duration: Duration) -> Quality:
    return Quality((AsThoughYours(),), duration)
