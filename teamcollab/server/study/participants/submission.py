"""What follows when someone hands a survey in: the next step, another attempt, or the end."""

from datetime import UTC, datetime

from sqlalchemy import delete

from teamcollab.server.study.state.people import Person
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies import tables
from teamcollab.studies.definition import SurveyUse
from teamcollab.studies.quizzes import given, marked, question_of
from teamcollab.studies.surveys.form import PLACE, Form


def submit(roster: Roster, person: Person, use: SurveyUse, form: Form) -> None:
    marks = marked(use, form, person.answers)
    missed = [name for name, is_right in marks.items() if not is_right]
    attempt = person.failed_attempts + 1
    for name, is_right in marks.items() if use.attempts else ():
        row = {"participant_id": person.id, "step": person.step, "attempt": attempt}
        row |= {"question": name, "value": given(form, name, person.answers), "is_right": is_right}
        roster.writes.put(tables.quiz_attempts, row | {"submitted_at": datetime.now(UTC)})
    if missed and attempt < (use.attempts or 1):
        person.failed_attempts, person.missed = attempt, missed
        for question in {PLACE, *(question_of(form, name) for name in missed)}:
            clear_answer(roster, person, question)
        roster.save(person)
    elif missed and use.on_failure == "screen_out":
        roster.end(person, "screened_out", f"{use.name}: {missed[0]}")
    else:
        roster.advance(person)


def clear_answer(roster: Roster, person: Person, question: str) -> None:
    person.answers.pop(question, None)
    keys = {"participant_id": person.id, "step": person.step, "question": question}
    cleared = delete(tables.answers).filter_by(**keys)
    roster.writes.do(lambda connection: connection.execute(cleared))
