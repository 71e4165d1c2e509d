import os
import re
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from importlib.metadata import version
from ipaddress import ip_address
from pathlib import Path

import psutil
import pytest

from teamcollab.experiments import run_session
from tests.cli.test_ray import GUARD

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_rllib.py"


def python_with_rllib(folder):
    """RLlib pins an older Gymnasium. Whatever it does not need, such as torch, is shared."""
    uv, python = Path(sys.executable).with_name("uv"), folder / "bin" / "python"
    subprocess.check_call([uv, "venv", "-q", "--python", sys.executable, folder])
    rllib = f"ray[rllib]=={version('ray')}"
    # Ray gives its processes only so long to start, which is too little for compiling it.
    install = [uv, "pip", "install", "-q", "--compile-bytecode", "--python", python]
    subprocess.check_call([*install, rllib])
    (packages,) = folder.glob("lib/*/site-packages")
    shared = sysconfig.get_path("purelib")
    (packages / "shared.pth").write_text(f"import site; site.addsitedir({shared!r})")
    return python


def watch(training):
    """The workers that stepped environments, and every address that was listened on."""
    runners, addresses = set(), set()
    while training.poll() is None:
        with suppress(psutil.NoSuchProcess):
            for each in [training, *training.children(recursive=True)]:
                if "EnvRunner" in "".join(each.cmdline()[:1]):
                    runners.add(each.pid)
                addresses |= {c.laddr.ip for c in each.net_connections() if c.status == "LISTEN"}
        time.sleep(2)
    return runners, {ip_address(each.removeprefix("::ffff:")) for each in addresses}


@pytest.mark.acceptance
@pytest.mark.timeout(1800)
def test_rllib_learns_on_two_workers_on_loopback_and_its_policy_takes_a_seat(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(GUARD)
    paths = os.pathsep.join([str(tmp_path), str(EXAMPLE.parents[1])])
    command = [python_with_rllib(tmp_path / "venv"), EXAMPLE, "pair.policy"]
    with (tmp_path / "printed").open("w") as printed:
        environment = os.environ | {"PYTHONPATH": paths}
        training = psutil.Popen(command, cwd=tmp_path, env=environment, stdout=printed)
        try:
            runners, addresses = watch(training)
        finally:
            if training.poll() is None:
                training.terminate()
    assert training.wait() == 0
    text = (tmp_path / "printed").read_text()
    print(text)
    quality = dict(re.findall(r"^(untrained|trained) +(\S+)$", text, re.MULTILINE))
    assert float(quality["trained"]) > max(0.7, 2 * float(quality["untrained"]))
    assert run_session("forage", 0, [str(tmp_path / "pair.policy"), "bayes"]).errors == ()
    assert len(runners) == 2
    assert {each.is_loopback for each in addresses} == {True}, addresses
    assert not (tmp_path / "stopped").exists(), (tmp_path / "stopped").read_text()


@pytest.mark.acceptance
def test_a_local_ray_is_refused_once_ray_has_chosen_the_network():
    code = "import ray, teamcollab.experiments as e; e.local_ray(1).__enter__()"
    environment = os.environ | {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "1"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert b"import ray inside it" in done.stderr
