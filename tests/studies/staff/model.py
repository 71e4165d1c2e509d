"""A researcher's own controllers, for a fleet."""

import time

from teamcollab.controllers import Controller
from teamcollab.protocol import Finish, Heard, Say, Settings


class Greeter(Controller):
    """Says what it knows of its round, and does as it is told."""

    class Options(Settings):
        word: str = "hello"

    has_greeted = False

    def act(self, observation):
        told = [event.typed for event in observation.events if isinstance(event, Heard)]
        if self.has_greeted and "raise" in told:
            raise RuntimeError("out of memory")
        if self.has_greeted and "hang" in told:
            time.sleep(3)
        if self.has_greeted:
            return [Finish()] if "finish" in told else []
        self.has_greeted, met = True, self.round.notes.get("met", 0)
        self.remember(met=met + 1)
        return [Say(f"{self.options.word} {self.round.condition} {self.round.number} {met}")]


class Unbuildable(Greeter):
    def __init__(self, *arguments):
        raise FileNotFoundError("weights.bin")
