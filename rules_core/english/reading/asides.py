"""The asker's reasoning, set off by a comma: "since it costs only two mana", "like with that other card".

An aside is left out only if it can't be telling anything about this game. An analogy is about another game. A reason
has to keep to the words of printed cards, and whatever it says that a card is or has must be printed on one.
"""

import re
from collections.abc import Sequence

from rules_core.english.reading import noun_phrases, spelling
from rules_core.english.reading.tree import Mention
from rules_core.model.cards import PrintedFace
from rules_core.model.terms import COLOR_NAMES

_BECAUSE = (
    "since|because|even though|although|though|given that|seeing (?:as|that)|considering(?: that)?"
    "|despite(?: the fact that)?|in spite of|forgetting(?: that)?"
)
_ASKS = "can|could|do|does|did|will|would|is|are|am|what|how|where|who"
_REASON = re.compile(rf"(?: ,)? (?:{_BECAUSE}) (.+)$|^(?:{_BECAUSE}) ([^,]+) , (?=(?:{_ASKS}) )")
_GLOSS = re.compile(
    r"(?<=\d) , which ((?:is|has"
    r"|says|costs|can|does|makes|needs|prevents|gives|lets|deals|only) [^,]+)(?:$| ,)"
)
_ANALOGY = re.compile(
    r"(?: ,)? (?:(?:just )?like|as|(?:in )?the (?:same )?way(?: as| that)?) (?:i|you|it|they) "
    r"(?:would|can|could|do|does)(?: (?:with|for|when) [^,]+)?$"
    r"| , (?:(?:just |un)?like with|as with|the same way as) [^,]+$"
    r"|(?: ,)? (?:(?:just )?like|the way) (?:an? |normal |regular )[^,]+ (?:would|does|do|can)$"
)
_OTHER_WAY = re.compile(
    r"(?: ,)? (?:rather than|instead of|and not)"
    r" (?:just )?(?:(?:at|to|on|in|into|from|by) [^,]+|mine|his|hers|theirs|the player|the usual \w+)$"
)
_PREFACE = re.compile(rf"^(?!if |when )([^,]+?)(?: ,)? (?:but|so) (?=(?:{_ASKS}|if) )")
_UPSHOT = re.compile(r" , so ([^,]+)$")
_CONCESSION = re.compile(
    r"^i (?:know|realize|understand|get|am aware) (?:that )?"
    r"([^,]*\b(?:can not|will not|(?:do|does) not get to)\b[^,]*?)(?: ,)? but "
)
_MEANS = re.compile(r"\b(?:pay|afford|mana|because|since)\b")  # What a player lacks is a fact about the game.
_NOUN = re.compile(r"(?:(?:the|my opponent 's|my|their) )?cards?_\d+|(?:the|my opponent 's|my|their) (?!own )\w+")
_FORECAST = re.compile(
    r"(?:it|they|he|she|(?:(?:the|my|their) )?cards?_\d+|(?:the|my|their) (?:spell|creature|token|damage|trigger)s?) "
    r"(?:(?:will|would|(?:is|are) (?:going|about) to) (?:not |just |never |only )?"
    r"(?:do anything|(?:be|get) (?:sacrificed|countered|destroyed|exiled|prevented)|die|fizzle|survive|work|resolve"
    r"|be coming back|come back|stick around|trigger)"
    r"|(?:never|did not|does not) (?:resolved?s?|die[ds]?|(?:made|makes?) it to the (?:graveyard|battlefield)"
    r"|(?:hits?|reach(?:e[ds])?) the (?:graveyard|battlefield))|was never on the battlefield)"
    r"(?: anyway| right away| immediately| afterwards?)?"
)

# Words for cards and rules in general.
_GENERAL = frozenset(
    """
    , 's a an the it its itself they them their that this those these each both all any either neither no not and or
    but so also only just of for to in on at by as with without from about than rather such too well then one other
    same is are be being has have having do does can may would normally usually ordinarily otherwise begin much many
    more less say says tell tells talk talks mention mentions read reads make makes cost costs count counts need needs
    share deal deals produce produces target targets targeting let lets give gives work works use uses show shows up
    card cards spell spells ability abilities trigger triggers triggered activated static effect effects text rules
    reminder printed word words mana value converted symbol symbols color colors colorless type types basic kind half
    halves side face back front star power toughness damage combat lethal amount anything something everything nothing
    absolutely everywhere timing small big huge real hybrid part will going could possibly resolve kill enter die cast
    play tap pay keyword permanent permanents exactly once per called sacrifice destroy exile draw choosing new
    prevents anybody anyone greater
    """.split()  # noqa: SIM905
) | frozenset(noun_phrases.NUMBER_WORDS)
# Words that may tell how things stand, or what has happened, even where a card's text has them.
_OF_THE_GAME = re.compile(
    r"\b(?:i|me|my|mine|we|us|our|opponents?|player_\w+|quote_\d+|was|were|had|did|been|already|longer|there|turn"
    r"|step|phase|tapped|untapped|attacking|blocking|blocked|unblocked|dead|gone|counters?|graveyards?|hand|library"
    r"|battlefield|stack|tokens?|cop(?:y|ies)|life|loyalty|least|greatest|tied|the only|down"
    r"|control\w*|own\w*|sick\w*|first(?! strike)|second|last|enters?|dies|leaves?|x|(?<!print)(?<!trigger)"
    r"(?<!activat)(?<!convert)(?<!counter)\w{3,}ed)\b"
)
_CHARACTERS = frozenset({"he", "she", "his", "her", "him"})


def without_aside(words: str, mentions: Sequence[Mention], *, alone: bool) -> str | None:
    """The sentence without one aside, if it has one. With `alone`, no other player is spoken of."""
    for pattern in (_ANALOGY, _OTHER_WAY):
        found = pattern.search(words)
        if found and (pattern is _ANALOGY or not re.search(r"cards?_", found[0])):
            return words[: found.start()]
    for found in filter(None, (pattern.search(words) for pattern in (_REASON, _GLOSS, _PREFACE, _UPSHOT))):
        aside = next(filter(None, found.groups()))
        rest = (words[: found.start()] + words[found.end() :]).strip()
        is_idle = _is_a_forecast(aside) or (found.re is not _UPSHOT and _is_about_cards(aside, mentions, alone=alone))
        if is_idle and _names_no_new_card(aside, mentions):
            return rest if found.start() else _with_subject_of(aside, rest)
    if (known := _CONCESSION.match(words)) and _names_no_new_card(known[1], mentions) and not _MEANS.search(known[1]):
        return _with_subject_of(known[1], words[known.end() :])
    return None


def _is_a_forecast(aside: str) -> bool:
    """What will come of the story, or won't, is for the engine to say, and adds nothing to it."""
    return _FORECAST.fullmatch(aside) is not None


def _names_no_new_card(aside: str, mentions: Sequence[Mention]) -> bool:
    named = [int(each) for each in re.findall(r"cards?_(\d+)", aside)]
    others = {each.card.name for at, each in enumerate(mentions) if at not in named}
    return all(at < len(mentions) and mentions[at].card.name in others for at in named)


def _with_subject_of(aside: str, rest: str) -> str | None:
    """A pronoun after the aside may stand for something in it. That is put back if it can only be the subject."""
    pronoun = re.search(r"\b(?:it|its|he|she|him|her)\b", rest)
    nouns: list[str] = _NOUN.findall(aside)
    if pronoun is None or not nouns or re.search(r"cards?_", rest[: pronoun.start()]):
        return rest
    if len(nouns) > 1 or not aside.startswith(nouns[0]) or pronoun[0] not in ("it", "its"):
        return None
    return rest[: pronoun.start()] + nouns[0] + " 's" * (pronoun[0] == "its") + rest[pronoun.end() :]


def _is_about_cards(aside: str, mentions: Sequence[Mention], *, alone: bool) -> bool:
    faces = [face for mention in mentions for face in mention.card.faces]
    printed = set(re.findall(r"[\w+/{}-]+", " ".join(f"{f.type_line} {f.oracle_text}" for f in faces).lower()))
    aside = re.sub(r"^(?:my opponent 's|my) (?=spell |cards?_)", "the ", aside)
    if _OF_THE_GAME.search(aside):
        return False
    words = {word for word in aside.split() if not word.startswith(("card_", "cards_"))}
    unprinted = words - printed - _GENERAL - (_CHARACTERS if alone else frozenset()) - set(COLOR_NAMES.values())
    if not all(word.isdecimal() or word in noun_phrases.TYPE_WORDS for word in unprinted):
        return False
    return all(any(_bears_out(face, word, aside) for face in faces) for word in words)


def _bears_out(face: PrintedFace, word: str, aside: str) -> bool:
    """Whether the word, as the aside uses it, is true of the face."""
    text = re.sub(r"\(.*?\)", "", face.oracle_text.lower())
    before = aside.partition(f" {word}")[0] if not aside.startswith(word) else ""
    if re.search(r"\b(?:not|no|than)\b(?: an?)?$", before):
        return True
    if word in noun_phrases.TYPE_WORDS:
        claimed = re.search(r"\b(?:is|are|being)\b(?!.*\b(?:and|but)\b)", before)
        kind = noun_phrases.TYPE_WORDS[word].kinds[0]
        return not claimed or kind in face.type_line or "changeling" in text
    if word in COLOR_NAMES.values() and word != "colorless":
        letter = next(letter for letter, name in COLOR_NAMES.items() if name == word)
        return letter in face.mana_cost or word in text or f"{{{letter.lower()}}}" in face.oracle_text.lower()
    if spelling.is_game_word(word) or word in ("strike", "protection"):
        return re.search(rf"(?m)^(?:[\w ]+, )*(?:first |double )?{word}\b", text) is not None
    if word[0].isdecimal() or word in noun_phrases.NUMBER_WORDS:
        number = str(noun_phrases.NUMBER_WORDS.index(word)) if word.isalpha() else word
        sizes = (face.power, face.toughness, f"{face.power}/{face.toughness}")
        return number in sizes or not re.search(r"power|toughness|/", aside)
    return True
