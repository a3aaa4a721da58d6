"""Players' words for effects and deeds, each given as the plain clause that it comes to."""

from dataclasses import replace

from rules_core.english.reading.statements import fronted
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Attribute,
    Clause,
    Clauses,
    Flag,
    Linked,
    Moment,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
)
from rules_core.english.reading.verbs import Verb
from rules_core.model.terms import Step, Zone

_PLAYER = "(<who:Person> | <who:Pronoun>)"


def _is_player(who: Phrase) -> bool:
    return isinstance(who, Person) or who in (Pronoun("he"), Pronoun("they"))


@english.rule("Player", _PLAYER)
def _player(who: Phrase) -> Phrase | None:
    return who if _is_player(who) else None


def _causing(clause: Clause, form: str = "plain") -> Clause:
    return Clause("cause", form, adjuncts=(Linked("to", (clause,)),))


@english.rule("Core", f"drain+s {_PLAYER} [for <count:Number> [life]]")
def _drain(who: Phrase, count: int | None = None) -> Clause | None:
    return _causing(Clause("lose", subject=who, objects=(Quantity("life", count),))) if _is_player(who) else None


@english.rule("Core", "hurt+s <who:Person>")
def _hurt(who: Phrase) -> Clause:
    return _causing(Clause("lose", subject=who, objects=(Quantity("life"),)))


english.phrases(
    "Complement",
    {
        "free [to cast]": Clause("cost", objects=(Quantity("mana", 0),)),
        "uncounterable": Clause("counter", passive=True, mood="can", negated=True),
        "unblockable": Clause("block", passive=True, mood="can", negated=True),
        "safe | in the game": Clause("survive"),
    },
)


@english.rule("Core", "make+s <what:NP> <state:Complement>", penalty=1)
def _make_it_so(what: Phrase, state: Clause) -> Clause | None:
    """ "Make it cheaper", "make it bigger"."""
    if state.verb == "grow":
        return Clause("pump", objects=(what,))
    return _causing(replace(state, subject=what)) if state.verb in ("cost", "cost less", "cost more") else None


@english.rule("Core", "form=(keep+s | keeping) <what:NP> alive")
def _keep_alive(form: str, what: Phrase) -> Clause:
    return Clause("save", "ing" if form == "keeping" else "plain", objects=(what,))


@english.rule("Core", "(finish | finishes) <what:NP>", penalty=1)
def _finish(what: Phrase) -> Clause | None:
    return Clause("kill", objects=(what,)) if what == Pronoun("it") or as_thing(what).headed else None


@english.rule("Core", "(fall+s | come+s) off [of] <host:NP>")
def _fall_off(host: Phrase) -> Clause | None:
    """Only where the words add nothing to what it is attached to."""
    creature = as_thing(host)
    plain = creature.noun == "Creature" and creature.determiner in ("", "the") and not creature.details
    return Clause("fall off") if host == Pronoun("it") or plain else None


@english.rule("Core", "<verb:Verb> <what:NP> in", penalty=1)
def _put_in(verb: Verb, what: Phrase) -> Clause | None:
    to = (Prep("to", Place(Zone.BATTLEFIELD)),)
    return Clause("put", verb.form, objects=(what,), adjuncts=to) if verb.lemma == "put" else None


english.phrases(
    "Core",
    {
        "(cheated | snuck | put) in | cheated into play": Clause(
            "put", "past", adjuncts=(Prep("to", Place(Zone.BATTLEFIELD)),)
        )
    },
    penalty=2,
)


@english.rule("Core", "(deal+s | do | does) enough [damage] to (kill | destroy) <what:NP>", penalty=-2)
def _enough_to_kill(what: Phrase) -> Clause:
    return Clause("kill", objects=(what,))


@english.rule(
    "Core", "(wipe+s | wiped | clear+s | cleared | sweep+s) the board (with | by casting) <tool:Determined>", penalty=-2
)
def _wipe_the_board(tool: Thing) -> Clause | None:
    return None if tool.card is None else Clause("use", objects=(tool,))


@english.rule(
    "VP",
    "<clause:VP> [,] (rather than | instead of | and not) ([being | getting] (destroyed | killed) | dying"
    " | (going | being put | put) (to | into) (the | a | my | their | his | her) graveyard)",
    penalty=-2,
)
def _rather_than_dying(clause: Clause) -> Clause | None:
    """What is exiled or returned hasn't died, so that says no more."""
    return clause if clause.passive and clause.verb in ("exile", "bounce") and not clause.negated else None


@english.rule(
    "VP",
    "<clause:VP> [,] (rather than | instead of) [just | only | the (usual | normal | printed)] <other:Number>",
    penalty=-2,
)
def _rather_than_so_many(clause: Clause, other: int) -> Clause | None:
    counts = [each.count for each in clause.objects if isinstance(each, Quantity | Thing)]
    return clause if counts and counts[-1] not in (None, other) and not clause.negated else None


@english.rule("Core", "(feed+s | fed) <what:NPs> to <outlet:Determined>")
def _feed(what: Phrase, outlet: Phrase) -> Clause:
    return Clause("sacrifice", objects=(what,), adjuncts=(Prep("to", outlet),))


@english.rule("Core", "(loot+s | rummage+s | wheel+s | ramp+s) with (<tool:Determined> | <tool:Pronoun>)")
def _do_its_thing(tool: Phrase) -> Clause | None:
    return None if as_thing(tool).card is None and tool != Pronoun("it") else Clause("use", objects=(tool,))


@english.rule(
    "Core", "way=(madness | miracle | emerge | surge | spectacle | prowl | awaken | cleave) <what:NP>", penalty=2
)
def _cast_that_way(way: str, what: Phrase) -> Clause | None:
    is_card = what == Pronoun("it") or as_thing(what).card is not None
    return Clause("cast", objects=(what,), adjuncts=(Prep("for", Attribute(f"{way} cost", None)),)) if is_card else None


@english.rule("Core", "(leave+s | left) (<what:Object> behind | behind <what:Object>)")
def _leave_behind(what: Thing) -> Clause | None:
    return Clause("create", objects=(what,)) if what.card is None else None


@english.rule("Core", "(win+s) <who:Person> the game")
def _win_for(who: Phrase) -> Clause:
    return _causing(Clause("win", subject=who))


@english.rule("VP", "<clause:VP> (myself | yourself)", penalty=1)
def _in_person(clause: Clause) -> Clause | None:
    return (
        clause
        if clause.objects and clause.verb in ("cast", "kill", "destroy", "sacrifice", "exile", "control")
        else None
    )


@english.rule("Simple", "<who:Person> untap+s [(, | and) draw+s] [,] (and [then] | then) <clauses:VPs>", penalty=-3)
@english.rule("Simple", "who=(they | he | she) untap+s [,] (and [then] | then) <clauses:VPs>", penalty=-3)
def _on_their_turn(who: Phrase | str, clauses: Clauses) -> Clauses | None:
    """ "I untap and cast it" is done on my next turn."""
    if clauses[0].verb not in ("cast", "play"):
        return None
    player = Pronoun(who.replace("she", "he")) if isinstance(who, str) else who
    deeds = tuple(replace(each, subject=player, singular=False) for each in clauses)
    return fronted(Moment(None, player, next=True), deeds)


@english.rule("Statement", "<later:Simple> [,] but (first | before that) [,] <sooner:Simple>", penalty=-2)
def _but_first(later: Clauses, sooner: Clauses) -> Clauses | None:
    """Not after another player's deed, where it may mean a response."""
    same = len(later) == 1 and later[0].subject == sooner[0].subject and not later[0].mood
    return (*sooner, *later) if same and Pronoun("it") not in sooner[0].objects else None


@english.rule("VPs", "verb=(cast+s | play+s) <first:Determined> before <second:Determined>", penalty=1)
def _one_before_the_other(verb: str, first: Phrase, second: Phrase) -> Clauses:
    deed = Clause(verb.removesuffix("s"), objects=(first,))
    return deed, replace(deed, objects=(second,), adjuncts=(Flag("then"),))


@english.rule("Core", "survive+s [the | this | that] (combat | fight | attack)", penalty=-1)
def _survive_combat() -> Clause:
    return Clause("survive")


@english.rule("Complement", "set (to | at | on) <count:Number>", penalty=-1)
def _is_set_to(count: int) -> Clause:
    return Clause("be", objects=(Thing(details=(Prep("naming", Quantity("", count)),)),))


@english.rule("Complement", "down to <left:Quantity>")
def _is_down_to(left: Quantity) -> Clause | None:
    return Clause("have", objects=(left,)) if left.unit == "counter" else None


@english.rule("Core", "(aim+s | point+s) <spell:Named> at <aim:NPs>", penalty=-1)
def _aim_a_card(spell: Phrase, aim: Phrase) -> Clause:
    return Clause("use", objects=(spell,), adjuncts=(Prep("on", aim),))


@english.rule("Core", "(follow+s) (it | that) with <what:Object>")
def _follow_with(what: Phrase) -> Clause:
    return Clause("play", objects=(what,), adjuncts=(Flag("then"),))


@english.rule("Core", "(split+s | divide+s) <spell:Named> (between | among) <aims:NPs>")
def _split(spell: Phrase, aims: Phrase) -> Clause:
    return Clause("cast", objects=(spell,), adjuncts=(Linked("by", (Clause("target", "ing", objects=(aims,)),)),))


@english.rule(
    "Simple", "<owner:Owner> devotion to <color:Color> [and <other:Color>] is [only | just | at] <count:Number>"
)
def _devotion_is(owner: Phrase, color: str, count: int, other: str = "") -> Clauses:
    return (Clause("have", subject=owner, objects=(Quantity("devotion", count, color + other),)),)


@english.rule("Simple", "(i am | <who:Person> is) the one who <clauses:VPs>")
def _the_one_who(clauses: Clauses, who: Phrase | None = None) -> Clauses:
    return tuple(replace(each, subject=who or Person("you"), singular=False) for each in clauses)


english.phrases(
    "Simple",
    {"combat damage (has been | is | was) dealt": (Clause("wait", adjuncts=(Moment(Step.COMBAT_DAMAGE),)),)},
    penalty=-3,
)


@english.rule("Core", "<verb:Verb> <what:NP> from combat", penalty=-2)
def _remove_from_combat(verb: Verb, what: Phrase) -> Clause | None:
    return _causing(Clause("leave combat", subject=what), verb.form) if verb.lemma == "remove" else None
