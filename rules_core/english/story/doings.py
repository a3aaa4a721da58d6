"""What clauses claim that are asked of actions: that something is cast, targeted, paid for, chosen or fought."""

from dataclasses import replace

from rules_core.english.reading.tree import (
    Attribute,
    Phrase,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_quantity,
    source_in,
)
from rules_core.english.story import parties, referents, roles, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.happenings import subjects
from rules_core.english.story.means import bring_about, counted, number_words, printed_effect, says, tool_of
from rules_core.english.story.rewording import find_prep, peek
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.abilities import Triggered
from rules_core.model.effects import Fight
from rules_core.model.events import Kind
from rules_core.model.filters import Named
from rules_core.model.flow import May, Pay
from rules_core.model.selectors import Both
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Amounts, Given, Happened, Targets
from rules_core.scenario.questions.order import Chooses
from rules_core.scenario.questions.parties import Called, Party
from rules_core.scenario.questions.standing import OutOfCombat
from rules_core.scenario.questions.tallies import Extent, ExtraTurns, ManaPaid

_ACTIONS = {"cast": (Kind.CAST, "cast"), "play": (Kind.PLAY_LAND, "played"), "copy": (Kind.COPY_SPELL, "copied")}


@MEANINGS.of(*_ACTIONS)
def _is_done(story: Story, frame: Frame) -> Meaning:
    """ "Is it cast?", and "does that count as casting a spell?", which is about the last thing done."""
    who, what = frame.roles()
    if not story.asking or what is None or not (story.actions or story.stop) or frame.clause.mood not in ("", "must"):
        raise Unclear
    (kind, participle), thing = _ACTIONS[frame.verb], as_thing(what)
    if thing.card is None and thing.determiner in ("a", "any", "another"):
        if frame.verb == "play" and "Land" not in thing.kinds:
            raise Unclear
        subject = parties.describe(story, thing)
        others = tuple(item.label for item in story.items if item.used and item.placement and kind is Kind.CAST)
        subject = replace(subject, name=f"a {subject.name.removeprefix('the ')}", besides=others)
    else:
        spent = [item for item in story.items if item.used and item.is_spell]
        role = Role(story.speaker, prominence=3).without(*spent * (what == Pronoun("it") and kind is Kind.CAST))
        item = referents.one(story, what, role)
        told = any(entry.do in ("cast", "play") and entry.card == item.name for entry in story.actions)
        if (told and kind is not Kind.COPY_SPELL) or (kind is Kind.PLAY_LAND and not item.is_a("Land")):
            raise Unclear
        subject = parties.party(story, [item]) if kind is Kind.CAST else Party(item.name, filter=Named(item.name))
    if kind is Kind.COPY_SPELL and story.mentions("token|as a copy|becomes? a copy"):
        raise Unclear
    player = parties.people(story, who) if who is not None and referents.may_be_person(who, story) else None
    if player is None and who is not None:
        bring_about(story, frame, who, [])
    measure = Happened(kind, subject, player, since=story.mark * (subject.filter is not None))
    return Meaning(measure, subject, "be", participle, ".", chooser=story.speaker.name, sought=not frame.clause.mood)


@MEANINGS.of("target")
def _targets(story: Story, frame: Frame) -> Meaning:
    source, what = frame.roles()
    if not story.asking or what is None or source is None:
        raise Unclear
    if referents.may_be_person(source, story):
        if frame.clause.mood != "must" or story.latest is None or any(entry.targets for entry in story.actions):
            raise Unclear
        source = frame.prep("with") or Pronoun(story.latest.label)
    aimed = referents.entities(story, what, Role(story.opponent(story.speaker), fits=roles.permanent, prominence=2))
    if not story.actions or (tool := bring_about(story, frame, source, [])) is None:
        raise Unclear
    by, party = parties.party(story, [tool]), parties.party_of(story, aimed)
    return Meaning(
        Targets(Kind.TARGET, party, source=by), by, "target", party.name, ".", (party,), chooser=tool.holder.name
    )


@MEANINGS.of("pay")
def _pays(story: Story, frame: Frame) -> Meaning:
    """Life that is paid, or the mana for a spell that the story has cast."""
    what = frame.object()
    if not story.asking or frame.passive:
        raise Unclear
    player = parties.people(story, frame.subject)
    if (offer := _about_an_offer(story, frame)) is not None:
        return Meaning(offer, player, "pay", "then" * story.resolving, "." * bool(frame.clause.mood))
    if is_quantity(what, "life"):
        paid = Happened(Kind.LOSE_LIFE, player=player, tag="payment")
        meaning = Meaning(paid, player, "pay", number_words(what, "life"), "life|/p", chooser=player.players[0])
        return counted(meaning, paid, what)
    spell = what.of if isinstance(what, Attribute) and what.name == "cost" else None
    if not (what is None or (isinstance(what, Attribute) and what.name == "cost") or is_quantity(what, "mana", "")):
        raise Unclear
    phrase = spell or frame.prep("for") or Pronoun("it")
    in_hand = [each for each in story.items if each.placement and each.placement.zone is Zone.HAND]
    offered = phrase == Pronoun("it") and any(each.on_top for each in story.items)  # As by cascade.
    item = referents.one(story, phrase, Role(story.speaker, prominence=3).without(*in_hand * offered))
    if story.mentions(r"unless|may pay|\bward\b|more to cast") or not (story.actions or story.stop):
        raise Unclear
    party = parties.party(story, [item])
    measure = ManaPaid(Kind.CAST, party)
    amount = what if isinstance(what, Quantity) else Quantity("mana")
    if amount.more or amount.kind:
        raise Unclear
    claim = Amounts(measure, amount.count) if amount.count is not None else measure
    words = f"{number_words(amount, 'mana')} for {party.name}"
    return Meaning(claim, player, "pay", words, ".", (party,), measure, chooser=player.players[0])


def _about_an_offer(story: Story, frame: Frame) -> Given | None:
    """Whether "you may pay" is compulsory, and whether it is paid as the ability resolves."""
    payee = find_prep(frame, "for", lambda phrase: peek(story, phrase))
    cards = [peek(story, payee.phrase)] if payee else story.items
    triggers = [each for card in cards if card for each in workings.all_nodes(card, Triggered)]
    asking = [each for each in triggers if workings.nodes(each.effect, Pay)]
    optional = len(asking) == 1 and any(workings.nodes(each, Pay) for each in workings.nodes(asking[0].effect, May))
    if not optional or any(each is not payee for each in frame.adjuncts):
        return None
    if frame.clause.mood == "must" and says(story, "forced|required|obliged|obligated"):
        found = Given(False, "“may” leaves it to the player, who chooses as the ability resolves", ("603.5", "118.12"))
    elif story.resolving and not frame.clause.mood:
        found = Given(True, "the payment is part of the effect, so it is made as that resolves", ("118.12", "608.2d"))
    else:
        return None
    if payee is not None:
        referents.things(story, source_in(payee.phrase), Role(story.speaker, prominence=0))
    frame.adjuncts.clear()
    return found


@MEANINGS.of("choose", "make the choice")
def _chooses(story: Story, frame: Frame) -> Meaning:
    """ "Who chooses the creature?" It is one of the choices that play comes to."""
    what = frame.object()
    thing = as_thing(what)
    if not story.asking or not story.actions or frame.passive or not isinstance(what, Thing | None):
        raise Unclear
    if thing.card is not None or thing.owner or thing.details or thing.determiner not in ("", "the"):
        raise Unclear
    purpose = frame.linked("to")
    verb = purpose.clauses[0].verb if purpose else ""
    player = parties.people(story, frame.subject)
    kind = "targets" if thing.noun == "target" or verb == "target" else "picks"
    return Meaning(Chooses(player, kind, verb * (kind == "picks")), player, "choose", cue=".")


@MEANINGS.of("fight")
def _fights(story: Story, frame: Frame) -> Meaning:
    if frame.passive or story.trying is not None:
        raise Unclear
    (fighter, *more) = subjects(story, frame, roles.creature)
    rival = story.opponent(fighter.holder)
    what: Phrase | None = frame.object()
    if more or (what is None and not frame.clause.asked and story.actions):
        raise Unclear
    party = parties.party(story, [fighter])
    dealt = Happened(Kind.DAMAGE, source=party, without_tag="combat")
    meaning = Meaning(dealt, party, "fight", cue="fight", chooser=fighter.holder.name)
    if what is not None:
        other = referents.one(story, what, Role(rival, fits=roles.creature).without(fighter))
    elif not frame.clause.asked:
        other = referents.stand_in(story, "Creature", rival)
    else:
        return meaning
    meaning.effect = Fight(Both((Called((fighter.label,)), Called((other.label,)))))
    return meaning


@MEANINGS.of("proliferate", "populate", "investigate", "surveil", "explore", "connive")
def _keyword_action(story: Story, frame: Frame) -> Meaning:
    amount = frame.object() if frame.verb == "surveil" else None
    times = frame.prep("", lambda phrase: is_quantity(phrase, "time"))
    if frame.passive or not isinstance(amount, Quantity | None):
        raise Unclear
    if frame.verb in ("explore", "connive"):
        party = parties.party(story, subjects(story, frame, roles.creature))
        done = Happened(Kind.ACTION, party, label=frame.verb)
        meaning = Meaning(done, party, frame.verb, cue=frame.verb)
    else:
        party = parties.people(story, frame.subject)
        bring_about(story, frame, tool_of(story, frame, None), [])
        done = Happened(Kind.ACTION, player=party, label=frame.verb)
        meaning = Meaning(done, party, frame.verb, cue=frame.verb, chooser=party.players[0])
        count = f" {amount.count if amount else 1}" * (frame.verb == "surveil")
        if amount is not None and frame.clause.asked:
            return counted(
                replace(meaning, rest=number_words(amount, "")),
                Extent(Kind.ACTION, player=party, label=frame.verb),
                amount,
            )
        meaning.effect = printed_effect(frame.verb + count) if times is None else None
    if isinstance(times, Quantity):
        meaning.rest = number_words(times, "time(s)")
        return counted(meaning, done, times)
    return meaning


@MEANINGS.of("take a turn")
def _extra_turn(story: Story, frame: Frame) -> Meaning:
    if not story.asking and story.trying is None:
        raise Unclear
    player = parties.people(story, frame.subject)
    bring_about(story, frame, tool_of(story, frame, None), [])
    return Meaning(ExtraTurns(player), player, "take", "an extra turn", "extra turn", chooser=player.players[0])


@MEANINGS.of("phase in", "regenerate", "leave combat")
def _of_a_permanent(story: Story, frame: Frame) -> Meaning:
    if not story.asking or frame.objects or referents.is_person(frame.subject, story):
        raise Unclear
    fighting = frame.verb == "leave combat" and frame.subject == Pronoun("it")
    party = parties.party(
        story, subjects(story, frame, (lambda item: bool(item.role)) if fighting else roles.permanent)
    )
    if frame.verb == "regenerate":
        return Meaning(Happened(Kind.ACTION, party, label="regenerate"), party, "regenerate", cue="regenerate")
    if frame.verb == "phase in":
        return Meaning(Happened(Kind.PHASE, party, label="in"), party, "phase", "in", "phase")
    if not any(item.role and item.label in party.labels for item in story.items):
        raise Unclear("the question doesn't say what attacks")
    return Meaning(OutOfCombat(party), party, "be", "removed from combat", fleeting=True)
