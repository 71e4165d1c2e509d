import json
from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from teamcollab.protocol import Drive, Finish, GoTo, Seat, Sense, Welcome, to_wire
from teamcollab.recording.records import ActionRecord, to_record
from teamcollab.world import draw_scene, load_scenario
from tests.session.bench import registry_with, run, start
from tests.world.yard import Game

SEED = "5ec2e75ec2e75ec2e75ec2e75ec2e700"
STATE_KEYS = {"tick", "status", "epoch", "last_n", "me", "robots", "name", "x", "y", "heading"}
OWN_KEYS = {"carrying", "strength", "handling", "destination", "hearers", "in_goal", "voted"}


def received(session, ticks, robot="A"):
    """All that a seat is sent over some ticks, as it goes on the wire."""
    states = [to_wire(run(session, 10).state(robot)) for _ in range(ticks // 10)]
    welcome = to_wire(Welcome(1, robot, 0, session.public))
    return {"welcome": welcome, "states": states, "events": [*map(to_wire, session.logs[robot])]}


def keys(value):
    if isinstance(value, dict):
        return set(value) | keys(list(value.values()))
    return set().union(*map(keys, value)) if isinstance(value, list) else set()


def test_a_seat_is_sent_only_what_is_on_the_allow_list():
    scenario = load_scenario("paper", {"name": "betrayal", "description": "B lies"})
    seats = ["human", *["tempdiv"] * 4]
    session = start(*seats, scenario=scenario, seed=SEED, hide_seats=True, hide_scenario=True)
    session.hand_over("E", Seat(controller="tempfunc"))
    sent = received(session, 1200)
    assert keys(sent["states"]) == STATE_KEYS | OWN_KEYS
    unspoken = [event for event in sent["events"] if event["type"] != "heard"]
    assert {event["status"] for event in unspoken if "status" in event} >= {"carried", "collected"}
    assert keys(unspoken) <= {
        *("tick", "type", "object", "x", "y", "status", "robot", "vote"),
        *("benign_accuracy", "dangerous_accuracy"),
    }
    session.stop()
    everything = json.dumps([sent, to_wire(session.debrief())])
    for secret in (SEED, "betrayal", "B lies", "tempdiv", "tempfunc", "human", "scripted"):
        assert secret not in everything


def test_seats_and_the_scenario_are_named_unless_hidden():
    public = start("human", "idle").public
    assert (public.name, [(m.kind, m.controller) for m in public.team]) == (
        "custom",
        [("human", None), ("controller", "idle")],
    )


@pytest.mark.parametrize(
    "secret",
    [
        {"scripted_objects.3.weight": 2},
        {"scripted_objects.3.dangerous": False},
        {"scripted_objects.3.verdicts.B": "benign"},
        {"scripted_robots.B.benign_accuracy": 0.5},
    ],
    ids=str,
)
def test_what_a_teammate_senses_and_keeps_quiet_about_changes_nothing_that_a_seat_gets(secret):
    def play(changes):
        base = {
            "robots": 2,
            "scripted_objects.3": {"position": (5, 0), "weight": 1, "dangerous": True},
            "scripted_robots.B": {
                "position": (4, 0),
                "benign_accuracy": 1,
                "dangerous_accuracy": 1,
            },
        }
        session = start("human", "human", scenario=load_scenario("paper", base | changes))
        return received(run(session, A=GoTo(-7, 7), B=Sense()), 100), session.logs["B"]

    (plain, plain_teammate), (changed, changed_teammate) = play({}), play(secret)
    assert plain == changed
    assert plain_teammate != changed_teammate


def test_a_whole_missions_actions_tell_a_robot_that_senses_nothing_of_no_danger():
    lines, scenario = [], load_scenario("paper")
    session = run(start("human", *["tempdiv"] * 4, scenario=scenario, write=lines.append), 1600)
    script = defaultdict(lambda: defaultdict(list))
    for record in map(to_record, map(json.loads, lines)):
        if isinstance(record, ActionRecord):
            script[record.tick][record.robot].append(record.action)
    scene = draw_scene(scenario, "0")
    opposites = tuple(replace(box, dangerous=not box.dangerous) for box in scene.objects)
    flipped = Game(scenario, "0", replace(scene, objects=opposites))
    for tick in range(1600):
        flipped.do(**script[tick])
    assert (flipped.logs["A"], flipped.state("A")) == (session.logs["A"], session.state("A"))
    assert flipped.logs["B"] != session.logs["B"]
    assert flipped.world.task.score().benign_collected > 0


def test_under_a_limited_view_distant_play_changes_nothing_that_a_seat_gets():
    def play(actions):
        settings = {"robots": 2, "view_radius": 3, "scripted_robots.B.position": (9.5, 9.5)}
        session = start("human", "human", scenario=load_scenario("paper", settings))
        return received(run(session, A=Sense(), B=actions), 100)

    assert play(Drive(-0.3, -0.3)) == play(Sense())


def test_each_controller_draws_from_a_stream_of_its_own():
    draws = []
    registry = registry_with(lambda self, _: draws.append(self.rng.random()) or [Finish()])
    for seed in ("1", "1", "2"):
        run(start("scripted", "scripted", seed=seed, registry=registry))
    assert draws[:2] == draws[2:4]
    assert len({*draws, Random("1").random()}) == 5
