"""Exports of scenarios that declare kinds, and of users' tasks."""

import json

import pytest

from teamcollab.experiments import run_session
from teamcollab.protocol import Drive, PickUp, Work
from teamcollab.recording import redact, verify
from teamcollab.recording.tables.bundle import open_bundle
from teamcollab.recording.tables.plain import export_recordings
from teamcollab.recording.tables.session import SESSION_TABLES, tabulate
from teamcollab.recording.tables.so_far import Context, Person
from teamcollab.world import load_scenario
from tests.recording.tables.conftest import Scene
from tests.recording.tables.reading import Export
from tests.tasks.installing import fires_installed, tasks_installed
from tests.tasks.ward import ward

RESCUE = """
chat: free
kinds:
  victim: {}
  critical victim: {sort_of: victim, carry: anyone, points: 6, told_apart: {by: medic}}
  rock: {actions: {clear: {robots: 2, seconds: 1}}}
things:
  - {kind: critical victim, at: [7, 0]}
  - {kind: rock, blocks: east}
  - {kind: crate, at: [-7, 2]}
"""


class Ward(Scene):
    def __init__(self, folder, changes):
        super().__init__(folder, "AB", scenario=ward(changes))

    def number(self, kind):
        return next(t.number for t in self.session.world.things if t.start.kind == kind)


def exported(folder, *paths):
    export_recordings(paths or [folder / "runs"], folder / "out")
    return Export(folder / "out").check()


@pytest.fixture(scope="module")
def rescue(tmp_path_factory):
    game = Ward(tmp_path_factory.mktemp("rescue"), RESCUE)
    rock, victim = game.number("rock"), game.number("critical victim")
    game.go("A", 3.2, 0.4)
    game.do(5, A=Work(rock))
    game.say(A="The east is blocked by a rock. I need help to clear the rock")
    game.say(B=f"I can help with object {rock}")
    game.go("B", 3.3, -0.5)
    game.do(5, A=Work(rock))
    game.do(A=Drive(-0.1, 0))
    game.do(25, A=Work(rock))
    game.say(B="I found a victim in the west", A="B, get a critical victim from the east")
    game.say(B="I will get a victim", A="B, get a crate")
    game.say(B="my name is Ann Smith")
    game.go("B", 7, 0)
    game.say(B=f"Object {victim} is a victim in the east")
    game.deliver("B", victim)
    game.session.stop()
    return game, game.export()


def test_things_say_who_found_them_and_what_became_of_them(rescue):
    columns = "kind", "room_name", "fate", "fate_by", "fate_helpers", "jobs_done"
    export = rescue[1]
    assert sorted(export.values("things", *columns)) == [
        ("crate", "west", "resting", None, None, 0),
        ("critical victim", "east", "delivered", "B", None, 0),
        ("rock", "east", "removed", "A", "B", 1),
    ]
    victim, rock = (export.one("things", kind=kind) for kind in ("critical victim", "rock"))
    assert victim["first_seen_tick"] < rock["fate_tick"] < victim["first_named_tick"]
    assert (victim["identified_by"], victim["first_named_by"]) == ("A", "B")


def test_a_job_has_its_helpers_and_its_time(rescue):
    export = rescue[1]
    first, second = export.where("events", verb="clear")
    assert (first["event"], second["event"]) == ("job_broken_off", "job_done")
    assert (second["robot"], second["helpers"], second["kind"]) == ("A", "B", "rock")
    assert sum(job["tick"] - job["began_tick"] for job in (first, second)) == 20
    for row in export["trajectories"]:
        is_at_work = any(job["began_tick"] <= row["tick"] < job["tick"] for job in (first, second))
        assert bool(row["working"]) == (is_at_work and row["robot"] == "A")
    assert {"bay", "east", None} == {row["place"] for row in export["trajectories"]}


def test_reports_are_checked_and_requests_have_their_replies_and_deeds(rescue):
    export = rescue[1]
    judged = [row for row in export["statements"] if row["what_is_true"] is not None]
    assert [(row["kind"], row["what_is_true"]) for row in judged] == [
        ("blocked", True),
        ("found", False),
        ("found", True),
    ]
    assert export.values("orders", "kind", "what", "reply", "carried_out") == [
        ("need_help_to", "rock", "accepted", True),
        ("fetch", "critical victim", "accepted", True),
        ("fetch", "crate", None, False),
    ]


def test_scores_are_the_tasks_own_and_nothing_speaks_of_danger(rescue):
    export = rescue[1]
    assert export.values("sessions", "task", "measure_points") == [("delivery", 6)]
    assert export.one("sessions")["quality"] == pytest.approx(6 / 7)
    assert export.values("seats", "name", "measure_points") == [("Medic", 0), (None, 6)]
    assert export.columns["sessions", "measure_jobs_done"]["description"].startswith("Jobs done")
    assert not {"objects", "sensors", "readings", "decisions"} & export.keys()
    for path in export.folder.glob("*.csv"):
        assert "danger" not in path.read_text("utf-8").lower(), path.name


def test_free_text_goes_with_a_redaction_or_a_withdrawal(rescue, tmp_path):
    path = rescue[0].folder / "scene.jsonl"
    assert redact(path, tmp_path / "copy.jsonl") == 1
    assert verify(tmp_path / "copy.jsonl").outcome == "match"
    assert exported(tmp_path, tmp_path / "copy.jsonl")["things"][0]["kind"]
    with open_bundle(tmp_path / "study", SESSION_TABLES) as bundle:
        tabulate(path, Context("s", people={"B": Person("p", True)}), bundle.sheets, 10)
    assert "Ann Smith" in (rescue[1].folder / "messages.csv").read_text("utf-8")
    for table in [*tmp_path.glob("out/*"), *tmp_path.glob("study/*")]:
        assert "Ann Smith" not in table.read_text("utf-8")


def test_what_the_scenario_makes_happen_is_among_the_events(tmp_path):
    game = Ward(
        tmp_path,
        """
        kinds: {ice: {deadline_s: 0.5, expires_into: puddle}, puddle: {deadline_s: 0.5}}
        events:
          - {name: expired, at_s: 1, appear: ice, close: east, radio_fails_s: 1, announce: =1+1}
          - {at_s: 500, appear: crate}
        """.replace("\n        ", "\n"),
    )
    game.do(60)
    export = game.export()
    rows = [row for row in export["events"] if row["tick"] and not row["robot"]]
    assert [(row["event"], row["kind"] or row["door"] or row["text"]) for row in rows] == [
        ("scripted", "'=1+1"),
        ("announcement", "'=1+1"),
        ("door_closed", game.session.scenario.map.doors_called("east")[0].name),
        ("radio_failed", None),
        ("appeared", "ice"),
        ("expired", "ice"),
        ("changed", "puddle"),
        ("expired", "puddle"),
        ("radio_back", None),
        ("gone", "puddle"),
    ]
    columns = "kind", "final_kind", "appeared_tick", "fate"
    assert set(export.values("things", *columns)) == {
        ("crate", "crate", 0, "resting"),
        ("crate", "crate", None, "never_appeared"),
        ("ice", "puddle", 20, "expired"),
    }


def test_a_delivery_out_of_turn_is_told_from_one_in_turn(tmp_path):
    game = Ward(
        tmp_path,
        "{kinds: {sack: {carry: anyone}}, things: [{kind: crate, count: 2}, sack],"
        " order: [crate, crate], out_of_order: lost, feedback: end}",
    )
    for kind in ("sack", "crate"):
        game.go("A", *game.session.world.things[game.number(kind) - 1].position)
        game.deliver("A", game.number(kind))
    game.do(A=PickUp(1))
    export = game.export()
    delivered = export.values("things", "kind", "in_turn", fate="delivered")
    assert sorted(delivered) == [("crate", True), ("sack", False)]
    wanted = [json.loads(row["detail"])["wanted"] for row in export.where("events", event="score")]
    assert list(map(len, wanted)) == [2, 2, 1]


def test_tasks_mix_in_one_export_and_need_no_package(tmp_path):
    obstacle = {"kinds": {"log": {"actions": {"clear": {}}}}, "things": ["log"]}
    for name, changes in {"blocks": {}, "quick": obstacle}.items():
        run_session(load_scenario(name, changes), 0, "idle", record=tmp_path / f"runs/{name}.jsonl")
    with fires_installed(tmp_path / "site"):
        run_session("fires", 0, "idle", record=tmp_path / "runs/fires.jsonl")
    export = exported(tmp_path)
    assert export.values("sessions", "task", "tqw", "measure_points", "measure_standing") == [
        ("delivery", None, 0, None),
        ("fires", None, None, 16),
        ("hazards", 0, None, None),
    ]
    assert "Trees standing" in export.columns["sessions", "measure_standing"]["description"]
    assert export.values("things", "kind", session_id="quick") == [("log",)]
    assert export.values("events", "robot", session_id="fires", event="score")[0] == ("A",)
    assert export.manifest["warnings"] == []

    with tasks_installed(tmp_path / "site", fires="no_such_module:Fires"):
        again = exported(tmp_path)
    assert again["things"] == export["things"]
    assert "no_such_module" in again.manifest["warnings"][0]


def test_a_session_that_its_task_broke_is_marked(tmp_path):
    with tasks_installed(tmp_path / "site", unruly="tests.tasks.unruly:Unruly"):
        game = Ward(tmp_path, "{task: unruly, fault: step}")
        game.do(40)
    export = game.export()
    assert export.values("sessions", "status", "problem") == [
        ("failed", "ZeroDivisionError: broken")
    ]
    assert "its task raised" in export.manifest["warnings"][0]
