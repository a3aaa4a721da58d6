"""Which moment a trigger condition is checked against (603.10), and how its event is told."""

from rules_core.engine.state import Event, GameObject
from rules_core.model.events import EventPattern, Kind
from rules_core.model.terms import ON_BATTLEFIELD, Step, Zone

_LOOK_BACK_RULES = {
    Kind.SACRIFICE: "603.10a",
    Kind.DESTROY: "603.10a",
    Kind.DISCARD: "603.2",  # The card's own abilities see it go.
    Kind.UNATTACH: "603.10c",
    Kind.COUNTER_SPELL: "603.10e",
    Kind.LOSE_GAME: "603.10f",
}
_HAPPENINGS = {
    Kind.DESTROY: "{subject} is destroyed",
    Kind.SACRIFICE: "{subject} is sacrificed",
    Kind.DISCARD: "{subject} is discarded",
    Kind.COUNTER_SPELL: "{subject} is countered",
    Kind.DAMAGE: "{source} deals damage to {subject}",
    Kind.ADD_COUNTERS: "counters are put on {subject}",
    Kind.REMOVE_COUNTERS: "counters are removed from {subject}",
    Kind.TAP: "{subject} becomes tapped",
    Kind.UNTAP: "{subject} becomes untapped",
    Kind.ATTACH: "{source} becomes attached to {subject}",
    Kind.ADD_MANA: "{source} produces mana",
    Kind.ACTIVATE: "an ability of {subject} is activated",
    Kind.TARGET: "{subject} becomes the target of {source}",
    Kind.ATTACK: "{subject} attacks",
    Kind.BLOCK: "{subject} blocks {source}",
    Kind.BLOCKED: "{subject} becomes blocked",
    Kind.UNBLOCKED: "{subject} isn't blocked",
}
_DEEDS = {
    Kind.DRAW: ("draw", "a card"),
    Kind.GAIN_LIFE: ("gain", "life"),
    Kind.LOSE_LIFE: ("lose", "life"),
    Kind.LOSE_GAME: ("lose", "the game"),
    Kind.CAST: ("cast", "{subject}"),
    Kind.PLAY_LAND: ("play", "{subject}"),
}
_ACTIONS = ("shuffle", "search", "scry", "surveil", "proliferate", "investigate")
_MOMENTS = {
    Step.MAIN1: "the first main phase",
    Step.MAIN2: "the second main phase",
    Step.BEGIN_COMBAT: "combat",
    Step.END_COMBAT: "the end of combat step",
}
_RULES = {
    Kind.BEGIN_STEP: "603.2b",
    Kind.TAP: "603.2e",
    Kind.UNTAP: "603.2e",
    Kind.ATTACK: "508.3a",
    Kind.BLOCK: "509.3a",
    Kind.BLOCKED: "509.3c",
    Kind.CAST: "601.2i",
}


def looks_back(pattern: EventPattern) -> bool:
    """Whether the abilities that existed just before the event are the ones that trigger."""
    if pattern.kind is Kind.MOVE:
        if pattern.destination == ON_BATTLEFIELD:
            return False
        return bool(pattern.origin) and all(zone in (Zone.BATTLEFIELD, Zone.GRAVEYARD) for zone in pattern.origin)
    if pattern.kind is Kind.GAIN_CONTROL:
        return pattern.source is not None  # 603.10d
    return pattern.kind in _LOOK_BACK_RULES or (pattern.kind is Kind.PHASE and pattern.label == "out")


def rules_for(pattern: EventPattern, event: Event, source_left: bool) -> tuple[str, ...]:
    """The rules by which the event triggers an ability."""
    if event.kind is Kind.MOVE:
        if event.destination is Zone.BATTLEFIELD:
            changed = event.result is not None and event.result.traits != (
                event.result.copiable or event.result.printed
            )
            return ("603.6a", "603.6b") if changed else ("603.6a",)
        if looks_back(pattern):
            old = event.subject
            changed = isinstance(old, GameObject) and old.traits != (old.copiable or old.printed)
            return ("603.10a", "603.6c") if source_left or changed else ("603.6c",)
        return ("603.6",)
    if "tapped for mana" in pattern.tags:
        return ("106.12a",)
    return ((source_left and _LOOK_BACK_RULES.get(event.kind)) or _RULES.get(event.kind, "603.2"),)


def happening(event: Event) -> str:
    """The event as a clause, or nothing where the step before it says enough."""
    if event.kind is Kind.BEGIN_STEP:
        return f"{_MOMENTS.get(Step(event.label)) or f'the {event.label} step'.replace('_', ' ')} begins"
    if event.player is not None and event.kind in _DEEDS:
        verb, what = _DEEDS[event.kind]
        return f"{event.player.does(verb)} {what.format(subject=event.subject)}"
    if event.player is not None and event.kind is Kind.ACTION and event.label in _ACTIONS:
        return event.player.does(event.label)
    if event.kind is not Kind.MOVE:
        clause = _HAPPENINGS.get(event.kind, "").format(subject=event.subject, source=event.source)
        return clause.replace("you becomes ", "you become ").replace("you is ", "you are ")
    if event.destination is Zone.BATTLEFIELD:
        return f"{event.result} enters"
    if event.origin is not Zone.BATTLEFIELD:
        if event.destination is Zone.GRAVEYARD:
            return f"{event.subject} is put into a graveyard"
        return f"{event.subject} leaves {'exile' if event.origin is Zone.EXILE else f'the {event.origin}'}"
    died = (
        event.destination is Zone.GRAVEYARD and isinstance(event.subject, GameObject) and event.subject.is_a("Creature")
    )
    return f"{event.subject} {'dies' if died else 'leaves the battlefield'}"
