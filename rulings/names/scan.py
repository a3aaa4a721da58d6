"""The state of one search for card names in a text."""

import re

from rulings.names.everyday import AUXILIARIES
from rulings.names.matcher import Matcher
from rulings.names.sentence import Sentences
from rulings.names.usage import Usage, singulars
from rulings.records import Match, Mention

LONGEST_GUESS = 5  # words in a name that isn't spelt out exactly
_QUALIFIED_NOUNS = frozenset({"spell", "spells", "card", "cards", "deck", "effect", "wipe", "wipes"})
_ENGLISH_ENDING = re.compile(
    r"(?:[st]ions?|ments?|[ae]nces?|ity|ities|ness|ship|ly|ed|ing|ous|ive|ful|[ai]ble|[cnt]al|tic)$"
)
_MARKERS = frozenset({"token", "tokens", "counter", "counters"})
_OBJECT_OPENERS = frozenset({"it", "them", "a", "an", "my", "their", "his", "her", "your", "target", "spells"})


class Scan:
    """Words are known by their place. Each can be taken for one mention only."""

    def __init__(self, text: str, matcher: Matcher, usage: Usage) -> None:
        self.matcher, self.usage = matcher, usage
        self.text = Sentences(text)
        self.words = self.text.words
        self.free = [True] * len(self.words)
        self.found: list[Mention] = []

    def take(self, first: int, last: int, matches: tuple[Match, ...], plural: bool = False, extra: int = 0) -> None:
        """Make a mention of the words from `first` to `last`, and of `extra` characters after them."""
        self.free[first : last + 1] = [False] * (last + 1 - first)
        start, end = self.words[first].start, self.words[last].end + extra
        closing = matches[0].face_name[-1] if matches else ""
        if closing in ("!", "?", ")") and self.text.text.startswith(closing, end):
            end += 1
        self.found.append(Mention(start, end, matches, plural))

    def are_free(self, first: int, last: int) -> bool:
        return all(self.free[first : last + 1])

    def continues(self, at: int) -> bool:
        """Whether there is a free word here that could be in one name with the word before it."""
        return 0 < at < len(self.words) and self.free[at] and self.words[at].punctuation in ("", ",")

    def spelling(self, first: int, last: int) -> str:
        return " ".join([*(word.full_key for word in self.words[first:last]), self.words[last].key])

    def is_strange(self, at: int) -> bool:
        """Whether a free word is neither plain English nor a player."""
        key = self.words[at].key
        if not self.free[at] or len(key) < 3 or not key.isalpha():
            return False
        return self.usage.ordinary.isdisjoint([key, *singulars(key)]) and not self.text.is_player(at)

    def looks_english(self, at: int) -> bool:
        """Whether a word is too likely to be just a word for any card to be guessed from it alone."""
        word = self.words[at]
        return not word.proper and not self.text.is_cast(at) and bool(_ENGLISH_ENDING.search(word.key))

    def is_plain(self, at: int) -> bool:
        key = self.words[at].key
        return key in self.usage.ordinary or self.usage.is_type(key)

    def is_in_term(self, at: int) -> bool:
        """Whether a word and its neighbour make a game term, such as "city's blessing"."""
        text, word = self.text, self.words[at]
        return not self.usage.terms.isdisjoint([f"{text.before(at)} {word.key}", f"{word.full_key} {text.after(at)}"])

    def names_marker(self, at: int) -> bool:
        """Whether a word names a token or a counter, which it doesn't in "can Negate counter it"."""
        text = self.text
        if text.after(at) not in _MARKERS:
            return False
        if text.after(at).startswith("token") or text.before(at) in ("a", "an") or not text.after(at + 1):
            return True
        has_object = text.after(at + 1) in _OBJECT_OPENERS or self.words[at + 2].proper
        return not (text.before(at) in AUXILIARIES or has_object)

    def qualifies_next(self, at: int) -> bool:
        """Whether a word only qualifies a noun, as in "cast a burn spell"."""
        following = self.text.after(at)
        return following in _QUALIFIED_NOUNS or self.usage.is_type(following)
