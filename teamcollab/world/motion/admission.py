"""Rooms that admit a limited number. A robot with no place is held at the threshold."""

from collections.abc import Sequence
from math import dist

from teamcollab.physics import Point
from teamcollab.protocol import TICK_S, Rules
from teamcollab.world.bodies import Robot


class Admission:
    def __init__(self, rules: Rules, robots: Sequence[Robot]) -> None:
        self.rooms = {n: room for n, room in enumerate(rules.map.rooms, 1) if room.admits}
        self._robots = robots
        # Wider than a step, so that no robot can cross it in one tick.
        self._threshold = max(rules.robot_radius, *(r.speed * TICK_S + 0.02 for r in robots))
        self._inside = {
            number: {robot.index for robot in robots if room.contains(*robot.position)}
            for number, room in self.rooms.items()
        }
        self._waiting: dict[int, int] = {}

    def held_at(self, robot: Robot) -> int | None:
        return self._waiting.get(robot.index)

    def hold_back(self, velocities: dict[int, Point]) -> list[tuple[Robot, int]]:
        """Change the velocities that would enter a full room. Returns who has begun to wait."""
        waiting = {}
        for index, (vx, vy) in velocities.items():
            x, y = here = self._robots[index].position
            aim = x + vx * TICK_S, y + vy * TICK_S
            reach = 2 * self._threshold
            for number, room in self.rooms.items():
                (west, east), (south, north), inside = room.x, room.y, self._inside[number]
                if not (west - reach < x < east + reach and south - reach < y < north + reach):
                    inside.discard(index)
                    continue
                edge = room.nearest(x, y)
                gap = dist(here, edge)
                if min(gap, dist(aim, room.nearest(*aim))) > self._threshold:
                    inside.discard(index)
                elif index in inside or len(inside) < (room.admits or 0):
                    inside.add(index)
                elif gap:
                    out_x, out_y = (x - edge[0]) / gap, (y - edge[1]) / gap
                    outward = vx * out_x + vy * out_y
                    if outward < 0:
                        waiting[index] = number
                    if gap <= self._threshold:
                        # Only straight out: sliding along a robot cannot turn that inwards.
                        vx, vy = max(outward, 0) * out_x, max(outward, 0) * out_y
                    else:
                        vx, vy = vx - outward * out_x, vy - outward * out_y
                    velocities[index] = vx, vy
        new = [
            (self._robots[i], room) for i, room in waiting.items() if self._waiting.get(i) != room
        ]
        self._waiting = waiting
        return new
