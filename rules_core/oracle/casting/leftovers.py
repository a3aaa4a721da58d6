"""Permission to play cards that earlier instructions left, or that lie in other players' graveyards."""

from dataclasses import replace

from rules_core.model.abilities import Triggered
from rules_core.model.actions import UNCHOSEN, ChooseFrom
from rules_core.model.amounts import NumberOf
from rules_core.model.casting import AsThoughYours, MayPlay, PlayNow
from rules_core.model.conditions import Compare, During
from rules_core.model.continuous import Establish, UntilNextTurn
from rules_core.model.filters import Among, HasType, all_of
from rules_core.model.flow import ForEach, If, Let, May, in_order
from rules_core.model.node import Duration, Effect, Selector
from rules_core.model.selectors import YOU, Ref
from rules_core.model.triggers import Reflexive
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.effects.sentences import Sentences
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.statics.qualities import Quality
from rules_core.oracle.syntax import oracle


@oracle.rule("action", "cast <objects> if able without paying (its mana cost | their mana costs)")
def _if_able_for_free(objects: Selector) -> Effect:
    card = Ref("to cast")
    return ForEach(objects, card.name, PlayNow(MayPlay(card, instead=())))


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


@oracle.rule("playing", "<playing> as an adventure")
def _as_an_adventure(playing: MayPlay) -> MayPlay:
    return replace(playing, quality=all_of(playing.quality, HasType("Adventure")))


@oracle.rule("effects", "<earlier:sentences> when you cast that spell , <effects>", penalty=-3)
def _when_it_is_cast(earlier: Sentences, effects: Effect) -> Effect | None:
    """It has been cast by now, so the ability is reflexive (603.12)."""
    was_cast = Compare(NumberOf(Mention(plural=True, definite=True, participle="cast")), ">=", 1)
    reflex = If(was_cast, Reflexive(Triggered((), None, effects)))
    return in_order(*earlier, reflex) if mentions(earlier[-1], PlayNow) else None
