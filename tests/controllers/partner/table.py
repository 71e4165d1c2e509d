"""A session on the `rescue` floor in which the test plays A, and `partner` the others."""

from math import dist
from pathlib import Path

from teamcollab.protocol import GoTo, Heard, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.table import Table

SCENARIOS = sorted(Path(__file__).with_name("scenarios").glob("*.yaml"))
KITCHEN, GYM, OFFICE = (-9, 7.5), (9, 7.5), (10, 0)


def thing(kind, place):
    return {"kind": kind, "blocks" if isinstance(place, str) else "at": place}


class Rescue(Table):
    def __init__(self, *things, team=("partner",), scenario="rescue", seed="1", **settings):
        settings |= {"robots": 1 + len(team)} | ({"things": list(things)} if things else {})
        seats = [Seat.model_validate(seat) for seat in ("human", *team)]
        self.session = Session(load_scenario(scenario, settings), seed, seats)

    def thing(self, kind):
        """The first thing that began as this kind."""
        return next(each for each in self.session.world.things if each.start.kind == kind)

    def walk(self, x, y):
        self.do(GoTo(x, y, around_robots=True))
        self.wait(0.1)
        self.until(lambda: self.me.destination is None)

    def apart(self, robot="B"):
        return dist(self.place("A"), self.place(robot))

    def transcript(self):
        events = self.session.logs["A"]
        return [(e.tick / 20, e.sender, e.text) for e in events if isinstance(e, Heard)]
