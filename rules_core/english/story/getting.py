"""What "get", "give", "gain", "lose" and "take" claim, which depends on what it is that is got."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    is_pronoun,
    is_quantity,
    source_in,
    word_of,
)
from rules_core.english.story import (
    amounts,
    bearings,
    damage,
    mana,
    occasions,
    parties,
    referents,
    roles,
    telling,
    workings,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.happenings import for_each
from rules_core.english.story.means import (
    bring_about,
    counted,
    keywords_together,
    number_words,
    says,
    tool_of,
)
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.actions import EndGame
from rules_core.model.changes import Boost, Grant, LoseKeywords
from rules_core.model.continuous import END_OF_TURN, Establish, Modify
from rules_core.model.events import Kind
from rules_core.model.filters import Among, ControlledBy, HasType
from rules_core.model.node import Change
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Denied, Every, Happened, ManaMade, Triggers
from rules_core.scenario.questions.parties import Called
from rules_core.scenario.questions.standing import Boosted, Ends, Is

_ANY_BONUS = Quantity("boost", kind="the bonus")


@MEANINGS.of("gain", "lose", "get", "take", "win", "give")
def _gets(story: Story, frame: Frame) -> Meaning:
    holder, what, tool = frame.subject, keywords_together(frame.object()), None
    if what is None:
        return _game_ends(story, frame)
    if not frame.objects and (meaning := _of_an_object(story, frame, holder, what)) is not None:
        return meaning
    if frame.objects == [Pronoun("itself")] and frame.verb != "give":
        frame.objects.clear()
    if frame.objects:
        holder, what, tool = what, frame.needed_object(), tool_of(story, frame, holder)
        what = keywords_together(what) or what
    if holder is not None and ((what == _ANY_BONUS and story.asking) or _change(what)):
        return _changes(story, frame, holder, what, tool or tool_of(story, frame, None))
    if frame.verb == "give" and not frame.clause.asked and holder is not None and _is_worn(story, what):
        telling.tell(
            story, Clause("be", subject=holder, objects=(Thing(details=(Prep("wearing", what),)),)), inner=True
        )
        return Meaning(Every(()), story.speaker.party, "attach", "it")
    if frame.verb == "give" and not frame.clause.asked and what == Attribute("flashback cost", None):
        granter = tool or tool_of(story, frame, None)
        if granter is None or holder is None:
            raise Unclear
        telling.tell(
            story, Clause("use", frame.clause.form, objects=(granter,), adjuncts=(Prep("on", holder),)), inner=True
        )
        story.notice([item for item in story.items if referents.names(story, holder, item)], 5)
        return Meaning(Every(()), story.speaker.party, "give", "it flashback")
    made_mana = story.activation is not None and "mana" in story.activation[1]
    what = replace(what, unit="mana") if is_quantity(what, "") and frame.verb == "get" and made_mana else what
    if is_mana(what) or (as_thing(what).colors and not as_thing(what).headed):
        if frame.verb not in ("get", "gain", "give"):
            raise Unclear("ask how much mana there is")
        if story.asking and is_quantity(what, "mana") and what.more and not what.kind:
            return _extra_mana(story, frame, holder, what, tool)
        frame.subject, frame.objects = tool or holder, [what]
        return mana.added(story, frame)
    if (
        (giver := bring_about(story, frame, tool, []))
        and story.asking
        and not is_quantity(what, "damage", "trigger")
        and not isinstance(what, AbilityOf)
        and not any(word_of(each) == "from" for each in frame.adjuncts)
    ):
        frame.adjuncts.append(Prep("from", Pronoun(giver.label)))
    frame.subject, frame.objects = holder, [what]
    if (
        frame.verb == "get"
        and as_thing(what).headed
        and as_thing(what).noun not in ("token", "card")
        and not story.asking
        and story.mentions("search")
    ):
        frame.verb = "find"
        return MEANINGS["find"](story, frame)
    if isinstance(what, Thing) and frame.verb in ("get", "give") and referents.may_be_person(holder, story):
        return amounts.draw(story, frame) if what.noun == "card" else amounts.create(story, frame)
    frame.objects.clear()
    return _of_a_quantity(story, frame, holder, what)


def _extra_mana(story: Story, frame: Frame, holder: Phrase | None, extra: Quantity, tool: Phrase | None) -> Meaning:
    """More than the player would get without the card that adds to it."""
    if not referents.may_be_person(holder, story):
        holder, tool = Person(story.speaker.word), holder
    if tool is not None:
        giver = referents.one(story, source_in(tool), Role(story.speaker, prominence=0))
        if giver.is_spell or not bearings.amplifies(giver):
            raise Unclear("ask how much mana there is in all")
    frame.subject, frame.objects = holder, [Quantity("mana")]
    meaning = mana.added(story, frame)
    assert isinstance(meaning.claim, ManaMade)
    return counted(replace(meaning, rest=number_words(extra, "mana")), meaning.claim, extra, story)


def _of_an_object(story: Story, frame: Frame, holder: Phrase | None, what: Phrase) -> Meaning | None:
    """Losing, getting or taking a particular card."""
    if frame.verb == "lose" and story.asking and referents.may_be_person(holder, story) and _is_a_permanent(what):
        if any(workings.does(each, "bounce") for item in story.items for each in workings.abilities(item)):
            raise Unclear("ask where it goes")
        frame.verb, frame.objects = "control", [what]
        kept = MEANINGS["control"](story, frame)
        if any(item.placement and item.placement.zone is Zone.HAND and not item.used for item in story.focus[-1]):
            raise Unclear
        each = kept.claim.claims if isinstance(kept.claim, Every) else (kept.claim,)
        return replace(kept, claim=for_each(story, map(Denied, each)), verb="lose", cue=".")
    if frame.verb == "lose" and story.asking and story.actions and _is_attached(story, what):
        frame.verb, frame.objects = "have", [what]
        has = MEANINGS["have"](story, frame)
        return replace(has, claim=Denied(has.claim), verb="lose", rest=has.rest.removesuffix(" attached"))
    if frame.verb == "get" and story.asking and referents.is_person(holder, story) and _is_searched_for(story, what):
        frame.verb = "search"
        return MEANINGS["search"](story, frame)
    if frame.verb == "get" and story.asking and referents.is_person(holder, story) and _is_at_stake(story, what):
        return _ends_up_with(story, frame, holder, what)
    if frame.verb == "get" and story.asking and referents.is_person(holder, story) and _may_change_hands(story, what):
        frame.verb, frame.objects = "control", [what]
        return MEANINGS["control"](story, frame)
    if frame.verb == "get" and not frame.clause.asked and holder is not None and _is_cast_at(story, holder, what):
        return _suffers(story, frame, holder, what)
    if (
        frame.verb == "take"
        and (as_thing(what).headed or what == Pronoun("it"))
        and (taken := _what_taking_is(story, frame))
    ):
        frame.verb, frame.objects = taken, [what]
        if taken == "discard":
            frame.subject = Person(story.opponent(referents.player(story, holder)).word)
        return MEANINGS[taken](story, frame)
    return None


def _of_a_quantity(story: Story, frame: Frame, holder: Phrase | None, what: Phrase) -> Meaning:
    if frame.verb == "win" or (frame.verb == "lose" and is_quantity(what, "damage", "trigger")):
        raise Unclear
    if is_quantity(what, "damage") or (is_quantity(what, "") and frame.verb == "take"):
        if holder == Pronoun("they") and any(item.role for item in story.items):
            holder = Person(referents.player(story, holder).word)
        return damage.dealt(story, frame, frame.prep("from"), what, holder)
    if is_quantity(what, "counter"):
        if referents.is_person(holder, story) and what.kind not in ("poison", "energy", "experience", "rad"):
            holder = frame.prep("on") or holder
        frame.prep("on", is_pronoun)
        return amounts.counters(
            story, frame, what, holder, Kind.REMOVE_COUNTERS if frame.verb == "lose" else Kind.ADD_COUNTERS
        )
    if is_quantity(what, "life", "") and frame.verb != "take" and (what.unit or frame.verb != "get"):
        return amounts.life(story, frame, replace(what, unit="life"), holder)
    if isinstance(what, AbilityOf) and frame.verb in ("lose", "get") and not referents.may_be_person(holder, story):
        frame.subject, frame.objects = holder, [what]
        has = MEANINGS["have"](story, frame)
        return replace(has, claim=Denied(has.claim), verb="lose") if frame.verb == "lose" else has
    if is_quantity(what, "trigger"):
        party = parties.people(story, holder)
        measure = Triggers(Kind.TRIGGER, player=party, words=what.kind)
        return counted(
            Meaning(measure, party, "get", number_words(what, f"{what.kind} trigger(s)".strip()), "when"), measure, what
        )
    raise Unclear


def _is_worn(story: Story, phrase: Phrase) -> bool:
    card = as_thing(phrase).card
    return (
        card is not None
        and not story.actions
        and not {"Aura", "Equipment"}.isdisjoint(story.face(card).type_line.split())
    )


def _is_cast_at(story: Story, holder: Phrase, spell: Phrase) -> bool:
    card = as_thing(spell).card
    if card is None or as_thing(spell).determiner or referents.may_be_person(holder, story):
        return False
    face = story.face(card)
    return not {"Instant", "Sorcery"}.isdisjoint(face.type_line.split()) and "arget" in face.oracle_text


def _suffers(story: Story, frame: Frame, holder: Phrase, spell: Phrase) -> Meaning:
    """ "It gets Shocked": the spell is cast at it, by an opponent if it is harmful."""
    item = referents.one(story, holder, Role(story.speaker, fits=roles.permanent, prominence=3))
    text = story.face(as_thing(spell).card or 0).oracle_text.lower()
    caster = (
        story.opponent(item.holder) if re.search(r"destroy|exile|damage|gets -|return|loses", text) else item.holder
    )
    aim = Prep("on", Pronoun(item.label))
    telling.tell(story, Clause("cast", frame.clause.form, Person(caster.word), (spell,), (aim,)), inner=True)
    story.notice([item], 4)
    return Meaning(Every(()), caster.party, "cast", "it")


def _is_attached(story: Story, phrase: Phrase) -> bool:
    meant = [item for item in story.items if referents.names(story, phrase, item)]
    return len(meant) == 1 and meant[0].placement is not None and bool(meant[0].placement.attached_to)


def _is_searched_for(story: Story, phrase: Phrase) -> bool:
    """ "Do I get a land?" is whether I search for one, if just one card has to do with searching."""
    thing = as_thing(phrase)
    searching = [item for item in story.items if item.says("search|librar|onto the battlefield")]
    if thing != Thing(noun="Land", kinds=("Land",), determiner=thing.determiner) or len(searching) != 1:
        return False
    unlisted = not any(actor.searched or Zone.LIBRARY in actor.known for actor in story.actors)
    return thing.determiner in ("a", "the") and unlisted and searching[0].says(r"search [\w ]* for a (basic )?land")


def _is_a_permanent(phrase: Phrase) -> bool:
    thing = as_thing(phrase)
    particular = thing.card is not None or thing.determiner == "the" or thing.owner is not None
    return phrase == Pronoun("it") or (thing.headed and particular and thing.noun != "card")


def _what_taking_is(story: Story, frame: Frame) -> str:
    """ "They take my card" is whatever the card that they use for it does."""
    named = (as_thing(each.phrase).card for each in frame.adjuncts if isinstance(each, Prep) and each.word == "with")
    card, source = next(named, None), story.doer or story.latest
    thieves = [item for item in story.items if item.says("gain control")]
    source = source or (thieves[0] if len(thieves) == 1 else None)
    text = story.face(card).oracle_text.lower() if card is not None else source.text if source else ""
    verbs = {
        "discards that card": "discard",
        "gain control": "steal",
        "you control enchanted": "steal",
        "exile that card": "exile",
    }
    return next((verb for words, verb in verbs.items() if words in text), "")


def _may_change_hands(story: Story, phrase: Phrase) -> bool:
    known = [item for item in story.items if item.placement and referents.names(story, phrase, item)]
    there = all(item.placement and item.placement.zone is item.zone is Zone.BATTLEFIELD for item in known)
    stealing = any(workings.does(each, "steal") for item in story.items for each in workings.abilities(item))
    return bool(known) and there and stealing and _is_a_permanent(phrase) and not story.mentions("token")


def _is_at_stake(story: Story, phrase: Phrase) -> bool:
    """A card of the story's, in "do I still get the creature?"."""
    thing = as_thing(phrase)
    known = [item for item in story.items if item.placement and referents.names(story, thing, item)]
    if phrase == Pronoun("it") and story.actions and not story.mentions("token|cop(y|ies)"):
        about = [item for item in story.items if item.placement and roles.permanent(item)]
        return len(about) == 1 and about[0].starts_in is not Zone.BATTLEFIELD
    particular = thing.card is not None or thing.determiner == "the" or thing.owner is not None
    elsewhere = all(item.placement and item.placement.zone is not Zone.BATTLEFIELD for item in known)
    plain = thing.headed and thing.noun not in ("token", "card", "copy") and not story.mentions("token|cop(y|ies)")
    return bool(known and story.actions) and plain and particular and elsewhere and all(map(roles.permanent, known))


def _ends_up_with(story: Story, frame: Frame, who: Phrase | None, what: Phrase) -> Meaning:
    player, party = parties.people(story, who), parties.party(story, [referents.one(story, what, Role(prominence=3))])
    kinds = as_thing(frame.prep("as", lambda each: bool(as_thing(each).kinds))).kinds
    moved = Happened(Kind.MOVE, party, destination=Zone.BATTLEFIELD, result=ControlledBy(Among(Called(player.players))))
    if story.mentions("into your hand|to your hand") and not kinds:
        raise Unclear("ask where it goes")
    claim = Every((moved, *(Is(party, HasType(kind)) for kind in kinds)))
    return Meaning(claim, player, "get", party.name, "battlefield|.", (party,), chooser=player.players[0])


@MEANINGS.of("pump")
def _pumps(story: Story, frame: Frame) -> Meaning:
    tool, what = frame.roles()
    if what is not None and not frame.clause.asked and (size := as_thing(frame.prep("to")).size):
        return _resized(story, frame, what, size)
    if what is None or not story.asking or (tool is not None and referents.may_be_person(tool, story)):
        raise Unclear
    meaning = _changes(story, frame, what, _ANY_BONUS, tool)
    assert isinstance(meaning.claim, Boosted)
    shrinks = says(story, "shrinks?|weakens?")
    rest = meaning.rest.replace("the bonus", "smaller") if shrinks else meaning.rest
    return replace(meaning, claim=replace(meaning.claim, sign=-1 if shrinks else 1), rest=rest)


def _resized(story: Story, frame: Frame, what: Phrase, size: tuple[int, int]) -> Meaning:
    """ "I pump it to 5/5", with nothing else that changes its size."""
    item = referents.one(story, what, Role(story.speaker, fits=roles.creature, prominence=3))
    power, toughness, start = item.traits.power, item.traits.toughness, item.placement
    if not isinstance(power, int) or not isinstance(toughness, int) or start is None or start.counters:
        raise Unclear
    if story.mentions(r"gets? [-+]|base power") or item.stated_size or frame.adjuncts:
        raise Unclear
    boost = Quantity("boost", kind=f"{size[0] - power:+}/{size[1] - toughness:+}")
    return _changes(story, frame, Pronoun(item.label), boost, None)


def _game_ends(story: Story, frame: Frame) -> Meaning:
    if frame.verb not in ("win", "lose"):
        raise Unclear
    party, won = parties.people(story, frame.subject), frame.verb == "win"
    meaning = Meaning(Ends(party, won), party, frame.verb, "the game", ".", chooser=party.players[0])
    unstated = [actor for actor in story.actors if "life" not in actor.known]
    if not frame.clause.asked and unstated == story.actors and not story.mentions("(lose|win)s? the game"):
        return replace(meaning, cue="", effect=EndGame(won))
    for actor in unstated if story.mentions("life|damage") or any(item.role for item in story.items) else ():
        story.assume(f"{actor.possessive} life total began at {actor.seat.life}")
    return meaning


def _changes(story: Story, frame: Frame, holder: Phrase, what: Phrase, tool: Phrase | None) -> Meaning:
    """ "Gets +2/+2", "gains flying", "loses flying"."""
    frame.flag("until end of turn")
    if not frame.clause.asked and tool is not None and _gives_it_to_all(story, tool, what):
        return _by_using(story, frame, holder, tool)
    holder = tool if holder in (Pronoun("itself"), Pronoun("themselves")) and tool is not None else holder
    items = referents.things(story, holder, Role(story.speaker, fits=roles.creature, prominence=3))
    party, source = parties.party(story, items), bring_about(story, frame, tool, [*items])
    words = what.kind if isinstance(what, Quantity) else "that ability"
    if not frame.clause.asked or story.doer is not None:
        change = _change(what)
        if source is not None and source.says(r"\btarget\b"):
            return Meaning(Happened(Kind.TARGET, party), party, "get", words, ".")
        if frame.verb == "lose":
            change = (
                LoseKeywords(tuple(each.name for each in keywords)) if (keywords := as_thing(what).keywords) else None
            )
        if source is not None or change is None:
            raise Unclear
        effect = Establish(Modify(Called(tuple(map(story.label, items))), (change,)), END_OF_TURN)
        return Meaning(Every(()), party, "get", words, effect=effect)
    if source is not None and source.named and story.asking and not story.actions and story.stop is None:
        occasions.let_it_reshape(story, source, items[0])
    if what == _ANY_BONUS and story.mentions(r"\+1/\+1 counter") and story.mentions(r"gets? \+") and source is None:
        raise Unclear("ask how big it is")
    if isinstance(what, Quantity):
        giver = parties.party(story, [source]) if source else None
        size = _size(what) if what != _ANY_BONUS else None
        boosted = Boosted(party, giver, size)
        claim, verb = (Denied(boosted), "lose") if frame.verb == "lose" else (boosted, "get")
        return Meaning(claim, party, verb, words + (f" from {giver.name}" if giver else ""), fleeting=True)
    frame.subject, frame.objects = Pronoun(items[0].label), [what]
    for keyword in as_thing(what).keywords:
        printed = any(item.traits.has(keyword.name) for item in items)
        granted = any(
            item.says(keyword.name) for item in story.items if item not in items or not printed
        ) or story.mentions("copy")
        if (
            not granted
            and frame.verb in ("gain", "lose")
            and printed is (frame.verb == "gain")
            and not story.earlier_effects
        ):
            raise Unclear(f"nothing in the question would give it {keyword.name}")
    has = MEANINGS["have"](story, frame)
    return replace(has, claim=Denied(has.claim), verb="lose") if frame.verb == "lose" else has


def _gives_it_to_all(story: Story, tool: Phrase, what: Phrase) -> bool:
    """Whether it is a spell with no target that gives that keyword."""
    card, keywords = as_thing(tool).card, as_thing(what).keywords
    if card is None or not keywords or "Instant" not in story.face(card).type_line:
        return False
    text = re.sub(r"\(.*?\)", "", story.face(card).oracle_text.lower())
    return "target" not in text and "choose" not in text and all(each.name in text for each in keywords)


def _by_using(story: Story, frame: Frame, holder: Phrase, tool: Phrase) -> Meaning:
    if not referents.may_be_person(holder, story):
        referents.things(story, holder, Role(story.speaker, fits=roles.permanent, prominence=3))
    bring_about(story, frame, tool, [])
    return Meaning(Every(()), story.speaker.party, "give", "it that ability", ".")


def _size(boost: Quantity) -> tuple[int, int]:
    power, toughness = boost.kind.split("/")
    return int(power), int(toughness)


def _change(what: Phrase) -> Change | None:
    if is_quantity(what, "boost") and what != _ANY_BONUS:
        return Boost(*_size(what))
    return Grant(what.keywords) if isinstance(what, Thing) and what.keywords and not what.headed else None
