"""Ad hoc teamwork: three ways to train in the batch world, judged beside held-out partners."""

from dataclasses import replace
from pathlib import Path

from teamcollab.experiments.batches.journal import locked
from teamcollab.experiments.batches.record_folder import prepare_folder
from teamcollab.experiments.batches.workers import available_cores
from teamcollab.experiments.conditions import MAX_SESSIONS, count_seeds
from teamcollab.experiments.crossplay.playing import cross_play
from teamcollab.experiments.papers import Reproduction, Request
from teamcollab.experiments.papers.adhoc.design import (
    AGENTS,
    HELD_OUT,
    POPULATION,
    Design,
    Experiment,
)
from teamcollab.experiments.papers.adhoc.report import FILES, write_report
from teamcollab.experiments.papers.adhoc.training import NOTES, check_trainable, train_all
from teamcollab.experiments.reports.files import claim_folder
from teamcollab.protocol import InputError
from teamcollab.world import load_scenario

SESSIONS = 20


def reproduce(request: Request) -> Reproduction:
    experiment, out = Experiment.checked(request.settings, "--set"), request.out
    seeds = count_seeds(request.seed, request.sessions or SESSIONS)
    scenario, design = load_scenario(experiment.scenario), Design.of(experiment)
    agents = [out / path for path in design.agents]
    partners = [
        out / each if isinstance(each, Path) else each
        for group in design.partners.values()
        for each in group
    ]
    most = MAX_SESSIONS // (len(agents) * (2 * len(partners) + 1))
    if len(seeds) > most:
        raise InputError(f"sessions: with so many teams, use at most {most}, not {len(seeds):,}")
    check_trainable(experiment, scenario)
    journal = claim_folder(out, (*FILES, NOTES, *map(str, (AGENTS, HELD_OUT, POPULATION))))
    if request.execution.record:
        prepare_folder(request.execution.record)
    with locked(journal):
        # It marks the folder as ours, should the run be cut off before its first session.
        journal.touch()
        outcomes = train_all(experiment, scenario, out, request.execution.jobs or available_cores())
    played = cross_play(
        experiment.scenario,
        agents,
        partners,
        seed=seeds[0],
        sessions=len(seeds),
        execution=replace(request.execution, journal=journal),
    )
    return write_report(experiment, outcomes, played, out)
