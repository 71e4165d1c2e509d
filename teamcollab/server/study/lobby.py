"""Forming groups from those who are present and ready."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.server.lifecycle import Conflict
from teamcollab.server.study import limits
from teamcollab.server.study.staff.staffing import Staffing
from teamcollab.server.study.state.people import Group, Person
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies.assignment import Design, Place


@lru_cache(maxsize=2 * limits.MAX_TABS)
def _share_of_disguise(design: Design, person_id: str) -> float:
    """Remembered, as a draw costs more than all else that is done for someone who waits."""
    return design.stream("wait", person_id).uniform(0.2, 1)


class Lobby:
    def __init__(self, roster: Roster, staffing: Staffing) -> None:
        self._staffing = staffing
        self._roster = roster
        self._rules = roster.study.lobby
        self._largest = max(map(roster.design.people, roster.design.cells))
        self._were_ready: list[Person] = []

    def set_ready(self, person: Person, ready: bool) -> None:
        if ready != person.is_ready:
            person.is_ready, person.idle_s = ready, 0
            self._roster.save(person)

    def seconds_left(self, person: Person) -> float | None:
        if self._rules.groups == "experimenter":
            return None
        return round(max(self._rules.timeout_s - person.lobby_wait_s, 0), 1)

    def settle(self, elapsed_s: float) -> None:
        roster = self._roster
        waiting = roster.at("lobby")
        for person in self._were_ready:
            if person.is_ready and elapsed_s:
                self._count_wait(person, elapsed_s)
        self._were_ready = [person for person in waiting if person.is_ready]
        if not waiting or self._rules.groups == "experimenter":
            return
        line = [person for person in waiting if person.is_ready and person.tab]
        line.sort(key=lambda person: -person.lobby_wait_s)
        while place := roster.next_place():
            if not self._serve(line, place):
                return
            line = [person for person in line if person.is_ready]
        for person in roster.at("lobby"):
            roster.end(person, "lobby_timed_out", "the study was full")

    def form(self, people: Sequence[Person], cell: str | None) -> Group:
        """A group that the experimenter has chosen."""
        design = self._roster.design
        if cell is not None and (cell := cell.lower()) not in design.cells:
            raise InputError(f"cell: there is no {quote(cell)}: {did_you_mean(cell, design.cells)}")
        if len(set(people)) < len(people):
            raise InputError("participants: someone is named twice")
        for person in people:
            if not (person.is_ready and person.tab):
                raise Conflict(f"{person.id} is not ready in the lobby")
        if (place := self._roster.next_place(cell)) is None:
            raise Conflict("no place is free; exclude a group, or raise assignment.cap")
        if len(people) > (size := design.people(place.cell)):
            raise InputError(f"participants: {place.cell} seats {size}, not {len(people)}")
        return self._seat(people, place)

    def _count_wait(self, person: Person, elapsed_s: float) -> None:
        if person.tab is None or (person.tab.hidden_s or 0) > self._roster.study.limits.hidden_s:
            self.set_ready(person, False)
        else:
            person.lobby_wait_s += elapsed_s

    def _serve(self, line: list[Person], place: Place) -> bool:
        """Take someone off the head of the line, if their time has come."""
        size = self._roster.design.people(place.cell)
        # Or a short wait would tell of a condition with few people in it.
        gathering = self._largest if self._roster.plan.hides_ai else size
        free = [person for person in line if person.lobby_wait_s >= self._least_wait_s(person)]
        is_staffed = not self._staffing.lacking(place.cell)
        if is_staffed and len(free) >= gathering:
            chosen = free[:size]
        elif not line or line[0].lobby_wait_s < self._rules.timeout_s:
            return False
        elif not is_staffed:
            self._roster.end(line[0], "lobby_timed_out", "no wizard or fleet was free in time")
            return True
        elif len(line) >= size or self._rules.on_timeout == "fill":
            chosen = line[:size]
        else:
            self._roster.end(line[0], "lobby_timed_out", "no team formed in time")
            return True
        self._seat(self._roster.design.seated(place, chosen), place)
        return True

    def _least_wait_s(self, person: Person) -> float:
        if not self._roster.plan.hides_ai:
            return 0
        return _share_of_disguise(self._roster.design, person.id) * self._rules.disguise_s

    def _seat(self, people: Sequence[Person], place: Place) -> Group:
        roster = self._roster
        number = len(roster.groups) + 1
        group = Group(
            id=f"{roster.study.name}-{number}",
            study=roster.study.name,
            number=number,
            cell=place.cell,
            place=place.number,
            held=roster.standing.holds_start,
            filled=len(people) < roster.design.people(place.cell),
            formed_at=datetime.now(UTC),
            members=list(people),
        )
        roster.add_group(group)
        roster.save(group)
        for position, person in enumerate(people):
            person.group_id, person.position = group.id, position
            roster.advance(person)
        self._staffing.book(group)
        return group
