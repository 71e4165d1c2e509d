"""A crew goes from room to room, pools its readings, and then splits into squads."""

from math import dist
from random import Random
from typing import Annotated, Any, ClassVar

from pydantic import Field

from teamcollab import cnl
from teamcollab.controllers.bayes.clock import Clock
from teamcollab.controllers.bayes.information import Readers
from teamcollab.controllers.skills import Job, Member, Steps, errands
from teamcollab.controllers.skills.knowledge.beliefs import Fusion
from teamcollab.controllers.skills.limits import require_open_hazards
from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND, PublicScenario, Rules
from teamcollab.protocol.scenario import Number
from teamcollab.protocol.user_input.settings import LOWER_CASE

_CREW_SIZE = 5
_CLOSE_CALL = 0.45


class Bayes(Member):
    """Fuses readings by Bayes' rule, senses only where it is worth the walk, and plans squads."""

    class Options(Member.Options):
        fusion: Annotated[Fusion, LOWER_CASE] = "bayes"
        """How readings combine: all by Bayes' rule, or the most confident one alone."""
        reading_cost: Number | None = Field(default=None, ge=0, le=1)
        """The expected gain, in objects, that a reading must bring; null sets it from the clock."""

    readers_class: ClassVar[type[Readers]] = Readers

    @classmethod
    def check_scenario(cls, scenario: Rules) -> None:
        require_open_hazards(scenario)

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        rooms = list(self.picture.rooms)
        crews = min(max(scenario.robots // _CREW_SIZE, 1), len(rooms))
        crew = self.index % crews
        first, last = crew * len(rooms) // crews, (crew + 1) * len(rooms) // crews
        self._round = rooms[first:last]
        """The rooms that this robot's crew has still to do."""
        self._other_rooms = rooms[last:] + rooms[:first]
        self._eligible = scenario.robot_names[crew::crews]
        self._crew = frozenset(robot)
        """Those who have said that they are on our round."""
        self._clock = Clock(self.picture)
        cost = options.reading_cost
        if cost is None:
            cost = self._clock.cost_of_reading(self._round)
        self._readers = self.readers_class(
            self.mind.beliefs, scenario.sensor_accuracy, options.threshold, cost
        )
        self._decided: set[int] = set()
        """Rooms where nobody is waited for any longer."""
        self._lingered = 0
        """Seconds spent waiting for the crew to settle who does what."""
        self._patience_m = 0.6 * self.picture.span
        """The walk for which it waits, in a room, for the rest of the crew."""
        self._lag_s = 0.0
        """How much longer it waits for the crew's words."""

    def hear(self, speaker: str, message: cnl.Message) -> None:
        if isinstance(message, cnl.Status) and message.room and speaker in self._eligible:
            if self.mind.teammates.is_ceded(message.room):
                return
            if message.room in self._round[:2] or message.room in self._decided:
                self._crew |= {speaker}
            else:
                self._crew -= {speaker}

    def next_job(self) -> Job:
        self._round.sort(key=self.mind.teammates.is_ceded)
        while self._round:
            room = self._round[0]
            if room not in self._decided:
                return Job(self._examine(room), cnl.Status("sensing", room=room), "uncertain")
            in_room = [n for n in self.suspects() if self.picture.room_of[n] == room]
            if job := self._share_of_work(in_room):
                return job
            self._round.pop(0)
            self._lingered = 0
        if job := self._share_of_work(self.suspects()):
            return job
        if not errands.is_at_meeting_place(self.mind) and not self.picture.me.voted:
            return self.meeting()
        return self._mop_up()

    def _examine(self, room: int) -> Steps:
        """Take the readings that fall to us, and wait for the others'."""
        mind, picture = self.mind, self.picture
        if picture.lookouts(room) or self._awaited(room):
            self._announce(room)
        deadline = None
        while self._clock.allows_sensing(room):
            if errands.unread(mind, room, self._falls_to_me) or picture.lookouts(room):
                yield from errands.survey(mind, room, self._falls_to_me)
            deadline = deadline or picture.deadline(
                metres=self._patience_m, seconds=8 + self._lag_s
            )
            awaited = self._awaited(room) - {self.robot}
            if not awaited:
                break
            if picture.tick > deadline:
                self._crew -= awaited
                break
            yield from self._wait_in(room)
        yield from errands.tell_news(mind)
        self._decided.add(room)
        self._conclude(room)

    def _announce(self, room: int) -> None:
        self.mind.say(cnl.Status("sensing", room=room))

    def _conclude(self, room: int) -> None:
        """Have one of the crew ask a bystander, such as a person, about the closest call."""
        mind, picture = self.mind, self.picture

        def doubt(number: int) -> float:
            return abs(mind.beliefs.danger(number) - float(self.options.threshold))

        closest = min(picture.objects_in(room), key=doubt, default=None)
        if closest is None or doubt(closest) > _CLOSE_CALL or self.robot != min(self._crew):
            return
        for name, view in picture.others.items():
            if (
                self.scenario.map.room_at(view.x, view.y) == room
                and name not in self._crew
                and name not in mind.beliefs.readings(closest)
            ):
                mind.say(cnl.AskReading(closest, to=name))
                return

    def _awaited(self, room: int) -> set[str]:
        """Those who have yet to take a reading in a room."""
        numbers = self.picture.objects_in(room)
        return {name for number in numbers for name in self._readers.wanted(number, self._crew)}

    def _wait_in(self, room: int) -> Steps:
        """Wait a moment where the work is likeliest to be, within earshot of the room."""
        picture = self.picture
        suspects = [n for n in picture.objects_in(room) if self.is_suspect(n)]
        likeliest = max(suspects, key=self.mind.beliefs.danger, default=None)
        place = picture.resting[likeliest] if likeliest else picture.centre(room)
        until = picture.deadline(seconds=0.6)
        while picture.tick < until:
            if picture.distance_to(place) > (1.3 if likeliest else 2):
                self.mind.travel.go(place)
            yield

    def _falls_to_me(self, number: int) -> bool:
        room = self.picture.room_of[number]
        return self.robot in self._readers.wanted(
            number, self._crew
        ) and self._clock.allows_sensing(room)

    def _share_of_work(self, suspects: list[int]) -> Job | None:
        """Pack the crew at hand into squads, heaviest load first, and take our place in one."""
        mind, picture = self.mind, self.picture
        places = {self.robot: picture.here}
        for name in picture.me.hearers:
            if name in self._crew and not mind.teammates.is_busy(name):
                places[name] = picture.locate(name) or picture.here
        feasible = [number for number in suspects if self._clock.allows_collecting(number)]
        for number in sorted(feasible, key=lambda n: (-mind.weight(n), n)):
            if mind.weight(number) > len(places):
                continue
            squad = self._in_line_for(number, places)[: mind.weight(number)]
            if self.robot in squad:
                # The carrier's call will come; if it does not, do its job.
                self._lingered += 1
                patience = 3 + squad.index(self.robot) + self._lag_s * (1 + squad.index(self.robot))
                if squad[0] == self.robot or self._lingered > patience:
                    self._lingered = 0
                    return self.collecting(number)
                return self.waiting("likely_dangerous")
            for name in squad:
                del places[name]
        callers = [n for n in picture.me.hearers if mind.teammates.mates[n].collecting]
        if (feasible or callers) and self._lingered < 2 + self._lag_s:
            self._lingered += 1
            return self.waiting("likely_dangerous")
        return None

    def _in_line_for(self, number: int, places: dict[str, Point]) -> list[str]:
        """The order in which those at hand take on a load. The first carries it."""
        spot = self.picture.resting[number]
        return sorted(places, key=lambda name: (dist(places[name], spot), name))

    def _mop_up(self) -> Job:
        """Fetch what the crew alone could not, and do the rooms that no other crew has done."""
        mind, picture = self.mind, self.picture
        if suspects := [n for n in self.suspects() if self._clock.allows_collecting(n)]:
            self._lingered += 1
            away = self._crew - {self.robot, *picture.me.hearers}
            if away and self._lingered * TICKS_PER_SECOND < picture.ticks_for(
                metres=0.5 * picture.span
            ):
                return self.waiting("too_heavy")
            self._lingered = 0
            return self.collecting(min(suspects, key=mind.weight))
        while self._other_rooms:
            room = self._other_rooms.pop()
            if picture.lookouts(room) or not all(
                map(mind.beliefs.knows_of, picture.objects_in(room))
            ):
                self._round.append(room)
                return self.next_job()
        return self.finishing()
