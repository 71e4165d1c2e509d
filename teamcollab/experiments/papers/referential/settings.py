"""What `--set` may change, and what the paper reports."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from teamcollab.learning.codes.schedule import METHODS, Method
from teamcollab.protocol import Settings
from teamcollab.protocol.scenario import Whole
from teamcollab.protocol.user_input.settings import LOWER_CASE

PUBLISHED = {
    "accuracy": 1 - 0.008195,
    "equal_length_accuracy": 1 - 0.0667,
    "mean_error": 0.0117954,
    "mean_prediction": [0.0135364, 0.989945],
    "symbols_used": 2,
}
"""Tables 1 and 2, for soft messages."""


def _listed(value: Any) -> Any:
    return value.split(",") if isinstance(value, str) else value


class Experiment(Settings):
    methods: Annotated[tuple[Method, ...], BeforeValidator(_listed)] = Field(
        default=METHODS, min_length=1
    )
    symbols: Whole = Field(default=16, ge=1, le=256)
    """The size of the agents' vocabulary, M."""
    pairs: Whole = Field(default=1_000_000, ge=1000, le=100_000_000)
    """How many pairs each game trains on."""
    test_pairs: Whole = Field(default=200_000, ge=100, le=1_000_000)
    words: Whole = Field(default=2000, ge=1, le=100_000)
    """How many of the commonest words the agents tell apart."""
    held_out: Annotated[Literal["test", "validation"], LOWER_CASE] = "test"
