"""Things that nobody has mentioned, but that something mentioned implies: "the equipped creature", "its target"."""

from dataclasses import replace

from rules_core.english.reading.tree import Clause, Linked, Person, Phrase, Prep, Thing, phrases_in, source_in
from rules_core.english.story import features, likeness, prelude, referents, roles, siding
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.casting import Enchant
from rules_core.model.filters import HasType, IsPlayer, conjuncts
from rules_core.model.node import Filter, walk
from rules_core.model.terms import Zone
from rules_core.model.type_words import PERMANENT_TYPES
from rules_core.oracle.compiler import compile_card

_WORN = {"enchanted": "Aura", "equipped": "Equipment"}


def implied(story: Story, thing: Thing, role: Role) -> list[Item]:
    """Empty if the phrase isn't of this kind."""
    if thing.card is not None or thing.plural:
        return _in_place_of_the_attacker(story, thing)
    if is_targeted(story, thing):
        aimed = _target(story, next(iter(_tools(thing)), None), role)
        if not all(map(aimed.is_a, thing.kinds)):
            raise Unclear("I can't tell which target is meant")
        return [aimed]
    if thing.states == ("exiled",) and thing.determiner == "the" and not thing.details:
        return _exiled_earlier(story, thing)
    if thing.noun == "target":
        match thing.details:
            case (Prep("copy", source),):  # "The target of…"
                return [_target(story, source, role)]
            case ():
                return [_target(story, None if isinstance(thing.owner, Person) else thing.owner, role)]
    worn = next((_WORN[state] for state in thing.states if state in _WORN), None)
    if worn is None or not any(worn in story.face(at).type_line for at in range(len(story.mentioned))):
        return []
    attachment = _attachment(story, worn)
    bare = replace(thing, determiner="a", states=tuple(state for state in thing.states if state not in _WORN))
    holder = attachment.holder if worn == "Equipment" else _enchanted_side(story, attachment)
    host = referents.one(story, bare, Role(holder, new=True, wanted=_enchants(attachment)))
    features.attach(attachment, host.label)
    return [host]


def is_targeted(story: Story, thing: Thing) -> bool:
    """ "The targeted creature", "the creature that I targeted"."""
    definite = thing.determiner == "the" and thing.card is None and not thing.plural
    match thing.states, thing.details:
        case (("targeted",), ()) | ((), (Linked("that", (Clause("target", _, Person(), (), (), False),)),)):
            return definite
        case (), (Linked("that", (Clause("target", _, Person(), (), (Prep("with", tool),), False),)),):
            return definite and any(each.used and referents.names(story, source_in(tool), each) for each in story.items)
    return False


def _tools(thing: Thing) -> list[Phrase]:
    return [source_in(each.phrase) for each in phrases_in(thing.details) if isinstance(each, Prep)]


def _in_place_of_the_attacker(story: Story, thing: Thing) -> list[Item]:
    """An attacker was made up for a blocker to block, and now it is named."""
    made_up = [item for item in story.items if item.stand_in and item.role == "attacker"]
    if len(made_up) != 1 or thing.card is None or thing != Thing(thing.card, states=("attacking",), determiner="the"):
        return []
    item, face = made_up[0], story.face(thing.card)
    story.unknowns = {what: each for what, each in story.unknowns.items() if item.name not in what}
    story.assumptions = [each for each in story.assumptions if item.name not in each]
    features.starting(item).card = compile_card(story.mentioned[thing.card].card)
    item.name, item.text, item.named, item.stand_in = face.name, face.oracle_text.lower(), True, False
    return made_up


def _exiled_earlier(story: Story, thing: Thing) -> list[Item]:
    """What the one permanent that exiles things from the battlefield did that to, before the story begins."""
    there = (item for item in story.items if item.named and item.starts_in is Zone.BATTLEFIELD and not item.used)
    exilers = [item for item in there if item.says(r"when [^.]* enters, (you may )?exile [\w ]*target")]
    if len(exilers) != 1 or exilers[0].says("graveyard"):
        return []
    noun = "permanent" if thing.noun == "card" and not thing.kinds else (*thing.kinds, thing.noun)[0]
    known = len(story.items)
    prelude.exiled_by(story, exilers[0], replace(thing, noun=noun, states=(), determiner="a"))
    return story.items[known:]


def _target(story: Story, of: Phrase | None, role: Role) -> Item:
    """What the latest spell or ability targets. If the question doesn't say, it is a creature."""
    source = story.latest if of is None else referents.one(story, of, Role(story.speaker, prominence=0))
    if of is None and story.questioning and len(story.stack) > 1:  # It is asked of what was responded to.
        source = next((item for item in story.items if item.label == story.stack[0][0].to), None)
    entry = next(
        (each for each in reversed(story.actions) if source and each.card in (source.name, source.label)), None
    )
    if (
        source is None
        or entry is None
        or not source.says(r"\btarget\b|^enchant|bestow")
        or len(entry.targets or "#") > 1
    ):
        raise Unclear("I can't tell which target is meant")
    by_trigger = entry.do != "activate" and not (source.is_spell or source.says("^enchant|bestow"))
    chosen = entry.targets or entry.decisions.get("targets", ())
    aimed = [item for item in story.items if item.label in chosen or (item.stand_in and not chosen)]
    if not aimed and not chosen:
        wanted = roles.target_role(story, source.holder, source)
        aimed = [referents.one(story, Thing(noun="Creature", kinds=("Creature",)), replace(wanted, new=True))]
    if len(aimed) != 1 or not role.fits(aimed[0]):
        raise Unclear("I can't tell which target is meant")
    if by_trigger:
        entry.decisions["targets"] = [aimed[0].label]
        return aimed[0]
    entry.targets = entry.targets if chosen else (aimed[0].label,)
    entry.using = entry.using or ("bestow" if source.traits.has("bestow") else None)
    return aimed[0]


def _attachment(story: Story, kind: str) -> Item:
    """The one Aura or Equipment in the question, which may not have come up yet."""
    cards = {m.card.name: at for at, m in enumerate(story.mentioned) if kind in m.card.faces[m.face].type_line}
    if len(cards) != 1:
        raise Unclear(f"I can't tell which {kind} is meant")
    found = referents.one(story, Thing(max(cards.values())), Role(story.speaker, prominence=0))
    if features.starting(found).attached_to:
        raise Unclear
    return found


def _enchants(aura: Item) -> Filter | None:
    parts = (part for ability in aura.traits.abilities for part in walk(ability))
    return next((part.host for part in parts if isinstance(part, Enchant)), None)


def _enchanted_side(story: Story, aura: Item) -> Actor:
    if aura.says("enchant [\\w ]+ you control"):
        return aura.holder
    if aura.says("you control enchanted"):
        return story.opponent(aura.holder)
    return siding.either_side(story, f"what {aura.name} enchants", aura.holder)


def attach_loose_auras(story: Story) -> None:
    """An Aura whose host isn't given is tried on each thing that it could enchant, and on something unmentioned."""
    for aura in [item for item in story.items if item.is_loose_aura]:
        if (wanted := _enchants(aura)) is None:
            raise Unclear(f"the question doesn't say what {aura.name} enchants")
        ways: dict[str, str] = {}
        if IsPlayer() in conjuncts(wanted) or aura.says("^enchant opponent"):
            ways = {f"it enchants {each.name}": each.name for each in (story.opponent(aura.holder), aura.holder)}
        else:
            there = (item for item in story.items if item.starts_in is aura.starts_in and item is not aura)
            fitting = [item for item in there if likeness.passes(item.traits, wanted) is not False]
            ways = {f"it enchants {item.name}": item.label for item in fitting} | {"it enchants something else": ""}
        host = story.unknown(f"what {aura.name} enchants", ways)
        if not host:
            kinds = (part.name for part in walk(wanted) if isinstance(part, HasType) and part.name in PERMANENT_TYPES)
            made = referents.stand_in(story, next(kinds, "Creature"), _enchanted_side(story, aura), wanted=wanted)
            host, made.stand_in = made.label, False
        assert aura.placement is not None
        aura.placement.attached_to = host
