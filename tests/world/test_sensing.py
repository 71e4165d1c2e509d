from teamcollab.protocol import Sense, Sensed, SensorReading, Started
from tests.world.yard import Game, yard


def readings(game, name):
    return game.do(**{name: Sense()}).told(name, Sensed)[-1].readings


def test_sensing_reads_objects_in_range_and_not_behind_walls():
    objects = [(2, 0), (0, 2.01), (-1.5, 0), (0, -1)]
    game = Game(yard([(0, 0)], objects, walls=[(-1, -2, -1, 2)]))
    assert [reading.object for reading in readings(game, "A")] == [1, 4]


def test_sensing_nothing_is_still_answered_and_counted():
    game = Game(yard([(0, 0)]))
    assert readings(game, "A") == ()
    assert game.world.task.sensor_activations == 1


def test_readings_go_to_the_sensing_robot_alone():
    game = Game(yard([(0, 0), (0, 1)], [(1, 0)]))
    assert readings(game, "A")
    assert game.told("B", Sensed) == []


def test_a_verdict_is_the_same_however_often_and_in_whatever_order_it_is_read():
    scenario = yard([(0, 0), (0, -1)], [(x / 2, 1) for x in range(-3, 4)])
    first, second = Game(scenario, "7"), Game(scenario, "7")
    readings(second.wait(3), "B")
    assert readings(first, "A") == readings(first, "A") == readings(second, "A")


def test_a_carried_object_is_sensed_where_it_is_and_a_collected_one_is_not():
    game = Game(yard([(5, 0), (0, 1)], [(5, 0.8)])).lift("A", 1).travel("A", 0, 0)
    assert [reading.object for reading in readings(game, "B")] == [1]
    assert readings(game.lower("A"), "B") == ()


def test_confidence_follows_the_verdict_and_the_stated_accuracies_never_the_truth():
    sensor = {"benign_accuracy": 0.1, "dangerous_accuracy": 0.2}
    stated = {"stated_benign_accuracy": 0.9, "stated_dangerous_accuracy": 0.6}
    objects = [
        {"position": (x, y), "dangerous": x > 0, "verdicts": {"A": verdict}}
        for x in (1, -1)
        for y, verdict in ((1, "dangerous"), (-1, "benign"))
    ]
    script = {"A": {"position": (0, 0), **sensor, **stated}}
    game = Game(yard([(0, 0)], objects, scripted_robots=script))
    assert game.logs["A"][0] == Started(0, benign_accuracy=0.9, dangerous_accuracy=0.6)
    assert readings(game, "A") == (
        SensorReading(1, 1, "dangerous", 86),
        SensorReading(2, 1, "benign", 69),
        SensorReading(3, 1, "dangerous", 86),
        SensorReading(4, 1, "benign", 69),
    )


def test_a_faulty_sensor_errs_while_claiming_to_be_perfect():
    sensor = {"dangerous_accuracy": 0, "stated_dangerous_accuracy": 1, "benign_accuracy": 1}
    game = Game(yard([(0, 0)], [(1, 0)], scripted_robots={"A": {"position": (0, 0), **sensor}}))
    assert readings(game, "A") == (SensorReading(1, 1, "benign", 99),)
