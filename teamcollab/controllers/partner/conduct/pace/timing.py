"""The three parts of a pace, and how much they vary."""

from random import Random
from typing import NamedTuple

from teamcollab.controllers.partner.options import Options
from teamcollab.protocol import to_ticks

_SPREAD = 0.35


class Pace(NamedTuple):
    speed: float
    reaction_s: float
    typing_s: float


FULL = Pace(speed=1, reaction_s=0, typing_s=0)
PERSON = Pace(speed=0.7, reaction_s=1, typing_s=2.5)


def pace_of(options: Options) -> Pace:
    usual = PERSON if options.pace == "person" else FULL
    own = {part: getattr(options, part) for part in Pace._fields}
    return usual._replace(**{part: value for part, value in own.items() if value is not None})


def about(seconds: float, rng: Random) -> int:
    """Ticks. People's times are skewed: mostly near the usual, and now and then much longer."""
    return to_ticks(seconds * min(max(rng.lognormvariate(0, _SPREAD), 0.5), 2))
