"""A person at the play page: real keys and clicks in, and only what the page shows out."""

import contextlib
import json
import time

from playwright.sync_api import TimeoutError, expect

from tests.serving import eventually

#: Notes where the top view letters each robot and object, in metres, frame by frame.
WATCH_MAP = """{
    const pen = CanvasRenderingContext2D.prototype;
    const { clearRect, fillText, roundRect } = pen;
    window.drawn = [];
    let floor = null;
    pen.clearRect = function (...area) {
        floor = null;
        drawn.push({});
        clearRect.apply(this, area);
    };
    pen.roundRect = function (left, top, width, height, corner) {
        floor ??= { x: left + width / 2, y: top + height / 2, scale: width / MAP_WIDTH };
        window.floor = floor;
        roundRect.call(this, left, top, width, height, corner);
    };
    pen.fillText = function (text, x, y) {
        if (this.canvas.isConnected) {
            drawn.at(-1)[text] = [(x - floor.x) / floor.scale, (floor.y - y) / floor.scale];
        }
        fillText.call(this, text, x, y);
    };
}"""
MAP_WIDTH = 12
NO_WEBRTC = "delete window.RTCPeerConnection;"
_NEXT_STEP = """() => [
    document.querySelector(".hint")?.textContent,
    [".action-bar .primary", ".advice [aria-keyshortcuts='6']"]
        .map((button) => document.querySelector(button)?.getAttribute("aria-keyshortcuts"))
        .find(Boolean),
]"""
_WATCH_WORDS = """() => {
    window.shown = new Set();
    const note = () => {
        shown.add(document.title);
        for (const element of document.body.querySelectorAll("*")) {
            for (const name of ["aria-label", "title", "placeholder", "alt"]) {
                shown.add(element.getAttribute(name) ?? "");
            }
            for (const node of element.childNodes) shown.add(node.data ?? "");
        }
    };
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(note).observe(document.body, everything);
    note();
}"""
_HINT_CHANGES = "hint => document.querySelector('.hint')?.textContent !== hint"


def yard(robots, objects, **settings):
    """A small, quick scene with faultless sensors. `objects` are (x, y, dangerous, weight)."""
    sensor = {"benign_accuracy": 1, "dangerous_accuracy": 1}
    return {
        "map": {
            "width": MAP_WIDTH,
            "height": 10,
            "walls": [],
            "rooms": [{"x": [2, 6], "y": [-3, 3]}, {"x": [-6, -2], "y": [-3, 3]}],
        },
        "goal_radius": 1.5,
        "max_speed": 2,
        "pick_up_s": 0.2,
        "put_down_s": 0.2,
        "objects": len(objects),
        "scripted_robots": {
            name: {"position": position} | sensor
            for name, position in zip("ABCDE", robots, strict=False)
        },
        "scripted_objects": {
            str(number): {"position": [x, y], "dangerous": dangerous, "weight": weight}
            for number, (x, y, dangerous, weight) in enumerate(objects, 1)
        },
    } | settings


def records(server, session, kind):
    """From the whole lines of the recording so far."""
    *lines, _ = server.recording(session).read_text().split("\n")
    return [record for record in map(json.loads, lines) if record["record"] == kind]


def actions(server, session):
    """What robot A has done."""
    return [each["action"] for each in records(server, session, "action") if each["robot"] == "A"]


def events(server, session, kind, *, to):
    told = [each["event"] for each in records(server, session, "event") if to in each["to"]]
    return [event for event in told if event["type"] == kind]


def last_place(server, session):
    """Where the server has robot A."""
    return eventually(lambda: records(server, session, "poses"))[-1]["poses"][0][:2]


class Player:
    def __init__(self, open_page, url, script="", **options):
        watch = WATCH_MAP.replace("MAP_WIDTH", str(MAP_WIDTH))
        self.page = open_page(url, script=watch + script, **options)
        self.keyboard = self.page.keyboard
        self.hint = self.page.locator(".hint")
        self.notice = self.page.locator(".notice")
        self.log = self.page.get_by_role("log")
        self.box = self.page.get_by_role("combobox", name="Message")
        self.outlook = self.page.locator(".composer").get_by_role("status")
        self.table = self.page.locator(".objects")
        self.requests = self.page.get_by_role("region", name="Requests to you")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def ready(self):
        self.button("Ready").click()
        return self

    def started(self):
        expect(self.hint).to_be_visible()
        expect(self.page.get_by_role("dialog")).to_be_hidden()
        return self

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def say(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def place_of(self, label):
        """Where the top view shows a robot's letter or an object's number."""
        return eventually(lambda: self.page.evaluate("label => drawn.at(-1)?.[label]", label))

    def pixel_of(self, x, y):
        floor = eventually(lambda: self.page.evaluate("window.floor"))
        return {"x": floor["x"] + x * floor["scale"], "y": floor["y"] - y * floor["scale"]}

    def click_map(self, x, y):
        self.page.get_by_role("img", name="Top view").click(position=self.pixel_of(x, y))

    def hold_until(self, key, condition):
        self.keyboard.down(key)
        eventually(condition)
        self.keyboard.up(key)

    def follow_hints(self, until, patience_s=60, each_step=lambda hint: None):
        """Do as a newcomer does: press the lit button, or else the one beside the hint."""
        deadline, hint = time.monotonic() + patience_s, None
        while not until():
            assert time.monotonic() < deadline, f"stuck at the hint {hint!r}"
            hint, key = self.page.evaluate(_NEXT_STEP)
            each_step(hint)
            if key:
                self.keyboard.press(key)
            # A person reads what has changed before pressing anything else.
            with contextlib.suppress(TimeoutError):
                self.page.wait_for_function(_HINT_CHANGES, arg=hint, timeout=1500, polling=50)

    def watch_words(self):
        """From now on, `words` has all that was shown, drawn or offered to a screen reader."""
        self.page.evaluate(_WATCH_WORDS)

    @property
    def words(self):
        return "\n".join(self.page.evaluate("[...shown, ...drawn.flatMap(Object.keys)]"))

    def wait_frames(self, count):
        self.page.evaluate(
            "async (count) => { while (count--) await new Promise(requestAnimationFrame) }", count
        )
