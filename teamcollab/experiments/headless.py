"""One session with no server and no clock."""

from collections.abc import Callable, Sequence
from pathlib import Path

from teamcollab.controllers import Registry, load_team
from teamcollab.protocol import InputError, Result, Seat
from teamcollab.session import Session
from teamcollab.world import Scenario, load_scenario


def run_session(
    scenario: Scenario | str | Path,
    seed: str | int,
    seats: Sequence[Seat | str] | str,
    *,
    registry: Registry | None = None,
    team: str | None = None,
    record: Path | None = None,
    condition: str | None = None,
) -> Result:
    """Play to the end. `record` is a new file to write the recording to.

    `condition` is a label that the recording keeps, for the export's column of that name.

    The scenario and the seats may be named as on the command line.

    >>> run_session("quick", 7, "idle").ended_by
    'vote'
    """
    if not isinstance(scenario, Scenario):
        scenario = load_scenario(scenario)
    seed, registry = str(seed), registry or Registry()
    if isinstance(seats, str):
        seats = load_team(seats, scenario.robots, registry)
    seats = [load_team(seat, 1, registry)[0] if isinstance(seat, str) else seat for seat in seats]
    if record is None:
        return _play_out(scenario, seed, seats, registry, team, condition, None)
    try:
        record.parent.mkdir(parents=True, exist_ok=True)
        with record.open("x", encoding="utf-8", newline="\n") as file:

            def write(line: str) -> None:
                file.write(line)

            try:
                return _play_out(scenario, seed, seats, registry, team, condition, write)
            except InputError:
                # A session refuses its input before it writes anything.
                file.close()
                record.unlink()
                raise
    except OSError as error:
        raise InputError(f"cannot write {record}: {error.strerror}") from None


def _play_out(
    scenario: Scenario,
    seed: str,
    seats: Sequence[Seat],
    registry: Registry,
    team: str | None,
    condition: str | None,
    write: Callable[[str], None] | None,
) -> Result:
    for seat in seats:
        if seat.controller is None:
            raise InputError(f"a headless team cannot have a {seat.kind} seat; name a controller")
    session = Session(
        scenario,
        seed,
        seats,
        registry=registry,
        write=write,
        team=team,
        condition=condition,
        allow_privileged=True,
    )
    while not session.finished:
        session.step()
    return session.result()
