from pathlib import Path
from random import Random

import pytest

from teamcollab.protocol import Drive, InputError, Say, Seat, Sense
from teamcollab.recording import read_recording, verify
from teamcollab.recording.records import EventRecord
from teamcollab.session.rebuilding import Rebuild
from teamcollab.world import load_scenario
from tests.session.bench import registry_with, run, start


def _take_notes(self, observation):
    self.note("thought", about="é ", odds=0.1)
    self.counts["calls"] += 1
    if observation.state.tick > 40:
        raise RuntimeError("lost my way")
    return [Say("hello")]


REGISTRY = registry_with(_take_notes)


@pytest.fixture(scope="module")
def whole():
    """A recording with every kind of line."""
    lines = []
    scenario = load_scenario("paper", {"robots": 4, "objects": 4, "chat": "free"})
    seats = "human", "remote", "bayes", "scripted"
    session = start(*seats, scenario=scenario, registry=REGISTRY, write=lines.append)
    session.set_role("B", "scout")
    session.set_presence("A", "connected")
    run(session, 25, A=Drive(0.3, 0.1), B=Say("naïve ☃"))
    session.announce("Half time")
    session.note_status("paused")
    session.note_status("running")
    session.set_presence("B", "abandoned")
    run(session, 25, A=Sense())
    session.hand_over("A", Seat(controller="tempdiv"))
    run(session, 25)
    session.stop()
    return "".join(lines).encode()


def rebuilt(path: Path):
    more = []
    rebuild = Rebuild(path, more.append, registry=REGISTRY)
    list(rebuild.lines())
    return rebuild, more


def test_a_recording_cut_anywhere_is_played_on_from_there_and_verifies(whole, tmp_path):
    path, ends = tmp_path / "cut.jsonl", [i + 1 for i, byte in enumerate(whole) if byte == 10]
    cuts = Random(0).sample(ends, 20) + Random(0).sample(range(ends[0], len(whole)), 20)
    for cut in [ends[0], *cuts, ends[-2], ends[-1] - 1, ends[-1]]:
        path.write_bytes(whole[:cut])
        before = read_recording(path).records[: whole[:cut].count(b"\n") - 1]
        rebuild, more = rebuilt(path)
        session = rebuild.session
        assert session.tick >= (before[-1].tick if before else 0)
        session.wake()
        run(session, 5).stop()

        path.write_bytes(whole[: cut - len(rebuild.torn)] + "".join(more).encode())
        assert verify(path).outcome == "match", cut
        after = read_recording(path)
        assert after.result == session.result()
        assert after.records[: len(before)] == before
        events = [record for record in after.records if isinstance(record, EventRecord)]
        for robot, log in session.logs.items():
            assert log == [record.event for record in events if robot in record.to]


def test_holders_counts_and_failures_come_back_and_a_failed_controller_stays_out(whole, tmp_path):
    path = tmp_path / "cut.jsonl"
    path.write_bytes(whole[: whole.index(b'"status":"stopped"')])
    rebuild, _ = rebuilt(path)
    session = rebuild.session
    session.wake()
    run(session, 8).stop()
    assert rebuild.abandoned == {"B"}
    assert (session.seats["A"].controller, session.seats["B"].role) == ("tempdiv", "scout")
    assert [error.message for error in session.errors] == ["RuntimeError: lost my way"]
    assert session.result().robots[3].counts == {"calls": 11}


def test_a_rebuilt_controller_is_first_shown_its_whole_log(tmp_path):
    shown, lines = [], []
    registry = registry_with(lambda _, seen: shown.append(seen.events) or [Say("hello")])
    first = run(start("scripted", registry=registry, write=lines.append), 40)
    (path := tmp_path / "cut.jsonl").write_text("".join(lines))
    shown.clear()
    rebuild = Rebuild(path, lines.append, registry=registry)
    list(rebuild.lines())
    assert shown == []
    rebuild.session.wake()
    run(rebuild.session)
    assert shown == [first.logs["A"]]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"vx":0.3', b'"vx":0.4', "poses.0.0 is .* but the re-run gives"),
        (b'"rules":', b'"rules":99', "rules version"),
        (b'"robot":"A","action"', b'"robot":"Z","action"', "no robot"),
        (b"Half time", b"\0\0\n\0", "not JSON"),
    ],
)
def test_a_recording_that_cannot_be_trusted_is_refused(whole, tmp_path, old, new, cause):
    (path := tmp_path / "changed.jsonl").write_bytes(whole.replace(old, new, 1))
    with pytest.raises(InputError, match=cause):
        rebuilt(path)


def test_a_controller_that_still_holds_a_seat_must_be_on_offer(whole, tmp_path):
    (path := tmp_path / "cut.jsonl").write_bytes(whole[: whole.index(b'"status":"stopped"')])
    with pytest.raises(InputError, match="no controller is called"):
        list(Rebuild(path, print).lines())
