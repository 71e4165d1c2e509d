"""The count `n` that lets a client send an action twice, or by two routes, without harm."""

from teamcollab.protocol import Action, Drive, GoTo, PickUp, PutDown, Work

_MOVES = (Drive, GoTo, PickUp, PutDown, Work)


class Numbering:
    """Drives may overtake other actions on the data channel, so the two are counted apart."""

    def __init__(self) -> None:
        self._ordered = -1
        self._move = -1
        self._accepted: tuple[int | None, int | None] = None, None
        self.last_n: int | None = None
        self.last_move_n: int | None = None

    def is_new(self, action: Action, n: int | None) -> bool:
        if n is None:
            return True
        if isinstance(action, Drive):
            return n > self._move
        return n > self._ordered and not (isinstance(action, GoTo) and n < self._move)

    def accept(self, action: Action, n: int | None) -> None:
        if n is None:
            return
        if not isinstance(action, Drive):
            self._ordered = n
        if isinstance(action, _MOVES) and n > self._move:
            self._move = n
        highest = self._move if self._move > self._ordered else self._ordered
        self._accepted = highest, self._move if self._move >= 0 else None

    def mark_applied(self) -> None:
        """Called after each tick: whatever was accepted before it has now been applied."""
        self.last_n, self.last_move_n = self._accepted
