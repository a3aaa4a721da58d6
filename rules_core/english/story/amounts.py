"""What clauses about players and quantities claim: life, damage, cards, tokens, counters and mana."""

from dataclasses import replace

from rules_core.english.reading.tree import Clause, Person, Phrase, Place, Pronoun, Quantity, Thing
from rules_core.english.story import activating, happenings, referents, roles, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import bring_about, counted, number_words, tool_of
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.actions import EndGame
from rules_core.model.changes import Boost, Grant
from rules_core.model.continuous import END_OF_TURN, Establish, Modify
from rules_core.model.effects import Counters, DealDamage, Draw, GainLife, LoseLife, Mill, PutCounters
from rules_core.model.events import Kind
from rules_core.model.mana import ManaCost
from rules_core.model.node import Change
from rules_core.model.selectors import THIS
from rules_core.model.terms import Step, Zone
from rules_core.scenario.questions.claims import Denied, Every, Happened, ManaMade, Prevented
from rules_core.scenario.questions.parties import Called, CombatDamage, Party
from rules_core.scenario.questions.standing import Ends


def _who(story: Story, phrase: Phrase | None) -> Party:
    return telling.speaker_party(story, phrase)


def _stated(quantity: Phrase | None) -> int:
    """How much happens in a statement that needn't say."""
    count = getattr(quantity, "count", None)
    return 1 if count is None else count


@MEANINGS.of("gain", "lose", "get", "take", "win", "give")
def _gets(story: Story, frame: Frame) -> Meaning:
    holder, what = frame.subject, frame.object()
    if frame.verb in ("give", "gain", "get") and frame.objects and what is not None:
        tool = tool_of(story, frame, holder)
        holder, what = what, frame.object()
        if tool is not None and story.doer is None and not referents.is_person(holder, story):
            aims = referents.things(story, holder, Role(story.speaker, fits=roles.creature, prominence=3))
            holder, story.doer = Pronoun(aims[0].label), bring_about(story, frame, tool, [*aims])
        elif tool is not None:
            bring_about(story, frame, tool, [])
    if (
        frame.verb == "get"
        and getattr(what, "unit", "") == "boost"
        and holder is not None
        and (tool := tool_of(story, frame, None))
    ):
        aims = referents.things(story, holder, Role(story.speaker, fits=roles.permanent, prominence=3))
        holder, story.doer = Pronoun(aims[0].label), bring_about(story, frame, tool, [*aims])
    if what is None and frame.verb in ("win", "lose"):
        party = _who(story, holder)
        for actor in story.actors:
            story.assume(
                f"{actor.possessive} life total is {actor.seat.life}"
            ) if "life" not in actor.known and story.mentions("life|damage") else None
        effect = (
            EndGame(frame.verb == "win")
            if not story.mentions("(lose|win)s? the game") and all("life" not in a.known for a in story.actors)
            else None
        )
        return Meaning(
            Ends(party, frame.verb == "win"),
            party,
            frame.verb,
            "the game",
            "" if effect and not frame.clause.asked else ".",
            effect=effect,
            chooser=party.players[0],
        )
    if isinstance(what, ManaCost) or getattr(what, "unit", "") == "mana":
        frame.subject, frame.objects = holder, [what] if what else []
        return _mana(story, frame)
    if isinstance(what, Quantity) and what.unit == "damage":
        return _damage(story, frame, frame.prep("from"), what, holder)
    if isinstance(what, Quantity) and what.unit == "counter":
        frame.prep("on", lambda phrase: isinstance(phrase, Pronoun))
        return _counters(
            story, frame, what, holder, Kind.REMOVE_COUNTERS if frame.verb == "lose" else Kind.ADD_COUNTERS
        )
    if (
        isinstance(what, Quantity)
        and what.unit in ("life", "")
        and frame.verb != "take"
        and (what.unit or frame.verb != "get")
    ):
        return _life(story, frame, replace(what, unit="life"), holder)
    if isinstance(what, Quantity) and what.unit == "trigger":
        measure = Happened(Kind.TRIGGER, player=_who(story, holder))
        return counted(
            Meaning(measure, _who(story, holder), "get", number_words(what, "trigger(s)"), "when"), measure, what
        )
    if isinstance(what, Thing) and frame.verb in ("get", "give") and referents.may_be_person(holder, story):
        frame.subject, frame.objects = holder, [what]
        return _draw(story, frame) if what.noun == "card" else _create(story, frame)
    if not frame.clause.asked and story.doer is None and (change := _change(what, frame.verb)) and holder is not None:
        frame.flag("until end of turn")
        items = referents.things(story, holder, Role(story.speaker, fits=roles.creature, prominence=3))
        effect = Establish(Modify(Called(tuple(map(story.label, items))), (change,)), END_OF_TURN)
        return Meaning(Every(()), referents.party(story, items), "get", "that", effect=effect)
    if isinstance(what, Quantity) and what.unit == "boost" and story.doer is not None and holder is not None:
        items = referents.things(story, holder, Role(story.speaker, fits=roles.creature, prominence=3))
        party = referents.party(story, items)
        return Meaning(Happened(Kind.TARGET, party), party, "get", what.kind, "gets")
    if isinstance(what, Thing) and what.keywords and not what.headed:
        frame.flag("until end of turn")
        if story.doer is not None and holder is not None and story.doer.says("target"):
            party = referents.party(
                story, referents.things(story, holder, Role(story.speaker, fits=roles.creature, prominence=3))
            )
            return Meaning(Happened(Kind.TARGET, party), party, "gain", what.keywords[0].name, what.keywords[0].name)
        frame.subject, frame.objects = holder, [what]
        has = MEANINGS["have"](story, frame)
        return replace(has, claim=Denied(has.claim), verb="lose") if frame.verb == "lose" else has
    raise Unclear


def _change(what: Phrase | None, verb: str) -> Change | None:
    if isinstance(what, Quantity) and what.unit == "boost" and verb != "lose":
        power, toughness = what.kind.split("/")
        return Boost(int(power), int(toughness))
    return (
        Grant(what.keywords)
        if isinstance(what, Thing) and what.keywords and not what.headed and verb != "lose"
        else None
    )


def _life(story: Story, frame: Frame, quantity: Quantity, holder: Phrase | None) -> Meaning:
    party, verb = _who(story, holder), "lose" if frame.verb == "lose" else "gain"
    bring_about(story, frame, tool_of(story, frame, None), [])
    measure = Happened(Kind.LOSE_LIFE if verb == "lose" else Kind.GAIN_LIFE, player=party)
    cue = "life|damage" if verb == "lose" else "gain|lifelink"
    meaning = Meaning(measure, party, verb, number_words(quantity, "life"), cue, chooser=party.players[0])
    meaning.effect = (LoseLife if verb == "lose" else GainLife)(_stated(quantity)) if quantity.count else None
    return counted(meaning, measure, quantity)


@MEANINGS.of("deal", "ping", "assign")
def _deals(story: Story, frame: Frame) -> Meaning:
    first, second = frame.object(), frame.object()
    if frame.passive:
        quantity, recipient = (
            (frame.subject, frame.prep("to")) if isinstance(frame.subject, Quantity) else (first, frame.subject)
        )
        source = frame.prep("by")
    else:
        quantity, recipient = (second, first) if second else (first, frame.prep("to"))
        source = frame.subject
    if frame.verb == "ping" and not isinstance(quantity, Quantity):
        quantity, recipient = frame.prep("for") or Quantity("damage"), quantity or recipient
    if not isinstance(quantity, Quantity) or quantity.unit not in ("damage", ""):
        raise Unclear
    return _damage(story, frame, source, quantity, recipient)


def _damage(story: Story, frame: Frame, source: Phrase | None, quantity: Quantity, recipient: Phrase | None) -> Meaning:
    dealer, source, recipient = None, source or quantity.source, recipient or quantity.to
    if source is not None and referents.may_be_person(source, story):
        dealer, source = referents.player(story, source), None
    source = source or tool_of(story, frame, None)
    if source is None and frame.verb == "ping" and story.doer is None:
        source = _only_pinger(story, dealer or story.speaker)
    found: list[Actor | Item] = []
    if recipient == Pronoun("they") and dealer is not None:
        found = [story.opponent(dealer)]
    elif recipient is not None:
        fits = (
            roles.permanent
            if not isinstance(recipient, Pronoun)
            else lambda i: roles.creature(i) or i.is_a("Planeswalker")
        )
        found = referents.entities(story, recipient, Role(story.opponent(story.speaker), fits=fits, prominence=2))
    if (
        story.earlier and not frame.clause.asked and isinstance(source, Thing) and source.noun == "commander"
    ) or quantity.kind == "commander":
        return _commander_damage(story, source, quantity, found)
    quantity = replace(quantity, more=quantity.more and frame.clause.asked)
    aims = [each if isinstance(each, Item) else each.name for each in found]
    fighter = None
    if source is not None and not frame.clause.asked and story.doer is None and quantity.count:
        fighter = (
            referents.one(story, source, Role(prominence=3))
            if not getattr(source, "which", None) and isinstance(source, Pronoun | Thing)
            else None
        )
    if fighter is not None and fighter.is_a("Creature") and not fighter.activated and not story.actions:
        tool: Item | None = fighter
    else:
        fighter, tool = None, bring_about(story, frame, source, aims)
    to = referents.party_of(story, found) if found else None
    by = (
        referents.party(story, [tool])
        if tool is not None and source is not None and not (tool.is_spell and "deals damage equal" in tool.text)
        else None
    )
    if (
        by is not None
        and tool is not None
        and not tool.says(r"(?<!that creature )(?<!\bit )deals? ")
        and not tool.is_a("Creature")
    ):
        by = None
    measure = Happened(
        Kind.DAMAGE, to, dealer.party if dealer else None, by, tag="combat" * (quantity.kind == "combat")
    )
    amount = number_words(quantity, f"{quantity.kind} damage".strip())
    if by is not None or dealer is not None:
        subject = by or (dealer.party if dealer else Party(""))
        meaning = Meaning(
            measure, subject, "deal", amount + (f" to {to.name}" if to else ""), "damage|.", (to,) if to else ()
        )
    else:
        meaning = Meaning(measure, to or Party(amount), "be", f"dealt {amount}" if to else "dealt", "damage|.")
    meaning.chooser = dealer.name if dealer else tool.holder.name if tool else ""
    if to is not None and quantity.count and not story.actions:
        giver = Called((fighter.label,)) if fighter else THIS
        meaning.effect = DealDamage(giver, quantity.count, Called((*to.labels, *to.players)))
        if fighter is not None and quantity.kind == "combat":
            meaning.effect = CombatDamage(giver, quantity.count, Called((*to.labels, *to.players)))
    return counted(meaning, measure, quantity)


def _only_pinger(story: Story, actor: Actor) -> Phrase:
    own = [i for i in story.items if i.holder is actor and any("damage" in each.text for each in i.activated)]
    if len(own) != 1:
        raise Unclear
    return Pronoun(own[0].label)


def _commander_damage(story: Story, source: Phrase | None, quantity: Quantity, found: list[Actor | Item]) -> Meaning:
    if len(found) != 1 or not isinstance(found[0], Actor) or quantity.count is None or story.actions:
        raise Unclear
    phrase = source or Thing(noun="commander", determiner="a")
    commander = referents.one(story, phrase, Role(story.opponent(found[0]), prominence=3))
    if commander.placement is None:
        raise Unclear
    commander.placement.commander = True
    found[0].seat.commander_damage[commander.label] = quantity.count
    return Meaning(Every(()), found[0].party, "have", "taken that damage")


@MEANINGS.of("trample over")
def _gets_through(story: Story, frame: Frame) -> Meaning:
    """The attacker wants as much as possible to reach the defending player."""
    attacker = next((item for item in story.items if item.role == "attacker"), None)
    quantity = frame.subject if isinstance(frame.subject, Quantity) else frame.object() or frame.prep("for")
    if attacker is None or not isinstance(quantity, Quantity):
        raise Unclear
    recipient = frame.prep("to") or Person(story.opponent(attacker.holder).word)
    meaning = _damage(story, frame, None, quantity, recipient)
    return replace(meaning, chooser=attacker.holder.name, sought=True)


@MEANINGS.of("cause")
def _causes(story: Story, frame: Frame) -> Meaning:
    """ "Will it make them lose life?" """
    caused = frame.linked("to")
    if caused is None:
        raise Unclear
    bring_about(story, frame, tool_of(story, frame, frame.subject), [])
    inner = Frame(replace(caused.clauses[0], asked=frame.clause.asked))
    meaning = telling.mean(story, inner)
    inner.finish()
    return meaning


@MEANINGS.of("prevent")
def _prevented(story: Story, frame: Frame) -> Meaning:
    agent, damage = frame.roles()
    if not isinstance(damage, Quantity) or damage.unit != "damage" or not story.actions or damage.asked:
        raise Unclear
    if agent is not None:
        referents.things(story, agent, Role(prominence=0))
    recipient = frame.prep("to") or damage.to
    to = referents.party_of(story, referents.entities(story, recipient, Role())) if recipient else None
    return Meaning(Prevented(to), Party("the damage"), "be", "prevented", "prevent|protection")


@MEANINGS.of("put counters")
def _put_counters(story: Story, frame: Frame, quantity: Quantity) -> Meaning:
    holder = frame.prep("on|to")
    if quantity.unit != "counter" or holder is None:
        raise Unclear
    return _counters(story, frame, quantity, holder, Kind.ADD_COUNTERS)


@MEANINGS.of("remove")
def _remove_counters(story: Story, frame: Frame) -> Meaning:
    _, quantity = frame.roles()
    if not isinstance(quantity, Quantity) or quantity.unit != "counter":
        raise Unclear
    return _counters(story, frame, quantity, frame.prep("from") or Pronoun("it"), Kind.REMOVE_COUNTERS)


def _counters(story: Story, frame: Frame, quantity: Quantity, holder: Phrase | None, kind: Kind) -> Meaning:
    if holder is None:
        raise Unclear
    found = referents.entities(story, holder, Role(story.speaker, fits=roles.permanent, prominence=3))
    bring_about(story, frame, tool_of(story, frame, None), [each for each in found if isinstance(each, Item)])
    party = referents.party_of(story, found)
    if len(found) > 1:
        raise Unclear("ask about one of them at a time")
    measure = Happened(kind, party, label=quantity.kind)
    words = number_words(quantity, f"{quantity.kind} counter(s)".strip())
    meaning = Meaning(
        measure,
        party,
        "get" if kind is Kind.ADD_COUNTERS else "lose",
        words,
        "counter|loyalty|proliferate|.",
        chooser=story.speaker.name,
    )
    if quantity.kind and quantity.count and kind is Kind.ADD_COUNTERS:
        meaning.effect = PutCounters(
            (Counters(quantity.kind, quantity.count),), Called((*party.labels, *party.players))
        )
        meaning.cue = (
            r"put [\w +/-]*counters? on (target|each|it|this)|enters with" if not frame.clause.asked else meaning.cue
        )
    return counted(meaning, measure, quantity)


@MEANINGS.of("draw", "mill", "scry", "search")
def _draw(story: Story, frame: Frame) -> Meaning:
    verb = "draw" if frame.verb in ("get", "give") else frame.verb
    who, cards = frame.roles()
    if frame.objects and not referents.may_be_person(who, story):
        bring_about(story, frame, tool_of(story, frame, who), [])
        who, cards = cards, frame.object()
    party = _who(story, who)
    bring_about(story, frame, tool_of(story, frame, None), [])
    if verb in ("scry", "search"):
        if not (cards is None or isinstance(cards, Place | Quantity)):
            raise Unclear
        frame.prep("for")
        done = Happened(Kind.ACTION, player=party, label=verb)
        return Meaning(done, party, verb, cue=verb, chooser=party.players[0])
    if isinstance(cards, Quantity) and not cards.unit:
        cards = Thing(noun="card", count=cards.count, determiner=cards.asked)
    cards = cards or Thing(noun="card")
    if isinstance(cards, Thing) and cards.card is not None and not frame.clause.asked:
        drawn = referents.party(story, happenings.on_top_of_library(story, cards, referents.player(story, who)))
        moved = Happened(Kind.MOVE, drawn, origin=Zone.LIBRARY)
        effect = None if story.stop else (Draw if verb == "draw" else Mill)(len(drawn.labels))
        return Meaning(moved, party, verb, drawn.name, verb, effect=effect, chooser=party.players[0])
    if not isinstance(cards, Thing) or cards.noun != "card" or cards.kinds or cards.details:
        raise Unclear
    regular = "draw step" * (story.step is not Step.DRAW or "extra" in cards.states)
    measure = Happened(Kind.DRAW if verb == "draw" else Kind.MILL, player=party, without_tag=regular)
    if not frame.clause.asked and (frame.clause.negated or story.step is Step.DRAW):
        return Meaning(Denied(Every(())) if frame.clause.negated else Every(()), party, verb, "a card")
    meaning = Meaning(measure, party, verb, number_words(cards, "card(s)"), verb, chooser=party.players[0])
    meaning.effect = (Draw if verb == "draw" else Mill)(_stated(cards))
    return counted(meaning, measure, cards)


@MEANINGS.of("create", "make")
def _create(story: Story, frame: Frame) -> Meaning:
    if frame.objects and (isinstance(frame.objects[-1], ManaCost) or getattr(frame.objects[-1], "unit", "") == "mana"):
        return _mana(story, frame)
    if frame.verb == "make" and len(frame.objects) == 2:
        raise Unclear
    agent, tokens = frame.roles()
    if isinstance(tokens, Thing) and tokens.noun == "copy" and not story.mentions("token"):
        copies = Happened(Kind.COPY_SPELL, player=_who(story, agent) if referents.may_be_person(agent, story) else None)
        words = number_words(tokens, "copy").replace("# copy", "# of those copies")
        return counted(Meaning(copies, story.speaker.party, "get", words, "copy|storm|replicate"), copies, tokens)
    if not isinstance(tokens, Thing) or (tokens.card is not None and tokens.noun != "token") or not tokens.headed:
        raise Unclear
    by_player = not frame.passive and (agent is None or referents.may_be_person(agent, story))
    party = _who(story, agent) if by_player else None
    tool = bring_about(story, frame, tool_of(story, frame, agent), [])
    if not story.mentions("create|token|populate|investigate|amass") or (
        tokens.noun == "copy" and story.mentions(r"copy (it|that|target|this)")
    ):
        raise Unclear
    made = referents.describe(story, replace(tokens, colors=()), new_only=True)
    made = replace(made, controller=party.players[0] if party else "")
    measure = Happened(Kind.MOVE, made, destination=Zone.BATTLEFIELD, tag=Kind.CREATE_TOKEN)
    noun = made.name.removeprefix("the ").removesuffix("s" * tokens.plural)
    words = number_words(tokens, f"{noun}(s)")
    if party is None and (tool is None or frame.passive):
        return counted(Meaning(measure, Party("that"), "make", words, "create|token|."), measure, tokens)
    subject = party or referents.party(story, [tool] if tool else [])
    return counted(
        Meaning(measure, subject, "create", words, "create|token|.", chooser=party.players[0] if party else ""),
        measure,
        tokens,
    )


@MEANINGS.of("produce", "add")
def _mana(story: Story, frame: Frame) -> Meaning:
    agent, what = frame.roles()
    if what is None or not (
        isinstance(what, ManaCost) or getattr(what, "unit", "") == "mana" or getattr(what, "colors", ())
    ):
        raise Unclear
    quantity = what if isinstance(what, Quantity) else None
    types = activating.mana_types(replace(what, count=None) if quantity and not quantity.kind else what)  # type: ignore[arg-type]
    person = agent is None or referents.may_be_person(agent, story)
    phrase = (frame.prep("from|with") or getattr(what, "source", None)) if person else agent
    source = None
    if phrase is not None:
        phrase = getattr(phrase, "source", None) or phrase
        items = referents.things(story, phrase, Role(story.speaker, fits=roles.permanent, prominence=3))
        source = referents.party(story, items)
        source = replace(source, name=items[0].name) if len({item.name for item in items}) == 1 else source
        taps = items[0].is_a("Land") or any("add" in each.text.lower() for each in items[0].activated)
        if story.doer is None and not any(item.used for item in items):
            if taps:
                activating.activate(story, items[0].holder, items[0], Frame(Clause("tap")), ("mana",))
            elif not story.actions:
                bring_about(story, frame, Pronoun(items[0].label), [])
    player = _who(story, agent) if person and not frame.passive else None
    measure = ManaMade(
        Kind.ADD_MANA, player=player, source=None if person and source and story.trying is None else source, types=types
    )
    words = (
        activating.mana_words(types)
        if quantity is None or (types and not quantity.asked)
        else "#"
        if quantity.asked == "what"
        else number_words(quantity, "mana")
    )
    subject = player or source or Party("that")
    meaning = Meaning(
        measure, subject, "get" if player else "add", words, "add|mana|.", (source,) if source else (), measure
    )
    meaning.chooser = story.speaker.name
    return counted(meaning, measure, quantity) if quantity and not types else meaning
