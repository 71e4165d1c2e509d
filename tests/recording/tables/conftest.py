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
