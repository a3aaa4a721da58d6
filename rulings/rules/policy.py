"""Tournament policy by section number or by name."""

import re

from rulings.records import PolicySection, RuleLookup
from rulings.rules.topics import Topics
from rulings.store import Store

_DOCUMENTS = {
    "IPG": r"m?ipg|infraction procedure guide",
    "MTR": r"mtr|(?:magic )?tournament rules",
    "JAR": r"jar|judging at regular(?: rel)?",
}
_NUMBER = re.compile(r"(?:section |§ ?)?(\d\d?(?:\.\d\d?)?|appendix [a-z])\.?")
# Judges' shorthand, and what players say, for words of a section's title.
_OTHER_NAMES = {
    "missed trigger": ("forgot a trigger", "forgotten trigger"),
    "forgets a triggered ability": ("missed trigger", "forgot a trigger", "forgotten trigger"),
    "looking at extra cards": ("lec", "laec"),
    "hidden card error": ("hce", "drawing extra cards", "drew an extra card"),
    "draws more cards": ("drawing extra cards", "drew an extra card"),
    "mulligan procedure": ("mpe",),
    "game rule violation": ("grv",),
    "failure to maintain": ("ftmgs",),
    "communication policy": ("cpv",),
    "tardiness": ("late", "tardy"),
    "reversing decisions": ("takeback", "take back", "takesies backsies"),
    "out-of-order sequencing": ("ooos",),
    "rules enforcement levels": ("rel",),
    "backing up": ("backup", "rewind"),
    "proxy cards": ("proxy",),
    "intentionally drawing": ("intentional draw",),
    "end-of-match": ("overtime", "going to time"),
    "bribery": ("bribery", "prize split"),
    "wagering": ("wagering", "betting"),
}


def names_document(query: str) -> bool:
    return _split(query)[0] is not None


def _split(query: str) -> tuple[str | None, str]:
    """The document that a query starts or ends with, and the rest of it."""
    query = " ".join(query.lower().split())
    for document, names in _DOCUMENTS.items():
        if found := re.fullmatch(rf"(?:the )?(?:{names})(?![a-z])[ :]*(.*)|(.+) (?:{names})", query):
            return document, found[1] or found[2] or ""
    return None, query


def _names(section: PolicySection) -> list[str]:
    title = section.title
    others = [other for part, names in _OTHER_NAMES.items() if part in title.lower() for other in names]
    return [title, title.rpartition("— ")[2], *others]


class Policy:
    def __init__(self, store: Store) -> None:
        # The guide comes first, since whoever asks about an infraction wants its penalty.
        rows = store.rows("SELECT * FROM policy ORDER BY document != 'IPG', document != 'MTR', rowid")
        self.sections = [PolicySection(*row) for row in rows]
        self.topics = Topics((name, section) for section in self.sections for name in _names(section))

    def look_up(self, query: str) -> RuleLookup:
        document, rest = _split(query)
        sections = [section for section in self.sections if document in (None, section.document)]
        if not sections:
            missing = f"The {document} is" if document else "The tournament documents are"
            return RuleLookup("none", note=f"{missing} not in the library. Run `tablejudge sync` to fetch them.")
        if not rest and document:
            return RuleLookup(
                "found", policy=(sections[0],), suggestions=_labels([s for s in sections[1:] if "." not in s.number])
            )
        if number := _NUMBER.fullmatch(rest):
            found = [section for section in sections if section.number.lower() == number[1]]
            family = [section for section in sections if section.number.startswith(f"{number[1].partition('.')[0]}.")]
            if found:
                return RuleLookup("found", policy=tuple(found), suggestions=() if "." in number[1] else _labels(family))
            return RuleLookup("none", note=f"There is no section {number[1]}.", suggestions=_labels(family[-4:]))
        for name in self.topics.exact(rest), *self.topics.near(rest)[:1]:
            if found := [section for section in self.topics.get(name) if section in sections]:
                return RuleLookup("found", policy=tuple(found))
        found = list(
            dict.fromkeys(s for name in self.topics.containing(rest) for s in self.topics.get(name) if s in sections)
        )
        if len(found) == 1:
            return RuleLookup("found", policy=tuple(found))
        return RuleLookup("ambiguous" if found else "none", suggestions=_labels(found))


def _labels(sections: list[PolicySection]) -> tuple[str, ...]:
    return tuple(section.label for section in sections)
