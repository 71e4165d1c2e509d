"""Controllers of a study's own."""

import os

from teamcollab.controllers import Controller
from teamcollab.controllers.llm.endpoint.connection import Endpoint


class Diarist(Controller):
    def act(self, observation):
        if observation.state.tick == 0:
            phases = [*self.round.notes.get("phases", ()), self.round.phase]
            self.remember(phases=phases)
        return []


class Raising(Controller):
    def act(self, observation):
        raise ValueError("no luck")


class Dying(Controller):
    def act(self, observation):
        if self.round.group.endswith("-2"):
            os._exit(3)
        return []


class Secretive(Controller):
    def act(self, observation):
        self.pending = Endpoint(None, 5).ask({})
        return []
