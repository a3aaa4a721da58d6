"""How a spell or ability is paid for: with which objects, whose mana, what life, and which of its costs."""

import re
from dataclasses import replace

from rules_core.engine.mana import adds_mana
from rules_core.english.reading.tree import (
    Attribute,
    Group,
    Linked,
    Phrase,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    is_place,
    is_quantity,
    source_in,
)
from rules_core.english.story import (
    board,
    gaps,
    means,
    parties,
    props,
    referents,
    roles,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.errors import Unsupported
from rules_core.model.abilities import Activated, Static
from rules_core.model.casting import AdditionalCost, AlternativeCost, MayPlay
from rules_core.model.changes import Grant
from rules_core.model.continuous import Waive
from rules_core.model.costs import Do, Substitution, TapSymbol, UntapSymbol
from rules_core.model.effects import Sacrifice
from rules_core.model.events import Kind
from rules_core.model.flow import Pay
from rules_core.model.keywords import TapForPower
from rules_core.model.node import Cost, Node, walk
from rules_core.model.selectors import THIS, Chosen, TopOfLibrary
from rules_core.model.terms import COLORS, Zone
from rules_core.model.type_words import SUBTYPES
from rules_core.scenario.decisions import MANA_FROM, PAYERS
from rules_core.scenario.questions.claims import Amounts, Happened, ManaMade
from rules_core.scenario.questions.options import Avoids

COST_VERBS = ("sacrifice", "discard", "exile", "tap", "untap", "return", "bounce", "reveal", "remove", "put")
SUBSTITUTIONS = ("convoke", "delve", "improvise")
_TAPS_OUT = r"\btap\w* all (of )?\w+ lands"
_ZONES = {"discard": Zone.HAND, "reveal": Zone.HAND}


def costs_of(item: Item) -> list[Cost]:
    """Every cost that it could be cast with, besides its mana cost."""
    return [cost for each in ways_to_pay(item) for cost in each.costs]


def ways_to_pay(item: Item) -> list[AdditionalCost | AlternativeCost]:
    additional, alternative = workings.statics(item, AdditionalCost), workings.statics(item, AlternativeCost)
    every: list[AdditionalCost | AlternativeCost] = [*additional, *alternative]
    return [each for each in every if not each.spells]


def doing(costs: list[Cost] | tuple[Cost, ...], verb: str) -> list[Cost]:
    """The costs that the verb could tell of."""
    return [
        each for each in costs if workings.does(each, verb) or (verb == "tap" and workings.nodes(each, TapForPower))
    ]


def makes_mana(item: Item) -> bool:
    return item.is_a("Land") or any(map(adds_mana, item.activated)) or item.says(r": add ")


def asks_payment(story: Story) -> bool:
    """Whether some card has a player pay as it resolves or enters."""
    return any(workings.all_nodes(item, Pay) for item in story.items) or story.mentions(
        r"may pay|unless [\w' ]* pays?|\bward\b"
    )


def as_cost(story: Story, frame: Frame, deed: Deed) -> bool:
    """Read "sacrificing it" or "by tapping two lands" as how the action is paid for, if it is that."""
    if frame.verb not in COST_VERBS or deed.entry is None or not frame.objects:
        return False
    if frame.clause.negated:
        return _without(story, frame, deed)
    verb, what = frame.verb, frame.objects[0]
    frame.prep("as", lambda phrase: isinstance(phrase, Attribute) and phrase.name in ("cost", "additional cost"))
    only_itself = doing(deed.costs, verb) == [Do(Sacrifice(THIS))] and not workings.does(deed.effect, verb)
    if only_itself and what == Pronoun("it") and not frame.adjuncts:
        return frame.object() is not None
    symbol = {"tap": TapSymbol(), "untap": UntapSymbol()}.get(verb)
    only_so = not doing(deed.costs, verb) and not workings.does(deed.effect, verb) and not frame.adjuncts
    if symbol in deed.costs and what in (Pronoun("it"), Pronoun("itself")) and only_so:
        return frame.object() is not None
    own = costs_of(deed.source) if deed.casts else deed.costs
    if verb == "discard" and not doing(own, verb) and doing(own, "exile") and means.says(story, r"pitch\w*"):
        verb = frame.verb = "exile"
    costs = doing(own, verb)
    towards = frame.take(Linked, lambda each: each.word == "to" and each.clauses[0].verb in ("pay", *SUBSTITUTIONS))
    if is_place(what) and what.zone is Zone.HAND and costs and not workings.nodes(costs[0], Chosen):
        return frame.object() is not None
    if is_quantity(what, "counter") and costs:
        return _counters(story, frame, deed)
    if costs and (deed.casts or towards is not None or not _is_also_its_effect(story, deed, frame)):
        use_the_cost_with(deed, costs[0])
        _name_payers(story, frame, deed, next(iter(workings.nodes(costs[0], Chosen)), None))
    elif verb in ("tap", "exile") and (how := _substitution(story, deed, exiles=verb == "exile")):
        _substitute(story, frame, deed, how)
    elif towards is not None or (verb == "tap" and not _taps_something(deed) and not deed.aims_trigger):
        mana_from(story, deed, frame.needed_object(), verb)
        frame.prep("for", is_mana)
    else:
        return False
    return True


def _taps_something(deed: Deed) -> bool:
    return any(workings.does(each, "tap") for each in (deed.effect, *workings.on_arrival(deed.source) * deed.casts))


def _without(story: Story, frame: Frame, deed: Deed) -> bool:
    """ "Without sacrificing a creature"."""
    kind = {"sacrifice": Kind.SACRIFICE, "discard": Kind.DISCARD, "tap": Kind.TAP}.get(frame.verb)
    what = frame.needed_object()
    thing = as_thing(what)
    if kind is None or not (what == Pronoun("everything") or (thing.determiner in ("a", "any") and thing.card is None)):
        frame.objects.insert(0, what)
        return False
    party = parties.describe(story, thing) if thing.headed else None
    story.require(Avoids(kind, party, deed.actor.party, since=story.mark), "")
    story.wording = f"use {deed.source.name} without doing that"
    return True


def _is_also_its_effect(story: Story, deed: Deed, frame: Frame) -> bool:
    """ "Exiling X" tells of the target where the ability exiles that as well as its cost."""
    own = frame.objects[0] in (Pronoun("it"), Pronoun("itself")) or referents.names(
        story, frame.objects[0], deed.source
    )
    chooses = any(workings.nodes(cost, Chosen) for cost in doing(deed.costs, frame.verb))
    return not own and (not chooses or workings.does(deed.effect, frame.verb))


def use_the_cost_with(deed: Deed, cost: Cost) -> None:
    if deed.casts and cost not in gaps.costs_paid(deed):
        way, item = next(each for each in ways_to_pay(deed.source) if cost in each.costs), deed.source
        deed.use(way.label)
        placed = item.stated or as_thing(item.introduced_by).details
        if isinstance(way, AlternativeCost) and way.zone and item.placement and not placed:
            item.placement.zone = way.zone if item.placement.zone is Zone.HAND else item.placement.zone


def _counters(story: Story, frame: Frame, deed: Deed) -> bool:
    counters, holder = frame.needed_object(), frame.prep("from|on") or Pronoun("itself")
    assert isinstance(counters, Quantity)
    if holder != Pronoun("itself") and referents.things(story, holder, Role(deed.actor)) != [deed.source]:
        raise Unclear
    if counters.count is not None and not counters.article:
        kind = Kind.REMOVE_COUNTERS if frame.verb == "remove" else Kind.ADD_COUNTERS
        paid = Happened(kind, parties.party(story, [deed.source]), label=counters.kind, since=story.mark)
        story.require(Amounts(paid, counters.count), "")
    return True


def _name_payers(story: Story, frame: Frame, deed: Deed, chosen: Chosen | None) -> None:
    wanted = props.sketch(chosen.filter if chosen else None)
    place = frame.prep("from|in", is_place)
    frame.prep("to", is_place)
    zone = place.zone if is_place(place) else wanted.zone or _ZONES.get(frame.verb, Zone.BATTLEFIELD)
    what = frame.needed_object()
    if isinstance(what, Thing) and what.plural and what.count is None and not referents.is_known(story, what):
        what = replace(what, count=chosen.count) if chosen and isinstance(chosen.count, int) else what
    items = _payers(story, deed, what, zone, wanted)
    if frame.verb == "tap" and TapSymbol() in deed.costs and len(items) > 1:
        items = [item for item in items if item.name != deed.source.name] or items
    if chosen is None and items == [deed.source] and frame.verb != "tap":
        return
    deed.decide(PAYERS, *(item.label for item in items))
    alone = not story.aims and not story.wording and len(story.actions) == 1 and not frame.adjuncts
    if story.trying is not None and items and alone and not any(item.described for item in items):
        story.wording = f"{frame.verb} {parties.party(story, items).name} to pay for {deed.source.name}"
    for item in items:
        item.zone = {"sacrifice": Zone.GRAVEYARD, "discard": Zone.GRAVEYARD, "exile": Zone.EXILE}.get(
            frame.verb, Zone.HAND if frame.verb in ("return", "bounce") else item.zone
        )


def _payers(story: Story, deed: Deed, phrase: Phrase, zone: Zone, wanted: props.Sketch) -> list[Item]:
    """ "A card" or "two blue cards" are made up to suit the cost."""
    thing = as_thing(phrase)
    vague = thing.noun == "card" and thing.card is None and not thing.kinds and thing.determiner in ("a", "")
    if vague and not any(item.holder is deed.actor and item.zone is zone for item in story.items if not item.used):
        if (thing.count is None and thing.plural) or (zone in deed.actor.known and not thing.colors):
            return []
        if zone in deed.actor.known or any(state != "other" for state in thing.states) or thing.keywords:
            raise Unclear("say which card that is")
        wanted.colors = [*thing.colors] or wanted.colors
        if story.trying is None and (wanted.kinds or story.mentions("(discarded|exiled) (card|this way)")):
            raise Unclear("say which card that is")
        return [props.make(story, wanted, deed.actor, zone) for _ in range(thing.count or 1)]

    def fits(item: Item) -> bool:
        own = item is deed.source and (deed.casts or any(i is not item and i.holder is deed.actor for i in story.items))
        aimed = deed.entry is not None and item.label in (deed.entry.targets or ()) and item.holder is not deed.actor
        spent = item.is_spell and item.used
        return not (isinstance(phrase, Pronoun) and (aimed or spent or item.zone is not zone)) and not (
            own and thing.card is None
        )

    if phrase == Pronoun("itself"):
        return [deed.source]
    if phrase == Pronoun("it") and not any(map(fits, story.items)):
        return [deed.source]
    known = len(story.items)
    if thing.noun == "token" and not thing.kinds and not thing.size and wanted.kinds[:1] == ["Artifact"]:
        phrase = replace(thing, kinds=("Artifact",)) if not referents.is_known(story, thing) else phrase
    items = referents.things(story, phrase, Role(deed.actor, zone=zone, fits=fits, prominence=3))
    closed = any("only" in each.kind.states and each.zone is zone for each in story.listings) or means.says(
        story, "only have"
    )
    if closed and any(not item.named for item in story.items[known:]):
        raise Unsupported("say which of those are used to pay")
    if zone is Zone.HAND:
        deed.actor.known |= {Zone.HAND} if any(not item.stated for item in items) else set()
    for item in (each for each in items if each.described is not None):
        assert deed.entry is not None
        story.label(item)
        story.script.insert(next(at for at, e in enumerate(story.script) if e is deed.entry), story.script.pop())
    return items


def _substitution(story: Story, deed: Deed, *, exiles: bool) -> Substitution | None:
    """Its own convoke or delve, or one that something else in the question could give it."""
    givers = [item for item in story.items if item.zone is Zone.BATTLEFIELD and deed.casts]
    grants = (grant for item in givers for grant in workings.all_nodes(item, Grant))
    granted = [each for grant in grants for each in walk(grant) if isinstance(each, Substitution)]
    every = (*workings.all_nodes(deed.source, Substitution), *granted)
    return next((each for each in every if each.exiles == exiles), None)


def _substitute(story: Story, frame: Frame, deed: Deed, how: Substitution) -> None:
    frame.prep("from|in", lambda phrase: is_place(phrase) and phrase.zone is Zone.GRAVEYARD)
    for_mana = frame.prep("for", is_mana) is not None
    zone, wanted = Zone.GRAVEYARD if how.exiles else Zone.BATTLEFIELD, props.sketch(how.payers)
    for item in _payers(story, deed, frame.needed_object(), zone, wanted):
        stands_in = how.exiles or any(map(item.is_a, wanted.kinds)) or not makes_mana(item)
        deed.decide(PAYERS if stands_in and not for_mana else MANA_FROM, item.label)
        item.zone = Zone.EXILE if how.exiles else item.zone


def mana_from(story: Story, deed: Deed, phrase: Phrase, verb: str = "") -> list[Item]:
    """The objects' mana pays for some of it. With a verb, they may be fodder for another's mana ability."""
    amount = phrase if isinstance(phrase, Quantity) else Quantity("mana")
    phrase = amount.source or source_in(phrase)
    role = Role(deed.actor, fits=lambda item: item is not deed.source or not deed.casts, prominence=0)
    items = referents.things(story, _enough(story, deed, phrase), role)
    if story.trying is None and deed.entry and any(re.search(_TAPS_OUT, each.text) for each in story.text.sentences):
        deed.actor.seat.pays_freely, deed.actor.plays_unpaid = False, True
    for item in items:
        place_for_mana(item)
        _name_its_type(story, item, deed.source)
        if verb in ("sacrifice", "discard", "exile") and not any(doing(a.costs, verb) for a in _mana_abilities(item)):
            outlets = [each for each in story.items if any(doing(a.costs, verb) for a in _mana_abilities(each))]
            if len(outlets) != 1:
                raise Unclear
            deed.decide(PAYERS, item.label)
            item = outlets[0]
        elif verb and not makes_mana(item) and not story.mentions(r'"\{t\}[^"]*: add'):
            raise Unclear
        if len(own := _mana_abilities(item)) == 1:
            gaps.fodder_for(story, deed, item, own[0].costs)
        deed.decide(MANA_FROM if deed.entry is not None else "sources", item.label)
    if story.trying is not None and len(items) == 1 and (amount.kind in tuple(COLORS) or (amount.count or 0) > 1):
        _only_its_restricted_mana(items[0], amount)
    if story.trying is not None and (len(items) > 1 or "only" in as_thing(phrase).states):
        board.doubt_other_mana(story, deed.actor)
    return items


def _enough(story: Story, deed: Deed, phrase: Phrase) -> Phrase:
    """ "Only Forests" are as many as the spell takes."""
    thing, cost = as_thing(phrase), deed.source.traits.mana_cost
    if not (thing.plural and thing.count is None and "only" in thing.states) or referents.is_known(story, thing):
        return phrase
    if not deed.casts or cost is None or "X" in cost.symbols or deed.uses or story.mentions("(more|less) to cast"):
        raise Unclear("say how many of those there are")
    return replace(thing, count=cost.value(), plural=cost.value() > 1)


def _name_its_type(story: Story, payer: Item, spell: Item) -> None:
    """Mana for creatures of a chosen type is asked about with a fitting type chosen, unless the question names one."""
    start, kinds = payer.placement, sorted(spell.traits.subtypes & SUBTYPES["Creature"])
    if start and kinds and payer.says("choose a creature type") and not start.decisions.get("picks") and not payer.used:
        start.decisions["picks"] = [kinds[0]]
        story.assume(f"{payer.name} names {kinds[0]}")


def _only_its_restricted_mana(item: Item, amount: Quantity) -> None:
    """Where only an ability with a restriction makes that mana, its plain ability is left out of the game."""
    own, card = _mana_abilities(item), item.card
    plain = [each for each in own if "spend this mana only" not in each.text.lower()]
    made = [re.fullmatch(r"\{T\}: Add \{(\w)\}\.", each.text) for each in plain]
    if not plain or plain == own or card is None or item.placement is None:
        return
    if not all(each and (each[1] != amount.kind or (amount.count or 0) > 1) for each in made) or len(card.faces) > 1:
        raise Unclear(f"I can't tell which ability of {item.name} that mana is from")
    rest = tuple(each for each in item.traits.abilities if each not in plain)
    traits = replace(item.traits, abilities=rest)
    item.placement.card = replace(card, faces=(traits,), default=traits)


def for_one_symbol(story: Story, frame: Frame, deed: Deed, symbol: str) -> None:
    """ "To pay for the {C} in its cost": the mana that is spent from that source has to be of that type."""
    source, cost = frame.prep("with|mana from"), deed.source.traits.mana_cost
    if source is None or cost is None or symbol not in cost.symbols or deed.entry is None:
        raise Unclear
    payers = mana_from(story, deed, source)
    made = ManaMade(Kind.ADD_MANA, source=parties.party(story, payers), types=(symbol,))
    story.require(made, "")
    story.wording = f"pay for the {{{symbol}}} of {deed.source.name} with {parties.party(story, payers).name}"


def _mana_abilities(item: Item) -> list[Activated]:
    return [each for each in item.activated if isinstance(each, Activated) and adds_mana(each)]


def place_for_mana(item: Item) -> None:
    zones = [zone for each in _mana_abilities(item) for zone in each.zones]
    if zones and item.zone not in zones and item.placement is not None and not item.stated and not item.used:
        item.zone = item.placement.zone = zones[0]


def with_the_help_of(story: Story, deed: Deed, phrase: Phrase) -> None:
    """ "Cast it with X": X makes the mana, offers another cost, or gives the permission."""
    if isinstance(phrase, Quantity):
        mana_from(story, deed, phrase)
        return
    items = referents.things(
        story,
        _enough(story, deed, source_in(phrase)),
        Role(
            deed.actor, fits=lambda item: roles.permanent(item) or (item.used and item is not deed.source), prominence=0
        ),
    )
    thing = as_thing(phrase)
    if "untapped" in thing.states and story.trying is None and all(item.is_a("Land") for item in items):
        return  # They are left over.
    if (
        story.trying is None
        and thing.count
        and thing.noun == "Artifact"
        and not _substitution(story, deed, exiles=False)
    ):
        for item in items:  # "With three artifacts" says what there is.
            item.stated = True
        return
    helpers = [item for item in items if _helps(story, deed, item)]
    if others := [item for item in items if item not in helpers]:
        if not all(
            makes_mana(item) or (item.used and item.says("add ")) or story.mentions(r'"\{t\}[^"]*: add')
            for item in others
        ):
            raise Unclear
        mana_from(story, deed, Group(tuple(Pronoun(item.label) for item in others)))
        if story.trying is not None and "only" in as_thing(phrase).states:
            deed.actor.seat.pays_freely = False
        elif story.trying is not None and as_thing(phrase).count:
            board.doubt_other_mana(story, deed.actor)


def _helps(story: Story, deed: Deed, item: Item) -> bool:
    """Whether it is something other than a source of mana, in which case the deed is made to use it."""
    assert deed.entry is not None
    if deed.source.says("target creature you control") and item.is_a("Creature"):
        deed.entry.targets = (item.label, *(deed.entry.targets or ()))
    elif any(each.spells for each in workings.statics(item, AlternativeCost)) and deed.casts:
        deed.use("offered")
    elif any(isinstance(each, MayPlay | Waive) for each in workings.all_nodes(item, Node)) or item.says("as though"):
        permitted_by(item, deed.source)
        if deed.casts and any(each.instead == () for each in workings.statics(item, MayPlay)):
            deed.use("free")
    elif (
        item.is_a("Creature")
        and not makes_mana(item)
        and (_substitution(story, deed, exiles=False) or _takes_creatures(deed))
    ):
        deed.decide(PAYERS, item.label)
    else:  # What works just by being there needs no more than that.
        standing = any(isinstance(each, Static) and not each.keyword for each in workings.abilities(item))
        return (
            standing
            and not item.activated
            and not makes_mana(item)
            and not (item.is_a("Aura") or item.is_a("Equipment"))
        )
    return True


def _takes_creatures(deed: Deed) -> bool:
    chosen = (each for cost in gaps.costs_paid(deed) for each in workings.nodes(cost, Chosen))
    return any("Creature" in workings.kinds_in(each.filter) for each in chosen)


def permitted_by(permission: Item, card: Item) -> None:
    """The card starts wherever the permission lets it be played from."""
    start, every = card.placement, workings.all_nodes(permission, MayPlay)
    if start is None:
        raise Unclear
    if start.zone is not Zone.HAND or not every or card.stated:
        return
    cards = every[0].cards
    zone = Zone.LIBRARY if isinstance(cards, TopOfLibrary) else props.sketch(getattr(cards, "filter", None)).zone
    if zone not in (Zone.LIBRARY, Zone.GRAVEYARD, Zone.HAND) or not workings.statics(permission, MayPlay):
        raise Unclear(f"the question doesn't say where {card.name} is")
    start.zone, card.on_top = zone, zone is not Zone.HAND
