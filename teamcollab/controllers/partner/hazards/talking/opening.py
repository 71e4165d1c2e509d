"""The first seconds: finding out who is with the group and who is not, and waiting to be told."""

from math import inf
from random import Random

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.sharing.colleague import Colleague
from teamcollab.controllers.partner.hazards.sharing.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.sharing.division import Division
from teamcollab.controllers.partner.hazards.sharing.group import Group
from teamcollab.controllers.partner.hazards.sharing.route import Route
from teamcollab.controllers.partner.hazards.sharing.shares import claimed_by, given_by
from teamcollab.controllers.partner.hazards.talking.speaker import Speaker
from teamcollab.controllers.skills import Job, Mind, Steps, errands
from teamcollab.protocol import to_ticks
from teamcollab.protocol.knowledge import NEVER

_FIRST_WORD_S = 2.5
_TURN_S = 0.5
_ROLL_CALL_S = 4
_FIRST_OFFER_S = 7.5
_OFFERING_S = 3
_CHASE_S = 6
_REPLY_S = 7
_ORDERS_S = 25
_NEXT_ORDER_S = 8
_REPEAT_S = 16


class Opening:
    def __init__(
        self,
        mind: Mind,
        group: Group,
        colleagues: Colleagues,
        division: Division,
        route: Route,
        speaker: Speaker,
        rng: Random,
    ) -> None:
        self._mind, self._picture, self._rng = mind, mind.picture, rng
        self._group, self._colleagues = group, colleagues
        self._division, self._route, self._speaker = division, route, speaker
        place = group.eligible.index(mind.robot)
        self._turn = to_ticks(_FIRST_WORD_S + _TURN_S * place + rng.uniform(0, _TURN_S / 2))
        self._spoke_at = NEVER
        self._is_over = False
        self._asked: set[str] = set()
        """Those that have been heard to get a share, or to give the group one."""
        self._orders_until = NEVER
        self._is_directed = True
        """Whether its last "What should I do?" was answered."""
        self._asked_with = -1
        """How many rooms were left when it last asked."""

    @property
    def has_spoken(self) -> bool:
        return self._spoke_at != NEVER

    @property
    def is_chasing(self) -> bool:
        """Whether it is after one that has set off without being offered a share."""
        is_open = self._group.speaks and self.has_spoken and not self._is_over
        return is_open and any(each.track.has_set_off for each in self._unasked())

    def hear(self, speaker: str, message: cnl.Message, tick: int) -> None:
        if given_by(message):
            self._asked.add(
                message.to if speaker in self._group.members and message.to else speaker
            )
        if isinstance(message, cnl.WithGroup) and speaker in self._group.members:
            self._turn = min(self._turn, tick + to_ticks(self._rng.uniform(0.4, 1.6)))
        elif isinstance(message, cnl.AskWork) and speaker in self._group.members:
            self._orders_until = tick + to_ticks(_ORDERS_S)
        elif self._colleagues.get(speaker) and (given_by(message) or claimed_by(message)):
            self._is_directed |= given_by(message) is not None
            is_to_all = message.to is None and given_by(message)
            self._orders_until = min(
                self._orders_until, tick + to_ticks(_NEXT_ORDER_S * (not is_to_all))
            )

    def keep_known(self) -> None:
        """Speak up when its turn comes, and again to any of the group that has not heard."""
        mind, picture, group = self._mind, self._picture, self._group
        if not self.has_spoken:
            if picture.tick >= self._turn:
                self._introduce()
        elif group.is_mistaken or (
            picture.tick - self._spoke_at > to_ticks(_REPEAT_S)
            and group.members.intersection(picture.me.hearers) - group.knows_us
        ):
            self._spoke_at, group.is_mistaken = picture.tick, False
            mind.say(cnl.WithGroup())

    def job(self) -> Job | None:
        if not self._is_over and self._mind.teammates.mates:
            return Job(self._open(), cnl.Status("waiting"), "unsensed")
        if self._group.initiative == "follows":
            self._ask_for_orders()
            if self._picture.tick < self._orders_until and not self._division.is_time_short:
                return Job(errands.wait(self._mind, 1), cnl.Status("waiting"), "asked")
        return None

    def _introduce(self) -> None:
        mind, route = self._mind, self._route
        self._spoke_at = self._picture.tick
        self._speaker.offers_from = self._end_of_roll_call()
        # Where words are slow to come, an earlier letter's may be on their way.
        is_late = mind.delay_s and self._group.eligible.index(mind.robot) > 1
        if len(self._group.members) > 1 or is_late:
            mind.say(cnl.WithGroup())
        elif mind.teammates.mates:
            if self._group.initiative != "follows":
                route.room = route.announced = route.room or route.next_room()
            mind.say(cnl.WithGroup(route.room))

    def _end_of_roll_call(self) -> int:
        mind, picture = self._mind, self._picture
        if mind.narrow:
            return picture.deadline(seconds=_ROLL_CALL_S + 2 * mind.delay_s)
        usual = picture.deadline(seconds=_ROLL_CALL_S + mind.delay_s)
        return min(usual, max(to_ticks(_FIRST_OFFER_S), picture.deadline(seconds=_FIRST_WORD_S)))

    def _open(self) -> Steps:
        mind, picture, speaker = self._mind, self._picture, self._speaker
        while not self.has_spoken:
            self._keep_in_earshot()
            yield
        yield from errands.wait(mind, 0.5 + mind.delay_s / 2)
        # All stay, so that each hears what is offered.
        until = speaker.offers_from + to_ticks(_OFFERING_S + mind.delay_s)
        while self._unasked() and picture.tick < until + to_ticks(_CHASE_S) * self.is_chasing:
            if self._group.initiative == "follows" and picture.tick >= speaker.offers_from:
                break
            self._keep_in_earshot()
            yield
        # A person needs time to read the question, and the group would by then be out of earshot.
        until = picture.deadline(seconds=_REPLY_S if self._mind.is_typing else 0)
        while picture.tick < until and self._is_reply_awaited():
            yield
        self._is_over = True

    def _is_reply_awaited(self) -> bool:
        return any(each.offer and not each.has_responded for each in self._colleagues)

    def _unasked(self) -> list[Colleague]:
        return [each for each in self._colleagues if each.name not in self._asked]

    def _keep_in_earshot(self) -> None:
        """Stay with a teammate that is already setting off, or else make for the middle."""
        mind, picture = self._mind, self._picture
        radio = mind.scenario.communication_radius or inf
        leaving = [each.name for each in self._unasked() if each.track.moved_at > NEVER]
        is_ours = (
            self._group.speaks
            if self._picture.tick >= self._speaker.offers_from
            else self._group.is_first_of(self._colleagues.busy())
        )
        # Until the roll call is over, the rest of the group must be able to hear it.
        is_free = picture.tick >= self._speaker.offers_from or errands.is_at_meeting_place(mind)
        is_free |= all(each.share for each in self._unasked() if each.track.has_set_off)
        if leaving and is_ours and is_free and (place := picture.locate(leaving[0])):
            if picture.distance_to(place) > 0.4 * radio:
                mind.travel.go(place, slack=1)
        elif not errands.is_at_meeting_place(mind):
            mind.travel.go(errands.GOAL)

    def _ask_for_orders(self) -> None:
        """Before each room, for as long as it gets an answer."""
        picture, route = self._picture, self._route
        leaders = self._mind.scenario.with_role("leader")
        near = [each.name for each in self._colleagues if each.name in picture.me.hearers]
        near = [name for name in near if name in leaders or not leaders]
        is_due = self._is_directed and self._asked_with != len(route.rooms) > 0
        if not (near and is_due) or route.room in route.sent_by:
            return
        self._asked_with, self._is_directed = len(route.rooms), False
        wait_s = _ORDERS_S if self._group.speaks else _ROLL_CALL_S + 2 * self._mind.delay_s
        self._orders_until = max(self._orders_until, picture.deadline(seconds=wait_s))
        if self._group.speaks:
            self._mind.say(*self._speaker.greeting(), cnl.AskWork(to=near[0]))
