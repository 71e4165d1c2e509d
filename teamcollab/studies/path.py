"""The steps that a participant goes through. Those up to the lobby are the same for everyone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from teamcollab.studies.assignment import Design
from teamcollab.studies.definition import SurveyUse
from teamcollab.studies.plan import Plan

END = "end"


@dataclass(frozen=True)
class Stop:
    key: str
    kind: Literal["consent", "device", "tutorial", "survey", "lobby", "round", "debrief", "end"]
    title: str
    round: int | None = None
    stage: str | None = None
    use: SurveyUse | None = None

    @property
    def survey(self) -> str:
        return self.use.name or "" if self.use else ""


class StudyPath:
    """That of one cell. With none, it has every step that any cell has."""

    def __init__(self, plan: Plan, cell: str | None = None) -> None:
        study, design = plan.definition, Design(plan)
        stops = [Stop("consent", "consent", "Consent")]
        stops += [Stop("device", "device", "Device check")] if study.device else []
        stops += _surveys(study.surveys.intake, "intake")
        stops += [Stop("tutorial", "tutorial", "Tutorial")] if study.tutorial else []
        stops += [*_surveys(study.surveys.before, "before"), Stop("lobby", "lobby", "Lobby")]
        for number in range(1, design.length + 1):
            stops += _about_round(plan, design, [cell] if cell else design.cells, number)
        stops += _surveys(study.surveys.after, "after")
        stops += [Stop("debrief", "debrief", "Debrief")] if study.debrief else []
        self.stops = [*stops, Stop(END, "end", "Completed")]
        self._indexes = {stop.key: index for index, stop in enumerate(self.stops)}

    def __getitem__(self, key: str) -> Stop:
        return self.stops[self._indexes[key]]

    def __contains__(self, key: str) -> bool:
        return key in self._indexes

    def index(self, key: str) -> int:
        return self._indexes[key]

    def is_only_reading_from(self, key: str) -> bool:
        return all(stop.kind in ("debrief", "end") for stop in self.stops[self._indexes[key] :])

    def after(self, key: str) -> Stop:
        return self.stops[self._indexes[key] + 1]


def round_key(number: int) -> str:
    return f"round-{number}"


def _surveys(uses: Iterable[SurveyUse], stage: str, number: int | None = None) -> Iterator[Stop]:
    prefix = when = stage
    if number and stage == "before_phase":
        prefix, when = f"before-{round_key(number)}", f"before round {number}"
    elif number:
        prefix, when = round_key(number), f"after round {number}"
    for use in uses:
        yield Stop(f"{prefix}:{use.name}", "survey", f"{use.name} ({when})", number, stage, use)


def _about_round(plan: Plan, design: Design, cells: list[str], number: int) -> list[Stop]:
    rounds = [design.round(cell, number) for cell in cells]
    each_round = plan.definition.surveys.each_round
    played = Stop(round_key(number), "round", f"Round {number}", number)
    if phases := " or ".join(dict.fromkeys(each.phase for each in rounds if each.phase)):
        played = replace(played, title=f"{played.title} ({phases})")
    before = [use for cell in cells for use in design.surveys(cell, number, "before")]
    after = [use for cell in cells for use in design.surveys(cell, number, "after")]
    # A condition's lie outside its phases', so that a manipulation check colours no measure.
    before.sort(key=lambda use: not any(e.setup.span_of("before", use.name) for e in rounds))
    after.sort(key=lambda use: any(e.setup.span_of("after", use.name) for e in rounds))
    is_counted = not all(each.is_practice for each in rounds)
    stops = [
        *_surveys(before, "before_phase", number),
        played,
        *_surveys(each_round if is_counted else (), "each_round", number),
        *_surveys(after, "after_phase", number),
    ]
    return list({stop.key: stop for stop in stops}.values())
