from teamcollab.protocol import STOP, Drive, PickUp, Say, Work
from tests.recording.tables.conftest import Scene
from tests.tasks.ward import ward

HEAVY = [{"position": (5.7, 0), "weight": 2}]
CALL = Say("I need help to carry object 1")
REPLY = "reply_s", "reply_by", "reply_kind"


def test_a_call_has_its_hearers_and_its_three_times(scene):
    robots = [(5, 0), (5, 5.02), (1, 0), (-9, -9)]
    game = scene(robots, HEAVY, strength_radius=3, communication_radius=6)
    game.play(
        {
            20: {"A": CALL},
            30: {"C": Say("I can't: I am busy")},
            40: {"A": CALL},
            50: {"B": Say("Wait")},
            61: {"B": [Say("I can help with object 1"), Drive(0, -1)]},
            120: {"B": STOP},
            139: {"A": PickUp(1)},
        },
        until=150,
    )
    export = game.export()
    # B has 2.02 m to go at 1 m/s, and so comes into range at tick 102.
    columns = *REPLY, "arrival_s", "arrival_by", "deed_s", "deed_by", "repeats_message_id"
    assert export.values("requests", *columns) == [
        (0.5, "C", "refuse", 4.1, "B", 6.0, "B", None),
        (0.5, "B", "wait", 3.1, "B", 5.0, "B", 1),
    ]
    assert export.values("requests", "hearers", "accepted_by", "refused_by", "outcome") == [
        ("B C", "B", "C", "done"),
        ("B C", "B", None, "done"),
    ]
    assert export["orders"] == [], "on hazards, that table has never had calls"


def test_a_question_is_answered_by_what_bears_on_it(scene):
    game = scene([(0, 0), (0, 2), (0, 4)], [(9, 9), (9, -9)], chat="free")
    game.say(A="B, what do you know about object 1?")
    game.say(B="Object 2 is benign", C="Object 1 is benign")
    game.say(B="Hello")
    game.say(B="Object 1 is dangerous")
    game.say(A="Where are you?")
    game.say(C="over by the thingy, purple monkey")
    game.say(A="Are you ready?")
    game.do(600)
    game.say(B="Yes")
    assert game.export().values("requests", "sort", *REPLY, "arrival_s", "outcome") == [
        ("question", 0.75, "B", "claim", None, None),
        ("question", 0.25, "C", "free_text", None, None),
        ("question", None, None, None, None, None),
    ]


def test_a_request_may_be_withdrawn_overtaken_unheard_or_left_open(scene):
    game = scene([(5, 0), (5, 5), (-9, -9)], [(5.7, 0)], communication_radius=6)
    game.say(A="I need help to carry object 1")
    game.say(A="I no longer need help")
    game.say(A="B, collect object 1. C, come here. B, go to the goal")
    game.go("B", 5, 2)
    game.deliver("A", 1)
    export = game.export()
    assert export.values("requests", "kind", "arrival_by", "deed_by", "outcome") == [
        ("need_help", None, None, "withdrawn"),
        ("collect", "B", None, "overtaken"),
        ("come_here", None, None, "unheard"),
        ("go_to_goal", None, None, "open"),
    ]


def test_a_job_that_is_named_by_its_kind_agrees_with_orders(tmp_path):
    rock = "{kinds: {rock: {actions: {clear: {}}}}, things: [{kind: rock, blocks: east}, crate]}"
    game = Scene(tmp_path, "AB", scenario=ward(rock))
    game.go("B", -3, 2)
    game.say(A="B, clear the rock. B, go to the east")
    game.say(B="Yes")
    game.go("B", 3.2, 0)
    game.do(65, B=Work(1))
    game.go("B", 6, 0)
    export = game.export()
    clear, enter = export["requests"]
    assert (clear["accepted_by"], enter["accepted_by"]) == ("B", "B")
    assert 1 < clear["arrival_s"] < clear["deed_s"] - 3 < enter["arrival_s"] == enter["deed_s"]
    deeds = [(row["carried_out_tick"] - row["tick"]) / 20 for row in export["orders"]]
    assert deeds == [clear["deed_s"], enter["deed_s"]]
