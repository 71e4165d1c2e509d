"""The system's own Firefox, driven over WebDriver BiDi. Playwright's patched build is not used."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.browser.chromium import LAN_HOST

_ON_MACOS = "/Applications/Firefox.app/Contents/MacOS/firefox"
_OWN_TRAFFIC = [
    "app.normandy.enabled",
    "app.update.auto",
    "browser.region.update.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.safebrowsing.malware.enabled",
    "browser.safebrowsing.phishing.enabled",
    "browser.search.update",
    "datareporting.healthreport.uploadEnabled",
    "datareporting.policy.dataSubmissionEnabled",
    "datareporting.usage.uploadEnabled",
    "dom.push.connection.enabled",
    "extensions.systemAddon.update.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "toolkit.telemetry.enabled",
    "toolkit.telemetry.unified",
]
_PREFERENCES = dict.fromkeys(_OWN_TRAFFIC, False) | {
    "app.update.disabledForTesting": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.proxy.type": 0,
    "network.dns.disabled": True,  # Whatever else it tries, no outside name resolves.
    "network.dns.localDomains": LAN_HOST,
    # Firefox keeps WebRTC off the loopback, where the tests' servers are, unless it has both.
    "media.peerconnection.ice.loopback": True,
    "permissions.default.microphone": 1,
    # A mouse. Headless, it would report no pointer at all.
    "ui.primaryPointerCapabilities": 6,
    "ui.allPointerCapabilities": 6,
}


@contextmanager
def _screen():
    """On Linux, even a headless Firefox has no WebGL without an X server."""
    if sys.platform != "linux":
        yield {}
        return
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield {"DISPLAY": f":{int(xvfb.stdout.readline())}"}
        finally:
            xvfb.terminate()


@contextmanager
def firefox():
    path = next(filter(None, map(shutil.which, ("firefox-esr", "firefox", _ON_MACOS))), None)
    assert path, "These tests need Firefox: run `make firefox`."
    with _screen() as screen, sync_playwright() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=path,
            firefox_user_prefs=_PREFERENCES,
            # Without this, a released Firefox ignores `services.settings.server`.
            env=os.environ | screen | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
        )
        try:
            yield browser
        finally:
            browser.close()
