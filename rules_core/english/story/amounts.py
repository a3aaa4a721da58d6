"""What clauses about players and quantities claim: life, cards, tokens and counters."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    is_place,
    is_quantity,
    members,
    source_in,
    word_of,
)
from rules_core.english.story import (
    bearings,
    copies,
    happenings,
    mana,
    parties,
    powers,
    props,
    referents,
    remaking,
    roles,
    telling,
    workings,
)
from rules_core.english.story import tokens as made_tokens
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import (
    bring_about,
    counted,
    credited,
    is_extra,
    is_plain,
    kind_of,
    number_words,
    printed_effect,
    since_it_was_told,
    tool_of,
)
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.effects import (
    Counters,
    CreateTokens,
    Draw,
    GainLife,
    LoseLife,
    Mill,
    Move,
    PutCounters,
    TokenSpec,
)
from rules_core.model.events import Kind
from rules_core.model.flow import By, in_order
from rules_core.model.library import Scry, Search
from rules_core.model.node import Effect
from rules_core.model.selectors import Chosen
from rules_core.model.terms import COLORS, Step, Zone
from rules_core.model.type_words import CARD_TYPES, SUBTYPES
from rules_core.scenario.questions.claims import Amounts, Denied, Every, Happened
from rules_core.scenario.questions.parties import Called, Party
from rules_core.scenario.questions.standing import Has
from rules_core.scenario.questions.tallies import Created, Extent, IntoHand

_PLAIN_TOKEN = TokenSpec(frozenset({"Creature"}), power=1, toughness=1)
_GRAND_TOKEN = TokenSpec(
    frozenset({"Artifact", "Creature"}), tuple(sorted(SUBTYPES["Creature"])), frozenset(COLORS), 6, 6
)


def life(story: Story, frame: Frame, quantity: Quantity, holder: Phrase | None) -> Meaning:
    party, verb = parties.people(story, holder), "lose" if frame.verb == "lose" else "gain"
    tool = bring_about(story, frame, tool_of(story, frame, None) or frame.prep("to", _is_a_cause), [])
    measure = credited(story, Happened(Kind.LOSE_LIFE if verb == "lose" else Kind.GAIN_LIFE, player=party), tool)
    if verb == "gain" and story.asking and frame.prep("from", _is_lifelink):
        measure = replace(measure, tag="lifelink")
    measure = replace(measure, since=since_it_was_told(story, LoseLife if verb == "lose" else GainLife))
    cue = "life|damage" if verb == "lose" else "gain|lifelink"
    meaning = Meaning(measure, party, verb, number_words(quantity, "life"), cue, chooser=party.players[0])
    count = quantity.count
    if count is None and not frame.clause.asked and not story.actions and tool is None and not quantity.more:
        count = story.unknown(f"how much life {party.name} would {verb}", {f"it is {n}": n for n in (1, 7)})
    meaning.effect = (LoseLife if verb == "lose" else GainLife)(count) if count else None
    if not frame.clause.asked and meaning.effect and (times := frame.prep("", lambda each: is_quantity(each, "time"))):
        assert isinstance(times, Quantity)
        return replace(meaning, effect=in_order(*[meaning.effect] * min(times.count or 1, 20)), cue="")
    return counted(meaning, measure, quantity, story)


def _is_a_cause(phrase: Phrase) -> bool:
    return isinstance(phrase, AbilityOf) or as_thing(phrase).card is not None


def _is_lifelink(phrase: Phrase) -> bool:
    keyword = powers.keyword_in(phrase)
    return keyword is not None and keyword.name == "lifelink" and as_thing(phrase).owner is None


@MEANINGS.of("cause")
def _causes(story: Story, frame: Frame) -> Meaning:
    """ "Will it make them lose life?" """
    caused = frame.linked("to")
    if caused is None:
        raise Unclear
    tool = tool_of(story, frame, frame.subject)
    card, who = as_thing(tool).card, caused.clauses[0].subject
    picks = card is not None and re.search("(?i)target (player|opponent)", story.face(card).oracle_text)
    aims: list[Item | str] = [referents.player(story, who).name] if picks and isinstance(who, Person) else []
    source = bring_about(story, frame, tool, aims)
    inner = Frame(replace(caused.clauses[0], asked=frame.clause.asked))
    if not inner.objects and frame.objects and as_thing(frame.objects[0]).determiner == "how many":
        inner.objects.append(frame.needed_object())  # "How many cards does it let me draw?"
    if (
        source is not None
        and story.asking
        and inner.verb in ("draw", "lose", "gain", "mill")
        and referents.is_person(inner.subject, story)
        and inner.objects
    ):
        inner.adjuncts.append(Prep("from", frame.prep("from") or Pronoun(source.label)))
    meaning = telling.mean(story, inner)
    inner.finish()
    return meaning


@MEANINGS.of("put counters")
def _put_counters(story: Story, frame: Frame, quantity: Quantity) -> Meaning:
    holder = frame.prep("on|to")
    if quantity.unit != "counter" or holder is None:
        raise Unclear
    agent = None if frame.passive or frame.subject is quantity else frame.subject
    if story.asking and agent is not None and not referents.may_be_person(agent, story):
        frame.adjuncts.append(Prep("from", agent))
        holder = source_in(agent) if holder == Pronoun("itself") else holder
    return counters(story, frame, quantity, holder, Kind.ADD_COUNTERS)


@MEANINGS.of("remove")
def _remove_counters(story: Story, frame: Frame) -> Meaning:
    if (
        frame.objects
        and (as_thing(frame.objects[0]).headed or frame.objects[0] == Pronoun("it"))
        and not any(word_of(each) == "from" for each in frame.adjuncts)
    ):
        frame.verb = "get rid of"
        return MEANINGS[frame.verb](story, frame)
    if frame.objects and isinstance(frame.objects[0], AbilityOf):
        return remaking.strips(story, frame)
    _, quantity = frame.roles()
    if not isinstance(quantity, Quantity) or quantity.unit != "counter":
        raise Unclear
    return counters(story, frame, quantity, frame.prep("from") or Pronoun("it"), Kind.REMOVE_COUNTERS)


def counters(story: Story, frame: Frame, quantity: Quantity, holder: Phrase | None, kind: Kind) -> Meaning:
    if holder is None:
        raise Unclear
    quantity = replace(quantity, kind=kind_of(quantity), more=is_extra(quantity))
    if _is_what_brings_them(story, quantity.kind):
        if isinstance(frame.clause.subject, Person):
            raise Unclear("say what kind of counter that is, and what gets it")
        quantity = replace(quantity, kind="")
    role = Role(story.speaker, fits=roles.permanent, prominence=3)
    found = referents.counter_holders(story, holder, quantity.kind, role)
    tool = bring_about(story, frame, tool_of(story, frame, None), [each for each in found if isinstance(each, Item)])
    party = parties.party_of(story, found)
    if len(found) > 1 and (not story.asking or is_extra(quantity)):
        raise Unclear("ask about one of them at a time")
    measure = credited(story, Happened(kind, party, label=quantity.kind, apiece="subject" * (len(found) > 1)), tool)
    words = number_words(quantity, f"{quantity.kind} counter(s)".strip())
    meaning = Meaning(
        measure,
        party,
        "get" if kind is Kind.ADD_COUNTERS else "lose",
        words,
        "counter|loyalty|proliferate|.",
        chooser=(found[0].holder if isinstance(found[0], Item) and frame.clause.asked else story.speaker).name,
    )
    if (
        kind is Kind.REMOVE_COUNTERS
        and story.asking
        and not quantity.count
        and not quantity.asked
        and _only_loses_all(story, found)
    ):
        had = Has(party, "counter", quantity.kind)
        return Meaning(Denied(had), party, "lose", f"its {words}", ".")
    if quantity.kind and quantity.count and kind is Kind.ADD_COUNTERS:
        meaning.effect = PutCounters(
            (Counters(quantity.kind, quantity.count),), Called((*party.labels, *party.players))
        )
        meaning.cue = (
            r"put [\w +/-]*counters? on (target|each|it|this)|enters with" if not frame.clause.asked else meaning.cue
        )
    return counted(meaning, measure, quantity, story)


def _is_what_brings_them(story: Story, kind: str) -> bool:
    """In "its modular counter", the word is a keyword and not a kind."""
    word = re.escape(kind)
    return bool(kind) and story.mentions(rf"(?m)^{word}\b") and not story.mentions(f"{word} counter")


def _only_loses_all(story: Story, holders: list[Actor | Item]) -> bool:
    """It starts with counters, and nothing adds or removes any: so it has them all, or is a new object with none."""
    starts = [each.placement.counters for each in holders if isinstance(each, Item) and each.placement]
    plain = all(each and set(each) <= {"+1/+1", "-1/-1", "charge"} for each in starts)
    return bool(starts) and plain and not story.mentions("counters?\\b(?! target)|loyalty|infect|wither")


@MEANINGS.of("draw", "mill", "scry", "search")
def draw(story: Story, frame: Frame) -> Meaning:
    verb = "draw" if frame.verb in ("get", "give") else frame.verb
    who, cards = frame.roles()
    tool = None
    if frame.objects and not referents.may_be_person(who, story):
        tool = bring_about(story, frame, tool_of(story, frame, who), [])
        who, cards = cards, frame.object()
    elif story.asking and not frame.passive and _is_an_effect(story, who) and not referents.may_be_person(cards, story):
        tool = bring_about(story, frame, who, [])
        assert tool is not None
        if tool.says(f"(player|opponent|controller)[^.]* {verb}s"):
            raise Unclear(f"say who would {verb}")
        who = Person(tool.holder.word)
    if verb == "mill" and not frame.passive and cards is not None and referents.is_person(cards, story):
        who, cards, tool = cards, Thing(noun="card", plural=True), _used_on(story, frame, who, cards)
    party = parties.people(story, who)
    tool = bring_about(story, frame, tool_of(story, frame, None), []) or tool
    if verb == "search" and (sought := frame.prep("for")) is not None and not _is_any(sought):
        frame.verb, frame.objects = "find", [sought]
        return MEANINGS["find"](story, frame)
    if verb == "search" and frame.clause.asked and len(party.players) == 1:
        _stock_the_library(story, next(each for each in story.actors if each.name in party.players))
    if verb in ("scry", "search"):
        return _looks(verb, party, cards)
    if isinstance(cards, Quantity) and not cards.unit:
        cards = Thing(noun="card", count=cards.count, determiner=cards.asked)
    cards = cards or Thing(noun="card")
    if not frame.clause.asked and not frame.clause.negated and all(map(_is_particular, members(cards))):
        frame.flag("together")
        drawn = parties.party(story, happenings.on_top_of_library(story, cards, referents.player(story, who)))
        moved = Happened(Kind.MOVE, drawn, origin=Zone.LIBRARY)
        effect = None if story.stop else (Draw if verb == "draw" else Mill)(len(drawn.labels))
        return Meaning(moved, party, verb, drawn.name, verb, effect=effect, chooser=party.players[0])
    if not isinstance(cards, Thing) or cards.noun != "card" or not is_plain(cards):
        raise Unclear
    regular = "draw step" * (story.step is not Step.DRAW or "extra" in cards.states or bool(story.actions))
    measure = Happened(Kind.DRAW if verb == "draw" else Kind.MILL, player=party, without_tag=regular)
    measure = replace(credited(story, measure, tool), since=since_it_was_told(story, Draw if verb == "draw" else Mill))
    if (
        frame.verb in ("get", "give")
        and story.asking
        and any(map(_puts_in_hand, story.items))
        and not story.mentions("owner's hand")
    ):
        measure = IntoHand(Kind.MOVE, origin=Zone.LIBRARY, destination=Zone.HAND, since=measure.since, taker=party)
        if story.mentions("graveyard[^.]* to [\\w' ]*hand"):
            raise Unclear("say which card, or ask whether one is drawn")
        meaning = Meaning(measure, party, "get", number_words(cards, "card(s)"), "hand", chooser=party.players[0])
        return counted(meaning, measure, replace(cards, states=()))
    if not frame.clause.asked and frame.clause.negated:
        return Meaning(Denied(Every(())), party, verb, "a card")
    if not frame.clause.asked and story.step is Step.DRAW:
        return Meaning(replace(measure, tag="draw step", without_tag=""), party, verb, "a card")
    meaning = Meaning(measure, party, verb, number_words(cards, "card(s)"), verb, chooser=party.players[0])
    meaning.effect = (Draw if verb == "draw" else Mill)(cards.count or 1)
    regularly = verb == "draw" and not any(map(bearings.amplifies, story.items))  # An extra card is any but the turn's.
    regularly &= tool is None or not tool.is_spell
    return counted(meaning, measure, replace(cards, states=()) if regularly else cards, story)


def _stock_the_library(story: Story, actor: Actor) -> None:
    """Whether a player searches doesn't turn on what there is to find, so that is made up."""
    sought = [
        each
        for item in story.items
        for search in workings.all_nodes(item, Search)
        for each in workings.nodes(search.wanted, Chosen)
    ]
    if len(sought) == 1 and not actor.searched and Zone.LIBRARY not in actor.known:
        props.make(story, props.sketch(sought[0].filter), actor, Zone.LIBRARY)
        actor.searched = True


def _used_on(story: Story, frame: Frame, agent: Phrase | None, victim: Phrase) -> Item:
    """What "I mill them with"."""
    tool = bring_about(story, frame, tool_of(story, frame, agent), [referents.player(story, victim).name])
    if tool is None:
        raise Unclear("say how many cards are milled")
    return tool


def _is_particular(phrase: Phrase) -> bool:
    """A named card, or so many of a type."""
    thing = as_thing(phrase)
    return thing.card is not None or bool(thing.kinds and (thing.count or thing.determiner == "a"))


def _is_an_effect(story: Story, phrase: Phrase | None) -> bool:
    """An ability, or a card that isn't a creature, which draws for its controller."""
    card = as_thing(phrase).card
    return isinstance(phrase, AbilityOf) or (card is not None and story.face(card).power is None)


def _puts_in_hand(item: Item) -> bool:
    return any(each.to is Zone.HAND for each in workings.all_nodes(item, Move))


def _is_any(sought: Phrase) -> bool:
    """ "A land" is only what the search is for, but a name or a number is a claim about what is found."""
    thing = as_thing(sought)
    return thing.headed and thing.card is None and not thing.plural and thing.determiner == "a" and not thing.states


def _looks(verb: str, player: Party, how_far: Phrase | None) -> Meaning:
    if not (how_far is None or (is_place(how_far) if verb == "search" else is_quantity(how_far, ""))):
        raise Unclear
    done = Happened(Kind.ACTION, player=player, label=verb)
    meaning = Meaning(done, player, verb, cue=verb, chooser=player.players[0])
    if isinstance(how_far, Quantity):
        meaning.measure = Extent(Kind.ACTION, player=player, label=verb)
        meaning.rest = "#" if how_far.asked else str(how_far.count)
        meaning.claim = Amounts(meaning.measure, how_far.count) if how_far.count else done
    meaning.effect = Scry(getattr(how_far, "count", 1) or 1) if verb == "scry" else None
    return meaning


@MEANINGS.of("create", "make")
def create(story: Story, frame: Frame) -> Meaning:
    if frame.objects and is_mana(frame.objects[-1]):
        frame.flag("together")
        return mana.added(story, frame)
    if len(frame.objects) == 2 and frame.objects[1] in (Thing(noun="token"), Thing(noun="token", plural=True)):
        raise Unclear  # It is the end of "a Vampire token".
    if frame.verb == "make" and not frame.passive and remaking.new_form(frame):
        return remaking.makes(story, frame)
    if frame.verb == "make" and len(frame.objects) == 2:
        raise Unclear
    agent, tokens = frame.roles()
    if isinstance(tokens, Thing) and tokens.noun == "copy" and (tokens.keywords or not story.mentions("token")):
        return copies.made(story, frame, agent, tokens)
    if not isinstance(tokens, Thing) or (tokens.card is not None and tokens.noun != "token") or not tokens.headed:
        raise Unclear
    if tokens.count is not None:
        tokens = replace(tokens, states=tuple(each for each in tokens.states if each != "only"))
    by_player = not frame.passive and (agent is None or referents.may_be_person(agent, story))
    party = parties.people(story, agent) if by_player else None
    models = [each.phrase for each in tokens.details if isinstance(each, Prep) and each.word == "copy"]
    specs = (each.token for item in story.items for each in workings.all_nodes(item, CreateTokens))
    if (
        story.asking
        and tokens.noun == "copy"
        and as_thing(next(iter(models), None)).card is None
        and any(isinstance(each, TokenSpec) for each in specs)
    ):
        raise Unclear("ask how many tokens there are in all")  # Those that aren't copies would be taken for them.
    aims = referents.things(story, models[0], Role(story.speaker, prominence=0)) if models and not story.asking else []
    tool = bring_about(story, frame, tool_of(story, frame, agent), [*aims])
    effect = _creation(story, tokens) if by_player and tool is None and not frame.clause.asked else None
    copies_spells = tokens.noun == "copy" and story.mentions(r"copy (it|that|target|this)")
    if copies_spells or not (effect or _makes_tokens(story)):
        raise Unclear
    made = parties.describe(story, replace(tokens, colors=()), new_only=True)
    made = replace(made, controller=party.players[0] if party else _maker(story, tool))
    grown = replace(made, filter=parties.describe(story, replace(tokens, colors=(), size=None), new_only=True).filter)
    made_tokens.note_made(story, grown if tokens.kinds else made, tool.holder if tool else story.speaker)
    measure = Created(
        Kind.MOVE, made, destination=Zone.BATTLEFIELD, tag=Kind.CREATE_TOKEN, size=tokens.size, colors=tokens.colors
    )
    measure = credited(story, measure, tool)
    noun = made.name.removeprefix("the ").removesuffix("s" * tokens.plural)
    words = number_words(tokens, f"{noun.replace('copy', 'token')}(s)")
    if party is None and (tool is None or frame.passive):
        return counted(Meaning(measure, Party("that"), "make", words, "create|token|."), measure, tokens, story)
    subject, chooser = party or parties.party(story, [tool] if tool else []), party.players[0] if party else ""
    meaning = Meaning(measure, subject, "create", words, "create|token|.", effect=effect, chooser=chooser)
    if effect is not None and not story.actions:
        return meaning  # Its number may yet be replaced.
    return counted(meaning, measure, tokens, story)


def _maker(story: Story, tool: Item | None) -> str:
    """Where another player's card makes tokens too, those of this one are known by their controller."""
    makers = {item.holder for item in story.items if workings.all_nodes(item, CreateTokens)}
    if tool is None or makers <= {tool.holder}:
        return ""
    if any(workings.nodes(each.effect, CreateTokens) for each in workings.all_nodes(tool, By)):
        raise Unclear("ask how many tokens each player gets")
    return tool.holder.name


def _makes_tokens(story: Story) -> bool:
    told = any(isinstance(entry.effect, CreateTokens) for entry in story.actions)
    return told or story.mentions("create|token|populate|investigate|amass")


def _creation(story: Story, tokens: Thing) -> Effect | None:
    """What "I make two Treasures" does."""
    if (
        tokens.card is not None
        or tokens.details
        or tokens.keywords
        or tokens.states
        or (tokens.plural and not tokens.count)
    ):
        return None
    subtypes = tuple(kind for kind in tokens.kinds if kind not in CARD_TYPES)
    if len(subtypes) == 1 and subtypes[0] not in SUBTYPES["Creature"]:
        made = printed_effect(f"create a {subtypes[0]} token")
        return replace(made, count=tokens.count or 1) if isinstance(made, CreateTokens) else None
    if tokens.noun != "token" and not subtypes:
        return None
    if tokens.size is None:
        story.assume("the token is a 1/1 creature")
    if not (tokens.kinds or tokens.size or tokens.colors):
        ways = {
            "it is a plain 1/1": _PLAIN_TOKEN,
            "it is a big artifact creature of every type and color": _GRAND_TOKEN,
        }
        return CreateTokens(tokens.count or 1, story.unknown("what the token is like", ways, when="negative"))
    types = frozenset({"Creature", *tokens.kinds}).difference(subtypes)
    return CreateTokens(
        tokens.count or 1, TokenSpec(types, subtypes, frozenset(tokens.colors), *(tokens.size or (1, 1)))
    )
