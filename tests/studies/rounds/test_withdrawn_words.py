"""After a withdrawal, no word that the person typed is anywhere that the server keeps things."""

import asyncio

from teamcollab.recording import verify
from tests.studies.lab import eventually
from tests.studies.participant import walk_together
from tests.studies.rounds.studies import begin, downloaded, until

# One that is understood, a chosen meaning, free text, a term, and one that is refused.
THEIRS = [
    {"text": "1 is DaNgErOuS"},
    {"text": "Object 2 is benign", "typed": "quokka says fine"},
    {"text": "my name is quokka"},
    {"text": "I believe `quokka`"},
    {"text": " " * 5},
]


def holders(folder):
    """The server may replace a file meanwhile."""
    found = []
    for path in folder.rglob("*"):
        try:
            content = path.read_bytes() if path.is_file() else b""
        except FileNotFoundError:
            continue
        if b"quokka" in content or b"DaNgErOuS" in content:
            found.append(path.name)
    return found


async def test_a_planted_word_is_gone_and_the_teammate_s_words_stay(lab, visit, tmp_path):
    a, b, session = await begin(lab, visit, "patient")
    await a.player.act("say", text="Hi THERE, Wombat here")
    for say in THEIRS:
        await b.player.act("say", **say)
    await b.player.state_after(4)
    recording = lab.server.recording(session)
    recording.with_suffix(".torn").write_text('{"action":{"text":"quokka\n')
    assert sorted(holders(lab.server.data)) == [recording.name, recording.with_suffix(".torn").name]

    await b.do("withdraw")
    over = await until(lab, session, lambda info: info["status"] == "finished")
    await eventually(lambda: not holders(lab.server.data))
    verification = await asyncio.to_thread(verify, recording)
    assert verification.outcome == "match"
    assert over["result"]["state_hash"] in verification.detail

    export = await downloaded(lab, "patient", tmp_path)
    assert holders(tmp_path) == []
    assert export.values("messages", "typed", participant_id=a.id) == [("Hi THERE, Wombat here",)]
    assert export.values("messages", "text", "typed", participant_id=b.id)[:3] == [
        ("Object 1 is dangerous", None),
        ("Object 2 is benign", None),
        (None, None),
    ]
    assert export.values("refused_messages", "participant_id", "typed")[-1] == (b.id, None)


async def test_a_warning_that_may_quote_them_loses_its_text(lab, visit):
    tabs = [await visit("complaining", name) for name in ("ann", "bob")]
    await walk_together(*tabs, to="round-1")
    session = {"id": (await tabs[0].sees("round"))["token"].partition("_")[0]}
    for tab in tabs:
        await tab.join_round()
    await until(lab, session, lambda info: info["tick"] > 0)
    await tabs[0].player.act("say", text="my name is quokka")
    await until(lab, session, lambda info: "quokka" in str(info["warnings"]))
    playing = await lab.until("complaining", lambda study: "quokka" in str(study["troubles"]))
    assert (playing["troubled_rounds"], playing["groups"][0]["troubled"]) == (1, [session["id"]])

    await tabs[0].do("withdraw")
    await until(lab, session, lambda info: "was erased" in str(info["warnings"]))
    await eventually(lambda: not holders(lab.server.data))
    over = lab.detail("complaining")
    assert "quokka" not in str(over)
    assert "was erased" in over["troubles"][0]["fault"]["message"]
    excluded = lab.post("complaining/groups/complaining-1/exclude").json()
    assert (excluded["troubled_rounds"], excluded["groups"][0]["troubled"]) == (0, [])
