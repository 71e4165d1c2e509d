"""Turning and mirroring a step, where that leaves the map as it was. It multiplies the data."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from teamcollab.learning.encoding.commands import COMPASS
from teamcollab.learning.networks.attention import offsets_in
from teamcollab.protocol import Rules

Symmetry = Annotated[int, Field(ge=0, le=7)]
"""So many quarter turns anticlockwise; from 4 on, after mirroring north and south."""

_TURN, _MIRROR = np.array([[0, -1], [1, 0]]), np.array([[1, 0], [0, -1]])
_MATRICES = np.array(
    [np.linalg.matrix_power(_TURN, n) @ (_MIRROR if n > 3 else np.eye(2)) for n in range(8)],
    np.float32,
)


def symmetries_of(rules: Rules) -> set[Symmetry]:
    """Walls, doors and rooms may change places. A goal or a zone must stay where it is."""
    plan = rules.map
    east, north = plan.width / 2, plan.height / 2
    fixed = [_corners((-east, east), (-north, north))]
    fixed += [_corners(area.x, area.y) for area in (*plan.zones, rules.area(None)) if area]
    groups: list[Sequence[Sequence[float]]] = [
        *([each] for each in fixed),
        plan.walls,
        [door.span for door in plan.doors],
        [_corners(room.x, room.y) for room in plan.rooms],
    ]
    return {n for n in range(8) if all(_moved(g, n) == _moved(g, 0) for g in groups)}


def _corners(xs: Iterable[float], ys: Sequence[float]) -> list[float]:
    return [value for x in xs for y in ys for value in (x, y)]


def _moved(shapes: Sequence[Sequence[float]], symmetry: int) -> set[frozenset[tuple[float, ...]]]:
    points = (np.reshape(shape, (-1, 2)) @ _MATRICES[symmetry].T for shape in shapes)
    return {frozenset(map(tuple, each.round(3).tolist())) for each in points}


class Turner:
    def __init__(
        self, features: Sequence[str], actions: Sequence[str], symmetries: Iterable[Symmetry]
    ) -> None:
        self._symmetries = sorted({0, *symmetries})
        pairs = [(f"{stem}x", f"{stem}y") for stem in offsets_in(features)]
        pairs += [("own.heading_cos", "own.heading_sin")] * ("own.heading_cos" in features)
        self._pairs = np.array([[*map(features.index, pair)] for pair in pairs], int).reshape(-1, 2)
        self._labels = np.tile(np.arange(len(actions)), (8, 1))
        for direction, name in enumerate(COMPASS):
            for n in range(8) if name in actions else ():
                turned = COMPASS[((-direction if n > 3 else direction) + 2 * n) % 8]
                self._labels[n, actions.index(name)] = actions.index(turned)

    def turn(self, rows: NDArray[Any], rng: np.random.Generator) -> None:
        """Each row by a symmetry of its own, in place."""
        if len(self._symmetries) == 1:
            return
        drawn = rng.choice(self._symmetries, len(rows))
        matrices, seen = _MATRICES[drawn].swapaxes(1, 2), rows["observation"]
        seen[:, self._pairs] = seen[:, self._pairs] @ matrices
        rows["velocity"] = (rows["velocity"][:, None] @ matrices)[:, 0]
        rows["label"] = self._labels[drawn, rows["label"]]
