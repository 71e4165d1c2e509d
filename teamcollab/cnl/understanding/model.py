"""Three linear classifiers over words, as `teamcollab.cnl.training` wrote them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from teamcollab.cnl.understanding.spelling import english_words

FILE = Path(__file__).with_name("model.npz")
NONE = "none"
"""The frame of a clause that no message says, and the role of a value that fills no field."""
BREAK = "break"
_CLASSIFIERS = ("frames", "roles", "gaps")


def keys_of(features: Iterable[str]) -> NDArray[np.uint32]:
    """Features are kept as checksums, which take a twentieth of the memory of their names."""
    return np.array([crc32(each.encode(errors="replace")) for each in features], np.uint32)


@dataclass(frozen=True)
class Classifier:
    """A table of weights, sorted by `key`. Each row has a feature's weight for one label."""

    labels: NDArray[np.str_]
    key: NDArray[np.uint32]
    label: NDArray[np.uint8]
    weight: NDArray[np.float16]

    def chances(self, features: Iterable[str], least: float = 0) -> dict[str, float]:
        """Of the labels that have at least that chance."""
        keys = keys_of(features)
        starts = self.key.searchsorted(keys)
        lengths = self.key.searchsorted(keys, "right") - starts
        rows = (starts - lengths.cumsum() + lengths).repeat(lengths) + np.arange(lengths.sum())
        scores = np.bincount(self.label[rows], self.weight[rows], len(self.labels))
        odds = np.exp(scores - scores.max())
        shares = odds / odds.sum()
        likely = shares >= least
        return dict(zip(self.labels[likely].tolist(), shares[likely].tolist(), strict=True))


@dataclass(frozen=True)
class Model:
    #: Which frame a clause has. A frame is a kind of message, with the choices that it fixes.
    frames: Classifier
    #: Which field a number or a name fills.
    roles: Classifier
    #: Whether a new clause starts at a word.
    gaps: Classifier
    #: By frame, what its examples held: words, what followed a "not", and values passed over.
    seen: Mapping[str, frozenset[str]]
    #: How often players use each word.
    counts: Mapping[str, int]

    def is_word(self, token: str) -> bool:
        return token in self.counts or token in english_words()

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            f"{name}.{part}": array
            for name in _CLASSIFIERS
            for part, array in vars(getattr(self, name)).items()
        }
        words = {"seen": {k: sorted(v) for k, v in self.seen.items()}, "counts": self.counts}
        np.savez_compressed(path, words=np.bytes_(json.dumps(words).encode()), **arrays)


@cache
def shipped() -> Model:
    with np.load(FILE) as stored:
        frames, roles, gaps = (
            Classifier(*(stored[f"{name}.{part.name}"] for part in fields(Classifier)))
            for name in _CLASSIFIERS
        )
        words = json.loads(stored["words"].item())
    seen = {frame: frozenset(each) for frame, each in words["seen"].items()}
    return Model(frames, roles, gaps, seen, words["counts"])
