"""Who and what counts in a report, and where each stands in the design."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import pairwise

from teamcollab.experiments.study_report.reading import (
    Export,
    Group,
    Participant,
    Seat,
    Session,
    Step,
)
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote
from teamcollab.studies.assignment import Design, PlannedRound
from teamcollab.studies.layers import crossed
from teamcollab.studies.path import Stop, StudyPath
from teamcollab.studies.plan import Plan

Levels = dict[str, str]
"""A level of each factor, or of some."""

_UNCOUNTED = {
    "unfinished": "not yet finished",
    "broke_up": "stopped when the team broke up",
    "interrupted": "interrupted",
    "damaged": "with a damaged recording",
    "failed": "ended by a fault",
}


def label(levels: Levels | None) -> str:
    return "(no group)" if levels is None else "+".join(levels.values()) or "(all conditions)"


class Sample:
    def __init__(self, export: Export) -> None:
        self.export = export
        self.plan = export.plans[max(export.plans)]
        self.everyone = {each.participant_id: each for each in export.lines(Participant)}
        self.groups = {each.group_id: each for each in export.lines(Group)}
        self.sessions = {each.session_id: each for each in export.lines(Session)}
        self.seats = list(export.lines(Seat))
        self.conditions: dict[str, Levels] = {}
        self._designs: dict[str, Design] = {}
        for plan in export.plans.values():
            design = Design(plan)
            self.conditions |= crossed(plan.definition)
            self._designs |= dict.fromkeys(design.cells, design)
        self._check()
        self.people = {
            id: each for id, each in self.everyone.items() if not (each.withdrawn or each.excluded)
        }
        """Those whose answers count."""
        self.spoilt = {
            each.group_id for id, each in self.everyone.items() if id not in self.people
        } | {id for id, each in self.groups.items() if each.excluded}
        """The groups whose results do not count."""
        self.played = {
            id: each
            for id, each in self.sessions.items()
            if not each.practice and each.group_id not in self.spoilt
        }
        self.rounds = {id: each for id, each in self.played.items() if each.status == "finished"}
        """Those whose results count."""

    @property
    def cells(self) -> list[str]:
        return list(self._designs)

    @cached_property
    def factors(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.conditions.values() for name in each))

    @cached_property
    def phases(self) -> list[str]:
        """Without practice."""
        rounds = (each for cell in self.cells for each in self.planned(cell))
        met = {each.phase for each in rounds if not each.is_practice}
        written = (name for plan in self.export.plans.values() for name in plan.definition.phases)
        return [name for name in dict.fromkeys(written) if name in met]

    def plan_of(self, person: Participant) -> Plan:
        return self.export.plans[person.definition]

    def planned(self, cell: str) -> list[PlannedRound]:
        return self._designs[cell].rounds(cell)

    def round_of(self, cell: str | None, number: int | None) -> PlannedRound | None:
        rounds = self.planned(cell) if cell else []
        return next((each for each in rounds if each.number == number), None)

    def between(self, cell: str | None) -> Levels | None:
        """The levels that stay the same for all of a cell's rounds."""
        if cell is None:
            return None
        first, *others = (self.conditions[each.condition] for each in self.planned(cell))
        return {f: level for f, level in first.items() if all(o[f] == level for o in others)}

    @cached_property
    def stops(self) -> dict[str, Stop]:
        """The latest path, with the steps that only earlier revisions had."""
        stops: list[Stop] = []
        for plan in reversed(self.export.plans.values()):
            place = 0
            for stop in StudyPath(plan).stops:
                keys = [each.key for each in stops]
                if stop.key in keys:
                    place = keys.index(stop.key)
                else:
                    stops.insert(place, stop)
                place += 1
        return {stop.key: stop for stop in stops}

    @cached_property
    def stays(self) -> dict[tuple[str, str], float]:
        """The seconds that each participant spent on each step that they went on from."""
        # Two steps can begin at one moment, as when someone's arrival fills a group.
        order = {key: index for index, key in enumerate(self.stops)}
        visits = defaultdict(list)
        for step in sorted(self.export.lines(Step), key=lambda each: order.get(each.step, 0)):
            visits[step.participant_id].append(step)
        return {
            (id, step.step): (following.entered_at - step.entered_at).total_seconds()
            for id, steps in visits.items()
            for step, following in pairwise(sorted(steps, key=lambda each: each.entered_at))
        }

    @property
    def people_left_out(self) -> Counter[str]:
        others = (each for id, each in self.everyone.items() if id not in self.people)
        return Counter("withdrawn" if each.withdrawn else "excluded" for each in others)

    @property
    def rounds_left_out(self) -> Counter[str]:
        def why(session: Session) -> str:
            if session.practice:
                return "of practice"
            if session.group_id in self.spoilt:
                return "with someone excluded or withdrawn"
            return _UNCOUNTED.get(session.status, session.status)

        return Counter(why(each) for id, each in self.sessions.items() if id not in self.rounds)

    def _check(self) -> None:
        """Tables that were edited, or that come from different exports, may not fit together."""
        people, sessions = self.everyone.values(), self.sessions.values()
        for file, column, given, known in (
            ("participants", "definition", {p.definition for p in people}, self.export.plans),
            ("participants", "cell", {p.cell for p in people if p.cell}, self._designs),
            ("groups", "cell", {each.cell for each in self.groups.values()}, self._designs),
            ("sessions", "condition", {each.condition for each in sessions}, self.conditions),
        ):
            if unknown := sorted(given - known.keys()):
                raise InputError(f"{file}.csv: study.json has no {column} {quote(unknown[0])}")
