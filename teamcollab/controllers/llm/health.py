"""Whether a model is working, well enough to go on and well enough to trust the results."""

from collections import deque

_GIVE_UP_AFTER = 10
# A model that is right now and then would otherwise never be stopped.
_RECENT, _MOST_RECENT_LOSSES = 20, 16
_TOLERATED_SHARE = 0.1


class Health:
    """It is told of each call but those after which the request was adapted."""

    def __init__(self) -> None:
        self.has_worked = False
        self.problem = ""
        """The latest, with its remedy."""
        self._calls = self._faults = self._losses_in_a_row = 0
        self._recent_losses: deque[bool] = deque(maxlen=_RECENT)

    def note(self, problem: str | None, *, is_lost: bool) -> None:
        """A call that `is_lost` gave nothing to act on. One with a bad sentence has a `problem`."""
        self._calls += 1
        self._faults += bool(problem)
        self._losses_in_a_row = self._losses_in_a_row + 1 if is_lost else 0
        self._recent_losses.append(is_lost)
        self.has_worked |= not is_lost
        self.problem = problem or self.problem

    @property
    def warning(self) -> str | None:
        is_common = self._faults > max(1, self._calls * _TOLERATED_SHARE)
        if not (self._losses_in_a_row or is_common):
            return None
        share = f"{self._faults} of {self._calls}"
        return f"{share} calls to the language model went wrong. Last, {self.problem}"

    @property
    def failure(self) -> str | None:
        """Why it is not worth calling again."""
        if self._losses_in_a_row >= _GIVE_UP_AFTER:
            calls = f"{self._losses_in_a_row} calls in a row"
        elif (losses := sum(self._recent_losses)) >= _MOST_RECENT_LOSSES:
            calls = f"{losses} of its last {len(self._recent_losses)} calls"
        else:
            return None
        return self.gave_nothing(calls)

    def gave_nothing(self, calls: str) -> str:
        return f"the language model gave nothing usable in {calls}. Last, {self.problem}"
