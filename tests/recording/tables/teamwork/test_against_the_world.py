"""The tables come from a recording alone. Here they are held against the world at every tick."""

import re
from math import dist
from pathlib import Path
from random import Random

import pytest

from teamcollab.protocol import STOP, Drive, Work
from teamcollab.recording.tables.plain import export_recordings
from teamcollab.world import load_scenario
from tests.recording.tables.conftest import Scene
from tests.recording.tables.reading import Export
from tests.session.bench import start
from tests.tasks.ward import ward
from tests.world.yard import antics, yard

CROWDED = """
robots: 3
put_down_s: 0.3
kinds:
  crate: {carry: {robots: 2}}
  sack: {carry: {seconds: 1, together_s: 0.2, together_speed: 1}, deadline_s: 20}
  heap:
    actions: {sift: {robots: 2, seconds: 0.3, becomes: sack}, poke: {seconds: 2, together_s: 1}}
things: [{kind: crate, at: [-2, 1]}, {kind: sack, at: [2, 1]}, {kind: heap, at: [2, -1]},
  {kind: heap, at: [-2, -1]}, {kind: crate, at: [3, 0]}]
"""


def restless(world, rng):
    actions = antics(world, rng)
    for robot in world.robots:
        nearest = min(world.things, key=lambda thing: dist(thing.place, robot.position))
        if rng.random() < 0.08:
            extra = [STOP, Drive(0.5, 0), Work(nearest.number), Work(nearest.number, "poke")]
            actions.setdefault(robot.name, []).insert(rng.randrange(2), rng.choice(extra))
    return actions


def watched(game, ticks, act=lambda world: {}):
    """For each tick and robot: its state before and after, and who was then in range."""
    world, truth = game.session.world, []

    def states():
        return {
            robot.name: (
                robot.position,
                robot.handling,
                robot.load and robot.load.number,
                {other.name for other in world.helpers(robot)},
            )
            for robot in world.robots
        }

    truth.append(states())
    while world.tick < ticks and not game.session.finished:
        game.step(act(world))
        truth.append(states())
    game.session.stop()
    return truth


def check(export, truth):
    for span in export["activity"]:
        name, activity = span["robot"], span["activity"]
        for tick in range(span["from_tick"], span["until_tick"]):
            (was_at, was, had, _), (at, handling, load, _) = (
                truth[tick][name],
                truth[tick + 1][name],
            )
            if handling:
                assert activity == handling, (tick, span)
            if activity in ("carrying", "holding"):
                assert span["object"] in (had, load), (tick, span)
            elif activity in ("moving", "idle", "waiting_for_help"):
                assert not load, (tick, span)
            elif activity in ("lifting", "lowering", "working") and span["duration_s"] > 0.05:
                assert activity in (was, handling) or tick == span["until_tick"] - 1, (tick, span)
            if not span["active"]:
                # A step there and back between two poses is no headway.
                first, *_, last = (each[name][0] for each in truth[tick // 2 * 2 :][:3])
                assert min(dist(was_at, at), dist(first, last)) < 0.01, (tick, span)
    for row in export["joint_acts"]:
        doers = export.values("joint_acts", "robot", joint_act_id=row["joint_act_id"], part="doer")
        assert row["began_tick"] <= row["from_tick"] < row["until_tick"] <= row["ended_tick"]
        for tick in (row["from_tick"], row["until_tick"] - 1) if row["part"] != "doer" else ():
            about_then = truth[max(tick - 1, 0) : tick + 3]
            assert any(row["robot"] in each[doer][3] for each in about_then for (doer,) in doers)
    check_fluency(export)


def check_fluency(export):
    """By a second, plainer reckoning: a letter for each tick."""
    for row in export["fluency"]:
        a, b = (
            [
                span["active"]
                for span in export.where("activity", session_id=row["session_id"], robot=robot)
                for _ in range(span["from_tick"], span["until_tick"])
            ]
            for robot in (row["robot"], row["partner"])
        )
        line = "".join(".abB"[x + 2 * y] for x, y in zip(a, b, strict=True))
        gaps = re.findall(r"(?<=a)\.+(?=[bB])|(?<=b)\.+(?=[aB])|(?<=B)\.+(?=[abB])", line)
        expected = a.count(False), b.count(False), line.count("B"), len("".join(gaps))
        names = "person_idle", "robot_idle", "concurrent_activity", "functional_delay"
        assert [round(row[name] * len(line)) for name in names] == list(expected)
        whole = row["person_idle"] + row["robot_idle"] - row["both_idle"]
        assert whole + row["concurrent_activity"] == pytest.approx(1, abs=1e-5)
        parts = row["robot_delay"], row["person_delay"]
        assert max(parts) <= row["functional_delay"] <= min(sum(parts) + 1e-5, row["both_idle"])


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.acceptance) for n in range(1, 20))]
)
@pytest.mark.parametrize("task", ["hazards", "delivery"])
def test_lawless_play(tmp_path, task, seed):
    objects = [{"position": (4 + n, n % 2), "weight": 1 + n % 3} for n in range(4)]
    hazards = yard([(3, 1), (3, -1), (5, -1)], objects, [(5.5, -3, 5.5, -0.5)], pick_up_s=0.25)
    game = Scene(tmp_path, "ABC", scenario=hazards if task == "hazards" else ward(CROWDED))
    rng = Random(seed)
    truth = watched(game, 900 if seed else 500, lambda world: restless(world, rng))
    export = game.export()
    assert export["joint_acts"] or seed
    check(export, truth)


@pytest.mark.acceptance
@pytest.mark.parametrize(
    ("name", "team"),
    [("rescue", "slow partner"), ("rescue-required", "noisy partner"), ("paper", "bayes " * 5)],
)
def test_shipped_teams(tmp_path, name, team):
    game = Scene(tmp_path, "A", scenario=yard([(0, 0)]))
    game.lines = []
    game.session = start(*team.split(), scenario=load_scenario(name), write=game.lines.append)
    truth = watched(game, 6000)
    export = game.export()
    assert export["joint_acts"]
    check(export, truth)


def test_a_recording_of_the_first_format(tmp_path):
    export_recordings([Path(__file__).parents[2] / "format-1.jsonl"], tmp_path)
    export = Export(tmp_path).check()
    lifts = export.values("activity", "robot", "until_tick", activity="lifting")
    assert set(export.values("events", "robot", "tick", event="picked_up")) <= set(lifts)
    assert lifts
    check_fluency(export)
