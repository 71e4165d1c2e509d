"""How a game is trained. Nothing here needs PyTorch, so settings are checked without it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from teamcollab.protocol.user_input.settings import LOWER_CASE

Method = Annotated[Literal["soft", "gumbel", "reinforce"], LOWER_CASE]
METHODS: tuple[Method, ...] = ("soft", "gumbel", "reinforce")


@dataclass(frozen=True)
class Schedule:
    """Adam's learning rate and the reward for variety both fall evenly to zero."""

    rounds: int
    batch: int
    learning_rate: float
    variety: float = 0
    """The reward, for each nat of entropy, for using all symbols over a batch."""
