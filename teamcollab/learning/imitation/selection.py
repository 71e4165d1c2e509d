"""Whose play is wanted, and who must be left out."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from teamcollab.learning.imitation.origins import Origin
from teamcollab.protocol import Seat, Settings
from teamcollab.protocol.user_input.settings import AS_LIST, LOWER_CASE, UPPER_CASE
from teamcollab.recording.reader import checked_header, checked_record, read_lines
from teamcollab.recording.records import ControlRecord, Header
from teamcollab.recording.redaction import withdrawn_in
from teamcollab.world.radio.blanks import is_blanked

Names = Annotated[list[Annotated[str, LOWER_CASE]], AS_LIST]
Usually = Annotated[Literal["excluded", "redacted", "practice", "preview", "tutorial"], LOWER_CASE]


@dataclass(frozen=True, slots=True)
class Cast:
    """Who played in a recording, which is known without playing it again."""

    header: Header
    holders: list[tuple[str, Seat]]
    """Each robot, with everyone who has held it."""
    withdrawn: set[str]
    redacted: set[str]

    @property
    def is_tutorial(self) -> bool:
        helpers = (seat.controller == "tutorial-helper" for _, seat in self.holders)
        return self.header.task == "practice" or any(helpers)


def cast_of(path: Path) -> Cast:
    lines = read_lines(path)
    number, first = next(lines)
    header = checked_header(number, first)
    holders = list(header.seats.items())
    redacted = set()
    for number, data in lines:
        match data:
            case {"record": "control"}:
                record = checked_record(number, data)
                assert isinstance(record, ControlRecord)
                holders.append((record.robot, record.seat))
            case {"action": {"type": "say", **say}, "robot": str(robot)}:
                texts = (say.get(key) for key in ("text", "typed"))
                if any(text and isinstance(text, str) and is_blanked(text) for text in texts):
                    redacted.add(robot)
    return Cast(header, holders, withdrawn_in(first), redacted)


class Selection(Settings):
    """An empty list chooses all."""

    who: Names = ["people"]  # noqa: RUF012
    robots: Annotated[list[Annotated[str, UPPER_CASE]], AS_LIST] = []  # noqa: RUF012
    study: Names = []  # noqa: RUF012
    conditions: Names = []  # noqa: RUF012
    phases: Names = []  # noqa: RUF012
    scenarios: Names = []  # noqa: RUF012
    include: Annotated[list[Usually], AS_LIST] = []  # noqa: RUF012

    def offers(self, origin: Origin, cast: Cast) -> dict[str, str]:
        """The session's value of each key that chooses among sessions."""
        values = origin.study, origin.condition, origin.phase, cast.header.scenario.name
        keys = "study", "conditions", "phases", "scenarios"
        return {key: (value or "").lower() for key, value in zip(keys, values, strict=True)}

    def passes_over(self, origin: Origin, cast: Cast) -> str | None:
        """Why a whole session is left out."""
        purpose = origin.purpose or ("tutorial" if cast.is_tutorial else None)
        if purpose and purpose not in self.include:
            return f"{purpose} sessions"
        for key, value in self.offers(origin, cast).items():
            if (wanted := getattr(self, key)) and value not in wanted:
                return "sessions that were not chosen"
        return None

    def chooses(self, robot: str, seat: Seat) -> bool:
        names = {seat.holder.lower(), Path(seat.holder).name.lower(), "everyone"}
        names |= {"people"} if seat.kind == "human" else set()
        return robot in (self.robots or [robot]) and not names.isdisjoint(self.who or names)

    def bars(self, robot: str, seat: Seat, origin: Origin, cast: Cast) -> str | None:
        """Why a chosen holder is left out. Nothing brings back someone who withdrew."""
        if seat.kind != "human":
            return None
        person = origin.people.get(robot)
        if robot in cast.withdrawn or (person and person.has_withdrawn):
            return "seats of people who withdrew"
        if person and person.is_excluded and "excluded" not in self.include:
            return "seats of excluded people"
        # Release 45941c4 left no other sign of a withdrawal in a recording.
        if robot in cast.redacted and "redacted" not in self.include:
            return "seats of people whose words were redacted"
        return None
