"""What the tests of the console and of the replay viewer both do."""

import re

from playwright.sync_api import expect

from teamcollab.protocol import to_ticks
from tests.browser.chromium import LAN_HOST
from tests.browser.player import MAP_WIDTH, WATCH_MAP
from tests.serving import eventually


def on_lan(url):
    """The same server by a name that is no secure context, so there is no navigator.clipboard."""
    return url.replace("127.0.0.1", LAN_HOST)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def pasted(page):
    """What a real paste gives."""
    page.evaluate("document.body.appendChild(document.createElement('textarea')).id = 'pasted'")
    box = page.locator("#pasted")
    box.press("ControlOrMeta+v")
    text = box.input_value()
    box.evaluate("box => box.remove()")
    return text


class Viewer:
    def __init__(self, open_page, url):
        self.page = open_page(url, script=WATCH_MAP.replace("MAP_WIDTH", str(MAP_WIDTH)))
        self.time = self.page.get_by_role("timer")
        self.log = self.page.get_by_role("log")
        self.alert = self.page.get_by_role("alert")
        self.picker = self.page.get_by_label("Open a file")

    def open(self, data):
        self.picker.set_input_files({"name": "a.jsonl", "mimeType": "text/plain", "buffer": data})
        return self

    def seek(self, seconds):
        self.page.get_by_role("slider").fill(str(to_ticks(seconds)))
        expect(self.time).to_have_text(f"0:{seconds:05.2f}")

    def perspective(self, name):
        return self.page.get_by_role("radio", name=re.compile(f"^{name}"))

    def drawn(self):
        """Where the map has each robot and object, once it has caught up."""
        self.page.evaluate(
            "async () => { for (_ of '12') await new Promise(requestAnimationFrame) }"
        )
        labels = eventually(lambda: self.page.evaluate("drawn.at(-1)"))
        return {label: at for label, at in labels.items() if re.fullmatch(r"[A-Z]|\d+", label)}
