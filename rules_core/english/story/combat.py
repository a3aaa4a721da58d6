"""Attacking and blocking."""

from dataclasses import replace

from rules_core.english.reading.tree import Person, Phrase, Pronoun, Some, Thing, as_thing, word_of
from rules_core.english.story import clock, details, parties, readying, referents, roles, workings
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import find_prep
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS, MEANINGS, Meaning
from rules_core.errors import Unsupported
from rules_core.model.events import Kind
from rules_core.model.terms import STEPS, Step, Zone
from rules_core.scenario.ordered_script import THIS_TURN
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.verdicts import Mark


def _creatures(story: Story, phrase: Phrase | None, actor: Actor | None, prominence: int = 3) -> list[Item]:
    if phrase is not None and phrase != Pronoun("everything"):

        def fits(item: Item) -> bool:
            return roles.creature(item) if isinstance(phrase, Pronoun) else roles.permanent(item)

        return referents.things(story, phrase, Role(actor, fits=fits, prominence=prominence))
    own = [i for i in story.items if i.holder is actor and i.is_a("Creature") and i.zone is Zone.BATTLEFIELD]
    if not own or (len(own) > 1 and phrase is None):
        raise Unclear("I can't tell which creatures those are")
    story.notice(own, prominence)
    return own


def _is_declarer(story: Story, frame: Frame, who: Phrase | None) -> bool:
    with_what = any(word_of(each) == "with" for each in frame.clause.adjuncts)
    return referents.is_person(who, story) or (who == Pronoun("they") and with_what)


def _is_a_player(story: Story, frame: Frame, who: Phrase | None) -> bool:
    """Whether the subject is. Where no other player has been spoken of, "he" or "they" are the asker's creatures."""
    if who not in (Pronoun("they"), Pronoun("he")):
        return referents.is_person(who, story)
    if find_prep(frame, "with"):
        return True
    alone = story.text.first_person and not story.text.players
    if alone and story.items and not any(isinstance(each, Person) and each.word != "you" for each in story.phrases):
        return any(item.role for item in story.items) and referents.is_person(who, story)
    return referents.is_person(who, story) or (who == Pronoun("they") and bool(frame.clause.adjuncts))


@ACTIONS.of("attack")
def _attack(story: Story, frame: Frame) -> str:
    who, whom = frame.roles()
    whom = whom or frame.prep("at|to")
    if frame.clause.negated:
        raise Unclear
    frame.flag("only")
    frame.flag("already")
    actor: Actor | None = None
    if _is_declarer(story, frame, who):
        actor, who = referents.player(story, who), frame.prep("with")
    woken = story.activation[0] if story.activation and story.activation[0] is story.latest else None
    if who is None and woken and woken.holder is actor and roles.creature(woken) and not woken.is_a("Creature"):
        who = Pronoun(woken.label)  # "Crew it and attack".
    if who is None and actor and not any(item.holder is actor and roles.creature(item) for item in story.items):
        who = Pronoun(referents.stand_in(story, "Creature", actor).label)
    attackers = _creatures(story, who, actor)
    actor = actor or attackers[0].holder
    defender = _attacked(story, actor, whom)
    again = frame.flag("again") and not (story.timed or story.resume) and _another_combat(story)
    declare_attack(story, actor, attackers, defender)
    for entry in story.script[-len(attackers) :] if again else ():
        entry.using = THIS_TURN
    if also := frame.linked("and"):
        _attack(story, Frame(replace(also.clauses[0], subject=Person(actor.word))))
    frame.flag("unblocked")
    if frame.then_damage:
        story.step = Step.COMBAT_DAMAGE
    details.read(story, frame, Deed(actor, attackers[0], None, targets_itself=False))
    return f"attack with {parties.party(story, attackers).name}" + " again" * again


def _attacked(story: Story, actor: Actor, whom: Phrase | None) -> str:
    """The name or label of the player, planeswalker or battle, if the question says."""
    if whom is None:
        return ""
    walkers = [item for item in story.items if item.is_a("Planeswalker") and item.holder is not actor]
    if whom == Pronoun("he") and walkers and not any(item.role for item in story.items):
        ways = {"it is the planeswalker": Pronoun(walkers[-1].label), "it is the player": whom}
        whom = story.unknown("who is attacked", ways, when="negative")
    role = Role(_defender(story, actor), prominence=0)
    by_pronoun = whom in (Pronoun("they"), Pronoun("he"))
    defending, *rest = [story.opponent(actor)] if by_pronoun else referents.entities(story, whom, role)
    is_creature = isinstance(defending, Item) and roles.creature(defending) and not defending.is_a("Planeswalker")
    if rest or (is_creature and story.trying is None):
        raise Unclear("creatures attack players, planeswalkers and battles, not other creatures")
    story.victim = defending if isinstance(defending, Actor) else None
    return defending.label if isinstance(defending, Item) else defending.name


def _another_combat(story: Story) -> bool:
    """Move on to a further combat in this turn, if there has been one. Play shows whether there is any such."""
    if not any(item.role == "attacker" for item in story.items):
        if story.turn == 1:
            raise Unclear("I can't tell which combat that is")
        return False
    for item in story.items:
        item.role = ""
    story.write("ask", story.speaker, ask=Mark("combat"))
    story.script[-1].step, story.step = max(story.step, Step.END_COMBAT, key=STEPS.index), Step.DECLARE_ATTACKERS
    return True


def _defender(story: Story, attacker: Actor) -> Actor:
    return next(each for each in story.actors if each is not attacker)


def declare_attack(story: Story, actor: Actor, attackers: list[Item], defender: str = "") -> None:
    response, story.response = story.response, None
    if response is not None:
        raise Unclear
    labels = [story.label(item) for item in attackers]
    if story.trying is not None and story.step is Step.MAIN2 and not story.timed and clock.active(story) is actor:
        raise Unsupported("that is after combat: say so if you mean a later turn")
    if defender and any(item.role == "attacker" for item in attackers):
        raise Unclear("say what each creature attacks as you say that it attacks")
    clock.combat_step(story, actor, Step.DECLARE_ATTACKERS)
    if not any(item.role for item in story.items):
        story.step = Step.BEGIN_COMBAT
        readying.animate(story, attackers)
        story.step = Step.DECLARE_ATTACKERS
    for item, label in zip(attackers, labels, strict=True):
        if item.role != "attacker":
            story.write("attack", actor, card=label, defender=defender)
        item.role = "attacker"
    story.top = Response("*", ability=True) if story.mentions(r"whenever [^.]*attack|exalted|battle cry") else None
    story.settled = False


@ACTIONS.of("block")
def _block(story: Story, frame: Frame) -> str:
    who, whom = frame.roles()
    whom = (
        replace(whom, determiner="a")
        if isinstance(whom, Thing) and whom.noun == "attacker" and not story.actions
        else whom
    )
    all_named = whom is not None
    if frame.clause.negated or frame.prep("with", lambda phrase: phrase == Pronoun("nothing")):
        unblocked = _creatures(story, whom, None) if whom is not None else []
        if unblocked and not any(item.role for item in story.items):
            declare_attack(story, unblocked[0].holder, unblocked)
        story.step = Step.DECLARE_BLOCKERS if any(item.role for item in story.items) else story.step
        return ""
    actor: Actor | None = None
    if _is_declarer(story, frame, who):
        actor, who = referents.player(story, who), frame.prep("with")
    who = who or frame.prep("with")
    attacking = [item for item in story.items if item.role == "attacker"]
    if whom is not None and (frame.passive or isinstance(whom, Pronoun | Some)):
        attacking = _attackers(story, whom, actor, attacking)
        whom = None
    actor = actor or (story.opponent(attacking[0].holder) if attacking else None)
    if who is None and not any(item.holder is actor and item.is_a("Creature") for item in story.items):
        who = Pronoun(referents.stand_in(story, "Creature", actor or story.speaker).label)
    if whom is not None and actor is None and _is_new_and_unowned(story, who) and not _is_new_and_unowned(story, whom):
        attacking, whom = _attackers(story, whom, None, attacking), None
        actor = story.opponent(attacking[0].holder)
    if STEPS.index(story.step) > STEPS.index(Step.DECLARE_BLOCKERS) and attacking:
        raise Unclear("tell me what happens in the order in which it happens")
    if who == Pronoun("it") and attacking:
        who = Pronoun(
            referents.one(story, who, Role(fits=lambda item: roles.creature(item) and item not in attacking)).label
        )
    if (
        isinstance(who, Thing)
        and who.count is None
        and len(attacking) > 1
        and all_named
        and not referents.is_known(story, who)
    ):
        who = replace(who, count=len(attacking)) if who.plural or frame.flag("each") else who
    blockers = _creatures(story, who, actor, 2 if frame.passive else 3)
    actor = actor or blockers[0].holder
    if whom is not None:
        attacking = _attackers(story, whom, actor, attacking)
    if not attacking:
        rival = story.opponent(actor)
        theirs = any(
            item.holder is rival and item.is_a("Creature") and item.zone is Zone.BATTLEFIELD for item in story.items
        )
        attacking = _creatures(story, None, rival, 1) if theirs else [referents.stand_in(story, "Creature", rival)]
    if not attacking or attacking[0].holder is actor:
        raise Unclear("I can't tell what is being blocked")
    if story.trying is not None and story.step is Step.DECLARE_ATTACKERS and any(map(_is_unblocked, attacking)):
        raise Unsupported("an unblocked creature is one that has got past the declaration of blockers")
    aims = {aim for entry in story.actions for aim in entry.targets or ()}
    removers = (each for item in story.items if item.used for each in workings.effects_of(item))
    if (
        not all_named
        and all(item.label in aims for item in attacking)
        and any(workings.does(each, "destroy") for each in removers)
    ):
        raise Unsupported("say what else is attacking")
    if len(attacking) > 1 and len(blockers) == 1 and all_named:
        blockers *= len(attacking)
    elif len(attacking) > 1 and len(attacking) != len(blockers):
        attacking = [story.unknown("which attacker is blocked", {f"{i.name} is blocked": i for i in attacking})]
    _have_attack(story, attacking)
    if story.step is Step.DECLARE_ATTACKERS:
        readying.animate(story, blockers)
    labels = [story.label(item) for item in blockers]
    story.step, story.response = Step.DECLARE_BLOCKERS, None
    for at, (item, label) in enumerate(zip(blockers, labels, strict=True)):
        attacker = attacking[at % len(attacking)]
        readying.let_it_reach(story, item, attacker)
        story.write("block", actor, card=label, attacker=attacker.label)
        item.role = "blocker"
    story.top = Response("*", ability=True) if story.mentions(r"whenever [^.]*block") else None
    return f"block {parties.party(story, attacking).name} with {parties.party(story, blockers).name}"


def _is_unblocked(attacker: Item) -> bool:
    return "unblocked" in (*attacker.states, *as_thing(attacker.introduced_by).states)


def _have_attack(story: Story, attackers: list[Item]) -> None:
    """They attack, unless they already do, or are tokens that the attack so far has made attacking."""
    for item in attackers:
        if item.described is not None and any(each.role and each.says("and attacking") for each in story.items):
            story.label(item)
            item.role = "attacker"
    if waiting := [item for item in attackers if item.role != "attacker"]:
        trying, story.trying = story.trying, None
        declare_attack(story, waiting[0].holder, waiting)
        story.trying = trying


def _is_new_and_unowned(story: Story, phrase: Phrase | None) -> bool:
    return isinstance(phrase, Thing) and phrase.owner is None and not referents.is_known(story, phrase)


def _attackers(story: Story, phrase: Phrase, blocker: Actor | None, attacking: list[Item]) -> list[Item]:
    def fits(item: Item) -> bool:
        return (
            item in attacking
            if attacking and isinstance(phrase, Pronoun)
            else item.holder is not blocker and roles.permanent(item)
        )

    known = len(story.items)
    found = referents.things(story, phrase, Role(story.opponent(blocker) if blocker else None, fits=fits, prominence=2))
    if isinstance(phrase, Some) and not attacking:  # To block one of two, both attack.
        _have_attack(story, [item for item in story.items[known:] if item.holder is found[0].holder])
    return found


@MEANINGS.of("attack", "block")
def _is_required(story: Story, frame: Frame) -> Meaning:
    """ "Does it have to attack?": nothing is declared for it, so it does only if it must."""
    by_player = referents.is_person(frame.subject, story)
    phrase = frame.prep("with") if by_player else frame.subject
    if frame.clause.mood != "must" or story.mentions("unless [\\w' ]* pays?"):
        raise Unclear
    whom = frame.object() if frame.verb == "block" else None
    attacking = [item for item in story.items if item.role == "attacker"]
    if whom is not None:
        attacking = _attackers(story, whom, story.speaker, attacking)
        _have_attack(story, attacking)
    holder = story.opponent(attacking[0].holder) if attacking else story.speaker if by_player else None
    if (
        phrase is None
        and holder
        and attacking
        and not any(i.holder is holder and roles.creature(i) for i in story.items)
    ):
        phrase = Pronoun(referents.stand_in(story, "Creature", holder).label)
    item, *others = _creatures(story, phrase, holder)
    if others or item.role or (frame.verb == "block") != bool(attacking):
        raise Unclear
    if frame.verb == "attack":
        clock.combat_step(story, item.holder, Step.DECLARE_ATTACKERS)
    story.stop = (story.turn, Step.DECLARE_BLOCKERS)
    party = parties.party(story, [item])
    done = Happened(Kind(frame.verb), party, source=parties.party(story, attacking) if whom else None)
    return Meaning(done, party, frame.verb, cue=".", chooser=item.holder.name)
