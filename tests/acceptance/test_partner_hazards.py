"""`partner` on the hazards task, on seeds that nothing was tuned on."""

from statistics import mean, stdev
from time import process_time

import pytest

from teamcollab.protocol import Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.partner.hazards.games import play

pytestmark = pytest.mark.acceptance

SEEDS = range(100_000, 100_200)
PERSON = {"pace": "person"}
EVERYONE = "ABCDE"


def faults_of(game, seed):
    return [f"seed {seed}: {fault}" for fault in game.transcript.faults()]


@pytest.mark.parametrize(
    ("beside", "least"), [("partner", 0.72), ("slow", 0.70), ("noisy", 0.64), ("coin", 0.57)]
)
def test_pooled_quality_on_paper(beside, least):
    results, faults = [], []
    for seed in SEEDS:
        game = play(seed, coin=True) if beside == "coin" else play(seed, beside)
        results.append(game.result)
        faults += faults_of(game, seed)
    qualities = [result.pooled_quality for result in results]
    print(
        f"\nbeside {beside}: pooled quality {mean(qualities):.3f}",
        f"± {1.96 * stdev(qualities) / len(SEEDS) ** 0.5:.3f},",
        f"TQW {mean(result.tqw for result in results):.3f},",
        f"{mean(result.elapsed_s for result in results):.0f} s,",
        f"{sum(result.dangerous_dropped for result in results)} drops,",
        f"{sum(result.ended_by == 'vote' for result in results)} ended by vote,",
        f"{len(faults)} faults of manners",
    )
    assert mean(qualities) >= least
    assert mean(result.ended_by == "vote" for result in results) >= 0.95
    assert faults == []


def test_a_slow_seat_does_its_part_on_quick():
    counts, qualities, faults = [], [], []
    for seed in SEEDS[:100]:
        game = play(seed, "slow", "quick", PERSON)
        counts.append(
            [n(who) for n in (game.readings, game.deliveries) for who in (game.odd, EVERYONE)]
        )
        qualities.append(game.result.pooled_quality)
        faults += faults_of(game, seed)
    own_readings, readings, own_loads, loads = map(sum, zip(*counts, strict=True))
    print(
        f"\nslow on quick: {own_readings / readings:.1%} of readings, {own_loads / loads:.1%} of",
        f"loads, pooled quality {mean(qualities):.3f}, {len(faults)} faults of manners",
    )
    assert own_readings / readings >= 0.15
    assert own_loads / loads >= 0.15
    assert faults == []


def test_a_seat_that_sits_still_is_offered_a_share_and_holds_nobody_up():
    offers, stands, qualities, faults = [], [], [], []
    for seed in SEEDS[:100]:
        game = play(seed, "human", "quick", PERSON)
        offers.append(game.first_offer_s)
        stands.append(game.longest_stand_s)
        qualities.append(game.result.pooled_quality)
        faults += faults_of(game, seed)
    print(
        f"\nstill on quick: offered after {mean(offers):.1f} s and at most {max(offers):.1f} s,",
        f"longest stand {max(stands):.0f} s, pooled quality {mean(qualities):.3f},",
        f"{len(faults)} faults of manners",
    )
    assert max(offers) <= 15
    assert max(stands) <= 45
    assert faults == []


def test_it_costs_at_most_twice_the_cpu_of_bayes():
    spent = {"bayes": 0, "partner": 0}
    for seed in SEEDS[:20]:
        for team in spent:
            start = process_time()
            session = Session(load_scenario("paper"), str(seed), [Seat(controller=team)] * 5)
            while not session.finished:
                session.step()
            spent[team] += process_time() - start
    print(f"\nCPU for a session: {spent['partner'] / spent['bayes']:.2f} times that of bayes")
    assert spent["partner"] <= 2 * spent["bayes"]
