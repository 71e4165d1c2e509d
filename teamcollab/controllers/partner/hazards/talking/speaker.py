"""Speaking for the group: offering shares, asking after them, and asking before the vote."""

from collections.abc import Callable

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.sharing.colleague import Colleague
from teamcollab.controllers.partner.hazards.sharing.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.sharing.division import Division
from teamcollab.controllers.partner.hazards.sharing.group import Group
from teamcollab.controllers.partner.hazards.sharing.route import Route
from teamcollab.controllers.partner.hazards.sharing.shares import Share
from teamcollab.controllers.skills import Job, Mind, Steps, errands
from teamcollab.protocol import to_ticks
from teamcollab.protocol.knowledge import NEVER

_ANSWER_S = 12
_PAUSE_S = 0.4
_MOST_LISTED = 3
_THANKS_EVERY = 2
_WAITING = cnl.Status("waiting")


class Speaker:
    def __init__(
        self,
        mind: Mind,
        group: Group,
        colleagues: Colleagues,
        division: Division,
        route: Route,
    ) -> None:
        self._mind, self._picture = mind, mind.picture
        self._group, self._colleagues, self._division = group, colleagues, division
        self._route = route
        self.offers_from = float("inf")
        """The tick by which those who are going with the group will have said so."""
        self._greeted_at: int | None = None
        self._has_proposed = False
        self._reports: dict[str, list[cnl.Done]] = {}
        self._thanks_at: dict[str, int] = {}
        self._checked_at: dict[str, int] = {}
        self._left_over: list[int] | None = None
        """What was left when it last asked whether to finish."""
        self._agreed_at = self._refused_at = self._held_at = NEVER
        """When a colleague last said yes, said no, and asked for the work to go on."""

    @property
    def has_just_greeted(self) -> bool:
        """Whether a hello would be only the answer to the group's own."""
        return self._picture.tick - (self._greeted_at or NEVER) < to_ticks(2 * _ANSWER_S)

    def hear(self, speaker: str, message: cnl.Message, tick: int) -> None:
        if isinstance(message, cnl.Hello) and speaker in self._group.members:
            self._greeted_at = tick
        if self._colleagues.get(speaker):
            if isinstance(message, cnl.RetractEnd | cnl.Wait | cnl.OfferHelp | cnl.OnMyWay):
                self._held_at = tick
            elif isinstance(message, cnl.Yes):
                self._agreed_at = tick
            elif isinstance(message, cnl.No | cnl.Refuse):
                self._refused_at = tick

    def speak(self, delay_s: float) -> None:
        """Say what is due to each colleague in earshot, without stopping work for it."""
        picture = self._picture
        for colleague in self._colleagues:
            has_paused = picture.tick - colleague.spoke_at > to_ticks(delay_s + _PAUSE_S)
            if not (has_paused and colleague.name in picture.me.hearers):
                continue
            self._mind.say(*self._reports.pop(colleague.name, ()))
            if colleague.taken_back:
                self._take_over(colleague, colleague.taken_back)
            elif colleague.owes_findings:
                colleague.waive_findings()
                colleague.free_at = picture.deadline(seconds=_ANSWER_S)
                self._mind.say(cnl.AskFindings(to=colleague.name))
            elif colleague.stalled_for > 0:
                self._check_in(colleague)
            elif share := self._due_to(colleague):
                self._offer(colleague, share)

    def greeting(self) -> list[cnl.Message]:
        is_due, self._greeted_at = self._greeted_at is None, self._greeted_at or self._picture.tick
        return [cnl.Hello()] if is_due else []

    def assign(self, colleague: Colleague, share: Share) -> list[cnl.Message]:
        """The answer to one that has asked for work."""
        self._has_proposed = True
        colleague.give(share, self._picture.tick)
        return [share.request(colleague.name, is_order=self._group.initiative == "leads")]

    def report(self, room: int, boss: str) -> None:
        """Tell one that sent the group to a room that it is done, when next in earshot."""
        self._reports.setdefault(boss, []).append(cnl.Done(room=room, to=boss))

    def unoffered(self) -> Colleague | None:
        """One that is counted on, and for which there is work that it has not been asked to do."""
        return next((c for c in self._colleagues if c.is_counted_on and self._due_to(c)), None)

    def checking_in(self) -> Job | None:
        """Go and ask after a share that has stalled."""
        colleague = next((each for each in self._colleagues if each.stalled_for > 0), None)
        return Job(self._attend(colleague), _WAITING, "asked") if colleague else None

    def attending(self) -> Job | None:
        """With nothing else to do, keep within earshot of a colleague whose work is awaited."""
        busy = [each for each in self._colleagues if each.share or each.owes_findings]
        resting = [each for each in self._division.counted_on() if self._division.share_for(each)]
        if colleague := self.unoffered() or next(iter(busy + resting), None):
            return Job(self._attend(colleague), _WAITING, "uncertain")
        return None

    def asking_to_finish(self, left: list[int]) -> Job | None:
        """`left` has the objects that seem dangerous and that the group could not bring in."""
        colleague = next(iter(self._colleagues), None)
        if colleague is None or (self._left_over is not None and set(left) <= set(self._left_over)):
            return None
        return Job(self._ask_to_finish(colleague.name, left), _WAITING, "nothing_left")

    def _offer(self, colleague: Colleague, share: Share) -> None:
        mind, name, is_order = self._mind, colleague.name, self._group.initiative == "leads"
        is_own_choice = share == colleague.share and colleague.is_promised
        is_stranger = name not in self._group.knows_us and not (colleague.passed or colleague.share)
        if is_stranger and self._picture.tick > self.offers_from + to_ticks(_ANSWER_S):
            # It may be one of us that has been out of earshot from the start.
            mind.say(cnl.WithGroup())
        if is_own_choice:
            # Its proposal to split up has had a yes of its own.
            if self._picture.tick - mind.teammates.mates[name].split_at > to_ticks(_ANSWER_S):
                mind.say(cnl.Yes(to=name))
        elif colleague.kept >= self._thanks_at.get(name, 1):
            self._thanks_at[name] = colleague.kept + _THANKS_EVERY
            mind.say(cnl.Thanks(to=name))
        elif not self._has_proposed:
            mind.say(*self.greeting(), *([] if is_order else [cnl.SplitUp()]))
        request = share.request(name, is_order=is_order)
        self._has_proposed = True
        mind.say(request)
        if not (is_order or is_own_choice or isinstance(request, cnl.AskReading)):
            mind.say(cnl.AskAgreement())
        colleague.give(share, self._picture.tick)

    def _check_in(self, colleague: Colleague) -> None:
        """The time for an answer runs from when the question is heard, which may be never."""
        tick, name = self._picture.tick, colleague.name
        is_due = tick - self._checked_at.get(name, NEVER) > to_ticks(_ANSWER_S + _PAUSE_S)
        is_talking = tick - colleague.spoke_at < to_ticks(_ANSWER_S / 2)
        if colleague.share and colleague.checked_at == NEVER and is_due and not is_talking:
            self._checked_at[name] = tick
            self._mind.say(cnl.CheckIn(*colleague.share.subject, to=name))

    def _take_over(self, colleague: Colleague, share: Share) -> None:
        colleague.taken_back = None
        left = self._route.rooms if share.kind == "room" else self._picture.resting
        if share.number in left:
            self._mind.say(cnl.NoWorries(to=colleague.name))
            if share.kind == "reading":
                self._mind.say(cnl.CancelHelp(share.number, to=colleague.name))
            elif share.kind == "room" or self._mind.beliefs.danger(share.number) >= 0.5:
                self._mind.say(cnl.TakeOver(*share.subject, to=colleague.name))

    def _due_to(self, colleague: Colleague) -> Share | None:
        picture, share = self._picture, colleague.share
        if self._group.initiative == "follows" or colleague.name not in self._group.eligible:
            return None
        if share:
            # Asking for the room that it has chosen tells it that a report is awaited.
            is_first_word = colleague.offered_at == NEVER
            is_new = share.kind == "room" and not colleague.is_asked
            is_new &= colleague.is_promised or is_first_word
            is_sure = picture.tick >= self.offers_from or self._group.is_first_of(
                self._colleagues.busy()
            )
            is_due = is_new and is_sure and colleague.holds(share) and colleague.may_be_asked
            return share if is_due else None
        is_free = colleague.may_be_asked and not self._mind.teammates.is_busy(colleague.name)
        # Nobody is kept waiting at the end for one that is not counted on.
        is_free &= colleague.is_counted_on or len(self._route.rooms) > 1
        if is_free and picture.tick >= self.offers_from and colleague.offer is None:
            return self._division.share_for(colleague)
        return None

    def _is_in_earshot(self, name: str) -> bool:
        """Not at the very edge, where one step would cut the talk short."""
        picture, radio = self._picture, self._mind.scenario.communication_radius
        view = picture.others.get(name)
        at_edge = radio and view and picture.distance_to((view.x, view.y)) > 0.8 * radio
        return name in picture.me.hearers and not at_edge

    def _reach(self, name: str, is_needless: Callable[[], bool] = lambda: False) -> Steps:
        yield from errands.find(
            self._mind, name, lambda: self._is_in_earshot(name) or is_needless()
        )

    def _attend(self, colleague: Colleague) -> Steps:
        until = self._picture.deadline(seconds=2)
        yield from self._reach(colleague.name, lambda: self._picture.tick > until)
        if self._picture.tick <= until:
            yield from errands.wait(self._mind, 1)
        is_lost = self._picture.locate(colleague.name) is None
        if is_lost and colleague.name not in self._picture.me.hearers and not colleague.share:
            colleague.note_missing()

    def _await(self, asked_at: int, seconds: float) -> Steps:
        until = self._picture.deadline(seconds=seconds + self._mind.delay_s)
        while self._picture.tick < until:
            if max(self._agreed_at, self._refused_at, self._held_at) > asked_at:
                return
            yield

    def _ask_to_finish(self, name: str, left: list[int]) -> Steps:
        mind, picture = self._mind, self._picture
        yield from self._reach(name) if left else errands.go_to_meeting_place(mind)
        self._left_over, asked_at = left, picture.tick
        if name not in picture.me.hearers:
            return
        if not left:
            mind.say(cnl.Remaining(), cnl.ProposeEnd())
            return
        for number in left[:_MOST_LISTED]:
            mind.say(cnl.Remaining(number))
        seconds: float = _ANSWER_S
        if (missing := mind.weight(left[0]) - len(self._group.members)) > 0:
            mind.asking_for = left[0]
            mind.say(cnl.NeedHelp(left[0], missing, to=name))
            yield from self._await(asked_at, seconds)
            if self._agreed_at > asked_at or self._held_at > asked_at:
                self._try_again(left)
                return
            mind.asking_for, asked_at, seconds = None, picture.tick, _ANSWER_S / 3
        mind.say(cnl.ProposeEnd(to=name), cnl.AskAgreement())
        yield from self._await(asked_at, seconds)
        if max(self._refused_at, self._held_at) > asked_at:
            self._try_again(left)

    def _try_again(self, left: list[int]) -> None:
        for number in left:
            self._mind.failures.pop(number, None)
        for colleague in self._colleagues:
            colleague.welcome()
            self._mind.teammates.mates[colleague.name].unreliable_until = NEVER
