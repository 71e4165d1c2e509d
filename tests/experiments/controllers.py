"""Small controllers, as a user would write them."""

import os
import signal
import time
from pathlib import Path

from teamcollab.controllers import Controller
from teamcollab.protocol import Drive, Finish, Say, Settings


class Wander(Controller):
    class Options(Settings):
        ticks: int = 20

    def act(self, observation):
        if observation.state.tick >= self.options.ticks:
            return [Finish()]
        return [Drive(self.rng.uniform(-1, 1), self.rng.uniform(-1, 1))]


class Chatter(Wander):
    def act(self, observation):
        print("thinking aloud")
        return [Say("my name is Secret")] if observation.state.tick == 0 else [Finish()]


class Unlucky(Wander):
    """Robot A comes to grief on seed 1, which it knows by its random stream."""

    class Options(Wander.Options):
        fate: str = "raise"

    def act(self, observation):
        from teamcollab.world import stream

        if self.rng.getstate() == stream("1", "controller", "A").getstate():
            match self.options.fate:
                case "raise":
                    raise ValueError("<b>no luck</b>")
                case "exit":
                    os._exit(7)
                case "kill":
                    os.kill(os.getpid(), signal.SIGKILL)
                case "hang":
                    while Path("hang").exists():
                        Path("worker").write_text(str(os.getpid()))
                        time.sleep(0.2)
        return super().act(observation)


class Vanishing(Wander):
    def act(self, observation):
        os._exit(0)


class Counted(Wander):
    """Leaves a mark for each session that is really played."""

    def act(self, observation):
        if self.robot == "A" and observation.state.tick == 0:
            with Path("played").open("a") as file:
                file.write("x")
        return super().act(observation)
