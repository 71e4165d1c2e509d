"""All that learning needs to know of a task. `Task.parts["features"]` may name a subclass."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.encoding.commands import action_names
from teamcollab.learning.encoding.layout import Layout
from teamcollab.learning.encoding.seats import GeneralSeat, LearningSeat
from teamcollab.learning.interface import Interface
from teamcollab.learning.rewards import Paymaster, Reward, TallyRewards
from teamcollab.learning.sentences import USUAL, sentence_in, usual_sentences
from teamcollab.learning.truth import global_state, state_names
from teamcollab.protocol import PublicScenario, Rules
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.user_input.settings import within
from teamcollab.world import World
from teamcollab.world.bodies import Thing
from teamcollab.world.installed import task_part


class Features:
    """These are made from what the scenario declares. Raises InputError for a wrong sentence."""

    has_own_objects = False
    """Whether the task has things to carry that are of no declared kind."""

    def __init__(self, interface: Interface, rules: Rules) -> None:
        if interface.sentences == USUAL and rules.kinds:
            own = usual_sentences(rules, has_own_objects=self.has_own_objects)
            interface = interface.model_copy(update={"sentences": own})
        self.interface = interface
        self.rules = rules
        with within("sentences"):
            self.sentences = [sentence_in(language_for(rules), t) for t in interface.sentences]

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.rules, len(self.sentences), has_own_objects=self.has_own_objects)

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.layout.names

    @property
    def action_names(self) -> tuple[str, ...]:
        rules = self.rules
        sizes = rules.robots, rules.last_object, len(rules.map.rooms)
        return action_names(self.interface, self.layout.deeds, *sizes)

    @property
    def state_names(self) -> tuple[str, ...]:
        return state_names(self.rules)

    def seat(self, scenario: PublicScenario, robot: str) -> LearningSeat:
        """It is never given the world, so it can show no secret."""
        return GeneralSeat(self.interface, self.layout, self.sentences, scenario, robot)

    def global_state(self, world: World) -> NDArray[np.float32]:
        return global_state(world)

    def rewards(self, reward: str | Reward) -> Paymaster:
        return TallyRewards(reward, self.rules)

    def true_colour(self, thing: Thing) -> tuple[int, int, int] | None:
        """For the top view, of an object of no declared kind. None for the usual grey."""
        return None


def features_for(interface: Interface, rules: Rules) -> Features:
    return task_part(rules.task, "features", Features)(interface, rules)
