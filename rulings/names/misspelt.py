"""Misspelt names in running text, looked for around words that are not plain English."""

import re
from itertools import islice

from rapidfuzz.distance import OSA

from rulings.names.everyday import CASTING_WORDS
from rulings.names.scan import LONGEST_GUESS, Scan
from rulings.text import SMALL_WORDS, words

_MOST_GUESSES = 60
_JOINING_WORDS = frozenset({"of", "the", "to", "in", "for", "from", "and", "a", "at", "on", "or", "with", "into"})


def take_misspelt(scan: Scan, spelt_right: set[int]) -> None:
    """`spelt_right` is the words that are already a name by themselves."""
    guesses = (
        (first, last)
        for at in range(len(scan.words))
        if scan.is_strange(at) or _opens_title(scan, at)
        for first, last in _runs_around(scan, at)
        if scan.are_free(first, last) and (first < last or (at not in spelt_right and _may_be_lone_name(scan, at)))
    )
    for first, last in islice(guesses, _MOST_GUESSES):
        _take_closest(scan, first, last)


def _opens_title(scan: Scan, at: int) -> bool:
    return scan.free[at] and scan.words[at].proper and bool(scan.text.after(at)) and scan.words[at + 1].capital


def _runs_around(scan: Scan, at: int) -> list[tuple[int, int]]:
    """The free runs of words that hold this one and could be a name, longest first."""
    low = high = at
    while at - low < LONGEST_GUESS - 1 and scan.continues(low) and scan.free[low - 1]:
        low -= 1
    while high - at < LONGEST_GUESS - 1 and scan.continues(high + 1):
        high += 1
    firsts = [first for first in range(low, at + 1) if _can_bound_name(scan, first, at)]
    lasts = [last for last in range(at, high + 1) if _can_bound_name(scan, last, at)]
    runs = [(first, last) for first in firsts for last in lasts if last - first < LONGEST_GUESS]
    return sorted(runs, key=lambda run: run[0] - run[1])


def _can_bound_name(scan: Scan, edge: int, anchor: int) -> bool:
    word, between = scan.words[edge], scan.words[min(edge, anchor) + 1 : max(edge, anchor)]
    if any(other.key in SMALL_WORDS and other.key not in _JOINING_WORDS for other in between):
        return False
    if word.key in SMALL_WORDS or word.key in CASTING_WORDS or word.key.isdigit():
        return edge == anchor or word.proper
    return word.capital or not scan.words[anchor].proper or word.key not in scan.usage.common


def _may_be_lone_name(scan: Scan, at: int) -> bool:
    key = scan.words[at].key
    if not scan.is_strange(at) or scan.usage.is_type(key) or scan.looks_english(at):
        return False
    if any(key in words(match.face_name) for mention in scan.found for match in mention.matches):
        return False
    return len(key) >= (6 if scan.text.is_cast(at) or scan.text.is_thing(at) else 10)


def _take_closest(scan: Scan, first: int, last: int) -> None:
    matcher, spelling = scan.matcher, scan.spelling(first, last)
    slips = 1 if len(spelling) < 11 else 2 if len(spelling) < 20 else 3
    closest = matcher.closest(spelling, matcher.index.resembling(spelling, 20), slips)
    closest = [at for at in closest if _is_slip(scan, first, last, matcher.index.spellings[at])]
    if closest and (matches := matcher.among(closest).candidates)[0].card.kind == "card":
        plural = spelling.endswith("s") and not matcher.index.spellings[closest[0]].endswith("s")
        scan.take(first, last, matches, plural)


def _is_slip(scan: Scan, first: int, last: int, name: str) -> bool:
    """Whether the differences from a name are slips, rather than other words that are well spelt."""
    spelling = scan.spelling(first, last)
    typed, parts = spelling.split(), name.split()
    if typed == parts or spelling in scan.usage.terms or all(map(scan.usage.is_type, typed)):
        return False  # already judged not to be meant, or a term or description
    if re.sub("ers?$", "e", spelling) in scan.usage.terms:
        return False  # a "double striker" has double strike
    if len(typed) != len(parts):
        # A word more or fewer is a slip only if it is a small one inside the name, or a stray space.
        same_ends = spelling[0] == name[0] and spelling[-2:] == name[-2:]
        return same_ends and len(parts) > 1 and OSA.distance("".join(typed), "".join(parts)) <= 2
    for at, (written, part) in enumerate(zip(typed, parts, strict=True), first):
        if scan.is_strange(at) or scan.words[at].proper:
            allowed = 2 if len(part) > 4 else 1
        else:
            allowed = 0 if written in scan.usage.common and written not in _JOINING_WORDS else 1
        if OSA.distance(written, part) > allowed:
            return False
    return True
