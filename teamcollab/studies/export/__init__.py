"""A study's data as tables. The server may be running meanwhile."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from teamcollab.protocol import InputError
from teamcollab.recording.tables.bundle import Bundle, open_bundle
from teamcollab.recording.tables.session import (
    DEFAULT_STEP_S,
    SESSION_TABLES,
    declare_tables,
    step_ticks,
)
from teamcollab.studies.database import cause_of
from teamcollab.studies.export.answers import questions, survey_fields
from teamcollab.studies.export.people import add_people
from teamcollab.studies.export.recordings import add_recordings
from teamcollab.studies.export.rounds import add_rounds
from teamcollab.studies.export.rows import STUDY_TABLES, IdentityRow, ParticipantRow
from teamcollab.studies.export.source import Source
from teamcollab.studies.export.tabulating import Tabulator, one_by_one


def export_study(
    engine: Engine,
    study: str | None,
    recordings: Path,
    out: Path,
    *,
    identities: bool = True,
    with_recordings: bool = True,
    is_brief: bool = False,
    step_s: float = DEFAULT_STEP_S,
    tabulator: Tabulator = one_by_one,
    simulation: Callable[[Bundle, Sequence[ParticipantRow]], None] | None = None,
) -> Bundle:
    """`out` is a folder, or a name that ends in .zip. A brief one has what a report needs.

    A dry run gives `simulation`. It marks the export, and is called last, to add its own files.
    """
    step = step_ticks(step_s)
    kinds = [*STUDY_TABLES, *SESSION_TABLES]
    if identities:
        kinds.append(IdentityRow)
    try:
        source = Source(engine, study, is_brief)
        with open_bundle(out, kinds, simulated=simulation is not None) as bundle:
            for plan in source.plans.values():
                for condition in plan.conditions.values():
                    warning = declare_tables(condition.scenario, bundle.sheets)
                    if warning and warning not in bundle.warnings:
                        bundle.warnings.append(warning)
            # Each part is read before those that it refers to, so ids join as the study goes on.
            played = add_rounds(source, recordings, bundle, step, tabulator)
            people = add_people(source, played, bundle, identities)
            if with_recordings:
                add_recordings(source, recordings, bundle)
            for number, plan in source.plans.items():
                for row in (*questions(number, plan), *survey_fields(number, plan)):
                    bundle.sheets.add(row)
            frozen = {row["number"]: row["plan"] for row in source.frozen}
            text = json.dumps({"study": source.name, "definitions": frozen}, indent=2)
            (bundle.folder / "study.json").write_text(text + "\n", encoding="utf-8")
            if simulation:
                simulation(bundle, people)
    except DBAPIError as error:
        raise InputError(f"cannot read the database: {cause_of(error)}") from None
    return bundle
