"""What a message does to the agent that receives it."""

from teamcollab.agentspeak.logic.beliefs import is_source
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.host import Performative
from teamcollab.agentspeak.state.intentions import Event
from teamcollab.agentspeak.terms import Structure, Term, source


def receive(agent: Agent, sender: str, performative: Performative, term: Structure) -> None:
    """Raises Failure for a message that the agent cannot take in."""
    solver = agent.solver
    term = solver.literal(term, {})
    # A sender cannot pass its words off as a percept, or as another's.
    bare = Structure(term.name, term.args, tuple(a for a in term.annotations if not is_source(a)))
    signed = bare.annotated(source(sender))
    if performative == "tell":
        agent.tell_waiters("tell", signed)
        agent.believe(solver.literal(solver.ground(signed)))
    elif performative == "untell":
        agent.tell_waiters("untell", signed)
        for belief in list(solver.believed(signed)):
            agent.forget(Structure(belief.name, belief.args, (source(sender),)))
    elif performative == "achieve":
        agent.post(Event("+!", signed))
    elif performative == "unachieve":
        drop_goals(agent, bare, planned_only=False)
    elif agent.is_overdrawn:
        return
    elif answers := solver.gather(bare, lambda: solver.literal(bare, {}), most=1):
        send(agent, [sender], "tell", answers[0])
    else:
        send(agent, [sender], "untell", bare)


def send(agent: Agent, to: list[str], performative: Performative, term: Structure) -> None:
    if others := [name for name in to if name != agent.name]:
        agent.host.send(others, performative, term)
    if agent.name in to:
        receive(agent, agent.name, performative, term)


def drop_goals(agent: Agent, goal: Term, *, planned_only: bool) -> None:
    for intention in tuple(agent.intentions):
        agent.solver.spend(1 + len(intention.stack))
        if any(
            agent.solver.fits(goal, held) for held in intention.goals(planned_only=planned_only)
        ):
            agent.drop(intention, "dropped")
