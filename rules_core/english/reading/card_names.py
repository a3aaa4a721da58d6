"""One word for each card named, and the names put back for quoting."""

import re
from collections.abc import Sequence

from rules_core.english.reading.tree import Mention
from rules_core.model.cards import PrintedFace

_GLOSS = re.compile(r"\bcard_(\d+) *(?:\( *([^()]{3,40}?) *\)|, (an? \d+/\d+[a-z ]{0,20}?)(?:,|(?=[.?!])))")
_SIZE_FIRST = re.compile(r"(?<![+\-\d/])(\d+/\d+) +(cards?_(\d+))\b")
_TOKEN_NAME = re.compile(r"[Cc]reate ((?:[A-Z][\w']+ ?)+), a legendary|token named ((?: ?[A-Z][\w']+)+)")
_PART_OF = re.compile(
    r"\bcard_(\d+)"
    r" *[,(] *the (?:(?:adventure|aftermath|back|front|other) )?(?:half|part|side|face|adventure) (?:of|on) +"
    r"card_(\d+) *[,)]?"
)
_SIZE = re.compile(r"(?:an? )?\d+/\d+")


def _face(mention: Mention) -> PrintedFace:
    return mention.card.faces[mention.face]


def with_placeholders(text: str, mentions: Sequence[Mention]) -> str:
    """The text with one word for each card named. Only those words have an underscore."""
    text = text.replace("_", " ")
    for index, mention in sorted(enumerate(mentions), key=lambda pair: -pair[1].start):
        written, after = text[mention.start : mention.end].lower().strip("[]"), text[mention.end :].lstrip("]")
        name = _face(mention).name.lower()
        ending = re.match(r"e?s\b", after)
        plural = bool(ending) or (written.endswith("s") and not name.endswith("s") and written not in name)
        plural &= not written.endswith(("ed", "ies")) or name.endswith("y")
        possessive = written.endswith(("'s", "’s")) and not name.endswith("'s")
        word = f"card_{index}'s" if possessive else f"card{'s' * plural}_{index}"
        text = f"{text[: mention.start]} {word}{' ' * (after[:1].isalnum())}{after[ending.end() if ending else 0 :]}"
    return text


def without_token_names(text: str, mentions: Sequence[Mention]) -> str:
    """The name that a card gives its token is "the token"."""
    printed = "\n".join(face.oracle_text for mention in mentions for face in mention.card.faces)
    if printed.lower().count("create") != 1 or not (named := _TOKEN_NAME.search(printed)):
        return text
    name = re.escape(named[1] or named[2])
    return re.sub(rf"(?i)(?:(\bthe |\bmy |\ban? |'s ))?\b{name}(?: token)?\b", lambda m: f"{m[1] or 'the '}token", text)


def with_names(text: str, mentions: Sequence[Mention]) -> str:
    def name(found: re.Match[str]) -> str:
        mention = mentions[int(found[1])] if int(found[1]) < len(mentions) else None
        return _face(mention).name if mention else found[0]

    return re.sub(r" (?=[,'])", "", re.sub(r"\bcards?_(\d+)", name, text))


def without_glosses(text: str, mentions: Sequence[Mention]) -> str:
    """ "X (a 2/2 creature)" and "my 2/2 X" are just X, if that is what is printed on it."""

    def is_printed(words: str, index: str) -> bool:
        if int(index) >= len(mentions):
            return False
        face = _face(mentions[int(index)])
        printed = f"a an {face.power}/{face.toughness} {face.type_line}".lower().split()
        return all(word in printed for word in words.lower().split())

    def gloss(found: re.Match[str]) -> str:
        words = found[2] or found[3]
        if is_printed(words, found[1]):
            return f"card_{found[1]} "
        in_brackets = found[2] and _SIZE.fullmatch(words)
        return f"card_{found[1]} that is a {words.split()[-1]} " if in_brackets else found[0]

    def size_first(found: re.Match[str]) -> str:
        is_plain = found[2].startswith("card_") and not re.match(r" *('|token)", found.string[found.end() :])
        return (
            found[2] if is_printed(found[1], found[3]) else f"{found[2]} that is a {found[1]}" if is_plain else found[0]
        )

    def whole_card(found: re.Match[str]) -> str:
        part, whole = (mentions[at].card for at in map(int, found.groups()))
        return f"card_{found[1]} " if part == whole else found[0]

    return _SIZE_FIRST.sub(size_first, _GLOSS.sub(gloss, _PART_OF.sub(whole_card, text)))
