"""A task's own figures as columns, which the codebook explains by the scenario's labels."""

from teamcollab.protocol import Measures
from teamcollab.recording.tables.sheets import Column
from teamcollab.recording.tables.so_far import SessionSoFar

# No measure can then take the name of another column, today's or a later version's.
_PREFIX = "measure_"


def measure_cells(so_far: SessionSoFar, table: str, measures: Measures) -> dict[str, float]:
    header = so_far.header
    for name in measures:
        label = header.scenario.words.get(f"score.{name}") or name
        meaning = f"{label}, as the task {header.task} counts it at the end."
        so_far.sheets.add_column(table, Column(_PREFIX + name, "number", meaning))
    return {_PREFIX + name: value for name, value in measures.items()}
