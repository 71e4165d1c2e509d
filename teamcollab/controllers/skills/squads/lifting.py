"""Getting an object off the ground: raising a squad if it is heavy, and waiting for it."""

from teamcollab import cnl
from teamcollab.controllers.skills.errands import GOAL, wait
from teamcollab.controllers.skills.mind import Condition, Mind, Steps
from teamcollab.controllers.skills.squads.patience import Patience
from teamcollab.physics import Point
from teamcollab.protocol import PickUp
from teamcollab.protocol.knowledge import NEVER

# How long a teammate has to answer, and to stand by before that counts as a silent yes.
_ANSWER_S = 3
_STAND_BY_S = 4
_EDGE = 0.7


def collect(mind: Mind, number: int, wanted: Condition = lambda: True) -> Steps:
    """Fetch an object. `carry` takes over whenever it is in the air."""
    picture = mind.picture
    status = cnl.Status("collecting", number)
    if not mind.outbox.is_saying(status):
        mind.say(status)
    attempt = _Attempt(mind, number)
    while number in picture.resting and wanted():
        mind.fetching = number
        if mind.gives_warrants and mind.beliefs.knows_of(number):
            mind.warrant = mind.belief(number)
        if mind.is_forestalled(number):
            mind.asking_for = None
            break
        rival = mind.teammates.claimant(number)
        if rival and rival < mind.robot and not mind.teammates.squad(mind.robot):
            break
        if reason := attempt.hopeless():
            mind.failures.setdefault(number, []).append(picture.tick)
            mind.say(cnl.Refuse(reason, number))
            break
        if attempt.advance():
            mind.actions.append(PickUp(number))
            yield from wait(mind, 0.5)
        else:
            yield
    mind.disband()


class _Attempt:
    def __init__(self, mind: Mind, number: int) -> None:
        self._mind = mind
        self._number = number
        picture = mind.picture
        self._deadline = picture.deadline(metres=2.5 * picture.span, seconds=45)
        self._asked: dict[str, int] = {}
        """When each teammate that has yet to answer was first asked."""
        self._called: dict[str, int] = {}
        """When each teammate was last called to."""
        self._last_asked = self._last_called_all = NEVER
        self._accepted: set[str] = set()
        self._patience = Patience(mind)
        self._standing_by: dict[str, int] = {}

    def hopeless(self) -> cnl.RefusalReason | None:
        mind = self._mind
        weight = mind.weight(self._number)
        if weight > mind.scenario.robots:
            return "too_heavy"
        if mind.is_barred(self._number):
            return "unreachable"
        teammates = mind.teammates
        able = sum(
            teammates.is_reliable(n) or m.helping == mind.robot for n, m in teammates.mates.items()
        )
        if weight > able + 1:
            return "no_helpers"
        is_mustered = weight > 1 and len(teammates.squad(mind.robot)) >= weight - 1
        if mind.picture.tick > self._deadline + is_mustered * mind.picture.ticks_for(seconds=120):
            return "no_helpers" if weight > 1 else "unreachable"
        return None

    def advance(self) -> bool:
        """Do this turn's part. True once the object can be lifted."""
        mind, picture = self._mind, self._mind.picture
        place = picture.resting[self._number]
        in_reach = picture.floor.within(picture.here, place, mind.scenario.reach - 0.03)
        needed = mind.weight(self._number) - 1
        squad = self._muster(needed) if needed else []
        mind.short_by = needed - len(squad)
        if mind.short_by or not in_reach:
            self._patience.renew()
        if len(squad) < needed:
            mind.travel.go(self._recruit(needed - len(squad), squad, in_reach) or place, slack=0.8)
            if in_reach:
                self._count_bystanders(squad)
            return False
        if not in_reach:
            mind.travel.go(place)
            return False
        absent = [name for name in squad if not self._is_at_hand(name)]
        if not absent:
            self._patience.renew()
        elif self._patience.runs_out_with(absent):
            for name in absent:
                mind.teammates.distrust(name)
                mind.release(name)
        return not absent

    def _muster(self, needed: int) -> list[str]:
        """Accept the nearest offers, and let the rest go."""
        mind, picture = self._mind, self._mind.picture
        mind.asking_for = self._number
        squad = mind.teammates.squad(mind.robot)
        if self._accepted != set(squad):
            squad.sort(key=lambda name: picture.distance_to(picture.locate(name) or GOAL))
            for name in squad[needed:]:
                mind.release(name)
            squad = squad[:needed]
            mind.say(
                *(cnl.AcceptHelp(self._number, to=n) for n in squad if n not in self._accepted)
            )
            self._accepted = set(squad)
        return squad

    def _recruit(self, missing: int, squad: list[str], in_reach: bool) -> Point | None:
        """Ask those in range, and return where to look for more if they have all answered."""
        mind, picture, teammates = self._mind, self._mind.picture, self._mind.teammates
        tick, rest = picture.tick, picture.ticks_for(metres=4, seconds=4)
        patience = picture.ticks_for(seconds=_ANSWER_S + mind.delay_s)
        free = [
            name
            for name, mate in teammates.mates.items()
            if name not in squad and teammates.is_reliable(name) and tick - mate.refused_at > rest
        ]
        near = [name for name in free if name in picture.me.hearers]
        for name, asked_at in list(self._asked.items()):
            mate = teammates.mates[name]
            if mate.last_heard > asked_at or teammates.is_busy(name):
                del self._asked[name]
            elif self._called[name] > asked_at and tick - self._called[name] > rest + patience:
                teammates.distrust(name)
                del self._asked[name]
        self._call(missing, near, rest)
        awaited = [name for name, asked_at in self._asked.items() if tick - asked_at < patience]
        if len(awaited) >= missing:
            return self._fading(awaited)
        places = [picture.locate(name) or GOAL for name in free if name not in near]
        if places:
            return min(places, key=picture.distance_to)
        # Whoever has not answered may yet walk over, so stay by the object for them.
        return picture.here if in_reach or not near else None

    def _fading(self, awaited: list[str]) -> Point | None:
        """Where one is that would be out of earshot before the call to it has been typed."""
        mind, picture = self._mind, self._mind.picture
        radio = mind.scenario.communication_radius
        if not (mind.is_typing and radio):
            return None
        places = filter(None, map(picture.locate, awaited))
        return next((each for each in places if picture.distance_to(each) > _EDGE * radio), None)

    def _call(self, missing: int, near: list[str], rest: int) -> None:
        """Call to all at first and now and then. In between, ask only those who might now come."""
        mind, picture, tick = self._mind, self._mind.picture, self._mind.picture.tick
        if tick - self._last_asked < picture.ticks_for(seconds=2):
            return
        # On a narrow radio, one call to all costs far less than one to each.
        newcomers = any(tick - self._called.get(name, NEVER) > rest for name in near)
        if tick - self._last_called_all > 4 * rest or (mind.narrow and newcomers):
            self._last_called_all, called = tick, near
            mind.say(*mind.call_for_help(self._number, missing))
        else:
            due = [
                name
                for name in near
                if tick - self._called.get(name, NEVER) > rest * (1 + mind.teammates.is_busy(name))
                and mind.outbox.can_say(cnl.NeedHelp(self._number, missing, to=name))
            ]
            called = sorted(due, key=mind.teammates.is_busy)[:missing]
            for name in called:
                mind.say(*mind.call_for_help(self._number, missing, name))
        if called:
            self._last_asked = tick
            self._asked = dict.fromkeys(called, tick) | self._asked
            self._called |= dict.fromkeys(called, tick)

    def _count_bystanders(self, squad: list[str]) -> None:
        """People often come without a word, so one who stays close by is taken to be helping."""
        mind, tick = self._mind, self._mind.picture.tick
        self._standing_by = {
            name: self._standing_by.get(name, tick)
            for name in self._asked
            if name not in squad
            and mind.lends_strength(name, 0.99)
            and not mind.teammates.is_busy(name)
        }
        for name, since in self._standing_by.items():
            is_staying = mind.lends_strength(name, 0.75) or not mind.picture.is_moving(name)
            if is_staying and tick - since > mind.picture.ticks_for(seconds=_STAND_BY_S):
                mind.teammates.note_offer(name, mind.robot, tick)

    def _is_at_hand(self, name: str) -> bool:
        """One who has stopped anywhere within the radius takes that to be near enough."""
        mind = self._mind
        has_settled = self._patience.waited_s > 1 and not mind.picture.is_moving(name)
        return mind.lends_strength(name, 0.99 if has_settled else 0.75)
