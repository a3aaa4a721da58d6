"""Words that players use in their ordinary sense, beyond those that the rules and rulings themselves use."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each names a card only where the sentence calls for one, as in "I cast ...".
EVERYDAY_WORDS = _set(
    "abundance accelerate aggression alarm alive ambiguity anger answer anthem anticipate anybody anyone appeal arena "
    "argument armed assault assure authority backfire bad basically battery believe best better bind birds blink "
    "boardwipe boom bother bounce bound boyfriend brand brawl brother browse buddy bust busted catch cavern cedh "
    "chill chump cmc combo complicate confused confusion consume conversion correct crack crash crush crypt curiosity "
    "curious cut dad damn dangerous dawn dead defeat deliberate deliver demand denied despair dirty dismiss disrupt "
    "dork driven dt dude duh dust earth edh eject eliminate erase error etb etbs evening everyone execute explosion "
    "extract failure fall fast feed feedback fell fetch fetchland fizzle flicker flier fliers fly flyer flyers folks "
    "fork format friend furious gathering girlfriend gone good great grind guys hall hat hello help hey hi honor hoof "
    "hope husband idea illusion incoming index infinite insight insist interact interaction intervene intuition "
    "invent judge judges justice killer kitchen launch lead legacy lethal lol loot lord ltb magic market maybe mill "
    "mimic mob modern mom momentum monkey morning mtg nice nobody ok okay op opp overkill ow page panic pauper peek "
    "ping pioneer pizza playgroup please pod predict probe pull pump punishment pure push question questions rally "
    "ramp ready reality really recall recover refresh refuse reiterate reject removal research reset rethink retrieve "
    "rewind right ring rip rise road rock roommate rough ruin sac says scales scrap serve shockland sick simple "
    "sister six smash snap solemn somebody someone sorry spite stand standard stick strip struggle success supply "
    "sure sweeper swing table tear technically teeth tell thank thanks think thinks thought threat today told "
    "tomorrow tonight touch tournament trial trouble turnabout tutor twin twister untapper vanilla vial victory "
    "vintage walker warning weakness week weekend wheel wife willing wipe withdraw wonder wondering workshop worse "
    "worst wrong x yeah yes yesterday "
)

# People, unless the sentence calls for a card.
FIRST_NAMES = _set(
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
CASTING_WORDS = _set(
    "cast casting casts control controlling controls equip equips flashes named play played playing plays recast "
    "recasts resolve resolves "
)

# What follows one of these is a thing, not a player or a verb.
DETERMINERS = _set("a an another both four her his my opponents our that the their these this those three two your ")

# What comes before one of these is a player.
PLAYER_VERBS = _set(
    "activate activated activates announces cast casts chooses controls decides declares discards owns passes pays "
    "played plays responds use uses wants"
)

# Whoever has one of these is a player.
PLAYER_THINGS = _set("turn hand library graveyard life opponent team commander deck next")

# What follows one of these is the subject of a question.
AUXILIARIES = _set("can could does will would")

# What comes before one of these is a card.
CARD_VERBS = _set("counters deals destroys dies enters exiles kills makes resolves says targets triggers")
