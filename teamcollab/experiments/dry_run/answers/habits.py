"""A participant's answers to one question resemble each other, as a real person's do.

Otherwise the variance of a random intercept would be 0, and a mixed model would not fit.
"""

from random import Random

from teamcollab.world import stream

_HABIT = 0.6


def source_for(who: str, question: object, rng: Random) -> Random:
    """Often the stream that gives this person's usual answer, which is itself random."""
    return stream(who, "habit", question) if rng.random() < _HABIT else rng
