"""The next thing to do for each skill."""

from collections.abc import Collection
from math import dist

from teamcollab import cnl
from teamcollab.protocol import State
from teamcollab.protocol.codecs import language_for
from teamcollab.studies.tutorial.course import HELPER
from teamcollab.tasks.hazards.lessons.progress import Checks


def hint(skill: str, progress: Checks, state: State) -> str:
    load, nudges = state.me.carrying, progress.scenario.nudges
    if skill == "lift_together" and progress.has_lifted:
        return _type(progress, cnl.NeedHelp()) if nudges else _say(progress, "ask_typing")
    if load is not None and skill in ("carry", "lift_together", "help"):
        if state.me.in_goal:
            return _say(progress, "put_down")
        return _say(progress, "carry_together" if load in progress.heavy else "carry", object=load)
    match skill:
        case "move":
            return _say(progress, "move")
        case "sense":
            number, gap = _nearest(progress, state, progress.scenario.scripted_objects)
            if gap > progress.scenario.sensing_radius:
                return _say(progress, "go", object=number)
            return _press(progress, "hazards.bar.sense")
        case "talk" if not nudges:
            return progress.words.say("tutorial.hint.greet", helper=HELPER)
        case "talk":
            return (
                _press(progress, "hazards.bar.share")
                if progress.read
                else _type(progress, cnl.Hello())
            )
        case "carry":
            return _to_carry(progress, state)
        case "lift_together":
            return _to_lift_together(progress, state)
        case "help":
            return _to_help(progress, state)
    return _press(progress, "play.header.vote")


def _to_carry(progress: Checks, state: State) -> str:
    scripts = progress.scenario.scripted_objects
    light = [n for n in progress.resting if n not in progress.heavy and scripts[n].dangerous]
    if not light:
        return _to_lift_together(progress, state)
    number, gap = _nearest(progress, state, light)
    is_far = gap > progress.scenario.sensing_radius
    return _say(progress, "go" if is_far else "pick_up", object=number)


def _to_lift_together(progress: Checks, state: State) -> str:
    number, gap = _nearest(progress, state, progress.heavy)
    if number is None:
        return _to_help(progress, state)
    if gap > progress.scenario.sensing_radius:
        return _say(progress, "go_to_heavy", object=number)
    by = "" if progress.scenario.nudges else "_typing"
    if not progress.has_asked:
        return _say(progress, f"takes_two{by}", object=number)
    return _say(progress, f"wait{by}" if state.me.strength < 2 else "lift", object=number)


def _to_help(progress: Checks, state: State) -> str:
    helper = next(robot for robot in state.robots if robot.name == HELPER)
    if helper.carrying is not None:
        return _say(progress, "escort", object=helper.carrying)
    if (number := progress.helper_wants) in progress.resting:
        key = "come_back" if progress.has_helper_lifted else "come"
        return _say(progress, key, object=number, metres=f"{progress.scenario.strength_radius:g}")
    return progress.words.say("tutorial.hint.soon", helper=HELPER)


def _nearest(progress: Checks, state: State, among: Collection[int]) -> tuple[int | None, float]:
    here = state.me.x, state.me.y
    gaps = {n: dist(here, place) for n, place in progress.resting.items() if n in among}
    return min(gaps.items(), key=lambda each: each[1], default=(None, 0.0))


def _say(progress: Checks, key: str, **gaps: object) -> str:
    words = progress.words
    buttons = {
        name: words.say(f"play.bar.{name}", number="").strip()
        for name in ("pick_up", "put_down", "help")
    }
    return words.say(f"tutorial.hazards.hint.{key}", helper=HELPER, **buttons, **gaps)


def _press(progress: Checks, button: str) -> str:
    return progress.words.say("tutorial.hint.press", button=progress.words.say(button))


def _type(progress: Checks, message: cnl.Message) -> str:
    sentence = language_for(progress.scenario).render(message)
    return progress.words.say("tutorial.hint.type", sentence=sentence)
