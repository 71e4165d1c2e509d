"""The newcomer's teammate: it comes when asked, does what the newcomer cannot, and never votes."""

from dataclasses import dataclass
from math import dist, hypot

from teamcollab import cnl
from teamcollab.controllers import Controller
from teamcollab.physics import Point
from teamcollab.protocol import (
    STOP,
    Action,
    GoTo,
    Observation,
    PickUp,
    PutDown,
    Say,
    Work,
    to_ticks,
)
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.scenario import CARRY
from teamcollab.studies.tutorial.general.deeds import Deed
from teamcollab.studies.tutorial.general.floor import HALL_NORTH, HELPERS_POST
from teamcollab.studies.tutorial.general.ground import Ground
from teamcollab.world.bodies import Thing

_CALLS_FOR_HELP = (cnl.NeedHelp, cnl.NeedHelpTo)
_ORDERS = (cnl.NeedSomeone, cnl.Do, cnl.Fetch, cnl.Collect)
_REMINDER_S = 25
_BESIDE_M = 1.2
_SLACK_M = 0.8


class Puppet(Controller):
    """Holds the seat of a tutorial's helper, which the tutorial itself drives."""

    def act(self, observation: Observation) -> list[Action]:
        return []


@dataclass(slots=True)
class Errand:
    thing: Thing
    deed: Deed
    is_joint: bool
    """It is done only with the newcomer close by."""
    remind_at: int = 0

    @property
    def is_open(self) -> bool:
        return self.thing.is_present and self.thing.kind == self.deed.kind


class Helper:
    def __init__(self, ground: Ground, *, is_deaf: bool) -> None:
        self.errand: Errand | None = None
        self.is_escorting = False
        self._ground = ground
        self._is_deaf = is_deaf
        """The newcomer cannot speak, so it comes unasked."""
        self._to_say: list[cnl.Message] = [cnl.Hello()]
        self._heading_for: Point | None = None

    def hear(self, message: cnl.Message) -> Deed | None:
        """Returns the deed that it was asked about."""
        if isinstance(message, cnl.Hello):
            self._to_say = [cnl.Hello()]
        if not isinstance(message, _CALLS_FOR_HELP + _ORDERS):
            return None
        if (meant := self._meant(message)) is None:
            self._to_say = [cnl.No()]
            return None
        thing, deed = meant
        if deed.is_mine and (isinstance(message, _CALLS_FOR_HELP) or not deed.is_theirs):
            self.is_escorting, self._to_say = True, [cnl.OfferHelp(thing.number)]
            self.errand = self.errand if self._ground.helper.load else None
        elif self._ground.helper.load or thing.status != "resting":
            self._to_say = [cnl.Wait()]
        else:
            self.is_escorting, self.errand = False, Errand(thing, deed, deed.takes_two)
            is_load = deed.verb == CARRY
            will = (
                cnl.Status("collecting", thing.number)
                if is_load
                else cnl.WillDo(deed.verb, thing.number)
            )
            self._to_say = [will]
        return deed

    def ask_again(self) -> None:
        """Without nudges, nothing else shows that the newcomer's words were not understood."""
        self._to_say = [cnl.SayAgain()]

    def finish(self, number: int) -> None:
        """A job may leave its thing as it was, so that it does not look done."""
        if self.errand and self.errand.thing.number == number:
            self.errand = None

    def hush(self) -> None:
        self._to_say = []

    def need_help(self, deed: Deed) -> None:
        """Begin the lesson in helping, once the newcomer's hands are free."""
        ground = self._ground
        if self.errand and self.errand.deed == deed:
            self.errand.is_joint = True
        is_busy = self.errand or ground.newcomer.load or ground.newcomer.job
        if not is_busy and (thing := ground.handiest(ground.in_play(deed.kind))):
            self.is_escorting, self.errand = False, Errand(thing, deed, is_joint=True)

    def review(self) -> None:
        """Give up an errand that is done, or whose thing the newcomer has taken away."""
        ground, errand = self._ground, self.errand
        if errand is None:
            return
        is_lost = errand.thing is ground.newcomer.load or errand.thing not in ground.in_play()
        if is_lost or not errand.is_open:
            self.errand = None

    def act(self) -> list[Action]:
        ground = self._ground
        if self.errand:
            actions = self._run(self.errand)
        elif self.is_escorting or (self._is_deaf and self._is_wanted()):
            actions = self._go(self._beside_the_newcomer())
        else:
            actions = self._go(HELPERS_POST)
        said, self._to_say = self._to_say, []
        if said and ground.rules.codec != "silent":
            actions.append(Say(language_for(ground.rules).render(said[-1])))
        return actions

    def _meant(self, message: cnl.Message) -> tuple[Thing, Deed] | None:
        ground = self._ground
        number, what = getattr(message, "object", None), getattr(message, "what", None)
        verb = (
            CARRY
            if isinstance(message, cnl.Fetch | cnl.Collect)
            else getattr(message, "verb", None)
        )
        fitting = {
            thing: deed
            for thing in ground.in_play()
            if number in (None, thing.number) and what in (None, *ground.rules.lineage(thing.kind))
            for deed in sorted(ground.deeds(thing), key=lambda each: each.is_joint)
            if verb in (None, deed.verb)
        }
        thing = ground.newcomer.load if ground.newcomer.load in fitting else None
        thing = thing or min(
            fitting, key=lambda each: dist(ground.newcomer.position, each.position), default=None
        )
        return (thing, fitting[thing]) if thing else None

    def _is_wanted(self) -> bool:
        ground = self._ground
        near = [t for t in ground.in_play() if ground.world.can_reach(ground.newcomer, t)]
        things = [ground.newcomer.load] if ground.newcomer.load else near
        return any(d.is_mine and d.is_joint for thing in things for d in ground.deeds(thing))

    def _run(self, errand: Errand) -> list[Action]:
        ground, thing, verb = self._ground, errand.thing, errand.deed.verb
        me, rules = ground.helper, ground.rules
        is_near = ground.are_together and ground.gap < rules.strength_radius - _SLACK_M
        must_wait = errand.is_joint and not is_near
        if errand.is_joint and not (me.load or me.job) and ground.world.tick >= errand.remind_at:
            errand.remind_at = ground.world.tick + to_ticks(_REMINDER_S)
            number = thing.number
            self._to_say = [
                cnl.NeedHelp(number, 1) if verb == CARRY else cnl.NeedHelpTo(verb, number)
            ]
        if me.handling:
            return []
        if me.load:
            if must_wait:
                return self._stop()
            destination = ground.destination(me.load)
            is_there = rules.is_in(destination, *me.position)
            return [PutDown()] if is_there else self._go(rules.centre_of(destination))
        if not ground.world.can_reach(me, thing):
            x, y = thing.position
            return self._go((x, y - 0.6) if thing.door else (x, y))
        if must_wait:
            return self._stop()
        return [PickUp(thing.number) if verb == CARRY else Work(thing.number, verb)]

    def _beside_the_newcomer(self) -> Point:
        """To one side of the way that they are going, or are likely to, so as not to block it."""
        ground = self._ground
        x, y = ground.newcomer.position
        load = ground.newcomer.load
        likely = ground.rules.centre_of(ground.destination(load) if load else None)
        to_x, to_y = ground.world.ground.destination(ground.newcomer) or likely
        if (length := hypot(to_x - x, to_y - y)) < 0.1:
            to_x, to_y, length = x, y + 1, 1
        across = (y - to_y) / length * _BESIDE_M, (to_x - x) / length * _BESIDE_M
        sides = [(x + sign * across[0], y + sign * across[1]) for sign in (1, -1)]
        in_hall = [(min(max(a, -9.5), 9.5), min(max(b, -5.5), HALL_NORTH - 0.5)) for a, b in sides]
        roomy = [side for side in in_hall if dist(side, (x, y)) > _BESIDE_M / 2 + 0.2] or in_hall
        return min(roomy, key=lambda side: dist(side, ground.helper.position))

    def _go(self, point: Point) -> list[Action]:
        ground = self._ground
        is_under_way = ground.world.ground.destination(ground.helper) is not None
        is_same = self._heading_for is not None and dist(self._heading_for, point) < 0.4
        # A spot that it could not reach is tried again only once a second.
        is_resting = ground.world.tick % to_ticks(1) >= 4
        if dist(ground.helper.position, point) < 0.4 or (is_same and (is_under_way or is_resting)):
            return []
        self._heading_for = point
        return [GoTo(*point, around_robots=True)]

    def _stop(self) -> list[Action]:
        was_going, self._heading_for = self._heading_for, None
        return [STOP] if was_going else []
