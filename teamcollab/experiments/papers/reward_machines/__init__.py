"""Section VII of the TeamCollab paper: Figure 5, and the transfer to the physics world."""

import sys
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import Field

from teamcollab.experiments.conditions import count_seeds, json_seed
from teamcollab.experiments.console import aligned
from teamcollab.experiments.hazards_only import require_hazards
from teamcollab.experiments.papers import Reproduction, Request
from teamcollab.experiments.papers.reward_machines.figure import draw_figure
from teamcollab.experiments.papers.reward_machines.transfer import measure_transfer, transfer_table
from teamcollab.experiments.papers.teamcollab.published import CITATION
from teamcollab.experiments.reports.files import REPORT, claim_folder, to_csv, to_html, write_file
from teamcollab.experiments.reports.plots import data_url, house_style, to_svg
from teamcollab.learning.machines import draw_machines, read_machines, train
from teamcollab.learning.machines.parser import SHIPPED_MACHINES
from teamcollab.learning.machines.qrm import Training
from teamcollab.learning.machines.training import TEST_EPISODES, check_scenario
from teamcollab.learning.machines.trials import EPISODE_STEPS
from teamcollab.protocol import Json
from teamcollab.world import load_scenario

FORMAT = 1
SESSIONS = 100
_FIGURE, _PICTURE, _CURVES = "figure-5.svg", "machines.svg", "curves.csv"
_POLICIES = {"trained": "trained.qrm", "untrained": "untrained.qrm"}


class Experiment(Training):
    machines: str = str(SHIPPED_MACHINES)
    scenario: str = "pair"
    training_seed: str = Field(default="0", coerce_numbers_to_str=True)


def reproduce(request: Request) -> Reproduction:
    experiment, out = Experiment.checked(request.settings, "--set"), request.out
    seeds = count_seeds(request.seed, request.sessions or SESSIONS)
    machines, scenario = read_machines(experiment.machines), load_scenario(experiment.scenario)
    require_hazards(scenario, "`reproduce`")
    check_scenario(scenario)
    journal = claim_folder(out, (REPORT, _FIGURE, _PICTURE, _CURVES, *_POLICIES.values()))
    # It marks the folder as ours, should the run be cut off before its first session.
    journal.touch()
    settings = experiment.model_dump(include=set(Training.model_fields))
    print(f"Training each robot for {experiment.steps:,} steps", file=sys.stderr)
    trained, curve = train(machines, scenario, experiment.training_seed, **settings)
    execution = replace(request.execution, journal=journal)
    # The journal may refuse these policies, and then the folder's own must stay.
    with TemporaryDirectory(dir=out) as scratch:
        files = {team: Path(scratch, name) for team, name in _POLICIES.items()}
        trained.save(files["trained"])
        trained.forgotten().save(files["untrained"])
        transfer, failures = measure_transfer(experiment.scenario, files, seeds, execution)
        written = {path.name: path.read_bytes() for path in files.values()}
    curves: list[Json] = [
        {"steps": point.steps, "who": who, **asdict(getattr(point, who))}
        for point in curve
        for who in ("lifter", "follower", "team")
    ]
    with house_style():
        figure, picture = to_svg(draw_figure(curve)), to_svg(draw_machines(machines))
    table = transfer_table(transfer)
    grid = (
        f"In the grid world, the team delivers the object in {curve[-1].team.success:.0%} of "
        f"{TEST_EPISODES} episodes; before training, in {curve[0].team.success:.0%}."
    )
    page = to_html(
        "reward_machines.html",
        citation=CITATION,
        scenario=scenario,
        experiment=experiment,
        seeds=seeds,
        failures=failures,
        grid_result=grid,
        table=table,
        machines=machines.text,
        figure=data_url(figure),
        picture=data_url(picture),
        test_episodes=TEST_EPISODES,
        episode_steps=EPISODE_STEPS,
    )
    written |= {_FIGURE: figure, _PICTURE: picture, _CURVES: to_csv(curves).encode()}
    for name, content in (written | {REPORT: page.encode()}).items():
        write_file(out / name, content)
    data = {
        "format": FORMAT,
        "paper": "reward-machines",
        "scenario": scenario.name,
        "seed": json_seed(seeds[0]),
        "training": settings | {"seed": json_seed(experiment.training_seed)},
        "figure_5": curves,
        "transfer": transfer,
    }
    text = f"{grid}\n\nIn the physics world, on {scenario.name}\n{aligned(table)}"
    return Reproduction(text, data, failures)
