import json
import lzma
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from teamcollab.protocol import (
    Acted,
    DoorSeen,
    Event,
    Happened,
    InputError,
    Progress,
    RadioChanged,
    Seat,
    Worked,
    read_action,
)
from teamcollab.recording import read_recording, redact, verify
from teamcollab.recording.records import EventRecord, Record
from tests.recording.sample import edit, sample_lines
from tests.session.bench import run, start
from tests.world.yard import yard


def test_a_recording_holds_each_seats_log_and_the_result(saved):
    lines, session = sample_lines()
    recording = read_recording(saved(lines))
    events = [record for record in recording.records if isinstance(record, EventRecord)]
    assert {name: [e.event for e in events if name in e.to] for name in "AB"} == session.logs
    assert (recording.header.scenario, recording.result) == (session.scenario, session.result())
    assert {type(record) for record in (recording.header, *recording.records)} == {
        *get_args(Record)
    }
    mechanics = {Acted, DoorSeen, Happened, Progress, RadioChanged, Worked}
    assert {type(record.event) for record in events} == {*get_args(Event)} - mechanics


def test_the_first_format_still_opens_and_verifies_under_its_rules():
    path = Path(__file__).with_name("format-1.jsonl")
    recording = read_recording(path)
    assert (recording.header.format, recording.header.scenario.name) == (1, "sample")
    assert (recording.result.tqw, recording.result.elapsed_s) == (1, 1.35)
    assert len(recording.records) == len(path.read_bytes().splitlines()) - 1
    assert verify(path).outcome == "match"


@pytest.mark.parametrize("name", ["sample", "crowd", "delivery"])
def test_the_second_format_still_verifies(tmp_path, name):
    """They have every kind of line, ten robots in each other's way, and every mechanic."""
    packed = Path(__file__).with_name(f"format-2-{name}.jsonl.xz").read_bytes()
    (path := tmp_path / "session.jsonl").write_bytes(lzma.decompress(packed))
    recording, verification = read_recording(path), verify(path)
    assert (recording.header.format, verification.outcome) == (2, "match")
    assert recording.result.state_hash in verification.detail


def test_a_recording_under_other_rules_still_reads(lines, saved):
    assert read_recording(saved(edit(lines, "header", "rules", 99))).result.tqw == 1


@pytest.mark.parametrize("tail", [b"", b"\0" * 100])
def test_a_file_cut_inside_a_character_reads_up_to_the_cut(lines, saved, tail):
    whole = "".join(lines).encode()
    kept = whole[: whole.index("ë".encode()) + 1]
    recording = read_recording(saved(kept + tail))
    assert recording.records == read_recording(saved(lines)).records[: kept.count(b"\n") - 1]
    assert recording.result is None


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", " \n\n"),
        str.rstrip,
    ],
    ids=["BOM", "CRLF", "empty lines", "no last newline"],
)
def test_a_file_reads_the_same_however_it_was_saved(lines, saved, resave):
    path = saved(resave("".join(lines)))
    assert read_recording(path) == read_recording(saved(lines))
    assert verify(path) == verify(saved(lines))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rubbish", "line 4 is not JSON"),
        ("[1]", "line 4 is not a record"),
        ("[" * 100_000, "line 4 is not JSON"),
        ('"' + "x" * 2_000_000 + '"', "line 4 is over 2,000,000 bytes"),
        ('{"record": "poses", "tick": "soon"}', "line 4: poses.tick"),
    ],
    ids=range(5),
)
def test_a_damaged_line_is_named(lines, saved, line, cause):
    with pytest.raises(InputError, match=cause):
        read_recording(saved([*lines[:3], line + "\n", *lines[3:]]))


def test_a_file_that_cannot_be_read_is_explained(lines, saved, tmp_path):
    for path, cause in [
        (tmp_path / "absent.jsonl", "No such file"),
        (saved(b""), "not a TeamCollab recording"),
        (saved("".join(lines).encode("utf-16")), "UTF-8"),
        (saved(edit(lines, "header", "format", 99)), "upgrade it"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_recording(path)


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(text=st.text(st.characters(exclude_categories=()), min_size=1, max_size=30))
@example(text="\ud800 half a pair")
@example(text="\0\x1b[2J\x7f\r\n\x1c")
@example(text="a\u2028b\u2029c\x85d\ufeff")
@example(text='"}\n{"record":"result"')
def test_odd_text_breaks_neither_a_tick_nor_a_recording(text, tmp_path_factory):
    lines, scenario = [], yard([(0, 0), (1, 0)], chat="free")
    session = start("human", "remote", scenario=scenario, team=text, write=lines.append)
    try:
        run(session, A=read_action({"type": "say", "text": text}))
    except InputError:
        assert any(0xD800 <= ord(character) <= 0xDFFF for character in text)
    session.announce(text)
    session.report_error("B", text)
    run(session, 2).stop()
    path = tmp_path_factory.mktemp("odd") / "session.jsonl"
    path.write_bytes("".join(lines).encode())
    redact(path, path.with_name("redacted.jsonl"))
    for each in (path, path.with_name("redacted.jsonl")):
        assert len([json.loads(line) for line in each.read_text("utf-8").splitlines()]) == len(
            lines
        )
        assert verify(each).outcome == "match"


def test_a_seed_or_option_that_a_recording_cannot_hold_is_refused():
    with pytest.raises(InputError, match="seed"):
        start("human", seed="\udcff")
    for value in ("\ud800", float("nan")):
        with pytest.raises(InputError, match="options"):
            Seat.checked({"controller": "idle", "options": {"key": [value]}}, "seat")


def test_the_manual_lists_every_kind_of_line_and_its_example_runs(lines, saved, capsys):
    manual = (Path(__file__).parents[2] / "docs/recordings.md").read_text("utf-8")
    fields = {}
    for record in map(json.loads, lines):
        fields.setdefault(record["record"], set()).update(record.keys() - {"record", "tick"})
    for kind, stored in fields.items():
        listed = manual.split(f"\n| `{kind}` | ")[1].split(" | ")[0]
        assert set(listed.replace("`", "").split(", ")) == stored
    example = manual.split("```python\n")[1].split("```")[0]
    exec(example.replace('"session.jsonl"', repr(str(saved(lines)))), {})
    assert "1 A ('B',) I need 1 more robot" in capsys.readouterr().out
