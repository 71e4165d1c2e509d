"""Mistakes in a program, and failures while it runs."""

from typing import Any, NamedTuple

from teamcollab.protocol import InputError


class Place(NamedTuple):
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class ProgramError(InputError):
    """A mistake that is found before the program runs."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(f"{place}: {message}")


class Failure(Exception):
    """Fails the plan in hand. A failure plan sees `error(code)` and `error_msg(message)`."""

    def __init__(self, code: str, message: str, annotations: tuple[Any, ...] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.annotations = annotations
        """More terms for the failure plan to see."""


class Overrun(Failure):
    """A limit was reached."""

    def __init__(self, message: str) -> None:
        super().__init__("limit", message)


class LeftOut(Failure):
    """A part of Jason that shows only when run. It is reported even if a plan handles it."""

    def __init__(self, feature: str) -> None:
        super().__init__("left_out", left_out(feature))


def left_out(feature: str) -> str:
    return f"TeamCollab's AgentSpeak leaves out {feature}"
