"""Play over links that are slow, that drop, and that change transport."""

from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.player import NO_WEBRTC, Player, actions, last_place, yard
from tests.browser.slow_link import SlowLink
from tests.serving import eventually

#: What is on the screen at each frame, whether or not the page drew anything new.
FILM = """() => {
    window.film = [];
    (function shoot() {
        film.push(drawn.at(-1));
        requestAnimationFrame(shoot);
    })();
}"""
NO_WEBSOCKET = """window.WebSocket = class extends WebSocket {
    constructor(url) { super(url.replace("/socket.io/", "/nothing/")); }
};"""
WATCH_CHANNEL = """{
    const { createDataChannel } = RTCPeerConnection.prototype;
    window.channel = { states: [], drives: 0, cut: false };
    RTCPeerConnection.prototype.createDataChannel = function (...settings) {
        const created = createDataChannel.apply(this, settings);
        const send = created.send.bind(created);
        created.addEventListener("message", (event) => {
            if (channel.cut) event.stopImmediatePropagation();
            else channel.states.push(JSON.parse(event.data));
        });
        created.send = (text) => {
            if (channel.cut) return;
            channel.drives += text.includes("drive");
            send(text);
        };
        channel.close = () => this.close();
        return created;
    };
}"""


@pytest.mark.parametrize("mishap", ["reload", "cut", "freeze"])
def test_a_seat_comes_back_with_its_chat_and_readings(server, open_page, mishap):
    session = server.create(["human", "idle"], set=yard([(0, 0), (-1, 0)], [(1.5, 0, True, 1)]))
    with SlowLink(server.url) as link:
        player = Player(open_page, link.via(session["seats"][0]["url"]), NO_WEBRTC)
        player.ready().started().keyboard.press("1")
        player.say("hello")
        expect(player.log).to_contain_text("Hello")
        if mishap == "reload":
            player.page.reload()
        else:
            getattr(link, mishap)()
            player.sees("Reconnecting")
        server.command(session, "announce", text="Meanwhile")
        link.mend()

        expect(player.log).to_contain_text("Meanwhile")
        expect(player.log.locator(".utterance")).to_have_count(2)
        expect(player.table.get_by_role("listitem")).to_have_text(["You ▲ dangerous 99%"])
        player.hold_until("ArrowUp", lambda: last_place(server, session)[1] > 0.3)


def test_a_page_names_its_session_and_waits_while_its_host_is_replaced(server, open_page):
    session = server.create(["human"])
    page = open_page("about:blank", script=NO_WEBSOCKET)
    named = []

    def proxy(route):
        named.append(parse_qs(urlsplit(route.request.url).query).get("session"))
        route.fulfill(status=502) if len(named) <= 2 else route.continue_()

    page.route("**/socket.io/*", proxy)
    page.goto(session["seats"][0]["url"])
    expect(page.get_by_role("button", name="Ready")).to_be_visible()
    assert named[:3] == [[session["id"]]] * 3

    with page.expect_request(lambda r: "/socket.io/" in r.url and "session" not in r.url) as asked:
        page.goto(f"{server.url}/play#token=secret_more")
    assert "secret" not in asked.value.url
    page.unroute_all(behavior="ignoreErrors")


@pytest.mark.acceptance
def test_a_walk_outlives_a_stutter_but_not_a_loss_that_the_page_has_announced(server, open_page):
    session = server.create(["human"], set=yard([(-5, 0)], [(4, 4, True, 1)], max_speed=0.3))

    def moves():
        return [
            "go" if action["type"] == "go_to" else "stop" for action in actions(server, session)
        ]

    with SlowLink(server.url) as link:
        player = Player(open_page, link.via(session["seats"][0]["url"]), NO_WEBRTC)
        player.ready().started().button("Room 1").click()
        expect(player.hint).to_contain_text("On your way")
        player.page.evaluate("for (const end = Date.now() + 1200; Date.now() < end; );")
        eventually(lambda: moves()[-2:] == ["stop", "go"])

        link.freeze()
        player.sees("Your robot has stopped")
        eventually(lambda: moves()[-1] == "stop")
        link.mend()
        expect(player.hint).to_contain_text("Go and find objects")
        now = server.info(session)["tick"]
        server.wait_for(session, lambda info: info["tick"] > now + 10)
        assert moves()[-1] == "stop"


def test_my_robot_answers_a_key_before_the_server_can(server, open_page):
    session = server.create(["human"], set=yard([(0, 0)], [(4, 0, True, 1)]))
    with SlowLink(server.url) as link:
        player = Player(open_page, link.via(session["seats"][0]["url"]), NO_WEBRTC)
        player.ready().started().place_of("A")
        link.freeze()
        player.keyboard.down("ArrowLeft")
        player.wait_frames(2)
        assert player.place_of("A")[0] < 0
        assert actions(server, session) == []

        link.mend()
        eventually(lambda: last_place(server, session)[0] < -1)
        player.keyboard.up("ArrowLeft")
        eventually(lambda: abs(player.place_of("A")[0] - last_place(server, session)[0]) < 0.005)


@pytest.mark.acceptance
def test_motion_stays_smooth_with_delay_and_jitter(server, open_page):
    scene = yard([(-5, 4), (-5, -4)], [(4, 0, True, 1)], max_speed=1)
    session = server.create(["human", "human"], set=scene)
    with SlowLink(server.url, delay_s=0.15, jitter_s=0.06) as link:
        player = Player(open_page, link.via(session["seats"][0]["url"]), NO_WEBRTC).ready()
        other = Player(open_page, session["seats"][1]["url"]).ready().started()
        player.started().place_of("B")
        player.page.evaluate(FILM)
        player.keyboard.down("ArrowRight")
        other.click_map(5, -4)
        eventually(lambda: player.place_of("B")[0] > -1)
        frames = player.page.evaluate("film")

    for robot in "AB":
        path = [frame[robot][0] for frame in frames if -4 < frame[robot][0] < -1]
        steps = [after - before for before, after in pairwise(path)]
        # Drawing states as they came would leave most frames standing still.
        assert sum(step > 0 for step in steps) > 0.8 * len(steps) > 0, robot


@pytest.mark.parametrize("cut", ["channel.close()", "channel.cut = true"])
def test_play_goes_on_when_the_data_channel_is_cut_mid_carry(server, open_page, cut):
    session = server.create(["human"], set=yard([(4, 0)], [(4.8, 0, True, 1)]))
    player = Player(open_page, session["seats"][0]["url"], WATCH_CHANNEL).ready().started()
    player.keyboard.press("2")
    eventually(lambda: player.page.evaluate("channel.states.some(state => state.me.carrying)"))
    server.wait_for(session, lambda info: info["seats"][0]["transport"] == "webrtc")
    expect(player.hint).to_contain_text("Carry object 1")
    player.hold_until("ArrowUp", lambda: last_place(server, session)[1] > 0.1)
    assert player.page.evaluate("channel.drives") > 0

    player.page.evaluate(cut)
    player.hold_until("ArrowLeft", lambda: last_place(server, session)[0] < 3)
    server.wait_for(session, lambda info: info["seats"][0]["transport"] == "websocket")
    player.button("Goal").click()
    expect(player.hint).to_contain_text("You are in the goal")
    player.keyboard.press("2")
    expect(player.table).to_contain_text("1 collected")
