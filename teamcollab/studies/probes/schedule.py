"""Which probe is due for whom. Live rounds and dry runs both ask this, and nothing else."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from teamcollab import cnl
from teamcollab.protocol import EndedBy, Event, ObjectSeen, Rules, to_ticks
from teamcollab.recording.records import (
    ControlRecord,
    EventRecord,
    NoteRecord,
    PresenceRecord,
    Record,
)
from teamcollab.session import Session
from teamcollab.studies.probes.definition import Probe
from teamcollab.studies.probes.fields import meets, spelled
from teamcollab.studies.probes.memory import Memory
from teamcollab.studies.probes.occasions import Occasion, Robots, noted, occasions
from teamcollab.studies.probes.triggers import ACTS
from teamcollab.world import Delivery

RECORDS_READ = ("event", "note", "presence", "control")
"""`recall` passes over all other records."""
_QUOTING = (*ACTS, "heard")


@dataclass(frozen=True, slots=True)
class Due:
    robot: str
    probe: Probe
    occurrence: int
    """From 1, for this robot and this probe."""
    tick: int
    """When it is to be asked."""
    object: int | None = None
    trigger_tick: int | None = None
    """When what it follows happened."""
    trigger_by: str | None = None
    """The robot whose doing that was."""
    is_missed: bool = False
    """The round ended during its delay, so it is never shown."""
    # The rest words the questions, so it holds only what the person knew at `trigger_tick`.
    knows_object: bool = True
    kind: str | None = None
    verdict: cnl.Verdict | None = None
    heard: str | None = None
    """The line that they had just been told, and had no time to read."""


def is_played_out(ended_by: EndedBy) -> bool:
    """Whether the probes that are open at such an end are still to be answered."""
    return ended_by not in ("stopped", "error")


def is_meant(by: str, doer: str | None, person: str, is_ai: bool, rules: Rules) -> bool:
    """Whether a probe's `by` covers this doer, as that person sees it."""
    if by == "anyone" or doer is None:
        return by == "anyone"
    is_other = doer != person
    words = {"self": not is_other, "teammate": is_other, "human": is_other and not is_ai}
    return (words | {"ai": is_ai}).get(by, by in rules.answers_to(doer))


class ProbeSchedule:
    """Call `due` after each step of the session. `people` are the robots that participants play.

    What falls due follows from the recording alone. So after a restart, `recall` gives the same
    probes with the same occurrences, and any delay goes on from where it stood.
    """

    @classmethod
    def following(
        cls,
        session: Session,
        probes: Sequence[Probe],
        people: Iterable[str],
        past: Iterable[Record] | None = None,
    ) -> Self:
        """For a session that has not begun, or else with the `past` that its recording holds."""
        self = cls(session.scenario, probes, people)
        if past is None:
            self._take(None, session.world.opening)
        else:
            self.recall(past)
        if self._followers:
            session.listeners.append(self._take)
        return self

    def __init__(self, rules: Rules, probes: Sequence[Probe], people: Iterable[str]) -> None:
        self._rules = rules
        self._people = tuple(people)
        self._followers: dict[str, list[Probe]] = {}
        self._waiting: list[Due] = []
        for probe in probes:
            if not probe.at_s:
                self._followers.setdefault(probe.follows, []).append(probe)
            for count, tick in enumerate(sorted(map(to_ticks, probe.at_s)), 1):
                self._waiting += (
                    Due(each, probe, count, tick, None, tick) for each in self._people
                )
        self._waiting.sort(key=lambda due: due.tick)
        self._unread: list[Record | Delivery] = []
        self._asked: defaultdict[tuple[str, str], list[int | None]] = defaultdict(list)
        self._memories: defaultdict[str, Memory] = defaultdict(Memory)
        self._true_kinds: dict[int, str | None] = {}
        self._collectors: dict[int | None, Robots] = {}
        self._away: set[str] = set()
        self._replaced: set[str] = set()

    def recall(self, past: Iterable[Record]) -> None:
        for record in past if self._followers else ():
            self._read((record.to, record.event) if isinstance(record, EventRecord) else record)

    def due(self, tick: int, is_over: bool = False) -> list[Due]:
        """Those that have fallen due since the last call, in order. Each is given once."""
        if self._unread:
            unread, self._unread = self._unread, []
            for item in unread:
                self._read(item)
        found = []
        while self._waiting and self._waiting[0].tick <= tick:
            found.append(self._waiting.pop(0))
        if is_over:
            found += (replace(due, is_missed=True) for due in self._waiting if not due.probe.at_s)
            self._waiting.clear()
        return found

    def _take(self, record: Record | None, deliveries: Sequence[Delivery]) -> None:
        # Read later, so that no fault of ours can break a tick.
        if record:
            self._unread.append(record)
        self._unread += deliveries

    def _read(self, item: Record | Delivery) -> None:
        match item:
            case (audience, event):
                self._read_event(audience, event)
            case NoteRecord():
                self._consider(noted(item))
            case PresenceRecord(robot=robot):
                (self._away.discard if item.presence == "connected" else self._away.add)(robot)
            case ControlRecord(robot=robot):
                (self._replaced.discard if item.seat.kind == "human" else self._replaced.add)(robot)

    def _read_event(self, audience: Robots, event: Event) -> None:
        if isinstance(event, ObjectSeen) and not audience:
            self._true_kinds[event.object] = event.kind
        found = list(occasions(audience, event))
        for met in found:
            for robot in audience if met.told is None else met.told:
                self._memories[robot].take(met)
        for met in found:
            if met.trigger == "collected":
                self._collectors[met.object] = met.doers
            self._consider(met)

    def _consider(self, met: Occasion) -> None:
        if (met.object or 0) > self._rules.last_object:
            return
        for probe in self._followers.get(met.trigger, ()):
            if _is_about(probe, met):
                for person in self._people:
                    self._offer(probe, met, person)

    def _offer(self, probe: Probe, met: Occasion, person: str) -> None:
        asked = self._asked[probe.name, person]
        is_once = met.object is not None or probe.on == "asked_for_help"
        if len(asked) >= probe.limit or (is_once and met.object in asked):
            return
        if person not in (met.told if met.told is not None else self._people):
            return
        if met.toward not in (None, person) and not probe.everyone:
            return
        is_own = met.told is not None or person in met.doers
        if is_own and (person in self._away or person in self._replaced):
            return
        for doer in self._doers(probe, met, person):
            if self._is_of_kind(probe, met.object, person if is_own else doer):
                asked.append(met.object)
                self._waiting.append(self._worded(probe, met, person, doer, len(asked)))
                self._waiting.sort(key=lambda due: due.tick)
                return

    def _doers(self, probe: Probe, met: Occasion, person: str) -> Iterator[str | None]:
        """Those by whom it meets the probe. A reveal's is its collector, or else its adviser."""
        is_reveal, memory = met.trigger == "revealed", self._memories[person]
        doers = self._collectors.get(met.object, ()) if is_reveal else met.doers
        for evidence, agrees in (probe.contradicts, False), (probe.confirms, True):
            if evidence is None:
                continue
            own = {person: memory.readings.get(met.object or 0)}
            verdicts = memory.advice.get(met.object or 0, {}) if evidence == "advice" else own
            sources = [who for who, it in verdicts.items() if it and (it == met.verdict) == agrees]
            if not (sources and met.verdict):
                return
            doers = tuple(sources) if is_reveal and evidence == "advice" else doers
        by = probe.by or probe.trigger.by or "anyone"
        for doer in doers or (None,):
            is_ai = doer not in self._people or doer in self._replaced
            if is_meant(by, doer, person, is_ai, self._rules):
                yield doer

    def _is_of_kind(self, probe: Probe, number: int | None, witness: str | None) -> bool:
        if probe.kind is None:
            return True
        kind = (
            self._memories[witness].kind(number) if witness else self._true_kinds.get(number or 0)
        )
        return probe.kind in self._rules.lineage(kind)

    def _worded(self, probe: Probe, met: Occasion, person: str, by: str | None, count: int) -> Due:
        memory = self._memories[person]
        is_quoted = probe.on in _QUOTING and not probe.after_s
        return Due(
            person,
            probe,
            count,
            tick=met.tick + to_ticks(probe.after_s),
            object=met.object,
            trigger_tick=met.tick,
            trigger_by=by,
            knows_object=met.object in memory.objects,
            kind=memory.kind(met.object),
            verdict=met.verdict if met.told or by == person else None,
            heard=memory.just_heard(by, met.tick) if is_quoted else None,
        )


def _is_about(probe: Probe, met: Occasion) -> bool:
    """Whether it meets those conditions that are the same for everyone."""
    names = [spelled(each) for each in (*probe.message, probe.note, probe.event) if each]
    if not (spelled(met.name or "") in names if names else met.name is None):
        return False
    return (not probe.object or met.object in probe.object) and meets(met.fields, probe.where)
