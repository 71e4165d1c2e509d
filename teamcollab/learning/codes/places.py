"""The game in the mission: the items are a scene's objects, known by where they lie."""

from math import inf

import torch
from torch import Tensor

from teamcollab.learning.codes.game import Game, GameBatch
from teamcollab.learning.codes.scenes import Layout
from teamcollab.learning.codes.schedule import Method, Schedule
from teamcollab.world.setup.learned_code import Symbol, fit

_DECIMALS = 3
_SLOPE_PACE = 2.5
"""How much faster than its top a hill's slopes may change."""
_CALIBRATION_BATCHES = 200
_MARGIN = 1
"""How much worse than at any use in training a symbol may fit and still apply."""


class Surveyor:
    """Has a hill over the map for each symbol. Each starts wide, over a random object."""

    def __init__(self, places: Tensor, symbols: int, chance: torch.Generator) -> None:
        self._scale = float(places.abs().max())
        tops = places[torch.randint(len(places), (symbols,), generator=chance)].T / self._scale
        self.weights = [torch.cat([tops, torch.zeros(3, symbols)]).requires_grad_()]

    def hills(self) -> Tensor:
        """[part of a hill, symbol], in metres."""
        x, y, steep_x, skew, steep_y = self.weights[0]
        across, along = ((_SLOPE_PACE * steep).exp() / self._scale for steep in (steep_x, steep_y))
        top = x * self._scale, y * self._scale
        return torch.stack([*top, across, _SLOPE_PACE * skew * across, along, torch.zeros_like(x)])

    def fit(self, items: Tensor) -> Tensor:
        return fit(self.hills(), items[..., :1], items[..., 1:])

    def levelled(self, places: Tensor, said: Tensor) -> Tensor:
        """[symbol, part of a hill], raised until each symbol's uses lie above zero.

        A hill's height decides nothing in the game, so it is free to mark the symbol's range.
        """
        hills = self.hills().detach()
        fits = fit(hills[:, said], *places.T)
        hills[-1] = _MARGIN - torch.full_like(hills[-1], inf).scatter_reduce(0, said, fits, "amin")
        return hills.T


def learn_symbols(
    layouts: list[Layout], symbols: int, method: Method, schedule: Schedule, seed: int
) -> list[Symbol]:
    """The symbols that came into use, but for those understood under half as often as is usual."""
    scenes = torch.tensor([list(layout.values()) for layout in layouts])
    chance = torch.Generator().manual_seed(seed)
    sender, receiver = (Surveyor(scenes.flatten(0, 1), symbols, chance) for _ in range(2))
    game = Game(sender, receiver)

    def deal(count: int) -> GameBatch:
        drawn, targets = (
            torch.randint(size, (count,), generator=chance) for size in scenes.shape[:2]
        )
        return GameBatch(scenes[drawn], targets)

    game.train(deal, method, schedule, chance)
    uses = [_uses(game, deal(schedule.batch)) for _ in range(_CALIBRATION_BATCHES)]
    places, said, understood = map(torch.cat, zip(*uses, strict=True))
    success = said[understood].bincount(minlength=symbols) / said.bincount(minlength=symbols)
    kept = success >= understood.float().mean() / 2
    hills = (agent.levelled(places, said)[kept] for agent in (sender, receiver))
    return [
        Symbol.model_validate({"sender": _rounded(ours), "receiver": _rounded(theirs)})
        for ours, theirs in zip(*hills, strict=True)
    ]


def _uses(game: Game, rounds: GameBatch) -> tuple[Tensor, Tensor, Tensor]:
    """Where each round's target lay, the symbol that was said, and whether it worked."""
    messages, guesses = game.play(rounds)
    places = rounds.items[torch.arange(len(messages)), rounds.targets]
    return places, messages.argmax(1), guesses.argmax(1) == rounds.targets


def _rounded(hill: Tensor) -> list[float]:
    return [round(part, _DECIMALS) for part in hill.tolist()]
