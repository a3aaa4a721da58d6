"""What people write around a question: where it came up, that they are puzzled, and who thinks what."""

from dataclasses import replace

from rules_core.english.reading import markers
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Clause, Clauses, Person, Phrase, Thing

_GAME = (
    "(a | an | our | my | the | one) [recent | casual | friendly | last | local | weekly] "
    "(game | match | draft | tournament | event | prerelease | game store | store | game night) [of magic]"
)
_COMPANY = (
    "(my | a | our | some) (friend+s | buddy | brother | sister | wife | husband | son | roommate | playgroup | group)"
)
english.phrases(
    "Occasion",
    dict.fromkeys(
        (
            f"(in | at | during) ({_GAME} | fnm | [my | our | the] lgs | friday night magic)",
            "last (night | week | weekend | friday) | yesterday | today | tonight | recently | this (weekend | week)",
            "the other (day | night) | a (few days | while) ago | over the weekend | earlier today",
            "(on | in) (arena | mtgo | magic online) | online | in (standard | modern | legacy | pioneer | limited)",
        ),
        (),
    ),
)
english.phrases(
    "Chat",
    dict.fromkeys(
        (
            "[i have | here is | just | this (is | may be | might be)] [a | an | one | another] [quick | simple | dumb"
            " | stupid | noob | newbie | weird | silly | basic | easy | odd | strange] "
            "[rules | rule] question [for you | here]",
            "(here | this) is (the | my | a | our) (situation | scenario | setup | deal | problem | board [state])",
            "(here | this) is what happened | (the | my) (situation | scenario | setup) is [this | as follows]",
            "situation | scenario | my question is [this] | (just | i want) to (be sure | make sure | check | confirm)",
            "to (clarify | be clear) | just (checking | curious | wondering | to clarify) | out of curiosity",
            "[(this | a | an) [interesting | odd | weird] (situation | question | interaction) | this | that | it | "
            "something] came up",
            "this happened [to me]",
            f"(we | {_COMPANY} [and i] | me and {_COMPANY}) (had | have | got into | (are | were | is) having) "
            "(a | an) [little | big | small | rules] (argument | disagreement | debate | dispute | discussion | bet)"
            " [(about | over) (this | that | it)]",
            f"(we | {_COMPANY} [and i] | me and {_COMPANY}) (disagree+s | disagreed | argued | (are"
            " | were) arguing | (can | could) not agree)"
            " [(about | over | on) (this | that | it | this one)]",
            "(i am | i was | we are | we were) [a (bit | little) | so | very | pretty] "
            "(confused | unsure | not sure | curious | stumped | lost | puzzled) [(about | by) (this | that) | here]",
            "(i | we) ((am | are | was | were) not sure | (do | did) not (know | understand)) "
            "how (this | that | it) (works | worked)",
            "i am [pretty | fairly | very] new [to (magic | the game | mtg)] | i am a (new player | beginner)",
            "(sorry | apologies) if this (is (obvious | basic) | has been (asked | answered) [before])",
            "(i | we) (am | are | was | were) (building | brewing | working on | putting together) a [new] deck",
            "new player here | sorry (if | for) (this is a | the) (dumb | stupid | silly | basic | noob) question",
            "[(can | could) you [please]] (help [me | us] [out] | settle (this | it | a bet | an argument) [for us])",
            "[i] love (the | your) (column | site | bot) | (long time | long-time"
            " | longtime) reader [, first time writer]",
            "(that | this | it) can not be (right | true) [, can it] | (that"
            " | this) is (nonsense | crazy | ridiculous)",
            "here is (a | an) (weird | odd | fun | tricky | tough | easy | quick | interesting | good) one | quick one",
            "i [just] (want | wanted) to (be sure | make sure | check | confirm | double-check | double check)",
            f"({_COMPANY} | we) (is | are | was | were) (split | divided | torn"
            " | stumped) [(on | about | over) this [one]]",
            "(i | we) (was | were | am | are) at (fnm"
            " | (a | the | my | our) (lgs | prerelease | draft | tournament | store))",
            "(we | i) (could not | can not) (figure (this | it) out | find (a ruling | an answer))"
            " | there was no judge",
            "(this | it) (keeps coming up | comes up a lot | has been bugging me) | i should know this",
            "[i] hope (this | that) makes sense | bear with me | (just | only) (making sure | double-checking)",
            "i [just | recently] (started playing | came back to | got back into | returned to) [magic"
            " | the game] [again]",
            "far , so good | here is (where it gets (tricky | weird | complicated)"
            " | the (catch | tricky part | thing))",
            "i hope (so | not) | say (yes | no) | the (game | match) (depends | depended) on (it | this)",
            "(i | we) (was | were | am | are) not sure what (to do | happens | should happen | happened)",
            "[we played it that way , but] i am not (so | too | entirely) sure"
            " | (it | that) seems like it should [not]",
            "what is the deal | settle (this | a bet | an argument) | i have always wondered"
            " | i (forget | can not remember)",
            "any help (is | would be) appreciated | i (hope | am hoping) you can help | i need [some] help",
            "(that | this | it) (seems | sounds | feels) (wrong | odd | weird | broken | too good to be true)",
            "(that | this | it) does not (seem | sound | feel) right",
            "[and] why [or why not] | if (so | not) [,] (why [not] | how) | how (so | come) | why (is that | not)",
            f"((i | we) (was | were | am | are) playing | {_COMPANY} and i (were | are) playing) [{_GAME} | magic]"
            f" [(with | against) {_COMPANY}]",
        ),
        (),
    ),
    penalty=-3,
)


@english.rule("Chat", "<_:Chat> <where:Occasion>", "<where:Occasion> [,] <_:Chat>")
def _on_some_occasion(where: Clauses, _: Clauses = ()) -> Clauses:
    return _ + where


@english.rule(
    "Chat",
    "i (am | was) (building | brewing | working on | putting together) (a | an | my) [new] <topic:Named> deck",
    "i (am | was) (building | brewing) (a deck (around | with) | around) <topic:Determined>",
    "i am (trying to (understand | figure out) | [a (bit | little)] confused (by | about)) <topic:Determined>",
    "i am (thinking (about | of) | considering) (putting | adding | playing | running) <topic:Determined>"
    " [(in | to) my [commander | edh] deck]",
    "i ([just | recently] (added | put) | have | run | play) <topic:Determined> (in | to | into) my (commander"
    " | edh) deck",
    "i [just | recently] added <topic:Determined> to my deck",
    "i [just | recently] (opened | pulled | bought | picked up | traded for) <topic:Determined>",
)
def _new_to_them(topic: Thing) -> Clauses | None:
    return None if topic.card is None else (Clause(markers.TOPIC, objects=(replace(topic, determiner=""),)),)


@english.rule("Chat", "<chat:Chat> (about | regarding | on | with | concerning | involving) <topic:NPs>", penalty=2)
def _about(chat: Clauses, topic: Phrase) -> Clauses | None:
    return None if chat else (Clause(markers.TOPIC, objects=(topic,)),)


# Opinions

english.phrases(
    "Pundit",
    {
        "i": Person("you"),
        f"he | she | they | someone | somebody | everyone | people | {_COMPANY} | (a"
        " | the | our) judge | arena": Person("opponent"),
        "(my | the | an) (opponent+s | opp) | (one | some | all) of my (friends | opponents)": Person("opponent"),
        "(another | the other) player | a (friend | buddy) of mine": Person("opponent"),
        "(everyone | someone | somebody | people | (the | a) (judge | guy | player)) (at | in) (the | my | our)"
        " (table | store | shop | lgs | pod | group | playgroup)": Person("opponent"),
    },
)
english.token("Pundit", lambda token: Person("opponent") if token.startswith("player_") else None)
_SAY = (
    "say+s | said | think+s | thought | claim+s | claimed | insist+s | insisted"
    " | believe+s | believed | argue+s | argued"
    " | (tell+s | told) (me | us | him | her | them) | heard | read | figure+s | figured | guess | assumed | reckon+s"
    " | (am | is | are | was | were) (saying | claiming | thinking | arguing | assuming | guessing | told | telling me"
    " | [pretty | fairly | quite] (sure | certain) | convinced | under the impression) | have (heard | been told)"
    " | would (think | assume | say) | keeps (saying | telling me) | maintain+s | assume+s | ruled"
)
_STAND_IN = "(i | he | she | it | they | that) (can | could | do | does | did | will | would | should | is | am | are)"


@english.rule("Opinion", f"<who:Pundit> [always] ({_SAY}) [that] <clauses:Statement>")
@english.rule("Opinion", "according to <who:Pundit> [,] <clauses:Statement>")
@english.rule(
    "Opinion",
    "(my (understanding | guess | thinking) is | it seems [to me] | i take it) [that | like] <clauses:Statement>",
)
@english.rule("Opinion", f"<who:Pundit> ({_SAY}) [that] (yes | no | so | not | otherwise)", penalty=-3)
@english.rule(
    "Opinion", "<who:Pundit> (disagree+s | disagreed | (do | does | did) not (think so | agree | believe me))"
)
def _opinion(who: Phrase | None = None, clauses: Clauses = ()) -> Clauses:
    return (Clause(markers.SAYS, subject=who or Person("you")), *clauses)


@english.rule("Opinion", "<who:Pundit> (do | does | did) not (think | believe) [that] <clauses:Statement>")
def _doubt(who: Phrase, clauses: Clauses) -> Clauses | None:
    return _opinion(who, (replace(clauses[0], negated=not clauses[0].negated),)) if len(clauses) == 1 else None


_RIGHT = "(right | correct)"
english.phrases(
    "Prompt",
    {
        "(is | was) (that | this | it | my (assumption | understanding | reading)) (right | correct | true | so"
        " | accurate | the case"
        " | how (it | that | this) works)": (Clause(markers.AGREES),),
        f"(am | was) i {_RIGHT} [(about | on) (that | this) | here] | (do i have"
        " | did i get) (that | this | it) right": (Clause(markers.AGREES, subject=Person("you")),),
        "(am | was) i (wrong | mistaken)": (Clause(markers.AGREES, subject=Person("you"), negated=True),),
        f"(who | which [one] [of us]) (is | was) {_RIGHT} [here] | which is it": (
            Clause(markers.AGREES, subject=Person("who")),
        ),
        "right | correct | yes | true | yeah | is not that right": (Clause(markers.TAG),),
        "(do | does | did | will | would | is | are | can | should) not (i | he | she | it | they | that)": (
            Clause(markers.TAG),
        ),
        "(do | does | did | will | would | is | are) (i | he | she | it | they)": (Clause(markers.REALLY),),
        "how (does | would | will | should) (this | that | it) [all] (work | go) [exactly]"
        " | what is the (ruling | verdict)"
        " | [(can | could) you [please]] (explain | clarify) [this | that] | what gives | then what | what then"
        " | what do the rules say | how do (they | these [two] [cards] | the two) interact": (Clause(markers.EXPLAIN),),
    },
)


@english.rule(
    "Prompt", "(is | are | was | were) <who:Pundit> word=(right | correct | wrong | mistaken) [about (that | this)]"
)
def _are_they_right(who: Phrase, word: str) -> Clauses:
    return (Clause(markers.AGREES, subject=who, negated=word in ("wrong", "mistaken")),)


@english.rule(
    "Prompt", "<_:Prompt> [,] or (not | (am i | is he | is she | are they) (right | wrong | missing something))"
)
def _right_or_not(_: Clauses) -> Clauses:
    return (Clause(markers.AGREES, subject=Person("who")),)


@english.rule(
    "Opinion", f"<who:Pundit> ({_SAY}) [that] (he is | she is | they are | i am | that is) (wrong | mistaken)"
)
def _contradiction(who: Phrase) -> Clauses:
    return _opinion(who)


@english.rule("Opinion", f"<who:Pundit> ({_SAY}) [that] {_STAND_IN} [no=(not)]", penalty=-3)
def _echo(who: Phrase, no: str = "") -> Clauses:
    """ "I say that it doesn't" takes its verb from another opinion."""
    return (Clause(markers.SAYS, subject=who, negated=bool(no), mood=markers.ECHO),)
