"""The scenarios that the skills for sensing and collecting can play."""

from teamcollab.protocol import DEFAULT_TASK, InputError, PublicScenario, Rules


def require_open_hazards(rules: Rules) -> None:
    """Raise InputError unless the task is `hazards`, with every way open and every strength 1."""
    plan = rules.map
    if rules.task != DEFAULT_TASK:
        raise InputError(f"it plays only the task {DEFAULT_TASK}, and this is {rules.task}")
    if rules.goal:
        raise InputError("goal: it brings objects only to a disc about the origin, not to a zone")
    if rules.kinds and plan.doors:
        raise InputError("kinds: it cannot clear a doorway that a thing blocks")
    for door in plan.doors:
        who = door.opens_for
        if not door.open and (
            who is None or not all(rules.is_among(r, who) for r in rules.robot_names)
        ):
            raise InputError(f"map.doors: it cannot wait for '{door.name}' to be opened")
    if any(room.admits and room.admits < rules.robots for room in plan.rooms):
        raise InputError("map.rooms: its squads need rooms that admit the whole team")
    for robot in rules.robot_names:
        if rules.profile(robot).strength != 1:
            raise InputError(f"profiles.{robot}.strength: it plans squads for a strength of 1 each")


def as_it_is_for(robot: str, scenario: PublicScenario) -> PublicScenario:
    """The scenario with one robot's own speed, sight and radio in place of the usual ones."""
    if robot not in scenario.profiles:
        return scenario
    own = {
        "max_speed": scenario.speed_of(robot),
        "view_radius": scenario.sight_of(robot),
        "communication_radius": scenario.radio_of(robot),
    }
    return scenario.model_copy(update=own)
