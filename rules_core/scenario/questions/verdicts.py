"""Asks for a yes or no, a number or a player, and those that only keep a playing to the story."""

from dataclasses import dataclass

from rules_core.engine import layers
from rules_core.engine.state import Entity, Event, Game, GameObject
from rules_core.engine.trace import Weight, listed
from rules_core.errors import Illegal, Unsupported
from rules_core.model.events import Kind
from rules_core.scenario import views
from rules_core.scenario.asks import ASKS, Finding, Table
from rules_core.scenario.model import Ask, Entry
from rules_core.scenario.questions.claims import Claim, Every, ManaMade, Measure
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.surprises import surprises
from rules_core.scenario.reasons import idlers, permissions
from rules_core.scenario.reasons.claims import why_false, why_true
from rules_core.scenario.reasons.sought import BEGINNING


@dataclass(slots=True)
class Whether(Ask):
    claim: Claim
    yes: str
    no: str
    parties: tuple[Party, ...] = ()
    denials: tuple[tuple[Claim, str], ...] = ()  # Parts of the claim, each with what to say instead if it is false.
    actually: "HowMany | None" = None  # Said instead where the question gives a number and it is another.


@dataclass(slots=True)
class Try(Ask):
    """Whether the action could be taken now."""

    action: Entry
    yes: str
    no: str


@dataclass(slots=True)
class HowMany(Ask):
    """In `sentence`, "#" stands for the number and "(s)" for a plural ending."""

    measure: Measure
    sentence: str
    parties: tuple[Party, ...] = ()


@dataclass(slots=True)
class WhatMana(Ask):
    made: ManaMade
    sentence: str


@dataclass(slots=True)
class Who(Ask):
    """Each player's name, with the claim that it is they and the sentence that says so."""

    candidates: tuple[tuple[str, Claim, str], ...]
    nobody: str
    parties: tuple[Party, ...] = ()


@dataclass(slots=True)
class Told(Ask):
    """Something that the question says happens. Playings in which it doesn't are ruled out."""

    claim: Claim
    sentence: str


@dataclass(slots=True)
class Mark(Ask):
    """Note how far the history has got."""

    name: str


@dataclass(slots=True)
class Begin(Ask):
    """What has been played so far was earlier this turn. Cards still see it, but claims and summaries skip it."""


@dataclass(slots=True)
class Label(Ask):
    """Give a label to permanents that came into being during play."""

    label: str
    party: Party


def about(parties: tuple[Party, ...], game: Game) -> tuple[object, ...]:
    return tuple(entity for party in parties for entity in party.involved(game))


@ASKS.of(Whether)
def _whether(ask: Whether, table: Table) -> Finding:
    game = table.game
    holds = ask.claim.holds(game)
    notes = (*ask.claim.notes(game), *surprises(ask.parties, game))
    if ask.actually is not None and ask.actually.measure.holds(game):
        return _counted(ask.actually, table)._replace(value=holds, notes=notes)
    denial = next((sentence for part, sentence in ask.denials if not holds and not part.holds(game)), ask.no)
    finding = Finding(holds, ask.yes if holds else denial, about(ask.parties, game), notes)
    finding = _with_reasons(finding, ask.claim, game)
    tried = [each for each in table.scenario.script if each.tried and holds and game.witness]
    finding = finding._replace(about=(*finding.about, *(each for entry in tried for each in _used_in(entry, table))))
    allowing = [note for entry in tried for note in permissions.taken(_used_in(entry, table), game)]
    if ask.claim == Every(()):
        return finding._replace(reasons=tuple(allowing))
    # More is asked than whether the action is legal, so only what is remarkable about that is told.
    remarkable = (note._replace(weight=Weight.NORMAL) for note in allowing if note.weight is Weight.KEY)
    return finding._replace(notes=(*notes, *(note for note in remarkable if note not in game.trace)))


def _used_in(entry: Entry, table: Table) -> list[Entity]:
    """With the tokens that have ceased to exist."""
    past = (each.subject for each in table.game.history if isinstance(each.subject, GameObject))
    return [each for each in past if table.names.is_called(each, entry.card)]


def _with_reasons(finding: Finding, claim: Claim, game: Game) -> Finding:
    if game.witness is None:
        return finding._replace(unexplained=not finding.value)
    reasons = (why_true if finding.value else why_false)(claim, game)
    idle = (not finding.value or (finding.value is True and not (reasons or finding.notes))) and idlers.any_idle(
        game, finding, reasons or ()
    )
    return finding._replace(reasons=tuple(dict.fromkeys(reasons or ())), unexplained=idle or reasons == [])


@ASKS.of(Try)
def _try(ask: Try, table: Table) -> Finding:
    game = table.game
    if game.witness is not None:
        game.witness.allowing.clear()
    finding = table.attempt(ask.action)
    if game.witness is not None:
        cards = table.find(ask.action.card)
        for blocker in cards if ask.action.do == "block" and finding.value else ():  # No block is declared.
            game.witness.keep_grounds(Event(Kind.BLOCK, blocker, blocker.controller))
        steps = (*finding.notes, *(permissions.allowing(cards, finding.notes, game) if finding.value else ()))
        finding = finding._replace(notes=(), reasons=tuple(note._replace(place=len(game.trace)) for note in steps))
    return finding._replace(sentence=ask.yes if finding.value else ask.no)


@ASKS.of(HowMany)
def _how_many(ask: HowMany, table: Table) -> Finding:
    return _counted(ask, table)


def _counted(ask: HowMany, table: Table) -> Finding:
    value = ask.measure.value(table.game)
    sentence = ask.sentence.replace("#", str(value)).replace("(s)", "" if value == 1 else "s")
    finding = Finding(value, sentence, about(ask.parties, table.game), ask.measure.notes(table.game))
    return _with_reasons(finding, ask.measure, table.game)


@ASKS.of(WhatMana)
def _what_mana(ask: WhatMana, table: Table) -> Finding:
    mana = "".join(f"{{{each}}}" for each in sorted(ask.made.made(table.game), key="WUBRGC".index)) or "no mana"
    sources = tuple(event.source for event in ask.made.events(table.game))
    return Finding(mana, ask.sentence.replace("#", mana), sources)


@ASKS.of(Who)
def _who(ask: Who, table: Table) -> Finding:
    game = table.game
    found = {name: (claim, sentence) for name, claim, sentence in ask.candidates if claim.holds(game)}
    if not found and not ask.nobody:
        raise Unsupported("as I read the question, that is true of nobody")
    reasons = (each for claim, _ in found.values() if game.witness for each in why_true(claim, game) or ())
    sentence = listed(sentence for _, sentence in found.values()) or ask.nobody
    return Finding(listed(found) or "nobody", sentence, about(ask.parties, game), reasons=tuple(reasons))


@ASKS.of(Told)
def _told(ask: Told, table: Table) -> None:
    if not ask.claim.holds(table.game):
        raise Illegal(f"the question says that {ask.sentence}, but I can't see how that comes about")


@ASKS.of(Mark)
def _mark(ask: Mark, table: Table) -> None:
    table.game.notes[ask.name] = len(table.game.history)


@ASKS.of(Begin)
def _begin(ask: Begin, table: Table) -> None:
    game = table.game
    for player, seat in zip(game.players, table.scenario.seats, strict=True):
        player.life = seat.life
    layers.refresh(game)
    game.notes[BEGINNING] = len(game.history)
    if game.witness is not None:
        game.witness.forget()
    table.before = views.board(game)


@ASKS.of(Label)
def _label(ask: Label, table: Table) -> None:
    if not (found := ask.party.permanents(table.game)):
        raise Unsupported(f"as I read the question, {ask.party.name} isn't there by then")
    table.game.notes[ask.label] = tuple(permanent.identity for permanent in found)
