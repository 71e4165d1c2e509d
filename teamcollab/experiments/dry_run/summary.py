"""A dry run's findings in words."""

from collections.abc import Iterator
from textwrap import wrap

from teamcollab.experiments.console import printable
from teamcollab.experiments.dry_run import pace
from teamcollab.experiments.dry_run.findings import Findings, ProbeCount, ScriptCount
from teamcollab.experiments.dry_run.playing.stage import MODEL_VARIABLES

_WIDTH = 100
_PARTS = {
    "play": "play, as measured",
    "pauses": "pauses for probes and dropouts",
    "tutorial": "the tutorial",
    "surveys": "surveys and quizzes",
    "reading": "reading",
    "waiting": "waiting for others",
}
_OUTCOMES = {
    "answered": "answered",
    "timed_out": "timed out",
    "ended": "cut off as the round was stopped",
    "missed": "still in its delay at the end",
    "absent": "due for someone absent",
}
_STEPS = {
    "mistake": "mistake never came",
    "mistake_plain": "mistake never became plain",
    "repair": "repair never came",
}


def summary(findings: Findings) -> str:
    sections = {
        "Participants": _participants(findings),
        "Time": _time(findings),
        "Cost": _cost(findings),
        "Rounds": _rounds(findings),
        "Take care": _cautions(findings),
    }
    lines = [
        f"A dry run of {findings.study}, with seed {findings.seed}. ALL OF IT IS SIMULATED.",
        f"Stand-ins played for the participants: {', '.join(findings.stand_ins)}.",
        "Their answers to surveys and probes are random, so any effect in them is chance.",
    ]
    for heading, section in sections.items():
        if body := [part for line in section for part in _wrapped(line)]:
            lines += ["", heading, *body]
    return "\n".join(map(printable, lines))


def _wrapped(line: str) -> list[str]:
    indent = " " * (2 + len(line) - len(line.lstrip()))
    return wrap(line.lstrip(), _WIDTH, initial_indent=indent, subsequent_indent=f"{indent}  ")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _participants(findings: Findings) -> Iterator[str]:
    outcomes = ", ".join(f"{count:,} {name}" for name, count in findings.outcomes.most_common())
    yield f"{findings.outcomes.total():,} in {_counted(findings.groups, 'group')}: {outcomes}"
    if findings.turned_away:
        yield (
            f"{findings.turned_away:,} of the {findings.asked_for:,} were turned away, "
            "as assignment.cap was reached."
        )
    if left := findings.outcomes["lobby_timed_out"]:
        yield f"The last {left} did not fill a group, so the lobby released them."
    if findings.filled_groups:
        yield "The last group was short of people, so the lobby filled it with AI."


def _time(findings: Findings) -> Iterator[str]:
    if (time := findings.time) is None:
        yield "Nobody completed the study."
        return
    yield (
        f"A participant takes {time.median / 60:.1f} minutes (the median; from "
        f"{time.shortest / 60:.1f} to {time.longest / 60:.1f}). On average, that is:"
    )
    for what, words in _PARTS.items():
        if seconds := time.mean_parts.get(what):
            yield f"  {seconds / 60:.1f} for {words}"
    yield f"{pace.ASSUMED} People who are new to the game play more slowly than stand-ins do."


def _cost(findings: Findings) -> Iterator[str]:
    if (cost := findings.cost) is None:
        return
    highest = f", of which the highest is {cost.highest_bonus:,.2f}" if cost.bonuses else ""
    yield f"Bonuses: {cost.bonuses:,.2f}{highest}"
    if cost.base_pay is None:
        yield "Base pay is not counted. Give it with --pay, and the service's share with --fee."
    else:
        yield f"Base pay: {cost.base_pay:,.2f}, for {cost.paid_participants:,} who did not leave"
    if cost.fee:
        yield f"The service's fee: {cost.fee:,.2f}"
    if cost.fee or cost.base_pay is not None:
        yield f"In all: {cost.total:,.2f}"
    if cost.per_hour and cost.base_pay is not None:
        yield f"Someone who completes the study earns {cost.per_hour:,.2f} an hour."


def _rounds(findings: Findings) -> Iterator[str]:
    for name, setup in findings.setups.items():
        if not (rounds := setup.rounds):
            yield f"{name}: not played"
            continue
        yield (
            f"{name}: {_counted(rounds, 'round')}, with a mean of {setup.play_s / rounds:.0f} s "
            f"and a quality of {setup.quality / rounds:.2f}"
        )
        for probe, count in setup.probes.items():
            yield f"  probe {probe}: {_fired(count, rounds)}"
        for robot, script in setup.scripts.items():
            yield f"  {robot}'s script: {_performed(script)}"


def _fired(count: ProbeCount, rounds: int) -> str:
    outcomes = [f"{n:,} {words}" for key, words in _OUTCOMES.items() if (n := count.outcomes[key])]
    fired = f"fired in {count.rounds:,} of {rounds:,}" if count.rounds else "NEVER FIRED"
    return fired + (f" ({', '.join(outcomes)})" if outcomes else "")


def _performed(script: ScriptCount) -> str:
    missed = [f"the {_STEPS[step]} in {count:,}" for step, count in script.missed.items()]
    whole = f"complete in {script.rounds - script.missed.total():,} of {script.rounds:,}"
    return "; ".join([whole, *missed])


def _cautions(findings: Findings) -> Iterator[str]:
    played = {name: setup for name, setup in findings.setups.items() if setup.rounds}
    for probe in dict.fromkeys(probe for setup in played.values() for probe in setup.probes):
        counts = {name: each.probes[probe] for name, each in played.items() if probe in each.probes}
        if silent := [name for name, count in counts.items() if not count.rounds]:
            yield f"The probe {probe} never fired in {', '.join(silent)}."
        ends = {name: count.outcomes for name, count in counts.items()}
        if hurried := [name for name, n in ends.items() if n["timed_out"] > n["answered"]]:
            yield f"The probe {probe} mostly timed out in {', '.join(hurried)}. Raise timeout_s."
    for name, setup in played.items():
        for robot, script in setup.scripts.items():
            for step, count in script.missed.items():
                rounds = _counted(script.rounds, "round")
                yield f"In {name}, {robot}'s {_STEPS[step]} in {count:,} of {rounds}."
    if unplayed := [name for name in findings.setups if name not in played]:
        yield f"Nobody played {', '.join(unplayed)}. Simulate more participants."
    for fault, seen in findings.faults.items():
        yield f"In {_counted(seen.rounds, 'round')}, such as {seen.first_session}, {fault}"
        if MODEL_VARIABLES in fault:
            yield "  A dry run hides those variables, unless you add --call-models."
    for cause, people in findings.lost.items():
        yield f"The tables lack {_counted(people, 'participant')}, whose group failed: {cause}"
    for formula in findings.incalculable:
        yield f"A survey's {formula} needs a browser. As a value it is empty; as a condition, true."
    yield from findings.notes
