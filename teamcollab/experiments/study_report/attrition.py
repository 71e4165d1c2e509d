"""Who left, where, and from which condition; and what the study took of time and money."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, median, quantiles

from scipy.stats import binomtest

from teamcollab.experiments.study_report.reading import Participant
from teamcollab.experiments.study_report.sample import Sample, label
from teamcollab.studies.path import END

Table = list[list[str]]

_UNDER_WAY, _COMPLETED, _EXCLUDED = "Under way", "Completed", "Ended by exclusion"
_FATES = {
    None: _UNDER_WAY,
    "completed": _COMPLETED,
    "abandoned": "Abandoned",
    "withdrew": "Withdrew",
    "team_broke_up": "Team broke up",
    "screened_out": "Screened out",
    "lobby_timed_out": "Lobby timed out",
}
_MOST_ARM_COLUMNS = 6


@dataclass(frozen=True)
class Arm:
    """Those who were assigned alike."""

    name: str
    people: Sequence[Participant]

    @property
    def groups(self) -> int:
        return len({each.group_id for each in self.people})

    @property
    def losses(self) -> int:
        """The groups that lost someone. When one leaves, others often must."""
        return len({each.group_id for each in self.people if has_left(each)})


def fate(person: Participant) -> str:
    is_cut_short = person.outcome in ("screened_out", "team_broke_up")
    return _EXCLUDED if person.excluded and is_cut_short else _FATES[person.outcome]


def has_left(person: Participant) -> bool:
    return fate(person) not in (_UNDER_WAY, _COMPLETED, _EXCLUDED)


def by_condition(sample: Sample) -> list[Arm]:
    return _arms(sample, lambda cell: label(sample.between(cell)))


def by_cell(sample: Sample) -> list[Arm]:
    return _arms(sample, str)


def _arms(sample: Sample, name: Callable[[str], str]) -> list[Arm]:
    names = {cell: name(cell) for cell in sample.cells}
    found: dict[str, list[Participant]] = {each: [] for each in names.values()}
    for person in sample.everyone.values():
        if person.cell:
            found[names[person.cell]].append(person)
    return [Arm(*each) for each in found.items()]


def outcomes_table(sample: Sample) -> Table:
    reasons: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for person in sample.everyone.values():
        reasons[fate(person)][None if person.excluded else person.reason] += 1
    rows = [["Outcome", "People", "Share"]]
    for name in (*_FATES.values(), _EXCLUDED):
        if count := reasons[name].total():
            given = "; ".join(f"{why} ({n:,})" for why, n in reasons[name].most_common() if why)
            name += f": {given}" * bool(given)
            rows.append([name, f"{count:,}", f"{count / len(sample.everyone):.0%}"])
    return rows


def arms_table(heading: str, arms: Sequence[Arm]) -> Table:
    met = {fate(person) for arm in arms for person in arm.people} | {_UNDER_WAY, _COMPLETED}
    fates = [each for each in (*_FATES.values(), _EXCLUDED) if each in met]
    rows = [[heading, "People", *fates, "Groups that lost someone", "Median time"]]
    for arm in arms:
        counts = Counter(map(fate, arm.people))
        figures = [f"{n:,}" for n in (len(arm.people), *(counts[each] for each in fates))]
        rows.append(
            [arm.name, *figures, _share(arm.losses, arm.groups), _typical(_times(arm.people))]
        )
    return rows


def steps_table(sample: Sample) -> Table:
    stops, stays = sample.stops, defaultdict(list)
    for (_, step), seconds in sample.stays.items():
        stays[step].append(seconds)
    at = defaultdict(list)
    for person in sample.everyone.values():
        step = END if person.outcome == "completed" else person.step
        at[step if step in stops else next(iter(stops))].append(person)
    arms = by_condition(sample)
    arms = arms if 1 < len(arms) <= _MOST_ARM_COLUMNS else []
    ids = [{person.participant_id for person in arm.people} for arm in arms]
    headings = ["Step", "Got this far", "Here now", "Ended here"]
    rows = [[*headings, *(f"Of those, in {arm.name}" for arm in arms), "Median time"]]
    reached = len(sample.everyone)
    for key, stop in stops.items():
        ended = {p.participant_id for p in at[key] if p.outcome not in (None, "completed")}
        here = sum(person.outcome is None for person in at[key])
        counts = [f"{n:,}" if n else "" for n in (here, len(ended), *(len(ended & i) for i in ids))]
        far = f"{reached:,} ({reached / len(sample.everyone):.0%})"
        rows.append([stop.title, far, *counts, _typical(stays[key])])
        reached -= len(at[key])
    return _without_empty_columns(rows)


def rounds_table(sample: Sample) -> Table:
    """In a within design, only this shows which condition people leave."""
    stops = sample.stops
    order = {key: index for index, key in enumerate(stops)}
    began, lost = defaultdict(set), defaultdict(set)
    for person in sample.everyone.values():
        index = order.get(person.step, 0) if person.outcome != "completed" else len(order)
        met = {stop.round for stop in list(stops.values())[: index + 1]}
        for planned in sample.planned(person.cell) if person.cell else ():
            if planned.number in met:
                began[planned.setup_name].add(person.group_id)
                if has_left(person) and stops[person.step].round == planned.number:
                    lost[planned.setup_name].add(person.group_id)
    names = dict.fromkeys(each.setup_name for cell in sample.cells for each in sample.planned(cell))
    return [
        ["Condition and phase" if sample.phases else "Condition", "Groups that lost someone in it"],
        *([name, _share(len(lost[name]), len(began[name]))] for name in names if began[name]),
    ]


def time_sentence(sample: Sample) -> str:
    times = _times(sample.everyone.values())
    if len(times) < 2:
        one = f"The one person who completed it took {_typical(times)}."
        return one if times else "Nobody has gone through to the last page yet."
    text = f"From consent to the end, those who completed it took a median of {_typical(times)}"
    low, _, high = quantiles(times, method="inclusive")
    middle = f" Half took from {duration(low)} to {duration(high)}." * (len(times) >= 8)
    return f"{text}, and at most {duration(max(times))}.{middle}"


def bonus_sentence(sample: Sample) -> str:
    people = [each for each in sample.everyone.values() if not each.withdrawn]
    if not any(plan.definition.bonus.is_offered for plan in sample.export.plans.values()):
        return "The study offers no bonus."
    text = f"Bonuses so far come to {sum(each.bonus for each in people):,.2f}"
    if paid := [each.bonus for each in people if each.outcome == "completed"]:
        text += f": a mean of {fmean(paid):,.2f} for completing it, and at most {max(paid):,.2f}"
    return f"{text}. Base pay and the recruiting service's fees come on top."


def duration(seconds: float) -> str:
    """
    >>> duration(7.4), duration(90), duration(9000)
    ('7 s', '1.5 min', '2.5 h')
    """
    if seconds < 60:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.1f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


def _without_empty_columns(table: Table) -> Table:
    columns = [column for column in zip(*table, strict=True) if any(column[1:])]
    return [list(row) for row in zip(*columns, strict=True)]


def _times(people: Iterable[Participant]) -> list[float]:
    """Not of those who left the last page unread: a time-out completed it for them, much later."""
    return [
        (each.ended_at - each.consented_at).total_seconds()
        for each in people
        if each.outcome == "completed" and each.ended_at and not each.reason
    ]


def _typical(seconds: Sequence[float]) -> str:
    return duration(median(seconds)) if seconds else ""


def _share(part: int, whole: int) -> str:
    if not whole:
        return ""
    low, high = binomtest(part, whole).proportion_ci()
    return f"{part:,} of {whole:,}: {part / whole:.0%} [{low:.0%}, {high:.0%}]"
