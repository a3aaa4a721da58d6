"""What clauses claim in which a card changes a permanent: "makes it an Elk", "removes its abilities", "put it on"."""

from rules_core.english.reading.tree import AbilityOf, Clause, Phrase, Prep, Pronoun, Thing, as_thing, word_of
from rules_core.english.story import parties, referents, roles, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import bring_about, tool_of
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.errors import Unsupported
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.scenario.questions.claims import Denied, Every, Happened


def new_form(frame: Frame) -> Thing | None:
    """The last phrase of "makes it a 1/1" or "makes it into an Elk"."""
    into = [each.phrase for each in frame.adjuncts if isinstance(each, Prep) and each.word == "to"]
    phrases = [*frame.objects, *into]
    return phrases[1] if len(phrases) == 2 and isinstance(phrases[1], Thing) else None


def makes(story: Story, frame: Frame) -> Meaning:
    form, what = new_form(frame), frame.needed_object()
    if form is None or referents.may_be_person(what, story):
        raise Unclear
    frame.objects.clear()
    frame.prep("to")
    if form.card is not None and story.face(form.card).name not in BASIC_LAND_TYPES:
        raise Unclear
    if form.keywords and not form.headed:
        frame.verb, frame.objects = "give", [what, form]
        return MEANINGS["give"](story, frame)
    return _changed(story, frame, what, Clause("be", objects=(form,)))


def strips(story: Story, frame: Frame) -> Meaning:
    abilities = frame.needed_object()
    assert isinstance(abilities, AbilityOf)
    what = frame.prep("from") or abilities.source
    if what is None:
        raise Unclear
    return _changed(story, frame, what, Clause("have", objects=(AbilityOf(None, abilities.which),), negated=True))


def _changed(story: Story, frame: Frame, what: Phrase, result: Clause) -> Meaning:
    """Told, it says what the card is used on. Asked, it is about what that is like afterwards."""
    tool = tool_of(story, frame, frame.subject)
    if tool is None and story.doer is None:
        raise Unclear
    item = referents.one(
        story, what, Role(story.opponent(story.speaker), guessed=True, fits=roles.permanent, prominence=3)
    )
    source = bring_about(story, frame, tool, [item])
    assert source is not None
    party = parties.party(story, [item])
    if not frame.clause.asked:
        if not source.says(r"\btarget\b|^enchant"):
            raise Unclear
        aimed = Happened(Kind.TARGET, party, source=parties.party(story, [source]))
        return Meaning(aimed, party, "be", f"targeted by {source.name}", ".")
    inner = Frame(Clause(result.verb, subject=Pronoun(item.label), objects=result.objects, asked=True))
    meaning = MEANINGS[result.verb](story, inner)
    inner.finish()
    if result.negated:
        meaning.claim, meaning.verb = Denied(meaning.claim), "lose"
    return meaning


def way_to_put_on(story: Story, frame: Frame, what: Phrase | None) -> str:
    """ "cast" for an Aura and "equip" for an Equipment that a player puts on something, and otherwise nothing."""
    card = as_thing(what).card
    onto = any(word_of(each) == "on" for each in frame.adjuncts)
    if card is None or not onto or frame.passive or not referents.may_be_person(frame.subject, story):
        return ""
    if story.doer is not None or story.asking or any(word_of(each) in ("with", "from") for each in frame.adjuncts):
        return ""
    kinds = story.face(card).type_line.split()
    same = (item for item in story.items if referents.names(story, as_thing(what), item))
    if "Aura" in kinds and not as_thing(what).determiner and any(i.placement and i.placement.attached_to for i in same):
        raise Unsupported("say what would move that Aura, or that it is a second one")
    unseen = not any(
        item.zone in (Zone.GRAVEYARD, Zone.LIBRARY) or item.used
        for item in story.items
        if referents.names(story, as_thing(what), item)
    )
    return "cast" if "Aura" in kinds and unseen else "equip" if "Equipment" in kinds else ""


def puts_on(story: Story, frame: Frame, what: Phrase, verb: str) -> Meaning:
    host = frame.prep("on")
    assert host is not None
    word = "on" if verb == "cast" else "to"
    deed = Clause(verb, frame.clause.form, frame.subject, (what,), (Prep(word, host),), asked=frame.clause.asked)
    telling.tell(story, deed, inner=True)
    return Meaning(Every(()), story.speaker.party, "attach", "it", ".")
