"""What cannot be seen from outside the server's process."""

import asyncio
import contextlib
import errno
import gc
import os
import sys
import threading
import weakref
from pathlib import Path

import pytest

from teamcollab.controllers import Registry
from teamcollab.protocol import InputError, Seat
from teamcollab.server.config import ServerConfig
from teamcollab.server.hosts.calls import OwnProcess
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.lifecycle import Conflict, Unavailable
from teamcollab.server.payloads.http import NewSession
from teamcollab.server.sessions import recovery
from teamcollab.server.sessions.hub import Hub, SessionOrder
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.storage import archive
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.world import Scenario, load_scenario
from tests.server.player import eventually


@pytest.fixture
async def new_coordinator(tmp_path):
    made = []

    async def new(on_recovered=(), **settings):
        data = DataFolder(tmp_path / "data")
        data.prepare()
        settings = {"grace_s": 60, "max_sessions": 20, "rtc": None} | settings
        config = ServerConfig(data.root, "127.0.0.1", 0, None, None, **settings)
        hub = Hub(config, data, Registry(), "127.0.0.1", "http://127.0.0.1")
        made.append(coordinator := Coordinator(hub))
        coordinator.sessions.on_recovered += on_recovered
        await coordinator.connect([OwnProcess(hub)])
        await coordinator.sessions.start()
        return coordinator

    yield new
    for coordinator in made:
        await coordinator.close()


@pytest.fixture
async def coordinator(new_coordinator):
    return await new_coordinator()


@pytest.fixture
def hub(coordinator):
    return coordinator.hub


def people(coordinator, count, queue=None, **terms):
    scenario = load_scenario("paper", {"robots": count, "objects": 1})
    order = SessionOrder(scenario, [Seat(kind="human")] * count, **terms)

    async def opened():
        return coordinator.hub.live[(await coordinator.open(order, queue)).id]

    return asyncio.ensure_future(opened())


def solo(seat, **settings):
    return NewSession(set={"robots": 1, "objects": 1, **settings}, seats=[seat])


async def running(coordinator, **settings):
    live = coordinator.hub.live[(await coordinator.create(solo("remote", **settings))).id]
    live.mark_ready(live.seats["A"], None)
    return live


async def test_many_sessions_run_at_once_and_leave_memory_when_they_finish(coordinator, hub):
    sessions = [weakref.ref((await running(coordinator, duration_s=1)).session) for _ in range(20)]
    await eventually(lambda: not coordinator.sessions.ids())
    gc.collect()
    assert not any(session() for session in sessions)
    listed = (await coordinator.listing(100, 0)).sessions
    assert [(info.tick, info.result.ended_by) for info in listed] == [(20, "timeout")] * 20


async def test_a_session_past_the_limit_is_refused_with_the_reason(coordinator, hub):
    for _ in range(20):
        await coordinator.create(solo("human"))
    with pytest.raises(Unavailable, match="--max-sessions"):
        await coordinator.create(solo("human"))


async def test_a_fault_in_one_session_interrupts_it_alone(coordinator, hub, monkeypatch):
    broken, sound = await running(coordinator), await running(coordinator)
    monkeypatch.setattr(broken.session, "step", lambda: 1 / 0)
    await eventually(lambda: hub.info(broken.id).status == "interrupted")
    assert "ZeroDivisionError" in hub.info(broken.id).fault
    tick = sound.session.tick
    await eventually(lambda: sound.session.tick > tick)


async def test_sessions_wait_for_room_by_rank_and_may_leave_the_line(new_coordinator):
    coordinator = await new_coordinator(max_seats=4)
    first = await people(coordinator, 3)
    with pytest.raises(Unavailable, match="needs 2 seats, and 1 of the server's 4 are free"):
        await people(coordinator, 2)
    with pytest.raises(Unavailable, match="--max-seats"):
        await people(coordinator, 5, queue=0)
    tutorial, leaver, group = (
        people(coordinator, n, queue=rank) for n, rank in [(2, 1), (4, 0), (3, 0)]
    )
    await eventually(lambda: coordinator.sessions.capacity.waiting == 3)
    leaver.cancel()
    first.end()
    second = await group
    assert not tutorial.done()
    second.end()
    await tutorial
    assert (coordinator.sessions.capacity.seats, coordinator.sessions.capacity.waiting) == (2, 0)

    too_late = people(coordinator, 3, queue=0)
    await eventually(lambda: coordinator.sessions.capacity.waiting)
    await coordinator.sessions.stop()
    with pytest.raises(Unavailable, match="stopping"):
        await too_late


async def test_a_session_that_is_refused_or_given_up_takes_no_room(coordinator, hub, monkeypatch):
    with pytest.raises(InputError):
        await coordinator.create(solo("nobody"))
    for turns in range(8):
        opening = people(coordinator, 1)
        for _ in range(turns):
            await asyncio.sleep(0.001)
        if not opening.cancel():
            opening.result().end()
        await asyncio.wait([opening])
    monkeypatch.setattr(hub.data, "free_bytes", lambda: 3_000_000)
    with pytest.raises(Unavailable, match="only 3 MB free"):
        await people(coordinator, 1)
    await eventually(lambda: not coordinator.sessions.ids())
    assert (coordinator.sessions.capacity.seats, hub.live) == (0, {})


async def test_lifting_one_hold_leaves_the_others(coordinator, hub):
    live = await people(coordinator, 1)
    live.hold("lobby")
    live.mark_ready(live.seats["A"], None)
    assert live.status == "waiting"
    live.release("lobby")
    live.hold("probe")
    live.pause()
    live.resume()
    assert (live.status, hub.info(live.id).holds) == ("paused", ["probe"])
    with pytest.raises(Conflict, match="held for probe"):
        live.resume()
    live.release("probe")
    await eventually(lambda: live.session.tick)


async def test_watchers_hear_everything_in_order_and_may_act_or_fail(coordinator, hub):
    news = []

    class Meddler(Watcher):
        def ticked(self, deliveries):
            live.abandon("A")
            raise RuntimeError("a faulty watcher")

    class Scribe(Watcher):
        def ticked(self, deliveries):
            news.append(live.session.tick)

        def presence_changed(self, seat):
            news.append(seat.presence)

        def status_changed(self):
            news.append(live.status)

    live = await people(coordinator, 1)
    live.watch(Meddler())
    live.watch(Scribe())
    live.mark_ready(live.seats["A"], None)
    await eventually(lambda: not hub.live)
    assert news == ["running", 1, "abandoned", 2, "finished"]


async def test_a_rebuilt_session_has_its_terms_and_is_given_up_if_nobody_comes(
    new_coordinator, monkeypatch
):
    monkeypatch.setattr(recovery, "_DESERTED_S", 0.05)
    first = await new_coordinator()
    live = await people(first, 2, tag={"round": 2}, hide_controllers=True)
    lost = await people(first, 1, tag={"round": 3})
    live.hand_over({"B": Seat(controller="idle")})
    live.mark_ready(live.seats["A"], None)
    live.hold("probe")
    await first.close()
    first.data.recording(lost.id).unlink()

    offered = []

    async def offer(handle):
        offered.append(second.hub.live[handle.id])

    second = await new_coordinator([offer])
    capacity = second.sessions.capacity
    assert (second.hub.info(live.id).holds, capacity.seats) == (["recovery"], 3)
    await eventually(lambda: offered and not capacity.seats)
    (again,) = offered
    assert again.tag == {"round": 2}
    assert again.seats["B"].person_token == live.seats["B"].person_token
    assert again.session.public == live.session.public
    assert (await second.info(lost.id)).status == "interrupted"
    assert "nobody came back" in (await second.info(live.id)).fault


async def test_recordings_are_synced_off_the_event_loop_and_a_failure_pauses(
    coordinator, hub, monkeypatch
):
    live = await running(coordinator)
    path, synced, failures = hub.data.recording(live.id), [], []

    def fsync(descriptor):
        assert threading.current_thread() is not threading.main_thread()
        if os.path.sameopenfile(descriptor, recording.fileno()):
            if failures:
                raise failures.pop()
            synced.append(os.fstat(descriptor).st_size)

    with path.open() as recording:
        monkeypatch.setattr(os, "fsync", fsync)
        live.announce("Keep this")
        size = path.stat().st_size
        await eventually(lambda: synced and synced[-1] >= size)
        failures.append(OSError(errno.EIO, "Input/output error"))
        await eventually(lambda: "Input/output error" in (hub.info(live.id).fault or ""))
        await eventually(lambda: live.status == "running")
        monkeypatch.undo()


async def test_no_setting_or_option_in_a_request_opens_a_file(coordinator, hub, tmp_path):
    bait, opened = tmp_path / "bait.yaml", []
    bait.write_text("robots: 1")
    (hub.data.scenarios / "link.yaml").symlink_to(bait)
    sys.addaudithook(lambda event, args: event == "open" and _note_bait(args[0], opened))
    requests = [NewSession(scenario=name, seats=["human"]) for name in (str(bait), "link")]
    requests += [solo("human", **{key: str(bait)}) for key in Scenario.model_fields]
    requests += [solo(str(bait.with_suffix(end))) for end in (".asl", ".py:Mine", ".policy")]
    for name in hub.registry.names():
        options = hub.registry.get(name).Options.model_fields
        requests += [solo({"controller": name, "options": {key: str(bait)}}) for key in options]
    for request in requests:
        with contextlib.suppress(InputError):
            hub.live[(await coordinator.create(request)).id].end()
    assert opened == []


def _note_bait(path, opened):
    if Path(str(path)).name in ("bait.yaml", "link.yaml", "bait.asl", "bait.policy"):
        opened.append(path)


async def test_visits_to_a_finished_session_share_one_reading_until_it_is_rewritten(
    coordinator, hub, monkeypatch
):
    live, readings = await running(coordinator), []
    live.announce("Secret")
    live.end()
    read_lines = archive.read_lines
    monkeypatch.setattr(archive, "read_lines", lambda path: readings.append(1) or read_lines(path))
    logs = await asyncio.gather(*(hub.archive.log(live.id, "A") for _ in range(40)))
    assert ({log[-1]["text"] for log in logs}, len(readings)) == ({"Secret"}, 1)

    path = hub.data.recording(live.id)
    path.write_text(path.read_text().replace("Secret", "[gone]!"))
    assert (await hub.archive.log(live.id, "A"))[-1]["text"] == "[gone]!"
    path.unlink()
    assert await hub.archive.log(live.id, "A") == []


async def test_a_large_folder_is_listed_once_and_new_sessions_still_show(coordinator, monkeypatch):
    listings, old = [], [f"20200101-000000-{number:010x}" for number in range(50_000)]
    monkeypatch.setattr(coordinator.data, "session_ids", lambda: listings.append(1) or old)
    for count in (1, 2, 3):
        newest = await coordinator.create(solo("human"))
        listed = await coordinator.listing(1, 0)
        assert ([each.id for each in listed.sessions], listed.total) == (
            [newest.id],
            50_000 + count,
        )
    assert len(listings) == 1
