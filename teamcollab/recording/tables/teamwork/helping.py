"""Which of the robots near a carry or a job were helping, and which only happened to be there."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from teamcollab.protocol.scenario import Carry, Effort
from teamcollab.recording.tables.teamwork.efforts import Crew, Undertaking
from teamcollab.world import Scenario


class Stretch(NamedTuple):
    """A part of an undertaking in which nobody's part changed."""

    from_tick: int
    until_tick: int
    doers: tuple[str, ...]
    helpers: tuple[str, ...]
    near: tuple[str, ...]
    """With the helpers."""
    is_needed: bool
    """Whether the first doer could not have gone on alone."""


def stretches(scenario: Scenario, each: Undertaking) -> list[Stretch]:
    """Where more are in range than make a difference, those who stay longest have the credit."""
    crews = list(_timed(each))
    stay = Counter[str]()
    for crew, until in crews:
        stay.update(dict.fromkeys(crew.near, until - crew.tick))
    found = []
    for crew, until in crews:
        doer, need = crew.doers[0], crew.need
        helpers = sorted(
            crew.near,
            key=lambda name: (name not in crew.doers, -stay[name], each.metres[name], name),
        )
        least = need is not None and _is_faster(each, need, crew.tick)
        for name in helpers[::-1]:
            rest = [other for other in helpers if other != name]
            if need is None or (len(rest) >= least and not scenario.shortfall(need, doer, rest)):
                helpers = rest
        is_needed = bool(need and crew.near and scenario.shortfall(need, doer, ()))
        found.append(Stretch(crew.tick, until, crew.doers, tuple(helpers), crew.near, is_needed))
    return found


def _timed(each: Undertaking) -> Iterator[tuple[Crew, int]]:
    """With the tick at which each ends. The end of a lift parts one in two."""
    ends = [*(crew.tick for crew in each.crews[1:]), each.ended]
    for crew, end in zip(each.crews, ends, strict=True):
        until = min(end, each.ended)
        if each.lifted is not None and crew.tick < each.lifted < until:
            yield crew, each.lifted
            yield crew._replace(tick=each.lifted), until
        elif crew.tick < until:
            yield crew, until


def _is_faster(each: Undertaking, need: Effort, tick: int) -> bool:
    if not isinstance(need, Carry):
        return need.together_s is not None
    if each.lifted is not None and tick >= each.lifted:
        return need.together_speed is not None
    # How long a lift takes is settled as it begins.
    return need.together_s is not None and bool(each.crews[0].near)
