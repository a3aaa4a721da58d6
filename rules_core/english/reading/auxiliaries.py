"""Tense, voice and mood: "is", "has", "gets", "can", "wants to"."""

from dataclasses import replace

from rules_core.english.reading.clauses import NO_LIBRARY
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Clause,
    Flag,
    Linked,
    Phrase,
    Place,
    Prep,
    Quantity,
)
from rules_core.english.reading.verbs import PARTICIPLES
from rules_core.model.terms import Zone

BE = "is | are | am | be | was | were | being"


def after_be(clause: Clause) -> Clause | None:
    """The clause that a participle makes with "be" or "get": passive or progressive."""
    if clause.passive or clause.mood:
        return None
    if clause.form == "past" or (clause.form == "plain" and clause.verb in PARTICIPLES):
        return None if clause.verb == "leave" else replace(clause, form="plain", passive=True)  # "Is left" remains.
    return replace(clause, form="plain") if clause.form == "ing" else None


@english.rule("Complement", "[being] <clause:Core>", penalty=1)
def _participle(clause: Clause) -> Clause | None:
    return after_be(clause)


@english.rule("Complement", "[considered [to be] | just | treated as] <phrase:NPs>")
def _is_a(phrase: Phrase) -> Clause:
    return Clause("be", objects=(phrase,))


@english.rule("Complement", "word=(in | on | at | under) <phrase:NP>")
def _is_at(word: str, phrase: Phrase) -> Clause:
    return Clause("be", adjuncts=(Prep("in" if isinstance(phrase, Place) else word, phrase),))


@english.rule(
    "Complement", "(able | allowed | permitted | free | entitled | eligible | ready | available) to <clause:Bare>"
)
def _able_to(clause: Clause) -> Clause:
    return replace(clause, mood="can")


@english.rule("Complement", "(unable | forbidden) to <clause:Bare>")
def _unable_to(clause: Clause) -> Clause:
    return replace(clause, mood="can", negated=True)


@english.rule("Complement", "(about | planning | hoping | looking | trying | attempting) to <clause:Bare>")
def _about_to(clause: Clause) -> Clause:
    return replace(clause, mood="want")


@english.rule("Complement", "(forced | required | obligated | obliged) to <clause:Bare>")
def _required_to(clause: Clause) -> Clause:
    return replace(clause, mood="must")


@english.rule("Complement", "stuck <clause:Core>")
def _stuck_doing(clause: Clause) -> Clause | None:
    return replace(clause, form="plain", mood="must") if clause.form == "ing" and clause.objects else None


@english.rule("Complement", "a (legal | valid) target (for | of) <tool:NP>", penalty=-2)
def _legal_target(tool: Phrase) -> Clause:
    return Clause("target", adjuncts=(Prep("by", tool),), passive=True, mood="can")


@english.rule("Aided", "(is | am | are) [just] (going | supposed) to <clause:Bare>")
@english.rule("Predicate", "(going | supposed) to <clause:Bare>")
def _going_to(clause: Clause) -> Clause:
    return clause


english.phrases(
    "Complement",
    {
        "out": Clause("be", adjuncts=(Prep("in", Place(Zone.BATTLEFIELD)),)),
        "out of cards | decked": Clause("have", objects=(NO_LIBRARY,)),
        "gone": Clause("leave"),
        "around | left [over | standing | alive]": Clause("be", adjuncts=(Prep("in", Place(Zone.BATTLEFIELD)),)),
        "tapped out | out of mana": Clause("have", objects=(Quantity("mana", 0),)),
    },
)


@english.rule(
    "Aided", f"be=({BE}) [no=(not | no longer)] [also | already | both | each | all | then] <clause:Complement>"
)
def _be(be: str, clause: Clause, no: str = "") -> Clause | None:
    if be in ("was", "were") and clause.mood == "want":
        return None  # What somebody was about to do may never have been done.
    form = "past" if be in ("was", "were") and clause.passive else "ing" if be == "being" else "plain"
    return replace(clause, negated=bool(no) != clause.negated, form=form, singular=be in ("is", "was"))


@english.rule("Aided", f"be=({BE}) (later | subsequently | eventually) <clause:Complement>")
def _be_later(be: str, clause: Clause) -> Clause | None:
    return _be(be, replace(clause, adjuncts=(Flag("then"), *clause.adjuncts)))


@english.rule("Aided", "word=(get+s | got | getting | gotten | become+s) <clause:Core>")
def _get_done(word: str, clause: Clause) -> Clause | None:
    done = after_be(clause) if clause.form != "ing" else None
    return done and replace(
        done, form={"getting": "ing", "gotten": "past"}.get(word, "plain"), singular=word.endswith("s")
    )


@english.rule("Bare", "[also | just | then | instead] (<clause:Core> | <clause:Aided>)")
def _bare(clause: Clause) -> Clause | None:
    return replace(clause, singular=False) if clause.form == "plain" else None


@english.rule(
    "Done", "[word=(already | just | only just | yet | also | since | previously)] (<clause:Core> | <clause:Aided>)"
)
def _done(clause: Clause, word: str = "") -> Clause | None:
    if clause.form != "past" and not (clause.verb in PARTICIPLES and clause.form == "plain" and not clause.singular):
        return None
    if (word, clause.verb) == ("already", "trigger"):
        return None  # What set it off isn't told, so it would trigger afresh.
    done = replace(clause, form="past", adjuncts=(Flag("this turn"),) * word.endswith("just") + clause.adjuncts)
    return _beforehand(done) if word in ("already", "previously") else done


def _beforehand(clause: Clause) -> Clause:
    """What a player had already done comes ahead of what has been told."""
    is_deed = clause.verb in ("cast", "play", "activate", "use") and not (clause.passive or clause.adjuncts)
    return replace(clause, adjuncts=(Flag("beforehand"),)) if is_deed else clause


@english.rule("Done", "(decided | chosen | opted) (not to | to not) <clause:Bare>")
def _decided_not_to(clause: Clause) -> Clause:
    return replace(clause, form="past", negated=True)


@english.rule("Done", "[already | previously] been <clause:Complement>", penalty=1)
def _been(clause: Clause) -> Clause:
    return replace(clause, form="past")


@english.rule("Aided", "word=(has | have | had) [no=(not | never)] <clause:Done>", penalty=1)
def _perfect(word: str, clause: Clause, no: str = "") -> Clause:
    return replace(_beforehand(clause) if word == "had" and not no else clause, negated=bool(no) != clause.negated)


@english.rule("Bare", "have <clause:Done>", penalty=1)
def _would_have(clause: Clause) -> Clause | None:
    """What somebody would have done, they didn't do."""
    return (
        None if clause.verb in ("cast", "play", "activate", "use", "attack", "block") else replace(clause, form="plain")
    )


@english.rule("Aided", "(end+s | ended | wind+s) up <clause:Core>", "(end+s | ended | wind+s) up <clause:Aided>")
@english.rule("Aided", "(keep+s [on] | continue+s) <clause:Core>", penalty=2)
def _end_up(clause: Clause) -> Clause | None:
    return replace(clause, form="plain") if clause.form == "ing" else None


@english.rule("Aided", "(do | does | did | will | would | should) [no=(not | no longer | never)] <clause:Bare>")
@english.rule("Aided", "(manage+s | managed | happen+s | proceed+s | proceeded | continue+s | ought) to <clause:Bare>")
@english.rule(
    "Aided",
    "((go | goes) ahead and | (go | goes) on to) <clause:Bare>",
    "no=(fail+s to | failed to | declined to) <clause:Bare>",
)
@english.rule("Aided", "no=(never | decline+s to | refuse+s to) <clause:Bare>", "(were | was) to <clause:Bare>")
def _do_not(clause: Clause, no: str = "") -> Clause | None:
    return None if no and clause.negated else replace(clause, negated=bool(no) or clause.negated)


@english.rule("Aided", "(go | goes | went) to <clause:Bare>", penalty=-1)
def _go_to(clause: Clause) -> Clause | None:
    return None if clause.verb in ("attack", "exile") and not clause.objects else clause


@english.rule("Aided", "(start+s | begin+s) [(off | out | the turn | my turn)] by <clause:Core>", penalty=-3)
def _start_by(clause: Clause) -> Clause | None:
    return _end_up(clause)


@english.rule("Aided", "(no longer | never) <clause:Core>")
def _no_longer(clause: Clause) -> Clause:
    return replace(clause, negated=True)


@english.rule("Aided", "did <clause:Bare>", "(decided | chose | opted | elected) to <clause:Bare>")
def _did(clause: Clause) -> Clause:
    return replace(clause, form="past")


english.phrases(
    "Mood",
    {
        "can | could | may | get+s to | (have | has | get+s) (the (option | ability | chance)"
        " | a chance | an opportunity | time) to": "can",
        "must | (have | has | had | need+s | needed) to": "must",
        "(want+s | wanted | would (like | love) | wish | wishes | plan+s | intend+s | hope+s) to": "want",
        "would like": "want",
        "(try | tries | tried | attempt+s | attempted) to | try and": "try",
        "begin+s to | (decide+s | choose+s) whether [or not] to": "choose",
        "(choose+s | decide+s | opt+s | elect+s) to": "choose",
    },
)
english.phrases("Mood", {"(choose+s | chose | decide+s | decided | opt+s | elect+s) (not to | to not)": "not"})


@english.rule("Aided", "<mood:Mood> [no=(not | no longer)] <clause:Bare>")
def _modal(mood: str, clause: Clause, no: str = "") -> Clause | None:
    if mood == "not":
        return replace(clause, negated=True)
    if clause.negated and mood in ("can", "must"):
        return None  # "Can choose not to" is not "can't".
    return replace(clause, mood=mood, negated=bool(no) or clause.negated)


@english.rule("Aided", "get+s to <clause:Bare>", penalty=-2)
def _gets_to_live(clause: Clause) -> Clause | None:
    """These aren't things that one chooses to do."""
    return clause if clause.verb in ("survive", "stay", "resolve", "trigger") else None


@english.rule("Aided", "(do | does) (anything | something) to <clause:Bare>", penalty=-2)
def _do_anything_to(clause: Clause) -> Clause | None:
    return clause if clause.verb in ("stop", "prevent", "save") else None


@english.rule("Aided", "(let+s | allow+s) <what:NP> [to] resolve")
def _let_resolve(what: Phrase) -> Clause:
    return Clause("wait", adjuncts=(Linked("after", (Clause("resolve", subject=what),)),))


@english.rule("Aided", "(choosing | deciding | opting) [no=(not)] to <clause:Bare>")
def _choosing(clause: Clause, no: str = "") -> Clause:
    return replace(clause, form="ing", mood="choose", negated=bool(no))


@english.rule("Aided", "form=(choosing) [for] <subject:Pronoun> to <clause:Bare>")
@english.rule(
    "Aided", "form=(cause+s | caused | causing | force+s | forced | forcing | get+s) <subject:NP> to <clause:Bare>"
)
@english.rule("Aided", "form=(have | has | having | make+s | made | making) <subject:NP> <clause:Bare>", penalty=3)
def _causing(form: str, subject: Phrase, clause: Clause) -> Clause:
    caused = Linked("to", (replace(clause, subject=subject),))
    return Clause("cause", "ing" if form.endswith("ing") else "plain", adjuncts=(caused,))


@english.rule("Aided", "form=(make+s | making) <subject:NP> unable to <clause:Bare>")
def _disabling(form: str, subject: Phrase, clause: Clause) -> Clause:
    return _causing(form, subject, replace(clause, mood="can", negated=True))
