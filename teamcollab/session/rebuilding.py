"""Bringing an unfinished session back from its recording."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from teamcollab.recording.reader import parsed_lines, raw_lines, with_header_checked
from teamcollab.recording.records import ControlRecord, PresenceRecord
from teamcollab.recording.replay import Replay
from teamcollab.recording.stored_fields import to_line
from teamcollab.session.session import Session


class Rebuild:
    """Exhaust `lines()`, and `session` is as the recording leaves it, but dormant.

    Raises InputError if the recording does not verify, or a seat's controller is missing. If the
    file stops in mid-tick, the rest of that tick goes to `write`, as does everything after.
    """

    def __init__(self, path: Path, write: Callable[[str], None], **terms: Any) -> None:
        self.torn = b""
        """The last line, if it was cut short."""
        self.abandoned: set[str] = set()
        lines = with_header_checked(parsed_lines(self._whole_lines(path)), path.name)
        self._replay = Replay(lines, keep=lambda record: write(to_line(record)))
        header = self._replay.header
        self.session = Session(
            header.scenario,
            header.seed,
            list(header.seats.values()),
            hide_seats=header.hide_seats,
            hide_scenario=header.hide_scenario,
            dormant=True,
            replayed=self._replay.recorder,
            **terms,
        )

    def lines(self) -> Iterator[None]:
        """Yields often, so that the caller can do other work in between."""
        for record, deliveries in self._replay.steps():
            self.session.follow(record, deliveries)
            if isinstance(record, ControlRecord | PresenceRecord):
                self.abandoned.discard(record.robot)
            if isinstance(record, PresenceRecord) and record.presence == "abandoned":
                self.abandoned.add(record.robot)
            yield
        self.session.check_controllers()

    def _whole_lines(self, path: Path) -> Iterator[tuple[int, bytes]]:
        for number, line in raw_lines(path):
            if line.endswith(b"\n"):
                yield number, line
            else:
                self.torn = line
