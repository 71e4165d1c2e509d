"""Section 4 of the CommLang paper: what talk does to a world model, in soccer and the mission."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pydantic import Field

from teamcollab.experiments.batches.progress import Progress
from teamcollab.experiments.conditions import count_seeds, json_seed
from teamcollab.experiments.console import aligned
from teamcollab.experiments.papers import Reproduction, Request
from teamcollab.experiments.papers.commlang.figure import draw_figure
from teamcollab.experiments.papers.commlang.mission import play_mission
from teamcollab.experiments.papers.commlang.soccer import CYCLES, play_match
from teamcollab.experiments.papers.commlang.summary import (
    Played,
    findings_table,
    mean_rows,
    task_table,
)
from teamcollab.experiments.papers.commlang.tally import TALKS, Measures, Talk
from teamcollab.experiments.reports.files import REPORT, claim_folder, to_csv, to_html, write_file
from teamcollab.experiments.reports.plots import data_url
from teamcollab.protocol import InputError, Settings
from teamcollab.protocol.scenario import Number, Whole

FORMAT = 1
_SESSIONS = 10
_TEAMS = ("bayes", "tempdiv")
_FIGURE, _MEANS, _SESSIONS_FILE = "world-models.svg", "means.csv", "sessions.csv"
_KEY = "+ and - mark a mean that is higher or lower than in silence, by a paired 95% interval."

Task = Callable[[Talk, str], Measures]


class Options(Settings):
    cycles: Whole = Field(default=CYCLES, ge=50, le=100_000)
    """The length of a soccer match."""
    view_radius: Number = Field(default=4, ge=1, le=100)
    """How far the mission's robots see, in metres."""
    seconds: Whole = Field(default=120, ge=5, le=1200)
    """How long they are watched for."""


def reproduce(request: Request) -> Reproduction:
    options = Options.checked(request.settings, "--set")
    if request.execution.record or request.execution.ray or request.corpus:
        raise InputError("commlang takes no --record, --ray or --corpus; leave it out")
    seeds = count_seeds(request.seed, request.sessions or _SESSIONS)
    claim_folder(request.out, (REPORT, _FIGURE, _MEANS, _SESSIONS_FILE)).touch()
    tasks: dict[str, Task] = {"soccer": partial(play_match, cycles=options.cycles)}
    tasks |= {
        team: partial(play_mission, team, options.view_radius, options.seconds) for team in _TEAMS
    }
    titles = {"soccer": "Soccer"} | {team: f"The mission, {team}" for team in _TEAMS}
    played = _play(tasks, seeds)
    rows = mean_rows(played)
    tables = {title: task_table(rows, task) for task, title in titles.items()}
    findings, figure = findings_table(rows), draw_figure(rows, titles)
    sessions = [
        {"task": task, "talk": talk, "seed": seed, "things": key[0], "measure": key[1], "value": v}
        for (task, talk), each in played.items()
        for seed, measures in zip(seeds, each, strict=True)
        for key, v in measures.items()
    ]
    page = to_html(
        "commlang.html",
        seeds=seeds,
        options=options,
        findings=findings,
        tables=tables,
        key=_KEY,
        figure=data_url(figure),
    )
    files = {_MEANS: to_csv(rows), _SESSIONS_FILE: to_csv(sessions), REPORT: page}
    write_file(request.out / _FIGURE, figure)
    for name, content in files.items():
        write_file(request.out / name, content)
    parts = [f"{title}\n{aligned(table, left=2)}" for title, table in tables.items()]
    data = {"format": FORMAT, "paper": "commlang", "seed": json_seed(seeds[0])}
    data |= {"sessions": len(seeds), "settings": options.model_dump(), "means": rows}
    return Reproduction("\n\n".join([*parts, _KEY, aligned(findings, left=4)]), data)


def _play(tasks: Mapping[str, Task], seeds: Sequence[str]) -> Played:
    played: dict[tuple[str, Talk], list[Measures]] = {
        (task, talk): [] for task in tasks for talk in TALKS
    }
    progress = Progress(len(played) * len(seeds), 0)
    try:
        for seed in seeds:
            for (task, talk), sessions in played.items():
                progress.show()
                sessions.append(tasks[task](talk, seed))
                progress.advance(failed=False)
    finally:
        progress.clear()
    return played
