"""A user's controller, whose digest is in journal-format-1.jsonl. Any edit makes it another."""

from teamcollab.controllers import Controller
from teamcollab.protocol import Drive, Finish


class Steady(Controller):
    def act(self, observation):
        return [Drive(self.rng.random(), 0.5) if observation.state.tick < 40 else Finish()]
