"""The rooms and things that are left to teammates, until they finish them or give them up."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from teamcollab import cnl
from teamcollab.controllers.partner.knowing.things import Things


class Part(NamedTuple):
    """A room to search, or a thing to deal with."""

    room: int | None = None
    number: int | None = None


def part_in(order: cnl.Message) -> Part:
    number = getattr(order, "object", None)
    return Part(number=number) if number else Part(getattr(order, "room", None))


@dataclass(slots=True)
class Share:
    owner: str
    tick: int
    """When it was given, or last known to be in hand."""
    is_accepted: bool = True
    is_lasting: bool = True
    """Whether it outlives the owner's next word on what it is doing."""
    reminders: int = 0


class Shares(dict[Part, Share]):
    def __init__(self, things: Things) -> None:
        super().__init__()
        self._things = things

    def of(self, owner: str) -> list[Part]:
        return [part for part, share in self.items() if share.owner == owner]

    def offer(self, name: str, said: Iterable[cnl.Message], tick: int) -> None:
        """The work in any orders among these is kept for a teammate, who has yet to agree."""
        for order in said:
            is_work = isinstance(order, cnl.Collect | cnl.Do) and order.object
            if is_work or isinstance(order, cnl.SenseRoom):
                self[part_in(order)] = Share(name, tick, is_accepted=False)

    def keeps_out_of(self, room: int | None) -> bool:
        """Whether a room is another's, with no word of a thing in it that they cannot manage."""
        if (share := self.get(Part(room))) is None:
            return False
        things, rules = self._things, self._things.scenario
        kinds = [tip.what for tip in things.hearsay.tips if tip.room == room]
        kinds += [things.kinds.get(n, "") for n, r in things.hearsay.rooms.items() if r == room]
        steps = ((k, verb) for k in filter(None, kinds) for verb in things.recipe(k).verbs[:1])
        efforts = (things.recipes.efforts[kind][verb] for kind, verb in steps)
        return not any(rules.shortfall(effort, share.owner, ()) for effort in efforts)

    def covering(self, number: int, verb: str) -> Part | None:
        """A room's share takes in whatever its owner can do there alone, its doorway included."""
        if not self:
            return None
        if (part := Part(number=number)) in self:
            return part
        things = self._things
        share, effort = self.get(part := Part(things.room_of(number))), things.effort(number, verb)
        is_theirs = share and effort and not things.scenario.shortfall(effort, share.owner, ())
        return part if is_theirs else None
