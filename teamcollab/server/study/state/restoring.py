"""Reading a study's people and groups back from the database, when the server starts."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, RowMapping, Table, select

from teamcollab.server.study.state.identities import Withdrawal
from teamcollab.server.study.state.people import Group, Person, RoundRecord
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies import tables
from teamcollab.studies.tutorial.syllabus import syllabus


def restore(connection: Connection, roster: Roster) -> None:
    name, participants = roster.study.name, tables.participants

    def rows(table: Table, *order: str) -> Sequence[RowMapping]:
        query = select(table).where(table.c.study == name).order_by(*order)
        return connection.execute(query).mappings().all()

    def theirs(table: Table, *conditions: ColumnElement[bool]) -> Sequence[RowMapping]:
        query = select(table).join(participants).where(participants.c.study == name, *conditions)
        return connection.execute(query).mappings().all()

    for row in rows(tables.withdrawals):
        roster.identities.withdrawals[row["digest"]] = Withdrawal(*row.values())
    for row in rows(tables.groups, "number"):
        roster.add_group(Group.from_row(row))
    identities = {row["participant_id"]: row for row in rows(tables.identities)}
    for person in map(Person.from_row, rows(participants, "consented_at")):
        if who := identities.get(person.id):
            person.recruitment_id, person.parameters = who["recruitment_id"], who["parameters"]
            person.predates_return_codes = who["predates_return_codes"]
        roster.add(person)
        if person.group_id:
            roster.groups[person.group_id].members.append(person)

    rounds = {row["id"]: RoundRecord.from_row(row) for row in rows(tables.sessions, "round")}
    for record in rounds.values():
        roster.groups[record.group_id].rounds[record.round] = record
    for group in roster.groups.values():
        for counted in (group, *group.rounds.values()):
            roster.count(counted)
    for seat in theirs(tables.seats):
        rounds[seat["session_id"]].robots[roster.people[seat["participant_id"]]] = seat["robot"]

    for row in rows(tables.timers):
        roster.stored_timers = row["readings"]

    is_active = participants.c.outcome.is_(None)
    for answer in theirs(tables.answers, is_active, tables.answers.c.step == participants.c.step):
        roster.people[answer["participant_id"]].answers[answer["question"]] = answer["value"]

    tried = theirs(
        tables.quiz_attempts, is_active, tables.quiz_attempts.c.step == participants.c.step
    )
    for row in sorted(tried, key=lambda row: row["attempt"]):
        person = roster.people[row["participant_id"]]
        if row["attempt"] > person.failed_attempts:
            person.failed_attempts, person.missed = row["attempt"], []
        person.missed += [] if row["is_right"] else [row["question"]]

    for row in theirs(tables.tutorials, is_active):
        roster.people[row["participant_id"]].tutorials_before_restart.append(row["session_id"])

    skills = {(row["participant_id"], row["skill"]) for row in theirs(tables.tutorial_skills)}
    _pass_finished_tutorials(roster, skills)


def _pass_finished_tutorials(roster: Roster, skills: set[tuple[str, str]]) -> None:
    """Those who had only to press Next."""
    needed = [lesson.name for course in syllabus(roster.plan) for lesson in course.lessons]
    for person in roster.at("tutorial"):
        if all((person.id, skill) in skills for skill in needed):
            roster.advance(person)
