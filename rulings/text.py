"""Text reduced to what matters for comparing it."""

import re
import unicodedata
import zlib

_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ß": "ss", "’": "", "‘": "", "ʼ": ""})
_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_CITATION = re.compile(r"\b[1-9]\d\d\.\d+[a-z]{0,2}\b|(?<=\b[Rr]ule )[1-9]\d\d\b")
_CROSS_REFERENCE = re.compile(r"\b\d{3}(?:\.\d+[a-z]{0,2}(?:[–-][a-z]\b)?)?\b")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


SMALL_WORDS = word_set(
    "a about after all also am an and any are as at be been before but by can could did do does each for from "
    "get gets had happen happens has have he her his how i if in into is it its just me my no not of on one or "
    "our she should so some still than that the their them then there these they this those to up us was we "
    "were what whats when where whether which while who why will with work works would you your "
)


def fold(text: str) -> str:
    """Lower case, without accents, ligatures or apostrophes."""
    text = text.lower().replace("'", "").replace("`", "")
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text.translate(_LETTERS)))


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def plain(text: str) -> str:
    """The folded words with single spaces between them."""
    return " ".join(words(text))


def cited_numbers(text: str) -> list[str]:
    """The rule numbers that a text cites, each once, in order."""
    return list(dict.fromkeys(_CITATION.findall(text)))


def wording(rule_text: str) -> str:
    """A rule's words without its cross-reference numbers, which change whenever other rules move."""
    return plain(_CROSS_REFERENCE.sub("", rule_text))


def fingerprint(rule_text: str) -> str:
    """Eight hex digits that identify a rule's wording (given without its own number or examples) in any edition."""
    return f"{zlib.crc32(wording(rule_text).encode()):08x}"
