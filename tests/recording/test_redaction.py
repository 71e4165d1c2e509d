import tracemalloc

import pytest

from teamcollab.protocol import InputError, Say
from teamcollab.protocol.reports import Note, Report
from teamcollab.recording import read_recording, redact, verify
from tests.recording.sample import FREE_TEXT, edit
from tests.session.bench import run, start
from tests.world.yard import yard


def test_redaction_can_be_limited_to_some_robots(lines, saved, tmp_path):
    source = saved(lines)
    assert redact(source, tmp_path / "a.jsonl", robots=["A"]) == 0
    assert (tmp_path / "a.jsonl").read_text("utf-8") == source.read_text("utf-8")
    assert redact(source, tmp_path / "b.jsonl", robots=["B"]) == 1
    assert FREE_TEXT not in (tmp_path / "b.jsonl").read_text("utf-8")


def test_redaction_blanks_free_text_keeps_sentences_and_still_verifies(lines, saved, tmp_path):
    source, copy = saved(lines), tmp_path / "copy.jsonl"
    assert redact(source, copy) == 1
    unquoted = source.read_text("utf-8").replace(f'{{"text":"B said {FREE_TEXT}"}}', "{}")
    assert unquoted.replace(FREE_TEXT, "█" * 14) == copy.read_text("utf-8")
    assert verify(copy) == verify(source)
    assert read_recording(copy).result == read_recording(source).result


@pytest.mark.parametrize("chat", ["templates", "free"])
def test_text_that_was_refused_is_blanked_too(chat, saved, tmp_path):
    lines, scenario = [], yard([(0, 0)], chat=chat, utterance_characters=100)
    session = start("human", scenario=scenario, write=lines.append)
    for text in ["secret " * 20, *["secret"] * 7, " "]:
        run(session, A=Say(text))
    session.stop()
    assert redact(saved(lines), tmp_path / "copy.jsonl") == 8
    assert b"secret" not in (tmp_path / "copy.jsonl").read_bytes()
    assert verify(tmp_path / "copy.jsonl").outcome == "match"


def test_free_text_is_blanked_even_if_the_language_has_since_learned_it(lines, saved, tmp_path):
    redact(saved("".join(lines).replace(FREE_TEXT, "good morning")), tmp_path / "copy.jsonl")
    assert b"good morning" not in (tmp_path / "copy.jsonl").read_bytes()


def test_a_label_can_be_erased(lines, saved):
    assert verify(saved(edit(lines, "header", "seats.A.label", None))).outcome == "match"


def test_redaction_overwrites_nothing(lines, saved):
    source = saved(lines)
    with pytest.raises(InputError, match="File exists"):
        redact(source, source)
    assert source.read_text("utf-8") == "".join(lines)


@pytest.mark.parametrize(
    "settings",
    [{}, {"chat": "free"}, {"chat": "free", "hearing": "one"}, {"codec": "commlang"}],
    ids=["templates", "free", "turns", "coded"],
)
def test_no_typed_word_survives_and_the_state_hash_stays(settings, saved, tmp_path):
    lines, copy = [], tmp_path / "copy.jsonl"
    session = start(
        "human", "remote", scenario=yard([(0, 0), (1, 0)], **settings), write=lines.append
    )
    for say in [
        Say("Hello"),
        Say("1 is DaNgErOuS"),
        Say("99 is DaNgErOuS"),
        Say("Object 1 is 73% likely to be dangerous"),
        Say("Yes", typed="quokka"),
        Say("quokka quokka", typed="Hello"),
        Say("B, I believe `quokka`"),
    ]:
        session.submit("A", say)
        run(session, 15, A=say)
    session.keep_rejection("A", Say("quokka?"), "not_understood", "Pardon?")
    session.keep_report("A", Report(notes=[Note(kind="prompt", data={"log": "quokka"})]))
    session.report_error("B", "KeyError: 'quokka'")
    session.stop()
    redact(source := saved(lines), copy, robots=["A"])
    left = copy.read_text("utf-8")
    assert ("quokka" in left, "DaNgErOuS" in left) == (False, False)
    assert "Object 1 is dangerous" in left
    assert verify(copy) == verify(source)
    assert verify(copy).outcome == "match"
    assert redact(copy, tmp_path / "again.jsonl") == 0


def test_notes_stay_where_their_controller_was_never_shown_the_words(saved, tmp_path):
    lines = []
    session = run(start("human", "remote", write=lines.append), A=Say("hi!"))
    session.keep_report("B", Report(notes=[Note(kind="trace", data={"plan": "greet"})]))
    assert redact(saved(lines), tmp_path / "copy.jsonl") == 1
    assert "greet" in (tmp_path / "copy.jsonl").read_text("utf-8")


def test_damage_at_the_end_leaves_no_part_of_a_copy(lines, saved, tmp_path):
    with pytest.raises(InputError, match=f"line {len(lines) + 1}"):
        redact(saved([*lines, "{}\n"]), copy := tmp_path / "copy.jsonl")
    assert not copy.exists()


def test_a_recording_ten_times_as_long_takes_no_more_memory(lines, saved, tmp_path):
    def peak_bytes(times):
        source = saved([lines[0], *lines[1:-1] * times, lines[-1]])
        tracemalloc.start()
        try:
            assert redact(source, tmp_path / f"copy-{times}.jsonl") == times
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak_bytes(1)  # The first builds the records' validators.
    assert peak_bytes(2) * 1.5 > peak_bytes(20)
