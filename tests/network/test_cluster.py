"""A study on two machines, with its participants on a third, while parts of it die."""

import asyncio
import os
import signal
import socket
import subprocess
from collections import Counter

import aiohttp
import psutil
import pytest

from teamcollab.recording import verify
from teamcollab.studies import tables
from tests.hosts.hosts import Player
from tests.network.cluster import FAR, HEAD, NEAR, cluster_on, is_alive, kill_all_on, processes_on
from tests.network.crowd import STUDY, Participant
from tests.network.test_other_hosts import all_on_webrtc, fleet
from tests.server.player import records
from tests.serving import PATIENCE_S, TEAMCOLLAB, clean_environment, eventually
from tests.studies.faults.test_any_moment import in_time
from tests.studies.rounds.studies import downloaded

pytestmark = [pytest.mark.acceptance, pytest.mark.timeout(1200)]

ROUNDS = ("round-1", "round-2")
# For each of Ray's programs, a call that only reads. Ray has a worker's port in every other.
READINGS = {
    "gcs_server": ["NodeInfoGcsService/GetAllNodeInfo"],
    "raylet": ["NodeManagerService/GetSystemConfig", "ObjectManagerService/Pull"],
    "worker": ["CoreWorkerService/NumPendingTasks"],
}


@pytest.fixture(scope="module")
def running(hosts, tmp_path_factory):
    with cluster_on(hosts, tmp_path_factory.mktemp("cluster"), crowd=STUDY) as cluster:
        yield cluster


@pytest.fixture
def cluster(hosts, running, _on_the_servers_host):
    """The test itself is on the participants' machine."""
    with hosts.laptop.entered():
        asyncio.run(running.whole())
        yield running
    assert running.sought() == set()
    assert "Traceback" not in running.server.log, running.server.log


async def until(condition, patience_s=4 * PATIENCE_S):
    async with asyncio.timeout(patience_s):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.25)


def assert_saw_the_recording(server, token, player):
    """Exactly the events that it addresses to that seat, in order, and each once."""
    session = {"id": token.partition("_")[0]}
    robot = next(seat["robot"] for seat in server.info(session)["seats"] if seat["token"] == token)
    recorded = records(server.recording(session), "event")
    sent = [each["event"] for each in recorded if robot in each["to"]]
    assert [(e["seq"], e["type"], e["tick"]) for e in player.events] == [
        (number, e["type"], e["tick"]) for number, e in enumerate(sent, 1)
    ]


async def mid_play_on_both_nodes(cluster, people, key):
    """Gives those on the far node."""
    await until(lambda: all(person.is_mid_play_in(key) for person in people))
    await asyncio.gather(*(person.player.plays_on() for person in people))
    nodes = [cluster.node_of(person.session_id) for person in people]
    print(f"{key}: playing on {Counter(nodes)}")
    assert min(nodes.count(NEAR), nodes.count(FAR)) >= len(people) / 4
    return [person for person, node in zip(people, nodes, strict=True) if node == FAR]


async def kill_a_host(cluster, people):
    struck = await mid_play_on_both_nodes(cluster, people, "round-1")
    yield
    os.kill(cluster.host_on(FAR)["pid"], signal.SIGKILL)
    await asyncio.gather(*(person.player.plays_on(epoch=1) for person in struck))
    assert {each.player.connections for each in people if each not in struck} == {1}
    await cluster.whole()


async def kill_the_coordinator(cluster, people):
    await mid_play_on_both_nodes(cluster, people, "round-2")
    yield
    players = [person.player for person in people]
    await asyncio.to_thread(cluster.server.stop, signal.SIGKILL)
    ticks = [player.state["tick"] for player in players]
    await until(lambda: all(p.state["tick"] > t + 200 for p, t in zip(players, ticks, strict=True)))
    await _all(players, "say", text="still here")
    await until(lambda: all("still here" in str(player.events) for player in players))
    # One reloads the page, and finds the host again.
    await players[0].reload()
    await until(lambda: players[0].connections == 2)
    await players[0].plays_on()
    # Teams that owe no answer play to their end, with nobody there to be told.
    owing = {each.session_id for each in people if each.step["round"]["probe"]}
    ending = [each.player for each in people if each.session_id not in owing]
    assert ending
    assert owing
    await _all(ending, "finish", vote=True)
    await until(lambda: all(player.has_ended for player in ending))
    await asyncio.to_thread(cluster.start_the_coordinator_again)
    assert {player.connections for player in players[1:]} == {1}


async def _all(players, action, **fields):
    return await asyncio.gather(*(player.act(action, **fields) for player in players))


async def test_a_hundred_complete_a_study_while_a_host_and_then_the_coordinator_is_killed(
    cluster, tmp_path
):
    """Eighty are mid-round at each kill, some with a probe open. Ten set out just before each."""
    server = cluster.server
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        early = [Participant(http, server.url, ROUNDS, n % 4 == 0) for n in range(80)]
        late = {key: [Participant(http, server.url) for _ in range(10)] for key in ROUNDS}
        everyone = [*early, *late["round-1"], *late["round-2"]]
        async with in_time(everyone, 16 * PATIENCE_S), asyncio.TaskGroup() as taking_part:
            for n, person in enumerate(early):
                taking_part.create_task(person.take_part(n * 0.1))
            for key, fault in zip(ROUNDS, (kill_a_host, kill_the_coordinator), strict=True):
                async for _ in fault(cluster, early):
                    for n, person in enumerate(late[key]):
                        taking_part.create_task(person.take_part(n * 0.3))
                    await until(lambda key=key: "tutorial" in {p.step["kind"] for p in late[key]})
                    print(fault.__name__, "finds", Counter(p.step["kind"] for p in everyone))
                for person in early:
                    person.lingers_in.remove(key)

    ids = sorted(person.views[-1]["participant"] for person in everyone)
    assert {person.step["outcome"] for person in everyone} == {"completed"}
    export = await downloaded(cluster.lab, "crowd", tmp_path / "export")
    people = export.values("participants", "participant_id", "outcome", "rounds_played", "bonus")
    assert sorted(people) == [(each, "completed", 2, 4) for each in ids]
    assert len(set(ids)) == len(export["sessions"]) == 2 * len(export["groups"]) == 100
    answers = export.values("survey_answers", "participant_id")
    assert Counter(answers) == {(each,): 3 for each in ids}
    probed = export.values("probe_answers", "participant_id", "round", "outcome")
    assert sorted(probed) == [(each, n, "answered") for each in ids for n in (1, 2)]
    seats = cluster.lab.rows(tables.seats)
    assert Counter(seat.participant_id for seat in seats) == dict.fromkeys(ids, 2)
    assert {seat.dropouts for seat in seats} == {0}
    for person in everyone:
        for token, player in person.players.items():
            assert_saw_the_recording(server, token, player)
    eventually(lambda: not cluster.lab.unfinished_sessions())
    outcomes = Counter(verify(path).outcome for path in server.data.glob("recordings/*.jsonl"))
    print("recordings:", outcomes)
    assert set(outcomes) == {"match"}
    assert outcomes["match"] >= 200


def ask(address, port, call, token=None):
    """True if the port serves the call, and False if it refuses the token."""
    headers = ["content-type: application/grpc", "te: trailers"]
    headers += [f"authorization: Bearer {token}"] if token else []
    url = f"http://{address}:{port}/ray.rpc.{call}"
    command = ["curl", "-si", "--noproxy", "*", "-m", "10", "--http2-prior-knowledge", url]
    command += [*(f"-H{header}" for header in headers), "--data-binary", "@-"]
    answer = subprocess.run(command, input=bytes(5), capture_output=True).stdout
    return {b"grpc-status: 0" in answer: True, b"grpc-status: 16" in answer: False}.get(True)


def test_participants_can_use_no_port_of_rays(cluster, hosts):
    token, guarded = (cluster.server.data / "ray-token").read_text(), Counter()
    for host, private in ((hosts.server, NEAR), (hosts.cluster, FAR)):
        for process in processes_on(host):
            name = process.name() if process.name() in (*READINGS, "caddy") else "worker"
            with host.entered():
                ports = _listening(process)
            for address, port in ports:
                if address in (private, "127.0.0.1"):
                    with pytest.raises(OSError, match="refused"):
                        socket.create_connection((host.address, port), 5)
                elif name != "caddy":
                    calls = [c for c in READINGS[name] if ask(host.address, port, c, token)]
                    assert calls, f"{process} listens on port {port}, for something unknown"
                    for wrong in (None, "wrong"):
                        assert ask(host.address, port, calls[0], wrong) is False, process
                    guarded[name] += 1
    print("ports that ask for the token:", guarded)
    assert guarded >= Counter(gcs_server=1, raylet=4, worker=3)


def _listening(process):
    """psutil reads the sockets of this process's first thread's namespace, and tests run in it."""
    sockets = (each.laddr for each in process.net_connections() if each.status == "LISTEN")
    return [(each.ip.removeprefix("::ffff:"), each.port) for each in sockets]


def test_the_watch_for_outside_addresses_would_notice_one(cluster, hosts):
    """The packet ends in the dead end, inside the namespace."""
    with hosts.cluster.entered(), socket.socket(type=socket.SOCK_DGRAM) as stray:
        stray.sendto(b"", ("192.168.78.1", 9))
    assert cluster.sought() == {"192.168.78.1"}


def test_hosts_have_the_coordinators_priority(cluster):
    pids = [cluster.host_on(node)["pid"] for node in (NEAR, FAR)]
    assert {psutil.Process(pid).nice() for pid in pids} == {psutil.Process().nice()}


def session_on(cluster, node, seats, **settings):
    """A session goes to the emptier host, so one of two is there."""
    made = [cluster.server.create(seats, set=settings) for _ in range(2)]
    made.sort(key=lambda session: cluster.node_of(session["id"]) != node)
    cluster.server.command(made[1], "end")
    assert cluster.node_of(made[0]["id"]) == node
    return made[0]


def test_a_fleet_plays_over_webrtc_on_the_far_node(cluster, hosts):
    server, session = cluster.server, session_on(cluster, FAR, ["remote"] * 2, duration_s=12)
    with fleet(hosts.laptop, "--team", "bayes", TEAMCOLLAB_ADMIN_TOKEN=server.link) as process:
        server.wait_for(session, lambda info: all_on_webrtc(info) and info["tick"] > 20)
        output, _ = process.communicate(timeout=120)
    assert process.returncode == 0, output
    assert server.wait_for(session, lambda info: info["result"])["result"]["distance_m"] > 0
    assert verify(server.recording(session)).outcome == "match"


@pytest.fixture
async def far_player(cluster):
    """Its session must end up on the near node, whole. Its teammate keeps the recording growing."""
    server = cluster.server
    session = session_on(cluster, FAR, ["remote", "bayes"], chat="free")
    player = Player(server.url, token := session["seats"][0]["token"])
    try:
        await player.plays_on()
        assert (await player.act("say", text="before"))["ok"]
        await player.event("said")
        yield player
        assert cluster.node_of(session["id"]) == NEAR
        assert server.command(session, "end")["epoch"] == 1
        await player.got("ended")
    finally:
        await player.leave()
    assert_saw_the_recording(server, token, player)
    assert verify(server.recording(session)).outcome == "match"


async def test_the_sessions_of_a_machine_that_dies_go_on_elsewhere(cluster, hosts, far_player):
    await asyncio.to_thread(kill_all_on, hosts.cluster)
    await far_player.plays_on(epoch=1)
    await cluster.whole()


async def test_a_machine_that_is_cut_off_but_has_the_disk_lets_go(cluster, hosts, far_player):
    old = psutil.Process(cluster.host_on(FAR)["pid"])
    assert _recordings_open_in(old)
    with hosts.cluster.cut_off():
        await until(lambda: not _recordings_open_in(old))
        assert is_alive(old)
        await far_player.plays_on(epoch=1)
    await cluster.whole()
    await far_player.plays_on(epoch=1)


def _recordings_open_in(process):
    return [file.path for file in process.open_files() if "/recordings/" in file.path]


@pytest.mark.parametrize(
    ("machine", "head", "folder", "cause"),
    [
        ("server", f"{NEAR}:6380", "data", "nothing answers at"),
        ("server", "10.77.0.9:6379", "data", "nothing answers at"),
        ("server", "192.168.77.10:8000", "data", "is not the head of a cluster"),
        ("server", HEAD, "empty", "lacks the token"),
        ("server", HEAD, "another", "lacks the token"),
        ("laptop", "192.168.77.10:6379", "data", "not among the cluster's nodes"),
    ],
)
def test_a_server_that_cannot_use_the_cluster_soon_says_why(
    cluster, hosts, machine, head, folder, cause
):
    (another := cluster.lab.folder / "another").mkdir(exist_ok=True)
    (another / "ray-token").write_text("another-clusters")
    command = [TEAMCOLLAB, "serve", "--hosts=1", f"--ray={head}", f"--data={folder}"]
    with getattr(hosts, machine).entered():
        done = subprocess.run(
            command,
            cwd=cluster.lab.folder,
            env=clean_environment(HOME=str(cluster.lab.folder)),
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
        )
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert cluster.server.http.get("/healthz").is_success


async def test_a_node_that_is_stopped_leaves_no_process_and_play_goes_on(
    cluster, hosts, far_player
):
    assert await asyncio.to_thread(cluster.far.stop, signal.SIGINT) == 0
    await until(lambda: not processes_on(hosts.cluster), PATIENCE_S)
    await far_player.plays_on(epoch=1)


def test_the_server_and_then_the_head_stop_cleanly(running, hosts):
    """It comes last, as it ends the cluster."""
    assert [running.server.stop(), running.far.stop(), running.head.stop()] == [0, 0, 0]
    eventually(lambda: not processes_on(hosts.server) + processes_on(hosts.cluster))
    assert running.sought() == set()
