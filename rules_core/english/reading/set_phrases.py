"""Set phrases for times, manners and states, each with the plainer words that it is read as."""

from rules_core.english.reading.synonyms import same_as

# These say only what is assumed in any case, or why the player bothers.
_IDLE = (
    "for its (normal | regular | full | printed | usual) [mana] cost | the (normal | usual | regular) way",
    "one after (another | the other) | letting each [one] resolve [first] | between them",
    "for the first time [this game]",
    "with (plenty of | lots of | enough | ample) mana [available | open | to spare]",
    "with no response+s [from (my opponent | anyone | them | him | her)] | for no good reason",
    "[along] with (the rest | everything else) | like the rest",
    "(without | with no) (any trouble | trouble | a problem | problem+s | issue+s) | no problem",
    "for (good measure | fun | some reason | value) | just (because | in case) | out of spite",
    "if i (want | wish | choose) [to] | (during | in) all [of] (this | that)",
)

same_as("Adjunct", dict.fromkeys(_IDLE, "normally"), penalty=1)
same_as(
    "Adjunct",
    {
        "as a miracle": "for its miracle cost",
        "as a prototype": "for its prototype cost",
        "with <a> as (the | its) target+s | (directed | aimed | pointed) at <a>": "targeting <a>",
        "with the (help | aid | assistance) of <a> | (by way | courtesy) of <a>": "with <a>",
        "fused": "with fuse",
        "down to seven [cards]": "to hand size",
    },
    penalty=-1,
)
same_as("Adjunct", {"[back] on top": "to the top of the library"}, penalty=2)
same_as(
    "Complement",
    {
        "(protected | shielded) from <a> | (unaffected | untouched) by <a>"
        " | (resistant | impervious) to <a>": "safe from <a>",
        "a (legal | valid) (choice | option) for <a>": "a legal target for <a>",
        "(fine | alright | all right | unharmed | unscathed)": "safe",
        "(a goner | history)": "dying",
        "in control of <a> | the (proud owner | controller) of <a>": "controlling <a>",
        "effective against <a>": "affecting <a>",
        "an answer (to | for) <a>": "getting rid of <a>",
        "a (legal | valid) blocker (for | against) <a>": "able to block <a>",
        "a (legal | valid) attacker": "able to attack",
        "a mana ability (that | which) ((nobody | no one) can | my opponent can not) respond to": "a mana ability",
        "castable": "able to be cast",
        "targetable": "able to be targeted",
        "counterable": "able to be countered",
        "blockable": "able to be blocked",
    },
    penalty=-3,
)
same_as(
    "Detail",
    {
        "(that | which) (has been | is | was) (turned | made) into a creature": "that is animated",
        "(that | which) has become a creature": "that is animated",
        "going | running | up and running": "out",
    },
    penalty=-1,
)
same_as(
    "Person",
    {"my (adversary | rival | foe) | the (guy | person | player) i am (playing | facing) [against]": "my opponent"},
)
same_as(
    "Simple",
    {
        "<a> (is | becomes | was | became) the target of <b>": "<a> is targeted by <b>",
        "(on my side [of the (board | table | battlefield | field)] | among my (creatures | permanents)) (is"
        " | are) <a>": "i control <a>",
        "<a> (is | are) under my control": "i control <a>",
        "<a> (is | are) under my opponent 's control": "my opponent controls <a>",
        "i [have] (managed to get | got | gotten) <a> (onto the battlefield | into play | out)": "i control <a>",
        "i am (playing | up) against (an opponent | someone | a player | a friend) (with | who has"
        " | who controls) <a>": "my opponent has <a>",
        "(nothing | nobody | no one | no creature) blocks [it | them]": "my opponent does not block",
        "my opponent 's response is <a>": "my opponent responds with <a>",
        "my response is <a>": "i respond with <a>",
        "(blockers | blocks) (are | have been | were) declared": "it is the declare blockers step",
        "(attackers | attacks) (are | have been | were) declared": "it is the declare attackers step",
        "<a> (has | have) <b> on": "<a> is wearing <b>",
    },
    penalty=-3,
)
same_as(
    "Time",
    {
        "(this | that) time [around]": "then",
        "(before | ahead of) (regular | normal) [combat] damage [is dealt]": "after first strike damage",
        "(after | once) (regular | normal) [combat] damage [is dealt | has been dealt]": "after combat damage",
        "(after | once) (first-strike | (its | the) (first-strike | first strike)) damage [is dealt"
        " | has been dealt]": "after first strike damage",
        "(after | once) (no blocks | no blockers) [are declared]": "after my opponent does not block",
        "in [a | our | my] (commander | edh) [game] | in a game of (commander | edh)": "if we are playing commander",
        "the turn after that | on the following turn | come next turn": "next turn",
        "with (my | an) (library | deck) empty": "if my library is empty",
        "before my end step": "before the end of turn",
        "(when | once | after) the (dust | smoke) (settles | clears | has settled | has cleared)": "in the end",
        "(after | once) (everything | all) is said and done"
        " | at the end of (the day | all this | it all)": "in the end",
        "before i have to (give | hand) it back": "before the end of turn",
        "without anything on the stack | (with | on | onto) an empty stack": "with nothing on the stack",
        "in the (face | presence) of <a>": "despite <a>",
        "(in reply | in answer | as an answer | as a reaction | in reaction) [to (that | this | it)]": "in response",
        "(following | subsequent to) (that | this) | (a bit | a little | a moment | some time) later": "then",
        "at (some | a later) point (this | that | in the) turn": "then",
        "as (of now | things stand) | at present | for the moment": "right now",
        "after (the | that | its) trigger+s": "once the trigger resolves",
        "after all [of] (this | that)": "in the end",
    },
    penalty=-1,
)
same_as(
    "Wh",
    {
        "what amount of damage": "how much damage",
        "what amount of life": "how much life",
    },
)
same_as(
    "Word",
    {
        "double-striking | double-strike": "double strike",
        "first-striking | first-strike": "first strike",
        "trampling": "trample",
        "lifelinking": "lifelink",
        "deathtouching": "deathtouch",
    },
)
