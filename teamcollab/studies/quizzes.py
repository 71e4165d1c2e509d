"""A quiz is a survey with right answers, which may be tried again."""

from collections.abc import Mapping

from teamcollab.protocol import InputError, Json
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.definition import Quiz, SurveyUse
from teamcollab.studies.surveys.cells import cells
from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.requirement import Requirement
from teamcollab.studies.surveys.screening import meets, passes


def as_survey(key: str, quiz: Quiz) -> tuple[SurveyUse, Json]:
    """The form holds no right answer, as it is sent to the page."""
    elements, require, hints = [], dict[str, Requirement](), dict[str, str]()
    for index, question in enumerate(quiz.questions):
        where, name = f"{key}.questions.{index}", question.name or f"q{index + 1}"
        if name in require:
            raise InputError(f"{where}.name: {quote(name)} is given twice; rename one")
        require[name] = Requirement(one_of=(question.answer,))
        choices = list(question.choices)
        if not any(meets(require[name], choice) for choice in choices):
            hint = did_you_mean(question.answer, choices)
            raise InputError(f"{where}.answer: {quote(question.answer)} is no choice: {hint}")
        for choice in choices:
            if sum(meets(Requirement(one_of=(choice,)), other) for other in choices) > 1:
                raise InputError(f"{where}.choices: {quote(choice)} is given twice; keep one")
        hints |= {name: question.hint} if question.hint else {}
        # A choice that is plain text would be cut in two at a `|`.
        offered = [{"value": choice, "text": choice} for choice in choices]
        asked = {"name": name, "title": question.text, "choices": offered}
        elements.append({"type": "radiogroup", "isRequired": True, **asked})
    terms = quiz.model_dump(include={"attempts", "on_failure", "text"})
    return SurveyUse(survey="quiz", require=require, hints=hints, **terms), {"elements": elements}


def marked(use: SurveyUse, form: Form, answers: Mapping[str, object]) -> dict[str, bool]:
    """Whether each question of `require` is answered as it asks."""
    return {name: passes(form.fields, name, rule, answers) for name, rule in use.require.items()}


def question_of(form: Form, name: str) -> str:
    """The question that a rule is about, or about a part of."""
    return max(
        (key for key in form.fields if f"{name}.".startswith(f"{key}.")), key=len, default=name
    )


def given(form: Form, name: str, answers: Mapping[str, object]) -> object:
    """The answer that a rule was held against."""
    values = [cell.value for cell in cells(form.fields, answers) if ".".join(cell.names) == name]
    return values[0] if len(values) == 1 else values or None
