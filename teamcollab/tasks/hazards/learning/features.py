"""The mission's own numbers and actions. Saved policies depend on their exact order."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.encoding.commands import action_names
from teamcollab.learning.encoding.seats import LearningSeat
from teamcollab.learning.features import Features
from teamcollab.learning.rewards import Paymaster, Reward
from teamcollab.protocol import PublicScenario
from teamcollab.protocol.hazards import SceneObject
from teamcollab.tasks import Thing
from teamcollab.tasks.hazards.learning.commands import deed_names
from teamcollab.tasks.hazards.learning.layout import layout_for
from teamcollab.tasks.hazards.learning.rewards import ScoreRewards
from teamcollab.tasks.hazards.learning.seats import SENSOR_DEEDS, PlainSeat, SeatAmongKinds
from teamcollab.tasks.hazards.learning.truth import global_state, state_names
from teamcollab.world import World

_DANGEROUS = (255, 107, 107)


class HazardsFeatures(Features):
    """A scenario with kinds or doors has the general features, followed by those of sensing."""

    has_own_objects = True

    @cached_property
    def _is_plain(self) -> bool:
        return not (self.rules.kinds or self.rules.map.doors)

    @property
    def feature_names(self) -> tuple[str, ...]:
        own = self._own_names
        return own if self._is_plain else _joined(super().feature_names, own)

    @property
    def action_names(self) -> tuple[str, ...]:
        rules = self.rules
        if self._is_plain:
            deeds = deed_names(len(self.sentences))
            return action_names(self.interface, deeds, rules.robots, rules.objects, 0)
        sizes = rules.robots, rules.last_object, len(rules.map.rooms)
        return action_names(self.interface, (*self.layout.deeds, *SENSOR_DEEDS), *sizes)

    @property
    def state_names(self) -> tuple[str, ...]:
        own = state_names(self.rules)
        return own if self._is_plain else _joined(super().state_names, own)

    def seat(self, scenario: PublicScenario, robot: str) -> LearningSeat:
        plain = PlainSeat(self.interface, self.sentences, scenario, robot)
        if self._is_plain:
            return plain
        added = _added(self.layout.names, self._own_names)
        return SeatAmongKinds(self.interface, self.layout, self.sentences, plain, added)

    def global_state(self, world: World) -> NDArray[np.float32]:
        own = global_state(world)
        if self._is_plain:
            return own
        return np.concatenate([super().global_state(world), own[self._added_to_state]])

    def rewards(self, reward: str | Reward) -> Paymaster:
        return ScoreRewards(reward)

    def true_colour(self, thing: Thing) -> tuple[int, int, int] | None:
        is_dangerous = isinstance(thing.start, SceneObject) and thing.start.dangerous
        return _DANGEROUS if is_dangerous else None

    @property
    def _own_names(self) -> tuple[str, ...]:
        return layout_for(self.rules.robots, self.rules.objects, len(self.sentences)).names

    @cached_property
    def _added_to_state(self) -> list[int]:
        return _added(super().state_names, state_names(self.rules))


def _added(general: Sequence[str], own: Sequence[str]) -> list[int]:
    """Where `own` has what `general` lacks. The two may differ on which object is the nearest."""
    known = set(general)
    return [i for i, name in enumerate(own) if not (name in known or name.startswith("nearest."))]


def _joined(general: Sequence[str], own: Sequence[str]) -> tuple[str, ...]:
    return *general, *(own[index] for index in _added(general, own))
