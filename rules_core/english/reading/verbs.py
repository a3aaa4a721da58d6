"""The verbs that a question can use, with table talk mapped to the plain word."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core.english.reading.syntax import english


class Verb(NamedTuple):
    lemma: str
    form: str
    singular: bool = False


# Each line is a plain verb and its synonyms. In a phrase, the first word is the one that inflects.
_SYNONYMS = """
cast, recast, hardcast, hard cast, fire off
play, drop, replay, play out, put down, slam
activate, crack, pop, fire
use
attack, swing, swing in, go to attack
block, chump, chump block, chump-block, double block, double-block
declare
respond, answer, react
resolve, go through, finish resolving, go off the stack
trigger, proc, go off, fire its trigger
target, aim at
control
own
have, possess
hold
equip
enchant
attach
wear, carry
crew
convoke, improvise
evolve
animate
cycle
suspend
unearth
dredge
devour
mutate
manifest
evoke
dash
overload
kick
flashback, flash back
unmorph
morph
tap, tap down
untap
pay, spend
choose, pick, select
name, call
copy, clone
sacrifice, sac, sack
discard, pitch
destroy, blow up, wipe, wipe out
kill, kill off, take out, finish off
exile
return, come back, bring back, reanimate, get back
bounce
blink, flicker
counter
fizzle
die, perish
survive, live
stay, remain
enter, come in, come into play, etb, arrive, come
leave
go, end up
move, proceed
put, place
remove
draw
mill
reveal, see
find, fetch, search for, tutor for, tutor, search up, grab
search
shuffle
scry
create
make
produce, generate
add
get, receive
give, grant
gain
lose
win
take, suffer
steal, take control of, gain control of
deal, inflict, do
ping, hit, damage, shoot
assign
trample over, get through, carry over
prevent
regenerate
fight
transform
flip
turn
become
cost
count
keep
save, protect
stop
affect, apply to, work on
happen, occur
pass
end
begin, start
"""
_PAST = {
    "cast": "", "recast": "", "hardcast": "", "put": "", "hit": "", "cost": "", "swing": "swung", "go": "went gone",
    "have": "had", "hold": "held", "wear": "wore worn", "pay": "paid", "spend": "spent", "choose": "chose chosen",
    "blow": "blew blown", "take": "took taken", "come": "came", "bring": "brought", "get": "got gotten",
    "leave": "left", "draw": "drew drawn", "find": "found", "make": "made", "give": "gave given", "lose": "lost",
    "win": "won", "steal": "stole stolen", "deal": "dealt", "do": "did done", "shoot": "shot", "fight": "fought",
    "see": "saw seen",
    "become": "became", "keep": "kept", "begin": "began begun",
}  # fmt: skip
_DOUBLED = "drop slam pop control equip tap untap put get win hit flip stop occur begin grab".split()  # noqa: SIM905
_ODD = {"have": {"has": "plain"}, "die": {"dying": "ing"}, "sac": {"sacced": "past", "saccing": "ing"}}


def _inflections(word: str) -> Iterator[tuple[str, str]]:
    consonant_y = word[-1] == "y" and word[-2] not in "aeiou"
    stem = word + word[-1] if word in _DOUBLED else word if word.endswith("ee") else word.removesuffix("e")
    yield word, "plain"
    yield word[:-1] + "ies" if consonant_y else word + ("es" if word.endswith(("s", "sh", "ch", "o")) else "s"), "plain"
    yield stem + "ing", "ing"
    for past in _PAST.get(word, word[:-1] + "ied" if consonant_y else stem + "ed").split():
        yield past, "past"
    yield from _ODD.get(word, {}).items()


for _line in _SYNONYMS.strip().splitlines():
    _synonyms = _line.split(", ")
    for _first, *_rest in map(str.split, _synonyms):
        _forms = {
            " ".join([word, *_rest]): Verb(_synonyms[0], form, form == "plain" and word != _first)
            for word, form in _inflections(_first)
        }
        english.phrases("Verb", _forms, penalty=-len(_rest))

# These are their own participles.
PARTICIPLES = frozenset({"cast", "put", "ping", "become"})
