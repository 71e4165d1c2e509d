"""One of our players: what it sees, what it believes, and how it plays on those beliefs."""

from cmath import phase, rect
from math import pi
from random import Random

from teamcollab.experiments.papers.commlang.soccer.pitch import (
    BALL,
    BALL_DECAY,
    GOAL,
    KICK_OFF,
    OURS,
    Pitch,
    station,
)

NEVER = -1000
INTENTION_CYCLES = 5
"""How long a pass is announced for, and a wish for one is remembered."""

_PLAYER_CONFIDENCE, _BALL_CONFIDENCE = 12, 6
_VIEW = pi / 2
_FELT_M = 3
# A shirt's number and the ball's speed are always made out at the first, and never at the second.
_CLEAR_M, _BLURRED_M = 20, 40
_DISTANCE_NOISE, _BEARING_NOISE = 0.05, pi / 360
_SCAN_EVERY = 4
_SHOOTING_M = 22
_RECEIVING_CYCLES = 15


class Footballer:
    def __init__(self, index: int, rng: Random) -> None:
        self.index = index
        self.cycle = 0
        self.places = list(KICK_OFF)
        self.seen_at = [NEVER] * len(KICK_OFF)
        self.ball_velocity, self.velocity_seen_at = 0j, NEVER
        self.owner: int | None = None
        """Who is thought to have the ball, as of `owned_at`."""
        self.owned_at = NEVER
        self.last_pass: tuple[int, int] = NEVER, index
        """When this player last passed, and to whom."""
        self.wanted_by: tuple[int, int] = NEVER, index
        """When a teammate last asked for a pass, and who."""
        self.passed_to_at = NEVER
        self._rng = rng
        self._sweep = 0.0

    @property
    def here(self) -> complex:
        return self.places[self.index]

    def is_confident(self, index: int) -> bool:
        limit = _BALL_CONFIDENCE if index == BALL else _PLAYER_CONFIDENCE
        return self.cycle - self.seen_at[index] <= limit

    def is_recent(self, cycle: int) -> bool:
        return self.cycle - cycle <= _BALL_CONFIDENCE

    def look(self, pitch: Pitch) -> None:
        """Roll the ball on. In two cycles out of three, see a quarter of the way round."""
        self.cycle = pitch.cycle
        self.places[self.index] = pitch.places[self.index]
        self.places[BALL] += self.ball_velocity
        self.ball_velocity *= BALL_DECAY
        if (self.cycle + self.index) % 3:
            self._see(pitch, self._gaze())

    def act(self, pitch: Pitch) -> None:
        ball = self.places[BALL]
        if pitch.can_kick(self.index):
            pitch.kick(self._target())
        elif self.cycle - self.passed_to_at <= _RECEIVING_CYCLES or self._is_nearest():
            pitch.run(self.index, ball + 2 * self.ball_velocity, sprint=True)
        else:
            pitch.run(self.index, station(self.index, ball))

    def has_a_shot(self) -> bool:
        return abs(GOAL - self.here) < _SHOOTING_M

    def _gaze(self) -> complex:
        """At the ball; but now and then, and while it is lost, at the next quarter."""
        is_lost = not self.is_confident(BALL)
        if is_lost or (self.cycle + self.index) % _SCAN_EVERY == 0:
            self._sweep += _VIEW
            return rect(1, phase(self.places[BALL] - self.here) + self._sweep)
        return rect(1, phase(self.places[BALL] - self.here))

    def _see(self, pitch: Pitch, gaze: complex) -> None:
        here, rng = self.here, self._rng
        for index, place in enumerate(pitch.places):
            way = place - here
            distance = abs(way)
            if index == self.index or (distance > _FELT_M and abs(phase(way / gaze)) > _VIEW / 2):
                continue
            is_clear = distance < rng.uniform(_CLEAR_M, _BLURRED_M)
            if is_clear or index == BALL:
                stretch = 1 + rng.uniform(-_DISTANCE_NOISE, _DISTANCE_NOISE)
                blur = rect(stretch, rng.uniform(-_BEARING_NOISE, _BEARING_NOISE))
                self.places[index], self.seen_at[index] = here + way * blur, self.cycle
            if is_clear and index == BALL:
                self.ball_velocity, self.velocity_seen_at = pitch.ball_velocity, self.cycle
        if self.seen_at[BALL] == self.cycle:
            self.owner, self.owned_at = self._nearest(range(BALL)), self.cycle

    def _nearest(self, indices: range) -> int:
        known = [i for i in indices if i == self.index or self.is_confident(i)]
        return min(known, key=lambda index: abs(self.places[index] - self.places[BALL]))

    def _is_nearest(self) -> bool:
        return self.is_confident(BALL) and self._nearest(OURS) == self.index

    def _target(self) -> complex:
        """Shoot; or pass to one who asked, or to one known to be ahead; or dribble."""
        if self.has_a_shot():
            return GOAL
        asked_at, asker = self.wanted_by
        ahead = [
            index
            for index in OURS
            if self.is_confident(index)
            and self.places[index].real > self.here.real + 3
            and abs(self.places[index] - self.here) < 25
        ]
        if self.cycle - asked_at <= INTENTION_CYCLES:
            ahead = [asker]
        if not ahead:
            return self.here + rect(9, phase(GOAL - self.here))
        self.last_pass = self.cycle, self._rng.choice(ahead)
        return self.places[self.last_pass[1]]
