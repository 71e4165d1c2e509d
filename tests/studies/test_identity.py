"""An id is no secret: who gets a participant's place, and who does not."""

import asyncio
import contextlib
import hmac
import sqlite3
from pathlib import Path

import pytest
from aiohttp import ClientSession, TCPConnector
from alembic import command
from sqlalchemy import MetaData, NullPool, create_engine

from teamcollab.server.study import limits
from teamcollab.studies import tables
from teamcollab.studies.database import database_url, migrations
from tests.studies.lab import BARE, WHOLE, Lab, eventually
from tests.studies.participant import Tab, TurnedAway, walk_together

HERE = Path(__file__).parent
SOLO = WHOLE | {"seats": ["human", "idle"], "device": False, "tutorial": False, "rounds": 1}
SONA = {"ids": {"parameter": "SONA_ID"}, "endings": {"withdrew": "https://x.test/?code={id}"}}
STUDIES = {
    "solo": SOLO,
    "sona": SOLO | SONA,
    "own-proof": SOLO | {"ids": {"parameter": "uid", "keep": "key", "proof": "key"}},
    "in-lab": SOLO | {"ids": {"generate": True}},
    "deceiving": BARE | {"debrief": "It was a program.", "limits": {"away_s": 1}},
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    running = Lab(tmp_path_factory.mktemp("identity"), **STUDIES)
    yield running
    running.close()


async def refusal(opening):
    with pytest.raises(TurnedAway) as caught:
        await opening
    return caught.value.args[0]


@pytest.mark.parametrize(
    ("study", "id", "proof"),
    [
        ("solo", "PROLIFIC_PID", "SESSION_ID"),
        ("solo", "workerId", "assignmentId"),
        ("own-proof", "uid", "key"),
    ],
)
async def test_a_link_resumes_anywhere_but_its_id_alone_does_not(lab, visit, study, id, proof):
    shared = {id: f"{proof}1", "STUDY_ID": "everyones", "hitId": "everyones"}
    owner = await visit(study, **shared, **{proof: "s3cret"})
    await owner.walk("before:about")
    await owner.answer(age=41)
    stranger = await visit(study, **{id: f"{proof}2"})
    await stranger.walk("before:about")
    assert owner.views[-1]["return_code"] is None

    async def keeps_others_out():
        for more in ({}, {proof: "another"}, {proof: "{{%X%}}"}, {"resume": stranger.resume}):
            assert await refusal(visit(study, **shared, **more)) == "unproven"

    await keeps_others_out()
    assert not owner.replaced.is_set()
    elsewhere = await visit(study, **{id.upper(): f" {proof.upper()}%31", proof.lower(): "S3CRET"})
    assert (elsewhere.id, elsewhere.step["answers"]) == (owner.id, {"age": 41})
    await elsewhere.answer(age=17)
    await elsewhere.next()
    await keeps_others_out()
    await elsewhere.do("withdraw")
    await keeps_others_out()
    ending = (await visit(study, **shared, **{proof: "s3cret"})).step
    assert (ending["code"], ending["debrief"]) == (elsewhere.step["code"], None)


async def test_a_link_with_only_an_id_needs_its_browser_or_the_return_code(lab, visit):
    owner, other = await visit("sona", SONA_ID="0071"), await visit("sona", SONA_ID="72")
    await walk_together(owner, other, to="before:about")
    code = owner.views[-1]["return_code"]
    await owner.close()
    for spelled in ("71", "71.0", "\uff17\uff11"):
        assert await refusal(visit("sona", SONA_ID=spelled)) == "unproven"
    for wrong in ("AAAA-AAAA-AAAA", "-", other.views[-1]["return_code"]):
        assert await refusal(visit("sona", SONA_ID="71", return_code=wrong)) == "wrong_code"
    (row,) = [each for each in lab.detail("sona")["participants"] if each["id"] == owner.id]
    for way_back in (
        {"SONA_ID": "71", "resume": other.resume, "remembered": [owner.resume]},
        {"return_code": row["return_code"]},
        {"SONA_ID": "0071", "return_code": f" {code.lower().replace('-', ' ')} "},
    ):
        back = await visit("Sona", **way_back)
        assert back.id == owner.id
    lab.post("sona/participants/71.0/withdraw").raise_for_status()
    await back.sees("end", redirect="https://x.test/?code=0071")


@pytest.mark.acceptance
async def test_a_withdrawn_id_does_not_give_the_completed_code_away(visit):
    owner = await visit("solo", "finisher")
    earned = (await owner.walk())["code"]
    await owner.do("withdraw")
    assert await refusal(visit("solo", "finisher")) == "unproven"
    assert (await owner.open()).step["code"] == earned


async def test_of_two_who_read_the_consent_form_with_one_id_the_first_has_it(visit):
    first, second = await visit("solo", "race"), await visit("solo", "race")
    await first.do("consent")
    assert await second.ask("consent") == "refused"
    assert (second.id, first.replaced.is_set()) == (None, False)


async def test_an_unfilled_placeholder_is_a_missing_id(visit):
    assert await refusal(visit("sona", SONA_ID="%SURVEY_CODE%")) == "missing_id"
    first, second = await visit("in-lab", "%SURVEY_CODE%"), await visit("in-lab", "%SURVEY_CODE%")
    await walk_together(first, second, to="before:about")
    assert first.id != second.id


async def test_a_link_with_no_id_never_takes_the_place_of_one_with_an_id(visit):
    named = await visit("in-lab", "named")
    await named.walk("before:about")
    nameless = await visit("in-lab", resume=named.resume)
    await nameless.walk("before:about")
    assert nameless.id != named.id
    assert (await visit("in-lab", "named", resume=named.resume)).id == named.id


@pytest.mark.parametrize("fate", ["withdraw", "exclude", "stay away"])
async def test_someone_whose_study_ends_while_they_are_away_is_debriefed(lab, visit, fate):
    away = await visit("deceiving", f"{fate}-1", SESSION_ID="s")
    await walk_together(away, await visit("deceiving", f"{fate}-2"), to="round-1")
    await away.close()
    if fate != "stay away":
        lab.post(f"deceiving/participants/{away.id}/{fate}").raise_for_status()
    await lab.outcome_of(away)
    for tab in (await visit("deceiving", f"{fate}-1", SESSION_ID="s"), await away.open()):
        assert tab.step["debrief"] == "It was a program."


@pytest.mark.acceptance
async def test_a_withdrawn_link_keeps_its_proof_and_debrief_over_a_restart(start_lab, database):
    own = start_lab(database=database, deceiving=STUDIES["deceiving"])
    tabs = [await Tab(own, "deceiving", name, SESSION_ID=name * 2).open() for name in "ab"]
    await walk_together(*tabs, to="round-1")
    own.post("deceiving/participants/a/withdraw").raise_for_status()
    await asyncio.gather(*(tab.close() for tab in tabs))
    own.server.stop()
    own.server.start_again()
    assert await refusal(Tab(own, "deceiving", "a", SESSION_ID="bb").open()) == "unproven"
    assert await refusal(Tab(own, "deceiving", "b").open()) == "unproven"
    back = await Tab(own, "deceiving", "A", SESSION_ID="aa").open()
    await back.close()
    assert (back.step["outcome"], back.step["debrief"]) == ("withdrew", "It was a program.")
    assert [row.recruitment_id for row in own.rows(tables.identities)] == ["b"]


def fill_as_the_release_left(database, folder):
    """The rows of format-1.sql, in the release's tables. Returns the token of `halfway`."""
    with contextlib.closing(sqlite3.connect(folder / "dump.sqlite")) as dump:
        dump.executescript((HERE / "format-1.sql").read_text())
        (secret,) = dump.execute("select secret from studies").fetchone()
        digest = hmac.new(secret.encode(), b"id gone", "sha256").hexdigest()
        dump.execute("insert into withdrawals values ('format-1', ?, 'CGONE')", [digest])
        dump.commit()
        query = "select token from participants join identities on id = participant_id where "
        (token,) = dump.execute(query + "recruitment_id = 'halfway'").fetchone()
    url, old = database_url(database, folder), MetaData()
    engines = [
        create_engine(each, poolclass=NullPool) for each in (f"sqlite:///{folder}/dump.sqlite", url)
    ]
    with engines[0].connect() as source, engines[1].begin() as target:
        command.upgrade(migrations(target), "1")
        old.reflect(source, only=lambda name, _: name != "alembic_version")
        for table in old.sorted_tables:
            for row in source.execute(table.select()).mappings():
                target.execute(table.insert(), dict(row))
    return token


@pytest.mark.acceptance
async def test_those_who_began_under_the_release_with_only_an_id_still_go_on(tmp_path, database):
    token = fill_as_the_release_left(database, tmp_path)
    # The dump comes without its recordings.
    own = Lab(tmp_path, f"--study={HERE / 'format-1.yaml'}", "--accept-database", database=database)
    elsewhere, home = Tab(own, "format-1", "halfway"), Tab(own, "format-1", "halfway", token)
    done, gone = Tab(own, "format-1", "done"), Tab(own, "format-1", "Gone")
    try:
        assert (await gone.open()).step["code"] == "CGONE"
        assert (await done.open()).step["outcome"] == "completed"
        assert (await elsewhere.open()).step["answers"] == {}
        for tab in (done, elsewhere):
            assert (tab.resume, tab.views[-1]["return_code"]) == (None, None)
            assert await tab.ask("withdraw") == "refused"
        await elsewhere.answer(effort=5)
        assert (await home.open()).step["answers"] == {"mental": 3, "effort": 5}
        assert await refusal(Tab(own, "format-1", "halfway").open()) == "unproven"
        await home.do("withdraw")
    finally:
        await asyncio.gather(elsewhere.close(), home.close(), done.close(), gone.close())
        own.close()


@pytest.mark.acceptance
async def test_tabs_that_never_consent_give_way_to_newcomers(start_lab):
    own = start_lab(solo=SOLO)
    playing, newcomer = await Tab(own, "solo", "playing").open(), Tab(own, "solo", "new")
    await playing.walk("before:about")
    address = f"{own.server.url}/study.io/?EIO=4&transport=websocket"

    async def hold(session, number, is_in):
        """It answers pings, and takes no notice of being dismissed."""
        async with session.ws_connect(address) as socket:
            await socket.send_str(f'40{{"study":"solo","parameters":{{"workerId":"w{number}"}}}}')
            async for message in socket:
                if message.data == "2":
                    await socket.send_str("3")
                elif message.data.startswith("40"):
                    is_in.set()

    def metric(name):
        lines = own.server.http.get("/metrics").text.splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith(name))

    holders = []
    async with ClientSession(connector=TCPConnector(limit=0)) as session:
        try:
            for number in range(limits.MAX_TABS - 1):
                is_in = asyncio.Event()
                holders.append(asyncio.create_task(hold(session, number, is_in)))
                await is_in.wait()
            assert metric('teamcollab_study_tabs{state="unconsented"}') == limits.MAX_TABS - 1
            await (await newcomer.open()).walk("before:about")
            await playing.answer(age=30)
            assert metric("teamcollab_study_tabs_gave_way_total") == 1
            assert metric('teamcollab_study_tabs{state="under_way"}') == 2
            await eventually(holders[0].done)
        finally:
            for holder in holders:
                holder.cancel()
            await asyncio.gather(
                *holders, playing.close(), newcomer.close(), return_exceptions=True
            )
