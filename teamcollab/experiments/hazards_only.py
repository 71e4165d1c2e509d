"""For the experiments that have a meaning only in the paper's mission."""

from teamcollab.protocol import DEFAULT_TASK, InputError, Rules
from teamcollab.protocol.hazards import SceneObject
from teamcollab.world import Scene


def require_hazards(scenario: Rules, what: str) -> None:
    if scenario.task != DEFAULT_TASK:
        raise InputError(
            f"{what} is only for the task {DEFAULT_TASK}, and this scenario's is {scenario.task}; "
            "use one such as paper"
        )


def hazards_in(scene: Scene) -> list[SceneObject]:
    """Its objects that have a danger and a weight, without the things of declared kinds."""
    return [each for each in scene.objects if isinstance(each, SceneObject)]
