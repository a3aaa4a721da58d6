"""What "pay" says: which cost is chosen, how much life or mana goes on it, or that an offer is taken up."""

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Group,
    Phrase,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    is_quantity,
    source_in,
)
from rules_core.english.story import (
    board,
    clock,
    parties,
    paying,
    prices,
    referents,
    rewording,
    stacking,
    staging,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.model.abilities import Triggered
from rules_core.model.casting import AdditionalCost
from rules_core.model.costs import PayLife
from rules_core.model.events import Kind
from rules_core.model.flow import Pay, Unless
from rules_core.model.mana import ManaCost
from rules_core.model.node import walk
from rules_core.model.selectors import YOU
from rules_core.model.terms import Step
from rules_core.scenario.questions.claims import Denied, Happened, ManaMade
from rules_core.scenario.questions.options import Pays, PaysLife


def pay(story: Story, frame: Frame, deed: Deed) -> None:
    """ "Paying the kicker", "paying 2 life", "and I pay {2}"."""
    what, entry = frame.object(), deed.entry
    payee = frame.prep("for|on|to", lambda phrase: _could_be_owed(story, deed, phrase))
    card, negated = as_thing(payee).card, frame.clause.negated
    tried = entry is not None and entry.tried
    repeats = rewording.find_prep(frame, "", lambda phrase: is_quantity(phrase, "time"))
    if card is not None and "more to" in story.face(card).oracle_text and story.trying is None:
        return
    if isinstance(what, Attribute) and what.name.endswith(" cost") and entry is not None and not negated:
        if deed.casts:
            choose_cost(story, deed, what.name.removesuffix(" cost"))
        elif what.name.removesuffix(" cost") not in deed.source.text:
            raise Unclear
    elif isinstance(what, Attribute) and what.name == "cost" and deed.casts and negated:
        deed.use("free")
    elif story.trying is not None and paying.asks_payment(story) and not tried:
        story.wording = "decline to pay" if negated else "pay" + " more than once" * bool(repeats)
        _take_up_offer(story, frame, deed)
    elif isinstance(what, Group) and prices.is_price(what, deed) and not negated:
        prices.read(story, deed, what)
    elif is_quantity(what, "life") and not negated:
        frame.prep("instead of", lambda phrase: is_mana(phrase) or phrase == Attribute("cost", Pronoun("it")))
        pay_life(story, deed, what)
    elif (
        what and story.trying is None and not negated and not paying.asks_payment(story) and _is_whole_price(what, deed)
    ):
        frame.flag("only")
        prices.read(story, deed, what)
    elif is_mana(what) and (not paying.asks_payment(story) or tried) and (deed.casts or (tried and negated)):
        _pay_mana(story, deed, what, negated=negated)
    elif story.trying is not None or not paying.asks_payment(story) or _is_another_price(story, what):
        raise Unclear
    else:
        _take_up_offer(story, frame, deed)


def _is_another_price(story: Story, what: Phrase | None) -> bool:
    """Whether every payment that is asked for is of a fixed amount, and none is of this one."""
    paid = what.value() if isinstance(what, ManaCost) else what.count if is_quantity(what, "mana", "") else None
    costs = [cost for item in story.items for each in workings.all_nodes(item, Pay) for cost in each.costs]
    fixed = [cost.value() for cost in costs if isinstance(cost, ManaCost) and "X" not in cost.symbols]
    return bool(paid and fixed) and len(fixed) == len(costs) and paid not in fixed and not story.mentions("for each")


def _is_whole_price(what: Phrase, deed: Deed) -> bool:
    """Where colours are named, it is those that matter."""
    return isinstance(what, Quantity) and not what.kind and prices.is_price(what, deed)


def _could_be_owed(story: Story, deed: Deed, phrase: Phrase) -> bool:
    """Whether it is what the payment is for: the action itself, or something that asks for more."""
    card = rewording.peek(story, phrase)
    if card is None:
        return isinstance(phrase, AbilityOf | Pronoun) or (isinstance(phrase, Thing) and paying.asks_payment(story))
    return (
        card is deed.source
        or card.used
        or bool(card.role)
        or card.says(r"\bpays?\b|more to|\bward\b|echo|upkeep|extort")
    )


def prompt_payment(story: Story, frame: Frame) -> None:
    """ "Can I pay for its trigger?" takes for granted that it triggers."""
    payee = rewording.find_prep(frame, "for|on|to", lambda phrase: rewording.peek(story, phrase))
    phrases = [source_in(payee.phrase)] if payee else [Thing(card=at) for at in range(len(story.mentioned))]
    cards = {card.name: (each, card) for each in phrases if (card := rewording.peek(story, each))}
    found = [(phrase, use) for phrase, card in cards.values() for use in staging.uses(card) if _asks_for_it(use)]
    if len(found) != 1 or any(each.keyword == "echo" for each in found[0][1].abilities):
        return
    phrase, uses = found[0][0], [found[0][1]]
    demanded = any(isinstance(each, Unless) and each.players != YOU for a in uses[0].abilities for each in walk(a))
    payer = story.speaker
    item = referents.one(story, phrase, Role(story.opponent(payer) if demanded else payer))
    with stacking.meanwhile(story):
        staging.put_to_use(story, item, uses[0])
    for entry in story.actions:
        entry.free = True  # The mana that the question speaks of is for the payment alone.


def _asks_for_it(use: "staging.Use") -> bool:
    return any(workings.nodes(each, Pay) for each in use.abilities)


def choose_cost(story: Story, deed: Deed, label: str) -> None:
    assert deed.entry is not None
    own = [each.label for each in workings.statics(deed.source, AdditionalCost) if label == "additional"]
    deed.use(own[0] if own else label)
    unpaid = [f"{deed.source.name}'s {word} cost isn't paid" for word in (label, f"multi{label}")]
    if any(each in story.assumptions for each in unpaid):
        story.assumptions = [each for each in story.assumptions if each not in unpaid]
        deed.entry.decisions["yes_no"].remove(False)


def _take_up_offer(story: Story, frame: Frame, deed: Deed) -> None:
    times = frame.prep("", lambda phrase: is_quantity(phrase, "time"))
    pays = Pays(story.speaker.name, (times.count or 1) if isinstance(times, Quantity) else 1)
    sentence = "" if story.trying is not None else f"{story.speaker.name} would have something to pay"
    story.require(Denied(pays) if frame.clause.negated else pays, sentence)
    triggers = (each for item in story.items for each in workings.all_nodes(item, Triggered))
    demands = [each for each in triggers if workings.nodes(each.effect, Pay)]
    if story.stop is None and demands and all(e.label == Step.UPKEEP for each in demands for e in each.events):
        clock.reach(story, Step.UPKEEP, story.speaker, later=bool(story.actions))
    if (source := frame.prep("with|from")) is not None:
        source = (frame.prep("from") or source) if is_mana(source) else source
        payers = paying.mana_from(story, Deed(story.speaker, deed.source, None, targets_itself=False), source)
        if not all(map(paying.makes_mana, payers)):
            raise Unclear
        story.require(ManaMade(Kind.ADD_MANA, source=parties.party(story, payers)), "")
        story.wording = f"pay with {parties.party(story, payers).name}"


def pay_life(story: Story, deed: Deed, life: Quantity) -> None:
    costs = [*deed.costs, *(paying.costs_of(deed.source) if deed.casts else ())]
    own = [cost for cost in costs if workings.nodes(cost, PayLife)]
    if own and deed.entry is not None:
        paying.use_the_cost_with(deed, own[0])
    if deed.source.says("pay x life") and life.count is not None:
        deed.decide("numbers", life.count)
    paid = Happened(Kind.LOSE_LIFE, player=story.speaker.party, tag="payment", since=story.mark)
    exactly = life.count is not None and (deed.entry is not None and deed.source is story.latest)
    story.require(PaysLife(paid, life.count if exactly else None), f"{story.speaker.name} would pay that life")


def _pay_mana(story: Story, deed: Deed, mana: Quantity | ManaCost, *, negated: bool) -> None:
    if not negated and isinstance(mana, ManaCost) and mana.generic:
        raise Unclear
    board.have_amount(story, deed.actor, mana, in_pool=False, nothing=negated)
    cost = deed.source.traits.mana_cost
    if story.trying is None and cost and 0 < len(deed.actor.seat.pool) < cost.value():
        deed.actor.seat.pays_freely = True
