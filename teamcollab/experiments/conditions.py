"""What a batch plays: conditions, each a team in a scenario, and the seeds that they share."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import sha256
from inspect import getfile
from pathlib import Path

from teamcollab.controllers import Registry, load_team, with_default_roles
from teamcollab.controllers.registry import default_teammate
from teamcollab.controllers.teams import digest_of, is_code, is_shipped, with_options_settled
from teamcollab.protocol import InputError, Json, Seat, Settings
from teamcollab.protocol.user_input.settings import did_you_mean, fold_keys, quote, within
from teamcollab.protocol.user_input.spelling import meant
from teamcollab.protocol.user_input.yaml_files import parse_yaml
from teamcollab.recording.stored_fields import stored
from teamcollab.world import Scenario, build_scenario, load_scenario
from teamcollab.world.installed import find_task
from teamcollab.world.setup.learned_code import with_code_read

MAX_SESSIONS = 100_000
MAX_SEED_CHARACTERS = 200
OPTION_PREFIX = "options."
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]*")
_LARGEST_EXACT_DOUBLE = 2**53 - 1


@dataclass(frozen=True)
class Condition:
    """A team in a scenario. It holds no class, so that any process can be sent it."""

    scenario: Scenario
    team: str
    seats: tuple[Seat, ...]
    """With every option and role written out."""
    folder: Path
    """Where the seats' `file.py:Class` references start from."""
    code: dict[str, str]
    """A digest of the source files of each controller that the user wrote."""
    privileged: bool
    is_shipped: bool
    """Whether its task and all of its controllers are TeamCollab's own."""
    source: str
    """The scenario as its user named it."""
    chosen: tuple[frozenset[str], ...]
    """For each seat, the options that are not at their defaults."""
    label: str | None = None
    """What a comparison calls it. Only its recordings depend on this."""

    @cached_property
    def description(self) -> Json:
        """Everything but the seed and the rules version that the results depend on."""
        task_code = task_digest(self.scenario.task)
        return {
            # A new setting then changes no key while it is not in use.
            "scenario": _in_use(self.scenario),
            "team": self.team,
            "seats": [seat.model_dump(mode="json") for seat in self.seats],
            "code": self.code,
            **({"task_code": task_code} if task_code else {}),
        }

    @cached_property
    def key(self) -> str:
        return sha256(json.dumps(self.description, sort_keys=True).encode()).hexdigest()[:16]

    def differences(self, kept: Json) -> list[str]:
        """The parts in which a `description`, perhaps by an earlier version, is not this one's.

        A setting or an option that it lacks did not exist yet, and so was at its default.
        """
        try:
            settings = kept["scenario"] | {"description": self.scenario.description}
            scenario = Scenario.model_validate(settings)
            if scenario != self.scenario and _core_of(scenario) == _core_of(self.scenario):
                # Its task may have gained a sentence, or a setting of its own.
                scenario = build_scenario(settings)
            seats = [Seat.model_validate(seat) for seat in kept["seats"]]
        except (ValueError, LookupError, TypeError):
            return ["scenario settings"]
        code = kept.get("code")
        earlier = code if isinstance(code, dict) else {}
        changed = [
            name for name, digest in self.code.items() if earlier.get(name, digest) != digest
        ]
        which = f" ({changed[0]} has changed)" if changed else ""
        same = {
            "teams": kept.get("team") == self.team,
            "scenario settings": scenario == self.scenario,
            "seats or options": len(seats) == len(self.seats)
            and all(map(_is_same_seat, seats, self.seats, self.chosen)),
            f"controller code{which}": code == self.code,
            "task code": kept.get("task_code") == task_digest(self.scenario.task),
        }
        return [part for part, is_same in same.items() if not is_same]

    @property
    def option_names(self) -> set[str]:
        return {name for seat in self.seats for name in seat.options}


@dataclass(frozen=True)
class Trial:
    condition: Condition
    seed: str

    @property
    def key(self) -> tuple[str, str]:
        return self.condition.key, self.seed


@dataclass(frozen=True)
class Origins:
    """Where each part of a condition was written, to start its errors with."""

    scenario: str = ""
    team: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)
    """By key. Any other setting is from `--set`."""

    @contextmanager
    def of_settings(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            words = re.findall(r"\w+", str(error))
            named = [at for key, at in self.settings.items() if key.split(".")[-1] in words]
            places = dict.fromkeys(named or self.settings.values() or ["--set"])
            raise InputError(f"{' or '.join(places)}: {error}") from None


FLAGS = Origins()


def build_condition(
    scenario: str,
    team: str | None,
    settings: Mapping[str, object],
    name: str | None = None,
    folder: Path = Path(),
    origins: Origins = FLAGS,
    registry: Registry | None = None,
) -> Condition:
    """A setting `options.NAME` goes to each seat whose controller has that option.

    The team's paths start from `folder`. With no team, the scenario's usual teammate fills it.
    Conditions that share a `registry` load each file once.
    """
    options = _options(settings)
    rules = {key: value for key, value in settings.items() if not key.startswith(OPTION_PREFIX)}
    loaded = changed_scenario(scenario, rules, origins)
    registry = registry or Registry()
    team = default_teammate(loaded) if team is None else team.strip()
    with chdir(folder), within(origins.team):
        named = load_team(team, loaded.robots, registry)
        if others := [seat.kind for seat in named if seat.controller is None]:
            raise InputError(f"a headless team cannot have a {others[0]} seat; name a controller")
    with origins.of_settings():
        checked = [_with_options(seat, options, registry) for seat in named]
    seats = [_written_out(*pair, registry) for pair in zip(named, checked, strict=True)]
    classes = {seat.holder: registry.get(seat.holder) for seat in seats}
    with within(origins.team):
        for holder in classes:
            registry.check(holder, loaded)
    by_robot = dict(zip(loaded.robot_names, seats, strict=True))
    with origins.of_settings() if options else within(origins.team):
        for robot, seat in with_options_settled(by_robot, (), registry).items():
            registry.check_seat(seat, loaded, robot)
    in_file = team.lower().endswith((".yaml", ".yml"))
    holders = [seat.holder for seat in seats]
    if not name and in_file:
        name = Path(team).stem
    return Condition(
        scenario=loaded,
        team=name or (holders[0] if len(classes) == 1 else ",".join(holders)),
        seats=tuple(with_default_roles(seats, registry)),
        folder=((folder / team).parent if in_file else folder).resolve(),
        code={holder: digest_of(found) for holder, found in classes.items() if is_code(holder)},
        privileged=any(controller.privileged for controller in classes.values()),
        is_shipped=all(map(is_shipped, classes.values())) and not task_digest(loaded.task),
        source=Path(scenario).name,
        chosen=tuple(frozenset(each.model_dump(exclude_defaults=True)) for each in checked),
    )


def require_options(
    settings: Mapping[str, object], conditions: Sequence[Condition], origins: Origins = FLAGS
) -> None:
    """Refuse an option that reached no seat at all."""
    known = sorted({name for condition in conditions for name in condition.option_names})
    for name in (key.partition(".")[0] for key in _options(settings)):
        if name not in known:
            hint = did_you_mean(name, known) if known else "they take none"
            with origins.of_settings():
                raise InputError(f"no controller here has an option {quote(name)}: {hint}")


def parse_settings(assignments: Sequence[str], flag: str = "--set") -> dict[str, object]:
    """
    >>> parse_settings(["robots=3", "View_Radius=null"])
    {'robots': 3, 'view_radius': None}
    """
    return {
        key: parse_yaml(text, f"{flag} {key}")
        for key, text in split_assignments(assignments, flag).items()
    }


def split_assignments(assignments: Sequence[str], flag: str) -> dict[str, str]:
    texts: dict[str, str] = {}
    for assignment in assignments:
        key, _, text = assignment.partition("=")
        key = key.strip().lower()
        if not (key and text.strip()):
            raise InputError(f"write {flag} as KEY=VALUE, not {quote(assignment)}")
        if key in texts:
            raise InputError(f"{flag} {quote(key)} is given twice; keep one")
        texts[key] = text
    return fold_keys(texts)


def count_seeds(first: str, sessions: int) -> list[str]:
    """
    >>> count_seeds("9", 3)
    ['9', '10', '11']
    """
    first = first.strip()
    if not (0 < len(first) <= MAX_SEED_CHARACTERS and first.isprintable()):
        raise InputError(f"seed: use 1 to {MAX_SEED_CHARACTERS} printable characters")
    if not 1 <= sessions <= MAX_SESSIONS:
        raise InputError(f"sessions: use a number from 1 to {MAX_SESSIONS:,}, not {sessions}")
    if sessions == 1:
        return [first]
    if not _WHOLE_NUMBER.fullmatch(first):
        raise InputError(
            f"seed: several sessions count up from a whole number such as 7, not {quote(first)}"
        )
    return [str(int(first) + step) for step in range(sessions)]


def json_seed(seed: str) -> int | str:
    """A number wherever every JSON reader would give the same seed back.

    >>> json_seed("12"), json_seed("012"), json_seed("9007199254740992")
    (12, '012', '9007199254740992')
    """
    exact = _WHOLE_NUMBER.fullmatch(seed) and abs(int(seed)) <= _LARGEST_EXACT_DOUBLE
    return int(seed) if exact else seed


@cache
def task_digest(name: str) -> str | None:
    """Of the source of a user's task: its package, or its lone module. None for a shipped one."""
    task = find_task(name)
    if task.__module__.partition(".")[0] == "teamcollab":
        return None
    source = Path(getfile(task))
    is_package = source.with_name("__init__.py").is_file()
    files = sorted(source.parent.rglob("*.py")) if is_package else [source]
    return sha256(b"".join(path.read_bytes() for path in files if path.is_file())).hexdigest()[:16]


def _in_use(scenario: Scenario) -> object:
    """Its settings as JSON, with only the keys that a recording would store."""

    def pruned(value: object, shape: object) -> object:
        if isinstance(value, dict) and isinstance(shape, dict):
            kept = {str(key): each for key, each in shape.items()}
            return {key: pruned(each, kept[key]) for key, each in value.items() if key in kept}
        if isinstance(value, list) and isinstance(shape, list):
            return list(map(pruned, value, shape))
        return value

    return pruned(scenario.model_dump(mode="json"), stored(scenario))


def _core_of(scenario: Scenario) -> Scenario:
    return scenario.model_copy(update={"words": {}, "task_settings": {}, "public_settings": ()})


def _is_same_seat(kept: Seat, seat: Seat, chosen: frozenset[str]) -> bool:
    defaults = {name: value for name, value in seat.options.items() if name not in chosen}
    return kept.model_copy(update={"options": defaults | kept.options}) == seat


def _options(settings: Mapping[str, object]) -> dict[str, object]:
    return {
        key.removeprefix(OPTION_PREFIX): value
        for key, value in settings.items()
        if key.startswith(OPTION_PREFIX)
    }


def changed_scenario(name: str, rules: Mapping[str, object], origins: Origins) -> Scenario:
    with origins.of_settings():
        changes = with_code_read(rules, Path())
    try:
        return load_scenario(name, changes)
    except InputError:
        # Taken one at a time, they show whether the file or a change is at fault.
        with within(origins.scenario):
            alone = load_scenario(name)
        with origins.of_settings():
            _refuse_bare_options(rules, str(rules.get("task", alone.task)).strip().lower())
            build_scenario(alone.model_dump(mode="json"), changes, "")
        raise


def _refuse_bare_options(rules: Mapping[str, object], task: str) -> None:
    own = list(find_task(task).Options.model_fields)
    for key in rules:
        if (first := key.partition(".")[0]) not in (*Scenario.model_fields, *own):
            hint = did_you_mean(first, own) if meant(first[:60], own) else Scenario.hint_for(key)
            hint += f", or the task's own {', '.join(own)}" if own and "choose" in hint else ""
            raise InputError(
                f"{quote(key)} is not a scenario setting of {task} "
                f"(a controller's option is written {OPTION_PREFIX}NAME): {hint}"
            )


def _with_options(seat: Seat, options: Mapping[str, object], registry: Registry) -> Settings:
    known = registry.get(seat.holder).Options.model_fields
    given = fold_keys(seat.options) | {key: options[key] for key in options if key in known}
    for key, value in options.items():
        name, dot, part = key.partition(".")
        if dot and name in known:
            whole = given.get(name) or {}
            if not isinstance(whole, dict):
                # It was written in short, or has no parts.
                whole = registry.options(seat.model_copy(update={"options": {name: whole}}))
                whole = whole.model_dump(mode="json")[name]
            given[name] = (fold_keys(whole) if isinstance(whole, dict) else {}) | {part: value}
    return registry.options(seat.model_copy(update={"options": given}))


def _written_out(seat: Seat, options: Settings, registry: Registry) -> Seat:
    written = options.model_dump(mode="json")
    return seat.model_copy(update={"controller": registry.resolve(seat.holder), "options": written})
