"""Controllers by name: those of installed packages, and any that the command line adds."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from random import Random

from teamcollab.controllers.base import Controller
from teamcollab.protocol import InputError, PublicScenario, Seat, Settings
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.protocol.user_input.spelling import meant

DEFAULT_TEAMMATE = "bayes"
_PEOPLE = ("humans", "person", "participant", "player")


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
        controller = self.get(seat.holder)(robot, scenario, rng, self.options(seat))
        if self.get(seat.holder).privileged:
            controller.reveal(truth)
        return controller
