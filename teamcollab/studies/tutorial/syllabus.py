"""The courses that a study's tutorial consists of.

It comes before anyone has a condition or a seat, so everyone learns all that any of them needs.
"""

from collections.abc import Iterable, Iterator

from teamcollab.controllers import Controller
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote
from teamcollab.studies.layers import crossed, stacks
from teamcollab.studies.plan import Plan
from teamcollab.studies.supervision import Tutorial
from teamcollab.studies.tutorial.course import NEWCOMER, Course, Place, Teacher, skill_of
from teamcollab.studies.tutorial.general.course import GeneralCourse, general_courses
from teamcollab.studies.wording import shared_words
from teamcollab.world import World, build_scenario
from teamcollab.world.installed import task_part
from teamcollab.world.setup.checking import require_known

_LAST = "vote"
"""A vote ends a game, so it ends the tutorial too."""


def syllabus(plan: Plan) -> list[Course]:
    """The seat with the most to teach goes first, so that there are as few floors as may be."""
    if (settings := plan.definition.tutorial) is None:
        return []
    places, taught = list(_places(plan, settings)), {_LAST}
    shares: list[tuple[Place, set[str]]] = []

    def is_chosen(lesson: str) -> bool:
        return settings.skills is None or skill_of(lesson) in settings.skills

    def offer(place: Place) -> tuple[Place, set[str]]:
        courses = _teacher(place)(place, lambda name: is_chosen(name) and name not in taught)
        return place, {lesson.name for course in courses for lesson in course.lessons}

    while (best := max(map(offer, places), key=lambda each: len(each[1])))[1]:
        shares.append(best)
        taught |= best[1]
    shares = shares or [(places[0], set())]
    shares[-1][1].update([_LAST] if is_chosen(_LAST) else [])
    return [
        course for place, names in shares for course in _teacher(place)(place, names.__contains__)
    ]


def helpers(plans: Iterable[Plan]) -> dict[str, type[Controller]]:
    """By name. The usual ones are always among them, for a tutorial from before an edit."""
    place = Place(build_scenario({}), NEWCOMER, {}, "both", Tutorial().time_limit_s)
    courses = [course for plan in plans for course in syllabus(plan)]
    courses += _teacher(place)(place, lambda lesson: True)
    own = {name: each for course in courses for name, each in course.controllers.items()}
    return {**GeneralCourse.controllers, **own}


def check_tutorial(plan: Plan) -> None:
    if (settings := plan.definition.tutorial) is None:
        return
    require_known("tutorial.conditions", settings.conditions, crossed(plan.definition), "condition")
    require_known("tutorial.phases", settings.phases, plan.definition.phases, "phase")
    courses = syllabus(plan)
    taught = {skill_of(lesson.name) for course in courses for lesson in course.lessons}
    for skill in settings.skills or ():
        if skill not in taught:
            raise InputError(
                f"tutorial.skills: no participant's seat has any use for {quote(skill)}; remove it"
            )
    for course in courses:
        try:
            World(course.floor, "1")
        except InputError as error:
            raise InputError(f"tutorial: its floor cannot be made: {error}") from error


def _teacher(place: Place) -> Teacher:
    general: Teacher = general_courses
    return task_part(place.scenario.task, "lessons", general)


def _places(plan: Plan, settings: Tutorial) -> Iterator[Place]:
    scenarios = {name: each.scenario for name, each in plan.conditions.items()}
    displays = {scenario.display for scenario in scenarios.values()}
    display = displays.pop() if len(displays) == 1 else "both"
    # Everyone has the one tutorial, which must not teach a button that some will not have.
    nudges = all(scenario.nudges for scenario in scenarios.values())
    chosen = [
        name
        for condition in settings.conditions or crossed(plan.definition)
        for name, stack in stacks(plan.definition).items()
        if stack.condition == condition and stack.phase in (settings.phases or [stack.phase])
    ]
    for name in chosen:
        own = scenarios[name]
        alike = {
            other: each
            for other, each in scenarios.items()
            if (each.task, each.kinds.keys()) == (own.task, own.kinds.keys())
        }
        words = shared_words(plan.definition, alike)
        for robot in plan.conditions[name].robots_for_people:
            yield Place(own, robot, words, display, settings.time_limit_s, nudges)
