"""Words from a stock client: what is read, offered, delivered and kept."""

from teamcollab.recording import verify
from tests.server.player import PAIR, records


async def playing(server, join, **settings):
    session = server.create(["human", "human"], set=PAIR | settings)
    a, b = [await join(server, seat) for seat in session["seats"]]
    await a.got("state", lambda state: state["status"] == "running")
    return session, a, b


async def test_under_templates_only_the_meaning_arrives_and_refused_words_are_kept(server, pair):
    session, a, b = pair
    composed = await a.call("compose", {"text": "collect 99"})
    assert (composed["understood"], composed["problem"]) == (None, "There is no object 99.")
    refused = {"collect 99": "unknown_object", "B, I believe `I am Ann`": "not_understood"}
    for text, code in refused.items():
        assert (await a.act("say", text=text))["error"]["code"] == code
    await a.act("say", text="Object 1 is dangerous", typed="Ann says it's nasty")
    assert (await a.event("said"))["typed"] == "Ann says it's nasty"
    assert (await b.event("heard"))["typed"] is None
    assert "Ann" not in str(b.received)

    server.command(session, "end")
    kept = records(server.recording(session), "rejection")
    assert [(each["action"]["text"], each["code"]) for each in kept] == list(refused.items())
    assert verify(server.recording(session)).outcome == "match"


async def test_this_one_is_the_selected_object_or_the_one_last_spoken_of(pair):
    _, a, b = pair

    async def reading(player, **draft):
        composed = await player.call("compose", {"text": "this one is safe", **draft})
        return composed["problem"] or composed["understood"]["text"]

    assert await reading(a) == "Which object do you mean? Click it, or give its number."
    assert await reading(a, object=1) == "Object 1 is benign"
    await a.act("say", text="B, sense object 1")
    await b.event("heard")
    assert await reading(b) == "Object 1 is benign"
    await b.act("say", text="this one is safe")
    assert (await a.event("heard"))["text"] == "Object 1 is benign"


async def test_free_chat_without_nudges_delivers_the_words_and_offers_nothing(server, join):
    _, a, b = await playing(server, join, chat="free", nudges=False)
    assert a.received["welcome"][-1]["templates"] == []
    nothing = {"understood": None, "completions": [], "suggestions": [], "problem": None}
    for draft in ("collec", "collect 1", "collect 99"):
        assert await a.call("compose", {"text": draft}) == nothing | {"ok": True}
    await a.act("say", text="need HELP  with 1!")
    heard = await b.event("heard")
    assert (heard["typed"], heard["messages"][0]["kind"]) == ("need HELP  with 1!", "need_help")
    assert not heard.get("replies")


async def test_templates_without_nudges_still_show_the_reading_and_the_refusal(server, join):
    _, a, _ = await playing(server, join, nudges=False)
    composed = await a.call("compose", {"text": "collect 1"})
    assert (composed["understood"]["text"], composed["completions"]) == ("Collect object 1", [])
    assert (await a.call("compose", {"text": "z, hello"}))["problem"] == "There is no robot Z."
    error = (await a.act("say", text="go 1"))["error"]
    assert (error["code"], error["suggestions"]) == ("not_understood", [])
    await a.act("say", text="this one is dangerous", object=1)
    said = await a.event("said")
    assert (said["typed"], said["text"]) == ("this one is dangerous", "Object 1 is dangerous")


async def test_a_finished_session_reads_drafts_in_its_own_words(server, join):
    session, *_ = await playing(server, join, words={"object": "barrel"})
    server.command(session, "end")
    late = await join(server, session["seats"][0], ready=False)
    composed = await late.call("compose", {"text": "collect barrel 1"})
    assert composed["understood"]["text"] == "Collect barrel 1"
