import asyncio
import time
from collections import Counter

import pytest

from teamcollab.protocol import TICK_S
from teamcollab.server.lifecycle import Conflict, SessionChange, Status
from teamcollab.server.sessions.clock import Clock, Timetable, next_due
from tests.server.player import eventually


def test_late_ticks_do_not_delay_the_ones_after_them():
    due = 0.0
    for tick in range(1200):
        due = next_due(due, now=due + (0.3 if tick % 100 == 0 else 0.004))
    assert due == pytest.approx(60)


def test_a_long_stall_is_not_made_up_for():
    assert next_due(10, now=70.01) == pytest.approx(70.05)


def test_a_stall_keeps_a_session_in_its_phase():
    assert next_due(10.015, now=70) == pytest.approx(70.015)


@pytest.fixture
async def start():
    """Starts a clock. All share a timetable."""
    timetable, clocks = Timetable(), []

    def start(tick):
        clocks.append(Clock(timetable))
        clocks[-1].start(tick)
        return clocks[-1]

    yield start
    for clock in clocks:
        clock.stop()


async def test_sessions_share_a_phase_in_twenties_and_a_gap_is_filled_first(start):
    rounds = [[]]

    def note(number):
        if not rounds[-1]:
            asyncio.get_running_loop().call_soon(rounds.append, [])
        rounds[-1].append(number)

    clocks = [start(lambda number=number: note(number)) for number in range(45)]
    clocks[22].stop()
    start(lambda: note(45))
    teams = [*range(20)], [20, 21, *range(23, 40), 45], [*range(40, 45)]
    await eventually(lambda: all(team in rounds for team in teams))


async def test_a_session_that_another_pauses_or_that_fails_costs_the_rest_no_tick(start, caplog):
    ticks = Counter()

    def fail():
        paused.stop()
        raise RuntimeError("broken")

    start(fail)
    paused = start(lambda: ticks.update("p"))
    start(lambda: ticks.update("r"))
    await eventually(lambda: ticks["r"] >= 2)
    assert ticks["p"] == 0
    assert "broken" in caplog.text


async def test_a_session_that_starts_during_a_stall_is_owed_no_earlier_ticks(start):
    ticks = Counter()
    start(lambda: ticks.update("e"))
    time.sleep(4 * TICK_S)  # noqa: ASYNC251
    start(lambda: ticks.update("l"))
    await eventually(lambda: ticks["l"])
    assert ticks["e"] >= ticks["l"] + 3


@pytest.mark.parametrize("change", SessionChange)
@pytest.mark.parametrize("status", [Status.FINISHED, Status.INTERRUPTED])
def test_nothing_revives_a_session_that_is_over(change, status):
    with pytest.raises(Conflict, match=status):
        change.applied_to(status)
