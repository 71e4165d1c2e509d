"""A session in which the test plays robot A, as a person would."""

from math import cos, dist, sin, tau
from random import Random

from teamcollab import cnl
from teamcollab.protocol import STOP, Drive, GoTo, Heard, PickUp, Say, Seat, Unloaded, to_ticks
from teamcollab.session import Session
from teamcollab.world import load_scenario

BYSTANDER = {"controller": "tempdiv", "options": {"threshold": 1}}
HALL = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]


class Table:
    def __init__(self, team, *, me=None, starts=HALL, seed="1", **settings):
        seats = [Seat.model_validate(seat) for seat in [me or "human", *team]]
        scripted = {
            name: {"position": at} for name, at in zip("ABCDE"[: len(seats)], starts, strict=False)
        }
        settings = {"robots": len(seats), "scripted_robots": scripted, **settings}
        self.session = Session(load_scenario("paper", settings), seed, seats)

    @property
    def me(self):
        return self.session.state("A").me

    def place(self, robot):
        me = self.session.state(robot).me
        return me.x, me.y

    def do(self, action):
        self.session.submit("A", action)

    def say(self, text):
        assert self.session.check(Say(text)) is None, text
        self.do(Say(text))

    def wait(self, seconds):
        for _ in range(to_ticks(seconds)):
            if not self.session.finished:
                self.session.step()
        assert not self.session.errors

    def until(self, condition, seconds=60):
        for _ in range(to_ticks(seconds) // 2):
            if condition():
                return
            self.wait(0.1)
        assert condition(), [cnl.render(message) for _, message in self.heard()][-20:]

    def walk(self, x, y):
        self.do(GoTo(x, y))
        self.wait(0.1)
        self.until(lambda: self.me.destination is None or dist(self.place("A"), (x, y)) < 0.7)

    def heard(self, kind=object, robot="A"):
        return [
            (event.sender, message)
            for event in self.session.logs[robot]
            if isinstance(event, Heard)
            for message in event.messages
            if isinstance(message, kind)
        ]

    def ask(self, text, seconds=2):
        """What is said in the next moments."""
        before = len(self.heard())
        self.say(text)
        self.wait(seconds)
        return [message for _, message in self.heard()[before:]]

    def unloads(self, robot=None):
        robots = robot or self.session.logs
        return [e for name in robots for e in self.session.logs[name] if isinstance(e, Unloaded)]

    def is_collected(self, number):
        return any(event.object == number and event.collected for event in self.unloads())


def one_object(weight=1, verdict="dangerous", position=(7, 7)):
    """Settings for a scene with a single object, which every sensor reads the same way."""
    return {
        "objects": 1,
        "sensor_accuracy": [0.9, 0.9],
        "scripted_objects": {1: {"position": position, "weight": weight, "dangerous": True}},
    } | {f"scripted_objects.1.verdicts.{name}": verdict for name in "AB"}


def drive_erratically(table, rng, lurches):
    """Lurch about and stop without warning, then make for the goal."""
    for _ in range(lurches):
        angle = rng.random() * tau
        table.do(rng.choice([STOP, GoTo(0, 0), *[Drive(cos(angle), sin(angle))] * 3]))
        table.wait(rng.uniform(0.3, 1.7))
    table.do(GoTo(0, 0))
    table.until(lambda: table.me.in_goal or table.unloads("A"))


def harmless(weight):
    """A scene that the robots have no wish of their own to carry anything in."""
    everyone = dict.fromkeys("ABCDE", "benign")
    return one_object(weight) | {"scripted_objects.1.verdicts": everyone}


def lift_with_help(table, weight):
    table.say(f"I need {weight - 1} more robots to help carry object 1")
    table.wait(3)
    table.walk(7, 7)
    table.until(lambda: table.me.strength >= weight)
    table.wait(2)
    table.do(PickUp(1))
    table.until(lambda: table.me.carrying and not table.me.handling, seconds=3)


def is_dropped(seed, weight, lurches):
    table = Table([BYSTANDER] * 4, seed=str(seed), scripted_objects={2: {"weight": weight}})
    [place] = [(e.x, e.y) for e in table.session.logs["A"] if getattr(e, "object", None) == 2]
    table.say(f"I need {weight - 1} more robots to help carry object 2")
    table.wait(2)
    table.do(GoTo(*place))
    table.until(lambda: dist(table.place("A"), place) < 0.8 and table.me.strength >= weight)
    table.do(PickUp(2))
    table.wait(1.1)
    assert table.me.carrying or table.unloads("A")
    drive_erratically(table, Random(seed), lurches)
    return any(not event.collected for event in table.unloads("A"))
