"""Casting spells (601)."""

from rules_core.engine import prohibitions, timing, zones
from rules_core.engine.casting import procedure, ways
from rules_core.engine.checkpoint import checkpoint
from rules_core.engine.choices import Option, choose_one, confirm
from rules_core.engine.dispatch import CONDITIONS, holds
from rules_core.engine.explore import every_way
from rules_core.engine.forces import in_force
from rules_core.engine.lacks import Lack, Lacking
from rules_core.engine.state import Context, Event, Game, GameObject, InForce, Player
from rules_core.errors import Illegal, Unsupported
from rules_core.model.abilities import UnreadAbility, expanded
from rules_core.model.casting import (
    AdditionalCost,
    AlternativeCost,
    AsThoughYours,
    CastOnly,
    CastWithFlash,
    CouldBeCast,
    MayPlay,
)
from rules_core.model.events import Kind
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Zone

FREE = "free"  # As a cost to use: without paying the mana cost.
OFFERED = "offered"  # Likewise: whatever cost another object offers.
_ASKED_FOR = ("mutate", "cleave", "awaken")  # They change what the spell does without giving it another form.


def cards_named(game: Game, player: Player, name: str) -> list[GameObject]:
    """The cards by that name, or with a face by that name, that the player might be able to play."""
    places = [*player.hand, *game.command, *game.exile, *player.graveyard, *ways.prepared_spells(game, player)]
    if in_force(game, MayPlay) or in_force(game, AsThoughYours):
        places += [card for other in game.opponents(player) for card in (*other.graveyard, *other.hand)]
        for other in game.in_turn_order(player):
            if other.library and any(_is_named(card, name) for card in other.library):
                places += zones.top_cards(game, other, 1)
    return [card for card in places if _is_named(card, name)]


def _is_named(card: GameObject, name: str) -> bool:
    return card.card.name == name or any(face.name == name for face in card.card.faces)


def decline_if_unread(cards: list[GameObject]) -> None:
    """Text that isn't read might allow what seems to be illegal."""
    for card in cards:
        for ability in (each for face in card.card.faces for each in expanded(face.abilities)):
            if isinstance(ability, UnreadAbility) and not ability.activated:
                raise Unsupported(f"I can't read this ability of {card}: “{ability.text}”")


def cast(game: Game, player: Player, name: str, using: str | None = None) -> GameObject:
    """The player, who has priority, casts the card or face of that name. If that is Illegal, nothing has changed.

    `using` names an alternative or optional cost, or several joined by "+": "flashback", "free+kicker".
    """
    cards = cards_named(game, player, name)
    found = [way for card in cards for way in ways.ways_to_cast(game, player, card)]
    if cards and cards[0].card.layout == "modal_dfc" and cards[0].card.name == name:
        raise Illegal(f"{name} is cast as one face or the other, never as both", "712.11b")
    if not all(card.card.name == name for card in cards):
        found = [way for way in found if name in (way.spell.printed.name, way.card.card.name) or _is_turned(way, name)]
    if using is None and any(way.label == "fuse" and way.spell.traits.name == name for way in found):
        using = "fuse"
    try:
        if not found:
            raise _no_permission(game, player, name, cards)
        found, using = _as_asked(found, name, using)
        return _cast_one_of(game, player, found, using, timed=True)
    except Illegal:
        decline_if_unread(cards)
        raise


def _is_turned(way: "ways.Way", name: str) -> bool:
    return way.alternative is not None and bool(way.alternative.form) and way.card.card.faces[0].name == name


def cast_card(game: Game, player: Player, obj: GameObject, terms: MayPlay, cause: Context) -> GameObject | None:
    """Cast a card as an effect resolves, whatever its timing (608.2g). None, with nothing changed, if it can't be."""
    found = ways.ways_to_cast(game, player, obj, InForce(terms, cause, 0))
    try:
        if not found:
            raise Illegal(f"{obj} isn't a spell that {cause.source} allows to be cast", "601.3")
        return _cast_one_of(game, player, found, None, timed=False)
    except Illegal as problem:
        decline_if_unread([obj])
        if found and any(every_way(game, lambda: _cast_one_of(game, player, found, None, timed=False))):
            raise  # It can be cast, only not with the choices just made.
        game.say(problem.reason, *problem.rules, about=(obj, cause.source))
        return None


def _no_permission(game: Game, player: Player, name: str, cards: list[GameObject]) -> Illegal:
    if not cards:
        return Lacking(Lack.OBJECT, f"{player.does('have')} no {name} to cast", "601.3")
    if cards[0].is_a("Land"):
        return Illegal(f"{name} is a land, which is played and never cast", "305.9", "305.1")
    why = game.witness.why_not_playable(player, cards[0]) if game.witness else ""
    return Lacking(Lack.PERMISSION, f"nothing lets {player} cast {name} from the {cards[0].zone} zone{why}", "601.3")


def _as_asked(found: "list[ways.Way]", name: str, using: str | None) -> "tuple[list[ways.Way], str | None]":
    """The ways that fit every cost named, and the cost that is still to be announced or else the last."""
    every, additional = found, None
    for label in using.split("+") if using else ():
        if named := [way for way in found if _is_by(way, label)]:
            found, using = named, label
        elif any(cost.label == label for way in found for cost, _ in ways.statics_of(way.spell.traits, AdditionalCost)):
            additional = label
        else:
            raise _not_that_way(every, found, name, label)
    return found, additional or using


def _costs_nothing(alternative: AlternativeCost | None) -> bool:
    return alternative is not None and alternative.costs in ((), (ManaCost(),))


def _is_by(way: "ways.Way", label: str) -> bool:
    if label == FREE:
        return (way.terms is not None and way.terms.instead == ()) or _costs_nothing(way.alternative)
    return label in (way.label, way.label.removeprefix("mega")) or (label == OFFERED and way.offer is not None)


def _not_that_way(every: "list[ways.Way]", found: "list[ways.Way]", name: str, label: str) -> Illegal:
    alternatives = (cost for cost, _ in ways.statics_of(found[0].spell.traits, AlternativeCost))
    own = [cost for cost in alternatives if cost.label == label or (label == FREE and _costs_nothing(cost))]
    replaced = all(way.alternative is not None or (way.terms and way.terms.instead is not None) for way in found)
    if replaced and (own or any(_is_by(way, label) for way in every)):
        return Illegal(f"{name} is already being cast for an alternative cost, and only one can apply", "118.9a")
    words = {FREE: "without paying its mana cost", OFFERED: "for that cost"}.get(label, f"using {label}")
    context = found[0].spell.context
    why = context.game.witness.why_not_usable(own[0], context) if own and context and context.game.witness else ""
    reason = f"{name} can't be cast {words} now{why}"
    if label == OFFERED or (own and own[0].only_if is None):
        return Illegal(reason, "601.3", "118.9")
    return Lacking(Lack.CONDITION if own else Lack.ABILITY, reason, "601.3", "118.9")


def _cast_one_of(game: Game, player: Player, found: "list[ways.Way]", using: str | None, timed: bool) -> GameObject:
    usual, spare = _by_preference(found, player, using)
    problems = {id(way): _obstacle(game, way, timed) for way in (*usual, *spare)}
    usual, spare = ([way for way in each if problems[id(way)] is None] for each in (usual, spare))
    if not usual and not spare:
        raise next(filter(None, problems.values()))
    if not usual or (spare and not choose_one(game, player, "payment", "whether to pay the usual cost", (True, False))):
        usual = spare
    way = _choose_way(game, player, usual)
    needs_flash = timed and _timing_obstacle(game, way) is not None
    rewind = checkpoint(game)
    try:
        return procedure.carry_out(game, way, using, needs_flash)
    except Illegal:
        rewind()
        raise


def _by_preference(
    found: "list[ways.Way]", player: Player, using: str | None
) -> "tuple[list[ways.Way], list[ways.Way]]":
    """The ways that plain "cast" means, and those to fall back on. One that changes the spell has to be asked for."""
    if using is not None and any(_is_by(way, using) for way in found):
        return found, []
    usual: list[ways.Way] = []
    spare: list[ways.Way] = []
    in_hand = any(way.card.zone is Zone.HAND and way.alternative is None for way in found)
    for way in found:
        if way.alternative is None or (way.alternative.offered and not player.pays_freely):
            (spare if in_hand and way.card.zone is not Zone.HAND else usual).append(way)
        elif not way.alternative.form and way.label not in _ASKED_FOR:
            spare.append(way)
    return (usual, spare) if usual else (found, [])


def _choose_way(game: Game, player: Player, legal: "list[ways.Way]") -> "ways.Way":
    legal = list({_likeness(way): way for way in reversed(legal)}.values())[::-1]
    if len(legal) == 1:
        return legal[0]
    plain = [way for way in legal if way.alternative is None or not way.alternative.offered]
    for way in legal:
        if way in plain or not procedure.could_afford(game, way):
            continue
        if not plain or confirm(game, player, f"whether to cast {way.spell} for its {way.label} cost"):
            return way
    plain = plain or legal
    by_face = len({way.spell.face for way in plain}) > 1
    options = [
        Option(
            str(way.permission.context.source if way.permission and not by_face else way.spell),
            way,
            description=_described(way),
        )
        for way in plain
    ]
    kind = "picks" if by_face or len({option.name for option in options}) > 1 else "payment"
    return choose_one(game, player, kind, f"how to cast {plain[0].card}", options).value


def _likeness(way: "ways.Way") -> tuple[object, ...]:
    card = way.card
    sources = (force.context.source for force in (way.permission, way.offer) if force is not None)
    return (
        card.zone,
        card.owner,
        card.is_commander,
        way.spell.face,
        way.alternative,
        way.terms and way.terms.quality,
        *sources,
    )


def _described(way: "ways.Way") -> str:
    how = f" with {way.label or way.permission.context.source}" if way.permission else f" {way.label}".rstrip()
    return f"{way.spell} from the {way.card.zone}{how}"


def _proposed(way: "ways.Way") -> Event:
    tags = frozenset({way.label} if way.label else ())
    return Event(Kind.CAST, way.spell, way.spell.controller, origin=way.card.zone, tags=tags)


def _obstacle(game: Game, way: "ways.Way", timed: bool) -> Illegal | None:
    spell, terms = way.spell, way.terms
    if spell.traits.mana_cost is None and way.alternative is None and (terms is None or terms.instead is None):
        return Illegal(f"{spell} has no mana cost, so it can't be cast by paying one", "118.6", "202.1b")
    # What X is can decide whether a prohibition applies, so then it is checked only later (601.3a).
    variable = spell.traits.mana_cost is not None and "X" in spell.traits.mana_cost.symbols
    if not variable and (refusal := prohibitions.refusal(game, _proposed(way))):
        return Illegal(refusal.reason, *refusal.rules, "601.3")
    context = Context(game, spell, spell.controller, cast_from=way.card.zone)
    for restriction, static in ways.statics_of(spell.traits, CastOnly):
        if not holds(restriction.condition, context):
            return Lacking(Lack.CONDITION, f"{spell} can't be cast now: “{static.text}”", static.rule or "601.3")
    if "Legendary" in spell.traits.supertypes and not spell.traits.types.isdisjoint(("Instant", "Sorcery")):
        mine = [obj.traits for obj in game.battlefield if obj.controller is spell.controller]
        if not any("Legendary" in each.supertypes and each.types & {"Creature", "Planeswalker"} for each in mine):
            return Lacking(Lack.CONDITION, f"casting {spell} takes a legendary creature or planeswalker", "205.4e")
    if timed and not any(cost.flash for cost, _ in ways.statics_of(spell.traits, AdditionalCost)):
        return _timing_obstacle(game, way)
    return None


def _timing_obstacle(game: Game, way: "ways.Way") -> Illegal | None:
    spell = way.spell
    if not (why := timing.why_not_sorcery_timing(game, spell.controller)):
        return None
    if way.terms is not None and way.terms.sorcery_timing:
        return Illegal(f"a plotted card can be cast only when a sorcery could be, and {why}", "702.170d")
    if spell.is_a("Instant"):
        return None
    card = way.card  # Flash that it was given for being, say, a creature card doesn't cover its Adventure.
    given = card.traits.has("flash") and not card.printed.has("flash") and spell.traits.types & card.printed.types
    if spell.traits.has("flash") or given:
        return None
    if any(each is not None and each.flash for each in (way.alternative, way.terms)):
        return None
    context = Context(game, spell, spell.controller)
    if any(holds(own.condition, context) for own, _ in ways.statics_of(spell.traits, CastWithFlash)):
        return None
    if prohibitions.waived(game, _proposed(way), "timing"):
        return None
    rule = "307.1" if spell.is_a("Sorcery") else "302.1" if spell.is_a("Creature") else "601.3"
    return Illegal(f"{spell} isn't an instant and doesn't have flash, and {why}", "117.1a", rule)


@CONDITIONS.of(CouldBeCast)
def _could_be_cast(node: CouldBeCast, context: Context) -> bool:
    game, card = context.game, context.source
    way = ways.Way(card, ways.as_played(game, card, 0, context.controller, Zone.STACK))
    return _timing_obstacle(game, way) is None and prohibitions.refusal(game, _proposed(way)) is None
