"""What may go wrong on our side. Each fault returns once the server is serving again."""

import signal
import sqlite3
import time
from contextlib import closing, contextmanager, suppress

from tests.serving import PATIENCE_S

EVERY_FAULT = ["stop", "kill", "wrong_start", "stall", "outage", "kill_in_outage"]


class Faults:
    def __init__(self, server, database, postgres, random, outage_s):
        self._server, self._database, self._postgres = server, database, postgres
        self._random, self._outage_s = random, outage_s

    def stop(self):
        self._end(signal.SIGTERM)
        self._server.start_again()

    def kill(self):
        self._end(signal.SIGKILL)
        self._server.start_again()

    def wrong_start(self):
        """If it is not refused, it runs until the operator notices."""
        self._end(self._random.choice([signal.SIGTERM, signal.SIGKILL]))
        with suppress(AssertionError):
            self._server.start_again(without=self._random.choice(["--study", "--database"]))
            time.sleep(2)
        self.stop()

    def stall(self):
        self._server.process.send_signal(signal.SIGSTOP)
        time.sleep(self._outage_s)
        self._server.process.send_signal(signal.SIGCONT)

    def outage(self):
        with self._database_down():
            time.sleep(self._outage_s)

    def kill_in_outage(self):
        with self._database_down():
            time.sleep(self._random.uniform(1, self._outage_s))
            self._end(signal.SIGKILL)
        self._server.start_again()

    def _end(self, how):
        self._server.stop(how)
        assert "Traceback" not in self._server.log, self._server.log

    @contextmanager
    def _database_down(self):
        """PostgreSQL refuses at once. A locked SQLite file hangs."""
        if self._postgres:
            self._postgres.stop()
            try:
                yield
            finally:
                self._postgres.start()
        else:
            path = self._database.removeprefix("sqlite:///")
            with closing(sqlite3.connect(path, timeout=PATIENCE_S)) as other:
                other.execute("BEGIN EXCLUSIVE")
                yield
