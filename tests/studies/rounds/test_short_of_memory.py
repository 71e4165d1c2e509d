import asyncio

import pytest

from tests.server.test_memory import HUNGRY
from tests.studies.lab import BARE, eventually

pytestmark = pytest.mark.acceptance


@pytest.fixture
def lab(start_lab):
    seat = {"controller": f"{HUNGRY}:Heavy", "options": {"mb": 300}}
    return start_lab("--max-memory=800MB", heavy=BARE | {"seats": ["human", seat]})


async def test_a_round_waits_for_memory_and_the_console_says_why(lab, visit):
    first, second = await visit("heavy", "first"), await visit("heavy", "second")
    await first.walk(to="round-1")
    await first.join_round()
    walking = asyncio.create_task(second.walk(to="round-1"))
    detail = await lab.until("heavy", lambda detail: detail["fault"])
    assert "--max-memory (800 MB)" in detail["fault"]

    (playing,) = lab.unfinished_sessions()
    lab.server.command(playing, "end")
    await walking
    await second.join_round()
    await eventually(lambda: lab.detail("heavy")["fault"] is None)
