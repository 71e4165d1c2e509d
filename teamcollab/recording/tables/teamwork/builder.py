"""Follows a recording for the tables of activity, joint acts and fluency."""

from teamcollab.protocol import (
    Arrived,
    DoorSeen,
    Drive,
    Event,
    GoTo,
    ObjectSeen,
    PickedUp,
    PickUp,
    PutDown,
    Refused,
    Said,
    Sensed,
    Unloaded,
    Work,
    Worked,
)
from teamcollab.protocol.scenario import CARRY
from teamcollab.recording.records import (
    ActionRecord,
    ControlRecord,
    ErrorRecord,
    EventRecord,
    PosesRecord,
    PresenceRecord,
    Record,
)
from teamcollab.recording.tables.so_far import Actor, SessionSoFar, TableBuilder
from teamcollab.recording.tables.teamwork.activity import Evidence, Layer, activity_spans, as_layer
from teamcollab.recording.tables.teamwork.efforts import Efforts, Undertaking
from teamcollab.recording.tables.teamwork.fluency import fluency_rows
from teamcollab.recording.tables.teamwork.helping import Stretch, stretches
from teamcollab.recording.tables.teamwork.joint_acts import is_joint, joint_act_rows
from teamcollab.recording.tables.teamwork.movement import Movement
from teamcollab.recording.tables.teamwork.waiting import Waiting

_BODILY = frozenset({Drive, GoTo, PickUp, PutDown, Work})
_TOLD = frozenset({Arrived, PickedUp, Refused, Said, Sensed, Unloaded, Worked})
_TRUTHS = frozenset({DoorSeen, ObjectSeen})


class Teamwork(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._movement = Movement(so_far)
        self._efforts = Efforts(so_far)
        self._waiting = Waiting(so_far)
        self._holders = {robot: [(0, so_far.actor(robot))] for robot in so_far.seats}
        self._sensing: dict[str, Layer] = {robot: [] for robot in so_far.seats}
        self._asked: list[ActionRecord] = []
        """This tick's actions. Any refusal follows them, so they count once the tick is over."""

    def take(self, record: Record) -> None:
        if type(record) is PosesRecord:
            self._movement.take_poses(record)
            if self._efforts.under_way:
                self._efforts.take_poses(record.tick)
            if self._waiting.wishes:
                self._waiting.take_poses()
        elif type(record) is EventRecord:
            if type(record.event) in (_TOLD if record.to else _TRUTHS):
                self._take_event(record.event, record.to)
        elif type(record) is ActionRecord:
            if type(record.action) in _BODILY:
                self._asked.append(record)
        elif isinstance(record, (ControlRecord, PresenceRecord, ErrorRecord)):
            self._holders[record.robot].append((record.tick, self.so_far.actor(record.robot)))

    def advance(self, tick: int) -> None:
        if not self._asked:
            return
        for record in self._asked:
            robot, action = record.robot, record.action
            self._movement.take_action(record.tick, robot, action)
            if isinstance(action, (Drive, GoTo)):
                continue
            self._efforts.take_action(record.tick, robot, action)
            if not isinstance(action, PutDown):
                self._waiting.end(robot)
            if isinstance(action, PickUp):
                self._waiting.settle(action.object)
        self._asked.clear()

    def finish(self) -> None:
        so_far = self.so_far
        known = {robot: self._evidence(robot) for robot in so_far.seats}
        joint = 0
        for act in self._efforts.finish():
            parts = stretches(so_far.header.scenario, act)
            _lay_down(act, parts, known)
            if is_joint(parts) and not so_far.context.is_brief:
                joint += 1
                for row in joint_act_rows(so_far.session_id, joint, act, parts, self._holder):
                    so_far.add(row)
        spans = {robot: activity_spans(own, so_far.tick) for robot, own in known.items()}
        for own in () if so_far.context.is_brief else spans.values():
            for span in own:
                so_far.add(span.row(so_far.session_id))
        for pair in fluency_rows(so_far, spans):
            so_far.add(pair)

    def _take_event(self, event: Event, audience: tuple[str, ...]) -> None:
        tick = self.so_far.tick
        if not audience:
            if isinstance(event, ObjectSeen) and event.status == "gone":
                self._waiting.settle(event.object)
            self._efforts.take_change(tick)
            return
        robot = audience[0]
        match event:
            case Said():
                for message in event.messages:
                    self._waiting.take_message(robot, message)
            case Sensed():
                self._sensing[robot].append((tick, tick + 1, True))
            case Arrived():
                self._movement.order(max(tick - 1, 0), robot, "arrive")
                self._movement.order(tick, robot, None)
            case Refused():
                self._take_refusal(robot, event)
            case PickedUp():
                self._efforts.take_lift(tick, robot)
            case Unloaded():
                self._efforts.take_unloading(robot, event)
            case Worked():
                self._efforts.take_end_of_job(event)
                if event.done:
                    self._waiting.settle(event.object)

    def _take_refusal(self, robot: str, refusal: Refused) -> None:
        self._waiting.take_refusal(robot, refusal)
        for index, record in reversed(list(enumerate(self._asked))):
            is_about_it = getattr(record.action, "object", None) in (None, refusal.object)
            if (record.robot, record.action.type) == (robot, refusal.action) and is_about_it:
                del self._asked[index]
                return
        if refusal.action == "go_to":
            # It answers no action of this tick, so a journey has come to a barred way.
            self._movement.order(self.so_far.tick, robot, None)

    def _evidence(self, robot: str) -> Evidence:
        ticks = self.so_far.tick
        self._waiting.end(robot)
        wishes = self._waiting.spans[robot]
        return Evidence(
            holders=as_layer(self._holders[robot], ticks),
            orders=as_layer(self._movement.orders[robot], ticks),
            headway=[(start, end, True) for start, end in self._movement.headway[robot]],
            sensing=self._sensing[robot],
            wishes=[(start, end, ("waiting_for_help", number)) for start, end, number in wishes],
        )

    def _holder(self, robot: str, tick: int) -> Actor:
        return next(actor for since, actor in reversed(self._holders[robot]) if since <= tick)


def _lay_down(act: Undertaking, parts: list[Stretch], known: dict[str, Evidence]) -> None:
    for part in parts:
        for robot in part.helpers:
            known[robot].helping.append((part.from_tick, part.until_tick, ("helping", act.object)))
        for robot in part.doers if act.verb != CARRY else ():
            known[robot].handling.append((part.from_tick, part.until_tick, ("working", act.object)))
    if act.verb == CARRY:
        own = known[parts[0].doers[0]]
        own.loads.append((act.began, act.ended, act.object))
        own.handling.append((act.began, act.lifted or act.ended, ("lifting", act.object)))
        if act.lowering is not None:
            own.handling.append((act.lowering, act.ended, ("lowering", act.object)))
