"""Announcing a spell's additional costs (601.2b)."""

from rules_core.engine import costs, layers
from rules_core.engine.casting import forms, ways
from rules_core.engine.choices import confirm
from rules_core.engine.dispatch import EFFECTS, matches, run
from rules_core.engine.forces import in_force
from rules_core.engine.state import Context, Outcome
from rules_core.errors import TooComplex, Unsupported
from rules_core.model.casting import AdditionalCost, Escalate, Priced, Splice, instance_label
from rules_core.model.costs import Times
from rules_core.model.flow import Modal
from rules_core.model.node import Cost

_MAX_REPEATS = 40
_ADDED_UP = ("kicker", "life")  # Several costs with one of these labels needn't be told apart by it.
_APART = ("casualty", "conspire", "replicate")  # Each instance triggers for its own payments (702.56b).


def announce(context: Context, using: str | None, needs_flash: bool) -> list[Cost]:
    """The mandatory additional costs, and the optional ones that the player chooses."""
    game, spell, player = context.game, context.source, context.controller
    offers = [(cost, static.rule) for cost, static in ways.statics_of(spell.traits, AdditionalCost) if not cost.spells]
    offers += [
        (force.node, "")
        for force in in_force(game, AdditionalCost)
        if force.node.spells and force.context.controller is player and matches(force.node.spells, spell, force.context)
    ]
    chosen: list[Cost] = []
    for at, (extra, rule) in enumerate(offers):
        asked = extra.label == using and not context.paid.get(extra.label)
        if not extra.optional:
            chosen += extra.costs
        elif times := int(needs_flash) if extra.flash else _times_chosen(context, extra, int(asked)):
            instances = [place for place, (other, _) in enumerate(offers) if other.label == extra.label]
            if len(instances) > 1 and extra.label in _APART:
                for number, place in enumerate(instances):
                    context.paid.setdefault(instance_label(extra.label, number), 0)
                    context.paid[instance_label(extra.label, number)] += times * (place == at)
            elif extra.label not in _ADDED_UP and len(instances) > 1:
                raise Unsupported(f"I can't tell apart {spell}'s several instances of {extra.label}")
            chosen += extra.costs if times == 1 else [Times(extra.costs, times)]
            for label in filter(None, (extra.label, extra.alias)):
                context.paid[label] = context.paid.get(label, 0) + times
            text = f"{player.does('choose')} to pay {spell}'s {extra.label} cost" + f" {times} times" * (times > 1)
            game.say(text, rule or "118.8", "601.2b", about=(spell,))
    return chosen


def _times_chosen(context: Context, extra: AdditionalCost, times: int) -> int:
    """How often an optional cost is paid, given that it is already paid `times` times."""
    spell, player = context.source, context.controller
    prompt = f"whether to pay {spell}'s {extra.alias or extra.label} cost"
    while (extra.repeatable or not times) and costs.can_pay(context, extra.costs, ignore_mana=True):
        if times > _MAX_REPEATS:
            raise TooComplex(f"the question doesn't say how often {spell}'s {extra.label} cost is paid")
        if not confirm(context.game, player, prompt, context=context):
            break
        times += 1
    return times


def for_modes(context: Context, modal: Modal | None) -> list[Cost]:
    if modal is None:
        return []
    chosen = [modal.modes[mode] for mode in context.modes]
    escalation = [Times(each.costs, len(chosen) - 1) for each, _ in ways.statics_of(context.source.traits, Escalate)]
    return [*(mode.cost for mode in chosen if isinstance(mode, Priced)), *escalation]


@EFFECTS.of(Priced)
def _priced(node: Priced, context: Context) -> Outcome:
    return run(node.effect, context)


def for_splicing(context: Context) -> list[Cost]:
    """Add the text of any cards that the player splices onto the spell, and return what that costs."""
    game, spell, player = context.game, context.source, context.controller
    found: list[Cost] = []
    for card in list(player.hand) if spell.traits.types & {"Instant", "Sorcery"} else ():
        for splice, _ in ways.statics_of(card.traits, Splice):
            if matches(splice.onto, spell, context) and confirm(game, player, f"whether to splice {card}", [card]):
                game.say(f"{player.does('splice')} {card} onto {spell}", "702.47a", about=(card, spell))
                forms.add_instructions(spell, card.traits)
                game.stale = True
                layers.refresh(game)
                found += splice.costs
    return found
