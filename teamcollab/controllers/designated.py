"""Designated leadership with divisional roles."""

from dataclasses import dataclass
from math import dist
from random import Random
from typing import Any

from teamcollab import cnl
from teamcollab.controllers.skills import Job, errands
from teamcollab.controllers.tempdiv import TempDiv
from teamcollab.protocol import TICKS_PER_SECOND, PublicScenario, Role

# A follower with no orders reminds the leader, and later carries on alone.
_REMIND_S = 15
_ALONE_S = 40
_ACKNOWLEDGE_S = 12


@dataclass(slots=True)
class _Assignment:
    due: int
    room: int | None = None
    number: int | None = None
    acknowledge_by: int | None = None

    def is_about(self, message: cnl.Message) -> bool:
        number, room = getattr(message, "object", None), getattr(message, "room", None)
        return number in (None, self.number) and room in (None, self.room)


class Designated(TempDiv):
    """A leader stays in the centre, fuses the reports and gives each follower its work."""

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        leaders = scenario.with_role("leader")
        self._leader = leaders[0] if leaders else None
        self._followers = [name for name in scenario.with_role("follower") if name != robot]
        self._assigned: dict[str, _Assignment] = {}
        self._surveyed: dict[int, set[str]] = {room: set() for room in self.picture.rooms}
        self._last_contact: dict[str, int] = {}
        self._next_plan = 0
        self._idle_since = self._reminded_at = 0
        self._is_alone = False
        self._dismissed: set[str] = set()

    @classmethod
    def default_roles(cls, seats: int) -> list[Role | None]:
        return ["follower" if seat else "leader" for seat in range(seats)]

    def next_job(self) -> Job:
        if self._leader == self.robot:
            return self._lead()
        return self._follow(self._leader) if self._leader else super().next_job()

    def wants_reading(self, number: int) -> bool:
        """Sensing is done to order, so that the leader's picture is the team's."""
        return self._is_alone or self.lacks_readings(number)

    def think(self) -> None:
        tick = self.picture.tick
        if self.order or self.helping.escort:
            self._idle_since, self._is_alone = tick, False
        if self._leader == self.robot and tick >= self._next_plan:
            self._next_plan = tick + TICKS_PER_SECOND
            self._review()
            self._give_orders()

    def hear(self, speaker: str, message: cnl.Message) -> None:
        if self._leader != self.robot or speaker not in self._followers:
            return
        assignment = self._assigned.get(speaker)
        # A report on the last order may cross with the next one.
        to_me = bool(assignment and assignment.is_about(message)) and message.to in (
            None,
            self.robot,
        )
        if isinstance(message, cnl.Status) and message.to and message.activity == "waiting":
            self._assigned.pop(speaker, None)
            self.mind.say((cnl.Wait if self._has_work() else cnl.ProposeEnd)(to=speaker))
        elif assignment and (
            isinstance(message, cnl.Yes | cnl.OnMyWay | cnl.OfferHelp)
            or (to_me and isinstance(message, cnl.Status) and message.to)
        ):
            assignment.acknowledge_by = None
        elif assignment and to_me and isinstance(message, cnl.Done):
            if assignment.room:
                self._surveyed[assignment.room].add(speaker)
            del self._assigned[speaker]
        elif assignment and to_me and isinstance(message, cnl.Refuse | cnl.No):
            del self._assigned[speaker]
            if assignment.number and not assignment.acknowledge_by:
                self.mind.failures.setdefault(assignment.number, []).append(self.picture.tick)
            elif not self.mind.teammates.is_busy(speaker):
                self.mind.teammates.distrust(speaker)

    def _follow(self, leader: str) -> Job:
        picture = self.picture
        led_at = self.conversation.last_led
        waited = picture.tick - max(led_at, self._idle_since)
        self._is_alone = led_at < 0 or waited > picture.ticks_for(seconds=_ALONE_S)
        if self._is_alone:
            return super().next_job()
        if leader not in picture.me.hearers and not errands.is_at_meeting_place(self.mind):
            self._idle_since = picture.deadline(metres=picture.distance_to(errands.GOAL))
            return self.meeting()
        if min(waited, picture.tick - self._reminded_at) > picture.ticks_for(seconds=_REMIND_S):
            self._reminded_at = picture.tick
            self.mind.say(cnl.Status("waiting", to=leader))
        return self.waiting("ordered")

    def _lead(self) -> Job:
        self._is_alone = not any(map(self.mind.teammates.is_reliable, self._followers))
        if self._is_alone:
            return super().next_job()
        if not self._has_work():
            return self.finishing()
        steps = errands.walk(
            self.mind, errands.GOAL, lambda: self.picture.distance_to((0, 0)) < 0.7
        )
        if self.picture.distance_to(errands.GOAL) < 1.2:
            steps = errands.wait(self.mind, 1)
        return Job(steps, cnl.Status("leading"), "ordered")

    def _has_work(self) -> bool:
        return bool(self._assigned or self._unordered_suspects() or self._unordered_rooms())

    def _review(self) -> None:
        """Close the assignments that are over, and write off followers who do not report."""
        tick = self.picture.tick
        for name, assignment in list(self._assigned.items()):
            if assignment.number in self.picture.gone:
                del self._assigned[name]
            elif tick > (assignment.acknowledge_by or assignment.due):
                del self._assigned[name]
                self.mind.teammates.distrust(name)
        for name in self._followers:
            if name in self._assigned or name in self.picture.me.hearers:
                self._last_contact[name] = tick
            elif tick - self._last_contact.get(name, 0) > self.picture.ticks_for(
                2 * self.picture.span
            ):
                self.mind.teammates.distrust(name)
                self._last_contact[name] = tick

    def _give_orders(self) -> None:
        mind, teammates = self.mind, self.mind.teammates
        near = [name for name in self._followers if name in self.picture.me.hearers]
        if not self._has_work():
            fresh = [name for name in near if name not in self._dismissed]
            self._dismissed.update(fresh)
            mind.say(*(cnl.ProposeEnd(to=name) for name in fresh))
            return
        able = [name for name in self._followers if teammates.is_reliable(name)]
        free = [
            n for n in near if n in able and n not in self._assigned and not teammates.is_busy(n)
        ]
        unsettled = {*self._unordered_rooms(), *(each.room for each in self._assigned.values())}
        for number in self._unordered_suspects():
            if self.picture.room_of[number] in unsettled:
                continue
            weight = mind.weight(number)
            # The leader lends a hand only where all its followers together are too few.
            places = min(weight, len(able))
            if not free or places > len(free) or (weight > places and self.helping.escort):
                continue
            squad = self._nearest(free, self.picture.resting[number])[:places]
            helpers = squad[1:] + [self.robot] * (weight > places)
            mind.say(cnl.Collect(number, tuple(sorted(helpers)), to=squad[0]))
            if weight > places:
                self.join(squad[0], number)
            for name in squad:
                self._assign(name, _Assignment(0, number=number))
                free.remove(name)
        for room in self._unordered_rooms():
            fresh = [name for name in free if name not in self._surveyed[room]]
            if fresh:
                name = self._nearest(fresh, self.picture.centre(room))[0]
                mind.say(cnl.SenseRoom(room, to=name))
                self._assign(name, _Assignment(0, room=room))
                free.remove(name)

    def _assign(self, name: str, assignment: _Assignment) -> None:
        assignment.due = self.picture.deadline(metres=3 * self.picture.span, seconds=60)
        assignment.acknowledge_by = self.picture.deadline(seconds=_ACKNOWLEDGE_S)
        self._assigned[name] = assignment
        self._dismissed.discard(name)

    def _nearest(self, names: list[str], point: tuple[float, float]) -> list[str]:
        return sorted(names, key=lambda name: dist(self.picture.locate(name) or (0, 0), point))

    def _unordered_suspects(self) -> list[int]:
        ordered = {assignment.number for assignment in self._assigned.values()}
        return sorted(
            set(self.suspects()) - ordered, key=lambda n: (-self.mind.beliefs.danger(n), n)
        )

    def _unordered_rooms(self) -> list[int]:
        able = {name for name in self._followers if self.mind.teammates.is_reliable(name)}
        ordered = {assignment.room for assignment in self._assigned.values()}
        return [
            room
            for room in self.rooms_to_survey()
            if room not in ordered
            and len(self._surveyed[room]) < self.options.readings
            and able - self._surveyed[room]
        ]
