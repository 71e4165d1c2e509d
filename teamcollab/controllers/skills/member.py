"""A good teammate with no plan of its own. A strategy adds the plan, in `next_job`.

A robot first finishes its carry, then keeps a promise to help, then obeys an order, and only then
follows the plan.
"""

from abc import abstractmethod
from collections import deque
from functools import partial
from random import Random
from typing import Annotated, Any, ClassVar

from pydantic import Field

from teamcollab import cnl
from teamcollab.cnl.commlang import Composition
from teamcollab.controllers.base import Controller
from teamcollab.controllers.skills import errands
from teamcollab.controllers.skills.knowledge.beliefs import Beliefs, Fusion
from teamcollab.controllers.skills.knowledge.memory import UNLIMITED
from teamcollab.controllers.skills.knowledge.recollection import LimitedBeliefs
from teamcollab.controllers.skills.limits import as_it_is_for
from teamcollab.controllers.skills.mind import Job, Mind, Steps
from teamcollab.controllers.skills.movement.step_check import StepCheck
from teamcollab.controllers.skills.squads.carrying import carry
from teamcollab.controllers.skills.squads.helping import Helping
from teamcollab.controllers.skills.squads.lifting import collect
from teamcollab.controllers.skills.talk import reasons
from teamcollab.controllers.skills.talk.conversation import Conversation
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    Action,
    Finish,
    Heard,
    Observation,
    PublicScenario,
    Settings,
    Unloaded,
    Voted,
    to_ticks,
)
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.scenario import Number, Whole
from teamcollab.protocol.user_input.settings import LOWER_CASE

# Speech older than this, as after a hand-over, is learned from but not answered.
STALE_TICKS = 10 * TICKS_PER_SECOND
_TRIES = 2


class Member(Controller):
    class Options(Settings):
        fusion: Annotated[Fusion, LOWER_CASE] = "highest"
        """How readings combine: the most confident one alone, or all by Bayes' rule."""
        threshold: Number = Field(default=0.5, ge=0, le=1)
        """The least probability of danger at which an object is collected."""
        reply_delay_s: Number = Field(default=0, ge=0, le=30)
        """Seconds between hearing a request or a question and acting on it."""
        composition: Annotated[Composition, LOWER_CASE] = "weighted"
        """How a narrow radio's utterance is filled: by weight, evenly, or with places only."""
        memory: Whole | None = Field(default=None, ge=1, le=UNLIMITED)
        """The size of the working memory that evidence sits behind; null forgets nothing."""
        warrants: bool = False
        """Whether a call for help says how likely its object is to be dangerous."""
        consequences: bool = False
        """Whether to say what each finished job comes to."""

    beliefs_class: ClassVar[type[Beliefs]] = Beliefs

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        own = as_it_is_for(robot, scenario)
        self.mind = Mind(robot, own, self._new_beliefs(), rng, options.composition)
        self.mind.gives_warrants = options.warrants
        self.picture = self.mind.picture
        self.index = scenario.robot_names.index(robot)
        self.role = scenario.team[self.index].role
        self.helping = Helping(self.mind)
        self._step_check = StepCheck(self.picture, self.mind.travel, rng, self.period)
        self.conversation = Conversation(self)
        self.order: Job | None = None
        self.job: Job | None = None
        self.paused_until = NEVER
        self._load: Job | None = None
        self._inbox: deque[Heard] = deque()
        self._voted_at = NEVER
        self._has_said_finished = False
        self._next_glance = (0.0, 0.0), 0.0

    @abstractmethod
    def next_job(self) -> Job:
        """What to do now that there is nothing else to do."""

    def think(self) -> None:
        """Called on every turn, whatever the robot is doing."""

    def hear(self, speaker: str, message: cnl.Message) -> None:
        """Called for each message in earshot, after the standard response."""

    def declines(self, caller: str, number: int | None) -> cnl.RefusalReason | None:
        """Why the strategy would not leave its work to help, if it would not."""
        return None

    def wants_reading(self, number: int) -> bool:
        """Whether to sense an object that happens to be in range."""
        return True

    def act(self, observation: Observation) -> list[Action]:
        mind = self.mind
        mind.actions = []
        self.picture.update(observation.state)
        for event in map(mind.absorb, observation.events):
            if isinstance(event, Heard) and self.picture.tick - event.tick < STALE_TICKS:
                self._inbox.append(event)
            elif isinstance(event, Voted):
                self.conversation.see_vote(event)
            elif isinstance(event, Unloaded) and event.fell and not event.collected and self._load:
                mind.say(cnl.Dropped(event.object))
        mind.forget_bars()
        self._listen()
        self.think()
        self._work()
        self._sense_in_passing()
        self._vote()
        mind.share_news()
        moves = self._step_check.moves(mind.teammates.squad(self.robot) if self._load else ())
        return [*moves, *mind.actions, *mind.outbox.flush(self.picture.tick)]

    @property
    def current(self) -> Job:
        """The work in hand."""
        escort, steps = self.helping.escort, self.helping.steps
        if self._load:
            return self._load
        if escort and steps:
            number = escort.number
            return Job(steps, cnl.Status("helping" if number else "waiting", number), "asked")
        return self.order or self.job or self.waiting()

    @property
    def is_keeping_up(self) -> bool:
        """Whether it is walking after a teammate, who sets the speed."""
        return self.helping.escort is not None

    def is_suspect(self, number: int) -> bool:
        """Whether an object seems dangerous enough to collect."""
        beliefs = self.mind.beliefs
        return beliefs.knows_of(number) and beliefs.danger(number) >= self.options.threshold

    def suspects(self) -> list[int]:
        """The objects to collect that nobody is fetching and that have not proved impossible."""
        return [n for n in self.picture.resting if self.is_suspect(n) and self._is_open(n)]

    def collecting(self, number: int) -> Job:
        def is_wanted() -> bool:
            # An intention outlasts the memory of its reasons.
            has_reason = self.is_suspect(number) or not self.mind.beliefs.knows_of(number)
            return has_reason and not self.mind.is_left(number)

        steps = collect(self.mind, number, is_wanted)
        return Job(steps, cnl.Status("collecting", number), "likely_dangerous")

    def waiting(self, reason: cnl.ExplainReason = "nothing_left") -> Job:
        return Job(errands.wait(self.mind, 1), cnl.Status("waiting"), reason)

    def meeting(self) -> Job:
        """Go to the meeting place and pass on the news; or wait, if already there."""
        if errands.is_at_meeting_place(self.mind):
            return self.waiting()
        return Job(self._meet(), cnl.Status("meeting"), "nothing_left")

    def finishing(self) -> Job:
        """Vote to finish once the news has been pooled, and stay on hand to help."""
        has_nothing_to_add = self.picture.me.voted or self.conversation.told_to_finish
        if not (has_nothing_to_add or errands.is_at_meeting_place(self.mind)):
            return Job(self._meet_and_finish(), cnl.Status("meeting"), "nothing_left")
        return Job(self._stand_by(), cnl.Status("finished"), "nothing_left")

    def _new_beliefs(self) -> Beliefs:
        options, prior = self.options, self.scenario.danger_probability
        if options.memory is None:
            return self.beliefs_class(options.fusion, prior)
        if self.beliefs_class is not Beliefs:
            raise ValueError("the option `memory` would replace this controller's beliefs_class")
        return LimitedBeliefs(options.fusion, prior, options.memory, self.rng, self.counts)

    def _meet(self) -> Steps:
        yield from errands.go_to_meeting_place(self.mind)
        yield from errands.tell_news(self.mind)

    def _meet_and_finish(self) -> Steps:
        yield from self._meet()
        if not errands.is_at_meeting_place(self.mind) and self.job:
            self.job.status = cnl.Status("finished")
            yield from errands.wait(self.mind, 1)

    def _stand_by(self) -> Steps:
        yield from errands.wait(self.mind, 1)
        yield from errands.go_to_meeting_place(self.mind)

    def _is_open(self, number: int) -> bool:
        mind = self.mind
        if mind.teammates.claimant(number) or mind.is_left(number):
            return False
        failures = mind.failures.get(number, ())
        last = max(failures, default=NEVER)
        rested = self.picture.tick - last > self.picture.ticks_for(metres=20, seconds=20)
        able = 1 + sum(map(mind.teammates.is_reliable, mind.teammates.mates))
        return rested and len(failures) < _TRIES and mind.weight(number) <= able

    def _listen(self) -> None:
        heard_by = self.picture.tick - to_ticks(self.options.reply_delay_s)
        while self._inbox and self._inbox[0].tick <= heard_by:
            event = self._inbox.popleft()
            for message in event.messages:
                if message.to or not isinstance(message, cnl.Reading):
                    self.conversation.respond(event.sender, message, event.tick)
                    self.hear(event.sender, message)
        self.mind.turns.run()
        helping = self.helping
        for call in helping.due_calls() if helping.has_calls else ():
            caller, number = call.caller, call.number
            reason = helping.objection(caller, number) or self.declines(caller, number)
            if self.options.memory and not reason:
                reason = reasons.doubt(self.mind, number, self.options.threshold)
            if reason:
                helping.refuse(call, reason)
            else:
                self.join(caller, number)
        bearing = self.picture.me.carrying or (helping.escort and helping.escort.is_bearing)
        if not bearing and (need := helping.carrier_in_need()):
            self.join(*need)

    def join(self, carrier: str, number: int | None) -> None:
        self.helping.join(carrier, number)
        self.job = None
        self.resume()

    def resume(self) -> None:
        """End any wait."""
        self.paused_until = self.mind.halted_until = NEVER

    def _work(self) -> None:
        load = self.picture.me.carrying
        if load is None:
            self._close(self._load)
            self._load = None
        elif self._load is None:
            reason = self.current.reason if self.order else "likely_dangerous"
            steps = carry(self.mind, load, partial(self._should_deliver, load))
            self._load = Job(steps, cnl.Status("collecting", load), reason)
        escort = self.helping.escort
        is_paused = self.picture.tick < self.paused_until
        # A carrier and its escorts halt by themselves, as they must still mind the load.
        is_paused |= self.picture.tick < self.mind.halted_until and not (self._load or escort)
        # Or it would walk out of range before its turn to be heard had come.
        is_paused |= self.mind.narrow is not None and self.mind.narrow.owes_a_yes
        if is_paused and not (escort and escort.is_bearing):
            return
        if self._load:
            if _is_done(self._load.steps):
                self._load = None
            return
        if self.helping.steps:
            if not _is_done(self.helping.steps):
                return
            self.helping.leave()
        if self.order:
            if not _is_done(self.order.steps):
                return
            self._close(self.order)
            self.order = None
        if self.job is None or _is_done(self.job.steps):
            self._close(self.job)
            if call := self.helping.call_put_off():
                self.join(call.caller, call.number)
                return
            self.job = self.finishing() if self.conversation.told_to_finish else self.next_job()
            next(self.job.steps, None)

    def _should_deliver(self, load: int) -> bool:
        order = self.order
        return order is None or order.status.object != load or order.is_sound()

    def _close(self, job: Job | None) -> None:
        # Fetching ends as the load is lifted, so only the carrying has a consequence.
        is_fetching = job and job is not self._load and job.status.activity == "collecting"
        if job and self.options.consequences and not is_fetching:
            self.mind.say(*reasons.consequences(self.mind, job.status, self.suspects()))

    def _sense_in_passing(self) -> None:
        """Sense any new object in range. Looks again only after moving far enough to matter."""
        mind, picture = self.mind, self.picture
        place, clearance = self._next_glance
        if picture.distance_to(place) < clearance:
            return
        clearance, radius = 1.0, self.scenario.sensing_radius
        for number, point in picture.resting.items():
            if (
                number not in mind.sensed
                and (gap := picture.distance_to(point) - radius) < clearance
            ):
                clearance = gap
                if gap < 0 and mind.can_sense(point) and self.wants_reading(number):
                    mind.sense()
        self._next_glance = picture.here, max(clearance, 0.1)

    def _vote(self) -> None:
        if self.job is None and self.order is None:
            return
        is_done = (
            self.order is None and self.job is not None and self.job.status.activity == "finished"
        )
        tick = self.picture.tick
        if is_done != self.picture.me.voted and tick - self._voted_at >= TICKS_PER_SECOND:
            self._voted_at = tick
            self.mind.actions.append(Finish(vote=is_done))
            if is_done and not self._has_said_finished:
                self._has_said_finished = True
                self.mind.say(cnl.Status("finished"))


def _is_done(steps: Steps) -> bool:
    """Give a skill its turn."""
    return next(steps, True) is True
