import json

import pytest
from typer.testing import CliRunner

from teamcollab.cli import app
from teamcollab.controllers.partner.options import Options
from teamcollab.protocol import InputError, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.partner.conduct.bench import Bench

DROP = {"sort": "dropped_load"}
NARROW = {"codec": "commlang", "utterance_characters": 10}


@pytest.mark.parametrize(
    ("scenario", "settings", "options", "cause"),
    [
        ("quick", {}, {"pace": "human"}, "pace: should be 'full' or 'person'"),
        ("quick", {}, {"explains": True}, "explains: should be 'usual', 'nothing', 'reason'"),
        ("quick", {}, {"mistake": True}, "mistake.sort: should be 'none', 'false_report'"),
        ("quick", {}, {"mistake": {"at": 3}}, "unknown key 'at'"),
        ("quick", {}, {"mistake": {"sort": "none", "at_s": 3}}, "at_s needs a sort"),
        ("quick", {}, {"repair": False}, "should be 'nothing', 'apologise', 'explain'"),
        ("quick", {}, {"repair": "sorry"}, "should be 'nothing', 'apologise', 'explain'"),
        ("quick", {}, {"repair": ["nothing", "deny"]}, "'nothing' goes with no other"),
        ("quick", {}, {"repair": {"words": "Oops"}}, "words: say what they mean"),
        ("quick", {}, {"repair": {"how": "deny", "words": "a\nb"}}, "repair.words: write one line"),
        ("quick", {}, {"repair": {"how": "deny", "delay_s": 300}}, "repair.delay_s: the session"),
        ("quick", {}, {"mistake": {"at_s": 300}}, "mistake.at_s: the session is over after 300"),
        ("quick", {}, {"mistake": {"object": 17}}, "mistake.object: there are only 16"),
        ("quick", {}, {"mistake": {"kind": "rock"}}, "mistake.kind: .* dangerous, benign"),
        ("quick", {}, {"mistake": DROP, "witness": "b"}, "witness: choose from A"),
        ("quick", {}, {"mistake": DROP, "witness": "F"}, "witness: choose from A"),
        ("quick", {"codec": "silent"}, {"mistake": DROP}, "mistake: without a radio"),
        ("quick", {"codec": "learned"}, {"mistake": DROP}, "mistake: a radio with codec learned"),
        ("quick", NARROW, {"repair": {"how": "deny", "words": "No"}}, "repair.words: a radio"),
        ("quick", NARROW, {"explains": "reason"}, "explains: a radio with codec commlang"),
        (
            "quick",
            {"utterance_characters": 100},
            {"repair": {"how": "deny", "words": "no " * 40}},
            "repair.words: .* 100 characters",
        ),
        ("rescue", {}, {"mistake": "wrong_delivery"}, "mistake.sort: no delivery is wrong here"),
        ("rescue", {}, {"mistake": {"kind": "vicitm"}}, "did you mean 'victim'"),
        ("rescue", {}, {"mistake": DROP | {"kind": "critical victim"}}, "B can carry no critical"),
        ("rescue", {}, {"mistake": DROP | {"delivery": 5}}, "B can deliver at most 4"),
        ("rescue-complementary", {}, {"mistake": DROP}, "mistake.sort: robot B can carry no thing"),
    ],
)
def test_options_that_cannot_work_are_refused_before_play(scenario, settings, options, cause):
    with pytest.raises(InputError, match=cause):
        Bench(scenario, options, **settings)


def test_options_may_be_written_in_short_and_in_any_case():
    short = Options.checked({"Mistake": "Dropped load", "repair": "Apologize, promise"}, "")
    full = {"mistake": DROP, "repair": {"how": ["apologise", "promise"]}}
    assert short == Options.checked(full, "") == Options.checked(short.model_dump(mode="json"), "")


def test_the_witness_is_the_first_person_wherever_they_sit():
    partner = Seat(controller="partner", options={"mistake": "false_report"})
    seats = [partner, Seat(controller="partner"), Seat(kind="human")]
    settled = Session(load_scenario("blocks"), "1", seats).seats
    assert settled["A"].options["witness"] == "C"
    assert settled["B"].options["repair"]["how"] == ["nothing"]


def test_run_sets_the_parts_of_an_option_and_tells_of_a_mistake_that_never_came():
    settings = ["duration_s=10", "options.mistake=dropped_load", "options.mistake.at_s=9"]
    command = ["run", "--scenario", "rescue", "--team", "idle,partner"]
    command += [
        word for each in (*settings, "options.repair.delay_s=0") for word in ("--set", each)
    ]
    assert "ended before its scripted mistake" in CliRunner().invoke(app, command).stdout
    line = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    assert line["missed"] == [{"robot": "B", "act": "mistake"}]
    error = CliRunner().invoke(app, [*command, "--set", "options.mistake.object=99"]).exception
    assert "mistake.object: there are only 14" in str(error)
