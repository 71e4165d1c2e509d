"""The cases that a researcher might dispute, in activity.csv and joint_acts.csv."""

from teamcollab.protocol import STOP, Drive, GoTo, PickUp, PutDown, Say, Sense, Work

EAST, WEST = Drive(1, 0), Drive(-1, 0)
HEAVY = [{"position": (5.7, 0), "weight": 2}]
PART = "robot", "part", "from_tick", "until_tick"


def doings(export, robot):
    return export.values("activity", "from_tick", "activity", robot=robot)


def test_short_stops_between_keys_are_movement_and_a_wall_is_not(scene):
    game = scene([(7, 0)])
    keys = {5: EAST, 10: STOP, 19: EAST, 24: STOP, 34: Drive(4, 0), 80: STOP, 90: Sense()}
    game.play({tick: {"A": action} for tick, action in keys.items()}, until=100)
    assert doings(game.export(), "A") == [
        (0, "idle"),
        (5, "moving"),  # With a stop of 9 ticks.
        (24, "idle"),  # One of 10.
        (34, "moving"),
        (46, "blocked"),
        (80, "idle"),
        (90, "sensing"),
        (91, "idle"),
    ]


def test_orders_that_come_to_nothing_are_no_activity(scene):
    game = scene([(0, 0)])
    script = {tick: {"A": GoTo(0, 0)} for tick in range(20)}
    script |= {20: {"A": PickUp(1)}, 22: {"A": PutDown()}, 24: {"A": Drive(0, 0, 2)}}
    game.play(script | {26: {"A": Say("Hello")}}, until=40)
    assert doings(game.export(), "A") == [(0, "idle")]


def test_a_load_for_one_has_no_helpers(scene):
    game = scene([(5, 0), (5, 1)], [(5.7, 0)])
    script = {0: [PickUp(1), PickUp(1), PutDown()], 40: WEST, 60: PutDown()}
    game.play({tick: {"A": action} for tick, action in script.items()}, until=90)
    export = game.export()
    assert doings(export, "A") == [
        *((0, "lifting"), (20, "holding"), (40, "carrying"), (60, "lowering"), (80, "idle"))
    ]
    assert (doings(export, "B"), export["joint_acts"]) == ([(0, "idle")], [])


def test_the_helper_is_the_one_who_stays_and_one_more_is_spare(scene):
    game = scene([(5, 0), (5, 1), (5, -2), (-9, 9)], HEAVY, strength_radius=3)
    game.play({0: {"A": PickUp(1)}, 10: {"B": Drive(0, 3.5)}, 40: {"A": PutDown()}}, until=70)
    export = game.export()
    assert export.values("joint_acts", *PART) == [
        ("A", "doer", 0, 60),
        ("C", "helper", 0, 60),
        ("B", "spare", 0, 21),
    ]
    assert set(export.values("joint_acts", "verb", "help", "outcome")) == {
        ("carry", "needed", "put_down")
    }
    assert doings(export, "C") == [(0, "helping"), (60, "idle")]
    assert "helping" not in dict(doings(export, "B")).values()


def test_helpers_take_over_from_each_other_until_the_load_falls(scene):
    game = scene([(5, 0), (5, 2.05), (5, -4.05)], HEAVY, strength_radius=3)
    away = {40: {"C": STOP, "B": Drive(0, 1)}, 80: {"C": Drive(0, -1)}}
    game.play({0: {"A": PickUp(1), "C": Drive(0, 1)}} | away, until=120)
    export = game.export()
    assert set(export.values("joint_acts", "outcome")) == {("dropped",)}
    fell = export.one("events", event="dropped")["tick"]
    (_, (*_, handed_over), taken_over) = export.values("joint_acts", *PART)
    # C is in range for longer, so it has the credit from when it comes.
    assert abs(handed_over - 21) <= 1
    assert taken_over == ("C", "helper", handed_over, fell)


def test_nobody_helps_through_a_wall(scene):
    game = scene([(5, 0), (5, 1), (5, -2)], HEAVY, walls=[(3, 0.5, 7, 0.5)], strength_radius=3)
    game.do(10, A=PickUp(1))
    assert game.export().values("joint_acts", "robot", "outcome") == [
        ("A", "unfinished"),
        ("C", "unfinished"),
    ]


def test_a_helper_who_only_speeds_a_job_counts_even_if_gone_by_its_end(site):
    game = site({"actions": {"clear": {"seconds": 10, "together_s": 5}}}, [(5.2, 0), (1.95, 0)])
    script = {0: {"A": Work(2), "B": EAST}, 40: {"B": WEST}, 80: {"B": STOP}}
    game.play(script, until=200)
    export = game.export()
    done = export.one("events", event="job_done")
    doer, helper = export["joint_acts"]
    assert (done["helpers"], doer["until_tick"], doer["help"]) == (None, done["tick"], "optional")
    # Each tick of help saves one. B is within 2 m from about tick 25 to 55.
    assert abs(helper["duration_s"] * 20 - (200 - done["tick"])) <= 1
    assert abs(helper["from_tick"] - 25) <= 1


def test_two_at_one_job_are_one_act_which_outlasts_the_first(site):
    game = site({"actions": {"clear": {"seconds": 2}}}, [(5.2, 0), (6.8, 0)])
    game.play({0: {"A": Work(2)}, 10: {"B": Work(2)}, 20: {"A": WEST}}, until=50)
    export = game.export()
    assert export.values("joint_acts", *PART, "outcome") == [
        ("A", "doer", 0, 20, "done"),
        ("B", "doer", 10, 40, "done"),
    ]
    assert doings(export, "B") == [(0, "idle"), (10, "working"), (40, "idle")]


def test_only_a_robot_of_the_right_sort_helps(site):
    kind = {"carry": {"helped_by": "digging"}, "deadline_s": 1.5}
    game = site(kind, [(5.2, 0), (5.2, 1.5), (4.2, 0)], profiles={"B": {"abilities": "digging"}})
    game.do(40, A=PickUp(2))
    assert game.export().values("joint_acts", "robot", "part", "outcome") == [
        ("A", "doer", "lost"),
        ("B", "helper", "lost"),
        ("C", "spare", "lost"),
    ]


def test_waiting_for_help_ends_with_a_withdrawal_or_with_walking_off(scene):
    game = scene([(5, 0), (-5, 0)], HEAVY, strength_radius=3)
    script = {
        10: PickUp(1),
        30: Say("I no longer need help"),
        50: Say("I need help to carry object 1"),
        70: WEST,
        90: STOP,
        110: Drive(-4, 0),
        130: STOP,
    }
    game.play({tick: {"A": action} for tick, action in script.items()}, until=150)
    assert doings(game.export(), "A") == [
        *((0, "idle"), (10, "waiting_for_help"), (30, "idle"), (50, "waiting_for_help")),
        *((70, "moving"), (90, "waiting_for_help"), (110, "moving"), (130, "idle")),
    ]


def test_one_who_calls_on_the_way_waits_at_the_thing(site):
    game = site({"actions": {"clear": {"robots": 2}}}, [(-2, 0), (-2, 3)])
    call, fast = Say("I need help to clear object 2"), Drive(4, 0)
    keys = {0: [call, fast], 20: STOP, 40: fast, 55: STOP, 80: Drive(-4, 0), 100: fast, 120: STOP}
    game.play({tick: {"A": action} for tick, action in keys.items()}, until=140)
    stops = [each for each in doings(game.export(), "A") if each[1] != "moving"]
    assert stops == [(20, "idle"), (55, "waiting_for_help"), (120, "idle")]
