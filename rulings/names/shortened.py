"""Names cut short in running text: "the bears" beside Grizzly Bears, or "I cast dreadmaw"."""

from rulings.names.scan import LONGEST_GUESS, Scan
from rulings.names.usage import BASIC_LANDS, singulars
from rulings.records import Match
from rulings.text import SMALL_WORDS, plain

_MOST_PARTS = 30


def take_short_forms(scan: Scan, other_names: set[int]) -> None:
    """Take parts of the names found so far. `other_names` is the words that are some card's whole name as well."""
    named = [mention.matches[0] for mention in scan.found if len(mention.matches) == 1]
    other_faces = [Match(match.card, at) for match in named for at in range(len(match.card.faces)) if at != match.face]
    names = [{match: f" {plain(match.face_name)} " for match in matches} for matches in (named, other_faces)]
    known = {part for group in names for name in group.values() for part in name.split()}
    for first, word in enumerate(scan.words):
        if not scan.free[first] or word.key in SMALL_WORDS or known.isdisjoint(_forms(word.key)):
            continue
        last = first
        while last - first < LONGEST_GUESS - 1 and scan.continues(last + 1):
            last += 1
        for end in range(last, first - 1, -1):
            matches, plural = _holders(scan.spelling(first, end), names)
            if matches and _is_short_form(scan, first, end, matches, first in other_names):
                scan.take(first, end, matches, plural)
                break


def _forms(spelling: str) -> list[str]:
    return [spelling, *singulars(spelling), f"{spelling}s"]


def _holders(spelling: str, names: list[dict[Match, str]]) -> tuple[tuple[Match, ...], bool]:
    """The faces whose names hold the words, and whether the words are a plural of theirs."""
    for group in names:
        for form in _forms(spelling):
            if matches := tuple(match for match, name in group.items() if f" {form} " in name):
                # Beside Hill Giant and Giant Growth, "the Giant" is the creature, as "the Goblin" is Raging Goblin
                # beside Goblin King.
                heads = tuple(match for match in matches if group[match].endswith(f" {form} "))
                permanents = tuple(match for match in matches if not _is_spell(match))
                return tuple(
                    match for match in heads if match in permanents
                ) or permanents or heads or matches, form in singulars(spelling)
    return (), False


def _is_spell(match: Match) -> bool:
    return not {"Instant", "Sorcery"}.isdisjoint(match.card.faces[match.face].type_line.split())


def _is_short_form(scan: Scan, first: int, last: int, matches: tuple[Match, ...], is_other_name: bool) -> bool:
    text, usage, word = scan.text, scan.usage, scan.words[first]
    is_legend = any(plain(match.face_name.partition(",")[0]) == word.key for match in matches)
    is_marker = first == last and scan.names_marker(last)
    if scan.words[last].key in SMALL_WORDS or is_marker or text.is_player(first, not is_legend):
        return False
    if first < last:
        return word.proper or not all(other.key in usage.common for other in scan.words[first : last + 1])
    if not BASIC_LANDS.isdisjoint(_forms(word.key)[:-1]):
        return False
    definite = text.is_thing(first) and text.before(first) not in ("a", "an", "another")
    if is_other_name:
        return not text.is_cast(first) and (definite or is_legend)
    if usage.is_type(word.key):
        return definite and word.key not in usage.common and not scan.qualifies_next(first)
    if word.key in usage.common or word.key in usage.terms:
        return word.proper and definite
    return word.proper or definite or word.key not in usage.ordinary


def take_parts(scan: Scan) -> None:
    """Take what is cast or controlled but is only part of a name or, in the starter set, a name that is missing."""
    tries = 0
    for first, word in enumerate(scan.words):
        cast = scan.text.is_cast(first)
        if tries == _MOST_PARTS or not (cast or scan.text.is_thing(first)) or not _is_name_like(scan, first):
            continue
        last = first
        while last - first < LONGEST_GUESS and scan.text.after(last) and _is_name_like(scan, last + 1):
            last += 1
        if scan.qualifies_next(last) or scan.names_marker(last) or _is_description(scan, first, last):
            continue
        tries += 1
        if scan.matcher.exact_only:
            if word.proper:
                scan.take(first, last, ())
            continue
        is_marked = cast or word.proper or first < last
        if is_marked or (len(word.key) > 7 and not scan.looks_english(first)):
            matches = scan.matcher.containing(scan.spelling(first, last))
            # An unmarked word that is in several names is a word of English.
            if len(matches) == 1 or (matches and is_marked):
                scan.take(first, last, matches)


def _is_name_like(scan: Scan, at: int) -> bool:
    return scan.free[at] and (scan.words[at].proper or scan.is_strange(at)) and not scan.text.is_player(at)


def _is_description(scan: Scan, first: int, last: int) -> bool:
    """Whether the words say what something is, as "Zombie Army" does, rather than name it."""
    if first == last:
        return scan.is_plain(first) or scan.is_in_term(first)
    return all(scan.usage.is_type(word.key) or word.key in scan.usage.common for word in scan.words[first : last + 1])
