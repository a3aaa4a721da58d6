"""The Comprehensive Rules, from Wizards' text file."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import replace
from pathlib import Path

from rulings.errors import SyncError
from rulings.records import Edition, Rule, Term
from rulings.sources.dates import effective_date

MAX_BYTES = 20_000_000
# The full stop and the space after a number are each missing somewhere in a published edition.
_NUMBERED = re.compile(r"(\d{3}\.\d{1,4}[a-z]{0,2}(?=[. ])|\d{3}(?=\. )|\d(?=\. ))\.? ?(.+)", re.ASCII)


def read_edition(path: Path) -> Edition:
    if path.stat().st_size > MAX_BYTES:
        raise SyncError(f"{path.name} is over {MAX_BYTES // 1_000_000} MB, too large to be the rules.")
    data = path.read_bytes()
    try:
        return parse_edition(data.decode("utf-16" if data.startswith((BOM_UTF16_BE, BOM_UTF16_LE)) else "utf-8-sig"))
    except UnicodeError as error:
        raise SyncError(f"{path.name} is neither UTF-8 nor UTF-16. Save it as UTF-8, or download it again.") from error
    except ValueError as error:
        raise SyncError(f"{path.name} is not a whole copy of the Comprehensive Rules: {error}.") from error


def parse_edition(text: str) -> Edition:
    """Raises ValueError, with the reason, for anything but a whole edition."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    effective = effective_date(" ".join(lines[:40]))
    if not effective:
        raise ValueError("it has no effective date")
    glossary, credits = _last(lines, "Glossary"), _last(lines, "Credits")
    # The table of contents also ends in "Glossary" and "Credits".
    contents_end = lines.index("Credits") if lines.index("Credits") < glossary else 0
    rules = _rules(lines[contents_end:glossary])
    if credits < glossary or not any("." in rule.number for rule in rules):
        raise ValueError("it is cut off")
    return Edition(effective, rules, _glossary(lines[glossary + 1 : credits]))


def _last(lines: list[str], heading: str) -> int:
    if heading not in lines:
        raise ValueError(f'it has no "{heading}" heading')
    return len(lines) - 1 - lines[::-1].index(heading)


def _rules(lines: list[str]) -> tuple[Rule, ...]:
    rules: dict[str, Rule] = {}
    number = ""
    for line in filter(None, lines):
        numbered = _NUMBERED.fullmatch(line)
        if numbered and numbered[1] not in rules:
            number = numbered[1]
            rules[number] = Rule(number, numbered[2])
        elif number:
            rules[number] = _continued(rules[number], line)
    return tuple(rules.values())


def _continued(rule: Rule, line: str) -> Rule:
    if line.startswith("Example:"):
        return replace(rule, examples=(*rule.examples, line.removeprefix("Example:").strip()))
    if rule.examples:
        return replace(rule, examples=(*rule.examples[:-1], f"{rule.examples[-1]}\n{line}"))
    return replace(rule, text=f"{rule.text}\n{line}")


def _glossary(lines: list[str]) -> tuple[Term, ...]:
    """A term is a line that doesn't end as a sentence does, so blank lines don't matter."""
    entries: list[list[str]] = []
    for line in filter(None, lines):
        is_term = len(line) < 90 and not line.rstrip("”\"’')").endswith(".") and not line[0].isdigit()
        if not entries or (is_term and len(entries[-1]) > 1):
            entries.append([line])
        else:
            entries[-1].append(line)
    return tuple(Term(name, "\n".join(text)) for name, *text in entries if text)
