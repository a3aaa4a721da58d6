"""Payments that are all that is told of an action: "I pay 4 life to make it indestructible", "they pay the 1"."""

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Linked,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    is_quantity,
)
from rules_core.english.story import paying, workings
from rules_core.english.story.frames import Frame
from rules_core.english.story.rewording import (
    AS_A_COST,
    OTHERWISE,
    become,
    by_doing,
    find_prep,
    find_purpose,
    peek,
    rewords,
    sole_object,
)
from rules_core.english.story.state import Story
from rules_core.errors import Unsupported
from rules_core.model.abilities import Activated
from rules_core.model.costs import PayLife
from rules_core.model.mana import ManaCost

_BY_KEYWORD = ("activate", "equip", "cycle", "unearth", "unmorph", "turn", "kick", "level up")


@rewords("pay", rank=OTHERWISE)
def _for_an_ability(story: Story, frame: Frame) -> bool:
    """It pays for the one ability that has such a cost and does what it is paid to do."""
    price, goal = sole_object(frame), find_purpose(frame)
    if goal is None or story.asking or story.resolving or paying.asks_payment(story) or len(frame.adjuncts) > 1:
        return False
    if not (is_mana(price) or is_quantity(price, "life") or price == Attribute("cost", None)):
        return False
    done = goal.clauses[0]
    if done.verb in _BY_KEYWORD and is_mana(price) and story.trying is None:
        frame.adjuncts = []
        return become(frame, done.verb, done.objects, *done.adjuncts)
    cards = [(Thing(card=at), card) for at in range(len(story.mentioned)) if (card := peek(story, Thing(card=at)))]
    able = {
        each.text: phrase
        for phrase, card in cards
        for each in card.activated
        if isinstance(each, Activated) and _is_its_price(each, price) and _serves(each, done)
    }
    if len(able) != 1:
        return False
    ((text, phrase),) = able.items()
    return become(frame, "activate", [AbilityOf(phrase, (f'"{text}',))])


def _is_its_price(ability: Activated, price: Phrase | None) -> bool:
    if is_quantity(price, "life"):
        return any(isinstance(cost, PayLife) and price.count in (None, cost.amount) for cost in ability.costs)
    total = price.value() if isinstance(price, ManaCost) else price.count if isinstance(price, Quantity) else None
    return total is None or any(isinstance(cost, ManaCost) and cost.value() == total for cost in ability.costs)


def _serves(ability: Activated, done: Clause) -> bool:
    verb = "give" if done.verb == "make" and any(as_thing(each).keywords for each in done.objects) else done.verb
    return workings.does(ability.effect, verb)


@rewords("pay", rank=OTHERWISE)
def _life_for_it(story: Story, frame: Frame) -> bool:
    """ "If I paid life for it", where the one card with Phyrexian mana hasn't been said to be cast."""
    life = sole_object(frame)
    if not is_quantity(life, "life") or story.actions or story.questioning or story.trying is not None:
        return False
    spells = {story.face(at).name: at for at in range(len(story.mentioned)) if "/P" in story.face(at).mana_cost}
    if len(spells) != 1 or frame.adjuncts != [Prep("for", Pronoun("it"))]:
        return False
    frame.adjuncts = []
    return become(frame, "cast", [Thing(card=spells.popitem()[1])], by_doing("pay", life))


@rewords("pay", rank=AS_A_COST)
def _spend_it_on(story: Story, frame: Frame) -> bool:
    """ "Spend that mana on X" is "use that mana to cast X"."""
    aim = find_prep(frame, "on", lambda phrase: isinstance(phrase, Thing))
    card, maker = peek(story, aim.phrase) if aim else None, story.latest
    if aim is None or card is None or story.trying is None or maker is None or not maker.says(r"\badd "):
        return False
    if sole_object(frame) not in (Quantity("mana"), Pronoun("it")) or card in story.items or card.is_a("Land"):
        return False
    if card.activated and not card.is_spell and not card.is_a("Creature") and maker.says("only"):
        raise Unsupported(f"say whether that is to cast {card.name} or to activate it")
    frame.adjuncts.remove(aim)
    return become(frame, "use", [Quantity("mana")], Linked("to", (Clause("cast", objects=(aim.phrase,)),)))
