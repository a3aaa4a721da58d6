"""Rules 600 to 699: number, fingerprint, gist."""

RULES = """
601.2 3ea0b277 Casting is putting the spell on the stack, making its choices and paying for it.
601.2a 88fd5cec Casting begins by moving the card to the stack.
601.2b 4ffdcd0c Modes, X and optional or alternative costs are announced before targets.
601.2c 30dfe4c6 Every required target must be chosen, legally, while casting.
601.2e af5a85aa A proposed spell that turns out to be illegal is taken back.
601.2f 5217b080 The total cost is the base cost, plus increases, less reductions; then it is locked in.
601.2g c4f1364d Mana abilities may be activated after the total cost is known and before it is paid.
601.2h 6375f3e3 The total cost is paid in full, its parts in any order.
601.2i 86c7fcb1 Only when all is paid does the spell become cast and trigger abilities.
601.3 a1aac515 Casting needs something that allows it and nothing that forbids it.
602.1 87a2bdb5 An activated ability is a cost, a colon and an effect.
602.1b a0489d4d Activation instructions after the effect always apply and aren't part of it.
602.2 377f97ab Activating is putting the ability on the stack and paying its cost, normally by its controller.
602.2a 1496cd80 An activated ability is announced and put on the stack before it is paid for.
602.5 d0608a04 A forbidden ability can't even begin to be activated.
602.5a 6c568896 Summoning sickness stops a creature's {T} and {Q} abilities, unless it has haste.
602.5b 80814fab A limit on an ability's use stays with the object, whoever controls it.
602.5d 90422a24 "Only as a sorcery" borrows a sorcery's timing and nothing else.
603.1 853b0d92 A triggered ability has a trigger condition and an effect.
603.2 a69d170d An ability triggers by itself when its event happens, and does nothing until it resolves.
603.2b b74d6026 "At the beginning of" abilities trigger as that step or phase starts.
603.2c 64ca14c0 An ability triggers once for each occurrence of its event, so "one or more" triggers once.
603.2d 50088579 "Triggers an additional time" adds one more instance of the same trigger.
603.2e 9fe87bce "Becomes" triggers need a change, not a state that was already so.
603.2g 2de091be Nothing triggers on an event that was prevented or replaced.
603.3 14b0f30b A triggered ability goes on top of the stack the next time someone would get priority.
603.3a c5458dd6 A triggered ability is controlled by whoever controlled its source as it triggered.
603.3b b0cd9116 Waiting triggers are stacked in turn order, each player ordering their own.
603.3d a227b091 A trigger's targets are chosen as it is stacked. Without legal ones it is removed.
603.4 3c7697c7 An intervening "if" must be true both when the ability triggers and when it resolves.
603.5 389bd80e A "may" trigger always goes on the stack; the choice comes as it resolves.
603.6 33fc59b9 A zone-change trigger looks for its object in the zone that it moved to.
603.6a 8987b14b When permanents enter, every permanent is checked for enters triggers, the newcomers too.
603.6b bdbee696 A permanent is changed by continuous effects from the moment it enters, so triggers see that.
603.6c ccd263a9 A leaves trigger can find its card only in the first zone that it went to.
603.6d 8dd9570a "Enters with", "as it enters" and "enters tapped" are static abilities, not triggers.
603.7 607a8983 An effect can set up a delayed trigger for later.
603.7a 8e04dde6 A delayed trigger can't trigger before it has been created.
603.7c ae4c7320 A delayed ability loses track of an object that has left the zone where it was expected.
603.7e a3d9e339 A delayed trigger has the source and controller of the ability that created it.
603.8 3250ea23 A state trigger fires when its condition is true, and not again until it has left the stack.
603.10 625e2d5d Triggers normally go by the abilities and objects that exist just after the event.
603.10a 3bd2e2e3 Leaves and dies triggers look at the game as it was just before the event.
603.10c cac7c22a Triggers on becoming unattached look back to just before it.
603.10e 7c5412d4 Triggers on a spell being countered look back to just before it.
603.10f 4eaf045e Triggers on a player losing look back to just before it.
603.12 dd4ca99b "When you do" is a separate trigger, set off during the resolution that creates it.
604.1 4aed66ed A static ability is simply true all the time.
604.2 4d10f107 A static ability's effect lasts while its object has it and is in the right zone.
604.3 9284c0c7 A characteristic-defining ability works in every zone.
605.1a ebbda7d6 An activated ability that could add mana is a mana ability, unless it targets or is a loyalty one.
605.1b 6859d72d An untargeted trigger that could add mana, and triggers on making mana, is a mana ability.
605.2 68943e94 It is still a mana ability when it would produce nothing.
605.3a 3e220055 Mana abilities can be activated with priority, or whenever a mana payment is asked for.
605.3b b13da759 An activated mana ability resolves at once, with no chance to respond.
605.4a 88aba1c6 A triggered mana ability resolves at once, with no chance to respond.
606.2 4c6c6811 An activated ability with a loyalty symbol in its cost is a loyalty ability.
606.3 13aed1c4 Each permanent gets one loyalty ability a turn, at sorcery timing.
606.6 1a422119 A minus ability needs at least that many loyalty counters.
607.2d 35f4200c "The chosen" value is the one chosen for the same object's linked ability.
608.2 797a3e52 The steps of resolving an instant, a sorcery or an ability.
608.2a 91e96801 A trigger whose intervening "if" is no longer true does nothing.
608.2b 4ea5165e With every target illegal, nothing of the spell or ability happens. Otherwise the rest does.
608.2c b8210e7b Instructions are followed in the order written.
608.2d 920ad2dd Other choices are made during resolution, and must be possible to carry out.
608.2g 5b55423c While something resolves, a player may make mana or cast a spell only if it says so.
608.2h 5affe410 Information is taken on resolution, from the object as it last was if it has left.
608.2n 5302a168 An instant or sorcery goes to the graveyard as the last step of resolving.
608.3 dc27ed17 The steps by which a permanent spell resolves and enters.
609.1 b44e4057 An effect is what a spell or ability makes happen. A cost isn't one.
609.3 7d6f2d30 An effect does as much as it can.
609.4 ee525d93 An "as though" applies only to what it says.
610.3 87146bd2 What was moved "until" an event comes back right after that event, without the stack.
610.3a 603d0577 If the "until" event came before the spell or ability resolved, nothing moves.
610.3b f0cc818d If the "until" event came before the trigger resolved, nothing moves.
610.4b a5cfed19 If the "until" event came before the spell or ability resolved, nothing phases out.
610.4c c73ac283 If the "until" event came before the trigger resolved, nothing phases out.
611.2a 012a04d3 An effect from a resolved spell or ability lasts as long as it says, or else for the game.
611.2b b543d6cf A "for as long as" effect never starts if its condition has already ended.
611.2c 20c4674a A resolved effect that changes objects fixes which ones; one that changes the rules doesn't.
611.2e 04941cf6 What an effect says a returning permanent "is" applies as it enters.
611.3a f7256c66 A static ability applies to whatever fits it at each moment.
612.1 88fce85b A text change swaps words in an object's rules text or type line.
613.1 e2858271 Characteristics start from the printed object, then effects apply in layers.
613.1a 434a14d4 Layer 1 is copying.
613.1b 46bf534d Layer 2 is control.
613.1c 7914d780 Layer 3 is changes to text.
613.1d 17303e32 Layer 4 is types.
613.1e e19c6b8f Layer 5 is color.
613.1f 35342b77 Layer 6 is gaining and losing abilities.
613.2b adab28bf Being face down applies in layer 1, after copying.
613.3 a5e59928 In layers 2 to 6, defining abilities go first and the rest go by timestamp.
613.4a 7a35cac6 Layer 7a is abilities that define power and toughness.
613.4b a341eba3 Layer 7b is effects that set power and toughness.
613.4c f1edf8f0 Layer 7c is bonuses, penalties and counters, on top of whatever was set.
613.4d f84db7c7 Layer 7d is switching power and toughness, last of all.
613.6 b7c1bbd7 An effect that has begun to apply carries on in later layers, even if its ability is lost.
613.7 90e5c85e Within a layer, older effects apply first.
613.8a 64b5aa3c An effect depends on another in its layer that changes its existence, reach or result.
613.8b 6c348e7c A dependent effect waits for what it depends on. A loop falls back on timestamps.
614.1 61389784 A replacement effect watches for one kind of event and changes it as it happens.
614.1a 8ad75f9e "Instead" marks a replacement effect.
614.1b dfebb694 "Skip" marks a replacement effect.
614.1c 66f71869 "Enters with", "as it enters" and "enters as" are replacement effects.
614.1d a32afa02 Effects on how permanents enter, such as tapped, are replacement effects.
614.4 5d61fb6e A replacement effect must already exist when the event happens.
614.5 75cfb6ff A replacement effect applies to an event only once.
614.6 a87002c5 A replaced event never happens; only the new event does.
614.8 6c6059f6 Regeneration replaces destruction with tapping, healing and leaving combat.
614.9 9ed0ead3 Redirection sends the same damage elsewhere, if the new recipient is still there.
614.10 f3d3bdd1 A skipped step, phase or turn is replaced with nothing, if it hasn't begun.
614.11 c62f0a28 Replacements of a draw apply even when the library is empty.
614.12 e06ab5d6 Replacements on entering look at the permanent as it would be on the battlefield.
614.12a 6c2455b0 A choice about how a permanent enters is made before it is on the battlefield.
614.15 775fdda9 A spell's own "instead" applies before any other replacement.
614.16 3a3a673a "If an effect would" create tokens or put counters also covers replacement effects that do.
614.17 b53b3a06 "Can't" effects stop an event before any replacement is considered.
615.1a f31cdf0d "Prevent" marks a prevention effect.
615.6 75bd1fca Prevented damage is never dealt.
615.7 cfe79d07 A shield for the next so much damage is used up point by point.
615.8 6189fbaf A shield for the next time a source deals damage stops that one instance, whatever its size.
615.10 ed62a65e A static ability that prevents a set amount does so for each instance of damage.
615.12 afb20312 Unpreventable damage is dealt anyway, though a prevention effect's other results still happen.
616.1 8a4cbf9b When several replacements apply, the affected player or controller picks the order.
616.1b d7f08b5c A replacement that changes who an object enters under is applied before ordinary ones.
616.1e c3c9923f Among ordinary replacements, any may be applied first.
"""
