"""Turning a study's recordings into rows on several cores."""

from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial
from itertools import chain, islice

from teamcollab.experiments.batches.workers import Lost, in_order
from teamcollab.protocol import InputError
from teamcollab.recording.tables.session import SESSION_TABLES
from teamcollab.recording.tables.sheets import Sheets
from teamcollab.studies.export.tabulating import (
    Recorded,
    Tabulated,
    Tabulator,
    one_by_one,
    tabulated,
)

_ROUNDS_FOR_A_WORKER = 20
"""Fewer are tabulated in the time that it takes to start one."""


def tabulator(jobs: int) -> Tabulator:
    """The tables are the same, to the byte, however many workers there are."""
    return partial(_in_workers, jobs)


def _in_workers(
    jobs: int, rounds: Iterable[Recorded], sheets: Sheets
) -> Generator[Tabulated, None, None]:
    rest = iter(rounds)
    first = list(islice(rest, jobs * _ROUNDS_FOR_A_WORKER))
    rounds, workers = chain(first, rest), len(first) // _ROUNDS_FOR_A_WORKER
    if workers < 2:
        yield from one_by_one(rounds, sheets)
        return
    with closing(in_order(_on_loose_sheets, rounds, workers)) as results:
        for recorded, result in results:
            if isinstance(result, Lost):
                raise InputError(f"cannot tabulate {recorded.path.name}: {result.cause}")
            sheets.take(result[1])
            yield result[0]


def _on_loose_sheets(recorded: Recorded) -> tuple[Tabulated, Sheets]:
    sheets = Sheets()
    for kind in SESSION_TABLES:
        sheets.declare(kind)
    return tabulated(recorded, sheets), sheets
