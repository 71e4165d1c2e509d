"""Whenever a fault of ours strikes, everyone ends as they would have without it."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from itertools import pairwise
from random import Random

import aiohttp
import pytest

from teamcollab.studies.database import database_url, open_engine
from teamcollab.studies.export import export_study
from tests.recording.tables.reading import Export
from tests.serving import PATIENCE_S
from tests.studies.faults.cast import EXPECTED, LOBBY_S, STUDIES, TEAM_S, Actor
from tests.studies.faults.faults import EVERY_FAULT, Faults
from tests.studies.lab import eventually


def results(lab, database, actors):
    """What each was shown, and what the export says of them."""
    engine = open_engine(database_url(database, lab.server.data))
    found = []
    for actor in actors:
        out = lab.folder / "export" / actor.study
        if not out.exists():
            export_study(engine, actor.study, lab.server.data / "recordings", out)
        row = Export(out).one("participants", participant_id=actor.views[-1]["participant"])
        assert (row["outcome"], row["code"]) == (actor.step["outcome"], actor.step["code"])
        steps = [view["step"] for view in actor.views]
        was_debriefed = any(step["kind"] == "debrief" or step.get("debrief") for step in steps)
        facts = [row[name] for name in ("outcome", "reason", "rounds_played", "bonus")]
        found.append((*facts, was_debriefed, len(actor.results_seen)))
        countdown = [step["seconds_left"] for step in steps if step["kind"] == "lobby"]
        assert all(later < earlier + 1.5 for earlier, later in pairwise(countdown))
        if row["outcome"] == "lobby_timed_out":
            assert LOBBY_S <= row["lobby_wait_s"] < LOBBY_S + 1.5
    engine.dispose()
    return found


def resume_deserted_rounds(lab):
    """A round whose last player left while the server was down would wait an hour for them."""
    unfinished = lab.unfinished_sessions()
    for session in unfinished:
        if "recovery" in session["holds"] and session["study"]["name"].startswith("deserted"):
            lab.server.http.post(f"/api/sessions/{session['id']}/resume")
    return unfinished


@asynccontextmanager
async def in_time(actors, seconds):
    """Someone who is trapped is named, with what their page shows."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        pytest.fail("\n".join(f"{a.study}, {a.manner}: {a.step}" for a in actors if a.is_under_way))
    finally:
        await asyncio.gather(*(actor.close() for actor in actors))


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.acceptance)


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("database", "seed", "casts", "faults"),
    [
        slow("sqlite", 0, 1, ["kill"]),
        slow("sqlite", 0, 1, []),
        *(slow("sqlite", seed, 3, EVERY_FAULT) for seed in range(1, 7)),
        *(slow("postgresql", seed, 3, EVERY_FAULT) for seed in range(7, 13)),
    ],
    indirect=["database"],
)
async def test_everyone_ends_as_if_undisturbed(start_lab, request, database, seed, casts, faults):
    """The casts set out at different times, so each fault finds people at many steps."""
    random = Random(seed)
    studies = {f"{name}-{n}": study for name, study in STUDIES.items() for n in range(casts)}
    lab = start_lab("--recovery-wait=3", database=database, **studies)
    postgres = request.getfixturevalue("postgres") if "postgresql" in database else None
    strike = Faults(lab.server, database, postgres, random, outage_s=TEAM_S + 2)
    delays = {name: random.uniform(0, 4 * (casts - 1)) for name in studies}
    async with aiohttp.ClientSession() as http:
        actors = [
            Actor(http, lab.server.url, f"{name}-{n}", manner)
            for n in range(casts)
            for name, manner in EXPECTED
        ]
        async with in_time(actors, (2 + len(faults)) * PATIENCE_S / 2):
            async with asyncio.TaskGroup() as taking_part:
                for actor in actors:
                    taking_part.create_task(actor.take_part(delays[actor.study]))
                await eventually(lambda: any(len(actor.views) > 1 for actor in actors))
                for fault in random.sample(faults, len(faults)):
                    await asyncio.sleep(random.uniform(0.5, 3 + casts))
                    print(fault, "finds", Counter(actor.step["kind"] for actor in actors))
                    await asyncio.to_thread(getattr(strike, fault))
            await eventually(lambda: not resume_deserted_rounds(lab))
            for name in studies:
                await lab.until(name, lambda study: not study["active"])
            await asyncio.gather(*(actor.read_ending() for actor in actors))
    found = zip(actors, results(lab, database, actors), [*EXPECTED.values()] * casts, strict=True)
    wrong = [f"{a.study}, {a.manner}: {got}, not {due}" for a, got, due in found if got != due]
    assert not wrong, "\n".join(wrong)
