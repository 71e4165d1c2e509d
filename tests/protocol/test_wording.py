"""One mistake in a user's settings gives one plain problem, at the key that holds it."""

import re
from datetime import date
from pathlib import Path
from typing import Literal, get_args

import pytest
from pydantic import Field
from pydantic_core._pydantic_core import list_all_errors
from pydantic_core.core_schema import ErrorType

from teamcollab.controllers import Registry
from teamcollab.experiments.comparison.design import Design
from teamcollab.protocol import InputError, Seat, Settings
from teamcollab.protocol.user_input.problems import NOT_ALLOWED, problems
from teamcollab.protocol.user_input.settings import did_you_mean
from teamcollab.protocol.user_input.yaml_files import parse_yaml
from teamcollab.studies.definition import Definition
from teamcollab.world import Scenario
from teamcollab.world.setup.learned_code import LearnedCode

JARGON = re.compile(
    r"(?i)\b(input|valid|validation|tuple|dictionary|instance|string|integer|boolean|items?"
    r"|discriminator|tag|pattern|union|equal to|function-\w+|datetime|json-or-python)\b"
    r"|\b(str|int|float|dict|list)[.:\[]|\(got (?-i:None|True|False)"
)
ODD = [None, True, -(10**9), 10**9, 0.25, float("nan"), "", "x y", "x" * 60_000, date(2030, 1, 2)]
ODD += [[], [date(2030, 1, 2)], {}]
PROBE = {"name": "p", "at_s": [5], "questions": [{"name": "q", "text": "Well?", "scale": [1, 7]}]}
ROOM = {"x": [-4, 4], "y": [-4, 4]}
SOUND = [
    (
        Scenario,
        {
            "map": {"width": 9, "height": 9, "walls": [[1, 1, 2, 2]], "rooms": [ROOM]},
            "scripted_robots": {"A": {"position": [1, 1]}},
            "scripted_objects": {1: {"verdicts": {"A": "benign"}}},
        },
    ),
    (
        Definition,
        {
            "name": "a",
            "consent": "Yes?",
            "seats": ["human"],
            "probes": [PROBE],
            "surveys": {"after": [{"survey": "trust", "require": {"age": {"min": 18}}}]},
        },
    ),
    (Design, {"teams": {"a": [{"controller": "idle"}]}, "set": {"a": 1}, "sweep": {"b": [1]}}),
    (Design, {"teams": ["idle"]}),
    (Seat, {"controller": "idle", "options": {"a": [{"b": 1}]}}),
    (
        LearnedCode,
        {"format": 1, "map_size": [9, 9], "symbols": [{"sender": [0] * 6, "receiver": [0] * 6}]},
    ),
    *((Registry().get(name).Options, {}) for name in ("bayes", "llm", "noisy", "slow")),
]


def mistakes(value):
    """Every copy of `value` with one part made wrong."""
    yield from ODD
    if isinstance(value, list) and value:
        yield from (value[:-1], value[:1] * 300)
        yield from ([wrong, *value[1:]] for wrong in mistakes(value[0]))
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: wrong} for wrong in mistakes(inner))


def refusal(model, data):
    with pytest.raises(InputError) as refused:
        model.checked(data, "a.yaml")
    return str(refused.value).removeprefix("a.yaml: ")


@pytest.mark.parametrize(("model", "sound"), SOUND, ids=[each.__qualname__ for each, _ in SOUND])
def test_any_one_mistake_is_one_problem_in_plain_words(model, sound, monkeypatch):
    monkeypatch.setenv("TEAMCOLLAB_LLM_URL", "http://127.0.0.1/never-called")
    monkeypatch.setenv("TEAMCOLLAB_LLM_MODEL", "any")
    messages = set()
    for wrong in mistakes(model.model_validate(sound).model_dump(mode="json")):
        try:
            model.checked(wrong, "")
        except InputError as error:
            messages.add(str(error))
    assert len(messages) > 20
    for message in messages:
        words = re.sub(r"\(got [\[{'].*", "", message).replace("valid Unicode", "")
        assert not JARGON.search(words), message
        assert NOT_ALLOWED not in message
        assert "\n" not in message
        others = re.findall(r"; [\w.]+: (.*?)(?=;|$)", message)
        # Only an emptied section has several problems: the keys that it lacks.
        assert all(other == "is required" for other in others), message


def test_no_error_of_pydantics_keeps_its_wording():
    examples = list_all_errors()
    assert {each["type"] for each in examples} == set(get_args(ErrorType))
    for each in examples:
        facts = each["example_context"] or {}
        error = {"type": each["type"], "loc": ("a",), "input": 1, "msg": "Input", "ctx": facts}
        for problem in problems([error]):
            assert not JARGON.search(problem.words.replace("fit the pattern", "")), each["type"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sensor_accuracy: [0.5]", "sensor_accuracy: should have 2 values (got [0.5])"),
        (
            "sensor_accuracy: [0,5, 1]",
            "sensor_accuracy: should have at most 2 values (got [0, 5, 1]): remove some, or "
            "write decimals with a point, not a comma",
        ),
        (
            "reach: 1,5",
            "reach: should be a number (got '1,5'): write decimals with a point, not a comma",
        ),
        (
            "duration_s: 1,200",
            "duration_s: should be a number (got '1,200'): "
            "write thousands with nothing between them, and decimals with a point",
        ),
        (
            "map: {width: 9,5, height: 9}",
            "map: unknown key '5': if it is the end of a number, "
            "write decimals with a point, not a comma",
        ),
        (
            "map: {width: 9, height: 9, rooms: [{x: [1, a], y: [1, 2]}]}",
            "map.rooms.0.x.1: should be a number (got 'a')",
        ),
        ("robots:", "robots: should be a whole number (got nothing)"),
        ("robots: 0", "robots: should be at least 1 (got 0)"),
        ("reach: 2 m", "reach: should be a number (got '2 m'): leave out the unit"),
        (
            "weight_decay: 30%",
            "weight_decay: should be a number (got '30%'): write a share of 1, such as 0.3 for 30%",
        ),
        ("name: 2030-01-02", "name: should be text (got 2030-01-02): put quotes round it"),
        (
            "chat: \u201cfree\u201d",
            "chat: should be 'templates' or 'free' (got '\u201cfree\u201d'): "
            'there are curly quotes (\u201c); type straight ones (") in their place',
        ),
        (
            "scripted_objects: {one: {}}",
            "scripted_objects.one: should be a whole number (got 'one')",
        ),
        ("{robots:3}", "unknown key 'robots:3': put an ordinary space after the colon"),
        (
            "duration_s: 5:00",
            "duration_s: should be a number (got '5:00'): "
            "give times in seconds and lengths in metres, with no unit",
        ),
        (
            "duration_s: 5 min",
            "duration_s: should be a number (got '5 min'): "
            "give times in seconds and lengths in metres, with no unit",
        ),
        (
            "map: office.png",
            "map: should be keys with their values (got 'office.png'): "
            "choose from width, height, walls, rooms, zones, doors",
        ),
        (
            "map.width: 24",
            "unknown key 'map.width': write 'width' on a line of its own, indented under 'map'",
        ),
        ("walls: []", "unknown key 'walls': it belongs under 'map'"),
    ],
)
def test_the_line_names_the_key_and_the_cause(text, message):
    assert refusal(Scenario, parse_yaml(text, "a.yaml")) == message


@pytest.mark.parametrize(
    ("model", "text", "aside"),
    [
        (Definition, "duration_s: 60", "settings go under 'set')"),
        (Definition, "conditions: {a: {reach: 2}}", "settings go under 'set')"),
        (Definition, "probes: [{questions: [{text: Sure, or not}]}]", "a comma needs quotes)"),
        (Design, "robots: 2", "under 'set' or 'sweep')"),
        (Seat, "threshold: 0.7", "go under 'options')"),
    ],
)
def test_a_key_in_the_wrong_place_is_sent_to_the_right_one(model, text, aside):
    assert aside in refusal(model, parse_yaml(text, "a.yaml"))


class Mine(Settings):
    size: int | Literal["all"] = 1
    sizes: list[int] | int = 1
    by_name: dict[str, int] = Field(default_factory=dict)
    folder: Path = Path()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"size": "big"}, "size: should be a whole number, or 'all' (got 'big')"),
        ({"sizes": [1, "x"]}, "sizes.1: should be a whole number (got 'x')"),
        ({"by_name": {"list": "x"}}, "by_name.list: should be a whole number (got 'x')"),
        ({"folder": 1}, "folder: should be text (got 1)"),
    ],
)
def test_a_users_own_options_are_worded_alike(data, message):
    assert refusal(Mine, data) == message


@pytest.mark.parametrize(
    "key",
    [
        "doors",
        "obstacles",
        "battery",
        "robot_speed",
        "sensing_noise",
        "object_types",
        "zones",
        "weather",
        "message_loss",
        "communication_delay",
        "robot_types",
        "teams",
        "time",
        "sensor_range",
    ],
)
def test_a_feature_that_we_lack_is_not_taken_for_a_typo(key):
    assert did_you_mean(key, list(Scenario.model_fields)).startswith("choose from map, robots, ")


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("robot", "robots"),
        ("orbots", "robots"),
        ("View Radius", "view_radius"),
        ("viewradius", "view_radius"),
        ("comunication_radious", "communication_radius"),
        ("comm_radius", "communication_radius"),
        ("duration", "duration_s"),
        ("duration_seconds", "duration_s"),
        ("speed", "max_speed"),
    ],
)
def test_a_typo_gets_the_key_that_was_meant(typed, key):
    assert refusal(Scenario, {typed: 1}).endswith(f"did you mean '{key}'?")
