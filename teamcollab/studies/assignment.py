"""Which conditions, phases and seeds each group meets. All of it follows from the study's seed."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, TypeVar

from teamcollab.protocol import StudyRound
from teamcollab.studies.definition import Definition, Phase, SurveyUse
from teamcollab.studies.layers import crossed, factors_of, setup_name
from teamcollab.studies.plan import Condition, Plan
from teamcollab.world.chance import stream

T = TypeVar("T")

_THEN = ">"


@dataclass(frozen=True)
class Place:
    """One group's slot in the design."""

    cell: str
    number: int


@dataclass(frozen=True)
class PlannedRound:
    number: int
    """From 1, with practice counted."""
    condition: str
    phase: str | None
    is_practice: bool
    opens_phase: bool
    closes_phase: bool
    setup: Condition

    @property
    def setup_name(self) -> str:
        return setup_name(self.condition, self.phase)


def counterbalanced(names: Sequence[str]) -> list[tuple[str, ...]]:
    """A Williams design: each name is equally often at each position, and after each other name.

    >>> ["".join(order) for order in counterbalanced("abcd")]
    ['abdc', 'bcad', 'cdba', 'dacb']
    """
    size = len(names)
    first = [(step + 1) // 2 * (1 if step % 2 else -1) for step in range(size)]
    orders = [tuple(names[(each + shift) % size] for each in first) for shift in range(size)]
    return orders + [order[::-1] for order in orders] if size % 2 and size > 1 else orders


def within_factors(study: Definition) -> Collection[str]:
    is_all = study.assignment.design == "within" and not study.assignment.within
    return factors_of(study).keys() if is_all else study.assignment.within


def design_of(study: Definition) -> Literal["between", "within", "mixed"]:
    if not (within := set(within_factors(study))):
        return "between"
    return "within" if within == factors_of(study).keys() else "mixed"


def condition_orders(study: Definition) -> list[tuple[str, ...]]:
    """A group meets all the conditions that share its levels of the other factors."""
    within, families = within_factors(study), dict[object, list[str]]()
    for name, levels in crossed(study).items():
        between = tuple(level for factor, level in levels.items() if factor not in within)
        families.setdefault(between, []).append(name)
    return [order for names in families.values() for order in counterbalanced(names)]


def phase_orders(study: Definition) -> list[tuple[str, ...]]:
    if study.phase_order == "fixed":
        return [tuple(study.phases)]
    if study.phase_order != "counterbalanced":
        return list(study.phase_order)
    moving = [name for name, phase in study.phases.items() if not phase.practice]
    return [
        tuple(order[moving.index(name)] if name in moving else name for name in study.phases)
        for order in counterbalanced(moving)
    ]


def cells_of(study: Definition) -> list[str]:
    """Such as `near`, `near>far`, or with an order of phases, `near/easy>hard`."""
    orders = [_THEN.join(order) for order in phase_orders(study)]
    return [
        setup_name(_THEN.join(conditions), order if orders[1:] else None)
        for conditions in condition_orders(study)
        for order in orders
    ]


class Design:
    """A cell is a condition or an order of conditions, with an order of the phases."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._rounds: dict[str, list[PlannedRound]] = {}
        self.cap = plan.definition.assignment.cap
        self.cells = cells_of(plan.definition)

    @property
    def length(self) -> int:
        """How many rounds each group plays, with practice."""
        return len(self.rounds(self.cells[0]))

    def people(self, cell: str) -> int:
        return len(self.round(cell, 1).setup.robots_for_people)

    def rounds(self, cell: str) -> list[PlannedRound]:
        if cell not in self._rounds:
            self._rounds[cell] = self._planned(cell)
        return self._rounds[cell]

    def round(self, cell: str, number: int) -> PlannedRound:
        return self.rounds(cell)[number - 1]

    def counted(self, cell: str, number: int) -> tuple[int, int]:
        """A round's place among those that count, or among the practice, and how many they are."""
        kind = self.round(cell, number).is_practice
        alike = [each.number for each in self.rounds(cell) if each.is_practice == kind]
        return alike.index(number) + 1, len(alike)

    def surveys(self, cell: str, number: int, when: Literal["before", "after"]) -> list[SurveyUse]:
        """Those of the round's phase and condition that are due. A condition's come only once."""
        planned, is_before = self.round(cell, number), when == "before"

        def is_due(use: SurveyUse) -> bool:
            if (span := planned.setup.span_of(when, use.name)) is None:
                return planned.opens_phase if is_before else planned.closes_phase
            beyond = self.rounds(cell)[: number - 1] if is_before else self.rounds(cell)[number:]
            return not any(
                span == "group" or each.condition == planned.condition
                for each in beyond
                if not each.is_practice
            )

        return [*filter(is_due, getattr(planned.setup.surveys, when))]

    def told(self, cell: str, group: str, number: int) -> StudyRound:
        """What a round's controllers are told of it."""
        planned = self.round(cell, number)
        return StudyRound(
            study=self._plan.definition.name,
            group=group,
            number=number,
            rounds=self.length,
            condition=planned.condition,
            phase=planned.phase,
            practice=planned.is_practice,
        )

    def seed(self, cell: str, place: int, number: int) -> str:
        """Equal places meet the same scenes, in every cell."""
        study, planned = self._plan.definition, self.round(cell, number)
        turn, turns = self.counted(cell, number)
        seeds = () if planned.is_practice else study.seeds
        if planned.phase and (own := study.phases[planned.phase].seeds):
            alike = [each.number for each in self.rounds(cell) if each.phase == planned.phase]
            seeds, turn, turns = own, alike.index(number) + 1, len(alike)
        if seeds:
            return seeds[(place * turns + turn - 1) % len(seeds)]
        purpose = "practice" if planned.is_practice else "scene"
        return f"{self.stream(purpose, place, turn).getrandbits(128):032x}"

    def seated(self, place: Place, people: Sequence[T]) -> list[T]:
        """In the order of their seats."""
        shuffled = list(people)
        self.stream("seating", place.cell, place.number).shuffle(shuffled)
        return shuffled

    def stream(self, *purpose: object) -> Random:
        study = self._plan.definition
        return stream(study.assignment.seed, study.name, *purpose)

    def _planned(self, cell: str) -> list[PlannedRound]:
        """A group goes through the phases in each of its conditions, but practises only once."""
        study, found = self._plan.definition, list[PlannedRound]()
        conditions, _, order = cell.partition("/")
        names: Sequence[str | None] = order.split(_THEN) if order else phase_orders(study)[0]
        for turn, condition in enumerate(conditions.split(_THEN)):
            for name in names or [None]:
                phase = study.phases[name] if name else Phase()
                if phase.practice and turn:
                    continue
                size = phase.rounds or (1 if phase.practice else study.rounds)
                setup = self._plan.setup(condition, name)
                for index in range(size):
                    ends = index == 0, index == size - 1
                    found.append(
                        PlannedRound(len(found) + 1, condition, name, phase.practice, *ends, setup)
                    )
        return found


class Places:
    """Which of a design's places are taken. It keeps the gaps, which are few, and not the rest."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._ends: defaultdict[str, int] = defaultdict(int)
        self._gaps: defaultdict[str, set[int]] = defaultdict(set)
        self._next: dict[str | None, Place | None] = {}

    def take(self, place: Place) -> None:
        end, gaps = self._ends[place.cell], self._gaps[place.cell]
        gaps.update(range(end, place.number))
        gaps.discard(place.number)
        self._ends[place.cell] = max(end, place.number + 1)
        self._next.clear()

    def reopen(self, place: Place) -> None:
        self._gaps[place.cell].add(place.number)
        self._next.clear()

    def next(self, cell: str | None = None) -> Place | None:
        """The first free place in a cell that has the fewest groups. None once all are full."""
        if cell not in self._next:
            self._next[cell] = self._first_free([cell] if cell else self._design.cells)
        return self._next[cell]

    def _first_free(self, cells: Sequence[str]) -> Place | None:
        design = self._design
        sizes = {cell: self._ends[cell] - len(self._gaps[cell]) for cell in cells}
        fewest = min(sizes.values())
        if design.cap is not None and fewest >= design.cap:
            return None
        block = design.stream("block", fewest).sample(design.cells, len(design.cells))
        chosen = next(each for each in block if sizes.get(each) == fewest)
        return Place(chosen, min(self._gaps[chosen], default=self._ends[chosen]))
