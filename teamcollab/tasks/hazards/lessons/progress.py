"""Which skills a newcomer has really used, judged by what their seat was told."""

from collections.abc import Iterable
from math import dist

from teamcollab import cnl
from teamcollab.protocol import Event, Heard, ObjectSeen, PickedUp, Said, Sensed, Voted
from teamcollab.protocol.knowledge import SeatKnowledge
from teamcollab.session import Session
from teamcollab.studies.tutorial.course import HELPER, NEWCOMER, Course, Progress
from teamcollab.world import Scenario

_MOVE_M = 2.0


class Checks(Progress):
    def __init__(self, course: Course, session: Session, done: Iterable[str]) -> None:
        super().__init__(course, session, done)
        self.scenario = scenario = session.scenario
        self.heavy = heavy_objects(scenario)
        self._known = known = SeatKnowledge(NEWCOMER, scenario.public(team=()))
        self.resting, self.collected, self.read = known.resting, known.collected, known.sensed
        self.has_asked = False
        self.has_lifted = False
        self.has_helper_lifted = False
        self.helper_wants: int | None = None
        self._start = scenario.scripted_robots[NEWCOMER].position or (0, 0)

    @property
    def is_spent(self) -> bool:
        """Whether a skill that remains needs an object of a kind that is all collected."""
        left = set(self.scenario.scripted_objects) - self.collected
        needs = {"sense": left, "carry": left, "help": left & self.heavy}
        needs["lift_together"] = left if self.has_lifted else left & self.heavy
        return any(not needs.get(skill, True) for skill in self.remaining)

    def update(self) -> None:
        for event in self.news(NEWCOMER):
            self._take(event)
        state = self.session.state(NEWCOMER)
        if dist((state.me.x, state.me.y), self._start) >= _MOVE_M:
            self.done.add("move")

    def _take(self, event: Event) -> None:
        self._known.take(event)
        match event:
            case Sensed(readings=readings) if readings:
                self.done.add("sense")
            case Said(messages=messages):
                self.done.add("talk")
                self.has_asked |= any(isinstance(each, cnl.NeedHelp) for each in messages)
            case Heard(messages=messages):
                for message in messages:
                    if isinstance(message, cnl.NeedHelp):
                        self.helper_wants = message.object
            case PickedUp(object=number):
                self.has_lifted |= number in self.heavy
            case Voted(robot=robot, vote=True) if robot == NEWCOMER:
                self.done.add("vote")
            case ObjectSeen():
                self._see_object(event)
        if self.has_asked and self.has_lifted:
            self.done.add("lift_together")

    def _see_object(self, event: ObjectSeen) -> None:
        if event.status == "carried":
            self.has_helper_lifted |= event.robot == HELPER and event.object in self.heavy
        elif event.status == "collected":
            if event.robot == NEWCOMER:
                self.done.add("carry")
            elif event.robot == HELPER and event.object in self.heavy:
                # It would have fallen at any moment without the newcomer's strength.
                self.done.add("help")


def heavy_objects(scenario: Scenario) -> set[int]:
    return {n for n, script in scenario.scripted_objects.items() if (script.weight or 1) > 1}
