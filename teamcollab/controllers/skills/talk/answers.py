"""What a robot says when it is asked a question."""

from dataclasses import replace
from math import dist

from teamcollab import cnl
from teamcollab.controllers.skills.mind import Mind

_FINDINGS = 5
_DOUBTFUL = 0.35


def about(mind: Mind, number: int, asker: str) -> list[cnl.Message]:
    """What an object's readings come to. The readings themselves are sent as a report."""
    beliefs, picture = mind.beliefs, mind.picture
    if number > mind.scenario.objects:
        return [cnl.Refuse("unknown_object", number, to=asker)]
    if number in picture.collected:
        return [cnl.Collected(number, to=asker)]
    answer: list[cnl.Message] = []
    if beliefs.knows_of(number):
        answer.append(mind.belief(number, asker))
        mind.outbox.report(map(mind.worded, beliefs.readings(number).values()))
    if mind.scenario.view_radius is not None and number in picture.resting:
        answer.append(cnl.Location(number, *picture.resting[number], to=asker))
    return answer or [cnl.Unknown(number, to=asker)]


def findings(mind: Mind, asker: str, status: cnl.Status) -> list[cnl.Message]:
    """The objects that look most dangerous, or what the robot is doing if it knows of none."""
    known = [number for number in mind.picture.resting if mind.beliefs.knows_of(number)]
    known.sort(key=mind.beliefs.danger, reverse=True)
    beliefs: list[cnl.Message] = [mind.belief(number, asker) for number in known[:_FINDINGS]]
    return beliefs or [replace(status, to=asker)]


def work_for(mind: Mind, asker: str, suspects: list[int]) -> list[cnl.Message]:
    """The most useful thing that a teammate could do next."""
    picture, beliefs = mind.picture, mind.beliefs
    place = picture.locate(asker) or picture.here

    def nearest(numbers: list[int]) -> int:
        return min(numbers, key=lambda number: dist(place, picture.resting[number]))

    if mind.asking_for is not None and mind.short_by:
        return mind.call_for_help(mind.asking_for, mind.short_by, asker)
    if free := [number for number in suspects if number != mind.fetching]:
        number = nearest(free)
        return [cnl.Collect(number, to=asker), mind.belief(number, asker)]
    taken = {mate.room for name, mate in mind.teammates.mates.items() if name != asker}
    if unsensed := [number for number in picture.resting if not beliefs.knows_of(number)]:
        apart = [number for number in unsensed if picture.room_of[number] not in taken]
        return [cnl.SenseRoom(picture.room_of[nearest(apart or unsensed)], to=asker)]
    if unseen := [room for room in picture.rooms if picture.lookouts(room)]:
        return [cnl.SenseRoom(unseen[-1], to=asker)]
    if doubtful := [
        number
        for number in picture.resting
        if abs(beliefs.danger(number) - 0.5) < _DOUBTFUL and asker not in beliefs.readings(number)
    ]:
        return [cnl.AskReading(nearest(doubtful), to=asker)]
    if mind.fetching is not None:
        return [cnl.Status("collecting", mind.fetching, to=asker)]
    return [cnl.ProposeEnd(to=asker)]
