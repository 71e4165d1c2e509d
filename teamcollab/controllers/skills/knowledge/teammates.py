"""What teammates have said that they are doing. Any of it may be stale or untrue."""

from dataclasses import dataclass

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.protocol.knowledge import NEVER

_ANSWER_S = 5


def load_claimed(message: cnl.Message) -> int | None:
    match message:
        case cnl.Status(activity="collecting", object=number) | cnl.NeedHelp(object=number):
            return number
    return None


@dataclass(slots=True)
class Mate:
    last_heard: int = NEVER
    collecting: int | None = None
    helping: str | None = None
    """Whose squad it has promised to join."""
    room: int | None = None
    """The room that it last said it would sense."""
    committed_at: int = NEVER
    refused_at: int = NEVER
    called_at: int = NEVER
    """When it last called for help."""
    split_at: int = NEVER
    """When it last proposed to work apart."""
    coming_at: int = NEVER
    """When it last said that it was on its way, or asked for a moment."""
    leaving_at: int = NEVER
    """When it last said that it would stop helping this robot."""
    unreliable_until: int = NEVER
    """Set when it ignores us or breaks a promise."""
    is_grouped: bool = False
    """Whether it has said that it goes with a group, and so keeps to the same customs."""


class Teammates:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._memory = picture.ticks_for(metres=1.5 * picture.span, seconds=30)
        names = picture.scenario.robot_names
        self.mates = {name: Mate() for name in names if name != picture.robot}

    def hear(self, speaker: str, message: cnl.Message, tick: int) -> None:
        mate = self.mates[speaker]
        match message:
            case cnl.Status(activity="collecting", object=number) | cnl.NeedHelp(object=number):
                mate.collecting, mate.helping, mate.committed_at = number, None, tick
                mate.called_at = tick if isinstance(message, cnl.NeedHelp) else NEVER
            case cnl.Yes(to=str(name)) | cnl.OnMyWay(to=str(name)) if self._is_calling(name):
                self.note_offer(speaker, name, tick)
            case cnl.OfferHelp(object=number):
                self.note_offer(speaker, message.to or self.claimant(number), tick)
            case cnl.Status(activity="helping"):
                mate.collecting = None
            case cnl.Status():
                mate.collecting = mate.helping = None
                mate.room = message.room or mate.room
            case cnl.Refuse(reason="no_helpers"):
                mate.collecting = None
            case cnl.Refuse() | cnl.No() | cnl.Leaving():
                was_ours = mate.helping == self._picture.robot
                if is_for_us := message.to in (None, self._picture.robot):
                    mate.refused_at = tick
                # A robot that says "I am helping" refuses a second request, not its promise.
                keeps_promise = isinstance(message, cnl.Refuse) and message.reason == "helping"
                if message.to == mate.helping or not (message.to or keeps_promise):
                    mate.helping = None
                if is_for_us and (
                    isinstance(message, cnl.Leaving) or (was_ours and not mate.helping)
                ):
                    mate.leaving_at = tick
            case cnl.OnMyWay() | cnl.Wait() if message.to in (None, self._picture.robot):
                mate.coming_at = tick
            case cnl.WithGroup():
                mate.is_grouped = True
            case cnl.SplitUp():
                mate.split_at, mate.room = tick, None
            case cnl.Whereabouts(room=int(room)):
                mate.room = room
            case cnl.Has(robot=str(name)) if name in self.mates and not self.is_busy(name):
                self.hear(name, cnl.Status("collecting", message.object), tick)
            case cnl.Has(robot=None) if mate.collecting == message.object:
                mate.collecting = None
            case cnl.Release(to=str(name)) | cnl.CancelHelp(to=str(name)):
                if name in self.mates and self.mates[name].helping == speaker:
                    self.mates[name].helping = None
            case cnl.CancelHelp() | cnl.Release():
                mate.collecting = None
                self.disband(speaker)

    def note_offer(self, helper: str, carrier: str | None, tick: int) -> None:
        mate = self.mates[helper]
        mate.collecting, mate.committed_at, mate.leaving_at = None, tick, NEVER
        mate.helping = carrier or self._picture.robot

    def note_collected(self, number: int, carrier: str | None) -> None:
        for name, mate in self.mates.items():
            if mate.collecting == number:
                mate.collecting = None
                self.disband(name)
        if carrier:
            self.disband(carrier)

    def disband(self, carrier: str) -> None:
        for mate in self.mates.values():
            if mate.helping == carrier:
                mate.helping = None

    def squad(self, carrier: str) -> list[str]:
        return [name for name, mate in self.mates.items() if mate.helping == carrier]

    def claimant(self, number: int) -> str | None:
        """The first teammate, by name, that is fetching an object."""
        for name, mate in self.mates.items():
            if mate.collecting == number and self._is_fresh(mate):
                return name
        return None

    def is_ceded(self, room: int) -> bool:
        """Whether a room is the share of a teammate who has proposed to split up."""
        since = self._picture.tick - 2 * self._memory
        return any(mate.room == room and mate.split_at > since for mate in self.mates.values())

    def is_busy(self, name: str) -> bool:
        mate, view = self.mates[name], self._picture.others.get(name)
        if view is not None and view.carrying is not None:
            return True
        return bool(mate.collecting or mate.helping) and self._is_fresh(mate)

    def is_reliable(self, name: str) -> bool:
        return self.mates[name].unreliable_until <= self._picture.tick

    def distrust(self, name: str) -> None:
        """Count on a teammate for nothing, for a while."""
        self.mates[name].unreliable_until = self._picture.tick + 2 * self._memory
        self.mates[name].helping = None

    def _is_calling(self, name: str) -> bool:
        since = self._picture.tick - self._picture.ticks_for(seconds=_ANSWER_S)
        return name in self.mates and self.mates[name].called_at > since

    def _is_fresh(self, mate: Mate) -> bool:
        return self._picture.tick - mate.committed_at < self._memory
