"""The memory that one seat's controller takes, with every process that it has started."""

import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

import psutil

from teamcollab.session.workers import Stage, WorkerPilot

_EXACT_EVERY_S = 30

Children = Mapping[int, list[psutil.Process]]


def all_children() -> Children:
    """Every process on the machine, by its parent. One search then serves all the seats."""
    children = defaultdict(list)
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            children[process.ppid()].append(process)
    return children


class Footprint:
    """What it shares with its template is left out, so the figure is the same whoever else plays.

    An exact reading walks every page, so between two of them it follows the system's counters.
    """

    def __init__(self, pilot: WorkerPilot, is_rebuilt: bool) -> None:
        self.pilot = pilot
        self.is_rebuilt = is_rebuilt
        self.bytes = 0
        self.stage = Stage.LOADING
        """The pilot's, when it was last measured."""
        self.usual: int | None = None
        """Its size once it was built, and then once it had made its first decision."""
        self.is_settled = False
        """Whether `usual` is final."""
        self.gone_at: float | None = None
        self._family: list[psutil.Process] = []
        self._correction = 0
        self._exact_at = 0.0

    @property
    def is_returning(self) -> bool:
        """Whether it is still loading after its session was rebuilt."""
        return self.is_rebuilt and not self.is_settled

    def measure(self, stage: Stage, children: Children | None) -> None:
        """`children` must be given, and be newer than `stage`, whenever that has changed."""
        family = self._family if children is None else self._find_family(children)
        is_new = (stage, family) != (self.stage, self._family)
        self.stage, self._family = stage, family
        if stage is Stage.GONE:
            self.bytes, self.gone_at = 0, time.monotonic()
        elif is_new or time.monotonic() > self._exact_at + _EXACT_EVERY_S:
            self.measure_exactly()
        else:
            self.bytes = max(self._counted() + self._correction, 0)

    def note_usual_size(self) -> None:
        if self.stage is Stage.BUILT and self.usual is None:
            self.usual = self.bytes
        elif self.stage is Stage.PLAYING and not self.is_settled:
            self.usual, self.is_settled = self.bytes, True

    def measure_exactly(self) -> None:
        counted, private, proportional = self._counted(), 0, 0
        for process in self._family:
            with suppress(psutil.Error):
                try:
                    memory = process.memory_full_info()
                except psutil.AccessDenied:  # As on macOS.
                    private += process.memory_info().rss
                else:
                    private += memory.uss
                    proportional += getattr(memory, "pss", 0)
        # Pages that the controller shares with its own forks are private to none of them.
        shared = self.pilot.started.shared_bytes if self.pilot.started else 0
        self.bytes = max(private, proportional - shared)
        self._correction, self._exact_at = self.bytes - counted, time.monotonic()

    def _counted(self) -> int:
        total = 0
        for process in self._family[1:]:  # The keeper does not grow.
            with suppress(psutil.Error):
                memory = process.memory_info()
                total += memory.rss - getattr(memory, "shared", 0)
        return total

    def _find_family(self, children: Children) -> list[psutil.Process]:
        if not (self.pilot.started and self.pilot.started.keeper.is_running()):
            return []
        family = [self.pilot.started.keeper]
        for process in family:
            family += [child for child in children.get(process.pid, ()) if child not in family]
        return family
