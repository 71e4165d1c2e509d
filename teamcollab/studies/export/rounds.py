"""A study's rounds, from their recordings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import tee
from pathlib import Path

from sqlalchemy import RowMapping, select

from teamcollab.protocol import Measures
from teamcollab.recording.tables.bundle import Bundle
from teamcollab.recording.tables.so_far import Attention, Context, Person
from teamcollab.studies import tables
from teamcollab.studies.export.rows import StaffLossRow
from teamcollab.studies.export.source import Source
from teamcollab.studies.export.tabulating import Recorded, Tabulated, Tabulator
from teamcollab.studies.figures import figures_of
from teamcollab.studies.layers import crossed

_UNSTAFFED = "its wizard or its fleet was lost"


@dataclass(frozen=True, slots=True)
class Participation:
    """One person's part in one round."""

    session: RowMapping
    dropouts: int
    figures: Measures | None
    """The team's, if the round counts towards this person's bonus."""

    @property
    def has_failed(self) -> bool:
        return self.session["ending"] in tables.FAILED


def add_rounds(
    source: Source, recordings: Path, bundle: Bundle, step: int, tabulator: Tabulator
) -> dict[str, list[Participation]]:
    """Returns each participant's rounds, in order."""
    played = defaultdict(list)
    rounds, ahead = tee(_rounds(source))
    files = (Recorded(recordings / f"{it.session_id}.jsonl", it, step) for *_, it in ahead)
    with closing(tabulator(files, bundle.sheets)) as tabulated:
        for found, (session, seats, context) in zip(tabulated, rounds, strict=True):
            if found.problem:
                bundle.warnings.append(
                    f"Session {session['id']} is marked damaged: {found.problem}"
                )
            if failure := found.result and found.result.failure:
                bundle.warnings.append(
                    f"Session {session['id']} ended early, as its task raised {failure}. "
                    "Its bonus is that of full quality, with the best measures in its condition."
                )
            _add_losses(source, session["id"], bundle)
            for seat in seats:
                figures = _earned_figures(found, context, session, seat)
                part = Participation(session, seat["dropouts"], figures)
                played[seat["participant_id"]].append(part)
    return played


def _add_losses(source: Source, session_id: str, bundle: Bundle) -> None:
    for loss in source.rows(tables.staff_losses, session_id=session_id):
        bundle.sheets.add(
            StaffLossRow.model_validate({**loss, "paused_s": round(loss["paused_s"], 1)})
        )
        if loss["outcome"] in ("replaced", "ended"):
            bundle.warnings.append(
                f"Session {session_id} lost {loss['held_by']} for good. See staff_losses.csv."
            )


def _rounds(source: Source) -> Iterator[tuple[RowMapping, Sequence[RowMapping], Context]]:
    """Each session, with its people's seats."""
    for session in source.rows(tables.sessions, study=source.name):
        session_id = session["id"]
        seats = source.query(
            select(tables.seats, *tables.participants.c["withdrawn_at", "outcome", "ended_at"])
            .join(tables.participants)
            .where(tables.seats.c.session_id == session_id)
        )
        study = source.plans[session["definition"]].definition
        phase = study.phases.get(session["phase"])
        context = Context(
            session_id,
            session["group_id"],
            session["round"],
            session["condition"],
            was_interrupted=session["ending"] == "interrupted",
            broke_up=session["ending"] == "broke_up",
            is_brief=source.is_brief,
            failure=_UNSTAFFED if session["ending"] == "unstaffed" else None,
            people={seat["robot"]: _person(source, seat) for seat in seats},
            phase=session["phase"],
            is_practice=phase is not None and phase.practice,
            levels=crossed(study)[session["condition"]] if study.factors else {},
        )
        yield session, seats, context


def _earned_figures(
    found: Tabulated, context: Context, session: RowMapping, seat: RowMapping
) -> Measures | None:
    """A round that broke up pays only those who stayed, or it would pay to leave while ahead."""
    has_played = 0 < found.ticks <= 2 * found.in_person[seat["robot"]]
    has_left = context.broke_up and seat["outcome"] != "team_broke_up"
    if (result := found.result) is None or has_left or context.is_practice:
        return None
    # The round may have failed before someone had the chance to play.
    was_due = seat["ended_at"] is None or seat["ended_at"] > session["created_at"]
    if not (has_played or ((result.failure or context.failure) and was_due)):
        return None
    return figures_of(result.without_speed() if context.broke_up else result)


def _person(source: Source, seat: RowMapping) -> Person:
    changes: list[Attention] = []
    for row in source.rows(tables.attention, session_id=seat["session_id"], robot=seat["robot"]):
        # A crash takes the clock back, and with it what was noted of the ticks that were lost.
        while changes and changes[-1].tick >= row["tick"]:
            changes.pop()
        changes.append(Attention(row["tick"], row["hidden"], row["idle"], row["delay_ms"]))
    return Person(seat["participant_id"], seat["withdrawn_at"] is not None, changes)
