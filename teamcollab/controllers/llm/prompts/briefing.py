"""The mission of any task, as text. It is made from the public scenario alone."""

from collections.abc import Callable, Iterable, Iterator

from teamcollab.cnl.inflection import place
from teamcollab.protocol import Kind, PublicScenario, Rules
from teamcollab.protocol.scenario import Carry, Effort, Job
from teamcollab.protocol.words import Words


def place_name(rules: Rules, name: str | None) -> str:
    """A room or a zone as it stands in a sentence, or the goal for None."""
    reword, name = Words(rules.words).terms.apply, name or rules.goal
    if name is None:
        return reword("the goal")
    return reword(name) if name.startswith("room ") else place(name, reword("room"))


def mission(robot: str, scenario: PublicScenario) -> str:
    words = Words(scenario.words)
    reword = words.terms.apply
    lines = [
        reword(f"You drive robot {robot} in a team of {scenario.robots}. Teammates may be people."),
        f"{words.say('task.title')}. {words.say('task.aim')}",
        reword(
            f"The mission ends when it is done, after {scenario.duration_s:g} s, or when every "
            "robot has voted to finish. Finishing early earns more. What you find is shared for "
            f"you. A helper must stand within {scenario.strength_radius:g} m. "
            "Asked about an object, say what it is and where."
        ),
        *(f"Setting {key}: {value}." for key, value in scenario.task_settings.items()),
        "\nThe team:",
        *(_member(scenario, mate.name, mate.role, reword) for mate in scenario.team),
        "\nKinds of things:",
        *(f"{name}: {'; '.join(_kind(scenario, k))}." for name, k in scenario.kinds.items()),
    ]
    return "\n".join(lines)


def _member(rules: Rules, robot: str, role: str | None, reword: Callable[[str], str]) -> str:
    profile, sight, radio = rules.profile(robot), rules.sight_of(robot), rules.radio_of(robot)
    facts = [
        *([f"the {role}"] if role else []),
        f"{rules.speed_of(robot):g} m/s",
        "sees everything" if sight is None else f"sees {sight:g} m",
        reword("radio reaches ") + ("everyone" if radio is None else f"{radio:g} m"),
        *([f"strength {profile.strength}"] if profile.strength != 1 else []),
        *profile.abilities,
    ]
    return f"{robot}{f' ({profile.name})' if profile.name else ''}: {', '.join(facts)}."


def _kind(rules: Rules, kind: Kind) -> Iterator[str]:
    if kind.sort_of:
        yield f"a sort of {kind.sort_of}"
    if need := kind.told_apart:
        near = f", from within {need.within:g} m" if need.within else ""
        yield f"only {_who(rules, need.by)} can tell it from other sorts{near}"
    for verb, effort in kind.efforts.items():
        yield f"{_crew(rules, verb, effort)}{_outcome(rules, kind, effort)}"
    if not kind.efforts:
        yield "nothing can be done to it as such"
    if kind.deadline_s:
        yield f"after {kind.deadline_s:g} s it {_fate(kind.expires_into)}"


def _crew(rules: Rules, verb: str, effort: Effort) -> str:
    able = rules.able(effort)
    alone = [robot for robot in able if not rules.shortfall(effort, robot, ())]
    ways = [f"{_either(alone)} can {verb} it alone"] if alone else []
    if helped := [robot for robot in able if robot not in alone]:
        needs = [
            *([f"a crew of {effort.robots}"] if effort.robots > 1 else []),
            *([f"a total strength of {effort.weight}"] if effort.weight > 1 else []),
            *([f"{_who(rules, effort.helped_by)} among the helpers"] if effort.helped_by else []),
        ]
        ways.append(f"{_either(helped)} can {verb} it with help ({', '.join(needs) or 'any'})")
    return ", and ".join(ways) or f"nobody can {verb} it"


def _outcome(rules: Rules, kind: Kind, effort: Effort) -> str:
    if isinstance(effort, Job):
        together = "" if effort.together_s is None else f" ({effort.together_s:g} s with a helper)"
        text = f", in {effort.seconds:g} s{together}, and then it {_fate(effort.becomes)}"
        return text + _worth(effort.points)
    assert isinstance(effort, Carry)
    is_faster = (effort.together_speed or 0) > (effort.speed or rules.loaded_speed_factor)
    faster = ", faster with a helper" * is_faster
    return f"{faster}, to {place_name(rules, kind.goes_to)}{_worth(kind.points)}"


def _worth(points: float) -> str:
    return f", for {points:g} points" if points else ""


def _fate(kind: str | None) -> str:
    return f"becomes {kind}" if kind else "is gone"


def _who(rules: Rules, who: tuple[str, ...]) -> str:
    return _either(robot for robot in rules.robot_names if rules.is_among(robot, who))


def _either(robots: Iterable[str]) -> str:
    return " or ".join(robots) or "nobody"
