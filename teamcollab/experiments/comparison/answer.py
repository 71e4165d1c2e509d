"""What a comparison found, in a few sentences that claim no more than its corrected tests do."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TypeVar

from teamcollab.experiments.comparison.design import Cell, level_text
from teamcollab.experiments.comparison.effort import PERFORMANCE
from teamcollab.experiments.comparison.metrics import QUALITY, Metric
from teamcollab.experiments.comparison.results import Contrast, Results

_MOST_NAMED = 4
_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)


@dataclass(frozen=True)
class _Standing:
    """The team with the best mean at one setting, and its tests against the others."""

    leader: Cell
    mean: float
    leads: Sequence[Contrast]
    """The leader less each other team, the nearest first."""
    sign: int
    """-1 where the best is the lowest."""

    @property
    def unsettled(self) -> tuple[str, ...]:
        return tuple(each.second.team_label for each in self.leads if each.direction != self.sign)

    @property
    def is_tied(self) -> bool:
        return all(each.difference.is_nothing for each in self.leads)

    @property
    def outcome(self) -> Hashable:
        return self.is_tied or (self.leader.team, frozenset(self.unsettled))


def answer(results: Results) -> list[str]:
    """By each metric that was asked for; or else by performance or quality, and then by speed."""
    metric = results.metrics.get(PERFORMANCE, results.headlines[0])
    settings = len(_grouped(results.cells, attrgetter("setting")))

    def ranking(standings: Iterable[_Standing], by: Metric) -> list[str]:
        return [
            _placed(_standing_text(alike, by), alike, settings)
            for alike in _grouped(standings, attrgetter("outcome")).values()
        ]

    sentences = []
    for each in results.chosen or [metric]:
        found = [*ranking(_standings(results, each), each), *_effects(results, each)]
        sentences += found or [_lone_text(results, each)]
        sentences += _hasty(results, each) if each.key == "elapsed_s" else []
    if results.chosen:
        return list(dict.fromkeys(sentences))
    standings = _standings(results, metric)
    winners = {each.leader.label for each in standings if not each.unsettled}
    if not results.is_of_hazards:
        # A team that gives up is quick too, so time ranks teams only where none was beaten.
        time = results.metrics["elapsed_s"]
        level = {s.leader.setting for s in standings if len(s.unsettled) == len(s.leads)}
        by_time = [each for each in _standings(results, time) if each.leader.setting in level]
        sentences += [*ranking(by_time, time), *_effects(results, time)]
        winners |= {each.leader.label for each in by_time if not each.unsettled}
    score = results.metrics["team_score"]
    others = [
        each
        for each in _standings(results, score)
        if not each.unsettled and each.leader.label not in winners
    ]
    return sentences + ranking(others, score)


def _hasty(results: Results, time: Metric) -> list[str]:
    """A team that gives up is the quickest of all."""
    hasty = [
        each.leader.label
        for each in _standings(results, time)
        if (results.mean(each.leader, QUALITY).mean or 0)
        < max(results.mean(lead.second, QUALITY).mean or 0 for lead in each.leads)
    ]
    return [f"But {_listed(hasty, '; ')} did less of the task than a slower team."] if hasty else []


def _standings(results: Results, metric: Metric) -> list[_Standing]:
    tests = {}
    for each in results.contrasts[metric.key]:
        for test in (each, each.reversed()):
            tests[test.first.condition.key, test.second.condition.key] = test
    standings, sign = [], metric.better or 1
    for cells in _grouped(results.cells, attrgetter("setting")).values():
        means = [(cell, results.mean(cell, metric).mean) for cell in cells]
        played = [(cell, mean) for cell, mean in means if mean is not None]
        rivals = [(cell, mean) for cell, mean in played if not cell.condition.privileged]
        ranked = sorted(rivals if len(rivals) > 1 else played, key=lambda pair: -sign * pair[1])
        if len(ranked) > 1:
            (leader, mean), *others = ranked
            leads = [tests[leader.condition.key, cell.condition.key] for cell, _ in others]
            standings.append(_Standing(leader, mean, leads, sign))
    return standings


def _standing_text(alike: Sequence[_Standing], metric: Metric) -> str:
    first = alike[0]
    leader, others = first.leader.team_label, [each.second.team_label for each in first.leads]
    if first.is_tied:
        return f"{_listed([leader, *others])} have the same {metric.noun} on every seed."
    means = sorted(each.mean for each in alike)
    span = " to ".join(dict.fromkeys(map(metric.text, (means[0], means[-1]))))
    beats = "beats" if metric.better else "is above"
    if first.unsettled:
        most, more = (
            "lowest" if first.sign < 0 else "highest",
            "better" if metric.better else "higher",
        )
        text = (
            f"{leader} has the {most} mean {metric.noun} ({span}), but these seeds do not "
            f"show that it is {more} than {_listed(first.unsettled)}."
        )
        beaten = [team for team in others if team not in first.unsettled]
        return f"{text} It {beats} {_listed(beaten)}." if beaten else text
    text = f"{leader} {beats} {_listed(others)} on {metric.noun}, with a mean of {span}."
    if len(alike) > 1:
        return text
    lead = first.leads[0].corrected
    return (
        f"{text} It leads {others[0]} by {metric.interval_text(lead if first.sign > 0 else -lead)}."
    )


def _placed(text: str, alike: Sequence[_Standing], settings: int) -> str:
    if settings == 1:
        return text
    if len(alike) == settings:
        return f"At every setting, {text}"
    return f"With {_listed([each.leader.setting for each in alike], '; ')}: {text}"


def _effects(results: Results, metric: Metric) -> Iterator[str]:
    """What each swept setting does to each team, against that setting's first value."""
    within = (each for each in results.contrasts[metric.key] if each.first.team == each.second.team)
    for key, tests in _grouped(within, _swept_key).items():
        baseline = f"{key}={level_text(tests[0].second.levels[key])}"
        if not any(each.direction for each in tests):
            yield f"Against {baseline}, no other value clearly changes {metric.noun}."
        clear = (each for each in tests if each.direction)
        for team, moved in _grouped(clear, attrgetter("first.team_label")).items():
            parts = [
                f"{'higher' if direction > 0 else 'lower'} with "
                + _listed([_moved(each, metric, results) for each in alike], "; ")
                for direction, alike in _grouped(moved, attrgetter("direction")).items()
            ]
            yield f"Against {baseline}, the {metric.noun} of {team} is {', and '.join(parts)}."


def _moved(test: Contrast, metric: Metric, results: Results) -> str:
    by = metric.text(abs(test.difference.mean or 0))
    return test.first.setting + ("" if results.is_of_hazards else f" (by {by})")


def _swept_key(test: Contrast) -> str:
    ours, theirs = test.first.levels, test.second.levels
    return next(key for key in ours if level_text(ours[key]) != level_text(theirs[key]))


def _lone_text(results: Results, metric: Metric) -> str:
    for cell in results.cells:
        if (mean := results.mean(cell, metric)).n:
            figure = metric.interval_text(mean)
            return f"{cell.label} has a mean {metric.noun} of {figure}, and no rival to test it by."
    if results.failures < len(results.outcomes):
        return f"No session gave the measure {metric.noun}."
    return "Every session failed, so there is nothing to compare."


def _grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups: dict[_Key, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _listed(names: Sequence[str], comma: str = ", ") -> str:
    """
    >>> _listed("abc"), _listed("abcdefg")
    ('a, b and c', 'a, b, c and 4 more')
    """
    *firsts, last = names
    if len(names) > _MOST_NAMED:
        firsts, last = firsts[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"
    return f"{comma.join(firsts)} and {last}" if firsts else last
