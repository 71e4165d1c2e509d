"""Where a manipulation or a measure that is written in the file reaches nobody."""

from collections import defaultdict
from collections.abc import Iterator

from teamcollab.protocol.user_input.settings import fold_keys
from teamcollab.studies.layers import Stack, crossed, stacks
from teamcollab.studies.plan import Condition, Plan


def design_cautions(plan: Plan) -> Iterator[str]:
    yield from _alike(plan)
    rounds = defaultdict(list)
    for name, stack in stacks(plan.definition).items():
        if not stack.is_practice:
            setup = plan.conditions[name]
            for loss in (*_lost_probes(stack, setup), *_lost_options(stack, setup)):
                rounds[loss].append(name)
    yield from (f"In {', '.join(names)}, {loss}" for loss, names in rounds.items())


def _alike(plan: Plan) -> Iterator[str]:
    phases: list[str | None] = [*plan.definition.phases]
    played = {
        c: [plan.setup(c, phase) for phase in phases or [None]] for c in crossed(plan.definition)
    }
    while played:
        first = next(iter(played.values()))
        names = [name for name, setups in played.items() if setups == first]
        played = {name: setups for name, setups in played.items() if name not in names}
        if names[1:]:
            yield f"These conditions differ in nothing but their names: {', '.join(names)}."


def _lost_probes(stack: Stack, setup: Condition) -> Iterator[str]:
    """An empty list can only mean that none should be asked."""
    asked = {probe.name.lower() for probe in setup.probes}
    for layer in stack.layers if asked else ():
        for probe in layer.settings.probes:
            if probe.name.lower() not in asked:
                yield (
                    f"the probe {probe.name} is not asked, as {stack.key('probes')} replaces "
                    f"{layer.key('probes')}. To keep it, write it there too."
                )


def _lost_options(stack: Stack, setup: Condition) -> Iterator[str]:
    seats = zip(setup.scenario.robot_names, setup.seats, strict=True)
    held = {robot.lower(): fold_keys(seat.options) for robot, seat in seats}
    for layer in stack.layers[: -len(stack.since("seats"))]:
        for robot, options in layer.settings.options.items():
            if options.keys() - held.get(robot, {}).keys():
                yield (
                    f"{layer.key('options')}.{robot.upper()} has no effect, as "
                    f"{stack.key('seats')} starts afresh. To keep it, write it there too."
                )
