"""What the data folder keeps about a session beside its recording, and how old files are read."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel
from pydantic_core import from_json

from teamcollab.protocol import InputError, Json, Seat, StudyRound
from teamcollab.recording.reader import raw_lines
from teamcollab.server.lifecycle import RECOVERY
from teamcollab.server.payloads.http import SessionInfo, StudyMark, Tenure
from teamcollab.server.storage.changed_settings import describe_scenario
from teamcollab.world import Scenario

PlayerKind = Literal["human", "remote", "wizard"]


class SeatAccess(BaseModel):
    """Who may connect to a seat. A token belongs to one holder, and never passes to another."""

    tokens: dict[PlayerKind, str] = {}
    """One for each kind of holder. Each works only while its owner holds the seat."""
    ended_tokens: list[str] = []
    """Kept to tell their owners why they no longer work."""
    is_lent: bool = False
    """The experimenter has taken the seat from its person, who is not to blame for being out."""


class _Common(BaseModel):
    info: SessionInfo
    farewells: dict[str, list[tuple[str, Json]]] = {}
    """For each robot, the messages but `events` that it is sent on joining after the end."""
    grace_s: float | None = None
    hide_controllers: bool = False
    tag: Json | None = None
    """Whatever the session's creator wants back after a restart."""
    queued: dict[str, list[Json]] = {}
    """Actions accepted for the step from `info.tick`."""


class StoredSession(_Common):
    """What a recording does not hold, or holds only at the price of reading it all."""

    format: Literal[2] = 2
    access: dict[str, SeatAccess] = {}
    supervision: Json | None = None
    """What a study's supervisor must still know after a restart."""
    round: StudyRound | None = None
    memories: dict[str, Json] = {}
    """Its controllers' notes on their group, with those of earlier rounds."""

    def unattended(self) -> SessionInfo:
        """The info, for a time when nobody is connected."""
        info = self.info.model_copy(deep=True)
        for seat in info.seats:
            seat.delay_ms = seat.transport = None
            if seat.presence == "connected" and seat.kind != "controller":
                seat.presence = "disconnected"
        return info

    def recovering(self) -> SessionInfo:
        """The info, until the session has been rebuilt."""
        info = self.unattended()
        info.status, info.holds = "waiting" if info.status == "waiting" else "paused", [RECOVERY]
        return info


class FirstFormat(_Common):
    """It has one token a seat, and neither the settings nor the earlier holders."""

    format: Literal[1] = 1
    tokens: dict[str, str] = {}

    def upgraded(self, recording: Path) -> StoredSession:
        kept = {name: getattr(self, name) for name in _Common.model_fields}
        stored = StoredSession(**kept)
        stored.info.study = study_mark(self.tag)
        with suppress(InputError, ValueError, LookupError, TypeError):  # Moved away, or damaged.
            _add_from_recording(stored.info, recording)
        for seat in stored.info.seats:
            if token := self.tokens.get(seat.robot, seat.token):
                kind: PlayerKind = "remote" if seat.kind == "remote" else "human"
                stored.access[seat.robot] = SeatAccess(tokens={kind: token})
            seat.holders = seat.holders or [
                Tenure(tick=0, kind=seat.kind, controller=seat.controller)
            ]
        return stored


def study_mark(tag: Json | None) -> StudyMark | None:
    if not (tag and "study" in tag):
        return None
    number = str(tag.get("group")).rpartition("-")[2]
    return StudyMark(
        name=tag["study"],
        preview=tag.get("preview", False),
        tutorial="tutorial" in tag,
        group_id=tag.get("group"),
        group=int(number) if number.isdecimal() else None,
        round=tag.get("round"),
        condition=tag.get("condition"),
        phase=tag.get("phase"),
    )


def with_new_holder(holders: list[Tenure], tick: int, seat: Seat) -> list[Tenure]:
    """Whoever held the seat for no time at all is forgotten."""
    earlier = [tenure for tenure in holders if tenure.tick < tick]
    return [*earlier, Tenure(tick=tick, kind=seat.kind, controller=seat.controller)]


def _add_from_recording(info: SessionInfo, recording: Path) -> None:
    """Parses only the few lines that it needs, as a search may ask this of every session."""
    seats = {seat.robot: seat for seat in info.seats}
    for number, line in raw_lines(recording):
        if number == 1:
            header = from_json(line)
            describe_scenario(info, Scenario.model_validate(header["scenario"]))
            for robot, holder in header["seats"].items():
                seats[robot].holders = with_new_holder([], 0, Seat.model_validate(holder))
        elif line.endswith(b'"record":"control"}\n'):
            record = from_json(line)
            seat, holder = seats[record["robot"]], Seat.model_validate(record["seat"])
            seat.holders = with_new_holder(seat.holders, record["tick"], holder)
