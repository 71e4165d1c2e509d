import json
import re
import subprocess
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from teamcollab.controllers import Registry
from teamcollab.protocol import InputError
from teamcollab.studies.assignment import Design, Place, Places, counterbalanced
from teamcollab.studies.cautions import cautions
from teamcollab.studies.definition import Definition
from teamcollab.studies.loading import load_study
from tests.serving import TEAMCOLLAB, clean_environment
from tests.studies.lab import BARE, write_study

ROOT = Path(__file__).parents[2]
PROBE = {"name": "p", "at_s": 5, "questions": [{"name": "q", "text": "Well?"}]}
WALLED_IN = {"walls": [[4, -10, 4, 10]], "rooms": [{"x": [5, 9], "y": [-2, 2]}]}


def load(folder, **changes):
    return load_study(write_study(folder, "mine", BARE | changes), Registry())


def refusal(folder, **changes):
    with pytest.raises(InputError) as refused:
        load(folder, **changes)
    return str(refused.value)


def screening(**require):
    return {"before": [{"survey": "about.json", "require": require}]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "format: version 2 is newer"),
        ({"name": "my study"}, "name: use up to 60 letters"),
        ({"loby": {}}, "unknown key 'loby': did you mean 'lobby'?"),
        ({"lobby": {"timeout_s": "5 min"}}, "lobby.timeout_s: should be a number"),
        ({"lobby": {"fill_with": "human"}}, "lobby.fill_with: name a controller"),
        ({"consent": "Consent form.docx"}, "consent: participants would see only the name"),
        ({"debrief": "debrief.PDF"}, "debrief: participants would see only the name"),
        (
            {"endings": {"completed": "app.prolific.com/submissions/complete?cc=C1"}},
            "endings.completed: 'app.prolific.com/submissions/complete?cc=C1' would be shown as",
        ),
        ({"seeds": "1-5"}, "seeds: '1-5' would be one seed"),
        ({"seeds": "1, 2"}, "seeds: '1, 2' would be one seed"),
        ({"seats": ["person", "bayes"]}, "seats.0: no controller is called 'person': a person's"),
        ({"consent": None}, "consent: should be text"),
        ({"debrief": "lost.md"}, "debrief: cannot read"),
        ({"ids": {"parameter": []}}, "ids: name a parameter"),
        ({"scenario": "quik"}, "scenario: no scenario is called 'quik': did you mean 'quick'?"),
        ({"scenario": "lost.yaml"}, "scenario: cannot read"),
        ({"set": {"objcts": 3}}, "set: unknown key 'objcts': did you mean 'objects'?"),
        ({"set": {"robots": 3}}, "set.robots: there are 2 seats"),
        ({"set": {"map": WALLED_IN}}, "scenario: map.rooms.0: object 1 is walled in"),
        ({"seats": None}, "seats: is required"),
        ({"seats": ["bayes"]}, "seats: there is none for a person"),
        ({"seats": "human, bays"}, "seats.1: no controller is called 'bays': did you mean"),
        ({"lobby": {"fill_with": "remote"}}, "lobby.fill_with: name a controller"),
        ({"seats": ["human", "oracle"]}, "seats.1: 'oracle' is privileged"),
        ({"lobby": {"fill_with": "qrm"}}, "lobby.fill_with: 'qrm' cannot play this"),
        ({"dropouts": {"controller": "qrm"}}, "dropouts.controller: 'qrm' cannot play this"),
        ({"seats": ["human", "lost.py:Bot"]}, "seats.1: there is no file"),
        (
            {"seats": ["human", {"controller": "bayes", "options": {"fusoin": "max"}}]},
            "seats.1: options of bayes: unknown key 'fusoin'",
        ),
        ({"roles": {"C": "leader"}}, "roles: there is no robot 'C'"),
        ({"dropouts": {"controller": "nobody"}}, "dropouts.controller: no controller is called"),
        ({"probes": [PROBE, PROBE]}, "probes: two are called 'p'"),
        ({"probes": [PROBE | {"at_s": 1200}]}, "probes: p would never be asked"),
        ({"conditions": {"a": {"rounds": 2}}}, "conditions.a: unknown key 'rounds'"),
        ({"conditions": {"a": {"set": {"reach": -1}}}}, "conditions.a.set: reach: should be"),
        ({"conditions": {"a": {"seats": "human,x"}}}, "conditions.a.seats.1: no controller"),
        ({"conditions": {"a": {}, "A": {}}}, "conditions: 'a' is given twice"),
        ({"assignment": {"design": "within"}}, "assignment.design: within needs at least two"),
        (
            {"assignment": {"design": "within"}, "conditions": {"a": {}, "b": {"seats": "human"}}},
            "assignment.design: within needs as many human seats",
        ),
        ({"rounds": 2, "seeds": [1]}, "seeds: a group plays 2 rounds"),
        ({"surveys": {"after": "worklod"}}, "surveys.after.0: no questionnaire is called"),
        ({"surveys": {"after": "lost.json"}}, "surveys.after.0: cannot read"),
        ({"surveys": {"after": ["trust", "trust"]}}, "surveys.after.1: another survey is called"),
        ({"surveys": screening(agee=1)}, "surveys.before.0.require.agee: the survey has no such"),
        ({"surveys": screening(age={"min": 9, "max": 1})}, "surveys.before.0.require.age: min is"),
        ({"endings": {"completed": 123}}, "endings.completed.code: put quotes round"),
        ({"endings": {"withdrew": {"redirect": "javascript:x"}}}, "endings.withdrew.redirect:"),
        ({"endings": {"withdrew": "https://x.test/{pid}"}}, "endings.withdrew.redirect: there is"),
        ({"endings": {"completed": "A", "withdrew": "A"}}, "endings.withdrew: it has the code"),
    ],
)
def test_a_wrong_study_is_refused_with_the_key_and_the_cause(tmp_path, changes, message):
    assert refusal(tmp_path, **changes).startswith(f"mine.yaml: {message}")


def form(*elements):
    return json.dumps({"pages": [{"elements": [{"type": "panel", "elements": elements}]}]})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n"elements": [,]}', "form.json, line 2: not JSON"),
        ("[]", "expected a SurveyJS form"),
        ("{}", "it has no questions"),
        ('{"elements": "age"}', "elements: should be a list"),
        ("[" * 100_000, "nested too many levels"),
        (" " * 300_000, "larger than the limit"),
        (form({"type": "radio", "name": "q"}), "question 'q': there is no type 'radio'"),
        (form({"type": "text"}), "give it a name"),
        (form(*[{"type": "text", "name": "q"}] * 2), "two questions have that name"),
        (form({"type": "dropdown", "name": "q"}), "give it a list of choices"),
        (form({"type": "file", "name": "q"}), "cannot hold files"),
        (form({"type": "dropdown", "name": "q", "choicesByUrl": {}}), "contacts no other host"),
        (form({"type": "boolean", "name": "q"}), "'maybe' is not among its answers"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_survey_is_refused(tmp_path, content, message):
    (tmp_path / "form.json").write_text(content)
    use = {"survey": "form.json", "require": {"q": "maybe"}}
    assert message in refusal(tmp_path, surveys={"intake": [use]})


def test_a_controller_that_cannot_start_is_refused(tmp_path):
    (tmp_path / "bot.py").write_text(
        "from teamcollab.controllers.idle import Idle\n"
        "class Bot(Idle):\n"
        "    def __init__(self, *_): raise OSError('no weights')\n"
    )
    assert "bot.py:Bot cannot start: OSError: no w" in refusal(tmp_path, seats="human,bot.py:Bot")


def test_a_file_as_people_type_it_means_the_same(tmp_path):
    clean = load(tmp_path, surveys={"after": ["trust"]}, conditions={"a": {}}, seeds=["4"])
    (tmp_path / "Consent.txt").write_text("Do you agree?\r\n", "utf-8-sig")
    typed = """
        Consent: Consent.txt
        DEVICE: no
        Tutorial: Off
        Seats: Human, human
        Set: {objects: 1, chat: free, communication_radius: null}
        Lobby:
        Seeds: 4
        Surveys:
          After: trust
        Conditions:
          A:
    """
    (tmp_path / "Mine.YML").write_text(typed, "utf-8-sig", newline="\r\n")
    assert load_study(tmp_path / "Mine.YML", Registry()).model_dump() == clean.model_dump()


def test_a_condition_changes_only_what_it_names(tmp_path):
    condition = load(
        tmp_path,
        set={"objects": 3, "scripted_robots": {"B": {"benign_accuracy": 0.6}}},
        show={"hints": False},
        roles={"A": "leader", "B": "follower"},
        dropouts={"grace_s": 7},
        conditions={
            "a": {
                "set": {"scripted_robots": {"b": {"dangerous_accuracy": 0.7}}},
                "show": {"clock": False},
                "roles": {"b": "scout"},
                "dropouts": {"policy": "end"},
            }
        },
    ).conditions["a"]
    sensor = condition.scenario.scripted_robots["B"]
    assert (sensor.benign_accuracy, sensor.dangerous_accuracy) == (0.6, 0.7)
    assert [part for part, is_shown in condition.show if not is_shown] == ["hints", "clock"]
    assert [seat.role for seat in condition.seats] == ["leader", "scout"]
    assert (condition.dropouts.grace_s, condition.dropouts.policy) == (7, "end")


@pytest.mark.parametrize("size", range(2, 7))
def test_orders_balance_position_and_what_came_before(size):
    orders = counterbalanced("abcdef"[:size])
    positions = Counter(pair for order in orders for pair in enumerate(order))
    successions = Counter(pair for order in orders for pair in pairwise(order))
    assert (len(positions), len(set(positions.values()))) == (size * size, 1)
    assert (len(successions), len(set(successions.values()))) == (size * (size - 1), 1)


def test_assignment_is_seeded_and_refills_the_gaps_that_exclusions_leave(tmp_path):
    def places(seed):
        conditions = {"a": {}, "b": {}, "c": {}}
        design = Design(load(tmp_path, conditions=conditions, assignment={"seed": seed, "cap": 5}))
        taken, order, rng = set(), [], Random(0)
        free = Places(design)
        while place := free.next():
            sizes = Counter(each.cell for each in taken)
            assert sizes[place.cell] == min(sizes[cell] for cell in conditions)
            assert place.number == min(n for n in range(5) if Place(place.cell, n) not in taken)
            free.take(place)
            taken.add(place)
            order.append(place)
            if rng.random() < 0.3:
                free.reopen(excluded := rng.choice(order))
                taken.discard(excluded)
        assert {(p.cell, p.number) for p in taken} == {(c, n) for c in "abc" for n in range(5)}
        return order

    assert places(1) == places(1) != places(2)


@pytest.mark.parametrize("name", ["trust", "leader"])
def test_the_examples_load(name):
    assert len(load_study(ROOT / f"examples/studies/{name}.yaml", Registry()).conditions) == 2


def test_the_reference_names_every_key():
    page = "".join(
        (ROOT / f"docs/{name}.md").read_text()
        for name in ("study-file", "phases", "rounds", "probes", "surveys", "wizards")
    )
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", page))))
    schema = Definition.model_json_schema()
    sections = [schema, *(each for name, each in schema["$defs"].items() if name != "Seat")]
    assert {key for each in sections for key in each.get("properties", ())} <= named


@pytest.mark.acceptance
def test_the_commands_print_the_plan_or_refuse_before_anyone_joins(tmp_path):
    def run(*arguments):
        command, env = [TEAMCOLLAB, *arguments], clean_environment()
        return subprocess.run(command, capture_output=True, text=True, env=env, cwd=tmp_path)

    plan = run("study", "check", ROOT / "examples/studies/leader.yaml").stdout
    assert "ai-leader: A designated (leader), B human (follower)" in plan
    assert "Participants in all: 100" in plan
    refused = run("serve", "--port=0", "--study", write_study(tmp_path, "x", BARE | {"rounds": 0}))
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr.startswith("Error: x.yaml: rounds: should be at least 1")


def test_a_study_with_data_goes_on_despite_a_check_that_is_newer(tmp_path, caplog):
    begun = load(tmp_path)
    path = write_study(tmp_path, "mine", BARE | {"consent": "form.docx"})
    assert load_study(path, Registry(), lambda name: begun).definition.consent == "form.docx"
    assert "despite this: consent: participants would see" in caplog.text


def test_a_text_that_is_its_files_name_without_the_ending_is_refused(tmp_path):
    assert load(tmp_path, debrief="Thank you").definition.debrief == "Thank you"
    (tmp_path / "Thank you.md").write_text("Your teammate was a program.")
    assert "debrief: participants would see only the word 'Thank you'; write Thank you.md" in (
        refusal(tmp_path, debrief="Thank you")
    )


@pytest.mark.parametrize(
    ("more", "warnings"),
    [
        ({"inputType": "number"}, []),
        ({}, ["In age, a slip in typing age screens someone out"]),
        (
            {"inputType": "number", "visibleIf": "1 = 2"},
            ["In age, anyone who is not shown age is screened out"],
        ),
    ],
)
def test_screening_that_may_catch_the_eligible_is_warned_of(tmp_path, more, warnings):
    question = {"type": "text", "name": "age", **more}
    (tmp_path / "age.json").write_text(json.dumps({"elements": [question]}))
    surveys = {"intake": {"survey": "age.json", "require": {"age": {"min": 18}}}}
    said = [each.partition(".")[0] for each in cautions(load(tmp_path, surveys=surveys))]
    assert [each for each in said if each.startswith("In age")] == warnings


@pytest.mark.parametrize(
    ("condition", "is_vain"),
    [
        ("{Robot} = 'item 2'", False),
        ("{robot} contains 'Item'", False),
        ("{why} = 'anything'", False),
        ("{robot} = 'Robot C'", True),
        ("{why} empty or {robot} notcontains 'Itme 2'", True),
    ],
)
def test_a_condition_on_a_choice_that_is_not_there_is_warned_of(tmp_path, condition, is_vain):
    questions = [
        {
            "type": "radiogroup",
            "name": "robot",
            "choices": [{"value": "Item 2", "text": "Robot C"}],
        },
        {"type": "text", "name": "why"},
        {"type": "text", "name": "more", "visibleIf": condition},
    ]
    (tmp_path / "pick.json").write_text(json.dumps({"elements": questions}))
    said = " ".join(cautions(load(tmp_path, surveys={"after": "pick.json"})))
    assert ("which is no value of robot" in said) == is_vain


def test_a_picture_in_a_text_is_warned_of(tmp_path):
    plan = load(tmp_path, consent="![Our logo](logo.png) Agree?", debrief="Thanks! [More](x)")
    assert [each for each in cautions(plan) if "Pictures" in each] == [
        "Pictures in the consent are not served. Show them in a survey."
    ]
