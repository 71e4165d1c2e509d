"""What an agent needs of the place where it runs."""

from collections.abc import Sequence
from typing import Literal, Protocol

from teamcollab.agentspeak.errors import Place
from teamcollab.agentspeak.state.intentions import Pause
from teamcollab.agentspeak.terms import Structure

Performative = Literal["tell", "untell", "achieve", "unachieve", "askOne"]


class Host(Protocol):
    def act(self, action: Structure) -> Pause | None:
        """Start an action, or raise Failure. None means that it is already done."""

    def send(self, to: Sequence[str] | None, performative: Performative, term: Structure) -> None:
        """Send a message, to everyone if `to` is None, or raise Failure. It may never arrive."""

    def print(self, text: str) -> None: ...

    def warn(self, place: Place | None, message: str) -> None:
        """Something went wrong that the program has no plan for."""
