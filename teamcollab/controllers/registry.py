"""Controllers by name: those of installed packages, and any that the command line adds."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from random import Random

from teamcollab.controllers.base import Controller, build_controller, check_can_play
from teamcollab.protocol import DEFAULT_TASK, InputError, PublicScenario, Rules, Seat, Settings
from teamcollab.protocol.user_input.settings import did_you_mean, quote, within
from teamcollab.protocol.user_input.spelling import meant

DEFAULT_TEAMMATE = "bayes"
_PEOPLE = ("humans", "person", "participant", "player")


def default_teammate(scenario: Rules) -> str:
    """The controller that fills a seat for which none is named."""
    return DEFAULT_TEAMMATE if scenario.task == DEFAULT_TASK else "partner"


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name.lower(): point for point in entry_points(group="teamcollab.controllers")}


class Registry:
    """Names are matched in any letter case. Looking one up never loads a file."""

    def __init__(self) -> None:
        self._added: dict[str, type[Controller]] = {}

    def add(self, name: str, controller: type[Controller]) -> None:
        if name.lower() in ("human", "remote", *_installed()):
            raise InputError(f"the name {quote(name)} is taken; give the controller another")
        self._added[name] = controller

    @property
    def added(self) -> list[str]:
        return list(self._added)

    def names(self) -> list[str]:
        return sorted([*_installed(), *self._added])

    def resolve(self, name: str) -> str:
        """The name as it was registered."""
        known = self.names()
        if name in known:
            return name
        for candidate in known:
            if candidate.lower() == name.lower():
                return candidate
        hint = did_you_mean(name.lower(), known)
        if meant(name.lower()[:60], _PEOPLE):
            hint = "a person's seat is written 'human'"
        raise InputError(f"no controller is called {quote(name)}: {hint}")

    def get(self, name: str) -> type[Controller]:
        name = self.resolve(name)
        controller: type[Controller] = self._added.get(name) or _installed()[name].load()
        return controller

    def options(self, seat: Seat) -> Settings:
        """The seat's options, checked against its controller's."""
        return self.get(seat.holder).Options.checked(seat.options, f"options of {seat.holder}")

    def able_to_play(self, scenario: Rules) -> list[str]:
        return [name for name in self.names() if not self._objection(name, scenario)]

    def check(self, name: str, scenario: Rules) -> None:
        """Raise InputError, with those that can, unless this controller can play the scenario."""
        self.get(name)
        if cause := self._objection(name, scenario):
            able = ", ".join(self.able_to_play(scenario))
            raise InputError(
                f"{quote(self.resolve(name))} cannot play this scenario: {cause}. These can: {able}"
            )

    def check_seat(self, seat: Seat, scenario: Rules, robot: str | None = None) -> None:
        """Raise InputError unless a seat's controller can play the scenario with its options."""
        self.check(seat.holder, scenario)
        options = self.options(seat)
        with within(f"options of {seat.holder}"):
            self.get(seat.holder).check_options(options, scenario, robot)

    def _objection(self, name: str, scenario: Rules) -> str | None:
        try:
            check_can_play(self.get(name), scenario)
        except (InputError, ImportError) as error:
            return str(error)
        return None

    def refuse_privileged(self, seat: Seat) -> None:
        if seat.controller and self.get(seat.controller).privileged:
            raise InputError(
                f"{quote(seat.controller)} is privileged: it is told the truth, so it plays only "
                "in headless sessions, such as those of `teamcollab run`"
            )

    def build(
        self, seat: Seat, robot: str, scenario: PublicScenario, rng: Random, truth: object = None
    ) -> Controller:
        """`truth` reaches a privileged controller alone, which cannot be built without it."""
        if truth is None:
            self.refuse_privileged(seat)
        named = self.get(seat.holder)
        controller = build_controller(named, robot, scenario, rng, self.options(seat))
        if named.privileged:
            controller.reveal(truth)
        return controller
