"""Ways to cast spells, play lands and activate abilities (601, 602, 305)."""

from typing import ClassVar

from rules_core.model.abilities import Ability, Activated, Keyword
from rules_core.model.continuous import AboutEvents
from rules_core.model.filters import ANYTHING
from rules_core.model.node import Amount, Change, Condition, Continuous, Cost, Count, Effect, Filter, Selector, node
from rules_core.model.terms import Zone

RESOLVED = "resolved"  # The tag of the MOVE that ends the resolution of an instant or sorcery.


@node
class Enchant(Continuous):
    """What an Aura spell can target and an Aura can enchant (702.5a)."""

    host: Filter


@node
class AdditionalCost(Continuous):
    """A cost of this spell on top of its mana cost (118.8). If it is paid, that is recorded under `label`."""

    label: str
    costs: tuple[Cost, ...]
    optional: bool = False
    repeatable: bool = False
    alias: str = ""  # A second label, which tells it from another cost with the same one (607.2i).
    spells: Filter | None = None  # It is a cost of its controller's spells of that kind instead.
    flash: bool = False  # Paying it lets the spell be cast as though it had flash (601.3c).


def instance_label(label: str, number: int) -> str:
    """Where a spell has a keyword several times, what the payments for one of them are recorded under."""
    return f"{label} {number}"


@node
class Escalate(Continuous):
    """An additional cost for each mode beyond the first (702.120a)."""

    costs: tuple[Cost, ...]


@node
class Priced(Effect):
    """A mode that has an additional cost of its own (700.2h)."""

    cost: Cost
    effect: Effect


@node
class Splice(Continuous):
    """From the hand, this card's text can be added to a spell that passes `onto`, for the costs (702.47a)."""

    onto: Filter
    costs: tuple[Cost, ...]


@node
class AlternativeCost(Continuous):
    """A cost paid rather than the mana cost (118.9): of this spell, or of its controller's `spells`."""

    label: str
    costs: tuple[Cost, ...]
    zone: Zone | None = None  # It lets the card be cast from there, and applies only there.
    only_if: Condition | None = None
    form: str = ""  # How the spell differs from the card: "face down", "transformed", "bestowed", "overloaded".
    flash: bool = False
    offered: bool = False  # Its use is a choice made while casting; otherwise it is used only when asked for.
    on_arrival: Effect | None = None  # Carried out by the permanent that the spell becomes.
    attacks_for: Selector | None = None  # The permanent enters tapped, attacking what that creature attacked.
    size: tuple[int, int] | None = None  # The power and toughness of a prototype.
    abilities: tuple[Ability, ...] = ()  # Those of a face-down spell.
    spells: Filter | None = None
    anyone: bool = False  # Of any player's `spells`.
    once_each_turn: bool = False


@node
class CastOnly(Continuous):
    """ "Cast this spell only…" (601.3)."""

    condition: Condition


@node
class MayPlay(Continuous):
    """The controller may play `cards`, as a spell or land that passes `quality`, from where they are (601.3)."""

    cards: Selector
    quality: Filter = ANYTHING
    lands: bool = False
    spells: bool = True
    instead: tuple[Cost, ...] | None = None  # Paid rather than the mana cost; empty for "without paying".
    extra: tuple[Cost, ...] = ()
    any_mana: str = ""  # Mana can be spent as any "color" or any "type"; with "snow", snow mana as any colour.
    once_each_turn: bool = False
    flash: bool = False
    then: Effect | None = None  # Carried out once the spell is on the stack, as that spell's own effect.
    player: Selector | None = None  # Who may, if not the controller.
    label: str = ""  # The keyword that it comes from.
    later: bool = False  # Only on a later turn than the one in which it began.
    sorcery_timing: bool = False
    only_if: Condition | None = None
    using: str = ""  # Only for the card's alternative cost of that name.
    transformed: bool = False  # Only as its back face.
    gains: tuple[Ability, ...] = ()  # What the land or spell gains, and the permanent keeps (400.7b, 400.7i).


@node
class ExtraLands(Continuous):
    players: Filter
    count: Count


@node
class AdjustCost(AboutEvents):
    """The spells or abilities cost that much more; a Discount among the costs makes them cost less (601.2f)."""

    costs: tuple[Cost, ...]


@node
class FreeToActivate(AboutEvents):
    """{0} may be paid rather than the keyword's own cost: an alternative cost (118.9)."""


@node
class SpecialAction(Activated):
    """Asked for like an activated ability, but it isn't one and doesn't use the stack (116)."""


@node
class OpenActivated(Activated):
    """An ability that says which players may activate it (602.1b)."""

    players: Filter = ANYTHING


@node
class OpenSpecialAction(OpenActivated, SpecialAction):
    pass


@node
class MoreLoyaltyUses(Continuous):
    """Loyalty abilities of the permanents can be activated twice each turn, or with `added` once more (606.3)."""

    permanents: Filter
    added: bool = False


@node
class LifeForMana(Continuous):
    """The controller may pay 2 life for each such symbol in a cost, as though it were Phyrexian."""

    symbol: str


@node
class ResolvesRegardless(Effect):
    """It does nothing itself. The ability that holds it resolves even if its targets are illegal."""


@node
class TurnUp(SpecialAction):
    """Turning a face-down permanent face up. It is on the hidden face, and functions only while that is hidden."""


@node
class PlayNow(Effect):
    """The actor casts or plays `terms.cards` as this resolves (608.2g)."""

    yields: ClassVar[str] = "objects"
    participle: ClassVar[str] = "cast"
    terms: MayPlay


@node
class Copy(Effect):
    """Copy spells or abilities onto the stack (707.10), or cards in the zones that they are in (707.12)."""

    yields: ClassVar[str] = "objects"
    participle: ClassVar[str] = "copied"
    originals: Selector
    count: Count = 1
    new_targets: bool = False
    exceptions: tuple[Change, ...] = ()
    spread: Filter | None = None  # One copy for each such thing that it could target, aimed at that (707.10d).


@node
class ChangeTargets(Effect):
    """ "Change the target", which must be done if it can, or with `optional` "choose new targets" (115.7)."""

    spells: Selector
    optional: bool = False
    to: Selector | None = None


@node
class Prepare(Effect):
    permanents: Selector
    prepared: bool = True


@node
class ManaSpent(Amount):
    """The mana spent on a spell: all of it, that of one type, or for "colors" how many colours it was of."""

    spell: Selector
    what: str = ""
    source: Filter | None = None  # Only mana from such sources counts.


@node
class TargetCount(Amount):
    """How many of the targets being announced pass the filter."""

    filter: Filter = ANYTHING


@node
class CouldBeCast(Condition):
    """Its controller could begin to cast the source, as far as timing and prohibitions go (702.62c)."""


@node
class NotWhilePaying(Condition):
    """ "Only as an instant", which keeps a mana ability from being activated during a payment (602.5e)."""


@node
class CastWithFlash(Continuous):
    """This spell may be cast as though it had flash, if the condition holds (601.3d)."""

    condition: Condition | None = None


@node
class DiscardedThisTurn(Condition):
    """The source is a card that its owner discarded this turn."""


@node
class SpellsCastBefore(Amount):
    """How many spells that pass the filter were cast this turn before that one was (702.40a)."""

    spell: Selector
    filter: Filter = ANYTHING


@node
class Divided(Amount):
    """The candidate's share of `total`, as divided among the targets when they were announced (601.2d)."""

    total: Count


@node
class Unlock(Effect):
    """Unlock a door of each Room: the half `door`, or with None a locked one of the actor's choice (709.5f)."""

    rooms: Selector
    door: int | None = None


@node
class IsThisDoor(Condition):
    """The door that the event unlocks is the half that this ability is on (709.5h)."""


@node
class Merge(Effect):
    """The resolving spell merges with the creature (730.2)."""

    creature: Selector


@node
class TimesMutated(Amount):
    creature: Selector


@node
class AsYouCast(Continuous):
    """As its controller puts such a spell on the stack, `effect` happens with THIS as that spell (611.2f)."""

    spells: Filter
    effect: Effect


@node
class PaidOnlyWith(Continuous):
    """Only mana produced by such sources can be spent on this spell."""

    sources: Filter


@node
class CommanderCasts(Amount):
    """How often its controller has cast their commanders from the command zone."""


@node
class CastAtInstantSpeed(Condition):
    """The source was cast at a time when a sorcery couldn't have been."""


@node
class GainInExile(Effect):
    """The exiled cards gain the keyword if they lack it, for as long as they stay there."""

    cards: Selector
    keyword: Keyword


@node
class ComesFrom(Condition):
    """The event moves that very spell."""

    spell: Selector


@node
class OnArrival(Condition):
    """The counters are those that the permanent enters with."""


@node
class Assist(Continuous):
    """Another player may pay generic mana in this spell's total cost (702.132a)."""


@node
class WhenCast(Amount):
    """The amount as it was when the source was cast; 0 if it wasn't."""

    amount: Count


@node
class TimesActivated(Amount):
    """How often this ability has been activated this turn."""


@node
class Encode(Effect):
    """Exile the resolving card encoded on the creature, which gains `ability` while it stays there (702.99a)."""

    creature: Selector
    ability: Ability


@node
class EncodedCard(Selector):
    """In the ability that Encode grants, the card. Its id is filled in then."""

    id: int = 0


@node
class PaidWith(Selector):
    """What paid for the source's cost by "convoke" or "delve", or was "sacrificed" for it."""

    keyword: str


@node
class AsThoughYours(Continuous):
    """The controller may play cards in other players' graveyards as though they were in their own (609.4)."""
