"""The finished story as a scenario, with what was understood and assumed."""

from collections import Counter

from rules_core.engine.trace import listed
from rules_core.english.reading.tree import AbilityOf, Clause, Group, Moment, Person, Thing
from rules_core.english.story import (
    bridging,
    clock,
    forerunners,
    inventory,
    seating,
    soundness,
    surroundings,
    tallies,
    unnamed,
)
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.cards import Card, Characteristics
from rules_core.model.mana import ManaCost
from rules_core.model.terms import COLORS, PILES, Step, Zone
from rules_core.model.type_words import BASIC_LAND_TYPES, SUBTYPES
from rules_core.scenario.model import Entry, Placement, Scenario
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.standing import CountIn
from rules_core.scenario.questions.verdicts import Told, Try

LIBRARY_SIZE = 30
_HAND_MATTERS = r"discard|cards? in [\w' ]*hand|reveals? \w+ hand|look at [\w' ]* hand|hand size"
_HAND_IS_COMPARED = r"(than the number of|or (fewer|more)|(has|have) no) cards in [\w' ]*hand"
_PEEKS = r"top (\w+ )?cards? of|from the top of|\bmills?\b"
_COMMANDERS_ZONES = (Zone.COMMAND, Zone.BATTLEFIELD)
_SEVERAL_PLAYERS = (Person("both"), Person("each"), Person("opponents"))
_OTHER_CARD = Card.of(Characteristics("some other card"))
_SORCERY = Card.of(Characteristics("a sorcery card", ManaCost(9), types=frozenset({"Sorcery"})))
_TO_FIND = (
    Card.of(
        Characteristics(
            "a basic land",
            supertypes=frozenset({"Basic"}),
            types=frozenset({"Land"}),
            subtypes=frozenset(BASIC_LAND_TYPES),
        )
    ),
    Card.of(Characteristics("a creature", ManaCost(1), types=frozenset({"Creature"}), power=1, toughness=1)),
)


def loose_end(story: Story) -> str:
    """What makes the story as a whole unsafe to answer from, if anything."""
    asks = [*story.asks, *(entry.ask for entry in story.script if entry.ask)]
    if story.answers > 1 and any(ask.seeker for ask in asks):
        return "each of those turns on choices of its own: ask them one at a time"
    if story.wish:
        return "say whether that is done, or ask whether it can be"
    for at, item in enumerate(story.items):
        if item.posed and item.placement and item.starts_in is not Zone.BATTLEFIELD:
            return f"I can't tell whether {item.name} is on the battlefield yet"
        if item.starts_in is Zone.STACK:
            return f"say that {item.name} is cast, and what is done in response"
        if item.placement and item.placement.summoning_sick and story.mentions(r"enters?( the battlefield)? tapped"):
            return f"say that {item.name} is cast, so that I can play out how it enters"
        unsaid = item.placement and item.placement.zone is Zone.BATTLEFIELD and not item.placement.counters
        if (
            unsaid
            and item.says(r"this \w+ enters( tapped)? with")
            and story.mentions(r"(twice that many|that many plus|additional)[^.]*counters?")
        ):
            return f"the question doesn't say how many counters {item.name} has"
        later = (each for each in story.items[at + 1 :] if each.holder is item.holder and not each.stand_in)
        later = (each for each in later if item.starts_in in (each.starts_in, each.zone))
        if (
            item.stand_in
            and any(each.traits.types & item.traits.types for each in later)
            and not _withdraw(story, item)
        ):
            return "say what is on the battlefield first, and then what happens"
    return soundness.flaw(story) or _doubled(story) or _left_out(story) or inventory.surplus(story)


def _doubled(story: Story) -> str:
    """A card that is named once, in the singular, is one object."""
    phrases = [each for each in story.phrases if isinstance(each, Thing)]
    if any(each.noun in ("same", "copy", "token") for each in phrases):
        return ""
    numbered = (each for each in phrases if each.plural or each.count or forerunners.how_many_before(each))
    several = {story.face(each.card).name for each in numbered if each.card is not None}
    mentions = Counter(story.face(at).name for at in range(len(story.mentioned)))
    clauses = [each for each in story.phrases if isinstance(each, Clause)]
    shared = any(isinstance(each.subject, Group) or each.subject in _SEVERAL_PLAYERS for each in clauses)
    had = {(each.subject, each.objects) for each in clauses if each.verb in ("have", "control")}
    shared |= len({objects for _, objects in had}) < len(had)  # "…and so do they."
    made = Counter(item.name for item in story.items if item.named and item.placement)
    twice = (name for name, count in made.items() if count > mentions[name] > 0 and name not in several)
    return "" if shared else next((f"I can't tell whose {name} that is" for name in twice), "")


def _left_out(story: Story) -> str:
    """Each card that is named is in the game, or else its name is chosen or asked about."""
    there = {item.card.name for item in (*story.items, *story.props) if item.card} | story.makers
    there |= {story.mentioned[each.kind.card].card.name for each in story.listings if each.kind.card is not None}
    named = (story.mentioned[each.card] for each in story.phrases if isinstance(each, Thing) and each.card is not None)
    for name in (each.card.faces[each.face].name for each in named if each.card.name not in there):
        choices = [item.placement.decisions for item in story.items if item.placement]
        if repr(name)[1:-1] not in repr((story.script, story.asks, choices)):
            return f"I can't tell what part {name} plays in that"
    return ""


def _withdraw(story: Story, stand_in: Item) -> bool:
    """Something named later on takes the place of what was made up, if nothing has spoken of that."""
    if not inventory.is_unspoken_of(story, stand_in) or any(each.get(stand_in) for each in story.focus):
        return False
    if stand_in.starts_in is not Zone.BATTLEFIELD:
        return False
    stand_in.placement = None
    if not any(item.name == stand_in.name and item.placement for item in story.items):
        story.unknowns = {what: each for what, each in story.unknowns.items() if stand_in.name not in what}
        story.assumptions = [each for each in story.assumptions if stand_in.name not in each]
    return True


def build(story: Story) -> Scenario:
    seating.doubt_number_of_players(story)
    actors = clock.in_turn_order(story)
    bridging.attach_loose_auras(story)
    forerunners.aim_alike(story)
    for item in story.items:
        _settle_zone(story, item)
        unnamed.let_it_target(story, item)
    surroundings.fill_in(story)
    for item in (*story.props, *story.items):
        placement = item.placement
        if placement is None:
            continue
        placement.tapped &= "untapped" not in item.states or "tapped" in item.states
        item.first_holder.seat.cards.append(placement)
        placement.arrival = int(item.label[1:]) if story.ordered else 0
    tallies.fill_in(story)
    for actor in actors:
        for entry in story.actions:
            entry.free |= actor.plays_unpaid and entry.player == actor.name and not entry.tried
        _put_on_top(story, actor)
        _add_unknown_cards(story, actor)
        actor.seat.cards.sort(key=lambda each: any(item.placement is each and item.on_bottom for item in story.items))
    return Scenario(
        [actor.seat for actor in actors],
        [*(Entry("ask", actors[0].name, step=story.start, ask=each) for each in _checks(story)), *story.script],
        story.asks,
        start=story.start,
        stop=story.stop,
        mid_step=story.start is Step.MAIN1 and bool(story.actions) and not _speaks_of_a_chapter(story),
        sequential=True,
        arrivals=story.arrivals,
        earlier=story.earlier_effects,
        refusal=story.refusal,
        open_timestamps=not story.ordered,
    )


def _speaks_of_a_chapter(story: Story) -> bool:
    """Whether the story may mean to begin as the main phase does, with a Saga advancing."""
    timed = (each for each in story.phrases if isinstance(each, Moment) and each.step is Step.MAIN1)
    return any(item.is_a("Saga") for item in story.items) and (
        any(timed)
        or any(
            isinstance(each, AbilityOf) or (isinstance(each, Clause) and each.verb == "trigger")
            for each in story.phrases
        )
    )


def _settle_zone(story: Story, item: Item) -> None:
    """A commander that nothing has placed may be on the battlefield. Any other card is where the story needs it."""
    if item.adrift and item.placement and item.placement.zone is Zone.COMMAND and not item.used:
        ways = {f"{item.name} is in the {zone}{' zone' * (zone is Zone.COMMAND)}": zone for zone in _COMMANDERS_ZONES}
        item.placement.zone = story.unknown(f"where {item.name} is", ways)
    elif item.placement and item.placement.zone in PILES and _comes_from_anywhere(item):
        ways = {f"{item.name} is in the {zone}": zone for zone in (item.placement.zone, *PILES)}
        zone = story.unknown(f"where {item.name} comes from", ways, when="needed")
        item.on_top |= zone is Zone.LIBRARY and zone is not item.placement.zone
        item.placement.zone = zone


def _comes_from_anywhere(item: Item) -> bool:
    """It is said to be put onto the battlefield, but not from where."""
    return item.zone is Zone.BATTLEFIELD and not (item.used or item.stated or item.said_to_be_in or item.moved_to)


def _checks(story: Story) -> list[Told]:
    """A creature that would die before anything happens must have something to it that the question leaves out."""
    placed = [item for item in story.items if item.starts_in is Zone.BATTLEFIELD and item.is_a("Creature")]
    there = (
        Told(CountIn(Party(item.name, (item.label,)), Zone.BATTLEFIELD), f"{item.name} is there to begin with")
        for item in placed
        if story.actions and story.start is Step.MAIN1 and not story.earlier_effects
    )
    return [*story.checks, *there]


def _put_on_top(story: Story, actor: Actor) -> None:
    """Cards are named from the top down. A library is listed that way, and a graveyard the other."""
    tops = [item.placement for item in story.items if item.on_top and item.placement and item.first_holder is actor]
    buried = [each for each in reversed(tops) if each.zone is Zone.GRAVEYARD]
    rest = [each for each in actor.seat.cards if not any(each is top for top in tops)]
    actor.seat.cards = [*(each for each in tops if each.zone is not Zone.GRAVEYARD), *rest, *buried]


def _add_unknown_cards(story: Story, actor: Actor) -> None:
    cards = actor.seat.cards
    if Zone.LIBRARY not in actor.known:
        cards += _library(story, actor)
    if Zone.HAND not in actor.known and any(item.says(_HAND_MATTERS) for item in story.items):
        counts = (2, 0, 8) if story.mentions(_HAND_IS_COMPARED) else (2, 5)
        ways = {f"there are {count} other cards in hand": count for count in counts}
        cards.append(Placement(_unseen_card(story), Zone.HAND, story.unknown("the number of cards in hand", ways)))


def _library(story: Story, actor: Actor) -> list[Placement]:
    """Nameless cards that stop the answer if they are looked at. To be searched, they have to be something."""
    if actor.searched:
        return [Placement(_OTHER_CARD, Zone.LIBRARY, LIBRARY_SIZE)]
    if story.mentions("search") and not story.mentions(_PEEKS):
        story.assume("a library has a basic land and a creature to find")
        return [Placement(_OTHER_CARD, Zone.LIBRARY, LIBRARY_SIZE), *(Placement(c, Zone.LIBRARY, 2) for c in _TO_FIND)]
    size = LIBRARY_SIZE
    if story.mentions(r"cards in (your|their|[\w ]+'s) library|half (of )?(your|their) library"):
        size = story.unknown("the number of cards in a library", {f"it has {n} cards": n for n in (size, 45)})
    return [Placement(_unseen_card(story), Zone.LIBRARY, size)]


def _unseen_card(story: Story) -> Card:
    """If play has to look at it, it is tried as very different cards, to see whether that matters."""
    ways = {
        "it isn't looked at": unnamed.UNKNOWN_CARD,
        "it is a land": _TO_FIND[0],
        "it is a creature": None,
        "it is a spell": _SORCERY,
    }
    return story.unknown("what an unseen card is", ways, when="unseen") or _unseen_creature(story)


def _unseen_creature(story: Story) -> Card:
    text = story.cards_text
    named = [kind for kind in SUBTYPES["Creature"] if kind.lower() in text]
    creature = Characteristics(
        "a creature card",
        ManaCost(1),
        frozenset(COLORS),
        frozenset({"Legendary"}),
        frozenset({"Artifact", "Enchantment", "Creature"}),
        frozenset(named),
        power=9,
        toughness=9,
    )
    return Card.of(creature)


def understood(story: Story) -> list[str]:
    """A line for each player's starting position, and one for whose turn it is."""
    lines = []
    for actor in clock.in_turn_order(story):
        own = [item for item in story.items if item.placement and item.first_holder is actor]
        parts = [f"{actor.seat.life} life"] * ("life" in actor.known)
        for zone in Zone:
            there = Counter(_described(story, item) for item in own if item.placement and item.starts_in is zone)
            if there:
                parts.append(f"{zone}: {listed(name if n == 1 else f'{n} × {name}' for name, n in there.items())}")
        lines.append(f"{actor.name[0].upper()}{actor.name[1:]}: {'; '.join(parts) or 'nothing in play'}.")
    return [*lines, f"It starts on {clock.first_player(story).possessive} turn."]


def _described(story: Story, item: Item) -> str:
    placement = item.placement
    assert placement is not None
    host = next((each.name for each in story.items if each.label == placement.attached_to), placement.attached_to)
    notes = [
        *(word for word, holds in (("tapped", placement.tapped), ("face down", placement.face_down)) if holds),
        *["arrived this turn"] * placement.summoning_sick,
        *(f"{count} {kind} counter{'s' * (count != 1)}" for kind, count in placement.counters.items()),
        *[f"on {host}"] * bool(host),
    ]
    return item.name + (f" ({', '.join(notes)})" if notes else "")


def assumptions(story: Story) -> list[str]:
    entries = (entry.ask.action if isinstance(entry.ask, Try) else entry for entry in story.script)
    paying = {entry.player for entry in entries if entry.do in ("cast", "activate") and not entry.free}
    free = any(actor.name in paying and actor.seat.pays_freely for actor in story.actors)
    played = any(entry.do in ("cast", "activate") for entry in story.script)
    common = ["mana costs can be paid"] * free + ["nothing else is on the battlefield"]
    return [*story.assumptions, *common, *["nobody else responds"] * played]
