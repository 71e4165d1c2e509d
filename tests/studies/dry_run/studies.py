"""Studies that take a moment to play."""

from pathlib import Path

from tests.studies.lab import BARE

SURE = {"name": "sure", "text": "How sure are you?", "scale": [0, 100]}
SHORT = BARE | {"seats": ["human", "idle"], "set": {"objects": 1, "duration_s": 2}}
PAIRS = SHORT | {"seats": ["human", "human"]}
QUIZ = {"questions": [{"text": "Which?", "choices": ["this", "that"], "answer": "that"}]}


def own(name):
    return f"{Path(__file__).with_name('controllers.py')}:{name}"
