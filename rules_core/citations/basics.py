"""Rules 100 to 199: number, fingerprint, gist."""

RULES = """
101.1 56931c08 a card's text overrides a rule that it contradicts
101.2 496fd2a1 Where one effect allows something and another says it can't happen, "can't" wins.
101.4 0e19fb5a Players who choose at the same time do so in turn order, starting with the active player.
104.2 34a43a0e How a game is won.
104.2a 41d80bb2 You win as soon as all your opponents have left the game.
104.2b d4e0c1d0 An effect can make a player win outright.
104.3 9dc76c3e How a game is lost.
104.3b df1c29db Being at 0 life or below loses the game at the next check.
104.3e 52f6292a An effect can make a player lose outright.
104.4a b2a2e8bf When everyone left loses together, nobody wins: it is a draw.
105.2c e11c494d Colorless means having no color at all.
105.4 ea1dd5b3 Choosing a color means one of the five. Colorless isn't one.
106.1a 4ae1a680 Mana comes in five colors. Colorless is a type of mana but not a color.
106.4 c793e6f6 Added mana waits in the pool, and is lost when the step or phase ends.
106.5 b0163565 Mana whose type can't be determined isn't produced at all.
106.6 549456d5 Some mana comes with a limit on how it is spent, or with a bonus for spending it.
106.7 57077d2b "Could produce" is what a permanent's abilities would make now, after replacements, whatever the cost.
106.12 27d1be1c Tapping for mana means activating a mana ability that has {T} in its cost.
106.12a 90ce45eb "Tapped for mana" triggers only when such an ability resolves and really makes that mana.
106.12b 68db0335 A "tapped for mana" replacement changes the mana made by that ability, and no other.
107.3a e0a373b4 X in a cost is announced by whoever casts the spell or activates the ability.
107.3b a895c397 X is 0 when a spell is cast without paying a cost that contains it.
107.3c b8e80cbc An X that the text defines isn't chosen, and has that value on the stack.
107.3m 8e50d521 Enters abilities use the X of the spell that became the permanent. The permanent's own X is 0.
107.4a 72d59a99 Each of the five coloured mana symbols is paid only with mana of its colour.
107.4f 862a3c9c A Phyrexian symbol is paid with mana of its color or with 2 life.
107.5 1a6837c7 {T} needs an untapped permanent, and a creature must also be free of summoning sickness.
107.6 936747df {Q} needs a tapped permanent, and a creature must also be free of summoning sickness.
108.2b 53524e83 A token doesn't count as a card.
108.3 91c660d2 A card belongs to the player whose deck it began the game in.
109.2 a522bcc7 A bare type, such as "creature", means a permanent of that type on the battlefield.
109.5 8c09278a "You" on an object means whoever controls it.
110.1 06b373d9 A permanent stays on the battlefield indefinitely.
110.2a 0a3b049f What an effect puts onto the battlefield is controlled by the player who puts it there.
110.4b a2116df4 A permanent spell is one that becomes a permanent as it resolves.
110.5 f63529dc A permanent's status is whether it is tapped, flipped, face up and phased in.
110.5b 0f9031b8 Unless told otherwise, a permanent arrives untapped, face up and phased in.
110.5c f723522c A permanent stays tapped, or keeps any other status, until something changes it.
111.1 cebf2a35 A token stands for a permanent that no card represents.
111.2 f6471d46 Whoever creates a token owns it and controls it as it enters.
111.6 cb947c2e A token is a permanent like any other, but it is never a card.
111.7 6b0cd983 A token outside the battlefield ceases to exist, though its move still triggers abilities.
111.8 b040c2ff Once a token has left the battlefield, it can't move again.
112.1 c0b71a9a A card is a spell only while it is on the stack.
113.1a 64801f80 An object's abilities come from its text, or from effects that grant them.
113.2c e7f8157b Each of an object's abilities works on its own, even two that are alike.
113.3b 65f1f17c An activated ability is a cost, a colon and an effect.
113.3c 2ff2e09d A triggered ability is a condition and an effect, and begins with when, whenever or at.
113.6 ee4fe3e3 Instants and sorceries work on the stack; other abilities, by default, only on the battlefield.
113.6g 27e22773 "Can't be countered" works while the spell is on the stack.
113.6n fc21e34b An ability about deck construction works before the game starts.
113.7 1d6234de An ability's source is the object that it came from.
113.7a be986e0d An ability on the stack outlives its source, and uses the source as it last was.
113.9 27429fc7 An ability on the stack isn't a spell.
113.11 997569b1 An object that can't have an ability doesn't have it, whatever would give it.
114.2 a790077b An emblem goes to the command zone, owned and controlled by the player who gets it.
115.1 fbaad18b Targets are chosen as a spell or ability goes on the stack, and must be legal.
115.3 e982de15 One use of the word "target" can't pick the same thing twice.
115.5 e220ec8b A spell or ability can't target itself.
115.6 dd7ec4e3 A spell or ability that allows no targets is targeted only if some were chosen.
115.7 47be5e67 Some effects let a player change a spell's targets.
115.7a 6fff4dd7 A target can be changed only to another legal one, or else it stays.
115.10a 19335fc4 Affecting something isn't targeting it; only the word "target" makes a target.
116.1 2e76cb55 Special actions need priority but skip the stack, so nobody can respond to them.
116.2 7dcfcf8a The special actions are a fixed list.
116.2a 13132a2e Playing a land doesn't use the stack.
116.2b 9f91c570 Turning a creature face up doesn't use the stack, and needs only priority.
116.2c 27ff46b7 ending an effect by paying, where the effect allows it, is a special action
116.2d 8aa4a6f2 paying to ignore a static ability's effect is a special action
116.2f 19bb0c0f Exiling a card with suspend is a special action, allowed when it could begin to be cast.
116.3 d48b6bec After a special action, the player who took it gets priority.
117.1 070ce85c Only the player with priority may cast, activate or take a special action.
117.1a 4d910a95 Instants need only priority. Other spells need your main phase and an empty stack.
117.1b 1f1e5d08 An ability can be activated whenever its controller has priority, on any turn.
117.2e 2e725827 Nobody has priority while a spell or ability is resolving.
117.3a ed8635ff The active player gets priority first in a step, after its turn-based actions and triggers.
117.4 3984d8a0 Once everyone has passed in a row, the top of the stack resolves or the step ends.
117.7 ea81a3f1 Something put on the stack above another object is a response, and resolves first.
118.3 1ce30af8 A cost is paid in full or not at all.
118.6 d01b135e A missing mana cost can't be paid, though an alternative cost can.
118.7 2fdec8d9 Effects can reduce what has to be paid, but never below nothing.
118.7a 1a33f7b4 A reduction by generic mana takes nothing from the colored or colorless part of a cost.
118.8 87d5a385 An additional cost is paid together with the main cost.
118.9 3ac2c01b An alternative cost is paid in place of the mana cost, and only one can be used.
118.9a 18981533 A spell can be cast for only one alternative cost.
118.9d f824f526 Additional costs, increases and reductions apply to an alternative cost too.
118.10 9b219149 One payment pays for only one spell, ability or effect.
118.12 31a42a81 In "you may do this; if you do", doing it is a cost, paid as the ability resolves.
119.3 dfb7d3cc Gaining or losing life changes the life total by that much.
119.4 6a0397a7 You can't pay more life than you have.
119.5 6ceb20cf Setting a life total is gaining or losing the difference.
119.7 d889a71b For a player who can't gain life, nothing raises their life total.
119.8 cd0dd17b For a player who can't lose life, nothing lowers it, and they can't pay life.
119.9 2b28518a Gaining 0 life is no life gain, and triggers nothing.
120.1a dbce9e42 Only players, creatures, planeswalkers and battles can be dealt damage.
120.2 5a6341ab Damage comes from combat, or from an effect that says that damage is dealt.
120.2a 39e288c7 Combat damage is what attackers and blockers deal in the combat damage step.
120.2b 66718538 A spell or ability that deals damage says which object deals it.
120.3a 15b9ebde Ordinary damage to a player is lost life.
120.3b 721d90e5 Infect damage to a player is poison counters.
120.3c d3a37f87 Damage to a planeswalker takes off loyalty counters.
120.3d 42ee7159 Wither or infect damage to a creature is -1/-1 counters.
120.3e b862c6f8 Ordinary damage to a creature is marked on it.
120.3f cfbed6a8 Damage from a lifelink source also gains its controller that much life.
120.3h 2216643f Damage to a battle takes off defense counters.
120.4a 6a85c655 Excess damage is whatever goes beyond lethal.
120.7 87e2fed4 The source of damage is whichever object deals it.
120.8 ca276298 Zero damage is no damage: nothing triggers on it and nothing replaces it.
121.1 43ae735a Drawing moves the top card of the library to the hand.
121.2b 7fdb1aa6 A limit on draws stops each draw past the limit, one at a time.
121.4 290a7220 Trying to draw from an empty library loses the game at the next check.
121.5 d8e7b07d A card put into a hand without the word "draw" hasn't been drawn.
121.6 8ae5e7cc A draw can be replaced, even when the library is empty.
122.1 c24522e6 A counter is a marker on an object or player. It is neither an object nor a token.
122.1a c7e13bc7 Counters such as +1/+1 and -1/-1 adjust power and toughness.
122.1b 5134bf06 A keyword counter gives the object that keyword.
122.1c 87e313b5 A shield counter is used up to stop damage, or destruction by an effect.
122.1d 6d70e9ad A permanent with a stun counter loses one counter instead of untapping.
122.1h dcdd543e A permanent with a finality counter is exiled instead of going to the graveyard.
122.2 f05829c1 Counters are lost when their object changes zones.
122.3 e1c1b972 +1/+1 and -1/-1 counters on one permanent are removed in pairs.
122.6 8c26c45a Entering with counters counts as having counters put on it.
"""
