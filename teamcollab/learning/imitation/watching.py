"""A recording played again, with an encoder in each seat whose play is wanted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from teamcollab.learning.encoding.commands import CHOICE
from teamcollab.learning.features import Features
from teamcollab.learning.imitation.labels import Labeller
from teamcollab.learning.imitation.steps import Step
from teamcollab.learning.rewards import Reward
from teamcollab.learning.seat_encoder import SeatEncoder
from teamcollab.protocol import TICK_S, Drive, GoTo, Seat
from teamcollab.recording.records import (
    ControlRecord,
    ErrorRecord,
    InputRecord,
    NoteRecord,
    PresenceRecord,
    RejectionRecord,
    StatusRecord,
)
from teamcollab.recording.replay import Replay
from teamcollab.session import Session
from teamcollab.world.radio.speech import Input


class Tenure:
    """One holder's time in one seat. Its observations wait on disk, as pictures are large."""

    def __init__(
        self, session: Session, robot: str, features: Features, reward: str | Reward
    ) -> None:
        self.robot, self.seat = robot, session.seats[robot]
        self.spans: list[list[Step]] = [[]]
        """The steps of each spell for which the holder was there."""
        self.views: dict[str, IO[bytes]] = {}
        self._session = session
        self._interface = features.interface
        self._body = session.world.robots[session.world.names.index(robot)]
        self._encoder = SeatEncoder(features, session.public, robot)
        self._labeller = Labeller(features, self._encoder.commands, self._body)
        self._paymaster = features.rewards(reward)
        self._paymaster.start(session.world)
        self._shown = 0
        self._step: Step | None = None
        self._seen: object = None
        self._held: Drive | None = None
        self._has_routed = self._was_moving = False
        self._position = self._body.position

    def look(self) -> None:
        """Begin a step, unless one is under way."""
        if self._step:
            return
        session = self._session
        state, log = session.state(self.robot), session.logs[self.robot]
        if self._has_routed and self._interface.movement != "targets":
            # This interface has no routes. Its policy would learn to follow one that it never has.
            state.me.destination = None
        if session.tick and not self.spans[-1]:
            self._paymaster.pay([self.robot])
        self._seen, mask = self._encoder.observe(state, log[self._shown :])
        self._shown, self._position = len(log), self._body.position
        self._step = Step(session.tick, mask, is_loaded=state.me.carrying is not None)

    def take(self, record: NoteRecord | RejectionRecord) -> None:
        if self._step and isinstance(record, RejectionRecord):
            self._step.actions += 1
            self._step.unmapped.append(("refused", "say"))
        elif self._step and isinstance(record, NoteRecord) and record.kind == CHOICE:
            self._step.choice = record.data.get("action")

    def tick(self, actions: Sequence[Input]) -> None:
        step, body, world = self._step, self._body, self._session.world
        assert step
        step.actions += len(actions)
        for action in actions:
            if isinstance(action, Drive | GoTo):
                step.moves.append(action)
                self._held = action if isinstance(action, Drive) else None
                self._has_routed |= self._held is None
                self._was_moving = True
                step.opening = None if step.ticks else self._held
            else:
                step.deeds.append(action)
        is_moving = world.ground.is_moving(body)
        if not is_moving:
            self._held = None
        if held := self._held:
            scale = min(body.speed / max(np.hypot(held.vx, held.vy), 1e-9), 1)
            step.velocities.append((held.vx * scale, held.vy * scale))
            step.is_steered = True
        elif self._was_moving:
            (x, y), (from_x, from_y) = body.position, self._position
            step.velocities.append(((x - from_x) / TICK_S, (y - from_y) / TICK_S))
        self._position, self._was_moving = body.position, is_moving
        step.ticks += 1
        if step.ticks == self._interface.period or world.ended_by:
            self._end_step()

    def pause(self) -> None:
        """The holder has gone, perhaps to return."""
        self._end_step()
        self._held, self._was_moving = None, False
        if self.spans[-1]:
            self.spans.append([])

    def _end_step(self) -> None:
        step, self._step = self._step, None
        if not (step and step.ticks):
            return
        self._labeller.label(step)
        step.reward = self._paymaster.pay([self.robot])[self.robot]
        self.spans[-1].append(step)
        seen = self._seen
        for name, file in self.views.items():
            file.write(np.ascontiguousarray(seen[name] if isinstance(seen, dict) else seen).data)


def watch(
    replay: Replay,
    features: Features,
    reward: str | Reward,
    is_wanted: Callable[[str, Seat], bool],
    files: ExitStack,
) -> list[Tenure]:
    """Each wanted holder's time in a seat. `files` closes their observations."""
    header = replay.header
    session = Session(
        header.scenario,
        header.seed,
        list(header.seats.values()),
        hide_seats=header.hide_seats,
        hide_scenario=header.hide_scenario,
        dormant=True,
        replayed=replay.recorder,
    )
    tenures: list[Tenure] = []
    sitting: dict[str, Tenure] = {}
    away: set[str] = set()

    def seat(robot: str) -> None:
        away.discard(robot)
        if former := sitting.pop(robot, None):
            former.pause()
        if is_wanted(robot, session.seats[robot]):
            sitting[robot] = tenure = Tenure(session, robot, features, reward)
            views = features.interface.observation
            tenure.views = {view: files.enter_context(TemporaryFile()) for view in views}  # noqa: SIM115
            tenures.append(tenure)

    def present() -> Iterator[Tenure]:
        return (tenure for robot, tenure in sitting.items() if robot not in away)

    def take(record: InputRecord) -> None:
        match record:
            case ControlRecord():
                seat(record.robot)
            case StatusRecord(status="recovered"):
                for robot in [r for r, each in sitting.items() if each.seat.controller]:
                    if robot not in away:
                        seat(robot)
            case PresenceRecord(presence="connected"):
                away.discard(record.robot)
            case PresenceRecord() | ErrorRecord():
                away.add(record.robot)
                if tenure := sitting.get(record.robot):
                    tenure.pause()
            case NoteRecord() | RejectionRecord() if tenure := sitting.get(record.robot):
                tenure.take(record)

    for robot in session.seats:
        seat(robot)
    for tenure in present():
        tenure.look()
    for record, deliveries in replay.steps():
        on_behalf = session.queued
        session.follow(record, deliveries)
        if record:
            take(record)
        for tenure in present():
            if record is None:
                own = list(replay.actions.get(tenure.robot, ()))
                for action in on_behalf.get(tenure.robot, ()):
                    if action in own:
                        own.remove(action)
                tenure.tick(own)
            if not session.finished:
                tenure.look()
    for tenure in sitting.values():
        tenure.pause()
    return tenures
