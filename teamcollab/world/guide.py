"""Who can do what in a scenario, worked out for a person's page so that it need know no rule."""

from dataclasses import dataclass

from teamcollab.cnl.inflection import indefinite, is_plural, place
from teamcollab.protocol import Rules
from teamcollab.protocol.scenario import Carry, Effort, Job
from teamcollab.protocol.words import Words


@dataclass(frozen=True, slots=True)
class Way:
    """One thing that can be done to a kind, as it stands for one robot."""

    verb: str
    able: tuple[str, ...]
    """The robots that can do it, if need be with help."""
    helpers: int | None
    """The fewest teammates that this robot needs beside it. Null if it is not able."""
    helped_by: tuple[str, ...]
    """The teammates of whom one must be among those. Empty if any will do."""
    is_faster_together: bool
    others_need: int = 0
    """The fewest helpers that an able teammate needs."""
    is_needed: bool = False
    """Whether this robot is among those who must help, or no teammate could do it otherwise."""


@dataclass(frozen=True, slots=True)
class KindGuide:
    one: str
    """As in "a rock", or "stones"."""
    told_by: tuple[str, ...]
    """The robots that can tell it from the others of its sort."""
    ways: tuple[Way, ...]
    is_plural: bool = False


@dataclass(frozen=True, slots=True)
class Guide:
    """It follows from the public settings alone."""

    kinds: dict[str, KindGuide]
    places: dict[str, str]
    """Each named room, zone and door as it stands in a sentence: "the kitchen"."""
    openers: dict[str, tuple[str, ...]]
    """The robots that each door opens for."""


def guide(rules: Rules, robot: str) -> Guide:
    def among(who: tuple[str, ...] | None) -> tuple[str, ...]:
        return tuple(r for r in rules.robot_names if who is not None and rules.is_among(r, who))

    kinds = {
        name: KindGuide(
            indefinite(name),
            among(kind.told_apart.by if kind.told_apart else ()),
            tuple(_way(rules, robot, verb, effort) for verb, effort in kind.efforts.items()),
            is_plural(name),
        )
        for name, kind in rules.kinds.items()
    }
    plan, room = rules.map, Words(rules.words).terms.apply("room")
    names = [each.name for each in plan.rooms + plan.zones] + [door.name for door in plan.doors]
    places = {name: place(name, room) for name in names if name}
    return Guide(kinds, places, {door.name: among(door.opens_for) for door in plan.doors})


def _way(rules: Rules, robot: str, verb: str, effort: Effort) -> Way:
    mates, able = [name for name in rules.robot_names if name != robot], rules.able(effort)
    named = _named_helpers(rules, effort)
    doers = [name for name in able if name != robot]
    is_dispensable = any(
        not rules.shortfall(effort, doer, (name for name in mates if name != doer))
        for doer in doers
    )
    return Way(
        verb,
        able,
        _fewest_helpers(rules, robot, effort),
        tuple(name for name in named if name != robot),
        bool(mates) and _is_faster_together(rules, effort),
        min((_fewest_helpers(rules, doer, effort) or 0 for doer in doers), default=0),
        bool(doers) and (robot in named or not is_dispensable),
    )


def _named_helpers(rules: Rules, effort: Effort) -> list[str]:
    who = effort.helped_by
    return [name for name in rules.robot_names if who and rules.is_among(name, who)]


def _fewest_helpers(rules: Rules, robot: str, effort: Effort) -> int | None:
    mates = [name for name in rules.robot_names if name != robot]
    mates.sort(key=lambda name: -rules.profile(name).strength)
    named = _named_helpers(rules, effort)
    # The smallest crew has the strongest of those who must be there, and then the strongest.
    crew = list(dict.fromkeys([name for name in mates if name in named][:1] + mates))
    sizes = (n for n in range(len(crew) + 1) if not rules.shortfall(effort, robot, crew[:n]))
    return next(sizes, None)


def _is_faster_together(rules: Rules, effort: Effort) -> bool:
    assert isinstance(effort, Carry | Job)
    seconds = rules.pick_up_s if effort.seconds is None else effort.seconds
    if effort.together_s is not None and effort.together_s < seconds:
        return True
    if not isinstance(effort, Carry):
        return False
    return (effort.together_speed or 0) > (effort.speed or rules.loaded_speed_factor)
