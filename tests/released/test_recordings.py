"""If one of these fails, leave the fixtures be, and see "Changing the code" in recordings.md."""

import json
from dataclasses import replace
from random import Random

import pytest

from teamcollab import cnl
from teamcollab.protocol import Say
from teamcollab.protocol.words import catalogue
from teamcollab.recording import format_1, read_recording, redact, verify
from teamcollab.recording.stored_fields import stored
from teamcollab.recording.tables.plain import export_recordings
from teamcollab.recording.tables.sheets import inert
from teamcollab.session import Session
from teamcollab.session.rebuilding import Rebuild
from teamcollab.tasks.hazards.task import Hazards
from teamcollab.world import shipped
from teamcollab.world.installed import find_rules
from teamcollab.world.radio import speech
from tests.recording.sample import as_lines
from tests.released.archives import CHATTER, WHOLE, assert_same_cells, rows
from tests.session.bench import registry_with, run

TALKATIVE = [*CHATTER, "live"]
TAUGHT = {
    "where is 7": cnl.AskStatus(),
    "on my way, Zoë": cnl.Yes(),
    "I'm stuck": cnl.Wait(),
    "how good is your sensor": cnl.AskStatus(),
}
FORGOTTEN = "b, box seven ISN'T safe!"


def records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def outcome(path):
    verification = verify(path)
    return verification.outcome if verification.outcome == "match" else verification


@pytest.fixture
def changed_language(monkeypatch):
    """A later version, whose parser has learned some phrases and whose wording is another."""

    def decode(text):
        if text in TAUGHT:
            return (TAUGHT[text],)
        return None if text == FORGOTTEN else cnl.decode(text)

    def encode(messages):
        return cnl.encode(messages).replace("Object", "Box number")

    monkeypatch.setattr(cnl.PLAIN, "decode", decode)
    monkeypatch.setattr(cnl.PLAIN, "encode", encode)
    monkeypatch.setitem(catalogue._read("refusal"), "not_understood", "Pardon?")
    monkeypatch.setitem(catalogue._read("refusal"), "no_route", "No way through.")
    speech.interpret.cache_clear()
    yield
    speech.interpret.cache_clear()


def test_the_fixtures_cover_the_released_scenarios_and_codecs(recording):
    headers = [records(recording(name))[0] for name in WHOLE]
    scenarios = {header["scenario"]["name"] for header in headers}
    assert len(scenarios) == 7
    assert scenarios <= set(shipped())
    assert len({header["scenario"]["codec"] for header in headers}) == 4
    assert {header["format"] for header in headers} == {1}


@pytest.mark.parametrize("name", [*WHOLE, *TALKATIVE])
def test_a_released_recording_verifies_to_its_own_state_hash(recording, name):
    result = records(recording(name))[-1]["result"]
    verification = verify(recording(name))
    assert verification.outcome == "match", verification.detail
    assert result["state_hash"] in verification.detail


def test_released_recordings_export_the_same_cells(sessions, tmp_path):
    export_recordings([sessions / "recordings"], tmp_path / "export", 5)
    assert_same_cells(sessions / "export", tmp_path / "export")


@pytest.mark.parametrize("name", TALKATIVE)
def test_it_verifies_and_redacts_alike_after_the_language_has_changed(
    recording, name, request, tmp_path
):
    redact(recording(name), tmp_path / "before.jsonl")
    assert outcome(tmp_path / "before.jsonl") == "match"
    assert "Zoë" not in (tmp_path / "before.jsonl").read_text("utf-8")
    request.getfixturevalue("changed_language")
    assert outcome(recording(name)) == "match"
    redact(recording(name), tmp_path / "after.jsonl")
    assert outcome(tmp_path / "after.jsonl") == "match"
    assert "Zoë" not in (tmp_path / "after.jsonl").read_text("utf-8")


def typed_in(path):
    actions = (record.get("action", {}) for record in records(path))
    return {action["text"] for action in actions if action.get("type") == "say"}


@pytest.mark.parametrize("name", TALKATIVE)
def test_its_words_are_exported_and_redaction_leaves_only_canonical_ones(recording, name, tmp_path):
    export_recordings([recording(name)], tmp_path / "export", 5)
    sent, refused = (
        rows(tmp_path / "export" / f"{t}.csv") for t in ("messages", "refused_messages")
    )
    assert {row["typed"] for row in sent + refused} <= set(map(inert, typed_in(recording(name))))
    assert {row["text"] for row in sent if row["typed"] == FORGOTTEN} <= {
        "B, object 7 is dangerous"
    }
    assert all(row["typed"] == row["text"] for row in sent if row["free_text"] == "True")

    redact(recording(name), copy := tmp_path / "copy.jsonl")
    for text in typed_in(copy):
        assert not text.strip("█ \n") or cnl.encode(cnl.decode(text)) == text
    assert replace(read_recording(copy).result, state_hash="") == replace(
        read_recording(recording(name)).result, state_hash=""
    )


def test_redaction_does_not_make_an_edited_recording_verify(recording, tmp_path):
    lines = records(recording("live"))
    _edit("action.text", "where is 8")(next(filter(_is("say", text="where is 7"), lines)))
    (tmp_path / "edited.jsonl").write_text("".join(as_lines(lines)))
    redact(tmp_path / "edited.jsonl", tmp_path / "copy.jsonl")
    assert verify(tmp_path / "copy.jsonl").outcome == "mismatch"
    assert "where is 8" not in (tmp_path / "copy.jsonl").read_text("utf-8")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", CHATTER)
def test_it_verifies_whatever_its_phrases_have_come_to_mean(recording, name, seed, monkeypatch):
    def decode(text):
        others = [(cnl.Yes(),), (cnl.AskObject(7),), (cnl.Wait(), cnl.No())]
        return Random(f"{seed} {text}").choice([cnl.decode(text), *others])

    monkeypatch.setattr(cnl.PLAIN, "decode", decode)
    monkeypatch.setattr(format_1, "interpret", speech.interpret.__wrapped__)
    assert outcome(recording(name)) == "match"


def test_what_was_sent_is_replayed_without_the_parser(recording, monkeypatch):
    monkeypatch.setattr(cnl.PLAIN, "decode", None)
    monkeypatch.setattr(format_1, "interpret", None)
    speech.interpret.cache_clear()
    assert outcome(recording("pair")) == outcome(recording("limited-view")) == "match"


def test_a_later_version_of_the_rules_leaves_the_released_one_running(recording, monkeypatch):
    released = find_rules(1, "hazards")
    later = replace(released, number=1000, replan_ticks=7)
    monkeypatch.setattr(Hazards, "versions", (released, later))
    path = recording("quick")
    assert outcome(path) == "match"
    header = read_recording(path).header
    assert Session(header.scenario, "1", list(header.seats.values())).world.rules == later

    monkeypatch.setattr(Hazards, "versions", (replace(later, number=1),))
    assert verify(path).outcome == "mismatch"


@pytest.mark.parametrize("name", [*TALKATIVE, "pair"])
def test_cut_anywhere_it_is_played_on_in_a_changed_language(
    recording, name, tmp_path, changed_language
):
    whole, path = recording(name).read_bytes(), tmp_path / "cut.jsonl"
    registry = registry_with(lambda *_: [Say("where is 7")])
    registry.add("chatterer.py:Chatterer", registry.get("scripted"))
    for cut in Random(name).sample(range(whole.index(b"\n") + 1, len(whole) - 2000), 3):
        path.write_bytes(whole[:cut])
        more = []
        rebuild = Rebuild(path, more.append, registry=registry)
        list(rebuild.lines())
        rebuild.session.wake()
        run(rebuild.session, 25).stop()
        path.write_bytes(whole[: cut - len(rebuild.torn)] + "".join(more).encode())
        assert outcome(path) == "match", cut
        assert stored(read_recording(path).result) == stored(rebuild.session.result())


def _is(kind, **fields):
    def test(record):
        inner = record.get("event") or record.get("action") or {}
        return kind in (record["record"], inner.get("type")) and fields.items() <= inner.items()

    return test


def _edit(path, value):
    def change(record):
        *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
        for part in parents:
            record = record[part]
        assert record[last] != value
        record[last] = value

    return change


DANGEROUS = "Object 3 is dangerous"


@pytest.mark.parametrize(
    ("name", "where", "change"),
    [
        ("live", _is("go_to"), _edit("action.x", 1.25)),
        ("live", _is("say", text=DANGEROUS), _edit("action.text", "Object 4 is dangerous")),
        ("live", _is("say", text="where is 7"), _edit("action.text", "where is 8")),
        ("live", _is("poses"), _edit("poses.0.0", 9.001)),
        ("live", _is("said", text=DANGEROUS), _edit("event.messages.0.verdict", "benign")),
        ("live", _is("said", text=DANGEROUS), _edit("event.text", "Object 4 is dangerous")),
        ("live", _is("heard", text=DANGEROUS), _edit("event.messages.0.object", 4)),
        ("live", _is("heard", text=DANGEROUS), _edit("event.text", "Object 3 is splendid!")),
        ("live", _is("refused", code="not_carrying"), _edit("event.code", "busy")),
        ("live", _is("refused", code="too_fast"), _edit("event.code", "too_long")),
        ("live", _is("refused", code="too_fast"), _edit("event.code", "not_understood")),
        ("live", _is("result"), _edit("result.characters", 1)),
        ("live", _is("result"), lambda record: record["result"].pop("tqw")),
        ("live", _is("result"), lambda record: record["result"].update(bonus=1)),
        (
            "chatter-templates",
            _is("said", text=DANGEROUS),
            _edit("event.messages.0.object", 4),
        ),
        (
            "chatter-templates",
            _is("refused", code="not_understood"),
            _edit("event.code", "too_long"),
        ),
        ("chatter-commlang", _is("refused", code="no_code"), _edit("event.code", "too_long")),
        ("chatter-commlang", _is("said", text=DANGEROUS), _edit("event.messages.0.object", 4)),
        ("chatter-commlang", _is("said", text=DANGEROUS), _edit("event.text", "Hello")),
        ("chatter-commlang", _is("said", text=DANGEROUS), _edit("event.text", "Object 3 is safe")),
        ("chatter-commlang", _is("heard"), _edit("event.air", "A")),
        (
            "chatter-learned",
            _is("refused", code="unknown_object", action="say"),
            _edit("event.code", "no_code"),
        ),
    ],
)
def test_an_edited_fact_is_a_mismatch(recording, tmp_path, name, where, change):
    lines = records(recording(name))
    change(next(filter(where, lines)))
    (tmp_path / "edited.jsonl").write_text("".join(as_lines(lines)))
    assert verify(tmp_path / "edited.jsonl").outcome == "mismatch"
