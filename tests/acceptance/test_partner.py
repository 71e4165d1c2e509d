"""The figures for `partner` in docs/results.md. Run with -s to see them."""

from statistics import fmean

import pytest
from scipy.stats import ttest_rel

from teamcollab import cnl
from teamcollab.experiments import run_session
from teamcollab.protocol import Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.partner.generator import random_scenario
from tests.controllers.partner.table import SCENARIOS
from tests.controllers.partner.test_teams import play, said
from tests.controllers.transcripts import Transcript

pytestmark = [pytest.mark.acceptance, pytest.mark.timeout(1200)]

FIRST_SEED = 10_000
UNSEEN_SEEDS = range(100_000, 100_200)
CONDITIONS = ("baseline", "complementary", "opportunistic", "required")
SHIPPED = ["rescue", *(f"rescue-{name}" for name in CONDITIONS), "blocks"]


def results(scenario, seeds, team=None):
    seats = [Seat(controller=name) for name in team or ["partner"] * scenario.robots]
    played = [run_session(scenario, str(seed), seats) for seed in seeds]
    assert not any(result.errors for result in played)
    return played


def mean_quality(label, played):
    names = "quality", "elapsed_s", "messages"
    quality, seconds, messages = (fmean(getattr(each, name) for each in played) for name in names)
    print(f"\n{label}: quality {quality:.3f}, {seconds:.0f} s, {messages:.0f} utterances")
    return quality


@pytest.mark.parametrize("name", SHIPPED)
def test_teams_finish_the_shipped_scenarios(name):
    assert (
        mean_quality(name, results(load_scenario(name), range(FIRST_SEED, FIRST_SEED + 100)))
        >= 0.95
    )


def transcripts(scenario, seeds, team):
    for seed in seeds:
        session = Session(scenario, str(seed), [Seat.model_validate(seat) for seat in team])
        transcript = Transcript(session)
        while not session.finished:
            session.step()
        assert not session.errors
        assert not transcript.faults(), seed
        yield transcript


def test_it_rescues_well_and_with_good_manners_beside_slow():
    played = transcripts(load_scenario("rescue"), UNSEEN_SEEDS, ["slow", "partner"])
    assert mean_quality("rescue beside slow", [each.session.result() for each in played]) >= 0.9


@pytest.mark.parametrize("initiative", ["leads", "follows"])
def test_so_does_each_other_initiative(initiative):
    seat = {"controller": "partner", "options": {"initiative": initiative}}
    played = transcripts(load_scenario("rescue"), UNSEEN_SEEDS[:20], ["slow", seat])
    assert mean_quality(initiative, [each.session.result() for each in played]) >= 0.9


def test_few_loads_that_take_two_fall_in_a_crowd():
    scenario = load_scenario("rescue-required", {"robots": 5})
    falls = sum(len(t.falls) for t in transcripts(scenario, UNSEEN_SEEDS[:20], ["partner"] * 5))
    print(f"\n{falls} falls in 160 carries")
    assert falls < 0.05 * 160


def test_silence_is_slower_than_talk_on_blocks():
    talking = results(load_scenario("blocks"), range(FIRST_SEED, FIRST_SEED + 100))
    silent = results(
        load_scenario("blocks", {"codec": "silent"}), range(FIRST_SEED, FIRST_SEED + 100)
    )
    assert mean_quality("blocks in silence", silent) >= 0.95
    times = [[result.elapsed_s for result in played] for played in (silent, talking)]
    test = ttest_rel(*times)
    print("seconds slower:", test.confidence_interval())
    assert test.confidence_interval().low > 0


@pytest.mark.parametrize("robot", "AB")
@pytest.mark.parametrize("name", ["rescue-required", "rescue-complementary"])
def test_beside_idle_it_scores_nothing_and_says_what_it_needs(name, robot):
    team = ["partner" if each == robot else "idle" for each in "AB"]
    for seed in range(20):
        session = play(name, team, str(seed))
        assert session.result().quality == 0
        assert said(session, robot, cnl.NeedSomeone | cnl.NeedHelpTo | cnl.NeedHelp)


@pytest.mark.parametrize("name", ["slow", "noisy", "uncooperative"])
def test_it_does_better_beside_a_stand_in_than_beside_idle(name):
    beside, alone = (
        mean_quality(
            f"rescue beside {each}", results(load_scenario("rescue"), range(20), [each, "partner"])
        )
        for each in (name, "idle")
    )
    assert beside > alone


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_teams_finish_unlike_scenarios(path):
    assert mean_quality(path.stem, results(load_scenario(path), range(10))) >= 0.95


def test_teams_finish_random_scenarios():
    played = [
        results(random_scenario(seed), [0])[0] for seed in range(FIRST_SEED, FIRST_SEED + 100)
    ]
    assert mean_quality("random scenarios", played) >= 0.95
