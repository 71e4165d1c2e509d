"""A study's counts and short lists. They are kept as things change, so nothing walks its past."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from teamcollab.server.payloads.study_console import GroupStatus
from teamcollab.server.study.state.people import Group, Person, RoundRecord
from teamcollab.studies.assignment import Design, Place, Places
from teamcollab.studies.definition import Outcome

T = TypeVar("T", bound=Hashable)
State = TypeVar("State", bound=Hashable)


class PersonState(NamedTuple):
    cell: str | None
    step: str
    kind: str
    """Of that step."""
    outcome: Outcome | None


class GroupState(NamedTuple):
    cell: str
    status: GroupStatus
    is_excluded: bool
    members: int


class Census(Generic[T, State]):
    """How many things are in each state."""

    def __init__(self) -> None:
        self.counts: Counter[State] = Counter()
        self._states: dict[T, State] = {}

    def move(self, thing: T, state: State) -> State | None:
        """Returns its state until now."""
        if (before := self._states.get(thing)) is not None:
            self.counts[before] -= 1
            if not self.counts[before]:
                del self.counts[before]
        self._states[thing] = state
        self.counts[state] += 1
        return before


class Tally:
    """Noting the same thing twice changes nothing. A dict of `None` is a set in order."""

    def __init__(self, design: Design) -> None:
        self.people: Census[Person, PersonState] = Census()
        self.groups: Census[Group, GroupState] = Census()
        self.places = Places(design)
        self.at: defaultdict[str, dict[Person, None]] = defaultdict(dict)
        """Those who are under way, by the kind of their step."""
        self.all_groups: list[Group] = []
        self.unfinished_groups: dict[Group, None] = {}
        self.failed_rounds: dict[RoundRecord, None] = {}
        """Those that ended because the task raised."""
        self.troubled_rounds: list[RoundRecord] = []
        """Those with a controller's fault, by id. An excluded group's no longer matter."""
        self.unexamined_rounds: dict[RoundRecord, None] = {}
        """Those that have ended, of which that is not yet known."""

    def note_person(self, person: Person, cell: str | None, kind: str) -> None:
        state = PersonState(cell, person.step, kind, person.outcome)
        if (before := self.people.move(person, state)) == state:
            return
        if before:
            self.at[before.kind].pop(person, None)
        _keep_if(person.outcome is None, person, self.at[kind])

    def note_group(self, group: Group) -> None:
        is_excluded = group.excluded is not None
        state = GroupState(group.cell, group.status, is_excluded, len(group.members))
        before = self.groups.move(group, state)
        _keep_if(not group.is_over, group, self.unfinished_groups)
        if before is None:
            self.all_groups.append(group)
            if not is_excluded:
                self.places.take(Place(group.cell, group.place))
        elif is_excluded and not before.is_excluded:
            self.places.reopen(Place(group.cell, group.place))
            for record in group.rounds.values():
                self.note_round(record, group)

    def note_round(self, record: RoundRecord, group: Group) -> None:
        matters = group.excluded is None
        _keep_if(record.ending == "error", record, self.failed_rounds)
        is_unexamined = record.ending is not None and record.is_troubled is None
        _keep_if(matters and is_unexamined, record, self.unexamined_rounds)
        troubled = self.troubled_rounds
        index = bisect_left(troubled, record.id, key=attrgetter("id"))
        if troubled[index : index + 1] == [record]:
            del troubled[index]
        if matters and record.has_trouble:
            troubled.insert(index, record)


def _keep_if(condition: bool, thing: T, things: dict[T, None]) -> None:
    if condition:
        things[thing] = None
    else:
        things.pop(thing, None)
