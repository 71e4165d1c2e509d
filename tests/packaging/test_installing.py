import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from teamcollab.recording import verify
from tests.serving import clean_environment

pytestmark = [pytest.mark.acceptance, pytest.mark.timeout(1200)]

UV = str(Path(sys.executable).with_name("uv"))


def wheel_from_sdist(checkout, folder):
    subprocess.run([UV, "build", "-q", "--out-dir", folder, checkout], check=True)
    (wheel,) = folder.glob("*.whl")
    return str(wheel)


def git_url(checkout, folder):
    return f"teamcollab @ git+{checkout.as_uri()}"


@pytest.mark.parametrize("source", [wheel_from_sdist, git_url])
def test_an_install_serves_the_pages_and_plays_without_node(
    checkout, tmp_path, start_server, source
):
    scripts = tmp_path / "venv" / "bin"
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, scripts.parent], check=True)
    install = [UV, "pip", "install", "-q", "--python", scripts / "python"]
    requirement = source(checkout, tmp_path / "dist")
    subprocess.run([*install, "-c", checkout / "requirements.lock", requirement], check=True)

    shipped = {each.name for each in scripts.parent.glob("lib/*/*/teamcollab/server/cluster/*")}
    assert {"Caddyfile", "players.caddy"} <= shipped

    own = shutil.copy(checkout / "tests" / "client" / "controllers.py", tmp_path)
    bare = {"PATH": os.fspath(scripts), "PYTHONPATH": ""}
    server = start_server(
        f"--controller=own={own}:Voter",
        command=[scripts / "teamcollab", "serve", "--port", "0"],
        env=bare,
    )
    for page in ("/", "/play", "/replay", "/study/any"):
        assets = re.findall(r'"(/assets/[^"]+)"', server.http.get(page).text)
        assert {server.http.get(asset).status_code for asset in assets} == {200}
    session = server.create(["remote", "own", "idle"], "quick")
    link = session["seats"][0]["url"]
    fleet = [scripts / "teamcollab", "fleet", "--team", f"{own}:Voter", "--token", link]
    subprocess.run(fleet, check=True, cwd=tmp_path, env=clean_environment(**bare))
    info = server.info(session)
    assert (info["result"]["ended_by"], info["errors"]) == ("vote", [])
    assert verify(server.recording(session)).outcome == "match"

    subprocess.run([*install, checkout / "examples" / "fires"], check=True)
    run = [scripts / "teamcollab", "run", "--scenario", "fires", "--team", "idle", "--json"]
    line = subprocess.check_output(run, cwd=tmp_path, env=clean_environment(**bare))
    assert json.loads(line)["task"] == "fires"


@pytest.mark.parametrize(
    ("platform", "python"),
    [
        ("x86_64-manylinux_2_28", "3.15"),
        ("x86_64-apple-darwin", "3.11"),
        ("x86_64-apple-darwin", "3.15"),
        ("aarch64-apple-darwin", "3.15"),
        ("x86_64-pc-windows-msvc", "3.15"),
    ],
)
def test_the_lock_file_installs_with_no_compiler(checkout, platform, python):
    target = ["--python-version", python, "--python-platform", platform, "--only-binary", ":all:"]
    done = subprocess.run(
        [UV, "pip", "compile", "-q", *target, "requirements.lock", "pyproject.toml"],
        cwd=checkout,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
