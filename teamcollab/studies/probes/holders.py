"""What those who may hold a round's seats can be expected to report, as acts and notes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from teamcollab.controllers import Registry
from teamcollab.controllers.partner.options import Options
from teamcollab.controllers.teams import is_shipped, with_options_settled
from teamcollab.protocol import Seat
from teamcollab.protocol.reports import WARNING

SPOKEN_ACTS = ("explanation", "offer", "check_in", "take_over")
"""`partner` needs no script for these."""


@dataclass(frozen=True, slots=True)
class Foreseen:
    """What is known of an act beforehand."""

    earliest_s: float = 0
    how: tuple[str, ...] | None = None
    object: int | None = None
    toward: str | None = None


@dataclass(frozen=True, slots=True)
class Holder:
    robot: str
    seat: Seat
    is_unknown: bool = False
    """A program that is not one of ours may report anything."""
    partner: Options | None = None

    @property
    def is_ai(self) -> bool:
        return self.seat.kind != "human"

    @property
    def is_idle(self) -> bool:
        return self.seat.holder.lower() == "idle"

    def may_note(self, kind: str) -> bool:
        # A shipped controller starts its notes' kinds with its own name, as in llm_reply.
        is_own = kind == WARNING or kind.startswith(("teamcollab.", f"{self.seat.holder.lower()}_"))
        return self.is_unknown or (self.seat.kind == "controller" and is_own)

    def foresee(self, act: str) -> Foreseen | None:
        """None if it never comes."""
        if self.is_unknown or (self.partner and act in SPOKEN_ACTS):
            return Foreseen()
        if not ((options := self.partner) and options.has_script):
            return None
        mistake, repair, witness = options.mistake, options.repair, options.witness
        made_s = mistake.at_s or 0
        plain_s = made_s + (mistake.plain_after_s or 0)
        if act.startswith("mistake"):
            at_s = {"mistake_planned": 0, "mistake_plain": plain_s}.get(act, made_s)
            seen = Foreseen(at_s, (mistake.sort,), mistake.object, witness)
            return None if mistake.sort == "none" else seen
        how = repair.how or ("nothing",)
        if act == "repair_answer":
            return Foreseen(how=how)
        at_s = plain_s + repair.delay_s if act == "repair" else 0
        return Foreseen(at_s, how, mistake.object, witness) if repair.unasked else None


def holders(seats: Mapping[str, Seat], stand_ins: Sequence[Seat]) -> Iterator[Holder]:
    """Each seat's own, and for a person's seat any that may stand in."""
    registry, people = Registry(), [robot for robot in seats if seats[robot].kind == "human"]
    ours = {robot: seat for robot, seat in seats.items() if _is_ours(seat, registry)}
    settled = {**seats, **with_options_settled(ours, people, registry)}
    for robot, own in settled.items():
        for seat in (own, *(stand_ins if robot in people else ())):
            if _is_ours(seat, registry):
                options = registry.options(seat)
                yield Holder(robot, seat, partner=options if isinstance(options, Options) else None)
            else:
                yield Holder(robot, seat, is_unknown=seat.kind in ("controller", "remote"))


def _is_ours(seat: Seat, registry: Registry) -> bool:
    name = (seat.controller or "").lower()
    return name in registry.names() and is_shipped(registry.get(name))
