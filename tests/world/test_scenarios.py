import re
from pathlib import Path

import pytest

from teamcollab.protocol import InputError, Rules
from teamcollab.protocol.hazards import SceneObject, ScriptedObject, ScriptedRobot
from teamcollab.protocol.user_input.yaml_files import load_yaml, parse_yaml
from teamcollab.world import (
    Scenario,
    build_scenario,
    draw_scene,
    load_scenario,
    shipped,
    shipped_scenario,
)

FORMAT_1 = Path(__file__).with_name("format-1.yaml")
MANUAL = (Path(__file__).parents[2] / "docs/scenarios.md").read_text("utf-8")
WORKED_OUT = {"task_settings", "public_settings", "most_objects"}
SEALED = "map: {width: 20, height: 20, walls: [[5, -10, 5, 10]], rooms: [{x: [%s], y: [-9, 9]}]}"


def rules(scenario):
    return {key: getattr(scenario, key) for key in Rules.model_fields}


@pytest.mark.parametrize("name", shipped())
def test_a_shipped_scenario_draws_a_scene(name):
    scenario = load_scenario(name.upper())
    assert scenario.name == name
    assert name in table("Scenarios")
    assert len(draw_scene(scenario, "0").objects) == scenario.last_object


def test_paper_has_the_defaults_and_the_others_differ_as_they_say():
    assert rules(load_scenario("paper")) == rules(Scenario())
    assert rules(load_scenario("paper-slow")) == rules(Scenario(max_speed=0.1))
    assert load_scenario("quick").duration_s == 300


def test_the_first_format_still_opens():
    scenario, written = load_scenario(FORMAT_1), load_yaml(FORMAT_1, dict)
    read = scenario.model_dump(mode="json", include=set(written), exclude_unset=True)
    assert read == written | {"scripted_objects": {"1": written["scripted_objects"][1]}}
    assert draw_scene(scenario, "0").objects[0] == SceneObject(1, 5, -3, dangerous=True, weight=2)


def test_keys_and_words_may_be_in_any_letter_case(tmp_path):
    (tmp_path / "loud.yaml").write_text(FORMAT_1.read_text().upper())
    loud, plain = load_scenario(tmp_path / "loud.yaml"), load_scenario(FORMAT_1)
    assert loud.model_copy(update={"name": plain.name, "description": plain.description}) == plain


def test_numbers_may_be_quoted():
    assert build_scenario({"format": "1", "reach": "1.5"}) == Scenario(reach=1.5)


def test_a_file_without_a_name_takes_its_own(tmp_path):
    (tmp_path / "pilot.yml").write_text("robots: 2")
    assert load_scenario(str(tmp_path / "pilot.yml")).name == "pilot"


@pytest.mark.parametrize("name", ["paper", "quick"])
@pytest.mark.parametrize("change", [{"map.width": 30}, {"Map": {"Width": 30}}], ids=str)
def test_an_override_changes_one_value_and_keeps_the_rest(name, change):
    assert load_scenario(name, change).map == Scenario().map.model_copy(update={"width": 30})


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "expected lines of 'key: value' but found nothing"),
        ("sensing_raduis: 2", "unknown key 'sensing_raduis': did you mean 'sensing_radius'?"),
        ("goal_radius: -1", "goal_radius: should be more than 0 (got -1)"),
        ("goal_radius: .inf", "goal_radius: should be a finite number"),
        (
            "goal_radius: 2,5",
            "goal_radius: should be a number (got '2,5'): write decimals with a point",
        ),
        ("robots: true", "robots: should be a number, not true"),
        ("robots: 2\nRobots: 3", "'robots' is given twice; keep one"),
        ("chat: loud", "chat: should be 'templates' or 'free'"),
        ("format: 2", "format: version 2 is newer than this TeamCollab reads; upgrade it"),
        ("reach: 0.3", "reach: robots cannot get that close to an object's centre; use at least"),
        ("sensor_accuracy: [0.9, 0.6]", "sensor_accuracy: write it as [low, high]"),
        ("map: {width: 9, height: 9}", "map.rooms: is required"),
        (SEALED % "9, 6", "map.rooms.0: write x and y as [low, high]"),
        (SEALED % "6, 11", "map: rooms.0 leaves the 20 x 20 m map; move it or enlarge the map"),
        (SEALED % "6, 9", "map.rooms.0: object 1 is walled in; open a gap of at least 0.9 m"),
        (
            SEALED % "-9, 0" + "\nscripted_objects: {2: {position: [7, 0]}}",
            "scripted_objects.2.position: object 2 is walled in; move it, or open a gap",
        ),
        (
            SEALED % "-9, 0" + "\nscripted_robots: {b: {position: [7, 0]}}",
            "scripted_robots.B.position: walled off from the goal; move it or open a gap",
        ),
        (SEALED.replace("5", "0") % "1, 9", "map.walls: a wall crosses the goal's centre"),
        ("objects: 999", "place fewer objects"),
        ("goal_radius: 0.5", "in the goal; lower robots or raise goal_radius"),
        ("scripted_objects: {21: {}}", "scripted_objects.21: use a number from 1 to 20"),
        ("scripted_objects: {1: {verdicts: {F: benign}}}", "verdicts.F: use one of A, B, C, D, E"),
        ("scripted_objects: {1: {position: [4, 8]}}", "[4.0, 8.0] is in a wall or off the map"),
        ("objects: 1\nscripted_objects: {1: {dangerous: no}}", "let at least one be dangerous"),
        ("scripted_robots: {a: {}, A: {}}", "scripted_robots: 'a' is given twice"),
        (
            "scripted_objects: {1: {position: [0, 5]}}\n"
            "scripted_robots: {A: {position: [0.35, 5.35]}}",
            "scripted_robots.A.position: [0.35, 5.35] overlaps a robot or an object; move it",
        ),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_scenario_gets_an_error_that_names_the_key_and_the_fix(text, error):
    with pytest.raises(InputError, match=re.escape(error)):
        draw_scene(build_scenario(parse_yaml(text, "file")), "0")


def test_a_name_from_a_request_never_opens_a_file():
    with pytest.raises(InputError, match="no scenario is called"):
        shipped_scenario(str(FORMAT_1))


def table(heading):
    section = MANUAL.split(f"# {heading}\n")[1].split("\n#")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line[:3] == "| `"]
    return {row[0].strip("`"): row[1:] for row in rows}


def test_the_manual_lists_every_setting_with_its_default_and_limits():
    settings, schema = table("Settings"), Scenario.model_json_schema()["properties"]
    assert settings.keys() - {"based_on"} == schema.keys() - WORKED_OUT
    for key, (default, allowed, _) in settings.items():
        if key == "based_on":
            continue
        if key != "map":
            assert build_scenario({key: parse_yaml(default.strip("`"), key)}) == Scenario(), key
        field = schema[key].get("anyOf", [schema[key]])[0]
        limits = ("minimum", "exclusiveMinimum", "maximum", "maxLength", "ge", "gt", "le")
        for value in [field[limit] for limit in limits if limit in field] + field.get("enum", []):
            assert str(value) in re.findall(r"\d[\d.]*|\w+", allowed.replace(",", "")), key
    assert table("Scripting a robot").keys() == ScriptedRobot.model_fields.keys()
    assert table("Scripting an object").keys() == ScriptedObject.model_fields.keys()


@pytest.mark.parametrize("example", re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL), ids=len)
def test_the_manuals_examples_draw_a_scene(example):
    scenario = build_scenario(parse_yaml(example, "example"))
    assert len(draw_scene(scenario, "0").robots) == scenario.robots
