""" "Does A stop, affect, double or work with B?" B is put to each of its uses, with A and without."""

import re
from dataclasses import replace

from rules_core.english.asking import conclusions, trials
from rules_core.english.asking.queries import RELATIONS, Query, Side
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_quantity,
    source_in,
    word_of,
)
from rules_core.english.story import bearings, parties, powers, props, referents, roles, staging, telling, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import says, spell_copied
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Keyword, Triggered
from rules_core.model.continuous import Modify, Replace
from rules_core.model.events import Kind
from rules_core.model.modifications import GoesTo
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone
from rules_core.scenario.questions.contrasts import Contrast, Doings
from rules_core.scenario.questions.standing import Reshapes
from rules_core.scenario.questions.verdicts import Whether

_ON_SORCERIES = ("flashback", "storm", "buyback", "rebound", "retrace", "replicate", "jump-start", "split second")
_RESULTS = {"lifelink": Kind.GAIN_LIFE, "infect": Kind.ADD_COUNTERS, "wither": Kind.ADD_COUNTERS}


def applies(story: Story, clause: Clause) -> bool:
    if clause.verb == "trigger":
        named = [
            each
            for each in map(source_in, _parties(clause))
            if as_thing(each).card is not None
            or as_thing(each).plural
            or powers.keyword_in(each)
            or spell_copied(story, each)
        ]
        plain = len(clause.objects) + len(clause.adjuncts) == 1
        return len(named) == 2 and plain and not story.actions and story.stop is None and not clause.mood
    unattributed = (
        clause.verb == "prevent" and clause.passive and all(word_of(each) != "by" for each in clause.adjuncts)
    )
    return clause.verb in RELATIONS and not unattributed and (clause.mood != "can" or _is_tool(clause.subject))


def _is_tool(phrase: Phrase | None) -> bool:
    return isinstance(phrase, Thing | AbilityOf)


def _parties(clause: Clause) -> list[Phrase]:
    preps = (each.phrase for each in clause.adjuncts if isinstance(each, Prep))
    return [each for each in (clause.subject, *clause.objects, *preps) if each is not None]


def ask(story: Story, clause: Clause) -> Clause | None:
    """Returns the plain question that is left to ask, if it is whether the card stops something being done."""
    if story.answers or clause.negated or clause.mood == "must":
        raise Unclear
    with telling.scene(story, replace(clause, mood="")) as frame:
        if doing := frame.linked("from"):
            return _from_doing(story, frame, doing.clauses[0])
        if frame.verb == "affect" and frame.objects in ([Pronoun("itself")], [Pronoun("themselves")]):
            _affects_itself(story, frame)
        elif frame.verb == "stack":
            trials.pose(story, _two_of(story, as_thing(source_in(frame.subject or Pronoun("it")))))
        else:
            trials.pose(story, query := _query(story, frame))
            _keep_to_the_ability(story, query.doer)
    return None


def _keep_to_the_ability(story: Story, doer: Side | None) -> None:
    """One ability may set off another of the same card, which isn't the one asked about."""
    if doer is None or not doer.which:
        return
    uses = staging.narrowed(staging.uses(doer.item), doer.which)
    meant = [each for use in uses for each in use.abilities]
    others = tuple(each for each in workings.abilities(doer.item) if isinstance(each, Triggered) and each not in meant)
    for ask in story.asks:
        if isinstance(ask, Doings):
            ask.besides = others
        elif isinstance(ask, Contrast) and ask.no.endswith(doer.item.name) and len(uses) == 1 and uses[0].words:
            ask.no += f"'s {uses[0].words}"


def _two_of(story: Story, thing: Thing) -> Query:
    """ "Do two of them stack?" asks what a second adds to the first."""
    if (
        thing.card is None
        or story.items
        or not {"Legendary", "World"}.isdisjoint(story.face(thing.card).type_line.split())
        or thing.count not in (None, 2)
    ):
        raise Unclear
    first, second = referents.things(story, replace(thing, count=2, plural=True, determiner=""), Role(story.speaker))
    return Query("stack", Side(second), Side(first))


def _affects_itself(story: Story, frame: Frame) -> None:
    item = referents.one(story, source_in(frame.subject or Pronoun("it")), Role(story.speaker, prominence=3))
    frame.objects.clear()
    if (
        not any(not each.keyword for each in bearings.standing(item))
        or not bearings.only_reshapes(item)
        or not bearings.is_ready(story, item)
    ):
        raise Unclear("say what happens, and ask about that")
    party = parties.party(story, [item])
    story.ask(Whether(Reshapes(party), f"{item.name} affects itself", f"{item.name} doesn't affect itself", (party,)))


# Which cards are meant


def _query(story: Story, frame: Frame) -> Query:
    verb = frame.verb
    first, second = frame.roles()
    threat = frame.prep("from|against") if RELATIONS[verb] == "stop" else None
    if verb == "trigger":
        first, second = (second, first) if second else (first, frame.prep("from|for|on|with"))
    if verb == "affect" and not as_thing(second).headed and as_thing(second).keywords and not _is_passive(story, first):
        verb = "get around"
    if first == Pronoun("it") and len(story.stack) > 1 and story.latest and RELATIONS[verb] == "stop":
        answered = [item for item in story.items if item.label == story.stack[-2][0].to]
        if (
            story.latest.is_spell
            and second is not None
            and any(referents.names(story, second, each) for each in answered)
        ):
            first = Pronoun(story.latest.label)  # "That" is the response.
    if verb == "affect" and first is None and story.actions:
        first = _the_one_effect(story)
    if verb == "get around" and _is_passive(story, first) and _is_removal(story, second):
        verb = "withstand"
    if verb == "get around":
        first, second = second, first
    if first is None:
        raise Unclear
    if verb == "withstand":
        card = _side(story, first)
        return Query(verb, card, _side(story, second) if second else None, card.item)
    if is_quantity(second, "damage", "life", "counter", "mana") or _is_product(story, verb, second):
        return _about_amount(story, frame, verb, first, second, threat)
    saved, second = (second, threat) if verb == "save" or threat is not None else (None, second)
    victim = _victim(story, saved) if saved is not None else None
    card = _beside(_side(story, first, having=victim if isinstance(victim, Item) else None), victim)
    if second is None and not (story.actions or story.stop or verb == "affect"):
        raise Unclear("the question doesn't say what happens first")
    if second is None and victim is None and (verb != "affect" or not _is_tool(first)):
        raise Unclear
    unaimed = card.item.is_spell and (not card.item.used or any(each.stand_in for each in story.items))
    if second is None and victim is None and unaimed and staging.target_of(staging.uses(card.item)[0]):
        raise Unclear(f"say what {card.name} targets")
    doer = _side(story, second, besides=card.item, doing=True) if second else None
    card = _beside(card, doer.item if doer and doer.own and not doer.movable else None)
    if as_thing(second).noun == "token" and says(story, "works? on") and card.item.says("undying|persist|return"):
        raise Unclear("say what is done to the token, and ask what happens")  # It may take effect, and come to nothing.
    if (
        doer
        and bearings.needs_a_name(card.item)
        and (
            verb == "get around"
            or (
                doer.item.says("onto the battlefield|may cast")
                and not doer.item.is_a("Land")
                and card.item.says("be cast")
            )
        )
    ):
        raise Unclear(f"say what {card.name} names")  # It may be what the other card brings.
    if doer and RELATIONS[verb] != "stop" and (_only_meets_in_combat(card, doer) or _only_meets_in_combat(doer, card)):
        raise Unclear("say whether you mean its ability or its combat damage")
    kind = _RESULTS.get(doer.keyword) if doer and not card.keyword and RELATIONS[verb] == "stop" else None
    return Query(verb, card, doer, victim or (card.item if card.keyword and RELATIONS[verb] == "stop" else None), kind)


def _only_meets_in_combat(card: Side, creature: Side) -> bool:
    """The card changes damage, and the creature's abilities, which may be what is meant, deal none."""
    own = [each for each in workings.abilities(creature.item) if not each.keyword]
    if creature.which is not None or not creature.item.is_a("Creature") or not own or creature.item.says("damage"):
        return False
    return any(each.pattern.kind is Kind.DAMAGE for each in workings.statics(card.item, Replace))


def _beside(card: Side, ally: Item | Actor | None) -> Side:
    """It is on the side of what it is to protect, and of what is called one's "own"."""
    if ally is None or not card.movable:
        return card
    props.hand_over(card.item, ally.holder if isinstance(ally, Item) else ally)
    return card._replace(movable=False)


def _the_one_effect(story: Story) -> Phrase | None:
    """What "is it affected?" is asked of: the one card that changes others."""
    able = [item for item in story.items if any(each.affected != THIS for each in workings.all_nodes(item, Modify))]
    return Pronoun(able[0].label) if len(able) == 1 else None


def _is_passive(story: Story, phrase: Phrase | None) -> bool:
    card = as_thing(phrase).card
    return card is not None and not {"Instant", "Sorcery"} & set(story.face(card).type_line.split())


def _is_removal(story: Story, phrase: Phrase | None) -> bool:
    card = as_thing(phrase).card
    return (
        card is not None and not _is_passive(story, phrase) and "counter " not in story.face(card).oracle_text.lower()
    )


def _is_product(story: Story, verb: str, phrase: Phrase | None) -> bool:
    thing = as_thing(phrase)
    made = (
        thing.card is None
        and (thing.noun == "token" or thing.plural)
        and (thing.determiner == "the" or bool(thing.details))
    )
    made |= thing.noun == "token" and (isinstance(thing.owner, Thing) or bool(story.actions))
    made &= verb != "affect" or not story.actions or any(map(bearings.amplifies, story.items))
    return made and thing.noun != "copy" and not referents.is_known(story, thing)


def _about_amount(
    story: Story, frame: Frame, verb: str, card: Phrase, what: Phrase | None, source: Phrase | None
) -> Query:
    """ "The damage from B", "the tokens that B makes"."""
    source, to = source or frame.prep("from|by"), frame.prep("to|on")
    if isinstance(what, Quantity):
        kinds = {"damage": Kind.DAMAGE, "life": Kind.GAIN_LIFE, "counter": Kind.ADD_COUNTERS, "mana": Kind.ADD_MANA}
        if what.count is not None or what.asked or what.kind == "commander":
            raise Unclear
        kind, source, to = kinds[what.unit], source or what.source, to or what.to
        kind = Kind.LOSE_LIFE if what.kind == "loss" else kind
        if kind is Kind.ADD_COUNTERS and source is None and not story.actions and _counts_up(story, to, what.kind):
            source, to = to, None
        if what.kind == "combat" and source is None and not story.actions:
            source = Thing(noun="Creature", kinds=("Creature",), plural=True)
    elif (taken := _cards_taken(what)) is not None:
        kind, source = taken[0], source or taken[1]
    else:
        thing, kind = as_thing(what), Kind.CREATE_TOKEN
        makers = [each.phrase for each in thing.details if isinstance(each, Prep) and each.word in ("from", "created")]
        if len(makers) < len(thing.details):
            raise Unclear
        source = source or next(iter(makers), thing.owner if isinstance(thing.owner, Thing) else None)
    if source is None and not story.actions:
        raise Unclear("the question doesn't say what happens first")
    victim = _victim(story, to) if to is not None else None
    side = _side(story, card, having=victim if isinstance(victim, Item) else None)
    side = _beside(side, victim if RELATIONS[verb] == "stop" else None)
    doer = _side(story, source, besides=side.item, doing=True) if source else None
    side = _beside(side, doer.item if doer and doer.own and not doer.movable else None)
    return Query(verb, side, doer, victim or (side.item if side.keyword and RELATIONS[verb] == "stop" else None), kind)


def _counts_up(story: Story, phrase: Phrase | None, kind: str) -> bool:
    """Whether it is a card that gives itself counters of that kind, and gives none to anything else."""
    card = as_thing(phrase).card
    text = story.face(card).oracle_text if card is not None else ""
    kinds = set(re.findall(r"(\S+) counters? on (?:it|this)", text))
    return len(kinds) == 1 and kind in ("", *kinds) and not re.search(r"counters? on (?!it\b|this)", text)


def _cards_taken(phrase: Phrase | None) -> tuple[Kind, Phrase] | None:
    """ "The cards that I draw from B"."""
    match as_thing(phrase):
        case Thing(
            noun="card",
            kinds=(),
            details=(
                Linked(
                    "that", (Clause("draw" | "mill" as verb, _, Person("you"), (), (Prep("from" | "with", source),)),)
                ),
            ),
        ):
            return Kind(verb), source
    return None


def _victim(story: Story, phrase: Phrase) -> Item | Actor:
    if referents.is_person(phrase, story):
        return referents.player(story, phrase)
    if isinstance(phrase, Thing) and phrase.card is None and not referents.is_known(story, phrase):
        size = phrase.size or ((1, 1) if phrase.noun == "Creature" else None)
        phrase = replace(phrase, size=size, plural=False, determiner="a")
    return referents.one(story, phrase, Role(story.speaker, fits=roles.permanent, prominence=3))


def _side(
    story: Story, phrase: Phrase, *, having: Item | None = None, besides: Item | None = None, doing: bool = False
) -> Side:
    if (keyword := powers.keyword_in(phrase)) is not None:
        return _keyword_side(story, keyword, as_thing(phrase).owner, having, doing=doing)
    if doing and (model := spell_copied(story, phrase)) is not None:
        if story.actions:
            raise Unclear("ask what happens")
        if model.card is None:
            spell = props.make(story, props.Sketch(list(model.kinds), nouns=["spell"]), story.speaker, Zone.HAND)
            return Side(spell, movable=as_thing(phrase).owner is None, copied=True)
        return _side(story, model, besides=besides, doing=True)._replace(copied=True)
    which = phrase.which if isinstance(phrase, AbilityOf) else None
    if isinstance(phrase, AbilityOf):
        phrase = phrase.source or (Pronoun("it") if not doing else _latest_with(story, phrase.which, besides))
    thing = as_thing(phrase)
    if thing.determiner == "all" and thing.card is not None and says(story, "copies"):
        raise Unclear("say what is copied, and ask what happens")
    if doing and phrase == Pronoun("it") and story.actions and story.latest not in (None, besides):
        assert story.latest is not None
        phrase = Pronoun(story.latest.label)
    elif (
        thing.card is None
        and thing.determiner != "the"
        and thing.plural
        and not any(referents.names(story, thing, each) for each in story.items if each is not besides)
    ):
        size = thing.size or (
            (2, 2) if thing.noun == "Creature" or (thing.noun == "token" and not thing.kinds) else None
        )
        phrase = replace(thing, plural=False, determiner="a" * (thing.owner is None), size=size)
    known = len(story.items)
    item = referents.one(story, phrase, Role(story.speaker, fits=lambda each: each is not besides, prominence=2))
    if (item.placement is None and not doing) or not (item.named or doing or item.traits.abilities):
        raise Unclear
    movable = item in story.items[known:] and thing.owner is None and not thing.details
    return Side(item, which=which, movable=movable, own=says(story, "own"))


def _latest_with(story: Story, which: tuple[str, ...], besides: Item | None) -> Phrase:
    """The one card that "the trigger" could belong to."""
    able = [each for each in story.items if each is not besides and staging.narrowed(staging.uses(each), which)]
    if len(able) != 1:
        raise Unclear("I can't tell which ability that is")
    return Pronoun(able[0].label)


def _keyword_side(story: Story, keyword: Keyword, owner: Phrase | None, having: Item | None, *, doing: bool) -> Side:
    """The card that has the keyword, which is made up if there is none."""
    if owner is not None and not referents.may_be_person(owner, story):
        having = referents.one(story, owner, Role(story.speaker))
    near = [
        each
        for each in story.items
        if having in (None, each) or (each.placement and having and each.placement.attached_to == having.label)
    ]
    holders = [each for each in near if each.traits.has(keyword.name)]
    if len(holders) == 1:
        return Side(holders[0], keyword.name, (keyword.name,))
    if holders or story.actions or (having is not None and having.named):
        raise Unclear(f"I can't tell whose {keyword.name} that is")
    if having is None:
        wanted = props.Sketch(stats={} if doing else {"power": 1, "toughness": 1})
        wanted.kinds += ["Sorcery"] * (keyword.name in _ON_SORCERIES)
        item = props.make(story, wanted, story.speaker, Zone.HAND if wanted.kinds else Zone.BATTLEFIELD)
    else:
        item = having
    item.traits.abilities += (keyword,)
    item.text += f"\n{keyword.name}"
    return Side(item, keyword.name, (keyword.name,), movable=having is None)


# "…from doing"


def _as_tapping(doing: Clause) -> Clause:
    if doing.verb in ("make", "produce", "add") and doing.objects == (Quantity("mana"),):
        return replace(doing, verb="tap", objects=(), adjuncts=(Prep("for", doing.objects[0]), *doing.adjuncts))
    return doing


def _with_the_name(card: Phrase, what: Phrase, doing: Clause) -> tuple[Phrase, Clause]:
    """After "A naming B", "it" is a B."""
    named = next(
        (each.phrase for each in as_thing(card).details if isinstance(each, Prep) and each.word == "naming"), None
    )
    if named is None or as_thing(named).card is None:
        return what, doing
    one = replace(as_thing(named), determiner="a")
    if len(doing.objects) == 1 and doing.objects[0] in (Pronoun("it"), Pronoun("they")):
        return what, replace(doing, objects=(one,))
    return (one if what in (Pronoun("it"), Pronoun("they")) and not doing.objects else what), doing


def _from_doing(story: Story, frame: Frame, doing: Clause) -> Clause:
    """ "Does A stop B from doing that?" is "can B do that?", asked with A and without."""
    first, what = frame.roles()
    if RELATIONS[frame.verb] != "stop" or frame.verb in ("get around", "withstand") or first is None or what is None:
        raise Unclear
    target = None
    what, doing = _with_the_name(first, what, _as_tapping(doing))
    if doing.verb == "cause" and referents.is_person(what, story):
        raise Unclear("name the card that would do that")
    if not referents.is_person(what, story):
        zone = Zone.HAND if doing.verb in ("copy", "enter") else Zone.BATTLEFIELD
        if as_thing(what).plural and as_thing(what).card is None and not referents.is_known(story, as_thing(what)):
            what = replace(as_thing(what), plural=False)  # Any one of them.
        target = referents.one(story, source_in(what), Role(story.speaker, zone=zone, prominence=3))
        what = replace(what, source=Pronoun(target.label)) if isinstance(what, AbilityOf) else Pronoun(target.label)
    actor = target.holder if target else referents.player(story, what)
    card = _side(story, first, having=target, besides=target)
    if doing.verb == "kill" and workings.all_nodes(card.item, GoesTo):
        raise Unclear("ask whether it dies, or whether it leaves the battlefield")
    if card.movable:
        sides = {"it is on the other side": story.opponent(actor), "it is on the same side": actor}
        fixed = says(story, "myself|my own") or (target is None and bearings.hinders(card.item))
        own = actor if says(story, "myself|my own") else story.opponent(actor)
        props.hand_over(card.item, own if fixed else story.unknown(f"whose {card.name} is", sides, when="any"))
    if not card.keyword and not card.item.used:
        trials.put_in_place(story, Query("stop", card, None, target), None)
    acts = doing.verb in ACTIONS and doing.verb not in ("trigger", "resolve") and not doing.passive
    subject = Person(actor.word) if doing.verb in ("use", "activate") else what
    name = card.name
    adjuncts, frame.adjuncts = (*doing.adjuncts, *frame.adjuncts), []
    asked = replace(doing, subject=subject, form="plain", mood="can" * acts, asked=True, adjuncts=adjuncts)
    conclusive = card.keyword or conclusions.one_try_settles(story, card.item, target, asked)
    story.asks.append(
        Contrast(
            "stop",
            card.item.label,
            f"{name} stops that",
            f"{name} doesn't stop that",
            keyword=card.keyword,
            active=card.item.is_spell,
            expected=frozenset() if conclusive else None,
            reason=bearings.why_not(card.item, card.keyword, "that"),
        )
    )
    for mentioned in story.focus if len(story.items) > 1 else ():
        mentioned.pop(card.item, None)  # “It” is something else.
    return asked
