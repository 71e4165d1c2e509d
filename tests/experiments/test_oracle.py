import json
import subprocess
import sys
from itertools import combinations, permutations, product
from random import Random

import pytest

from teamcollab.controllers import Registry
from teamcollab.experiments import run_session
from teamcollab.experiments.batches.batch import Execution, run_batch
from teamcollab.experiments.batches.play import play
from teamcollab.experiments.conditions import Trial, build_condition, count_seeds
from teamcollab.experiments.console import SessionTable
from teamcollab.experiments.oracle.plan import collection_tasks, make_plan
from teamcollab.experiments.oracle.schedule import Task, solve
from teamcollab.experiments.outcome import json_line
from teamcollab.protocol import InputError, Seat
from teamcollab.recording import read_recording
from teamcollab.session import Session
from teamcollab.world import draw_scene, load_scenario

ORACLE, IDLE = Seat(controller="oracle"), Seat(controller="idle")


def brute_force(tasks, robots):
    """Every order of the tasks, with every choice of squads."""

    def makespan(order, squads):
        free_at = [0] * robots
        for task, squad in zip(order, squads, strict=True):
            end = max(free_at[robot] for robot in squad) + task.ticks
            for robot in squad:
                free_at[robot] = end
        return max(free_at)

    return min(
        makespan(order, squads)
        for order in permutations(tasks)
        for squads in product(*(combinations(range(robots), task.robots) for task in order))
    )


def most_robots_at_once(tasks, schedule):
    timed = list(zip(tasks, schedule.starts, strict=True))
    return max(
        sum(task.robots for task, start in timed if start <= now < start + task.ticks)
        for now in schedule.starts
    )


def test_the_makespan_equals_brute_force():
    rng, improved = Random(0), 0
    for robots, count in [(2, 5), (3, 4), (3, 5), (4, 4)] * 3:
        tasks = [Task(rng.randint(1, 40), rng.choice([1, 1, 2, robots])) for _ in range(count)]
        schedule = solve(tasks, robots)
        assert (schedule.makespan, schedule.optimal) == (brute_force(tasks, robots), True)
        assert most_robots_at_once(tasks, schedule) <= robots
        improved += schedule.makespan < solve(tasks, robots, work_limit=0).makespan
    assert improved, "the cases should need more than the greedy start"


@pytest.mark.parametrize("seed", "012")
def test_a_real_scenes_makespan_equals_brute_force(seed):
    scenario = load_scenario("paper", {"robots": 3, "objects": 5, "danger_probability": 1})
    scene = draw_scene(scenario, seed)
    shortest = brute_force(list(collection_tasks(scenario, scene, 3).values()), 3)
    plan = make_plan(scenario.public(team=()), scene, ("A", "B", "C"))
    assert plan.summary.makespan_s == shortest / 20


@pytest.mark.parametrize("work_limit", [0, 0.02])
def test_a_schedule_cut_short_is_valid_repeatable_and_not_called_optimal(work_limit):
    rng = Random(1)
    tasks = [Task(rng.randint(300, 900), rng.randint(1, 6)) for _ in range(30)]
    schedule = solve(tasks, 9, work_limit)
    assert not schedule.optimal
    assert most_robots_at_once(tasks, schedule) <= 9
    assert schedule == solve(tasks, 9, work_limit)


def test_a_trip_is_timed_along_its_route():
    def seconds(x, y):
        script = {1: {"position": [x, y], "weight": 1}}
        scenario = load_scenario("paper", {"objects": 1, "scripted_objects": script})
        return collection_tasks(scenario, draw_scene(scenario, "0"), 5)[1].ticks / 20

    # Seven metres to within reach; four of them loaded on the way back; a lift and a put-down.
    assert seconds(8, 0) == pytest.approx(7 + 4 / 0.7 + 3 + 2, abs=0.1)
    assert seconds(9, 4.6) > seconds(7.15, 7.15) + 0.5, "as far away, but behind a wall"


@pytest.mark.parametrize(
    ("seed", "settings"),
    [
        ("0", {}),
        ("1", {}),
        ("2", {}),
        ("3", {"view_radius": 4}),
        ("4", {"robots": 1, "objects": 6}),
        ("5", {"communication_radius": 0.1}),
    ],
)
def test_the_plan_collects_every_dangerous_object_and_drops_none(seed, settings):
    scenario = load_scenario("paper", settings)
    result = run_session(scenario, seed, [ORACLE] * scenario.robots)
    assert (result.tqw, result.pooled_quality, result.ended_by) == (1, 1, "vote")
    assert (result.sensor_activations, result.errors) == (0, ())


@pytest.mark.acceptance
@pytest.mark.parametrize(
    ("settings", "first", "sessions"),
    [({}, "10000", 200), ({"weight_decay": 0.9, "danger_probability": 0.6}, "100", 10)],
    ids=["paper", "crowded squads"],
)
def test_the_oracle_is_perfect_on_every_seed(settings, first, sessions):
    condition, seeds = build_condition("paper", "oracle", settings), count_seeds(first, sessions)
    outcomes = [outcome for _, outcome in run_batch([condition], seeds, Execution())]
    print(f"proven optimal: {sum(outcome.plan.optimal for outcome in outcomes)} of {sessions}")
    assert [o.result.seed for o in outcomes if o.result.pooled_quality < 1] == []
    assert {outcome.result.ended_by for outcome in outcomes} == {"vote"}


def test_oracles_in_a_mixed_team_take_what_they_can_lift_together():
    scenario = load_scenario("paper", {"objects": 8, "danger_probability": 1})
    liftable = sum(box.weight <= 2 for box in draw_scene(scenario, "1").objects)
    result = run_session(scenario, "1", [IDLE, ORACLE, IDLE, ORACLE, IDLE])
    assert 0 < liftable < 8
    assert (result.dangerous_collected, result.ended_by) == (liftable, "vote")


def test_oracles_carry_on_when_others_take_their_objects():
    scenario = load_scenario("paper", {"objects": 12, "danger_probability": 1, "weight_decay": 0.2})
    result = run_session(scenario, "1", [ORACLE] * 2 + [Seat(controller="tempdiv")] * 3)
    assert (result.ended_by, result.errors) == ("vote", ())
    assert all(robot.dangerous_collected for robot in result.robots[:1] + result.robots[2:3])


def test_it_is_solved_once_marked_everywhere_and_verifies_without_the_solver(tmp_path):
    trial = Trial(build_condition("paper", "oracle,idle,oracle", {"robots": 3, "objects": 3}), "8")
    make_plan.cache_clear()
    outcome = play(trial, path := tmp_path / "oracle.jsonl")
    assert make_plan.cache_info().misses == 1
    line = json_line(trial, outcome)
    assert (line["privileged"], line["plan"]["optimal"]) == (True, True)
    text = SessionTable(trial.condition, ["8"]).row(trial, outcome)
    assert "privileged" in text
    assert "s, proven optimal" in text
    assert read_recording(path).header.privileged == ("A", "C")
    script = f"""
import sys
sys.modules["ortools"] = None
from teamcollab.cli import app
from teamcollab.recording import verify
app(["replay", {json.dumps(str(path))}], standalone_mode=False)
print(verify({json.dumps(str(path))}).outcome)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "privileged" in output
    assert output.splitlines()[-1] == "match"


def test_only_a_headless_session_takes_a_privileged_controller():
    scenario = load_scenario("paper", {"robots": 1})
    with pytest.raises(InputError, match="privileged"):
        Session(scenario, "0", [ORACLE])
    session = Session(scenario, "0", [IDLE], allow_privileged=True)
    with pytest.raises(InputError, match="privileged"):
        session.hand_over("A", ORACLE)
    assert session.seats["A"].controller == "idle"
    with pytest.raises(InputError, match="privileged"):
        Registry().build(ORACLE, "A", session.public, Random(0))
