"""How a clone reads the vector: it scores every object alike, and looks at those that score best.

A flat network has to learn about object 7 apart from object 8, for which a study is far too small.
Teammates, rooms and doors are read in the same way. Saved clones depend on every number here.
"""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.fit import Numbering
from teamcollab.learning.networks.layers import Layer, output_size
from teamcollab.protocol import Settings
from teamcollab.protocol.user_input.settings import did_you_mean, quote

HEADS = 4
"""How many of a group it can look at together."""
_SLOT = re.compile(r"(teammate|object|room|door)(\d+)\.(.+)")
_BEARING = ("east", "north", "distance", "nearness")
_WAVES = np.pi * np.array([2, 4, 8, 16], np.float32)
_STRETCH = 4

Function = Callable[[Any], Any]


class Group(Settings):
    """The layers that score one slot, such as an object, in the light of the robot's own state."""

    slot: Layer
    context: Layer
    scores: Layer
    """One for each head, and one that is added to the logit of the route to that slot."""


class Attention(Settings):
    ignored: list[str]
    """Features that it is not shown."""
    groups: dict[str, Group]

    def check(self, reader: "Reader") -> None:
        if set(self.groups) != set(reader.groups):
            raise ValueError(f"attention.groups should be {', '.join(reader.groups)}")
        for name, group in self.groups.items():
            key = f"attention.groups.{name}"
            width = output_size(group.slot, reader.groups[name].shape[1], f"{key}.slot")
            if output_size(group.context, len(reader.context), f"{key}.context") != width:
                raise ValueError(f"{key}.context should give {width} numbers")
            if output_size(group.scores, width, f"{key}.scores") != HEADS + 1:
                raise ValueError(f"{key}.scores should give {HEADS + 1} numbers")


class Glance(NamedTuple):
    """A `Group` that runs, in numpy or in torch."""

    slot: Function
    context: Function
    scores: Function


class Reader:
    """All that has no weights, which is found from the names of the features and the actions."""

    def __init__(self, numbering: Numbering, ignored: Collection[str]) -> None:
        fit = numbering.trained_for()
        for name in ignored:
            if name not in fit.features:
                hint = did_you_mean(name, fit.features)
                raise ValueError(f"there is no feature {quote(name)} to ignore: {hint}")
        at = {name: n for n, name in enumerate(fit.features) if name not in ignored}
        stems = offsets_in(at)
        self._xs, self._ys = (np.array([at[s + axis] for s in stems], int) for axis in "xy")
        self._place = [at[name] for name in ("own.x", "own.y") if name in at]
        self._scales = np.ones(len(fit.features), np.float32)
        self._scales[self._xs] = self._scales[self._ys] = _STRETCH
        added = [f"{stem}_{part}" for part in _BEARING for stem in stems]
        added += [f"own.wave{n}" for n in range(2 * len(_WAVES) * len(self._place))]
        at |= {name: n for n, name in enumerate(added, len(fit.features))}
        self.context = np.array([n for name, n in at.items() if not _SLOT.match(name)], int)
        slots: dict[str, dict[str, dict[str, int]]] = {}
        for name, column in at.items():
            if found := _SLOT.match(name):
                slots.setdefault(found[1], {}).setdefault(found[2], {})[found[3]] = column
        self.groups = {name: _columns(list(rows.values())) for name, rows in slots.items()}
        """For each group, its columns by slot and feature."""
        widths = sum(columns.shape[1] for columns in self.groups.values())
        self.summary_size = len(self.context) + HEADS * widths
        routes = [f"to_{group}{number}" for group, rows in slots.items() for number in rows]
        names = ["vx", "vy"] * (numbering.interface.movement == "continuous") + fit.actions
        shared = [name.rstrip("0123456789") if name in routes else name for name in names]
        distinct = list(dict.fromkeys(shared))
        self.output_size = len(distinct)
        """The layers give one number for all the routes to a group."""
        self._shared = np.array([distinct.index(name) for name in shared])
        self._routes = np.array([n for n, name in enumerate(names) if name in routes], int)
        self._slots = np.array([routes.index(names[n]) for n in self._routes], int)

    def prepare(self, observations: NDArray[Any]) -> list[NDArray[np.float32]]:
        """The context and each group. Offsets gain a bearing, which is as clear near as far."""
        values = observations.astype(np.float32, copy=False)
        x, y = values[:, self._xs], values[:, self._ys]
        far = np.sqrt(x * x + y * y)
        inverse = 1 / (far + 1e-6)
        angles = (values[:, self._place, None] * _WAVES).reshape(len(values), -1)
        columns = np.concatenate(
            [
                values * self._scales,
                *(x * inverse, y * inverse, far * _STRETCH, -np.log(far + 0.01) * (far > 0) / 2),
                *(np.sin(angles), np.cos(angles), np.zeros((len(values), 1), np.float32)),
            ],
            axis=1,
        )
        return [columns.take(each, 1) for each in (self.context, *self.groups.values())]

    def outputs(
        self,
        prepared: Sequence[Any],
        glances: Sequence[Glance],
        layers: Function,
        softmax: Function,
        library: Any = np,
    ) -> Any:
        """Training and play share this, so it uses only what numpy and torch spell alike."""
        context, *groups = prepared
        summary, pulls = [context], []
        for slots, glance in zip(groups, glances, strict=True):
            hidden = glance.slot(slots) + glance.context(context)[:, None]
            scores = glance.scores(hidden.clip(0, None)).swapaxes(1, 2)
            summary.append((softmax(scores[:, :HEADS]) @ slots).reshape(len(context), -1))
            pulls.append(scores[:, HEADS])
        outputs = layers(library.concatenate(summary, axis=1))[:, self._shared]
        if len(self._routes):
            outputs[:, self._routes] += library.concatenate(pulls, axis=1)[:, self._slots]
        return outputs


def offsets_in(features: Collection[str]) -> list[str]:
    """What comes before the x and the y, in each pair of features that is a place."""
    return [n[:-1] for n in features if n.endswith(("dx", ".x")) and f"{n[:-1]}y" in features]


def _columns(slots: list[dict[str, int]]) -> NDArray[np.int_]:
    """A slot that lacks a feature gets the last column, which is 0."""
    features = dict.fromkeys(feature for slot in slots for feature in slot)
    return np.array([[slot.get(feature, -1) for feature in features] for slot in slots])
