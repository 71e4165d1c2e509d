"""Who sits where in an environment: the learners, fixed teammates, and the episode's partner."""

from collections.abc import Sequence
from dataclasses import dataclass

from teamcollab.controllers import Registry, load_team
from teamcollab.controllers.idle import Idle
from teamcollab.controllers.teams import is_code
from teamcollab.learning.environment.partners import Partner, PartnerPool
from teamcollab.protocol import InputError, Seat
from teamcollab.session.seating import checked_seats
from teamcollab.world import Scenario, stream

LEARNER = "remote"
"""In a team, the word for a seat that the caller drives, as in a live session."""
POOL = "pool"
"""And for a seat that the episode's partner takes."""


@dataclass(frozen=True)
class Seating:
    """One episode's team."""

    seats: list[Seat]
    registry: Registry
    team: str | None = None
    partner: str | None = None


class Lineup:
    def __init__(
        self, scenario: Scenario, team: str | Sequence[str] | None, partners: object
    ) -> None:
        if team is None:
            team = LEARNER if partners is None else [LEARNER, *[POOL] * (scenario.robots - 1)]
        registry = Registry()
        # It only holds the place while the team is read.
        registry.add(POOL, Idle)
        text = team if isinstance(team, str) else ",".join(team)
        self._scenario = scenario
        self._seats = seats = load_team(text, scenario.robots, registry)
        self._classes = {s.holder: registry.get(s.holder) for s in seats if is_code(s.holder)}
        self.learners = [
            robot
            for robot, seat in zip(scenario.robot_names, seats, strict=True)
            if seat.kind == LEARNER
        ]
        if any(seat.kind == "human" for seat in seats):
            raise InputError("team: a person cannot sit in an environment; use a live session")
        if not self.learners:
            raise InputError(f"team: no seat learns; write {LEARNER} for each that does")
        marked = [index for index, seat in enumerate(seats) if seat.holder.lower() == POOL]
        self.has_pool = bool(marked)
        if partners is not None and not marked:
            raise InputError(f"team: no seat is left for the partners; write {POOL} for each")
        self._places = marked or [index for index, seat in enumerate(seats) if seat.controller]
        self.pool = PartnerPool([] if partners is None else partners, self._check)

    def add_partner(self, partner: object, weight: float | None) -> None:
        if not self.has_pool:
            raise InputError("this environment has no pool; make it with partners=[...]")
        self.pool.add(partner, weight)

    def seating(self, seed: str, chosen: object = None) -> Seating:
        """The draw has a stream of its own, so the seed's scene stays as it is."""
        if chosen is None:
            return self._with(self.pool.draw(stream(seed, "partner")) if self.has_pool else None)
        if not self._places:
            raise InputError(f"options.partner: every seat learns; write {POOL} for one in team")
        return self._with(self.pool.choose(chosen))

    def _check(self, partner: Partner) -> None:
        seating = self._with(partner)
        checked_seats(self._scenario, seating.seats, seating.registry, allow_privileged=True)

    def _with(self, partner: Partner | None) -> Seating:
        registry, seats = Registry(), list(self._seats)
        for reference, controller in self._classes.items():
            registry.add(reference, controller)
        if partner is None:
            return Seating(seats, registry)
        if partner.controller:
            registry.add(partner.seat.holder, partner.controller)
        names = [seat.holder for seat in seats]
        for index in self._places:
            own = {key: value for key in ("role", "label") if (value := getattr(seats[index], key))}
            seats[index], names[index] = partner.seat.model_copy(update=own), partner.name
        return Seating(seats, registry, ",".join(names), partner.name)
