import shutil
from pathlib import Path

import pytest

from tests.server.player import PAIR
from tests.serving import Server

RELEASED = Path(__file__).with_name("format-1-handed-over")


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    """A server with a session that the first release stored, a finished one and a waiting one."""
    data = tmp_path_factory.mktemp("listed") / "data"
    shutil.copytree(RELEASED, data)
    server = Server(data)
    over = server.create(["idle"], set={"name": "Übung", "objects": 12, "view_radius": 4})
    server.http.post(f"/api/sessions/{over['id']}/end")  # Unless it has voted to end already.
    seats = [{"kind": "human", "label": "Ann"}, "remote"]
    server.create(seats, set=PAIR | {"communication_radius": None}, seed="17")
    yield server
    server.stop()


def found(server, query, **paging):
    return server.http.get("/api/sessions", params={"q": query, **paging}).json()


@pytest.mark.parametrize(
    ("query", "scenarios"),
    [
        ("  ", ["paper", "Übung", "quick"]),
        ("üBUNG", ["Übung"]),
        ("finished idle", ["Übung", "quick"]),
        ("tempdiv person", ["quick"]),
        ("chat: free,", ["quick"]),
        ("objects = 1", ["paper", "quick"]),
        ("view_radius: 4", ["Übung"]),
        ("communication_radius: null", ["paper"]),
        ("seed 17", ["paper"]),
        ("ann remote", ["paper"]),
        ("ann idle", []),
        (".*", []),
    ],
)
def test_sessions_are_found_by_what_is_shown_of_them(listed, query, scenarios):
    answer = found(listed, query)
    assert sorted(each["scenario"] for each in answer["sessions"]) == sorted(scenarios)
    assert answer["total"] == len(scenarios)


def test_a_search_is_paged_and_bounded(listed):
    both, second = found(listed, "idle"), found(listed, "idle", limit=1, offset=1)
    assert (second["total"], second["sessions"]) == (2, both["sessions"][1:])
    assert listed.http.get("/api/sessions", params={"q": "x" * 201}).status_code == 422


def test_a_session_names_the_settings_that_set_it_apart(listed):
    (session,) = found(listed, "übung")["sessions"]
    assert session["based_on"] == "paper"
    assert session["settings"] == {"robots": 1, "objects": 12, "view_radius": 4}


def test_a_released_session_gets_its_holders_and_settings_from_its_recording(listed):
    (session,) = found(listed, "tempdiv")["sessions"]
    held = [[(h["tick"], h["controller"]) for h in seat["holders"]] for seat in session["seats"]]
    assert held == [[(0, "tempdiv"), (7, None), (13, "bayes")], [(0, "idle")]]
    assert (session["based_on"], session["settings"]["chat"]) == ("quick", "free")
    assert set(session["settings"]) == {"robots", "chat", *PAIR}
    for file in RELEASED.glob("*/*"):
        assert (listed.data / file.relative_to(RELEASED)).read_bytes() == file.read_bytes()


def test_a_result_of_hazards_keeps_its_released_fields(listed):
    for session in found(listed, "finished task: hazards")["sessions"]:
        result = session["result"]
        assert result["quality"] == result["tqw"]
        assert "iqw" in result["robots"][0]
    assert found(listed, "finished task: hazards")["total"] == 2
