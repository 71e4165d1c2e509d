"""Each time that someone who counts was given a survey or a probe."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from teamcollab.experiments.study_report.instruments import Instrument, of_probe, of_survey
from teamcollab.experiments.study_report.reading import Participant, ProbeAnswer, SurveyAnswer
from teamcollab.experiments.study_report.sample import Levels, Sample
from teamcollab.studies.layers import setup_name
from teamcollab.studies.path import StudyPath

_STAGES = {"intake": "at intake", "before": "before play", "after": "after play"}
_NO_PHASE = "in rounds"


@dataclass(frozen=True)
class Place:
    """Where a value stands in the design, and whose it is."""

    unit: str
    """The group or, until they are in one, the participant."""
    levels: Levels | None
    occasion: str
    person: str | None = None


@dataclass
class Sitting:
    instrument: Instrument
    person: str
    place: Place
    where: str
    """The survey's step, or the probe's session."""
    seconds: float | None = None
    outcome: str = "answered"
    answers: dict[str, str] = field(default_factory=dict)


def occasion(phase: str | None, stage: str = "") -> str:
    return _STAGES.get(stage) or "before " * (stage == "before_phase") + (phase or _NO_PHASE)


def occasions(sample: Sample) -> list[str]:
    """All that there may be, in order."""
    phases = (occasion(each, stage) for each in sample.phases for stage in ("before_phase", ""))
    return [_STAGES["intake"], _STAGES["before"], *phases, _NO_PHASE, _STAGES["after"]]


def survey_sittings(sample: Sample) -> list[Sitting]:
    @cache
    def path(definition: int) -> StudyPath:
        return StudyPath(sample.export.plans[definition])

    @cache
    def instrument(definition: int, step: str) -> Instrument | None:
        if definition not in sample.export.plans or step not in path(definition):
            return None
        stop, forms = path(definition)[step], sample.export.plans[definition].forms
        if stop.use is None or stop.use.attempts is not None:  # A quiz measures nothing.
            return None
        return of_survey(stop.use, forms[stop.survey])

    found: dict[tuple[str, str], Sitting] = {}
    for line in sample.export.lines(SurveyAnswer):
        key, person = (line.participant_id, line.step), sample.people.get(line.participant_id)
        if person and key not in found:
            form = instrument(line.definition or person.definition, line.step)
            if form and (place := _survey_place(sample, person, line)):
                found[key] = Sitting(form, key[0], place, line.step, sample.stays.get(key))
        if key in found and line.value is not None:
            found[key].answers[".".join(filter(None, (line.question, line.item)))] = line.value
    return list(found.values())


def _survey_place(sample: Sample, person: Participant, line: SurveyAnswer) -> Place | None:
    id, levels, phase = person.participant_id, sample.between(person.cell), None
    stage = line.stage
    if planned := sample.round_of(person.cell, line.round):
        if planned.is_practice:
            return None
        when = stage.removesuffix("_phase")
        span = planned.setup.span_of(when, line.step.partition(":")[2])
        if span != "group":
            levels = sample.conditions[planned.condition]
        # A condition's own survey belongs to no phase, whichever happens to lie next to it.
        phase, stage = (None, when) if span else (planned.phase, stage)
    is_alone = line.stage in ("intake", "before")
    unit = id if is_alone else person.group_id or id
    return Place(unit, levels, occasion(phase, stage), id)


def probe_sittings(sample: Sample) -> list[Sitting]:
    probes = dict(_probes(sample))
    found: dict[object, Sitting] = {}
    for line in sample.export.lines(ProbeAnswer):
        person, session = (
            sample.people.get(line.participant_id),
            sample.sessions.get(line.session_id),
        )
        if not person or not session or session.practice or line.outcome == "missed":
            continue
        asked = setup_name(session.condition, session.phase), line.probe
        # A later revision may have brought the probe in after they had consented.
        numbers = [person.definition, *reversed(sample.export.plans)]
        if not (probe := next(filter(None, (probes.get((n, *asked)) for n in numbers)), None)):
            continue
        id, levels = person.participant_id, sample.conditions[session.condition]
        place = Place(session.group_id, levels, occasion(session.phase), id)
        sitting = found.setdefault(
            (line.session_id, id, line.probe, line.occurrence),
            Sitting(probe, id, place, line.session_id, outcome=line.outcome),
        )
        if line.value is not None:
            sitting.answers[line.question] = line.value
        if line.response_s is not None and line.outcome == "answered":
            sitting.seconds = max(sitting.seconds or 0, line.response_s)
    return list(found.values())


def _probes(sample: Sample) -> Iterator[tuple[tuple[int, str, str], Instrument]]:
    for number, plan in sample.export.plans.items():
        for name, setup in plan.conditions.items():
            for probe in setup.probes:
                yield (number, name, probe.name), of_probe(probe)
