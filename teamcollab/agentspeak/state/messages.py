"""What a message does to the agent that receives it."""

from functools import partial

from teamcollab.agentspeak.logic.beliefs import is_source
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.host import Performative
from teamcollab.agentspeak.state.intentions import Event
from teamcollab.agentspeak.terms import SELF, Structure, Variable, source


def receive(agent: Agent, sender: str, performative: Performative, term: Structure) -> None:
    """Raises Failure for a message that the agent cannot take in."""
    term = agent.solver.literal(term, {})
    signed = signed_by("self" if sender == agent.name else sender, term)
    if performative in ("tell", "untell") and _is_awaited(agent, sender, performative, term):
        return
    if performative == "tell":
        agent.believe(agent.solver.literal(agent.solver.ground(signed)))
    elif performative == "untell":
        agent.retract(signed)
    elif performative == "achieve":
        agent.post(Event("+!", signed))
    elif performative == "unachieve":
        for intention in agent.goals_matching(term, planned_only=False):
            agent.drop(intention, "dropped")
    elif not agent.is_overdrawn:
        _answer(agent, sender, term, signed)


def send(agent: Agent, to: list[str], performative: Performative, term: Structure) -> None:
    if others := [name for name in to if name != agent.name]:
        agent.host.send(others, performative, term)
    if agent.name in to:
        agent.mailbox.append((performative, term))


def signed_by(sender: str, term: Structure) -> Structure:
    """Sources that the sender names go inside its own, so it cannot pose as a percept."""
    named = tuple(filter(is_source, term.annotations))
    return without_sources(term).annotated(source(sender).annotated(*named))


def without_sources(term: Structure) -> Structure:
    return Structure(term.name, term.args, tuple(a for a in term.annotations if not is_source(a)))


def _is_awaited(agent: Agent, sender: str, performative: Performative, term: Structure) -> bool:
    agent.solver.fuel -= len(agent.paused)
    pauses = (intention.pause for intention in agent.paused if intention.pause)
    is_taken = any(pause.take_answer(sender, term, performative == "tell") for pause in pauses)
    agent.wakings += is_taken
    return is_taken


def _answer(agent: Agent, asker: str, question: Structure, signed: Structure) -> None:
    """From the agent's own beliefs, else from others', naming the source, else by a plan."""
    solver = agent.solver
    own = without_sources(question).annotated(SELF)
    any_source = Structure("source", (Variable("Source"),))
    others = question if question != without_sources(question) else question.annotated(any_source)
    for query, reply in ((own, question), (others, others)):
        for answer in solver.gather(query, partial(solver.literal, reply, {}), most=1):
            send(agent, [asker], "tell", answer)
            return
    if agent.program.relevant("+?", question.key):
        goal = solver.literal(signed, {})
        agent.post(Event("+?", goal)).question = asker, question
    else:
        send(agent, [asker], "untell", question)
