import re
from pathlib import Path
from typing import get_args

import pytest

from teamcollab.protocol import Kind, Profile, Work
from teamcollab.protocol.scenario import Carry, Job
from teamcollab.protocol.scenario.kinds import Colour, Shape
from teamcollab.protocol.user_input.yaml_files import parse_yaml
from teamcollab.tasks.delivery.task import Delivery
from teamcollab.world import World, build_scenario
from teamcollab.world.setup.script import Placed, ScriptedEvent, Trigger
from tests.tasks.installing import tasks_installed
from tests.tasks.ward import Ward

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "tasks.md").read_text()


def examples(language, *pages):
    text = "".join((DOCS / page).read_text() for page in pages)
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("example", examples("yaml", "tasks.md", "words.md"), ids=len)
def test_the_manuals_examples_can_be_played(example):
    assert World(build_scenario(parse_yaml(example, "example")), "0").things


def test_the_manual_has_every_key_and_look():
    models = Profile, Kind, Carry, Job, Placed, ScriptedEvent, Trigger, Delivery.Options
    words = {key for model in models for key in model.model_fields} | {*Delivery.measures}
    assert words | {*get_args(Shape), *get_args(Colour)} <= set(re.findall(r"`(\w+)`", MANUAL))


def test_the_manuals_task_in_python_works(tmp_path):
    (tmp_path / "lamps.py").write_text(examples("python", "python-tasks.md")[0])
    kinds = "{dark lamp: {actions: {light: {seconds: 0, becomes: lit lamp}}}, lit lamp: {}}"
    with tasks_installed(tmp_path, lamps="lamps:Lamps"):
        game = Ward(f"task: lamps\nflicker: 0\nkinds: {kinds}\nthings: [dark lamp]")
        world = game.visit("A", "dark lamp").do(A=Work(1)).world
    assert (world.ended_by, world.tally().measures) == ("complete", {"lit": 1})
