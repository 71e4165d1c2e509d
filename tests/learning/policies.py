"""Policies for the tests, in a file that `--team` can load."""

import json
from pathlib import Path
from zlib import crc32

import numpy as np

from teamcollab.learning import Interface, PolicyController
from teamcollab.learning.features import features_for
from teamcollab.protocol import Rules


def erratic(observation, mask):
    """Any difference in what it is shown changes what it does."""
    views = observation.values() if isinstance(observation, dict) else [observation]
    valid = np.flatnonzero(mask)
    return valid[crc32(b"".join(view.tobytes() for view in views)) % len(valid)]


class Erratic(PolicyController):
    interface = Interface(observation=("vector", "occupancy"), movement="targets", period=6)

    def choose(self, observation, mask):
        return erratic(observation, mask)


class Witness(PolicyController):
    """Keeps what it is shown, by robot and tick."""

    shown = {}  # noqa: RUF012

    def act(self, observation):
        self.tick = observation.state.tick
        return super().act(observation)

    def choose(self, observation, mask):
        self.shown[self.robot, self.tick] = observation, mask
        return erratic(observation, mask)


class RandomValid(PolicyController):
    def choose(self, observation, mask):
        return self.rng.choice(np.flatnonzero(mask).tolist())


def write_policy(path, action):
    """A `.policy` file for `forage` that always takes one action."""
    features = features_for(Interface(), Rules(robots=2, objects=4))
    biases = [50 * (name == action) for name in features.action_names]
    assert any(biases), features.action_names
    layer = {"weights": [[0] * len(features.feature_names)] * len(biases), "biases": biases}
    network = {"format": 1, "interface": {}, "robots": 2, "objects": 4, "layers": [layer]}
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(json.dumps(network))
