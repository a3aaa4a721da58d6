"""Words that players use in their ordinary sense, beyond those that the rules and rulings themselves use."""

from rulings.text import word_set

# Each names a card only where the sentence calls for one, as in "I cast ...".
EVERYDAY_WORDS = word_set(
    "abundance abzan accelerate accident aggression alarm alive ambiguity analysis anger animal answer anthem "
    "anticipate anybody anyone appeal approach arena argument armed assault assure audience authority azorius backfire "
    "bad bant basically battery beater believe best better bills bind birds birthday blink boardwipe boom boros bother "
    "bounce bound boundary boyfriend brand brawl breakdown brother browse buddy buff business bust busted cantrip "
    "catch cavern cedh challenge champions children chill chump classics cmc collision column combo communicate "
    "complicate compound confident conflict confused confusion constant consume contract controversy conversation "
    "conversion correct cousin crack crash crisis crush crypt culture curiosity curious cut dad damn dangerous "
    "daughter daughters dawn dead debate decent defeat delete deliberate delirium deliver demand denied despair "
    "development dilemma dimir dirty discovery dismiss dispute disrupt dork download draft driven driver dt dude dudes "
    "duh dust earth edh edict eject eliminate emergency enemy engine erase error esper etb etbs evaluation evening "
    "everybody everyone excuse execute explanation explosion extract failure fall fame farewell farm fast father fatty "
    "favorite favorites feed feedback fell fetch fetchland finals firebreathing fizzle flicker flier fliers fly flyer "
    "flyers folk folks followers fork format fortune fraction fresh friend furious gathering girlfriend glance golgari "
    "gone good great grind grixis grounded gruul guy guys hall hat hate hello help hey hi holder honor hoof hope "
    "humble husband idea illusion incident incoming index infinite insight insist interact interaction interest "
    "intervene intuition invent izzet jeskai judge judges jund justice kid kids killer king kings kitchen launch lead "
    "leader league leap legacy lethal lifetime lock logic lol loophole loot lord ltb lucky magic mardu market mass "
    "masses maybe measures mill mimic mob modern mom moment momentum monkey morning mouth mtg mystery naya nephew nice "
    "nobody odds ok okay op opp ordinary orzhov outcome overcome overkill ow page panic pauper peek ping pioneer pizza "
    "platform playgroup please pod poster predict prerelease privilege probe profit project pull pump punishment pure "
    "push puzzle question questions rally ramp rationale reaction reader ready reality really reanimate reasoning "
    "recall recognition recover refresh refuse reiterate reject remote removal research reset rethink retrieve rewind "
    "right ring rip rise rival road roast rock rocks roommate roster rough ruin sac sample saw says scales scenario "
    "scrap season seasons selesnya serve server shocking shockland shop shrink shrinks sick simic simple sister "
    "sisters six sleep slight smash snap solemn somebody someone son sorry speakers spite stand standard stick store "
    "strategy strip strong struggle students success sultai supply sure surprise sweeper swing table tear technically "
    "teeth tell temur thank thanks theory think thinks thought thread threat threaten today told tomorrow tonight "
    "touch tournament transfer trial trick tricks trouble turnabout tutor twin twister ultimate uncle untapper vanilla "
    "verdict vial victim victory vintage vision walker warning weakness week weekend wheel wife wild willing wipe "
    "withdraw wonder wondering workshop worse worst writer wrong x yeah yes yesterday "
)

# People, unless the sentence calls for a card.
FIRST_NAMES = word_set(
    "aaron abby abigail ace ada adam addison adeline adrian adriana agatha aiden aisha alan alena alex alexander "
    "alexi alexis ali alice alicia alistair allie amalia amanda amber amelia amy ana andrew andy angela angus anna "
    "anne annie anthony anya april arabella aria ariel arjun aron arthur ash ashley astor audrey august augusta "
    "aurelia aurora autumn ava avery axel aya ayla baxter beatrix ben benjamin berta bess bessie beth bill billy bob "
    "brad bria brian bruce bruna bruno carl carla carlos carmen carol casey cass catherine cecil cecily chandler "
    "charles charlie chloe chris claire clara clement clive connor craig dan daniel danny darcy darien darwin dave "
    "david dean denise derek diana dina dion donna dorothea doug edgar edward elena eli eliza ella ellie elmar eloise "
    "elsa emil emily emma ennis eric erica erik ernie esther ethan eva evelyn evin ezra farid felix finn fiona "
    "florian frank fred fynn gabriel gale gary george gina grace greg gregor greta gus hakim hamza hanna hannah "
    "harald harry hazel helga henry holly hope hunter ian ignacio irma isaac ivy jack jacob jake james jan jane jared "
    "jas jason jeff jen jennifer jenny jens jeremy jess jessica jill jim joe joel johan johann john johnny jolene jon "
    "jordan joseph josh joshua judith julia julie june justin kai kairi karen kate katie keith kellan kelly ken kevin "
    "killian kim king kira kyle kyler larry laura lauren lena leo leonardo liam lila lilah lily linda linden lisa "
    "lucius lucy luke lulu lyla mabel maeve magnus mai maja malcolm malik marcus mari maria mark martha marvin mary "
    "matt matthew max maximus maya megan melissa michael michelle mike mila miriam missy moira molly myra nadia nancy "
    "naomi natalie nathan ned neil nia nick nico nicole niko nils nina noah nolan nora norman nyla octavia oliver "
    "olivia olle oscar oskar owen pat patrick paul peter phil phoebe preston quinn rachel raphael raul rebecca renata "
    "rex rhoda rhys richard rick rob robert rocco ron rosa rose rowan roxanne ruby ryan sally sam samantha sami "
    "sandra sara sarah saskia scott sean shaun sierra simon sophia sophie stephen steve steven susan tasha taylor ted "
    "terry thomas tiago tiana tim timmy tina tobias toby todd tom tony tyler veronica victor victoria vincent violet "
    "will william wilson winter zach zara zoe zuri "
)

# What follows one of these is a card.
CASTING_WORDS = word_set(
    "cast casting casts control controlling controls equip equips flashes named play played playing plays recast "
    "recasts resolve resolves "
)

# What follows one of these is a thing, not a player or a verb.
DETERMINERS = word_set(
    "a an another both four her his my opponents our that the their these this those three two your "
)

# What comes before one of these is a player.
PLAYER_VERBS = word_set(
    "activate activated activates announces cast casts chooses controls decides declares discards owns passes pays "
    "played plays responds use uses wants"
)

# Whoever has one of these is a player.
PLAYER_THINGS = word_set("turn hand library graveyard life opponent team commander deck next")

# What follows one of these is the subject of a question.
AUXILIARIES = word_set("can could does will would")

# What comes before one of these is a card.
CARD_VERBS = word_set("counters deals destroys dies enters exiles kills makes resolves says targets triggers")
