"""Where play is found, whose is taken, and who is left out."""

import json
import shutil
import sqlite3
import tracemalloc
from contextlib import closing
from zipfile import ZipFile

import pytest

from teamcollab.learning import demonstrations
from teamcollab.protocol import InputError, Say
from teamcollab.recording import redact
from teamcollab.studies.database import database_url, open_engine
from teamcollab.studies.export import export_study
from tests.released.archives import CHATTER, WHOLE, unpack

PAIR = [(0, 0), (-1, 0)]
GONE, STAYED = "P-XGW4D-7Z3UG", "P-8KXQW-Z443Y"


@pytest.fixture
def study(tmp_path):
    """The release's: two groups of two, with tutorials. Its recordings are of format 1."""
    return unpack("study", tmp_path)


def change(study, statement):
    with closing(sqlite3.connect(study / "data" / "studies.sqlite")) as database, database:
        database.execute(statement)


def exported(study, name):
    engine = open_engine(database_url(None, study / "data"))
    export_study(engine, None, study / "data" / "recordings", study / name)
    engine.dispose()
    return study / name


def people(found):
    return {each.participant for each in found.episodes}


def test_a_data_folder_and_its_export_leave_out_the_same_people(study):
    change(study, f"update participants set withdrawn_at = ended_at where id = '{GONE}'")
    change(study, "update groups set excluded = 'a pilot' where number = 2")
    data, export = study / "data", exported(study, "now.zip")
    counts = {"seats of people who withdrew": 2, "seats of excluded people": 2}
    for sources, tutorials in (data, 6), (export, 0), ([export, data / "recordings"], 6):
        found = demonstrations(sources)
        assert (people(found), len(found)) == ({STAYED}, 2)
        assert found.left_out == counts | ({"tutorial sessions": tutorials} if tutorials else {})
    kept = people(demonstrations(export, include=["excluded", "redacted"], conditions="Main"))
    assert (len(kept), GONE in kept) == (3, False)


@pytest.mark.acceptance
def test_an_older_export_does_not_bring_back_someone_who_withdrew(study):
    before = exported(study, "before")
    change(study, f"update participants set withdrawn_at = ended_at where id = '{GONE}'")
    after = exported(study, "after.zip")
    assert GONE in people(demonstrations(before, robots="A"))
    for sources in [before, after], [after, before]:
        assert GONE not in people(demonstrations(sources, robots="A"))


def dry_run(game, folder):
    """The least of an export that demonstrations need, with the id of any dry run's first round."""
    folder.mkdir(parents=True)
    (folder / "export.json").write_text(json.dumps({"format": 1, "simulated": True}))
    (folder / "seats.csv").write_text("session_id,robot,participant_id\n")
    (folder / "sessions.csv").write_text("session_id,condition\nsimulated-00001-01,main\n")
    with ZipFile(folder / "recordings.zip", "w") as archive:
        archive.write(game.saved(), "simulated-00001-01.jsonl")
    return folder


def test_two_dry_runs_both_count_and_a_zip_of_one_does_not(play, tmp_path):
    runs = []
    for steps in 1, 2:
        game = play(PAIR[:1])
        game.do(4 * steps)
        runs.append(dry_run(game, tmp_path / "runs" / str(steps)))
    zipped = shutil.make_archive(tmp_path / "two", "zip", tmp_path / "runs", "2")
    assert [each.steps for each in demonstrations([*runs, zipped]).episodes] == [1, 2]
    with pytest.raises(InputError, match=r"1 is an export, which is read only if you name it"):
        demonstrations(tmp_path / "runs")
    with pytest.raises(InputError, match="give the export that it came in"):
        demonstrations(runs[0] / "recordings.zip")


def test_a_copy_of_a_recording_counts_once_and_a_namesake_counts_too(play, tmp_path):
    for folder, steps in ("a", 1), ("b", 2):
        game = play(PAIR[:1])
        game.do(4 * steps)
        shutil.copytree(game.saved(f"{folder}/play.jsonl").parent, tmp_path / "copies" / folder)
    assert [each.steps for each in demonstrations(tmp_path).episodes] == [1, 2]


def test_an_export_of_the_release_needs_its_recordings_beside_it(study):
    with pytest.raises(InputError, match=r"export holds no recordings; .* data folder"):
        demonstrations(study / "export")
    copies = shutil.copytree(study / "data" / "recordings", study / "copies")
    found = demonstrations([study / "export", copies], robots="a")
    assert (GONE in people(found), found.left_out) == (True, {"tutorial sessions": 6})


def test_a_study_is_refused_without_the_database_that_says_who_withdrew(study):
    (study / "data" / "studies.sqlite").unlink()
    with pytest.raises(InputError, match=r"who withdrew is not known; .* --database"):
        demonstrations(study / "data")


def test_a_recording_alone_shows_a_withdrawal_or_a_redaction(play, tmp_path):
    game = play([*PAIR, (1, 0)])
    game.do(4, B=Say("um, yes"))
    redact(game.saved(), tmp_path / "once.jsonl", ["A"], withdrawn=True)
    redact(tmp_path / "once.jsonl", tmp_path / "twice.jsonl")
    found = demonstrations(tmp_path / "twice.jsonl")
    assert [each.robot for each in found.episodes] == ["C"]
    assert found.left_out == {
        "seats of people who withdrew": 1,
        "seats of people whose words were redacted": 1,
    }
    found = demonstrations(tmp_path / "twice.jsonl", include="redacted")
    assert [each.robot for each in found.episodes] == ["B", "C"]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"who": "tempdiv"}, "who: these sessions have no 'tempdiv': choose from people"),
        ({"robots": ["A", "F"]}, "robots: these sessions have no 'F': choose from A, B"),
        ({"phases": "repair"}, "no 'repair': they belong to no study"),
        ({"condition": "x"}, "unknown key 'condition': did you mean 'conditions'"),
        ({"include": "withdrawn"}, "include.0: "),
        ({"reward": "teem"}, "no reward is called 'teem'"),
        ({"out": "play.npz"}, "play.npz: end the name in .demos"),
    ],
)
def test_a_wrong_choice_says_what_there_is(play, choice, cause):
    game = play(PAIR)
    game.do(4)
    with pytest.raises(InputError, match=cause):
        demonstrations(game.saved(), **choice)


def test_mixed_scenarios_name_both_files_and_can_be_chosen_among(play, tmp_path):
    for name, robots in ("one", PAIR), ("two", PAIR[:1]):
        game = play(robots, name=name)
        game.do(4)
        game.saved(f"{name}.jsonl")
    with pytest.raises(InputError, match=r"two.jsonl: .*one.jsonl.*2 robots .* has 1 and 1"):
        demonstrations(tmp_path, out=tmp_path / "mixed.demos")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["one.jsonl", "two.jsonl"]
    assert len(demonstrations(tmp_path, scenarios="two")) == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"x":5.0', '"x":-5.0', r"line \d+: .*; --skip-damaged"),
        ('"x":5.0', '"x":NaN', r"line \d+: .*finite.*; --skip-damaged"),
        ('"record":"poses"}', '"record":"po', r"line \d+ is not JSON.*; --skip-damaged"),
        ('{"format":2', '{"format":99', "has recording format 99"),
    ],
)
def test_a_damaged_recording_is_named_with_the_cause(play, tmp_path, old, new, cause):
    game = play(PAIR)
    game.go("A", 5, 0)
    good = game.saved()
    (tmp_path / "bad.jsonl").write_text(good.read_text("utf-8").replace(old, new), "utf-8")
    (tmp_path / "journal.jsonl").write_text('{"seed": 1}\n')
    with pytest.raises(InputError, match=f"bad.jsonl: {cause}"):
        demonstrations(tmp_path)
    if "skip" in cause:
        found = demonstrations(tmp_path, skip_damaged=True)
        assert found.left_out == {"damaged recordings": 1, "files that are no recordings": 1}


def test_a_recording_that_was_cut_off_counts_as_far_as_it_got(play):
    game = play(PAIR)
    game.do(50)
    path = game.saved()
    path.write_text("".join(game.lines[:-3])[:-9], "utf-8")
    found = demonstrations(path, robots="A")
    assert (found.steps, found.episodes[0].ended_by) == (5, None)
    assert found.warnings == [f"{path} has no end, and counts as far as it got"]


@pytest.mark.acceptance
def test_every_released_recording_gives_demonstrations(tmp_path):
    folder = unpack("sessions", tmp_path) / "recordings"
    for name in [*WHOLE, *CHATTER, "live"]:
        for movement in "discrete", "targets":
            found = demonstrations(folder / f"{name}.jsonl", {"movement": movement}, who="everyone")
            assert sum(len(each.actions) for each in found) == found.steps


@pytest.mark.acceptance
def test_memory_does_not_grow_with_the_pictures(play, tmp_path):
    game = play(PAIR[:1], duration_s=30)
    game.do(600)
    for copy in range(4):
        game.saved(f"{copy}.jsonl")
    demonstrations(tmp_path / "0.jsonl", {"observation": "camera", "period": 200})
    tracemalloc.start()
    found = demonstrations(tmp_path, {"observation": "camera", "period": 1})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < found[0].observations.nbytes / 2
