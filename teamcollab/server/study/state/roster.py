"""Everyone in one study, and the two things that can befall them: a next step, or an outcome."""

import asyncio
import secrets
from collections.abc import Collection
from datetime import UTC, datetime

from teamcollab.protocol import Json
from teamcollab.server.payloads.study_console import Trouble
from teamcollab.server.study import limits
from teamcollab.server.study.state.clock import StudyClock
from teamcollab.server.study.state.identities import UNMISTAKABLE, Identities
from teamcollab.server.study.state.people import Group, Person, RoundRecord, Stored, Tab
from teamcollab.server.study.state.tally import Tally
from teamcollab.server.study.state.wordings import Wording, wordings
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies import tables
from teamcollab.studies.assignment import Design, Place, PlannedRound
from teamcollab.studies.definition import Ending, Outcome
from teamcollab.studies.freezing import Standing
from teamcollab.studies.path import END, Stop, StudyPath
from teamcollab.studies.plan import Plan


class Roster:
    """Nothing here awaits. A change is written, and then shown, by the study's own loop.

    Whoever changes a person, a group or a round calls `save`, which also keeps the tally.
    """

    def __init__(self, plan: Plan, standing: Standing, writes: WriteQueue) -> None:
        self.plan = plan
        self.study = plan.definition
        self.all_steps = StudyPath(plan)
        """Those of every cell."""
        self.design = Design(plan)
        self.standing = standing
        self.writes = writes
        self.clock = StudyClock()
        self.stored_timers: Json = {}
        self.people: dict[str, Person] = {}
        self.active: dict[str, Person] = {}
        self.identities = Identities(self.study.ids, standing.secret, writes)
        self.groups: dict[str, Group] = {}
        self.tally = Tally(self.design)
        self.stale_tabs: set[Tab] = set()
        self.stirred = asyncio.Event()
        self._wordings = wordings(plan)
        self._paths = {cell: StudyPath(plan, cell) for cell in self.design.cells}
        self.most_steps = max(len(path.stops) for path in self._paths.values())

    def add(self, person: Person) -> None:
        self.people[person.id] = person
        self.identities.add(person)
        if person.outcome is None:
            self.active[person.id] = person
        self.count(person)

    def add_group(self, group: Group) -> None:
        self.groups[group.id] = group
        self.count(group)

    def enrol(self, tab: Tab) -> Person:
        halves = ("".join(secrets.choice(UNMISTAKABLE) for _ in range(5)) for _ in range(2))
        person = Person(
            id="-".join(["P", *halves]),
            study=self.study.name,
            definition=self.standing.definition,
            token=tab.resume,
            step="consent",
            consented_at=datetime.now(UTC),
            recruitment_id=tab.recruitment_id,
            parameters=tab.parameters,
        )
        self.add(person)
        self.identities.store(person)
        self.advance(person)
        return person

    def path_of(self, person: Person | None) -> StudyPath:
        group = self.groups.get(person.group_id or "") if person else None
        return self._paths[group.cell] if group else self.all_steps

    def path_in(self, cell: str | None) -> StudyPath:
        return self._paths[cell] if cell else self.all_steps

    def stop_of(self, person: Person) -> Stop:
        return self.path_of(person)[person.step]

    def next_round(self, group: Group) -> PlannedRound:
        """The one that it is playing, or waiting for."""
        return self.design.round(group.cell, group.round)

    def at(self, kind: str) -> Collection[Person]:
        """Those who are at a step of this kind, in the order in which they reached it."""
        return self.tally.at[kind].copy()

    def unfinished_groups(self) -> list[Group]:
        """The oldest first."""
        return list(self.tally.unfinished_groups)

    def round_of(self, person: Person) -> RoundRecord | None:
        """The session of the round that they are at, once there is one."""
        stop = self.stop_of(person)
        if person.group_id is None or stop.kind != "round" or stop.round is None:
            return None
        return self.groups[person.group_id].rounds.get(stop.round)

    def wording(self, person: Person | None) -> Wording:
        """That of the round that they are at or have last played, or else everyone's."""
        group = self.groups.get(person.group_id or "") if person else None
        if person is None or group is None:
            return self._wordings[None]
        number = self.stop_of(person).round or self.design.length
        return self._wordings[self.design.round(group.cell, number).setup_name]

    def advance(self, person: Person) -> None:
        person.is_ready, person.idle_s = False, 0
        person.failed_attempts, person.missed = 0, []
        person.step, person.answers = self.path_of(person).after(person.step).key, {}
        visit = {"participant_id": person.id, "step": person.step}
        self.writes.put(tables.visits, visit | {"entered_at": datetime.now(UTC)})
        if person.step == END:
            self.end(person, "completed")
        self.save(person)

    def end(self, person: Person, outcome: Outcome, reason: str | None = None) -> None:
        """The first outcome stands."""
        if self.active.pop(person.id, None):
            person.is_ready = False
            person.outcome, person.reason, person.code = outcome, reason, self.code(outcome)
            person.ended_at, person.answers = datetime.now(UTC), {}
            self.save(person)

    def note_final_trouble(self, record: RoundRecord, trouble: Trouble | None) -> None:
        """Its session is over. The text is not kept here, where a withdrawal would miss it."""
        record.is_troubled, record.trouble = trouble is not None, None
        self.save(record)

    def save(self, record: Stored) -> None:
        self.writes.save(record)
        self.count(record)
        self.stirred.set()
        if isinstance(record, Person):
            self.refresh(record)

    def count(self, record: Stored) -> None:
        match record:
            case Person():
                group = self.groups.get(record.group_id or "")
                self.tally.note_person(
                    record, group.cell if group else None, self.stop_of(record).kind
                )
            case Group():
                self.tally.note_group(record)
            case RoundRecord():
                self.tally.note_round(record, self.groups[record.group_id])

    def refresh(self, person: Person) -> None:
        """Have their page shown its step again, if that has changed."""
        if person.tab:
            self.refresh_tab(person.tab)

    def refresh_tab(self, tab: Tab) -> None:
        self.stale_tabs.add(tab)
        self.stirred.set()

    def ending(self, outcome: Outcome) -> Ending:
        ending: Ending = getattr(self.study.endings, outcome)
        return ending

    def code(self, outcome: Outcome) -> str:
        return (
            self.ending(outcome).code or "C" + self.identities.keyed(f"code {outcome}")[:7].upper()
        )

    @property
    def is_full(self) -> bool:
        return self.next_place() is None or len(self.people) >= limits.MAX_PARTICIPANTS

    def next_place(self, cell: str | None = None) -> Place | None:
        return self.tally.places.next(cell)
