"""What a dry run assumes about people's time. Only play is measured."""

from datetime import UTC, datetime

START = datetime(2020, 1, 6, 9, tzinfo=UTC)
"""A dry run has its own calendar, so that the same seed gives the same tables."""

WORDS_PER_MINUTE = 200
CHOICE_S = 3
TYPING_S = 15
LESSON_S = 40
DEVICE_S = 5
BRIEFING_S = 20
RESULTS_S = 10
ARRIVAL_S = 20
SPREAD = 0.2
"""By this share, each step may take more or less time than is assumed."""

ASSUMED = (
    f"People are assumed to read {WORDS_PER_MINUTE} words a minute, and to need {CHOICE_S} s for "
    f"a choice, {TYPING_S} s for a typed answer, {LESSON_S} s for each lesson of the tutorial, and "
    f"{BRIEFING_S + RESULTS_S} s for a round's briefing and results. "
    f"They arrive {ARRIVAL_S} s apart."
)


def reading_s(*texts: str | None) -> float:
    return sum(len(text.split()) for text in texts if text) * 60 / WORDS_PER_MINUTE
