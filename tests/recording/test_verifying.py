import json
import re

import pytest

from teamcollab.protocol import InputError
from teamcollab.recording import read_recording, verify
from teamcollab.world import load_scenario
from tests.recording.sample import as_lines, edit
from tests.session.bench import run, start


def test_a_recording_verifies_however_its_json_is_spelled(lines, saved):
    assert verify(saved(lines)).outcome == "match"
    reversed_keys = [json.loads(line, object_pairs_hook=lambda p: dict(p[::-1])) for line in lines]
    assert verify(saved(as_lines(reversed_keys))) == verify(saved(lines))
    assert verify(saved(re.sub(r"\.0\b", "", "".join(lines)))) == verify(saved(lines))


@pytest.mark.parametrize(("duration_s", "ended_by"), [(40, "timeout"), (100, "stopped")])
def test_a_team_of_programs_leaves_a_recording_that_verifies(saved, duration_s, ended_by):
    lines, scenario = [], load_scenario("quick", {"duration_s": duration_s})
    session = run(start("human", *["tempdiv"] * 4, scenario=scenario, write=lines.append), 801)
    session.stop()
    session.set_presence("A", "disconnected")
    assert read_recording(saved(lines)).result.ended_by == ended_by
    assert session.result().state_hash in verify(saved(lines)).detail


@pytest.mark.parametrize(
    ("kind", "path", "value"),
    [
        ("go_to", "action.x", 2.5001),
        ("go_to", "robot", "B"),
        ("go_to", "robot", "Z"),
        ("go_to", "tick", 7),
        ("go_to", "tick", 10**15),
        ("say", "action.text", "need help with 1"),
        ("say", "meaning.messages.0.to", "B"),
        ("say", "meaning.messages", []),
        ("say", "meaning.english", "Yes"),
        ("say", "meaning", None),
        ("said", "event.text", "Hello"),
        ("heard", "event.from", "Z"),
        ("heard", "to", ["A", "B"]),
        ("sensed", "event.readings.0.confidence", 51),
        ("poses", "poses.1.0", 1.501),
        ("poses", "in_view.0", "A"),
        ("scene", "objects.0.dangerous", False),
        ("hash", "hash", "0" * 32),
        ("result", "result.tqw", 0.5),
        ("result", "result.robots.1.controller", "human"),
        ("header", "seed", "2"),
        ("header", "scenario.max_speed", 1.1),
        ("header", "seats.A.role", "scout"),
        ("header", "hide_seats", True),
        ("control", "seat.controller", "tempdiv"),
        ("presence", "presence", "abandoned"),
        ("status", "status", "stopped"),
        ("announcement", "text", "Hurry"),
        ("error", "message", "fine"),
    ],
)
def test_an_edit_fails_to_verify_and_a_line_is_named(lines, saved, kind, path, value):
    verification = verify(saved(edit(lines, kind, path, value)))
    assert verification.outcome == "mismatch"
    assert verification.detail.startswith("line ")


def test_a_mismatch_names_the_value_and_what_it_should_be(lines, saved):
    detail = verify(saved(edit(lines, "result", "result.tqw", 0.5))).detail
    assert detail == f"line {len(lines)}: result.tqw is 0.5, but the re-run gives 1.0"


def test_a_refusal_is_compared_by_its_code_and_not_by_its_sentence(lines, saved):
    assert verify(saved(edit(lines, "refused", "event.message", "No."))).outcome == "match"
    assert verify(saved(edit(lines, "refused", "event.code", "no_code"))).outcome == "mismatch"


def test_no_line_but_a_note_or_a_rejection_can_be_deleted_or_repeated(lines, saved):
    lines = [line for line in lines if json.loads(line)["record"] not in ("note", "rejection")]
    for index in range(1, len(lines) - 1):
        assert verify(saved(lines[:index] + lines[index + 1 :])).outcome == "mismatch", index
    for index in range(len(lines)):
        assert verify(saved(lines[: index + 1] + lines[index:])).outcome == "mismatch", index


def test_an_action_slipped_in_before_a_stop_fails_to_verify(saved):
    lines = []
    start("human", write=lines.append).stop()
    stop = next(index for index, line in enumerate(lines) if '"status":"stopped"' in line)
    action = {"record": "action", "tick": 0, "robot": "A", "action": {"type": "sense"}}
    assert verify(saved([*lines[:stop], *as_lines([action]), *lines[stop:]])).outcome == "mismatch"


def test_a_cut_file_verifies_up_to_the_cut_and_says_so(lines, saved):
    whole = "".join(lines).encode()
    for end in range(len(lines[0]), len(whole) - 2, 211):
        verification = verify(saved(whole[:end]))
        assert verification.outcome == "match"
        assert "stops without a result" in verification.detail


@pytest.mark.parametrize(
    ("key", "advice"), [("rules", "rules version 99"), ("task", "task 99"), ("format", "upgrade")]
)
def test_another_version_of_the_rules_or_format_is_unverifiable(lines, saved, key, advice):
    verification = verify(saved(edit(lines, "header", key, 99)))
    assert verification.outcome == "unverifiable"
    assert advice in verification.detail


@pytest.mark.parametrize("key", ["pymunk", "platform"])
def test_other_physics_matters_only_where_it_could_explain_a_difference(lines, saved, key):
    foreign = edit(lines, "header", key, "other")
    assert verify(saved(foreign)).outcome == "match"
    assert verify(saved(edit(foreign, "poses", "poses.0.0", 2))).outcome == "unverifiable"
    assert verify(saved([*foreign[:5], "rubbish\n", *foreign[5:]])).outcome == "mismatch"


def test_a_file_that_is_no_recording_is_bad_input_not_a_mismatch(saved):
    with pytest.raises(InputError, match="not a TeamCollab recording"):
        verify(saved(b"name: paper\n"))
