"""More of players' words for deeds, where the plain clause has another shape: "tap and sacrifice it", "pick it up"."""

import re
from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Clause,
    Clauses,
    Flag,
    Group,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    members,
)
from rules_core.english.reading.verbs import Verb
from rules_core.model.abilities import Keyword


@english.rule("Core", "<first:Verb> and <second:Verb> <what:Determined>", penalty=-2)
def _tap_and_sacrifice(first: Verb, second: Verb, what: Thing) -> Clause | None:
    """Both together are the cost of its own ability."""
    if (first.lemma, second.lemma) != ("tap", "sacrifice") or what.card is None or first.form != second.form:
        return None
    return Clause("activate", first.form, objects=(what,), singular=first.singular)


@english.rule("Core", "(make+s | produce+s | add+s) <color:Color>", penalty=-2)
def _make_a_color(color: str) -> Clause:
    return Clause("produce", objects=(Quantity("mana", kind=color),))


@english.rule("Core", "pick+s (up <what:Determined> | (<what:Determined> | <what:Pronoun>) [back] up)")
def _pick_up(what: Phrase) -> Clause | None:
    """Another player's card might be picked up in other senses."""
    if as_thing(what).owner not in (None, Person("you")):
        return None
    return Clause("return", objects=(what,))


@english.rule("Core", "(come+s | came) (off | out of) suspend")
def _come_off_suspend() -> Clause:
    return Clause("come off suspend")


@english.rule(
    "Simple",
    "the last [time] counter (comes off [of] | is removed from) <what:NP>",
    "i remove the last time counter from <what:NP>",
    penalty=-3,
)
def _last_time_counter(what: Phrase) -> Clauses:
    return (replace(_come_off_suspend(), subject=what),)


english.phrases("Core", {"(fail+s | failed) to find": Clause("find", objects=(Pronoun("nothing"),))}, penalty=-3)


@english.rule("Core", "<card:Named> (for | into) <found:NPs>", penalty=7)
def _card_that_finds(card: Thing, found: Phrase) -> Clause | None:
    """ "I tutor for it", with the tutor's name as the verb."""
    if not all(as_thing(each).headed for each in members(found)):
        return None
    purpose = Linked("to", (Clause("find", objects=(found,)),))
    return Clause("use", objects=(replace(card, plural=False),), adjuncts=(purpose,))


@english.rule("Simple", "i <card:Named> [<time:Time>]", penalty=10)
def _card_as_my_whole_verb(card: Thing, time: Adjunct | None = None) -> Clauses | None:
    if isinstance(time, Linked):
        return None
    return (Clause("cast", subject=Person("you"), objects=(card,), adjuncts=tuple(filter(None, [time]))),)


@english.rule("Aided", "let+s (<subject:Pronoun> | <subject:Determined> | <subject:Person>) <clause:Bare>", penalty=3)
def _letting(subject: Phrase, clause: Clause) -> Clause | None:
    if clause.verb == "resolve" or clause.mood or clause.negated:
        return None
    return Clause("cause", adjuncts=(Linked("to", (replace(clause, subject=subject),)),))


@english.rule("Core", "take+s <keyword> away from <holder:NP>", "(strip+s | remove+s) <keyword> from <holder:NP>")
def _take_away(keyword: Keyword, holder: Phrase) -> Clause:
    losing = Clause("lose", subject=holder, objects=(Thing(keywords=(keyword,)),))
    return Clause("cause", adjuncts=(Linked("to", (losing,)),))


@english.rule(
    "Core",
    "<verb:Verb> [the | its] (echo | cumulative upkeep | upkeep) [cost] [(on | for | of) <what:NP>]",
    "<verb:Verb> <what:Owner> (echo | cumulative upkeep | upkeep) [cost]",
    penalty=-1,
)
def _pay_the_upkeep(verb: Verb, what: Phrase | None = None) -> Clause | None:
    trigger = Prep("for", AbilityOf(what, ("upkeep", "triggered")))
    return Clause("pay", verb.form, adjuncts=(trigger,), singular=verb.singular) if verb.lemma == "pay" else None


@english.rule("VPs", "<before:VPs> [,] (and then | then | followed by) <what:Determined> <how:Adjunct>", penalty=-1)
def _then_cast_another(before: Clauses, what: Thing, how: Adjunct) -> Clauses | None:
    """ "I cast one spell, then another with X = 4": that is said of the second alone."""
    last = before[-1]
    about_x = isinstance(how, Prep) and isinstance(how.phrase, Quantity) and how.phrase.unit == "x"
    if last.verb not in ("cast", "play") or last.adjuncts or last.negated or last.passive or not about_x:
        return None
    return (*before, replace(last, objects=(what,), adjuncts=(how,)))


@english.rule("Adjunct", "for the win")
def _for_the_win() -> Adjunct:
    return Linked("to", (Clause("win"),))


@english.rule("Core", "<verb:Verb> <what:NP> (up | back up | back over)", penalty=-1)
def _turn_up(verb: Verb, what: Phrase) -> Clause | None:
    is_turning = verb.lemma == "turn"
    return Clause("turn", verb.form, objects=(what,), adjuncts=(Flag("face up"),)) if is_turning else None


@english.rule("Core", "level+s <what:NP> up")
def _level_up(what: Phrase) -> Clause:
    return Clause("level up", objects=(what,))


@english.rule("Core", "(give+s | gave) (away <what:Object> | <what:NP> away)")
def _give_away(what: Phrase) -> Clause:
    return Clause("give", objects=(Person("opponent"), what))


@english.rule("Core", "mill+s (<who:Person> | <who:Pronoun>) [for] <count:Number> [card+s]", penalty=-2)
def _mill_them(who: Phrase, count: int) -> Clause:
    milling = Clause("mill", subject=who, objects=(Thing(noun="card", count=count, plural=count > 1),))
    return Clause("cause", adjuncts=(Linked("to", (milling,)),))


@english.rule("Core", "drain+s for <count:Number> [life]")
def _drain_for(count: int) -> Clause:
    losing = Clause("lose", subject=Person("opponent"), objects=(Quantity("life", count),))
    return Clause("cause", adjuncts=(Linked("to", (losing,)),))


@english.rule("VP", "<clause:VP> (itself | himself | herself)", penalty=2)
def _it_of_all_things(clause: Clause) -> Clause | None:
    """ "When it enters itself" only stresses the subject."""
    return clause if clause.verb in ("enter", "die") and not clause.passive else None


@english.rule("VP", "<clause:VP> if (able | it is able [to] | it can | possible)")
def _if_able(clause: Clause) -> Clause | None:
    return clause if clause.verb in ("attack", "block") and clause.mood == "must" else None


@english.rule("Adjunct", "for <doing:VP>", penalty=2)
def _for_doing(doing: Clause) -> Adjunct | None:
    """ "A token for casting that spell"."""
    if doing.form != "ing" or doing.verb not in ("cast", "play", "sacrifice", "cycle", "discard") or not doing.objects:
        return None
    return Linked("when", (replace(doing, form="plain", subject=Person("you")),))


@english.rule("Nominal", "<power:Power> <thing:Word>")
def _of_that_power(power: int, thing: Thing) -> Thing | None:
    having = Prep("having", Group((Quantity("power", power),)))
    return replace(thing, details=(having,)) if thing.noun and thing.card is None else None


english.token("Power", lambda token: int(token[:-6]) if re.fullmatch(r"\d{1,2}-power", token) else None)


@english.rule("Core", "(have | has) <what:Determined> (untapped | open)", penalty=-2)
def _have_untapped(what: Thing) -> Clause | None:
    return Clause("control", objects=(replace(what, states=(*what.states, "untapped")),)) if what.headed else None


@english.rule("Core", "<verb:Verb> <what:NP> to <cause:Ability>", penalty=-1)
def _lose_to(verb: Verb, what: Phrase, cause: Phrase) -> Clause | None:
    if verb.lemma != "lose" or not isinstance(what, Quantity):
        return None
    return Clause("lose", verb.form, objects=(what,), adjuncts=(Prep("from", cause),), singular=verb.singular)
