"""Remote seats in a study, with real fleets."""

import asyncio
import signal
import subprocess

import pytest

from tests.hosts.hosts import PLACES
from tests.server.player import eventually
from tests.serving import TEAMCOLLAB, clean_environment
from tests.studies.lab import Lab
from tests.studies.rounds.studies import downloaded
from tests.studies.staff.staff import ALONE, finish, heard, is_, losses, play, queue

REMOTE = ALONE | {"seats": ["human", "remote"], "set": ALONE["set"] | {"chat": "free"}}
STUDIES = {
    "rounds": REMOTE | {"phases": {"one": {}, "two": {"options": {"B": {"word": "again"}}}}},
    "named": REMOTE
    | {"conditions": {name: {"seats": ["human", {"fleet": name}]} for name in ("big", "small")}},
    "raising": REMOTE | {"staff": {"then": "replace", "controller": "idle"}},
    "killed": REMOTE | {"staff": {"grace_s": 0.2, "pause_s": 600}},
    "broken": REMOTE | {"staff": {"wait_s": 5}},
}
pytestmark = pytest.mark.acceptance


@pytest.fixture(scope="module", params=PLACES)
def lab(tmp_path_factory, request):
    started = Lab(tmp_path_factory.mktemp("fleets"), *request.param, **STUDIES)
    yield started
    started.close()


@pytest.fixture
def here(cast, lab):
    return cast(lab)


async def dismiss(tab):
    await tab.player.act("say", text="finish")
    await finish(tab)
    await tab.next()


async def test_a_fleet_plays_round_after_round_up_to_its_seats(here, lab, tmp_path):
    tabs = [await queue(here.visit, "rounds") for _ in range(3)]
    assert lab.detail("rounds")["groups"] == []
    fleet = here.fleet("rounds", "Greeter", "--seats=2", "--name=gpu")
    for tab in tabs[:2]:
        assert await heard(await play(tab)) == ["hello main 1 0"]
    assert tabs[0].player.received["welcome"][0]["scenario"]["team"][1]["kind"] == "controller"
    await dismiss(tabs[0])
    assert await heard(await play(tabs[0])) == ["again main 2 1"]
    assert tabs[2].key == "lobby"
    await dismiss(tabs[0])
    assert await heard(await play(tabs[2])) == ["hello main 1 0"]
    export = await downloaded(lab, "rounds", tmp_path)
    assert set(export.values("seats", "kind", "held_by", robot="B")) == {("remote", "gpu")}
    fleet.process.terminate()
    assert await asyncio.to_thread(fleet.process.wait) == 0
    assert "Traceback" not in fleet.log


async def test_each_condition_gets_the_fleet_that_it_names(here, lab, tmp_path):
    stray = here.fleet("named", "Greeter", "--name=tiny")
    assert await asyncio.to_thread(stray.process.wait) == 2
    assert "for the fleet big and the fleet small, not for tiny" in stray.log
    for name in ("big", "SMALL"):
        here.fleet("named", "Greeter", f"--name={name}", "--seats=2")
    for _ in range(2):
        await play(await queue(here.visit, "named"))
    export = await downloaded(lab, "named", tmp_path)
    seats = export.values("seats", "condition", "held_by", robot="B")
    assert sorted(seats) == [("big", "big"), ("small", "SMALL")]


async def test_a_controller_that_fails_is_built_anew_twice_and_then_replaced(here, lab, tmp_path):
    fleet = here.fleet("raising", "Greeter", "--name=gpu", "--controller-timeout=2")
    tab = await queue(here.visit, "raising")
    player = await play(tab)
    for count, word in enumerate(["raise", "hang", "raise"], 1):
        assert (await heard(player, count))[-1] == f"hello main 1 {count - 1}"
        await player.act("say", text=word)
    await eventually(lambda: fleet.log.count("taken back") == 3)
    await is_(player, "running")
    export = await downloaded(lab, "raising", tmp_path)
    assert [loss[1:] for loss in losses(export)] == [
        ("raised", outcome) for outcome in ("relieved", "relieved", "replaced")
    ]
    assert "out of memory" in fleet.log
    assert "more than 2 s" in fleet.log


async def test_a_round_pauses_until_a_killed_fleet_is_started_again(here, lab, tmp_path):
    fleet = here.fleet("killed", "Greeter", "--name=gpu")
    tab = await queue(here.visit, "killed")
    await heard(player := await play(tab))
    await player.state_after(4)
    fleet.kill()
    await is_(player, "paused")
    assert lab.detail("killed")["staff"]["vacancies"][0]["lost"]
    here.fleet("killed", "Greeter", "--name=gpu")
    assert (await heard(player, 2))[-1] == "hello main 1 1"
    export = await downloaded(lab, "killed", tmp_path)
    assert losses(export) == [("gpu", "disconnected", "relieved")]


async def test_no_round_starts_with_a_controller_that_cannot_be_built(here, lab):
    fleet = here.fleet("broken", "Unbuildable")
    tab = await queue(here.visit, "broken")
    await tab.sees("end", outcome="lobby_timed_out")
    assert "round" not in [view["step"]["kind"] for view in tab.views]
    assert "weights.bin" in lab.detail("broken")["staff"]["members"][0]["fault"]
    assert "weights.bin" in fleet.log
    await eventually(lambda: "broken" not in str(lab.unfinished_sessions()))


async def test_a_fleet_and_its_controller_outlast_a_crash_of_the_server(cast, start_lab, tmp_path):
    lab = start_lab(study=STUDIES["rounds"])
    here = cast(lab)
    here.fleet("study")
    tab = await queue(here.visit, "study")
    await heard(player := await play(tab))
    await player.state_after(4)
    lab.server.stop(signal.SIGKILL)
    await asyncio.to_thread(lab.server.start_again)
    await tab.open()
    await (await play(tab)).state_after(10)
    assert await heard(tab.player) == ["hello main 1 0"]
    await dismiss(tab)
    assert await heard(await play(tab)) == ["again main 2 1"]
    assert losses(await downloaded(lab, "study", tmp_path / "out")) == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--study=rounds"], "give the study's link for fleets"),
        (["--study=rounds", "--token=guess"], "The console shows the right one"),
        (["--link=http://127.0.0.1/study/rounds/wizard#token=x"], "ends in /study/NAME/fleet"),
        (["--seats=2"], "are for a study"),
    ],
)
def test_a_wrong_command_says_what_to_give(lab, flags, message):
    command = [TEAMCOLLAB, "fleet", "--team=idle", f"--url={lab.server.url}", *flags]
    done = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


async def test_a_new_link_stops_a_fleet_and_its_round_goes_to_the_next(cast, start_lab):
    lab = start_lab(leaked=STUDIES["killed"])
    here = cast(lab)
    old = here.fleet("leaked")
    player = await play(await queue(here.visit, "leaked"))
    await heard(player)
    lab.server.http.post("/api/studies/leaked/staff/remote/link")
    assert await asyncio.to_thread(old.process.wait) == 2
    assert "has been replaced" in old.log
    assert "Traceback" not in old.log
    here.fleet("leaked")
    await heard(player, 2)
