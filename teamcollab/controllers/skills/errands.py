"""The small skills: waiting, walking, sensing and reporting."""

from collections.abc import Callable
from functools import partial
from math import hypot

from teamcollab.controllers.skills.mind import Condition, Mind, Steps
from teamcollab.physics import Point

GOAL: Point = (0, 0)


def wait(mind: Mind, seconds: float) -> Steps:
    until = mind.picture.deadline(seconds=seconds)
    while mind.picture.tick < until:
        yield


def walk(mind: Mind, goal: Point, until: Condition = lambda: False) -> Steps:
    """Go to a point, ending early on a condition, and giving up if it takes far too long."""
    picture = mind.picture
    turns_left = picture.ticks_for(metres=2 * picture.span, seconds=20) // 4
    # Turns rather than ticks are counted, since the walk may be set aside for other work.
    while turns_left and not until() and not mind.travel.has_arrived(goal):
        if mind.travel.stalls > 5 and picture.distance_to(goal) < 2:
            return
        turns_left -= 1
        mind.travel.go(goal)
        yield


def is_at_meeting_place(mind: Mind) -> bool:
    """Whether the robot is near enough to the goal's centre to hear all the others who are."""
    radio = mind.scenario.communication_radius or float("inf")
    radius = max(min(mind.scenario.goal_radius, radio / 2) - 0.2, 0.5)
    return hypot(*mind.picture.here) <= radius or (
        mind.picture.me.in_goal and mind.travel.stalls > 2
    )


def go_to_meeting_place(mind: Mind) -> Steps:
    yield from walk(
        mind, GOAL, until=lambda: is_at_meeting_place(mind) or mind.travel.is_barred(GOAL)
    )


def find(mind: Mind, name: str, found: Condition) -> Steps:
    """Go towards a teammate, or to the meeting place where there is no telling where it is."""
    deadline = mind.picture.deadline(metres=mind.picture.span, seconds=10)
    while not found() and mind.picture.tick < deadline:
        place = mind.picture.locate(name)
        if place is None and is_at_meeting_place(mind):
            return
        mind.travel.go(place or GOAL, slack=1)
        yield


def tell_news(mind: Mind) -> Steps:
    """Stay until those in range have been told what they lack."""
    deadline = mind.picture.deadline(seconds=5 + 2 * mind.delay_s)
    while mind.picture.tick < deadline and mind.news():
        yield


def sense_object(mind: Mind, number: int, wanted: Condition = lambda: True) -> Steps:
    picture = mind.picture

    def is_over() -> bool:
        return number in mind.sensed or number not in picture.resting or not wanted()

    if not is_over():
        place = picture.resting[number]
        yield from walk(
            mind, place, until=lambda: is_over() or mind.can_sense(place) or mind.is_barred(number)
        )
    deadline = picture.deadline(seconds=0 if mind.is_barred(number) else 3)
    while not is_over():
        if picture.tick >= deadline:
            mind.failures.setdefault(number, []).append(picture.tick)
            return
        mind.sense()
        yield


def unread(mind: Mind, room: int, wanted: Callable[[int], bool] = lambda _: True) -> list[int]:
    """The objects in a room that this robot has not sensed, and wants to."""
    return [
        number
        for number in mind.picture.objects_in(room)
        if number not in mind.sensed and number not in mind.failures and wanted(number)
    ]


def survey(mind: Mind, room: int, wanted: Callable[[int], bool] = lambda _: True) -> Steps:
    """Sense a room's objects, nearest first, and look into any part of it not yet seen."""
    picture = mind.picture
    while True:
        if numbers := unread(mind, room, wanted):
            nearest = min(numbers, key=lambda number: picture.distance_to(picture.resting[number]))
            yield from sense_object(mind, nearest, partial(wanted, nearest))
        elif picture.lookouts(room):
            yield from _look_from(mind, room, min(picture.lookouts(room), key=picture.distance_to))
        else:
            return


def look_for(mind: Mind, number: int) -> Steps:
    """Search the room that an unseen object is said to be in."""
    picture = mind.picture
    room = picture.said_to_be_in.get(number)
    while room and number not in picture.status and picture.lookouts(room):
        yield from _look_from(mind, room, min(picture.lookouts(room), key=picture.distance_to))


def _look_from(mind: Mind, room: int, point: Point) -> Steps:
    yield from walk(mind, point, until=lambda: point not in mind.picture.lookouts(room))
    if point in mind.picture.lookouts(room):
        mind.picture.lookouts(room).remove(point)
