"""A comparison's sentences and intervals, from sessions whose scores are given."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from teamcollab.experiments import run_session
from teamcollab.experiments.comparison.answer import answer
from teamcollab.experiments.comparison.design import Design, Sources, build_cells
from teamcollab.experiments.comparison.effort import Costs
from teamcollab.experiments.comparison.metrics import METRICS
from teamcollab.experiments.comparison.results import Results
from teamcollab.experiments.outcome import Outcome
from teamcollab.world import load_scenario

HIGH, NEAR, LOW = [0.9, 1, 0.8, 0.9], [1, 0.8, 0.8, 0.9], [0.1, 0.3, 0.1, 0.1]


@cache
def any_result():
    return run_session(load_scenario("quick", {"duration_s": 1}), 0, "idle")


@cache
def cells_of(teams, reaches):
    named = {name: "oracle" if name == "oracle" else "idle" for name in teams}
    return build_cells(
        Design(teams=named, sweep={"reach": list(reaches)} if reaches else {}), Sources()
    )


def scored(qualities, teams="abc", reaches=(), speeds=(1,) * 9):
    """A list of TQW by seed for each cell. None is a failed session."""
    cells = cells_of(teams[: len(qualities) // max(len(reaches), 1)], reaches)
    outcomes = {}
    for cell, by_seed, speed in zip(cells, qualities, speeds, strict=False):
        for seed, tqw in enumerate(by_seed):
            outcome = Outcome(failure="crashed")
            if tqw is not None:
                scores = {"tqw": tqw, "team_score": tqw * speed}
                outcome = Outcome(result=replace(any_result(), **scores))
            outcomes[cell.condition.key, str(seed)] = outcome
    return Results(cells, [str(seed) for seed in range(len(qualities[0]))], outcomes, Costs())


@pytest.mark.parametrize(
    ("qualities", "more", "sentences"),
    [
        (
            [LOW, HIGH],
            {},
            ["b beats a on TQW, with a mean of 0.900. It leads a by 0.750 [0.658, 0.842]."],
        ),
        (
            [HIGH, LOW, NEAR],
            {},
            [
                "a has the highest mean TQW (0.900), but these seeds do not show that it is "
                "better than c. It beats b."
            ],
        ),
        ([[1, 1, 1], [0, 0, 0]], {}, ["these seeds do not show that it is better than b."]),
        ([[1], [0]], {}, ["these seeds do not show that it is better than b."]),
        ([LOW, LOW], {}, ["a and b have the same TQW on every seed."]),
        ([HIGH, LOW], {"speeds": (1, 10)}, ["a beats b on TQW"]),
        ([HIGH, [0.3] * 4], {"speeds": (1, 10)}, ["a beats b on TQW", "b beats a on team score"]),
        ([[1] * 4, HIGH, LOW], {"teams": ("oracle", "a", "b")}, ["a beats b on TQW"]),
        ([HIGH, [None] * 4], {}, ["a has a mean TQW of 0.900 [0.770, 1.000], and no rival"]),
        ([[None], [None]], {}, ["Every session failed"]),
        (
            [HIGH, LOW, NEAR, LOW],
            {"reaches": (1, 2)},
            [
                "At every setting, a beats b on TQW, with a mean of 0.875 to 0.900.",
                "Against reach=1, no other value clearly changes TQW.",
            ],
        ),
        (
            [HIGH, LOW, LOW, HIGH],
            {"reaches": (1, 2)},
            [
                "With reach=1: a beats b",
                "With reach=2: b beats a",
                "Against reach=1, the TQW of a is lower with reach=2.",
                "Against reach=1, the TQW of b is higher with reach=2.",
            ],
        ),
    ],
)
def test_the_answer_claims_what_the_tests_show(qualities, more, sentences):
    found = answer(scored(qualities, **more))
    assert len(found) == len(sentences), found
    assert all(map(str.__contains__, found, sentences)), found


def test_intervals_stay_in_range_and_leave_out_zero_just_where_the_test_rejects():
    rng, tqw, seen = Random(0), METRICS["tqw"], set()
    for _ in range(150):
        seeds = range(rng.randint(2, 9))
        levels = [rng.choice([(0,), (1,), (0, 1), (0.8, 1, 1), (0, 0.1, 0.7)]) for _ in "abc"]
        results = scored([[rng.choice(each) for _ in seeds] for each in levels])
        for cell in results.cells:
            mean = results.mean(cell, tqw)
            assert mean.low is None or 0 <= mean.low <= mean.mean <= mean.high <= 1
        for test in results.family(tqw):
            for interval, p in ((test.difference, test.p), (test.corrected, test.p_holm)):
                is_known = interval.low is not None
                assert not is_known or -1 <= interval.low <= interval.high <= 1
                assert (is_known and not interval.low <= 0 <= interval.high) == (p < 0.05)
            seen.add((test.difference.is_constant, test.p < 0.05, test.significant))
    assert len(seen) == 6, "with and without spread: clear, unclear, and unclear once corrected"


def test_three_equal_differences_are_not_shown_as_an_interval():
    (test,) = scored([[1, 1, 1], [0, 0, 0]]).contrasts["tqw"]
    assert (test.p_holm, test.difference.low) == (0.25, None)
    assert METRICS["tqw"].interval_text(test.corrected) == "-1.000 (every seed)"


def on_blocks(teams, chosen=()):
    """Each team's quality, and its time on the first of eight seeds."""
    cells = build_cells(Design(scenario="blocks", teams=dict.fromkeys(teams, "idle")), Sources())
    result, outcomes = run_session("blocks", 0, "idle"), {}
    for index, (cell, (quality, time)) in enumerate(zip(cells, teams.values(), strict=True)):
        for seed in range(8):
            played = replace(result, quality=quality, elapsed_s=time + seed * (1 + index / 10))
            outcomes[cell.condition.key, str(seed)] = Outcome(result=played)
    return answer(Results(cells, [str(seed) for seed in range(8)], outcomes, Costs(), chosen))


def test_on_another_task_time_ranks_only_teams_that_are_level_in_quality():
    same, quicker = on_blocks({"a": (1, 60), "b": (1, 40)})
    assert same == "a and b have the same quality on every seed."
    assert quicker.startswith("b beats a on time, with a mean of 43.9. It leads a by 19.6 [")
    (better,) = on_blocks({"a": (1, 60), "b": (0, 1)})
    assert better.startswith("a beats b on quality")


def test_a_team_that_wins_on_time_by_giving_up_is_pointed_out():
    found = on_blocks({"a": (1, 60), "b": (0, 1)}, [METRICS["elapsed_s"]])
    assert found[-1] == "But b did less of the task than a slower team."
