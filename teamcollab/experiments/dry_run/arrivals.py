"""Who comes, who will leave early, and the groups that the design puts them in."""

from collections.abc import Iterator
from dataclasses import dataclass

from teamcollab.experiments.dry_run.terms import Terms
from teamcollab.studies.assignment import Design, Place, Places
from teamcollab.studies.path import StudyPath
from teamcollab.studies.plan import Plan
from teamcollab.world import stream


@dataclass(frozen=True, slots=True)
class Arrival:
    number: int
    leaves_at: str | None
    """The step at which they go for good."""


@dataclass(frozen=True, slots=True)
class Party:
    """A group, or people who get into none."""

    members: tuple[Arrival, ...]
    place: Place | None = None
    number: int = 0


def parties(plan: Plan, terms: Terms) -> Iterator[Party]:
    """It ends early if the study is full."""
    design, path = Design(plan), StudyPath(plan)
    exits = [stop.key for stop in path.stops[1:] if not path.is_only_reading_from(stop.key)]
    places, formed = Places(design), 0
    line: list[Arrival] = []
    place = places.next()
    for number in range(1, terms.participants + 1):
        if place is None:
            return
        rng = stream(terms.seed, "dropout", number)
        arrival = Arrival(number, rng.choice(exits) if rng.random() < terms.dropout else None)
        if arrival.leaves_at and path.index(arrival.leaves_at) <= path.index("lobby"):
            yield Party((arrival,))
            continue
        line.append(arrival)
        if len(line) == design.people(place.cell):
            places.take(place)
            formed += 1
            yield Party(tuple(line), place, formed)
            line, place = [], places.next()
    if line:
        is_filled = plan.definition.lobby.on_timeout == "fill"
        yield Party(tuple(line), place, formed + 1) if is_filled else Party(tuple(line))
