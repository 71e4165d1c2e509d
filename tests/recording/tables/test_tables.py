import csv
import json

import pytest

from teamcollab.protocol import Finish, PickUp, Say, Seat, Sense

NEAR = [(0, 0), (0, 2), (0, -2)]


def test_control_follows_absences_hand_overs_and_failures(scene):
    game = scene(NEAR)
    session = game.session
    for change in (
        lambda: session.set_presence("A", "disconnected"),
        lambda: session.set_presence("A", "abandoned"),
        lambda: session.hand_over("A", Seat(controller="idle")),
        lambda: session.report_error("A", "it broke"),
        lambda: session.hand_over("A", Seat(kind="human")),
    ):
        game.do(10)
        change()
    game.do(10)
    export = game.export()
    assert export.values("control", "from_tick", "controlled_by", "controller", robot="A") == [
        (0, "person", None),
        (10, "nobody", None),
        (30, "controller", "idle"),
        (40, "nobody", "idle"),
        (50, "person", None),
    ]
    assert export.values("seats", "person_s", "unattended_s", robot="A") == [(1.0, 1.5)]
    sampled = export.values("trajectories", "tick", "controlled_by", robot="A")
    assert sampled[:4] == [(0, "person"), (10, "nobody"), (20, "nobody"), (30, "controller")]


def test_a_delivery_shows_in_events_objects_readings_and_trajectories(scene):
    game = scene([(5, 0)], [{"position": (5.7, 0), "verdicts": {"A": "benign"}}])
    game.do(A=Sense())
    game.do(A=Sense())
    game.deliver("A", 1)
    game.do(A=Finish())
    export = game.export()
    assert [row["event"] for row in export["events"]] == [
        *("sensed", "sensed", "picked_up", "arrived", "collected", "voted")
    ]
    assert export.values("readings", "first", "correct") == [(True, False), (False, False)]
    collected = export.one("events", event="collected")
    assert export.values("objects", "collected_by", "collected_tick") == [("A", collected["tick"])]
    carried = export.where("trajectories", carrying=1)
    assert (carried[0]["x"], round(carried[-1]["x"])) == (5, 0)
    assert export.values("sessions", "status", "ended_by", "tqw") == [("finished", "vote", 1)]


def test_orders_have_their_reply_and_their_deed(scene):
    game = scene([*NEAR, (9, 9)], [(0.7, 2), (0.7, -2)])
    game.say(A="B, collect object 1. C, collect object 2. D, come here. Sense object 2")
    game.say(B="A, I can't help with object 2: I am busy", C="A, I can't: I am busy")
    game.say(B="Yes")
    game.deliver("B", 1, to=(1, 1))
    game.do(A=Say("C, leave object 2"), C=Sense())
    game.do(A=Say("Z, go to the goal"))
    columns = "robot", "kind", "heard", "reply", "carried_out"
    assert game.export().values("orders", *columns) == [
        ("B", "collect", True, "accepted", True),
        ("C", "collect", True, None, False),
        ("D", "come_here", False, None, None),
        ("B", "sense_object", True, "refused", False),
        ("C", "sense_object", True, "refused", True),
        ("C", "leave_object", True, None, True),
    ]


def test_orders_about_places_and_helping_are_judged_by_position(scene):
    rooms = [{"x": [4, 10], "y": [-3, 3]}]
    floor = {"width": 20, "height": 20, "rooms": rooms}
    game = scene([(8, 0), (0, 4)], [(8.7, 0)], map=floor, communication_radius=None)
    game.say(A="Go to the goal. Go to room 1. Come here. Help A carry object 1. Sense room 1")
    game.go("B", 0, 0)
    game.go("B", 7, 1)
    game.do(5, A=PickUp(1))
    game.do(B=Sense())
    ticks = [row["carried_out_tick"] for row in game.export()["orders"]]
    assert 5 < ticks[0] < ticks[1] < ticks[2] < ticks[3] < ticks[4]


@pytest.mark.parametrize(
    "text",
    ["=1+1", " @SUM(A1)", "\t-2+3", "+cmd|' /C calc'!A0", "'quoted", 'a;b,"c"\r\n=d', "żółć 🙂"],
)
def test_chat_stays_text_and_can_be_had_back_exactly(scene, text):
    game = scene([(0, 0), (0, 2), (9, 9)], chat="free")
    game.say(A=text)
    export = game.export()
    row = export.one("messages")
    assert not any(row[name].lstrip().startswith(tuple("=+-@")) for name in ("text", "typed"))
    assert row["typed"].removeprefix("'") == text
    assert row["text"] == row["typed"] or not row["free_text"]
    assert export.values("hearers", "robot") == [("B",)]
    with (export.folder / "messages.csv").open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.reader(file))) == 2


def test_statements_keep_their_values_and_are_checked_against_the_truth(scene):
    game = scene(NEAR)
    game.say(A="B, object 1 is benign. Go to room 1")
    export = game.export()
    assert export.values("statements", "kind", "addressee", "correct") == [
        ("claim", "B", False),
        ("go_to_room", None, None),
    ]
    assert json.loads(export["statements"][1]["fields"]) == {"room": 1}
