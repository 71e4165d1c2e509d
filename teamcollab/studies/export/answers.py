"""Survey and probe answers, and the questions that they answer."""

from collections.abc import Iterator, Sequence
from typing import Any

from teamcollab.recording.tables.columns import seconds
from teamcollab.recording.tables.sheets import as_json
from teamcollab.studies import surveys, tables
from teamcollab.studies.export.rounds import Played
from teamcollab.studies.export.rows import ProbeAnswerRow, QuestionRow, SurveyAnswerRow
from teamcollab.studies.export.source import Source
from teamcollab.studies.plan import Plan

_OPTIONS = (
    *("choices", "rows", "columns", "items", "min", "max", "expression", "customLabels"),
    *("rateValues", "rateCount", "rateMin", "rateMax", "minRateDescription", "maxRateDescription"),
)


def survey_answers(
    source: Source, participant_id: str, rounds: Sequence[Played]
) -> Iterator[SurveyAnswerRow]:
    sessions = {each.session["round"]: each.session for each in rounds}
    rows = source.rows(tables.answers, participant_id=participant_id)
    for row in sorted(rows, key=lambda row: row["answered_at"]):
        session = sessions.get(row["round"])
        for item, value in _items(row["value"]):
            yield SurveyAnswerRow(
                **{**row, "value": value},
                item=item,
                session_id=session["id"] if session else None,
                condition=session["condition"] if session else None,
            )


def probe_answers(source: Source, participant_id: str, played: Played) -> Iterator[ProbeAnswerRow]:
    session = played.session
    condition = source.plans[session["definition"]].conditions[session["condition"]]
    probes = {probe.name: probe for probe in condition.probes}
    where = {"session_id": session["id"], "participant_id": participant_id}
    askings = source.rows(tables.probe_askings, **where)
    answers = {
        (row["probe"], row["occurrence"], row["question"]): row
        for row in source.rows(tables.probe_answers, **where)
    }
    for asking in sorted(askings, key=lambda row: row["tick"]):
        for question in probes[asking["probe"]].questions:
            answer = answers.get((asking["probe"], asking["occurrence"], question.name))
            response_s = answer["response_s"] if answer else None
            if answer and response_s is None:
                response_s = (answer["answered_at"] - asking["asked_at"]).total_seconds()
            yield ProbeAnswerRow(
                **{name: asking[name] for name in ProbeAnswerRow.model_fields if name in asking},
                time_s=seconds(asking["tick"]),
                question=question.name,
                value=answer["value"] if answer else None,
                response_s=None if response_s is None else round(response_s, 3),
            )


def questions(number: int, plan: Plan) -> Iterator[QuestionRow]:
    for name, survey in plan.surveys.items():
        for question, element in surveys.answerable(survey).items():
            title = element.get("title")
            options = {key: element[key] for key in _OPTIONS if key in element}
            yield QuestionRow(
                definition=number,
                source="survey",
                condition=None,
                name=name,
                question=question,
                type=element["type"],
                text=title if title is None or isinstance(title, str) else as_json(title),
                options=as_json(options) if options else None,
            )
    for name, condition in plan.conditions.items():
        for probe in condition.probes:
            for each in probe.questions:
                options = each.model_dump(exclude={"name", "text"}, exclude_none=True)
                yield QuestionRow(
                    definition=number,
                    source="probe",
                    condition=name,
                    name=probe.name,
                    question=each.name,
                    type="scale" if each.scale else "choice" if each.choices else "text",
                    text=each.text,
                    options=as_json(options) if options else None,
                )


def _items(value: Any, path: str | None = None) -> Iterator[tuple[str | None, Any]]:
    """
    >>> list(_items({"calm": 4, "robot": {"name": "B", "faults": ["slow", "rude"]}}))
    [('calm', 4), ('robot.name', 'B'), ('robot.faults', '["slow", "rude"]')]
    """
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _items(inner, key if path is None else f"{path}.{key}")
    else:
        yield path, as_json(value) if isinstance(value, list | dict) else value
