import pytest

from teamcollab.controllers.perception import Camera
from teamcollab.protocol import Drive, Event, GoTo, PickUp, PutDown, Work, Worked
from teamcollab.protocol.user_input.yaml_files import parse_yaml
from teamcollab.recording import verify
from teamcollab.server.transport.numbering import Numbering
from tests.client.test_senses import distance
from tests.server.player import eventually
from tests.tasks.ward import EAST_DOOR, WARD

BLOCKED = {
    "robots": 1,
    "profiles": {},
    "kinds": {
        "crate": {"carry": True, "points": 1},
        "rock": {"shape": "rock", "colour": "red", "actions": {"clear": {"seconds": 0.3}}},
    },
    "things": [{"kind": "crate", "at": [5.5, 0]}, {"kind": "rock", "blocks": "east"}],
}


async def test_a_remote_seat_sees_an_obstacle_on_video_clears_it_and_completes(server, puppet):
    session = server.create(["remote"], parse_yaml(WARD, "ward") | BLOCKED)
    seat = await puppet(server.url, session["seats"][0], senses=("camera",))
    seat.orders.append(GoTo(*EAST_DOOR))
    await eventually(lambda: seat.seen and seat.me.x > 3 and not seat.me.destination)
    seat.orders.append(Drive(0, 0, 0))
    await eventually(lambda: seat.me.heading == pytest.approx(0, abs=0.01))
    camera, state = Camera(seat.link.welcome.scenario), seat.seen[-1].state
    bare = camera.render(state)
    camera.update(seat.events(Event))
    drawn = camera.render(state)
    assert distance(bare, drawn) > 10
    # Video is lossy, so an exact match was drawn on this side.
    await eventually(lambda: 0 < distance(seat.seen[-1].camera, drawn) < 5)

    numbers = {e.kind: e.object for e in seat.events(Event) if getattr(e, "kind", None)}
    seat.orders.append(Work(numbers["rock"]))
    await eventually(lambda: [event for event in seat.events(Worked) if event.done])
    seat.orders.append(GoTo(5.5, 0))
    await eventually(lambda: seat.me.x > 4.6)
    seat.orders.extend([PickUp(numbers["crate"])])
    await eventually(lambda: seat.me.carrying)
    seat.orders.append(GoTo(0, 0))
    await eventually(lambda: seat.me.in_goal)
    seat.orders.append(PutDown())
    ended = (await seat.playing).ended
    assert (ended.ended_by, ended.summary.quality) == ("complete", 1)
    assert verify(server.recording(session)).outcome == "match"


def test_a_drive_that_a_job_has_overtaken_does_not_break_it_off():
    numbering = Numbering()
    numbering.accept(Work(1), 5)
    assert [numbering.is_new(Drive(1, 0), n) for n in (4, 6)] == [False, True]
