"""A verb with its objects. Which objects and adjuncts a verb takes is settled when the clause is understood."""

from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Flag,
    Linked,
    Moment,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
)
from rules_core.english.reading.verbs import PARTICIPLES, Verb
from rules_core.model.terms import Zone

NO_LIBRARY = Thing(noun="card", determiner="no", details=(Prep("in", Place(Zone.LIBRARY)),))
_TWO_OBJECTS = frozenset({"give", "deal", "make", "get", "cost", "gain", "draw", "create", "lose", "save"})
_PHRASAL = {
    ("tap", "down"): "tap", ("get", "back"): "return", ("return", "back"): "return", ("put", "back"): "return",
    ("bounce", "back"): "bounce", ("kill", "off"): "kill", ("take", "out"): "kill", ("play", "out"): "play",
    ("put", "down"): "play", ("pump", "up"): "pump", ("find", "up"): "find", ("search", "up"): "find",
    ("sacrifice", "off"): "sacrifice", ("exile", "away"): "exile", ("destroy", "out"): "destroy",
}  # fmt: skip


@english.rule("Core", "<verb:Verb> [<first:NPs>]")
def _verb(verb: Verb, first: Phrase | None = None) -> Clause:
    return Clause(verb.lemma, verb.form, objects=() if first is None else (first,), singular=verb.singular)


@english.rule("Core", "<verb:Verb> <first:NP> <second:NPs>", penalty=1)
def _verb_with_two_objects(verb: Verb, first: Phrase, second: Phrase) -> Clause | None:
    noun = as_thing(second)
    if noun.noun and not (noun.determiner or noun.count or noun.plural or noun.owner or noun.card is not None):
        return None  # "A Vampire token" is one phrase.
    return Clause(verb.lemma, verb.form, objects=(first, second)) if verb.lemma in _TWO_OBJECTS else None


@english.rule("Core", "<verb:Verb> <first:NP> particle=(down | up | back | off | out | away | in)")
def _verb_with_particle(verb: Verb, first: Phrase, particle: str) -> Clause | None:
    lemma = _PHRASAL.get((verb.lemma, particle))
    return None if lemma is None else Clause(lemma, verb.form, objects=(first,), singular=verb.singular)


@english.rule(
    "Core",
    "form=(bring+s | brought | bringing | blow+s | blew | set+s | finish"
    " | finishes) <first:NP> particle=(back | up | off)",
)
def _only_with_particle(form: str, first: Phrase, particle: str) -> Clause | None:
    lemma = {"br back": "return", "bl up": "destroy", "se off": "trigger", "fi off": "kill"}.get(
        f"{form[:2]} {particle}"
    )
    return None if lemma is None else Clause(lemma, "ing" if form == "bringing" else "plain", objects=(first,))


@english.rule("Core", "form=(bring+s | brought | bringing) [back] <first:NP> [back] (to | onto | into) <place:Place>")
def _bring_to(form: str, first: Phrase, place: Place) -> Clause:
    return Clause("put", "ing" if form == "bringing" else "plain", objects=(first,), adjuncts=(Prep("to", place),))


@english.rule(
    "Core",
    "moves=(go | goes | went | drop+s | dropped | fall+s) [down | up] to <life:Quantity>",
    "(is | am | are | was) (down to | sitting (at | on)) <life:Quantity>",
)
def _down_to(life: Quantity, moves: str = "") -> Clause | None:
    return (
        Clause("be", adjuncts=(Prep("at", life), *[Flag("then")] * bool(moves))) if life.unit in ("life", "") else None
    )


@english.rule("Core", "<verb:Verb> <first:NP> [up] (with | using) <tool:NP>", penalty=-2)
def _done_with(verb: Verb, first: Phrase, tool: Phrase) -> Clause | None:
    """ "Pump it with…" says no more than that the card is used on it."""
    if verb.lemma != "pump":
        return None
    return Clause("use", verb.form, objects=(tool,), adjuncts=(Prep("on", first),), singular=verb.singular)


@english.rule("Core", "form=(hit+s | hitting | touch | touches | reach | reaches) <place:Place>", penalty=-2)
def _hit_a_zone(form: str, place: Place) -> Clause:
    arrival = Clause("enter", "ing" if form == "hitting" else "plain")
    return arrival if place.zone is Zone.BATTLEFIELD else replace(arrival, verb="go", adjuncts=(Prep("to", place),))


@english.rule(
    "Core", "(say+s | read+s) (<_:Quoted> | <_:Verb> | <_:Verb> <what:Determined> | <_:Determined>)", penalty=2
)
def _says(_: object, what: Thing | None = None) -> Clause | None:
    """What a card says."""
    return Clause("say") if all(as_thing(each).card is None for each in (_, what)) else None


@english.rule("Core", "(declare+s | declared) no (blockers | blocks) (against | for | on) <attacker:NP>", penalty=-3)
def _leave_unblocked(attacker: Phrase) -> Clause:
    return Clause("block", objects=(attacker,), negated=True)


@english.rule("Core", "(flash | flashes) <first:NP> back")
def _flash_back(first: Phrase) -> Clause:
    return Clause("flashback", objects=(first,))


@english.rule(
    "Core", "<verb:Verb> <first:NPs> as (the | a | its | my | their) target+s [(of | for) <tool:NP>]", penalty=-2
)
def _choose_as_target(verb: Verb, first: Phrase, tool: Phrase | None = None) -> Clause | None:
    adjuncts = (Prep("with", tool),) if tool else ()
    return Clause("target", verb.form, objects=(first,), adjuncts=adjuncts) if verb.lemma == "choose" else None


@english.rule("Core", "(change+s | switch | redirect+s) ((the | its) target | it) [back] to <first:NP>")
def _change_target(first: Phrase) -> Clause:
    return Clause("redirect", objects=(first,))


@english.rule("Core", "(aim+s | point+s) <ability:NP> [back] at <first:NPs>")
def _aim_at(ability: Phrase, first: Phrase) -> Clause:
    return Clause("target", objects=(first,), adjuncts=(Prep("with", ability),))


@english.rule(
    "Core", "(put+s | cheat+s | sneak+s) (in | into play) <first:NP>", "(cheat+s | sneak+s) <first:NP> (in | into play)"
)
def _put_in(first: Phrase) -> Clause:
    return Clause("put", objects=(first,), adjuncts=(Prep("to", Place(Zone.BATTLEFIELD)),))


@english.rule("Core", "<verb:Verb> and (resolve+s | resolved) <first:NP>")
def _and_resolves(verb: Verb, first: Phrase) -> Clause:
    return Clause(verb.lemma, verb.form, objects=(first,))


@english.rule("Core", "word=(flash | flashes | flashed | flashing) (<first:NP> in | (in | out) <first:NP>)", penalty=-2)
def _flash_in(word: str, first: Phrase) -> Clause:
    form = {"flashed": "past", "flashing": "ing"}.get(word, "plain")
    return Clause("cast", form, objects=(first,), adjuncts=(Flag("flashed"),))


@english.rule("Aided", "(get+s | got | is | was | (has | have) been) <card:Named>", penalty=8)
@english.rule("Aided", "(eat+s | ate) (a | an) <card:Named>", "(run+s | ran) into [a | an] <card:Named>")
def _card_done_to(card: Thing) -> Clause:
    """ "It gets bolted"."""
    return Clause("suffer spell", objects=(replace(card, plural=False),))


@english.rule("Core", "<card:Named> <first:NP>", penalty=6)
def _card_used_as_verb(card: Thing, first: Phrase) -> Clause:
    """ "I bolt their creature"."""
    return Clause("cast", objects=(replace(card, plural=False),), adjuncts=(Prep("on", first), Flag("as a verb")))


@english.rule("Core", "<card:Named>", penalty=9)
def _card_as_whole_verb(card: Thing) -> Clause | None:
    """ "She fogs"."""
    return Clause("cast", objects=(replace(card, plural=False),), singular=True) if card.plural else None


@english.rule(
    "Core", "<card:Named> (in | out) <first:Object>", "<card:Named> <first:NP> (in | out | into play)", penalty=6
)
def _card_that_puts_in(card: Thing, first: Phrase) -> Clause:
    """ "I vial in a creature"."""
    how = (Prep("to", Place(Zone.BATTLEFIELD)), Prep("with", replace(card, plural=False)))
    return Clause("put", objects=(first,), adjuncts=how)


@english.rule("Core", "(keep+s | kept) <first:NP> from <doing:VP>", penalty=-2)
def _keep_from(first: Phrase, doing: Clause) -> Clause | None:
    return Clause("stop", objects=(first,), adjuncts=(Linked("from", (doing,)),)) if doing.form == "ing" else None


@english.rule("Core", "<card:Named> in response", penalty=6)
def _card_in_response(card: Thing) -> Clause:
    return Clause("cast", objects=(replace(card, plural=False),), adjuncts=(Flag("in response"),))


@english.rule("Core", "form=(beat+s | beating) <first:Person> (down | up)")
def _beat_down(form: str, first: Phrase) -> Clause:
    return Clause("attack", "ing" if form == "beating" else "plain", objects=(first,))


@english.rule("Core", "(go | goes | move | moves | proceed+s | pass | passes) [on] to <moment:Period>", penalty=-1)
@english.rule("Core", "(begin+s | start+s) <moment:Period>", "(is | are | am) (beginning | starting) <moment:Period>")
def _move_on(moment: Moment) -> Clause:
    return Clause("wait", adjuncts=(moment,))


english.phrases(
    "Core",
    {
        "(pass | passes | passed | end+s | ended) [the | their | my | his | her] turn": Clause(
            "wait", adjuncts=(Moment(None, next=True),)
        ),
        "(declare+s | declared | make+s) no (blockers | blocks)": Clause("block", negated=True),
        "(declare+s | declared | make+s) no (attackers | attacks)": Clause("attack", negated=True),
        "let+s (it | them) (through | go through | go unblocked)": Clause("block", negated=True),
        "(declare+s) (an attack | attackers | attacks)": Clause("attack"),
        "(win+s | won) the game": Clause("win"),
        "winning the game": Clause("win", "ing"),
        "(go | goes | went) unblocked": Clause("block", negated=True, passive=True),
        "(pass | passes) priority | (do | does) nothing [else]": Clause("wait"),
        "(have | has) no (response+s | answer) | (do | does) not (respond | do anything [else])": Clause("wait"),
        "(have | has) (enough | plenty of | lots of | the) mana [available | open] [to pay [for (it | that)]]": Clause(
            "wait"
        ),
        "(run+s | ran | (have | has) run) out of cards [in (my | his | her | their) (library | deck)]": Clause(
            "have", objects=(NO_LIBRARY,)
        ),
        "tap+s out": Clause("have", objects=(Quantity("mana", 0),)),
        "losing the game": Clause("lose", "ing"),
        "(lose+s | lost) the game": Clause("lose"),
        "(is | are | am | was | were) playing [a game of] (commander | edh)": Clause("play commander"),
        "(is | are | am | was | were) (playing | in) a (commander | edh) game": Clause("play commander"),
        "(is | are | am) (playing | in) [in] a (multiplayer | three-player) game": Clause("play multiplayer"),
        "let+s (it | that | everything) resolve": Clause("resolve"),
        "(fall+s | come+s) off": Clause("fall off"),
        "cascade+s": Clause("get", objects=(Quantity("trigger", kind="cascade"),)),
        "waterbend+s": Clause("activate", objects=(AbilityOf(None, ("waterbend",)),)),
        "(end+s | ended | wind+s) up with": Clause("have"),
        "phase+s [back] in": Clause("phase in"),
        "(is | are) removed from the stack": Clause("resolve"),
        "look+s like": Clause("look"),
        "(do | does) (that | this | so | it)": Clause("do so"),
        "use+s the stack | (go | goes) on the stack": Clause("use the stack"),
        "(have | has | get+s) priority": Clause("respond"),
        "phase+s out": Clause("phase out"),
    },
    penalty=-1,
)
english.phrases("Core", {"(is | are | am) (blocked | chumped)": Clause("block", "past", passive=True)}, penalty=-1)


@english.rule("VP", "[also | both | each | all | instead | eventually | at least] (<clause:Core> | <clause:Aided>)")
def _core(clause: Clause) -> Clause:
    return clause


@english.rule("Core", "successfully <clause:Core>")
def _successfully(clause: Clause) -> Clause | None:
    """To cast something successfully is more than to cast it."""
    told = clause.form != "plain" or clause.singular
    return clause if told or clause.verb not in ("cast", "play", "activate", "use", "attack") else None


@english.rule("VP", "word=(just | already | only) <clause:Core>")
def _just(word: str, clause: Clause) -> Clause:
    if word == "just" and clause.form != "past" and (clause.verb not in PARTICIPLES or clause.singular):
        return clause  # "Merely".
    flag = Flag("only" if word == "only" else "this turn" if word == "just" else "already")
    return replace(clause, adjuncts=(flag, *clause.adjuncts))


@english.rule("VP", "time=(immediately | later | previously | first | subsequently) (<clause:Core> | <clause:Aided>)")
def _adverb_first(time: str, clause: Clause) -> Clause:
    word = {"immediately": "now", "previously": "already", "first": "first"}.get(time, "then")
    return replace(clause, adjuncts=(Flag(word), *clause.adjuncts))


@english.rule("Core", "<verb:Verb> (and | then | and then) <second:Verb> <first:NPs>", penalty=4)
def _both_done_to(verb: Verb, second: Verb, first: Phrase) -> Clause | None:
    """ "Play and crack it" is "crack it", done to something just played."""
    if verb.lemma not in ("cast", "play") or not isinstance(first, Thing) or verb.form != second.form:
        return None
    arrival = Linked("after", (Clause(verb.lemma, "ing", objects=(first,)),), fronted=True)
    return Clause(second.lemma, second.form, objects=(Pronoun("it"),), adjuncts=(arrival,))


@english.rule(
    "Core",
    "<verb:Verb> <count:Number> (for | as) [the value of] x",
    "<verb:Verb> x (as | to be) <count:Number>",
    penalty=-2,
)
def _value_for_x(verb: Verb, count: int) -> Clause | None:
    return Clause("choose", verb.form, objects=(Quantity("x", count),)) if verb.lemma in ("choose", "pay") else None


@english.rule(
    "Core",
    "<verb:Verb> <first:NPs> as [an | a] word=(attacker+s | blocker+s"
    " | attacking creature+s) [(for | of | against) <other:NP>]",
    penalty=-3,
)
def _declare(verb: Verb, first: Phrase, word: str, other: Phrase | None = None) -> Clause | None:
    if verb.lemma not in ("declare", "assign", "use"):
        return None
    lemma = "block" if word.startswith("block") else "attack"
    return Clause(lemma, verb.form, objects=(other,) if other else (), adjuncts=(Prep("with", first),))


english.token("Quoted", lambda token: token.startswith("quote_") or None)
