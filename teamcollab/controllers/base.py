"""The interface that every controller implements."""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from copy import deepcopy
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from teamcollab.protocol import Action, Observation, PublicScenario, Role, Rules, Settings
from teamcollab.protocol.reports import MEMORY, WARNING, Note, Report
from teamcollab.protocol.user_input.settings import quote

if TYPE_CHECKING:
    from teamcollab.controllers.perception import Senses

MAX_ACTIONS_PER_CALL = 32
_SEQUENCES = (list, tuple)


class ControllerFailure(Exception):
    """Stops a controller for a cause that it can name. The message is all that is shown of it."""


class Controller(ABC):
    """Drives one robot. Override `act`, and `Options` to take settings.

    Draw random numbers from `rng` alone, so that a seed gives the same session every time.
    """

    class Options(Settings):
        """Takes no options."""

    period: ClassVar[int] = 4
    """Ticks between calls of `act`. Calls may skip more."""

    senses: ClassVar[tuple[Literal["occupancy", "camera"], ...]] = ()
    """The arrays to add to each observation."""

    camera_size: ClassVar[tuple[int, int]] = (320, 240)
    """The camera image's width and height in pixels."""

    _perception: "Senses | None" = None

    privileged: ClassVar[bool] = False
    """Is told the truth through `reveal`. It plays only headless, and its results say so."""

    resumes: ClassVar[bool] = False
    """Handed back a seat with no options given, it has those that it had there before."""

    pending: Future[Any] | None = None
    """Slow work in another thread. A headless session waits for it; live play goes on."""

    _standing_warning: str | None = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        """Inherited code reads the inherited options, so a class's `Options` adds to them."""
        super().__init_subclass__(**kwargs)
        own: Any = cls.Options
        parent = next(base for base in cls.__mro__[1:] if issubclass(base, Controller)).Options
        if not all(isinstance(each, type) and issubclass(each, Settings) for each in (own, parent)):
            return
        lacking = [f for name, f in parent.model_fields.items() if name not in own.model_fields]
        if lacking and not any(field.is_required() for field in lacking):
            names = {"__module__": cls.__module__, "__qualname__": f"{cls.__qualname__}.Options"}
            bases = (parent,) if issubclass(parent, own) else (own, parent)
            cls.Options = type("Options", bases, names)  # type: ignore[assignment,misc]

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        self.check_scenario(scenario)
        self.robot = robot
        self.scenario = scenario
        self.round = scenario.round
        """In a study: the round, with its condition, its phase and the notes kept so far."""
        self.rng = rng
        self.options = options
        self.counts: Counter[str] = Counter()
        """Whatever the controller tallies. The totals end up in the session's result."""
        self._reported: Counter[str] = Counter()
        self._notes: list[Note] = []
        self._remembered = deepcopy(scenario.round.notes) if scenario.round else {}

    @classmethod
    def default_roles(cls, seats: int) -> list[Role | None]:
        """The roles that this many seats of this controller take where none are given."""
        return [None] * seats

    @classmethod
    def variant_for(cls, scenario: Rules) -> type["Controller"]:
        """The class that plays this scenario under this one's name, such as one for each task.

        It is given those of this class's options that it has too.
        """
        return cls

    @classmethod  # noqa: B027
    def check_scenario(cls, scenario: Rules) -> None:
        """Raise InputError for a scenario that this controller cannot play."""

    @classmethod  # noqa: B027
    def check_options(cls, options: Any, scenario: Rules, robot: str | None) -> None:
        """Raise InputError for options that cannot work here. The robot may not be known yet."""

    @classmethod
    def options_in_team(
        cls, options: Mapping[str, Any], people: Sequence[str]
    ) -> Mapping[str, Any]:
        """Settle the options of all this controller's seats, by robot, before any is built."""
        return options

    def note(self, kind: str, /, **data: object) -> None:
        """Keep some JSON values in the recording. No seat is told of them."""
        self._notes.append(Note(kind=kind, data=json.loads(json.dumps(data, allow_nan=False))))

    def remember(self, /, **data: object) -> None:
        """Add JSON values to `round.notes`, for this group's later rounds and for a restart."""
        notes = json.loads(json.dumps(self._remembered | data))
        if notes != self._remembered:
            self.note(MEMORY, **notes)
            self._remembered = notes

    def warn(self, message: str | None) -> None:
        """Tell the researcher of a fault that it plays on with. None says that it has passed.

        The console shows the latest, and `run` and `compare` any that stands at the end.
        """
        if message != self._standing_warning:
            self._standing_warning = message
            self.note(WARNING, message=message)

    def close(self) -> None:  # noqa: B027
        """Called once, when the controller leaves its seat: at the end, a hand-over or an error."""

    def reveal(self, scene: Any) -> None:
        """Gives a privileged controller the `teamcollab.world.Scene`, before its first `act`."""
        raise NotImplementedError("a privileged controller must define reveal()")

    @abstractmethod
    def act(self, observation: Observation) -> list[Action]:
        """Decide what to do. After a hand-over, the first call brings the seat's whole log."""


def build_controller(
    controller: type[Controller], robot: str, scenario: PublicScenario, rng: Random, options: Any
) -> Controller:
    variant = controller.variant_for(scenario)
    if variant is not controller:
        shared = {name: value for name, value in options if name in variant.Options.model_fields}
        options = variant.Options(**shared)
    return variant(robot, scenario, rng, options)


def check_can_play(controller: type[Controller], scenario: Rules) -> None:
    """Raise InputError unless a controller, or its variant, can play a scenario."""
    controller.variant_for(scenario).check_scenario(scenario)


def decide(controller: Controller, observation: Observation) -> list[Action]:
    """Call `act`, and raise TypeError unless it returned a short list of actions."""
    if controller.senses:
        _perceive(controller, observation)
    actions = controller.act(observation)
    if not isinstance(actions, _SEQUENCES) or (actions and not all(map(_is_action, actions))):
        raise TypeError(f"act() must return a list of actions, not {quote(actions)}")
    if len(actions) > MAX_ACTIONS_PER_CALL:
        raise TypeError(f"act() may return at most {MAX_ACTIONS_PER_CALL} actions")
    return list(actions)


def take_report(controller: Controller) -> Report | None:
    """What a controller has noted and counted since this was last called, if anything."""
    if not (controller._notes or controller.counts):
        return None
    notes, controller._notes = controller._notes, []
    counts = controller.counts - controller._reported
    controller._reported.update(counts)
    return Report(notes=notes, counts=counts) if notes or counts else None


def warning_of(controller: Controller) -> str | None:
    """What it last gave to `warn`."""
    return controller._standing_warning


def _is_action(value: object) -> bool:
    return isinstance(value, Action)


def _perceive(controller: Controller, observation: Observation) -> None:
    if controller._perception is None:
        # Imported here, so that other controllers never load numpy.
        from teamcollab.controllers.perception import Senses

        asked = controller.senses, controller.camera_size
        controller._perception = Senses(controller.scenario, *asked)
    controller._perception.fill(observation)
