"""Finding the probes that would never be asked, over all of a study's rounds."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote
from teamcollab.studies.layers import Stack, stacks
from teamcollab.studies.plan import Condition, Plan
from teamcollab.studies.probes import Probe
from teamcollab.studies.probes.checking import Prospect
from teamcollab.studies.probes.holders import Holder, holders
from teamcollab.studies.probes.triggers import ACTS
from teamcollab.world.setup.checking import require_known

_MANIPULATED = (*ACTS, "revealed", "event", "note")
"""Rounds differ in these by design, so a probe that follows one need not be asked in each."""
_LEAST_QUESTION_S = 4


@dataclass
class _Use:
    """One probe as it is written, in all the rounds that it applies to."""

    probe: Probe
    fine: list[Stack] = field(default_factory=list)
    vain: dict[str, str] = field(default_factory=dict)
    """The fault in each other round."""


def vain_probes(plan: Plan) -> Iterator[str]:
    """Each with its key. Raises InputError for what every release has refused."""
    for use in _uses(plan):
        if not use.vain or (use.fine and use.probe.follows in _MANIPULATED):
            continue
        name, fault = next(iter(use.vain.items()))
        if use.fine:
            fault += (
                f" (in {name}); move it to where it can be asked, as in {_place(use.fine, plan)}"
            )
        if use.probe.at_s:
            raise InputError(fault)
        yield fault


def never_asked(plan: Plan) -> set[tuple[str, str]]:
    """Each round's name with a probe that it cannot have. Empty if a task is not installed."""
    try:
        return {(name, use.probe.name) for use in _uses(plan) for name in use.vain}
    except InputError:
        return set()


def probe_cautions(plan: Plan) -> Iterator[str]:
    for use in _uses(plan):
        probe = use.probe
        if use.vain:
            yield f"The probe {probe.name} is never asked in {', '.join(use.vain)}."
        if probe.timeout_s < _LEAST_QUESTION_S * len(probe.questions):
            yield (
                f"The probe {probe.name} goes after {probe.timeout_s:g} s, which is little for "
                f"its questions. Raise its timeout_s."
            )


def _uses(plan: Plan) -> list[_Use]:
    uses: dict[str, _Use] = {}
    for name, stack in stacks(plan.definition).items():
        condition, names = plan.conditions[name], set()
        team = _team(plan, condition) if condition.probes else []
        for layer in stack.sources("probes"):
            for index, probe in enumerate(layer.settings.probes):
                key, scenario = f"{layer.key('probes')}.{index}", condition.scenario
                if probe.name.lower() in names:
                    twice = f"two are called {quote(probe.name)}; rename one"
                    raise InputError(f"{layer.key('probes')}: {twice}")
                names.add(probe.name.lower())
                use, never = uses.setdefault(key, _Use(probe)), f"{probe.name} would never be asked"
                require_known(f"{key}.kind", [probe.kind], scenario.kinds, "kind")
                if late := [time for time in probe.at_s if time >= scenario.duration_s]:
                    use.vain[name] = (
                        f"{layer.key('probes')}: {never} at {late[0]:g} s, "
                        f"as a round lasts {scenario.duration_s:g} s"
                    )
                elif fault := Prospect(probe, scenario, team).why_never():
                    use.vain[name] = f"{key}.{fault[0]}: {never} in {scenario.name}, as {fault[1]}"
                else:
                    use.fine.append(stack)
    return list(uses.values())


def _team(plan: Plan, condition: Condition) -> list[Holder]:
    dropouts, lobby = condition.dropouts, plan.definition.lobby
    stand_ins = [dropouts.controller] if "replace" in (dropouts.policy, dropouts.then) else []
    if lobby.on_timeout == "fill" or lobby.groups == "experimenter":
        stand_ins.append(plan.filler(condition))
    seats = dict(zip(condition.scenario.robot_names, condition.seats, strict=True))
    return list(holders(seats, stand_ins))


def _place(fine: list[Stack], plan: Plan) -> str:
    """A whole phase if it can be asked there in every condition, and otherwise one round."""
    first, every = fine[0], stacks(plan.definition).values()
    alike = {each.name for each in every if each.phase == first.phase}
    is_whole = first.phase and alike <= {each.name for each in fine}
    return f"phases.{first.phase}.probes" if is_whole else f"{first.place}.probes"
