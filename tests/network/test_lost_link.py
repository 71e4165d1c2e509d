"""A person's link fails while WebRTC is open."""

import pytest
from playwright.sync_api import expect

from teamcollab.protocol import TICK_S
from teamcollab.recording import verify
from tests.browser.player import Player, last_place, yard
from tests.server.player import records
from tests.serving import eventually

pytestmark = pytest.mark.acceptance

LOSSES = {
    "silently": lambda hosts: hosts.laptop.cut_off(),
    "unplugged": lambda hosts: hosts.laptop.unplugged(),
    "to the server": lambda hosts: hosts.laptop.unheard_by(hosts.server),
    "from the server": lambda hosts: hosts.server.unheard_by(hosts.laptop),
}


class Driver(Player):
    """Holds a key, with a load, over WebRTC."""

    def __init__(self, server, open_page):
        scene = yard([(-5, 0)], [(-5, 0.8, True, 1)], max_speed=0.3)
        self.server, self.session = server, server.create(["human"], set=scene)
        super().__init__(open_page, self.session["seats"][0]["url"])
        self.curtain = self.page.get_by_text("Your robot has stopped")
        self.ready().started().keyboard.press("2")
        expect(self.hint).to_contain_text("Carry object 1")
        self.seat_has(transport="webrtc")
        self.keyboard.down("ArrowRight")
        self.moves_on()

    @property
    def tick(self):
        return self.server.info(self.session)["tick"]

    @property
    def place(self):
        return last_place(self.server, self.session)

    def seat_has(self, **wanted):
        self.server.wait_for(self.session, lambda info: wanted.items() <= info["seats"][0].items())

    def play_for(self, seconds):
        until = self.tick + seconds / TICK_S
        eventually(lambda: self.tick >= until)

    def moves_on(self):
        x, _ = self.place
        eventually(lambda: self.place[0] > x + 0.2)

    def stop_since(self, tick):
        """The tick of the first stop since that one."""

        def stops():
            actions = records(self.server.recording(self.session), "action")
            return [a["tick"] for a in actions if a["tick"] >= tick and a["action"].get("vx") == 0]

        return eventually(stops)[0]

    def stands_where_it_is_drawn(self):
        self.play_for(1.5)
        place = self.place
        self.play_for(1.5)
        assert self.place == place
        assert self.place_of("A") == pytest.approx(place, abs=0.3)

    def ends_with_a_true_recording(self):
        expect(self.hint).to_contain_text("Carry object 1")
        self.server.command(self.session, "end")
        self.sees("Your team collected 0 of 1")
        assert verify(self.server.recording(self.session)).outcome == "match"


@pytest.fixture
def driver(start_server, open_page):
    return Driver(start_server("--host", "0.0.0.0"), open_page)


@pytest.mark.parametrize("outlasts_the_socket", [False, True], ids=["short", "long"])
@pytest.mark.parametrize("loss", LOSSES)
def test_the_robot_stops_the_page_says_so_and_play_comes_back(
    hosts, driver, loss, outlasts_the_socket
):
    before = driver.tick
    with LOSSES[loss](hosts):
        lost_at = driver.tick
        expect(driver.curtain).to_be_visible()
        said_at, stopped_at = driver.tick, driver.stop_since(before)
        assert (stopped_at - lost_at) * TICK_S <= 1
        assert stopped_at <= said_at
        driver.keyboard.up("ArrowRight")
        if outlasts_the_socket:
            driver.seat_has(presence="disconnected")
            driver.play_for(5)
        driver.server.command(driver.session, "announce", text="Meanwhile")
        expect(driver.curtain).to_be_visible()

    expect(driver.page.get_by_text("Reconnecting")).to_be_hidden()
    expect(driver.log.get_by_text("Meanwhile")).to_have_count(1)
    driver.seat_has(presence="connected", transport="webrtc")
    driver.stands_where_it_is_drawn()
    driver.keyboard.down("ArrowRight")
    driver.moves_on()
    driver.ends_with_a_true_recording()


def test_play_goes_on_over_the_socket_while_udp_is_blocked(hosts, driver):
    with hosts.laptop.blocking("udp"):
        driver.seat_has(transport="websocket")
        driver.moves_on()
        expect(driver.curtain).to_be_hidden()
        released_at = driver.tick
        driver.keyboard.up("ArrowRight")
        driver.stop_since(released_at)
        driver.stands_where_it_is_drawn()
    driver.ends_with_a_true_recording()


def test_a_page_whose_socket_alone_is_blocked_says_so_and_comes_back(hosts, driver):
    before = driver.tick
    with hosts.laptop.blocking("tcp"):
        expect(driver.curtain).to_be_visible()
        said_at = driver.tick
        assert driver.stop_since(before) <= said_at
    expect(driver.curtain).to_be_hidden()
    driver.moves_on()
    driver.seat_has(presence="connected", transport="webrtc")
    driver.ends_with_a_true_recording()
