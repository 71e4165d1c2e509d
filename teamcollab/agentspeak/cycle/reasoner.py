"""Giving an agent's events and intentions their turns, on someone else's clock."""

from collections import deque
from collections.abc import Callable
from heapq import heappop

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.cycle.planning import choose_plan, fail, finish_plans
from teamcollab.agentspeak.cycle.steps import take_step
from teamcollab.agentspeak.errors import Failure, Place
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.intentions import Intention
from teamcollab.agentspeak.state.messages import receive

_MOVE_WORK = 20
_POLL_WORK = 3
_BUSY_MS = 10_000


class Reasoner:
    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self._rested_ms = 0.0
        self._latest: Place | None = None
        self._polled: int | None = None

    def run(self, now_ms: float, ticks: int = 1) -> None:
        """Reason until there is nothing to do, or the allowance for `ticks` is spent."""
        agent = self.agent
        agent.now_ms, self._polled = now_ms, None
        agent.refuel()
        agent.credit = min(agent.credit + ticks * limits.TICK_WORK, limits.CYCLE_WORK)
        while agent.credit > 0:
            self._take_in()
            if self._polled != agent.beliefs.version + agent.wakings:
                self._poll()
            handled = self._handle_event()
            if not (self._take_step() or handled or agent.mailbox):
                self._rested_ms = now_ms
                break
        if now_ms - self._rested_ms > _BUSY_MS and agent.is_overdrawn:
            self._rested_ms = now_ms
            agent.host.warn(self._latest, "the agent never rests; does a loop here need a .wait?")
        if agent.unaudited > limits.STORED_PARTS // 4:
            self._audit()

    def _take_in(self) -> None:
        """The agent's messages to itself, and the events whose time has come."""
        agent = self.agent
        while agent.mailbox or (agent.scheduled and agent.scheduled[0].due_ms <= agent.now_ms):
            try:
                if agent.mailbox:
                    receive(agent, agent.name, *agent.mailbox.popleft())
                else:
                    agent.signal(heappop(agent.scheduled).event)
            except Failure as failure:
                agent.host.warn(None, f"a message or an event was lost: {failure.message}")
            agent.refuel()

    def _poll(self) -> None:
        agent = self.agent
        self._polled = agent.beliefs.version + agent.wakings
        for intention in tuple(agent.paused):
            # To the back, so that a costly condition cannot keep the others from being asked.
            if agent.credit > 0 and agent.paused.pop(intention, True) is None:
                self._advance(intention, _resume, _POLL_WORK)

    def _handle_event(self) -> bool:
        """A change of belief that no plan takes does not use up the cycle's one event."""
        agent, handled = self.agent, False
        while agent.credit > 0 and (intention := self._next(agent.events)):
            event = intention.event
            if event is None or intention.pause:
                break
            self._advance(intention, choose_plan)
            handled = True
            if intention in agent.intentions or event.sign not in ("+", "-"):
                break
        return handled

    def _take_step(self) -> bool:
        agent = self.agent
        intention = self._next(agent.ready)
        if intention is None or intention.event or intention.pause:
            return False
        agent.current = intention
        self._advance(intention, _step)
        agent.current, self._latest = None, intention.place
        return True

    def _next(self, queue: deque[Intention]) -> Intention | None:
        agent = self.agent
        return agent.atomic or (queue.popleft() if queue else None)

    def _advance(
        self,
        intention: Intention,
        move: Callable[[Agent, Intention], None],
        work: int = _MOVE_WORK,
    ) -> None:
        """Make one move with an intention, then put it where it next belongs."""
        agent = self.agent
        agent.solver.fuel -= work
        agent.place = intention.place
        was_atomic = intention is agent.atomic
        try:
            move(agent, intention)
            # Even a plan with no steps takes a turn, as in Jason.
            if not (
                intention.event or intention.pause or (move is choose_plan and intention.stack)
            ):
                finish_plans(agent, intention)
        except Failure as failure:
            agent.refuel()
            if intention in agent.intentions:
                fail(agent, intention, failure)
        agent.refuel()
        if intention not in agent.intentions:
            return
        if intention.stack and not (intention.event and intention.event.failure):
            intention.atomic = intention.stack[-1].atomic
        if intention.atomic:
            agent.atomic = intention
        elif was_atomic:
            agent.atomic = None
        if intention.pause:
            agent.paused[intention] = None
        elif not intention.atomic:
            (agent.events if intention.event else agent.ready).append(intention)

    def _audit(self) -> None:
        """Drop the largest intentions while they hold too much between them."""
        agent = self.agent
        agent.unaudited = 0
        loads = {i: i.load + sum(frame.load for frame in i.stack) for i in agent.intentions}
        total = sum(loads.values())
        for intention in sorted(loads, key=loads.__getitem__, reverse=True):
            if total <= limits.STORED_PARTS:
                break
            total -= loads[intention]
            agent.host.warn(intention.place, "dropped, as the intentions hold too much data")
            agent.drop(intention, "dropped")


def _resume(agent: Agent, intention: Intention) -> None:
    pause, intention.pause = intention.pause, None
    if pause and not pause.is_over():
        intention.pause = pause


def _step(agent: Agent, intention: Intention) -> None:
    frame = intention.stack[-1]
    if frame.is_spent():
        return
    step = frame.plan.body[frame.next_step]
    frame.next_step += 1
    agent.place = intention.place = step.place
    take_step(agent, intention, frame, step)
    frame.load += agent.work_in_cycle()
