from teamcollab.recording import verify
from teamcollab.studies import tables
from tests.server.player import records
from tests.studies.lab import eventually
from tests.studies.rounds.studies import shown, until


def presence(info, index=1):
    return info["seats"][index]["presence"]


async def dropouts(lab, session, count):
    def counted():
        return lab.rows(tables.seats, session_id=session["id"], robot="B")[0].dropouts == count

    return await eventually(counted)


async def test_a_reload_within_the_grace_period_changes_nothing(lab, team):
    a, b, session = await team("patient")
    await b.close()
    await a.player.state_after(20)
    await (await b.open()).join_round()
    assert (await until(lab, session, lambda info: presence(info) == "connected"))["holds"] == []
    assert await dropouts(lab, session, 0)
    await b.do("withdraw")
    assert (await lab.outcome_of(a))[0] == "team_broke_up"


async def test_a_team_goes_on_short_handed_and_can_finish(lab, team):
    a, b, session = await team("continue")
    await b.close()
    await until(lab, session, lambda info: presence(info) == "abandoned")
    await (await b.open()).join_round()
    await until(lab, session, lambda info: presence(info) == "connected")
    await b.close()
    assert await dropouts(lab, session, 2)
    await a.player.act("finish", vote=True)
    assert (await a.player.got("ended"))["ended_by"] == "vote"


async def test_a_pause_lasts_until_the_person_is_back_and_leaves_other_holds(lab, team):
    a, b, session = await team("pause")
    await b.close()
    assert 500 < await shown(a, "waiting_for_teammate_s") <= 600
    lab.server.command(session, "pause")
    await (await b.open()).join_round()
    await shown(a, "waiting_for_teammate_s", lambda seconds: seconds is None)
    assert lab.server.info(session)["holds"] == ["experimenter"]
    assert lab.server.command(session, "resume")["status"] == "running"
    await b.do("withdraw")
    await until(lab, session, lambda info: presence(info) == "abandoned" and not info["holds"])
    lab.server.command(session, "end")


async def test_a_pause_ends_when_the_experimenter_fills_the_seat(lab, team):
    _, b, session = await team("pause")
    await b.close()
    await until(lab, session, lambda info: info["holds"] == ["dropout"])
    lab.server.command(session, "fill", controller="idle")
    await until(lab, session, lambda info: info["status"] == "running")
    lab.server.command(session, "end")


async def test_a_pause_is_bounded(lab, team):
    a, b, session = await team("pause-end")
    await b.close()
    assert (await lab.outcome_of(a))[0] == "team_broke_up"
    statuses = [line["status"] for line in records(lab.server.recording(session), "status")]
    assert statuses == ["paused", "stopped"]


async def test_a_pause_does_not_say_that_a_hidden_teammate_is_a_person(lab, team):
    a, b, session = await team("hidden")
    await b.close()
    await until(lab, session, lambda info: info["holds"] == ["dropout"])
    assert (await a.open()).step["round"]["waiting_for_teammate_s"] is None
    lab.server.command(session, "end")


async def test_a_stand_in_knows_what_the_seat_knew_and_gives_it_back(lab, team):
    a, b, session = await team("replace")
    await a.player.act("say", text="I sensed object 2 as dangerous (87% sure)")
    await b.player.event("heard")
    await b.stand_up()
    await shown(b, "left_behind")
    await a.player.act("say", text="B, what do you know about object 2?")

    def told():
        heard = [m for e in a.player.events if e["type"] == "heard" for m in e["messages"]]
        return any(m.get("object") == 2 and m.get("percent", 0) >= 74 for m in heard)

    await eventually(told)
    await b.do("attention", {"hidden": False, "idle": False})
    await shown(b, "left_behind", lambda is_behind: not is_behind)
    await b.join_round()
    assert (await b.player.act("sense"))["ok"]
    lab.server.command(session, "end")
    holders = records(lab.server.recording(session), "control")
    assert [line["seat"]["controller"] for line in holders] == ["bayes", None]
    assert verify(lab.server.recording(session)).outcome == "match"


async def test_someone_who_never_gets_ready_holds_up_nobody(lab, team):
    a, _, session = await team("late", is_seated=False)
    await a.join_round()
    info = await until(lab, session, lambda info: info["status"] == "running")
    assert [seat["controller"] for seat in info["seats"]] == [None, "idle"]
    lab.server.command(session, "end")


async def test_a_round_that_nobody_comes_to_is_not_played(lab, visit):
    tabs = [await visit("deserted", name) for name in ("one", "two")]
    for tab in tabs:
        await tab.walk(to="lobby")
        await tab.do("ready", {"ready": True})
    (row,) = await eventually(
        lambda: lab.rows(tables.sessions, study="deserted", ending="broke_up")
    )
    assert lab.server.info({"id": row.id})["tick"] == 0
    for tab in tabs:
        assert await lab.outcome_of(tab) == ("abandoned", "missed a round")


async def test_a_seat_that_the_experimenter_takes_costs_its_person_nothing(lab, team):
    _, b, session = await team("pause-end")
    path = f"/api/sessions/{session['id']}/seats/B"
    assert lab.server.http.put(path, json="human").status_code == 409
    tick = lab.server.http.put(path, json="remote").json()["tick"]
    await b.close()
    await b.open()
    info = await until(lab, session, lambda info: info["tick"] > tick + 20)
    assert (info["status"], info["seats"][1]["kind"]) == ("running", "remote")
    assert b.step["token"] != info["seats"][1]["token"]
    lab.server.command(session, "end")
    await b.walk()
    assert (await lab.outcome_of(b))[0] == "completed"
    assert await dropouts(lab, session, 0)
