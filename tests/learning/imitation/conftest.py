import pytest

from teamcollab.learning import demonstrations
from tests.recording.tables.conftest import Scene


class Play(Scene):
    """People's seats that a test drives, and the demonstrations of what they did."""

    def do(self, ticks=1, **actions):
        for robot, given in actions.items():
            for action in given if isinstance(given, list) else [given]:
                self.session.submit(robot, action)
        super().do(ticks)

    def saved(self, name="play.jsonl"):
        self.session.stop()
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(self.lines), encoding="utf-8")
        return path

    def shown(self, **interface):
        return demonstrations(self.saved(), robots="A", **interface)


@pytest.fixture
def play(tmp_path):
    return lambda *arguments, **settings: Play(tmp_path, *arguments, **settings)
