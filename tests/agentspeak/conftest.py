import sys
from random import Random

import pytest

from teamcollab.agentspeak import Agent, Failure, Pause, Reasoner, load_program, read_term, receive
from teamcollab.agentspeak.terms import PERCEPT, SELF, Structure, write
from teamcollab.controllers.teams import _import_file


class Later(Pause):
    def __init__(self, room):
        self.room, self.due = room, room.agent.now_ms + 1000

    def is_over(self):
        return self.room.agent.now_ms >= self.due

    def cancel(self):
        self.room.done.append("cancelled")


class Room:
    """A world of one agent, in which `slow` takes a second, `broken` fails and all else works."""

    def __init__(self, path, **options):
        self.done, self.printed, self.warnings, self.sent = [], [], [], []
        self.agent = Agent("me", load_program(path, _import_file), self, Random(1), **options)
        self.reasoner = Reasoner(self.agent)

    def act(self, action):
        if action.name == "broken":
            raise Failure("action_failed", "it is broken")
        self.done.append(write(action))
        return Later(self) if action.name == "slow" else None

    def send(self, to, performative, term):
        self.sent.append((to, performative, write(term)))

    def print(self, text):
        self.printed.append(text)

    def warn(self, place, message):
        self.warnings.append(f"{place}: {message}")

    def run(self, seconds=0):
        for _ in range(1 + round(seconds * 10)):
            self.reasoner.run(self.agent.now_ms + 100, 2)
        return self

    def perceive(self, *texts):
        for text in texts:
            self.agent.believe(read_term(text).annotated(PERCEPT))
        return self.run()

    def hear(self, sender, performative, text):
        receive(self.agent, sender, performative, read_term(text))
        return self.run()

    def beliefs(self, name):
        return [
            write(Structure(each.name, each.args) if each.annotations == (SELF,) else each)
            for each in self.agent.beliefs
            if each.name == name
        ]


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def start(source, **options):
        path = tmp_path / "my.asl"
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return Room(path, **options).run()

    return start
