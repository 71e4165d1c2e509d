"""Where a program's prints, warnings and trace go: to standard error, with the mission's time."""

import os
import sys

from teamcollab.agentspeak import Place
from teamcollab.controllers.base import Controller
from teamcollab.protocol import TICK_S

TRACE_VARIABLE = "TEAMCOLLAB_TRACE"
_MOST_WARNINGS = 100


class Console:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.tick = 0
        self._warned: set[Place | None] = set()

    def is_traced(self, option: bool | str) -> bool:
        """Either setting is `true` for every robot, or some robots' letters."""
        wanted = str(option or os.environ.get(TRACE_VARIABLE, "")).strip().upper()
        is_named = wanted != "FALSE" and self._controller.robot in wanted
        return wanted in ("TRUE", "ALL", "1") or is_named

    def print(self, text: str) -> None:
        shown = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
        seconds = self.tick * TICK_S
        print(f"{seconds:6.1f} s {self._controller.robot}  {shown}", file=sys.stderr)

    def warn(self, place: Place | None, message: str) -> None:
        """Each is counted in the result. The first from each place is shown, and recorded."""
        self._controller.counts["warnings"] += 1
        if place not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(place)
            text = f"{place}: {message}" if place else message
            self._controller.note("warning", message=text)
            self.print(text)
