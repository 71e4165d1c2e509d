"""Giving a script to one of a team's partners, before play."""

from collections.abc import Mapping, Sequence

from teamcollab.controllers.partner.options import Options
from teamcollab.controllers.partner.script import Mistake, Repair


def cast(team: Mapping[str, Options], people: Sequence[str]) -> Mapping[str, Options]:
    """Of seats with the same script, the first plays it. No other apologises of its own accord."""
    if not any(options.has_script for options in team.values()):
        return team
    settled, played = {}, set()
    for robot, options in team.items():
        changes: dict[str, object] = {"witness": options.witness or next(iter(people), None)}
        script = options.mistake, options.repair, changes["witness"]
        if not options.has_script:
            changes["repair"] = Repair(how=("nothing",), unasked=False)
        elif script in played or robot == options.witness:
            how = options.repair.how or ("nothing",)
            repair = options.repair.model_copy(update={"how": how, "unasked": False})
            changes |= {"mistake": Mistake(), "repair": repair}
        else:
            played.add(script)
        settled[robot] = options.model_copy(update=changes)
    # A witness that is the only one with the script is an error, which the checks will name.
    return settled if played else team
