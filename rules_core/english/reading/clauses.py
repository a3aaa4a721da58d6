"""Verb phrases. Which objects and adjuncts a verb takes is settled when the clause is understood."""

from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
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
)
from rules_core.english.reading.verbs import PARTICIPLES, Verb
from rules_core.model.terms import Step, Zone

Clauses = tuple[Clause, ...]

BE = "is | are | am | be | was | were | been | being"
_TWO_OBJECTS = frozenset({"give", "deal", "make", "get", "cost", "gain", "draw"})
_MOST_ADJUNCTS = 5
_TIMES = ("this turn", "last turn", "in response")


@english.rule("Core", "<verb:Verb> [<first:NPs>]")
def _verb(verb: Verb, first: Phrase | None = None) -> Clause:
    return Clause(verb.lemma, verb.form, objects=() if first is None else (first,), singular=verb.singular)


@english.rule("Core", "<verb:Verb> <first:NP> <second:NPs>", penalty=1)
def _verb_with_two_objects(verb: Verb, first: Phrase, second: Phrase) -> Clause | None:
    return Clause(verb.lemma, verb.form, objects=(first, second)) if verb.lemma in _TWO_OBJECTS else None


@english.rule("Core", "<verb:Verb> <first:NP> <particle:Particle>")
def _verb_with_particle(verb: Verb, first: Phrase, particle: str) -> Clause | None:
    lemma = {("tap", "down"): "tap", ("destroy", "up"): "destroy", ("get", "back"): "return"}.get((verb[0], particle))
    lemma = "return" if verb.lemma == "return" and particle == "back" else lemma
    return None if lemma is None else Clause(lemma, verb.form, objects=(first,))


english.phrases("Particle", {word: word for word in ("down", "up", "back")})


@english.rule(
    "Core", "(go | goes | went | drop+s | dropped) [down] to <life:Quantity>", "(is | am | are) down to <life:Quantity>"
)
def _down_to(life: Quantity) -> Clause | None:
    return Clause("be", adjuncts=(Prep("at", life),)) if life.unit in ("life", "") else None


@english.rule("Core", "(flash | flashes) <first:NP> back")
def _flash_back(first: Phrase) -> Clause:
    return Clause("flashback", objects=(first,))


@english.rule("Core", "(choose+s | pick+s) <first:NPs> as (the | a | its) target+s")
def _choose_as_target(first: Phrase) -> Clause:
    return Clause("target", objects=(first,))


@english.rule("Core", "(change+s | switch | redirect+s) ((the | its) target | it) [back] to <first:NP>")
def _change_target(first: Phrase) -> Clause:
    return Clause("redirect", objects=(first,))


@english.rule("Core", "(aim+s | point+s) <ability:NP> at <first:NPs>")
def _aim_at(ability: Phrase, first: Phrase) -> Clause:
    return Clause("target", objects=(first,), adjuncts=(Prep("with", ability),))


@english.rule("Core", "(put+s) in <first:NP>")
def _put_in(first: Phrase) -> Clause:
    return Clause("put", objects=(first,), adjuncts=(Prep("to", Place(Zone.BATTLEFIELD)),))


@english.rule("Core", "<verb:Verb> and resolve+s <first:NP>")
def _and_resolves(verb: Verb, first: Phrase) -> Clause:
    return Clause(verb.lemma, verb.form, objects=(first,))


@english.rule("Core", "(flash | flashes) in <first:NP>", "(flash | flashes) <first:NP> in")
def _flash_in(first: Phrase) -> Clause:
    return Clause("cast", objects=(first,))


@english.rule("Aided", "(get+s | got | is | was) <card:Named>", penalty=8)
def _card_done_to(card: Thing) -> Clause:
    """ "It gets bolted"."""
    return Clause("suffer spell", objects=(replace(card, plural=False),))


@english.rule("Core", "<card:Named> <first:NP>", penalty=6)
def _card_used_as_verb(card: Thing, first: Phrase) -> Clause:
    """ "I bolt their creature"."""
    return Clause("cast", objects=(replace(card, plural=False),), adjuncts=(Prep("on", first), Flag("as a verb")))


@english.rule("Core", "(go | goes | move | moves | proceed+s | pass | passes) [on] to <moment:Period>", penalty=-1)
@english.rule("Core", "(begin+s | start+s) <moment:Period>", "(is | are | am) (beginning | starting) <moment:Period>")
def _move_on(moment: Moment) -> Clause:
    return Clause("wait", adjuncts=(moment,))


english.phrases(
    "Core",
    {
        "(pass | passes | end+s) (the | their | my | his | her) turn": Clause(
            "wait", adjuncts=(Moment(None, next=True),)
        ),
        "(declare+s | make+s) no (blockers | blocks)": Clause("block", negated=True),
        "let+s it (through | go through)": Clause("block", negated=True),
        "(declare+s) (an attack | attackers | attacks)": Clause("attack"),
        "(win+s | won) the game": Clause("win"),
        "losing the game": Clause("lose", "ing"),
        "(lose+s | lost) the game": Clause("lose"),
        "(is | are | am) playing [a game of] (commander | edh)": Clause("play commander"),
        "(is | are | am) (playing | in) a (commander | edh) game": Clause("play commander"),
        "(is | are | am) (playing | in) [in] a (multiplayer | three-player) game": Clause("play multiplayer"),
        "let+s (it | that | everything) resolve": Clause("resolve"),
        "(fall+s | come+s) off": Clause("fall off"),
        "cascade+s": Clause("get", objects=(Quantity("trigger", kind="cascade"),)),
        "waterbend+s": Clause("activate", objects=(AbilityOf(None, ("waterbend",)),)),
        "end+s up with": Clause("get"),
        "phase+s [back] in": Clause("phase in"),
        "(is | are) removed from the stack": Clause("resolve"),
        "look+s like": Clause("look"),
        "do (that | this | so | it)": Clause("do so"),
        "use+s the stack | (go | goes) on the stack": Clause("use the stack"),
        "(have | has | get+s) priority": Clause("respond"),
        "phase+s out": Clause("phase out"),
    },
    penalty=-1,
)
english.phrases("Core", {"(is | are | am) (blocked | chumped)": Clause("block", "past", passive=True)}, penalty=-1)


@english.rule("Core", "(declare+s) <first:NPs> as [an | a] word=(attacker+s | blocker+s | attacking creature+s)")
def _declare(first: Phrase, word: str) -> Clause:
    return Clause("block" if word.startswith("block") else "attack", adjuncts=(Prep("with", first),))


@english.rule(
    "VP", "<clause:Core>", "[also | both | each | all] <clause:Aided>", "(also | both | each | all) <clause:Core>"
)
def _core(clause: Clause) -> Clause:
    return clause


@english.rule("VP", "word=(just | already | only) <clause:Core>")
def _just(word: str, clause: Clause) -> Clause:
    flag = Flag("only" if word == "only" else "this turn" if word == "just" else "already")
    return replace(clause, adjuncts=(flag,))


# Auxiliaries


def after_be(clause: Clause) -> Clause | None:
    """The clause that a participle makes with "be" or "get": passive or progressive."""
    if clause.passive or clause.mood:
        return None
    if clause.form == "past" or (clause.form == "plain" and clause.verb in PARTICIPLES):
        return replace(clause, form="plain", passive=True)
    return replace(clause, form="plain") if clause.form == "ing" else None


@english.rule("Complement", "[being] <clause:Core>", penalty=1)
def _participle(clause: Clause) -> Clause | None:
    return after_be(clause)


@english.rule("Complement", "[considered [to be]] <phrase:NPs>")
def _is_a(phrase: Phrase) -> Clause:
    return Clause("be", objects=(phrase,))


@english.rule("Complement", "word=(in | on | at | under) <phrase:NP>")
def _is_at(word: str, phrase: Phrase) -> Clause:
    return Clause("be", adjuncts=(Prep("in" if isinstance(phrase, Place) else word, phrase),))


@english.rule("Complement", "(able | allowed) to <clause:Bare>")
def _able_to(clause: Clause) -> Clause:
    return replace(clause, mood="can")


@english.rule("Complement", "(forced | required) to <clause:Bare>")
def _required_to(clause: Clause) -> Clause:
    return replace(clause, mood="must")


@english.rule("Complement", "a legal target (for | of) <tool:NP>", penalty=-2)
def _legal_target(tool: Phrase) -> Clause:
    return Clause("target", adjuncts=(Prep("by", tool),), passive=True, mood="can")


@english.rule("Complement", "going to <clause:Bare>")
def _going_to(clause: Clause) -> Clause:
    return clause


english.phrases(
    "Complement",
    {
        "out": Clause("be", adjuncts=(Prep("in", Place(Zone.BATTLEFIELD)),)),
        "tapped out": Clause("have", objects=(Quantity("mana", 0),)),
    },
)


@english.rule("Aided", f"be=({BE}) [no=(not | no longer)] [also | already | both | each] <clause:Complement>")
def _be(be: str, clause: Clause, no: str = "") -> Clause:
    form = "past" if be in ("was", "were", "been") and clause.passive else "ing" if be == "being" else "plain"
    return replace(clause, negated=bool(no), form=form, singular=be in ("is", "was"))


@english.rule("Aided", "word=(get+s | got | become+s) <clause:Core>")
def _get_done(word: str, clause: Clause) -> Clause | None:
    done = after_be(clause) if clause.form != "ing" else None
    return done and replace(done, singular=word.endswith("s"))


@english.rule("Bare", "[also] (<clause:Core> | <clause:Aided>)")
def _bare(clause: Clause) -> Clause | None:
    return replace(clause, singular=False) if clause.form == "plain" else None


@english.rule("Aided", "(has | have | had) [no=(not)] [already | just] (<clause:Core> | <clause:Aided>)", penalty=1)
def _perfect(clause: Clause, no: str = "") -> Clause | None:
    if clause.form != "past" and not (clause.verb in PARTICIPLES and clause.form == "plain"):
        return None
    return replace(clause, form="past", negated=bool(no))


@english.rule("Aided", "(do | does | did) no=(not) <clause:Bare>", "(will | would) [no=(not)] <clause:Bare>")
@english.rule("Aided", "no=(never | decline+s to | refuse+s to) <clause:Bare>", "(were | was) to <clause:Bare>")
def _do_not(clause: Clause, no: str = "") -> Clause:
    return replace(clause, negated=bool(no))


english.phrases(
    "Mood",
    {
        "can | could | get+s to | (have | has) (the option | a chance | an opportunity) to": "can",
        "must | (have | has | need+s) to": "must",
        "would like": "want",
        "(want+s | would like | wish | wishes | plan+s | intend+s) to": "want",
        "(try | tries | attempt+s) to": "try",
        "begin+s to | (decide+s | choose+s) whether [or not] to": "choose",
        "(choose+s | decide+s | opt+s | elect+s) to": "choose",
    },
)
english.phrases("Mood", {"(choose+s | decide+s) not to": "not"})


@english.rule("Aided", "<mood:Mood> [no=(not)] <clause:Bare>")
def _modal(mood: str, clause: Clause, no: str = "") -> Clause:
    if mood == "not":
        return replace(clause, negated=True)
    return replace(clause, mood=mood, negated=bool(no) or clause.negated)


@english.rule("Aided", "(choosing | chose | deciding | opting) [no=(not)] to <clause:Bare>")
def _choosing(clause: Clause, no: str = "") -> Clause:
    return replace(clause, form="ing", mood="choose", negated=bool(no))


@english.rule("Aided", "form=(choosing) [for] <subject:Pronoun> to <clause:Bare>")
@english.rule("Aided", "form=(cause+s | causing | force+s | forcing) <subject:NP> to <clause:Bare>")
@english.rule("Aided", "form=(have | has | having | make+s | making) <subject:NP> <clause:Bare>", penalty=3)
def _causing(form: str, subject: Phrase, clause: Clause) -> Clause:
    caused = Linked("to", (replace(clause, subject=subject),))
    return Clause("cause", "ing" if form.endswith("ing") else "plain", adjuncts=(caused,))


# Adjuncts

_PREPOSITIONS = (
    "with | to | on | onto | into | in | from | for | by | at | as | against | off of | off | via | due to | because of"
)
_SAME_PREPOSITION = {
    "onto": "to",
    "into": "to",
    "off of": "from",
    "off": "from",
    "via": "with",
    "due to": "from",
    "because of": "from",
}


@english.rule("Adjunct", f"[back] word=({_PREPOSITIONS}) <phrase:NPs>")
def _prepositional(word: str, phrase: Phrase) -> Adjunct:
    if isinstance(phrase, Place) and word == "on":
        word = "in"
    return Prep(_SAME_PREPOSITION.get(word, word), phrase)


@english.rule("Adjunct", "under <owner:Owner> control")
def _under_control(owner: Phrase) -> Adjunct:
    return Prep("under", owner)


@english.rule("Adjunct", "<quantity:Quantity>")
def _times(quantity: Quantity) -> Adjunct | None:
    return Prep("", quantity) if quantity.unit in ("time", "x") and quantity.count else None


english.phrases(
    "Adjunct",
    {
        "again | a second time | once more": Flag("again"),
        "tapped": Flag("tapped"),
        "untapped": Flag("untapped"),
        "face down | face-down | facedown | morphed | as a morph": Flag("face down"),
        "face up | face-up": Flag("face up"),
        "kicked": Flag("kicked"),
        "unkicked | without [the] kicker": Flag("unkicked"),
        "overloaded": Flag("overloaded"),
        "transformed": Flag("transformed"),
        "unblocked": Flag("unblocked"),
        "alone": Flag("only"),
        "attached [to it] | equipped [to it] | in (a | one) turn": Flag(""),
        "as (their | my) first land": Flag(""),
        "from there": Flag("from there"),
        "for free | without paying (its mana cost | any mana | mana)": Flag("for free"),
        "in (that | this) order": Flag("in that order"),
        "at the same time | simultaneously": Flag("together"),
        "[in] total | in all | altogether | overall | as well | too | anyway | at all | or not | exactly | left": Flag(
            ""
        ),
        "as (an additional | a) cost | as (their | my) land for [the] turn | available | open | each": Flag(""),
    },
    penalty=1,
)
english.phrases(
    "Adjunct",
    {
        "in (my | their | his | her | the) [mana] pool | floating": Flag("in pool"),
        "to (my | their) [mana] pool": Flag(""),
    },
)
english.phrases(
    "Adjunct",
    {
        "since [their | my] last turn | as (their | my) (card to discard | creature)": Flag(""),
        "(to | from) (first strike | combat) damage | normally | as (normal | usual) | like normal | instead": Flag(""),
        "(for | to pay for) (convoke | improvise | delve)": Flag(""),
    },
    penalty=-1,
)
_NO_LIBRARY = Thing(noun="card", determiner="no", details=(Prep("in", Place(Zone.LIBRARY)),))
english.phrases(
    "Adjunct",
    {
        "with an empty (library | deck)": Linked(
            "if", (Clause("have", subject=Pronoun("themselves"), objects=(_NO_LIBRARY,)),)
        )
    },
)
english.phrases("Adjunct", {"[down] to hand size": Moment(Step.CLEANUP)})
english.phrases("Adjunct", {"for ((their | my | the) turn | turn)": Flag("for the turn")})


@english.rule("Adjunct", "[by] <clause:VP>")
def _by_doing(clause: Clause) -> Adjunct | None:
    return Linked("by", (clause,)) if clause.form == "ing" and not _is_timed(clause) else None


@english.rule("Adjunct", "from <clause:VP>")
def _from_doing(clause: Clause) -> Adjunct | None:
    return Linked("from", (clause,)) if clause.form == "ing" and not _is_timed(clause) else None


@english.rule("Adjunct", "without <clause:VP>")
def _without_doing(clause: Clause) -> Adjunct | None:
    return Linked("by", (replace(clause, negated=True),)) if clause.form == "ing" and not _is_timed(clause) else None


@english.rule("Adjunct", "[in order | just] to [try (to | and) | help] <clause:VP>")
def _in_order_to(clause: Clause) -> Adjunct | None:
    return Linked("to", (clause,)) if clause.form == "plain" and not _is_timed(clause) else None


def _is_time(adjunct: Adjunct) -> bool:
    if isinstance(adjunct, Linked):
        return adjunct.word not in ("by", "to", "from")
    return isinstance(adjunct, Moment) or (isinstance(adjunct, Flag) and adjunct.word in _TIMES)


def _is_timed(clause: Clause) -> bool:
    return any(map(_is_time, clause.adjuncts))


def _after_clause(clause: Clause) -> bool:
    return bool(clause.adjuncts) and isinstance(clause.adjuncts[-1], Linked)


def _adding(clause: Clause, adjunct: Adjunct) -> Clause | None:
    if adjunct == Flag(""):
        return clause
    if (
        clause.adjuncts[-1:] == (Flag("in response"),)
        and isinstance(adjunct, Prep)
        and isinstance(adjunct.phrase, AbilityOf)
    ):
        return None
    return replace(clause, adjuncts=(*clause.adjuncts, adjunct)) if len(clause.adjuncts) < _MOST_ADJUNCTS else None


@english.rule("VP", "<clause:VP> <adjunct:Adjunct>")
@english.rule("VP", "<clause:VP> , <adjunct:Adjunct>", penalty=1)
def _modified(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return None if _after_clause(clause) else _adding(clause, adjunct)


@english.rule("VP", "<clause:VP> [,] <adjunct:Adjunct>", penalty=2)
def _modified_from_afar(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return _adding(clause, adjunct) if _after_clause(clause) else None


@english.rule("VP", "<clause:VP> [,] and [then] <adjunct:Adjunct>")
def _and_by_doing(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return _adding(clause, adjunct) if _after_clause(clause) and isinstance(adjunct, Linked) else None


@english.rule("VP", "<clause:VP> <adjunct:Time>")
@english.rule("VP", "<clause:VP> , <adjunct:Time>", penalty=3)
def _timed(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return None if adjunct == Flag("then") and clause.form == "ing" else _adding(clause, adjunct)
