"""Each kind in words: how it looks, who can do what to it, and what that is worth."""

from collections.abc import Iterator

from teamcollab.experiments.console import listed
from teamcollab.experiments.scenario_check.phrases import counted, letters, place, robots
from teamcollab.protocol import Kind, Rules
from teamcollab.protocol.scenario import Carry, Effort, Job

_PARTICLES = ("away", "back", "down", "off", "on", "out", "up")


def sentences(rules: Rules) -> Iterator[str]:
    """A line for each kind, and indented ones under it."""
    for name, kind in rules.kinds.items():
        badge = f", marked {kind.badge}" if kind.badge else ""
        sort = f"; a sort of {kind.sort_of}" if kind.sort_of else ""
        yield f"{name}: {kind.colour} {kind.shape}{badge}{sort}."
        yield from (f"  {line}" for line in _details(rules, name, kind))


def _details(rules: Rules, name: str, kind: Kind) -> Iterator[str]:
    if kind.told_apart and kind.sort_of:
        who, within = robots(rules, kind.told_apart.by), kind.told_apart.within
        near = f", from within {within:g} m" if within else ""
        yield f"{_opening(who)} can tell it from any other {kind.sort_of}{near}."
    for verb, job in kind.actions.items():
        yield _job(rules, name, verb, job)
    if kind.carry:
        yield _carry(rules, kind.carry)
        worth = f", for {counted(kind.points, 'point')}" if kind.points else ""
        yield f"It goes to {place(rules, kind.goes_to)}{worth}."
    if not kind.efforts and not any(each.sort_of == name for each in rules.kinds.values()):
        yield "Nothing can be done to it."
    if kind.deadline_s:
        end = f"becomes {kind.expires_into}" if kind.expires_into else "is gone"
        yield f"After {kind.deadline_s:g} s it {end}."


def _job(rules: Rules, name: str, verb: str, job: Job) -> str:
    helped = "" if job.together_s is None else f", or {job.together_s:g} s with a helper"
    worth = f", for {counted(job.points, 'point')}" if job.points else ""
    change = "stays as it is" if job.becomes == name else f"becomes {job.becomes}"
    end = f"It {change if job.becomes else 'is then gone'}{worth}."
    return f"{_crew(rules, verb, job)} That takes {job.seconds:g} s{helped}. {end}"


def _carry(rules: Rules, carry: Carry) -> str:
    parts = [_crew(rules, "carry", carry)]
    if carry.seconds is not None or carry.together_s is not None:
        alone = rules.pick_up_s if carry.seconds is None else carry.seconds
        helped = "" if carry.together_s is None else f", or {carry.together_s:g} s with a helper"
        parts.append(f"Lifting takes {alone:g} s{helped}.")
    if carry.speed or carry.together_speed:
        helped = f", or {carry.together_speed:.0%} with a helper" if carry.together_speed else ""
        parts.append(
            f"It moves at {carry.speed or rules.loaded_speed_factor:.0%} of top speed{helped}."
        )
    return " ".join(parts)


def _crew(rules: Rules, verb: str, effort: Effort) -> str:
    able = rules.able(effort)
    needs = [
        *([counted(effort.robots - 1, "helper")] if effort.robots > 1 else []),
        *([f"help from {robots(rules, effort.helped_by)}"] if effort.helped_by else []),
        *([f"a strength of {effort.weight} in all"] if effort.weight > 1 else []),
    ]
    alone = [robot for robot in able if not rules.shortfall(effort, robot, ())]
    how = f", with {listed(needs)}" if needs else ""
    if alone and len(alone) < len(able):
        how = f"{how}; {letters(rules, alone)} needs no help"
    first, _, particle = verb.partition(" ")
    deed = f"{first} it {particle}" if particle in _PARTICLES else f"{verb} it"
    return f"{_opening(letters(rules, able))} can {deed}{how}."


def _opening(who: str) -> str:
    return "Anyone" if who == "anyone" else f"Only {who}"
