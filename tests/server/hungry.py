"""Controllers that take memory. Each has a bound, in case nothing stops it."""

import os
import time

from teamcollab.controllers import Controller
from teamcollab.protocol import Settings


def megabytes(count):
    return b"x" * (count * 1_000_000)


class Leaker(Controller):
    """Keeps a little more at each decision."""

    period = 2

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.kept = []

    def act(self, observation):
        if len(self.kept) < 80:
            self.kept.append(megabytes(10))
        return []


class Delegator(Controller):
    """Stays small, and has a child take the memory."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        if not os.fork():
            self.kept = megabytes(200)
            time.sleep(120)
            os._exit(0)

    def act(self, observation):
        return []


class Heavy(Controller):
    """Is slow to load a model, and then takes no more."""

    class Options(Settings):
        mb: int = 100

    def __init__(self, *arguments):
        super().__init__(*arguments)
        time.sleep(0.5)
        self.model = megabytes(self.options.mb)

    def act(self, observation):
        self.counts["decisions"] += 1
        return []
