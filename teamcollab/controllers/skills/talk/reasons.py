"""Giving the reason for a request and the consequence of a job, and weighing others' requests."""

from teamcollab import cnl
from teamcollab.controllers.skills.mind import Mind


def consequences(mind: Mind, finished: cnl.Status, suspects: list[int]) -> list[cnl.Message]:
    """What a finished job comes to, which hearers would otherwise have to work out."""
    picture = mind.picture
    if finished.activity == "collecting" and finished.object in picture.collected:
        return [cnl.Done(finished.object), cnl.Collected(finished.object)]
    if finished.activity == "sensing" and finished.room:
        found = [number for number in suspects if picture.room_of[number] == finished.room]
        return [cnl.Done(room=finished.room), *(mind.belief(n) for n in found)]
    return []


def doubt(mind: Mind, number: int | None, threshold: float) -> cnl.RefusalReason | None:
    """Why a call for help seems a worse use of time than the robot's own work, if it does."""
    if number is None or mind.fetching == number:
        return None
    if mind.beliefs.knows_of(number):
        return "likely_benign" if mind.beliefs.danger(number) < threshold else None
    return None if mind.fetching is None else "busy"
