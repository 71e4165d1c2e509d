"""What a request asks for: which replies can be about it, and whether a robot has done it."""

from dataclasses import dataclass
from math import dist

from teamcollab import cnl
from teamcollab.cnl.declaration import KINDS, NAMING_KINDS
from teamcollab.protocol import ObjectSeen, Worked, to_ticks
from teamcollab.protocol.scenario import CARRY
from teamcollab.recording.records import EventRecord
from teamcollab.recording.tables.so_far import SessionSoFar

REPLY_TICKS = to_ticks(30)
ORDERS = [
    name for name, kind in (KINDS | NAMING_KINDS).items() if kind.group == "orders" and kind.request
]
CALLS = ["need_help", "need_help_to", "need_someone"]


@dataclass(frozen=True, slots=True)
class Request:
    message: cnl.Message
    issuer: str
    tick: int
    object: int | None
    room: int | None
    what: str | None
    verb: str | None

    @classmethod
    def of(cls, message: cnl.Message, issuer: str, tick: int) -> "Request":
        named = {name: getattr(message, name, None) for name in ("object", "room", "what", "verb")}
        return cls(message, issuer, tick, **named)


class Deeds:
    def __init__(self, so_far: SessionSoFar) -> None:
        self._so_far = so_far
        self._jobs: list[tuple[Worked, ObjectSeen]] = []
        """Each job that was done, with the thing as it was before."""
        self._lain: dict[int, ObjectSeen] = {}
        """Each thing as it last lay."""

    def take(self, record: EventRecord) -> None:
        event = record.event
        if type(event) is Worked and event.done:
            self._jobs.append((event, self._so_far.things[event.object]))
        elif type(event) is ObjectSeen and not record.to and event.status == "resting":
            self._lain[event.object] = event

    def fits(self, reply: cnl.Message, request: Request) -> bool:
        """Whether both can be about one thing, which either may name by its kind alone."""
        number, what, verb = (getattr(reply, name, None) for name in ("object", "what", "verb"))
        so_far, asked = self._so_far, request.object
        if verb and verb != (request.verb or CARRY):
            return False
        if number and not asked and (request.verb or request.message.kind in ("fetch", *CALLS)):
            return request.what is None or so_far.is_a(number, request.what)
        if what and request.what:
            lineage = so_far.header.scenario.lineage
            return what in lineage(request.what) or request.what in lineage(what)
        if what and not number:
            return so_far.is_a(asked, what) if asked else request.verb is not None
        return number in (None, asked)

    def means(self, request: Request, number: int) -> bool:
        """Whether it may be about this thing, as it is now and where it last lay."""
        return self._is_meant(request, self._so_far.things.get(number), self._lain.get(number))

    def is_done(self, request: Request, robot: str) -> bool | None:
        """None for a request whose deed cannot be seen as it happens."""
        so_far, scenario = self._so_far, self._so_far.header.scenario
        here = so_far.places[robot]
        match request.message:
            case cnl.Do() | cnl.NeedSomeone() | cnl.NeedHelpTo() if request.verb != CARRY:
                return self._has_worked(request, robot)
            case cnl.Fetch() | cnl.NeedSomeone():
                return any(
                    carrier == robot and tick >= request.tick and self.means(request, number)
                    for number, (carrier, tick) in so_far.collected.items()
                )
            case cnl.NeedHelp() | cnl.NeedHelpTo():
                return self._lends_strength(request, robot)
            case cnl.AskTogether():
                return self._lends_strength(request, robot) or self._has_worked(request, robot)
            case cnl.Collect():
                return self.has_collected(request, robot)
            case cnl.HelpCarry(carrier=carrier):
                is_loaded = so_far.carrying.get(carrier) == request.object
                return is_loaded and dist(here, so_far.places[carrier]) <= scenario.strength_radius
            case cnl.ComeHere():
                return dist(here, so_far.places[request.issuer]) <= scenario.strength_radius
            case cnl.SetDown():
                return robot not in so_far.carrying
            case cnl.GoToGoal():
                return scenario.is_in(None, *here)
            case cnl.GoToRoom(room=room):
                return scenario.map.room_at(*here) == room
        verdicts = (deed(robot, request.message) for deed in so_far.deeds)
        return next((each for each in verdicts if each is not None), None)

    def has_collected(self, request: Request, robot: str) -> bool:
        carrier, tick = self._so_far.collected.get(request.object or 0, (None, 0))
        return carrier == robot and tick >= request.tick

    def _lends_strength(self, request: Request, robot: str) -> bool:
        so_far = self._so_far
        load = so_far.carrying.get(request.issuer)
        is_loaded = load is not None and request.object in (None, load)
        return is_loaded and so_far.is_near(robot, so_far.places[request.issuer])

    def _has_worked(self, request: Request, robot: str) -> bool:
        return any(
            job.tick >= request.tick
            and request.verb in (None, job.verb)
            and robot in (job.robot, *job.helpers)
            and self._is_meant(request, thing, thing)
            for job, thing in self._jobs
        )

    def _is_meant(
        self, request: Request, thing: ObjectSeen | None, lain: ObjectSeen | None
    ) -> bool:
        if thing is None or request.object not in (None, thing.object):
            return False
        so_far = self._so_far
        if request.what and request.what not in so_far.header.scenario.lineage(thing.kind):
            return False
        return request.room is None or request.room == (lain and so_far.room_of(lain))
