"""Everything that the partner's skills share: what it knows, its radio and its wheels."""

from collections import Counter
from collections.abc import Sequence
from math import dist
from random import Random
from typing import NamedTuple

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Aim, Assist, Choice, Rank, Rest, Tackle
from teamcollab.controllers.partner.knowing.intentions import Intentions
from teamcollab.controllers.partner.knowing.shares import Part, Shares
from teamcollab.controllers.partner.knowing.survey import Survey
from teamcollab.controllers.partner.knowing.team import Call, Claim, Team
from teamcollab.controllers.partner.knowing.things import Things
from teamcollab.controllers.partner.knowing.trust import Trust
from teamcollab.controllers.partner.legs import Legs
from teamcollab.controllers.partner.options import Options
from teamcollab.controllers.partner.radio.news import News
from teamcollab.controllers.partner.radio.voice import Voice
from teamcollab.physics import Point
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    Action,
    Arrived,
    DoorSeen,
    Event,
    Happened,
    Heard,
    ObjectSeen,
    OwnStatus,
    Progress,
    PublicScenario,
    Refused,
    Said,
    State,
    Unloaded,
    Voted,
    Worked,
    to_ticks,
)
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.scenario import Effort

_LONGEST_REST_S = 40


class Wish(NamedTuple):
    """Work that a teammate has asked for. With no verb, it is to look at the thing."""

    asker: str
    tick: int
    verb: str | None
    number: int | None = None
    what: str | None = None
    room: int | None = None


class Mind:
    me: OwnStatus
    here: Point

    def __init__(
        self,
        robot: str,
        scenario: PublicScenario,
        rng: Random,
        crew: Sequence[str],
        options: Options | None = None,
    ) -> None:
        """With no `options`, it takes every teammate at its word."""
        self.robot, self.rules, self.rng = robot, scenario, rng
        self.is_alone = len(crew) == 1
        self.speed = scenario.speed_of(robot)
        self.things = Things(robot, scenario, crew)
        self.floor = self.things.layout.floor
        self.survey = Survey(scenario, robot)
        self.team = Team(robot, scenario.robot_names)
        trusting = (options.trust_level, options.learns_trust) if options else (1, False)
        self.trust = Trust(self.things, self.team.mates, *trusting)
        self.shares = Shares(self.things)
        self.intentions = Intentions(self.things, self.survey, self.team)
        self.voice = Voice(scenario)
        self.news = News(self.things, self.voice, self.team.mates)
        self.legs = Legs(scenario, robot, self.floor, self.team, rng)
        self.tick = 0
        self.actions: list[Action] = []
        self.choice = Choice(Rank.IDLE, 0, Rest())
        self.has_news = True
        """Whether anything has happened that may change the choice."""
        self.order: tuple[Aim, int] | None = None
        """What it has been told to do, and until when."""
        self.wishes: list[Wish] = []
        self.vetoed: set[int] = set()
        self.held_until = NEVER
        self.to_set_down: int | None = None
        """Its load, if it has been told to put that down."""
        self.disputed: dict[int, str] = {}
        """The things that it is said to be wrong about, and by whom."""
        self.escorts: set[str] = set()
        """Those whom it has told to follow, and not yet let go."""
        self.jobs_done: dict[int, str] = {}
        self.keeps_shares = False
        """Whether work that it suggests to a teammate is then left to them."""
        self.offers_choices = False
        """Whether it puts it as a choice, where help would only make the work faster."""
        self.gives_reasons = options is None or options.explains == "usual"
        """Whether it words its own reasons. At a set level of `explains`, they are added for it."""
        self.unanswered = 0
        """How many of its calls in a row have brought nobody."""
        self.next_call = NEVER
        self.quiet_until = NEVER
        """Until when it asks for nothing more, so that a teammate has one thing to answer."""
        self.busy_at = 0
        """When it last had real work."""
        self.last_call: Call | None = None
        """The last that lapsed."""
        self.order_moved_at = 0
        """When the list of what is wanted last changed."""
        self.searched: list[int] = []
        self.rooms_asked: set[int] = set()
        self.is_clearing = False
        """Whether its load was lifted to get it out of a doorway."""
        self.is_settling = False
        """Whether it has given up on its teammates, and takes what it can get alone."""
        self.objected_at = NEVER
        """When the task last refused it a job for a reason of its own, such as an empty tank."""
        self.is_asked_to_finish = False
        self.tried: set[Aim] = set()
        self.failures: Counter[Aim] = Counter()
        self.repeats: Counter[Aim] = Counter()
        """How often it has done each job that leaves its thing as it was."""
        self.doors_seen_open = {door.name for door in scenario.map.doors if door.open}
        self.full_until: dict[int, int] = {}
        self._rests: dict[Aim, int] = {}
        self._looked_from: Point | None = None

    def after(self, seconds: float, metres: float = 0) -> int:
        return self.tick + to_ticks(seconds + metres / self.speed)

    def since(self, tick: int) -> float:
        return (self.tick - tick) / TICKS_PER_SECOND

    def give_up(self, aim: Aim) -> None:
        """Leave something for a while, and for longer each time."""
        self.failures[aim] += 1
        self.rest_from(aim, min(3 * 2 ** min(self.failures[aim], 9), _LONGEST_REST_S))

    def rest_from(self, aim: Aim, seconds: float) -> None:
        self._rests[aim] = self.after(seconds)

    def forgive(self, aim: Aim) -> None:
        self._rests.pop(aim, None)

    def leave(self, old: Aim, new: Aim) -> None:
        """Take back what was promised for one aim, unless the next is about the same thing."""
        number = getattr(old, "number", None)
        if old == new or (number and number == getattr(new, "number", None)):
            return
        self.team.claims.pop(self.robot, None)
        self._dismiss_escorts()
        for call in self.team.calls.values():
            is_same_mate = isinstance(new, Assist) and new.mate == call.caller
            if not is_same_mate and call.offers.pop(self.robot, None) is not None:
                call.has_yes = False
                if not self.is_manned(call):
                    self.voice.say(cnl.Refuse("busy", call.number, to=call.caller))
        if self.call and (self.call.is_optional or self.call.number not in self.things.resting):
            self.voice.say(cnl.CancelHelp(self.team.calls.pop(self.robot).number))

    def _dismiss_escorts(self) -> None:
        for name in sorted(self.escorts):
            self.voice.say(cnl.Thanks(to=name), cnl.Release(to=name))
        self.escorts.clear()

    def is_manned(self, call: Call) -> bool:
        """Whether enough robots have promised to come."""
        effort = self.things.effort(call.number or 0, call.verb or "")
        if effort is None or not call.offers:
            return len(call.offers) >= call.count
        return not self.rules.shortfall(effort, call.caller, call.offers)

    @property
    def is_in_touch(self) -> bool:
        """Whether the whole team can tell this robot all that it does."""
        return self.rules.codec == "english" and len(self.me.hearers) == len(self.team.mates)

    def is_resting_from(self, aim: Aim) -> bool:
        return bool(self._rests) and self._rests.get(aim, NEVER) > self.tick

    def claim(self, claim: Claim, message: cnl.Message | None) -> None:
        old = self.team.claims.get(self.robot)
        if old is None or old[1:] != claim[1:]:
            self.team.claims[self.robot] = claim
            if message:
                self.voice.say(message, unless_within_s=40 if claim.room else 5)

    @property
    def call(self) -> Call | None:
        return self.team.calls.get(self.robot)

    def helpers(self, margin: float = 0.05) -> list[str]:
        """The teammates in view who are lending their strength."""
        near = self.team.near(self.here, self.rules.strength_radius - margin)
        return [name for name in near if self.floor.sees(self.here, self.team.places[name][0])]

    def can(self, effort: Effort, helpers: list[str] | tuple[str, ...] = ()) -> bool:
        return not self.rules.shortfall(effort, self.robot, helpers)

    def update(self, state: State, events: list[Event]) -> None:
        self.tick, self.me, self.here = state.tick, state.me, (state.me.x, state.me.y)
        self.actions = []
        call = self.call
        self.has_news |= self.team.see(state.tick, state.robots)
        if call and not self.call:
            self.unanswered, self.last_call = self.unanswered + 1, call
            self.next_call = max(self.next_call, self.after(min(15 * (self.unanswered - 1), 75)))
        for event in events:
            self._absorb(event)
        has_moved = self._looked_from is None or dist(self.here, self._looked_from) > 0.3
        if events or has_moved or self.survey.has_finished_any:
            self._look_around()

    def _look_around(self) -> None:
        self._looked_from = self.here
        for number in self.things.look_around(self.here):
            self.news.add(number)
            self.has_news = True
        self.trust.judge_reports(self.tick)
        self.survey.look(self.here)
        for patch, was_fresh in self.survey.take_finished():
            self.has_news = True
            if patch.room and self.survey.has_searched(patch.room):
                self.searched.append(patch.room)
                self.trust.note_searched(patch.room, self.tick)
                if patch.room in self.rooms_asked:
                    self.rooms_asked.remove(patch.room)
                    self.voice.say(cnl.Done(room=patch.room))
                elif was_fresh:
                    self.news.add(cnl.Done(room=patch.room))

    def _absorb(self, event: Event) -> None:
        things = self.things
        match event:
            case ObjectSeen():
                self._see(event)
            case Arrived():
                self.legs.note_end(event.tick, failed=False)
                return
            case Said():
                self.news.note_told(event.messages, event.heard_by)
                for message in event.messages:
                    if isinstance(message, cnl.Done) and message.room:
                        self.survey.take_as_searched(message.room)
                    elif isinstance(message, cnl.Yes | cnl.OfferHelp):
                        self._date_offer(message.to, event.tick)
                return
            case Heard():
                self.news.note_told(event.messages, (event.sender, *self._surely_heard(event)))
            case Refused(code="no_route" | "blocked"):
                self.legs.note_end(event.tick, failed=True)
                if event.code == "blocked" and self.since(event.tick) < 1:
                    things.note_bar(self.here, event.object)
            case Refused(code="room_full") if self.since(event.tick) < 1:
                self._wait_outside()
            case Refused(code="task"):
                self.objected_at = event.tick
            case DoorSeen(open=True):
                self.doors_seen_open.add(event.door)
            case Happened():
                self._doubt_closed_doors()
            case Voted():
                (self.team.voters.add if event.vote else self.team.voters.discard)(event.robot)
            case Worked(done=True):
                self._end_work(event.object)
                if event.robot == self.robot:
                    self._note_own_job(event)
            case Unloaded(collected=False):
                self.to_set_down = None
                self.voice.say(*([cnl.Dropped(event.object)] if event.fell else []))
            case Unloaded():
                self.to_set_down = None
                self.trust.own_deliveries += 1
                self._dismiss_escorts()
                self._end_work(event.object)
                if self.rules.feedback != "on_collect" and self.rules.view_radius:
                    self.news.add(cnl.Collected(event.object))
            case Progress(object=int(number)):
                self._end_work(number)
        if isinstance(event, Progress) and event.wanted not in (None, things.wanted):
            self.order_moved_at = event.tick
        if not isinstance(event, ObjectSeen):
            things.take(event)
        self.has_news = True

    def _see(self, event: ObjectSeen) -> None:
        things, number = self.things, event.object
        before = things.resting.get(number), things.kinds.get(number)
        holder, last = things.carrier(number), things.seen.get(number)
        if last and last.kind and last.kind not in self.rules.lineage(event.kind):
            self.news.outdate(number)
        is_unheard_of = number not in things.status and number not in things.kinds
        things.see(event)
        if is_unheard_of and event.status == "resting" and things.matters(number):
            room = None if event.door else things.room_of(number)
            self.trust.judge_room(room, is_clear=False)
        if event.status in ("collected", "gone"):
            self._end_work(number)
        elif event.status == "resting" and holder in (None, self.robot):
            is_moved = before[0] is None or dist(before[0], (event.x, event.y)) > 0.5
            if is_moved or before[1] != things.kinds.get(number):
                self.news.add(number)

    def _date_offer(self, caller: str | None, tick: int) -> None:
        """An offer counts from when it went on the air, so that all agree on whose came first."""
        call = self.team.calls.get(caller or "")
        if call and self.since(call.offers.get(self.robot, NEVER)) < 2:
            call.offers[self.robot] = tick

    def _note_own_job(self, event: Worked) -> None:
        self.jobs_done[event.object] = event.verb
        self.failures.pop(Tackle(event.object, event.verb), None)
        self.tried.add(Tackle(event.object, event.verb))
        if event.verb in self.things.recipes.upkeep.get(
            self.things.kinds.get(event.object, ""), ()
        ):
            self.objected_at = NEVER
            self._rests.clear()
            self.repeats[Tackle(event.object, event.verb)] += 1
        else:
            self.news.add(cnl.Did(event.verb, event.object))

    def _end_work(self, number: int) -> None:
        if self.call and self.call.number == number:
            if self.call.is_optional and not (self.call.offers or self.call.replied):
                self.unanswered += 1
                self.next_call = self.after(min(30 * self.unanswered, 120))
            else:
                self.unanswered = 0
        self.note_done(number)

    def note_done(self, number: int) -> None:
        self.team.forget(number)
        self.trust.note_done(number)
        self.shares.pop(Part(number=number), None)
        self.wishes = [wish for wish in self.wishes if wish.number != number]

    def _doubt_closed_doors(self) -> None:
        """An event may have opened one out of sight, and perhaps not for long: go and try."""
        things = self.things
        for name, door in things.layout.doors.items():
            if door.opens_for is None and not things.is_in_view(self.here, door.centre):
                things.open_doors[name] = True

    def _surely_heard(self, event: Heard) -> tuple[str, ...]:
        is_to_all = self.rules.radio_of(event.sender) is None and self.rules.hearing == "all"
        return self.team.mates if is_to_all else ()

    def _wait_outside(self) -> None:
        rooms = [(n, room) for n, room in enumerate(self.rules.map.rooms, 1) if room.admits]
        outside = [(n, room) for n, room in rooms if not room.contains(*self.here)] or rooms
        number, _ = min(outside, key=lambda each: dist(self.here, each[1].nearest(*self.here)))
        self.full_until[number] = self.after(5)
        self.legs.back_off(self.me, self.rng.uniform(0.5, 1.5))
