"""Plain spelling for a question: contractions, abbreviations and typing slips, and words that only add emphasis."""

import re
from functools import lru_cache
from string import ascii_lowercase

from rules_core.english.reading import noun_phrases
from rules_core.english.reading.syntax import english
from rules_core.oracle.syntax import Tokens

_PUNCTUATION = str.maketrans("−–—():[]*", "-,,,,,   ")
_EMPHASIS = (
    "still|currently|actually|really|simply|legally|basically|automatically|technically|obviously"
    "|probably|definitely|certainly|surely|essentially|effectively|indeed|somehow|suddenly|promptly|happily|sadly"
    r"|accidentally|mistakenly|carefully|safely|(?<=without )ever|finally(?! ?,)(?<!and finally)|(?<=\w )only(?= just)"
    "|foolishly|cleverly|naturally|luckily|fortunately|unfortunately|hopefully|presumably|apparently|theoretically"
    "|hypothetically(?: speaking)?|merely|literally|honestly|quickly"
    "|(?:totally|completely|fully)(?! (?:prevent|stop|protect|negate|shut|block|cancel|immune))"
    "|possibly|potentially|perhaps|maybe|nevertheless|nonetheless|however|therefore|thus|of course|in fact|in theory"
    "|for (?:example|instance|some reason|whatever reason)|by any chance|(?<!right )now(?! that)"
    "|even(?! if| though| when| with| after| while| number| mana value|[,.?])|(?<!even )though(?=[,.?!])"
)
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\((s|es)\)": r"\1",
        r"\b(can'?t|cannot)\b": "can not",
        r"\bwon'?t\b": "will not",
        r"\b(do|does|did|is|are|was|were|has|have|had|would|could|should)n'?t\b": r"\1 not",
        r"\bi'?m\b": "i am",
        r"\b(i|they|we|you)(?:'?ve| have) got\b": r"\1 have",
        r"\b(he|she|it|opponent|friend)(?:'s| has) got\b": r"\1 has",
        r"\b(it|that|he|she)'s (?=been\b|(already|just) (been|cast|\w+ed (an?|the|my|his|her) ))": r"\1 has ",
        r"\b(it|that|what|there|here|he|she|who|where|how)'s\b"
        r"(?! (?:ability|abilities|power|toughness|trigger|effect|owner|controller|own)\b)": r"\1 is",
        r"\bit's\b": "its",
        r"\bits (?=\w+ed(?: (?:by|with|to|in|on|and|or|before|after|during|do|does|can|will)\b|\s*[,.?!]|$)"
        r"|(?:attacking|blocking|an?|in|on|not|my|still|just|the|already|no longer|going to|hit by|dealt|put|now"
        r"|indestructible(?! mode| counter| ability))\b(?! creature))": "it is ",
        r"\bcards(_\d+) (?=(\w+ )?(ability|trigger)\b(?<!\d trigger)|power\b|toughness\b|mana value\b)": r"card\1 's ",
        r"\b(what|that|there|s?he|who|where)s\b": r"\1 is",
        r"\blet'?s\b(?= say| assume| suppose| pretend| imagine)": "let us",
        r"'re\b": " are",
        r"'ve\b": " have",
        r"'ll\b": " will",
        r"'d\b(?= like| be| have| get)|(?<=\bi)'d\b|(?<=he)'d\b|(?<=\bit)'d\b|(?<=they)'d\b": " would",
        r"(?<=_\d) ?'?e?d\b": "",
        r"(?<=s)'(?=\s)|(?<=\d)'(?=\s)": "'s",
        r"\bward (\d)\b": r"ward {\1}",
        r"\b(a|my|his|her|their) fetch\b(?! ?land)": r"\1 fetchland",
        r"\b(my|their|his|her) (?:own )?(turn|upkeep|end step)\b([^.?!]*\b(?:on|during|in) )mine\b": r"\1 \2\3my \2",
        r"\b(my) (?:own )?(turn|upkeep|end step)\b([^.?!]*\b(?:on|during|in) )theirs\b": r"\1 \2\3their \2",
        r"\b(opponent's) (turn|upkeep|end step)\b([^.?!]*\b(?:on|during|in) )mine\b": r"\1 \2\3my \2",
        r"\ba (?:mere|measly|precarious|healthy|comfortable|whopping|paltry|lowly|hefty|respectable)"
        r" (?=\d+(?![/\d]))": "",
        r"(?<=down to )(?:my|his|her|their) last (?=\d+ life)": "",
        r"(\b(?:can|could|may|able|allowed)\b[^.?!]*)(?<!right) now(?= ?\?)": r"\1 right now",
        r"\bjust (?=how (?:much|many|big))": "",
        r"\b(its|their|s) (?:final|new|resulting) (?=power|toughness|stats|size)": r"\1 ",
        r"\b(that|the) very(?: same)? (?=cards?_|spell|creature|card)": "the ",
        r"\b((?:do|does|did|is|was) (?:(?!able|allowed)[^.?!,]){1,40}) ever\b(?! since| able| get to)": r"\1",
        r"\b(that|the|this) very same\b": r"\1 same",
        r"\b(respond|do anything|block|attack) at all\b": r"\1",
        r"\b(comes?|came|coming|goes|go|it|them|him|her) (?:right|straight) back\b": r"\1 back",
        r"\b(is|are|was|were|it's|she's|he's)(?: still| just)? (?:sitting|lying|waiting|hanging out)"
        r" (?=in |on )": r"\1 ",
        r"\b(no [\w/ ]{1,40}?) at all\b": r"\1",
        r"\bmy only (?:remaining )?opponent\b(?=[^.?!,]*\w)": "my opponent",
        r"\bw/o\b": "without",
        r"\bw/ ?": "with ",
        r" & ": " and ",
        r"\b(e\.g|i\.e)\.,?": "like",
        r"\bvs\b\.?": "versus",
        r"\b(gonna|wanna)\b": r"\1 to",
        r"(?<=\s)-+(?=\s+[a-z])|--": ",",
        r"\bon to (?=card_|the |my |their )": "onto ",
        r"\b(\d+/\d+)'?s\b(?! (?:ability|power|toughness|damage))": r"\1 creatures",
        r"\bplayer ([a-d1-4])\b": r"Player\1",
        r"\b(am|is|are) now (?=at |down to )": r"afterwards \1 ",
        r"(?<!right )\bnow,? (?=(?:(?:i|he|she|they|my opponent) )?"
        r"(?:(?:am|is|are) (?:at|down)|have|has)\b)": "afterwards ",
        rf"\b(?:{_EMPHASIS})\b": "",
    }.items()
]
_VOWELS = "aeiou"
_BARE_MANA = re.compile(r"(?<![\w{/+-])(?:\d{1,2}[WUBRG]{1,5}|[WUBRG]{2,5}|(?<=pay |for |add )[WUBRG])(?![\w}/'])")
_SLIPS = {
    "theyre": "they are", "youre": "you are", "theyve": "they have", "u": "you", "ur": "your", "ive": "i have",
    "gonna": "going", "wanna": "want", "cuz": "because", "b/c": "because",
    "thru": "through", "tho": "though", "til": "until", "till": "until", "whilst": "while", "teh": "the",
    "loose": "lose", "looses": "loses", "thier": "their", "oppo": "opponent", "op": "opponent", "opps": "opponents",
    "okay": "ok", "towards": "toward", "anymore": "any more", "anytime": "any time", "casted": "cast", "payed": "paid",
    "effected": "affected", "alot": "a lot",
}  # fmt: skip


def plain(text: str) -> str:
    """The text with contractions spelt out, asides set off by commas, and mere emphasis left out."""
    text = _BARE_MANA.sub(lambda found: re.sub(r"\d+|.", r"{\g<0>}", found[0]), text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.translate(_PUNCTUATION)


@lru_cache(maxsize=4096)
def is_game_word(word: str) -> bool:
    return word in noun_phrases.TYPE_WORDS or bool(english.parse("keyword", Tokens(word)))


def is_known(word: str) -> bool:
    return word in english.vocabulary or word in _SLIPS or is_game_word(word)


@lru_cache(maxsize=4096)
def respelt(word: str) -> str:
    """A long word with letters swapped, missing or doubled, or a wrong vowel, as the only word that it could be."""
    if len(word) < 7 or not word.isalpha() or is_known(word):
        return _SLIPS.get(word, word)
    splits = [(word[:at], word[at:]) for at in range(1, len(word) - 1)]
    near = {a + b[1] + b[0] + b[2:] for a, b in splits} | {a + b[1:] for a, b in splits if a[-1] == b[0]}
    near |= {a + letter + b for a, b in splits for letter in ascii_lowercase}
    near |= {a + vowel + b[1:] for a, b in splits for vowel in _VOWELS if b[0] in _VOWELS}
    known = near & english.vocabulary
    return known.pop() if len(known) == 1 else word
