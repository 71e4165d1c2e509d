"""What the live path writes by hand must equal what the libraries would have written."""

from collections import defaultdict
from dataclasses import fields

import pytest
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from websockets.frames import Frame, Opcode

from teamcollab.protocol import Seat
from teamcollab.server import metrics
from teamcollab.server.payloads.sockets import SeatState
from teamcollab.server.sessions.state_text import StateTexts
from teamcollab.server.tallies import Distribution, Total
from teamcollab.server.transport.encoding import encode_text
from teamcollab.server.transport.frames import text_frame
from teamcollab.session import Session
from teamcollab.world import load_scenario
from teamcollab.world.nearby import nearby


def test_a_states_text_is_what_its_model_gives():
    values = defaultdict(set)
    for name, controller in ("paper", "bayes"), ("rescue", "partner"):
        scenario = load_scenario(name)
        seats = [Seat(kind="controller", controller=controller)] * scenario.robots
        session = Session(scenario, "1", seats)
        while session.tick < 200:
            session.step()
            if (tick := session.tick) % 7 != 1:
                continue
            texts, status = StateTexts(), "running" if tick % 2 else "paused"
            for index, robot in enumerate(session.seats):
                seen, near = session.state(robot), nearby(session.world, robot) if index else None
                counts = index, (tick - 1) or None, index or None, tick + 1, tick % 3
                state = SeatState(tick, seen.me, seen.robots, status, *counts, near)
                assert texts.of(state) == encode_text(state)
                for field in fields(state):
                    values[field.name].add(repr(getattr(state, field.name)))
    # A field that never varied, such as a new one, has not been put to the test.
    assert [name for name, seen in values.items() if len(seen) < 2] == []


@pytest.mark.parametrize("size", [1, 125, 126, 65535, 65536])
def test_a_text_frame_is_the_librarys(size):
    assert text_frame(b"a" * size) == Frame(Opcode.TEXT, b"a" * size).serialize(mask=False)


def test_tallies_read_as_prometheuss_own_metrics():
    assert metrics.REGISTRY  # Importing it switches off the `_created` series.
    ours, theirs, bounds = CollectorRegistry(), CollectorRegistry(), (0.25, 1)
    pairs = (
        (Total("a", "A", ours), Distribution("b", "B", bounds, ours)),
        (Counter("a", "A", registry=theirs), Histogram("b", "B", buckets=bounds, registry=theirs)),
    )
    for total, distribution in pairs:
        for value in 0, 0.25, 0.5, 1, 7:
            total.inc(3)
            distribution.observe(value)
    assert generate_latest(ours) == generate_latest(theirs)
