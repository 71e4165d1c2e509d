"""A fleet's partner plays its script over the network."""

import asyncio

import pytest

from teamcollab.client.fleet import run_fleet
from teamcollab.protocol import InputError
from teamcollab.recording import verify
from tests.server.player import SocketClient, eventually, records


async def test_a_fleets_words_arrive_under_templates_and_a_persons_do_not(server, tmp_path):
    session = server.create(["human", "remote"], "rescue")
    person, tokens = SocketClient(), [session["seats"][1]["token"]]
    team = tmp_path / "team.yaml"
    team.write_text("- {controller: partner, options: {mistake: {object: 99}}}")
    with pytest.raises(InputError, match=r"mistake\.object"):
        await run_fleet(server.url, tokens, str(team), webrtc=False)

    team.write_text(
        "- {controller: partner, options: {repair: {how: deny, delay_s: 0, words: Nope!}}}"
    )
    fleet = asyncio.create_task(run_fleet(server.url, tokens, str(team), webrtc=False))
    await person.connect(server.url, {"token": session["seats"][0]["token"]})
    await person.call("ready")
    await eventually(lambda: any(each.get("typed") == "Nope!" for each in person.events))
    await person.act("say", text="Yes", typed="Secret", verbatim=True)
    await person.state_after(12)
    server.command(session, "end")
    await fleet
    await person.leave()

    path = server.recording(session)
    events = [record["event"] for record in records(path, "event")]
    assert [e["typed"] for e in events if e["type"] == "heard" and e["typed"]] == ["Nope!"]
    assert [e["how"] for e in events if e.get("act") == "repair"] == [["deny"]]
    assert "acted" not in [each["type"] for each in person.events]
    assert verify(path).outcome == "match"
