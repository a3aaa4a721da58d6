"""Inputs for each parser, made by mangling real ones. A target returns, or raises its documented refusal."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

from rules_core.english import Mention, judge
from rules_core.errors import Invalid
from rules_core.model.terms import STEPS
from rules_core.oracle.compiler import compile_card
from rules_core.scenario import judge_board
from rulings.sources.comprehensive import parse_edition
from tests.support.cards import CORPUS, corpus_records, printed, real

ROOT = Path(__file__).parents[2]
inputs = st.tuples(st.randoms(use_true_random=True), st.text(max_size=12))


def _mangled(parts, other, noise, rng):
    parts = list(parts)
    for _ in range(rng.randrange(4)):
        at, start = rng.randrange(len(parts) + 1), rng.randrange(len(other) + 1)
        inserted = rng.choice(
            [[], [noise], other[start : start + rng.randrange(1, 9)], parts[at : at + 3] * rng.choice((2, 40))]
        )
        parts[at : at + rng.randrange(3)] = inserted
    return parts


def _card(rng):
    return printed(rng.choice(corpus_records()))


def _readable(rng):
    return next(card for card in iter(lambda: _card(rng), None) if not compile_card(card).unread)


def oracle_text(rng, noise):
    card = _card(rng)
    words = _mangled(card.faces[0].oracle_text.split(" "), _card(rng).faces[0].oracle_text.split(" "), noise, rng)
    faces = (replace(card.faces[0], oracle_text=" ".join(words)), *card.faces[1:])
    yield faces[0]
    compile_card(replace(card, faces=faces))


@cache
def _questions():
    """Those of our own tests, with a blank for each card."""
    source = "".join(
        path.read_text(encoding="utf-8") for path in sorted((ROOT / "tests/rules_core/english").glob("*.py"))
    )
    return [re.sub(r"(?<=[a-z,] )[A-Z][a-z]+", "§", question) for question in re.findall(r'"([^"\n]{20,}\?)"', source)]


def english(rng, noise):
    words = _mangled(rng.choice(_questions()).split(), rng.choice(_questions()).split(), noise, rng)
    cards = [_readable(rng) for _ in range(3)]
    text, *rest = " ".join(words).split("§")
    mentions = []
    for after in rest:
        card = rng.choice(cards)
        mentions.append(Mention(len(text), len(text) + len(card.name), card))
        text += card.name + after
    yield text
    judge(text, mentions)


@cache
def _rules_lines():
    corpus_records()
    return next(CORPUS.glob("MagicCompRules*.txt")).read_text(encoding="utf-8-sig").splitlines()


def rules_text(rng, noise):
    every = _rules_lines()
    start = rng.randrange(len(every))
    lines = _mangled(
        every[:400] + every[start : start + 60] + every[-3000::40],
        ["Glossary", "Credits", *every[start:][:9]],
        noise,
        rng,
    )
    yield lines
    with suppress(ValueError):
        parse_edition("\n".join(lines))


def _side(rng):
    zones = {"battlefield": 3, "hand": 2, "graveyard": 1, "library": 1}
    side = {
        zone: [{"card": _readable(rng).faces[0].name} for _ in range(rng.randint(1, most))]
        for zone, most in zones.items()
    }
    side["library"].append({"card": "Mountain", "count": 20})
    decisions = {"yes_no": [rng.random() < 0.8 for _ in range(6)], "numbers": [rng.randrange(3)] * 3, "modes": [1]}
    return side | {"pays_freely": True, "decisions": decisions}


def scenario(rng, noise):
    players = {"A": _side(rng), "B": _side(rng)}
    a, b = players.values()

    def entry(step, player, do, cards, **more):
        return {"turn": 1, "step": step, "player": player, "do": do, "card": rng.choice(cards)["card"], **more}

    script = [
        entry("main1", "A", "cast", a["hand"]),
        entry("declare_attackers", "A", "attack", a["battlefield"], if_able=True),
        entry("declare_blockers", "B", "block", b["battlefield"], if_able=True),
        *[entry(rng.choice(STEPS[1:-1]), "A", "activate", a["battlefield"])] * (rng.random() < 0.3),
    ]
    value = {"players": players, "script": script, "stop": {"turn": rng.randint(1, 3), "step": "end"}}
    value["ask"] = [
        {"get": "life", "player": "B"},
        {"get": "can", "player": "B", "action": {"do": "cast", "card": b["hand"][0]["card"]}},
    ]
    if rng.random() < 0.2:
        victim = rng.choice([value, a, a["hand"][0], a["decisions"], *script, *value["ask"]])
        victim[rng.choice(sorted(victim))] = rng.choice([noise, None, -1, 10**30, [noise], {noise: 1}])
    yield value
    with suppress(Invalid):
        judge_board(value, real)


# Each yields its input, so that a failure can show it, and then runs it.
TARGETS = {target.__name__: target for target in (oracle_text, english, rules_text, scenario)}
