"""What brings an event about, and how its number is said."""

import re
from dataclasses import replace
from typing import TypeVar

from rules_core.engine.trace import with_article
from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Group,
    Linked,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    source_in,
)
from rules_core.english.story import (
    actions,
    activating,
    bearings,
    features,
    occasions,
    powers,
    referents,
    staging,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import Meaning, More
from rules_core.model.abilities import Activated, Static, Triggered, UnreadEffect
from rules_core.model.actions import ChooseValue
from rules_core.model.amounts import NumberOf, Stat, ThisTurn
from rules_core.model.continuous import Modify, Replace
from rules_core.model.events import Kind
from rules_core.model.filters import HasStatus, Named
from rules_core.model.flow import If, OnlyIf
from rules_core.model.modifications import Instead
from rules_core.model.node import Effect, Node
from rules_core.model.selectors import Each
from rules_core.oracle.compiler import compile_line
from rules_core.scenario.questions.claims import (
    Amounts,
    Denied,
    Happened,
    Measure,
)
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.provisos import OwingTo

H = TypeVar("H", bound=Happened)
_OF_ITS_OWN_SOURCE = ("deal", "ping", "assign", "take", "target", "survive", "stay", "produce", "add")
_SUFFERED = {
    "lose": "(player|opponent) [^.]*loses",
    "take": "damage to (target (player|opponent)|each opponent)",
    "discard": "(player|opponent) [^.]*discard",
    "sacrifice": "(player|opponent) [^.]*sacrifice",
}
_BROUGHT_ABOUT = {
    "lose": (Kind.LOSE_LIFE,), "gain": (Kind.GAIN_LIFE,), "draw": (Kind.DRAW,), "mill": (Kind.MILL,),
    "discard": (Kind.DISCARD,), "sacrifice": (Kind.SACRIFICE,), "deal": (Kind.DAMAGE,), "destroy": (Kind.DESTROY,),
    "create": (Kind.CREATE_TOKEN,), "make": (Kind.CREATE_TOKEN, Kind.ADD_MANA), "put": (Kind.ADD_COUNTERS, Kind.MOVE),
}  # fmt: skip
_EXTRA = ("extra", "additional", "more")


def tool_of(story: Story, frame: Frame, agent: Phrase | None) -> Phrase | None:
    """The card or ability that does it: the clause's agent, or what follows "with"."""
    if isinstance(agent, Thing) and not agent.headed and agent.keywords:
        if not all(story.mentions(each.name) for each in agent.keywords):
            raise Unclear("say which creature has it, and what it does")
        return None
    if agent is not None and not referents.may_be_person(agent, story):
        return agent
    words = "with|by|from" + "|to" * (frame.verb in ("sacrifice", "discard", "kill"))
    words += "|for" * (story.asking and frame.verb in ("get", "gain", "draw", "create"))
    if tool := frame.prep(words, lambda p: isinstance(p, AbilityOf | Pronoun) or as_thing(p).card is not None):
        return tool
    using = frame.take(Linked, lambda each: each.word == "by" and each.clauses[0].verb == "use")
    return using.clauses[0].objects[0] if using and using.clauses[0].objects else None


def bring_about(story: Story, frame: Frame, tool: Phrase | None, aims: list[Item | str]) -> Item | None:
    """Have the tool used, unless it already has been or works by itself, with `aims` as its likely targets."""
    if tool is None or story.doer is not None:
        return story.doer
    tool = _with_its_source(story, spell_meant(story, tool, frame.verb))
    user, affected = story.speaker, _player_affected(story, frame, tool)
    if affected is not None and not aims:
        aims = [affected.name]
        user = story.opponent(affected) if frame.verb in _SUFFERED else user
    if frame.clause.asked and story.trying is None:
        source, which = activating.source_of(story, user, tool)
        if story.actions and not {*ORDINALS, "last"}.isdisjoint(which):
            raise Unclear("ask how many there are in all")  # It may be the second ability or the second time.
        source.states |= {each for each in as_thing(tool).states if each in features.CAST_AS}
        _credit(story, frame, source, aims)
        if not (source.used or story.actions) and _is_conditional(source, which) and not says(story, "without"):
            occasions.doubt_a_no(story, source, aims)
        if frame.verb == "make" and source.named and not story.actions and aims and isinstance(aims[0], Item):
            occasions.let_it_reshape(story, source, aims[0])
        if not story.actions and not which and _only_a_trigger_would(source, frame):
            return source
        if source.used or not (source.is_spell or (source.activated and not story.actions and not story.stop)):
            return source
        tool = replace(tool, source=Pronoun(source.label)) if isinstance(tool, AbilityOf) else Pronoun(source.label)
        if not aims:
            occasions.offer_a_plain_target(story, source)
    before = len(story.script)
    anew = not frame.clause.asked or (story.trying is not None and not _just_used(story, tool))
    source = actions.use(story, user, tool, Frame(Clause("use")), anew=anew)
    if source in story.focus[-1] and len(story.focus[-1]) > 1:
        story.focus[-1][source] = 1
    for entry in story.script[before:]:
        if entry.do in ("cast", "activate") and source.says(r"\btarget\b|^enchant"):
            entry.decisions.setdefault("targets", []).extend(_as_target(aim, source) for aim in aims)
    return source


def _with_its_source(story: Story, tool: Phrase) -> Phrase:
    """ "The afflict ability" is that of the one card that has the keyword."""
    if not isinstance(tool, AbilityOf) or tool.source is not None:
        return tool
    holders = [item for item in story.items if any(map(item.traits.has, tool.which))]
    return replace(tool, source=Pronoun(holders[0].label)) if len(holders) == 1 else tool


def _player_affected(story: Story, frame: Frame, tool: Phrase) -> Actor | None:
    """The subject, if it is a player to whom the card does that by picking on them."""
    card = as_thing(source_in(tool)).card
    if (
        card is None
        or frame.verb not in (*_SUFFERED, "draw", "mill")
        or not referents.may_be_person(frame.subject, story)
    ):
        return None
    pattern = _SUFFERED.get(frame.verb, f"target (player|opponent) {frame.verb}s")
    picks = re.search(pattern, story.face(card).oracle_text.lower())
    players = referents.players(story, frame.subject) if picks else []
    return players[0] if len(players) == 1 else None


def _only_a_trigger_would(item: Item, frame: Frame) -> bool:
    """Whether what is asked is the doing of a triggered ability, so that there is no point in activating another."""
    caused = (each.clauses[0].verb for each in frame.clause.adjuncts if isinstance(each, Linked) and each.word == "to")
    kinds = _BROUGHT_ABOUT.get(next(caused, "") if frame.verb == "cause" else frame.verb, ())
    own = [each for each in workings.abilities(item) if isinstance(each, Activated | Triggered)]
    able = [each for each in own if not powers.with_results(powers.events_of([each.effect])).isdisjoint(kinds)]
    return bool(able) and not item.is_spell and all(isinstance(each, Triggered) for each in able)


def _is_conditional(item: Item, which: tuple[str, ...]) -> bool:
    """Whether it does more in some states of the game, or to an object in some state, than in others."""
    named = [each for use in staging.narrowed(staging.uses(item), which) for each in use.abilities] if which else []
    own = [each for each in named or workings.abilities(item) if not each.keyword]
    awaits = any(isinstance(each, Triggered) and workings.nodes(each, Modify) for each in own)
    unready = any(isinstance(each, Static | Triggered) and each.condition is not None for each in own)
    return awaits or unready or any(_varies(part) for each in own for part in powers.parts(each))


def _varies(part: Node) -> bool:
    return isinstance(part, If | OnlyIf | ChooseValue | HasStatus | NumberOf | ThisTurn) or (
        isinstance(part, Stat) and isinstance(part.of, Each)
    )


def _credit(story: Story, frame: Frame, source: Item, aims: list[Item | str]) -> None:
    """What is asked of a card has to be its doing. A creature's fighting is, though its text has no part in that."""
    bodily = bool(source.role) or frame.verb in _OF_ITS_OWN_SOURCE or source in aims
    alone = source.is_spell and len(story.actions) <= source.used
    if source.named and source.placement and not (bodily or alone or story.answers):
        story.asks.append(OwingTo(f"That would happen without {source.name} too: ask what happens.", source.label))


def _as_target(aim: Item | str, source: Item) -> str:
    if isinstance(aim, str):
        return aim
    return aim.label if source.says(r"any target|target (?!player|opponent)|^enchant") else aim.holder.name


def spell_meant(story: Story, tool: Phrase, verb: str = "add") -> Phrase:
    """The "it" that does something straight after a spell is cast is that spell, or a permanent that could too."""
    recent = next((each for each in reversed(story.focus[:-1]) if each), {})
    spell = story.latest if story.latest and story.latest.is_spell and story.latest in recent else None
    if tool != Pronoun("it") or spell is None:
        return tool
    if any(item.role for item in recent):
        return tool
    rivals = [
        item
        for item in story.items
        if item.named and not item.is_spell and any(workings.does(each, verb) for each in workings.abilities(item))
    ]
    ways = {f"it is {item.name}": Pronoun(item.label) for item in (spell, *rivals)}
    return story.unknown("which card does that", ways, when="negative") if rivals else Pronoun(spell.label)


def _just_used(story: Story, tool: Phrase) -> bool:
    phrase = tool.source if isinstance(tool, AbilityOf) else tool
    if story.activation is None or story.activation[0] is not story.latest or phrase is None:
        return False
    return as_thing(phrase).card is not None and referents.names(story, phrase, story.activation[0])


def is_description(phrase: Phrase | None) -> bool:
    """ "A card", "any tokens" and "how many creatures" pick out nothing in particular."""
    if not isinstance(phrase, Thing) or phrase.size:
        return False
    return phrase.determiner in ("how many", "most", "least", "any", "no") or (
        phrase.card is None and phrase.noun in ("card", "token") and phrase.determiner != "the" and not phrase.owner
    )


def is_plain(thing: Thing) -> bool:
    """Nothing is said of it but its number."""
    return not (
        thing.kinds
        or thing.colors
        or thing.keywords
        or thing.size
        or thing.details
        or set(thing.states) - {"extra", "other", "only"}
    )


def is_extra(phrase: Thing | Quantity) -> bool:
    return phrase.more or phrase.kind in _EXTRA if isinstance(phrase, Quantity) else "extra" in phrase.states


def kind_of(quantity: Quantity) -> str:
    """In "an extra counter", the word in the kind's place isn't one."""
    return "" if quantity.kind in _EXTRA else quantity.kind


def counted(meaning: Meaning, measure: Measure, phrase: Thing | Quantity, story: Story | None = None) -> Meaning:
    """Bring in the number that the phrase gives or asks for. Given the `story`, it may ask for "an extra" one."""
    if is_extra(phrase):
        if story is None or not story.asking:
            raise Unclear("ask how much there is in all, rather than whether there is more")
        exact = not (phrase.article if isinstance(phrase, Quantity) else phrase.determiner == "a")
        return replace(meaning, measure=measure, more=More(by=phrase.count if exact else None))
    meaning.measure = measure
    if phrase.count == 0 or (isinstance(phrase, Thing) and phrase.determiner == "no"):
        meaning.claim = Denied(measure)
    elif phrase.count is not None:
        meaning.claim = Amounts(measure, phrase.count, at_least=isinstance(phrase, Quantity) and phrase.article)
    return meaning


def number_words(phrase: Thing | Quantity, noun: str) -> str:
    """ "# card(s)" where the number is asked for, and otherwise as the question has it."""
    noun = f"extra {noun}" if is_extra(phrase) and "extra" not in noun else noun
    if (phrase.determiner in ("how many", "most", "least")) if isinstance(phrase, Thing) else phrase.asked:
        return f"# {noun}"
    if phrase.count is None and (isinstance(phrase, Quantity) or phrase.plural):
        return noun.replace("(s)", "s")
    if phrase.count is None or (
        isinstance(phrase, Quantity) and phrase.article and ("counter" in noun or "extra" in noun) and "(s)" in noun
    ):
        return with_article(noun.replace("(s)", ""))
    return f"{phrase.count} {noun.replace('(s)', '' if phrase.count == 1 else 's')}"


def printed_effect(words: str) -> Effect | None:
    """What an instruction does, if it reads as it would on a card."""
    (ability,) = compile_line(f"{{0}}: {words[0].upper()}{words[1:]}.")
    return ability.effect if isinstance(ability, Activated) and not isinstance(ability.effect, UnreadEffect) else None


def since_it_was_told(story: Story, kind: type[Effect]) -> str:
    """The mark after an event that the question tells of itself, if something else is done next."""
    told = [entry for entry in story.actions[:-1] if isinstance(entry.effect, kind)]
    return story.mark if story.asking and told and not isinstance(story.actions[-1].effect, kind) else ""


def credited(story: Story, measure: H, tool: Item | None) -> H:
    """What is got "from" a card is what its own instructions bring. With none such, the card is only the occasion."""
    if tool is None or not story.asking or tool.placement is None:
        return measure
    if tool.role:
        return replace(measure, occasion=Party(tool.name, (tool.label,)))
    kind = Kind(measure.tag) if measure.kind is Kind.MOVE and measure.tag else measure.kind
    own = [each for each in workings.abilities(tool) if not isinstance(each, Static)]
    if kind not in powers.events_of(own) or tool.traits.has("lifelink"):
        among_others = tool.used and len(story.actions) > 1 and not bearings.amplifies(tool)
        return replace(measure, occasion=Party(tool.name, (tool.label,))) if among_others else measure
    if any(
        each.pattern.kind is kind and isinstance(each.how, Instead)
        for item in story.items
        for each in workings.all_nodes(item, Replace)
    ):
        # What replaces the event has another source, so it can't be told from what any other card brings.
        others = (each for item in story.items if item is not tool for each in workings.abilities(item))
        if kind in powers.events_of(each for each in others if not isinstance(each, Static)):
            raise Unclear("ask how many there are in all")
        return measure
    copies = Named(tool.name) if tool.is_spell and story.mentions("copy|storm|replicate") else None
    return replace(measure, cause=Party(tool.name, (tool.label,), filter=copies))


def keywords_together(phrase: Phrase | None) -> Phrase | None:
    """ "Flying and trample" is one description."""
    parts = [as_thing(each) for each in phrase.parts] if isinstance(phrase, Group) else []
    if parts and all(each == Thing(keywords=each.keywords) and each.keywords for each in parts):
        return Thing(keywords=tuple(keyword for each in parts for keyword in each.keywords))
    return phrase


def spell_copied(story: Story, phrase: Phrase | None) -> Thing | None:
    """The spell in "a copy of that spell", "copies" or "a copied spell"."""
    thing = as_thing(phrase)
    if "copied" in thing.states:
        return replace(thing, states=())
    if thing.noun != "copy":
        return None
    match thing.details:
        case (Prep("created", Thing(card=int(card)) as maker),) if "Storm" in story.face(card).oracle_text:
            return maker
    models = [as_thing(each.phrase) for each in thing.details if isinstance(each, Prep) and each.word == "copy"]
    model = models[0] if models else Thing(noun="spell")
    spell = model.noun == "spell" or not {"Instant", "Sorcery"}.isdisjoint(
        story.face(model.card).type_line.split() if model.card is not None else model.kinds
    )
    return model if spell and len(models) == len(thing.details) and (models or not story.mentions("token")) else None


def is_only_damage_fatal(story: Story) -> bool:
    other = r"destroy (target|all|each|that|it\b)|gets? [-+]\w+/-|-1/-1|sacrifices|exile (target|all)"
    return bool(story.actions) and not story.mentions(other)


def says(story: Story, words: str) -> bool:
    """Whether the question has words that the reading leaves out."""
    return re.search(rf"\b({words})\b", story.text.sentences[-1].text.lower()) is not None
