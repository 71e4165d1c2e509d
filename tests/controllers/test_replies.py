"""What the shared skills make of each thing that teams say."""

import pytest

from teamcollab import cnl
from teamcollab.protocol import GoTo
from tests.controllers.table import Table
from tests.controllers.transcripts import Transcript

SCENE = {
    "objects": 3,
    "sensor_accuracy": [0.9, 0.9],
    "scripted_objects": {
        1: {"position": (7, 7), "weight": 2, "dangerous": True},
        2: {"position": (-7, 7), "weight": 1, "dangerous": True},
        3: {"position": (7, -7), "weight": 1, "dangerous": True},
    },
} | {f"scripted_objects.{n}.verdicts": dict.fromkeys("AB", "dangerous") for n in (1, 2, 3)}
LEADER = {"kind": "human", "role": "leader"}
READING = "I sensed object 1 as dangerous (90% sure, weight 2)"


def at_ease(robots=3, **settings):
    """Followers that wait for orders, so that all they do is on account of what is said."""
    table = Table(["designated"] * robots, me=LEADER, **SCENE | settings)
    table.transcript = Transcript(table.session)
    return table


def replies(table, text, seconds=4):
    """Each robot's words to A, as they read."""
    before = len(table.heard())
    table.ask(text, seconds)
    words = {}
    for robot, message in table.heard()[before:]:
        if message.to == "A":
            words.setdefault(robot, []).append(cnl.render(message).removeprefix("A, "))
    assert not table.transcript.faults()
    return [". ".join(each) for each in words.values()]


@pytest.mark.parametrize(
    ("said", "answers"),
    [
        (["Where are you?"], ["I am at the goal"] * 3),
        (["B, where are you?"], ["I am at the goal"]),
        (
            ["where is 2"],
            ["object 2 is in room 1. I don't know how heavy or dangerous object 2 is"],
        ),
        (
            [READING, "how heavy is 1"],
            ["object 1 is in room 2. object 1 weighs 2. object 1 is 79% likely to be dangerous"],
        ),
        (
            ["Room 1 is clear", "is 2 safe?"],
            [
                "object 2 is in room 1. I don't know how heavy object 2 is. "
                "object 2 is 12% likely to be dangerous"
            ],
        ),
        ([READING, "Room 2 is clear"], ["object 1 is 79% likely to be dangerous"]),
        (["Are you ready?"], ["I am ready"] * 3),
        (
            [READING, "How sure are you about object 1?"],
            ["I am not sure. object 1 is 79% likely to be dangerous"],
        ),
        (
            ["I sensed object 1 as benign (95% sure)", "C, is 1 safe?", "How sure are you?"],
            ["I am sure. object 1 is 2% likely to be dangerous"],
        ),
        (
            ["B, how good is your sensor?"],
            [
                "my sensor is 90% accurate on dangerous objects. "
                "my sensor is 90% accurate on benign objects"
            ],
        ),
        (["Who has object 2?"], ["nobody has object 2"]),
        (["Robot C has object 2", "B, who has object 2?"], ["robot C has object 2"]),
        (["C, collect object 2", "Who has object 2?"], ["I am collecting object 2"]),
        (
            [READING, "Room 1 is clear", "What is left?"],
            ["object 1 is still to do. room 3 is still to do"],
        ),
        (["Put it down"], ["I am not carrying anything"]),
        (["Let's split up"], ["yes"]),
        (["D, where are you?", "Say again?"], ["I am at the goal"]),
        (["I meant object 2"], ["say again?"]),
        (["Object 2 is dangerous", "I meant object 3"], ["yes"]),
        (
            ["Object 2 is dangerous", "I meant object 3", "What is left?"],
            ["object 3 is still to do. room 1 is still to do. room 2 is still to do"],
        ),
        (["You were wrong"], ["sorry"]),
        (["B, you were wrong about object 2"], ["sorry. I am sensing object 2"]),
        (["I am stuck"], ["after you"] * 3),
        (["Good job"], ["thanks"]),
        (["Thanks"], ["no worries"]),
        (["Sorry"], ["no worries"]),
        (["Hello"], ["hello"]),
        (["We should hurry"], ["yes"]),
        (["one sec"], ["yes"]),
        (["B, do you trust me?"], ["I trust you"]),
        (["Come here"], ["yes"]),
        (["Follow me"], ["yes"]),
        (["Collect object 3"], ["yes. I am collecting object 3"]),
        (
            ["Object 1 weighs 5", "Collect object 1"],
            ["I can't help with object 1: it is too heavy"],
        ),
        (["B, follow me", "B, sense room 1"], ["yes"]),
        (["Sense room 1. Sense room 2"], ["yes. I am sensing room 1", "yes. I am sensing room 2"]),
    ],
    ids=lambda value: " ".join(value)[:60],
)
def test_each_thing_said_gets_its_answer(said, answers):
    table = at_ease()
    for text in said[:-1]:
        table.ask(text, seconds=1)
    assert sorted(replies(table, said[-1])) == answers


@pytest.mark.parametrize("strategy", ["tempdiv", "bayes"])
def test_a_split_is_taken_as_it_is_given(strategy):
    table = Table([strategy] * 2, **SCENE)
    table.say("Let's split up. Sense room 3. I am sensing room 1")
    rooms = set()
    for _ in range(18):
        table.wait(1)
        rooms |= {table.session.scenario.map.room_at(*table.place(name)) for name in "BC"}
    assert 3 in rooms
    assert 1 not in rooms
    assert len([m for _, m in table.heard(cnl.Yes) if m.to == "A"]) == 1


@pytest.mark.parametrize("address", ["", "B, "])
@pytest.mark.parametrize("is_lifted", [False, True])
def test_a_slip_in_an_order_is_undone(address, is_lifted):
    table = at_ease(communication_radius=None)
    table.ask(f"{address}collect object 2")
    if is_lifted:
        table.until(lambda: any(robot.carrying for robot in table.session.state("A").robots))
    table.ask("I meant object 3")
    table.until(lambda: table.is_collected(3))
    table.wait(15)
    assert not table.is_collected(2)
    assert len({robot for robot, _ in table.heard(cnl.Yes)}) == 1


def test_an_order_that_is_done_at_once_is_still_taken_by_one_robot():
    table = Table(["bayes"] * 4, **SCENE)
    table.ask("Sense room 4", seconds=1)
    table.wait(4)
    assert len([m for _, m in table.heard(cnl.Yes) if m.to == "A"]) == 1


def test_a_slip_in_a_call_for_help_is_undone():
    table = at_ease()
    table.ask("I need 1 more robot to help carry object 2")
    assert replies(table, "I meant object 1") == ["I can help with object 1"]
    assert len({robot for robot, _ in table.heard(cnl.OfferHelp)}) == 1


@pytest.mark.parametrize("options", [{}, {"memory": 16}])
def test_a_slip_in_a_verdict_calls_off_the_fetching(options):
    scene = SCENE | {"scripted_objects.2.verdicts": {"B": "benign"}, "communication_radius": None}
    table = Table([{"controller": "tempdiv", "options": options}], **scene)
    table.ask("I sensed object 2 as dangerous (99% sure)")
    table.until(lambda: ("B", cnl.Status("collecting", 2)) in table.heard())
    table.ask("I meant object 3")
    table.until(lambda: table.is_collected(3))
    table.wait(30)
    assert not table.is_collected(2)


def test_a_load_is_put_down_when_asked_and_nobody_snatches_it_up():
    table = Table(["tempdiv"] * 2, starts=[(-5, 5), (-6.3, 7), (-6, 6)], **SCENE)
    table.until(lambda: any(robot.carrying for robot in table.session.state("A").robots))
    table.ask("Put it down", seconds=20)
    assert [(e.fell, e.collected) for e in table.unloads() if e.object == 2] == [(False, False)]


def test_a_robot_that_was_wrong_thinks_again():
    scene = SCENE | {"sensor_accuracy": [0.8, 0.8]}
    bayes = {"controller": "tempdiv", "options": {"fusion": "bayes"}}
    table = Table([bayes], starts=[(-5, 5), (-6.3, 7)], **scene)
    table.until(lambda: table.session.state("B").me.carrying)
    assert table.ask("You were wrong")[:2] == [cnl.Sorry(to="A"), cnl.Belief(2, 36, to="A")]
    table.wait(20)
    assert not table.is_collected(2)


def test_ready_ends_a_wait():
    table = at_ease(1)
    table.ask("B, go to room 2", seconds=1)
    table.ask("stop", seconds=1)
    stopped_at = table.place("B")
    table.wait(2)
    assert table.place("B") == stopped_at
    table.ask("I am ready", seconds=1)
    assert table.place("B") != stopped_at


def test_one_robot_comes_to_a_person_who_is_stuck_alone():
    table = at_ease(2, starts=[(0, 0), (3, 0), (3, 1)])
    assert replies(table, "I am stuck") == ["I am on my way"]


def test_under_a_limited_view_an_object_is_looked_for_where_it_is_said_to_be():
    table = at_ease(1, view_radius=3)
    assert replies(table, "B, collect object 3") == [
        "I can't help with object 3: I don't know that object"
    ]
    table.ask("Object 3 is in room 3. B, collect object 3")
    table.until(lambda: table.is_collected(3))


def test_a_robot_waits_for_one_who_is_on_the_way():
    table = Table(["bayes"], starts=[(3, 3), (6.3, 7)], **SCENE | {"communication_radius": None})
    table.until(lambda: table.heard(cnl.NeedHelp), seconds=90)
    assert cnl.AcceptHelp(1, to="A") in table.ask("omw")
    for _ in range(2):
        table.wait(20)
        table.say("omw")
    table.do(GoTo(5.5, 5.5))
    table.until(lambda: table.session.state("B").me.carrying == 1, seconds=10)
    assert not table.heard(cnl.Release)
