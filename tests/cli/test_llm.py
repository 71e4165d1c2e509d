"""`llm check`, and a failing model in `run` and `compare`."""

import re
from pathlib import Path

import pytest

from tests.controllers.llm import providers
from tests.controllers.llm.conftest import endpoint  # noqa: F401

# ruff: noqa: F811

SHORT = "--scenario quick --set robots=1 --set duration_s=60 --jobs 1"


def test_check_tells_what_it_adapted_and_what_a_session_costs(teamcollab, endpoint):
    def script(request):
        status, headers, text = providers.openai_reasoning(request)
        if "(new): B said" in request.prompt:
            text = text.replace("[]", r"[\"I am waiting\"]")
        return status, headers, text.replace(r"finish\"", r"wait\"")

    endpoint.script = script
    done = teamcollab("llm check --scenario quick --set communication_radius=null --turns 3")
    assert done.code == 0, done.out
    assert "adapted: sends max_completion_tokens in place of max_tokens" in done.out
    assert 'Asked "A, what are you doing?", it said "I am waiting"' in done.out
    assert "3,530 tokens, of which 2,000 are prompt and 1,500 are thinking" in done.out
    calls, tokens = re.search(r"about (\d+) calls and ([\d,]+) tokens", done.out).groups()
    assert int(tokens.replace(",", "")) == 3530 * int(calls)
    assert len(endpoint.requests) == 5


def test_check_fails_with_the_cause_and_the_named_endpoints_variable(
    teamcollab, endpoint, monkeypatch
):
    monkeypatch.setenv("TEAMCOLLAB_LLM_LAB_URL", endpoint.environment["TEAMCOLLAB_LLM_URL"])
    endpoint.script = lambda request: providers.error(401, "Incorrect API key provided")
    done = teamcollab("llm check --endpoint lab --scenario rescue")
    assert (done.code, len(endpoint.requests)) == (1, 1)
    assert "Failed: the key was not accepted" in done.out
    assert "Set TEAMCOLLAB_LLM_LAB_KEY" in done.out
    assert "set TEAMCOLLAB_LLM_NONE_URL" in teamcollab("llm check --endpoint none").refusal()
    assert "no llm seat" in teamcollab("llm check --team bayes").refusal()


def test_check_tries_each_different_seat_even_if_it_only_votes_to_finish(teamcollab, endpoint):
    seats = "".join(f"- {{controller: llm, options: {{model: {name}}}}}\n" for name in "aab")
    Path("team.yaml").write_text(seats)
    endpoint.script = lambda r: {"skill": "finish"} if r.body["model"] == "a" else "No."
    done = teamcollab("llm check --scenario quick --set robots=3 --team team.yaml --turns 2 --json")
    found = [(line["model"], line["ok"], len(line["calls"])) for line in done.lines]
    assert (done.code, found) == (1, [("a", True, 2), ("b", False, 2)])


def test_run_says_why_a_model_stopped_or_often_failed(teamcollab, endpoint):
    endpoint.script = lambda request: providers.completion("", "length")
    done = teamcollab(f"run --team llm {SHORT}")
    assert re.search(r"A \(llm\) stopped, on seed 0: .* ran out of tokens", done.out)
    assert "Traceback" not in done.err

    endpoint.script = lambda request: "Hmm" if len(endpoint.requests) % 2 else {"skill": "wait"}
    [line] = teamcollab(f"run --team llm {SHORT} --json").lines
    assert "calls to the language model went wrong" in line["warnings"]["A"]


@pytest.mark.acceptance
def test_so_do_compare_and_its_report(teamcollab, endpoint):
    endpoint.script = lambda request: "Hmm" if len(endpoint.requests) % 2 else {"skill": "wait"}
    done = teamcollab(f"compare --team llm {SHORT} --sessions 2")
    assert re.search(r"In llm, A \(llm\) warns, on seed 0 and 1 more: .* not of the form", done.out)
    assert "not of the form" in Path("comparison/report.html").read_text()
