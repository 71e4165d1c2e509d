"""Controllers that would harm a server that ran them within its ticks."""

import os
import subprocess
import sys
from pathlib import Path

from teamcollab.controllers import Controller
from teamcollab.protocol import Drive, Heard, Say, Settings


class Burner(Controller):
    """Computes for ever, in one call that lets no other thread run."""

    def act(self, observation):
        return [] if observation.state.tick < 4 else sum(range(10**15))


class Quitter(Controller):
    """Takes its process down."""

    def act(self, observation):
        os._exit(1)


class Parrot(Controller):
    """Repeats what it hears, and keeps notes and counts."""

    class Options(Settings):
        speed: float = 0

    def act(self, observation):
        heard = [event.text for event in observation.events if isinstance(event, Heard)]
        for text in heard:
            self.counts["repeats"] += 1
            self.note("repeat", text=text, process=os.getpid())
        return [Drive(self.options.speed, 0), *map(Say, heard)]


STUBBORN = """
import os, signal, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if sys.argv[2] == "detached" and os.fork():
    os._exit(0)
open(f"{sys.argv[1]}/{os.getpid()}", "x").close()
time.sleep(120)
"""


class Breeder(Controller):
    """Starts two processes that ignore SIGTERM. One leaves its group and loses its parent."""

    class Options(Settings):
        folder: str
        then: str = "idle"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        polite = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
        polite.terminate()
        polite.wait(20)
        for kind in ("plain", "detached"):
            command = [sys.executable, "-c", STUBBORN, self.options.folder, kind]
            subprocess.Popen(command, start_new_session=kind == "detached")

    def act(self, observation):
        if self.options.then == "burn":
            sum(range(10**15))
        if self.options.then == "exit" and len(list(Path(self.options.folder).iterdir())) == 2:
            os._exit(0)
        return []
