import signal
from pathlib import Path

import psutil
import pytest

from teamcollab.controllers import Registry, load_class
from teamcollab.recording import verify
from teamcollab.session.workers import is_known_quick
from tests.server.player import PAIR, eventually, records

UNRULY = Path(__file__).with_name("unruly.py")
OFFERS = [
    f"--controller={name}={UNRULY}:{name}" for name in ("Burner", "Quitter", "Parrot", "Breeder")
]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def is_burning(process):
    return process.nice() > psutil.Process().nice() and process.status() == psutil.STATUS_RUNNING


async def test_users_controllers_play_apart_and_none_stalls_the_server(start_server, join):
    server = start_server(*OFFERS, "--controller-timeout", "3")
    session = server.create(
        ["human", {"controller": "Parrot", "options": {"speed": 0.1}}], set=PAIR
    )
    player = await join(server, session["seats"][0])
    await player.act("say", text="hello")
    assert (await player.event("heard"))["text"] == "Hello"

    unruly = server.create(["Burner", "Quitter", "human"])
    await join(server, unruly["seats"][2])
    errors = await eventually(lambda: len(found := server.info(unruly)["errors"]) == 2 and found)
    by_robot = {error["robot"]: error for error in errors}
    assert by_robot["A"]["message"] == "it gave no answer in 3 s"
    assert by_robot["A"]["tick"] > 20  # Its own session's ticks went on meanwhile.
    assert by_robot["B"]["message"] == "its process died"

    await player.got("state", lambda state: state["robots"][1]["x"] > 0)
    (note,) = records(server.recording(session), "note")
    worker = psutil.Process(note["data"]["process"])
    assert worker.pid != server.process.pid
    assert server.command(session, "end")["result"]["robots"][1]["counts"] == {"repeats": 1}
    assert verify(server.recording(session)).outcome == "match"
    await eventually(lambda: is_gone(worker))


@pytest.mark.acceptance
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_no_worker_outlives_the_server_and_each_is_started_again(start_server, join, how):
    server = start_server(*OFFERS, "--controller-timeout", "15")
    session = server.create(["human", "Parrot", "Burner"], set={"communication_radius": None})
    player = await join(server, session["seats"][0])
    await player.act("say", text="hello")
    await player.event("heard")
    await player.state_after(40)
    parent = psutil.Process(server.process.pid)
    await eventually(lambda: any(map(is_burning, parent.children(recursive=True))))
    workers = parent.children(recursive=True)
    server.stop(how)
    await eventually(lambda: all(map(is_gone, workers)))

    server.start_again()
    back = await join(server, session["seats"][0], after=len(player.events))
    assert (await back.event("heard"))["text"] == "Hello"  # From the log that it inherited.
    assert "B" not in [error["robot"] for error in server.info(session)["errors"]]


@pytest.mark.parametrize(
    ("then", "ending"),
    [
        ("burn", signal.SIGKILL),
        *(
            pytest.param(*case, marks=pytest.mark.acceptance)
            for case in [("idle", "end"), ("burn", "end"), ("exit", None), ("idle", signal.SIGTERM)]
        ),
    ],
)
async def test_whatever_a_controller_started_ends_with_it(
    start_server, join, tmp_path, then, ending
):
    (folder := tmp_path / "children").mkdir()
    server = start_server(*OFFERS)
    seat = {"controller": "Breeder", "options": {"folder": str(folder), "then": then}}
    session = server.create(["human", seat])
    player = await join(server, session["seats"][0])
    await eventually(lambda: len(list(folder.iterdir())) == 2)
    await player.state_after(10)
    pids = [int(path.name) for path in folder.iterdir()]
    assert ending is None or all(map(psutil.pid_exists, pids))
    if ending == "end":
        server.command(session, "end")
    elif ending:
        server.stop(ending)
    await eventually(lambda: not any(map(psutil.pid_exists, pids)))


def test_shipped_strategies_stay_within_the_tick():
    registry = Registry()
    registry.add("mine", load_class(f"{UNRULY}:Parrot"))
    quick = [name for name in ("bayes", "idle", "mine") if is_known_quick(name, registry)]
    assert quick == ["bayes", "idle"]
