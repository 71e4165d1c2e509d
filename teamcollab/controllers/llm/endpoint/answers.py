"""Reading what an endpoint sent back, in each provider's variation on the format."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from teamcollab.controllers.llm.endpoint import faults
from teamcollab.controllers.llm.endpoint.faults import Fault

_MOST_TOKENS = 10**9
_DIAGNOSED_CHARACTERS = 4000
_OPENING = re.compile(r"<(think|thinking|thought|reasoning)>|\[THINK\]|<\|channel\|>analysis", re.I)
_CLOSING = re.compile(
    r"</(think|thinking|thought|reasoning)>|\[/THINK\]|<\|channel\|>final.{0,40}?<\|message\|>",
    re.I,
)
_BEGINS_AS_JSON = re.compile(r"\s*(```\w*\s*)?\{")
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


@dataclass(frozen=True, slots=True)
class Usage:
    """Tokens, as the endpoint counts them. All are 0 if it does not."""

    total: int = 0
    prompt: int = 0
    thinking: int = 0


@dataclass(frozen=True, slots=True)
class Answer:
    text: str = ""
    """The model's words, without its thinking. They may quote a participant."""
    fault: Fault | None = None
    detail: str = ""
    """What is known of the fault. After a colon comes the endpoint's own text."""
    usage: Usage = Usage()
    seconds: float = 0

    @property
    def bare_detail(self) -> str:
        """Without the endpoint's own text, which may quote the prompt."""
        return self.detail.partition(":")[0]


def read_answer(status: int, body: str) -> Answer:
    try:
        data = json.loads(body)
    except _UNREADABLE:
        data = None
    if status != 200:
        return _error(status, data, body)
    try:
        choice = (data.get("choices") or [{}])[0]
        # OpenRouter has sent its status by the time that the model fails.
        if error := data.get("error") or choice.get("error"):
            code = error.get("code") if isinstance(error, dict) else None
            status = code if isinstance(code, int) and 400 <= code < 600 else 502
            answer = _error(status, error, json.dumps(error))
        else:
            answer = _completion(choice)
        return replace(answer, usage=_usage(data.get("usage") or {}))
    except _UNREADABLE:
        return Answer(fault=faults.NOT_A_COMPLETION, detail=f"HTTP 200: it begins {body[:40]!r}")


def without_thinking(content: str) -> str:
    """Some chat templates open the thought themselves, so that only its end is marked.

    >>> without_thinking('Or {"skill": "wait"}?</think> {"skill": "meet"}')
    '{"skill": "meet"}'
    >>> without_thinking('<think>Perhaps {"skill": "wait"}, or')
    ''
    """
    while not _is_json_object(content) and (closing := _CLOSING.search(content)):
        content = content[closing.end() :]
    if not _is_json_object(content) and (opening := _OPENING.search(content)):
        content = content[: opening.start()]
    return content.strip()


def _completion(choice: Any) -> Answer:
    ending = str(choice.get("finish_reason")).lower()
    message = (choice.get("message") or {}) if choice.get("finish_reason") else choice["message"]
    content, refusal = message.get("content"), message.get("refusal")
    if isinstance(content, list):  # Mistral's thinking is a part of another type.
        refusal = refusal or "".join(part.get("refusal") or "" for part in content)
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    content = content if isinstance(content, str) else ""
    text = without_thinking(content)
    if refusal or ending.startswith(("content_filter", "refusal", "safety", "prohibited")):
        detail = "it sent a refusal" if refusal else f"finish_reason {ending}"
        return Answer(str(refusal or text), faults.REFUSED, detail)
    if ending == "error":
        return Answer(text, faults.BROKEN, "finish_reason error")
    if ending in ("length", "model_length", "max_tokens") and not _is_json_object(text):
        return Answer(text, faults.CUT_OFF)
    # A server may take the whole reply for thought, and a model may forget to end its thought.
    thought = message.get("reasoning_content") or message.get("reasoning") or content
    if not text and isinstance(thought, str) and thought.rstrip("` \n").endswith("}"):
        text = thought
    return Answer(text, None if text else faults.EMPTY)


def _is_json_object(text: str) -> bool:
    """Whether it begins with a whole one. What follows may be blanks, up to the limit on tokens."""
    try:
        start = _BEGINS_AS_JSON.match(text)
        end = json.JSONDecoder(strict=False).raw_decode(text, start.end() - 1)[1] if start else 0
    except _UNREADABLE:
        return False
    return bool(start) and not _CLOSING.search(text, end)


def _error(status: int, data: Any, body: str) -> Answer:
    try:
        said = _message(data) if data else body
    except _UNREADABLE:
        said = ""
    # Not by the whole body, in which some servers quote the prompt or the reply.
    codes = re.findall(r'"(?:code|type|param|reason|quotaId)": *"([\w.-]{1,100})"', body)
    marks = re.findall(r'"flagged_input"|"failed_generation": *"(?:"|max completion tokens)', body)
    signs = " ".join([*codes[:20], *marks[:2], said])[:_DIAGNOSED_CHARACTERS]
    return Answer(fault=faults.diagnose(status, signs), detail=f"HTTP {status}: {said}".strip(": "))


def _message(error: Any) -> str:
    """The sentence in an error. Gemini wraps its errors in a list, and validators list theirs."""
    if isinstance(error, list):
        return "; ".join(map(_message, error[:5]))
    if not isinstance(error, dict):
        return str(error)
    if "msg" in error:
        return f"{'.'.join(map(str, error.get('loc') or ()))}: {error['msg']}"
    if raw := (error.get("metadata") or {}).get("raw"):  # The words of OpenRouter's provider.
        return _message(json.loads(raw) if isinstance(raw, str) and _is_json_object(raw) else raw)
    return _message(error.get("error") or error.get("message") or error.get("detail") or "")


def _usage(usage: Any) -> Usage:
    def count(fields: Any, name: str) -> int:
        return min(max(int((fields or {}).get(name) or 0), 0), _MOST_TOKENS)

    prompt = count(usage, "prompt_tokens")
    total = count(usage, "total_tokens") or prompt + count(usage, "completion_tokens")
    return Usage(total, prompt, count(usage.get("completion_tokens_details"), "reasoning_tokens"))
