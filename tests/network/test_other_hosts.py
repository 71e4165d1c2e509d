"""People and fleets join from other hosts, with nothing but what the server printed or showed."""

import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import Error, expect

from teamcollab.recording import verify
from tests.browser.participant import Participant, serve_study
from tests.browser.player import Player, last_place, yard
from tests.browser.researcher import button, pasted
from tests.server.player import records
from tests.serving import TEAMCOLLAB, clean_environment, eventually

pytestmark = pytest.mark.acceptance


@pytest.fixture(scope="module", autouse=True)
def _docker_on_the_server(hosts):
    """An address that no other host can reach, which is listed before the right one."""
    hosts.server.ip(
        "link add docker0 index 5 type bridge",
        "address add 172.17.0.1/16 dev docker0",
        "link set docker0 up",
    )


@contextmanager
def fleet(host, *arguments, **environment):
    with host.entered():
        process = subprocess.Popen(
            [TEAMCOLLAB, "fleet", *arguments],
            env=clean_environment(**environment),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    with process:
        try:
            yield process
        finally:
            process.kill()


def all_on_webrtc(info):
    return all(
        (seat["presence"], seat["transport"]) == ("connected", "webrtc") for seat in info["seats"]
    )


@pytest.mark.parametrize(
    "options",
    ["--host 0.0.0.0", "--host ::", "--host {address}", "--host 0.0.0.0 --rtc-ports 50000-50001"],
)
def test_an_invitation_copied_from_the_console_plays_over_webrtc(
    hosts, start_server, open_page, options
):
    server = start_server(*options.format(address=hosts.server.address).split())
    session = server.create(["human"], set=yard([(0, 0)], [(4, 0, True, 1)]))
    console = open_page(f"{server.link}&session={session['id']}")
    button(console, "Copy the invitation to A").click()
    expect(console.get_by_text("Copied")).to_be_visible()
    expect(console.get_by_text("server's own machine only")).to_be_hidden()
    invitation = pasted(console)
    assert invitation.startswith(f"http://{hosts.server.address}:")

    player = Player(open_page, invitation).ready().started()
    server.wait_for(session, all_on_webrtc)
    player.hold_until("ArrowUp", lambda: last_place(server, session)[1] > 0.5)
    player.button("Vote to finish").click()
    player.sees("Your team collected 0 of 1")


def test_by_default_no_other_host_gets_in_and_the_server_says_so(hosts, start_server, open_page):
    server = start_server()
    eventually(lambda: "for other machines, add --host 0.0.0.0" in server.log)
    with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
        open_page(server.url.replace("127.0.0.1", hosts.server.address))


def test_the_printed_study_link_leads_two_people_to_their_codes(start_server, tmp_path, open_page):
    def start_for_the_lab(*arguments):
        return start_server(*arguments, "--host", "0.0.0.0")

    server = serve_study(start_for_the_lab, tmp_path, endings={"completed": "DONE42"})
    link = eventually(lambda: re.search(r"Participants join pilot at (\S+)\n", server.log))[1]
    people = [Participant(open_page, f"{link}?PROLIFIC_PID={name}") for name in ("ann", "ben")]
    for person in people:
        person.consent().click("I am ready")
    for person in people:
        person.ready()
    for person in people:
        person.started().click("Vote to finish")
    for person in people:
        person.click("Continue")
    assert [person.code for person in people] == ["DONE42"] * 2


def test_a_fleet_on_another_host_outlives_a_lost_link_and_finishes(hosts, start_server):
    server = start_server("--host", "0.0.0.0")
    objects = [(4, 0, True, 2), (-4, 1, True, 1), (-4, -2, False, 1)]
    session = server.create(["remote"] * 2, set=yard([(0.5, 0), (-0.5, 0)], objects, max_speed=1))
    with fleet(hosts.cluster, "--team", "bayes", TEAMCOLLAB_ADMIN_TOKEN=server.link) as process:
        server.wait_for(session, lambda info: all_on_webrtc(info) and info["tick"] > 20)
        with hosts.cluster.cut_off():
            server.wait_for(
                session, lambda info: {s["presence"] for s in info["seats"]} == {"disconnected"}
            )
        server.wait_for(session, all_on_webrtc)
        output, _ = process.communicate(timeout=120)
    assert process.returncode == 0, output
    assert "The session ended (vote)" in output
    [ending] = records(server.recording(session), "result")
    assert (ending["result"]["dangerous_collected"], ending["result"]["benign_collected"]) == (2, 0)
    assert verify(server.recording(session)).outcome == "match"
