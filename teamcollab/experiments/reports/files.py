"""The folder that a report is written to."""

import csv
from collections.abc import Sequence
from importlib.metadata import version
from io import StringIO
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from teamcollab.experiments.batches.record_folder import prepare_folder
from teamcollab.experiments.console import listed
from teamcollab.protocol import DEFAULT_TASK, InputError, Json
from teamcollab.recording.tables.sheets import inert
from teamcollab.world import newest_rules

JOURNAL = "journal.jsonl"
REPORT = "report.html"


def claim_folder(folder: Path, names: Sequence[str]) -> Path:
    """Returns the journal's path. Only beside a journal are files of these names replaced."""
    prepare_folder(folder)
    if not (folder / JOURNAL).exists():
        for name in names:
            if (folder / name).exists():
                raise InputError(f"{folder / name} is in the way; move it, or use another --out")
    return folder / JOURNAL


def write_file(path: Path, content: str | bytes) -> None:
    try:
        path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror}; the same command will finish the report"
        ) from None


def to_csv(rows: Sequence[Json]) -> str:
    text = StringIO()
    # Quoted text stays in one cell where a spreadsheet splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([map(_inert, row) for row in rows[:1]])
    writer.writerows(map(_inert, row.values()) for row in rows)
    return text.getvalue()


def to_html(template: str, **context: object) -> str:
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["p_value"] = p_text
    pages.filters["listed"] = listed
    return pages.get_template(template).render(
        **context, teamcollab=version("teamcollab"), rules_text=_rules_text
    )


def _rules_text(tasks: Sequence[str]) -> str:
    if tasks == [DEFAULT_TASK]:
        return str(newest_rules().number)
    return " and ".join(f"{newest_rules(task).number} of {task}" for task in tasks)


def p_text(p: float | None) -> str:
    if p is None:
        return "-"
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def _inert(value: object) -> object:
    return inert(value) if isinstance(value, str) else value
