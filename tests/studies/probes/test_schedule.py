"""Which probe falls due for whom, in real sessions that are played action by action."""

import json

from teamcollab.protocol import PickUp, PutDown, Say, Seat, Sense, Work
from teamcollab.protocol.acts import ACT
from teamcollab.protocol.reports import Note, Report
from teamcollab.recording.reader import checked_record
from teamcollab.session import Session
from teamcollab.studies.probes import Probe, ProbeSchedule
from teamcollab.studies.probes.wording import worded
from teamcollab.world import build_scenario
from tests.studies.rounds.studies import ROUND
from tests.studies.rounds.test_any_task import YARD

REVEALING = ROUND["set"] | {"robots": 3, "feedback": "on_collect", "goal_radius": 3, "reach": 5}
REVEALING["scripted_robots"] = {"A": {"position": [0, 0]}}
FAR_APART = YARD | {
    "robots": 2,
    "view_radius": 2,
    "map": {"width": 8, "height": 8, "rooms": [{"x": [-4, 4], "y": [2, 4], "name": "ward"}]},
    "things": [{"kind": "casualty", "at": [0, -2.5]}],
    "profiles": {"A": {"starts_in": "ward"}, "B": {"sight": 10}},
    "reach": 5,
}


class Round:
    """People play A, and any others that are named. Each keyword is a probe's trigger."""

    def __init__(self, /, settings=REVEALING, people="A", **triggers):
        scenario, self.lines, self.dues = build_scenario(settings), [], []
        self.people = list(people)
        self.probes = [
            Probe.checked({"name": name, "questions": {"q": "Well?"}} | trigger, name)
            for name, trigger in triggers.items()
        ]
        seats = [Seat(kind="human" if r in people else "remote") for r in scenario.robot_names]
        self.session = Session(scenario, "1", seats, write=self.lines.append)
        self.schedule = ProbeSchedule.following(self.session, self.probes, self.people)

    def do(self, robot, *actions):
        for action in actions:
            self.session.submit(robot, Say(text=action) if isinstance(action, str) else action)
            self.wait(6)
        return self

    def note(self, robot, kind, **data):
        self.session.keep_report(robot, Report(notes=[Note(kind=kind, data=data)]))
        return self.wait(1)

    def wait(self, ticks):
        for _ in range(ticks):
            self.session.step()
            self.dues += self.schedule.due(self.session.tick)
        return self

    def asked(self, *fields):
        return [(due.probe.name, *(getattr(due, each) for each in fields)) for due in self.dues]

    def texts(self):
        return [worded(due, self.session.world.words).questions[0].text for due in self.dues]


def test_a_reveal_is_compared_with_advice_and_with_the_persons_own_reading():
    reveal = {"on": "revealed", "questions": {"q": "Object {object} was {verdict}"}}
    game = Round(
        misled=reveal | {"contradicts": "advice"},
        misled_by_c=reveal | {"contradicts": "advice", "by": "C"},
        borne_out=reveal | {"confirms": "advice"},
        surprised=reveal | {"contradicts": "own reading", "object": 2},
        harmless=reveal | {"where": {"dangerous": False}},
    )
    game.do("B", "Object 1 is benign. Object 2 is benign", "Object 2 is dangerous")
    game.do("A", Sense(), PickUp(object=1), PutDown(), PickUp(object=2), PutDown())
    assert game.asked("object", "trigger_by") == [
        ("misled", 1, "B"),
        ("borne_out", 2, "B"),
        ("surprised", 2, "A"),
    ]
    assert game.texts()[0] == "Object 1 was dangerous"


def test_by_says_whose_deed_counts_for_each_person():
    whose = ("self", "teammate", "ai", "human", "c", "anyone")
    game = Round(people="AB", **{by: {"on": "asked_for_help", "by": by} for by in whose})
    game.do("B", "I need help")
    assert game.asked("robot") == [
        ("self", "B"),
        ("teammate", "A"),
        ("human", "A"),
        ("anyone", "A"),
        ("anyone", "B"),
    ]
    game.dues.clear()
    game.do("C", "I need help")
    assert game.asked("robot") == [
        ("teammate", "B"),
        *((by, r) for by in ("ai", "c") for r in "AB"),
    ]


def test_what_a_stand_in_does_with_someones_robot_is_not_theirs():
    game = Round(people="AB", own={"on": "sensed", "limit": 1}, ai={"on": "sensed", "by": "ai"})
    game.session.hand_over("A", Seat(kind="remote"))
    game.do("A", Sense())
    assert set(game.asked("robot")) == {("ai", "B")}


def test_messages_are_told_apart_by_kind_and_field():
    game = Round(
        anything={"on": "heard", "limit": 9},
        warned={"on": "heard", "message": "claim", "where": {"verdict": "Dangerous"}},
        sure={"on": "advised", "where": {"confidence": {"min": 80}}},
        thanked={"on": "said", "message": ["thanks", "praise"]},
    )
    game.do("B", "Object 1 is benign. Object 2 is dangerous", "nice weather we have", "Thanks")
    game.do("B", "Object 3 is 90% likely to be dangerous").do("A", "Thanks")
    assert [each for each in game.asked("object") if each[0] != "anything"] == [
        ("warned", 2),
        ("sure", 3),
        ("thanked", None),
    ]
    heard = [due.heard for due in game.dues if due.probe.name == "anything"]
    assert len(heard) == 4
    assert heard[1] == "nice weather we have"


def test_an_act_asks_whoever_it_was_meant_for_and_a_note_everyone():
    game = Round(
        people="AB",
        witness={"on": "repair", "where": {"how": "promise"}},
        all={"on": "repair", "everyone": True},
        plan={"note": "plan", "where": {"next.goal": ["fetch", "rest"], "tries": 2}},
    )
    game.note("C", ACT, act="repair", to="B", how=["apologise", "promise"])
    game.note("C", "plan", next={"goal": "search"}, tries=2)
    game.note("C", "plan", next={"goal": "fetch"}, tries=2.0, object=3)
    assert game.asked("robot", "object", "trigger_by") == [
        ("witness", "B", None, "C"),
        *(("all", robot, None, "C") for robot in "AB"),
        *(("plan", robot, 3, "C") for robot in "AB"),
    ]


def test_a_question_tells_no_more_of_a_thing_than_the_person_knows():
    asking = {"by": "teammate", "questions": {"q": "{kind} {object}"}}
    game = Round(
        FAR_APART,
        unseen=asking | {"on": "worked", "kind": "casualty"},
        misreported=asking | {"on": "picked_up", "kind": "patient"},
        marked={"event": "flare up", "kind": "patient", "questions": asking["questions"]},
    )
    game.do("B", Work(object=1), "Object 1 is a casualty in room 1", PickUp(object=1))
    world = game.session.world
    world.mark("Flare_up", world.things[0])
    game.session.follow(None, world.out[-1:])
    assert game.wait(1).texts() == ["object (one that you have not seen)", *["casualty 1"] * 2]


def test_the_recording_alone_gives_the_same_probes_and_the_delay_that_is_left():
    game = Round(
        now={"on": "sensed", "limit": 2}, soon={"note": "n", "after_s": 1}, at={"at_s": 0.1}
    )
    game.session.set_presence("A", "disconnected")
    game.do("A", Sense()).session.set_presence("A", "connected")
    game.do("A", Sense()).note("B", "n").wait(5)
    assert game.asked("trigger_tick") == [("at", 2), ("now", 6), ("now", 6)]

    past = [checked_record(0, json.loads(line)) for line in game.lines[1:]]
    recalled = ProbeSchedule.following(game.session, game.probes, game.people, past)
    assert recalled.due(game.session.tick) == game.dues
    assert recalled.due(31) == []
    assert [(due.probe.name, due.trigger_tick, due.tick) for due in recalled.due(32)] == [
        ("soon", 12, 32)
    ]
    assert [due.is_missed for due in game.schedule.due(20, is_over=True)] == [True]
