"""The verbs that a question can use, with table talk mapped to the plain word."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core.english.reading.syntax import english


class Verb(NamedTuple):
    lemma: str
    form: str
    singular: bool = False


_SYNONYMS = """
cast, recast, re-cast, hardcast, hard cast, hard-cast, fire off, summon, flash in, flash out
play, drop, replay, play out, put down, slam, slam down, lay, lay down, throw down, drop down, run out
activate, crack, pop, fire
use
attack, swing, swing in, swing out, go to attack, crash in, charge in, beat down, come at, swing at
block, chump, chump block, chump-block, double block, double-block
declare
respond, answer, react, reply, retaliate
resolve, go through, finish resolving, go off the stack, take effect
trigger, proc, go off, fire its trigger, set off, retrigger, re-trigger, kick in
target, aim at
control
own
have, possess, contain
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
choose, pick, select, announce
name, call
copy, clone
sacrifice, sac, sack
discard, pitch, ditch, toss
destroy, blow up, nuke
kill, kill off, take out, finish off, take down, pick off
get rid of, deal with, wipe, wipe out
exile
return, come back, bring back, reanimate, get back, go back, put back, recur, resurrect, revive
bounce
blink, flicker
counter
fizzle, fizzle out
die, perish
survive, live, live through, stay alive, stick around, stay around
stay, remain
enter, come in, come into play, etb, arrive, come, re-enter, reenter, come down, come out, show up
leave, go away, disappear, vanish
go, end up, wind up
move, proceed
put, place, send
remove, take off, take away
draw
mill
reveal, see
find, fetch, search for, tutor for, tutor, search up, grab
search
shuffle
scry
create, spawn
make
produce, generate, float
add
get, receive, net, earn
give, grant
gain
lose
win
take, suffer
steal, borrow, take control of, gain control of, get control of, swipe
deal, inflict, do
ping, hit, damage, shoot
assign
trample over, get through, carry over
prevent
regenerate, regen
fight
pump, pump up, boost, buff, shrink, weaken
transform
flip
turn
become, grow to, grow into, shrink to, revert to, go back to being
cost
count
keep, retain, maintain
save, protect, rescue, shield
stop
affect, apply to, work on
occur, happen
pass
end
cease to exist
skip
reduce, lower, decrease
increase, raise
change
explore
populate
proliferate
surveil
goad
exert
exploit
concede, scoop, leave the game
begin, start
"""
_PAST = {
    "cast": "", "recast": "", "hardcast": "", "put": "", "hit": "", "cost": "", "swing": "swung", "go": "went gone",
    "have": "had", "hold": "held", "wear": "wore worn", "pay": "paid", "spend": "spent", "choose": "chose chosen",
    "blow": "blew blown", "take": "took taken", "come": "came", "bring": "brought", "get": "got gotten",
    "leave": "left", "draw": "drew drawn", "find": "found", "make": "made", "give": "gave given", "lose": "lost",
    "win": "won", "steal": "stole stolen", "deal": "dealt", "do": "did done", "shoot": "shot", "fight": "fought",
    "see": "saw seen", "become": "became", "set": "", "lay": "laid", "throw": "threw thrown", "run": "ran",
    "send": "sent", "beat": "beaten", "grow": "grew grown", "shrink": "shrank shrunk", "stick": "stuck",
    "wind": "wound", "show": "showed shown", "re-cast": "", "hard-cast": "", "keep": "kept", "hang": "hung",
    "bite": "bit",
    "shut": "", "burn": "burned burnt", "lead": "led", "let": "", "begin": "began begun",
}  # fmt: skip
_DOUBLED = (
    "drop slam pop control equip tap untap put get win hit flip stop occur begin grab set run skip recur net shut let"
)
_ODD = {"have": {"has": "plain"}, "die": {"dying": "ing"}, "sac": {"sacced": "past", "saccing": "ing"}}


def inflections(word: str) -> Iterator[tuple[str, str]]:
    consonant_y = word[-1] == "y" and word[-2] not in "aeiou"
    stem = word + word[-1] if word in _DOUBLED.split() else word if word.endswith("ee") else word.removesuffix("e")
    yield word, "plain"
    yield word[:-1] + "ies" if consonant_y else word + ("es" if word.endswith(("s", "sh", "ch", "o")) else "s"), "plain"
    yield stem + "ing", "ing"
    for past in _PAST.get(word, word[:-1] + "ied" if consonant_y else stem + "ed").split():
        yield past, "past"
    yield from _ODD.get(word, {}).items()


def define(lines: str) -> None:
    """Add verbs. Each line is a plain verb and its synonyms. In a phrase, the first word is the one that inflects."""
    for line in lines.strip().splitlines():
        synonyms = line.strip().split(", ")
        for first, *rest in map(str.split, synonyms):
            forms = {
                " ".join([word, *rest]): Verb(synonyms[0], form, form == "plain" and word != first)
                for word, form in inflections(first)
            }
            english.phrases("Verb", forms, penalty=-len(rest))


define(_SYNONYMS)

# These are their own participles.
PARTICIPLES = frozenset({"cast", "put", "ping", "become"})
