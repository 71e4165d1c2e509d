"""Two hubs in one process, with calls that are pickled as Ray's are, and a line that can be cut."""

import asyncio
import errno
import pickle

import pytest

from teamcollab.controllers import Registry
from teamcollab.protocol import Seat
from teamcollab.recording import verify
from teamcollab.server.config import ServerConfig
from teamcollab.server.hosts.calls import HostLost, OwnProcess
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.lifecycle import Unavailable
from teamcollab.server.sessions import controls
from teamcollab.server.sessions.hub import Hub, SessionOrder
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.study.supervision.messages import TutorialStatus
from teamcollab.server.study.supervision.tutorial import supervise_tutorial
from teamcollab.studies.loading import load_study
from teamcollab.studies.tutorial.syllabus import helpers, syllabus
from teamcollab.world import load_scenario
from tests.server.player import eventually, records
from tests.studies.lab import BARE, write_study


class Line(OwnProcess):
    is_cut = False

    async def send(self, call):
        reply = None if self.is_cut else await super().send(pickle.loads(pickle.dumps(call)))
        if self.is_cut:
            raise HostLost("the line is cut")
        return pickle.loads(pickle.dumps(reply))


class Cluster:
    def __init__(self, folder):
        self.data = DataFolder(folder)
        self.data.prepare()
        self._config = ServerConfig(folder, "", 0, None, None, 60, 9, None, max_seats=4, hosts=2)
        self.hubs = [self.hub(f"127.0.0.1:{port}") for port in (1, 2)]
        self.coordinators = []

    def hub(self, door):
        return Hub(self._config, self.data, Registry(), "127.0.0.1", "http://127.0.0.1", door)

    async def coordinate(self, prepare=lambda sessions: None):
        """The last coordinator is cut off, as if it had been killed."""
        for line in self.lines if self.coordinators else ():
            line.is_cut = True
        self.lines = list(map(Line, self.hubs))
        self.coordinators.append(coordinator := Coordinator(self.hub(None)))
        prepare(coordinator.sessions)
        await coordinator.connect(self.lines)
        await coordinator.sessions.start()
        return coordinator


@pytest.fixture
async def cluster(tmp_path):
    yield (made := Cluster(tmp_path))
    for each in (*made.coordinators, *made.hubs):
        await each.close()


def robots(count):
    scenario = load_scenario("paper", {"robots": count, "objects": 1})
    return SessionOrder(scenario, [Seat(controller="bayes")] * count)


async def test_the_least_loaded_host_gets_a_session_and_a_draining_one_gets_none(cluster):
    coordinator = await cluster.coordinate()
    sessions = coordinator.sessions
    placed = [await coordinator.open(robots(count)) for count in (3, 1, 1)]
    assert [handle.host.number for handle in placed] == [1, 2, 2]
    await sessions.drain(sessions.hosts[1], True)
    with pytest.raises(Unavailable, match="1 of the emptiest host's 4 are free"):
        await coordinator.open(robots(2))
    waiting = asyncio.create_task(coordinator.open(robots(2), queue=0))
    await eventually(lambda: sessions.capacity.waiting)
    await sessions.drain(sessions.hosts[1], False)
    assert (await waiting).host.number == 2


async def test_a_host_that_is_only_thought_dead_lets_go_before_another_writes(cluster):
    coordinator, (old, new) = await cluster.coordinate(), cluster.hubs
    handle = await coordinator.open(robots(2))
    cluster.lines[0].is_cut = True
    await eventually(lambda: cluster.data.routes.leads(handle.id, new.door))
    told, tick = handle.tell(controls.announce, "kept"), old.live[handle.id].session.tick
    await eventually(lambda: old.live[handle.id].session.tick > tick + 15)
    assert (new.live, (await coordinator.info(handle.id)).holds) == ({}, ["recovery"])

    tick = old.live[handle.id].session.tick
    await old.give_up_lost_sessions()
    await told
    cluster.lines[0].is_cut = False
    await eventually(lambda: coordinator.sessions.hosts[0].is_up)
    await eventually(lambda: new.live[handle.id].session.tick > tick + 2)
    await handle.call(controls.end, False)
    assert ((await coordinator.info(handle.id)).epoch, old.live) == (1, {})
    assert len(records(cluster.data.recording(handle.id), "announcement")) == 1
    assert verify(cluster.data.recording(handle.id)).outcome == "match"


async def test_a_file_error_only_delays_a_move_and_a_drained_host_stays_so(cluster, monkeypatch):
    coordinator, refusals = await cluster.coordinate(), [OSError(errno.ESTALE, "Stale file handle")]
    handle, (old, new) = await coordinator.open(robots(2)), coordinator.sessions.hosts

    def lead(*route, real=cluster.data.routes.lead):
        if refusals:
            raise refusals.pop()
        real(*route)

    monkeypatch.setattr(cluster.data.routes, "lead", lead)
    monkeypatch.setattr("teamcollab.server.sessions.recovery._RETRY_S", 0.1)
    await coordinator.sessions.empty(old)
    await eventually(lambda: not handle.is_recovering)
    assert (handle.host, refusals) == (new, [])

    cluster.lines[0].is_cut = True
    await eventually(lambda: not old.is_up)
    cluster.hubs[0].is_draining = cluster.lines[0].is_cut = False  # As in a new process.
    await eventually(lambda: cluster.hubs[0].is_draining)
    assert old.info().status == "draining"


async def test_news_is_repeated_to_the_next_coordinator_until_it_has_been_stored(cluster):
    heard, can_store = [], asyncio.Event()

    async def keeper():
        return can_store.is_set()

    def prepare(sessions):
        sessions.listen("elsewhere", heard.append)
        sessions.keepers.append(keeper)

    handle = await (await cluster.coordinate(prepare)).open(robots(1))
    outbox = cluster.hubs[0].outbox
    outbox.add("elsewhere", "one")
    await asyncio.sleep(2.2)
    second = await cluster.coordinate(prepare)
    assert heard == ["one", "one"]
    await eventually(lambda: not second.sessions.is_recovering(handle.id))
    assert ((await second.info(handle.id)).status, cluster.hubs[1].live) == ("running", {})
    can_store.set()
    await eventually(lambda: not outbox.after(0))
    await cluster.coordinate(prepare)
    assert heard == ["one", "one"]


async def test_a_session_that_lost_its_host_gets_room_before_any_that_wait_to_start(cluster):
    coordinator = await cluster.coordinate()
    large, *small = [await coordinator.open(robots(count)) for count in (4, 2, 2)]
    waiting = asyncio.create_task(coordinator.open(robots(2), queue=0))
    cluster.lines[0].is_cut = True
    await eventually(lambda: large.host is None)
    for handle in small:
        await handle.call(controls.end, False)
    assert (large.host and large.host.number, coordinator.sessions.capacity.waiting) == (2, 1)
    waiting.cancel()


async def test_a_session_that_is_let_go_as_it_is_made_starts_no_controllers(cluster, monkeypatch):
    hub, woken = cluster.hubs[0], []
    keep_now = hub.archive.keep_now

    async def emptied_meanwhile(stored):
        monkeypatch.setattr(hub.live[stored.info.id].session, "wake", lambda: woken.append(hub))
        hub.is_draining = coordinator.sessions.hosts[0].is_draining = True
        hub.let_go(stored.info.id)
        await keep_now(stored)

    monkeypatch.setattr(hub.archive, "keep_now", emptied_meanwhile)
    handle = await (coordinator := await cluster.coordinate()).open(robots(1))
    await eventually(lambda: (live := cluster.hubs[1].live.get(handle.id)) and live.session.tick)
    assert not woken


async def test_a_coordinator_counts_as_away_until_it_serves(cluster, monkeypatch):
    outbox, heard = cluster.hubs[0].outbox, []
    monkeypatch.setattr(outbox, "note_heard", lambda: heard.append(True))
    cluster.coordinators.append(coordinator := Coordinator(cluster.hub(None)))
    await coordinator.connect(list(map(Line, cluster.hubs)))
    await asyncio.sleep(0.1)
    assert not heard
    await coordinator.sessions.start()
    outbox.add("elsewhere", "one")
    await eventually(lambda: heard)


@pytest.mark.parametrize(("coordinators", "ending"), [(1, "timed_out"), (2, "interrupted")])
async def test_a_tutorial_is_not_failed_for_time_that_an_outage_took(
    cluster, tmp_path, coordinators, ending
):
    hub, heard = cluster.hubs[0], []
    file = write_study(tmp_path, "brief", BARE | {"tutorial": {"time_limit_s": 1}})
    course = (courses := syllabus(plan := load_study(file, hub.registry)))[0]
    for name, helper in helpers([plan]).items():
        hub.registry.add(name, helper)
    coordinator = await cluster.coordinate()
    seats = [Seat(kind="human"), course.helper_seat(())]
    handle = await coordinator.open(SessionOrder(course.floor, seats))
    coordinator.sessions.listen(handle.id, heard.append)
    for _ in range(coordinators):
        await handle.call(supervise_tutorial, "someone", courses, set(), 0)
    hub.live[handle.id].hand_over({"A": Seat(controller="idle")})
    await eventually(lambda: handle.is_over)
    assert [each.ending for each in heard if isinstance(each, TutorialStatus)][-1] == ending
