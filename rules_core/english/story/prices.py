"""What a spell is said to be cast for: "for five mana", "for one mana and 4 life", "and I paid seven"."""

from rules_core.english.reading.tree import Phrase, Quantity, is_quantity, members
from rules_core.english.story import board, payments, workings
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Story
from rules_core.model.casting import AdditionalCost, AlternativeCost
from rules_core.model.mana import ManaCost

_COUNTS_MANA_SPENT = r"mana (was |is )?spent|was spent|spent to cast|\bsunburst\b|\bconverge\b|\bexpend\b"


def is_price(phrase: Phrase | None, deed: Deed) -> bool:
    """A bare number is one too, unless the card has an X for it to be."""
    if phrase is None or deed.entry is None or deed.entry.do == "play":
        return False
    if not deed.casts:
        return (
            is_quantity(phrase, "mana") and phrase.count is not None and deed.entry.using != "mana" and not has_x(deed)
        )
    if is_quantity(phrase, ""):
        return not has_x(deed)
    amounts = [each for each in members(phrase) if is_quantity(each, "mana", "life") and each.count is not None]
    plain = len(amounts) == len([*members(phrase)]) and not any(each.source or each.more for each in amounts)
    return isinstance(phrase, ManaCost) or (plain and amounts[0].unit == "mana")


def has_x(deed: Deed) -> bool:
    return deed.source.says(r"\bx\b") or "X" in str(deed.source.traits.mana_cost)


def read(story: Story, deed: Deed, price: Phrase) -> None:
    """What is tried has only that much to pay with. What is told settles X, and otherwise has been paid somehow."""
    mana, *rest = members(price)
    assert deed.entry is not None and isinstance(mana, Quantity | ManaCost)
    for life in rest:
        if not is_quantity(life, "life"):
            raise Unclear
        if not any(symbol.endswith("/P") for symbol in (deed.source.traits.mana_cost or ManaCost()).symbols):
            payments.pay_life(story, deed, life)
        else:
            deed.decide("yes_no", *[True] * ((life.count or 0) // 2))
    total = mana.value() if isinstance(mana, ManaCost) else mana.count
    own = [deed.source.traits.mana_cost] if deed.casts else deed.costs
    printed = next((each for each in own if isinstance(each, ManaCost)), ManaCost())
    if total is None or not (deed.casts or deed.costs):
        raise Unclear
    if deed.entry.tried:
        if (
            total > printed.value()
            and "X" not in printed.symbols
            and not story.mentions("more to cast|would cost less")
        ):
            raise Unclear(f"I can't tell what the rest of that mana would do for {deed.source.name}")
        amount = mana if isinstance(mana, ManaCost) else Quantity("mana", total, mana.kind)
        board.have_amount(story, deed.actor, amount, in_pool=False, nothing=False)
    elif (times := printed.symbols.count("X")) and "numbers" not in deed.entry.decisions:
        x, left = divmod(total - printed.value(), times)
        if x < 0 or left or deed.uses or story.mentions("(more|less) to cast"):
            raise Unclear(f"say what X is for {deed.source.name}")
        deed.decide("numbers", x)
    elif (kicks := _times_kicked(story, deed, total - printed.value())) is not None:
        payments.choose_cost(story, deed, "kicker")
        deed.decide("yes_no", *[True] * (kicks - 1), False)
    elif total != printed.value() and _could_tell_how_it_is_cast(story, deed, cheaper=total < printed.value()):
        raise Unclear(f"say how {deed.source.name} comes to cost that")


def _times_kicked(story: Story, deed: Deed, extra: int) -> int | None:
    """How many payments of its multikicker account for the extra mana."""
    own = [each for each in workings.statics(deed.source, AdditionalCost) if each.optional]
    price = own[0].costs[0] if len(own) == 1 and own[0].repeatable and own[0].label == "kicker" else None
    if not isinstance(price, ManaCost) or deed.uses or extra <= 0 or story.mentions("(more|less) to cast"):
        return None
    return None if extra % price.value() else extra // price.value()


def _could_tell_how_it_is_cast(story: Story, deed: Deed, *, cheaper: bool) -> bool:
    """Whether an unusual price may stand for a cost that isn't named, or something goes by the mana that is spent."""
    alternatives = [each for item in story.items for each in workings.statics(item, AlternativeCost)]
    optional = [each for each in workings.statics(deed.source, AdditionalCost) if each.optional and not cheaper]
    counted = story.mentions(_COUNTS_MANA_SPENT) or any(
        isinstance(each, Quantity) and each.unit == "mana" and each.asked for each in story.phrases
    )
    return counted or (not deed.uses and bool(alternatives or optional))
