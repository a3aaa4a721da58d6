""" "Do they have to pay to attack?": what a card such as a prison makes an attack cost."""

from dataclasses import replace

from rules_core.english.reading.tree import Clause, Linked, Phrase, Quantity, as_thing, is_quantity
from rules_core.english.story import parties, telling
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Story
from rules_core.model.mana import ManaCost
from rules_core.scenario.questions.claims import Amounts
from rules_core.scenario.questions.prices import TollsPaid
from rules_core.scenario.questions.verdicts import HowMany, Whether


def applies(story: Story, clause: Clause) -> bool:
    taxed = story.mentions(r"can't attack[^.]* unless their controller pays")
    if clause.verb != "pay" or not taxed or clause.mood not in ("", "must") or clause.negated:
        return False
    attacks = any(isinstance(each, Linked) and each.clauses[0].verb == "attack" for each in clause.adjuncts)
    return attacks or {entry.do for entry in story.actions} == {"attack"}


def ask(story: Story, clause: Clause) -> None:
    with telling.scene(story, clause) as frame:
        amount, player = frame.object(), parties.people(story, frame.subject)
        apiece = frame.prep("for", _is_each_attacker) is not None
        if (
            attack := frame.take(Linked, lambda each: each.word in ("to", "by") and each.clauses[0].verb == "attack")
        ) is not None:
            telling.tell(story, replace(attack.clauses[0], subject=frame.subject, form="plain"), inner=True)
    attackers = [item for item in story.items if item.role == "attacker"]
    if not attackers or any(item.holder.name not in player.players for item in attackers):
        raise Unclear("say who attacks, and with what")
    if not apiece and amount is not None and any(item.stand_in for item in attackers):
        raise Unclear("say how many creatures attack")
    paid, words = TollsPaid(apiece), " for each attacker" if apiece else " to attack"
    pays = f"{player.name} {'have' if player.plural else 'has'} to pay # mana{words}"
    if isinstance(amount, Quantity) and amount.asked == "how many" and amount.unit in ("", "mana"):
        story.ask(HowMany(paid, pays), now=True)
        return
    count = _mana_in(amount)
    if count is not None and not apiece and len(attackers) > 1:
        raise Unclear("say whether that is for each attacker, or ask how much it is in all")
    claim = paid if count is None else Amounts(paid, count)
    free = f"{player.name} needn't pay to attack"
    story.ask(Whether(claim, pays.replace("# mana", "mana"), free, actually=HowMany(paid, pays)), now=True)


def _is_each_attacker(phrase: Phrase) -> bool:
    thing = as_thing(phrase)
    return thing.determiner == "each" and thing.noun in ("attacker", "Creature") and not thing.details


def _mana_in(amount: Phrase | None) -> int | None:
    if isinstance(amount, ManaCost) and not amount.symbols:
        return amount.generic
    if amount is None or (is_quantity(amount, "", "mana") and not amount.kind and not amount.asked):
        return amount.count if amount else None
    raise Unclear
