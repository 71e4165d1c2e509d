"""How a probe may be written, and what is refused before any scenario is read."""

import pytest

from teamcollab.protocol import InputError
from teamcollab.protocol.words import Words
from teamcollab.studies.probes import Due, Probe
from teamcollab.studies.probes.wording import worded
from tests.studies.rounds.studies import MOOD, SURE

EIGHT = {f"item{number}": f"Statement {number}" for number in range(8)}


def probe(**settings):
    return Probe.checked({"name": "p", "questions": [MOOD]} | settings, "probe")


def test_questions_share_the_probes_scale_unless_they_have_their_own():
    questions = {
        "Sure": "I am sure",
        "odds": {"text": "How likely?", "scale": [0, 100]},
        "side": {"text": "Which?", "choices": ["left", "right"]},
        "why": {"text": "Why?", "scale": None},
    }
    written = probe(on="Mistake Plain", scale=[1, 7], labels=["No", "Yes"], questions=questions)
    assert [(each.name, each.scale, each.labels, each.is_slider) for each in written.questions] == [
        ("Sure", (1, 7), ("No", "Yes"), False),
        ("odds", (0, 100), None, True),
        ("side", None, None, False),
        ("why", None, None, False),
    ]
    assert Probe.model_validate(written.model_dump(mode="json")) == written


def test_the_time_out_suits_the_questions_but_a_released_list_keeps_its_own():
    assert probe(at_s=5, scale=[1, 7], questions=EIGHT).timeout_s == 64
    assert probe(at_s=5, scale=[1, 7], questions=EIGHT, timeout_s=20).timeout_s == 20
    assert probe(at_s=5, questions=[MOOD | {"name": name} for name in "abcde"]).timeout_s == 20


def test_a_shipped_questionnaire_takes_the_studys_terms():
    trust = probe(on="repair", questions="Trust")
    assert Probe.model_validate(trust.model_dump(mode="json")) == trust
    shown = worded(Due("A", trust, 1, 0), Words({"teammate": "buddy"}))
    assert (len(shown.questions), shown.timeout_s) == (7, 56)
    assert shown.questions[0].text == "My buddies were good at this task."
    assert all(q.is_slider for q in probe(at_s=5, questions="workload", scale=[0, 100]).questions)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "either at_s"),
        ({"at_s": 5, "on": "sensed"}, "either at_s"),
        ({"at_s": 5, "questions": [SURE]}, "needs an event"),
        ({"at_s": [5, 5]}, "given twice"),
        ({"at_s": 5, "after_s": 2}, "after_s: it needs an event"),
        ({"on": "mistake_plane"}, "on: nothing is called 'mistake_plane': did you mean"),
        ({"on": "note"}, "write 'note: NAME'"),
        ({"on": "sensed", "questions": [MOOD, MOOD]}, "given twice"),
        ({"on": "sensed", "questions": [SURE | {"scale": [7, 1]}]}, "scale: write"),
        ({"on": "sensed", "questions": [MOOD | SURE]}, "not both"),
        ({"on": "sensed", "questions": {"a": "Well", "then": None}}, "comma needs quotes"),
        ({"on": "sensed", "questions": "trsut"}, "did you mean 'trust'"),
        (
            {"on": "sensed", "questions": dict.fromkeys("abcdefghijklmnopqrstu", "So?")},
            "at most 20",
        ),
        ({"on": "sensed", "scale": [0, 1000], "questions": EIGHT}, r"^probe: scale: write[^;]*$"),
        ({"on": "sensed", "labels": ["No", "Yes"]}, "labels: they name the ends"),
        ({"on": "sensed", "by": "ai", "questions": {"q": "{verdict}?"}}, "the person is shown"),
        ({"on": "delivered", "contradicts": "advice"}, "contradicts: it needs"),
        ({"on": "heard", "message": "need_hlep"}, "did you mean 'need_help'"),
        ({"on": "heard", "message": "claim", "where": {"verdcit": 1}}, "did you mean 'verdict'"),
        ({"on": "radio", "by": "ai"}, "by: it needs"),
    ],
)
def test_a_probe_that_could_not_work_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        probe(**settings)
