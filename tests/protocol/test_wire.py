import json

import numpy as np
import pytest

from teamcollab.protocol import (
    Drive,
    Finish,
    GoTo,
    Heard,
    InputError,
    PickUp,
    PutDown,
    Say,
    Sense,
    State,
    Welcome,
    from_wire,
    read_action,
    read_event,
    to_wire,
)
from tests.recording.sample import sample_lines


def sent(payload, **extra):
    return json.loads(json.dumps(to_wire(payload))) | extra


@pytest.mark.parametrize(
    "action",
    [Drive(1, -0.5, 3), GoTo(1, 2), Sense(), PickUp(7), PutDown(), Say("é"), Finish(vote=False)],
    ids=repr,
)
def test_an_action_survives_the_wire_with_its_number(action):
    assert read_action(sent(action, n=4)) == action


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "keys with their values"),
        ({}, "'type'"),
        ({"type": "fly"}, "'go_to'"),
        ({"type": "drive", "vx": 1}, "vy: is required"),
        ({"type": "drive", "vx": float("nan"), "vy": 0}, "vx: should be a finite number"),
        ({"type": "drive", "vx": True, "vy": 0}, "vx: should be a number"),
        ({"type": "go_to", "x": 10**400, "y": 0}, "x: should be"),
        ({"type": "pick_up", "object": 0}, "object: should be at least 1"),
        ({"type": "say", "text": "x" * 1001}, "at most 1000 characters"),
        ({"type": "say", "text": "\ud800"}, "text: should be text"),
        ({"type": "\ud800"}, "should be text|type"),
        ({"type": "finish", "vote": "no"}, "vote: should be true or false"),
    ],
    ids=range(12),
)
def test_a_malformed_action_is_refused_briefly_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_action(data)
    assert len(str(refusal.value).encode()) < 300


def test_all_that_a_seat_is_sent_survives_the_wire_and_a_newer_servers_additions():
    _, session = sample_lines()
    for event in session.logs["A"] + session.logs["B"]:
        assert read_event(sent(event, seq=1, novelty=1)) == event
    assert read_event({"type": "novelty", "tick": 0}) is None
    assert from_wire(State, sent(session.state("A"), novelty=1)) == session.state("A")
    welcome = sent(Welcome(1, "A", 0, session.public))
    scenario = welcome["scenario"]
    for part in (scenario, scenario["team"][0], scenario["map"], scenario["map"]["rooms"][0]):
        part["novelty"] = 1
    assert from_wire(Welcome, welcome).scenario == session.public


def test_a_speaker_is_called_from_on_the_wire():
    assert to_wire(Heard(1, "B", "Hello", ()))["from"] == "B"


def test_actions_take_what_numpy_computes():
    scores = np.array([0.1, 0.9], dtype=np.float32)
    assert read_action(sent(PickUp(scores.argmax()))) == PickUp(1)
    assert read_action(sent(Finish(scores.max() < 0.5))) == Finish(vote=False)
    assert read_action(sent(GoTo(np.float32(0.5), scores.argmax()))) == GoTo(0.5, 1)
    with pytest.raises(ValueError, match="valid integer"):
        PickUp(scores.max())
