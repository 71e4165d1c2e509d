import pytest

from teamcollab.protocol import GoTo, PickUp, PutDown, Say
from teamcollab.recording.tables.plain import export_recordings
from tests.recording.tables.reading import Export
from tests.session.bench import run, start
from tests.world.yard import yard


class Scene:
    """People's seats that a test drives, and the export of what they did."""

    def __init__(self, folder, robots, objects=((-9, -9),), scenario=None, **settings):
        self.folder, self.lines = folder, []
        scenario = scenario or yard(robots, objects, **{"max_speed": 4} | settings)
        self.session = start(*["human"] * len(robots), scenario=scenario, write=self.lines.append)

    def do(self, ticks=1, **actions):
        run(self.session, ticks, **actions)

    def play(self, script, until):
        """To the session's end. `script` has some ticks' actions, as `step` takes them."""
        for tick in range(self.session.world.tick, until):
            self.step(script.get(tick, {}))
        self.session.stop()

    def step(self, actions):
        """One tick, with an action or a list of them for some robots."""
        for robot, own in actions.items():
            for action in own if isinstance(own, list) else [own]:
                self.session.submit(robot, action)
        self.session.step()

    def say(self, **sentences):
        self.do(5, **{robot: Say(text) for robot, text in sentences.items()})

    def go(self, robot, x, y):
        self.do(**{robot: GoTo(x, y)})
        while self.session.state(robot).me.destination:
            self.do()

    def deliver(self, robot, number, to=(0, 0)):
        self.do(21, **{robot: PickUp(number)})
        self.go(robot, *to)
        self.do(21, **{robot: PutDown()})

    def export(self):
        path = self.folder / "scene.jsonl"
        path.write_text("".join(self.lines), encoding="utf-8")
        export_recordings([path], self.folder / "out")
        return Export(self.folder / "out").check()


@pytest.fixture
def scene(tmp_path):
    return lambda *arguments, **settings: Scene(tmp_path, *arguments, **settings)


@pytest.fixture
def site(scene):
    """A scene with one thing of the given kind at (6, 0). It is object 2."""

    def build(kind, robots, **settings):
        things = [{"kind": "it", "at": (6, 0)}]
        return scene(robots, kinds={"it": kind}, things=things, strength_radius=2, **settings)

    return build
