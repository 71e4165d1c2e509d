"""States as JSON text, exactly as `encode_text` gives them, without repeating what seats share."""

from pydantic import TypeAdapter

from teamcollab.protocol import OwnStatus, RobotView
from teamcollab.server.payloads.sockets import SeatState
from teamcollab.server.transport.encoding import encode_text

_encode_robots = TypeAdapter(tuple[RobotView, ...]).serializer.to_json
_encode_me = TypeAdapter(OwnStatus).serializer.to_json


class StateTexts:
    """For the seats of one session at one tick. Most of a state is the robots, which all see."""

    def __init__(self) -> None:
        self._robots: tuple[RobotView, ...] | None = None
        self._robots_text = ""

    def of(self, state: SeatState) -> str:
        if state.robots is not self._robots:
            self._robots, self._robots_text = state.robots, _encode_robots(state.robots).decode()
        return (
            f'{{"tick":{state.tick},"me":{_encode_me(state.me).decode()},'
            f'"robots":{self._robots_text},"status":"{state.status}","epoch":{state.epoch},'
            f'"last_n":{"null" if state.last_n is None else state.last_n},'
            f'"last_move_n":{"null" if state.last_move_n is None else state.last_move_n},'
            f'"last_seq":{state.last_seq},"silence_stops":{state.silence_stops},'
            f'"nearby":{encode_text(state.nearby) if state.nearby else "null"}}}'
        )
