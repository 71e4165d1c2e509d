"""Logistic regression over sparse features."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from teamcollab.cnl.understanding.model import Classifier, keys_of

_COMMON = 40
_LEAST_WEIGHT = 0.1
_ITERATIONS = 80


class Row(NamedTuple):
    features: list[str]
    label: str
    weight: float


def fit(rows: Sequence[Row], decay: float, least_count: int = 1) -> Classifier:
    """A rare feature gets a weight only for the labels that it had."""
    counts = Counter(feature for row in rows for feature in row.features)
    names = sorted(name for name, count in counts.items() if count >= least_count)
    labels = sorted({row.label for row in rows})
    column = {name: place for place, name in enumerate(names)}
    cells = [
        (n, column[each]) for n, row in enumerate(rows) for each in row.features if each in column
    ]
    shape = len(rows), len(names)
    inputs = sparse.csr_array((np.ones(len(cells), np.float32), tuple(np.array(cells).T)), shape)
    truth = np.eye(len(labels), dtype=np.float32)[[labels.index(row.label) for row in rows]]
    shares = np.array([[row.weight] for row in rows], np.float32)
    is_common = np.array([[counts[name] >= _COMMON] for name in names])
    free = np.flatnonzero((inputs.T @ truth > 0) | is_common)
    weights = np.zeros((len(names), len(labels)), np.float32)

    def loss(values: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights.flat[free] = values
        logs = special.log_softmax(inputs @ weights, axis=1)
        slope = inputs.T @ ((np.exp(logs) - truth) * shares)
        total = -(logs * truth * shares).sum(dtype=np.float64) + decay * values @ values / 2
        return total, slope.ravel()[free] + decay * values

    options = {"maxiter": _ITERATIONS}
    found = optimize.minimize(
        loss, np.zeros(len(free)), jac=True, method="L-BFGS-B", options=options
    )
    weights.flat[free] = found.x
    feature, label = np.nonzero(abs(weights) >= _LEAST_WEIGHT)
    key = keys_of(names)[feature]
    order = key.argsort(kind="stable")
    kept = weights[feature, label].astype(np.float16)
    return Classifier(np.array(labels), key[order], label[order].astype(np.uint8), kept[order])
