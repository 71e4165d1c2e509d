from collections import Counter
from itertools import combinations
from math import dist, hypot
from statistics import correlation, mean, quantiles

import pytest

from teamcollab.tasks.hazards.scene import read_sensor
from teamcollab.world import draw_scene, load_scenario, random_seed

PAPER = load_scenario("paper")


@pytest.fixture(scope="module")
def scenes():
    return {str(seed): draw_scene(PAPER, str(seed)) for seed in range(300)}


@pytest.fixture(scope="module")
def readings(scenes):
    return [
        (robot, box, read_sensor(PAPER, seed, robot, box))
        for seed, scene in scenes.items()
        for robot in scene.robots
        for box in scene.objects
    ]


def test_robots_start_apart_inside_the_goal(scenes):
    for scene in scenes.values():
        assert [robot.name for robot in scene.robots] == list("ABCDE")
        assert max(hypot(robot.x, robot.y) for robot in scene.robots) <= 2.751
        assert min(dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(scene.robots, 2)) > 0.5


def test_each_room_has_five_objects(scenes):
    for scene in scenes.values():
        rooms = Counter(PAPER.map.room_at(box.x, box.y) for box in scene.objects)
        assert rooms == {1: 5, 2: 5, 3: 5, 4: 5}


def test_three_objects_in_ten_are_dangerous_whatever_their_weight_or_place(scenes):
    boxes = [box for scene in scenes.values() for box in scene.objects]
    dangers = [box.dangerous for box in boxes]
    assert mean(dangers) == pytest.approx(0.3, abs=0.02)
    for trait in ("weight", "object", "x", "y"):
        assert abs(correlation(dangers, [getattr(box, trait) for box in boxes])) < 0.04


def test_a_scene_without_danger_is_drawn_again():
    scenario = load_scenario("paper", {"objects": 2, "danger_probability": 0.01})
    for seed in range(20):
        assert any(box.dangerous for box in draw_scene(scenario, str(seed)).objects)


def test_each_weight_is_half_as_likely_and_the_team_size_takes_the_rest(scenes):
    weights = Counter(box.weight for scene in scenes.values() for box in scene.objects)
    shares = {weight: count / weights.total() for weight, count in weights.items()}
    assert shares == pytest.approx({1: 1 / 2, 2: 1 / 4, 3: 1 / 8, 4: 1 / 16, 5: 1 / 16}, abs=0.02)


def test_accuracies_are_uniform_independent_and_truly_stated(scenes):
    robots = [robot for scene in scenes.values() for robot in scene.robots]
    benign = [robot.benign_accuracy for robot in robots]
    dangerous = [robot.dangerous_accuracy for robot in robots]
    for drawn in (benign, dangerous):
        assert 0.5 <= min(drawn) < max(drawn) <= 1
        assert quantiles(drawn, n=5) == pytest.approx([0.6, 0.7, 0.8, 0.9], abs=0.02)
    assert abs(correlation(benign, dangerous)) < 0.08
    assert [robot.stated_benign_accuracy for robot in robots] == benign
    assert [robot.stated_dangerous_accuracy for robot in robots] == dangerous


@pytest.mark.parametrize("truth", ["benign", "dangerous"])
@pytest.mark.parametrize("good", [True, False])
def test_a_sensor_is_right_as_often_as_its_accuracy(readings, truth, good):
    trials = [
        (accuracy, reading.verdict == truth)
        for robot, box, reading in readings
        if box.dangerous == (truth == "dangerous")
        and ((accuracy := getattr(robot, f"{truth}_accuracy")) > 0.75) == good
    ]
    expected, observed = map(mean, zip(*trials, strict=True))
    assert observed == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("lowest", [50, 60, 70, 80, 90])
def test_confidence_is_calibrated_at_even_odds(readings, lowest):
    assert {reading.confidence for *_, reading in readings} <= set(range(50, 100))
    total = right = claimed = 0
    for _, box, reading in readings:
        if lowest <= reading.confidence < lowest + 10:
            evened = 1 / 0.3 if box.dangerous else 1 / 0.7
            total += evened
            right += evened * (box.dangerous == (reading.verdict == "dangerous"))
            claimed += evened * reading.confidence / 100
    assert right / total == pytest.approx(claimed / total, abs=0.03)


def test_scripting_one_object_leaves_the_rest_of_the_scene_alone(scenes):
    script = {"scripted_objects.3": {"dangerous": True, "weight": 4}}
    scene, plain = draw_scene(load_scenario("paper", script), "1"), scenes["1"]
    assert (scene.objects[2].dangerous, scene.objects[2].weight) == (True, 4)
    assert (scene.robots, scene.objects[3:]) == (plain.robots, plain.objects[3:])


def test_the_slow_scenario_draws_the_same_scenes(scenes):
    assert draw_scene(load_scenario("paper-slow"), "5") == scenes["5"] != scenes["6"]


def test_a_live_seed_is_128_random_bits_as_text():
    seeds = {random_seed() for _ in range(10)}
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [16] * 10
