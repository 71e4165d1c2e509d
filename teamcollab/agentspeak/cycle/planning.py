"""Choosing a plan for an event, and what follows when a plan ends or fails."""

from contextlib import suppress

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, Overrun
from teamcollab.agentspeak.logic.beliefs import sourced
from teamcollab.agentspeak.program import Plan, Scope
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.intentions import Event, Frame, Intention
from teamcollab.agentspeak.terms import Structure, Variable, brief
from teamcollab.protocol.settings import did_you_mean

_GOALS = ("+!", "+?")


def choose_plan(agent: Agent, intention: Intention) -> None:
    """The first applicable plan, in the program's order, takes the intention's event."""
    event = intention.event
    assert event is not None
    if agent.trace:
        agent.trace(f"event {event}")
    plans = agent.program.relevant(event.sign, event.literal.key)
    for plan in plans:
        scope = _applicable(agent, plan, event)
        if scope is not None:
            _adopt(agent, intention, plan, scope, event)
            return
    if event.sign in _GOALS:
        raise _no_plan(agent, event, plans)
    if event.failure:
        raise event.failure
    intention.event = None


def finish_plans(agent: Agent, intention: Intention) -> None:
    """Take finished plans off the stack, handing their results down."""
    solver, stack = agent.solver, intention.stack
    while stack and stack[-1].is_spent():
        frame = stack.pop()
        event = frame.event
        if event.caller is not None and stack:
            result = Structure(event.literal.name, solver.copy_each(event.literal.args, {}))
            caller = solver.literal(event.caller)
            solver.unify(Structure(caller.name, caller.args), result)
            stack[-1].load += agent.work_in_cycle()
    if not stack:
        agent.drop(intention, "done")


def fail(agent: Agent, intention: Intention, failure: Failure) -> None:
    """Raise the failure event of the nearest goal that has a plan for it, or give up."""
    event, intention.event, intention.pause = intention.event, None, None
    place = intention.place
    if agent.trace and not (event and event.failure is failure):
        agent.trace(f"intention {intention.number} fails at {place}: {failure.message}")
    while event or intention.stack:
        if event and event.sign in _GOALS:
            sign = "-" + event.sign[1]
            if agent.program.relevant(sign, event.literal.key):
                goal = event.literal
                if event.caller is not None:
                    # The plan that failed may have bound variables in the event's own copy.
                    with suppress(Failure):
                        goal = sourced(agent.solver.literal(event.caller, {}))
                literal = goal.annotated(*_explanation(failure, intention))
                agent.post(Event(sign, literal, place, event.caller, failure), intention)
                return
        if intention.stack:
            frame = intention.stack.pop()
            event, intention.atomic = frame.event, frame.atomic
        else:
            event = None
    agent.host.warn(place, failure.message)
    agent.drop(intention, "dropped")


def _applicable(agent: Agent, plan: Plan, event: Event) -> Scope | None:
    solver = agent.solver
    solver.spend(1 + plan.size)
    scope = [Variable(name) for name in plan.variables]
    try:
        if solver.unify(plan.trigger(scope), event.literal) and (
            plan.context is None or solver.holds(plan.context(scope))
        ):
            return scope
    except Overrun as overrun:
        solver.undo(0)
        raise Overrun(f"in the context at {plan.place}, {overrun.message}") from None
    except Failure as failure:
        agent.host.warn(plan.place, f"this plan was passed over, as {failure.message}")
    solver.undo(0)
    return None


def _adopt(agent: Agent, intention: Intention, plan: Plan, scope: Scope, event: Event) -> None:
    if len(intention.stack) >= limits.GOAL_DEPTH:
        raise Overrun(f"goals are nested more than {limits.GOAL_DEPTH} deep")
    atomic = plan.atomic or bool(intention.stack and intention.stack[-1].atomic)
    intention.push(Frame(plan, event, scope, atomic, intention.load + agent.work_in_cycle()))
    intention.event, intention.load = None, 0
    if agent.trace:
        label = f"@{plan.label} at " if plan.label else ""
        goals = " > ".join(str(frame.event).partition("[")[0] for frame in intention.stack[-5:])
        agent.trace(f"intention {intention.number} takes {label}{plan.place}: {goals}")


def _no_plan(agent: Agent, event: Event, plans: list[Plan]) -> Failure:
    literal = event.literal
    goal = brief(Structure(literal.name, literal.args))
    if event.sign == "+?":
        return Failure("ask_failed", f"?{goal} is not believed, and no plan answers it")
    if plans:
        lines = ", ".join(str(plan.place.line) for plan in plans[:10])
        return Failure("no_applicable", f"no applicable plan for +!{goal}; tried line {lines}")
    for plan in agent.program.relevant("+", literal.key):
        if plan.key:
            advice = f"the one at line {plan.place.line} lacks the !, so it is for a belief"
            return Failure("no_relevant", f"no plan is written for +!{goal}; {advice}")
    keys = (plan.key for plan in agent.program.plans if plan.sign == "+!" and plan.key)
    known = sorted({f"{name}/{count}" for name, count in keys})[:20]
    agent.solver.fuel -= 50 * len(known)
    hint = f": {did_you_mean(f'{literal.name}/{len(literal.args)}', known)}" if known else ""
    return Failure("no_relevant", f"no plan is written for +!{goal}{hint}")


def _explanation(failure: Failure, intention: Intention) -> list[Structure]:
    annotations = [
        Structure("error", (Structure(failure.code),)),
        Structure("error_msg", (failure.message,)),
    ]
    if place := intention.place:
        annotations += [Structure("code_src", (place.file,)), Structure("code_line", (place.line,))]
    return annotations
