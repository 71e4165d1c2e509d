import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from teamcollab.experiments.papers.teamcollab.published import STRATEGIES


def test_an_unknown_paper_is_refused(teamcollab):
    assert "did you mean 'teamcollab'" in teamcollab("reproduce teamcolab").refusal()


@pytest.mark.acceptance
def test_the_papers_figure_and_table_stand_beside_ours(teamcollab):
    done = teamcollab("reproduce teamcollab --sessions 1 --seed 13 --out out --json")
    data = json.loads(done.out)
    assert (done.code, data["exceptions"]) == (0, [])
    assert list(data["table_2"]) == ["paper-slow", "paper"]
    rows = {row["team"]: row for row in data["table_2"]["paper"]}
    assert list(rows) == ["oracle", *STRATEGIES, "bayes", "grab"]
    assert [team for team in rows if rows[team]["privileged"]] == ["oracle"]
    oracle, tempdiv = rows["oracle"], rows["tempdiv"]
    assert tempdiv["paper"]["tqw"] == 0.354
    assert tempdiv["difference"] == pytest.approx(1 - tempdiv["tqw"])
    assert tempdiv["distance_gain"] == pytest.approx(tempdiv["distance_m"] / oracle["distance_m"])
    assert len(data["figure_3"]) == 2 * 6 * 4
    verdicts = {on["verdict"] for each in data["findings"] for on in each["scenarios"].values()}
    assert verdicts == {"undecided"}, "one session proves nothing"
    assert "oracle (privileged)" in ElementTree.parse("out/figure-3.svg").getroot().itertext()
    assert "577.77" in Path("out/report.html").read_text()

    again = teamcollab("reproduce teamcollab --sessions 1 --seed 13 --out out")
    assert "the journal has 12 of 12" in again.err
    assert "in the paper" in again.out


@pytest.mark.acceptance
def test_the_whole_evaluation_runs_and_the_oracle_travels_least(teamcollab):
    done = teamcollab("reproduce teamcollab --json")
    data = json.loads(done.out)
    assert (done.code, data["sessions"], data["exceptions"]) == (0, 40, [])
    (travel,) = (each for each in data["findings"] if "travels less" in each["claim"])
    assert [on["verdict"] for on in travel["scenarios"].values()] == ["holds", "holds"]
