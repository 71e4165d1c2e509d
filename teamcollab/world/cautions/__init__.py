"""What a scenario allows but its author probably did not mean. Nothing here plays a session."""

from teamcollab.world.cautions import events, floor, kinds
from teamcollab.world.cautions.prospects import Prospects
from teamcollab.world.installed import before_play, find_task, task_settings
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.task import ask


def cautions(scenario: Scenario) -> list[str]:
    """Sentences that each start with the key to change."""
    task, options = find_task(scenario.task), task_settings(scenario)
    with before_play(scenario.task):
        own = ask(lambda: [str(each) for each in task.cautions(scenario, options)])
        has_own_objects = ask(task.own_objects, scenario) > 0
    # The shipped tasks make and change things only as the scenario says. A user's may do more.
    prospects = Prospects(scenario, is_all_declared=task.__module__.startswith("teamcollab."))
    found = [
        *kinds.cautions(prospects, has_own_objects),
        *events.cautions(prospects, has_own_objects),
        *floor.cautions(prospects),
        *own,
    ]
    return list(dict.fromkeys(found))
