"""A pool of partners, from which each episode draws one."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from inspect import isabstract
from itertools import count
from math import isfinite
from numbers import Real
from pathlib import Path
from random import Random

from teamcollab.controllers import Controller, Registry, load_class
from teamcollab.controllers.rosters import (
    checkpoint_kinds,
    checkpoints,
    is_checkpoints,
    with_options,
)
from teamcollab.controllers.teams import is_code
from teamcollab.protocol import InputError, Seat
from teamcollab.protocol.user_input.settings import did_you_mean, quote, within

MAX_PARTNERS = 1000
_FORMS = "a controller's name, class or file, a folder, a pattern, or a seat as a dictionary"


@dataclass(frozen=True)
class Partner:
    name: str
    seat: Seat
    controller: type[Controller] | None
    """None for an installed one."""


@dataclass(frozen=True)
class Entry:
    """One item of a pool as its user gave it. It is what a pickled environment keeps."""

    name: str
    seat: Seat
    weight: float
    folder: Path
    """Where its path starts, even in a process that works in another folder."""
    controller: type[Controller] | None = None
    is_many: bool = False
    is_named: bool = False


class PartnerPool:
    """`check` raises InputError for a partner that cannot take its seats."""

    def __init__(self, partners: object, check: Callable[[Partner], None]) -> None:
        self.entries: list[Entry] = []
        self._check = check
        self._members: dict[str, dict[str, Partner]] = {}
        """By entry, and then by reference."""
        self._stamps: dict[tuple[str, str], object] = {}
        for given, weight in _weighted(partners):
            self.add(given, weight)

    @property
    def names(self) -> list[str]:
        self._refresh()
        return list(self._by_name())

    def add(self, given: object, weight: object = None) -> None:
        """One that is there already only gets the new weight."""
        with within("partners"):
            entry = self._entry(given, weight)
            old = next((each for each in self.entries if each.name == entry.name), None)
            if old:
                if (old.seat, old.controller) != (entry.seat, entry.controller):
                    raise InputError(f"two are called {quote(entry.name)}; give one a 'name'")
                self.entries[self.entries.index(old)] = replace(old, weight=entry.weight)
                return
            references = _references(entry)
            if sum(map(len, self._members.values())) + len(references) > MAX_PARTNERS:
                raise InputError(f"{entry.name} would pass the limit of {MAX_PARTNERS:,} partners")
            stamps = {(entry.name, each): _stamp(entry, each) for each in references}
            self._members[entry.name] = {each: self._load(entry, each) for each in references}
        self._stamps |= stamps
        self.entries.append(entry)
        if not references and not isinstance(given, Entry):
            _warn(f"partners: {entry.seat.holder} has no {checkpoint_kinds()} file yet")

    def draw(self, rng: Random) -> Partner:
        """An entry by its weight, and then any of its files."""
        self._refresh()
        entries = [each for each in self.entries if each.weight and self._members[each.name]]
        if not entries:
            raise InputError("partners: there is none to draw; add one with a weight above 0")
        (entry,) = rng.choices(entries, [each.weight for each in entries])
        return rng.choice(list(self._members[entry.name].values()))

    def choose(self, given: object) -> Partner:
        """A member by its name, or else a stranger, who does not join the pool."""
        self._refresh()
        members = self._by_name()
        name = given.as_posix() if isinstance(given, Path) else given
        if isinstance(name, str) and name in members:
            return members[name]
        with within("options.partner"):
            entry = self._entry(given, None)
            if entry.is_many:
                raise InputError(f"name one partner, not all of {entry.seat.holder}")
            known = [*members, *Registry().names()]
            if isinstance(name, str) and not is_code(name) and name.strip().lower() not in known:
                raise InputError(f"no partner is called {quote(name)}: {did_you_mean(name, known)}")
            return self._load(entry, entry.seat.holder)

    def _by_name(self) -> dict[str, Partner]:
        return {each.name: each for group in self._members.values() for each in group.values()}

    def _refresh(self) -> None:
        """Follow the disk. Hours of training must not end for one file that is being copied."""
        for entry in self.entries:
            members, references = self._members[entry.name], _references(entry)
            if len(references) > MAX_PARTNERS:
                _warn(f"partners: only the last {MAX_PARTNERS:,} files of {entry.name} are drawn")
                references = references[-MAX_PARTNERS:]
            for each in references:
                stamp = _stamp(entry, each)
                if stamp and stamp != self._stamps.get((entry.name, each)):
                    self._stamps[entry.name, each] = stamp
                    try:
                        members[each] = self._load(entry, each)
                    except InputError as error:
                        fate = (
                            "Its last good version plays" if each in members else "It is left out"
                        )
                        _warn(f"partners: {error}. {fate} until it changes")
            self._members[entry.name] = {r: members[r] for r in references if r in members}
            for gone in members.keys() - references:
                del self._stamps[entry.name, gone]

    def _load(self, entry: Entry, reference: str) -> Partner:
        name, controller = entry.name, entry.controller
        if entry.is_many:
            own = f"{entry.name}/{reference}"
            name = own if entry.is_named else with_options(reference, entry.seat)
        with within(reference if is_code(reference) and not controller else name):
            if controller is None and is_code(reference):
                controller = load_class(reference, entry.folder)
            partner = Partner(
                name, entry.seat.model_copy(update={"controller": reference}), controller
            )
            self._check(partner)
        return partner

    def _entry(self, given: object, weight: object) -> Entry:
        if isinstance(given, Entry):
            return given
        if isinstance(given, Seat):
            given = given.model_dump()
        written = dict(given) if isinstance(given, Mapping) else {"controller": given}
        name, own_weight = written.pop("name", None), written.pop("weight", 1)
        if name is not None and not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise InputError(f"name: use printable text, not {quote(name)}")
        source, controller = written.get("controller"), None
        if isinstance(source, type) and issubclass(source, Controller):
            if isabstract(source):
                missing = ", ".join(sorted(source.__abstractmethods__))
                raise InputError(f"{source.__name__} must define {missing}()")
            controller, reference = source, f"{source.__module__}:{source.__name__}"
        elif isinstance(source, str | Path):
            reference = source.as_posix() if isinstance(source, Path) else source.strip()
        else:
            raise InputError(f"give {_FORMS}, not {quote(given)}")
        if reference.lower() in ("human", "remote"):
            raise InputError(f"a partner is a controller, not a {reference.lower()} seat")
        seat, folder = Seat.checked(written | {"controller": reference}, "seat"), Path.cwd()
        usual = self._class_name(controller, seat) if controller else with_options(reference, seat)
        return Entry(
            name=name or usual,
            seat=seat,
            weight=_checked_weight(own_weight if weight is None else weight, name or usual),
            folder=folder,
            controller=controller,
            is_many=not controller and is_checkpoints(reference, folder),
            is_named=bool(name),
        )

    def _class_name(self, controller: type[Controller], seat: Seat) -> str:
        """Classes that one function made, such as `load_policy`, share a name."""
        taken = {each.name for each in self.entries if each.controller is not controller}
        names = (controller.__name__ + f".{copy}" * (copy > 1) for copy in count(1))
        return next(name for each in names if (name := with_options(each, seat)) not in taken)


def _weighted(partners: object) -> list[tuple[object, object]]:
    if isinstance(partners, Mapping):
        return [(partners, None)] if "controller" in partners else list(partners.items())
    if isinstance(partners, str):
        return [(each, None) for each in partners.split(",")]
    if isinstance(partners, set | frozenset):
        # A set's order differs between processes, and so would the draws.
        partners = sorted(partners, key=str)
    is_several = isinstance(partners, Iterable) and not isinstance(partners, Seat)
    return [(each, None) for each in (partners if is_several else [partners])]  # type: ignore[attr-defined]


def _checked_weight(weight: object, name: str) -> float:
    if not (isinstance(weight, Real) and isfinite(weight) and 0 <= float(weight) <= 1e100):
        raise InputError(f"the weight of {name} is a number from 0 up, not {quote(weight)}")
    return float(weight)


def _references(entry: Entry) -> list[str]:
    return checkpoints(entry.seat.holder, entry.folder) if entry.is_many else [entry.seat.holder]


def _stamp(entry: Entry, reference: str) -> object:
    """What changes when a partner's file does. None for one that is no file."""
    try:
        found = (entry.folder / reference).stat() if is_code(reference) else None
    except (OSError, ValueError):
        return None
    return found and (found.st_mtime_ns, found.st_size, found.st_ino)


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=2)
