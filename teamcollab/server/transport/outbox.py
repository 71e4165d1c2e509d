"""What is sent during a round of ticks, kept back until the last of them.

A player's acknowledgement, events and state then leave in one write. And the writes follow each
other, which costs less than going to and fro between the game and the operating system.
"""

from collections.abc import Callable


class Outbox:
    """Holds writes back inside a `with` block, which must not await."""

    def __init__(self) -> None:
        self.is_holding = False
        self.writers: list[Callable[[], None]] = []

    def __enter__(self) -> None:
        self.is_holding = True

    def __exit__(self, *_: object) -> None:
        self.is_holding = False
        writers, self.writers = self.writers, []
        for write in writers:
            write()


OUTBOX = Outbox()
