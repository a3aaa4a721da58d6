"""Everyday verb phrases, each with the plainer words that it is read as."""

from rules_core.english.reading.synonyms import same_verb

# What becomes of a creature or a spell
same_verb(
    {
        "bite (the dust | it), kick the bucket, buy the farm, go (to its death | belly up), meet its (end"
        " | demise)": "die",
        "make it (through | out) [alive], pull through, come out alive, live to (see | fight) another day": "survive",
        "survive the turn, escape (death | unscathed | unharmed), avoid (death | destruction | dying)": "survive",
        "head (to | for | into) <a>, make (it | its way) (to | into) <a>, land in <a>": "go to <a>",
        "get countered (for (having no | lack of | lacking) [a] [legal] target+s | on resolution"
        " | by the [game] rules)": "fizzle",
        "fail to resolve for lack of [a] [legal] target+s": "fizzle",
        "keep playing, stay in the game": "survive",
        "stop existing": "cease to exist",
        "get hurt": "take damage",
        "transform back, flip back": "transform",
        "deal (its | their) (first-strike | first strike) damage": "deal combat damage in the first strike step",
        "pick up a +1/+1 counter": "get a +1/+1 counter",
        "fall victim to <a>, succumb to <a>, get caught (in | by) <a>": "die to <a>",
        "become free": "cost 0 mana",
        "suffer from summoning sickness": "have summoning sickness",
        "accomplish anything, achieve anything, make (a | any) difference": "do anything",
    },
    penalty=-3,
)

# What one card does about another
same_verb(
    {
        "take care of <a>, do away with <a>, dispose of <a>, dispatch <a>, eliminate <a>": "get rid of <a>",
        "finish <a> off, slay <a>, clear (out"
        " | away) <a>, polish off <a>, polish <a> off, do <a> in, knock off <a>, fry <a>": "kill <a>",
        "shut <a> (down | off), switch off <a>, turn <a> off, neutralize <a>, thwart <a>, foil <a>": "stop <a>",
        "keep <a> from (working | doing (anything | its thing)), stop <a> from (working"
        " | doing (anything | its thing))": "stop <a>",
        "interfere with <a>, mess with <a>, impact <a>, influence <a>, have (an | any) impact on <a>": "affect <a>",
        "play (well | nicely | nice) with <a>, go well with <a>, work well with <a>": "work with <a>",
        "avoid <a>, evade <a>, sidestep <a>, slip past <a>, sneak past <a>, work through <a>": "get around <a>",
    },
    penalty=-3,
)

# What a player does
same_verb(
    {
        "throw <a> at <b>, hurl <a> at <b>, fire <a> at <b>, launch <a> at <b>, lob <a> at <b>, sling"
        " <a> at <b>": "use <a> on <b>",
        "go after <a> with <b>, burn <a> with <b>, blast <a> with <b>, nail <a> with <b>, smack <a>"
        " with <b>": "use <b> on <a>",
        "make use of <a>, take advantage of <a>, employ <a>, utilize <a>": "use <a>",
        "deploy <a>, bring out <a>, plop down <a>, jam <a>, windmill slam <a>": "play <a>",
        "throw <a> in front of <b>, put <a> in front of <b>, stick <a> in front of <b>": "block <b> with <a>",
        "send <a> (into the red zone | into combat | in to attack), turn <a> sideways": "attack with <a>",
        "take back <a>, steal back <a>, steal <a> back": "steal <a>",
        "regain control of <a>, get control of <a> back": "control <a>",
        "concede the game": "concede",
        "take [any] (trample | excess) damage, take the (trample | excess) damage": "take combat damage",
        "keep control of <a>, retain control of <a>, hang on to <a>, hold on to <a>": "keep <a>",
        "leave <a> (at home | home | back on defense)": "control <a>",
        "have no mana (left over | to spare | left | open | available)": "have 0 mana",
        "have <a> and (plenty of | lots of | ample) [spare] mana [available | open | to spare]": "have <a>",
        "dredge <a> back": "dredge <a>",
        "count as a draw": "count as drawing a card",
        "take the hit, let (it | them | the attack) (connect | hit (me | him | her))": "do not block",
        "get through unblocked, get in unblocked": "go unblocked",
        "have no way (to (save | stop | answer) it | of (saving | stopping | answering) it | to respond)": "do nothing",
        "get (the | my | a | his | her | their) (draw | card draw)": "draw",
        "get (the | my | a) scry": "scry",
        "get (the | my) (lifegain | life gain)": "gain life",
    },
    penalty=-3,
)
