"""Rules 703 to 999: number, fingerprint, gist."""

RULES = """
704.3 99330036 State-based actions are checked whenever a player is about to get priority.
704.4 ec063c78 State-based actions ignore what happens in the middle of a resolution.
704.5 5d091f9f These are the state-based actions.
704.5a 4a7efa7c A player at 0 life or below loses.
704.5b 1007f31b A player who tried to draw from an empty library loses.
704.5c 864ca7c4 A player with ten poison counters loses.
704.5d 10f4b160 A token off the battlefield ceases to exist.
704.5e 659d891f A copy of a spell or card ceases to exist outside the zones where it can be.
704.5f d677160b A creature with no toughness left goes to the graveyard. That isn't destruction.
704.5g 6bd4ec21 A creature is destroyed once its marked damage reaches its toughness.
704.5h c35e673d A creature that a deathtouch source has damaged is destroyed.
704.5i 79a9711a A planeswalker with no loyalty goes to the graveyard.
704.5j 1fa06da7 The legend rule: of your legendary permanents sharing a name, you keep one.
704.5k a9c41ccd Only the newest world permanent stays.
704.5m 88363204 An Aura on nothing, or on something illegal, goes to the graveyard.
704.5n c33ddd53 Equipment on something illegal falls off and stays on the battlefield.
704.5p 80c69b00 A creature, or a permanent that isn't an attachment, can't stay attached.
704.5q c51101d2 +1/+1 and -1/-1 counters cancel in pairs.
704.5s 57b7bf67 A finished Saga is sacrificed once its chapter abilities have left the stack.
704.5v d8886f8a A Siege with no defense goes to the graveyard once its triggers have left the stack.
704.5z c6ff9c07 Of one player's Roles on a permanent, only the newest stays.
704.6c 54a3271c Taking 21 combat damage from one commander loses the game.
704.6d 9f457f8a A commander newly in a graveyard or in exile may be moved to the command zone.
705.2 f0b9c14e Only the player who flips and calls a coin wins or loses the flip.
706.2 fcacc207 A die's result is its natural roll after any modifiers.
707.2 ed251a6b A copy gets what is printed, plus other copy effects; not counters, status or other effects.
707.5 fa27ed9a Something that enters as a copy is the copy already as it enters.
707.10 37294aa5 A copy of a spell or ability keeps its choices, and isn't cast or activated.
707.12 c21d1ea3 A copy of a card that an effect lets you cast is cast like any spell.
708.2a 2570e303 A permanent turned face down is a nameless 2/2 creature with no text or cost.
708.8 fa81f108 Turning face up restores the card's values. It doesn't enter, and effects on it stay.
709.4b e2a9cbd6 A split card's mana cost, and so its colours and mana value, combine both halves.
709.5e 6f260c8c A locked half is unlocked by paying its mana cost, at sorcery timing.
709.5f a7430c3d An effect that unlocks a door picks a locked half.
710.2 6ba8a5cc Until it flips on the battlefield, a flip card has only its top half's characteristics.
711.2a 446566f1 Within its range of level counters, a level bar sets the size and gives abilities.
711.2b 7bf93728 From its number of level counters up, the last bar sets the size and gives abilities.
712.8a daf5298b Off the battlefield and the stack, a double-faced card has only its front face's characteristics.
712.8e 7955b381 A permanent with its back face up has that face's characteristics and its front's mana value.
712.9 855d8cb3 Only double-faced cards and tokens transform, and meld cards don't.
712.11b 3008b980 You pick which face of a modal double-faced card to cast before it goes on the stack.
712.14a f8d7d5eb "Transformed" means entering back face up. A card with one face stays where it is.
712.16 04ab9b4b A double-faced or melded permanent can't be turned face down.
712.18 d11b0beb A permanent that transforms is still the same object.
714.2b 19eba1fe A chapter triggers when the lore counters reach or pass its number.
714.3a 46f2e81d A Saga enters with one lore counter.
714.3c 40bc37f8 Each of your Sagas gets a lore counter as your first main phase begins.
714.4 38b67b3a A Saga at its last chapter is sacrificed once none of its chapters is on the stack.
715.3d e5c62478 A resolved Adventure is exiled, and the card's main part can be played from there.
715.4 3852422d Off the stack, an adventurer card has only its normal characteristics.
716.2a ce1ace3b A Class gains its levels in order, at sorcery timing, and keeps earlier abilities.
719.3a fa73d058 A Case becomes solved in your end step if its condition is met.
720.3d 7546afc8 A resolved Omen is shuffled into its owner's library.
721.2a 77344333 With enough charge counters, it has that bar's abilities.
722.3a d18478dd Only a permanent with a prepare spell can become prepared.
722.3b f47607ee Becoming unprepared removes the designation.
722.3c 17dae36c A prepared permanent has a copy of its spell in exile, which its controller may cast.
724.1 8f35d8b8 Ending the turn exiles the stack and jumps to the cleanup step.
725.1 74a64478 There is no monarch until an effect makes one.
725.2 421996b7 The monarch draws in their end step, and loses the title to whoever's creature hits them.
728.1 68db2ac5 rad counters make their player mill and lose life in each precombat main phase
730.2b 53f5c9c4 A card that merges becomes part of a permanent, and nothing is considered to have entered.
730.3 d3610b04 When a merged permanent leaves, it is one departure, and all its cards move.
731.1 764b4747 A game starts as neither day nor night, and is always one once it has been either.
731.2a 0981b421 Day turns to night after a turn in which the active player cast nothing.
731.2b 588e0812 Night turns to day after a turn in which the active player cast two spells.
800.4a c3bdf005 A player who leaves takes everything they own, and gives back what they controlled.
800.4d 7b277c0d A trigger of a player who has left the game never goes on the stack.
903.4 f03075d1 Colour identity counts mana symbols in the cost and rules text, but not in reminder text.
903.5c 42b348d1 A card can be in a Commander deck only if every colour in its colour identity is in the commander's.
903.8 f2ee1433 A commander costs {2} more for each earlier time it was cast from the command zone.
903.9a 63510b0c Its owner may move a commander from a graveyard or exile to the command zone.
903.10a 75a0bbdb 21 combat damage from the same commander, over the whole game, is a loss at any life total.
"""
