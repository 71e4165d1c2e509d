"""Refusing a start that leaves out what unfinished studies and sessions need.

It comes before anything is written, so the right start finds everything as it was.
"""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path

from teamcollab.protocol import InputError, Seat
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.sessions.recovery import to_rebuild
from teamcollab.server.storage.last_start import LastStart, read_last_start, recent_study_sessions

_log = logging.getLogger(__name__)


def check_start(coordinator: Coordinator, served: Mapping[str, Path]) -> LastStart:
    """Raises InputError, naming all that is missing. Returns what to remember."""
    last = read_last_start(coordinator.data)
    if both := sorted(coordinator.config.retired & served.keys()):
        raise InputError(f"--retire: {both[0]} is also given with --study; take one of them out")
    if problems := [
        *_missing_studies(coordinator, served, last),
        *_missing_controllers(coordinator, served),
    ]:
        raise InputError(" ".join([*problems, "The server has not started, and nothing is lost."]))
    for name in sorted(last.studies.keys() - served.keys()) if last else ():
        _log.warning("The study %s is no longer served, so its link does not work", name)
    files = {name: str(path.absolute()) for name, path in served.items()}
    return (last or LastStart()).model_copy(update={"studies": files})


def _missing_studies(
    coordinator: Coordinator, served: Mapping[str, Path], last: LastStart | None
) -> Iterator[str]:
    config, data = coordinator.config, coordinator.data
    earlier = last.studies if last else {}
    if last is None:
        earlier = {s.info.study.name: "" for s in recent_study_sessions(data) if s.info.study}
    left_out = sorted(earlier.keys() - served.keys() - config.retired)
    may_have_studies = last is None and any(data.root.glob("*.sqlite"))
    if not (served or left_out or config.database_url or may_have_studies):
        return
    # Here, so that a server without studies does not load the database's libraries.
    from teamcollab.server.study import pairing
    from teamcollab.studies.database import database_url

    url = database_url(config.database_url, data.root)
    found = pairing.contents_of(url)
    if not config.accepts_database:
        if problem := pairing.wrong_database(data, last, url, found):
            yield (
                f"--database: {problem}. Give the right one; or, to use this one from now on, "
                "start once with --accept-database."
            )
            yield from (_left_out(name, earlier[name], "may have people") for name in left_out)
            return
        new_here = served.keys() - (last.studies if last else ())
        for name in pairing.recorded_elsewhere(data, found, sorted(new_here)):
            yield (
                f"--data: the rounds of the study {name} are not in {data.root}. Name the folder "
                "that has them; or, to go on without them, start once with --accept-database."
            )
    if last is None and not found.starts:  # Neither has a record of what was served.
        left_out = sorted(found.under_way.keys() - served.keys() - config.retired)
    for name in left_out:
        if count := found.under_way.get(name):
            people = "has 1 participant" if count == 1 else f"has {count} participants"
            yield _left_out(name, earlier.get(name), people)


def _left_out(name: str, file: str | None, people: str) -> str:
    return (
        f"--study: the study {name} {people} under way. Add --study {file or 'and its file'}; "
        f"or, to stop serving it, start once with --retire {name}."
    )


def _missing_controllers(coordinator: Coordinator, served: Mapping[str, Path]) -> Iterator[str]:
    """A rebuild also needs those that held a seat earlier."""
    offered, problems = set(map(str.lower, coordinator.registry.names())), {}
    for info in (stored.info for stored in to_rebuild(coordinator.data, served)):
        for seat in () if info.study and info.study.preview else info.seats:
            for name in filter(None, (seat.controller, *(t.controller for t in seat.holders))):
                if name.lower() not in offered:
                    problems[name] = f"needs the controller {name}. Offer it again"
                elif name == seat.controller:
                    try:
                        coordinator.registry.options(Seat(controller=name, options=seat.options))
                    except InputError as error:
                        problems[name] = f"does not fit {name} ({error}). Offer it as it was"
    for name, problem in problems.items():
        if name.lower() not in coordinator.config.retired:
            yield (
                f"--controller: an unfinished session {problem}; "
                f"or, to give up its sessions, start once with --retire {name}."
            )
