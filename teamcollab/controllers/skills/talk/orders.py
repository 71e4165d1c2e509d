"""Turning an order into a job, or into the reason that it cannot be done."""

from collections.abc import Callable

from teamcollab import cnl
from teamcollab.controllers.skills import errands
from teamcollab.controllers.skills.mind import Condition, Job, Mind, Steps
from teamcollab.controllers.skills.squads.lifting import collect

Errand = (
    cnl.SenseObject | cnl.AskReading | cnl.SenseRoom | cnl.ComeHere | cnl.GoToGoal | cnl.GoToRoom
)
Order = Errand | cnl.Collect

_STAY_S = 20
_ANSWER_S = 30
_BESIDE_M = 1.3


def objection(mind: Mind, order: Order) -> cnl.Refuse | None:
    picture = mind.picture
    if isinstance(order, cnl.SenseRoom | cnl.GoToRoom) and order.room not in picture.rooms:
        return cnl.Refuse("unknown_room")
    if isinstance(order, cnl.SenseObject | cnl.AskReading | cnl.Collect):
        number = order.object
        if number in picture.collected:
            return cnl.Refuse("collected", number)
        if any(view.carrying == number for view in picture.others.values()):
            return cnl.Refuse("taken", number)
        is_placed = number in picture.resting or number in picture.said_to_be_in
        if not is_placed and picture.me.carrying != number:
            return cnl.Refuse("unknown_object", number)
        if isinstance(order, cnl.Collect) and mind.weight(number) > mind.scenario.robots:
            return cnl.Refuse("too_heavy", number)
    return None


def job_for(mind: Mind, order: Errand, boss: str, reason: cnl.ExplainReason) -> Job:
    picture = mind.picture
    status = cnl.Status("waiting")
    match order:
        case cnl.SenseObject() | cnl.AskReading():
            status = cnl.Status("sensing", order.object)
            steps = _sense_and_report(mind, order.object, boss)
        case cnl.SenseRoom():
            status = cnl.Status("sensing", room=order.room)
            steps = _survey_and_report(mind, order.room, boss)
        case cnl.ComeHere():

            def is_beside() -> bool:
                view = picture.others.get(boss)
                return bool(
                    view and picture.floor.within(picture.here, (view.x, view.y), _BESIDE_M)
                )

            steps = _go_and_stay(mind, errands.find(mind, boss, is_beside))
        case cnl.GoToGoal():
            status = cnl.Status("meeting")
            steps = _go_and_stay(mind, errands.go_to_meeting_place(mind))
        case cnl.GoToRoom():
            steps = _go_and_stay(mind, errands.walk(mind, picture.centre(order.room)))
    return Job(steps, status, reason)


def reads_benign(mind: Mind, number: int, is_suspect: Callable[[int], bool]) -> bool:
    return bool(mind.beliefs.readings(number)) and not is_suspect(number)


def collection(
    mind: Mind,
    order: cnl.Collect,
    boss: str,
    reason: cnl.ExplainReason,
    is_suspect: Callable[[int], bool],
    on_doubt: Callable[[], None] | None,
) -> Job:
    """With `on_doubt`, an object that turns out to read benign is asked about first."""
    number = order.object
    mind.take_up(number)

    def is_sound() -> bool:
        return on_doubt is None or not reads_benign(mind, number, is_suspect)

    def steps() -> Steps:
        yield from _collect_and_report(mind, order, boss, is_sound)
        if (
            on_doubt
            and not is_sound()
            and number in mind.picture.resting
            and not mind.is_left(number)
        ):
            on_doubt()
            mind.tell(boss, mind.belief(number), cnl.AskConfirm(number))
            yield from errands.wait(mind, _ANSWER_S + 2 * mind.delay_s)
            mind.tell(boss, cnl.Refuse("likely_benign", number))

    return Job(steps(), cnl.Status("collecting", number), reason, is_sound)


def one_after_another(first: Job, second: Job) -> Job:
    def steps() -> Steps:
        yield from first.steps
        both.status, both.is_sound = second.status, second.is_sound
        yield from second.steps

    both = Job(steps(), first.status, first.reason, first.is_sound)
    return both


def _go_and_stay(mind: Mind, journey: Steps) -> Steps:
    yield from journey
    yield from errands.wait(mind, _STAY_S)


def _return_to(mind: Mind, boss: str) -> Steps:
    picture, radio = mind.picture, mind.scenario.communication_radius

    def is_in_range() -> bool:
        # Not at the very edge, where one step by either would cut the report short.
        view = picture.others.get(boss)
        at_edge = radio and view and picture.distance_to((view.x, view.y)) > 0.9 * radio
        return boss in picture.me.hearers and not at_edge

    yield from errands.find(mind, boss, is_in_range)
    yield from errands.tell_news(mind)


def _sense_and_report(mind: Mind, number: int, boss: str) -> Steps:
    yield from errands.look_for(mind, number)
    yield from errands.sense_object(mind, number)
    yield from _return_to(mind, boss)
    if reading := mind.beliefs.readings(number).get(mind.robot):
        own = cnl.Reading(
            number, reading.verdict, reading.confidence, None, reading.weight, to=boss
        )
        mind.say(own, cnl.Done(number, to=boss))
    else:
        mind.say(
            cnl.Refuse(
                "unreachable" if number in mind.picture.resting else "taken", number, to=boss
            )
        )


def _survey_and_report(mind: Mind, room: int, boss: str) -> Steps:
    yield from errands.survey(mind, room)
    yield from _return_to(mind, boss)
    mind.say(cnl.Done(room=room, to=boss))


def _collect_and_report(mind: Mind, order: cnl.Collect, boss: str, is_sound: Condition) -> Steps:
    number = order.object
    for helper in order.helpers:
        if helper in mind.teammates.mates:
            mind.teammates.note_offer(helper, mind.robot, mind.picture.tick)
    yield from errands.look_for(mind, number)
    yield from collect(mind, number, lambda: not mind.is_left(number) and is_sound())
    yield from _return_to(mind, boss)
    if number in mind.picture.collected:
        mind.say(cnl.Done(number, to=boss))
    elif not mind.is_left(number) and is_sound():
        taken = number not in mind.picture.resting or mind.teammates.claimant(number)
        mind.say(cnl.Refuse("taken" if taken else "no_helpers", number, to=boss))
