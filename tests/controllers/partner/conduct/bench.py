"""A session in which the test plays A beside partners that have some options, and is recorded."""

from teamcollab.protocol import Acted, Heard, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.table import Table

#: One room with a dangerous and a benign object that every sensor reads rightly.
TWO_OBJECTS = {
    "objects": 2,
    "sensor_accuracy": [0.99, 0.99],
    "max_speed": 3,
    "scripted_robots": {"A": {"position": [0, 0]}, "B": {"position": [-2, 2]}},
    "scripted_objects": {
        1: {"position": [-7, 7], "weight": 1, "dangerous": True},
        2: {"position": [-8, 6], "weight": 1, "dangerous": False},
    },
}
SCRIPTED = ("mistake", "mistake_plain", "repair")


class Bench(Table):
    def __init__(self, scenario, options, *, me="human", robots=2, seed="1", **settings):
        self.seat = Seat(controller="partner", options=options)
        seats = [Seat.model_validate(me), *[self.seat] * (robots - 1)]
        loaded = load_scenario(scenario, {"robots": robots, **settings})
        self.lines = []
        self.session = Session(loaded, seed, seats, write=self.lines.append)

    def acts(self, *names, robots="B"):
        events = (event for robot in robots for event in self.session.logs[robot])
        return [event for event in events if isinstance(event, Acted) and event.act in names]

    def until_act(self, name, seconds=120):
        for _ in range(seconds * 2):
            if not self.acts(name):
                self.wait(0.5)
        assert self.acts(name), self.chat()
        return self.acts(name)[0]

    def utterances(self):
        return [event for event in self.session.logs["A"] if isinstance(event, Heard)]

    def chat(self):
        return [event.typed or event.text for event in self.utterances()]

    def recording(self, folder):
        self.session.stop()
        path = folder / "session.jsonl"
        path.write_text("".join(self.lines), encoding="utf-8")
        return path


def hazards(options, **settings):
    return Bench("quick", options, **TWO_OBJECTS | settings)
