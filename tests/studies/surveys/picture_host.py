"""A web host other than the study's, on this machine."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote

from tests.studies.surveys.forms import png

_FILES = {"/grün 1.png": ("image/png", png("green")), "/share": ("text/html", b"<p>Sign in</p>")}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        path, _, onward = self.path.partition("?to=")
        media_type, content = _FILES.get(unquote(path), ("text/plain", b""))
        self.send_response(302 if onward else 200 if content else 404)
        self.send_header("Content-Type", media_type)
        self.send_header("Location", onward)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def picture_host():
    """It has a `url`, and keeps the paths that it was `asked` for."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as host:
        host.url, host.asked = f"http://127.0.0.1:{host.server_port}", []
        Thread(target=host.serve_forever, args=(0.01,)).start()
        try:
            yield host
        finally:
            host.shutdown()
