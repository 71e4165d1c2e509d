"""Whether a server's costs stay level as a study gains participants, and as a recording grows.

The server is a real one. A study's past is written straight into its database.
Run from the checkout: python -m benchmarks.long_study
"""

# mypy: allow-untyped-calls

import re
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from teamcollab.experiments import run_session
from teamcollab.studies import tables
from tests.serving import Server, eventually
from tests.studies.lab import Lab
from tests.studies.past import STUDY, add_past, recruitment_id, session_id

FEW, MANY, UNDER_WAY = 200, 20_000, 1000
TIMES_AS_LONG = 50
MOST_RATIO = 1.5
MOST_US_FOR_EACH = 25
LEAST_ON_TIME = 0.99

API = "/api/studies/long"
PAGE = [f"{API}?brief=true", f"{API}/groups?limit=25", f"{API}/participants?limit=25"]
SEARCH = f"{API}/participants?limit=25&q={recruitment_id(7)}"
# The operating system's own count moves in steps of 10 ms, and an idle server takes about that.
TELLING_ITS_CPU = (
    "import signal, time; from teamcollab.cli import app; "
    "signal.signal(signal.SIGUSR1, lambda *_: print('cpu', time.process_time(), flush=True)); app()"
)


@contextmanager
def served(ended: int, at_survey: int = 0) -> Iterator[Lab]:
    command = (sys.executable, "-c", TELLING_ITS_CPU, "serve", "--port", "0")
    with (
        TemporaryDirectory() as folder,
        closing(Lab(Path(folder), command=command, long=STUDY)) as lab,
    ):
        add_past(lab, "long", ended, at_survey)
        lab.detail("long")  # Each round is looked at once, and the answer stored.
        lab.change("long")
        yield lab


def cpu_s(server: Server) -> float:
    told = server.log.count("cpu ")
    server.process.send_signal(signal.SIGUSR1)
    return float(eventually(lambda: re.findall(r"cpu (\S+)\n", server.log)[told:])[0])


def cpu_ms(server: Server, work: Callable[[], object], times: int) -> float:
    """For doing it once: the median of five batches."""

    def batch() -> float:
        before = cpu_s(server)
        for _ in range(times):
            work()
        return (cpu_s(server) - before) * 1000 / times

    return median(batch() for _ in range(5))


def idle_ms(server: Server) -> float:
    return cpu_ms(server, lambda: time.sleep(1), 3)


def costs(server: Server) -> dict[str, float]:
    def get(*paths: str) -> int:
        return sum(len(server.http.get(path).raise_for_status().content) for path in paths)

    def press() -> int:
        answer = server.http.patch(f"{API}?brief=true", json={"open": True})
        return len(answer.raise_for_status().content)

    requests: dict[str, Callable[[], int]] = {
        "the study page, each second": lambda: get(*PAGE),
        "a search, each second": lambda: get(SEARCH),
        "the list of studies": lambda: get("/api/studies"),
        "a button": press,
    }
    found = {"a second with no request: CPU ms": idle_ms(server)}
    for name, request in requests.items():
        found[f"{name}: kB"] = request() / 1000
        found[f"{name}: CPU ms"] = cpu_ms(server, request, 40)
    return found


def console_is_level() -> bool:
    with served(FEW) as few, served(MANY) as many:
        small, large = costs(few.server), costs(many.server)
        whole_ms = cpu_ms(many.server, lambda: many.server.http.get(API), 1)
        whole_kb = len(many.server.http.get(API).content) / 1000
    print(f"{'Participants who have ended':<40}{FEW:>8,}{MANY:>8,}   ratio (at most {MOST_RATIO})")
    for name, figure in small.items():
        print(f"  {name:<38}{figure:8.1f}{large[name]:8.1f}{large[name] / figure:8.2f}")
    print(f"  The whole study of {MANY:,} in one answer: {whole_kb:,.0f} kB, {whole_ms:.0f} CPU ms")
    with served(FEW, UNDER_WAY) as crowded:
        more_ms = idle_ms(crowded.server) - small["a second with no request: CPU ms"]
    each_us = more_ms * 1000 / UNDER_WAY
    print(f"The loop, for each of {UNDER_WAY:,} at a survey: {each_us:.0f} CPU µs a second", end="")
    print(f" (at most {MOST_US_FOR_EACH})", flush=True)
    is_level = all(large[name] <= MOST_RATIO * figure for name, figure in small.items())
    return is_level and each_us <= MOST_US_FOR_EACH


def ticks(server: Server) -> tuple[float, float]:
    """How many began under 25 ms late, and how many began."""
    text, name = server.http.get("/metrics").text, "teamcollab_tick_lateness_seconds"
    within, every = (
        sum(map(float, re.findall(rf'{name}_bucket{{.*le="{limit}".*}} (\S+)', text)))
        for limit in (r"0\.025", r"\+Inf")
    )
    return within, every


def withdrawal(lab: Lab, group: int, lines: list[str]) -> tuple[float, float]:
    """The peak megabytes of the server with its children, and the share of ticks on time."""
    server, process = lab.server, psutil.Process(lab.server.process.pid)
    recording = server.recording({"id": session_id(group)})
    recording.write_text("".join(lines), "utf-8")
    megabytes, original = recording.stat().st_size / 1e6, recording.stat().st_ino
    own = both = 0.0
    before, began = ticks(server), time.monotonic()
    lab.post(f"long/participants/{recruitment_id(2 * group - 1)}/withdraw").raise_for_status()
    while recording.stat().st_ino == original:
        if time.monotonic() - began > 600:
            raise SystemExit(f"the recording was not redacted: {server.log}")
        with suppress(psutil.NoSuchProcess):
            sizes = [each.memory_info().rss / 1e6 for each in (process, *process.children())]
            own, both = max(own, sizes[0]), max(both, sum(sizes))
        time.sleep(0.02)
    within, every = (now - then for now, then in zip(ticks(server), before, strict=True))
    print(
        f"  {megabytes:5.1f} MB in {time.monotonic() - began:4.1f} s: the server peaks at "
        f"{own:.0f} MB, and {both:.0f} MB with its redactor; {within:.0f} of {every:.0f} ticks "
        "of another session are under 25 ms late"
    )
    eventually(lambda: not lab.rows(tables.redactions))
    return both, within / every


def withdrawal_is_level() -> bool:
    print(f"Withdrawal from a recording, and from one with its lines {TIMES_AS_LONG} times over")
    with served(FEW) as lab:
        run_session("paper", 1, "bayes", record=(played := lab.folder / "played.jsonl"))
        header, *body, result = played.read_text("utf-8").splitlines(keepends=True)
        lab.server.create(["bayes"] * 5, "paper-slow")
        short, _ = withdrawal(lab, 1, [header, *body, result])
        long, on_time = withdrawal(lab, 2, [header, *body * TIMES_AS_LONG, result])
    print(f"  ratio of the peaks: {long / short:.2f} (at most {MOST_RATIO})")
    return long <= MOST_RATIO * short and on_time >= LEAST_ON_TIME


if __name__ == "__main__":
    sys.exit(0 if all([console_is_level(), withdrawal_is_level()]) else 1)
