"""Answering calls for help, and noticing a carrier that would drop its load without us."""

from dataclasses import dataclass, replace
from math import dist

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.recent import Remark
from teamcollab.controllers.skills.mind import Mind, Steps
from teamcollab.controllers.skills.radio.turns import Footing
from teamcollab.controllers.skills.squads.escorting import Escort

_ACCEPTING_S = 2
_ANSWERS = cnl.OfferHelp | cnl.Yes | cnl.OnMyWay | cnl.Refuse


@dataclass(slots=True)
class Call:
    caller: str
    number: int | None
    count: int
    heard_at: int
    words: cnl.NeedHelp
    answer_at: int
    counted: frozenset[str] = frozenset()
    """Those already beside the caller, where `count` is on top of them."""
    has_waited: bool = False


class Helping:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._calls: dict[str, Call] = {}
        self._put_off: dict[str, Call] = {}
        self._outranked: dict[str, int | None] = {}
        """The callers that were refused in favour of our own squad, and what they asked for."""
        self._left: str | None = None
        """The carrier last given up on, for standing still too long."""
        self.escort: Escort | None = None
        self.steps: Steps | None = None

    @property
    def has_calls(self) -> bool:
        return bool(self._calls)

    def hear_call(self, caller: str, call: cnl.NeedHelp, tick: int) -> None:
        mind = self._mind
        number = call.object or self._object_beside(caller)
        if self.escort and self.escort.carrier == caller:
            self.escort.renew()
            # Unless it was accepted, our offer may have gone unheard.
            if number != self.escort.number or not self.escort.is_accepted:
                self.join(caller, number)
            return
        weight = mind.beliefs.weight(number or 0)
        count = call.count or (max(weight - 1, 1) if weight else mind.scenario.robots)
        # Nearer robots answer first, and idle ones before those with an object of their own.
        ahead = 0 if call.to else mind.nearer_to(caller) // count + 3 * bool(mind.fetching)
        wanted = mind.scenario.robots if call.to else count
        # A person sees their strength, so "1 more" may mean besides those who are there already.
        counted = self._at_hand(caller)
        if call.count is None or weight != 1 + len(counted) + call.count:
            counted = frozenset()
        self._calls[caller] = Call(caller, number, wanted, tick, call, mind.turn(ahead), counted)

    def overhear(self, speaker: str, message: cnl.Message) -> None:
        """Follow what a caller or our carrier says, to whomever it is said."""
        if isinstance(message, cnl.AcceptHelp):
            self._hear_acceptance(speaker)
        escort = self.escort
        if escort is None or escort.carrier != speaker:
            return
        if isinstance(message, cnl.AcceptHelp) and message.to in (None, self._mind.robot):
            escort.is_accepted = True
        elif isinstance(message, cnl.Wait | cnl.OnMyWay | cnl.Ready | cnl.AskReady):
            escort.renew()
        elif _has_moved_on(message, escort.number) and not escort.is_bearing:
            self.hear_release(speaker)

    def _hear_acceptance(self, speaker: str) -> None:
        """A caller that accepts offers counts its helpers itself, and will ask again if short."""
        if call := self._calls.get(speaker):
            call.counted = frozenset()
            if call.has_waited:
                del self._calls[speaker]

    def hear_release(self, speaker: str, is_for_all: bool = True) -> None:
        self._calls.pop(speaker, None)
        self._put_off.pop(speaker, None)
        self._outranked.pop(speaker, None)
        if self.escort and self.escort.carrier == speaker:
            if self.escort.is_needed(others_stay=not is_for_all):
                self.escort.give_notice()
            else:
                self.leave()

    def due_calls(self) -> list[Call]:
        """The calls that are still short of helpers now that it is our turn to answer."""
        mind, due = self._mind, []
        for call in [c for c in self._calls.values() if c.answer_at <= mind.picture.tick]:
            del self._calls[call.caller]
            mates = mind.teammates.mates
            squad = mind.teammates.squad(call.caller)
            offers = {name for name in squad if mates[name].committed_at >= call.heard_at}
            if len(offers - call.counted) >= call.count:
                continue
            if len(offers) < call.count or call.has_waited:
                due.append(call)
            else:
                # Those who offered were there already. See whether the caller is content with them.
                wait = mind.picture.deadline(seconds=_ACCEPTING_S + 2 * mind.delay_s)
                self._calls[call.caller] = replace(call, answer_at=wait, has_waited=True)
        return due

    def refuse(self, call: Call, reason: cnl.RefusalReason) -> None:
        """A call to all is refused aloud by one robot, and only if nobody has answered it."""
        mind, caller = self._mind, call.caller

        def reply(heard: list[cnl.Message]) -> None:
            answers = (each for each in heard if isinstance(each, _ANSWERS))
            has_joined = self.escort and self.escort.carrier == caller
            if not (has_joined or any(each.to == caller for each in answers)):
                mind.say(cnl.Refuse(reason, call.number, to=caller))

        mind.turns.take(Remark(caller, call.words, call.heard_at), Footing.BUSY, reply)
        if reason in ("carrying", "helping"):
            self._put_off[call.caller] = call

    def call_put_off(self) -> Call | None:
        """A recent call that we were too busy for, and that still seems to stand."""
        mind, picture = self._mind, self._mind.picture
        calls, self._put_off = self._put_off.values(), {}
        for call in calls:
            if (
                picture.tick - call.heard_at < picture.ticks_for(metres=10, seconds=20)
                and call.caller in picture.me.hearers
                and call.number in picture.resting
                and mind.teammates.mates[call.caller].collecting == call.number
                and len(mind.teammates.squad(call.caller)) < mind.weight(call.number) - 1
            ):
                return call
        return None

    def objection(self, caller: str, number: int | None) -> cnl.RefusalReason | None:
        mind, picture = self._mind, self._mind.picture
        if number is not None and number > mind.scenario.objects:
            return "unknown_object"
        if number in picture.collected:
            return "collected"
        if picture.me.carrying is not None:
            return "carrying"
        if self.escort:
            return "helping"
        if mind.asking_for is not None and not mind.short_by:
            return "busy"
        if mind.asking_for is not None and caller > mind.robot:
            # Of two robots raising squads, the earlier name goes first. One that asks again
            # does not know that rule, so it is helped.
            insists = caller in self._outranked and self._outranked.pop(caller) == number
            # Between two who know it, the calls have only crossed, and both would give way.
            if not insists or (mind.is_typing and mind.teammates.mates[caller].is_grouped):
                self._outranked[caller] = number
                mind.say(*mind.call_for_help(mind.asking_for, mind.short_by, caller))
                return "busy"
        return None

    def join(self, carrier: str, number: int | None) -> None:
        mind = self._mind
        mind.disband()
        self._outranked.clear()
        self.escort = Escort(mind, carrier, number)
        self.steps = self.escort.steps()
        mind.travel.anchor = carrier
        if number and mind.outbox.can_say(offer := cnl.OfferHelp(number, to=carrier)):
            mind.say(offer)
        else:
            mind.tell(carrier, cnl.OnMyWay() if number else mind.agreement(carrier))

    def leave(self) -> None:
        self._left = self.escort.carrier if self.escort and self.escort.is_bearing else None
        self.escort = self.steps = self._mind.travel.anchor = None

    def carrier_in_need(self) -> tuple[str, int] | None:
        """A robot that has lifted something on our strength without asking."""
        mind, picture = self._mind, self._mind.picture
        radius = mind.scenario.strength_radius
        for name, view in picture.others.items():
            if view.carrying is None or (needed := mind.weight(view.carrying) - 1) == 0:
                continue
            place = view.x, view.y
            has_stopped = name == self._left and not picture.is_moving(name)
            if has_stopped or dist(place, (0, 0)) < mind.scenario.goal_radius:
                continue
            if picture.floor.within(picture.here, place, radius):
                squad = mind.teammates.squad(name)
                close = sum(
                    picture.floor.within(
                        place, (r.x, r.y), radius * (1 if r.name in squad else 0.7)
                    )
                    for r in picture.others.values()
                )
                if close - 1 < needed:
                    return name, view.carrying
        return None

    def _at_hand(self, caller: str) -> frozenset[str]:
        """The robots that add to a caller's strength."""
        picture = self._mind.picture
        if (view := picture.others.get(caller)) is None:
            return frozenset()
        return frozenset(
            each.name
            for each in (picture.me, *picture.others.values())
            if each is not view
            and picture.floor.within(
                (view.x, view.y), (each.x, each.y), picture.scenario.strength_radius
            )
        )

    def _object_beside(self, caller: str) -> int | None:
        picture = self._mind.picture
        view = picture.others.get(caller)
        if view is None or view.carrying is not None:
            return view.carrying if view else None
        beside = [
            (dist(place, (view.x, view.y)), number)
            for number, place in picture.resting.items()
            if picture.floor.within(place, (view.x, view.y), 1.5 * self._mind.scenario.reach)
        ]
        return min(beside)[1] if beside else None


def _has_moved_on(message: cnl.Message, number: int | None) -> bool:
    """Whether a carrier that says this is no longer raising the squad that we joined."""
    if isinstance(message, cnl.Status):
        return message.to is None and number not in (None, message.object)
    return isinstance(message, cnl.OfferHelp)
