"""Runs of words that spell a name exactly, and whether the card is what the writer meant by them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulings.names.everyday import AUXILIARIES, CARD_VERBS, DETERMINERS
from rulings.names.index import Entry, Via
from rulings.names.nicknames import VERB_FORMS
from rulings.names.scan import Scan
from rulings.names.usage import BASIC_LANDS, singulars
from rulings.text import SMALL_WORDS

_BEFORE_VERB = frozenset({"i", "they", "he", "she", "you", "to", "and", "or", "then"})
_PARTICLES = frozenset({"up", "off", "out", "down", "away", "back"})
_LONGEST_OBJECT = 4  # words
_DONE_WITH = re.compile(
    r"\b(?:return|reanimate|bring back|get back|save)s? (?:it|(?:my |their )?[A-Z][\w ,'’-]*) (?:with|using) $"
)
_LONGEST_DEED = 70  # characters
_MERELY_PRESENT = re.compile(r"['’]s| (?:out|in|on|up|attached|equipped|still)\b")


@dataclass(frozen=True, slots=True)
class Span:
    """Words `first` to `last`, inclusive."""

    first: int
    last: int
    entry: Entry
    plural: bool = False
    takes_possessive: bool = False  # the name itself ends in 's

    @property
    def is_whole_name(self) -> bool:
        return self.entry.via < Via.NICKNAME

    @property
    def is_one_word(self) -> bool:
        return self.first == self.last


def spelt_names(scan: Scan) -> list[Span]:
    """The spans that are meant as cards, longest first. They may overlap."""
    spans: list[Span] = []
    for first, word in enumerate(scan.words):
        spans += _spans(scan, first, first, "")
        if scan.text.after(first) == "of":
            for head in singulars(word.key):
                spans += (replace(span, plural=True) for span in _spans(scan, first, first + 1, head))
    meant = [span for span in spans if (_is_word_meant if span.is_one_word else _is_phrase_meant)(scan, span)]
    # In "destroy one with nature's claim", the possessive starts a name, so it doesn't end another.
    owners = {span.first for span in meant if not span.is_one_word and scan.words[span.first].possessive}
    meant = [span for span in meant if span.last not in owners]
    return sorted(meant, key=lambda span: (span.first - span.last, span.plural, not span.takes_possessive))


def take_spans(scan: Scan, spans: list[Span]) -> None:
    for span in spans:
        if scan.are_free(span.first, span.last) and not (
            _is_inside_longer_name(scan, span) or _is_verb(scan, span, spans)
        ):
            typed = scan.text.text[scan.words[span.first].start : scan.words[span.last].end]
            matches = scan.matcher.in_prose(span.entry.spelling, typed).candidates
            scan.take(span.first, span.last, matches, span.plural, len("'s") * span.takes_possessive)


def _spans(scan: Scan, first: int, start: int, key: str) -> Iterator[Span]:
    """The spellings that `key` and the words from `start` on make."""
    index = scan.matcher.index
    for last in range(start, len(scan.words)):
        word = scan.words[last]
        if last > first and scan.text.text.endswith("& ", 0, word.start) and index.any_starting(f"{key}and{word.key}"):
            key += "and"
        forms = [(word.key, False, False), *((singular, True, False) for singular in singulars(word.key))]
        if word.key in VERB_FORMS:
            forms.append((VERB_FORMS[word.key], False, False))
        if word.possessive:
            forms.append((word.full_key, False, True))
        if last > first:  # one "Grizzly Bear", or one "Llanowar Elf"
            forms += [(f"{word.key}s", False, False), (f"{word.key[:-1]}ves", False, False)]
        for form, plural, takes_possessive in forms:
            if form and (spelling := index.exact(key + form)) is not None:
                yield Span(first, last, index.entries([spelling])[0], plural, takes_possessive)
                break
        key += word.full_key
        if not index.any_starting(key):
            return


def _is_phrase_meant(scan: Scan, span: Span) -> bool:
    text, usage, written = scan.text, scan.usage, scan.words[span.first : span.last + 1]
    spelling = scan.matcher.index.spellings[span.entry.spelling]
    if any(mark not in span.entry.shown for word in written[1:] for mark in word.punctuation):
        return False
    if spelling.removeprefix("the ") in usage.terms and not text.is_cast(span.first):
        return False
    capitalised, split_up = written[0].capital and written[-1].capital, len(written) > spelling.count(" ") + 1
    if span.entry.extra:
        return capitalised and not all(usage.is_type(word.key) or word.key == "token" for word in written)
    if spelling == f"{scan.spelling(span.first, span.last)}s" and all(usage.is_type(word.key) for word in written):
        return False  # a Cat Warrior is not one of the Cat Warriors
    if not written[0].capital and written[-1].proper and _runs_into_name(scan, span.last):
        return False
    if written[0].key == "the" and len(written) == 2 and not written[0].proper and _is_said_elsewhere(scan, span.last):
        return False
    if capitalised:
        return not (split_up and text.is_player(span.first))
    if len(written) == 2 and written[-1].key in _PARTICLES and not written[0].proper:
        # "They gang up" is a verb.
        is_thing = text.is_thing(span.first) and text.before(span.first) not in ("that", "this")
        return text.is_cast(span.first) or is_thing or f"{text.after(span.last)}s" in CARD_VERBS
    small_edge = not SMALL_WORDS.isdisjoint((written[0].key, written[-1].key))
    if not all(map(scan.is_plain, range(span.first, span.last + 1))):
        return not (split_up and small_edge)
    # What is left is plain words that happen to spell a name, such as "is land" or "the end".
    if split_up:
        return False
    telling = not all(word.key in usage.common for word in written)
    if spelling in usage.ordinary or (small_edge and not (telling and len(written) > 2)):
        return text.is_cast(span.first) and written[0].key not in DETERMINERS
    if scan.names_marker(span.last) or text.after(span.last) in ("creature", "creatures"):
        return False
    is_subject = len(written) > 2 and text.before(span.first) in AUXILIARIES
    return telling or is_subject or written[0].proper or text.is_cast(span.first) or text.is_thing(span.first)


def _runs_into_name(scan: Scan, at: int) -> bool:
    """Whether a word starts a longer name, as the second does in "redirect Lightning Bolt"."""
    return any(not span.is_one_word for span in _spans(scan, at, at, ""))


def _is_said_elsewhere(scan: Scan, at: int) -> bool:
    """Whether a word came earlier without "the", so that "the Hunter" is that hunter and not a card of its own."""
    key = scan.words[at].key
    return any(word.key == key and scan.text.before(other) != "the" for other, word in enumerate(scan.words[:at]))


def _is_word_meant(scan: Scan, span: Span) -> bool:
    text, usage, at, word = scan.text, scan.usage, span.first, scan.words[span.first]
    spelling = scan.matcher.index.spellings[span.entry.spelling]
    if spelling in BASIC_LANDS:
        return True
    if span.entry.extra or len(spelling) < 2 or scan.names_marker(at) or text.is_player(at):
        return False
    if scan.is_in_term(at) or (not word.capital and text.after(at) in ("land", "lands")):
        return False
    if not span.is_whole_name and text.before(at - 1) in ("a", "an") and usage.is_type(text.before(at)):
        return False  # "an Eldrazi Scion" is a kind of thing
    named_in_full = word.proper and span.entry.via == Via.NAME and not span.plural
    if usage.is_type(spelling):
        if span.entry.via != Via.NAME or span.entry.shown != span.entry.shown.strip("_-"):
            return False
        return text.is_cast(at) or (named_in_full and text.before(at) not in ("a", "an"))
    if word.key in usage.terms or spelling in usage.terms:
        if scan.qualifies_next(at):
            return False
        return named_in_full and (
            text.is_cast(at) or text.before(at) in ("a", "an", "their", "my") or _is_done_with(scan, at)
        )
    if word.key not in usage.ordinary and not (span.plural and spelling in usage.ordinary):
        return True
    if word.proper and word.key not in SMALL_WORDS:
        return span.is_whole_name or word.key not in usage.common
    if word.capital and span.is_whole_name and text.after(at) in CARD_VERBS:
        return word.key not in SMALL_WORDS
    is_subject = span.is_whole_name and text.before(at) in AUXILIARIES and f"{text.after(at)}s" in CARD_VERBS
    is_means = span.entry.via == Via.NAME and (
        (text.before(at) in ("use", "uses", "using") and text.after(at) in ("to", "on"))
        or (text.before(at) == "with" and text.after(at) in SMALL_WORDS | {""})
    )
    is_called_for = (text.is_cast(at) or is_subject or is_means) and not scan.qualifies_next(at)
    return is_called_for and word.key not in usage.common and not span.plural


def _is_done_with(scan: Scan, at: int) -> bool:
    """Whether a keyword's name is what something is done with ("return it with Unearth"), not what something has."""
    start = scan.words[at].start
    return bool(_DONE_WITH.search(scan.text.text, max(0, start - _LONGEST_DEED), start))


def _is_inside_longer_name(scan: Scan, span: Span) -> bool:
    """Whether a capitalised neighbour shows that a nickname, or a starter card's name, is part of some other name."""
    if span.is_whole_name and not scan.matcher.exact_only:
        return False
    neighbours = []
    if scan.text.before(span.first) and not scan.words[span.first - 1].possessive:
        neighbours.append(span.first - 1)
    if scan.text.after(span.last) and not scan.words[span.last].possessive:
        neighbours.append(span.last + 1)
    return any(scan.free[at] and scan.words[at].proper and not scan.text.is_player(at) for at in neighbours)


def _is_verb(scan: Scan, span: Span, spans: list[Span]) -> bool:
    """Whether a name only says what some other card does, as in "I reanimate it with Zombify"."""
    text, at = scan.text, span.first
    if not span.is_one_word or scan.words[at].capital or text.before(at) not in _BEFORE_VERB:
        return False
    while text.after(at) not in ("", "with", "and", "while", "if") and at < span.first + _LONGEST_OBJECT:
        at += 1
    start = scan.words[at + 2].start if text.after(at) == "with" and text.after(at + 1) else None
    ends = [mention.end for mention in scan.found if mention.start == start]
    ends += [scan.words[other.last].end for other in spans if scan.words[other.first].start == start]
    return bool(ends) and not _MERELY_PRESENT.match(text.text, max(ends))
