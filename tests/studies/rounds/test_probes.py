from teamcollab.studies import tables
from tests.studies.lab import eventually
from tests.studies.rounds.studies import downloaded, shown, until


async def askings(lab, session, count):
    def closed():
        rows = lab.rows(tables.probe_askings, session_id=session["id"])
        return len(rows) == count and all(row.closed_at for row in rows) and rows

    return await eventually(closed)


async def test_a_freezing_probe_holds_play_at_its_tick_until_all_have_answered(lab, team):
    a, b, session = await team("frozen-patient")
    probe = await shown(a, "probe")
    for wrong in ({"mood": "so-so"}, {"why": "x" * 1001}, {"why": 3}, {"other": "well"}):
        assert await a.ask("probe", {"id": probe["id"], "answers": wrong})
    await a.do("probe", {"id": probe["id"], "answers": {"mood": "well"}})
    assert len(lab.rows(tables.probe_answers, participant_id=a.id)) == 1
    assert (await shown(await a.open(), "probe"))["answers"] == {"mood": "well"}
    await a.join_round()
    for why in ("=first", "sent again"):
        await a.do("probe", {"id": probe["id"], "answers": {"why": why}})
    info = lab.server.info(session)
    assert (info["status"], info["tick"]) == ("paused", 10)
    await b.do("probe", {"id": probe["id"], "answers": {"mood": "badly", "why": ""}})
    await until(lab, session, lambda info: info["tick"] > 10)
    answers = lab.rows(tables.probe_answers, participant_id=a.id)
    assert {row.question: row.value for row in answers} == {"mood": "well", "why": "=first"}
    lab.server.command(session, "end")


async def test_unanswered_probes_hang_nobody_and_are_in_the_export(lab, team, tmp_path):
    *_, session = await team("ignored")
    rows = await askings(lab, session, 4)
    assert {(row.tick, row.outcome) for row in rows} == {(10, "timed_out"), (20, "timed_out")}
    await until(lab, session, lambda info: info["tick"] > 20)
    export = await downloaded(lab, "ignored", tmp_path)
    assert export.values("probe_answers", "outcome", "value") == [("timed_out", None)] * 4
    lab.server.command(session, "end")


async def test_a_dropout_does_not_keep_a_probe_open(lab, team):
    a, b, session = await team("frozen")
    probe = await shown(a, "probe")
    await a.do("probe", {"id": probe["id"], "answers": {"mood": "well", "why": ""}})
    await b.close()
    await until(lab, session, lambda info: info["tick"] > 10)
    outcomes = {row.robot: row.outcome for row in await askings(lab, session, 2)}
    assert outcomes == {"A": "answered", "B": "absent"}
    lab.server.command(session, "end")


async def test_events_ask_the_person_concerned_in_turn_and_once_an_object(lab, team):
    a, b, session = await team("events")
    for _ in range(2):
        await a.player.act("sense")
        await a.player.act("say", text="Object 3 is benign. I need help")
    await a.player.act("pick_up", object=2)
    await a.player.event("picked_up")
    await a.player.act("put_down")
    await a.player.event("unloaded")
    first = await shown(a, "probe")
    assert first["questions"][0]["text"] == "How sure are you of object 1?"
    assert await a.ask("probe", {"id": first["id"], "answers": {"sure": True}})
    await a.do("probe", {"id": first["id"], "answers": {"sure": 7}})
    await shown(a, "probe", lambda probe: "object 2" in probe["questions"][0]["text"])
    assert lab.server.info(session)["status"] == "running"
    lab.server.command(session, "end")
    rows = await askings(lab, session, 6)
    assert {(row.participant_id, row.probe, row.object, row.outcome) for row in rows} == {
        (a.id, "read", 1, "answered"),
        (a.id, "read", 2, "ended"),
        (a.id, "asked_for_help", None, "ended"),
        (a.id, "picked_up", 2, "ended"),
        (a.id, "collected", 2, "ended"),
        (b.id, "advised", 3, "ended"),
    }
