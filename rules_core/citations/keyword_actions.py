"""Rules 700 to 701: number, fingerprint, gist."""

RULES = """
700.2a 2a1a7e85 Modes are chosen while casting or activating, and an illegal mode can't be.
700.2b dc677285 A trigger's modes are chosen as it goes on the stack.
700.2d 3fb1ce81 A mode is chosen only once, unless the spell says otherwise.
700.3 a08ad0fe Some effects sort objects into piles for a while.
700.4 9f823bad To die is to go from the battlefield to a graveyard.
700.5 cb778f67 Devotion counts a colour's symbols in the mana costs of a player's permanents.
701.3a def62b13 Attaching moves an Aura or Equipment onto something that it can legally be on.
701.3b d3a096a3 An attempt to attach to something illegal does nothing.
701.3d ad143aec Unattached Equipment stays on the battlefield.
701.6a 8410bdce A countered spell or ability leaves the stack with no effect.
701.6b cbf32471 The costs of a countered spell or ability aren't refunded.
701.8a 708a5bdc Destroying puts a permanent into its owner's graveyard.
701.8b c4516796 Only "destroy", lethal damage and deathtouch destroy. Other ways of dying don't.
701.9a 5c7379b1 Discarding puts a card from the hand into the graveyard.
701.12a 25e5a7e5 An exchange happens completely or not at all.
701.12c 698403e9 Exchanging life totals is each player gaining or losing the difference.
701.12g 78c178ce Exchanging two numbers makes each what the other was.
701.13a 6a5edc68 Exiling moves an object to exile from wherever it is.
701.14a 8919577b Creatures that fight each deal damage equal to their power to the other.
701.14b 7af44346 If either fighter is gone or isn't a creature, neither deals damage.
701.14c bfa7ff80 A creature that fights itself takes double its power.
701.15a 4e5bf2b5 Goading lasts until the goading player's next turn.
701.16a 5ed2f7f8 Investigating creates a Clue.
701.17a d15fa6af Milling moves cards from the top of the library to the graveyard.
701.18a 97159400 Playing a land is a special action, taken from the hand in one's own main phase.
701.19a dd38a274 Regenerating sets up a shield against the next destruction this turn.
701.19b 137c2a09 A static ability that regenerates does so every time.
701.19c 6818f040 "Can't be regenerated" makes shields not apply, though they can still be made.
701.20a bd305581 Revealing shows a card to everyone without moving it.
701.20e 81f5a9f1 Looking shows a card to one player only.
701.21a b49b0a8a You can sacrifice only your own permanents, and it isn't destruction.
701.22a 2bebce22 Scrying sorts the top cards between the top and the bottom of the library.
701.23a 9188c113 Searching looks through a whole zone for a card that fits.
701.23b 6475abba You may fail to find a described card in a hidden zone.
701.23f fd946933 searching only part of a zone still counts as searching it
701.24a 8243c2e5 Shuffling leaves the order unknown to everyone.
701.25a 14cdb6a1 Surveilling sorts the top cards between the top of the library and the graveyard.
701.26a 9f1211ef Only an untapped permanent can be tapped.
701.26b 4c8ef7e4 Only a tapped permanent can be untapped.
701.27a e05ce070 Transforming turns a double-faced permanent to its other face.
701.27c c6ded859 A permanent that isn't double-faced ignores being told to transform.
701.27d df0459fd A permanent can't transform into an instant or sorcery face.
701.27f 143565e8 A permanent's ability doesn't transform it if it has transformed since that ability was stacked.
701.30a bae574a2 To clash, reveal your top card and leave it on top or put it on the bottom.
701.30d a46eeeb2 The highest mana value revealed wins a clash; a tie has no winner.
701.34a 5a4c09f9 Proliferating adds one of each counter already there to whatever you choose.
701.35a 13c6931c A detained permanent can't attack, block or use activated abilities until your next turn.
701.36a 0f6e9d2a Populating copies one of your creature tokens.
701.37a 2f8be05d Monstrosity adds its counters and the designation only if it isn't monstrous yet.
701.38a 3e7d4024 Players vote in turn order, each for one of the options.
701.39a a686ea56 Bolster puts its counters on your creature with the least toughness.
701.40a d352ee56 A manifested card enters face down as a nameless 2/2.
701.40b fe5763c6 A manifested creature card can be turned face up for its mana cost.
701.40g 24ca99f7 A manifested instant or sorcery is revealed but stays face down.
701.44a 4744733f Exploring reveals the top card: a land goes to hand, anything else earns a +1/+1 counter.
701.46a f6106d89 Adapt adds its counters only if there are no +1/+1 counters already.
701.47a 3153ec88 Amass grows an Army you control, creating one first if need be.
701.48a 93ecd23f Learning is discarding to draw, or fetching a Lesson from outside the game.
701.50a 3ac14379 Conniving is drawing then discarding, with a +1/+1 counter for a nonland discard.
701.53a dca4172d Incubating creates an Incubator token with that many +1/+1 counters.
701.54a daf56533 When the Ring tempts you, you pick a creature as your Ring-bearer.
701.54c aadf0b65 The Ring is an emblem that gains an ability each time it tempts you.
701.56a e731b8af Time travel adds or removes one time counter on each thing that you choose.
701.57a 6b5bfe64 Discover digs to a cheap enough nonland card, to cast for free or put in hand.
701.59a ff8e9af5 Collecting evidence exiles at least that much total mana value from your graveyard.
701.60a d847edda A creature stays suspected until it leaves or an effect clears it.
701.61a 74fdff16 Foraging costs three cards exiled from your graveyard, or a Food.
701.62a e79e66b2 Manifest dread manifests one of the top two cards and bins the other.
701.63a b496b2bc Enduring gives that many +1/+1 counters, or a Spirit token of that size.
701.65a 6940b4ba Airbending exiles a card, which its owner may then cast for {2}.
701.66a 8b0a13db Earthbending makes a land a hasty creature with counters, which returns if it dies or is exiled.
701.67a 1e611351 Each generic mana of a waterbend cost can be paid by tapping your artifact or creature.
701.67b c6499a1b Tapping pays for no more than the generic mana of the waterbend part, however the total changes.
701.68a a5a750e8 Blighting puts -1/-1 counters on a creature of your own.
701.70a 469d8d9b Recruiting is drawing then discarding, with a Soldier token for a nonland discard.
"""
