"""A scenario's own words, from a person's socket to the recording."""

import json

from teamcollab.recording import verify
from tests.server.player import eventually

COVER_STORY = {"dangerous": "radioactive", "object": "barrel"}


async def seated(server, join, scenario, **settings):
    session = server.create(["human"] * 2, scenario, set=settings)
    a, b = [await join(server, seat) for seat in session["seats"]]
    await a.got("state", lambda state: state["status"] == "running")
    return session, a, b


async def verified(server, session):
    server.command(session, "end")
    await eventually(lambda: server.info(session)["result"])
    return verify(server.recording(session)).outcome == "match"


async def test_two_people_talk_about_a_rescue(server, join):
    session, a, b = await seated(server, join, "rescue", communication_radius=None)
    composed = await a.call("compose", {"text": "rover, remove the t"})
    assert composed["completions"][0] == {"text": "B, clear the tree", "complete": True}
    composed = await a.call("compose", {"text": "found a critcal victim in the kichen"})
    assert composed["understood"]["text"] == "I found a critical victim in the kitchen"
    assert (await a.act("say", text="Object 7 is dangerous"))["error"]["code"] == "not_understood"

    await a.act("say", text="rover, remove the tree at the gym pls")
    heard = await b.event("heard")
    assert heard["text"] == "B, clear the tree in the gym"
    assert heard["replies"][0]["text"] == "A, I will clear the tree in the gym"
    rendered = await b.call("render", {"messages": heard["replies"][0]["messages"]})
    await b.act("say", text=rendered["text"])
    assert (await a.event("heard"))["messages"][0]["kind"] == "will_do"

    templates = json.dumps(a.received["welcome"][-1]["templates"])
    assert "the kitchen" in templates
    assert "danger" not in templates.lower()
    assert await verified(server, session)


async def test_a_cover_story_holds_on_a_narrow_radio(server, join):
    words = COVER_STORY | {"message_button.chance_of_danger": "Chance of radiation"}
    session, a, b = await seated(server, join, "narrow", words=words, communication_radius=None)
    labels = {template["label"] for template in a.received["welcome"][-1]["templates"]}
    assert {"Chance of radiation", "Radioactive or benign", "Sense a barrel"} <= labels
    assert "no barrel 999" in (await a.act("say", text="collect 999"))["error"]["message"]

    await a.act("say", text="is barrel 7 radioactive?")
    heard = await b.event("heard")
    assert heard["text"] == "What do you know about barrel 7?"
    assert heard["replies"][0]["text"] == "A, barrel 7 is radioactive"
    assert await verified(server, session)


async def test_the_usual_sentences_are_not_sent_with_the_welcome(pair):
    _, a, _ = pair
    assert a.received["welcome"][-1]["templates"] is None
