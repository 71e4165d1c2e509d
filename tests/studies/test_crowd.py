"""Scripted participants, some of whom close the tab at each step, and some of whom come back."""

import asyncio
from collections import Counter
from random import Random

import pytest

from teamcollab.studies import tables
from tests.studies.lab import WHOLE, eventually
from tests.studies.participant import Tab

STEPS = [
    *("device", "tutorial", "before:about", "lobby", "round-1"),
    *("round-1:after", "round-2", "round-2:after", "debrief"),
]


def study(patience_s):
    def policy(name, **more):
        return {"dropouts": {"policy": name, "controller": "idle", "pause_s": 1}, **more}

    return WHOLE | {
        "set": {"objects": 1, "duration_s": 20},
        "lobby": {"timeout_s": patience_s},
        "limits": {"away_s": patience_s},
        "dropouts": {"grace_s": patience_s / 4},
        "conditions": {
            "continue": policy("continue"),
            "replace": policy("replace", seats=["human", "human", "human"]),
            "pause": policy("pause", seats=["idle", "human", "human"]),
            "end": policy("end"),
        },
    }


async def take_part(tab, delay_s, leaves_at, returns, rng):
    await asyncio.sleep(delay_s)
    await tab.open()
    await tab.walk(leaves_at)
    if tab.key == leaves_at and tab.key != "end":
        if leaves_at == "lobby":
            await tab.do("ready", {"ready": True})
        elif leaves_at in ("tutorial", "round-1", "round-2") and rng.random() < 0.5:
            await tab.until(lambda: tab.step["kind"] != "wait")
            if token := tab.step.get("token"):
                await tab.sit_down(token)
        await tab.close()
        if not returns:
            return
        await asyncio.sleep(rng.uniform(0, 1))
        await (await tab.open()).walk()
    await tab.close()


@pytest.mark.acceptance
@pytest.mark.parametrize(("size", "patience_s"), [(24, 4), (200, 12)])
async def test_everyone_reaches_an_outcome_with_no_ghost_seat(start_lab, size, patience_s):
    lab, rng = start_lab(crowd=study(patience_s)), Random(size)
    habits = [(step, returns) for step in STEPS for returns in (True, False)] * max(size // 40, 1)
    habits += [("end", True)] * (size - len(habits))
    rng.shuffle(habits)
    tabs = [Tab(lab, "crowd", f"p{n}") for n in range(size)]
    try:
        await asyncio.gather(
            *(
                take_part(tab, n * 0.1, *habit, Random(n))
                for n, (tab, habit) in enumerate(zip(tabs, habits, strict=True))
            )
        )
        await lab.until("crowd", lambda found: found["active"] == 0)
        for tab in tabs:
            await (await tab.open()).close()
    finally:
        for tab in tabs:
            await tab.close()
    await eventually(lambda: not lab.unfinished_sessions())

    detail = lab.detail("crowd")
    codes = {row["outcome"]: row["code"] for row in detail["outcomes"]}
    people = {row.id: row for row in lab.rows(tables.participants)}
    assert len(people) == size
    for tab, (leaves_at, returns) in zip(tabs, habits, strict=True):
        outcome = people[tab.id].outcome
        assert (tab.step["outcome"], tab.step["code"]) == (outcome, codes[outcome])
        if not returns and leaves_at != "debrief":
            assert outcome != "completed"
    outcomes = Counter(row.outcome for row in people.values())
    print(outcomes, [(cell["cell"], cell["groups"]) for cell in detail["cells"]])
    assert outcomes["completed"] > 0
    assert outcomes["abandoned"] > 0

    counts = [cell["groups"] for cell in detail["cells"]]
    assert max(counts) - min(counts) <= 1
    sizes = {cell["cell"]: cell["people"] for cell in detail["cells"]}
    seated = Counter(seat.session_id for seat in lab.rows(tables.seats))
    for group in detail["groups"]:
        assert group["status"] in ("finished", "broke_up")
        assert len(group["members"]) == sizes[group["cell"]]
        assert all(seated[session] == sizes[group["cell"]] for session in group["sessions"])
    group_of = {session.id: session.group_id for session in lab.rows(tables.sessions)}
    for seat in lab.rows(tables.seats):
        assert people[seat.participant_id].group_id == group_of[seat.session_id]
    answers = Counter(row.participant_id for row in lab.rows(tables.answers))
    assert all(answers[id] == 3 for id, row in people.items() if row.outcome == "completed")
