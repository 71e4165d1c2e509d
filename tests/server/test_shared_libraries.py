"""A controller's libraries are imported once, and its seats cannot tell."""

import os
import signal
import sys

import psutil
import pytest

from teamcollab.session.workers import templates
from tests.server.player import records
from tests.serving import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares libraries")

CONTROLLER = """
import os
import random
{imports}
from teamcollab.controllers import Controller

{setup}

class Mine(Controller):
    period = 10_000

    def act(self, observation):
        self.note("found", pid=os.getpid(), {findings})
        return []
"""
STAMP = "import os\nIMPORTED_BY = os.getpid()\nseen = []\n"


@pytest.fixture
def serve(start_server, tmp_path):
    """Serves the controller `mine`, with these libraries installed."""

    def serve(imports, findings, libraries, setup="", **options):
        (installed := tmp_path / "site-packages").mkdir()
        for name, code in libraries.items():
            (installed / f"{name}.py").write_text(STAMP + code)
        source = CONTROLLER.format(imports=imports, setup=setup, findings=findings)
        (tmp_path / "mine.py").write_text(source)
        path = os.pathsep.join(filter(None, [str(installed), os.environ.get("PYTHONPATH")]))
        return start_server("--controller=mine=mine.py:Mine", env={"PYTHONPATH": path}, **options)

    return serve


def serving_with(setting):
    program = f"import {templates.__name__} as templates; templates.{setting}; "
    program += "from teamcollab.cli import main; main()"
    return sys.executable, "-c", program, "serve", "--port=0"


def play(server, seats=2):
    session = server.create(["mine"] * seats)

    def notes():
        assert server.info(session)["errors"] == []
        found = records(server.recording(session), "note")
        return len(found) == seats and [note["data"] for note in found]

    return session, eventually(notes)


def test_seats_share_a_library_but_no_variable_and_no_random_numbers(serve, tmp_path):
    (tmp_path / "helper.py").write_text(STAMP + "import library\n")
    server = serve(
        imports="import numpy.random\nimport helper\nhelper.library.seen.append(1)\nimport late",
        libraries={"library": "", "late": ""},
        setup="OWN = numpy.random.default_rng()",
        findings="library=helper.library.IMPORTED_BY, seen=helper.library.seen, "
        "own=[helper.IMPORTED_BY, late.IMPORTED_BY], "
        "draws=[random.random(), numpy.random.random(), OWN.random()]",
    )
    session, (a, b) = play(server)
    assert a["library"] == b["library"] not in (a["pid"], b["pid"], server.process.pid)
    assert a["seen"] == b["seen"] == [1]
    assert (a["own"], b["own"]) == ([a["pid"]] * 2, [b["pid"]] * 2)
    assert len({*a["draws"], *b["draws"]}) == 6

    os.kill(a["library"], signal.SIGKILL)
    _, (c, d) = play(server)
    assert c["library"] == d["library"] != a["library"]
    assert psutil.Process(a["pid"]).status() != psutil.STATUS_ZOMBIE
    assert server.command(session, "end")["errors"] == []
    eventually(lambda: not psutil.pid_exists(a["pid"]))


@pytest.mark.acceptance
def test_a_library_that_cannot_stand_a_fork_is_left_to_each_seat(serve):
    unfit = {
        "threaded": "from concurrent.futures import ThreadPoolExecutor\n"
        "pool = ThreadPoolExecutor(1)\npool.submit(int).result()",
        "parent": "import subprocess\nchild = subprocess.Popen(['cat'], stdin=subprocess.PIPE)",
        "connected": "file = open(__file__)",
        "chancy": "import random\nrng = random.Random()",
        "needy": "import sys\nsys.modules['helper_of_mine']",
        "fatal": "import sys\n'helper_of_mine' in sys.modules or os._exit(1)",
    }
    names = [*unfit, "plain"]
    server = serve(
        imports=f"import sys\nsys.modules['helper_of_mine'] = sys\nimport {', '.join(names)}",
        libraries=unfit | {"plain": ""},
        findings="work=threaded.pool.submit(abs, -1).result(), "
        + ", ".join(f"{name}={name}.IMPORTED_BY" for name in names),
    )
    _, (a, b) = play(server)
    assert a["plain"] == b["plain"]
    assert a["work"] == b["work"] == 1
    for name in unfit:
        assert (a[name], b[name]) == (a["pid"], b["pid"])
        assert server.log.count(f"Each seat imports {name} for itself") == 1


@pytest.mark.acceptance
@pytest.mark.parametrize("switch", ["_CAN_SHARE_LIBRARIES", "_CAN_FORK"], ids=["macOS", "Windows"])
def test_seats_also_play_when_started_as_on_other_systems(serve, switch):
    command = serving_with(f"{switch} = False")
    server = serve(
        "import library", "library=library.IMPORTED_BY", {"library": ""}, command=command
    )
    session, (a, b) = play(server)
    assert (a["library"], b["library"]) == (a["pid"], b["pid"])
    server.command(session, "end")
    eventually(lambda: not psutil.pid_exists(a["pid"]))


@pytest.mark.acceptance
def test_libraries_leave_memory_once_no_seat_has_needed_them_for_a_while(serve):
    command = serving_with("_IDLE_S = 0.2")
    server = serve(
        "import library", "library=library.IMPORTED_BY", {"library": ""}, command=command
    )
    session, (a, _) = play(server)
    server.wait_for(session, lambda info: info["tick"] > 40)
    assert psutil.pid_exists(a["library"])
    server.command(session, "end")
    eventually(lambda: not psutil.pid_exists(a["library"]))
    play(server)


@pytest.mark.acceptance
def test_pytorch_is_shared_and_draws_apart(serve):
    findings = "draw=(torch.rand(300, 300) @ torch.rand(300, 300)).sum().item()"
    server = serve("import torch", findings, {})
    _, (a, b) = play(server)
    assert a["draw"] != b["draw"]
    assert "for itself" not in server.log


@pytest.mark.acceptance
def test_a_file_that_raises_or_hangs_as_it_loads_harms_only_its_seats(serve, tmp_path):
    server = serve("import library", "library=library.IMPORTED_BY", {"library": ""})
    good = (file := tmp_path / "mine.py").read_text()
    file.write_text("def (")
    spoiled = server.wait_for(server.create(["mine"]), lambda info: info["errors"])
    assert "cannot load" in spoiled["errors"][0]["message"]

    file.write_text("import os, time\nopen(f'{os.getpid()}.hung', 'x')\ntime.sleep(200)")
    hung = server.create(["mine"])
    (mark,) = eventually(lambda: list(tmp_path.glob("*.hung")))
    file.write_text(good)
    play(server)
    server.command(hung, "end")
    eventually(lambda: not psutil.pid_exists(int(mark.stem)))


@pytest.mark.acceptance
def test_the_server_stops_at_once_while_a_library_hangs(serve, tmp_path):
    hang = "if os.path.exists('hang'):\n    open(f'{os.getpid()}.hung', 'x')\n    time.sleep(200)"
    server = serve("import library", "", {"library": f"import time\n{hang}"})
    (tmp_path / "hang").touch()
    server.create(["mine"])
    (mark,) = eventually(lambda: list(tmp_path.glob("*.hung")))
    assert server.stop() == 0
    eventually(lambda: not psutil.pid_exists(int(mark.stem)))
