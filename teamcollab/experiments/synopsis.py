"""A recording in a few lines, read from what it stores, with no simulation."""

from teamcollab.experiments.console import PRIVILEGED_NOTE, aligned, figure, label_of, printable
from teamcollab.protocol import DEFAULT_TASK, TICK_S, HazardsResult, Result
from teamcollab.recording import Recording
from teamcollab.recording.records import ControlRecord, ErrorRecord, Header


def synopsis(recording: Recording) -> str:
    header, result = recording.header, recording.result
    facts = [
        ["Scenario", header.scenario.name],
        *([["Task", header.task]] if header.task != DEFAULT_TASK else []),
        ["Team", header.team + (f" ({PRIVILEGED_NOTE})" if header.privileged else "")],
        ["Seed", header.seed],
        ["Recorded", f"{header.created}, TeamCollab {header.teamcollab}, rules {header.rules}"],
    ]
    if result is None:
        last_tick = max((getattr(record, "tick", 0) for record in recording.records), default=0)
        facts.append(["Ended", f"no result: the recording stops at {last_tick * TICK_S:.1f} s"])
    else:
        facts += _scores(header, result)
    parts = [aligned(facts, left=2), _robots(header, result)]
    incidents = [
        printable(f"{record.tick * TICK_S:.1f} s: {record.robot} {_incident(record)}")
        for record in recording.records
        if isinstance(record, ControlRecord | ErrorRecord)
    ]
    return "\n\n".join([*parts, "\n".join(incidents)]).rstrip()


def _scores(header: Header, result: Result) -> list[list[str]]:
    facts = [["Ended", f"{result.ended_by}, after {result.elapsed_s:.1f} s"]]
    if result.failure:
        facts.append(["The task raised", result.failure])
    score = f"{result.team_score:.3f}"
    if isinstance(result, HazardsResult):
        dangerous = f"{result.dangerous_collected} of {result.dangerous_total} dangerous"
        facts += [
            ["Team score", f"{score} = TQW {result.tqw:.3f} x TSW {result.tsw:.3f}"],
            ["Pooled quality", f"{result.pooled_quality:.3f}"],
            ["Collected", f"{dangerous}, {result.benign_collected} benign"],
        ]
    else:
        facts.append(
            ["Team score", f"{score} = quality {result.quality:.3f} x speed {result.tsw:.3f}"]
        )
        facts += [[label_of(n, header.scenario), figure(v)] for n, v in result.measures.items()]
    return [*facts, ["Messages", str(result.messages)]]


def _robots(header: Header, result: Result | None) -> str:
    rows = [["Robot", "Held by", "Role"]]
    for robot, seat in header.seats.items():
        name = header.scenario.profile(robot).name
        rows.append([f"{robot} ({name})" if name else robot, seat.holder, seat.role or "-"])
    if result:
        titles, *figures = _robots_figures(header, result)
        rows[0] += [*titles, "Distance (m)"]
        for row, own, each in zip(rows[1:], figures, result.robots, strict=False):
            row += [*own, f"{each.distance_m:.1f}"]
    return aligned([row + [""] * (len(rows[0]) - len(row)) for row in rows], left=3)


def _robots_figures(header: Header, result: Result) -> list[list[str]]:
    """The titles, and then a row for each robot."""
    if isinstance(result, HazardsResult):
        rows = [["IQW", "Dangerous", "Benign", "Drops"]]
        for robot in result.robots:
            counts = robot.dangerous_collected, robot.benign_collected, robot.dangerous_dropped
            rows.append([f"{robot.iqw:.3f}", *map(str, counts)])
        return rows
    names = dict.fromkeys(name for robot in result.robots for name in robot.measures)
    figures = [[figure(robot.measures.get(name)) for name in names] for robot in result.robots]
    return [[label_of(name, header.scenario) for name in names], *figures]


def _incident(record: ControlRecord | ErrorRecord) -> str:
    if isinstance(record, ControlRecord):
        return f"was handed to {record.seat.holder}"
    return f"({record.controller}) raised {record.message}"
