import pytest

from teamcollab.server.lifecycle import Conflict, SessionChange, Status
from teamcollab.server.sessions.clock import Timetable, next_due


def test_late_ticks_do_not_delay_the_ones_after_them():
    due = 0.0
    for tick in range(1200):
        due = next_due(due, now=due + (0.3 if tick % 100 == 0 else 0.004))
    assert due == pytest.approx(60)


def test_a_long_stall_is_not_made_up_for():
    assert next_due(10, now=70.01) == pytest.approx(70.05)


def test_a_stall_keeps_a_session_in_its_phase():
    assert next_due(10.015, now=70) == pytest.approx(70.015)


def test_sessions_share_a_phase_in_tens_and_a_gap_is_filled_first():
    timetable = Timetable()
    assert [timetable.take() for _ in range(25)] == [0] * 10 + [4] * 10 + [2] * 5
    timetable.give_back(4)
    assert timetable.take() == 4


@pytest.mark.parametrize("change", SessionChange)
@pytest.mark.parametrize("status", [Status.FINISHED, Status.INTERRUPTED])
def test_nothing_revives_a_session_that_is_over(change, status):
    with pytest.raises(Conflict, match=status):
        change.applied_to(status)
