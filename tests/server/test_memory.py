import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from benchmarks import seat_memory
from benchmarks.release import CHECKOUT
from teamcollab.protocol import InputError
from teamcollab.recording import verify
from teamcollab.server.sessions.memory.machine import Supply, tightest_supply
from teamcollab.server.sizes import MB, read_size
from tests.hosts.hosts import HOSTS, host_of
from tests.server.player import records
from tests.server.test_operating import scrape
from tests.serving import TEAMCOLLAB, clean_environment, eventually

HUNGRY = Path(__file__).with_name("hungry.py")
OFFERS = [f"--controller={name}={HUNGRY}:{name}" for name in ("Leaker", "Delegator", "Heavy")]
SMALL_MACHINE = """
import psutil, types
from teamcollab.cli import main

def virtual_memory():
    used = 0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        try:
            used += process.memory_full_info().pss
        except psutil.Error:
            pass
    return types.SimpleNamespace(total=800_000_000, available=800_000_000 - used)

psutil.virtual_memory = virtual_memory
main()
"""


def ask_for(server, *seats):
    body = {"scenario": "paper", "set": {"robots": len(seats)}, "seats": seats}
    return server.http.post("/api/sessions", json=body)


def errors_of(server, session, count):
    info = server.wait_for(session, lambda info: len(info["errors"]) >= count)
    return {error["robot"]: error["message"] for error in info["errors"]}


def controllers_mb(server):
    return scrape(server)["teamcollab_controllers_memory_bytes",] / MB


def test_a_controller_past_its_limit_is_stopped_and_reported(start_server):
    server = start_server(*OFFERS, env={"TEAMCOLLAB_CONTROLLER_MEMORY": "150 mb"})
    session = server.create(["Leaker", "Delegator", "Heavy"])
    errors = errors_of(server, session, 2)

    assert set(errors) == {"A", "B"}
    for message in errors.values():
        assert message.endswith("MB of memory, and --controller-memory allows 150 MB")
        assert message in server.log
    assert scrape(server)["teamcollab_controllers_stopped_total", "controller-memory"] == 2
    eventually(lambda: 100 < controllers_mb(server) < 200)  # Heavy, and the template.
    assert server.command(session, "end")["result"]["robots"][2]["counts"]["decisions"]
    recorded = records(server.recording(session), "error")
    assert {record["robot"]: record["message"] for record in recorded} == errors
    assert verify(server.recording(session)).outcome == "match"


@pytest.mark.acceptance
def test_a_burst_is_admitted_only_as_far_as_memory_lasts(start_server):
    server = start_server(*OFFERS, "--max-memory", "0.7G")
    with ThreadPoolExecutor(10) as threads:
        answers = list(threads.map(lambda _: ask_for(server, "heavy", "human"), range(10)))

    admitted = [answer.json() for answer in answers if answer.is_success]
    assert 2 <= len(admitted) <= 4
    for refusal in (answer for answer in answers if not answer.is_success):
        assert refusal.status_code == 503
        assert "the session needs about 1" in refusal.text
        assert "--max-memory (700 MB)" in refusal.text
    eventually(lambda: controllers_mb(server) > 100 * len(admitted))
    assert seat_memory.proportional_bytes(server) < 700 * MB

    path = f"/api/sessions/{admitted[0]['id']}"
    for refusal in (
        server.http.post(f"{path}/fill", json={"controller": "Heavy"}),
        server.http.put(f"{path}/seats/B", json={"controller": "Heavy"}),
    ):
        assert refusal.status_code == 503
        assert "the controller needs about 1" in refusal.text
    server.command(admitted[0], "fill", controller="idle")
    server.command(admitted[0], "end")
    eventually(lambda: ask_for(server, "heavy", "human").is_success)
    assert "is stopped" not in server.log


@pytest.mark.acceptance
def test_when_memory_runs_out_the_one_that_grew_is_stopped_and_not_the_largest(start_server):
    server = start_server(*OFFERS, "--max-memory", "750MB")
    steady = server.create([{"controller": "Heavy", "options": {"mb": 350}}])
    server.wait_for(steady, lambda info: info["tick"] > 20 and controllers_mb(server) > 350)
    leaking = server.create(["Leaker", "idle"])

    (message,) = errors_of(server, leaking, 1).values()
    assert message.endswith("and had grown most when --max-memory (750 MB) ran out")
    time.sleep(2)
    assert server.info(steady)["errors"] == []


@pytest.mark.acceptance
def test_with_no_flag_the_machine_sets_the_limit(start_server):
    server = start_server(
        *OFFERS, command=(sys.executable, "-c", SMALL_MACHINE, "serve", "--port=0")
    )
    steady = server.create([{"controller": "Heavy", "options": {"mb": 300}}])
    refusal = ask_for(server, "Heavy", "Heavy")
    assert refusal.status_code == 503
    assert "to spare on this machine" in refusal.text

    (message,) = errors_of(server, server.create(["Leaker", "idle"]), 1).values()
    assert "had grown most when the machine had only" in message
    assert scrape(server)["teamcollab_controllers_stopped_total", "machine"] == 1
    assert server.info(steady)["errors"] == []


@pytest.mark.acceptance
def test_a_restart_rebuilds_more_than_it_would_admit(start_server):
    server = start_server(*OFFERS)
    seats = ["Heavy", "human"]
    sessions = [server.create(seats) for _ in range(3)]
    server.stop(signal.SIGKILL)

    server = start_server(*OFFERS, "--max-memory", "200MB")
    eventually(lambda: scrape(server)["teamcollab_sessions_recovered_total",] == len(sessions))
    eventually(lambda: controllers_mb(server) > 300)
    assert scrape(server)["teamcollab_memory_room_bytes",] == 0
    assert ask_for(server, *seats).status_code == 503
    for session in sessions:
        server.command(session, "fill", controller="idle")
        assert server.wait_for(session, lambda info: info["tick"] > 20)["errors"] == []


@pytest.mark.acceptance
def test_each_host_has_the_limit_and_stops_its_own_leaks(start_server):
    server = start_server(*OFFERS, *HOSTS, "--max-memory", "800MB")
    leaking = server.create(["Leaker", "idle"])
    (message,) = errors_of(server, leaking, 1).values()
    assert message.endswith("when --max-memory (800 MB) ran out")
    assert scrape(server)["teamcollab_controllers_stopped_total", "max-memory"] == 1
    eventually(lambda: controllers_mb(server) < 100)  # It counts until the next measurement.

    seats = [{"controller": "Heavy", "options": {"mb": 300}}, "human"]
    admitted = [server.create(seats) for _ in range(2)]
    assert {host_of(server, session)["number"] for session in admitted} == {1, 2}
    eventually(lambda: controllers_mb(server) > 650)
    assert ask_for(server, *seats).status_code == 503


@pytest.mark.acceptance
def test_thirty_seats_of_a_pandas_controller_take_under_a_gigabyte():
    assert seat_memory.measure(CHECKOUT).playing < 1000 * MB


@pytest.mark.parametrize("text", ["512", "lots", "-1GB", "1,5GB", "2 GBs", "1e9", "2XB", "0GB"])
def test_a_size_that_is_unclear_or_useless_is_refused(text):
    with pytest.raises(InputError, match=f"--size: .*'{text}'"):
        read_size(text, "--size", least=MB)


@pytest.mark.acceptance
def test_a_limit_too_small_for_the_server_stops_the_start(tmp_path):
    command = [TEAMCOLLAB, "serve", "--port", "0", "--data", tmp_path, "--max-memory", "8MB"]
    ended = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    assert ended.returncode == 2
    assert "--max-memory: give at least 200 MB (got '8MB')" in ended.stderr


@pytest.mark.parametrize(
    "files",
    [
        {  # A service, whose slice has the limit.
            "proc/self/cgroup": "0::/lab/server",
            "sys/fs/cgroup/lab/server/memory.max": "max",
            "sys/fs/cgroup/lab/memory.max": "90000000",
            "sys/fs/cgroup/lab/memory.current": "80000000",
            "sys/fs/cgroup/lab/memory.stat": "active_file 5000000\ninactive_file 15000000",
        },
        {  # An older container, which sees its own group at the top.
            "proc/self/cgroup": "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc",
            "sys/fs/cgroup/memory/memory.limit_in_bytes": "90000000",
            "sys/fs/cgroup/memory/memory.usage_in_bytes": "80000000",
            "sys/fs/cgroup/memory/memory.stat": "total_active_file 0\ntotal_inactive_file 20000000",
        },
    ],
)
def test_a_containers_limit_counts_and_its_cached_files_do_not(tmp_path, files):
    assert tightest_supply(tmp_path).total == psutil.virtual_memory().total
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert tightest_supply(tmp_path) == Supply(total=90 * MB, available=30 * MB)
