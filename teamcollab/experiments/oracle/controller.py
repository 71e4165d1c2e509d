"""One robot's part of the oracle's plan, played by the same rules and skills as everyone's."""

from importlib.util import find_spec

from teamcollab import cnl
from teamcollab.controllers import Controller
from teamcollab.controllers.skills import Beliefs, Mind, Steps
from teamcollab.controllers.skills.errands import wait
from teamcollab.controllers.skills.limits import require_open_hazards
from teamcollab.controllers.skills.movement.step_check import StepCheck
from teamcollab.controllers.skills.squads.carrying import carry
from teamcollab.controllers.skills.squads.escorting import Escort
from teamcollab.experiments.hazards_only import hazards_in
from teamcollab.experiments.oracle.plan import Trip, make_plan
from teamcollab.physics import Point
from teamcollab.protocol import (
    Action,
    Finish,
    Heard,
    InputError,
    ObjectSeen,
    Observation,
    PickUp,
    Rules,
    Say,
)
from teamcollab.world import Scene

_CALL_EVERY_S = 1
_AT_HAND = 0.75
"""The share of the strength radius within which a helper is near enough for a lift."""


class Oracle(Controller):
    """Privileged: told the truth, it collects exactly the dangerous objects, to a solved schedule.

    In a mixed team the oracles plan among themselves. They leave whatever is too heavy for them
    or has been moved by another robot, and neither ask for help nor give it.
    """

    privileged = True

    @classmethod
    def check_scenario(cls, scenario: Rules) -> None:
        require_open_hazards(scenario)
        if find_spec("ortools") is None:
            raise InputError(
                "the oracle needs OR-Tools, which has builds for Python 3.14 and earlier: "
                "there, pip install ortools"
            )

    def reveal(self, scene: Scene) -> None:
        team = {mate.name: mate.controller for mate in self.scenario.team}
        self._crew = tuple(name for name in team if team[name] == team[self.robot])
        self._plan = make_plan(self.scenario, scene, self._crew)
        self.plan_summary = self._plan.summary
        self._mind = Mind(self.robot, self.scenario, Beliefs("highest", prior=0.5))
        self._picture = self._mind.picture
        self._origins = {box.object: (box.x, box.y) for box in scene.objects}
        for box in hazards_in(scene):
            self._picture.place(box.object, (box.x, box.y))
            self._mind.beliefs.add_weight(box.object, box.weight, own=True)
        self._seen: set[int] = set()
        self._settled: set[int] = set()
        """Objects that are collected, or that another controller has taken on."""
        self._offers: set[tuple[str, int]] = set()
        self._next_call = 0
        self._step_check = StepCheck(self._mind.picture, self._mind.travel, self.rng, self.period)
        self._squad: tuple[str, ...] = ()
        self._steps = self._follow_plan()

    def act(self, observation: Observation) -> list[Action]:
        mind = self._mind
        mind.actions = []
        self._picture.update(observation.state)
        for event in observation.events:
            if isinstance(event, ObjectSeen):
                self._see(event)
            elif isinstance(event, Heard):
                offers = (each for each in event.messages if isinstance(each, cnl.OfferHelp))
                self._offers.update((event.sender, offer.object) for offer in offers)
        next(self._steps, None)
        # The outbox stays unsent: those who share a plan have no need of the skills' talk.
        return [*self._step_check.moves(self._squad), *mind.actions]

    def _see(self, event: ObjectSeen) -> None:
        number = event.object
        self._picture.see(event)
        if event.status == "carried":
            is_settled = event.robot not in self._crew
        elif event.status == "resting":
            is_settled = number not in self._seen and (event.x, event.y) != self._origins[number]
        else:
            is_settled = True
        self._seen.add(number)
        if is_settled:
            self._settled.add(number)

    def _follow_plan(self) -> Steps:
        for trip in self._plan.trips:
            if self.robot in trip.squad:
                self._squad = trip.squad
                while self._is_open(trip):
                    yield from self._lead(trip) if trip.squad[0] == self.robot else self._help(trip)
                    yield
        self._mind.actions.append(Finish())

    def _is_open(self, trip: Trip) -> bool:
        number, radius = trip.object, self.scenario.view_radius
        if radius and number not in self._seen and self._is_near(self._origins[number], radius / 2):
            self._settled.add(number)
        return number not in self._settled or self._picture.me.carrying == number

    def _lead(self, trip: Trip) -> Steps:
        mind, picture = self._mind, self._picture
        if picture.me.carrying == trip.object:
            yield from carry(mind, trip.object)
        elif place := picture.resting.get(trip.object):
            if not self._is_near(place, self.scenario.reach - 0.03):
                mind.travel.go(place)
            elif all(self._is_ready(name, trip) for name in trip.squad[1:]):
                mind.actions.append(PickUp(trip.object))
                yield from wait(mind, 0.2)

    def _is_ready(self, helper: str, trip: Trip) -> bool:
        """A helper that is only passing by, on an earlier trip, would let the load fall."""
        view = self._picture.others.get(helper)
        if not (view and self._is_near((view.x, view.y), _AT_HAND * self.scenario.strength_radius)):
            return False
        earlier = self._plan.trips[: self._plan.trips.index(trip)]
        is_free = all(each.object in self._settled for each in earlier if helper in each.squad)
        return is_free or (helper, trip.object) in self._offers

    def _help(self, trip: Trip) -> Steps:
        mind, picture, carrier = self._mind, self._picture, trip.squad[0]
        place, view = picture.resting.get(trip.object), picture.others.get(carrier)
        near = 0.5 * self.scenario.strength_radius
        if place and not (view and picture.floor.within(place, (view.x, view.y), 2 * near)):
            if not self._is_near(place, near):
                mind.travel.go(place)
            return
        mind.travel.anchor = carrier
        for _ in Escort(mind, carrier, trip.object).steps():
            view = picture.others.get(carrier)
            if not self._is_open(trip) or (view and view.carrying not in (None, trip.object)):
                break
            self._offer_help(trip)
            yield
        mind.travel.anchor = None

    def _offer_help(self, trip: Trip) -> None:
        """Under a limited view, the carrier cannot see that our earlier trips are over."""
        picture = self._picture
        is_waiting = trip.object in picture.resting and picture.tick >= self._next_call
        if self.scenario.view_radius is not None and is_waiting:
            self._next_call = picture.deadline(seconds=_CALL_EVERY_S)
            self._mind.actions.append(Say(cnl.render(cnl.OfferHelp(trip.object, to=trip.squad[0]))))

    def _is_near(self, point: Point, radius: float) -> bool:
        return self._picture.floor.within(self._picture.here, point, radius)
