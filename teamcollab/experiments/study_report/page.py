"""The report's parts, put together as one page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Engine

from teamcollab.experiments.batches.record_folder import prepare_folder
from teamcollab.experiments.batches.tabulating import tabulator
from teamcollab.experiments.comparison.inference import Estimate
from teamcollab.experiments.console import listed
from teamcollab.experiments.reports.files import to_html, write_file
from teamcollab.experiments.study_report import attrition
from teamcollab.experiments.study_report.checks import Check, checks
from teamcollab.experiments.study_report.figures import means_figure
from teamcollab.experiments.study_report.measures import (
    Block,
    Measure,
    Section,
    Slot,
    answer_sections,
    fluency_section,
    team_section,
)
from teamcollab.experiments.study_report.reading import Fluency, open_export
from teamcollab.experiments.study_report.sample import Sample, label
from teamcollab.experiments.study_report.sittings import occasions, probe_sittings, survey_sittings
from teamcollab.protocol import InputError
from teamcollab.studies.export import export_study

_SIGNATURE = b"<footer>TeamCollab "


@dataclass(frozen=True)
class Report:
    sample: Sample
    sections: Sequence[Section]
    checks: Sequence[Check]
    lacks_fluency: bool

    @property
    def warnings(self) -> list[Check]:
        return [check for check in self.checks if check.found]

    @property
    def headline(self) -> str:
        people = self.sample.everyone.values()
        if not people:
            return "Nobody has consented yet."
        done = sum(each.outcome == "completed" for each in people)
        going = sum(each.outcome is None for each in people)
        counts = {"completed": done, "under way": going, "ended early": len(people) - done - going}
        return f"{counted(len(people), 'participant')} consented: {_tally(Counter(counts))}."

    @property
    def basis(self) -> str:
        sample = self.sample
        groups = len({each.group_id for each in sample.rounds.values()})
        return (
            f"The means draw on {counted(len(sample.people), 'participant')}, and on "
            f"{counted(len(sample.rounds), 'finished round')} of {counted(groups, 'group')}."
        )

    @property
    def left_out(self) -> str:
        both = {"Participants": self.sample.people_left_out, "Rounds": self.sample.rounds_left_out}
        return " ".join(f"{who} left out: {_tally(n) or 'none'}." for who, n in both.items())


def read_report(path: Path) -> Report:
    """`path` is an export's folder or zip file."""
    with open_export(path) as export:
        sample = Sample(export)
        sittings = [*survey_sittings(sample), *probe_sittings(sample)]
        sections = [team_section(sample), fluency_section(sample), *answer_sections(sittings)]
        sections = [section for section in sections if section.blocks]
        return Report(sample, sections, checks(sample, sittings, sections), not export.has(Fluency))


def live_report(
    engine: Engine, study: str | None, recordings: Path, scratch: Path, jobs: int = 1
) -> Report:
    export_study(
        engine,
        study,
        recordings,
        scratch,
        identities=False,
        with_recordings=False,
        is_brief=True,
        tabulator=tabulator(jobs),
    )
    return read_report(scratch)


def require_room(out: Path) -> None:
    """An earlier report is replaced. Nothing else is."""
    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise InputError(f"--out: name a file that ends in .html (got {out})")
    prepare_folder(out.parent)
    if out.is_file() and _SIGNATURE not in out.read_bytes():
        raise InputError(f"{out} is in the way, and is no report; use another --out")


def write_page(report: Report, out: Path) -> None:
    require_room(out)
    write_file(out, to_page(report))


def to_page(report: Report) -> str:
    return to_html(
        "study.html",
        report=report,
        sample=report.sample,
        attrition=attrition,
        counted=counted,
        layout=_Layout(report.sample),
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _tally(counts: Counter[str]) -> str:
    return listed(f"{count:,} {what}" for what, count in counts.items() if count)


@dataclass(frozen=True)
class _Table:
    """Each measure has lines of a label and its cells. A cell is a mean, and the rest."""

    caption: str | None
    heading: str
    line_heading: str | None
    headings: Sequence[str]
    rows: Sequence[tuple[Measure, Sequence[tuple[str, Sequence[tuple[str, str]]]]]]


class _Layout:
    def __init__(self, sample: Sample) -> None:
        arms = [label(sample.between(cell)) for cell in sample.cells]
        self._sample = sample
        self._conditions = list(dict.fromkeys([*sample.conditions, *arms, label(None)]))
        self._occasions = occasions(sample)

    def figure(self, block: Block) -> str:
        panels = [(measure, measure.estimates()) for measure in block.measures]
        names, moments = self._axes([each for _, each in panels], self._conditions)
        return means_figure(panels, names, moments, self._conditions)

    def tables(self, block: Block) -> list[_Table]:
        """By condition and then, where several factors are crossed, by each of those."""
        found = [self._table(block, None, self._conditions)]
        for factor in self._sample.factors if len(self._sample.factors) > 1 else ():
            levels = (each[factor] for each in self._sample.conditions.values() if factor in each)
            found.append(self._table(block, factor, list(dict.fromkeys(levels))))
        # After play, a condition may be no more than the level of the one factor between groups.
        return [found[0], *(t for t in found[1:] if t.headings and t.rows != found[0].rows)]

    def _axes(
        self, estimates: Sequence[Mapping[Slot, Estimate]], order: Sequence[str]
    ) -> tuple[list[str], list[str]]:
        names, moments = ({slot[n] for each in estimates for slot in each} for n in (0, 1))
        return [n for n in order if n in names], [m for m in self._occasions if m in moments]

    def _table(self, block: Block, factor: str | None, order: Sequence[str]) -> _Table:
        estimates = [measure.estimates(factor) for measure in block.measures]
        names, moments = self._axes(estimates, order)
        is_flat = len(moments) == 1 and len(names) <= 4
        lines = {name: [(name, moment) for moment in moments] for name in names}
        if is_flat:
            lines = {"": [(name, moments[0]) for name in names]}
        rows = [
            (measure, [(n, [_cell(measure, found.get(s)) for s in at]) for n, at in lines.items()])
            for measure, found in zip(block.measures, estimates, strict=True)
        ]
        caption = factor and f"By {factor}, over the other factors"
        if is_flat:
            return _Table(caption, f"Measure ({moments[0]})", None, names, rows)
        return _Table(caption, "Measure", factor or "Condition", moments, rows)


def _cell(measure: Measure, found: Estimate | None) -> tuple[str, str]:
    if found is None:
        return "", ""
    mean, low, high = (
        f"{x or 0:z,.{measure.decimals}f}" for x in (found.mean, found.low, found.high)
    )
    interval = "all alike, " if found.is_constant else f"[{low}, {high}] " * (found.low is not None)
    return mean, f"{interval}n\u00a0=\u00a0{found.n:,}"
