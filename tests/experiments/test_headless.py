import pytest

from teamcollab.experiments import run_session
from teamcollab.experiments.batches.play import play
from teamcollab.experiments.conditions import Trial, build_condition
from teamcollab.protocol import InputError, Seat
from teamcollab.recording import read_recording
from teamcollab.world import load_scenario


def test_timing_the_controllers_changes_neither_result_nor_recording(tmp_path):
    condition = build_condition("paper", "tempdiv", {"duration_s": 20})
    timed = play(Trial(condition, "3"), tmp_path / "timed.jsonl")
    plain = run_session(condition.scenario, "3", condition.seats, record=tmp_path / "plain.jsonl")
    assert timed.result == plain
    first, second = (read_recording(tmp_path / f"{name}.jsonl") for name in ("timed", "plain"))
    assert first.records == second.records
    times = timed.decisions["tempdiv"]
    assert times.calls == 5 * 20 * 5
    assert 0 < times.longest_s < times.total_s


def test_a_recording_path_that_is_taken_is_refused(tmp_path):
    (path := tmp_path / "taken.jsonl").write_text("mine")
    with pytest.raises(InputError, match="cannot write"):
        run_session(load_scenario("paper"), "0", [Seat(controller="idle")] * 5, record=path)
    assert path.read_text() == "mine"


def test_refused_seats_leave_no_empty_recording(tmp_path):
    with pytest.raises(InputError, match="human seat"):
        run_session(load_scenario("paper"), "0", [Seat(kind="human")] * 5, record=tmp_path / "a")
    assert list(tmp_path.iterdir()) == []
