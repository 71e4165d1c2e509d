"""An interpreter for Jason's AgentSpeak. It knows no world: a `Host` joins an agent to one."""

from teamcollab.agentspeak.cycle.reasoner import Reasoner
from teamcollab.agentspeak.errors import Failure, Place, ProgramError
from teamcollab.agentspeak.loader import load_program
from teamcollab.agentspeak.program import Program
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.host import Host, Performative
from teamcollab.agentspeak.state.intentions import Pause
from teamcollab.agentspeak.state.messages import receive
from teamcollab.agentspeak.syntax.data import read_term
from teamcollab.agentspeak.terms import Structure, Term

__all__ = [
    "Agent",
    "Failure",
    "Host",
    "Pause",
    "Performative",
    "Place",
    "Program",
    "ProgramError",
    "Reasoner",
    "Structure",
    "Term",
    "load_program",
    "read_term",
    "receive",
]
