"""A scenario in words."""

import json
from collections.abc import Iterator, Sequence

from teamcollab.experiments.console import label_of, listed
from teamcollab.experiments.scenario_check import hazards, kinds, script
from teamcollab.experiments.scenario_check.phrases import counted, place, robots
from teamcollab.protocol import DEFAULT_TASK, Door
from teamcollab.protocol.words import Words
from teamcollab.world import Scenario, Scene, World
from teamcollab.world.cautions import cautions
from teamcollab.world.installed import before_play, task_settings
from teamcollab.world.task import ask

_FEEDBACK = {
    "end": "The score is shown at the end.",
    "on_collect": "The score is shown as it changes.",
    "never": "The score is never shown.",
}


def sections(world: World, scenes: Sequence[Scene]) -> dict[str, list[str]]:
    """Sentences under their headings. `world` is unplayed, and `scenes` are a sample of seeds."""
    scenario = world.scenario
    is_hazards = scenario.task == DEFAULT_TASK
    return {
        "Task": [*_task(scenario)],
        "Floor": [*_floor(scenario)],
        "Team": [*_team(scenario), *(hazards.sensors(scenario) if is_hazards else ())],
        "Radio": [*_radio(scenario)],
        f"Objects, over {len(scenes)} seeds": [*hazards.objects(scenario, scenes)]
        if is_hazards
        else [],
        "Kinds": [*kinds.sentences(scenario)],
        "Things": [*script.things(scenario)],
        f"Where they lie on seed {world.seed}": [*script.scene(scenario, world.scene)],
        "Events": [*script.events(scenario)],
        "Score": [*_score(world)],
        "Ending": [
            f"Play ends when everyone votes to finish, or after {scenario.duration_s:g} s.",
            (hazards.FEEDBACK if is_hazards else _FEEDBACK)[scenario.feedback],
        ],
        "Take care": [
            *(hazards.cautions(scenario, scenes) if is_hazards else ()),
            *cautions(scenario),
        ],
    }


def _task(scenario: Scenario) -> Iterator[str]:
    words = Words(scenario.words)
    own = [f"{key}: {json.dumps(value)}" for key, value in scenario.task_settings.items()]
    yield f"The task is {scenario.task}."
    if own:
        yield f"Its own settings are {', '.join(own)}."
    if "task.aim" in scenario.words:
        yield f'Players are told: "{words.template("task.aim")}"'
    if terms := [f"{key} is {text}" for key, text in scenario.words.items() if "." not in key]:
        yield f"In what they read, {listed(terms)}."


def _floor(scenario: Scenario) -> Iterator[str]:
    plan = scenario.map
    rooms = list(enumerate(plan.rooms, 1))
    named = [f"{number} {room.name}" for number, room in rooms if room.name]
    yield f"It has {counted(len(rooms), 'room')}{': ' if named else ''}{', '.join(named)}."

    def which(numbers: list[int]) -> str:
        is_all = len(numbers) == len(rooms) > 1
        return "a room" if is_all else listed(place(scenario, plan.room_name(n)) for n in numbers)

    for limit in sorted({room.admits for _, room in rooms if room.admits}):
        limited = which([number for number, room in rooms if room.admits == limit])
        yield f"At most {counted(limit, 'robot')} at a time may be in {limited}."
    if private := [number for number, room in rooms if room.private]:
        yield f"What is in {which(private)} can be seen only from inside."
    if plan.zones:
        yield f"Zones: {listed(zone.name for zone in plan.zones)}."
    disc = f"within {scenario.goal_radius:g} m of the centre"
    yield f"The goal is {place(scenario, None) if scenario.goal else disc}."
    doors: dict[str, list[str]] = {}
    for door in plan.doors:
        doors.setdefault(_door(scenario, door), []).append(door.name)
    for how, names in doors.items():
        yield f"Doors that {how}: {', '.join(names)}."


def _door(scenario: Scenario, door: Door) -> str:
    start = "start open" if door.open else "start closed"
    if door.opens_for is None:
        return start if door.open else f"{start}, and no robot can open"
    return f"{start}, and open for {robots(scenario, door.opens_for)}"


def _team(scenario: Scenario) -> Iterator[str]:
    yield f"Robots: {', '.join(scenario.robot_names)}."
    loaded = scenario.max_speed * scenario.loaded_speed_factor
    has_loads = scenario.task == DEFAULT_TASK or any(kind.carry for kind in scenario.kinds.values())
    slower = f", or {loaded:g} m/s with a load" if has_loads and loaded < scenario.max_speed else ""
    yield f"They drive at {scenario.max_speed:g} m/s{slower}."
    if scenario.view_radius is None:
        yield "They see everything, even through walls."
    else:
        yield f"They see {scenario.view_radius:g} m, and not through walls."
    yield f"They reach {scenario.reach:g} m, and help from {scenario.strength_radius:g} m away."
    for robot, own in sorted(scenario.profiles.items()):
        heard = f"is heard {own.radio or 0:g} m away" if own.radio else "cannot speak"
        abilities = "ability" if len(own.abilities) == 1 else "abilities"
        traits = [
            own.name and f"is called {own.name}",
            own.abilities and f"has the {abilities} {listed(own.abilities)}",
            own.speed and f"drives at {own.speed:g} m/s",
            own.strength != 1 and f"has strength {own.strength}",
            own.sight and f"sees {own.sight:g} m",
            own.radio is not None and heard,
            own.starts_in and f"starts in {place(scenario, own.starts_in)}",
        ]
        if told := [each for each in traits if isinstance(each, str)]:
            yield f"{robot} {listed(told)}."


def _radio(scenario: Scenario) -> Iterator[str]:
    if scenario.codec == "silent":
        yield "Nothing that is said is heard."
        return
    reach = scenario.communication_radius
    yield "It reaches everyone." if reach is None else f"It reaches {reach:g} m."
    words = "any text" if scenario.chat == "free" else "only the controlled language"
    yield f"It carries {words}, in the {scenario.codec} codec."
    yield (
        f"A robot may speak every {1 / scenario.utterances_per_second:.2g} s, "
        f"in up to {scenario.utterance_characters} characters."
    )
    if scenario.hearing == "one":
        yield "A robot hears one speaker at a time."


def _score(world: World) -> Iterator[str]:
    scenario, tally = world.scenario, world.tally()
    with before_play(scenario.task):
        yield from ask(lambda: [*map(str, world.task.explain(scenario, task_settings(scenario)))])
    if tally.wanted:
        yield f"On seed {world.seed} the order is: {', '.join(tally.wanted)}."
    if shown := [f"{label_of(name, scenario)} ({name})" for name in tally.measures]:
        yield f"Its measures are {listed(shown)}."
