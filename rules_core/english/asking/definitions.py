"""Questions that the compiled card answers by itself: "is that a mana ability?", "does it target?"."""

from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import AbilityOf, Clause, Phrase, Prep, Pronoun, Thing, as_thing, source_in
from rules_core.english.story import powers, referents, staging, telling, workings
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.staging import Use
from rules_core.english.story.state import Story
from rules_core.model import conditions
from rules_core.model.abilities import (
    Ability,
    Activated,
    Keyword,
    SpellAbility,
    Static,
    Triggered,
    UnreadAbility,
    UnreadEffect,
    expanded,
)
from rules_core.model.casting import AdditionalCost, AlternativeCost, Enchant, MayPlay, SpecialAction
from rules_core.model.continuous import Forbid
from rules_core.model.costs import Loyalty, TapSymbol
from rules_core.model.effects import Move
from rules_core.model.filters import HasStatus, Not
from rules_core.model.flow import May, Modal, Unless
from rules_core.model.node import walk
from rules_core.model.selectors import THIS, Target
from rules_core.scenario.questions.claims import Given
from rules_core.scenario.questions.verdicts import Whether

_KINDS = {
    "mana": (
        "a mana ability could add mana, has no target, isn't a loyalty ability and moves no card of a library",
        "605.1a",
        "605.1b",
    ),
    "activated": ("an activated ability is written “cost: effect”", "602.1", "113.3b"),
    "triggered": ("a triggered ability begins with “when”, “whenever” or “at”", "603.1", "113.3c"),
    "loyalty": ("a loyalty ability has a loyalty symbol in its cost", "606.2"),
}


def applies(story: Story, clause: Clause) -> bool:
    if clause.negated:
        return False
    if clause.verb in ("use the stack", "respond") and not story.actions and story.stop is None:
        what = _topic(clause)
        return isinstance(what, AbilityOf) or powers.keyword_in(what) is not None
    if clause.mood:
        return False
    if clause.verb in ("be optional", "be mandatory", "target"):
        return not clause.passive and not clause.objects and not clause.adjuncts
    if clause.verb == "affect":
        return _is_about_being_tapped(clause) and not story.items
    if clause.verb == "stack":
        return powers.keyword_in(clause.subject) is not None
    return clause.verb in ("be", "count") and _kind(clause) in _KINDS


def _is_about_being_tapped(clause: Clause) -> bool:
    """ "Does it still work while it's tapped?" """
    thing, tapped = as_thing(clause.subject), Clause("be", subject=Pronoun("it"), objects=(Thing(states=("tapped",)),))
    said = [getattr(each, "clauses", None) for each in clause.adjuncts]
    once = (thing.states, said) in ((("tapped",), []), ((), [(tapped,)]))
    return once and thing.card is not None and not clause.objects and not clause.passive


def _works_tapped(ability: Ability) -> bool:
    minds = [part for part in walk(ability) if part in (HasStatus("tapped"), TapSymbol())]
    condition = getattr(ability, "condition", None)
    if isinstance(ability, Activated) or (minds and condition != conditions.Is(THIS, Not(HasStatus("tapped")))):
        raise Unclear("say what happens, and ask about that")
    return not minds


def _topic(clause: Clause) -> Phrase | None:
    if clause.verb != "respond" or clause.passive:
        return None if clause.adjuncts and clause.verb == "use the stack" else clause.subject
    (to, *rest) = clause.adjuncts or (None,)
    return to.phrase if isinstance(to, Prep) and to.word == "to" and not rest else None


def _kind(clause: Clause) -> str:
    said = [*clause.objects, *(getattr(each, "phrase", None) for each in clause.adjuncts)]
    if len(said) == 1 and isinstance(said[0], AbilityOf) and said[0].source is None and len(said[0].which) == 1:
        return said[0].which[0]
    return ""


def ask(story: Story, clause: Clause) -> None:
    with telling.scene(story, clause) as frame:
        name, abilities = _abilities(story, _topic(clause) or Pronoun("it"), whole=clause.verb in ("target", "affect"))
        frame.objects, frame.adjuncts = [], []
    every = [part for each in abilities for part in powers.parts(each)]
    if not abilities or any(isinstance(part, UnreadAbility | UnreadEffect) for part in every):
        raise Unclear
    if clause.verb == "target":
        results = {any(isinstance(part, Target | Enchant) for part in powers.parts(each)) for each in abilities}
        if any(isinstance(part, Modal) for part in every):
            raise Unclear(f"say which mode of {name} is chosen")
        yes, no = f"{name} targets", f"{name} doesn't target"
        reason, *rules = "a spell or ability targets only if it says “target”, or is an Aura spell", "115.1", "115.10a"
    elif clause.verb in ("use the stack", "respond"):
        keyword = powers.keyword_in(_topic(clause)) is not None
        found = dict(
            map(_stack_use, [each for each in abilities if not isinstance(each, Static) or not keyword] or abilities)
        )
        results, (reason, *rules) = set(found), next(iter(found.values()))
        yes, no = (
            f"{name} uses the stack, so it can be responded to",
            f"{name} doesn't use the stack, so it can't be responded to",
        )
    elif clause.verb == "affect":
        results = set(map(_works_tapped, abilities))
        yes, no = f"{name} works while it is tapped", f"{name} doesn't work while it is tapped"
        reason, *rules = "being tapped stops an ability only if the ability says so", "110.5", "113.6"
    elif clause.verb == "stack":
        results = {_adds_up(abilities)}
        yes, no = f"each instance of {name} works separately", f"a second instance of {name} does nothing more"
        reason, *rules = (
            "each instance of an ability functions independently, unless the rules make it redundant",
            "113.2c",
        )
        rules = [*dict.fromkeys(each.rule for each in abilities if each.rule), *rules]
    elif clause.verb in ("be optional", "be mandatory"):
        results = {_is_optional(each) == (clause.verb == "be optional") for each in abilities}
        yes, no = f"{name} is {clause.verb[3:]}", f"{name} isn't {clause.verb[3:]}"
        reason, *rules = "a triggered ability always triggers, and is optional only if it says “may”", "603.2", "603.5"
    else:
        kind = _kind(clause)
        results = {_is_of_kind(each, kind) for each in abilities}
        words = f"{'an' if kind == 'activated' else 'a'} {kind} ability"
        yes, no = f"{name} is {words}", f"{name} isn't {words}"
        reason, *rules = _KINDS[kind]
    if len(results) > 1:
        raise Unclear("I can't tell which ability that is")
    story.ask(Whether(Given(results.pop(), reason, tuple(rules)), yes, no))


def _abilities(story: Story, phrase: Phrase, *, whole: bool) -> tuple[str, list[Ability]]:
    """`whole` lets a card stand for what it does."""
    if (keyword := powers.keyword_in(phrase)) is not None and (isinstance(phrase, Thing) or not story.items):
        return keyword.name, list(expanded((keyword,))) or [keyword]
    source = Pronoun("it") if isinstance(phrase, AbilityOf) and phrase.source is None else source_in(phrase)
    item = referents.one(story, source, Role(story.speaker, prominence=3))
    if story.mentions(r"overload|loses? all abilities|\bgains?\b[^.]*\"") and len(story.items) > 1:
        raise Unclear
    which = phrase.which if isinstance(phrase, AbilityOf) else ()
    printed = [each for each in item.traits.abilities if not isinstance(each, Keyword) or which]
    uses = [Use("any", (each,)) for each in expanded(tuple(printed))]
    if not which and any(
        isinstance(each, Activated) and each.keyword for each in item.activated if item.zone in each.zones
    ):
        raise Unclear("I can't tell which ability that is")  # It might be its equip ability.
    if any(word in ORDINALS for word in which) and len(printed) != len(uses):
        raise Unclear("I can't tell which ability that is")
    if not which and item.is_a("Aura") and not isinstance(phrase, AbilityOf):
        uses = [staging.uses(item)[0]]
    if item.traits.has("overload") or not (whole or isinstance(phrase, AbilityOf) or len(uses) == 1):
        raise Unclear
    chosen = [each for use in staging.narrowed(uses, which) for each in use.abilities]
    if not chosen and "triggered" in which:  # Which event it waits for shows only in its uses.
        meant = (each for use in staging.narrowed(staging.uses(item), which) for each in use.abilities)
        named = (each for each in printed if each.text.lower().startswith(which[0]))
        chosen = [each for each in (*meant, *named) if isinstance(each, Triggered)]
    return item.name + "'s ability" * (not item.is_spell and not item.is_a("Aura")), chosen


def _is_of_kind(ability: Ability, kind: str) -> bool:
    activated = isinstance(ability, Activated) and not isinstance(ability, SpecialAction)
    match kind:
        case "mana":
            return is_mana_ability(ability)
        case "loyalty":
            return isinstance(ability, Activated) and any(isinstance(cost, Loyalty) for cost in ability.costs)
    return activated if kind == "activated" else isinstance(ability, Triggered)


def _is_optional(ability: Ability) -> bool:
    """Declines unless all of it is optional, or none."""
    choices = [
        part
        for part in powers.parts(ability)
        if isinstance(part, May | Unless) or getattr(part, "up_to", False) or getattr(part, "least", None) == 0
    ]
    if not isinstance(ability, Triggered) or (choices and not isinstance(ability.effect, May)):
        raise Unclear
    return bool(choices)


def _stack_use(ability: Ability) -> tuple[bool, tuple[str, ...]]:
    """Whether it does, and the reason with its rules."""
    if isinstance(ability, SpecialAction):
        return False, ("that is a special action, which doesn't use the stack", "116.1", "116.2")
    if is_mana_ability(ability):
        return False, ("a mana ability resolves at once, without using the stack", "605.3b", "605.4a")
    if isinstance(ability, Activated):
        return True, ("an activated ability goes on the stack, and players get priority", "602.2a", "117.4")
    if isinstance(ability, Triggered):
        return True, ("a triggered ability goes on the stack, and players get priority", "603.3", "117.4")
    if isinstance(ability, SpellAbility) or (
        isinstance(ability, Static) and isinstance(ability.effect, AlternativeCost | AdditionalCost | MayPlay)
    ):
        raise Unclear
    return False, ("a static ability is simply true, and never uses the stack", "604.1", "604.2")


def _adds_up(abilities: list[Ability]) -> bool:
    """Triggers do. What only says how its creature fights or what can't be done to it doesn't."""
    if all(isinstance(each, Triggered) and not workings.nodes(each, Move) for each in abilities):
        return True
    if all(
        isinstance(each, Keyword) or (isinstance(each, Static) and isinstance(each.effect, Forbid))
        for each in abilities
    ):
        return False
    raise Unclear
