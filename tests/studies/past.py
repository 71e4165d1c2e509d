"""A study that many have been through. Its past is written straight into its database."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from sqlalchemy import insert

from teamcollab.studies import tables
from teamcollab.studies.database import database_url, open_engine
from tests.studies.lab import BARE

STUDY = BARE | {
    "surveys": {"before": ["about.json"]},
    "conditions": {"near": {}, "far": {}},
    "limits": {"away_s": 3600},
}
_OPENED = datetime(2026, 1, 5, tzinfo=UTC)


def recruitment_id(number):
    """As long as Prolific's. People are numbered from 0, in the order of their consent."""
    return sha256(b"%d" % number).hexdigest()[:24]


def session_id(group):
    return f"20260105-000000-{group:010x}"


def add_past(lab, study, ended, at_survey=0):
    """Restarts the server. Of each ten who `ended`, eight completed in pairs, and two left early.

    Those `at_survey` came last. They are under way, with their tabs closed.
    """
    rows = defaultdict(list)
    for number in range(ended + at_survey):
        id, moment = f"P-{number:05}-AAAAA", _OPENED + timedelta(minutes=number)
        person = {"id": id, "study": study, "definition": 1, "token": f"{number:040x}"}
        person |= {"step": "before:about", "lobby_wait_s": 0, "consented_at": moment}
        person |= dict.fromkeys(["outcome", "code", "group_id", "position"])
        if number < ended and number % 10 >= 8:
            person |= {"outcome": "abandoned", "code": "LEFT"}
        elif number < ended:
            if number % 2 == 0:
                _add_group(rows, study, moment)
            person |= {"step": "end", "outcome": "completed", "code": "DONE"}
            person |= {"group_id": rows[tables.groups][-1]["id"], "position": number % 2}
            seat = {"session_id": rows[tables.sessions][-1]["id"], "robot": "AB"[number % 2]}
            rows[tables.seats].append(seat | {"participant_id": id, "dropouts": 0})
        rows[tables.participants].append(person)
        who = {"recruitment_id": recruitment_id(number), "parameters": {}}
        rows[tables.identities].append({"participant_id": id, "study": study} | who)
    lab.server.stop()
    engine = open_engine(database_url(None, lab.server.data), create=False)
    with engine.begin() as connection:
        for table in filter(rows.get, tables.metadata.sorted_tables):
            connection.execute(insert(table), rows[table])
    engine.dispose()
    lab.server.start_again()


def _add_group(rows, study, moment):
    place, turn = divmod(len(rows[tables.groups]), 2)
    number, cell = len(rows[tables.groups]) + 1, ["near", "far"][turn]
    group = {"id": f"{study}-{number}", "study": study, "number": number, "formed_at": moment}
    group |= {"cell": cell, "place": place, "status": "finished", "round": 1}
    rows[tables.groups].append(group | {"held": False, "filled": False})
    played = {"id": session_id(number), "study": study, "definition": 1, "group_id": group["id"]}
    played |= {"round": 1, "condition": cell, "seed": "1", "ending": "finished"}
    rows[tables.sessions].append(played | {"created_at": moment})
