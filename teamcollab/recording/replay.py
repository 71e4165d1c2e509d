"""Playing a recording's inputs again. Verification and recovery are both this one loop."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import count, takewhile

from teamcollab.protocol import DEFAULT_TASK, Say
from teamcollab.protocol.user_input.settings import quote
from teamcollab.recording import format_1
from teamcollab.recording.comparing import require_same_facts, says_otherwise
from teamcollab.recording.reader import DamagedError, Line, checked_header, checked_record
from teamcollab.recording.recorder import Recorder
from teamcollab.recording.records import (
    ActionRecord,
    HashRecord,
    Header,
    InputRecord,
    Record,
    ResultRecord,
)
from teamcollab.world import Delivery, World
from teamcollab.world.installed import find_rules
from teamcollab.world.radio.speech import Input, InterpretedSay

_DERIVED = ("scene", "event", "poses", "hash", "result")


class Replay:
    """Raises InputError at the first line that does not follow from those before it.

    Once the lines run out, whatever `recorder` records goes to `keep`. That includes the rest of
    a tick that was cut short. With `rehash`, the lines' hashes are overwritten, not checked.
    """

    def __init__(
        self, lines: Iterator[Line], keep: Callable[[Record], None], *, rehash: bool = False
    ) -> None:
        number, first = next(lines)
        # Before the rest of the header, which only a TeamCollab with those rules can judge.
        rules = find_rules(first.get("rules"), first.get("task", DEFAULT_TASK))
        self.header = header = checked_header(number, first)
        if header.task != header.scenario.task:
            raise DamagedError(f"line {number}: its task is not its scenario's")
        self.is_cut = False
        """Whether the replay has gone beyond the last line."""
        self.actions: dict[str, list[Input]] = {}
        """Each robot's, in the tick that passed last."""
        self._lines = lines
        self._ahead: deque[Line] = deque()
        self._keep = keep
        self._rehash = rehash
        self._is_done = False
        self._world = world = World(header.scenario, header.seed, rules=rules)
        world.history = self.history = format_1.GuessedHistory(world.scene)
        self.recorder = Recorder(world, header, self._check)

    @property
    def lines_ahead(self) -> int:
        """How many have been read, and are still to be played or checked."""
        return len(self._ahead)

    def steps(self) -> Iterator[tuple[InputRecord | None, list[Delivery]]]:
        """Each input that was taken, or None for a tick that passed, with the events it caused."""
        world = self._world
        while line := next(self._upcoming(), None):
            number, data = line
            if world.ended_by:
                raise DamagedError(f"line {number} comes after the session's end")
            record = None if data.get("record") in _DERIVED else self._input(number, data)
            is_later = record is None or record.tick > world.tick
            if record is None or is_later or isinstance(record, ActionRecord):
                self.actions = {} if is_later else self._actions()
                yield None, self.recorder.step(self.actions)
            else:
                self._ahead.popleft()
                yield record, self.recorder.take(record)
        self.history.settle(lambda: True)
        self._is_done = True

    def _upcoming(self) -> Iterator[Line]:
        for index in count():
            if index == len(self._ahead):
                if (line := next(self._lines, None)) is None:
                    return
                self._ahead.append(line)
            yield self._ahead[index]

    def _input(self, number: int, data: dict[str, object]) -> InputRecord | ActionRecord:
        record = checked_record(number, data)
        if not isinstance(record, InputRecord | ActionRecord):
            raise DamagedError(f"line {number} is a second header")
        if record.tick < self._world.tick:
            raise DamagedError(f"line {number}: tick {record.tick} is out of order")
        if (robot := getattr(record, "robot", None)) not in (None, *self._world.names):
            raise DamagedError(f"line {number}: there is no robot {quote(robot)}")
        return record

    def _actions(self) -> dict[str, list[Input]]:
        """This tick's, which stand together just before the events that they cause."""
        tick, by_robot = self._world.tick, dict[str, list[tuple[int, ActionRecord]]]()

        def is_one(line: Line) -> bool:
            return line[1].get("record") == "action" and line[1].get("tick") == tick

        for number, data in list(takewhile(is_one, self._upcoming())):
            record = self._input(number, data)
            assert isinstance(record, ActionRecord)
            by_robot.setdefault(record.robot, []).append((number, record))
            self._ahead.popleft()
        return {robot: list(self._interpreted(robot, own)) for robot, own in by_robot.items()}

    def _interpreted(self, robot: str, records: list[tuple[int, ActionRecord]]) -> Iterator[Input]:
        bare = [r.action.text for _, r in records if isinstance(r.action, Say) and not r.meaning]
        found = []
        if bare and self.header.format == 1:
            rules, tick = self.header.scenario, self._world.tick
            found = format_1.guesses(rules, tick, robot, bare, self._upcoming())
            self.history.expected[robot] = deque(found)
        for number, record in records:
            if not isinstance(record.action, Say):
                yield record.action
                continue
            if not (record.meaning or found):
                raise DamagedError(f"line {number}: the words lack their meaning")
            meaning = record.meaning or found.pop(0).meaning
            if says_otherwise(meaning.english, meaning.messages, self._world.radio.language):
                text = quote(meaning.english)
                raise DamagedError(f"line {number}: {text} is stored with other messages")
            yield InterpretedSay(record.action, meaning)

    def _check(self, record: Record) -> None:
        if self._is_done:
            self._keep(record)
        elif record.record in _DERIVED:
            if next(self._upcoming(), None) is None:
                self.is_cut = True
                self._keep(record)
                return
            number, stored = self._ahead.popleft()
            if stored.get("record") not in _DERIVED:
                assert not isinstance(record, Header)
                raise DamagedError(
                    f"line {number}: tick {record.tick} lacks its {record.record} record"
                )
            if self._rehash and isinstance(record, ResultRecord):
                stored["result"]["state_hash"] = record.result.state_hash
            if isinstance(record, HashRecord):
                if self._rehash:
                    stored["hash"] = record.hash
                self.history.settle(lambda: self.recorder.digest() == stored.get("hash"))
                record = HashRecord(record.tick, self.recorder.digest())
            language = self._world.radio.language
            require_same_facts(number, stored, record, self.header.format, language)
