import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import insert, select, text

from teamcollab.controllers import Registry
from teamcollab.protocol import InputError
from teamcollab.server.study.state.restoring import restore
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies import tables
from teamcollab.studies.database import Database, database_url, open_engine
from teamcollab.studies.freezing import freeze, latest
from teamcollab.studies.loading import load_study
from tests.studies.lab import WHOLE, write_study

HERE = Path(__file__).parent
NOON_IN_DELHI = datetime(2030, 1, 1, 12, tzinfo=timezone(timedelta(hours=5.5)))


@pytest.fixture
def connection(database, tmp_path):
    engine = open_engine(database_url(database, tmp_path))
    with engine.begin() as opened:
        yield opened
    engine.dispose()


def plan(folder, **changes):
    return load_study(write_study(folder, "mine", WHOLE | changes), Registry())


def enrol(connection):
    row = {"id": "P", "study": "mine", "definition": 1, "token": "t", "step": "lobby"}
    connection.execute(
        insert(tables.participants), row | {"lobby_wait_s": 0, "consented_at": NOON_IN_DELHI}
    )


def test_the_migrations_make_exactly_the_tables(connection):
    assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_a_plan_is_frozen_whole_and_times_come_back_in_utc(connection, tmp_path):
    original = plan(tmp_path)
    assert freeze(connection, original) == freeze(connection, plan(tmp_path))
    enrol(connection)
    assert latest(connection, "mine")[1].model_dump() == original.model_dump()
    stored = connection.scalar(select(tables.participants.c.consented_at))
    assert (stored, stored.tzinfo) == (NOON_IN_DELHI, UTC)


async def test_the_write_queue_keeps_the_order_of_what_it_batches(database, tmp_path):
    def span(seq, **changes):
        keys = {"session_id": "s", "robot": "A", "seq": seq}
        return keys | {"tick": 0, "hidden": False, "idle": False} | changes

    with closing(Database(open_engine(database_url(database, tmp_path)))) as opened:
        writes = WriteQueue(opened)
        writes.put(tables.attention, span(999))
        writes.do(lambda connection: connection.execute(tables.attention.delete()))
        for seq in range(120):
            writes.put(tables.attention, span(seq))
        writes.put(tables.attention, span(7, tick=5, delay_ms=2))
        assert await writes.write()
        rows = await opened.run(lambda each: each.execute(select(tables.attention)).all())
    assert len(rows) == 120
    assert [(row.seq, row.tick, row.delay_ms) for row in rows if row.tick] == [(7, 5, 2)]


def test_a_study_may_change_freely_until_it_has_data(connection, tmp_path):
    freeze(connection, plan(tmp_path))
    assert freeze(connection, plan(tmp_path, rounds=5)).definition == 1
    assert latest(connection, "mine")[1].definition.rounds == 5


def test_an_edit_after_the_first_participant_has_a_way_forward(connection, tmp_path):
    secret = freeze(connection, plan(tmp_path, assignment={"cap": 1})).secret
    enrol(connection)
    raised = freeze(connection, plan(tmp_path, assignment={"cap": 9}))
    assert (raised.definition, raised.secret) == (2, secret)
    with pytest.raises(InputError, match=r"changed: consent\..*new name.*'revision: 2'"):
        freeze(connection, plan(tmp_path, consent="Really?"))
    assert freeze(connection, plan(tmp_path, consent="Really?", revision=2)).definition == 3
    with pytest.raises(InputError, match=r"changed: .*rounds.*must stay"):
        freeze(connection, plan(tmp_path, rounds=3, revision=3))
    assert freeze(connection, plan(tmp_path, rounds=3, name="fresh")).definition == 1
    assert len(connection.execute(select(tables.definitions).filter_by(study="mine")).all()) == 3


def test_an_edit_to_a_file_that_the_study_names_is_noticed(connection, tmp_path):
    def with_files(version):
        bot = f"from teamcollab.controllers.idle import Idle\nclass Bot(Idle): '{version}'\n"
        (tmp_path / "bot.py").write_text(bot)
        (tmp_path / "map.yaml").write_text(f"duration_s: {version}")
        (tmp_path / "q.json").write_text(
            f'{{"elements": [{{"type": "text", "name": "q{version}"}}]}}'
        )
        return plan(
            tmp_path, seats="human, bot.py:Bot", scenario="map.yaml", surveys={"after": "q.json"}
        )

    freeze(connection, with_files(1))
    enrol(connection)
    changed = "surveys.q.elements, conditions.main.scenario.duration_s, code.bot.py:Bot"
    with pytest.raises(InputError, match=changed):
        freeze(connection, with_files(2))


def test_a_database_from_a_newer_version_is_refused(database, tmp_path):
    engine = open_engine(url := database_url(database, tmp_path))
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '99'"))
    engine.dispose()
    with pytest.raises(InputError, match="from a newer TeamCollab"):
        open_engine(url)


def test_a_wrong_address_is_refused_without_its_password(postgres, tmp_path):
    good = postgres.new_database().replace("lab@", "lab:hunter2@")
    open_engine(database_url(good.replace("ql:", ":") + "?sslmode=disable", tmp_path)).dispose()
    (tmp_path / "notes.txt").write_text("This is no database. " * 50)
    for address, cause in [
        (good + "x", "does not exist"),
        (good + "?sslmode=require", "SSL"),
        (good + "?colour=red", "take colour out"),
        (good.replace("postgresql", "mysql"), "write it as"),
        ("hunter2", "write it as"),
        (f"sqlite:///{tmp_path}/notes.txt", "not a database"),
        (f"sqlite:///{tmp_path}/no/folder.sqlite", "No such file"),
    ]:
        with pytest.raises(InputError, match=cause) as refused:
            open_engine(database_url(address, tmp_path))
        assert "hunter2" not in str(refused.value)


def test_format_1_still_opens_and_resumes(tmp_path):
    with closing(sqlite3.connect(tmp_path / "studies.sqlite")) as old:
        old.executescript((HERE / "format-1.sql").read_text())
    written = load_study(HERE / "format-1.yaml", Registry())
    with closing(Database(open_engine(database_url(None, tmp_path)))) as database:
        _, frozen = database.run_now(lambda each: latest(each, "format-1"))
        roster = Roster(
            frozen, database.run_now(lambda each: freeze(each, frozen)), WriteQueue(database)
        )
        database.run_now(lambda each: restore(each, roster))
    assert frozen.definition.model_dump() == written.definition.model_dump()
    people = {id: roster.identities.with_id(id) for id in ("done", "halfway")}
    assert (people["done"].outcome, people["halfway"].answers) == ("completed", {"mental": 3})
