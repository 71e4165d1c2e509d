"""Refusing a design that cannot be run, or that would not be the one its author means."""

from math import prod

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.assignment import Design, PlannedRound, cells_of, within_factors
from teamcollab.studies.definition import Definition
from teamcollab.studies.layers import factors_of, level_place, stacks
from teamcollab.studies.plan import Plan

MAX_SETUPS = 128
MAX_CELLS = 256


def check_outline(study: Definition) -> None:
    """What can be told without reading any scenario."""
    _check_factors(study)
    _check_phases(study)
    key = "factors" if study.factors else "phases"
    setups = prod(map(len, factors_of(study).values())) * max(len(study.phases), 1)
    if setups > MAX_SETUPS:
        raise InputError(f"{key}: conditions times phases make {setups}; use at most {MAX_SETUPS}")
    if (cells := len(cells_of(study))) > MAX_CELLS:
        raise InputError(f"{key}: the orders make {cells} cells; use at most {MAX_CELLS}")
    for stack in stacks(study).values():
        stack.refuse_clashes()


def check_design(plan: Plan) -> None:
    design = Design(plan)
    for cell in design.cells:
        _check_people(plan, design.rounds(cell))
        _check_seeds(plan.definition, design.rounds(cell))
    _check_staff(plan)


def _check_staff(plan: Plan) -> None:
    for stack in stacks(plan.definition).values():
        for layer in stack.layers:
            if layer.has("wizard") and "wizard" not in plan.staff_kinds:
                hint = "write seats like [human, wizard]"
                raise InputError(f"{layer.key('wizard')}: no seat is a wizard's; {hint}")
            if layer.has("staff") and not plan.staff_kinds:
                raise InputError(f"{layer.key('staff')}: no seat is a wizard's, or remote")


def _check_factors(study: Definition) -> None:
    if study.factors and study.conditions:
        raise InputError("conditions: factors make the conditions; write these as one more factor")
    for name, levels in study.factors.items():
        if len(levels) < 2:
            raise InputError(f"factors.{name}: give it at least two levels")
    assignment = study.assignment
    if assignment.within and not study.factors:
        raise InputError("assignment.within: it names factors; with conditions, use design: within")
    for name in assignment.within:
        _require("assignment.within", name, list(study.factors), "factor")
    if assignment.within and "design" in assignment.model_fields_set:
        is_all = set(assignment.within) == study.factors.keys()
        if assignment.design == "between" or not is_all:
            raise InputError("assignment.design: assignment.within says which is which; remove it")
    if within_factors(study) and not study.factors and len(study.conditions) < 2:
        raise InputError("assignment.design: within needs at least two conditions")


def _check_phases(study: Definition) -> None:
    names = list(study.phases)
    counted = [name for name in names if not study.phases[name].practice]
    if names and not counted:
        raise InputError("phases: all of them are practice; add one that counts")
    for factor, levels in factors_of(study).items():
        for level, settings in levels.items():
            for name in settings.phases:
                _require(f"{level_place(study, factor, level)}.phases", name, names, "phase")
    if study.phase_order != "fixed" and len(counted) < 2:
        raise InputError("phase_order: it needs at least two phases that count")
    orders = () if isinstance(study.phase_order, str) else study.phase_order
    for index, order in enumerate(orders):
        key = f"phase_order.{index}"
        for name in order:
            _require(key, name, names, "phase")
        if sorted(order) != sorted(names):
            raise InputError(f"{key}: name each phase once: {', '.join(names)}")
        if order in orders[:index]:
            raise InputError(f"{key}: this order is given twice; keep one")


def _require(key: str, name: str, known: list[str], what: str) -> None:
    if name not in known:
        hint = did_you_mean(name, known) if known else f"list them under {what}s first"
        raise InputError(f"{key}: no {what} is called {quote(name)}: {hint}")


def _check_people(plan: Plan, rounds: list[PlannedRound]) -> None:
    """A group stays together."""
    sizes = {each.setup_name: len(each.setup.robots_for_people) for each in rounds}
    if len(set(sizes.values())) == 1:
        return
    counts = ", ".join(f"{name} has {size}" for name, size in sizes.items())
    first = sizes[rounds[0].setup_name]
    other = next(each for each in rounds if sizes[each.setup_name] != first)
    if other.condition != rounds[0].condition:
        key = "assignment.within" if plan.definition.assignment.within else "assignment.design"
        raise InputError(
            f"{key}: within needs as many human seats in every condition, but {counts}"
        )
    found = stacks(plan.definition)
    key = max((found[each.setup_name].key("seats") for each in (other, rounds[0])), key=len)
    raise InputError(f"{key}: every phase needs as many human seats, but {counts}")


def _check_seeds(study: Definition, rounds: list[PlannedRound]) -> None:
    own = {name: phase.seeds for name, phase in study.phases.items() if phase.seeds}
    lists = {f"phases.{n}.seeds": (own[n], sum(r.phase == n for r in rounds)) for n in own}
    lists["seeds"] = study.seeds, sum(not each.is_practice for each in rounds)
    for key, (seeds, played) in lists.items():
        if seeds and len(set(seeds)) < played:
            raise InputError(
                f"{key}: a group plays {played} rounds, so it would meet a scene twice; "
                f"give at least {played} different seeds"
            )
