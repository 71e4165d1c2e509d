"""The limit on saying one thing over and over, for any controller's radio."""

from collections.abc import Sequence
from dataclasses import replace

from teamcollab import cnl
from teamcollab.protocol import to_ticks
from teamcollab.protocol.knowledge import NEVER

# Half a minute, and a little for an utterance that is held up on its way.
_WINDOW_TICKS = to_ticks(31)
_UNSAID = NEVER, NEVER


class Repeats:
    """No sentence goes to one robot more than twice in 30 s. One to all goes to each hearer.

    >>> repeats, call = Repeats(), cnl.NeedHelp(7)
    >>> [len(repeats.admit(call, ["B"], tick)) for tick in (0, 100, 200)]
    [1, 1, 0]
    >>> repeats.admit(call, ["B", "C"], 300)
    [NeedHelp(object=7, to='C')]
    """

    def __init__(self) -> None:
        self._said: dict[cnl.Message, dict[str, tuple[int, int]]] = {}
        """For a sentence and a robot, the last two ticks at which it went to that robot."""

    def allows(self, message: cnl.Message, hearers: Sequence[str], tick: int) -> bool:
        """Whether there is anyone left to say it to."""
        said = self._said.get(_unaddressed(message))
        return said is None or bool(_open_to(said, _audience(message, hearers), tick))

    def admit(self, message: cnl.Message, hearers: Sequence[str], tick: int) -> list[cnl.Message]:
        """Count a message as said now, and return what may go on the air for it.

        That is the message itself; or nothing; or, where only some have heard it enough, a copy
        for each of the others. A routine report needs one copy, as it is there to be overheard.
        """
        said = self._said.setdefault(_unaddressed(message), {})
        audience = _audience(message, hearers)
        names = _open_to(said, audience, tick) if said else audience
        admitted = [message]
        if len(names) < len(audience):
            if cnl.kind_of(message).routine:
                names = sorted(names, key=lambda name: said.get(name, _UNSAID)[1])[:1]
            admitted = [replace(message, to=name) for name in names]
        for name in names:
            said[name] = said.get(name, _UNSAID)[1], tick
        return admitted


def _unaddressed(message: cnl.Message) -> cnl.Message:
    return replace(message, to=None) if message.to else message


def _audience(message: cnl.Message, hearers: Sequence[str]) -> Sequence[str]:
    return (message.to,) if message.to else hearers


def _open_to(said: dict[str, tuple[int, int]], names: Sequence[str], tick: int) -> list[str]:
    return [name for name in names if tick - said.get(name, _UNSAID)[0] > _WINDOW_TICKS]
