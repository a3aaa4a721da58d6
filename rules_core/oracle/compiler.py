"""From a printed card to the abilities that the engine plays."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

from rules_core import plugins
from rules_core.errors import TooComplex
from rules_core.grammar import MAX_TOKENS, Reading
from rules_core.model.abilities import Ability, Keyword, SpellAbility, UnreadAbility, UnreadEffect
from rules_core.model.cards import Card, Characteristics, PrintedCard, PrintedFace
from rules_core.model.changes import SetStats
from rules_core.model.flow import NOTHING, in_order
from rules_core.model.mana import parse_mana_cost
from rules_core.model.node import Effect
from rules_core.model.terms import EVERYWHERE, ON_BATTLEFIELD, ON_STACK
from rules_core.model.type_words import SUPERTYPES
from rules_core.oracle import binding, holes
from rules_core.oracle.keywords import sections
from rules_core.oracle.lines import Line, own_names, split_lines, tokenize
from rules_core.oracle.syntax import Tokens, oracle, plain

Abilities = tuple[Ability, ...]

MAX_TEXT = 2000  # Characters on one face: more than any tournament card has.
_STATION_SYMBOL = re.compile(r"^Station\b.*^\d+\+ \|", re.MULTILINE | re.DOTALL)


@oracle.rule("line", "<static>")
def _static_line(static: Abilities) -> Abilities:
    return static


@cache
def load_grammar() -> None:
    """Register every production. It is put off until text is first read, so that look-ups start quickly."""
    plugins.import_all("rules_core.oracle")


def readings(symbol: str, tokens: Tokens) -> list[Reading]:
    """Raises TooComplex if the parser runs out of steps, which no printed line makes it do."""
    load_grammar()
    return oracle.parse(symbol, tokens) if len(tokens) <= MAX_TOKENS else []


def read_abilities(tokens: Tokens, text: str) -> Abilities | None:
    """The one meaning of a line, or None."""
    abilities = binding.only_meaning([(value, penalty) for _, value, penalty in readings("line", tokens)])
    if abilities is None:
        return None
    several_keywords = len(abilities) > 1 and all(isinstance(each, Keyword) for each in abilities)
    return abilities if several_keywords else tuple(_worded(each, text) for each in abilities)


def _worded(ability: Ability, text: str) -> Ability:
    if isinstance(ability, Keyword):
        parts = tuple(replace(part, text=text) if part.text in ("", ability.name) else part for part in ability.parts)
        return replace(ability, text=text, parts=parts)
    return replace(ability, text=text)


@lru_cache(maxsize=4096)
def _read_line(text: str, names: tuple[str, ...]) -> Abilities | None:
    return read_abilities(tokenize(text, names), text)


def compile_line(text: str) -> Abilities:
    """The abilities of one line of a permanent's text, or a hole."""
    return _permanent_line(Line(text, text), ())[0]


def _permanent_line(line: Line, names: tuple[str, ...]) -> tuple[Abilities, bool]:
    """The line's abilities, and whether it was read."""
    if (abilities := _read_line(line.text, names)) is not None:
        return abilities, True
    return holes.holes_for(line.text, line.printed, names), False


def _permanent_text(face: PrintedFace, subtypes: frozenset[str], size: SetStats | None) -> tuple[Abilities, list[str]]:
    abilities: list[Ability] = []
    unread = []
    for line in split_lines(face.oracle_text):
        found, was_read = _permanent_line(line, own_names(face.name, face.type_line, line.text))
        abilities += found
        if not was_read:
            unread.append(line.printed)
    return sections.fold(tuple(abilities), size, subtypes), unread


class _Instructions:
    """The instructions of an instant or sorcery, which are one ability however many lines they take (113.3a)."""

    def __init__(self, face: PrintedFace) -> None:
        self._names = own_names(face.name, face.type_line, face.oracle_text)
        self._parsed: list[Effect] = []  # As yet unbound, since a line can refer to those before it.
        self._texts: list[str] = []
        self._bound: Effect = NOTHING
        self.unread: list[Line] = []

    def add(self, line: Line) -> bool:
        """Read the line, if need be as a continuation of the last: "If it was kicked, draw two cards instead"."""
        if self._extend(len(self._parsed), line.text):
            return True
        return bool(self._texts) and self._extend(len(self._parsed) - 1, f"{self._texts[-1]}\n{line.text}")

    def _extend(self, kept: int, text: str) -> bool:
        meanings: dict[Abilities, tuple[Effect, int]] = {}
        for _, effect, penalty in readings("effects", tokenize(text, self._names)):
            meanings[SpellAbility(in_order(*self._parsed[:kept], effect)),] = (effect, penalty)
        found = binding.choose_meaning([(whole, penalty) for whole, (_, penalty) in meanings.items()])
        if found is None:
            return False
        unbound, (bound,) = found
        assert isinstance(bound, SpellAbility)
        self._parsed[kept:], self._texts[kept:], self._bound = [meanings[unbound][0]], [text], bound.effect
        return True

    def ability(self) -> SpellAbility:
        holes_in_it = (UnreadEffect(line.text) for line in self.unread)
        text = "\n".join([*self._texts, *(line.text for line in self.unread)])
        return SpellAbility(in_order(*holes_in_it, self._bound), zones=ON_STACK, text=text)


def _spell_text(face: PrintedFace) -> tuple[Abilities, list[str]]:
    abilities: list[Ability] = []
    instructions = _Instructions(face)
    for line in split_lines(face.oracle_text):
        names = own_names(face.name, face.type_line, line.text)
        own = _read_line(line.text, names)
        if own is not None and all(isinstance(each, Keyword) or each.zones != ON_BATTLEFIELD for each in own):
            abilities += own
        elif not instructions.add(line):
            instructions.unread.append(line)
            abilities += holes.holes_for(line.text, line.printed, names, on_spell=True)
    return (*abilities, instructions.ability()), [line.printed for line in instructions.unread]


def _printed_number(text: str | None) -> int | None:
    """A star counts as 0 until an ability defines it (208.2a)."""
    if text is None:
        return None
    digits = re.match(r"[+-]?\d{1,9}", text)
    return int(digits[0]) if digits else 0


def _face(face: PrintedFace) -> tuple[Characteristics, list[str]]:
    kinds, _, after_dash = plain(face.type_line).partition("—")
    subtypes = frozenset(re.findall(r"Time Lord|\S+", after_dash))
    words = frozenset(kinds.replace("Tribal", "Kindred").split()) - {"Token"}
    is_spell = not words.isdisjoint(("Instant", "Sorcery"))
    power, toughness, station_size = _printed_number(face.power), _printed_number(face.toughness), None
    if power is not None and _STATION_SYMBOL.search(face.oracle_text):  # The box is part of that ability (721.2c).
        power, toughness, station_size = None, None, SetStats(power, toughness)
    abilities: Abilities = (UnreadAbility(text=face.oracle_text, zones=EVERYWHERE),)
    unread = [face.oracle_text]
    if len(face.oracle_text) <= MAX_TEXT:
        with suppress(TooComplex):  # One such line ends the attempt, which bounds the work on the whole face.
            abilities, unread = _spell_text(face) if is_spell else _permanent_text(face, subtypes, station_size)
    cost = parse_mana_cost(face.mana_cost)
    colors = frozenset(face.colors) if face.colors is not None else cost.colors if cost else frozenset()
    traits = Characteristics(
        face.name,
        cost,
        colors,
        words & SUPERTYPES,
        words - SUPERTYPES,
        subtypes,
        abilities,
        power,
        toughness,
        _printed_number(face.loyalty),
        _printed_number(face.defense),
    )
    return traits, unread


def _both_halves(name: str, halves: list[Characteristics]) -> Characteristics:
    """A split card, anywhere but on the stack (709.4)."""
    costs = [half.mana_cost for half in halves if half.mana_cost]
    return Characteristics(
        name,
        sum(costs[1:], costs[0]) if costs else None,
        frozenset().union(*(half.colors for half in halves)),
        frozenset().union(*(half.supertypes for half in halves)),
        frozenset().union(*(half.types for half in halves)),
        frozenset().union(*(half.subtypes for half in halves)),
        tuple(ability for half in halves for ability in half.abilities),
    )


@lru_cache(maxsize=2048)
def compile_card(printed: PrintedCard) -> Card:
    """The card with its text compiled. Each line that isn't understood is listed in `unread` and left as a hole."""
    compiled = [_face(face) for face in printed.faces]
    faces = [traits for traits, _ in compiled]
    if printed.layout == "flip":  # Flipping changes neither mana cost nor colour (710.1c).
        faces[1:] = [replace(face, mana_cost=faces[0].mana_cost, colors=faces[0].colors) for face in faces[1:]]
    default = _both_halves(printed.name, faces) if printed.layout == "split" else faces[0]
    unread = tuple(line for _, blocks in compiled for block in blocks for line in block.splitlines())
    return Card(printed.name, tuple(faces), default, printed.layout, unread, frozenset(printed.color_identity))
