"""A state as JSON text, exactly as `encode_text` would give it, at a fraction of the cost.

Nothing here needs escaping: the only strings are robots' letters and the protocol's own words.
"""

from teamcollab.protocol import RobotView
from teamcollab.server.payloads.sockets import SeatState
from teamcollab.server.transport.encoding import encode_text

_NULL = "null"
_BOOLEANS = "false", "true"


class StateTexts:
    """For the seats of one session at one tick. Each robot is spelled once for all of them."""

    def __init__(self) -> None:
        self._robots: dict[str, str] = {}
        self._team: tuple[RobotView, ...] = ()
        self._team_text = ""

    def of(self, state: SeatState) -> str:
        if state.robots is not self._team:
            self._team = state.robots
            self._team_text = ",".join([self._robot(robot) for robot in state.robots])
        me, last_n, last_move_n = state.me, state.last_n, state.last_move_n
        handling = f'"{me.handling}"' if me.handling else _NULL
        destination = f"[{me.destination[0]},{me.destination[1]}]" if me.destination else _NULL
        hearers = '"' + '","'.join(me.hearers) + '"' if me.hearers else ""
        progress = "" if me.progress is None else f',"progress":{float(me.progress)}'
        return (
            f'{{"tick":{state.tick},"me":{self._robots[me.name][:-1]},"strength":{me.strength},'
            f'"handling":{handling},"destination":{destination},"hearers":[{hearers}],'
            f'"in_goal":{_BOOLEANS[me.in_goal]},"voted":{_BOOLEANS[me.voted]}{progress}}},'
            f'"robots":[{self._team_text}],"status":"{state.status}","epoch":{state.epoch},'
            f'"last_n":{_NULL if last_n is None else last_n},'
            f'"last_move_n":{_NULL if last_move_n is None else last_move_n},'
            f'"last_seq":{state.last_seq},"silence_stops":{state.silence_stops},'
            f'"nearby":{encode_text(state.nearby) if state.nearby else _NULL}}}'
        )

    def _robot(self, robot: RobotView) -> str:
        if (text := self._robots.get(robot.name)) is None:
            working = "" if robot.working is None else f',"working":{robot.working}'
            text = self._robots[robot.name] = (
                f'{{"name":"{robot.name}","x":{robot.x},"y":{robot.y},"heading":{robot.heading},'
                f'"carrying":{_NULL if robot.carrying is None else robot.carrying}{working}}}'
            )
        return text
