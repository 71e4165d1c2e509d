"""The model is reached, or the cause is plain, whoever serves it."""

import json
import re
from base64 import b64encode

import pytest

from teamcollab.controllers.llm.endpoint.proxies import proxy_for
from teamcollab.controllers.llm.phrases import Phrasebook
from teamcollab.world import load_scenario
from tests.controllers.llm import providers
from tests.controllers.llm.conftest import Request, alone, in_turn, serving
from tests.controllers.llm.providers import completion, error, google_error, sent

RAISED = "raised max_tokens from 400 to 4000"
OBJECT = "sends response_format json_object, with the schema in the briefing"
NONE = "sends no response_format, with the schema in the briefing"


def bodies(endpoint):
    return [json.dumps(request.body) for request in endpoint.requests]


@pytest.mark.parametrize(
    ("provider", "changes"),
    [
        ("openai", []),
        ("openai_fine_tuned", [OBJECT]),
        (
            "openai_reasoning",
            [
                "sends max_completion_tokens in place of max_tokens",
                "raised max_completion_tokens from 400 to 4000",
            ],
        ),
        ("anthropic", []),
        ("gemini", [OBJECT, RAISED]),
        ("gemma", ["sends the briefing in the user's message", OBJECT, NONE]),
        ("deepseek", [OBJECT, RAISED]),
        ("openrouter", [OBJECT]),
        ("groq", [OBJECT, RAISED]),
        ("mistral", [RAISED]),
        ("vllm", [RAISED, "lowered max_tokens from 4000 to 2000"]),
        ("vllm_with_a_reasoning_parser", []),
        ("ollama", [RAISED]),
        ("llama_cpp", []),
    ],
)
def test_it_adapts_once_and_remembers(endpoint, tmp_path, provider, changes):
    def script(request):
        status, headers, text = getattr(providers, provider)(request)
        is_first_turn = len(endpoint.requests) == len(changes) + 1
        return status, headers, text.replace(r"finish\"", r"meet\"") if is_first_turn else text

    endpoint.script = script
    result, replies = alone(tmp_path)
    assert [(each["change"], each["skill"]) for each in replies] == [
        *((change, None) for change in changes),
        (None, "meet"),
        (None, "finish"),
    ]
    assert (result.ended_by, result.errors) == ("vote", ())
    counts = result.robots[0].counts
    assert set(counts) <= {"llm_calls", "llm_tokens", "llm_adaptations"}
    assert counts.get("llm_adaptations", 0) == len(changes)
    last = endpoint.requests[-1]
    assert ("JSON of this schema" in last.briefing) == (last.format != "json_schema")


@pytest.mark.parametrize("scenario", ["rescue", "blocks"])
def test_the_schema_is_one_that_strict_output_allows(scenario):
    schema = Phrasebook(load_scenario(scenario, {"chat": "free"}), "A").schema(map(str, range(150)))
    wanted = {"type": "json_schema", "json_schema": {"schema": schema}}
    body = {"messages": [{"content": ""}], "response_format": wanted}
    assert providers.openai(Request("", {}, body))[0] == 200


@pytest.mark.parametrize(
    ("reply", "remedy"),
    [
        (error(429, "You exceeded your current quota", code="insufficient_quota"), "Add credit"),
        (error(400, "Your credit balance is too low to access the Anthropic API."), "Add credit"),
        (
            google_error(429, "Quota", details=[{"quotaId": "RequestsPerDayPerProject"}]),
            "Add credit",
        ),
        (sent(200, {"error": {"code": 402, "message": "Insufficient credits"}}), "Add credit"),
        (google_error(400, "API key not valid. Please pass a valid API key."), "_LLM_KEY"),
        (error(404, "The model `gpt-9` does not exist", code="model_not_found"), "_LLM_MODEL"),
        (error(404, 'model "qwen3" not found, try pulling it first'), "_LLM_MODEL"),
        (error(400, "Model Not Exist"), "_LLM_MODEL"),
        ((404, {}, "404 page not found"), "_LLM_URL"),
        (error(500, "the request exceeds the available context size"), "context of 8,192"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_what_cannot_pass_stops_it_at_once_with_the_remedy(endpoint, tmp_path, reply, remedy):
    endpoint.script = lambda request: reply
    result, _ = alone(tmp_path)
    assert remedy in result.errors[0].message
    assert result.robots[0].counts == {"llm_calls": 1, "llm_rejections": 1}


def test_a_request_that_was_rejected_is_never_sent_again(endpoint, tmp_path):
    endpoint.script = lambda request: error(400, "Bad request")
    result, _ = alone(tmp_path)
    assert [request.format for request in endpoint.requests] == ["json_schema", "json_object", None]
    assert "rejects the request (HTTP 400: Bad request)" in result.errors[0].message


@pytest.mark.parametrize(
    ("provider", "options", "calls", "remedy"),
    [
        ("openai_reasoning", {"temperature": 0.2}, 2, "Leave the option temperature out"),
        ("openai_reasoning", {"extra": {"max_tokens": 900}}, 1, "out of the option extra"),
        ("deepseek", {"extra": {"response_format": {"type": "json_schema"}}}, 1, "option extra"),
        ("ollama", {"max_tokens": 400}, 10, "Raise the option token_cap"),
        ("ollama", {"token_cap": 1000}, 11, "Raise the option token_cap"),
    ],
)
def test_what_the_user_chose_is_not_changed(endpoint, tmp_path, provider, options, calls, remedy):
    endpoint.script = getattr(providers, provider)
    result, _ = alone(tmp_path, **options)
    assert (len(endpoint.requests), remedy in result.errors[0].message) == (calls, True)
    assert max(request.body.get("max_tokens", 0) for request in endpoint.requests) <= 1000


def test_a_chosen_limit_goes_under_the_name_that_the_model_takes(endpoint, tmp_path):
    endpoint.script = providers.openai_reasoning
    assert alone(tmp_path, max_tokens=2000)[0].errors == ()
    assert endpoint.requests[-1].body["max_completion_tokens"] == 2000


def test_a_model_that_never_stops_thinking_is_stopped(endpoint, tmp_path):
    endpoint.script = lambda request: completion("", "length")
    result, _ = alone(tmp_path)
    assert [request.body["max_tokens"] for request in endpoint.requests] == [400, 4000] + [
        8000
    ] * 10
    assert re.search("10 calls in a row.*ran out of tokens", result.errors[0].message)


def test_so_is_one_that_is_seldom_usable(endpoint, tmp_path):
    endpoint.script = lambda request: "Hmm" if len(endpoint.requests) % 9 else {"skill": "meet"}
    assert "16 of its last 17 calls" in alone(tmp_path)[0].errors[0].message


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        (completion(None, refusal="I cannot help with that."), "I cannot help with that."),
        (completion(None, "content_filter"), "finish_reason content_filter"),
        (providers.azure_filter(None), "The response was filtered"),
        (
            error(403, "Flagged", metadata={"reasons": ["violence"], "flagged_input": "…"}),
            "Flagged",
        ),
    ],
    ids=["openai", "azure's reply", "azure's prompt", "openrouter"],
)
def test_a_refusal_is_counted_and_recorded(endpoint, tmp_path, reply, text):
    endpoint.script = in_turn(reply)
    result, replies = alone(tmp_path)
    assert (result.robots[0].counts["llm_refusals"], result.errors) == (1, ())
    assert (replies[0]["trouble"], text in replies[0]["text"]) == ("refusals", True)
    assert len(set(bodies(endpoint))) == 2


def test_a_briefing_that_is_always_refused_soon_stops_it(endpoint, tmp_path):
    endpoint.script = providers.azure_filter
    assert "Reword the option instructions" in alone(tmp_path)[0].errors[0].message
    assert len(set(bodies(endpoint))) == len(endpoint.requests) == 3


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [
        (sent(200, {"error": {"code": 429, "message": "Rate-limited upstream"}}), "rate_limits"),
        (sent(200, {"choices": [{"finish_reason": "error", "error": {"code": 502}}]}), "failures"),
        (google_error(429, "You exceeded your current quota, check your plan"), "rate_limits"),
        (error(529, "Overloaded"), "failures"),
    ],
    ids=["openrouter's limit", "openrouter's failure", "gemini", "anthropic"],
)
def test_what_may_pass_is_tried_again(endpoint, tmp_path, reply, trouble):
    endpoint.script = in_turn(reply)
    result, replies = alone(tmp_path)
    assert ([each["trouble"] for each in replies], result.errors) == ([trouble, None], ())


def test_a_reply_may_quote_a_closing_tag_or_a_short_key(endpoint, tmp_path, monkeypatch):
    monkeypatch.setenv("TEAMCOLLAB_LLM_KEY", "i")
    endpoint.script = in_turn({"reason": "They typed </think>", "skill": "finish"})
    assert [each["skill"] for each in alone(tmp_path)[1]] == ["finish"]


def test_azures_dated_api_gets_its_query_and_its_header(endpoint, tmp_path, monkeypatch):
    path = "/openai/deployments/mine/chat/completions?api-version=2024-10-21"
    monkeypatch.setenv("TEAMCOLLAB_LLM_URL", f"http://127.0.0.1:{endpoint.server_port}{path}")
    alone(tmp_path)
    [request] = endpoint.requests
    assert (request.path, request.headers["api-key"]) == (path, endpoint.key)


@pytest.fixture
def proxy(endpoint, tmp_path, monkeypatch):
    """It answers for the model itself. There is also a ~/.netrc with a password for any host."""
    (tmp_path / "netrc").write_text("default login ann password from-netrc\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with serving() as server:
        for name in ("HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://bob:s3cret@127.0.0.1:{server.server_port}")
        yield server


@pytest.mark.parametrize("key", ["sk-for-the-model", ""])
def test_calls_go_through_the_proxy_with_no_other_key(endpoint, proxy, tmp_path, monkeypatch, key):
    monkeypatch.setenv("TEAMCOLLAB_LLM_KEY", key)
    assert alone(tmp_path)[0].errors == ()
    [request] = proxy.requests
    assert request.path == f"http://127.0.0.1:{endpoint.server_port}/v1/chat/completions"
    assert request.headers["Authorization"] == (f"Bearer {key}" if key else None)
    assert request.headers["Proxy-Authorization"] == f"Basic {b64encode(b'bob:s3cret').decode()}"
    assert endpoint.requests == []


def test_https_asks_the_proxy_for_a_tunnel_and_shows_it_no_key(
    endpoint, proxy, tmp_path, monkeypatch
):
    monkeypatch.setenv("TEAMCOLLAB_LLM_URL", f"https://127.0.0.1:{endpoint.server_port}/v1")
    result, _ = alone(tmp_path)
    [(target, headers)] = proxy.tunnels
    assert (target, endpoint.key in str(headers)) == (f"127.0.0.1:{endpoint.server_port}", False)
    assert "the proxy wants a sign-in" in result.errors[0].message
    assert "s3cret" not in (tmp_path / "session.jsonl").read_text()


def test_no_proxy_is_honoured(endpoint, proxy, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "example.org, 127.0.0.1")
    alone(tmp_path)
    assert (len(endpoint.requests), proxy.requests) == (1, [])


@pytest.mark.usefixtures("endpoint")
def test_a_proxy_elsewhere_is_not_used_for_a_model_here_and_must_be_http(monkeypatch):
    monkeypatch.setenv("http_proxy", "proxy.example:3128")
    monkeypatch.setenv("HTTPS_PROXY", "socks5://bob:s3cret@proxy.example")
    assert proxy_for("http://model.example/v1") == "http://proxy.example:3128"
    assert proxy_for("http://localhost:8080/v1") is None
    with pytest.raises(ValueError, match=r"^write HTTPS_PROXY as http://HOST:PORT, or add model"):
        proxy_for("https://model.example/v1")
