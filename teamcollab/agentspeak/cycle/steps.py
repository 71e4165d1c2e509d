"""Carrying out one step of a plan."""

from teamcollab.agentspeak.errors import Failure
from teamcollab.agentspeak.logic.beliefs import sourced
from teamcollab.agentspeak.logic.unifier import Renaming
from teamcollab.agentspeak.program import Step
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.intentions import Event, Frame, Intention, Loop
from teamcollab.agentspeak.terms import CONNECTIVES, RELATIONS, Structure, Term, Variable, brief

_CONDITIONS = frozenset((*RELATIONS, *CONNECTIVES, "true", "false"))
_ACTION_WORK = 100


def take_step(agent: Agent, intention: Intention, frame: Frame, step: Step) -> None:
    solver, term = agent.solver, step.term(frame.scope)
    solver.spend(step.size)
    match step.verb:
        case "do":
            _do(agent, intention, term)
        case "!":
            agent.post(_goal(agent, "+!", term, step), intention)
        case "!!":
            agent.post(_goal(agent, "+!", term, step)._replace(caller=None))
        case "?":
            if not solver.holds(term):
                agent.post(_goal(agent, "+?", term, step), intention)
        case "+" | "++" | "-+":
            belief = sourced(solver.literal(solver.ground(term)))
            if step.verb == "-+":
                blanks = tuple(Variable("_") for _ in belief.args)
                _retract(agent, Structure(belief.name, blanks, belief.annotations), None)
            agent.believe(belief, None if step.verb == "++" else intention)
        case "-" | "--":
            _retract(agent, solver.literal(term), intention if step.verb == "-" else None)
        case "if":
            if not solver.holds(term):
                frame.next_step = step.target
        case "loop" | "for":
            _enter_loop(agent, frame, term if step.verb == "for" else None)
        case "while" | "next":
            _go_round(agent, frame, step, term)


def _do(agent: Agent, intention: Intention, term: Term) -> None:
    solver = agent.solver
    found = solver.value(term)
    if type(found) is Structure and "." not in found.name and found.name not in _CONDITIONS:
        solver.spend(_ACTION_WORK)
        action = solver.literal(solver.ground(found))
        if agent.trace:
            agent.trace(f"intention {intention.number} does {brief(action)}")
        intention.pause = agent.host.act(action)
    elif not solver.holds(found):
        is_internal = type(found) is Structure and "." in found.name
        code = "ia_failed" if is_internal else "constraint_failed"
        raise Failure(code, f"{brief(solver.copy(found))} does not hold")


def _goal(agent: Agent, sign: str, term: Term, step: Step) -> Event:
    unbound: Renaming = {}
    goal = sourced(agent.solver.literal(term, unbound))
    return Event(sign, goal, step.place, caller=term if unbound else None)


def _retract(agent: Agent, pattern: Structure, focus: Intention | None) -> None:
    """Removing what is not believed does nothing."""
    pattern = sourced(pattern)
    for belief in agent.solver.believed(pattern):
        annotations = agent.solver.copy_each(pattern.annotations)
        agent.forget(Structure(belief.name, belief.args, annotations), focus)
        return


def _enter_loop(agent: Agent, frame: Frame, query: Term | None) -> None:
    solver = agent.solver
    unbound: Renaming = {}
    solver.copy_each(tuple(frame.scope), unbound)
    variables = tuple(unbound)
    answers = [] if query is None else solver.gather(query, lambda: solver.copy_each(variables, {}))
    frame.loops.append(Loop(variables, answers[::-1], frame.load + agent.work_in_cycle()))


def _go_round(agent: Agent, frame: Frame, step: Step, condition: Term) -> None:
    loop = frame.loops[-1]
    frame.load = loop.load
    agent.solver.spend(len(loop.variables))
    for variable in loop.variables:
        variable.value = None
    if loop.answers:
        agent.solver.unify_each(loop.variables, loop.answers.pop())
    elif step.verb == "next" or not agent.solver.holds(condition):
        frame.loops.pop()
        frame.next_step = step.target
