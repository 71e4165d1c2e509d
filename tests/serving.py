"""A real `teamcollab serve` process for tests."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx

TEAMCOLLAB = str(Path(sys.executable).with_name("teamcollab"))
SERVE = (TEAMCOLLAB, "serve", "--port", "0")
PATIENCE_S = 45


def eventually(look, patience_s=PATIENCE_S):
    """Wait until `look()` gives something true, and return it."""
    deadline = time.monotonic() + patience_s
    while not (found := look()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.03)
    return found


def clean_environment(**additions):
    return {k: v for k, v in os.environ.items() if not k.startswith("TEAMCOLLAB_")} | additions


class Server:
    """`http` is signed in as the experimenter. `link` is the one that the banner printed."""

    def __init__(self, data, *arguments, env=None, command=SERVE):
        self.data = data
        self._command = [*command, "--data", str(data), *arguments]
        self._env = clean_environment(**env or {})
        self._start(self._command)

    def start_again(self, without=None):
        """After `stop`, at the same address, `without` some option. `log` begins anew."""
        kept = [each for each in self._command if not (without and each.startswith(without))]
        self._start([*kept, "--port", str(urlsplit(self.url).port)])

    def _start(self, command):
        self._log = self.data.with_name(f"{self.data.name}-{time.monotonic_ns()}.log")
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command,
                stdout=log,
                stderr=subprocess.STDOUT,
                env=self._env,
                cwd=self.data.parent,
            )
        try:
            self.link, self.url, token = eventually(self._banner, 4 * PATIENCE_S).group(0, 1, 2)
        except BaseException:
            self.process.kill()
            self.process.wait()
            raise
        self.admin_token = unquote(token)
        self.http = httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {self.admin_token}"},
            timeout=PATIENCE_S,
            trust_env=False,
        )

    @property
    def log(self):
        return self._log.read_text()

    def create(self, seats, scenario="paper", *, set=None, seed="1", **fields):
        """Make a session with as many robots as seats, and return its SessionInfo."""
        overrides = {"robots": len(seats)} | (set or {})
        body = {"scenario": scenario, "set": overrides, "seed": seed, "seats": seats} | fields
        answer = self.http.post("/api/sessions", json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def info(self, session):
        return self.http.get(f"/api/sessions/{session['id']}").raise_for_status().json()

    def wait_for(self, session, condition):
        return eventually(lambda: condition(info := self.info(session)) and info)

    def command(self, session, name, **body):
        """Announce, pause, resume, end or fill."""
        answer = self.http.post(f"/api/sessions/{session['id']}/{name}", json=body or None)
        assert answer.is_success, answer.text
        return answer.json()

    def recording(self, session):
        return self.data / "recordings" / f"{session['id']}.jsonl"

    def stop(self, how=signal.SIGTERM):
        self.http.close()
        self.process.send_signal(how)
        try:
            return self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
            self.process.wait()

    def _banner(self):
        assert self.process.poll() is None, self.log
        return re.search(r"(http\S+)/#token=(\S+)(?=\n)", self.log)
