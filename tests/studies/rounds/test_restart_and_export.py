"""One study that meets every mishap, on each database, and what its export then says."""

import asyncio
import json
import secrets
import signal
import subprocess
from zipfile import ZipFile

import pytest

from teamcollab.learning import demonstrations
from teamcollab.recording.tables.bundle import Bundle
from teamcollab.studies import tables
from teamcollab.studies.definition import Bonus
from teamcollab.studies.export.bonuses import BONUS_LIST, earned, write_bonus_list
from tests.recording.tables.reading import Export
from tests.serving import TEAMCOLLAB, clean_environment
from tests.studies.lab import eventually
from tests.studies.rounds.studies import (
    FREEZING,
    STUDIES,
    begin,
    done,
    downloaded,
    learner,
    probing,
    shown,
    until,
)

STUDY = probing(FREEZING) | {
    "dropouts": {"grace_s": 2, "policy": "replace", "controller": "idle"},
    "surveys": {"each_round": ["after.json"]},
    "bonus": {"per_round": 2},
}


@pytest.fixture
def studies():
    return {"mishaps": STUDY}


@pytest.fixture
def lab(start_lab, database, studies):
    return start_lab(database=database, **studies)


# The stock client does not always close a connection whose server was killed.
@pytest.mark.filterwarnings("ignore:.*Connection.__del__:pytest.PytestUnraisableExceptionWarning")
@pytest.mark.acceptance
async def test_a_round_survives_a_crash_and_its_export_tells_all(lab, visit, database, tmp_path):
    a, b, session = await begin(lab, visit, "mishaps")
    probe = await shown(a, "probe")
    await a.do("probe", {"id": probe["id"], "answers": {"mood": "well"}})
    await b.do("probe", {"id": probe["id"], "answers": {"mood": "badly", "why": "b's secret"}})

    lab.server.stop(signal.SIGKILL)
    lab.server.start_again()
    for tab in (a, b):
        await (await tab.open()).join_round()
    assert (await shown(a, "probe"))["answers"] == {"mood": "well"}
    assert b.step["round"]["probe"] is None
    assert (await until(lab, session, lambda info: info["holds"] == ["probe"]))["tick"] == 10
    await a.do("attention", {"hidden": True, "idle": False})
    await a.do("probe", {"id": probe["id"], "answers": {"why": "=1+1"}})
    await b.player.act("say", text="my name is b's secret")
    await a.player.act("sense")
    await eventually(lambda: lab.rows(tables.attention, hidden=True))
    await a.player.state_after(10)
    await a.do("attention", {"hidden": False, "idle": True})
    await b.do("withdraw")
    await until(lab, session, lambda info: info["seats"][1]["controller"] == "idle")

    during = await downloaded(lab, "mishaps", tmp_path / "during")
    assert during.values("sessions", "status") == [("unfinished",)]
    assert "identities" not in during

    await a.player.act("pick_up", object=1)
    await a.player.event("picked_up")
    await a.player.act("put_down")
    await a.player.event("unloaded")
    await a.walk()
    link = lab.post("mishaps/preview").json()["url"]
    await (await visit("mishaps", "viewer", preview=link.partition("preview=")[2])).take_step()
    waiting = await visit("mishaps", secrets.token_hex(12))
    await waiting.take_step()

    command = [TEAMCOLLAB, "export", "--data", lab.server.data, "--database", database]
    check_export(await asyncio.to_thread(run, command, tmp_path / "after"), a.id, b.id, waiting.id)
    assert not any(b"secret" in p.read_bytes() for p in (tmp_path / "during").iterdir())
    with ZipFile(tmp_path / "during" / "recordings.zip") as packed:
        assert [b"secret" in packed.read(name) for name in packed.namelist()] == [False]
    for source in (tmp_path / "during", lab.server.data):
        play = await asyncio.to_thread(demonstrations, source, database=database)
        assert {(each.robot, each.participant) for each in play.episodes} == {("A", a.id)}
        assert play.left_out["seats of people who withdrew"] == 1


@pytest.mark.acceptance
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    "studies", [{name: STUDIES[name] for name in ("practice", "replace", "pause")}]
)
async def test_a_tutorial_a_stand_in_and_a_pause_outlast_a_restart(lab, visit):
    pupil, _ = await learner(visit, "practice", "newcomer")
    await pupil.player.act("say", text="hello")
    await pupil.until(lambda: done(pupil) == ["talk"])
    token = pupil.step["token"]
    stays, replaced, helped = await begin(lab, visit, "replace")
    waits, awaited, paused = await begin(lab, visit, "pause")
    await replaced.close()
    await awaited.close()
    await until(lab, helped, lambda info: info["seats"][1]["controller"] == "bayes")
    await shown(waits, "waiting_for_teammate_s")

    lab.server.stop()
    lab.server.start_again()
    assert (await (await pupil.open()).sees("tutorial"))["token"] == token
    await pupil.sit_down(token)
    await until(lab, {"id": token.partition("_")[0]}, lambda info: info["status"] == "running")
    await pupil.player.act("finish", vote=True)
    await pupil.sees("tutorial", passed=True)

    await (await stays.open()).join_round()
    await until(lab, helped, lambda info: info["status"] == "running")
    await replaced.open()
    await until(lab, helped, lambda info: info["seats"][1]["kind"] == "human")
    assert (await (await replaced.join_round()).act("sense"))["ok"]

    await (await waits.open()).join_round()
    lab.server.command(paused, "resume")
    await until(lab, paused, lambda info: info["holds"] == ["dropout"])
    await (await awaited.open()).join_round()
    await until(lab, paused, lambda info: info["status"] == "running")


def run(command, out):
    subprocess.run([*command, "--out", out], check=True, env=clean_environment())
    return Export(out).check()


def check_export(export, a, b, waiting):
    assert set(export.values("participants", "participant_id", "outcome", "bonus")) == {
        (a, "completed", 0.67),
        (b, "withdrew", export.one("participants", participant_id=b)["bonus"]),
        (waiting, None, 0),
    }
    ids = dict(export.values("identities", "participant_id", "recruitment_id"))
    assert ids.keys() == {a, waiting}
    holders = [p.name for p in export.folder.iterdir() if ids[a].encode() in p.read_bytes()]
    assert sorted(holders) == ["identities.csv", BONUS_LIST]
    assert (export.folder / BONUS_LIST).read_text() == f"{ids[a]},0.67\n"
    assert export.values("probe_answers", "participant_id", "question", "value", "tick") == [
        (a, "mood", "well", 10),
        (a, "why", "'=1+1", 10),
    ]
    session_id = export.one("sessions", status="finished")["session_id"]
    assert export.values("survey_answers", "participant_id", "value", "session_id") == [
        (a, "4", session_id)
    ]
    assert {row["question"] for row in export["questions"]} == {"fun", "mood", "why"}
    assert export.values("messages", "participant_id", "text") == [(b, None)]
    assert export.values("control", "participant_id", "controller", robot="B")[-2:] == [
        (b, None),
        (None, "idle"),
    ]
    seat = export.one("seats", participant_id=a)
    assert 0.5 <= seat["hidden_s"] < seat["person_s"] - seat["idle_s"] < seat["person_s"]
    assert seat["mean_delay_ms"] > 0
    decided = export.one("decisions", participant_id=a, object=1)
    assert (decided["own_verdict"], decided["choice"], decided["round"]) == ("benign", "collect", 1)
    frozen = json.loads((export.folder / "study.json").read_text())
    assert frozen["definitions"]["1"]["definition"]["bonus"]["per_round"] == 2


@pytest.mark.acceptance
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_sessions_that_cannot_be_rebuilt_or_read_are_marked(lab, visit, tmp_path):
    *_, broken = await begin(lab, visit, "mishaps")
    *_, lost = await begin(lab, visit, "mishaps")
    lab.server.stop()
    recording = lab.server.recording(broken)
    recording.write_text(recording.read_text().replace('"rules":1,', '"rules":0,', 1))
    lab.server.recording(lost).unlink()
    lab.server.start_again()
    await eventually(lambda: len(lab.rows(tables.sessions, ending="interrupted")) == 2)
    export = await downloaded(lab, "mishaps", tmp_path / "out")
    statuses = dict(export.values("sessions", "session_id", "status"))
    assert (statuses[broken["id"]], statuses[lost["id"]]) == ("interrupted", "damaged")
    assert export.where("trajectories", session_id=broken["id"])


def test_a_bonus_adds_up_rounds_half_up_and_stops_at_its_cap():
    assert earned(Bonus(per_round=1, per_lobby_minute=0.1), [0.5, 0.125], 120) == 0.83
    assert earned(Bonus(per_round=3, max=2), [1, 1], 0) == 2


def test_an_id_from_an_edited_link_cannot_add_to_the_bonus_list(tmp_path):
    bundle, honest = Bundle(None, tmp_path), "a" * 24
    write_bonus_list(bundle, {honest: 1.5, f"{'b' * 24},99\n{honest}": 1, "c" * 24: 0})
    assert (tmp_path / BONUS_LIST).read_bytes() == f"{honest},1.50\n".encode()
    assert "not Prolific's: 1" in bundle.warnings[0]
