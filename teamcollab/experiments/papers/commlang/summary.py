"""Means over sessions, and each way of talking against silence on the same seeds."""

from collections.abc import Mapping, Sequence
from math import inf

from teamcollab.experiments.comparison.inference import estimate
from teamcollab.experiments.papers.commlang.tally import TALKS, Measures, Talk
from teamcollab.protocol import Json

Played = Mapping[tuple[str, Talk], Sequence[Measures]]
"""Each session's figures, in the order of the seeds, by task and way of talking."""

MEASURES = {
    "confident": "Share of time confident",
    "error_when_confident_m": "Error while confident (m)",
    "error_m": "Error at any time (m)",
}
#: The paper's findings on soccer: what it tracked, its measure, the change that talk made, and
#: its size where the text gives one.
_PUBLISHED = (
    ("ball", "confident", "higher", "+3.3%"),
    ("teammates", "confident", "higher", None),
    ("opponents", "confident", "higher", None),
    ("ball", "error_when_confident_m", "lower", "-22.6%"),
    ("teammates", "error_when_confident_m", "lower", "for most pairs"),
    ("opponents", "error_when_confident_m", "lower", "mainly for defenders"),
)


def mean_rows(played: Played) -> list[Json]:
    rows = []
    for (task, talk), sessions in played.items():
        for key in dict.fromkeys(key for session in sessions for key in session):
            values = [session[key] for session in sessions if key in session]
            mean = estimate(values, bounds=(0.0, 1.0 if key[1] == "confident" else inf))
            pairs = zip(sessions, played[task, "silent"], strict=True)
            change = estimate([a[key] - b[key] for a, b in pairs if key in a and key in b])
            verdict = "unclear"
            if change.low is not None and change.high is not None:
                verdict = "higher" if change.low > 0 else "lower" if change.high < 0 else verdict
            rows.append(
                {"task": task, "things": key[0], "measure": key[1], "talk": talk}
                | {"mean": mean.mean, "low": mean.low, "high": mean.high}
                | {"against_silence": None if talk == "silent" else verdict}
            )
    return rows


def cells(rows: Sequence[Json], task: str, things: str, measure: str) -> dict[Talk, Json]:
    wanted = {"task": task, "things": things, "measure": measure}.items()
    return {row["talk"]: row for row in rows if wanted <= row.items()}


def tracked(rows: Sequence[Json], task: str) -> list[str]:
    return list(dict.fromkeys(row["things"] for row in rows if row["task"] == task))


def task_table(rows: Sequence[Json], task: str) -> list[list[str]]:
    marks = {"higher": " +", "lower": " -"}
    table = [["Measure", "Of", *TALKS]]
    for measure, title in MEASURES.items():
        for things in tracked(rows, task):
            found = cells(rows, task, things, measure)
            figures = {
                talk: f"{row['mean']:.3f}{marks.get(row['against_silence'], '  ')}"
                for talk, row in found.items()
            }
            table.append([title, things, *(figures.get(talk, "") for talk in TALKS)])
    return table


def findings_table(rows: Sequence[Json]) -> list[list[str]]:
    table = [["Weighted talk against silence", "Of", "In the paper", "Here"]]
    for things, measure, direction, size in _PUBLISHED:
        found = cells(rows, "soccer", things, measure)
        change = found["weighted"]["mean"] / found["silent"]["mean"] - 1
        here = f"{found['weighted']['against_silence']}, {change:+.1%}"
        table.append([MEASURES[measure], things, ", ".join(filter(None, (direction, size))), here])
    return table
