"""What the release 45941c4 stored. `make_fixtures.py` says how it was made. Never make it anew."""

import csv
import tarfile
from pathlib import Path

RELEASE = Path(__file__).with_name("45941c4")
CHATTER = [
    f"chatter-{radio}" for radio in ("templates", "free", "turns", "commlang", "learned", "silent")
]
WHOLE = [
    "paper",
    "paper-slow",
    "quick",
    "forage",
    "pair",
    "large",
    "narrow",
    "learned",
    "silent",
    "limited-view",
]


def unpack(name, folder):
    with tarfile.open(RELEASE / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def assert_same_cells(released, now):
    """A later export may add tables and columns, and reword the codebook."""
    tables = sorted(path.name for path in released.glob("*.csv") if path.stem != "codebook")
    assert "messages.csv" in tables
    for table in tables:
        old, new = rows(released / table), rows(now / table)
        assert len(new) == len(old), table
        for was, found in zip(old, new, strict=True):
            assert {column: found.get(column) for column in was} == was, table
