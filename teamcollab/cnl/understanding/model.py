"""Three linear classifiers over words, as `teamcollab.cnl.training` wrote them."""

import gzip
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from teamcollab.cnl.understanding.spelling import english_words

FILE = files(__package__) / "model.json.gz"
NONE = "none"
"""The frame of a clause that no message says, and the role of a value that fills no field."""
BREAK = "break"


class Classifier:
    """`weights` has a row for each feature: a label's index and its weight, by turns."""

    def __init__(self, labels: list[str], weights: Mapping[str, list[float]]) -> None:
        self.labels = labels
        ends = np.cumsum([len(row) // 2 for row in weights.values()]).tolist()
        self._places = dict(zip(weights, map(range, [0, *ends], ends), strict=False))
        flat = np.array([each for row in weights.values() for each in row])
        self._label, self._weight = flat[::2].astype(np.intp), flat[1::2].copy()

    def chances(self, features: Iterable[str]) -> dict[str, float]:
        places = [place for each in features for place in self._places.get(each, ())]
        scores = np.bincount(self._label[places], self._weight[places], len(self.labels))
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))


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

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> "Model":
        frames, roles, gaps = (Classifier(**data[name]) for name in ("frames", "roles", "gaps"))
        seen = {frame: frozenset(words) for frame, words in data["seen"].items()}
        return cls(frames, roles, gaps, seen, data["counts"])


@cache
def shipped() -> Model:
    return Model.of(json.loads(gzip.decompress(FILE.read_bytes())))
