"""The partner on a task with kinds of things, as the layer sees it."""

from math import dist

from teamcollab import cnl
from teamcollab.controllers.partner import aims
from teamcollab.controllers.partner.conduct.players.player import Player
from teamcollab.controllers.partner.mind import Mind
from teamcollab.physics import Point
from teamcollab.protocol.scenario import CARRY


class DeliveryPlayer(Player):
    def __init__(self, mind: Mind) -> None:
        self._mind, self._things = mind, mind.things
        self.known = mind.things

    @property
    def work(self) -> object:
        aim = self._mind.choice.aim
        if isinstance(aim, aims.Search):
            return aims.Search, aim.patch.room
        return None if isinstance(aim, aims.Rest) else aim

    @property
    def is_keeping_up(self) -> bool:
        return isinstance(self._mind.choice.aim, aims.Assist | aims.Join)

    def pause(self, until: int) -> None:
        self._mind.held_until = max(self._mind.held_until, until)

    def expect_speed(self, speed: float) -> None:
        self._mind.speed = speed

    def leave(self, number: int, *, is_left: bool) -> None:
        (self._mind.vetoed.add if is_left else self._mind.vetoed.discard)(number)
        self._mind.has_news = True

    def is_a(self, number: int, kind: str) -> bool:
        return self._things.is_a(number, kind)

    def can_lift_alone(self, number: int) -> bool:
        things, effort = self._things, self._things.effort(number, CARRY)
        if effort is None or not self._mind.can(effort) or things.doubts(number):
            return False
        place = things.resting.get(number)
        way = place and things.ways_from(self._mind.here).to(place)
        return not (way and way.barred_by)

    def chance_wanted(self, number: int) -> float:
        """One that is wanted later in an order is neither right nor safe to lose."""
        things, kind = self._things, self._things.kinds.get(number)
        if things.wanted:
            places = [n for n, wanted in enumerate(things.wanted) if things.is_a(number, wanted)]
            return 1 if 0 in places else 0.3 if places else 0
        return 0 if kind and self._mind.rules.kinds[kind].points < 0 else 1

    def destination(self, number: int) -> str | None:
        kind = self._things.kinds.get(number)
        return self._mind.rules.kinds[kind].goes_to if kind else None

    def falsehood(self, number: int, to: str, near: Point) -> list[cnl.Message]:
        """It names the room that the hearer would soonest get to, so that a walk is wasted."""
        things, plan = self._things, self._mind.rules.map
        kind, true_room = things.kinds.get(number), things.room_of(number)
        barred = {things.room_behind(door) for door in things.blocking.values()}
        rooms = [n for n in range(1, len(plan.rooms) + 1) if n != true_room]
        if not (kind and rooms):
            return []

        def cost(room: int) -> tuple[bool, bool, float]:
            area = plan.rooms[room - 1]
            return area.contains(*near), room in barred, dist(near, area.centre)

        room = min(rooms, key=cost)
        said: list[cnl.Message] = [cnl.Found(kind, number, room, to=to)]
        if number not in things.blocking:
            said.append(cnl.Location(number, *plan.rooms[room - 1].centre))
        return said

    def truth(self, number: int) -> list[cnl.Message]:
        return self._mind.news.describe(number, in_full=True)

    def ease_of_lying(self, number: int) -> float:
        """Best is a thing worth fetching, and one that it has seen for itself."""
        things = self._things
        is_load = things.matters(number) and number not in things.blocking
        return 0.2 + (0.5 * is_load + 0.4 if number in things.seen else 0.1 * is_load)
