"""Carrying out one step of a plan."""

from teamcollab.agentspeak.errors import Failure, LeftOut
from teamcollab.agentspeak.logic.beliefs import sourced
from teamcollab.agentspeak.logic.unifier import Renaming
from teamcollab.agentspeak.program import Step
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.intentions import Event, Frame, Intention, Loop, Pause
from teamcollab.agentspeak.terms import (
    CONNECTIVES,
    RELATIONS,
    Structure,
    Tagged,
    Term,
    Terms,
    Variable,
    brief,
    is_literal,
)

_CONDITIONS = frozenset((*RELATIONS, *CONNECTIVES, "true", "false"))
_ACTION_WORK = 100


def take_step(agent: Agent, intention: Intention, frame: Frame, step: Step) -> None:
    solver = agent.solver
    term = intention.step = step.term(frame.scope)
    solver.spend(step.size)
    focus = None if step.verb in ("!!", "++", "--") else intention
    match step.verb:
        case "do":
            _do(agent, intention, _known(agent, term))
        case "!" | "!!":
            agent.post(_goal(agent, "+!", term, step, focus), focus)
        case "?":
            _test(agent, intention, _known(agent, term), step)
        case "+" | "+<" | "+>" | "++" | "-+":
            unbound: Renaming = {}
            belief = _literal(agent, term, unbound)
            if step.verb == "-+":
                blanks = tuple(Variable("_") for _ in belief.args)
                agent.retract(
                    Structure(belief.name, blanks, solver.copy_each(belief.annotations, {}))
                )
            agent.believe(belief, focus, last=step.verb == "+>", is_ground=not unbound)
        case "-" | "--":
            agent.retract(_literal(agent, term, None), focus)
        case "if":
            if not solver.holds(term):
                frame.next_step = step.target
        case "loop" | "for":
            _enter_loop(agent, frame, step)
            frame.next_step += 1
            take_step(agent, intention, frame, frame.plan.body[frame.next_step - 1])
        case "while" | "next":
            _go_round(agent, frame, step, term)


def _known(agent: Agent, term: Term) -> Structure:
    """What a step is about, where a variable may stand for it."""
    found = agent.solver.value(term)
    if type(found) is Variable or type(found) is Tagged:
        raise Failure("body_var_without_value", f"{brief(agent.solver.copy(found))} has no value")
    if type(found) is not Structure:
        raise _not_a_literal(agent.solver.copy(found))
    if found.name.startswith("{"):
        raise LeftOut("steps as terms, written in { }")
    return found


def _not_a_literal(term: Term) -> Failure:
    return Failure("body_var_not_literal", f"{brief(term)} is not a literal such as at(1, 2)")


def _literal(agent: Agent, term: Term, renaming: Renaming | None) -> Structure:
    literal = agent.solver.literal(_known(agent, term), renaming)
    if not is_literal(literal):
        raise _not_a_literal(literal)
    return sourced(literal)


def _goal(agent: Agent, sign: str, term: Term, step: Step, caller: Intention | None) -> Event:
    unbound: Renaming = {}
    return Event(sign, _literal(agent, term, unbound), step.place, unbound if caller else None)


def _do(agent: Agent, intention: Intention, step: Structure) -> None:
    solver = agent.solver
    if step.name in _CONDITIONS:
        if not solver.holds(step):
            raise Failure("constraint_failed", f"{brief(solver.copy(step))} does not hold")
    elif "." in step.name:
        outcome = agent.call(step)
        if isinstance(outcome, Pause):
            intention.pause = outcome
        elif not (outcome if isinstance(outcome, bool) else next(outcome, False) is None):
            solver.undo(0)
            raise Failure("ia_failed", f"{brief(solver.copy(step))} does not hold")
    else:
        solver.spend(_ACTION_WORK)
        action = solver.literal(solver.ground(step))
        if agent.trace:
            agent.trace(f"intention {intention.number} does {brief(action)}")
        intention.pause = agent.host.act(action)


def _test(agent: Agent, intention: Intention, query: Structure, step: Step) -> None:
    if agent.solver.holds(query):
        return
    if not (is_literal(query) and agent.program.relevant("+?", query.key)):
        shown = brief(agent.solver.copy(query))
        raise Failure("test_goal_failed", f"?{shown} is not believed, and no plan answers it")
    agent.post(_goal(agent, "+?", query, step, intention), intention)


def _enter_loop(agent: Agent, frame: Frame, step: Step) -> None:
    solver = agent.solver
    unbound: Renaming = {}
    scope = solver.copy_each(tuple(frame.scope), unbound)
    loop = Loop(tuple(unbound), frame.load + agent.work_in_cycle())
    if step.verb == "for":
        # The search has variables of its own, so the loop's steps cannot disturb it.
        found: Terms = tuple(unbound.values())
        loop.answers = (solver.copy_each(found, {}) for _ in solver.solve(step.term(scope)))
    frame.loops.append(loop)


def _go_round(agent: Agent, frame: Frame, step: Step, condition: Term) -> None:
    solver, loop = agent.solver, frame.loops[-1]
    frame.load = loop.load + len(loop.trail)
    solver.spend(len(loop.variables))
    for variable in loop.variables:
        variable.value = None
    if loop.answers is None:
        goes_on = solver.holds(condition)
    else:
        trail, solver.trail = solver.trail, loop.trail
        try:
            answer = next(loop.answers, None)
        finally:
            solver.trail = trail
        goes_on = answer is not None and solver.unify_each(loop.variables, answer)
    if not goes_on:
        frame.loops.pop()
        frame.next_step = step.target
