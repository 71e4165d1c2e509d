import json
import os
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from teamcollab.experiments import run_session
from teamcollab.protocol import Seat
from teamcollab.recording import verify
from teamcollab.world import load_scenario
from tests.server.player import records

KEY = "sk-test-0123456789"


class ScriptedEndpoint(ThreadingHTTPServer):
    """`script(request)` gives a choice, the model's raw text, or (status, headers, body)."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = []
        self.tunnels = []
        self.script = lambda request: {"skill": "finish"}
        self.released = Event()
        self.key = KEY
        self.environment = {
            "TEAMCOLLAB_LLM_URL": f"http://127.0.0.1:{self.server_port}/v1/",
            "TEAMCOLLAB_LLM_KEY": KEY,
            "TEAMCOLLAB_LLM_MODEL": "scripted",
        }

    def hang(self, request):
        self.released.wait()
        return {"skill": "finish"}

    def handle_error(self, request, client_address):
        """The client has given up waiting."""


class Request:
    def __init__(self, path, headers, body):
        self.path, self.headers, self.body = path, headers, body
        self.briefing, self.prompt = (body["messages"][at]["content"] for at in (0, -1))

    @property
    def format(self):
        return self.body.get("response_format", {}).get("type")

    @property
    def skills(self):
        return [line.split(":")[0] for line in self.prompt.rpartition("# Skills\n")[2].splitlines()]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request := Request(self.path, self.headers, body))
        reply = self.server.script(request)
        if not isinstance(reply, tuple):
            message = {"content": reply if isinstance(reply, str) else json.dumps(reply)}
            completion = {"choices": [{"message": message}], "usage": {"total_tokens": 10}}
            reply = 200, {}, json.dumps(completion)
        status, headers, text = reply
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_CONNECT(self):
        """As a proxy that wants a sign-in."""
        self.server.tunnels.append((self.path, self.headers))
        self.send_error(407)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with ScriptedEndpoint() as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()


@pytest.fixture
def endpoint(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with serving() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def in_turn(*replies):
    waiting = list(replies)
    return lambda request: waiting.pop(0) if waiting else {"skill": "finish"}


def alone(tmp_path, **options):
    """The result of a session with one robot, and the notes on each reply."""
    path = tmp_path / "session.jsonl"
    scenario = load_scenario("quick", {"robots": 1, "objects": 1})
    seat = Seat(controller="llm", options={"interval_s": 0} | options)
    result = run_session(scenario, 1, [seat], record=path)
    assert verify(path).outcome == "match"
    return result, [note["data"] for note in records(path, "note") if note["kind"] == "llm_reply"]
