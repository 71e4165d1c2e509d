"""Surveys and probes alike, as items and the scales that those make up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import isclose
from statistics import fmean

from teamcollab.experiments.comparison.inference import UNBOUNDED, Bounds
from teamcollab.experiments.study_report.reading import number
from teamcollab.studies.definition import SurveyUse
from teamcollab.studies.probes import Probe
from teamcollab.studies.surveys.fields import SPECIAL_CHOICES, Field
from teamcollab.studies.surveys.form import Form

_REVERSED = "_reversed"
_LEAST_ANSWERED = 0.75
_LEAST_ALIKE = 3
_RATINGS = ("rating", "matrix")
_SINGLE_CHOICES = (*_RATINGS, "radiogroup", "dropdown", "buttongroup", "boolean", "imagepicker")

Answers = Mapping[str, str]


@dataclass(frozen=True)
class Item:
    """A rating, which has `ends`; a choice; or else a number."""

    name: str
    text: str
    ends: Bounds | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    """The words of each value."""
    screens: bool = False
    """Whether the study requires an answer of it, as of an attention check."""

    @property
    def is_reversed(self) -> bool:
        return self.name.lower().endswith(_REVERSED)

    def value(self, answers: Answers) -> float | None:
        low, high = self.ends or UNBOUNDED
        given = number(answers.get(self.name))
        return given if given is not None and low <= given <= high else None


@dataclass(frozen=True)
class Scale:
    ends: Bounds
    items: Sequence[Item]

    def score(self, answers: Answers) -> float | None:
        scores = [
            sum(self.ends) - value if item.is_reversed else value
            for item in self.items
            if (value := item.value(answers)) is not None
        ]
        return fmean(scores) if len(scores) >= _LEAST_ANSWERED * len(self.items) else None


@dataclass(frozen=True)
class Instrument:
    """It has no item for typed text, which may name someone."""

    kind: str
    name: str
    items: Sequence[Item]

    @property
    def title(self) -> str:
        return f"{self.kind} {self.name}"

    @cached_property
    def scales(self) -> list[Scale]:
        """Ratings with the same two ends make one."""
        alike = defaultdict(list)
        for item in self.items:
            if item.ends and not item.screens:
                alike[item.ends].append(item)
        return [Scale(ends, items) for ends, items in alike.items() if len(items) > 1]


def of_survey(use: SurveyUse, form: Form) -> Instrument:
    return Instrument("survey", use.name or "", list(_survey_items(use, form)))


def of_probe(probe: Probe) -> Instrument:
    items = [
        Item(each.name, each.text, each.scale, {choice: choice for choice in each.choices or ()})
        for each in probe.questions
        if each.scale or each.choices
    ]
    return Instrument("probe", probe.name, items)


def _survey_items(use: SurveyUse, form: Form) -> Iterator[Item]:
    leaves = {
        path: along[-1]
        for question, whole in form.fields.items()
        for path, along in whole.leaves((question,))
        if not any(each.repeats for each in along)
    }
    offered = Counter(tuple(_choices(leaf).items()) for leaf in leaves.values())
    for path, leaf in leaves.items():
        name, text, choices = ".".join(path), leaf.text or path[-1], _choices(leaf)
        # A lone list's numbers may be mere codes, but not those that several questions share.
        is_rating = leaf.type in _RATINGS or offered[tuple(choices.items())] >= _LEAST_ALIKE
        if ends := _slider_ends(leaf) or (_numbered_ends(choices) if is_rating else None):
            yield Item(name, text, ends, screens=name in use.require or path[0] in use.require)
        elif choices:
            yield Item(name, text, choices=choices)
        elif leaf.part.get("inputType") in ("number", "range"):
            yield Item(name, text)


def _choices(leaf: Field) -> dict[str, str]:
    is_single = leaf.type in _SINGLE_CHOICES
    return {str(each.value): each.text for each in leaf.choices.values() if is_single}


def _slider_ends(leaf: Field) -> Bounds | None:
    if leaf.type != "slider" or leaf.part.get("sliderType") == "range":
        return None
    high = leaf.part.number("max")
    return leaf.part.number("min") or 0, 100 if high is None else high


def _numbered_ends(choices: Mapping[str, str]) -> Bounds | None:
    """Only the longest run of even steps counts, so that a 99 for "no opinion" is no rating.

    >>> _numbered_ends(dict.fromkeys(["1", "2", "3", "99", "dontknow"], ""))
    (1.0, 3.0)
    """
    points = sorted(n for value in choices if (n := number(value)) is not None)
    if len(points) < 2 or len(points) < len(choices.keys() - SPECIAL_CHOICES.keys()) - 1:
        return None
    runs: list[list[float]] = []
    for low, high in pairwise(points):
        if runs and isclose(high - low, runs[-1][1] - runs[-1][0]):
            runs[-1].append(high)
        else:
            runs.append([low, high])
    longest = max(runs, key=len)
    kept = longest if len(longest) > 2 and len(longest) >= len(points) - 2 else points
    return kept[0], kept[-1]
