"""Chapters 5 and 6 of "Implementing Intelligent Agents in Games", played in our world."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field

from teamcollab.experiments.batches.batch import run_batch
from teamcollab.experiments.conditions import Condition, build_condition, count_seeds, json_seed
from teamcollab.experiments.console import Troubles, aligned
from teamcollab.experiments.papers import Reproduction, Request
from teamcollab.experiments.papers.agentspeak import spreading, starvation
from teamcollab.experiments.papers.agentspeak.figures import draw_spreading, draw_waits
from teamcollab.experiments.reports.files import REPORT, claim_folder, to_html, write_file
from teamcollab.experiments.reports.plots import data_url
from teamcollab.protocol import Json, Settings
from teamcollab.protocol.scenario import Number, Whole
from teamcollab.recording import read_recording

FORMAT = 1
PROGRAMS = Path(__file__).with_name("programs")
_SESSIONS = 5
_FIGURES = ("spreading.svg", "waits.svg")


class Setup(Settings):
    delay_ms: Whole = Field(default=3000, ge=1, le=60_000)
    """The longest random delay after a robot picks a target."""
    spreading_s: Number = Field(default=60, ge=1, le=600)
    lifting_s: Number = Field(default=240, ge=1, le=1200)


def reproduce(request: Request) -> Reproduction:
    setup = Setup.checked(request.settings, "--set")
    seeds = count_seeds(request.seed, request.sessions or _SESSIONS)
    journal = claim_folder(request.out, (REPORT, *_FIGURES))
    delays = {"with the delay": f"delay({setup.delay_ms})", "without it": "delay(0)"}
    policies = {"first in, first out": "", "grab when free": "grab"}
    conditions = [
        *(_condition("targets", "spread.asl", setup.spreading_s, *e) for e in delays.items()),
        *(
            _condition("lifters", "managed-team.yaml", setup.lifting_s, *e)
            for e in policies.items()
        ),
    ]
    # Everything is measured from the recordings, so they are always kept.
    folder = request.execution.record or request.out / "recordings"
    execution = replace(request.execution, journal=journal, record=folder)
    measured: dict[str, list[Any]] = {}
    troubles = Troubles()
    with closing(run_batch(conditions, seeds, execution)) as batch:
        for trial, outcome in batch:
            troubles.note(trial, outcome)
            if outcome.result and outcome.recording:
                name = trial.condition.team
                measure = spreading.measure if name in delays else starvation.measure
                recording = read_recording(folder / Path(outcome.recording).name)
                measured.setdefault(name, []).append(measure(recording))
    spread = {name: spreading.summarise(measured[name]) for name in delays if name in measured}
    waits = {name: starvation.summarise(measured.get(name, [])) for name in policies}
    tables = _spreading_table(spread), _waits_table(waits)
    first = {name: measured[name][0] for name in spread}
    figures = (draw_spreading(first, spread) if spread else b""), draw_waits(waits)
    for name, figure in zip(_FIGURES, figures, strict=True):
        write_file(request.out / name, figure)
    shown = {"tables": tables, "figures": [*map(data_url, figures)], "failures": troubles.failures}
    write_file(request.out / REPORT, to_html("agentspeak.html", setup=setup, seeds=seeds, **shown))
    data = {
        "format": FORMAT,
        "paper": "agentspeak",
        "seed": json_seed(seeds[0]),
        "sessions": len(seeds),
        "settings": setup.model_dump(),
        "spreading": spread,
        "starvation": waits,
    }
    text = (
        f"13 robots on 8 targets, {len(seeds)} sessions of {setup.spreading_s:g} s\n"
        f"{aligned(tables[0])}\n\n"
        f"6 requesters and 3 lifters, {len(seeds)} sessions of {setup.lifting_s:g} s\n"
        f"{aligned(tables[1], left=2)}"
    )
    return Reproduction(text, data, troubles.failures)


def _condition(scenario: str, team: str, seconds: float, name: str, beliefs: str) -> Condition:
    settings = {"duration_s": seconds, "options.beliefs": beliefs}
    return build_condition(str(PROGRAMS / f"{scenario}.yaml"), team, settings, name, PROGRAMS)


def _spreading_table(summaries: Json) -> list[list[str]]:
    rows = [["Robots decide", "Ended even", "Even from (s)", "Final gap", "At their target"]]
    for name, row in summaries.items():
        figures = (row[key] for key in ("even_from_s", "gap", "at_target"))
        rows.append([name, f"{row['ended_even']} of {row['sessions']}", *map(_rounded, figures)])
    return rows


def _waits_table(summaries: Json) -> list[list[str]]:
    rows = [
        ["Policy", "Object", "Requests", "Granted", "Collected", "Mean wait (s)", "Longest (s)"]
    ]
    for policy, weights in summaries.items():
        for weight, row in weights.items():
            counts = (str(row[key]) for key in ("requests", "granted", "collected"))
            waits = (_rounded(row[key]) for key in ("mean_wait_s", "longest_wait_s"))
            rows.append([policy, weight, *counts, *waits])
    return rows


def _rounded(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"
