"""Kinds that play no part, jobs that destroy, and robots that have nothing to do."""

from collections.abc import Iterator
from math import inf

from teamcollab.protocol import Rules
from teamcollab.protocol.scenario import Effort
from teamcollab.world.cautions.prospects import Prospects


def cautions(prospects: Prospects, has_own_objects: bool) -> Iterator[str]:
    scenario = prospects.scenario
    real = {
        name for _, placed, _ in prospects.placements() for name in prospects.futures(placed.kind)
    }
    real = real if prospects.is_all_declared else set(scenario.kinds)
    # One that only an idle event brings is warned of with that event.
    listed = (placed.kind for _, placed, _ in scenario.placements() if placed.count)
    named = real.union(*map(prospects.futures, listed))
    in_use = {wider for name in named for wider in scenario.lineage(name)}
    for name, kind in scenario.kinds.items():
        if name not in in_use:
            yield f"kinds.{name}: there is never one; list it under 'things', or in an event."
        for verb, job in kind.actions.items() if name in real else ():
            if kind.points > max(job.points, 0) and not job.becomes:
                yield (
                    f"kinds.{name}.actions.{verb}: it removes the thing, and its {kind.points:g} "
                    "points with it; say what the thing 'becomes'."
                )
    efforts = [effort for name in real for effort in scenario.kinds[name].efforts.values()]
    is_tight = scenario.strength_radius < 2 * scenario.robot_radius
    if is_tight and any(smallest_crew(scenario, effort) > 1 for effort in efforts):
        yield "strength_radius: robots cannot get that close, so none can help another."
    for robot in scenario.robot_names if efforts and not has_own_objects else ():
        if not (
            any(_takes_part(scenario, robot, each) for each in efforts) or _serves(scenario, robot)
        ):
            yield (
                f"profiles.{robot}: it can neither carry, work nor help, and sees nothing that "
                "others miss; name it, or one of its abilities, in a kind."
            )


def smallest_crew(rules: Rules, effort: Effort) -> int:
    """How many robots it takes, the doer included, if the strongest come."""
    sizes = []
    for doer in rules.able(effort):
        others = [robot for robot in rules.robot_names if robot != doer]
        others.sort(key=lambda robot: -rules.profile(robot).strength)
        if effort.helped_by:
            wanted = next(robot for robot in others if rules.is_among(robot, effort.helped_by))
            others.sort(key=lambda robot: robot != wanted)
        crews = (others[:count] for count in range(len(others) + 1))
        sizes.append(1 + len(next(c for c in crews if not rules.shortfall(effort, doer, c))))
    return min(sizes, default=1)


def _takes_part(rules: Rules, robot: str, effort: Effort) -> bool:
    return (
        robot in rules.able(effort)
        or effort.robots > 1
        or effort.together_s is not None
        or getattr(effort, "together_speed", None) is not None
        or bool(effort.helped_by and rules.is_among(robot, effort.helped_by))
        or bool(effort.weight > 1 and rules.profile(robot).strength)
    )


def _serves(rules: Rules, robot: str) -> bool:
    """As a scout, as one who can tell kinds apart, or as a doorkeeper."""
    chosen = [kind.told_apart.by for kind in rules.kinds.values() if kind.told_apart]
    chosen += [door.opens_for or () for door in rules.map.doors]
    sights = {each: rules.sight_of(each) or inf for each in rules.robot_names}
    is_scout = sights[robot] > min(sights.values())
    return is_scout or any(who and rules.is_among(robot, who) for who in chosen)
