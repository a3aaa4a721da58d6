"""Rule 702: number, fingerprint, gist."""

RULES = """
702.2 fd270b52 Deathtouch
702.2b ce2695f4 Any damage from a deathtouch source destroys a creature.
702.2c dd99f93f When combat damage is assigned, 1 from a deathtouch source counts as lethal.
702.2e 99657bc1 A source that has left still has deathtouch if it had it last.
702.3b c698148a Defender stops a creature from attacking.
702.4 907b4c5f Double strike
702.4b 5fc54ddb A double striker deals damage in both combat damage steps.
702.4c a4456a92 Losing double strike after the first damage step forfeits the second hit.
702.5a 4dfb6540 Enchant says what an Aura can target and be attached to.
702.6a b0af2e45 Equip is an activated ability that attaches to your creature, at sorcery timing.
702.7 f7132d1a First strike
702.7b f6d16242 First strikers deal their damage in an earlier combat damage step than the rest.
702.7c f2fdf63c Gaining or losing first strike between the damage steps neither adds nor removes a hit.
702.8a d860ca06 Flash lets a card be played whenever an instant could.
702.9b 2783655a Only a creature with flying or reach can block a flier.
702.10 ccc6a4db Haste
702.10b 0da395bb A creature with haste can attack at once.
702.10c 23f939e8 Haste lets a creature pay {T} and {Q} at once.
702.11 65083f49 Hexproof.
702.11b a14808ef Opponents can't target a permanent with hexproof. Untargeted effects still reach it.
702.11c 87911bab Opponents can't target a player with hexproof.
702.11d 37d89250 Hexproof from a quality stops only opponents' sources with that quality.
702.12 96395a2e Indestructible.
702.12b e07e032b An indestructible permanent isn't destroyed, by effects or by damage.
702.13b 0b1061c3 Only artifact creatures and those sharing a color can block a creature with intimidate.
702.14c 02a25e9a A landwalker can't be blocked while the defender has that kind of land.
702.15 64df313c Lifelink
702.15b b634c63a Damage from a lifelink source gains its controller that much life at the same moment.
702.15c 6545b045 A source that has left still has lifelink if it had it last.
702.16 b7e52fb5 Protection
702.16b f7fe2f84 Protection stops targeting by spells with the quality and by abilities whose source has it.
702.16c 34fca2b8 Protection keeps off Auras with the quality.
702.16d 64c707a3 Protection keeps off Equipment and Fortifications with the quality.
702.16e 6658ad32 Protection prevents all damage from sources with the quality.
702.16f 24599877 Protection stops creatures with the quality from blocking it.
702.17 0d64339a Reach
702.17b d17a8b9b Reach lets a creature block fliers.
702.18 0f1c2eb8 Shroud.
702.18a c09b2b92 Nobody can target something with shroud, not even its controller.
702.19 0ede2f83 Trample
702.19a 9d4c9d34 Trample matters only for how an attacking creature assigns its combat damage.
702.19b 431f1532 A trampler may send damage past its blockers once each has been assigned lethal damage.
702.19d 90de0936 A blocked trampler with no blockers left assigns everything to what it attacks.
702.19f 88a967cd Ordinary trample sends nothing past a planeswalker to its controller.
702.20 25e7782b Vigilance
702.20b ca7c3b33 A creature with vigilance attacks without tapping.
702.21a 7b0b9ff8 Ward counters an opponent's spell or ability that targets it, unless they pay.
702.22 bf05b548 Banding.
702.22j f1b5d03a If a blocker has banding, the defending player divides the attacker's damage.
702.22k 7440c135 If a blocked attacker has banding, the attacking player divides the blocker's damage.
702.23a 8598a01d Rampage grows an attacker for each blocker after the first.
702.24a 98e6a2d6 Cumulative upkeep adds an age counter, then charges once for each or sacrifices it.
702.25a 6263cb85 Flanking gives -1/-1 to each blocker that lacks it.
702.26a 1eecd6f5 A permanent with phasing goes out and comes back in its controller's untap steps.
702.26b 6854f389 A phased-out permanent is treated as not existing, though it hasn't changed zones.
702.26c 7df72e8e A permanent that phases in exists again, without entering.
702.26d 35d4dc88 Phasing changes no zone, so nothing enters or leaves the battlefield.
702.26g 81e55ebb Attachments phase out and in along with their host.
702.27a 66ff57cc Paying buyback returns the spell to your hand as it resolves.
702.28b 29c48d9c Creatures with shadow and creatures without can't block each other.
702.29a 62762a5d Cycling pays a cost and discards the card to draw another.
702.29e ed2ea117 Typecycling searches for a card of that type instead of drawing.
702.30a 1197df53 Echo is owed in your first upkeep with the permanent, or it is sacrificed.
702.31b 825ac1fc Only a creature with horsemanship can block one that has it.
702.32a f7bfe32c Fading counts down each upkeep, and sacrifices it when no counter can be removed.
702.33a fcf94155 Kicker is an optional extra cost.
702.33c bacc2a19 Multikicker can be paid any number of times.
702.34a 84651d5d Flashback casts the card from the graveyard, and exiles it when it leaves the stack.
702.35a 6dc78cdc A discarded madness card goes to exile, and may be cast for its madness cost.
702.36b ce125c3a Only artifact or black creatures can block a creature with fear.
702.37a 87ddc09d Morph casts the card face down as a 2/2 for {3}.
702.37b d2248e71 Megamorph is morph with a +1/+1 counter for turning it up.
702.37e 599d8163 Paying the morph cost turns it face up, without using the stack.
702.38a 63720116 Amplify adds counters for each revealed card that shares a creature type.
702.39a e27c2532 Provoke untaps a defending creature and makes it block.
702.40a 0f5eed4f Storm copies the spell for each spell cast before it this turn.
702.41a 1af99b9d Affinity takes {1} off for each such permanent that you control.
702.42a 8c33a220 Paying entwine gets every mode.
702.43a adfcc2f6 Modular enters with counters, and passes its counters to an artifact creature on dying.
702.44a 7d4148ab Sunburst gives a counter for each color of mana spent.
702.45a e92770f4 Bushido grows a creature that blocks or is blocked.
702.46a 3a7ceb37 Soulshift returns a cheap enough Spirit card when it dies.
702.47a 9a7202c3 Splice adds a revealed card's text to a spell, for a cost.
702.48a 546137d0 Offering sacrifices a permanent for a discount and instant timing.
702.49a 7682dbf3 Ninjutsu swaps the card in from your hand for an unblocked attacker.
702.49c db6a9654 The Ninja attacks whatever the returned creature was attacking.
702.50a 358c16df After an epic spell you can't cast spells, and you copy it each upkeep.
702.51a 0b65baa1 With convoke, each creature that you tap pays one mana of the spell.
702.52a 2f9d1b42 Dredge replaces a draw by milling and returning the card, given enough cards to mill.
702.53a c6f51b66 Transmute discards the card to search for one of equal mana value.
702.54a b031cef1 Bloodthirst gives counters if an opponent has been dealt damage this turn.
702.55a af315a1b Haunt exiles the card haunting a creature.
702.55b 34c13b90 A haunting card is tied to the creature that its haunt ability targeted.
702.56a b4089bff Replicate copies the spell for each time it was paid.
702.57b c23760ff Forecast works from the hand, once, in your upkeep.
702.58a c512384d Graft enters with counters, and can move one to each creature that enters.
702.59a 9b7cef32 When your creature dies, recover is paid to return the card, or it is exiled.
702.60a ea93985a Ripple reveals cards, and casts those with the spell's name for free.
702.61a fe4e3a7b While a split second spell is on the stack, only mana abilities can be used.
702.61b 888679a7 Split second doesn't stop mana abilities, special actions or triggers.
702.62a 93f0aebe Suspend exiles the card with time counters, and casts it free when they run out.
702.62c 8195e451 A card can't be suspended while an effect would forbid casting it.
702.63a 2d6f447d Vanishing counts down each upkeep, and sacrifices it with the last counter.
702.64a 7fd34983 Absorb prevents that much of the damage from each source.
702.66a 84a1193f With delve, each card exiled from your graveyard pays {1}.
702.67a c36320cb Fortify attaches to your land, at sorcery timing.
702.68a 58dd6492 Frenzy adds power to an unblocked attacker.
702.69a 9f4c9cdd Gravestorm copies the spell for each permanent that went to a graveyard this turn.
702.70a e6cbcc4a Poisonous triggers on combat damage to a player, giving poison counters.
702.71a 8b40bba2 Transfigure sacrifices it to fetch a creature of equal mana value.
702.72a ef49d55a Champion exiles another permanent of yours until it leaves, or is sacrificed.
702.73a 052e9602 A changeling has every creature type, in every zone.
702.74a ea687dc7 Evoke is an alternative cost, after which it is sacrificed on entering.
702.75a 1b8683b8 Hideaway exiles one of your top cards face down.
702.76a 7057cb81 Prowl is an alternative cost after a creature of a shared type has hit a player.
702.77a 8a7cd753 Reinforce discards the card to put +1/+1 counters on a creature.
702.78a 104afb06 Conspire taps two creatures that share a color with the spell to copy it.
702.79a 8bd753b3 Persist returns it with a -1/-1 counter if it died without one.
702.80 37dfab47 Wither
702.80a 4cf5af06 Wither damage to a creature becomes -1/-1 counters.
702.80b c3da8aec A source that has left still has wither if it had it last.
702.81a 8f2b0809 Retrace casts the card from the graveyard for its cost and a discarded land.
702.82a 91dff73a Devour sacrifices creatures as it enters, for counters.
702.83a 153c053d Exalted gives +1/+1 to your creature that attacks alone.
702.84a f3b7165c Unearth returns it with haste for a turn, and exiles it when it would leave.
702.85a b9c01aac Casting a cascade spell digs to a cheaper nonland card, which may be cast for free.
702.86a c8d6a09a Annihilator makes the defender sacrifice permanents when it attacks.
702.87a c2297290 Level up adds a level counter, at sorcery timing.
702.88a 83b6b16c A rebound spell cast from hand is exiled, and may be cast free in your next upkeep.
702.89a c95881f0 Umbra armor destroys the Aura instead of its host, and clears the damage.
702.90 f1d21a48 Infect
702.90b 8724d1fb Infect damage gives a player poison counters and takes no life.
702.90c 5c91daec Infect damage to a creature becomes -1/-1 counters.
702.90d 05d73be3 A source that has left still has infect if it had it last.
702.91a c6aba840 Battle cry gives the other attackers +1/+0.
702.92a 61f5c93b Living weapon creates a Germ and attaches to it.
702.93a da0c9075 Undying returns it with a +1/+1 counter if it died without one.
702.94a 7c5c97d9 A miracle card revealed as the turn's first draw may be cast for its miracle cost.
702.95a 5ce70e36 Soulbond pairs two unpaired creatures of yours as either one enters.
702.95e cdde1930 A pair ends when either leaves, changes controller or stops being a creature.
702.96a af18a129 Overload is an alternative cost that turns "target" into "each".
702.97a 2ea4030f Scavenge exiles the card from the graveyard for counters equal to its power.
702.98a 54a545cd Unleash offers a +1/+1 counter, and it can't block while it has one.
702.99a 132794ec Cipher encodes the spell on a creature, which casts a copy when it hits a player.
702.100a 60462137 Evolve adds a counter when a creature of yours enters with greater power or toughness.
702.101a 888d5087 Extort lets you pay as you cast a spell to drain each opponent for 1.
702.102a 97f2aa40 Fuse casts both halves together from the hand.
702.103a f1a2e2bd Bestow is an alternative cost that casts the card as an Aura.
702.103e 6589d123 If its target is illegal, a bestowed spell enters as a creature.
702.103f c4360a1d A bestowed Aura that comes unattached stays, as a creature.
702.104a b4cdd45b Tribute lets an opponent choose whether it enters with counters.
702.105a 1f24faef Dethrone adds a counter for attacking the player with the most life.
702.107a 11933e49 Outlast taps it for a +1/+1 counter, at sorcery timing.
702.108a 7a616840 Prowess gives +1/+1 for the turn when you cast a noncreature spell.
702.109a 2061da5b Dash is an alternative cost that gives haste and returns it at the end step.
702.110a 1c014262 Exploit lets you sacrifice a creature when it enters.
702.111 b59ec98e Menace
702.111b a2e55511 It takes at least two creatures to block one with menace.
702.112a 469438e4 Renown adds counters the first time that it hits a player.
702.113a c3762d1a Awaken is an alternative cost that also animates a land with counters.
702.114a ea26f294 A card with devoid is colorless in every zone.
702.115a 9fc40be2 Ingest exiles the top card of a player that it hits.
702.116a a49c0698 Myriad makes attacking copies for the other opponents, until end of combat.
702.117a 467ef428 Surge is an alternative cost once you or a teammate have cast a spell this turn.
702.118b 313e581f A creature with skulk can't be blocked by a more powerful one.
702.119a d8cc1f89 Emerge sacrifices a creature, and takes its mana value off the emerge cost.
702.120a 4b5d73a5 Escalate is paid for each mode after the first.
702.121a d0e15761 Melee gives +1/+1 for each opponent that you attacked.
702.122a ea2f2766 Crew taps creatures with enough total power to animate the Vehicle for the turn.
702.123a cfb2df8c Fabricate gives +1/+1 counters or that many Servos.
702.124 312b3e16 Partner
702.124j 94fe7507 "Partner with" allows the pair as commanders, and fetches the other on entering.
702.125a b737983c Undaunted takes {1} off for each opponent.
702.126a 13467f47 With improvise, each artifact that you tap pays {1}.
702.127a d4d81315 An aftermath half is cast only from the graveyard, and is then exiled.
702.128a 77c7c507 Embalm exiles the card from the graveyard for a white Zombie token copy.
702.129a 1b9e6f4a Eternalize exiles the card from the graveyard for a 4/4 black Zombie token copy.
702.130a f9b27b39 Afflict makes the defender lose life when it becomes blocked.
702.131 1a36550d Ascend
702.132a 1f3efcec Assist lets another player pay the generic mana.
702.133a 3cc9ea68 Jump-start casts the card from the graveyard with a discard, then exiles it.
702.134a 683fd1e0 Mentor puts a counter on an attacker with less power.
702.135a 630c2125 Afterlife leaves flying Spirit tokens when it dies.
702.136a 87ca37b8 Riot is a choice of a +1/+1 counter or haste.
702.137a 8f350d51 Spectacle is an alternative cost once an opponent has lost life this turn.
702.138a 4f861e4b Escape casts the card from the graveyard for its escape cost.
702.140a e1f8ebe9 Mutate is an alternative cost that targets a non-Human creature with the same owner.
702.140b 67b7a4b8 If its target is illegal, a mutating spell enters as an ordinary creature.
702.140c bce208aa A mutating spell merges with its target, on top or beneath, and doesn't enter.
702.140e 114ad0e5 A mutated permanent is its top card, with the abilities of all of them.
702.141a d5c9ee4a Encore makes a hasty copy to attack each opponent, sacrificed at the end step.
702.142a 1b3713b5 A boast ability can be used once a turn, if the creature attacked.
702.143a ecf9e125 Foretell exiles the card for {2} on your turn, to be cast on a later turn.
702.144a 5fd83544 Demonstrate may copy the spell for you and for an opponent.
702.145b ae78ecc1 A daybound permanent turns to its night face at night, and in no other way.
702.145d 43925d1f A daybound permanent makes it day if it was neither.
702.145e ff277748 A nightbound permanent turns to its day face by day, and in no other way.
702.145g 8af0f0dd A nightbound permanent makes it night if it was neither and nothing is daybound.
702.146a 5bd7f9a9 Disturb casts the card transformed from the graveyard.
702.147a 65bbd83e A decayed creature can't block, and is sacrificed after it attacks.
702.148a 37d72aeb Cleave is an alternative cost that removes the bracketed words.
702.149a 7e3333e6 Training adds a counter when it attacks beside a more powerful creature.
702.150a dcc0bb61 Compleated takes two loyalty for each Phyrexian symbol paid with life.
702.151a b4d2b58b Reconfigure attaches or unattaches it, at sorcery timing.
702.151b 1da2eb45 While attached, an Equipment with reconfigure isn't a creature.
702.152a e060e202 Blitz gives haste and a card on dying, and sacrifices it at the end step.
702.153a a95ba644 Casualty sacrifices a powerful enough creature to copy the spell.
702.154a 3887c79f Enlist taps a creature that could have attacked, to add its power.
702.155b 59a81db8 Read ahead lets a Saga start at the chapter that you choose.
702.156a 56a927b3 Ravenous enters with X counters, and draws a card if X is 5 or more.
702.157a 146a46aa Squad makes a token copy for each time it was paid.
702.160a 6de915e0 Prototype casts the card with its other cost, color and size.
702.161a 6acbf9ca Living metal makes the Vehicle a creature during your turn.
702.162a e5370c03 This alternative cost casts the card with its other face up.
702.163a 8413b7a0 This Equipment creates a 2/2 Rebel and attaches to it.
702.164c ef875537 Toxic adds poison counters to the combat damage that it deals to a player.
702.165a 48d2ee1a Backup puts counters on a creature, and lends another one the abilities below.
702.166a c63ee46d Bargain is an optional sacrifice of an artifact, enchantment or token.
702.167a 94ac4a4d Craft exiles it with the materials, and returns it transformed.
702.168a 1b2c324d Disguise casts the card face down as a 2/2 with ward {2}, for {3}.
702.168d 7c0d399a Paying the disguise cost turns it face up, without using the stack.
702.170a 57a90204 Plot exiles the card from your hand for a cost, at sorcery timing.
702.170d 05703286 A plotted card is cast for free on a later turn, at sorcery timing.
702.171a e211d1f1 Saddle taps creatures with enough total power, at sorcery timing.
702.173a 9a847aa0 Freerunning is an alternative cost after your Assassin or commander has hit a player.
702.174a f00aa61d A gift is promised to an opponent as the spell is cast.
702.174b d5518951 A promised gift is given as the spell resolves, or when the permanent enters.
702.175a 4ae5eeb6 Paying offspring makes a 1/1 token copy when it enters.
702.176a 7eaeb5f2 Impending enters with time counters, and isn't a creature until they are gone.
702.177a 7125b5bf An exhaust ability can be activated only once by that object, at any normal time.
702.179a 4de7a058 This keyword sets your speed to 1 if you have none.
702.179d 829095dc Your speed goes up once on each of your turns in which an opponent loses life.
702.180a 8dab1961 Harmonize casts it from the graveyard, cheaper by a tapped creature's power, then exiles it.
702.181a 20fe3bb8 Mobilize makes attacking Warriors, sacrificed at the end step.
702.182a c7c0ae80 Job select creates a Hero and attaches to it.
702.184a e1276d67 Station taps a creature for charge counters equal to its power.
702.185a b85156d5 Warp is an alternative cost; it is exiled at the end step and can be cast later.
702.187b 68e63555 Mayhem casts the card from the graveyard on the turn that you discarded it.
702.188a 2fa180f4 Web-slinging is an alternative cost that returns a tapped creature of yours.
702.189a cab899ad Firebending adds red mana on attacking, which lasts through combat.
702.190a df449771 Sneak is an alternative cost that returns an unblocked attacker of yours.
702.191a 1bca9f50 Increment adds a counter when you spend more on a spell than its power or toughness.
702.193a 8bfeb259 A power-up ability works once, and is cheaper on the turn that the permanent entered.
702.194a f8cf4bca Teamwork is an optional extra cost of tapping creatures with enough total power.
702.195a 19c5bc0a Storied gives a lasting designation once you control three artifacts, Sagas or legends.
"""
