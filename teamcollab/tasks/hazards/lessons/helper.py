"""The newcomer's teammate: it answers like any other, but never tires and never votes."""

from random import Random
from typing import Any

from teamcollab import cnl
from teamcollab.controllers.skills import errands
from teamcollab.controllers.skills.member import Member
from teamcollab.controllers.skills.mind import Job, Steps
from teamcollab.protocol import (
    Action,
    Event,
    Finish,
    Heard,
    ObjectSeen,
    Observation,
    PickUp,
    PublicScenario,
    to_ticks,
)
from teamcollab.studies.supervision import Skill
from teamcollab.studies.tutorial.course import NEWCOMER

# Out of everyone's way, and too far from any object to lend strength unasked.
_POST = (0.0, 3.0)
_REMINDER_S = 25
_OWN_LESSONS: tuple[Skill, ...] = ("carry", "lift_together")


class Helper(Member):
    """The tutorial's helper. It waits until the newcomer has carried, then asks for help."""

    class Options(Member.Options):
        lessons: tuple[Skill, ...] = ()
        """What the newcomer has yet to learn."""
        heavy: tuple[int, ...] = ()
        """The objects that take two robots."""

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self._lessons: set[Skill] = set(options.lessons)
        self._is_invited = False
        self.mind.say(cnl.Hello())

    def act(self, observation: Observation) -> list[Action]:
        for event in observation.events:
            self._follow(event)
        # A vote of its own would let the newcomer end the tutorial by mistake.
        return [action for action in super().act(observation) if not isinstance(action, Finish)]

    def think(self) -> None:
        if "lift_together" in self._lessons and self.helping.escort:
            self.helping.escort.renew()

    def next_job(self) -> Job:
        if number := self._wanted():
            return Job(self._fetch(number), cnl.Status("collecting", number), "likely_dangerous")
        return Job(self._stand_by(), cnl.Status("waiting"), "nothing_left")

    def _follow(self, event: Event) -> None:
        match event:
            case ObjectSeen(status="collected", robot=carrier, object=number):
                if carrier == NEWCOMER:
                    self._lessons.discard("carry")
                elif number in self.options.heavy:
                    self._lessons.discard("help")
            case ObjectSeen(status="carried", robot=carrier, object=number):
                if carrier == NEWCOMER and number in self.options.heavy:
                    self._lessons.discard("lift_together")
            case Heard(messages=()):
                # Without nudges, nothing else shows that the words were not understood.
                self.mind.say(cnl.SayAgain())
            case Heard(messages=messages):
                self._is_invited |= any(isinstance(each, cnl.OfferHelp) for each in messages)

    def _wanted(self) -> int | None:
        """The object to ask for help with, once the time has come."""
        picture = self.picture
        is_due = self._is_invited or self._lessons.isdisjoint(_OWN_LESSONS)
        if "help" not in self._lessons or not is_due:
            return None
        left = [number for number in self.options.heavy if number in picture.resting]
        return min(left, key=lambda n: picture.distance_to(picture.resting[n]), default=None)

    def _stand_by(self) -> Steps:
        yield from errands.walk(self.mind, _POST, until=lambda: self._wanted() is not None)
        while self._wanted() is None:
            yield

    def _fetch(self, number: int) -> Steps:
        mind, picture = self.mind, self.picture
        mind.fetching = mind.asking_for = number
        mind.short_by = 1
        remind_at = 0
        while place := picture.resting.get(number):
            if picture.tick >= remind_at:
                remind_at = picture.tick + to_ticks(_REMINDER_S)
                mind.say(cnl.NeedHelp(number, 1))
            if not picture.floor.within(picture.here, place, self.scenario.reach - 0.05):
                mind.travel.go(place)
            elif picture.me.strength > 1:
                mind.vetoed.discard(number)
                mind.teammates.note_offer(NEWCOMER, self.robot, picture.tick)
                mind.actions.append(PickUp(number))
                yield from errands.wait(mind, 1)
            yield
        mind.disband()
