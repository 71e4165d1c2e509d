"""Fitting a clone's network, in torch."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from teamcollab.learning.imitation.examples import Examples
from teamcollab.learning.networks.attention import HEADS, Glance, Reader
from teamcollab.learning.networks.layers import single

_BATCH = 256
_PASSES = 5
"""With more, it learns a small study by heart."""
_USUAL_UPDATES = 300, 8000
_SLOT_WIDTH = 32
_WIDTH = 128
_RATE = 6e-3
_DECAY = 0.05
_CHECKS = 10
_CHECKED_STEPS = 10_000
_VELOCITY_WEIGHT = 4


class Model(nn.Module):  # type: ignore[misc]
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self._reader = reader
        self._glances = [
            Glance(
                nn.Linear(columns.shape[1], _SLOT_WIDTH),
                nn.Linear(len(reader.context), _SLOT_WIDTH),
                nn.Linear(_SLOT_WIDTH, HEADS + 1),
            )
            for columns in reader.groups.values()
        ]
        self.scorers = nn.ModuleList(layer for glance in self._glances for layer in glance)
        self.layers = nn.Sequential(
            *(nn.Linear(reader.summary_size, _WIDTH), nn.ReLU()),
            *(nn.Linear(_WIDTH, _WIDTH), nn.ReLU()),
            nn.Linear(_WIDTH, reader.output_size),
        )

    def forward(self, observations: NDArray[np.float32]) -> torch.Tensor:
        prepared = [torch.from_numpy(each) for each in self._reader.prepare(observations)]
        outputs: torch.Tensor = self._reader.outputs(
            prepared, self._glances, self.layers, lambda scores: scores.softmax(-1), torch
        )
        return outputs

    def loss(self, rows: NDArray[Any]) -> torch.Tensor:
        outputs = self(rows["observation"])
        masks, labels = torch.tensor(rows["mask"] != 0), torch.tensor(rows["label"].copy())
        velocity, logits = outputs[:, : -masks.shape[1]], outputs[:, -masks.shape[1] :]
        loss = nn.functional.cross_entropy(logits.masked_fill(~masks, -1e9), labels)
        if velocity.numel():
            wanted = torch.tensor(rows["velocity"].copy())
            loss = loss + _VELOCITY_WEIGHT * nn.functional.mse_loss(velocity, wanted)
        return loss

    def saved(self, ignored: list[str]) -> dict[str, object]:
        """The keys of a `.policy` file that hold weights."""
        groups = {
            name: {key: _saved(layer) for key, layer in glance._asdict().items()}
            for name, glance in zip(self._reader.groups, self._glances, strict=True)
        }
        *hidden, last = (_saved(layer) for layer in self.layers if isinstance(layer, nn.Linear))
        return {
            "layers": [*(layer | {"activation": "relu"} for layer in hidden), last],
            "attention": {"ignored": ignored, "groups": groups},
        }


def train(
    reader: Reader,
    examples: Examples,
    updates: int | None,
    rng: np.random.Generator,
    progress: Callable[[str], None],
) -> Model:
    """The network as it was when it did best on the held-out sessions, if there are any."""
    updates = updates or int(np.clip(_PASSES * examples.variety / _BATCH, *_USUAL_UPDATES))
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(int(rng.integers(2**63)))
        model = Model(reader)
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    held_out = examples.held_out
    checked = held_out[:: len(held_out) // _CHECKED_STEPS + 1]
    least, best = np.inf, model.state_dict()
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # No slower at this size, and a seed then gives one result.
    try:
        for update in range(1, updates + 1):
            share = update / (updates + 1)
            optimiser.param_groups[0]["lr"] = _RATE * min(20 * share, 1 - share)
            optimiser.zero_grad()
            model.loss(examples.batch(_BATCH, rng)).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            if len(checked) and update * _CHECKS % updates < _CHECKS:
                with torch.no_grad():
                    parts = np.array_split(checked, len(checked) // 1000 + 1)
                    loss = np.mean([model.loss(part).item() for part in parts])
                progress(f"Update {update:,} of {updates:,}: held-out loss {loss:.3f}")
                if loss < least:
                    least, best = loss, deepcopy(model.state_dict())
    finally:
        torch.set_num_threads(threads)
    model.load_state_dict(best)
    return model


def _saved(layer: Any) -> dict[str, object]:
    return {"weights": single(layer.weight), "biases": single(layer.bias)}
