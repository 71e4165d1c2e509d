"""The time and memory of a dry run of the trust-repair study, and whether its model then fits.

Run from the checkout: python -m benchmarks.dry_run [PARTICIPANTS]
"""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

EXAMPLES = Path(__file__).parents[1] / "examples" / "studies"
MOST_S = 300
MOST_MB = 500
_COMMAND = (sys.executable, "-c", "from teamcollab.cli import main; main()", "study", "simulate")


def resident_mb(process: psutil.Process) -> float:
    """With its workers. Pages that they share are counted once for each."""
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += each.memory_info().rss
    return total / 1e6


def main(participants: str = "100") -> int:
    with tempfile.TemporaryDirectory() as folder:
        out, began = Path(folder, "export"), time.monotonic()
        options = (f"--participants={participants}", f"--out={out}", "--jobs=2")
        running = subprocess.Popen([*_COMMAND, EXAMPLES / "repair.yaml", *options])
        process, megabytes = psutil.Process(running.pid), [0.0]
        while running.poll() is None:
            megabytes.append(resident_mb(process))
            time.sleep(0.25)
        wall_s, used = time.monotonic() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
        size_mb = sum(path.stat().st_size for path in out.glob("*")) / 1e6
        fit = subprocess.run([sys.executable, EXAMPLES / "analyse.py", out], cwd=folder)
    print(f"\n{participants} participants on two cores: {wall_s:.0f} s (at most {MOST_S})")
    print(f"  CPU: {used.ru_utime + used.ru_stime:.0f} s; the export: {size_mb:.0f} MB")
    print(f"  resident MB of all processes at their peak: {max(megabytes):.0f} (at most {MOST_MB})")
    tenths = (megabytes[len(megabytes) * tenth // 10] for tenth in range(1, 10))
    print("  after each tenth of the time:", *(f"{each:.0f}" for each in tenths))
    is_within = wall_s <= MOST_S and max(megabytes) <= MOST_MB
    return 0 if is_within and running.returncode == fit.returncode == 0 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
