"""Choosing a plan for an event, and what follows when a plan ends or fails."""

from contextlib import suppress

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, LeftOut, Overrun
from teamcollab.agentspeak.program import Plan, Scope
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.intentions import Event, Frame, Intention
from teamcollab.agentspeak.state.messages import send, without_sources
from teamcollab.agentspeak.terms import Structure, Term, Variable, brief
from teamcollab.protocol.user_input.settings import did_you_mean

_GOALS = ("+!", "+?")
_MOST_CODE_WORK = 2000
"""A larger step would leave too little work for choosing the failure plan."""


def choose_plan(agent: Agent, intention: Intention) -> None:
    """The first applicable plan, in the program's order, takes the intention's event."""
    event = intention.event
    assert event is not None
    plans = agent.program.relevant(event.sign, event.literal.key)
    if agent.trace and (plans or event.sign in _GOALS):
        agent.trace(f"event {event}")
    for plan in plans:
        scope = _applicable(agent, plan, event)
        if scope is not None:
            _adopt(agent, intention, plan, scope, event)
            return
    if event.sign in _GOALS:
        raise _no_plan(agent, event, plans)
    if event.failure:
        # Jason looks no further down once it has found a goal with failure plans.
        _give_up(agent, intention, event.failure)
    intention.event = None


def finish_plans(agent: Agent, intention: Intention) -> None:
    """Take finished plans off the stack, handing their results down."""
    solver, stack = agent.solver, intention.stack
    while stack and stack[-1].is_spent():
        event = stack.pop().event
        if event.results and stack:
            values = solver.copy_each(tuple(event.results.values()), {})
            solver.unify_each(tuple(event.results), values)
            stack[-1].load += agent.work_in_cycle()
        elif intention.question and not stack:
            answer = without_sources(solver.literal(event.literal, {}))
            if event.failure:
                answer = Structure(answer.name, answer.args)
            send(agent, [intention.question[0]], "tell", answer)
    if not stack:
        agent.drop(intention, "done")


def fail(agent: Agent, intention: Intention, failure: Failure) -> None:
    """Raise the failure event of the nearest goal that has plans for it, or give up."""
    event, intention.event, intention.pause = intention.event, None, None
    stack, failed = intention.stack, []
    if agent.trace:
        agent.trace(f"intention {intention.number} fails at {intention.place}: {failure.message}")
    explanation = _explanation(agent, failure, intention, event)
    if event is None and stack and stack[-1].event.sign in ("+", "-"):
        # In Jason, a step that fails in a plan for a belief reaches no goal below that plan.
        _give_up(agent, intention, failure)
        return
    while event or stack:
        if event is None:
            frame = stack.pop()
            event, intention.atomic = frame.event, frame.atomic
            failed += [event.literal] if event.sign == "+!" else []
        # The plan that failed may have bound variables in the event's own copy.
        for stand_in in (event.results or {}).values():
            stand_in.value = None
        sign = "-" + event.sign[1:]
        if event.sign in _GOALS and agent.program.relevant(sign, event.literal.key):
            if isinstance(failure, LeftOut):
                agent.host.warn(intention.place, failure.message)
            literal = event.literal.annotated(*explanation)
            raised = Event(sign, literal, intention.place, event.results, failure, tuple(failed))
            agent.post(raised, intention)
            return
        event = None
    _give_up(agent, intention, failure)


def _give_up(agent: Agent, intention: Intention, failure: Failure) -> None:
    if intention.question:
        asker, question = intention.question
        with suppress(Failure):
            send(agent, [asker], "untell", question)
    # A question that the agent has no answer to is no fault of its program.
    if not (intention.question and failure.code == "no_applicable"):
        agent.host.warn(intention.place, failure.message)
    agent.drop(intention, "dropped")


def _applicable(agent: Agent, plan: Plan, event: Event) -> Scope | None:
    solver = agent.solver
    solver.spend(1 + plan.size)
    agent.place = plan.place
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
    atomic = plan.atomic or (event.failure is not None and intention.atomic)
    intention.push(Frame(plan, event, scope, atomic, intention.load + agent.work_in_cycle()))
    intention.event, intention.load = None, 0
    if agent.trace:
        label = f"@{plan.label} at " if plan.label else ""
        goals = " > ".join(str(frame.event).partition("[")[0] for frame in intention.stack[-5:])
        agent.trace(f"intention {intention.number} takes {label}{plan.place}: {goals}")


def _no_plan(agent: Agent, event: Event, plans: list[Plan]) -> Failure:
    literal = event.literal
    goal = brief(Structure(literal.name, literal.args))
    if plans:
        lines = ", ".join(str(plan.place.line) for plan in plans[:10])
        return Failure(
            "no_applicable", f"no applicable plan for {event.sign}{goal}; tried line {lines}"
        )
    for plan in agent.program.relevant("+", literal.key):
        if plan.key:
            advice = f"the one at line {plan.place.line} lacks the !, so it is for a belief"
            return Failure("no_relevant", f"no plan is written for +!{goal}; {advice}")
    keys = (plan.key for plan in agent.program.plans if plan.sign == "+!" and plan.key)
    known = sorted({f"{name}/{count}" for name, count in keys})[:20]
    agent.solver.fuel -= 50 * len(known)
    hint = f": {did_you_mean(f'{literal.name}/{len(literal.args)}', known)}" if known else ""
    return Failure("no_relevant", f"no plan is written for +!{goal}{hint}")


def _explanation(
    agent: Agent, failure: Failure, intention: Intention, event: Event | None
) -> list[Term]:
    """`event` is the one that no plan took, if it was not a step that failed."""
    code = event.literal if event else intention.step
    parts: dict[str, Term] = {
        "error": Structure(failure.code),
        "error_msg": failure.message,
        "code": Structure("no_code"),
    }
    if code is not None:
        # Copying the step works its arithmetic out again, and that may be what failed.
        with suppress(Failure):
            copied = agent.solver.copy(code, {})
            if agent.work_in_cycle() < _MOST_CODE_WORK:
                parts["code"] = copied
    if place := intention.place:
        parts |= {"code_src": place.file, "code_line": place.line}
    return [*(Structure(name, (part,)) for name, part in parts.items()), *failure.annotations]
