"""Search for the question and the scenario that take longest. Run as `python -m benchmarks.expensive`.

It starts from inputs built to strain each part (names, the parser, layers, triggers, open choices, payment), and keeps
mutating the slowest so far. Times are processor time, and the exit status is 1 if a question takes over a second.
"""

import argparse
import gc
import json
import random
import sys
import time
from contextlib import suppress

from benchmarks.harness import synced_assistant
from bot import core
from bot.answers import Refused
from bot.assistant import MAX_QUESTION
from rules_core.english.judging import MAX_LENGTH

MOST_SECONDS, KEPT = 1, 6
PERMANENTS = (
    *("Opalescence", "Humility", "Blood Moon", "Urborg, Tomb of Yawgmoth", "March of the Machines", "Conspiracy"),
    *("Mycosynth Lattice", "Enchanted Evening", "Life and Limb", "Coat of Arms", "Glorious Anthem", "Living Plane"),
    *("Doubling Season", "Hardened Scales", "Parallel Lives", "Panharmonicon", "Cathars' Crusade", "Furnace of Rath"),
    *("Sanguine Bond", "Exquisite Blood", "Grave Pact", "Mana Reflection", "Reflecting Pool", "City of Brass"),
)
CREATURES = (
    *("Blood Artist", "Soul Warden", "Zulaport Cutthroat", "Colossal Dreadmaw", "Force of Nature", "Typhoid Rats"),
    *("Tarmogoyf", "Master of Etherium", "Birds of Paradise", "Polyraptor", "Boros Reckoner", "Scute Swarm", "Clone"),
)
SPELLS = ("Wrath of God", "Pyroclasm", "Rite of Replication", "Grapeshot", "Progenitus", "Fireball", "Living End")
TOLD = (
    *("I control {p}, {p} and {p}.", "My opponent controls {p} and {c}.", "I control {n} {c}.", "I control {n} {p}."),
    *("I control {n} Soldier tokens.", "They have {n} 1/1 Saproling tokens and a creature.", "I have {n} Forests."),
    *("I cast {c}.", "I cast {s}.", "I cast {s} with X = {n}.", "They respond with {s}.", "I attack with everything."),
    *("I attack with {c} and {c}.", "They block {c} with {c}, {c} and a creature.", "I sacrifice a creature."),
)
ASKED = (
    *("What happens?", "How big is {c}?", "How much life does my opponent have?", "Does {c} die?", "Can I cast {s}?"),
    *("Does {c} trigger?", "What is the most damage I can deal to them?", "How many creatures do I control?"),
)
# Each is repeated up to the limit on length: these strain the finding of names and the parser.
REPEATED = (
    *("a creature with a counter on a creature and ", "I cast it and they do so then ", "if it dies when it attacks "),
    *("[[sq]] ", "[[the of lord dragon]] ", "Jace Ajani Nissa Urza ", "Grizly Baers Lihgtning Blot Sera Angle ", "a "),
    *("I control a creature, an artifact and a land that I cast before it was tapped with it on their turn. ", "{G}"),
)


def filled(template, rng):
    kinds = {"p": PERMANENTS, "c": CREATURES, "s": SPELLS, "n": ("2", "7", "20", "50", "100")}
    first, *rest = template.split("{")
    return first + "".join(rng.choice(kinds[part[0]]) + part[2:] for part in rest)


class Questions:
    """An input is a list of sentences."""

    @staticmethod
    def seeds(rng):
        for most in (MAX_LENGTH, MAX_QUESTION):
            yield from ([(text * most)[: most - 20], "Does it die?"] for text in REPEATED)
        for _ in range(60):
            yield [filled(template, rng) for template in (*rng.sample(TOLD, 4), rng.choice(ASKED))]

    @staticmethod
    def mutated(sentences, rng):
        *told, asked = sentences
        at = rng.randint(0, len(told))
        told[at : at + rng.randint(0, 1)] = [filled(rng.choice(TOLD), rng)]
        return [*told, filled(rng.choice(ASKED), rng) if rng.random() < 0.2 else asked]

    @staticmethod
    def play(assistant, sentences):
        assistant.ask(" ".join(sentences))

    shown = " ".join


class Scenarios:
    """An input is a spell, the last turn, and then piles of permanents, which alternate between the players."""

    @staticmethod
    def pile(rng):
        return {"card": rng.choice(PERMANENTS + CREATURES), "count": rng.choice((1, 1, 3, 20, 200, 700))}

    @classmethod
    def seeds(cls, rng):
        return ([rng.choice(SPELLS), rng.choice((1, 100)), *(cls.pile(rng) for _ in range(3))] for _ in range(20))

    @classmethod
    def mutated(cls, parts, rng):
        at = rng.randint(2, len(parts))
        return [*parts[:at], cls.pile(rng), *parts[at + rng.randint(0, 1) :]]

    @staticmethod
    def scenario(parts):
        spell, turns, *piles = parts
        library = [{"card": "Forest", "count": turns}]
        mine = {"battlefield": piles[::2], "hand": [{"card": spell}], "library": library, "pays_freely": True}
        return {
            "players": {"A": mine, "B": {"battlefield": piles[1::2], "library": library}},
            "script": [{"turn": 1, "step": "main1", "player": "A", "do": "cast", "card": spell}],
            "stop": {"turn": turns, "step": "end"},
            "ask": [{"get": "count", "zone": "battlefield"}],
        }

    @classmethod
    def play(cls, assistant, parts):
        assistant.board(cls.scenario(parts))

    @classmethod
    def shown(cls, parts):
        return json.dumps(cls.scenario(parts))


def search(kind, assistant, seconds, rng):
    """The slowest inputs found, each after its time, slowest first."""

    def timed(candidate):
        started = time.process_time()
        with suppress(Refused):
            kind.play(assistant, candidate)
        return time.process_time() - started, candidate

    end = time.process_time() + seconds
    slowest, tried = [timed(seed) for seed in kind.seeds(rng) if time.process_time() < end], 0
    while True:
        slowest = sorted(slowest, key=lambda pair: -pair[0])[:KEPT]
        if time.process_time() > end:
            print(f"{kind.__name__}, after {tried} mutations:")
            return slowest
        slowest.append(timed(kind.mutated(rng.choice(slowest)[1], rng)))
        tried += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="for each of the two searches")
    parser.add_argument("--seed", type=int, default=0)
    options, assistant, worst = parser.parse_args(), synced_assistant(), {}
    assistant.library.warm()
    core.warm()
    gc.freeze()
    for kind in (Questions, Scenarios):
        slowest = search(kind, assistant, options.seconds, random.Random(options.seed))
        for seconds, candidate in slowest[:3]:
            print(f"{seconds:6.2f} s  {kind.shown(candidate)[:600]}", flush=True)
        worst[kind] = slowest[0][0]
    return worst[Questions] > MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main())
