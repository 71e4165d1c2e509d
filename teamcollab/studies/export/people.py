"""Participants and their groups."""

from collections.abc import Mapping, Sequence

from sqlalchemy import RowMapping

from teamcollab.recording.tables.bundle import Bundle
from teamcollab.recording.tables.columns import seconds
from teamcollab.recording.tables.sheets import Sheets, as_json
from teamcollab.studies import tables
from teamcollab.studies.definition import Bonus
from teamcollab.studies.export import answers
from teamcollab.studies.export.bonuses import earned, round_pay, write_bonus_list
from teamcollab.studies.export.rounds import Participation
from teamcollab.studies.export.rows import GroupRow, IdentityRow, ParticipantRow, SkillRow, StepRow
from teamcollab.studies.export.source import Source

Played = Mapping[str, Sequence[Participation]]


def add_people(
    source: Source, played: Played, bundle: Bundle, identities: bool
) -> list[ParticipantRow]:
    sheets, bonuses, links, rows = bundle.sheets, {}, {}, []
    people = source.rows(tables.participants, study=source.name)
    groups = {row["id"]: row for row in source.rows(tables.groups, study=source.name)}
    for group in sorted(groups.values(), key=lambda row: row["number"]):
        facts = {name: group[name] for name in GroupRow.model_fields if name in group}
        sheets.add(GroupRow(group_id=group["id"], **facts))
    for person in sorted(people, key=lambda row: row["consented_at"]):
        rounds = played.get(person["id"], ())
        row = _participant(source, person, groups.get(person["group_id"]), played)
        sheets.add(row)
        rows.append(row)
        if not row.withdrawn:
            _add_doings(source, row.participant_id, rounds, sheets)
        if identities and not row.withdrawn:
            for identity in source.rows(tables.identities, participant_id=row.participant_id):
                sheets.add(
                    IdentityRow(
                        participant_id=row.participant_id,
                        recruitment_id=identity["recruitment_id"],
                        parameters=as_json(identity["parameters"]),
                    )
                )
                if row.outcome:
                    bonuses[identity["recruitment_id"]] = row.bonus
                    links[identity["recruitment_id"]] = identity["parameters"]
    if identities and not bundle.is_simulated:
        write_bonus_list(bundle, bonuses, links)
    return rows


def _participant(
    source: Source, person: RowMapping, group: RowMapping | None, played: Played
) -> ParticipantRow:
    rounds = played.get(person["id"], ())
    rule = source.plans[person["definition"]].definition.bonus
    pay = [
        _best_pay(rule, each.session, played) if each.has_failed else round_pay(rule, each.figures)
        for each in rounds
        if each.figures
    ]
    has_withdrawn = person["withdrawn_at"] is not None
    return ParticipantRow(
        participant_id=person["id"],
        definition=person["definition"],
        group_id=person["group_id"],
        cell=group["cell"] if group else None,
        outcome=person["outcome"],
        reason=person["reason"],
        step=person["step"],
        withdrawn=has_withdrawn,
        excluded=person["excluded"] or (group["excluded"] if group else None),
        code=person["code"],
        consented_at=person["consented_at"],
        ended_at=person["ended_at"],
        lobby_wait_s=round(person["lobby_wait_s"], 1),
        rounds_played=len(pay),
        dropouts=sum(each.dropouts for each in rounds),
        bonus=earned(rule, pay, person["lobby_wait_s"]),
        device=as_json(person["device"]) if person["device"] and not has_withdrawn else None,
    )


def _best_pay(rule: Bonus, session: RowMapping, played: Played) -> float:
    """For a round that its task broke: full quality, and the most that anyone made of the rest."""
    return max(
        round_pay(rule, each.figures | {"quality": 1})
        for rounds in played.values()
        for each in rounds
        if each.figures and all(each.session[key] == session[key] for key in ("condition", "phase"))
    )


def _add_doings(
    source: Source, person: str, rounds: Sequence[Participation], sheets: Sheets
) -> None:
    # Answers before steps, so that the step of an answer given meanwhile is there to join.
    for answer in answers.survey_answers(source, person, rounds):
        sheets.add(answer)
    for attempt in answers.quiz_attempts(source, person):
        sheets.add(attempt)
    for each in rounds:
        for reply in answers.probe_answers(source, person, each):
            sheets.add(reply)
    visits = source.rows(tables.visits, participant_id=person)
    for visit in sorted(visits, key=lambda row: row["entered_at"]):
        sheets.add(StepRow.model_validate(dict(visit)))
    for row in source.rows(tables.tutorial_skills, participant_id=person):
        sheets.add(SkillRow(participant_id=person, skill=row["skill"], time_s=seconds(row["tick"])))
