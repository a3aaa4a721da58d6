"""Tokens that a named card makes: "the token", "its Angel", "a Spirit token from…"."""

from dataclasses import replace

from rules_core.english.reading.tree import Clause, Linked, Person, Phrase, Prep, Thing, as_thing, word_of
from rules_core.english.story import (
    copies,
    features,
    introducing,
    means,
    parties,
    powers,
    recognising,
    referents,
    staging,
    unnamed,
)
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.cards import Card
from rules_core.model.effects import CreateTokens
from rules_core.model.flow import Noting
from rules_core.model.node import walk
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_card
from rules_core.scenario.model import Placement
from rules_core.scenario.questions.parties import Party

_MAKES_TOKENS = r"create|populate|amass|embalm|eternalize|investigate|token"
_OF_ANY_TOKEN = {
    "activate", "be", "block", "crew", "destroy", "die", "find", "give", "have", "kill", "pump", "sacrifice", "survive",
    "tap", "target", "use",
}  # fmt: skip


def made_by_a_card(story: Story, thing: Thing, role: Role, holder: Actor | None) -> list[Item]:
    """Empty if the phrase isn't about such a token."""
    if (copy := copies.the_copy(story, thing, holder)) is not None:
        return [copy]
    if carrier := _carrier(story, thing, holder):
        return carrier
    thing = _as_just_made(thing)
    maker, thing = _maker(story, thing, holder)
    in_play = _is_made_in_play(story, thing, role)
    if maker is not None and not in_play:
        side = holder or role.holder or story.speaker
        if made := _made_earlier(story, thing, maker, side, role):
            return made
        _have_it_made(story, thing, referents.one(story, maker, Role(side, prominence=0)), role)
    elif maker is not None:
        referents.one(story, maker, Role(prominence=0))
    if in_play or maker is not None:
        item = story.add(referents.name_for(story, thing), holder or role.holder or story.speaker, None)
        item.described = parties.describe(story, replace(thing, determiner="the"), holder, new_only=True)
        return [item]
    return []


def note_made(story: Story, made: Party, holder: Actor) -> None:
    """Tokens that are told of as they are made are what a later "it" or "they" means."""
    if not story.questioning:
        item = story.add(made.name, holder, None)
        item.described = made
        story.notice([item], 4)


def _carrier(story: Story, thing: Thing, holder: Actor | None) -> list[Item]:
    """The Germ of a living weapon that was there from the start, which still carries it."""
    weapons = [at for at in range(len(story.mentioned)) if story.face(at).oracle_text.startswith("Living weapon")]
    if thing.kinds[-1:] != ("Germ",) or thing.plural or len({story.face(at).name for at in weapons}) != 1:
        return []
    if any(item.used and item.name == story.face(weapons[0]).name for item in story.items):
        return []
    if any(word_of(each) not in ("created", "wearing") for each in thing.details):
        return []
    weapon = referents.one(story, Thing(weapons[0]), Role(holder or story.speaker, prominence=0))
    if weapon.card is None or weapon.starts_in is not Zone.BATTLEFIELD or features.starting(weapon).attached_to:
        return []
    traits = unnamed.tokens_made_by(weapon.card, Thing(kinds=thing.kinds))[0]
    germ = introducing.add(story, traits.name, weapon.holder, Placement(Card.of(traits), token=True), "", Thing())
    features.attach(weapon, germ.label)
    return [germ]


def _as_just_made(thing: Thing) -> Thing:
    """ "The token that I get" is the token."""
    got = Linked("that", (Clause("get", subject=Person("you")),))
    return replace(thing, details=()) if thing.noun == "token" and thing.details == (got,) else thing


def _maker(story: Story, thing: Thing, holder: Actor | None) -> tuple[Phrase | None, Thing]:
    """The card in "its token", "a token from…" or "a token that was created by…", and the rest of the phrase."""
    for detail in thing.details:
        match detail:
            case Prep("created", Thing() as maker) | Linked(
                "that", (Clause("create" | "make", _, None, (), (Prep("by" | "with", maker),), False, True),)
            ):
                return maker, replace(thing, details=tuple(each for each in thing.details if each is not detail))
    if thing.noun == "token" and thing.card is not None and not thing.details:
        card = compile_card(story.mentioned[thing.card].card)
        if card.default.types & {"Instant", "Sorcery"} or (
            unnamed.tokens_made_by(card, Thing()) and _is_not_a_copy(story)
        ):
            return Thing(thing.card), replace(thing, card=None)
    if thing.owner is None and thing.noun == "token" and thing.determiner == "the" and not story.actions:
        makers = {m.card.name: at for at, m in enumerate(story.mentioned) if _creates(compile_card(m.card))}
        return (Thing(max(makers.values())) if len(makers) == 1 else None), thing
    return (thing.owner if holder is None else None), thing


def _creates(card: Card) -> bool:
    return any(isinstance(part, CreateTokens) for ability in card.faces[0].abilities for part in walk(ability))


def _is_not_a_copy(story: Story) -> bool:
    ways = {"it is a token that the card makes": True, "it is a copy of the card": False}
    return not story.mentions("cop(y|ies)|populate") or story.unknown("what the token is", ways)


def _made_earlier(story: Story, thing: Thing, maker: Phrase, holder: Actor, role: Role) -> list[Item]:
    """Tokens that a named card has made, if they can simply be there. A permanent that made them may have gone."""
    at = as_thing(maker).card
    card = compile_card(story.mentioned[at].card) if at is not None else referents.one(story, maker, Role()).card
    made = unnamed.tokens_made_by(card, thing) if card else []
    if (
        card is None
        or len(made) != 1
        or not all(made[0].has(each.name) for each in thing.keywords)
        or _keeps_track(card)
        or (story.questioning and not role.new and not story.actions and _may_be_about_its_making(story))
    ):
        return []
    if card.default.types.isdisjoint({"Instant", "Sorcery"}) and not referents.is_known(story, as_thing(maker)):
        ways = {f"{card.name} is still on the battlefield": True, f"{card.name} has gone": False}
        if story.unknown(f"whether {card.name} is still there", ways):
            referents.one(story, maker, Role(holder, prominence=0))
    story.makers.add(card.name)
    token, text = Card.of(made[0]), unnamed.text_of(made[0].abilities)
    return [
        introducing.add(story, token.name, holder, Placement(token, token=True), text, replace(thing, keywords=()))
        for _ in range(introducing.how_many(story, thing))
    ]


def _may_be_about_its_making(story: Story) -> bool:
    """Rather than about what such a token is like, or can do, once it is there."""
    verbs = {each.verb for each in story.phrases if isinstance(each, Clause) and each.asked}
    fresh = means.says(
        story, "the turn|same turn|this turn|that turn|right away|immediately|when|as|haste|tapped|sick|sickness"
    )
    return fresh or not verbs <= _OF_ANY_TOKEN


def _have_it_made(story: Story, thing: Thing, maker: Item, role: Role) -> None:
    """The question is about a token that nothing has made yet, so its maker is put to use."""
    uses = [
        use
        for use in staging.uses(maker)
        if any(isinstance(part, CreateTokens) for ability in use.abilities for part in powers.parts(ability))
    ]
    too_new = story.trying is not None and not story.mentions("haste") and not means.says(story, "the turn")
    if thing.noun not in ("token", "copy") and not thing.kinds:
        raise Unclear
    if not uses or role.new or story.actions or story.response or too_new:
        raise Unclear(f"say how the {unnamed.words_for(thing)} is created, so that I can play that out")
    trying, story.trying = story.trying, None
    staging.put_to_use(story, maker, uses[0])
    story.trying = trying


def _keeps_track(card: Card) -> bool:
    """Whether its tokens arrive tapped or attacking, or it goes on to do something with them, such as exile them."""
    parts = (part for face in card.faces for ability in face.abilities for part in walk(ability))
    return any(
        (part.tapped or part.attacking) if isinstance(part, CreateTokens) else isinstance(part.effect, CreateTokens)
        for part in parts
        if isinstance(part, CreateTokens | Noting)
    )


def _is_made_in_play(story: Story, thing: Thing, role: Role) -> bool:
    if role.new or not (story.actions or story.stop) or not story.mentions(_MAKES_TOKENS):
        return False
    if story.asking and not _could_have_been_made(story):
        return False
    if thing.noun in ("token", "copy"):
        return thing.determiner != "a" and not (thing.count and not thing.determiner and not story.questioning)
    subtype = thing.card is None and thing.kinds and story.mentions(rf"{thing.kinds[-1].lower()}[\w ]* token")
    return bool(subtype) and (thing.determiner in recognising.DEFINITE or bool(thing.owner and story.asking))


def _could_have_been_made(story: Story) -> bool:
    """Whoever asks about keeping tokens, when their maker has only been removed, had them already."""
    keeping = (each for each in story.phrases if isinstance(each, Clause) and each.asked)
    kept = any(each.verb in ("keep", "lose", "have", "control", "die", "stay", "survive") for each in keeping)
    makers = [item for item in story.items if item.says(_MAKES_TOKENS)]
    return (
        not kept
        or story.turn > 1
        or any(item.used or item.role or item.says(r"\bwhen(?! this \w+ enters,)") for item in makers)
    )
