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
702.7 f7132d1a First strike
702.7b f6d16242 First strikers deal their damage in an earlier combat damage step than the rest.
702.7c f2fdf63c Gaining or losing first strike between the damage steps neither adds nor removes a hit.
702.8a d860ca06 Flash lets a card be played whenever an instant could.
702.9b 2783655a Only a creature with flying or reach can block a flier.
702.10 ccc6a4db Haste
702.10c 23f939e8 Haste lets a creature pay {T} and {Q} at once.
702.11b a14808ef Opponents can't target a permanent with hexproof. Untargeted effects still reach it.
702.11c 87911bab Opponents can't target a player with hexproof.
702.11d 37d89250 Hexproof from a quality stops only opponents' sources with that quality.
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
702.18a c09b2b92 Nobody can target something with shroud, not even its controller.
702.19 0ede2f83 Trample
702.19b 431f1532 A trampler may send damage past its blockers once each has been assigned lethal damage.
702.19d 90de0936 A blocked trampler with no blockers left assigns everything to what it attacks.
702.20 25e7782b Vigilance
702.20b ca7c3b33 A creature with vigilance attacks without tapping.
702.21a 7b0b9ff8 Ward counters an opponent's spell or ability that targets it, unless they pay.
702.26b 6854f389 A phased-out permanent is treated as not existing, though it hasn't changed zones.
702.26c 7df72e8e A permanent that phases in exists again, without entering.
702.26g 81e55ebb Attachments phase out and in along with their host.
702.28b 29c48d9c Creatures with shadow and creatures without can't block each other.
702.31b 825ac1fc Only a creature with horsemanship can block one that has it.
702.36b ce125c3a Only artifact or black creatures can block a creature with fear.
702.64a 7fd34983 Absorb prevents that much of the damage from each source.
702.80 37dfab47 Wither
702.80a 4cf5af06 Wither damage to a creature becomes -1/-1 counters.
702.80b c3da8aec A source that has left still has wither if it had it last.
702.90 f1d21a48 Infect
702.90b 8724d1fb Infect damage gives a player poison counters and takes no life.
702.90c 5c91daec Infect damage to a creature becomes -1/-1 counters.
702.90d 05d73be3 A source that has left still has infect if it had it last.
702.111 b59ec98e Menace
702.111b a2e55511 It takes at least two creatures to block one with menace.
702.118b 313e581f A creature with skulk can't be blocked by a more powerful one.
"""
