"""Phases and factors as a study file has them: what each group meets, and what is refused."""

from collections import Counter
from pathlib import Path

import pytest

from teamcollab.controllers import Registry
from teamcollab.protocol import InputError
from teamcollab.studies.assignment import Design
from teamcollab.studies.freezing import _check_edit
from teamcollab.studies.loading import load_study
from teamcollab.studies.path import StudyPath
from teamcollab.studies.summary import summary
from tests.studies.lab import BARE, write_study

EXAMPLES = Path(__file__).parents[2] / "examples" / "studies"
QUESTION = {"text": "Who lifts?", "choices": ["Me", "You"], "answer": "Me"}
NEAR, FAR = ({"set": {"communication_radius": reach}} for reach in (3, 30))
SHORT, LONG = ({"set": {"duration_s": seconds}} for seconds in (30, 90))


def probe(name):
    return [{"name": name, "at_s": 5, "questions": [{"name": "q", "text": "Well?"}]}]


@pytest.fixture
def load(tmp_path):
    study = BARE | {"seats": ["human", "idle"]}
    return lambda **keys: load_study(write_study(tmp_path, "mine", study | keys), Registry())


def orders(plan):
    design = Design(plan)
    return {cell: [each.setup_name for each in design.rounds(cell)] for cell in design.cells}


def test_the_repair_study_is_short_and_varies_only_its_last_phase():
    assert len((EXAMPLES / "repair.yaml").read_text().splitlines()) < 100
    plan = load_study(EXAMPLES / "repair.yaml", Registry())
    phases = ["reliable", "mistake", "repair"]
    assert orders(plan) == {c: [f"{c}/{phase}" for phase in phases] for c in ("apology", "none")}
    is_alike = [plan.setup("apology", phase) == plan.setup("none", phase) for phase in phases]
    assert is_alike == [True, True, False]


def test_counterbalanced_phases_leave_practice_where_it_is(load):
    phases = {"try": {"practice": True}, "easy": {"rounds": 2}, "hard": {}}
    assert orders(load(phases=phases, phase_order="Counterbalanced")) == {
        "main/try>easy>hard": ["main/try", "main/easy", "main/easy", "main/hard"],
        "main/try>hard>easy": ["main/try", "main/hard", "main/easy", "main/easy"],
    }


def test_phases_may_be_listed_and_their_orders_written_out(load):
    listed = ["A", {"name": "b", "rounds": 1}, {"c": None}]
    plan = load(phases=listed, phase_order=[["a", "B", "c"], ["b", "a", "c"]])
    assert list(orders(plan)) == ["main/a>b>c", "main/b>a>c"]


def test_a_mixed_design_crosses_its_factors_and_practises_once(load):
    plan = load(
        factors={"radio": {"near": NEAR, "far": FAR}, "time": {"short": SHORT, "long": LONG}},
        assignment={"within": "time"},
        phases={"try": {"practice": True}, "play": {}},
    )
    found = orders(plan)
    assert list(found) == [
        *("near+short>near+long", "near+long>near+short"),
        *("far+short>far+long", "far+long>far+short"),
    ]
    assert found["far+long>far+short"] == ["far+long/try", "far+long/play", "far+short/play"]
    scenario = plan.setup("far+short", "play").scenario
    assert (scenario.communication_radius, scenario.duration_s) == (30, 30)


def test_each_layer_has_its_say(load):
    own = {"options": {"b": {"repair": "deny"}}, **LONG}
    plan = load(
        seats=["human", {"controller": "partner", "options": {"pace": "person"}}],
        probes=probe("usual"),
        instructions="Usual.",
        conditions={
            "a": {"probes": probe("of_a"), "instructions": "A.", **SHORT, "phases": {"two": own}},
            "b": {},
        },
        phases={
            "try": {"practice": True, "set": {"duration_s": 10}},
            "one": {"instructions": "One.", "probes": probe("of_one"), "show": {"score": False}},
            "two": {"options": {"B": {"explains": "reason"}}},
        },
    )

    def facts(condition, phase):
        each = plan.setup(condition, phase)
        return each.instructions, [p.name for p in each.probes], each.scenario.duration_s

    assert facts("a", "try") == ("A.", [], 10)
    assert facts("a", "one") == ("A.\n\nOne.", ["of_a", "of_one"], 30)
    assert facts("a", "two") == ("A.", ["of_a"], 90)
    assert facts("b", "two")[:2] == ("Usual.", ["usual"])
    assert [plan.setup("b", phase).show.score for phase in ("one", "two")] == [False, True]
    options = plan.setup("a", "two").seats[1].options
    assert options == {"pace": "person", "explains": "reason", "repair": "deny"}


def test_each_cell_has_its_own_steps(load):
    plan = load(
        surveys={"each_round": "after.json"},
        phases={
            "try": {"practice": True},
            "one": {"surveys": {"before": "about.json", "after": "trust"}, "rounds": 2},
        },
        conditions={"a": {"phases": {"one": {"quiz": [QUESTION]}}}, "b": {}},
    )
    steps = {cell: [stop.key for stop in StudyPath(plan, cell).stops][2:-1] for cell in "ab"}
    assert steps["b"] == [
        *("round-1", "before-round-2:about", "round-2", "round-2:after"),
        *("round-3", "round-3:after", "round-3:trust"),
    ]
    assert Counter(steps["a"]) - Counter(steps["b"]) == {"before-round-2:quiz": 1}


def test_a_conditions_own_surveys_come_once_and_displace_none(load):
    def survey(name):
        return {"survey": "after.json", "name": name}

    checked = {"quiz": [QUESTION], "surveys": survey("tone")}
    checked["phases"] = {"two": {"surveys": survey("both")}}
    plan = load(
        factors={
            "tone": {"warm": checked, "cold": {}},
            "radio": {"near": NEAR | {"surveys": survey("radio")}, "far": FAR},
        },
        assignment={"within": "radio"},
        phases={"try": {"practice": True}, "one": {}, "two": {"surveys": "trust"}},
    )
    assert [stop.key for stop in StudyPath(plan, "warm+near>warm+far").stops][2:-1] == [
        *("round-1", "before-round-2:quiz", "round-2"),
        *("round-3", "round-3:trust", "round-3:both", "round-3:radio", "round-4"),
        *("round-5", "round-5:trust", "round-5:both", "round-5:tone"),
    ]
    told = summary(plan)
    assert told.count("Survey tone: 1 item; only in warm\n") == 1
    assert 'set: {"communication_radius": 30}' in told


def test_the_check_tells_of_what_reaches_nobody(load):
    seats = ["human", "partner"]
    plan = load(
        seats=seats,
        options={"B": {"pace": "person"}},
        probes={"usual": {"at_s": 5, "questions": "trust"}},
        conditions=["x", "y"],
        phases={"a": {"probes": probe("own")}, "b": {"seats": seats, "probes": []}},
    )
    assert summary(plan).splitlines()[-3:] == [
        "  These conditions differ in nothing but their names: x, y.",
        "  In x/a, y/a, the probe usual is not asked, as phases.a.probes replaces probes. "
        "To keep it, write it there too.",
        "  In x/b, y/b, options.B has no effect, as phases.b.seats starts afresh. "
        "To keep it, write it there too.",
    ]


def test_a_refused_edit_names_the_key_as_it_is_written(load):
    keys = {"phases": ["a", "b"], "conditions": {"x": NEAR, "y": {}}}
    with pytest.raises(InputError, match=r"changed: conditions.x.set.communication_radius\. Undo"):
        _check_edit(load(**keys), load(**keys | {"conditions": {"x": FAR, "y": {}}}))


def test_practice_takes_none_of_the_seeds_and_a_phase_may_have_its_own(load):
    phases = {"try": {"practice": True}, "one": {}, "two": {"seeds": ["x", "y"]}}
    design = Design(load(phases=phases, phase_order="counterbalanced", seeds=[1, 2, 3, 4]))
    seeds = [
        [design.seed(cell, place, number) for number in (1, 2, 3)]
        for cell in design.cells
        for place in (0, 1)
    ]
    assert [each[1:] for each in seeds] == [["1", "x"], ["3", "y"], ["x", "2"], ["y", "4"]]
    assert seeds[0][0] == seeds[2][0] != seeds[1][0]


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({"rounds": [{"name": "a"}]}, "rounds: this is how many; write rounds that differ under"),
        ({"phases": ["a", "A"]}, "phases: 'a' is given twice"),
        ({"phases": {"a": {"practice": True}}}, "phases: all of them are practice"),
        ({"phases": {"a": {"survey": "trust"}}}, "phases.a: unknown key 'survey'"),
        (
            {"phases": ["repair"], "conditions": {"x": {"phases": {"repiar": {}}}}},
            "conditions.x.phases: no phase is called 'repiar': did you mean 'repair'?",
        ),
        ({"phase_order": "counterbalanced"}, "phase_order: it needs at least two phases"),
        ({"phases": ["a", "b"], "phase_order": "random"}, "phase_order: write fixed, counterb"),
        ({"phases": ["a", "b"], "phase_order": ["a", "a"]}, "phase_order.0: name each phase once"),
        (
            {"phases": {"a": LONG}, "conditions": {"x": SHORT}},
            "phases.a.set.duration_s: conditions.x sets it too, and both apply to x/a; "
            "write the one that should hold under conditions.x.phases.a",
        ),
        (
            {"factors": {"f": {"a": NEAR, "b": {}}, "g": {"c": FAR, "d": {}}}},
            "factors.g.c.set.communication_radius: factors.f.a sets it too",
        ),
        ({"assignment": {"design": "mixed"}}, "assignment.design: for a mixed design, remove"),
        ({"factors": {"f": ["a"]}}, "factors.f: give it at least two levels"),
        ({"factors": {"f": ["a", "b"]}, "conditions": ["c"]}, "conditions: factors make the"),
        (
            {"factors": {"radio": ["a", "b"]}, "assignment": {"within": "raido"}},
            "assignment.within: no factor is called 'raido'",
        ),
        ({"factors": {name: [*"abcd"] for name in "wxyz"}}, "factors: conditions times phases"),
        (
            {"phases": {"a": {}, "b": {"seats": ["human", "human"]}}},
            "phases.b.seats: every phase needs as many human seats",
        ),
        ({"phases": {"a": {"options": {"A": {"x": 1}}}}}, "phases.a.options.A: that seat is human"),
        ({"phases": {"a": {"options": {"C": {}}}}}, "phases.a.options.C: there is no such robot"),
        ({"phases": {"a": {"options": {"B": {"x": 1}}}}}, "phases.a.options.B: options of idle"),
        ({"phases": {"a": {"seeds": 1, "rounds": 2}}}, "phases.a.seeds: a group plays 2 rounds"),
        (
            {"phases": {"a": {"surveys": "trust"}}, "surveys": {"each_round": "trust"}},
            "phases.a.surveys.after.0: another survey is called 'trust'",
        ),
        ({"quiz": [QUESTION | {"answer": "Mee"}]}, "quiz.questions.0.answer: 'Mee' is no choice"),
        ({"quiz": [QUESTION | {"choices": ["Me", "me"]}]}, "quiz.questions.0.choices: 'Me' is"),
        (
            {"surveys": {"before": {"survey": "about.json", "attempts": 2}}},
            "surveys.before.0.attempts: give the right answers under 'require'",
        ),
    ],
)
def test_a_wrong_design_is_refused_with_its_key(load, keys, error):
    with pytest.raises(InputError) as refusal:
        load(**keys)
    assert str(refusal.value).startswith(f"mine.yaml: {error}")
