"""Teams as the command line names them. This is the only place that loads users' code."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from inspect import getfile, isabstract
from pathlib import Path
from types import ModuleType
from weakref import WeakKeyDictionary

from teamcollab.controllers.base import Controller
from teamcollab.controllers.registry import Registry
from teamcollab.protocol import InputError, Seat, Settings
from teamcollab.protocol.user_input.settings import quote, within
from teamcollab.protocol.user_input.yaml_files import load_yaml, parse_yaml

_ORIGINS: WeakKeyDictionary[type[Controller], tuple[str, tuple[Path, ...]]] = WeakKeyDictionary()


def load_team(text: str, robots: int, registry: Registry) -> list[Seat]:
    """Seats from a name, a comma-separated list, or a YAML list, inline or in a file."""
    text = text.strip()
    if text.lower().endswith((".yaml", ".yml")):
        path = Path(text)
        return load_yaml(path, lambda entries: _seats(entries, robots, registry, path))
    entries = parse_yaml(text, "team") if text.startswith("[") else text.split(",")
    return _seats(entries, robots, registry, None)


def with_default_roles(seats: Sequence[Seat], registry: Registry) -> list[Seat]:
    """Give each controller's seats that have no role the roles that its team still lacks."""
    filled = list(seats)
    for controller in dict.fromkeys(registry.get(s.controller) for s in seats if s.controller):
        open_seats = [
            index
            for index, seat in enumerate(filled)
            if seat.role is None and seat.controller and registry.get(seat.controller) is controller
        ]
        usable = set(controller.default_roles(len(seats)))
        taken = [seat.role for seat in filled if seat.role and seat.role in usable]
        roles = controller.default_roles(len(open_seats) + len(taken))
        for given in taken:
            if given in roles:
                roles.remove(given)
        for index, role in zip(open_seats, roles, strict=False):
            filled[index] = filled[index].model_copy(update={"role": role})
    return filled


def with_options_settled(
    seats: Mapping[str, Seat], people: Sequence[str], registry: Registry
) -> dict[str, Seat]:
    """Let each controller settle its seats' options as a whole, such as who makes a mistake."""
    settled = dict(seats)
    held = {robot: registry.get(seat.holder) for robot, seat in seats.items() if seat.controller}
    for controller in dict.fromkeys(held.values()):
        given = {r: registry.options(seats[r]) for r in held if held[r] is controller}
        for robot, options in controller.options_in_team(given, people).items():
            if options is not given[robot]:
                written = options.model_dump(mode="json")
                settled[robot] = seats[robot].model_copy(update={"options": written})
    return settled


def is_code(reference: str) -> bool:
    """Whether this names a controller of the user's own, and not a registered one."""
    suffix = Path(reference).suffix.lower()
    return ":" in reference or suffix in (".py", ".asl") or suffix in file_loaders()


def load_class(reference: str, folder: Path = Path()) -> type[Controller]:
    """The controller that `file.py:Class`, `module:Class` or `file.asl` names, seen from `folder`.

    Packages add other kinds of file, by suffix, in the group `teamcollab.controller_files`.
    """
    path = folder / reference
    suffix = path.suffix.lower()
    if suffix == ".asl":
        # Imported here, so that other teams never load the parser.
        from teamcollab.controllers.agentspeak import load_agent

        agent = load_agent(path, _import_file)
        _ORIGINS[agent] = str(path.resolve()), tuple(agent.program.files)
        return agent
    if suffix in file_loaders():
        found: type[Controller] = file_loaders()[suffix].load()(path)
        _ORIGINS[found] = str(path.resolve()), (path.resolve(),)
        return found
    found = _load_python(reference, folder)
    source, _, name = reference.rpartition(":")
    source = str((folder / source).resolve()) if source.lower().endswith(".py") else source
    _ORIGINS[found] = f"{source}:{name}", (Path(getfile(found)),)
    return found


def source_of(controller: type[Controller]) -> str | None:
    """What another process gives `load_class` to get this class, if that is where it came from."""
    return _ORIGINS[controller][0] if controller in _ORIGINS else None


def is_shipped(controller: type[Controller]) -> bool:
    return controller.__module__.partition(".")[0] == "teamcollab" and not source_of(controller)


def files_of(controller: type[Controller]) -> tuple[Path, ...]:
    """Those that `load_class` read a controller from, if that is where it came from."""
    return _ORIGINS[controller][1] if controller in _ORIGINS else ()


def digest_of(controller: type[Controller]) -> str:
    return sha256(b"".join(path.read_bytes() for path in files_of(controller))).hexdigest()[:16]


def import_name(source: str, name: str, folder: Path) -> object:
    """What a user's file or module calls `name`, or None."""
    is_file = source.lower().endswith(".py")
    if is_file and not (folder / source).is_file():
        raise InputError(f"there is no file {folder / source}")
    try:
        module = _import_file(folder / source) if is_file else _import_module(source)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {source}: {type(error).__name__}: {error}") from error
    return getattr(module, name, None)


@cache
def file_loaders() -> dict[str, EntryPoint]:
    return {f".{point.name}": point for point in entry_points(group="teamcollab.controller_files")}


def _load_python(reference: str, folder: Path) -> type[Controller]:
    source, _, name = reference.rpartition(":")
    if not (source and name):
        forms = "file.py:Class, module:Class or file.asl"
        raise InputError(f"write a controller as {forms}, not {reference}")
    found = import_name(source, name, folder)
    if not (isinstance(found, type) and issubclass(found, Controller)):
        raise InputError(f"{source} has no Controller subclass called {quote(name)}")
    if not (isinstance(found.Options, type) and issubclass(found.Options, Settings)):
        raise InputError(f"{reference}: write class Options(Settings), from teamcollab.protocol")
    if isabstract(found):
        raise InputError(
            f"{reference} must define {', '.join(sorted(found.__abstractmethods__))}()"
        )
    return found


def _seats(entries: object, robots: int, registry: Registry, file: Path | None) -> list[Seat]:
    source, folder = (file.name, file.parent) if file else ("team", Path())
    if not isinstance(entries, list):
        raise InputError(f"{source}: expected a list of seats, each line starting with '- '")
    seats = [Seat.checked(entry, f"{source}, seat {n}") for n, entry in enumerate(entries, 1)]
    if len(seats) not in (1, robots):
        raise InputError(
            f"{source if file else 'the team'} has {len(seats)} seats for {robots} robots; "
            "name one controller, or one for each robot"
        )
    for number, seat in enumerate(seats, 1):
        if seat.controller is not None:
            with within(f"{source}, seat {number}" if file or len(seats) > 1 else ""):
                if is_code(seat.controller) and seat.controller not in registry.names():
                    registry.add(seat.controller, load_class(seat.controller, folder))
                registry.options(seat)
    return seats * robots if len(seats) == 1 else seats


def _import_module(name: str) -> ModuleType:
    # As `python -m` does; a console script leaves the working folder off the path.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return import_module(name)


def _import_file(path: Path) -> ModuleType:
    path = path.resolve()
    # The name is unique, so that a user's `random.py` cannot displace the real one.
    name = f"{path.stem}_{sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        if spec is None or spec.loader is None:
            raise ImportError("not a Python file")
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
