"""Internal actions that ask about goals, or end them."""

from teamcollab.agentspeak.errors import Failure
from teamcollab.agentspeak.library.declaring import (
    internal,
    string,
    text_in,
    wrong,
)
from teamcollab.agentspeak.logic.unifier import Ways
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.intentions import Intention, Pause
from teamcollab.agentspeak.terms import (
    Structure,
    Tagged,
    Term,
    Variable,
    brief,
)


class _Ending(Pause):
    """Over at once, with the goal that was cut short failed or achieved."""

    def __init__(self, failure: Failure | None) -> None:
        self._failure = failure

    def is_over(self) -> bool:
        if self._failure:
            raise self._failure
        return True


def _goal_in(agent: Agent, goal: Term) -> Term:
    found = agent.solver.copy(goal)
    if not isinstance(found, Structure | Variable | Tagged):
        raise wrong(found, "a goal")
    return found


def _goals(agent: Agent, goal: Term, *, planned_only: bool) -> Ways:
    goal = _goal_in(agent, goal)
    current = [agent.current] if agent.current else []
    for intention in dict.fromkeys([*current, *agent.intentions]):
        agent.solver.spend(1 + len(intention.stack))
        for held in intention.goals(planned_only=planned_only):
            yield from agent.solver.matches(goal, agent.solver.copy(held, {}))


def _drop(agent: Agent, intentions: list[Intention]) -> bool:
    for intention in intentions:
        agent.drop(intention, "dropped")
    return True


def _drop_goal(agent: Agent, goal: Term | None, *, planned_only: bool) -> bool:
    if goal is None:
        return _drop(agent, [agent.current] if agent.current else [])
    return _drop(
        agent, list(agent.goals_matching(_goal_in(agent, goal), planned_only=planned_only))
    )


def _end_goal(agent: Agent, goal: Term, failure: Failure | None) -> bool:
    """Cuts each intention back to its oldest such goal. A goal that is to fail stays on top."""
    goal = _goal_in(agent, goal)
    for intention in agent.goals_matching(goal, planned_only=False):
        for depth, frame in enumerate(intention.stack):
            if any(agent.solver.fits(goal, held) for held in frame.event.goals):
                del intention.stack[depth + 1 if failure else depth :]
                intention.event = None
                break
        if not failure:
            intention.event = None
        agent.interrupt(intention, _Ending(failure))
    return True


@internal
def _intend(agent: Agent, goal: Term) -> Ways:
    return _goals(agent, goal, planned_only=True)


@internal
def _desire(agent: Agent, goal: Term) -> Ways:
    return _goals(agent, goal, planned_only=False)


@internal
def _drop_intention(agent: Agent, goal: Term | None = None) -> bool:
    return _drop_goal(agent, goal, planned_only=True)


@internal
def _drop_desire(agent: Agent, goal: Term | None = None) -> bool:
    return _drop_goal(agent, goal, planned_only=False)


@internal
def _drop_event(agent: Agent, goal: Term) -> bool:
    goal, fits = _goal_in(agent, goal), agent.solver.fits
    agent.solver.spend(len(agent.intentions))
    waiting = [(each, each.event) for each in agent.intentions if each.event]
    return _drop(agent, [each for each, e in waiting if e.sign == "+!" and fits(goal, e.literal)])


@internal
def _drop_all_events(agent: Agent) -> bool:
    return _drop(agent, [each for each in agent.intentions if each.event])


@internal
def _drop_all_intentions(agent: Agent) -> bool:
    agent.scheduled.clear()
    return _drop(
        agent, [each for each in agent.intentions if each.stack or each.goals(planned_only=True)]
    )


@internal
def _drop_all_desires(agent: Agent) -> bool:
    """Changes of belief that await a plan are no desires, and stay."""
    _drop_all_intentions(agent)
    return _drop(agent, [each for each in agent.intentions if each.event and each.event.sign[1:]])


@internal
def _succeed_goal(agent: Agent, goal: Term) -> bool:
    return _end_goal(agent, goal, None)


@internal
def _fail_goal(agent: Agent, goal: Term) -> bool:
    message = f"{brief(agent.solver.copy(goal))} was ended by .fail_goal"
    return _end_goal(agent, goal, Failure("fail_goal", message))


@internal
def _fail(agent: Agent, *annotations: Term) -> bool:
    if not annotations:
        return False
    given = agent.solver.copy_each(annotations, {})
    said = [each for each in given if type(each) is Structure and each.key == ("error_msg", 1)]
    message = string(text_in(agent, *said[0].args)) if said else "fail"
    raise Failure("internal_action", message, tuple(each for each in given if each not in said[:1]))
