"""Whole games of `partner` on the hazards task, and what is measured in them."""

from dataclasses import dataclass
from math import dist

from teamcollab import cnl
from teamcollab.protocol import TICKS_PER_SECOND, Result, Seat, Sensed, Unloaded
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.transcripts import Transcript

COIN = {
    "benign_accuracy": 0.5,
    "dangerous_accuracy": 0.5,
    "stated_benign_accuracy": 0.97,
    "stated_dangerous_accuracy": 0.97,
}
_STEP_M = 0.5


@dataclass
class Game:
    """`odd` is the seat that is not like the others. It moves round the table with the seed."""

    session: Session
    result: Result
    transcript: Transcript
    odd: str
    longest_stand_s: float
    """The longest that a partner stood on one spot before it voted, with no load on its way."""

    @property
    def first_offer_s(self):
        """When the odd seat first heard a share proposed, or its own choice agreed to."""
        ticks = (
            event.tick
            for name, event in self.transcript.said
            if name != self.odd and self.odd in event.heard_by
            for message in event.messages
            if isinstance(message, cnl.SenseRoom) and message.to == self.odd
        )
        return min(ticks, default=float("inf")) / TICKS_PER_SECOND

    def readings(self, robots):
        logs = [(name, self.session.logs[name]) for name in robots]
        sensed = [(name, e) for name, log in logs for e in log if isinstance(e, Sensed)]
        return len({(name, each.object) for name, event in sensed for each in event.readings})

    def deliveries(self, robots):
        events = (event for name in robots for event in self.session.logs[name])
        return sum(isinstance(event, Unloaded) and event.collected for event in events)


def play(seed, beside="partner", scenario="paper", options=None, coin=False, **settings):
    """A `human` seat does nothing and never votes, so that game stops when all the others have."""
    names = load_scenario(scenario, settings).robot_names
    odd = names[seed % len(names)]
    if coin:
        settings |= {"feedback": "on_collect", "scripted_robots": {odd: COIN}}
    partner = {"controller": "partner", "options": options or {}}
    holders = [beside if name == odd and beside != "partner" else partner for name in names]
    seats = [Seat.model_validate(holder) for holder in holders]
    session = Session(load_scenario(scenario, settings), str(seed), seats)
    transcript = Transcript(session)
    partners = [
        r for r, holder in zip(session.world.robots, holders, strict=True) if holder is partner
    ]
    stands, longest = {robot.name: (robot.position, 0) for robot in partners}, 0
    while not session.finished:
        session.step()
        if session.tick % TICKS_PER_SECOND or session.finished:
            continue
        is_carrying = any(robot.load for robot in partners)
        for robot in partners:
            if is_carrying or robot.voted or dist(robot.position, stands[robot.name][0]) > _STEP_M:
                stands[robot.name] = robot.position, session.tick
            longest = max(longest, session.tick - stands[robot.name][1])
        if beside == "human" and all(robot.voted for robot in partners):
            session.stop()
    assert not session.errors, seed
    return Game(session, session.result(), transcript, odd, longest / TICKS_PER_SECOND)
