"""Rules 200 to 499: number, fingerprint, gist."""

RULES = """
201.4 e03809a4 A chosen card name must be the name of a real card.
202.1a 67985660 A mana cost is paid with mana that matches its symbols.
202.1b c9a59a01 Having no mana cost is different from costing {0}: it can't be paid.
202.2 f4d8e07f An object's colors are those of the mana symbols in its mana cost.
202.3 48a82c73 Mana value is the total mana in the mana cost, whatever its colours.
202.3a 4b40cc52 With no mana cost the mana value is 0, except for back faces and melded permanents.
202.3b 45bff3d6 A transformed back face has its front's mana value, and a copy of one has 0.
202.3d b941a1ee A split card's mana value counts both halves, except as a spell cast as one half.
202.3e 45b9d22d X counts as 0 in a mana value, except on the stack.
205.1a 5e05030a Setting a type replaces the old types of that kind.
205.1b 0af942c3 "In addition to" and "still a" keep the old types along with the new.
205.4c 447b6e5d Only the supertype makes a land basic. A basic land type doesn't.
205.4e ccb80a3f A legendary instant or sorcery needs a legendary creature or planeswalker on your side.
301.5d 5007b3e3 An Equipment keeps its own controller, whoever controls the creature.
302.1 fc3f5755 Creatures are cast in your own main phase, with the stack empty.
302.6 e3c2bc6a To attack or pay {T} or {Q}, a creature must have been yours since your latest turn began.
303.4c bcd4c156 An Aura with nothing legal to enchant goes to the graveyard.
303.4e b79fb16d An Aura keeps its own controller, whoever controls what it enchants.
303.4f 18fbfa1a An Aura that enters without being cast picks its host as it enters, without targeting.
303.4g 42552482 An Aura with no legal host doesn't enter.
303.4i b391a70c An Aura told to enter on an illegal host doesn't enter.
304.1 20b64d4c An instant can be cast whenever its player has priority.
305.1 7963305a Playing a land is a special action for your main phase. It isn't a spell.
305.2 065fd500 You get one land play a turn unless an effect gives more.
305.2b f980c401 With no land plays left, nothing lets you play a land.
305.3 34dcac4e Lands can be played only on your own turn.
305.4 2080bff4 Putting a land onto the battlefield isn't playing one.
305.6 c68f97c1 Each basic land type comes with the ability to tap for its color.
305.7 d46970d0 Setting a basic land type removes the land's old land types and its own abilities.
305.9 3c7d931e A card that is a land can only be played, whatever its other types.
306.5b 195d5844 A planeswalker enters with its printed loyalty in counters, which effects can modify.
307.1 f1d4793b Sorceries are cast in your own main phase, with the stack empty.
307.5 ebea259b "As a sorcery" means in your main phase, with priority and an empty stack.
310.4b 04d90850 A battle enters with its printed defense in counters.
310.12a a8029a8f As a Siege enters, its controller picks an opponent to protect it.
310.12b 2b7858ac A defeated Siege is exiled, and may be cast transformed for free.
400.3 0145da54 A card only ever goes to its owner's library, hand or graveyard.
400.4a f1ff176c An instant or sorcery card can't enter the battlefield, and stays where it is.
400.7 29cb8407 After a zone change a card is a new object, with no link to what it was.
405.1 72612185 Spells and abilities wait on the stack before they resolve.
405.2 bcd16c4f Each new object goes on top of the stack.
405.5 1ccdedf9 When everyone passes, the last thing put on the stack resolves first.
"""
