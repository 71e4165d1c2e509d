"""The partner's knowledge, wheels and radio, without its plan or its manners."""

from collections.abc import Generator
from random import Random

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Aim, Choice, Rank, Rest
from teamcollab.controllers.partner.knowing.ways import Ways
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.options import Options
from teamcollab.controllers.partner.talking.conversation import Conversation
from teamcollab.physics import Point
from teamcollab.protocol import Action, Observation, PublicScenario, PutDown, Refused, Worked
from teamcollab.protocol.knowledge import NEVER

_BETWEEN_REPORTS_S = 1
_PLAIN = (
    *(cnl.AskWhereabouts, cnl.AskReady, cnl.AskWhoHas, cnl.AskRemaining, cnl.AskCertainty),
    *(cnl.AskSensor, cnl.Ready, cnl.Hurry, cnl.Praise, cnl.Thanks, cnl.Sorry, cnl.Leaving),
)
"""What takes no decision to answer, and so is not left to the guide."""
_OTHERS = (
    *(cnl.AskObject, cnl.AskWhere, cnl.AskTrust, cnl.AskWhomTrusted, cnl.CheckIn, cnl.AskFinish),
    *(cnl.Wrong, cnl.Meant, cnl.SetDown),
)

Errand = Generator[None, None, str | None]
"""It yields to wait for the next observation, and returns why it failed, if it did."""


class GuidedRobot:
    def __init__(self, robot: str, scenario: PublicScenario, rng: Random) -> None:
        self.mind = Mind(robot, scenario, rng, scenario.robot_names, Options())
        self.conversation = Conversation(self.mind, 0)
        self.refusal: str | None = None
        """What the world last said against the present aim."""
        self.worked_on: set[int] = set()
        """The things on which it has seen a job through, since it took that aim."""
        self._reported_at = NEVER
        self._known_ways: Ways | None = None

    def observe(self, observation: Observation) -> None:
        self.mind.update(observation.state, observation.events)
        self.conversation.follow(observation.events)
        self._known_ways = None
        for event in observation.events:
            match event:
                case Refused():
                    self.refusal = event.message
                case Worked(done=True):
                    self.worked_on.add(event.object)

    def aim_at(self, aim: Aim) -> None:
        """Take back any promise or call for help that was about something else."""
        mind = self.mind
        mind.leave(mind.choice.aim, aim)
        if mind.call and mind.call.number != getattr(aim, "number", None):
            mind.voice.say(cnl.CancelHelp(mind.team.calls.pop(mind.robot).number))
        mind.choice = Choice(Rank.IDLE if aim == Rest() else Rank.ORDER, 0, aim)
        self.refusal, self.worked_on = None, set()

    def bar_at(self, place: Point) -> str | None:
        """The door that is known to keep this robot from a place."""
        way = self._ways().to(place)
        return way.barred_by if way else None

    def bar_to(self, number: int) -> str | None:
        """The same for a resting thing. An obstacle's own door is not in the way of it."""
        things = self.mind.things
        way = self._ways().to_door.get(things.blocking.get(number, ""))
        return way.barred_by if way else self.bar_at(things.resting[number])

    def _ways(self) -> Ways:
        self._known_ways = self._known_ways or self.mind.things.ways_from(self.mind.here)
        return self._known_ways

    def actions(
        self, *, reports: bool, answers_all: bool = False, repeats: bool = True
    ) -> list[Action]:
        """All that this turn comes to.

        If it `reports`, it tells of its finds and its jobs, and answers plain questions.
        A guide that cannot be counted on to answer the other questions sets `answers_all`.
        One that answers "say again" itself clears `repeats`.
        """
        mind = self.mind
        self.conversation.is_mute = not reports
        answered = _PLAIN + (cnl.SayAgain,) * repeats + _OTHERS * answers_all
        self.conversation.respond(only=answered * reports)
        is_to_put_down = mind.me.carrying and mind.me.carrying == mind.to_set_down
        if is_to_put_down and not (mind.me.handling or PutDown() in mind.actions):
            mind.actions.append(PutDown())
        is_due = mind.since(self._reported_at) >= _BETWEEN_REPORTS_S
        if reports and is_due and not mind.voice.is_busy:
            self._reported_at = mind.tick
            mind.news.share(mind.me.hearers)
        speech = mind.voice.flush(mind.tick, mind.me.hearers)
        return [*mind.legs.actions(mind.me), *mind.actions, *speech]
