"""The robots that go from room to room together. Each is known by having said that it does."""

from math import dist, hypot, inf

from teamcollab import cnl
from teamcollab.controllers.partner.options import Initiative
from teamcollab.controllers.skills import Mind
from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND, Said
from teamcollab.protocol.knowledge import NEVER

_STEP_M = 0.3
_ESCORT_M = 2
_STRAIGHT = 0.7
_ABSENCES = 2
_CROSSING_TICKS = 10 * TICKS_PER_SECOND


class Group:
    def __init__(self, mind: Mind, eligible: tuple[str, ...], initiative: Initiative) -> None:
        self._mind, self._initiative = mind, initiative
        self.eligible = eligible
        """A large team has several groups. These are the robots that would be in this one."""
        self.members = frozenset([mind.robot])
        self.grouped = {mind.robot}
        """Those in any group."""
        self.knows_us: set[str] = set()
        """Those who have heard this robot say that it is with the group."""
        self.is_mistaken = False
        """Whether one of the group has just taken this robot for a colleague."""
        self._leaders = mind.scenario.with_role("leader")
        self._told_at: dict[str, int] = {}
        self._claimed_at: dict[str, int] = {}
        self._absences: dict[str, int] = {}
        self._excused: set[str] = set()
        self._moves: dict[str, tuple[Point, int]] = {}

    @property
    def speaker(self) -> str:
        """The one that speaks for the group: a leader, or else the earliest letter."""
        return min(self.members, key=lambda name: (name not in self._leaders, name))

    @property
    def speaks(self) -> bool:
        return self.speaker == self._mind.robot

    @property
    def initiative(self) -> Initiative:
        """Where there is a leader, nobody else's orders are obeyed."""
        is_led = self._leaders and self.members.isdisjoint(self._leaders)
        return "follows" if is_led else self._initiative

    def is_first_of(self, others: list[str]) -> bool:
        """Whether no earlier letter can yet turn out to be with the group, as `others` are not."""
        return all(name in others for name in self.eligible if name < self._mind.robot)

    def admit(self, name: str) -> None:
        self.grouped.add(name)
        self._claimed_at[name] = self._mind.picture.tick
        if name in self.eligible and name not in self.members:
            self.members |= {name}

    def is_new_to(self, name: str) -> bool:
        """Whether another may not know that this robot is with the group.

        It has yet to hear so, or only just has, or it has just introduced itself as to a stranger.
        """
        last = max(self._told_at.get(name, inf), self._claimed_at.get(name, NEVER))
        return self._mind.picture.tick - last < _CROSSING_TICKS

    def note_said(self, said: Said) -> None:
        if any(isinstance(message, cnl.WithGroup) for message in said.messages):
            for name in set(said.heard_by) - self.knows_us:
                self._told_at[name] = said.tick
            self.knows_us.update(said.heard_by)

    def note_attendance(self, absent: set[str]) -> None:
        """One that misses two rooms running, and not for a load, has left the group."""
        absent, self._excused = absent - self._excused, set()
        if 2 * len(absent) > len(self.members):
            return
        self._absences = {name: self._absences.get(name, 0) + 1 for name in absent}
        for name, count in self._absences.items():
            if count >= _ABSENCES:
                self.dismiss(name)

    def dismiss(self, name: str) -> None:
        self.members -= {name}
        self.grouped.discard(name)
        self.knows_us.discard(name)

    def watch(self) -> None:
        picture = self._mind.picture
        loads = [(view.x, view.y) for view in picture.others.values() if view.carrying]
        for name in self.eligible:
            view, last = picture.others.get(name), self._moves.get(name)
            if view is None:
                self._moves.pop(name, None)
            elif last is None or dist(last[0], (view.x, view.y)) > _STEP_M:
                self._moves[name] = (view.x, view.y), picture.tick
                if any(dist(load, (view.x, view.y)) < _ESCORT_M for load in loads):
                    self._excused.add(name)

    def is_on_the_way_to(self, place: Point) -> bool:
        """Whether one of the group, too far off to be heard, is seen to make for a place."""
        picture = self._mind.picture
        for name in self.members.difference(picture.me.hearers):
            view = picture.others.get(name)
            if view and not view.carrying and picture.is_moving(name):
                (vx, vy), gap = picture.velocity(name), dist((view.x, view.y), place)
                gain = gap - dist((view.x + vx, view.y + vy), place)
                if gap < picture.distance_to(place) and gain > _STRAIGHT * hypot(vx, vy):
                    return True
        return False

    def has_left_others_waiting(self) -> bool:
        """Whether some of the group stand at the goal, out of this robot's earshot."""
        picture = self._mind.picture
        return any(
            name not in picture.me.hearers
            and self.still_for(name) > 1
            and hypot(*picture.locate(name) or picture.here) < picture.scenario.goal_radius
            for name in self.members - {self._mind.robot}
        )

    def room_of_most(self) -> int | None:
        """The room in which more than half of the group is seen to be, if there is one."""
        picture = self._mind.picture
        views = filter(None, map(picture.others.get, self.members))
        rooms = [picture.scenario.map.room_at(view.x, view.y) for view in views]
        return next((room for room in rooms if 2 * rooms.count(room) > len(self.members)), None)

    def room_of_speaker(self) -> int | None:
        view = self._mind.picture.others.get(self.speaker)
        return self._mind.scenario.map.room_at(view.x, view.y) if view else None

    def still_for(self, name: str) -> float:
        """The seconds for which a teammate has been seen to stand, less the time of one step."""
        tick = self._mind.picture.tick
        since = self._moves[name][1] if name in self._moves else tick
        return max(
            (tick - since) / TICKS_PER_SECOND - _STEP_M / self._mind.picture.scenario.max_speed, 0
        )

    def is_nearest_voice(self, name: str) -> bool:
        """Whether it falls to this robot, of all the group within earshot, to speak to another."""
        picture, radio = self._mind.picture, self._mind.scenario.communication_radius
        place = picture.here if name == self._mind.robot else picture.locate(name)
        before = [n for n in self.members if n < self._mind.robot or n == self.speaker]
        if self.speaks or not before:
            return True
        if radio is None:
            return False
        views = filter(None, map(picture.others.get, before))
        return place is None or all(dist(place, (view.x, view.y)) > radio for view in views)
