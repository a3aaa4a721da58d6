"""Splitting a question into sentences of tokens, and reading each as clauses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase

from rules_core.english.reading import noun_phrases
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Clause, Mention
from rules_core.errors import Unsupported
from rules_core.oracle.syntax import Tokens

MAX_READINGS = 8

_PLAIN = str.maketrans("’‘“”−–—():[]*", "''\"\"--,,,,   ")
_QUOTED = re.compile(r'"([^"]*)"')
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\((s|es)\)": r"\1",
        r"\b(can'?t|cannot)\b": "can not",
        r"\bwon'?t\b": "will not",
        r"\b(do|does|did|is|are|was|were|has|have|had|would|could)n'?t\b": r"\1 not",
        r"\bi'?m\b": "i am",
        r"\b(i|they|we|you)(?:'ve|'?ve) got\b": r"\1 have",
        r"\b(he|she|opponent)(?:'s| has) got\b": r"\1 has",
        r"\b(it|that)'s been\b": r"\1 has been",
        r"\b(it|that|what|there|he|she|who|where)'s\b(?! (?:ability|power|trigger|effect|owner|controller))": r"\1 is",
        r"\bit's\b": "its",
        r"\bits (?=(?!activated|triggered)\w+ed\b|attacking|blocking|an? |in |on |not |my )": "it is ",
        r"\bcards(_\d+) (?=(\w+ )?(ability|trigger)\b(?<!\d trigger)|power\b|toughness\b|mana value\b)": r"card\1 's ",
        r"\b(what|that)s\b": r"\1 is",
        r"\blet'?s say\b": "let us say",
        r"'re\b": " are",
        r"'ve\b": " have",
        r"'ll\b": " will",
        r"'d\b": " would",
        r"(?<=\w)'(?=\s)": "'s",
        r"\bw/ ?": "with ",
        r",? paying (\d+) for x\b": r" with X = \1",
        r"\b(my|their|opponent's) lands are\b(?= (an? |two |three )?(tapped )? ?cards?_)": (r"\1 only lands are"),
        r"\b(?:choose|pick) ([^,.?]{1,60}) as the target (?:of|for)\b": r"target \1 with",
        r"\bon to (?=card_|the |my |their )": "onto ",
        r"\b(\d+/\d+)s\b": r"\1 creatures",
        r"\bplayer ([a-d1-4])\b": r"Player\1",
        r"\b(fl[iy]er)(s?)\b": r"flying creature\2",
        r"\b(lifelink|deathtouch)er(s?)\b": r"\1 creature\2",
        r"\b(first|double)[ -]striker(s?)\b": r"\1 strike creature\2",
        r"\btrampler(s?)\b": r"trample creature\1",
        r"\b(still|currently|actually|really|(?<!right )now|simply|successfully|legally|ever|basically)\b": "",
    }.items()
]
_GREETING = re.compile(
    r"^(?:(?:hi|hello|hey|yo|ok|okay|so|well|and|but|also|judges?|all|everyone(?= ,)|there(?= ,)|guys|folks|please"
    r"|unfortunately|finally|basically|anyway|meanwhile|however|first(?= ,| i )"
    r"|(?:i have )?(?:a )?(?:quick |rules |simple |dumb |noob )*question(?: for you)?|my question is|,|-)(?: |$))+"
)
_THANKS = re.compile(
    r"(?:^| |, )(?:(?:many )?thanks|thank you|thx|ty|cheers|please)(?: (?:a lot|in advance|so much))?$"
)
_SENTENCE_END = re.compile(r"[.?!;]+")
_NOT_BEFORE_A_NAME = re.compile(r"an?|the|my|their|another|other|no|each|'s|\d.*|two|three|naming|many")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # With its cards' names, for quoting back.
    readings: tuple[tuple[Clause, ...], ...]  # The likeliest first.
    penalties: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Text:
    sentences: tuple[Sentence, ...]
    mentions: Sequence[Mention]
    quotes: tuple[str, ...]  # Quoted abilities.
    players: tuple[str, ...]  # Those with names, in the order in which they appear.
    first_person: bool


def read(text: str, mentions: Sequence[Mention]) -> Text:
    """Every sentence's readings. Raises Unsupported, quoting the sentence, if one has none."""
    quotes: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        words, ending = found[1].rstrip(".,"), found[1][-1:] if found[1].endswith((".", ",")) else ""
        if len(words.split()) <= 2 and ":" not in words:
            return f" {words}{ending} "
        quotes.append(_with_names(words, mentions) + ".")
        ends_sentence = ending == "." and re.match(r"\s+[A-Z]", found.string[found.end() :])
        return f" quote_{len(quotes) - 1}{'.' * bool(ends_sentence)} "

    text = _QUOTED.sub(set_aside, _with_placeholders(text, mentions).translate(str.maketrans("’“”", '\'""')))
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    parts = [Tokens(part) for part in _SENTENCE_END.split(text.translate(_PLAIN))]
    first_person = any(word in ("i", "my", "me", "you", "your", "we") for tokens in parts for word in tokens)
    names = {
        word.lower(): re.sub(r"^Player(?=.$)", "Player ", word)
        for tokens in parts
        for at, word in enumerate(tokens.raw)
        if _is_name(tokens, at, first_person)
    }
    sentences = [_sentence(tokens, set(names), mentions) for tokens in parts]
    return Text(tuple(filter(None, sentences)), mentions, tuple(quotes), tuple(names.values()), first_person)


def _with_placeholders(text: str, mentions: Sequence[Mention]) -> str:
    """The text with one word for each card named."""
    for index, mention in sorted(enumerate(mentions), key=lambda pair: -pair[1].start):
        written, after = text[mention.start : mention.end].lower().strip("[]"), text[mention.end :].lstrip("]")
        name = mention.card.faces[mention.face].name.lower()
        ending = re.match(r"e?s\b", after)
        plural = bool(ending) or (written.endswith("s") and not name.endswith("s") and written not in name)
        plural &= not written.endswith(("ed", "ies")) or name.endswith("y")
        possessive = written.endswith(("'s", "’s")) and not name.endswith("'s")
        word = f"card_{index}'s" if possessive else f"card{'s' * plural}_{index}"
        text = f"{text[: mention.start]} {word}{' ' * (after[:1].isalnum())}{after[ending.end() if ending else 0 :]}"
    return text


def _with_names(text: str, mentions: Sequence[Mention]) -> str:
    def name(found: re.Match[str]) -> str:
        mention = mentions[int(found[1])] if int(found[1]) < len(mentions) else None
        return mention.card.faces[mention.face].name if mention else found[0]

    return re.sub(r" (?=[,'])", "", re.sub(r"\bcards?_(\d+)", name, text))


def _is_name(tokens: Tokens, at: int, must_act: bool) -> bool:
    word = tokens[at]
    if not (tokens.raw[at][0].isupper() and word.isalnum() and word[0].isalpha()):
        return False
    following = tokens[at + 1] if at + 1 < len(tokens) else ""
    acts = following.endswith("s") and following in english.vocabulary and bool(english.parse("Verb", [following]))
    if word in english.vocabulary or _is_game_word(word):
        return acts and _is_game_word(word) and not (at and _NOT_BEFORE_A_NAME.fullmatch(tokens[at - 1]))
    return (acts or following == "'s" or not must_act) and not _GREETING.match(word) and not _THANKS.match(word)


@lru_cache(maxsize=4096)
def _is_game_word(word: str) -> bool:
    return word in noun_phrases.TYPE_WORDS or bool(english.parse("keyword", Tokens(word)))


@lru_cache(maxsize=4096)
def _respelt(word: str) -> str:
    """A long word with two letters swapped, or one missing, doubled or wrong, as the only word that it could be."""
    if len(word) < 7 or not word.isalpha() or word in english.vocabulary or _is_game_word(word):
        return word
    splits = [(word[:at], word[at:]) for at in range(1, len(word) - 1)]
    near = {a + b[1] + b[0] + b[2:] for a, b in splits} | {a + b[1:] for a, b in splits if a[-1] == b[0]}
    near |= {a + letter + b[skip:] for a, b in splits for letter in ascii_lowercase for skip in (0, 1)}
    known = near & english.vocabulary
    return known.pop() if len(known) == 1 else word


def _sentence(written: Tokens, names: set[str], mentions: Sequence[Mention]) -> Sentence | None:
    words = []
    for word in written:
        if word in names:
            words.append(f"player_{word}")
        elif word != "," or words[-1:] != [","]:
            words.append(_respelt(word))
    tokens = Tokens(_THANKS.sub("", _GREETING.sub("", " ".join(words))).strip(", "))
    if not tokens:
        return None
    text = _with_names(" ".join(written.raw), mentions).strip(", ")
    readings = english.parse("Sentence", tokens)[:MAX_READINGS]
    if not readings:
        raise Unsupported(f"I couldn't follow “{text}”")
    return Sentence(text, tuple(each.value for each in readings), tuple(each.penalty for each in readings))
