"""Rules 500 to 599: number, fingerprint, gist."""

RULES = """
500.1 1e64b27c A turn runs beginning, main, combat, main, ending.
500.7 af1526fd Extra turns follow the current one, the most recently created first.
500.8 54cac645 Extra phases follow the phase named, the most recently created first.
500.9 a07d25d3 Extra steps go next to the step named, the most recently created first.
502.3 7a7d60fc The active player's permanents untap together, unless an effect holds them.
502.4 73e1e9cb Nobody gets priority in the untap step, so its triggers wait for the upkeep.
506.2 71e2065d In combat the active player attacks and an opponent defends.
506.3 d0b1eae9 Only creatures fight, and only players, planeswalkers and battles are attacked.
506.4 54b82ab3 A permanent leaves combat if it leaves, phases out, changes controller or stops being a creature.
506.4a 7fe26078 A restriction that comes after a creature is declared leaves it in combat.
506.4b 809b6fc3 Tapping or untapping an attacker or blocker leaves it in combat, and it still deals damage.
506.4c f6692a29 An attacker whose planeswalker or battle is gone still attacks, but deals no damage if unblocked.
506.5 937b8e46 Attacking or blocking alone means being the only creature declared.
508.1 3f4cfc66 The active player declares all attackers at once, without using the stack.
508.1a 0aef299e An attacker must be untapped, and have haste or be free of summoning sickness.
508.1b 99669e21 Each attacker is aimed at one player, planeswalker or battle.
508.1c cf803e58 An attack that breaks any restriction is illegal.
508.1d 400d6426 An attack must meet as many requirements as it can. Nobody has to pay a cost to do so.
508.1f 612bac0b Attackers are tapped as they are declared.
508.1h 359fec57 The costs of attacking are added up and locked in once attackers are chosen.
508.3a 25034c92 "Attacks" triggers only for a creature declared as an attacker.
508.4 fd7cb750 A creature put onto the battlefield attacking never "attacked", and ignores limits on attacking.
509.1 07f0932b The defender declares all blockers at once, without using the stack.
509.1a d140382f A blocker must be untapped, and blocks one creature that is attacking its side.
509.1b 7a25f303 A block that breaks any restriction, such as evasion, is illegal.
509.1c 3a95ef55 A block must meet as many requirements as it can. Nobody has to pay a cost to do so.
509.1d d102bb51 The costs of blocking are added up and locked in once blockers are chosen.
509.1h f197f398 Once blocked, an attacker stays blocked even if its blockers go away.
509.3a aff694ac "Blocks" triggers once a combat, however many creatures are blocked.
509.3c 25a7c48f "Becomes blocked" triggers once a combat, however many creatures block.
509.4 9c85c36d a creature put onto the battlefield blocking was never declared as a blocker
510.1 7f5bec03 Attackers' and then blockers' combat damage is assigned before any is dealt.
510.1a 43b85b7a A creature assigns combat damage equal to its power, and none at 0 or less.
510.1b ca8f7801 An unblocked creature assigns its damage to what it attacks, if that is still there.
510.1c dce493d1 A blocked creature divides its damage among its blockers, and assigns none if they are gone.
510.1d ec4ac0fb A blocker divides its damage among the creatures that it still blocks.
510.4 5847bcca First or double strike adds a combat damage step before the regular one.
511.2 abe66ba5 End of combat triggers fire as that step begins; "until end of combat" lasts through it.
514.1 34f75abf In the cleanup step the active player discards down to their maximum hand size.
514.2 332118a8 In the cleanup step, damage wears off and "this turn" effects end, all at once.
"""
