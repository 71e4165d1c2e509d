"""Refusing a probe that would never be asked."""

from collections.abc import Iterator, Sequence

from teamcollab.protocol import DEFAULT_TASK, InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.probes.definition import Probe
from teamcollab.world import Scenario
from teamcollab.world.setup.checking import require_known


def check_probes(probes: Sequence[Probe], scenario: Scenario) -> None:
    names = [probe.name.lower() for probe in probes]
    for probe in probes:
        if names.count(probe.name.lower()) > 1:
            raise InputError(f"two are called {quote(probe.name)}; rename one")
        if late := [time for time in probe.at_s if time >= scenario.duration_s]:
            raise InputError(
                f"{probe.name} would never be asked at {late[0]:g} s, "
                f"as a round lasts {scenario.duration_s:g} s"
            )


def vain_triggers(
    key: str, probes: Sequence[Probe], scenario: Scenario, people: Sequence[str]
) -> Iterator[str]:
    """Each with its key. `people` are the robots that participants play."""
    for index, probe in enumerate(probes):
        require_known(f"{key}.{index}.kind", [probe.kind], scenario.kinds, "kind")
        if cause := _why_no_event(probe, scenario) or _why_never(probe, scenario, people):
            where = f"{key}.{index}.{'event' if probe.event else 'on'}"
            yield f"{where}: {probe.name} would never be asked in {scenario.name}, as {cause}"


def _why_no_event(probe: Probe, scenario: Scenario) -> str | None:
    if probe.event is None:
        return None
    named = [event for event in scenario.events if event.name == probe.event]
    if not named:
        known = [event.name for event in scenario.events if event.name]
        hint = did_you_mean(probe.event, known) if known else "give one of its 'events' a name"
        return f"no event is called {quote(probe.event)}; {hint}"
    if all((event.at_s or 0) + event.after_s >= scenario.duration_s for event in named):
        return f"the round is over at {scenario.duration_s:g} s, before that event"
    return None


def _why_never(probe: Probe, scenario: Scenario, people: Sequence[str]) -> str | None:
    has_own_objects = scenario.task == DEFAULT_TASK and probe.kind is None
    kinds = [
        k for name, k in scenario.kinds.items() if probe.kind in (None, *scenario.lineage(name))
    ]
    thing = probe.kind or "thing"
    carries = [
        (robot, kind.carry)
        for kind in kinds
        for robot in people
        if kind.carry and robot in scenario.able(kind.carry)
    ]
    match probe.on:
        case "sensed" | "advised" if not has_own_objects:
            return f"no {thing} there has sensor readings; try found"
        case "advised" | "asked_for_help" if scenario.codec == "silent":
            return "the radio is off"
        case "asked_for_help" if all(scenario.radio_of(robot) == 0 for robot in people):
            return "no participant's radio can speak"
        case "found" if not kinds:
            return "it has no kinds of things"
        case "worked" if not any(kind.actions for kind in kinds):
            return f"there is no job to do on any {thing}"
        case "picked_up" | "collected" | "delivered" | "dropped" if not (
            has_own_objects or carries
        ):
            return f"no participant's robot can carry any {thing}"
        case "dropped" if not has_own_objects:
            if not any(scenario.shortfall(carry, robot, ()) for robot, carry in carries):
                return "a load falls only for lack of help, and none needs any"
    return None
