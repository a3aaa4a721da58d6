"""A question as words, with what their spelling and neighbours say about each."""

import re
from dataclasses import dataclass

from rulings.names.everyday import CASTING_WORDS, DETERMINERS, FIRST_NAMES, PLAYER_THINGS, PLAYER_VERBS
from rulings.text import SMALL_WORDS, plain

_WORD = re.compile(r"\{[^\s{}]{1,7}\}|((?:[^\W_]|[\u0300-\u036f])+(?:['’](?![sS]\b)[^\W_]+)*)(['’][sS]\b)?")
_SENTENCE_BREAK = re.compile(r"[.?!:\n(]")
_PUNCTUATION = re.compile(r"[.,?!:;()\n\[\]{}]")
_WHAT_RESOLVES = frozenset({"it", "that", "this", "spell", "trigger", "ability"})
# What follows the name of a player and never that of a card: "attacks with Hill Giant", but not "attacks with haste".
_PLAYER_DEED = re.compile(
    r" (?:(?:attack|block|swing)(?:s|ed)? (?:\w+ )?with (?:[A-Z[]|their |both |all |two |three |an? \d)"
    r"|(?:is at|has|gains|loses) (?:\d+|no) (?:life|poison|cards)\b|has (?:an? |two )?[A-Z][\w ,']* (?:out|in play)\b"
    r"|(?:each|both) (?:control|cast)\b|respond\b|concedes|mulligans)"
)


@dataclass(slots=True)
class Word:
    start: int
    end: int  # before any possessive ending
    key: str
    possessive: bool
    capital: bool
    opens_sentence: bool
    punctuation: str  # between it and the word before

    @property
    def full_key(self) -> str:
        return f"{self.key}s" if self.possessive else self.key

    @property
    def proper(self) -> bool:
        """Capitalised where only a name would be."""
        return self.capital and not self.opens_sentence and self.key != "i"


class Sentences:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[Word] = []
        # Capitals tell nothing in a text where even the small words have them.
        small = [word for word in re.findall(r"(?<=\w )[A-Za-z]{2,}", text) if word.lower() in SMALL_WORDS]
        shouting, end = sum(word[0].isupper() for word in small) > max(len(small) / 2, 1), 0
        for found in _WORD.finditer(text):
            if found[1]:
                gap = text[end : found.start()]
                self.words.append(
                    Word(
                        *found.span(1),
                        plain(found[1]).replace(" ", ""),
                        bool(found[2]),
                        found[1][0].isupper() and not shouting,
                        not self.words or bool(_SENTENCE_BREAK.search(gap)),
                        "" if gap == " " else "".join(_PUNCTUATION.findall(gap)),
                    )
                )
                end = found.end()
        self._players = {word.key for at, word in enumerate(self.words) if self._acts_as_player(at)}

    def before(self, at: int) -> str:
        """The word before, if nothing but space parts the two."""
        return self.words[at - 1].full_key if at and not self.words[at].punctuation else ""

    def after(self, at: int) -> str:
        return self.words[at + 1].key if at + 1 < len(self.words) and not self.words[at + 1].punctuation else ""

    def is_cast(self, at: int) -> bool:
        """Whether the words from here are what someone casts, plays or controls."""
        if self.after(at) == "ago" or (self.before(at) == "resolves" and self.before(at - 1) in _WHAT_RESOLVES):
            return False
        return self.before(at) in CASTING_WORDS or (
            self.before(at) in ("a", "an") and self.before(at - 1) in CASTING_WORDS
        )

    def is_thing(self, at: int) -> bool:
        if self.text.endswith("-", 0, self.words[at].start):
            return False
        owned = bool(self.before(at)) and self.words[at - 1].possessive and self.words[at - 1].key not in SMALL_WORDS
        return owned or self.before(at) in DETERMINERS

    def is_player(self, at: int, by_name: bool = True) -> bool:
        """Whether a word behaves as a player somewhere in the text or, if `by_name`, is just a person's name."""
        word = self.words[at]
        if word.key in self._players:
            return (
                word.possessive or self.after(at) in PLAYER_VERBS or not (self.is_cast(at) or self.before(at) == "the")
            )
        called_for = self.is_cast(at) or (self.is_thing(at) and self.before(at) != "that")
        return by_name and word.key in FIRST_NAMES and (word.possessive or not called_for)

    def _acts_as_player(self, at: int) -> bool:
        word, following = self.words[at], self.after(at)
        if word.key in SMALL_WORDS or (self.before(at) and self.words[at - 1].proper and word.key not in FIRST_NAMES):
            return False
        if word.possessive:
            return following in PLAYER_THINGS
        if word.key in FIRST_NAMES and following == "then":
            return True
        if not self.is_thing(at) and _PLAYER_DEED.match(self.text, word.end):
            return True
        if self.text.startswith((" use the stack", " uses the stack"), word.end):
            return False
        if following not in PLAYER_VERBS or (self.is_cast(at) and not following.endswith("s")):
            return False
        # "The Clone cast last turn" is not a player casting.
        return following.endswith("s") or word.opens_sentence or self.before(at) in ("can", "does", "will")
