"""`teamcollab llm`"""

import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from teamcollab.cli.batch_options import Scenario, Settings, one_scenario
from teamcollab.protocol import InputError, Json

if TYPE_CHECKING:
    from teamcollab.experiments.model_check import Call, ModelCheck

app = typer.Typer(help="Work with language models.")

_SHOWN_CHARACTERS = 160


@app.callback()
def _llm() -> None:
    """Without this, Typer would make the only subcommand the command itself."""


@app.command()
def check(
    endpoint: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Use TEAMCOLLAB_LLM_NAME_URL, _KEY and _MODEL."),
    ] = None,
    scenario: Scenario = None,
    settings: Settings = None,
    team: Annotated[
        str, typer.Option(help="A team as `run` takes it. Each different llm seat is tried.")
    ] = "llm",
    turns: Annotated[int, typer.Option(min=1, max=100, help="How many turns to play.")] = 4,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line a seat.")] = False,
) -> None:
    """Try a language model on a few real turns, before a study does. Exits 1 if any fails."""
    from teamcollab.experiments import conditions
    from teamcollab.experiments.console import printable
    from teamcollab.experiments.model_check import ModelCheck

    changes = conditions.parse_settings(settings or [])
    changes |= {"options.endpoint": endpoint} if endpoint else {}
    with redirect_stdout(sys.stderr):
        condition = conditions.build_condition(one_scenario(scenario) or "paper", team, changes)
    conditions.require_options(changes, [condition])
    checks: dict[str, ModelCheck] = {}
    for robot, seat in zip(condition.scenario.robot_names, condition.seats, strict=True):
        if seat.controller == "llm" and (key := json.dumps(seat.options)) not in checks:
            checks[key] = ModelCheck(condition.scenario, robot, seat, turns)
    if not checks:
        raise InputError("--team: it has no llm seat")
    for each in checks.values():
        if as_json:
            print(json.dumps(_as_json(each, list(each.play()))), flush=True)
        else:
            for line in _report(each, condition.scenario.name):
                print(printable(line), flush=True)
    if any(each.problems for each in checks.values()):
        raise typer.Exit(1)


def _as_json(tried: "ModelCheck", calls: "list[Call]") -> Json:
    return {
        "ok": not tried.problems,
        "model": tried.model,
        "endpoint": tried.address,
        "problems": tried.problems,
        "adaptations": [call.change for call in calls if call.change],
        "cautions": list(tried.cautions()),
        "question": tried.question,
        "answer": tried.answer,
        **tried.figures(),
        "calls": list(map(asdict, calls)),
    }


def _report(tried: "ModelCheck", scenario: str) -> Iterator[str]:
    yield from (f"Trying {tried.model or 'the model'} at {tried.address}, on {scenario}", "")
    for call in tried.play():
        yield f"{call.call:>3}  {call.seconds:5.1f} s  {call.tokens:>6,} tokens  {_outcome(call)}"
    yield ""
    if tried.question and tried.answer:
        yield f'Asked "{tried.question}", it said "{tried.answer}"'
    if figures := tried.figures():
        yield from _costs(figures)
    yield from (f"Caution: {caution}" for caution in tried.cautions())
    yield from (f"Failed: {problem}" for problem in tried.problems)
    if not tried.problems:
        yield f"It works: {len(tried.turns)} of {len(tried.turns)} turns were usable."


def _outcome(call: "Call") -> str:
    if call.change:
        return f"adapted: {call.change}"
    if call.trouble is None:
        return f"chose {call.skill}"
    said = " ".join(call.text.split())[:_SHOWN_CHARACTERS]
    return f"failed: {'; '.join(filter(None, [call.why, said])) or 'it gave no text'}"


def _costs(figures: Json) -> Iterator[str]:
    def cost(calls: int, tokens: int) -> str:
        return f"{calls} calls" + f" and {tokens:,} tokens" * bool(tokens)

    median_s, longest_s = figures["median_s"], figures["longest_s"]
    yield f"A call takes {median_s:.1f} s at the median, and the slowest took {longest_s:.1f} s."
    parts = {"prompt": figures["prompt_tokens"], "thinking": figures["thinking_tokens"]}
    shares = " and ".join(f"{n:,} are {part}" for part, n in parts.items() if n)
    if figures["tokens"]:
        yield f"A call uses {figures['tokens']:,} tokens{f', of which {shares}' * bool(shares)}."
    else:
        yield "The endpoint does not count tokens."
    likely = cost(figures["session_calls"], figures["session_tokens"])
    most = cost(figures["most_calls"], figures["most_tokens"])
    yield f"A session of {figures['duration_s']:g} s would take about {likely} for each such robot."
    if most != likely:
        yield f"With much talk it could take {most}."
