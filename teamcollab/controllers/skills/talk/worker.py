"""The part of a team member that talk can ask about or change: its work."""

from typing import Protocol

from teamcollab.controllers.skills.mind import Job, Mind
from teamcollab.controllers.skills.squads.helping import Helping


class Worker(Protocol):
    mind: Mind
    helping: Helping
    order: Job | None
    job: Job | None

    @property
    def current(self) -> Job: ...

    def is_suspect(self, number: int) -> bool: ...

    def suspects(self) -> list[int]: ...

    def join(self, carrier: str, number: int | None) -> None: ...

    def resume(self) -> None: ...
