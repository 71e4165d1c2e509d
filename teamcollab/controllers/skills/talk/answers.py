"""What a robot says when it is asked a question."""

from math import dist

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.recent import Remark
from teamcollab.controllers.skills.mind import Mind
from teamcollab.controllers.skills.talk.worker import Worker

_LISTED = 5
_DOUBTFUL = 0.35


def about(mind: Mind, number: int) -> list[cnl.Message]:
    """Where an object is, its weight, and what its readings come to."""
    beliefs, picture = mind.beliefs, mind.picture
    if number in picture.collected:
        return [cnl.Collected(number)]
    answer: list[cnl.Message] = []
    if place := picture.resting.get(number):
        answer.append(cnl.ObjectIn(number, mind.scenario.map.room_at(*place)))
        if mind.scenario.view_radius is not None:
            answer.append(cnl.Location(number, *place))
    elif holder(mind, number):
        answer.append(who_has(mind, number))
    elif room := picture.said_to_be_in.get(number):
        answer.append(cnl.ObjectIn(number, room))
    elif beliefs.knows_of(number) or beliefs.weight(number):
        answer.append(cnl.NotKnown("place", number))
    else:
        return [cnl.Unknown(number)]
    if weight := beliefs.weight(number):
        answer.append(cnl.Weight(number, weight))
    else:
        answer.append(cnl.NotKnown("weight" if beliefs.knows_of(number) else "nature", number))
    return [*answer, mind.belief(number)] if beliefs.knows_of(number) else answer


def holder(mind: Mind, number: int) -> str | None:
    """Who carries an object, or else has taken it on."""
    picture = mind.picture
    for view in (picture.me, *picture.others.values()):
        if view.carrying == number:
            return view.name
    return mind.robot if mind.fetching == number else mind.teammates.claimant(number)


def who_has(mind: Mind, number: int) -> cnl.Message:
    if number in mind.picture.collected:
        return cnl.Collected(number)
    name = holder(mind, number)
    return cnl.Status("collecting", number) if name == mind.robot else cnl.Has(number, name)


def whereabouts(mind: Mind) -> cnl.Message:
    if room := mind.scenario.map.room_at(*mind.picture.here):
        return cnl.Whereabouts(room)
    return cnl.Whereabouts(area="goal" if mind.picture.me.in_goal else "outside")


def sensor(mind: Mind) -> list[cnl.Message]:
    return [cnl.Accuracy(round(100 * share), verdict) for verdict, share in mind.accuracy.items()]


def readiness(member: Worker, asker: str) -> cnl.Message:
    """Ready for the asker, on the way to it, or else at other work."""
    mind, escort, status = member.mind, member.helping.escort, member.current.status
    if escort and escort.carrier == asker:
        return cnl.Ready() if mind.lends_strength(asker) else cnl.OnMyWay()
    is_idle = status.activity in ("waiting", "finished", "leading") and not escort
    return cnl.Ready() if is_idle or asker in mind.teammates.squad(mind.robot) else status


def trust(mind: Mind, name: str, asker: str) -> list[cnl.Message]:
    """Every reading is taken at its word, so only a broken promise counts against anyone."""
    whom = None if name == asker else name
    if name not in mind.teammates.mates or mind.teammates.is_reliable(name):
        return [cnl.Trust("high", whom)]
    return [cnl.Trust("some", whom)]


def trust_in_all(mind: Mind, asker: str) -> list[cnl.Message]:
    names = sorted(mind.teammates.mates, key=mind.teammates.is_reliable)[:_LISTED]
    return [each for name in names for each in trust(mind, name, asker)]


def findings(member: Worker) -> list[cnl.Message]:
    """The objects that look most dangerous, or what the robot is doing if it knows of none."""
    mind = member.mind
    known = [number for number in mind.picture.resting if mind.beliefs.knows_of(number)]
    known.sort(key=mind.beliefs.danger, reverse=True)
    return [*map(mind.belief, known[:_LISTED])] or [member.current.status]


def left(member: Worker) -> list[cnl.Message]:
    """The suspects that are still on the floor, and the rooms with something unread."""
    picture, beliefs = member.mind.picture, member.mind.beliefs
    numbers = sorted(filter(member.is_suspect, picture.resting), key=beliefs.danger, reverse=True)
    rooms = [
        room
        for room in picture.rooms
        if picture.lookouts(room) or not all(map(beliefs.knows_of, picture.objects_in(room)))
    ]
    listed: list[cnl.Message] = [
        *([cnl.Remaining(total=len(numbers))] if len(numbers) > _LISTED else []),
        *(cnl.Remaining(number) for number in numbers[:_LISTED]),
        *(cnl.Remaining(room=room) for room in rooms[:_LISTED]),
    ]
    return listed or [cnl.Remaining()]


def topic(member: Worker, asked: Remark) -> int | None:
    """The object that this robot last spoke of to the asker, or else is working on."""
    mind = member.mind
    last = mind.recent.last_words(mind.robot, asked.speaker, asked.tick)
    named = (getattr(each.message, "object", None) for each in last)
    return next(filter(None, named), member.current.status.object)


def certainty(mind: Mind, number: int | None) -> list[cnl.Message]:
    if number is None:
        return [cnl.Certainty("sure")]
    if not mind.beliefs.knows_of(number):
        return [cnl.Certainty("unsure"), cnl.NotKnown("nature", number)]
    is_sure = abs(mind.beliefs.danger(number) - 0.5) >= _DOUBTFUL
    return [cnl.Certainty("sure" if is_sure else "unsure"), mind.belief(number)]


def why(member: Worker, number: int | None) -> list[cnl.Message]:
    mind, job = member.mind, member.current
    if number is None or number == job.status.object:
        number, reason = job.status.object, job.reason
    elif not mind.beliefs.knows_of(number):
        reason = "unsensed"
    elif not member.is_suspect(number):
        reason = "likely_benign"
    else:
        reason = "too_heavy" if number in mind.failures else "likely_dangerous"
    if number is not None and mind.beliefs.knows_of(number):
        return [cnl.Explain(reason, number), mind.belief(number)]
    return [cnl.Explain(reason, number)]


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
