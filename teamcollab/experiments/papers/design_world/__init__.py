"""Design-World: two agents with limited memory agree on furniture, saying more or less."""

from typing import Annotated, Any

from pydantic import Field, field_validator

from teamcollab.controllers.skills.knowledge.memory import UNLIMITED
from teamcollab.experiments.comparison.effort import Costs
from teamcollab.experiments.conditions import count_seeds, json_seed
from teamcollab.experiments.console import aligned
from teamcollab.experiments.papers import Reproduction, Request
from teamcollab.experiments.papers.design_world import published
from teamcollab.experiments.papers.design_world.acts import Act
from teamcollab.experiments.papers.design_world.dialogue import Dialogue
from teamcollab.experiments.papers.design_world.figures import draw_memory_effect, draw_plan
from teamcollab.experiments.papers.design_world.furniture import Has, Intended, Put, Used, Worth
from teamcollab.experiments.papers.design_world.simulations import Simulations
from teamcollab.experiments.papers.design_world.strategies import (
    BASELINE,
    STRATEGIES,
    Option,
    Strategy,
    find_strategy,
)
from teamcollab.experiments.papers.design_world.tasks import TASKS
from teamcollab.experiments.reports.differences import difference_plot
from teamcollab.experiments.reports.files import REPORT, claim_folder, to_csv, to_html, write_file
from teamcollab.experiments.reports.plots import data_url
from teamcollab.protocol import InputError, Settings
from teamcollab.protocol.scenario import Number, Whole
from teamcollab.protocol.user_input.settings import LOWER_CASE, did_you_mean, quote

__all__ = ["Act", "Has", "Intended", "Option", "Put", "Strategy", "Used", "Worth", "reproduce"]

FORMAT = 1
_DIALOGUES = 200
_MOST_DIALOGUES = 2000
_FIGURES = (*(f"figure-{n}.svg" for n in (4, *published.FIGURES)), "chosen.svg", "plan.svg")
_DIALOGUES_FILE = "dialogues.csv"


class Options(Settings):
    strategy: str = published.STRATEGY
    task: Annotated[str, LOWER_CASE] = "standard"
    memory: Whole = Field(default=11, ge=1, le=UNLIMITED)
    """With `strategy` and `task`, the setting of the dialogue that is shown."""
    message_cost: Number = Field(default=1, ge=0, le=1e6)
    inference_cost: Number = Field(default=1, ge=0, le=1e6)
    retrieval_cost: Number = Field(default=0, ge=0, le=1e6)

    @field_validator("task")
    @classmethod
    def _is_a_task(cls, task: str) -> str:
        if task not in TASKS:
            raise ValueError(f"there is no task {quote(task)}: {did_you_mean(task, list(TASKS))}")
        return task

    @property
    def costs(self) -> Costs:
        return Costs(
            message=self.message_cost, inference=self.inference_cost, retrieval=self.retrieval_cost
        )


def reproduce(request: Request) -> Reproduction:
    options = Options.checked(request.settings, "--set")
    if request.execution.record or request.execution.ray:
        raise InputError("design-world takes no --record or --ray; leave it out")
    seeds = count_seeds(request.seed, request.sessions or _DIALOGUES)
    if len(seeds) > _MOST_DIALOGUES:
        raise InputError(f"design-world plays at most {_MOST_DIALOGUES:,} --sessions")
    chosen, strategy = find_strategy(options.strategy)
    claim_folder(request.out, (REPORT, _DIALOGUES_FILE, *_FIGURES)).touch()
    strategies = STRATEGIES | {chosen: strategy}
    dialogue = Dialogue(strategy, options.memory, TASKS[options.task].pairing, seeds[0])
    simulations = Simulations(strategies, seeds)

    figures = [draw_memory_effect(simulations)]
    beside = [["Figure", "Task", "Costs", "The paper", "Here"]]
    data: dict[str, Any] = {"format": FORMAT, "paper": "design-world", "figures": [], "tasks": []}
    for number, each in published.FIGURES.items():
        verdict = simulations.verdict(published.STRATEGY, each.task, each.costs)
        title = _title(published.STRATEGY, each.task, each.costs)
        figures.append(difference_plot(verdict, f"Figure {number}: {title}"))
        beside.append([str(number), each.task, str(each.costs), each.verdict, str(verdict)])
        data["figures"].append({"figure": number, "published": each.verdict} | verdict.row())
    by_task = [["Strategy", "Task", "Verdict"]]
    for name in strategies:
        for task in TASKS if name != BASELINE else ():
            verdict = simulations.verdict(name, task, options.costs)
            by_task.append([name, task, str(verdict)])
            data["tasks"].append({"task": task} | verdict.row())
    verdict = simulations.verdict(chosen, options.task, options.costs)
    figures.append(difference_plot(verdict, _title(chosen, options.task, options.costs)))
    figures.append(draw_plan(dialogue.steps))

    drawn = dict(zip(_FIGURES, figures, strict=True))
    heading = f"Two {chosen} agents with a memory of {options.memory}, on the {options.task} task"
    outcome = _outcome(dialogue, options)
    page = to_html(
        "design_world.html",
        seeds=seeds,
        costs=options.costs,
        beside=beside,
        by_task=by_task,
        figures={name: data_url(svg) for name, svg in drawn.items()},
        heading=heading,
        dialogue=dialogue,
        outcome=outcome,
    )
    files: dict[str, str | bytes] = {_DIALOGUES_FILE: to_csv(list(simulations.rows())), **drawn}
    for name, content in (files | {REPORT: page}).items():
        write_file(request.out / name, content)
    lines = (
        f"{number:>2} {each.speaker.title() + ':':<5} {each.gloss}\n         {each}"
        for number, each in enumerate(dialogue.utterances, 1)
    )
    parts = [
        "\n".join([heading, *lines, outcome]),
        f"Against {BASELINE}, at the costs {options.costs}\n{aligned(by_task, left=3)}",
        f"{published.STRATEGY} against {BASELINE}, beside the paper\n{aligned(beside, left=5)}",
    ]
    data |= {"seed": json_seed(seeds[0]), "sessions": len(seeds), "settings": options.model_dump()}
    data["dialogue"] = [{"act": str(each), "gloss": each.gloss} for each in dialogue.utterances]
    return Reproduction("\n\n".join(parts), data)


def _title(strategy: str, task: str, costs: Costs) -> str:
    return f"{strategy} less {BASELINE}, on the {task} task. Costs: {costs}"


def _outcome(dialogue: Dialogue, options: Options) -> str:
    raw, counts = TASKS[options.task].raw_score(dialogue), dialogue.counts
    return (
        f"Raw score {raw}, from {counts['messages']} messages, {counts['inferences']} inferences "
        f"and {counts['retrievals']:,} retrievals. "
        f"Performance {raw - options.costs.effort(counts):g}."
    )
