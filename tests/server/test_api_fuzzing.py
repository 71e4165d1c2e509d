"""Requests made up from the OpenAPI spec, and bodies that no spec describes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from teamcollab.server.http.bodies import MAX_BODY_DEPTH

JSON = {"Content-Type": "application/json"}
STUDY = Path(__file__).parents[2] / "examples" / "studies" / "trust.yaml"
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,ignored_auth"
)


def test_schemathesis_finds_no_crash_and_no_answer_outside_the_spec(server, tmp_path):
    fuzz(server, tmp_path, examples=3, phases="fuzzing")


@pytest.mark.acceptance
@pytest.mark.timeout(900)
def test_nor_does_a_long_run_on_a_server_with_a_study(start_server, tmp_path):
    fuzz(start_server("--study", str(STUDY)), tmp_path, examples=30, phases="coverage,fuzzing")


def fuzz(server, tmp_path, examples, phases):
    logged = len(server.log)
    for scenario in ("quick", "blocks"):  # So that the list holds each shape of result.
        server.command(server.create(["human"], scenario), "end")
    # Made-up names would never get past a 404.
    known = {"id": server.create(["human", "remote"])["id"], "robot": "B", "name": STUDY.stem}
    lines = (f'"path.{key}" = "{value}"\n' for key, value in known.items())
    (tmp_path / "schemathesis.toml").write_text("[parameters]\n" + "".join(lines))
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {server.admin_token}", "--checks", CHECKS),
        *("--max-examples", str(examples), "--seed", "1", "--generation-database", "none"),
        *("--phases", phases),
        *(
            "--exclude-path-regex",
            "/(feed|end|export|report)$",
            "--suppress-health-check",
            "all",
            "--no-color",
        ),
    ]
    run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert run.returncode == 0, run.stdout
    assert "Traceback" not in server.log[logged:]


@pytest.mark.parametrize("depth", [MAX_BODY_DEPTH, 200, 900, 50_000])
def test_a_nested_body_is_refused_at_the_stated_depth(server, depth):
    body = '{"seats": ["human"], "set": {"map": %s}}' % ("[" * depth + "]" * depth)
    answer = server.http.post("/api/sessions", content=body, headers=JSON)
    assert answer.status_code == 422
    assert f"at most {MAX_BODY_DEPTH} levels" in answer.json()["detail"]


def test_brackets_in_text_are_not_nesting(server):
    server.command(server.create(["human"]), "announce", text='\\"' + "[" * 500)


@pytest.mark.parametrize(
    "change",
    [
        {"set": {"\ud800": 1}},
        {"set": {"scripted_robots": {"\ud800": 1}}},
        {"set": {"robots": 1, "description": "\ud800"}},
        {"set": {"robots": 1, "duration_s": 10**400}},
        {"set": {"robots": 1, ".".join(["map"] * 5000): 1}},
        {"set": {"robots": 1}, "seed": "\ud800"},
        {"set": {"robots": 1}, "seats": [{"kind": "human", "label": "\ud800"}]},
        {"set": {"robots": 1}, "seats": [{"controller": "bayes", "options": {"\ud800": 1}}]},
        {"scenario": "\0"},
        {"scenario": {"\ud800": float("inf")}},
    ],
)
def test_text_and_numbers_that_json_allows_and_python_trips_on_are_refused(server, change):
    body = json.dumps({"seats": ["human"]} | change)
    assert server.http.post("/api/sessions", content=body, headers=JSON).status_code == 422


def test_an_oversized_body_is_refused_even_without_a_length(server):
    chunks = (b" " * 10_000 for _ in range(30))
    assert server.http.post("/api/sessions", content=chunks, headers=JSON).status_code == 413
