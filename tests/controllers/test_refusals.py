"""A controller that cannot play a scenario is refused before play."""

import pytest

from teamcollab.controllers import Controller, Registry, default_teammate
from teamcollab.experiments import run_session
from teamcollab.protocol import InputError, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario

DOOR = {"name": "hatch", "span": [-6, 4, -4, 6]}


@pytest.mark.parametrize(
    "name", ["bayes", "designated", "tempdiv", "tempfunc", "grab", "qrm", "oracle"]
)
def test_the_error_says_which_controllers_can(name):
    seats = [Seat(controller=name)] * 2
    with pytest.raises(
        InputError, match=rf"'{name}' cannot.*only the task hazards.*can:.* partner"
    ):
        Session(load_scenario("rescue"), "1", seats, allow_privileged=True)


@pytest.mark.parametrize("name", ["bayes", "partner", "slow"])
@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"map.zones": [{"name": "bay", "x": [-3, 3], "y": [-3, 3]}], "goal": "bay"}, "goal"),
        ({"map.doors": [DOOR | {"open": False, "opens_for": "A"}]}, "map.doors"),
        ({"map.doors": [DOOR], "kinds": {"rock": {"actions": {"clear": {}}}}}, "kinds"),
        ({"profiles.B.strength": 2}, "profiles.B.strength"),
        ({"profiles.A.strength": 0}, "profiles.A.strength"),
    ],
)
def test_hazards_that_the_strategies_cannot_plan_for_is_refused(name, settings, key):
    with pytest.raises(InputError, match=f"{key}: it"):
        Registry().check(name, load_scenario("paper", settings))


def test_ones_own_controller_may_play_any_task():
    class Mine(Controller):
        def act(self, observation):
            return []

    registry = Registry()
    registry.add("mine", Mine)
    assert "mine" in registry.able_to_play(load_scenario("rescue"))


def test_the_default_teammate_can_play():
    names = {name: default_teammate(load_scenario(name)) for name in ("paper", "blocks")}
    assert names == {"paper": "bayes", "blocks": "partner"}


def test_bayes_plays_under_a_cover_story_with_unlike_robots():
    settings = {
        "robots": 2,
        "objects": 4,
        "weight_decay": 0,
        "view_radius": 6,
        "words": {"dangerous": "radioactive"},
        "profiles": {"A": {"name": "Scout", "speed": 2, "sight": 3}, "B": {"radio": 3}},
    }
    result = run_session(load_scenario("quick", settings), "1", [Seat(controller="bayes")] * 2)
    assert (result.ended_by, result.errors) == ("vote", ())
    assert result.dangerous_collected
