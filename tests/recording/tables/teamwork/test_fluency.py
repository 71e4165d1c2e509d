"""Scenes whose figures were worked out on paper. A second is 20 ticks, and a lift takes one."""

from teamcollab.protocol import STOP, Drive, PickUp, PutDown, Say, Seat, Work
from teamcollab.recording.tables.bundle import open_bundle
from teamcollab.recording.tables.session import SESSION_TABLES, tabulate
from teamcollab.recording.tables.so_far import Context, Person
from tests.recording.tables.reading import Export

MEASURES = "person_idle", "robot_idle", "concurrent_activity", "functional_delay"
EAST, WEST = Drive(1, 0), Drive(-1, 0)


def test_taking_turns(scene):
    game = scene([(0, 5), (0, -5)])
    game.play(
        {
            20: {"A": EAST},
            60: {"A": STOP},
            80: {"B": EAST},  # 20 ticks after A stopped: a delay.
            120: {"B": STOP},
            140: {"B": EAST},  # B goes on after its own rest: no delay.
            160: {"A": EAST},  # An overlap of 10: no delay, and none taken off.
            170: {"B": STOP},
            180: {"A": STOP},
        },
        until=200,
    )
    export = game.export()
    # A is active for 40 + 20 ticks, and B for 40 + 30.
    assert export.values("fluency", *MEASURES) == [(140 / 200, 130 / 200, 10 / 200, 20 / 200)]
    assert export.values("fluency", "robot_delay", "person_delay", "both_idle") == [(0.1, 0, 0.4)]


def test_lending_strength_is_work(scene):
    game = scene([(4, 0), (4, 5.5)], [{"position": (4.7, 0), "weight": 2}], strength_radius=3)
    game.play(
        {
            0: {"A": PickUp(1)},  # Too heavy.
            20: {"B": Drive(-1.5, -2)},
            60: {"B": STOP},
            80: {"A": WEST},  # 20 ticks after B stopped: a delay.
            100: {"A": STOP},
            120: {"A": EAST},
            140: {"A": STOP, "B": Drive(2, 0)},  # One starts as the other stops: no delay.
            160: {"B": STOP},
            190: {"A": PickUp(1)},  # 30 ticks after B stopped: a delay.
            210: {"A": Drive(-0.5, 0)},  # B stands at (3, 1.5), and is in range all the way.
            290: {"A": PutDown()},
        },
        until=400,
    )
    export = game.export()
    assert export.values("joint_acts", "robot", "part", "from_tick", "until_tick") == [
        ("A", "doer", 190, 310),
        ("B", "helper", 190, 310),
    ]
    # A is active for 20 + 20 + 120 ticks, and B for 40 + 20 + 120, the last without a move.
    assert export.values("fluency", *MEASURES) == [(240 / 400, 220 / 400, 120 / 400, 50 / 400)]


def test_a_job_for_two_and_the_start_after_it(site):
    game = site({"actions": {"clear": {"robots": 2, "seconds": 2}}}, [(5.2, 0), (2, 0)])
    game.play(
        {
            0: {"A": [Work(2), Say("I need help to clear object 2")]},
            30: {"B": EAST},
            70: {"B": STOP},
            85: {"A": Work(2)},  # 15 ticks after B stopped. It is done at 125.
            150: {"B": WEST},  # Both stopped 25 ticks ago, so B follows A.
            170: {"B": STOP},
        },
        until=200,
    )
    export = game.export()
    assert export.values("fluency", *MEASURES) == [(160 / 200, 100 / 200, 40 / 200, 40 / 200)]
    assert export.values("fluency", "robot_delay", "person_delay") == [(25 / 200, 15 / 200)]
    assert export.values("activity", "from_tick", "activity", "object", robot="A") == [
        (0, "waiting_for_help", 2),
        (85, "working", 2),
        (125, "idle", None),
    ]


def test_the_person_comes_first_and_pairs_without_one_are_left_out(scene):
    def pairs(*programs):
        game = scene([(0, 0), (0, 2), (0, 4)])
        for robot in programs:
            game.session.hand_over(robot, Seat(controller="idle"))
        game.do(10, **{} if "B" in programs else {"B": EAST})
        return game.export().values("fluency", "robot", "partner", "people", "person_idle")

    assert pairs("A", "C") == [("B", "A", 1, 0), ("B", "C", 1, 0)]
    assert pairs("A") == [("B", "C", 2, 0), ("B", "A", 1, 0), ("C", "A", 1, 1)]
    assert pairs(*"ABC") == [("A", "B", 0, 1), ("A", "C", 0, 1), ("B", "C", 0, 1)]


def test_a_study_names_the_round_and_shows_a_dropout(scene, tmp_path):
    game = scene([(0, 0), (0, 2)])
    game.session.hand_over("A", Seat(kind="wizard"))
    game.do(30, B=EAST)
    game.session.set_presence("B", "disconnected")
    game.do(10, B=STOP)
    path = game.export().folder.parent / "scene.jsonl"
    context = Context("s", None, 2, "apology", people={"B": Person("p")}, phase="repair")
    with open_bundle(tmp_path / "study", SESSION_TABLES) as bundle:
        tabulate(path, context, bundle.sheets, 10)
    export = Export(tmp_path / "study")
    columns = "robot", "participant_id", "condition", "phase", "round", "person_in_control"
    assert export.values("fluency", *columns) == [("B", "p", "apology", "repair", 2, 0.75)]
    assert export.values("activity", "activity", "controlled_by", "participant_id", robot="B") == [
        ("moving", "person", "p"),
        ("idle", "nobody", None),
    ]


def test_no_time_gives_no_measures_and_one_robot_no_pair(scene):
    assert scene([(0, 0), (0, 2)]).export().values("fluency", *MEASURES) == [(None,) * 4]
    assert scene([(0, 0)]).export()["fluency"] == []
