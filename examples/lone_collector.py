"""A whole controller, on the bare interface: it senses each object and carries the light suspects.

teamcollab run --team examples/lone_collector.py:LoneCollector
"""

from math import dist
from random import Random

from teamcollab import cnl
from teamcollab.controllers import Controller
from teamcollab.protocol import (
    Action,
    Finish,
    GoTo,
    ObjectSeen,
    Observation,
    PickUp,
    PublicScenario,
    PutDown,
    Say,
    Sense,
    Sensed,
    SensorReading,
    Settings,
)


class LoneCollector(Controller):
    """Works alone, and tells whoever is near about dangerous objects."""

    class Options(Settings):
        confidence: int = 70
        """The least confidence, in percent, that it acts on."""

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Options) -> None:
        super().__init__(robot, scenario, rng, options)
        self.places: dict[int, tuple[float, float]] = {}
        self.readings: dict[int, SensorReading] = {}
        # Under a limited view, it learns of objects only by going to look.
        self.unseen = [room.centre for room in scenario.map.rooms] if scenario.view_radius else []

    def act(self, observation: Observation) -> list[Action]:
        me, news = observation.state.me, []
        for event in observation.events:
            if isinstance(event, ObjectSeen):
                self.places.pop(event.object, None)
                if event.status == "resting":
                    self.places[event.object] = event.x, event.y
            elif isinstance(event, Sensed):
                news += [each for each in event.readings if each.object not in self.readings]
                self.readings |= {each.object: each for each in event.readings}
        if claims := [
            cnl.Claim(each.object, "dangerous") for each in news if self.is_suspect(each)
        ]:
            return [Say(cnl.encode(claims))]
        if me.handling:
            return []
        # A new target now and then gets it out of a jam with another robot.
        if self.rng.random() < 0.02:
            return [GoTo(me.x + self.rng.uniform(-1, 1), me.y + self.rng.uniform(-1, 1))]
        if me.carrying:
            return [PutDown() if me.in_goal else GoTo(0, 0)]
        jobs = [number for number in self.places if self.is_job(number)]
        self.unseen = [centre for centre in self.unseen if dist(centre, (me.x, me.y)) > 1]
        if self.unseen and not jobs:
            return [GoTo(*self.unseen[0])]
        if not jobs:
            return [] if me.voted else [Finish()]
        number = min(jobs, key=lambda job: dist(self.places[job], (me.x, me.y)))
        if dist(self.places[number], (me.x, me.y)) > 0.9 * self.scenario.reach:
            return [GoTo(*self.places[number])]
        return [PickUp(number) if number in self.readings else Sense()]

    def is_suspect(self, reading: SensorReading) -> bool:
        return reading.verdict == "dangerous" and reading.confidence >= self.options.confidence

    def is_job(self, number: int) -> bool:
        reading = self.readings.get(number)
        return reading is None or (self.is_suspect(reading) and reading.weight == 1)
