"""What "it", "he" and "they" stand for, when they aren't players."""

import re
from dataclasses import replace

from rules_core.engine.trace import listed
from rules_core.english.reading.tree import (
    Attribute,
    Clause,
    Flag,
    Person,
    Prep,
    Pronoun,
    Thing,
    phrases_in,
    source_in,
    word_of,
)
from rules_core.english.story import features, means, newcomers, referents, workings
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role, creature
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Keyword
from rules_core.model.cards import PrintedFace
from rules_core.model.continuous import Modify
from rules_core.model.effects import CreateTokens, PutCounters, Tap, TurnOver, Untap
from rules_core.model.node import Effect, children, walk
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone

_MOST_RIVALS = 4
_DONE_BY_CARDS = ("deal", "create", "make", "draw", "mill", "destroy", "exile", "counter", "find", "search")
_DONE_TO_ITSELF = ("untap", "return", "transform")
_FATES = ("stay", "survive", "die", "leave")
_REMOVALS = ("destroy", "bounce", "exile")
_CHANGES = (Modify, PutCounters, Tap, Untap, TurnOver)
_OF_CREATURES = ("attack", "block", "enter", "untap", "die", "survive", "be")


def antecedent(story: Story, word: str, role: Role) -> list[Item]:
    """The most prominent thing that fits, in the latest clause that has one."""
    if word == "itself" and story.latest is not None:
        return [story.latest]
    if word == "itself" and len(story.items) == 1:
        return story.items[:1]
    if word == "they" and means_new_tokens(story):
        return referents.things(story, Thing(noun="token", plural=True, determiner="the"), role)
    role = role.without(*_out_of_place(story, role), *_unspoken(story))
    role = role.without(*_not_theirs_to_get_back(story, word, role))
    if word == "he":
        characters = [item for item in story.items if _is_a_character(item)]
        characters = characters or [item for item in story.items if item.is_a("Legendary")]
        role = role.without(*(item for item in story.items if item not in characters))
    written = any(re.search(r"(?i)\bits?\b", each.text) for each in story.text.sentences)
    if word == "it" and written and Pronoun("he") in story.phrases and not referents.is_person(Pronoun("he"), story):
        legends = [item for item in story.items if item.is_a("Legendary") and _is_a_character(item)]
        role = role.without(*legends) if any(map(role.without(*legends).fits, story.items)) else role
    for mentioned in reversed(story.focus):
        ranks = {item: rank for item, rank in mentioned.items() if role.fits(item)}
        found = [rank for item, rank in mentioned.items() if item.zone is Zone.LIBRARY]
        if any(rank > max(ranks.values(), default=rank) for rank in found):
            raise Unclear(f"I can't tell what “{word}” refers to")  # The card just found may be cast by then.
        ranks = {item: rank for item, rank in ranks.items() if item.named or item.zone is Zone.BATTLEFIELD} or ranks
        if word != "they":
            ranks = {item: rank for item, rank in ranks.items() if item.named or not _has_twin(item, [*ranks])} or ranks
        best = [item for item, rank in ranks.items() if rank == max(ranks.values())]
        if word == "they":
            several = best if len(best) > 1 or any(map(_sounds_plural, best)) else list(ranks)
            if len(several) > 1 or any(_sounds_plural(item) or item.described for item in several):
                return _all_or_those_alike(story, several)
            continue
        names = {item.name: item for item in [item for item in best if not _has_twin(item, best)] or best}
        named = [item for item in names.values() if item.named]
        if len(names) > 1 and len(named) == 1 and story.questioning:
            return [_among_rivals(story, word, named[0], role)]
        if len(names) > 1 and (topic := _passive_subject(story, named)):
            return [_among_rivals(story, word, topic, role)]
        if len(names) > 1:
            return [_either(story, list(names.values()), "always")]
        for likely in names.values():
            if not _has_twin(likely, best) or all(item.name in names for item in filter(role.fits, story.items)):
                return [_among_rivals(story, word, _among_neighbours(story, likely, role), role)]
    pair = dict.fromkeys(item for each in story.focus for item, rank in each.items() if rank and role.fits(item))
    if word == "they" and len(pair) == 2:
        return list(pair)
    if word in ("he", "they") and (chosen := _of_the_chosen_name(story, role)):
        return [chosen]
    if word in ("it", "he", "itself") and (ahead := _named_further_on(story, word, role)):
        return [ahead]
    raise Unclear(f"I can't tell what “{word}” refers to")


def _not_theirs_to_get_back(story: Story, word: str, role: Role) -> list[Item]:
    """What a player "gets back" is their own, if they have anything that it could be."""
    asked = (each for each in story.phrases if isinstance(each, Clause) and each.asked and each.verb == "return")
    who = next((each.subject for each in asked if each.objects == (Pronoun(word),) and not each.mood), None)
    if not story.asking or not (isinstance(who, Person) or (who == Pronoun("he") and referents.is_person(who, story))):
        return []
    names = [actor.name for actor in referents.players(story, who)]
    others = [
        item for item in story.items if ((item.placement and item.placement.owner) or item.owner.name) not in names
    ]
    return others if any(role.fits(item) and item not in others for item in story.items) else []


def _all_or_those_alike(story: Story, several: list[Item]) -> list[Item]:
    """After "a card and two tokens", "they" may be only the tokens, and "both" has to be."""
    alike = [item for item in several if _has_twin(item, several)]
    words = {word for each in story.text.sentences for word in re.findall(r"\w+", each.text.lower())}
    if len({item.name for item in alike}) != 1 or alike == several or "all" in words:
        return several
    if "both" in words and len(alike) == 2:
        return alike
    return story.unknown("which “they” are", {"“they” are all of them": several, "“they” are those alike": alike})


def means_new_tokens(story: Story) -> bool:
    """Whether "they" is the tokens that were just made: no other player has come up, and it does as creatures do."""
    made = story.latest if story.text.first_person else None
    if made is None or not any(each.count != 1 for each in workings.all_nodes(made, CreateTokens)):
        return False
    if any(isinstance(each, Person) and each.word != "you" for each in story.phrases):
        return False
    clauses = [each for each in story.phrases if isinstance(each, Clause) and _is_about(each, "they")]
    return bool(clauses) and all(each.asked and _suits_creatures(each) for each in clauses)


def means_several(story: Story) -> bool:
    """Whether "they" is only ever written as "they both", "each" or the like, which no one player can be."""
    words = " ".join(each.text for each in story.text.sentences).lower()
    plural = re.search(r"\b(?:they|them) (?:both|each|all)\b|\bto (?:each|both)(?: one)?$", words)
    return bool(plural) and not re.search(r"\bthe(?:y|m|ir)\b(?! (?:both|each|all)\b)", words)


def _is_about(clause: Clause, word: str) -> bool:
    return Pronoun(word) in phrases_in(clause.objects if clause.verb == "describe" else clause.subject)


def _suits_creatures(clause: Clause) -> bool:
    if clause.verb in ("have", "get"):
        return all(isinstance(each, Thing) and bool(each.keywords) for each in clause.objects)
    if clause.verb == "describe":
        return not any(isinstance(each, Attribute) and each.name == "mana value" for each in clause.objects)
    return clause.verb in _OF_CREATURES and all(word_of(each) != "with" for each in clause.adjuncts)


def _has_twin(item: Item, among: list[Item]) -> bool:
    return any(other.name == item.name and other is not item for other in among)


def _unspoken(story: Story) -> list[Item]:
    """What was made up for an action's sake can't be meant, if the question has mentioned some other permanent."""
    mentioned = (item for item in story.items if not item.stand_in and item is not story.latest and not item.is_spell)
    spoken = {item for each in story.focus for item, rank in each.items() if rank}
    return [item for item in story.items if item.stand_in and item not in spoken] if any(mentioned) else []


def _either(story: Story, items: list[Item], when: str) -> Item:
    ways = {f"“it” is {item.name}": item for item in items}
    return story.unknown(f"what “it” is among {listed(item.name for item in ways.values())}", ways, when=when)


def _among_rivals(story: Story, word: str, likely: Item, role: Role) -> Item:
    """The other things that it might mean have to give the same answer.

    Those that are only the background, and whose text does nothing to them, have to agree only with a "no".
    """
    at = max(at for at, mentioned in enumerate(story.focus) if likely in mentioned)
    is_topic = list(story.focus[at]) == [likely] and likely.used and any(likely in each for each in story.focus[:at])
    earlier = story.focus[: at + 1] if story.questioning and not is_topic else []
    others = [item for each in earlier for item, rank in each.items() if (rank or item.named) and role.fits(item)]
    rivals = [item for item in dict.fromkeys(others) if item.name != likely.name][-_MOST_RIVALS:]
    rivals = [item for item in rivals if not _has_twin(item, others) or item.named]
    if patient := _acted_on_with(story, likely, rivals):
        likely, rivals = patient, [likely, *(item for item in rivals if item is not patient)]
    if _is_asked_what_becomes_of(story, word):
        rivals = [item for item in rivals if not _is_scenery(story, item)]
    if _is_put_in_play(likely) and story.latest is not None and not creature(story.latest):
        rivals = [item for item in rivals if item is not story.latest]  # It was only the means.
    if word == "it" and _may_be_new(story, likely):
        ways = {f"“it” is {likely.name}": False, "“it” is the new permanent": True}
        if story.unknown("whether “it” is the new permanent", ways):
            return newcomers.introduce(story, Thing())
    able = [item for item in (likely, *rivals) if _has_the_verb(story, word, item)]
    if len(able) == 1 and able[0] is not likely:
        likely, rivals = able[0], [likely, *(item for item in rivals if item is not able[0])]
    if not rivals:
        return likely
    serious = len(able) > 1 or (not able and any(map(_changes_itself, rivals)))
    serious |= not able and (means.says(story, "too|as well") or _fight_each_other(story, likely, rivals))
    serious |= likely.role == "blocker" and _blocks_with_nothing_named(story)
    return _either(story, [likely, *rivals], "always" if serious else "negative")


def _blocks_with_nothing_named(story: Story) -> bool:
    """ "I block" doesn't mention the blocker, so it doesn't make that the topic."""
    last = _last_told(story)
    return last is not None and last.verb == "block" and isinstance(last.subject, Person) and not last.adjuncts


def _fight_each_other(story: Story, likely: Item, rivals: list[Item]) -> bool:
    subjects = (each.subject for each in story.phrases if isinstance(each, Clause) and each.subject)
    if any(referents.names(story, each, likely) for each in subjects):
        return False
    foes = (item for item in rivals if creature(item) and item.holder is not likely.holder)
    return creature(likely) and story.mentions(r"\bfights?\b") and any(foes)


def _last_told(story: Story) -> Clause | None:
    *_, last = None, *(each for each in story.phrases if isinstance(each, Clause) and not each.asked)
    return last


def _passive_subject(story: Story, items: list[Item]) -> Item | None:
    """ "If that is countered by this" is about the first."""
    last = _last_told(story)
    subject = last.subject if last and last.passive and story.questioning else None
    return next((item for item in items if subject and referents.names(story, subject, item)), None)


def _acted_on_with(story: Story, tool: Item, others: list[Item]) -> Item | None:
    """After "I target that with this", "it" is likelier to be the first."""
    last = _last_told(story)
    if last is None or last.verb not in ("target", "cast", "crew") or len(last.objects) != 1:
        return None
    tools = (source_in(each.phrase) for each in last.adjuncts if isinstance(each, Prep) and each.word == "with")
    if not any(referents.names(story, each, tool) for each in tools):
        return None
    return next((item for item in others if item.introduced_by is last.objects[0] and not item.is_spell), None)


def _is_asked_what_becomes_of(story: Story, word: str) -> bool:
    asked = [each for each in story.phrases if isinstance(each, Clause) and each.asked and _is_about(each, word)]
    return bool(asked) and all(each.verb in _FATES or (each.passive and each.verb in _REMOVALS) for each in asked)


def _is_scenery(story: Story, item: Item) -> bool:
    """It is only said to be there, is no creature, and nothing in its text takes it away."""
    aside = sum(item in each for each in story.focus) == 1 and item.stated and item.zone is Zone.BATTLEFIELD
    sweeps = story.mentions(r"(destroy|exile|return) (all|each)|loyalty")
    return aside and not (creature(item) or _is_attachment(item) or item.says(r"sacrifice|this \w+") or sweeps)


def _is_put_in_play(item: Item) -> bool:
    return item.zone is Zone.BATTLEFIELD and item.starts_in not in (None, Zone.BATTLEFIELD) and not item.used


def _may_be_new(story: Story, likely: Item) -> bool:
    """Whether it is asked what a creature does or is like, just after a new one has been brought in."""
    clauses = [each for each in story.phrases if isinstance(each, Clause) and each.asked]
    suits = any(_is_about(each, "it") and _suits_creatures(each) for each in clauses)
    return suits and not (likely is story.latest and creature(likely)) and newcomers.may_be_meant(story, Thing())


def _has_the_verb(story: Story, word: str, item: Item) -> bool:
    """Whether the card's own text has it do what the question asks whether "it" does."""
    asked = (each for each in story.phrases if isinstance(each, Clause) and each.asked and not each.passive)
    verbs = [each.verb for each in asked if each.subject == Pronoun(word)] if story.asking else []
    if len(verbs) != 1:
        return False
    (verb,) = verbs
    instructions = [part for effect in workings.effects_of(item) for part in workings.nodes(effect, Effect)]
    doing = [part for part in instructions if workings.does(part, verb)]
    if verb in _DONE_TO_ITSELF:
        return any(THIS in children(part) for part in doing)
    return verb in _DONE_BY_CARDS and (bool(doing) or (verb == "deal" and bool(item.role)))


def _changes_itself(item: Item) -> bool:
    """Whether an ability that works by itself can change the card's own size, abilities or state."""
    own = (each for each in item.traits.abilities if each not in item.activated and not isinstance(each, Keyword))
    changes = (part for each in own for part in walk(each) if isinstance(part, _CHANGES))
    return any(THIS in children(part) for part in changes)


def _among_neighbours(story: Story, likely: Item, role: Role) -> Item:
    """What is told of "it" may be of any permanent in the clause before, or in the fight, on the side that suits."""
    if story.questioning or likely.zone is not Zone.BATTLEFIELD:
        return likely
    recent = next(each for each in reversed(story.focus) if likely in each)
    told = (each for each in story.phrases if isinstance(each, Clause) and not each.asked)
    verbs = {each.verb for each in told if Pronoun("it") in each.objects}
    removed = role.wanted or not verbs.isdisjoint(_REMOVALS)
    near = [item for item, rank in recent.items() if story.casual and (removed if _is_attachment(item) else rank)]
    fighting = [item for item in story.items if item.role and likely.role and item.holder is not likely.holder]
    rivals = (item for item in (*near, *fighting) if item.name != likely.name and item.zone is Zone.BATTLEFIELD)
    pool = [likely, *dict.fromkeys(filter(role.fits, rivals))]
    if role.probable or "sacrifice" in verbs or (likely.holder is role.holder and "give" not in verbs):
        pool = [item for item in pool if item.holder is role.holder] or pool
    return _either(story, pool, "always") if story.casual and len(pool) > 1 else pool[0]


def _is_attachment(item: Item) -> bool:
    return item.is_a("Aura") or item.is_a("Equipment")


def _of_the_chosen_name(story: Story, role: Role) -> Item | None:
    """After "naming X", a pronoun may be for an X of the other player's."""
    for chooser in (item for item in story.items if item.placement and not story.actions):
        picks = features.starting(chooser).decisions.get("picks", [])
        if cards := [at for at in range(len(story.mentioned)) if story.face(at).name in picks]:
            return referents.one(story, Thing(cards[0]), replace(role, holder=story.opponent(chooser.holder)))
    return None


def _named_further_on(story: Story, word: str, role: Role) -> Item | None:
    """In "if it is countered, does X…", the pronoun comes before the name."""
    written = any(
        re.search(r"\b(its?|itself|s?he|him|his|her)\b", each.text, re.IGNORECASE) for each in story.text.sentences
    )
    cards = {story.face(at).name: at for at in reversed(range(len(story.mentioned)))}
    unnamed = any(isinstance(each, Thing) and each.card is None and each.kinds for each in story.phrases)
    cards = {name: at for name, at in cards.items() if not referents.is_known(story, Thing(at))}
    cards = {name: at for name, at in cards.items() if all(name != gone.name for gone in story.props)}
    if word == "he":
        cards = {name: at for name, at in cards.items() if re.search("Creature|Legendary", story.face(at).type_line)}
        cards = {name: at for name, at in cards.items() if is_a_legend(story.face(at))} or cards
    elif unnamed or story.actions:
        return None
    if (
        not written
        or not cards
        or any(role.fits(item) and (word != "he" or _is_a_character(item)) for item in story.items)
    ):
        return None
    ways = {f"“it” is {name}": at for name, at in sorted(cards.items(), key=lambda pair: pair[1])}
    at = story.unknown(f"what “it” is among {listed(cards)}", ways) if len(ways) > 1 else max(cards.values())
    phrase = next((each for each in story.phrases if isinstance(each, Thing) and each.card == at), Thing())
    return referents.one(story, Thing(at, owner=phrase.owner if isinstance(phrase.owner, Person) else None), role)


def is_a_legend(face: PrintedFace) -> bool:
    return "Legendary" in face.type_line and ("Creature" in face.type_line or "Planeswalker" in face.type_line)


def _is_a_character(item: Item) -> bool:
    return creature(item) or item.is_a("Planeswalker")


def _sounds_plural(item: Item) -> bool:
    return item.name.endswith("s") and not item.is_spell


def _out_of_place(story: Story, role: Role) -> list[Item]:
    """What can't be meant, because it is in the wrong zone for the verb and something else is in the right one."""
    fitting = [item for item in story.items if role.fits(item)]
    if role.zone is Zone.BATTLEFIELD:
        unseen = [item for item in fitting if item.stated and not item.used and item.zone in (Zone.HAND, Zone.LIBRARY)]
        return unseen if any(item.zone is Zone.BATTLEFIELD for item in fitting) else []
    if role.zone is Zone.HAND and role.holder is not None and story.trying is not None:
        spent = [item for item in fitting if item.is_spell and item.used and item.holder is not role.holder]
        if spent and not story.mentions("counter target|target [\\w ]*spell") and len(fitting) > len(spent):
            return spent
    spell = story.latest if role.zone is Zone.HAND and Flag("again") in story.phrases else None
    if spell is not None and spell.is_spell and spell in fitting and not spell.says("owner's hand|destroy|damage"):
        if spell.traits.has("rebound"):
            raise Unclear("ask what happens at your next upkeep")
        return [item for item in fitting if item.zone is Zone.BATTLEFIELD and not item.used]  # It stays where it is.
    if not any(not item.stand_in and not item.used and item.zone is not Zone.BATTLEFIELD for item in fitting):
        return []
    stays = (item for item in fitting if item.zone is Zone.BATTLEFIELD and (item.stated or not item.adrift))
    return [item for item in stays if not story.actions or (item is story.latest and item.is_a("Land"))]
