"""A plan in words, for its author to check."""

import json
from collections.abc import Iterator
from functools import reduce
from textwrap import shorten
from typing import Literal

from teamcollab.protocol import DEFAULT_TASK, Json, Seat
from teamcollab.protocol.user_input.settings import laid_over
from teamcollab.studies.assignment import Design, within_factors
from teamcollab.studies.cautions import cautions
from teamcollab.studies.definition import OUTCOMES, Ids, SurveyUse
from teamcollab.studies.layers import Stack, crossed, stacks
from teamcollab.studies.path import Stop, StudyPath
from teamcollab.studies.plan import Condition, Plan
from teamcollab.studies.tutorial.syllabus import syllabus

_PROLIFIC = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
_WIDTH = 200


def link_path(plan: Plan) -> str:
    """The link to post, from the server's address on."""
    return f"/study/{plan.definition.name}{_query(plan.definition.ids)}"


def _query(ids: Ids) -> str:
    if ids.generate or ids.parameter[0].lower() == "workerid":  # MTurk adds its own.
        return ""
    if ids.parameter[0].upper() != _PROLIFIC[0]:
        return f"?{ids.parameter[0]}=ID"
    return "?" + "&".join(f"{name}={{{{%{name}%}}}}" for name in _PROLIFIC)


def summary(plan: Plan) -> str:
    study = plan.definition
    sections = {
        "Path": (_stop(plan, stop) for stop in StudyPath(plan).stops[:-1]),
        "Conditions": (
            line
            for name, stack in stacks(study).items()
            for line in _condition(stack, plan.conditions[name])
        ),
        "Assignment": _assignment(plan),
        "Endings": _endings(plan),
        "Take care": cautions(plan),
    }
    lines = [f"{study.name}: {study.title}", f"Link: {link_path(plan)}"]
    for heading, section in sections.items():
        if indented := [f"  {line}" for line in section]:
            lines += ["", heading, *indented]
    return "\n".join(lines)


def _stop(plan: Plan, stop: Stop) -> str:
    lobby = plan.definition.lobby
    if stop.use:
        return _survey(plan, stop.use) + _only_for(plan, stop)
    if stop.kind == "tutorial":
        floors = (", ".join(each.name for each in course.lessons) for course in syllabus(plan))
        return f"Tutorial: {'; then on another floor '.join(floors)}"
    if stop.kind == "lobby" and lobby.groups == "experimenter":
        return "Lobby: the experimenter forms the groups"
    if stop.kind == "lobby":
        fillers = dict.fromkeys(plan.filler(each).holder for each in plan.conditions.values())
        then = f"fill with {' or '.join(fillers)}" if lobby.on_timeout == "fill" else "release"
        return f"Lobby: after {lobby.timeout_s:g} s, {then}"
    return stop.title


def _survey(plan: Plan, use: SurveyUse) -> str:
    count = len(plan.forms[use.name or ""].questions)
    items = f"{use.name}: {count} item{'s' * (count != 1)}"
    if use.attempts:
        then = "screened out" if use.on_failure == "screen_out" else "they go on"
        return f"Quiz {items}; attempts: {use.attempts}, then {then}"
    return f"Survey {items}" + (f"; screens on {', '.join(use.require)}" if use.require else "")


def _only_for(plan: Plan, stop: Stop) -> str:
    """By a level or a phase where that says it all, and otherwise by the rounds' names."""
    if stop.round is None or stop.stage not in ("before_phase", "after_phase"):
        return ""
    design, levels = Design(plan), crossed(plan.definition)
    when: Literal["before", "after"] = "before" if stop.stage == "before_phase" else "after"
    having: dict[str, list[tuple[str, str | None]]] = {}
    others = []
    for cell in design.cells:
        played = design.round(cell, stop.round)
        traits = [*levels[played.condition].items(), ("", played.phase)]
        if stop.survey in [use.name for use in design.surveys(cell, stop.round, when)]:
            having[played.setup_name] = traits
        else:
            others.append(traits)
    if not others:
        return ""
    for trait in next(iter(having.values())):
        if all(trait in each for each in having.values()) and all(trait not in e for e in others):
            return f"; only in {trait[1]}"
    return f"; only in {', '.join(having)}"


def _seat(robot: str, seat: Seat) -> str:
    return " ".join(filter(None, (robot, seat.holder, seat.held_by))) + (
        f" ({seat.role})" if seat.role else ""
    )


def _condition(stack: Stack, condition: Condition) -> Iterator[str]:
    name = stack.name + " (practice)" * stack.is_practice
    scenario, dropouts = condition.scenario, condition.dropouts
    yield f"{name}: {', '.join(map(_seat, scenario.robot_names, condition.seats))}"
    for robot, seat in zip(scenario.robot_names, condition.seats, strict=True):
        if seat.options:
            yield f"  {robot}'s options: {json.dumps(seat.options, ensure_ascii=False)}"
    labelling = "AI is labelled" if condition.label_ai else "AI is not labelled"
    size = f"{scenario.objects} objects" if scenario.task == DEFAULT_TASK else scenario.task
    yield f"  {scenario.name}, {size}, {scenario.duration_s:g} s; {labelling}"
    changes: Json = reduce(laid_over, (each.settings.set for each in stack.own), {})
    words = {key: text for each in stack.own for key, text in each.settings.words.items()}
    for field, own in (("set", changes), ("words", words)):
        if own:
            yield f"  {field}: {shorten(json.dumps(own, ensure_ascii=False, default=str), _WIDTH)}"
    if condition.instructions:
        yield f"  instructions: {shorten(condition.instructions, _WIDTH)}"
    is_replaced = "replace" in (dropouts.policy, dropouts.then)
    stand_in = f"; {dropouts.controller.holder} takes over" if is_replaced else ""
    yield f"  dropouts: {dropouts.policy} after {dropouts.grace_s:g} s{stand_in}"
    if condition.staffed_seats:
        yield from _staff(condition)
    if condition.probes:
        yield f"  probes: {', '.join(probe.name for probe in condition.probes)}"
    if hidden := [part for part, is_shown in condition.show if not is_shown]:
        yield f"  not shown: {', '.join(hidden)}"


def _staff(condition: Condition) -> Iterator[str]:
    staff, wizard = condition.staff, condition.wizard
    if any(seat.kind == "wizard" for seat in condition.seats):
        truth = "sees" if wizard.truth else "does not see"
        yield f"  the wizard {truth} the truth; prepared lines: {len(wizard.lines)}"
    then = f"{staff.controller.holder} takes over" if staff.then == "replace" else "the round ends"
    yield (
        f"  staff: awaited for {staff.wait_s:g} s; if lost for {staff.grace_s:g} s, "
        f"a pause of up to {staff.pause_s:g} s, then {then}"
    )


def _assignment(plan: Plan) -> Iterator[str]:
    study, design = plan.definition, Design(plan)
    for name, levels in study.factors.items():
        how = "within" if name in within_factors(study) else "between"
        yield f"Factor {name}, {how} groups: {', '.join(levels)}"
    heading = "Cells" if study.factors else f"{study.assignment.design.capitalize()} groups"
    yield f"{heading}: {', '.join(design.cells)}"
    if design.cap:
        people = design.cap * sum(map(design.people, design.cells))
        yield f"Groups in each: {design.cap}. Participants in all: {people}"
    yield f"Seeds: {', '.join(study.seeds) or 'drawn from assignment.seed'}"


def _endings(plan: Plan) -> Iterator[str]:
    for outcome in OUTCOMES:
        ending = getattr(plan.definition.endings, outcome)
        given = " then ".join(filter(None, (ending.code, ending.redirect)))
        yield f"{outcome}: {given or 'a generated code, shown in the console'}"
