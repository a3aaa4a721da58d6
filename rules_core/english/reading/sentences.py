"""Splitting a question into sentences of tokens, and reading each as clauses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules_core.engine.effort import Effort
from rules_core.english.reading import asides, card_names, discourse, spelling, type_names
from rules_core.english.reading.markers import Framing
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Mention, Sentence
from rules_core.errors import Unsupported
from rules_core.grammar import Reading
from rules_core.oracle.syntax import Tokens, plain

_QUOTED = re.compile(r'"([^"]*)"')
_GREETING = re.compile(
    r"^(?:(?:hi|hello|hey|yo|ok|so|well|and|but|also|judges?|all(?= ,|$)|everyone(?= ,)|there(?= ,)|guys|folks|please"
    r"|greetings|howdy|dear|um|hmm|oh|wait(?= ,)|alright|finally|anyway|meanwhile|lastly|additionally|furthermore"
    r"|first(?= ,| i )|second(?= ,)|just to be clear(?= ,)|q(?= ,)|,|-)(?: |$))+"
)
_THANKS = re.compile(
    r"(?:^| |, )(?:(?:many )?thanks|thank you|thx|ty|tia|cheers|please|lol)"
    r"(?: (?:a lot|in advance|so much|very much|for (?:your|the|any) (?:help|time)))*$"
)
_STILL = re.compile(r"\bstill\b(?! on the stack)[^.?!]*\?", re.IGNORECASE)
# Something is put off, and the story then goes on with what comes sooner.
_PUT_OFF = re.compile(
    r"(?:\w will|'ll|going to|plan\w* (?:to|on)|(?:want|intend|hop)\w* to) [^.?!,]*\b(?:later|next turn)\b"
    r"(?:[^?]*\b(?:now|this turn|meanwhile|yet|first)\b|[^.?]*\.[^.?]+\.)[^?]*\?",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"([^.?!;]+)([.?!;]*)")
_NOT_BEFORE_A_NAME = re.compile(r"an?|the|my|their|another|other|no|each|'s|\d.*|two|three|naming|many")
_ANOTHER_PLAYER = re.compile(r"opp|friend|player|buddy|some(one|body)|brother|sister|wife|husband", re.IGNORECASE)
_FIRST_PERSON = frozenset({"i", "my", "me", "you", "your", "we"})


@dataclass(frozen=True, slots=True)
class Text:
    sentences: tuple[Sentence, ...]
    mentions: Sequence[Mention]
    quotes: tuple[str, ...]  # Quoted abilities.
    players: tuple[str, ...]  # Those with names, in the order in which they appear.
    first_person: bool
    framing: Framing = Framing.PLAIN
    says_still: bool = False  # It takes for granted that, but for something in it, the answer would be yes.
    effort: Effort = field(default_factory=Effort.for_a_question)  # Shared by every playing of it.


def read(text: str, mentions: Sequence[Mention]) -> Text:
    """Every sentence's readings. Raises Unsupported, quoting the sentence, if one has none."""
    mentions = type_names.without_types(text, mentions)
    text = card_names.without_glosses(plain(card_names.with_placeholders(text, mentions)), mentions)
    text, quotes = _without_quotes(card_names.without_token_names(text, mentions), mentions)
    if _PUT_OFF.search(text):
        raise Unsupported("tell me what happens in the order in which it happens")
    parts = [(Tokens(words), "?" in end) for words, end in _SENTENCE.findall(spelling.plain(text))]
    first_person = any(not _FIRST_PERSON.isdisjoint(tokens) for tokens, _ in parts)
    names = {
        word.lower(): re.sub(r"^Player(?=.$)", "Player ", word)
        for tokens, _ in parts
        for at, word in enumerate(tokens.raw)
        if _is_name(tokens, at, first_person)
    }
    alone = not names and not _ANOTHER_PLAYER.search(text)
    parsed = (_sentence(tokens, set(names), mentions, queried=queried, alone=alone) for tokens, queried in parts)
    sentences, framing = discourse.resolve([each for each in parsed if each], mentions, named=bool(names))
    if names and first_person:  # The asker may be only in the chat around a question about others.
        first_person = discourse.involves_asker(sentences)
    return Text(sentences, mentions, quotes, tuple(names.values()), first_person, framing, bool(_STILL.search(text)))


def _without_quotes(text: str, mentions: Sequence[Mention]) -> tuple[str, tuple[str, ...]]:
    """The text with one word for each quoted ability, and those abilities."""
    quotes: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        words, ending = found[1].rstrip(".,"), found[1][-1:] if found[1].endswith((".", ",")) else ""
        if len(words.split()) <= 2 and ":" not in words:
            return f" {words}{ending} "
        quotes.append(card_names.with_names(words, mentions) + ".")
        ends_sentence = ending == "." and re.match(r"\s+[A-Z]", found.string[found.end() :])
        return f" quote_{len(quotes) - 1}{'.' * bool(ends_sentence)} "

    return _QUOTED.sub(set_aside, text), tuple(quotes)


def _is_name(tokens: Tokens, at: int, must_act: bool) -> bool:
    word = tokens[at]
    if not (tokens.raw[at][0].isupper() and word.isalnum() and word[0].isalpha()):
        return False
    following = tokens[at + 1] if at + 1 < len(tokens) else ""
    acts = following.endswith("s") and following in english.vocabulary and bool(english.parse("Verb", [following]))
    if spelling.is_known(word):
        return acts and spelling.is_game_word(word) and not (at and _NOT_BEFORE_A_NAME.fullmatch(tokens[at - 1]))
    return (acts or following == "'s" or not must_act) and not _GREETING.match(word) and not _THANKS.match(word)


def _sentence(
    written: Tokens, names: set[str], mentions: Sequence[Mention], *, queried: bool, alone: bool
) -> Sentence | None:
    words = []
    for word in written:
        if word in names:
            words.append(f"player_{word}")
        elif word != "," or words[-1:] != [","]:
            words.append(spelling.respelt(word))
    tokens = _THANKS.sub("", _GREETING.sub("", " ".join(words))).strip(", ").split()
    if not tokens:
        return None
    text = card_names.with_names(" ".join(written.raw), mentions).strip(", ")
    readings = _readings(" ".join(tokens), mentions, alone=alone)
    if not readings:
        raise Unsupported(f"I couldn't follow “{text}”")
    return Sentence(text, tuple(each.value for each in readings), tuple(each.penalty for each in readings), queried)


def _readings(words: str, mentions: Sequence[Mention], *, alone: bool) -> list[Reading]:
    """Those of the whole sentence, and then those that it has without an aside."""
    whole = list(english.parse("Sentence", words.split()))
    shorter = asides.without_aside(words, mentions, alone=alone)
    if not shorter:
        return whole
    rest = _readings(shorter, mentions, alone=alone)
    if not whole or not rest:
        return whole or rest
    offset = whole[0].penalty + 2 - rest[0].penalty
    both = (*whole, *(each._replace(penalty=each.penalty + offset) for each in rest))
    return sorted(both, key=lambda each: each.penalty)
