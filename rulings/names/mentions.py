"""Finding card names in running text.

Names written in full are taken first. What is left may be a misspelt name, a short form of a name used elsewhere in
the text, a nickname, or part of a name. An ordinary word is a card only where the sentence calls for one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from rulings.names.everyday import CASTING_WORDS, DETERMINERS
from rulings.names.index import Entry, Via
from rulings.names.matcher import MAX_NAME_LENGTH, Matcher
from rulings.names.sentence import Sentences
from rulings.names.usage import Usage, singulars
from rulings.records import Match, Mention
from rulings.text import SMALL_WORDS, words

MAX_TEXT_LENGTH = 6000
_BRACKETED = re.compile(rf"\[\[([^\[\]]{{1,{MAX_NAME_LENGTH}}})\]\]")
_BASIC_LANDS = frozenset({"plains", "island", "swamp", "mountain", "forest", "wastes"})
_JOINING_WORDS = frozenset({"of", "the", "to", "in", "for", "from", "and", "a", "at", "on", "or", "with", "into"})
_GRANTING_WORDS = frozenset({"with", "has", "have", "had", "gains", "gain", "loses", "lose", "without", "its"})
_LONGEST_GUESS = 5  # words
_MOST_GUESSES = 60


@dataclass(frozen=True, slots=True)
class _Span:
    """Words `first` to `last`, inclusive, that spell something in the index."""

    first: int
    last: int
    entry: Entry
    plural: bool = False
    takes_possessive: bool = False  # the name itself ends in 's

    @property
    def is_whole_name(self) -> bool:
        return self.entry.via < Via.NICKNAME


def find_mentions(text: str, matcher: Matcher, usage: Usage) -> list[Mention]:
    return _Scan(text[:MAX_TEXT_LENGTH], matcher, usage).mentions()


class _Scan:
    def __init__(self, text: str, matcher: Matcher, usage: Usage) -> None:
        self._matcher, self._index, self._usage = matcher, matcher.index, usage
        self._text = Sentences(text)
        self._words = self._text.words
        self._free = [True] * len(self._words)
        self._found: list[Mention] = []
        self._guesses_left = _MOST_GUESSES

    def mentions(self) -> list[Mention]:
        self._take_bracketed()
        spans = [span for at in range(len(self._words)) for span in self._spans_from(at) if self._is_meant(span)]
        spans.sort(key=lambda span: (span.first - span.last, span.plural, not span.takes_possessive))
        self._take_spans([span for span in spans if span.is_whole_name and span.first < span.last])
        if not self._matcher.exact_only:
            self._take_misspelt([span for span in spans if span.first == span.last])
        self._take_short_forms([span for span in spans if span.is_whole_name])
        self._take_spans([span for span in spans if not self._is_inside_longer_name(span)])
        self._take_parts()
        self._take_short_forms([])
        return sorted(self._found, key=lambda mention: mention.start)

    def _take(self, first: int, last: int, matches: tuple[Match, ...], plural: bool = False, extra: int = 0) -> None:
        self._free[first : last + 1] = [False] * (last + 1 - first)
        start, end = self._words[first].start, self._words[last].end + extra
        if matches and matches[0].face_name[-1] in "!?)" and self._text.text[end : end + 1] == matches[0].face_name[-1]:
            end += 1
        self._found.append(Mention(start, end, matches, plural))

    def _are_free(self, first: int, last: int) -> bool:
        return all(self._free[first : last + 1])

    def _spelling(self, first: int, last: int) -> str:
        return " ".join([*(word.full_key for word in self._words[first:last]), self._words[last].key])

    def _take_bracketed(self) -> None:
        for found in list(_BRACKETED.finditer(self._text.text))[:_MOST_GUESSES]:
            # Other bots take "[[!name]]" for a picture and "[[name|set]]" for a printing.
            lookup = self._matcher.find(found[1].partition("|")[0].lstrip("!$?#"))
            self._found.append(Mention(*found.span(), lookup.matches[: 1 if lookup.status == "found" else None]))
            for at, word in enumerate(self._words):
                self._free[at] &= not found.start() <= word.start < found.end()

    def _spans_from(self, first: int) -> Iterator[_Span]:
        index, key = self._index, ""
        for last in range(first, len(self._words)):
            word = self._words[last]
            forms = [(word.key, False, False), *((singular, True, False) for singular in singulars(word.key))]
            if word.possessive:
                forms.append((word.full_key, False, True))
            if last > first:
                forms += [(f"{word.key}s", False, False), (f"{word.key[:-1]}ves", False, False)]
            for form, plural, takes_possessive in forms:
                if form and (spelling := index.exact(key + form)) is not None:
                    yield _Span(first, last, index.entries([spelling])[0], plural, takes_possessive)
                    break
            key += word.full_key
            if not index.any_starting(key):
                return

    def _is_meant(self, span: _Span) -> bool:
        text, usage, entry = self._text, self._usage, span.entry
        written = self._words[span.first : span.last + 1]
        if any(mark not in entry.shown for word in written[1:] for mark in word.punctuation):
            return False
        spelling = self._index.spellings[entry.spelling]
        if len(written) == 1:
            return self._is_one_word_meant(span, spelling)
        proper = written[0].capital and written[-1].capital
        if proper and not entry.extra:
            return not (text.is_player(span.first) and len(written) != spelling.count(" ") + 1)
        if entry.extra and (not proper or all(usage.is_type(word.key) or word.key == "token" for word in written)):
            return False
        if not all(word.key in usage.ordinary or usage.is_type(word.key) for word in written):
            return written[0].full_key == spelling.split()[0] or written[0].key not in SMALL_WORDS
        # Plain words that happen to spell a name, such as "is land" or "the end".
        if [word.full_key for word in written[:-1]] != spelling.split()[:-1] or spelling in usage.terms:
            return False
        if spelling in usage.ordinary or written[0].key in SMALL_WORDS or written[-1].key in SMALL_WORDS:
            return text.is_cast(span.first) and written[0].key not in DETERMINERS
        if text.after(span.last) in ("token", "tokens", "creature", "creatures"):
            return text.is_cast(span.first) and not usage.is_type(written[-1].key)
        return (
            not all(word.key in usage.common for word in written)
            or text.is_cast(span.first)
            or text.is_thing(span.first)
            or written[0].proper
        )

    def _is_one_word_meant(self, span: _Span, spelling: str) -> bool:
        text, usage, at = self._text, self._usage, span.first
        word = self._words[at]
        if spelling in _BASIC_LANDS:
            return True
        if span.entry.extra or len(spelling) < 2 or text.after(at) in ("token", "tokens", "counter", "counters"):
            return False
        if usage.is_type(spelling) and (not span.is_whole_name or not text.is_cast(at) or span.entry.via == Via.FACE):
            return word.proper and span.entry.via == Via.NAME and not span.plural and text.before(at) not in ("a", "an")
        if text.is_player(at):
            return False
        if word.key in usage.terms or spelling in usage.terms:
            return (
                word.proper
                and span.is_whole_name
                and text.before(at) not in _GRANTING_WORDS
                and not span.plural
                and (text.is_cast(at) or text.before(at) in ("a", "an", "their", "my"))
            )
        if word.key not in usage.ordinary and not (span.plural and spelling in usage.ordinary):
            return True
        if word.proper:
            return span.is_whole_name or word.key not in usage.common
        if word.capital and span.is_whole_name and text.after(at) in ("resolves", "deals", "targets"):
            return True
        return text.is_cast(at) and word.key not in usage.common and not span.plural and not self._describes_next(at)

    def _describes_next(self, at: int) -> bool:
        """Whether a word only qualifies a noun, as in "cast a burn spell"."""
        following = self._text.after(at)
        return self._usage.is_type(following) or following in ("spell", "spells", "card", "cards", "deck", "effect")

    def _is_inside_longer_name(self, span: _Span) -> bool:
        """Whether a capitalised neighbour shows that the words are only part of a name."""
        if span.is_whole_name and not self._matcher.exact_only:
            return False
        neighbours = [span.first - 1] * bool(self._text.before(span.first)) + [span.last + 1] * bool(
            self._text.after(span.last)
        )
        return any(
            self._free[at]
            and self._words[at].proper
            and not self._text.is_player(at)
            and not self._words[at].possessive
            and not self._words[span.last].possessive
            for at in neighbours
        )

    def _take_spans(self, spans: list[_Span]) -> None:
        for span in spans:
            if self._are_free(span.first, span.last):
                typed = self._text.text[self._words[span.first].start : self._words[span.last].end]
                lookup = self._matcher.lookup(span.entry.spelling, typed)
                matches = lookup.matches[: 1 if lookup.status == "found" else None]
                self._take(span.first, span.last, matches, span.plural, 2 * span.takes_possessive)

    def _is_strange(self, at: int) -> bool:
        key = self._words[at].key
        known = key in self._usage.ordinary or any(form in self._usage.ordinary for form in singulars(key))
        return self._free[at] and len(key) > 2 and key.isalpha() and not known and not self._text.is_player(at)

    def _runs_around(self, at: int) -> Iterator[tuple[int, int]]:
        """The free runs of words that hold this one and could be a name, longest first."""
        low = high = at
        while (
            at - low < _LONGEST_GUESS - 1 and low and self._free[low - 1] and self._words[low].punctuation in ("", ",")
        ):
            low -= 1
        while (
            high - at < _LONGEST_GUESS - 1
            and high + 1 < len(self._words)
            and self._free[high + 1]
            and self._words[high + 1].punctuation in ("", ",")
        ):
            high += 1
        firsts = [first for first in range(low, at + 1) if self._can_bound_name(first, at)]
        lasts = [last for last in range(at, high + 1) if self._can_bound_name(last, at)]
        runs = [(first, last) for first in firsts for last in lasts if last - first < _LONGEST_GUESS]
        yield from sorted(runs, key=lambda run: run[0] - run[1])

    def _can_bound_name(self, edge: int, anchor: int) -> bool:
        word = self._words[edge]
        between = self._words[min(edge, anchor) + 1 : max(edge, anchor)]
        if any(other.key in SMALL_WORDS and other.key not in _JOINING_WORDS for other in between):
            return False
        if word.key in SMALL_WORDS or word.key in CASTING_WORDS or word.key.isdigit():
            return edge == anchor or word.proper
        return word.capital or not self._words[anchor].proper or word.key not in self._usage.common

    def _take_misspelt(self, one_word_spans: list[_Span]) -> None:
        spelt_right = {span.first for span in one_word_spans}
        for at, word in enumerate(self._words):
            in_title = word.proper and self._free[at] and self._text.after(at) and self._words[at + 1].capital
            if not (self._is_strange(at) or in_title):
                continue
            for first, last in self._runs_around(at):
                spelling = self._spelling(first, last)
                if first == last and (
                    at in spelt_right or len(spelling) < 6 or not self._is_strange(at) or not self._may_be_lone_name(at)
                ):
                    continue
                if self._guesses_left > 0 and self._take_closest(first, last, spelling):
                    break

    def _may_be_lone_name(self, at: int) -> bool:
        key = self._words[at].key
        placed = self._text.is_cast(at) or self._text.is_thing(at)
        return not self._usage.is_type(key) and not self._is_part_of_found(key) and (placed or len(key) >= 10)

    def _is_part_of_found(self, key: str) -> bool:
        return any(key in words(match.face_name) for mention in self._found for match in mention.matches)

    def _take_closest(self, first: int, last: int, spelling: str) -> bool:
        self._guesses_left -= 1
        slips = 1 if len(spelling) < 11 else 2 if len(spelling) < 20 else 3
        closest = self._matcher.closest(spelling, self._index.resembling(spelling, 20), slips)
        closest = [at for at in closest if self._is_slip(first, last, self._index.spellings[at])]
        matches = self._matcher.among(closest) if closest else None
        if not matches or matches.matches[0].card.kind != "card":
            return False
        name = self._index.spellings[closest[0]]
        plural = spelling.endswith("s") and not name.endswith("s")
        plural |= any(
            word in singulars(typed)
            for typed, word in zip(spelling.split(), name.split(), strict=False)
            if not self._words[first].possessive and " of " in name
        )
        self._take(first, last, matches.matches[: 1 if matches.status == "found" else None], plural)
        return True

    def _is_slip(self, first: int, last: int, name: str) -> bool:
        """Whether the differences from a name fall in strange words, rather than in well-spelt other words."""
        spelling, parts = self._spelling(first, last), name.split()
        if spelling == name:
            return False
        if len(parts) != last - first + 1:
            # A word more or fewer is a slip only if it is a small one inside the name, or a space.
            inner = self._words[first].key[0] == name[0] and self._words[last].key[-2:] == name[-2:]
            return inner and len(parts) > 1 and OSA.distance(spelling.replace(" ", ""), name.replace(" ", "")) <= 2
        return all(
            typed == part
            or OSA.distance(typed, part)
            <= (
                1 + (len(part) > 4)
                if self._is_strange(at) or self._words[at].proper
                else typed not in self._usage.common or typed in _JOINING_WORDS
            )
            for at, typed, part in zip(range(first, last + 1), spelling.split(), parts, strict=True)
        )

    def _take_short_forms(self, whole_names: list[_Span]) -> None:
        """Take "the bears" for the Grizzly Bears that the text names elsewhere."""
        named = {mention.matches[0]: None for mention in self._found if len(mention.matches) == 1}
        forms = [
            (Match(match.card, at), words(face.name), at == match.face)
            for match in named
            for at, face in enumerate(match.card.faces)
        ]
        known = {part for _, parts, _ in forms for part in parts}
        exact = {span.first for span in whole_names if span.first == span.last}
        for first, word in enumerate(self._words):
            keys = {word.key, word.full_key, f"{word.key}s", *singulars(word.key)}
            if not self._free[first] or word.key in SMALL_WORDS or not keys & known:
                continue
            for last in reversed(range(first, min(first + _LONGEST_GUESS, len(self._words)))):
                if (
                    not self._are_free(first, last)
                    or self._words[last].key in SMALL_WORDS
                    or any(word.punctuation not in ("", ",") for word in self._words[first + 1 : last + 1])
                ):
                    continue
                spelling = self._spelling(first, last)
                for form in (spelling, *singulars(spelling), f"{spelling}s"):
                    fits = [(match, shown) for match, parts, shown in forms if f" {form} " in f" {' '.join(parts)} "]
                    if fits:
                        break
                matches = tuple(
                    dict.fromkeys(match for match, shown in fits if shown) or dict.fromkeys(match for match, _ in fits)
                )
                if matches and self._is_short_form(first, last, matches, first in exact):
                    self._take(first, last, matches, len(form) < len(spelling))
                    break

    def _is_short_form(self, first: int, last: int, matches: tuple[Match, ...], is_other_name: bool) -> bool:
        text, usage, word = self._text, self._usage, self._words[first]
        definite = text.is_thing(first) and text.before(first) not in ("a", "an", "another")
        if text.after(last) in ("token", "tokens", "counter", "counters") or text.is_player(first):
            return False
        if first < last:
            return word.proper or not all(other.key in usage.common for other in self._words[first : last + 1])
        if word.key in _BASIC_LANDS or word.key.removesuffix("s") in _BASIC_LANDS:
            return False
        if is_other_name:
            return not text.is_cast(first) and (
                definite or any(words(match.face_name)[0] == word.key and "," in match.face_name for match in matches)
            )
        if usage.is_type(word.key):
            return definite and word.key not in usage.common and not self._describes_next(first)
        if word.key in usage.common or word.key in usage.terms:
            return word.proper and definite
        return word.proper or definite or word.key not in usage.ordinary

    def _take_parts(self) -> None:
        """Take what is cast or controlled but is only part of a name, or no name that the library has."""
        for first, word in enumerate(self._words):
            cast = self._text.is_cast(first)
            if not self._free[first] or not (cast or self._text.is_thing(first)) or self._text.is_player(first):
                continue
            last = first
            while (
                self._text.after(last)
                and self._free[last + 1]
                and last - first < _LONGEST_GUESS
                and (self._words[last + 1].proper or self._is_strange(last + 1))
            ):
                last += 1
            run = range(first, last + 1)
            if (
                not (word.proper or self._is_strange(first))
                or self._describes_next(last)
                or self._text.after(last).startswith("token")
            ):
                continue
            if all(
                self._usage.is_type(self._words[at].key) or self._words[at].key in self._usage.ordinary for at in run
            ) and (
                first == last
                or all(
                    self._usage.is_type(self._words[at].key) or self._words[at].key in self._usage.common for at in run
                )
            ):
                continue
            if self._matcher.exact_only:
                if word.proper:
                    self._take(first, last, ())
            elif (cast or word.proper or first < last or len(word.key) > 7) and (
                matches := self._matcher.containing(self._spelling(first, last))
            ):
                self._take(first, last, matches)
