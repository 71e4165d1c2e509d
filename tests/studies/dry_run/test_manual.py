import re
from pathlib import Path

from tests.studies.dry_run.studies import SHORT

MANUAL = (Path(__file__).parents[3] / "docs" / "phases.md").read_text("utf-8")
CHATTER = """
class Chatter(Controller):
    def act(self, observation):
        return [Say("Hello")] if observation.state.tick < 24 else []
"""


def test_the_manuals_host_adds_up_what_it_heard_in_earlier_rounds(simulate, tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    (tmp_path / "host.py").write_text(example + CHATTER)
    seats = ["human", "host.py:Host", "host.py:Chatter"]
    settings = SHORT["set"] | {"communication_radius": None}
    study = SHORT | {"seats": seats, "set": settings, "rounds": 3}
    export = simulate(study, 1, stand_ins=("idle",))
    thanks = export.one("messages", robot="B")
    assert export.one("sessions", session_id=thanks["session_id"])["round"] == 3
