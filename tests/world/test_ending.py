import pytest

from teamcollab.protocol import Finish, Revealed, Voted
from teamcollab.world import debrief
from tests.world.yard import Game, yard


def test_a_session_ends_when_all_votes_stand_at_once():
    game = Game(yard([(-9, 9), (9, 9)])).do(A=Finish()).do(A=Finish(vote=False), B=Finish())
    assert game.wait(5).world.ended_by is None
    assert game.do(A=Finish()).world.ended_by == "vote"
    with pytest.raises(RuntimeError, match="over"):
        game.do()


def test_a_change_of_vote_is_told_to_everyone_once():
    game = Game(yard([(-9, 9), (9, 9)])).do(A=Finish()).do(A=Finish())
    assert game.told("A", Voted) == game.told("B", Voted) == [Voted(0, "A", vote=True)]


def test_a_session_ends_at_the_time_limit():
    game = Game(yard([(0, 0)], duration_s=2)).wait(39)
    assert game.world.ended_by is None
    assert (game.wait(1).world.ended_by, game.world.elapsed_s) == ("timeout", 2)


def played(**settings):
    """A collects two of three dangerous objects, and B a benign one."""
    objects = [(1, 0), (0, 1), {"position": (-2, 1), "dangerous": False}, (9, 9)]
    game = Game(yard([(0, 0), (-2, 0)], objects, **settings))
    for name, number in (("A", 1), ("A", 2), ("B", 3)):
        game.lift(name, number).lower(name)
    return game


def test_each_robot_is_floored_at_zero_but_pooled_quality_only_as_a_team():
    score = played().world.task.score()
    assert [robot.iqw for robot in score.robots] == [2 / 3, 0]
    assert (score.tqw, score.pooled_quality) == (2 / 3, 1 / 3)
    assert (score.dangerous_total, score.dangerous_collected, score.benign_collected) == (3, 2, 1)


def test_an_accidental_drop_cancels_a_collection():
    game = Game(yard([(6, 0), (3.1, 0)], [{"position": (6, 0.8), "weight": 2}]))
    game.lift("A", 1).travel("B", 2, 0).travel("B", 4, 1).lift("A", 1).travel("A", 2.5, 0)
    score = game.lower("A").world.task.score()
    assert (score.dangerous_collected, score.dangerous_dropped, score.tqw) == (1, 1, 0)


@pytest.mark.parametrize(("duration_s", "tsw"), [(6, 1), (24, 4), (1200, 10)])
def test_speed_multiplies_the_score_up_to_ten_times(duration_s, tsw):
    score = played(duration_s=duration_s).world.task.score()
    assert (score.tsw, score.team_score) == (tsw, pytest.approx(tsw * 2 / 3))


@pytest.mark.parametrize(
    ("feedback", "in_play", "at_the_end"),
    [("end", [], True), ("on_collect", [True, True, False], True), ("never", [], False)],
)
def test_feedback_decides_when_the_truth_is_told(feedback, in_play, at_the_end):
    game = played(feedback=feedback)
    assert [event.dangerous for event in game.told("B", Revealed)] == in_play
    with pytest.raises(RuntimeError, match="not over"):
        debrief(game.world)
    ended = debrief(game.do(A=Finish(), B=Finish()).world)
    if at_the_end:
        assert ended.score.tqw == 2 / 3
        assert [truth.collected_by for truth in ended.objects] == ["A", "A", "B", None]
    else:
        assert (ended.score, ended.objects) == (None, None)
