"""Whether a card's colour identity lets it into a Commander deck. Which cards are banned isn't known here."""

import re

from rules_core.english.reading.decks import FITS
from rules_core.english.reading.tree import Clause, as_thing
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Story
from rules_core.model.cards import PrintedCard
from rules_core.model.terms import COLOR_NAMES
from rules_core.scenario.questions.claims import Given
from rules_core.scenario.questions.verdicts import Whether


def applies(story: Story, clause: Clause) -> bool:
    return clause.verb == FITS


def ask(story: Story, clause: Clause) -> None:
    what, deck = as_thing(clause.subject), as_thing(clause.objects[0])
    if what.card is None or clause.adjuncts or story.items:
        raise Unclear
    card = story.mentioned[what.card].card
    leader = None if deck.card is None else story.mentioned[deck.card].card
    allowed = _identity_as_commander(leader) if leader else deck.colors
    fits = set(card.color_identity) <= set(allowed)
    reason = (
        f"{card.name}'s colour identity is {_in_words(card.color_identity)}, and "
        f"{leader.name if leader else 'the commander'}'s is {_in_words(allowed)}: it counts every mana symbol"
        " outside reminder text, and basic land types"
    )
    yes, no = (f"{card.name}'s colour identity {each} it to be in that deck" for each in ("allows", "doesn't allow"))
    story.ask(Whether(Given(fits, reason, ("903.4", "903.5c")), yes, no))


def _identity_as_commander(card: PrintedCard) -> tuple[str, ...]:
    front = card.faces[0]
    leads = re.search("Legendary.*Creature", front.type_line) or "can be your commander" in front.oracle_text
    if not leads or re.search(
        r"(?i)partner|background|friends forever|doctor|choose a color before", front.oracle_text
    ):
        raise Unclear(f"say what colours the deck with {card.name} has")
    return card.color_identity


def _in_words(colors: tuple[str, ...]) -> str:
    return " and ".join(name for letter, name in COLOR_NAMES.items() if letter in colors) or "colourless"
