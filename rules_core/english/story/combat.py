"""Attacking and blocking."""

from dataclasses import replace

from rules_core.english.reading.tree import Phrase, Pronoun, Thing
from rules_core.english.story import clock, details, parties, referents, roles
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS, MEANINGS, Meaning
from rules_core.model.events import Kind
from rules_core.model.terms import STEPS, Step, Zone
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.options import Barred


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


@ACTIONS.of("attack")
def _attack(story: Story, frame: Frame) -> str:
    who, whom = frame.roles()
    whom = whom or frame.prep("at|to")
    if frame.clause.negated:
        raise Unclear
    frame.flag("only")
    if frame.flag("again") and not story.mentions("additional combat"):
        if story.trying is None or story.timed or not any(item.role == "attacker" for item in story.items):
            raise Unclear
        story.require(
            Barred("attackers are declared only once in each combat, and there is no other", ("508.1", "506.1")), ""
        )
        frame.prep("with")
        return "attack again"
    actor: Actor | None = None
    if referents.is_person(who, story) or (who == Pronoun("they") and frame.clause.adjuncts):
        actor, who = referents.player(story, who), frame.prep("with")
    if (
        who is None
        and actor is not None
        and not any(item.holder is actor and roles.creature(item) for item in story.items)
    ):
        who = Pronoun(referents.stand_in(story, "Creature", actor).label)
    attackers = _creatures(story, who, actor)
    actor = actor or attackers[0].holder
    defender = ""
    walkers = [item for item in story.items if item.is_a("Planeswalker") and item.holder is not actor]
    if whom == Pronoun("he") and walkers:
        whom = story.unknown(
            "who is attacked",
            {"it is the planeswalker": Pronoun(walkers[-1].label), "it is the player": whom},
            when="negative",
        )
    if whom is not None:
        other = story.opponent(actor) if whom == Pronoun("they") else None
        (defending, *rest) = (
            [other] if other else referents.entities(story, whom, Role(_defender(story, actor), prominence=0))
        )
        if rest or (isinstance(defending, Item) and roles.creature(defending)):
            raise Unclear("creatures attack players, planeswalkers and battles, not other creatures")
        story.victim = defending if isinstance(defending, Actor) else None
        defender = defending.label if isinstance(defending, Item) else defending.name
    declare_attack(story, actor, attackers, defender)
    frame.flag("unblocked")
    if frame.then_damage:
        story.step = Step.COMBAT_DAMAGE
    details.read(story, frame, Deed(actor, attackers[0], None, targets_itself=False))
    return f"attack with {parties.party(story, attackers).name}"


def _defender(story: Story, attacker: Actor) -> Actor:
    return next(each for each in story.actors if each is not attacker)


def declare_attack(story: Story, actor: Actor, attackers: list[Item], defender: str = "") -> None:
    response, story.response = story.response, None
    if response is not None:
        raise Unclear
    labels = [story.label(item) for item in attackers]
    clock.combat_step(story, actor, Step.DECLARE_ATTACKERS)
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
    if referents.is_person(who, story) or (who == Pronoun("they") and frame.clause.adjuncts):
        actor, who = referents.player(story, who), frame.prep("with")
    who = who or frame.prep("with")
    attacking = [item for item in story.items if item.role == "attacker"]
    if whom is not None and (frame.passive or isinstance(whom, Pronoun)):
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
    if len(attacking) > 1 and len(blockers) == 1 and all_named:
        blockers *= len(attacking)
    elif len(attacking) > 1 and len(attacking) != len(blockers):
        attacking = [story.unknown("which attacker is blocked", {f"{i.name} is blocked": i for i in attacking})]
    if waiting := [item for item in attacking if item.role != "attacker"]:
        trying, story.trying = story.trying, None
        declare_attack(story, waiting[0].holder, waiting)
        story.trying = trying
    labels = [story.label(item) for item in blockers]
    story.step, story.response = Step.DECLARE_BLOCKERS, None
    for at, (item, label) in enumerate(zip(blockers, labels, strict=True)):
        story.write("block", actor, card=label, attacker=attacking[at % len(attacking)].label)
        item.role = "blocker"
    story.top = Response("*", ability=True) if story.mentions(r"whenever [^.]*block") else None
    return f"block {parties.party(story, attacking).name} with {parties.party(story, blockers).name}"


def _is_new_and_unowned(story: Story, phrase: Phrase | None) -> bool:
    return isinstance(phrase, Thing) and phrase.owner is None and not referents.is_known(story, phrase)


def _attackers(story: Story, phrase: Phrase, blocker: Actor | None, attacking: list[Item]) -> list[Item]:
    def fits(item: Item) -> bool:
        return (
            item in attacking
            if attacking and isinstance(phrase, Pronoun)
            else item.holder is not blocker and roles.permanent(item)
        )

    return referents.things(story, phrase, Role(story.opponent(blocker) if blocker else None, fits=fits, prominence=2))


@MEANINGS.of("attack", "block")
def _is_required(story: Story, frame: Frame) -> Meaning:
    """ "Does it have to attack?": nothing is declared for it, so it does only if it must."""
    by_player = referents.is_person(frame.subject, story)
    phrase = frame.prep("with") if by_player else frame.subject
    if frame.clause.mood != "must" or phrase is None:
        raise Unclear
    (item, *others) = _creatures(story, phrase, story.speaker if by_player else None)
    if (
        others
        or item.role
        or story.mentions("unless [\\w' ]* pays?")
        or (frame.verb == "block") != any(i.role for i in story.items)
    ):
        raise Unclear
    if frame.verb == "attack":
        clock.combat_step(story, item.holder, Step.DECLARE_ATTACKERS)
    story.stop = (story.turn, Step.DECLARE_BLOCKERS)
    party = parties.party(story, [item])
    return Meaning(Happened(Kind(frame.verb), party), party, frame.verb, cue=".", chooser=item.holder.name)
