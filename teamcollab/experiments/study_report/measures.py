"""What was measured, and its mean in each condition and phase."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean

from teamcollab.experiments.comparison.inference import UNBOUNDED, Bounds, Estimate, estimate
from teamcollab.experiments.comparison.metrics import (
    MEASURE_PREFIX,
    METRICS,
    QUALITY,
    Metric,
    measure_metric,
)
from teamcollab.experiments.console import listed
from teamcollab.experiments.study_report.instruments import Instrument, Item, Scale
from teamcollab.experiments.study_report.reading import Fluency, Session
from teamcollab.experiments.study_report.sample import Sample, label
from teamcollab.experiments.study_report.sittings import Place, Sitting, occasion

Slot = tuple[str, str]
"""A condition, or a factor's level, and an occasion."""

_SHARE = (0.0, 1.0)
_MOST_CHOICES = 12
_OF_HAZARDS = (
    Metric("dangerous_collected", "Dangerous objects collected", "", 2),
    Metric("benign_collected", "Benign objects collected", "", 2),
    METRICS["dangerous_dropped"],
    METRICS["sensor_activations"],
)
_FLUENCY = {
    "person_idle": "The person's idle time",
    "robot_idle": "The teammate's idle time",
    "concurrent_activity": "Concurrent activity",
    "functional_delay": "Functional delay",
}


@dataclass
class Measure:
    title: str
    text: str = ""
    bounds: Bounds = UNBOUNDED
    decimals: int = 2
    is_rating: bool = False
    may_saturate: bool = False
    """Whether many values at either bound would hide a difference."""
    values: list[tuple[Place, float]] = field(default_factory=list)

    def add(self, place: Place, value: float | None) -> None:
        if value is not None:
            self.values.append((place, value))

    def units(self, factor: str | None = None) -> dict[Slot, dict[str, float]]:
        """One value for each unit: its members' mean, each of whom counts once."""
        found: defaultdict[Slot, defaultdict[str, defaultdict[str | None, list[float]]]]
        found = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
        for place, value in self.values:
            if name := (place.levels or {}).get(factor) if factor else label(place.levels):
                found[name, place.occasion][place.unit][place.person].append(value)
        return {
            slot: {unit: fmean(map(fmean, members.values())) for unit, members in units.items()}
            for slot, units in found.items()
        }

    def estimates(self, factor: str | None = None) -> dict[Slot, Estimate]:
        return {
            slot: _estimate([*units.values()], self.bounds)
            for slot, units in self.units(factor).items()
        }


def _estimate(values: Sequence[float], bounds: Bounds) -> Estimate:
    """A few people who happen to agree are no ground for an interval of no width."""
    found = estimate(values, bounds=bounds)
    return replace(found, low=None, high=None) if found.is_constant else found


@dataclass(frozen=True)
class Block:
    """Measures that share a figure and a table."""

    title: str
    measures: Sequence[Measure]
    is_detail: bool = False
    has_figure: bool = True


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


def team_section(sample: Sample) -> Section:
    def measured(metrics: Iterable[Metric]) -> list[Measure]:
        found = []
        for metric in metrics:
            found.append(Measure(metric.title, "", metric.bounds, min(metric.decimals, 2)))
            found[-1].may_saturate = metric is QUALITY
            for session in sample.rounds.values():
                value = session.figure(metric.key)
                # Release 45941c4 had only the paper's mission, and its name for quality.
                value = session.figure("tqw") if value is None and metric is QUALITY else value
                found[-1].add(_place(sample, session), value)
        return found

    columns = dict.fromkeys(c for each in sample.rounds.values() for c in each.model_extra or ())
    scenarios = [each.scenario for each in sample.plan.conditions.values()]
    own = [
        measure_metric(column.removeprefix(MEASURE_PREFIX), scenarios)
        for column in columns
        if column.startswith(MEASURE_PREFIX)
    ]
    first = measured([QUALITY, METRICS["elapsed_s"], METRICS["messages"]])
    rest = measured([METRICS["team_score"], *own, *_OF_HAZARDS])
    return _section("The team's work", Block("", first), Block("The task's measures", rest, True))


def fluency_section(sample: Sample) -> Section:
    measures = {column: Measure(title, "", _SHARE, 3) for column, title in _FLUENCY.items()}
    for line in sample.export.lines(Fluency):
        if session := sample.rounds.get(line.session_id):
            for column, measure in measures.items():
                measure.add(_place(sample, session), line.figure(column))
    return _section("Fluency, as shares of a round's time", Block("", [*measures.values()]))


def answer_sections(sittings: Iterable[Sitting]) -> Iterator[Section]:
    by_title = defaultdict(list)
    for sitting in sittings:
        by_title[sitting.instrument.title].append(sitting)
    for title, alike in by_title.items():
        blocks: defaultdict[str, dict[object, Measure]] = defaultdict(dict)
        for sitting in alike:
            for block, key, new, value in _readings(sitting):
                if key not in blocks[block]:
                    blocks[block][key] = new()
                blocks[block][key].add(sitting.place, value)
        scales, items, choices = ([*blocks[n].values()] for n in ("scales", "items", "choices"))
        has_scale = any(each.values for each in scales)
        yield _section(
            title[0].upper() + title[1:],
            Block("", scales),
            Block("Each item" if has_scale else "", items, has_scale),
            Block("Choices, as shares", choices, is_detail=True, has_figure=False),
        )


def _readings(
    sitting: Sitting,
) -> Iterator[tuple[str, object, Callable[[], Measure], float | None]]:
    """A revision that changes a rating's ends, or a scale's items, starts another measure."""
    instrument, answers = sitting.instrument, sitting.answers
    for scale in instrument.scales:
        key = scale.ends, *(item.name for item in scale.items)
        yield "scales", key, partial(_of_scale, instrument, scale), scale.score(answers)
    for item in instrument.items:
        if not item.choices:
            new = partial(_of_item, instrument, item)
            yield "items", (item.name, item.ends), new, item.value(answers)
        elif (given := answers.get(item.name)) is not None:
            # What was typed under Other may be stored in its place.
            given = given if given in item.choices else "other"
            for value, words in list(item.choices.items())[:_MOST_CHOICES]:
                new = partial(Measure, f"{item.name}: {words}", bounds=_SHARE)
                yield "choices", (item.name, value), new, float(value == given)


def _of_scale(instrument: Instrument, scale: Scale) -> Measure:
    turned = [item.name for item in scale.items if item.is_reversed]
    text = f"The mean of {len(scale.items)} items, from {scale.ends[0]:g} to {scale.ends[1]:g}"
    text += f", with {listed(turned)} turned round." if turned else "."
    return Measure(instrument.name, text, scale.ends, is_rating=True, may_saturate=True)


def _of_item(instrument: Instrument, item: Item) -> Measure:
    is_in_scale = any(item in scale.items for scale in instrument.scales)
    is_alone = bool(item.ends) and not (is_in_scale or item.screens)
    text = "" if item.text == item.name else item.text
    text += " (As answered, not turned round.)" * item.is_reversed
    ends = item.ends or UNBOUNDED
    return Measure(item.name, text, ends, is_rating=bool(item.ends), may_saturate=is_alone)


def _place(sample: Sample, session: Session) -> Place:
    return Place(session.group_id, sample.conditions[session.condition], occasion(session.phase))


def _section(title: str, *blocks: Block) -> Section:
    """Without what has no values."""
    kept = (replace(b, measures=[each for each in b.measures if each.values]) for b in blocks)
    return Section(title, [block for block in kept if block.measures])
