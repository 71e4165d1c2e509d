"""What a teammate outside the group is doing, going by its words and its movement."""

from math import inf

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.sharing.shares import Share, claimed_by
from teamcollab.controllers.partner.hazards.sharing.track import Track
from teamcollab.controllers.partner.options import Options
from teamcollab.controllers.skills import Mind
from teamcollab.protocol import TICKS_PER_SECOND, to_ticks
from teamcollab.protocol.knowledge import NEVER

_ANSWER_S = 20
_CHECK_S = 12
_PATIENCE_S = 30
_REPORT_S = 15
_WAKING_S = 60
_REPRIEVES = 2
_MOST_SNUBS = 3
_RESTS_S = 0, 8, 45, 120
# How many times likelier a kept promise is from a dependable teammate, and a broken one.
_KEPT, _BROKEN = 2.5, 0.15
_NOT_NOW = "carrying", "helping"
_UNWILLING = "busy", "ordered", "unspecified"


class Colleague:
    """A share is its own from the moment that it is offered, until it is done or taken back."""

    def __init__(self, name: str, mind: Mind, options: Options) -> None:
        self.name, self._mind, self._picture, self._options = name, mind, mind.picture, options
        self.share: Share | None = None
        self.is_promised = False
        """Whether it has agreed to its share, or claimed it, in words."""
        self.is_asked = False
        """Whether its share was asked of it, so that it knows that a report is awaited."""
        self.offer: Share | None = None
        """What was last asked of it, until it answers."""
        self.offered_at = self.checked_at = self.spoke_at = self.free_at = NEVER
        self.taken_back: Share | None = None
        """What was last taken back, until it has been told."""
        self.passed: set[Share] = set()
        """What it has done, declined or let lie. None of that is offered again."""
        self.snubs = 0
        """How many offers running it has declined or ignored."""
        self.kept = self.broken = 0
        self._unreported: list[int] = []
        self.track = Track(name, mind.picture)
        self._headway_at = self._called_at = NEVER
        self._visited_at: int | None = None
        self._reprieves = self._watched_from = 0

    @property
    def dependability(self) -> float:
        """The chance that it is one who keeps promises."""
        level = self._options.trust_level
        if not self._options.learns_trust:
            return level
        level = min(max(level, 0.01), 0.99)
        odds = level / (1 - level) * _KEPT ** min(self.kept, 4) * _BROKEN ** min(self.broken, 9)
        return odds / (1 + odds)

    @property
    def owes_findings(self) -> bool:
        """Whether it has been to its share, and no word of what it found has come since."""
        return bool(self._unreported) and not any(map(self._has_reported, self._unreported))

    @property
    def has_responded(self) -> bool:
        """Whether it has spoken, or got going, since it was last offered a share."""
        return self.offered_at < self._stirred_at

    @property
    def may_be_asked(self) -> bool:
        return (
            self.snubs < _MOST_SNUBS - (not self._is_about) and self._picture.tick >= self.free_at
        )

    @property
    def is_counted_on(self) -> bool:
        """Whether work is worth keeping for it."""
        if (
            self._stirred_at == NEVER
            and self._since(self._watched_from or self._picture.tick) > _WAKING_S
        ):
            return False
        return self.dependability >= 0.5 and (
            self.snubs == 0 or (self.snubs == 1 and self._is_about)
        )

    @property
    def stalled_for(self) -> float:
        """The seconds by which its share is overdue for any sign of headway. Below 0 if not."""
        if self.share is None or self._visited_at is not None:
            return -inf
        has_begun = self.is_promised or self._headway_at > self.offered_at
        patience = _PATIENCE_S * (0.5 + self.dependability / 2) if has_begun else _ANSWER_S
        if self.name not in self._picture.others:
            patience += self._picture.span / self._picture.scenario.max_speed
        return self._since(self._headway_at) - patience

    def holds(self, share: Share) -> bool:
        return self.share == share and self._visited_at is None

    def give(self, share: Share, tick: int) -> None:
        if share != self.share:
            self._begin(share, tick)
        self.offer, self.offered_at, self.is_asked = share, tick, True

    def take_back(self) -> None:
        self.broken += self.is_promised
        self.taken_back = self.share
        self._give_up(is_snub=True)

    def withdraw_offer(self) -> None:
        if self.share == self.offer and not self.is_promised:
            self.share = None
        self.offer, self.is_asked = None, False

    def waive_findings(self) -> None:
        self._unreported = []

    def note_call(self, tick: int) -> None:
        """It has been asked to help with a load."""
        if self._called_at <= self._stirred_at:
            self._called_at = tick

    def leave_load(self, number: int | None) -> None:
        if self.share and self.share.kind == "load" and number in (None, self.share.number):
            self._give_up(is_snub=False)

    def note_missing(self) -> None:
        """It was looked for in vain, so nothing more is kept for it until it turns up."""
        self.snubs = max(self.snubs, _MOST_SNUBS - 1)

    def welcome(self) -> None:
        """It has asked for work, so whatever it let lie before is forgiven."""
        self.snubs, self.free_at = 0, NEVER
        if not self.is_promised:
            self.share = self.offer = None

    def hear(self, message: cnl.Message, tick: int, *, is_to_group: bool) -> None:
        self.spoke_at = tick
        share = self.share
        if claim := claimed_by(message):
            self._claim(claim, tick)
        elif isinstance(message, cnl.Done | cnl.RoomClear):
            subject = message.room, getattr(message, "object", None)
            if share and (subject == share.subject or (not any(subject) and not self.offer)):
                self._finish()
                if isinstance(message, cnl.RoomClear):
                    self.waive_findings()
            elif message.room:
                self.passed.add(Share("room", message.room))
        elif isinstance(message, cnl.CancelHelp) or (
            isinstance(message, cnl.Refuse) and message.reason == "no_helpers"
        ):
            self.leave_load(message.object)
        elif isinstance(message, cnl.Status) and message.activity == "finished" and not self.offer:
            self._give_up(is_snub=False)
        elif is_to_group and (answer := cnl.kind_of(message).answer):
            self._take_answer(answer, message, tick)

    def watch(self, open_rooms: list[int]) -> None:
        """`open_rooms` are those that become its share if it walks into them."""
        self._watched_from = self._watched_from or self._picture.tick
        if self.track.look():
            self._follow(open_rooms)
        if self._called_at > self._stirred_at and self._since(self._called_at) > _CHECK_S:
            # For as long as it sits still, nobody asks it again or waits for its strength.
            self._mind.teammates.mates[self.name].unreliable_until = self._picture.deadline(
                seconds=2
            )
        if self.offer and self.offer != self.share and self._since(self.offered_at) > _ANSWER_S:
            self.offer = None
            self.snubs += 1
        is_unanswered = self._since(self.checked_at) > _CHECK_S + self._mind.delay_s
        if self.share and self.checked_at != NEVER and is_unanswered:
            self.take_back()
        if self.share:
            self._review(self.share)

    @property
    def _is_about(self) -> bool:
        return self._since(self._stirred_at) < _PATIENCE_S

    @property
    def _stirred_at(self) -> int:
        return max(self.track.moved_at, self.spoke_at)

    def _since(self, tick: int) -> float:
        return (self._picture.tick - tick) / TICKS_PER_SECOND

    def _begin(self, share: Share, tick: int) -> None:
        self.share, self._headway_at, self._reprieves = share, tick, 0
        self.is_promised = self.is_asked = False
        self.waive_findings()
        self._visited_at, self.checked_at = None, NEVER
        self.track.start(share)

    def _finish(self) -> None:
        if self.share and self.share.kind != "load":
            self._unreported = self._objects(self.share)
        self.kept += self.is_promised
        self.snubs = 0
        self._give_up(is_snub=False)

    def _give_up(self, *, is_snub: bool) -> None:
        if self.share:
            self.passed.add(self.share)
        if self.offer == self.share:
            self.offer = None
        self.share, self.is_promised, self.checked_at = None, False, NEVER
        if is_snub:
            self.snubs += 1
            self.free_at = self._picture.tick + to_ticks(_RESTS_S[min(self.snubs, _MOST_SNUBS)])

    def _claim(self, claim: Share, tick: int) -> None:
        share, picture = self.share, self._picture
        if claim.number not in (picture.rooms if claim.kind == "room" else picture.resting):
            return
        is_aside = claim.kind != "room" and share and share.kind == "room" and not self.offer
        if is_aside and self._visited_at is None:
            self._headway_at = tick
            return
        if claim != share:
            self._begin(claim, tick)
        if claim == self.offer:
            self.offer, self.is_asked = None, True
        self.is_promised, self._headway_at = True, tick

    def _take_answer(self, answer: str, message: cnl.Message, tick: int) -> None:
        if isinstance(message, cnl.OfferHelp):
            return
        asked = self.offer if self.checked_at == NEVER else self.share
        if asked is None:
            return
        number = getattr(message, "object", None)
        if number and number != asked.subject[1]:
            return
        reason = getattr(message, "reason", "unspecified")
        if answer != "refused":
            if asked != self.share:
                self._begin(asked, tick)
            self._reprieves += self.checked_at != NEVER
            if self._reprieves > _REPRIEVES:
                return
            self.is_promised |= answer == "accepted"
            self.is_asked, self._headway_at, self.checked_at = True, tick, NEVER
            self.offer = None if answer == "accepted" else self.offer
        elif asked != self.share:
            self.offer = None
        elif reason in _NOT_NOW:
            self.share = self.offer = None
            self.free_at = tick + to_ticks(_RESTS_S[1])
        else:
            self.taken_back = asked if self.checked_at != NEVER else None
            self._give_up(is_snub=reason in _UNWILLING)
            self.snubs += _MOST_SNUBS * (reason == "not_leader")

    def _follow(self, open_rooms: list[int]) -> None:
        picture, track = self._picture, self.track
        is_occupied = (
            picture.others[self.name].carrying or self._mind.teammates.mates[self.name].helping
        )
        is_free = not is_occupied and (self.share is None or self.share.kind == "room")
        if is_free and track.room in open_rooms:
            here = Share("room", track.room)
            if here != self.share and track.stops(here):
                self._begin(here, picture.tick)
        if self.share and (is_occupied or track.makes_headway(self.share)):
            self._headway_at, self.checked_at = picture.tick, NEVER
            if is_occupied:
                track.start(self.share)

    def _review(self, share: Share) -> None:
        picture = self._picture
        if share.kind == "load":
            if share.number in picture.collected:
                self._finish()
            elif share.number not in picture.resting and picture.carrier(share.number) != self.name:
                self._give_up(is_snub=False)
            return
        numbers = self._objects(share)
        if share.kind == "room" and picture.lookouts(share.number):
            return
        if all(map(self._has_reported, numbers)):
            self._finish()
        elif self._visited_at is not None:
            if self._since(self._visited_at) > _REPORT_S:
                self._finish()
        elif not self.track.stops(share):
            has_left = self.track.room != picture.room_of[numbers[0]]
            if has_left or self._since(self._headway_at) > _ANSWER_S:
                self._visited_at = picture.tick

    def _objects(self, share: Share) -> list[int]:
        if share.kind == "room":
            return self._picture.objects_in(share.number)
        return [share.number] if share.number in self._picture.resting else []

    def _has_reported(self, number: int) -> bool:
        beliefs = self._mind.beliefs
        return self.name in beliefs.readings(number) or self.name in beliefs.claims(number)
