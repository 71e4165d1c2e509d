"""What a partner can truthfully say in support of a sentence of its own."""

from abc import ABC, abstractmethod

from teamcollab import cnl
from teamcollab.protocol import Heard


class Grounds(ABC):
    @abstractmethod
    def reason(self, message: cnl.Message) -> cnl.Message | None:
        """Why it says this, if this is a proposal, decision, refusal or report that has a why."""

    @abstractmethod
    def about(self, number: int) -> cnl.Message | None:
        """Why it treats an object as it does."""

    @abstractmethod
    def confidence(self, number: int) -> list[cnl.Message]: ...

    @abstractmethod
    def evidence(self, number: int) -> list[cnl.Message]: ...

    def hear(self, heard: Heard) -> None:  # noqa: B027
        """Note who has said what."""
