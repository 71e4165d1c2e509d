"""Equations 1 to 3 of the paper, and the same quality with one floor for the whole team."""

from collections.abc import Mapping, Sequence

from teamcollab.protocol import RobotScore, Score
from teamcollab.tasks import Robot


def score(
    robots: Sequence[Robot], collected: Mapping[str, list[bool]], dangerous_total: int, tsw: float
) -> Score:
    """`collected` has the danger of each object that each robot brought in."""
    counts = [(sum(collected[r.name]), collected[r.name].count(False), r.faults) for r in robots]
    nets = [dangerous - benign - dropped for dangerous, benign, dropped in counts]
    tqw = sum(max(net, 0) for net in nets) / dangerous_total
    dangerous, benign, dropped = map(sum, zip(*counts, strict=True))
    return Score(
        tqw=tqw,
        tsw=tsw,
        team_score=tqw * tsw,
        pooled_quality=max(sum(nets), 0) / dangerous_total,
        dangerous_total=dangerous_total,
        dangerous_collected=dangerous,
        benign_collected=benign,
        dangerous_dropped=dropped,
        robots=tuple(
            RobotScore(robot.name, max(net, 0) / dangerous_total, *own, round(robot.distance_m, 3))
            for robot, net, own in zip(robots, nets, counts, strict=True)
        ),
    )
