import pytest

from teamcollab.experiments import check_task
from teamcollab.protocol import InputError, Progress, Refused, Seat, Work
from teamcollab.recording import read_recording, verify
from teamcollab.session import Session
from teamcollab.world import World, load_scenario, shipped
from tests.tasks.installing import fires_installed, tasks_installed
from tests.tasks.ward import ward
from tests.world.yard import Game

HIDDEN = "kinds.sack: {}\nthings: [{kind: crate, at: [-7, 2.3]}, {kind: sack, at: [-7, -2.3]}]"


@pytest.fixture
def unruly(tmp_path):
    with tasks_installed(tmp_path, unruly="tests.tasks.unruly:Unruly", lost="no_such_module:Task"):
        yield lambda fault: ward(f"task: unruly\nfault: {fault}\nview_radius: 1\n{HIDDEN}")


@pytest.fixture
def fires(tmp_path):
    with fires_installed(tmp_path):
        yield


def recorded(scenario, path, ticks=100):
    with path.open("w") as file:
        session = Session(scenario, "0", [Seat(kind="remote")] * 2, write=file.write)
        while not session.finished and session.tick < ticks:
            session.step()
        session.stop()
    return session


@pytest.mark.parametrize(
    ("fault", "failure"),
    [
        ("step", "ZeroDivisionError: broken"),
        ("exit", "SystemExit: 3"),
        ("kind", "ValueError: the scenario has no kind called 'unheard of'"),
        ("tally", "ValueError: quality must be from 0 to 1, not 7"),
    ],
)
def test_a_task_that_raises_ends_its_session_and_keeps_its_recording(
    unruly, tmp_path, fault, failure
):
    path = tmp_path / "session.jsonl"
    session = recorded(unruly(fault), path)
    result = read_recording(path).result
    assert (result.ended_by, result.failure, result.tsw) == ("error", failure, 1)
    assert session.debrief().ended_by == "error"
    assert verify(path).outcome == "match"


def test_a_fault_before_play_is_a_refusal_and_spoils_no_other_task(unruly):
    with pytest.raises(InputError, match="task: unruly raised KeyError: 'early'"):
        World(unruly("start"), "0")
    with pytest.raises(InputError, match="task: lost raised ModuleNotFoundError"):
        ward("task: lost")
    assert load_scenario("rescue").task == "delivery"


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("step", "the task raised ZeroDivisionError"),
        ("dice", "depends on what it has not seen|did not replay as it was played"),
        ("teleport", "went faster than it can"),
        ("peek", "was shown object 1, which is out of its sight"),
        ("gossip", "depends on what it has not seen"),
        ("seed", "was told the seed"),
    ],
)
def test_the_checker_finds_each_broken_promise(unruly, fault, complaint):
    scenario = unruly(fault).model_copy(update={"max_speed": 0.1})
    with pytest.raises(AssertionError, match=complaint):
        check_task(scenario, seeds=1, seconds=2)


def test_the_checker_replays_elsewhere_and_lets_a_task_tell_what_it_means_to(unruly):
    with pytest.raises(AssertionError, match="did not replay as it was played"):
        check_task(unruly("dice"), seeds=1, seconds=2, may_tell=["progress"])
    check_task(unruly("gossip"), seeds=1, seconds=2, may_tell=["happened"])


def test_a_task_adds_things_up_to_its_spare(unruly, tmp_path):
    session = recorded(unruly("add"), tmp_path / "session.jsonl")
    assert (session.result().failure, len(session.debrief().summary.things)) == (None, 4)
    assert verify(tmp_path / "session.jsonl").outcome == "match"


EVERY_MECHANIC = """
robots: 4
map.rooms:
  - {x: [-8, -4], y: [-3, 3], name: west, admits: 1, private: true}
  - {x: [4, 8], y: [-3, 3], name: east}
map.doors:
  - {name: w, span: [-4, 1, -4, -1], open: false, opens_for: digging}
  - {name: e, span: [4, 1, 4, -1]}
kinds:
  crate: {told_apart: {by: medic}}
  big crate: {sort_of: crate, carry: {robots: 2}, deadline_s: 25, expires_into: old crate}
  old crate: {sort_of: crate}
  rock: {actions: {clear: {seconds: 1}}}
things: [{kind: big crate, count: 2}, {kind: old crate, count: 4}, {kind: rock, blocks: e}]
events:
  - {at_s: 10, close: west, radio_fails_s: 3}
  - {when: {worked_on: rock}, after_s: 3, appear: [{kind: rock, blocks: e}, crate]}
"""


def test_every_mechanic_keeps_the_promises():
    check_task(ward(EVERY_MECHANIC), seeds=2, seconds=40)


def test_hazards_keeps_the_promises_with_obstacles_and_events_too():
    more = {
        "kinds.rock.actions.clear": "anyone",
        "things": [{"kind": "rock", "count": 3}],
        "events": [{"at_s": 5, "appear": "rock", "radio_fails_s": 2}],
        "profiles.B.speed": 3,
    }
    check_task(load_scenario("quick", more), seeds=1, seconds=20)


@pytest.mark.acceptance
@pytest.mark.parametrize("name", [*sorted(set(shipped()) - {"large"}), "fires", "mechanics"])
def test_every_task_keeps_the_promises_on_many_seeds(fires, name):
    check_task(ward(EVERY_MECHANIC) if name == "mechanics" else name, seeds=10)


def test_the_example_keeps_the_promises(fires):
    check_task("fires", seeds=1, seconds=50)


def test_the_examples_fires_are_doused_from_a_tank_that_runs_dry(fires):
    game = Game(load_scenario("fires", {"tank": 1, "lightning_every_s": 10, "spread_chance": 0}))
    for _ in range(2):
        while not game.world.present("fire"):
            game.do()
        fire = game.world.present("fire")[0]
        game.travel("A", *fire.position).do(A=Work(fire.number)).wait(80)
    assert [e.message for e in game.told("A", Refused)] == [
        "Your tank is empty. Refill it at the well."
    ]
    assert [e.measures["water"] for e in game.told("A", Progress) if "water" in e.measures] == [
        1,
        0,
    ]
    assert game.world.tally().measures["doused"] == 1


def test_a_recording_opens_without_its_tasks_package_and_verifies_only_with_it(tmp_path):
    path = tmp_path / "session.jsonl"
    with fires_installed(tmp_path / "site"):
        recorded(load_scenario("fires"), path, ticks=400)
        assert verify(path).outcome == "match"
    recording = read_recording(path)
    assert (recording.result.task, recording.result.measures["standing"]) == ("fires", 16)
    assert recording.header.scenario.words["score.standing"] == "Trees standing"
    assert verify(path).outcome == "unverifiable"
