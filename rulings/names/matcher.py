"""The one matcher of card names. It tries stages from the surest to the loosest, and offers a choice in doubt."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rulings.cards import Cards
from rulings.names.everyday import EVERYDAY_WORDS
from rulings.names.index import Entry, NameIndex, Via, spelling_of
from rulings.records import CardLookup, Match

MAX_NAME_LENGTH = 200
MAX_CHOICES = 10
_NOTHING = CardLookup("none")
_FILLERS = frozenset({"the", "of", "a", "an", "to", "and", "in", "into", "from", "for"})
# Scores are rapidfuzz's, out of 100.
_SURE, _PLAUSIBLE, _CLEAR_LEAD = 80, 74, 5


class Matcher:
    """With `exact_only`, nothing is matched by resemblance: the card meant is probably not in the library."""

    def __init__(self, index: NameIndex, cards: Cards, exact_only: bool) -> None:
        self.index, self._cards, self.exact_only = index, cards, exact_only

    def find(self, query: str) -> CardLookup:
        spelling = spelling_of(query.strip().removeprefix("[[").removesuffix("]]")[: MAX_NAME_LENGTH + 1])
        if not spelling or len(query) > MAX_NAME_LENGTH:
            return _NOTHING
        exact = self.index.exact(spelling.replace(" ", ""))
        if exact is not None:
            return self._exact(exact, query)
        if self.exact_only:
            return _NOTHING
        near = self.index.resembling(spelling, 40)
        lookup = (
            self._slipped(spelling, near)
            or self._abbreviated(spelling)
            or self._resembling(spelling, near)
            or self._misspelt_part(spelling)
            or _NOTHING
        )
        too_little = len(spelling) < 4 or spelling in EVERYDAY_WORDS
        return CardLookup("ambiguous", lookup.matches) if too_little and lookup.matches else lookup

    def named(self, name: str) -> Match | None:
        """The card or face with this very name, whatever its case and punctuation."""
        exact = self.index.exact(spelling_of(name).replace(" ", ""))
        entries = [] if exact is None else [entry for entry in self.index.entries([exact]) if entry.via < Via.NICKNAME]
        return self._meaning(entries, name).matches[0] if entries else None

    def complete(self, typed: str, limit: int) -> list[str]:
        """Names for a half-typed one: itself if whole, then those that it starts, then looser ones."""
        index, spelling = self.index, spelling_of(typed[:MAX_NAME_LENGTH])
        key = spelling.replace(" ", "")
        exact = index.exact(key)
        found = ([] if exact is None else [exact]) + index.best_known(index.starting(key), limit)
        if len(found) < limit:
            found += index.best_known(index.with_word_prefixes(spelling.split()), limit)
        if not found and not self.exact_only:
            starts = {at: index.spellings[at][: len(spelling) + 1] for at in index.resembling(spelling, 40)}
            found = [
                at for _, _, at in process.extract(spelling, starts, scorer=fuzz.ratio, score_cutoff=70, limit=limit)
            ]
        names: dict[int, str] = {}
        for entry in index.entries(list(dict.fromkeys(found))):
            names.setdefault(entry.card, entry.shown)
        return list(dict.fromkeys(names.values()))[:limit]

    def lookup(self, spelling: int, typed: str = "") -> CardLookup:
        """What one spelling means. Only a short name that several legends share is a choice."""
        return self._meaning(self.index.entries([spelling]), typed)

    def in_prose(self, spelling: int, typed: str) -> CardLookup:
        """As `lookup`, but a whole name that players more often say for other legends ("Urborg") is a choice."""
        first, *others = entries = self.index.entries([spelling])
        rivals = [entry for entry in others if entry.via >= Via.NICKNAME and not entry.extra]
        if first.via < Via.NICKNAME and rivals:
            card = self._cards.get(first.card)
            is_bare_legend = "Legendary" in card.faces[first.face].type_line and " " not in first.shown
            if first.via == Via.FACE or is_bare_legend or not card.is_playable:
                return self._choice([first, *rivals])
        return self._meaning(entries, typed)

    def _meaning(self, entries: list[Entry], typed: str) -> CardLookup:
        if entries[0].via == Via.SHORT_NAME:
            return self._choice([entry for entry in entries if not entry.extra])
        if entries[0].via == Via.NICKNAME:
            return self._choice(entries[:1])
        entries = [entry for entry in entries if entry.via < Via.NICKNAME]
        if len(entries) > 1:
            # Names that differ only in spaces or punctuation are told apart by them.
            typed, spelling = typed.strip().lower(), spelling_of(typed)
            entries.sort(key=lambda e: (e.extra, spelling_of(e.shown) != spelling, e.shown.lower() != typed))
        return CardLookup("found", self._matches(entries))

    def _exact(self, spelling: int, typed: str) -> CardLookup:
        entries = self.index.entries([spelling])
        if entries[0].via >= Via.NICKNAME and any(entry.extra for entry in entries):
            # A real card's nickname can be a token's whole name, and either may be wanted.
            return self._choice([*[entry for entry in entries if not entry.extra][:4], *entries[::-1]])
        lookup = self._meaning(entries, typed)
        if lookup.status == "ambiguous":
            return self._abbreviated(self.index.spellings[spelling]) or lookup
        return lookup

    def closest(self, spelling: str, near: Sequence[int], slips: int) -> list[int]:
        """Those of the spellings that are fewest slips of the keyboard away, within a limit."""
        choices = [self.index.spellings[at] for at in near]
        scored = process.extract(spelling, choices, scorer=OSA.distance, score_cutoff=slips, limit=MAX_CHOICES)
        return [near[at] for _, distance, at in scored if distance == scored[0][1]]

    def among(self, spellings: Sequence[int]) -> CardLookup:
        """The card that these equally likely spellings agree on, or else the choice between them."""
        if len(spellings) == 1:
            return self.lookup(spellings[0])
        entries = self.index.entries(self.index.best_known(spellings, 2 * MAX_CHOICES))
        best = {entry.spelling: entry for entry in reversed(entries)}
        entries = [
            entry for entry in entries if entry is best[entry.spelling] or best[entry.spelling].via == Via.SHORT_NAME
        ]
        return self._choice([entry for entry in entries if not entry.extra] or entries)

    def containing(self, spelling: str) -> tuple[Match, ...]:
        """The real cards whose names hold these very words."""
        found = [
            at
            for at in self.index.with_word_prefixes(spelling.split())
            if f" {spelling} " in f" {self.index.spellings[at]} "
        ]
        return tuple(match for match in self.among(found).matches if match.card.kind == "card") if found else ()

    def _slipped(self, spelling: str, near: Sequence[int]) -> CardLookup | None:
        closest = self.closest(spelling, near, 0 if len(spelling) < 5 else 1 if len(spelling) < 11 else 2)
        if " " in spelling and not (closest and OSA.distance(spelling, self.index.spellings[closest[0]]) == 1):
            # A name's own words, out of order or without its small ones, are likelier than two slips in another.
            typed = set(spelling.split()) - _FILLERS
            closest = [at for at in near if set(self.index.spellings[at].split()) - _FILLERS == typed] or closest
        if not closest:
            return None
        if len(spelling) < 11 and " " not in spelling:
            # One real word of a name is as likely as a slip in another name.
            closest += [
                at for at in self.index.starting(spelling) if self.index.spellings[at].startswith(f"{spelling} ")
            ]
        return self.among(closest)

    def _abbreviated(self, spelling: str) -> CardLookup | None:
        index, prefixes = self.index, spelling.split()
        found = index.with_word_prefixes(prefixes)
        whole_words = [at for at in found if f" {spelling} " in f" {index.spellings[at]} "]
        leading = [at for at in found if index.spellings[at].startswith(prefixes[0])]
        covering = [at for at in leading if len(set(index.spellings[at].split()) - _FILLERS) <= len(prefixes)]
        found = (
            whole_words
            or (len(prefixes) > 1 and covering)
            or leading
            or found
            or list(index.starting(spelling.replace(" ", "")))
        )
        return self.among(found) if found else None

    def _resembling(self, spelling: str, near: Sequence[int]) -> CardLookup | None:
        spellings = self.index.spellings
        scores = {at: _resemblance(spelling, spellings[at]) for at in near}
        if max(scores.values(), default=0) < 90:
            wider = process.extract(spelling, spellings, scorer=fuzz.ratio, score_cutoff=65, limit=20)
            scores |= {at: _resemblance(spelling, name) for name, _, at in wider}
        ranked = sorted((at for at in scores if scores[at] >= _PLAUSIBLE), key=lambda at: -scores[at])
        if not ranked:
            return None
        best = scores[ranked[0]]
        close = [at for at in ranked if scores[at] > best - _CLEAR_LEAD]
        if best >= _SURE and len(spelling) >= 9 and (lookup := self.among(close)).status == "found":
            return lookup
        part = self._misspelt_part(spelling) if best < _SURE else None
        return part or CardLookup("ambiguous", self._matches(self.index.entries(ranked[:MAX_CHOICES])))

    def _misspelt_part(self, spelling: str) -> CardLookup | None:
        """Names of which the query is some of the words, with a slip."""
        if len(spelling) < 6:
            return None
        size, found = spelling.count(" ") + 1, []
        for at in self.index.resembling(spelling, 60):
            parts = self.index.spellings[at].split()
            runs = (" ".join(parts[start : start + size]) for start in range(len(parts) - size + 1))
            if any(OSA.distance(spelling, run) <= 1 for run in runs):
                found.append(at)
        return self.among(found) if found else None

    def _choice(self, entries: Sequence[Entry]) -> CardLookup:
        matches = self._matches(entries)
        return CardLookup("found" if len(matches) == 1 else "ambiguous", matches)

    def _matches(self, entries: Sequence[Entry]) -> tuple[Match, ...]:
        faces: dict[int, int] = {}
        for entry in entries:
            faces.setdefault(entry.card, entry.face)
        return tuple(Match(self._cards.get(card), face) for card, face in list(faces.items())[:MAX_CHOICES])


def _resemblance(typed: str, name: str) -> float:
    """The better of two views: letter by letter, and word by word in any order, without small words or stray codes."""
    typed_words, name_words = ([word for word in text.split() if word not in _FILLERS] for text in (typed, name))
    if len(typed_words) > len(name_words) > 1:
        typed_words = [word for word in typed_words if word in name_words or (len(word) > 3 and not word.isdigit())]
    by_words = fuzz.ratio(" ".join(sorted(typed_words)), " ".join(sorted(name_words))) - 3
    return max(fuzz.ratio(typed, name), by_words)
