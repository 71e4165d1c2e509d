"""What a task adds to the core. Subclass `Task`, and list it in `teamcollab.tasks`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from traceback import format_exception_only
from typing import Any, ClassVar, ParamSpec, TypeVar

from teamcollab.protocol import Action, Ended, Event, Json, Measures, Result, Settings
from teamcollab.protocol.user_input.settings import storable
from teamcollab.world.bodies import Robot, Thing
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.scene import Scene, place_scene
from teamcollab.world.stage import Stage, checked_measures
from teamcollab.world.versions import RulesVersion

P = ParamSpec("P")
T = TypeVar("T")

_FAILURE_CHARACTERS = 500


@dataclass(frozen=True, slots=True)
class Tally:
    """How the team stands."""

    quality: float
    """How much of the task is done, from 0 to 1."""
    measures: Measures = field(default_factory=dict)
    robots: Mapping[str, Measures] = field(default_factory=dict)
    """Each robot's own figures, by its letter."""
    wanted: tuple[str, ...] | None = None
    """Where things are due in an order, the kinds still to come. Seats are always told this."""

    def __post_init__(self) -> None:
        if not 0 <= self.quality <= 1:
            raise ValueError(f"quality must be from 0 to 1, not {self.quality}")
        if self.wanted is not None:
            object.__setattr__(self, "wanted", tuple(map(str, self.wanted)))
        robots = {str(name): checked_measures(own) for name, own in self.robots.items()}
        object.__setattr__(self, "quality", float(self.quality))
        object.__setattr__(self, "measures", checked_measures(self.measures))
        object.__setattr__(self, "robots", robots)


class Task:
    """One is made for each session. Only `tally` must be overridden.

    It sees the truth. Draw random numbers from `world.random` alone, and read no clock or file,
    or its recordings will not verify.
    """

    class Options(Settings):
        """The keys that it adds to a scenario."""

    public: ClassVar[tuple[str, ...]] = ()
    """Those of its options that seats are told."""
    measures: ClassVar[Mapping[str, str]] = {}
    """A label for each of its measures, in the order that they are shown."""
    words: ClassVar[Mapping[str, str]] = {}
    """Its sentences by key. It may replace the catalogue's, such as `task.aim`, and add its own."""
    events: ClassVar[tuple[str, ...]] = ()
    """The names that it gives to `world.mark`, for a study's probes to follow."""
    spare_objects: ClassVar[int] = 0
    """How many things it may `add` in a session."""
    versions: ClassVar[tuple[RulesVersion, ...]] = (RulesVersion(1),)
    """Every version of its rules that it can play, the newest last."""
    parts: ClassVar[Mapping[str, str]] = {}
    """As `module:name`: further `tables`, a `batch` world, or its own `lessons` or `features`."""
    has_scoreboard: ClassVar[bool] = True
    """Whether seats are sent its tally as `progress` events, where `feedback` allows."""

    def __init__(self, world: Stage, options: Any) -> None:
        self.world = world
        self.options = options

    @classmethod
    def defaults(cls, given: Scenario) -> Json:
        """Values for the general settings that a scenario leaves out."""
        return {
            "robots": max(len(given.profiles), 2),
            "goal": given.map.zones[0].name if given.map.zones else None,
            "duration_s": 600,
            "view_radius": 5,
            "communication_radius": None,
            "feedback": "on_collect",
        }

    @classmethod
    def check(cls, scenario: Scenario, options: Any) -> None:
        """Raise InputError, starting with the key, for a scenario that cannot be finished."""

    @classmethod
    def cautions(cls, scenario: Scenario, options: Any) -> Iterable[str]:
        """What is allowed but probably a mistake. Each sentence starts with its key."""
        return ()

    @classmethod
    def explain(cls, scenario: Scenario, options: Any) -> Iterable[str]:
        """Sentences on how it is scored, for `teamcollab scenario check`."""
        return ()

    @classmethod
    def own_objects(cls, scenario: Scenario) -> int:
        """How many objects of no declared kind its `draw_scene` puts first."""
        return 0

    @classmethod
    def draw_scene(cls, scenario: Scenario, seed: str) -> Scene:
        return place_scene(scenario, seed)

    def start(self) -> None:
        """Called once, before the first tick."""

    def step(self) -> None:
        """Called on every tick, after the robots have moved."""

    def act(self, robot: Robot, action: Action) -> bool:
        """Carry out an action that the core has no rule for. False if the task has none either."""
        return False

    def objection(self, robot: Robot, thing: Thing, verb: str) -> str | None:
        """The key of a sentence that says why a job or a lift may not begin, or None if it may."""
        return None

    def worked(self, robot: Robot, thing: Thing, kind: str, verb: str) -> None:
        """A job is done. `kind` is what the thing was before."""

    def is_ready(self, kind: str) -> bool:
        """Whether things of this kind are taken as they are. A person's page is told this."""
        return True

    def accepts(self, robot: Robot, thing: Thing) -> bool:
        """Whether a load that comes down where this robot stands is delivered."""
        scenario = self.world.scenario
        if thing.kind and not self.is_ready(thing.kind):
            return False
        place = scenario.kinds[thing.kind].goes_to if thing.kind else None
        return scenario.is_in(place, *robot.position)

    def unloaded(self, robot: Robot, thing: Thing, fell: bool) -> None:
        """A load has come down. If it was delivered, its status is `collected`."""

    def is_over(self) -> bool:
        """Asked on every tick. A session also ends by vote, and when time is up."""
        return False

    def tally(self) -> Tally:
        raise NotImplementedError("a task must define tally()")

    def with_other_secrets(self, scene: Scene, log: Sequence[Event]) -> Scene:
        """For `check_task`: the scene, with what else is hidden from the log's seat changed."""
        return scene

    def result(self, general: Result) -> Result:
        """The result as it is stored. Only a task with released fields of its own changes it."""
        return general

    def debrief(self, general: Ended) -> Ended:
        return general


class TaskError(Exception):
    """A task's own code raised."""


def ask(hook: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call into a task, so that its faults can be told from the core's."""
    try:
        return hook(*args, **kwargs)
    except (Exception, SystemExit) as error:
        summary = "".join(format_exception_only(error)).strip()
        raise TaskError(storable(summary[:_FAILURE_CHARACTERS])) from error
