"""Who plays each seat in a dry run."""

from collections.abc import Iterator
from dataclasses import dataclass

from teamcollab.controllers import Registry, load_class, load_team, source_of
from teamcollab.controllers.registry import default_teammate
from teamcollab.experiments.dry_run.terms import Terms
from teamcollab.protocol import InputError, Seat
from teamcollab.protocol.user_input.settings import within
from teamcollab.session.seating import checked_seat
from teamcollab.studies.plan import Condition, Plan

_MODELS = "teamcollab.controllers.llm."


@dataclass(frozen=True)
class Cast:
    stand_ins: tuple[Seat, ...]
    code: dict[str, str]
    """Where each controller of the user's own comes from, for a worker to load."""
    silenced: frozenset[str]
    """The controllers that would call a language model, and may not."""
    notes: tuple[str, ...]
    """How it differs from a live study's, beyond the participants."""

    def registry(self) -> Registry:
        registry = Registry()
        for name, source in self.code.items():
            registry.add(name, load_class(source))
        return registry

    def without_model(self, seat: Seat, setup: Condition) -> Seat:
        if seat.controller not in self.silenced:
            return seat
        usual = {"controller": default_teammate(setup.scenario), "options": {}}
        return seat.model_copy(update=usual)


def cast_for(plan: Plan, registry: Registry, terms: Terms) -> Cast:
    """Raises InputError if a stand-in cannot play one of the study's scenarios."""
    with within("--stand-in"):
        stand_ins = tuple(load_team(name, 1, registry)[0] for name in terms.stand_ins)
        for seat in stand_ins:
            if seat.controller is None:
                raise InputError(f"name a controller, such as slow; {seat.kind} will not do here")
            if _calls_a_model(seat, registry) and not terms.call_models:
                raise InputError(f"{seat.holder} calls a language model; add --call-models")
            for setup in plan.conditions.values():
                for robot in setup.robots_for_people:
                    checked_seat(seat, setup.scenario, registry, robot=robot)
    silenced, notes = set[str](), list[str]()
    for setup in plan.conditions.values():
        for seat in _controllers(plan, setup):
            if _calls_a_model(seat, registry) and not terms.call_models:
                silenced.add(seat.holder)
                usual = default_teammate(setup.scenario)
                with within(f"without --call-models, {usual} plays for {seat.holder}"):
                    checked_seat(Seat(controller=usual), setup.scenario, registry)
                notes.append(
                    f"{usual} played in place of {seat.holder}, so no language model was called. "
                    "--call-models calls it, at your cost."
                )
        for seat in setup.staffed_seats.values():
            notes.append(
                f"{setup.staff.controller.holder} played the {seat.kind} seat. "
                "staff.controller chooses another."
            )
    sources = {name: source_of(registry.get(name)) for name in registry.added}
    code = {name: source for name, source in sources.items() if source}
    return Cast(stand_ins, code, frozenset(silenced), tuple(dict.fromkeys(notes)))


def _controllers(plan: Plan, setup: Condition) -> Iterator[Seat]:
    seats = (*setup.seats, plan.filler(setup), setup.dropouts.controller)
    seats += (setup.staff.controller,) * bool(setup.staffed_seats)
    return (seat for seat in seats if seat.controller)


def _calls_a_model(seat: Seat, registry: Registry) -> bool:
    return any(each.__module__.startswith(_MODELS) for each in registry.get(seat.holder).__mro__)
