"""The example's analysis script."""

import csv
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from teamcollab.experiments.study_report.page import read_report
from tests.released.archives import rows
from tests.serving import TEAMCOLLAB, clean_environment
from tests.studies.report.invented import Invented

EXAMPLES = Path(__file__).parents[3] / "examples" / "studies"
EFFECT = "condition[T.apology]:phase[T.repair]"


@pytest.fixture
def analyse(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["analyse.py", *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / "analyse.py"), run_name="__main__")
        return capsys.readouterr().out

    return run


def term(printed, name):
    """Its coefficient, and the ends of its interval."""
    (line,) = (line.split() for line in printed.splitlines() if line.startswith(f"{name} "))
    return float(line[1]), float(line[-2]), float(line[-1])


def plant(export):
    """People differ. The mistake costs them 2 points, and an apology gives 1.5 back."""
    sessions = {row["session_id"]: row for row in rows(export / "sessions.csv")}
    answers, noise = rows(export / "survey_answers.csv"), Random(0)
    for row in answers:
        if row["survey"] == "trust":
            met = sessions[row["session_id"]]
            level = Random(met["group_id"]).uniform(4.5, 6) - 2 * (met["phase"] != "reliable")
            level += 1.5 * ((met["condition"], met["phase"]) == ("apology", "repair"))
            value = round(level + noise.uniform(-1, 1))
            row["value"] = 8 - value if row["question"].endswith("_reversed") else value
    with (export / "survey_answers.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, answers[0])
        writer.writeheader()
        writer.writerows(answers)


def assert_recovered(analyse, export):
    plant(export)
    printed = analyse(export)
    assert "trust ~ condition * phase, with a random intercept" in printed
    effect, low, _ = term(printed, EFFECT)
    assert (effect, low > 0.5) == (pytest.approx(1.5, abs=0.4), True)
    assert term(printed, "phase[T.mistake]")[0] == pytest.approx(-2, abs=0.4)
    assert term(printed, "condition[T.apology]:phase[T.mistake]")[0] == pytest.approx(0, abs=0.4)
    # The script and the report score the survey each in its own way.
    survey = next(each for each in read_report(export).sections if each.title == "Survey trust")
    first = survey.blocks[0].measures[0].estimates()["none", "reliable"]
    assert term(printed, "Intercept")[0] == pytest.approx(first.mean, abs=0.001)


def test_it_recovers_a_planted_effect_and_says_when_data_are_too_few(analyse, tmp_path):
    data = Invented(EXAMPLES / "repair.yaml")
    for number in range(20):
        data.group("apology" if number % 2 else "none", f"p{number}")
        if number == 3:
            with pytest.raises(SystemExit, match="Too little data: each needs 3 groups"):
                analyse(data.write(tmp_path / "export"))
    assert_recovered(analyse, data.write(tmp_path / "export"))
    assert (tmp_path / "trust.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(SystemExit, match="Choose from: trust, "):
        analyse(tmp_path / "export", "trsut")


def dry_run(name, participants, out):
    command = [TEAMCOLLAB, "study", "simulate", EXAMPLES / f"{name}.yaml", "--out", out]
    subprocess.run(
        [*command, f"--participants={participants}"], check=True, env=clean_environment()
    )
    return out


@pytest.mark.acceptance
@pytest.mark.timeout(900)
def test_it_fits_a_dry_run_and_recovers_an_effect_planted_in_it(analyse, tmp_path):
    export = dry_run("repair", 16, tmp_path / "export")
    printed = analyse(export)
    assert printed.startswith("SIMULATED")
    assert EFFECT in printed
    assert_recovered(analyse, export)


@pytest.mark.acceptance
@pytest.mark.timeout(900)
@pytest.mark.parametrize(("study", "outcome"), [("blocks", "elapsed_s"), ("wizard", "trust")])
def test_it_serves_the_other_examples(analyse, tmp_path, study, outcome):
    printed = analyse(dry_run(study, 6, tmp_path / "export"), outcome)
    assert f"6 groups\n{outcome} ~ condition, " in printed
