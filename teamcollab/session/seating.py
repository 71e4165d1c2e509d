"""Checking seats, and what a team is told about them."""

from collections.abc import Mapping, Sequence

from teamcollab.controllers import Registry, with_default_roles
from teamcollab.controllers.teams import with_options_settled
from teamcollab.protocol import InputError, Rules, Seat, Teammate
from teamcollab.protocol.seats import STAFF_KINDS
from teamcollab.world import Scenario


def checked_seat(
    seat: Seat,
    scenario: Rules,
    registry: Registry,
    allow_privileged: bool = False,
    robot: str | None = None,
) -> Seat:
    """The seat with every option written out, so that a recording outlives the defaults."""
    if seat.controller is None:
        return seat
    if not allow_privileged:
        registry.refuse_privileged(seat)
    options = registry.options(seat).model_dump(mode="json")
    name = registry.resolve(seat.controller)
    registry.check_seat(seat, scenario, robot)
    return seat.model_copy(update={"controller": name, "options": options})


def checked_seats(
    scenario: Scenario, seats: Sequence[Seat], registry: Registry, allow_privileged: bool
) -> dict[str, Seat]:
    if len(seats) != scenario.robots:
        raise InputError(
            f"seats: {len(seats)} given for {scenario.robots} robots; "
            f"give {scenario.robots}, or set robots to {len(seats)}"
        )
    names = scenario.robot_names
    people = [robot for robot, seat in zip(names, seats, strict=True) if seat.kind == "human"]
    settled = with_options_settled(dict(zip(names, seats, strict=True)), people, registry)
    checked = [checked_seat(settled[r], scenario, registry, allow_privileged, r) for r in names]
    return dict(zip(names, with_default_roles(checked, registry), strict=True))


def teammates(
    seats: Mapping[str, Seat], hide_seats: bool, hide_controllers: bool
) -> tuple[Teammate, ...]:
    """A wizard passes for a controller. So does a remote program, where none is named."""
    disguised = STAFF_KINDS if hide_controllers else ("wizard",)
    return tuple(
        Teammate(
            name=robot,
            role=seat.role,
            label=seat.label,
            kind=None if hide_seats else "controller" if seat.kind in disguised else seat.kind,
            controller=None if hide_seats or hide_controllers else seat.controller,
        )
        for robot, seat in seats.items()
    )
