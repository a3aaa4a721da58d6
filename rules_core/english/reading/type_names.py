"""Short names that are also creature types: "my Knights", after a lord with that word in its name."""

import re
from collections.abc import Sequence

from rules_core.english.reading.tree import Mention
from rules_core.model.type_words import SUBTYPES, plural

_TYPES = {form.lower(): kind for kind in SUBTYPES["Creature"] for form in (kind, plural(kind))}


def without_types(text: str, mentions: Sequence[Mention]) -> list[Mention]:
    """Where some card in the question speaks of a type, that word is the type, and not short for a card's name."""
    faces = [face for mention in mentions for face in mention.card.faces]
    printed = "\n".join(face.oracle_text.replace(face.name, "") for face in faces)

    def is_a_type(mention: Mention) -> bool:
        written, name = text[mention.start : mention.end].lower(), mention.card.faces[mention.face].name.lower()
        kind = _TYPES.get(written)
        if kind is None or " " not in name or (written != kind.lower() and written in name.split()):
            return False
        return re.search(rf"\b({kind}|{plural(kind)})\b", printed) is not None

    return [mention for mention in mentions if not is_a_type(mention)]
