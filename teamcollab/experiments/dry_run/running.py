"""A dry run from its file to its export."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from sqlalchemy import Engine, insert, update
from sqlalchemy.exc import DBAPIError

from teamcollab.controllers import Registry
from teamcollab.experiments.batches.progress import Progress
from teamcollab.experiments.batches.tabulating import tabulator
from teamcollab.experiments.batches.workers import Lost, available_cores, in_order
from teamcollab.experiments.dry_run import pace
from teamcollab.experiments.dry_run.arrivals import parties
from teamcollab.experiments.dry_run.casting import cast_for
from teamcollab.experiments.dry_run.findings import Findings, Tally
from teamcollab.experiments.dry_run.playing.party import play_party
from teamcollab.experiments.dry_run.playing.stage import Stage
from teamcollab.experiments.dry_run.summary import summary
from teamcollab.experiments.dry_run.terms import Terms
from teamcollab.protocol import InputError
from teamcollab.recording.tables.bundle import Bundle
from teamcollab.studies import tables
from teamcollab.studies.assignment import Design
from teamcollab.studies.database import cause_of, database_url, open_engine
from teamcollab.studies.export import export_study
from teamcollab.studies.export.rows import ParticipantRow
from teamcollab.studies.freezing import freeze
from teamcollab.studies.loading import load_study
from teamcollab.studies.plan import Plan

_DATA_FOLDER = ("recordings", "sessions", "scenarios")
_PATIENCE_S = 60


@dataclass(frozen=True)
class DryRun:
    findings: Findings
    bundle: Bundle
    traceback: str | None
    """That of the first controller or task that raised."""


class _Abandoned(Exception):
    """Leaves an export unwritten."""


def dry_run(file: Path, out: Path, terms: Terms) -> DryRun:
    """`out` changes only once the export is whole."""
    _refuse_data_folder(out)
    registry = Registry()
    plan = load_study(file, registry)
    cast = cast_for(plan, registry, terms)
    tally, jobs = Tally(plan, terms, cast.notes), terms.jobs or available_cores()

    def describe(bundle: Bundle, people: Sequence[ParticipantRow]) -> None:
        findings = tally.close(people)
        texts = {"txt": summary(findings), "json": findings.model_dump_json(indent=2)}
        for suffix, text in texts.items():
            (bundle.folder / f"dry_run.{suffix}").write_text(text + "\n", encoding="utf-8")

    with _scratch(plan) as (engine, recordings):
        _try_out(engine, recordings, out)
        # The workers have no use for the surveys' pictures.
        stage = Stage(plan.model_copy(update={"served": {}}), terms, cast, recordings)
        _play(stage, jobs, engine, tally)
        bundle = export_study(
            engine, None, recordings, out, simulation=describe, tabulator=tabulator(jobs)
        )
    return DryRun(tally.findings, bundle, tally.traceback)


@contextmanager
def _scratch(plan: Plan) -> Iterator[tuple[Engine, Path]]:
    """A database with the study frozen in it, and a folder for recordings."""
    try:
        with TemporaryDirectory(prefix="teamcollab-dry-run-") as name:
            recordings = Path(name, "recordings")
            recordings.mkdir()
            engine = open_engine(database_url(None, Path(name)))
            try:
                with engine.begin() as connection:
                    freeze(connection, plan)
                    connection.execute(update(tables.definitions).values(created_at=pace.START))
                yield engine, recordings
            finally:
                engine.dispose()
    except (OSError, DBAPIError) as error:
        raise InputError(f"cannot keep the dry run in {gettempdir()}: {cause_of(error)}") from None


def _refuse_data_folder(out: Path) -> None:
    try:
        above = (out.resolve(), *out.resolve().parents)
        held = [each for each in above if all((each / name).is_dir() for name in _DATA_FOLDER)]
    except OSError as error:
        raise InputError(f"cannot write {out}: {error.strerror}") from None
    if held:
        raise InputError(
            f"--out: {held[0]} is a server's data folder, which a dry run never touches; "
            "name a place outside it"
        )


def _try_out(engine: Engine, recordings: Path, out: Path) -> None:
    """Whatever would stop the export is found before minutes are spent on play."""

    def abandon(*_: object) -> None:
        raise _Abandoned

    is_new = not out.exists()
    with suppress(_Abandoned):
        export_study(engine, None, recordings, out, simulation=abandon)
    if is_new and out.is_dir():
        out.rmdir()


def _play(stage: Stage, jobs: int, engine: Engine, tally: Tally) -> None:
    terms, design = stage.terms, Design(stage.plan)
    room = design.cap and design.cap * sum(map(design.people, design.cells))
    progress = Progress(min(terms.participants, room or terms.participants), 0, "participants")
    longest_s = max(
        sum(r.setup.scenario.duration_s for r in design.rounds(c)) for c in design.cells
    )
    # Whatever plays at under half of real time has hung, unless it waits for a model.
    timeout_s = None if terms.call_models else _PATIENCE_S + 2 * longest_s
    played = in_order(partial(play_party, stage), parties(stage.plan, terms), jobs, timeout_s)
    progress.show()
    try:
        with closing(played), engine.begin() as connection:
            for party, result in played:
                account = result.cause if isinstance(result, Lost) else result
                tally.add(len(party.members), account)
                rows = {} if isinstance(account, str) else account.rows
                for table in tables.metadata.sorted_tables:
                    if rows.get(table.name):
                        connection.execute(insert(table), rows[table.name])
                for _ in party.members:
                    progress.advance(failed=isinstance(account, str))
                progress.show()
    finally:
        progress.clear()
    if (lost := tally.findings.lost) and not tally.findings.groups:
        raise InputError(f"no group could be played: {next(iter(lost))}")
