""" "Can I…?" runs the same checks as doing it does."""

from rules_core.engine import layers, zones
from rules_core.engine.checkpoint import hypothetically
from rules_core.engine.choices import choose_one
from rules_core.engine.combat import attacking, blocking, declaration, membership
from rules_core.engine.explore import Explorer, Undirected
from rules_core.engine.forces import in_force
from rules_core.engine.state import Entity, Game, GameObject, InForce, Player
from rules_core.engine.trace import Note, Weight
from rules_core.errors import Illegal, Unsupported
from rules_core.model.cards import Card, Characteristics
from rules_core.model.continuous import Forbid
from rules_core.model.events import Kind
from rules_core.model.terms import Step, Zone
from rules_core.scenario import refusals
from rules_core.scenario.actions import perform
from rules_core.scenario.decisions import Decisions
from rules_core.scenario.finding import Finding
from rules_core.scenario.model import Entry
from rules_core.scenario.naming import Names


def attempt(outer: Decisions, player: Player, entry: Entry) -> Finding:
    """Whether some way of choosing makes the action legal, with the steps of that way or the reason there is none."""
    names, game = outer.names, outer.names.game
    explorer: Explorer[tuple[Note, ...]] = Explorer(first_will_do=True)

    def trial() -> tuple[Note, ...]:
        if player.lost:
            raise Illegal(f"{player.does('have')} already lost the game", "104.3")
        decisions = Decisions(explorer, names, lenient=outer.lenient)
        start = len(game.trace)
        with hypothetically(game):
            game.director = Undirected(decisions.decide)
            if entry.do in ("attack", "block"):
                _fight(names, player, entry)
            else:
                perform(decisions, game, player, entry)
                if outer.lenient and decisions.queues.get((player.name, "modes")) and entry.do == "cast":
                    raise Unsupported("I can't tell whether that mode can be chosen")
            return tuple(game.trace[start:])

    about = tuple(names.find(entry.card))
    if (steps := next(explorer.outcomes(trial), None)) is not None:
        return Finding(True, about=about, notes=tuple(note for note in steps if note.weight > Weight.ROUTINE))
    doubts = [refusals.doubt(entry, why) for why in explorer.failures if outer.lenient]
    if any(doubts):
        raise Illegal(next(filter(None, doubts)))
    reasons = {failure.reason: failure for failure in explorer.failures}.values()
    notes = tuple(Note(why.reason, why.rules, about, Weight.KEY, game.turn, game.step) for why in reasons)
    return Finding(False, about=about, notes=notes[:3])


def _fight(names: Names, player: Player, entry: Entry) -> None:
    game = names.game
    creature = _one(game, [each for each in names.find(entry.card) if each in game.battlefield], entry.card)
    if creature.controller is not player:
        raise Illegal(f"{player} doesn't control {creature}", "508.1a" if entry.do == "attack" else "509.1a")
    if entry.do == "attack":
        _attack(names, creature, entry)
    else:
        _block(names, creature, entry)


def _one(game: Game, candidates: list[GameObject], name: str) -> GameObject:
    if not candidates:
        raise Illegal(f"{name if not name.startswith('#') else 'it'} isn't on the battlefield", "506.3")
    return choose_one(game, None, "order", "the creature", candidates)


def _attack(names: Names, creature: GameObject, entry: Entry) -> None:
    game = names.game
    if creature.controller is not game.active:
        raise Illegal(f"it isn't {creature.controller.possessive} turn", "508.1", "506.2")
    game.step = Step.DECLARE_ATTACKERS
    layers.refresh(game)
    everything: list[Entity] = [*game.players, *game.battlefield]
    named = [each for each in everything if names.fits(entry.defender, each)] if entry.defender else []
    defender = choose_one(game, None, "order", "what it attacks", named or membership.defenders(game, game.active))
    if why := attacking.refusal(game, creature, defender):
        raise why
    others = [(p, defender) for p in game.battlefield if p.controller is game.active and p is not creature]
    company = [(creature, defender), *(pair for pair in others if attacking.refusal(game, *pair) is None)]
    if (why := declaration.group_refusal(game, Kind.ATTACK, company[:1])) and declaration.group_refusal(
        game, Kind.ATTACK, company
    ):
        raise why
    if declaration.has_requirements(game, Kind.ATTACK):
        with hypothetically(game):
            attacking.nearest_legal(game, company[:1])
    attacking.declare_these(game, (company[0],))


def _block(names: Names, blocker: GameObject, entry: Entry) -> None:
    game = names.game
    named = names.find(entry.attacker) if entry.attacker else [p for p in game.battlefield if p.attacking]
    if not named and not entry.attacker:
        if any(force.node.pattern.source for force in _forbidding_blocks(game)):
            raise Unsupported("whether it can block depends on the attacker, which the question doesn't name")
        named = [_plain_attacker(game, blocker)]
    if not (present := [each for each in named if each in game.battlefield]) and entry.attacker.startswith("#"):
        raise Unsupported("that attacker has left the battlefield, and I can't tell what else would be blocked")
    attacker = _one(game, present, entry.attacker)
    if attacker.attacking is None:
        game.active = attacker.controller
        membership.begin_attacking(game, attacker, blocker.controller)
    game.step = Step.DECLARE_BLOCKERS
    layers.refresh(game)
    if why := blocking.refusal(game, blocker, attacker):
        raise why
    others = [(p, attacker) for p in game.battlefield if p.controller is blocker.controller and p is not blocker]
    company: list[declaration.Pair] = [(blocker, attacker), *(p for p in others if blocking.refusal(game, *p) is None)]
    problems = [blocking.group_refusal(game, company[:size]) for size in range(1, len(company) + 1)]
    if all(problems) and problems[0]:
        raise problems[0]
    if declaration.has_requirements(game, Kind.BLOCK):
        with hypothetically(game):
            blocking.nearest_legal(game, blocker.controller, company[:1])
    declaration.pay_tolls(game, Kind.BLOCK, company[:1])
    evasion = "702.9b" if attacker.traits.has("flying") else "509.1b"
    reach = ["702.17b"] * (attacker.traits.has("flying") and blocker.traits.has("reach"))
    text = (
        f"{blocker} has reach, so it can block a creature with flying"
        if reach
        else f"nothing stops {blocker} blocking {attacker}"
    )
    game.say(text, *reach, evasion, "509.1a", about=(blocker, attacker), weight=Weight.KEY)


def _forbidding_blocks(game: Game) -> list[InForce]:
    return [force for force in in_force(game, Forbid, Kind.BLOCK) if force.ability is None or not force.ability.keyword]


def _plain_attacker(game: Game, blocker: GameObject) -> GameObject:
    """A creature with no abilities, for asking whether something can block at all."""
    card = Card.of(Characteristics("an attacking creature", types=frozenset({"Creature"}), power=1, toughness=1))
    attacker = game.new_object(card, game.opponents(blocker.controller)[0], Zone.BATTLEFIELD)
    zones.place(game, attacker)
    return attacker
