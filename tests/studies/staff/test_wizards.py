"""Wizards' seats, on a real server."""

import asyncio
import signal
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
import socketio

from teamcollab.recording import verify
from teamcollab.studies import tables
from tests.hosts.hosts import PLACES
from tests.server.player import SocketClient, eventually
from tests.studies.lab import Lab
from tests.studies.rounds.studies import downloaded
from tests.studies.staff.staff import ALONE, finish, heard, is_, losses, play, queue

PAID = {"bonus": {"per_round": 1, "per_lobby_minute": 60}}
PHASES = {"phases": {"first": {}, "second": {"wizard": {"lines": ["Sorry."], "truth": True}}}}
STUDIES = {
    "wizard": ALONE,
    "built-in": ALONE | {"seats": ["human", "idle"]},
    "phases": ALONE | PHASES | {"wizard": {"lines": ["Hello."]}},
    "unstaffed": ALONE | PAID | {"lobby": {"timeout_s": 1, "on_timeout": "fill"}},
    "unanswered": ALONE | PAID | {"staff": {"wait_s": 1}},
    "ending": ALONE
    | PAID
    | {"staff": {"grace_s": 0.2, "pause_s": 3}, "limits": {"team_s": 2}, "debrief": "A person."},
    "replacing": ALONE | {"staff": {"grace_s": 0, "pause_s": 0, "then": "replace"}},
    "relieving": ALONE | {"staff": {"grace_s": 0.2, "pause_s": 600}},
    "previewed": ALONE,
    "interlude": ALONE | {"phases": {"a": {}, "b": {"seats": ["human", "idle"]}, "c": {}}},
    "dawdling": ALONE | {"rounds": 2, "limits": {"team_s": 3}},
    "two": ALONE | {"seats": ["human", "wizard", "wizard"], "set": {}},
}
slow = pytest.mark.acceptance


@pytest.fixture(scope="module", params=PLACES)
def lab(tmp_path_factory, request):
    started = Lab(tmp_path_factory.mktemp("wizards"), *request.param, **STUDIES)
    yield started
    started.close()


@pytest.fixture
def here(cast, lab):
    return cast(lab)


async def test_a_participant_is_sent_what_a_built_in_teammate_would_bring(here):
    async def wire(tab):
        player = await play(tab)
        if tab.study == "wizard":  # A reload must not show.
            await wizard.sit_down()
        await player.state_after(4)
        rounds = [view["step"] for view in tab.views if view["step"]["kind"] == "round"]
        shown = rounds[-1] | {"token": None, "round": None}
        return player.received["welcome"], player.received["lobby"], shown, set(player.order)

    wizard = await here.wizard("wizard", "Wanda").open()
    tab = await queue(here.visit, "wizard")
    await wizard.take()
    assert await wire(tab) == await wire(await queue(here.visit, "built-in"))

    # The radio takes only templates, yet each reads the other's own words.
    await tab.player.act("say", text="yes  pls")
    assert await heard(wizard.player) == ["yes  pls"]
    assert (await wizard.player.act("say", text=" As an `AI`,  I dream "))["ok"]
    assert await heard(tab.player) == [" As an `AI`,  I dream "]
    assert not (await tab.player.act("say", text="I dream of sheep", verbatim=True))["ok"]


@slow
async def test_a_group_keeps_its_wizard_who_is_given_each_phase(here, lab):
    def truth(token):
        headers = {"Authorization": f"Bearer {token}"}
        url = f"{lab.server.url}/study/phases/wizard/truth"
        with httpx.stream("GET", url, headers=headers, trust_env=False) as answer:
            return answer.status_code

    ann = await here.wizard("phases", "Ann").open()
    first = await queue(here.visit, "phases")
    post = await ann.take()
    assert (post["place"]["phase"], post["wizard"]["lines"]) == ("first", ["Hello."])
    assert truth(ann.view["posts"][0]["token"]) == 404
    await play(first)
    second = await queue(here.visit, "phases")
    await ann.desk.call("rest", {"resting": True})
    await finish(first, ann.player)
    staff = lab.detail("phases")["staff"]
    assert (staff["lobby_needs"], staff["members"][0]["groups"]) == (["a wizard"], ["group 1"])

    await first.next()
    post = await ann.take()
    assert (post["place"]["phase"], post["wizard"]["lines"]) == ("second", ["Sorry."])
    await play(first)
    assert [truth(ann.view["posts"][0]["token"]), truth(first.step["token"])] == [200, 404]
    await finish(first, ann.player)
    await lab.until("phases", lambda study: study["staff"]["members"][0]["status"] == "on a break")
    assert second.key == "lobby"
    bob = await here.wizard("phases", "Bob").open()
    assert (await bob.post())["place"]["group"] == 2


async def test_a_secret_opens_only_its_own_seats(here, lab):
    secret = lab.detail("wizard")["staff"]["wizard_link"].partition("#token=")[2]
    for wrong in ({"secret": secret}, {"kind": "remote"}, {"secret": lab.server.admin_token}):
        assert await here.wizard("previewed", "Eve", **wrong).refusal() == "bad_link"
    assert await here.wizard("previewed", " ").refusal() == "bad_auth"
    answer = lab.server.http.get("/api/studies", headers={"Authorization": f"Bearer {secret}"})
    assert answer.status_code == 401


@slow
@pytest.mark.parametrize("study", ["unstaffed", "unanswered"])
async def test_a_wait_for_a_wizard_is_bounded_and_paid(here, lab, tmp_path, study):
    if study == "unanswered":
        wizard = await here.wizard(study, "Ann").open()
    tab = await queue(here.visit, study)
    await tab.sees("end", outcome="lobby_timed_out")
    assert "wizard" not in str(tab.views)
    export = await downloaded(lab, study, tmp_path)
    [(waited_s, bonus)] = export.values("participants", "lobby_wait_s", "bonus")
    assert waited_s >= 1
    assert bonus == pytest.approx(waited_s, abs=0.06)
    assert lab.detail(study)["cells"][0]["groups"] == 0
    if study == "unanswered":
        assert (wizard.view["resting"], wizard.view["missed"]) == (True, True)


@slow
@pytest.mark.parametrize("has_started", [True, False])
async def test_a_lost_wizard_costs_the_participant_nothing(here, lab, tmp_path, has_started):
    wizard = await here.wizard("ending", f"Ann {has_started}").open()
    tab = await queue(here.visit, "ending")
    await wizard.take()
    await (play(tab) if has_started else tab.sees("round"))
    await wizard.close()
    await tab.sees("round", over=True, failed=True)
    await tab.next()
    await tab.next()
    assert tab.step["outcome"] == "completed"
    export = await downloaded(lab, "ending", tmp_path)
    assert losses(export)[-1] == (f"Ann {has_started}", "disconnected", "ended")
    assert export.values("sessions", "status")[-1] == ("failed",)
    [(dropouts, bonus)] = export.values("participants", "dropouts", "bonus", participant_id=tab.id)
    assert dropouts == 0
    assert bonus > 1 + 2.5


@slow
async def test_a_controller_replaces_a_lost_wizard_unseen(here, lab, tmp_path):
    wizard = await here.wizard("replacing", "Ann").open()
    tab = await queue(here.visit, "replacing")
    await wizard.take()
    player = await play(tab)
    await player.state_after(2)
    await wizard.close()
    session = {"id": tab.step["token"].partition("_")[0]}
    await eventually(lambda: lab.server.info(session)["seats"][1]["controller"])
    await player.state_after(4)
    assert len(player.received["welcome"]) == 1
    assert [lobby["status"] for lobby in player.received["lobby"]] == ["waiting", "running"]
    export = await downloaded(lab, "replacing", tmp_path)
    assert losses(export) == [("Ann", "disconnected", "replaced")]
    spans = export.values("control", "controlled_by", "held_by", robot="B")
    assert (spans[0], spans[-1]) == (("wizard", "Ann"), ("controller", None))


@slow
async def test_a_paused_round_resumes_with_whoever_comes_first(here, lab, tmp_path):
    ann = await here.wizard("relieving", "Ann").open()
    tab = await queue(here.visit, "relieving")
    await ann.take()
    player = await play(tab)
    bob = await here.wizard("relieving", "Bob").open()
    await ann.close()
    await bob.post(relief=True)
    await (await ann.open()).sit_down()
    await is_(player, "running")
    await eventually(lambda: not bob.view["posts"])

    await ann.close()
    await bob.take()
    await is_(player, "running")
    await player.state_after(2)
    assert (await ann.open()).view["posts"] == []
    session = {"id": tab.step["token"].partition("_")[0]}
    await ann.close()
    seat = f"/api/sessions/{session['id']}/seats/B"
    lab.server.http.put(seat, json={"controller": "idle"}).raise_for_status()
    await eventually(lambda: not bob.view["posts"])
    lab.server.http.put(seat, json={"kind": "wizard"}).raise_for_status()
    await bob.take()
    await player.state_after(2)
    await finish(tab, bob.player)
    assert losses(await downloaded(lab, "relieving", tmp_path)) == [
        ("Ann", "disconnected", "returned"),
        ("Ann", "disconnected", "relieved"),
        (None, "handed_back", "relieved"),
    ]
    assert verify(lab.server.recording(session)).outcome == "match"


@slow
async def test_a_silent_group_lets_its_wizard_serve_the_next_and_then_waits_its_turn(here):
    wizard = await here.wizard("dawdling", "Ann").open()
    first = await queue(here.visit, "dawdling")
    await wizard.take()
    await play(first)
    await finish(first, wizard.player)
    second = await queue(here.visit, "dawdling")
    assert (await wizard.take())["place"]["group"] == 2
    await play(second)
    await first.next()
    await first.sees("wait", waiting_for="team")
    await finish(second, wizard.player)
    assert (await wizard.take())["place"]["group"] == 1
    await play(first)


@slow
async def test_a_round_waits_for_all_its_wizards_and_a_second_tab_takes_over(here, lab):
    ann = await here.wizard("two", "Ann").open()
    tab = await queue(here.visit, "two")
    assert lab.detail("two")["staff"]["lobby_needs"] == ["a wizard"]
    bob = await here.wizard("two", "Bob").open()
    posts = await asyncio.gather(ann.take(), bob.take())
    assert {post["robot"] for post in posts} == {"B", "C"}
    await play(tab)
    again = await here.wizard("two", "ANN ").open()
    await ann.desk.got("replaced")
    assert again.view["posts"] == ann.view["posts"]
    assert await ann.refusal() == "replaced"


@slow
async def test_a_preview_takes_a_free_wizard_or_else_a_controller(here, lab):
    async def preview():
        link = lab.post("previewed/preview").json()["url"]
        tab = await here.visit("previewed", None, **dict(parse_qsl(urlsplit(link).query)))
        await tab.walk(to="round-1")
        return tab

    await play(await preview())
    wizard = await here.wizard("previewed", "Ann").open()
    tab = await preview()
    assert (await wizard.take())["place"]["preview"]
    await play(tab)
    await finish(tab, wizard.player)
    await lab.until("previewed", lambda study: study["staff"]["members"][0]["status"] == "free")
    assert lab.detail("previewed")["groups"] == []


@slow
async def test_a_crash_at_any_stage_keeps_the_link_and_the_wizard(
    cast, start_lab, database, tmp_path
):
    lab = start_lab(database=database, study=STUDIES["phases"] | {"staff": {"grace_s": 5}})
    here = cast(lab)
    ann, bob = await here.wizard("study", "Ann").open(), here.wizard("study", "Bob")
    tab = await queue(here.visit, "study")

    async def crash():
        """The other wizard is the first to be back."""
        lab.server.stop(signal.SIGKILL)
        await asyncio.to_thread(lab.server.start_again)
        await tab.open()
        await bob.open()
        await ann.open()

    await ann.take()
    await tab.sees("round")
    await crash()
    await ann.sit_down()
    await play(tab)
    await tab.player.act("say", text="yes pls")
    await heard(ann.player)
    await crash()
    await ann.sit_down()
    await play(tab)
    assert await heard(ann.player) == ["yes pls"]
    await finish(tab, ann.player)
    await tab.next()
    await crash()
    await ann.take()
    await play(tab)
    await finish(tab, ann.player)
    assert (await tab.walk())["outcome"] == "completed"
    export = await downloaded(lab, "study", tmp_path / "out")
    assert export.values("seats", "held_by", robot="B") == [("Ann",), ("Ann",)]
    assert losses(export) == []


@slow
async def test_a_crash_during_a_call_or_a_pause_loses_neither(cast, start_lab, tmp_path):
    lab = start_lab(study=STUDIES["relieving"])
    here = cast(lab)
    ann = await here.wizard("study", "Ann").open()
    tab = await queue(here.visit, "study")

    async def crash():
        lab.server.stop(signal.SIGKILL)
        await asyncio.to_thread(lab.server.start_again)
        await tab.open()

    await ann.desk.call("take", {"post": (await ann.post())["id"]})
    await eventually(lambda: ann.view["posts"][0]["token"])
    await crash()
    assert tab.step["kind"] == "wait"
    await (await ann.open()).take()
    player = await play(tab)
    await ann.close()
    await is_(player, "paused")
    await eventually(lambda: lab.rows(tables.staff_losses))
    await crash()
    player = await tab.join_round()
    bob = await here.wizard("study", "Bob").open()
    await bob.take()
    await is_(player, "running")
    export = await downloaded(lab, "study", tmp_path / "out")
    assert losses(export) == [("Ann", "disconnected", "relieved")]
    assert len(lab.unfinished_sessions()) == len(export.values("sessions", "status")) == 1


async def test_a_wizard_is_told_their_own_next_round_and_what_became_of_the_group(here, lab):
    ann = await here.wizard("interlude", "Ann").open()
    tab = await queue(here.visit, "interlude")
    await ann.take()
    await play(tab)
    await finish(tab, ann.player)
    await eventually(lambda: ann.view["news"] == "Group 1 plays round 2 without you.")
    assert [place["phase"] for place in ann.view["expected"]] == ["c"]
    [person] = lab.detail("interlude")["participants"]
    lab.server.http.post(f"/api/studies/interlude/participants/{person['id']}/withdraw")
    await eventually(lambda: ann.view["news"] == "Group 1 has withdrawn.")


@slow
async def test_a_new_link_turns_the_old_one_out_of_its_seat_for_good(cast, start_lab, tmp_path):
    lab = start_lab(leaked=ALONE | {"staff": {"pause_s": 600}})
    here = cast(lab)
    eve = await here.wizard("leaked", "Eve").open()
    tab = await queue(here.visit, "leaked")
    await eve.take()
    player = await play(tab)
    token = eve.view["posts"][0]["token"]
    assert lab.server.http.post("/api/studies/leaked/staff/remote/link").status_code == 404
    assert lab.server.http.post("/api/studies/leaked/staff/wizard/link").status_code == 200
    assert (await eve.desk.got("replaced"))["code"] == "bad_link"
    await is_(player, "paused")
    with pytest.raises(socketio.exceptions.ConnectionError):
        await SocketClient().connect(lab.server.url, {"token": token})
    assert await eve.refusal() == "bad_link"

    ann = await here.wizard("leaked", "Ann").open()
    await ann.take()
    await eventually(lambda: player.received["lobby"][-1]["status"] == "running")
    await finish(tab, ann.player)
    assert losses(await downloaded(lab, "leaked", tmp_path)) == [("Eve", "left", "relieved")]
    lab.server.stop(signal.SIGKILL)
    lab.server.start_again()
    assert [await eve.refusal(), await ann.refusal()] == ["bad_link", None]


@slow
async def test_a_round_that_nobody_comes_back_to_frees_its_wizard(cast, start_lab, tmp_path):
    impatient = {"rounds": 2, "dropouts": {"grace_s": 1}, "staff": {"pause_s": 0}}
    lab = start_lab(study=ALONE | impatient)
    here = cast(lab)
    ann = await here.wizard("study", "Ann").open()
    late = await queue(here.visit, "study")
    await ann.take()
    await (await play(late)).state_after(60)
    lab.server.stop(signal.SIGKILL)
    await asyncio.to_thread(lab.server.start_again)
    await (await ann.open()).sit_down()

    await queue(here.visit, "study")
    second = await ann.post(taken=False)
    assert second["place"]["group"] == 2
    await late.open()
    player = await late.join_round()
    await (await here.wizard("study", "Bob").open()).take()
    await is_(player, "running")
    assert losses(await downloaded(lab, "study", tmp_path)) == [("Ann", "freed", "relieved")]
