"""`partner` on the hazards task."""

from random import Random
from typing import Any

from teamcollab.controllers.bayes import Bayes
from teamcollab.controllers.partner import options
from teamcollab.controllers.partner.conduct import Conduct, HazardsPlayer
from teamcollab.protocol import Action, Observation, PublicScenario


class HazardsPartner(Bayes):
    """Shares the work with whoever takes a share, and learns whose readings to believe."""

    class Options(options.Options):
        pass

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self.conduct = Conduct(self, HazardsPlayer(self))

    def act(self, observation: Observation) -> list[Action]:
        return self.conduct.act(observation, super().act)
