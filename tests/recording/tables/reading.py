"""An export as an analyst reads it, and the checks that every export must pass."""

import csv
import json

JOINS = [
    ("sessions", ("session_id",)),
    ("seats", ("session_id", "robot")),
    ("objects", ("session_id", "object")),
    ("messages", ("session_id", "message_id")),
    ("events", ("session_id", "event_id")),
    ("statements", ("session_id", "message_id", "statement")),
    ("participants", ("participant_id",)),
    ("groups", ("group_id",)),
]
# In format 1, a speaker could name an object that does not exist.
LOOSE = {("statements", "objects"), ("orders", "objects"), ("requests", "objects")}


class Export(dict):
    """Each table's rows, with each cell of the type that the codebook gives it."""

    def __init__(self, folder):
        self.folder = folder
        self.manifest = json.loads((folder / "export.json").read_text())
        book = _read(folder / "codebook.csv")
        self.columns = {(c["file"][:-4], c["column"]): c for c in book if c["column"]}
        for path in folder.glob("*.csv"):
            self[path.stem] = [
                {name: _typed(cell, self.columns[path.stem, name]) for name, cell in row.items()}
                for row in _read(path)
            ]

    def where(self, table, **values):
        return [row for row in self[table] if values.items() <= row.items()]

    def one(self, table, **values):
        (row,) = self.where(table, **values)
        return row

    def values(self, table, *names, **values):
        return [tuple(row[name] for name in names) for row in self.where(table, **values)]

    def check(self):
        """Keys are unique, ids join, and every column is explained."""
        assert all(column["description"] for column in self.columns.values())
        assert {table: len(rows) for table, rows in self.items()} == self.manifest["rows"]
        for table in self:
            names = [name for of, name in self.columns if of == table]
            key = [name for name in names if self.columns[table, name]["in_key"] == "True"]
            assert len(set(self.values(table, *key))) == len(self[table]), table
            for parent, ids in JOINS:
                if parent in self and set(ids) <= set(names) and (table, parent) not in LOOSE:
                    used = {each for each in self.values(table, *ids) if None not in each}
                    known = set(self.values(parent, *ids))
                    if parent == "objects" and "things" in self:
                        known |= set(self.values("things", *ids))
                    assert used <= known, (table, parent)
        for source in ("survey", "probe") if "questions" in self else ():
            asked = self.values("questions", "name", "question", source=source)
            assert set(self.values(f"{source}_answers", source, "question")) <= set(asked)
        for seat in self["seats"]:
            where = {"session_id": seat["session_id"], "robot": seat["robot"]}
            ticks = self.one("sessions", session_id=seat["session_id"])["ticks"]
            for table in ("control", "activity"):
                spans = self.values(table, "from_tick", "until_tick", **where)
                assert [t for span in spans for t in range(*span)] == list(range(ticks))
        return self


def _read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _typed(cell, column):
    if cell == "":
        assert column["may_be_empty"] == "True", column
        return None
    assert not column["values"] or cell in column["values"].split()
    if column["type"] == "boolean":
        return {"True": True, "False": False}[cell]
    return {"integer": int, "number": float}.get(column["type"], str)(cell)
