"""The actions that a client has sent and not yet seen taken, so that none is lost or repeated."""

from collections.abc import Iterable

from teamcollab.protocol import Action, Drive, Event, GoTo, Json, Said, Say


class SentActions:
    def __init__(self) -> None:
        self.unacknowledged: dict[int, Action] = {}
        self._n = 0
        self._highest_accepted = 0
        self._held: list[Action] = []

    def number(self, actions: list[Action]) -> list[tuple[int, Action]]:
        """Those that a pause held back come first."""
        numbered = list(enumerate([*self._held, *actions], self._n + 1))
        self._n, self._held = self._n + len(numbered), []
        self.unacknowledged.update(numbered)
        return numbered

    def accept(self, n: int) -> None:
        self._highest_accepted = max(self._highest_accepted, n)

    def hold(self, action: Action) -> None:
        self._held.append(action)

    def is_settled(self, state: Json) -> bool:
        return not self.unacknowledged and (state["last_n"] or 0) >= self._highest_accepted

    def note_state(self, state: Json) -> None:
        """A drive on the data channel is acknowledged only by its echo."""
        for n, action in list(self.unacknowledged.items()):
            if isinstance(action, Drive) and n <= (state["last_move_n"] or 0):
                del self.unacknowledged[n]

    def to_resend(self) -> list[tuple[int, Action]]:
        """A lost link has stopped the robot, so where to go is decided afresh."""
        sent = self.unacknowledged.items()
        self.unacknowledged = {n: act for n, act in sent if not isinstance(act, Drive | GoTo)}
        return list(self.unacknowledged.items())

    def note_restart(self, missed: Iterable[Event] = ()) -> None:
        """The server has lost count, and would repeat what these events show it has said."""
        self._highest_accepted = 0
        for said in (event for event in missed if isinstance(event, Said)):
            for n, action in self.unacknowledged.items():
                if isinstance(action, Say) and action.words == said.typed:
                    del self.unacknowledged[n]
                    break
