import random
from pathlib import Path

import pytest

from teamcollab import cnl
from teamcollab.controllers import Controller, Registry, load_class, load_team
from teamcollab.controllers.skills import Job, Member, survey, unread
from teamcollab.controllers.tempdiv import TempDiv
from teamcollab.experiments import check_controller, run_session
from teamcollab.protocol import Drive, InputError, Say, Seat, Settings
from teamcollab.world import load_scenario

EXAMPLES = [
    f"{Path(__file__).parents[2] / 'examples' / reference}"
    for reference in ("lone_collector.py:LoneCollector", "lightest_first.py:LightestFirst")
]


# These need the truth, their own map or an endpoint, and are checked beside their own tests.
SPECIAL = ("oracle", "qrm", "llm")


@pytest.mark.parametrize("name", [name for name in Registry().names() if name not in SPECIAL])
def test_every_shipped_controller_conforms(name):
    check_controller(Registry().get(name))


@pytest.mark.parametrize("reference", EXAMPLES, ids=lambda text: text.rpartition(":")[2])
def test_the_examples_conform_and_collect(reference):
    check_controller(load_class(reference))
    registry = Registry()
    for view in (None, 3):
        changes = {"robots": 2, "weight_decay": 0, "objects": 6, "view_radius": view}
        seats = load_team(reference, 2, registry)
        result = run_session(load_scenario("quick", changes), "1", seats, registry=registry)
        assert result.ended_by == "vote"
        assert result.dangerous_collected > 0


class Unseeded(Controller):
    def act(self, observation):
        return [Drive(random.random(), 0)]


class Chatty(Controller):
    def act(self, observation):
        return [Say("lovely weather")]


class NeedsCompany(Controller):
    def act(self, observation):
        return [Drive(observation.state.robots[1].x, 0)]


class NeverLooks(Member):
    def next_job(self):
        for room in self.picture.rooms:
            if unread(self.mind, room):
                return Job(survey(self.mind, room), cnl.Status("sensing", room=room), "unsensed")
        return self.finishing()


class Patient(TempDiv):
    class Options(Settings):
        patience: int = 3
        threshold: float = 0.6


def test_options_of_ones_own_add_to_those_that_the_parent_needs():
    registry = Registry()
    registry.add("mine", Patient)
    seat = Seat(controller="mine", options={"patience": 9, "readings": 1})
    options = registry.options(seat)
    assert (options.patience, options.threshold, options.readings) == (9, 0.6, 1)
    scenario = load_scenario("quick", {"robots": 1, "duration_s": 5})
    result = run_session(scenario, 1, [seat], registry=registry)
    assert not result.errors
    assert result.distance_m > 0


@pytest.mark.parametrize(
    ("controller", "cause"),
    [
        (Unseeded, "self.rng"),
        (Chatty, "controlled language"),
        (NeedsCompany, "alone.*IndexError"),
        (NeverLooks, "limited view, it voted to finish"),
    ],
)
def test_a_faulty_controller_is_told_its_fault(controller, cause):
    with pytest.raises(AssertionError, match=cause):
        check_controller(controller)


@pytest.mark.parametrize(
    ("suffix", "cause"),
    [("", "file.py:Class"), (":Mine", r"Options\(Settings\)"), (":Yours", "Yours")],
)
def test_a_controller_that_cannot_be_loaded_gets_advice(tmp_path, suffix, cause):
    source = tmp_path / "mine.py"
    source.write_text(
        "from teamcollab.controllers import Controller\n"
        "class Mine(Controller):\n    class Options: pass\n"
    )
    with pytest.raises(InputError, match=cause):
        load_team(f"{source}{suffix}", 1, Registry())
