"""Small parts that the sentences of an explanation share."""

from collections.abc import Collection

from teamcollab.experiments.console import listed
from teamcollab.protocol import Rules


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def place(rules: Rules, name: str | None) -> str:
    name = name or rules.goal or "goal"
    return name if name[-1].isdigit() else f"the {name}"


def robots(rules: Rules, who: Collection[str]) -> str:
    """Those whom these names and abilities mean, so that the author sees whom they caught."""
    return letters(rules, [robot for robot in rules.robot_names if rules.is_among(robot, who)])


def letters(rules: Rules, chosen: Collection[str]) -> str:
    if len(chosen) == rules.robots:
        return "anyone"
    names = {robot: rules.profile(robot).name for robot in chosen}
    return listed((f"{robot} ({name})" if name else robot for robot, name in names.items()), "or")
