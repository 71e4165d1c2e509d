"""Sessions as text for a terminal."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from teamcollab.experiments.conditions import Condition, Trial
from teamcollab.experiments.incidents import Incident, incidents
from teamcollab.experiments.outcome import Outcome
from teamcollab.protocol import HazardsResult, Result, Rules

PRIVILEGED_NOTE = "privileged: it was told the truth"
_SHOWN_TRACEBACKS = 3
_SHOWN_INCIDENTS = 5
_MEASURE_WIDTH = 6


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def aligned(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """A table whose first `left` columns are text and the rest figures."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if index < left else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )


def listed(names: Iterable[str], last: str = "and") -> str:
    """
    >>> listed("a"), listed("abc", "or")
    ('a', 'a, b or c')
    """
    *firsts, final = [*names] or [""]
    return f"{', '.join(firsts)} {last} {final}" if firsts else final


def label_of(measure: str, scenario: Rules) -> str:
    return scenario.words.get(f"score.{measure}") or measure


def figure(value: float | None) -> str:
    """A task's measure, which may be a count or a fraction.

    >>> figure(12.0), figure(2 / 3), figure(None)
    ('12', '0.667', '-')
    """
    return "-" if value is None else f"{value:z.3f}".rstrip("0").rstrip(".")


def incident_lines(found: Sequence[tuple[str, Incident]]) -> list[str]:
    """Each comes with what to put before it."""
    lines = [printable(f"{before}{each}") for before, each in found[:_SHOWN_INCIDENTS]]
    return lines + [f"And {len(found) - len(lines)} more like these."] * (len(found) > len(lines))


class SessionTable:
    """One condition's sessions, a row as each arrives, and then their summary."""

    def __init__(self, condition: Condition, seeds: Sequence[str]) -> None:
        self._condition = condition
        self._width = max(len("Seed"), *map(len, seeds))
        self._outcomes: list[Outcome] = []
        self._seeds: list[str] = []
        self._columns: list[_Column] = []

    def row(self, trial: Trial, outcome: Outcome) -> str:
        heading = "" if self._outcomes else self._title()
        self._outcomes.append(outcome)
        self._seeds.append(trial.seed)
        seed = trial.seed.rjust(self._width)
        if (result := outcome.result) is None:
            return f"{heading}{seed}  failed: {printable(outcome.failure or '')}"
        if not self._columns:
            # Only a result shows which of its measures a task gives in this scenario.
            self._columns = _columns(result, self._condition.scenario)
            titles = [column.title for column in self._columns]
            heading += "  ".join(["Seed".rjust(self._width), *titles, "Ended\n"])
        cells = [column.text(result).rjust(len(column.title)) for column in self._columns]
        row = heading + "  ".join([seed, *cells, result.ended_by])
        if plan := outcome.plan:
            row += f"; plan {plan.makespan_s:.1f} s, {'' if plan.optimal else 'not '}proven optimal"
        counts = {"raised": len(result.errors), "warned": len(outcome.warnings)}
        row += "".join(f"; {each.robot} missed its {each.act}" for each in result.missed or ())
        return row + "".join(f"; {count} {what}" for what, count in counts.items() if count)

    def summary(self) -> str:
        results = [outcome.result for outcome in self._outcomes if outcome.result]
        lines = _averages(results, self._condition.scenario) if len(results) > 1 else []
        if failed := len(self._outcomes) - len(results):
            left_out = ", and count in no mean" if lines else ""
            lines.append(f"{failed} of {len(self._outcomes)} sessions failed{left_out}.")
        found = incidents(zip(self._seeds, self._outcomes, strict=True))
        lines += incident_lines([("", each) for each in found])
        if paths := [outcome.recording for outcome in self._outcomes if outcome.recording]:
            others = f" and {len(paths) - 1} more beside it" if len(paths) > 1 else ""
            lines.append(printable(f"Recorded in {paths[0]}{others}"))
        return "".join(f"\n{line}" for line in lines)

    def _title(self) -> str:
        condition = self._condition
        note = f" ({PRIVILEGED_NOTE})" if condition.privileged else ""
        title = printable(f"{condition.team}{note} on {condition.scenario.name}")
        return f"{title}\n\n"


class Troubles:
    """Tells standard error of each failed session, and of each kind of exception once.

    Unless `is_brief`, it does not leave a failing controller for the summary, as calls cost money.
    """

    def __init__(self, *, is_brief: bool = False) -> None:
        self.failures = 0
        self._is_brief = is_brief
        self._told: set[object] = set()
        self._seen: set[str] = set()

    def note(self, trial: Trial, outcome: Outcome) -> None:
        where = f"{trial.condition.team}, seed {trial.seed}"
        if outcome.failure:
            self.failures += 1
            print(printable(f"Failed: {where}: {outcome.failure}"), file=sys.stderr)
        for each in [] if self._is_brief else incidents([(trial.seed, outcome)]):
            is_traced = any(each.message in text for text in outcome.tracebacks)
            if not (is_traced or each.key in self._told) and len(self._told) < _SHOWN_INCIDENTS:
                self._told.add(each.key)
                print(printable(f"In {trial.condition.team}, {each}"), file=sys.stderr)
        for text in outcome.tracebacks:
            if text not in self._seen and len(self._seen) < _SHOWN_TRACEBACKS:
                self._seen.add(text)
                lines = [f"Raised in {where}:", *text.splitlines()]
                print(*map(printable, lines), sep="\n", file=sys.stderr)


@dataclass(frozen=True)
class _Column:
    title: str
    text: Callable[[Result], str]


def _columns(first: Result, scenario: Rules) -> list[_Column]:
    def field(title: str, pattern: str) -> _Column:
        return _Column(title, pattern.format)

    def measure(name: str) -> _Column:
        title = printable(label_of(name, scenario)).rjust(_MEASURE_WIDTH)
        return _Column(title, lambda result: figure(result.measures.get(name)))

    score = field("Score", "{0.team_score:.2f}")
    if isinstance(first, HazardsResult):
        own = [
            field(" TQW", "{0.tqw:.2f}"),
            field("Pooled", "{0.pooled_quality:.2f}"),
            score,
            field("Dangerous", "{0.dangerous_collected} of {0.dangerous_total}"),
            field("Benign", "{0.benign_collected}"),
            field("Drops", "{0.dangerous_dropped}"),
        ]
    else:
        own = [field("Quality", "{0.quality:.2f}"), score, *map(measure, first.measures)]
    return [
        *own,
        field("Time (s)", "{0.elapsed_s:.1f}"),
        field("Distance (m)", "{0.distance_m:.1f}"),
    ]


def _averages(results: Sequence[Result], scenario: Rules) -> list[str]:
    def spread(label: str, values: Sequence[float], decimals: int = 3) -> list[str]:
        label += f" (in {len(values)})" if len(values) < len(results) else ""
        sd = f"{stdev(values):.{decimals}f}" if len(values) > 1 else "-"
        return [label, f"{fmean(values):.{decimals}f}", sd]

    def field(label: str, name: str, decimals: int = 3) -> list[str]:
        return spread(label, [getattr(result, name) for result in results], decimals)

    score = field("Team score", "team_score")
    if isinstance(results[0], HazardsResult):
        quality = [field("TQW", "tqw"), field("Pooled quality", "pooled_quality")]
        own = [field("Accidental drops", "dangerous_dropped")]
    else:
        quality = [field("Quality", "quality")]
        own = [
            spread(
                label_of(name, scenario), [r.measures[name] for r in results if name in r.measures]
            )
            for name in dict.fromkeys(name for result in results for name in result.measures)
        ]
    table = [
        [f"{len(results)} sessions", "Mean", "SD"],
        *quality,
        score,
        *own,
        field("Time (s)", "elapsed_s", 1),
        field("Distance (m)", "distance_m", 1),
    ]
    endings = Counter(result.ended_by for result in results).most_common()
    lines = [aligned(table), f"Ended by {', '.join(f'{how}: {n}' for how, n in endings)}."]
    if raised := sum(bool(result.errors) for result in results):
        lines.append(f"A controller raised in {raised} of {len(results)} sessions.")
    return lines
