"""A server whose public URL has a path."""

import asyncio
import json
import re
from urllib.parse import urljoin

import pytest

from teamcollab.client.fleet import free_seat_tokens, run_fleet
from teamcollab.client.urls import linked_server
from teamcollab.protocol.seats import STAFF_SOCKET_PATH
from teamcollab.server.app import ROUTERS
from teamcollab.server.payloads.study import STUDY_SOCKET_PATH
from teamcollab.server.prefix import OWN_NAMES
from teamcollab.server.study.console import reports, routes
from teamcollab.server.study.participants import pictures
from teamcollab.server.study.staff import routes as staff
from tests.serving import Server
from tests.studies.lab import BARE
from tests.under_a_path import under

PREFIX = "/~Me/study/play"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    study = BARE | {"name": "pilot", "seats": ["human", "wizard"]}
    study["set"] = {"robots": 2}
    (folder / "pilot.yaml").write_text(json.dumps(study))
    server = Server(folder / "data", *under(f"{PREFIX}/"), "--study", str(folder / "pilot.yaml"))
    server.root = server.url.removesuffix(PREFIX)
    yield server
    assert server.stop() == 0


def test_every_link_starts_with_the_path(lab):
    study = lab.http.get("/api/studies/pilot").json()
    links = [
        *re.findall(r"http://\S+", lab.log),
        lab.create(["human"])["seats"][0]["url"],
        study["link"],
        study["staff"]["wizard_link"],
        lab.http.post("/api/studies/pilot/preview").json()["url"],
    ]
    for link in links:
        assert link.startswith(f"{lab.root}{PREFIX}/")
        assert "<script" in lab.http.get(link).text
    assert lab.http.get("/openapi.json").json()["servers"] == [{"url": PREFIX}]


@pytest.mark.parametrize("start", [PREFIX, "", "/"], ids=["passed on", "stripped", "replaced"])
def test_it_answers_however_a_proxy_treats_the_path(lab, start):
    assert lab.http.get(f"{lab.root}{start}/healthz").status_code == 200
    for page in ("", "/", "/play", "/replay", "/study/pilot", "/study/pilot/wizard"):
        links = re.findall(r'(?:src|href)="(.*?)"', lab.http.get(lab.root + start + page).text)
        assert {link.rpartition("/")[0] for link in links} == {f"{PREFIX}/assets"}
    assert lab.http.get(lab.root + start + links[0].removeprefix(PREFIX)).status_code == 200

    moved = lab.http.get(f"{lab.root}{start}/study/pilot/?id=a%26b", headers={"Host": "inner:1"})
    assert urljoin(lab.root, moved.headers["Location"]) == f"{lab.url}/study/pilot?id=a%26b"


def test_a_path_that_only_begins_alike_is_not_the_servers(lab):
    assert lab.http.get(f"{lab.url}healthz").status_code == 404


@pytest.mark.parametrize("socket", ["/socket.io", STUDY_SOCKET_PATH, STAFF_SOCKET_PATH])
def test_the_public_origin_is_let_in_through_a_proxy_that_names_another_host(lab, socket):
    def status(origin):
        headers = {"Host": "inner:1", "Origin": origin}
        return lab.http.get(f"{socket}/?EIO=4&transport=polling", headers=headers).status_code

    assert (status(lab.root), status("http://elsewhere.test")) == (200, 400)


@pytest.mark.parametrize("way", ["the console's link", "a seat's link", "its own root"])
async def test_a_fleet_finds_the_server_by(lab, way):
    session = lab.create(["remote"])
    links = {"the console's link": lab.link, "a seat's link": session["seats"][0]["url"]}
    url = linked_server([links[way]]) if way in links else lab.root
    tokens = await free_seat_tokens(url, lab.admin_token, session["id"])
    fleet = asyncio.create_task(run_fleet(url, tokens, "idle", webrtc=False))
    await asyncio.to_thread(lab.wait_for, session, lambda info: info["status"] != "waiting")
    lab.http.post(f"/api/sessions/{session['id']}/end")
    assert (await fleet)["A"].error is None


def test_no_prefix_can_be_mistaken_for_one_of_the_servers_paths():
    routers = [*ROUTERS, routes.router, pictures.router, reports.router, staff.router]
    paths = [route.path for router in routers for route in router.routes]
    paths += [STUDY_SOCKET_PATH, STAFF_SOCKET_PATH]
    assert {path.split("/")[1] for path in paths} - {""} <= OWN_NAMES
