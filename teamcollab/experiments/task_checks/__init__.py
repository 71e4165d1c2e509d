"""The checks that every shipped task passes, for authors to run on theirs."""

import json
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

from teamcollab.experiments.task_checks.determinism import check_replays
from teamcollab.experiments.task_checks.restless import Restless
from teamcollab.experiments.task_checks.secrecy import check_sightings, check_twin
from teamcollab.experiments.task_checks.walls import check_walls
from teamcollab.protocol import Seat, to_ticks, to_wire
from teamcollab.session import Session
from teamcollab.world import Scenario, load_scenario


def check_task(
    scenario: Scenario | str | Path,
    *,
    seeds: int = 3,
    seconds: float = 120,
    may_tell: Collection[str] = (),
) -> None:
    """Play a scenario with restless robots, and raise AssertionError at the first broken promise.

    `may_tell` has the types of event by which the task means to give secrets away, such as
    `happened` for an alarm that names a room.
    """
    if not isinstance(scenario, Scenario):
        scenario = load_scenario(scenario)
    with TemporaryDirectory() as folder:
        recordings = []
        for number in range(seeds):
            seed = f"task-check-{number}"
            try:
                lines = _play(scenario, seed, to_ticks(seconds))
                check_twin(scenario, seed, number % scenario.robots, may_tell)
            except AssertionError as error:
                raise AssertionError(f"{scenario.name}, seed {seed}: {error}") from None
            recordings.append(Path(folder, f"{seed}.jsonl"))
            recordings[-1].write_text("".join(lines), encoding="utf-8", newline="\n")
        check_replays(recordings)


def _play(scenario: Scenario, seed: str, ticks: int) -> list[str]:
    lines: list[str] = []
    session = Session(scenario, seed, [Seat(kind="remote")] * scenario.robots, write=lines.append)
    world, restless = session.world, Restless(session.world, seed)
    check_sightings(world, world.opening)
    while not session.finished and world.tick < ticks:
        before = [robot.position for robot in world.robots]
        for robot, action in restless.actions(world.robots).items():
            session.submit(robot, action)
        check_sightings(world, session.step())
        check_walls(world, before)
    session.stop()
    if failure := session.result().failure:
        raise AssertionError(f"at tick {world.tick} the task raised {failure}")
    events = [to_wire(event) for log in session.logs.values() for event in log]
    if seed in json.dumps([session.public.model_dump(mode="json"), events]):
        raise AssertionError("a seat was told the seed, from which every secret follows")
    return lines
