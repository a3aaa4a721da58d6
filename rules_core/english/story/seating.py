"""The game as a whole: its format, how many play, and what the players are or have been given."""

from rules_core.english.reading.tree import Clause, Person, Quantity
from rules_core.english.story import referents
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Actor, Story
from rules_core.english.story.verbs import STATES
from rules_core.model.actions import BecomeMonarch, Designate
from rules_core.model.keywords import ItBecomes, SpeedUp
from rules_core.scenario.model import Earlier, Seat
from rules_core.scenario.questions.parties import Called

COMMANDER_LIFE = 40
_ALL_OPPONENTS = r"each (other )?(opponent|player)|opponents you|more opponents|myriad|extort"
_MAX_SPEED = 4
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


@STATES.of("play commander")
def play_commander(story: Story, frame: Frame | None = None) -> None:
    story.starting_life = COMMANDER_LIFE
    for actor in story.actors:
        if "life" not in actor.known:
            actor.seat.life = COMMANDER_LIFE


@STATES.of("play multiplayer")
def _play_multiplayer(story: Story, frame: Frame) -> None:
    """Players who aren't named sit after those who are, and do nothing."""
    players = frame.object()
    count = players.count if isinstance(players, Quantity) else None
    if story.seated and count in (None, len(story.actors)):
        return
    if count is None:
        ways = {f"there are {n} players": n for n in (max(3, len(story.actors)), max(4, len(story.actors)))}
        count = story.unknown("how many players there are", ways)
    if not len(story.actors) <= count <= len(_PLACES):
        raise Unclear("I can't tell who the players are")
    _seat(story, count)


def _seat(story: Story, count: int) -> None:
    story.seated = True
    for place in _PLACES[len(story.actors) : count]:
        story.actors.append(Actor(Seat(f"the {place} player", story.starting_life, pays_freely=True), bystander=True))


def seat_everyone(story: Story) -> None:
    """What each player has can't be dealt out until they are all there, though their number may come later."""
    seatings = (each for each in story.phrases if isinstance(each, Clause) and each.verb == "play multiplayer")
    if not story.seated and (seating := next(seatings, None)):
        _play_multiplayer(story, Frame(seating))


def third_player(story: Story) -> Actor:
    """ "Another player" is the opponent, unless the question speaks of an opponent as well."""
    if story.text.players and len(story.actors) > 2:
        raise Unclear("say which player that is")
    if Person("opponent") not in story.phrases and len(story.text.players) + story.text.first_person < 2:
        return story.opponent(story.actors[0])
    if story.turn > 1 and len(story.actors) < 3:
        raise Unclear("say first how many players there are")
    _seat(story, 3)
    return story.actors[2]


def doubt_number_of_players(story: Story) -> None:
    """Commander, and talk of opponents, suggest more than two. That matters to what counts or affects them all."""
    several = story.starting_life == COMMANDER_LIFE or Person("opponents") in story.phrases
    this_turn = story.turn == 1 and (story.stop is None or story.stop[0] == 1)
    if several and this_turn and not story.seated and not story.text.players and story.mentions(_ALL_OPPONENTS):
        _seat(story, story.unknown("how many players there are", {f"there are {n} players": n for n in (2, 4)}))


def check_number_of_opponents(story: Story) -> None:
    """What each opponent is told to do is done once by each of them, so a count of the results needs their number."""
    told = (each for each in story.phrases if isinstance(each, Clause) and not each.asked and each.verb not in STATES)
    if any(each.subject == Person("opponents") for each in told):
        seat_everyone(story)
        counts = any(isinstance(each, Quantity) and each.asked for each in story.phrases)
        if counts and not story.seated and not story.text.players:
            raise Unclear("say how many players there are")


@STATES.of("be monarch", "be blessed")
def _be_designated(story: Story, frame: Frame) -> None:
    _only_at_the_start(story, frame)
    story.speaker = actor = referents.player(story, frame.subject)
    monarch = frame.verb == "be monarch"
    effect = BecomeMonarch() if monarch else Designate(Called((actor.name,)), "blessed by the city")
    story.earlier_effects.append(Earlier(actor.name, effect))


@STATES.of("be fast")
def _have_max_speed(story: Story, frame: Frame) -> None:
    if frame.clause.negated:
        raise Unclear
    story.speaker = actor = referents.player(story, frame.subject)
    story.earlier_effects += [Earlier(actor.name, SpeedUp())] * _MAX_SPEED


@STATES.of("be day", "be night")
def _be_time_of_day(story: Story, frame: Frame) -> None:
    _only_at_the_start(story, frame)
    story.earlier_effects.append(Earlier(story.speaker.name, ItBecomes(frame.verb.removeprefix("be "))))


def _only_at_the_start(story: Story, frame: Frame) -> None:
    if frame.clause.negated or (story.actions and story.mentions(r"monarch|blessing|ascend|\b(day|night)")):
        raise Unclear
