"""Survey and probe answers, and the questions that they answer."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from teamcollab.recording.tables.columns import seconds
from teamcollab.recording.tables.sheets import as_json
from teamcollab.studies import tables
from teamcollab.studies.export.rounds import Participation
from teamcollab.studies.export.rows import (
    ProbeAnswerRow,
    QuestionRow,
    QuizAttemptRow,
    SurveyAnswerRow,
    SurveyFieldRow,
)
from teamcollab.studies.export.source import Source
from teamcollab.studies.layers import stacks
from teamcollab.studies.plan import Plan
from teamcollab.studies.surveys.cells import cells
from teamcollab.studies.surveys.fields import Field, stored_as
from teamcollab.studies.surveys.form import PLACE

_OPTIONS = (
    *("choices", "rows", "columns", "items", "min", "max", "expression", "customLabels"),
    *("rateValues", "rateCount", "rateMin", "rateMax", "minRateDescription", "maxRateDescription"),
)
_LONG_PICTURE = re.compile(r';base64,[^"]{10000,}')


def survey_answers(
    source: Source, participant_id: str, rounds: Sequence[Participation]
) -> Iterator[SurveyAnswerRow]:
    sessions = {each.session["round"]: each.session for each in rounds}
    rows = source.rows(tables.answers, participant_id=participant_id)
    for row in sorted(rows, key=lambda row: row["answered_at"]):
        session = sessions.get(row["round"])
        definition = _definition_at(source, row["answered_at"])
        form = source.plans[definition].forms.get(row["survey"])
        answer = {} if row["question"] == PLACE else {row["question"]: row["value"]}
        for cell in cells(form.fields if form else {}, answer):
            labels = cell.labels
            yield SurveyAnswerRow(
                **{**row, "question": cell.path[0], "value": _as_cell(cell.value)},
                item=".".join(map(str, cell.path[1:])) or None,
                label=_as_cell(labels if isinstance(cell.value, list) else labels and labels[0]),
                entry=next((key for key in cell.path if isinstance(key, int)), None),
                field=".".join(cell.names),
                definition=definition,
                session_id=session["id"] if session else None,
                condition=session["condition"] if session else None,
                phase=session["phase"] if session else None,
            )


def quiz_attempts(source: Source, participant_id: str) -> Iterator[QuizAttemptRow]:
    rows = source.rows(tables.quiz_attempts, participant_id=participant_id)
    failed = {(row["step"], row["attempt"]) for row in rows if not row["is_right"]}
    for row in rows:
        yield QuizAttemptRow(
            **{name: row[name] for name in QuizAttemptRow.key},
            value=_as_cell(row["value"]),
            correct=row["is_right"],
            passed=(row["step"], row["attempt"]) not in failed,
            submitted_at=row["submitted_at"],
        )


def _definition_at(source: Source, moment: datetime) -> int:
    """A revision may have changed a form since its participant consented."""
    earlier = [int(row["number"]) for row in source.frozen if row["created_at"] <= moment]
    return max(earlier, default=min(source.plans))


def _as_cell(value: Any) -> Any:
    return as_json(value) if isinstance(value, list) else value


def probe_answers(
    source: Source, participant_id: str, played: Participation
) -> Iterator[ProbeAnswerRow]:
    session, ended_at = played.session, played.session["ended_at"]
    condition = source.plans[session["definition"]].setup(session["condition"], session["phase"])
    probes = {probe.name: probe for probe in condition.probes}
    where = {"session_id": session["id"], "participant_id": participant_id}
    askings = source.rows(tables.probe_askings, **where)
    answers = {
        (row["probe"], row["occurrence"], row["question"]): row
        for row in source.rows(tables.probe_answers, **where)
    }
    for asking in sorted(askings, key=lambda row: row["tick"]):
        probe, since = probes[asking["probe"]], asking["trigger_tick"]
        facts = {name: asking[name] for name in ProbeAnswerRow.model_fields if name in asking}
        facts |= {
            "trigger": probe.follows,
            "trigger_tick": asking["tick"] if since is None else since,
        }
        for question in probe.questions:
            answer = answers.get((asking["probe"], asking["occurrence"], question.name))
            response_s = answer["response_s"] if answer else None
            if answer and response_s is None:
                response_s = (answer["answered_at"] - asking["asked_at"]).total_seconds()
            yield ProbeAnswerRow(
                **facts,
                **{name: session[name] for name in ("round", "condition", "phase")},
                time_s=seconds(asking["tick"]),
                question=question.name,
                value=answer["value"] if answer else None,
                response_s=None if response_s is None else round(response_s, 3),
                after_round=bool(ended_at and answer["answered_at"] > ended_at) if answer else None,
            )


def survey_fields(number: int, plan: Plan) -> Iterator[SurveyFieldRow]:
    for name, form in plan.forms.items():
        for question, whole in form.fields.items():
            for path, along in whole.leaves((question,)):
                choices = [vars(each) for each in along[-1].choices.values()]
                yield SurveyFieldRow(
                    definition=number,
                    survey=name,
                    field=".".join(path),
                    question=question,
                    type=along[-1].type,
                    text=" / ".join(
                        each.text or key for key, each in zip(path, along, strict=True)
                    ),
                    repeats=any(each.repeats for each in along),
                    choices=as_json(choices) if choices else None,
                )


def questions(number: int, plan: Plan) -> Iterator[QuestionRow]:
    for name, form in plan.forms.items():
        for question, field in form.fields.items():
            element = _as_written(question, field)
            title = element.get("title")
            options = {key: element[key] for key in _OPTIONS if key in element}
            yield QuestionRow(
                definition=number,
                source="survey",
                condition=None,
                phase=None,
                name=name,
                question=question,
                type=element["type"],
                text=title if title is None or isinstance(title, str) else as_json(title),
                options=_LONG_PICTURE.sub(";...", as_json(options)) if options else None,
            )
    for name, stack in stacks(plan.definition).items():
        for probe in plan.conditions[name].probes:
            for each in probe.questions:
                options = each.model_dump(exclude={"name", "text"}, exclude_none=True)
                options |= {"above": probe.text} if probe.text else {}
                yield QuestionRow(
                    definition=number,
                    source="probe",
                    condition=stack.condition,
                    phase=stack.phase,
                    name=probe.name,
                    question=each.name,
                    type="scale" if each.scale else "choice" if each.choices else "text",
                    text=each.text,
                    options=as_json(options) if options else None,
                )


def _as_written(name: str, field: Field) -> dict[str, Any]:
    """What the form says of it. A text box or a total only follows from its question."""
    json = field.part.json
    if name == stored_as(field.part):
        return {"type": field.type, **json}
    title = json.get("commentText") or json.get("otherText")
    return {"type": field.type, "title": title if field.type == "comment" else None}
