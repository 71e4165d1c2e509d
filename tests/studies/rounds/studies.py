"""Studies that are one round and nothing else, and the way into one."""

import asyncio
import io
import secrets
import zipfile
from pathlib import Path

from tests.recording.tables.reading import Export
from tests.server.player import PAIR
from tests.studies.lab import BARE, eventually
from tests.studies.participant import walk_together

SURE = {"name": "sure", "text": "How sure are you of object {object}?", "scale": [1, 7]}
WHY = {"name": "why", "text": "Why?"}
MOOD = {"name": "mood", "text": "How is it going?", "choices": ["well", "badly"]}
FREEZING = {"name": "now", "at_s": 0.5, "freeze": True, "timeout_s": 300, "questions": [MOOD, WHY]}
NEARBY = {
    number: {"position": place, "dangerous": True, "weight": 1, "verdicts": {"A": "benign"}}
    for number, place in {"1": [0.8, 0], "2": [0, 1], "3": [-1, 0]}.items()
}
ROUND = BARE | {
    "set": PAIR
    | {"objects": 3, "scripted_objects": NEARBY, "chat": "free", "goal_radius": 0.3}
    | {"pick_up_s": 0, "put_down_s": 0}
}


def dropping(**dropouts):
    return ROUND | {"dropouts": {"grace_s": 0.3, "controller": "grab"} | dropouts}


def probing(*probes):
    return dropping() | {"probes": probes}


STUDIES = {
    "patient": dropping(grace_s=600, policy="end"),
    "complaining": BARE
    | {"dropouts": {"policy": "end"}}
    | {"seats": ["human", "human", f"{Path(__file__).with_name('complainer.py')}:Complainer"]},
    "continue": dropping(policy="continue"),
    "pause": dropping(policy="pause", pause_s=600),
    "pause-end": dropping(policy="pause", pause_s=0.5, then="end"),
    "replace": dropping(policy="replace", controller="bayes"),
    "hidden": dropping(policy="pause", pause_s=600)
    | {"label_ai": False, "lobby": {"disguise_s": 0}},
    # The disguise keeps the deadline from running until someone is ready.
    "late": dropping(policy="replace", controller="idle")
    | {"limits": {"team_s": 0.5}, "label_ai": False, "lobby": {"disguise_s": 0.1}},
    "deserted": dropping() | {"limits": {"team_s": 0.5}},
    "frozen": probing(FREEZING),
    "frozen-patient": probing(FREEZING) | {"dropouts": {"grace_s": 600}},
    "ignored": probing(
        {"name": "now", "at_s": [0.5, 1], "freeze": True, "timeout_s": 0.4, "questions": [MOOD]}
    ),
    "events": probing(
        {"name": "read", "on": "sensed", "limit": 2, "timeout_s": 300, "questions": [SURE]},
        *(
            {"name": on, "on": on, "timeout_s": 300, "questions": [question]}
            for on, question in {
                "advised": SURE,
                "picked_up": SURE,
                "collected": SURE,
                "asked_for_help": WHY,
            }.items()
        ),
    ),
    "practice": BARE | {"tutorial": {"skills": ["talk", "vote"]}, "set": {"display": "top"}},
    "hurried": BARE | {"tutorial": {"time_limit_s": 1}},
}


async def begin(lab, visit, study, is_seated=True):
    tabs = [await visit(study, secrets.token_hex(12)) for _ in range(2)]
    await walk_together(*tabs, to="round-1")
    tokens = [(await tab.sees("round"))["token"] for tab in tabs]
    session = {"id": tokens[0].partition("_")[0]}
    order = [seat["token"] for seat in lab.server.info(session)["seats"]]
    a, b = (tabs[tokens.index(token)] for token in order)
    if is_seated:
        await a.join_round()
        await b.join_round()
        await until(lab, session, lambda info: info["tick"] > 0)
    return a, b, session


async def until(lab, session, condition):
    return await eventually(lambda: condition(info := lab.server.info(session)) and info)


async def shown(tab, name, condition=bool):
    """A part of what the page shows beside the play view, once it meets the condition."""
    await tab.until(lambda: tab.step.get("round") and condition(tab.step["round"][name]))
    return tab.step["round"][name]


async def downloaded(lab, study, folder):
    """In a thread, so that the test's players go on answering the server meanwhile."""
    answer = await asyncio.to_thread(lab.server.http.get, f"/api/studies/{study}/export")
    with zipfile.ZipFile(io.BytesIO(answer.raise_for_status().content)) as archive:
        archive.extractall(folder)
    return Export(folder).check()


async def learner(visit, study, name):
    tab = await visit(study, name)
    await tab.walk(to="tutorial")
    await tab.sit_down((await tab.sees("tutorial"))["token"])
    return tab, {"id": tab.step["token"].partition("_")[0]}


def done(tab):
    skills = tab.step.get("tutorial", {}).get("skills", ())
    return [skill["name"] for skill in skills if skill["done"]]
