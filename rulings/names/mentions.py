"""Finding card names in running text, from the surest kind of mention to the loosest."""

import re

from rulings.names.matcher import MAX_NAME_LENGTH, Matcher
from rulings.names.misspelt import take_misspelt
from rulings.names.scan import Scan
from rulings.names.shortened import take_parts, take_short_forms
from rulings.names.spelt import spelt_names, take_spans
from rulings.names.usage import Usage
from rulings.records import Match, Mention

MAX_TEXT_LENGTH = 6000
_MOST_BRACKETED = 20
_BRACKETED = re.compile(rf"\[\[([^\[\]]{{1,{MAX_NAME_LENGTH}}})\]\]")


def find_mentions(text: str, matcher: Matcher, usage: Usage) -> list[Mention]:
    scan = Scan(text[:MAX_TEXT_LENGTH], matcher, usage)
    _take_bracketed(scan)
    spans = spelt_names(scan)
    take_spans(scan, [span for span in spans if span.is_whole_name and not span.is_one_word])
    if not matcher.exact_only:
        take_misspelt(scan, {span.first for span in spans if span.is_one_word})
    take_short_forms(scan, {span.first for span in spans if span.is_one_word and span.is_whole_name})
    take_spans(scan, spans)
    take_short_forms(scan, set())
    take_parts(scan)
    return sorted(scan.found, key=lambda mention: mention.start)


def _take_bracketed(scan: Scan) -> None:
    looked_up: dict[str, tuple[Match, ...]] = {}
    for found in _BRACKETED.finditer(scan.text.text):
        # Other bots take "[[!name]]" for a picture and "[[name|set]]" for a printing.
        name = found[1].partition("|")[0].lstrip("!$?#")
        if name not in looked_up:
            if len(looked_up) == _MOST_BRACKETED:
                return
            looked_up[name] = scan.matcher.find(name).candidates
        scan.found.append(Mention(*found.span(), looked_up[name]))
        for at, word in enumerate(scan.words):
            scan.free[at] &= not found.start() <= word.start < found.end()
