"""Runs the image's steps and the services' commands as processes, so no Docker engine is needed.

Not run: pulling the base images, creating the user, and Docker's networks and volumes.
"""

import json
import re
import shutil
import socket
import subprocess

import pytest
from ruamel.yaml import YAML

from tests.serving import PATIENCE_S, TEAMCOLLAB, Server, clean_environment

pytestmark = [pytest.mark.acceptance, pytest.mark.timeout(1200)]


def build(checkout, root):
    """Every stage shares `root`. Returns the last value of each other instruction."""
    text = (checkout / "Dockerfile").read_text().replace("\\\n", " ")
    text = re.sub(r"(?<=[ =])/(?=build|opt|data)", f"{root}/", text)
    folder, image = root, {}
    for verb, rest in re.findall(r"^([A-Z]+) (.*)", text, re.MULTILINE):
        if verb == "WORKDIR":
            folder = root / rest
            # Stages do not see each other's files: the pages' sources are gone by the second.
            shutil.rmtree(folder / "web", ignore_errors=True)
            folder.mkdir(parents=True, exist_ok=True)
        elif verb == "COPY" and rest.startswith("--from"):
            _, source, target = rest.split()
            assert (folder / source).is_dir()
            assert (folder / source).samefile(folder / target)
        elif verb == "COPY":
            *sources, target = rest.split()
            for source in sources:
                if (checkout / source).is_dir():
                    shutil.copytree(checkout / source, folder / target, dirs_exist_ok=True)
                else:
                    shutil.copy(checkout / source, folder / target)
        elif verb == "RUN" and not rest.startswith("useradd"):
            subprocess.run(f"{image.get('ARG', '')}\n{rest}", shell=True, cwd=folder, check=True)
        image[verb] = rest
    return image


def services(checkout, root, port, **variables):
    """The compose file, with every other variable at its default."""

    def value(found):
        name, sign, word = found.groups()
        if sign == "-":
            return variables.get(name, word)
        return word if name in variables else ""

    text, changes = (checkout / "docker-compose.yml").read_text(), 1
    while changes:
        text, changes = re.subn(r"\$\{(\w+):([-+])([^${}]*)\}", value, text)
    text = text.replace("server:8000", "localhost:8000").replace(":8000", f":{port}")
    return YAML(typ="safe").load(text.replace(" /data", f" {root}/data"))["services"]


def environment(image, service, dot_env=None):
    """As Compose ranks them: the image's variables, then the file's, then the service's."""
    built_in = dict(each.split("=") for each in image.get("ENV", "").replace(":$PATH", "").split())
    reads_file = any(file["path"] == ".env" for file in service.get("env_file", ()))
    own = {name: str(value or "") for name, value in service["environment"].items()}
    return built_in | (dot_env if dot_env and reads_file else {}) | own


def test_settings_in_the_env_file_reach_the_server_and_the_fleet(checkout, tmp_path):
    dot_env = {
        "TEAMCOLLAB_MAX_SEATS": "2",
        "TEAMCOLLAB_LLM_LAB_URL": "http://127.0.0.1/never-called",
        "TEAMCOLLAB_DATA": str(tmp_path / "outside the volume"),
        "TEAMCOLLAB_PORT": "9000",
    }
    compose = services(checkout, tmp_path, 0)
    env = environment({}, compose["server"], dot_env)
    assert (env["TEAMCOLLAB_PORT"], env["TEAMCOLLAB_DATA"]) == ("8000", str(tmp_path / "data"))
    assert dot_env.items() <= environment({}, compose["fleet"], dot_env).items()
    here = {"TEAMCOLLAB_HOST": "127.0.0.1", "TEAMCOLLAB_PORT": "0", "TEAMCOLLAB_PUBLIC_URL": ""}
    server = Server(tmp_path / "data", command=[TEAMCOLLAB, "serve"], env=env | here)
    try:
        server.create(["human", {"controller": "llm", "options": {"endpoint": "lab"}}])
        full = server.http.post("/api/sessions", json={"seats": ["human"], "set": {"robots": 1}})
        assert full.status_code == 503
    finally:
        server.stop()


def test_one_build_upgrades_every_service(checkout, tmp_path):
    compose = services(checkout, tmp_path, 0)
    assert [name for name, service in compose.items() if "build" in service] == ["server"]
    assert "image" not in compose["server"], "so Compose names it PROJECT-server"
    assert compose["fleet"]["image"] == "${COMPOSE_PROJECT_NAME}-server"


def test_the_image_serves_is_healthy_and_takes_a_fleet(checkout, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    image, compose = build(checkout, tmp_path), services(checkout, tmp_path, port)
    assert image["USER"] != "root"
    env = environment(image, compose["server"]) | {"TEAMCOLLAB_PORT": str(port)}
    command = json.loads(image["ENTRYPOINT"]) + json.loads(image["CMD"])
    assert command == compose["server"]["entrypoint"].split() + compose["server"]["command"]
    health_check = image["HEALTHCHECK"].partition("CMD ")[2]

    server = Server(tmp_path / "data", command=command, env=env)
    try:
        assert server.url == f"http://localhost:{port}"
        assert server.http.get("/play").is_success
        assert subprocess.run(health_check, shell=True, env=env).returncode == 0
        session = server.create(["remote"] * 2, "quick", set={"duration_s": 2})
        fleet = compose["fleet"]
        subprocess.run(
            fleet["entrypoint"] + fleet["command"],
            env=clean_environment(**environment(image, fleet)),
            check=True,
            timeout=PATIENCE_S,
        )
        assert server.info(session)["result"]["distance_m"] > 0
    finally:
        assert server.stop() == 0
    assert subprocess.run(health_check, shell=True, env=env, capture_output=True).returncode == 1
