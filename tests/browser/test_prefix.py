"""The pages of a server under a path, which must ask for nothing outside it."""

import json
import re
import signal
import subprocess
from contextlib import ExitStack

import av
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.participant import Participant, link_of, tables
from tests.browser.player import yard
from tests.browser.researcher import button, pasted
from tests.browser.test_study_surveys import pictures_load
from tests.browser.test_study_wizard import Wizard, finish, reads
from tests.hosts.hosts import HOSTS
from tests.serving import PATIENCE_S, TEAMCOLLAB, Server, clean_environment
from tests.studies.staff.staff import MODEL
from tests.studies.surveys.forms import ask, form, png
from tests.under_a_path import caddy, free_port, under

SCENE = yard([(1, 0), (-1, 0)], [(2.5, 0, True, 1)], display="top", chat="free")
BARE = {"consent": "We record.", "device": False, "tutorial": False, "set": SCENE}
SURVEY = form(
    ask("image", "scene", imageLink="red.png"),
    ask("html", "note", html="<img src='red.png' alt='Again'><video src='film.webm'></video>"),
)
STUDIES = {
    "pilot": BARE
    | {"seats": ["human", "wizard"], "wizard": {"truth": True}, "surveys": {"intake": "form.json"}},
    "fleets": BARE | {"seats": ["human", "remote"], "ids": {"generate": True}},
}


@pytest.fixture
def open_within(open_page):
    """Like `open_page`. A request or a link that leaves the server's path fails the test."""
    strays = []

    def opener(server):
        def note(url):
            inside = (f"{server.url}/", "blob:", "data:")
            if not f"{url.partition('#')[0]}/".replace("ws:", "http:").startswith(inside):
                strays.append(url)

        def open_(url, script="", **options):
            page = open_page("about:blank", script=script + _REPORT_LINKS, **options)
            page.context.expose_function("noteLink", note)
            page.context.on("request", lambda request: note(request.url))
            page.on("websocket", lambda socket: note(socket.url))
            page.goto(url)
            return page

        return open_

    yield opener
    assert strays == []


_REPORT_LINKS = """{
    const seen = new Set();
    new MutationObserver(() => {
        for (const { href } of document.links) if (!seen.has(href)) seen.add(href), noteLink(href);
    }).observe(document, { subtree: true, childList: true });
}"""


def play_watch_and_replay(server, open_page):
    page = open_page(server.link.replace("/#", "#"))
    button(page, "Play with an AI team").click()
    button(page, "Ready").click()
    session = server.http.get("/api/sessions").json()["sessions"][0]
    server.wait_for(session, lambda info: info["seats"][0]["transport"] == "webrtc")
    server.command(session, "end")
    page.get_by_role("link", name="Watch the replay").click()
    button(page, "Copy link to this moment").click()
    assert pasted(page).startswith(f"{server.url}/replay#session={session['id']}")
    page.get_by_role("link", name="This session's controls").click()
    expect(page.get_by_role("link", name="Replay", exact=True)).to_be_visible()
    return page


@pytest.mark.acceptance
def test_the_console_a_game_and_its_replay_stay_under_the_path(start_server, open_within):
    server = start_server(*under("/lab/Teams"))
    page = play_watch_and_replay(server, open_within(server))
    assert {
        key.partition("teamcollab.")[0] for key in page.evaluate("Object.keys(sessionStorage)")
    } == {"/lab/Teams"}


@pytest.mark.acceptance
def test_players_go_straight_to_their_host_under_the_path(start_server, open_within):
    server = start_server(*under("/teams"), *HOSTS)
    play_watch_and_replay(server, open_within(server))

    named = {"session": server.create(["human"])["id"]}
    headers = {"Host": "inner:1", "Origin": server.url.removesuffix("/teams")}

    def poll(method, **query):
        query |= {"EIO": 4, "transport": "polling"}
        return server.http.request(method, "/socket.io/", params=query, headers=headers)

    sid = json.loads(poll("GET", **named).text[1:])["sid"]
    assert poll("POST", sid=sid).status_code == 400, "the coordinator has the connection"
    assert poll("POST", sid=sid, **named).status_code == 200


def write_studies(folder):
    """Returns the arguments that serve them."""
    (folder / "red.png").write_bytes(png("red"))
    with av.open(folder / "film.webm", "w") as film:
        stream = film.add_stream("libvpx", 1, width=64, height=48)
        film.mux(stream.encode(av.VideoFrame.from_image(Image.new("RGB", (64, 48)))))
        film.mux(stream.encode())
    (folder / "form.json").write_text(json.dumps(SURVEY))
    for name, study in STUDIES.items():
        (folder / f"{name}.yaml").write_text(json.dumps(study | {"name": name}))
    return [f"--study={folder / name}.yaml" for name in STUDIES]


@pytest.fixture
def university(tmp_path):
    """Starts a server behind a proxy that strips `/teams`, and passes `/teams2` on."""
    port, ports = free_port(), {"/teams": free_port(), "/teams2": free_port()}
    rules = """
        @teams path /teams /teams/*
        handle @teams {
            uri strip_prefix /teams
            reverse_proxy 127.0.0.1:%d {
                header_up Host {upstream_hostport}
            }
        }
        @teams2 path /teams2 /teams2/*
        handle @teams2 {
            reverse_proxy 127.0.0.1:%d
        }"""
    studies = write_studies(tmp_path)
    with caddy(tmp_path, port, rules % tuple(ports.values())), ExitStack() as stack:

        def start(path):
            place = f"--port={ports[path]}", f"--public-url=http://127.0.0.1:{port}{path}"
            server = Server(tmp_path / path[1:], *place, *studies)
            stack.callback(server.stop)
            return server

        yield start


behind_either_proxy = pytest.mark.parametrize("path", ["/teams", "/teams2"])


@pytest.mark.acceptance
@behind_either_proxy
def test_a_study_runs_through_a_proxy_and_outlives_a_crash(university, open_within, path):
    server = university(path)
    open_page = open_within(server)
    console = play_watch_and_replay(server, open_page)

    ann = Participant(open_page, link_of(server, "ann").replace("?", "/?")).consent()
    pictures_load(ann, 2)
    expect(ann.page.locator("video")).to_have_js_property("videoWidth", 64)
    wizard = Wizard(open_page, server, "Wanda")
    ann.click("Continue", "I am ready")
    wizard.take()
    ann.ready().started()
    assert wizard.started().place_of("1")

    (live,) = server.http.get("/api/sessions?q=pilot").json()["sessions"]
    console.goto(f"{server.url}/replay#session={live['id']}")
    ann.say("before")
    expect(console.get_by_role("log")).to_contain_text("before")
    server.stop(signal.SIGKILL)
    ann.sees("Reconnecting")
    server = university(path)
    for player in (ann, wizard):
        expect(player.page.locator(".curtain")).to_be_hidden()
    ann.page.reload()
    ann.started().say("after")
    reads(wizard, "after")
    expect(console.get_by_role("log")).to_contain_text("after")
    finish(ann, wizard)
    ann.click("Continue").at("All done")

    console.get_by_role("link", name="Sessions").click()
    console.get_by_role("link", name="pilot").first.click()
    button(console, "Export…").click()
    with console.expect_download() as saved:
        button(console, "Download").click()
    (row,) = tables(saved.value.path().read_bytes())["participants"]
    assert row["outcome"] == "completed"
    with console.expect_popup() as report:
        button(console, "Report").click()
    expect(report.value.get_by_role("heading", name="pilot so far")).to_be_visible(timeout=120_000)
    button(console, "Preview…").click()
    with console.expect_popup() as preview:
        button(console, "Open the preview").click()
    expect(button(preview.value, "I agree to take part")).to_be_visible()


@pytest.mark.acceptance
@behind_either_proxy
def test_the_commands_work_through_a_proxy(university, open_within, path):
    server = university(path)
    load = f"loadtest --sessions 1 --players 2 --seconds 1 --json --admin-token {server.link}"
    figures = json.loads(
        subprocess.run(
            [TEAMCOLLAB, *load.split()], capture_output=True, env=clean_environment()
        ).stdout
    )
    assert (figures["clients"], figures["events_lost"], figures["clients_dropped"]) == (2, 0, 0)

    link = re.search(r"--link '(.+)'", server.log)[1]
    command = [TEAMCOLLAB, "fleet", f"--team={MODEL}:Greeter", f"--link={link}"]
    fleet = subprocess.Popen(command, env=clean_environment())
    try:
        bo = Participant(open_within(server), f"{server.url}/study/fleets")
        reads(bo.consent().click("I am ready").ready().started(), "hello main 1 0")
    finally:
        fleet.terminate()
        fleet.wait(PATIENCE_S)


@pytest.mark.acceptance
def test_two_servers_of_one_host_keep_their_own_people_and_tokens(university, open_page):
    first, second = university("/teams"), university("/teams2")
    person = Participant(open_page, f"{first.url}/study/fleets").consent()
    page = person.page
    expect(button(page, "I am ready")).to_be_visible()
    page.goto(f"{second.url}/study/fleets")
    expect(person.consent().button("I am ready")).to_be_visible()
    for server in (first, second):
        page.goto(server.link)
        expect(button(page, "Sign out")).to_be_visible()

    for server in (first, second):
        page.goto(f"{server.url}/study/fleets")
        expect(button(page, "I am ready")).to_be_visible()
        page.goto(server.url)
        expect(page.get_by_role("link", name="fleets").first).to_be_visible()


@pytest.mark.acceptance
def test_someone_who_began_at_the_root_goes_on_there_once_the_server_has_a_path(
    start_server, tmp_path, open_page
):
    place, studies = under("/teams"), write_studies(tmp_path)
    server = start_server(*place[:2], *studies)
    page = Participant(open_page, f"{server.url}/study/fleets").consent().page
    expect(button(page, "I am ready")).to_be_visible()
    assert page.evaluate("localStorage.getItem('teamcollab.resume.fleets')")
    server.stop()
    start_server(*place, *studies)
    page.reload()
    expect(button(page, "I am ready")).to_be_visible()
