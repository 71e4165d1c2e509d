import pytest

from teamcollab import cnl
from tests.controllers.partner.conduct.bench import Bench, hazards
from tests.controllers.transcripts import Transcript

LEVELS = ["nothing", "reason", "confidence", "evidence"]
GROUNDS = {
    "reason": cnl.Explain | cnl.Reason,
    "confidence": cnl.Belief | cnl.Confidence,
    "evidence": cnl.Reading | cnl.Source,
}


def game(task, level):
    options = {"explains": level, "initiative": "follows"}
    if task == "hazards":
        return hazards(options, communication_radius=None)
    return Bench(task, options)


def given(messages):
    return [
        level for level, kinds in GROUNDS.items() if any(isinstance(m, kinds) for m in messages)
    ]


def talk(bench):
    lines = (event.messages for event in bench.utterances())
    return [m for line in lines if not all(cnl.kind_of(m).routine for m in line) for m in line]


@pytest.mark.parametrize("task", ["hazards", "rescue", "blocks"])
@pytest.mark.parametrize("level", LEVELS)
def test_each_level_adds_its_own_grounds_unasked_and_to_why(task, level):
    bench, expected = game(task, level), LEVELS[1 : LEVELS.index(level) + 1]
    transcript = Transcript(bench.session)
    bench.until(lambda: bench.session.state("B").me.carrying, 120)
    assert given(talk(bench)) == expected
    assert {each.how[0] for each in bench.acts("explanation")} >= set(expected[-1:])
    assert transcript.faults() == []

    answer = bench.ask("B, why?", 1)
    if level == "nothing":
        assert cnl.Reason("withheld", to="A") in answer
        assert not bench.acts("explanation")
    else:
        assert given(answer) == expected


def test_its_evidence_is_what_its_sensor_read_and_its_confidence_follows_from_that():
    bench = game("hazards", "evidence")
    bench.until(lambda: bench.session.state("B").me.carrying)
    line = next(e.messages for e in bench.utterances() if cnl.Status("collecting", 1) in e.messages)
    reason, belief, reading = line[-3:]
    assert (reason, reading) == (cnl.Explain("likely_dangerous"), cnl.Reading(1, "dangerous", 99))
    assert belief.object == 1
    assert 90 <= belief.percent <= 99


def test_it_is_not_confident_of_hearsay_and_names_its_source():
    bench = game("rescue", "evidence")
    bench.say("Object 14 is a mild victim in the bedroom")
    bench.wait(1)
    answer = bench.ask("B, why object 14?")
    assert {cnl.Confidence("unsure", 14), cnl.Source(14, "A")} <= set(answer)
