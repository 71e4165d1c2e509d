"""Scripts for the endpoint that behave as providers do, by their manuals and their users' reports.

Each model, once it is asked in a way that its provider accepts, replies with `REPLY`.
"""

import json

REPLY = '{"reason": "Nothing is left.", "skill": "finish", "say": []}'
THOUGHT = 'I could reply {"skill": "meet"}, as {A} might. But is anything left? Hmm.'
THINKING_TOKENS = 1500


def completion(content, finish="stop", thinking=0, **fields):
    message = {"role": "assistant", "content": content, **fields}
    usage = {"prompt_tokens": 2000, "completion_tokens": 30 + thinking}
    usage |= {
        "total_tokens": sum(usage.values()),
        "completion_tokens_details": {"reasoning_tokens": thinking},
    }
    choice = {"index": 0, "message": message, "finish_reason": finish}
    return sent(200, {"object": "chat.completion", "choices": [choice], "usage": usage})


def sent(status, body):
    return status, {"Content-Type": "application/json"}, json.dumps(body)


def error(status, message, **fields):
    return sent(status, {"error": {"message": message, "type": "invalid_request_error"} | fields})


def google_error(code, message, **fields):
    return sent(code, [{"error": {"code": code, "message": message} | fields}])


def runs_out(request):
    body = request.body
    return (body.get("max_completion_tokens") or body.get("max_tokens") or 10**6) < THINKING_TOKENS


def openai(request):
    """It holds a strict schema to the documented subset and limits."""
    if request.format == "json_schema":
        enums = []
        for node in _nodes(request.body["response_format"]["json_schema"]["schema"]):
            enums.append(len(node.get("enum", ())))
            is_closed = node.get("additionalProperties") is False
            if "properties" in node and not (
                is_closed and node["required"] == [*node["properties"]]
            ):
                return error(400, "Invalid schema for response_format", param="response_format")
        if sum(enums) > 1000:
            return error(400, "Invalid schema: Expected at most 1000 enum values in total")
    return completion(REPLY, refusal=None)


def _nodes(node):
    yield node
    for child in (*node.get("properties", {}).values(), *filter(None, [node.get("items")])):
        yield from _nodes(child)


def openai_fine_tuned(request):
    if "maxLength" in json.dumps(request.body.get("response_format")):
        cause = "Invalid schema for response_format 'choice': 'maxLength' is not permitted."
        return error(400, cause, param="response_format")
    return openai(request)


def openai_reasoning(request):
    if "max_tokens" in request.body:
        cause = (
            "Unsupported parameter: 'max_tokens' is not supported with this model. "
            "Use 'max_completion_tokens' instead."
        )
        return error(400, cause, param="max_tokens", code="unsupported_parameter")
    if (temperature := request.body.get("temperature", 1)) != 1:
        cause = f"Unsupported value: 'temperature' does not support {temperature} with this model."
        return error(400, cause, param="temperature", code="unsupported_value")
    if runs_out(request):
        return completion("", "length", thinking=400)
    return completion(REPLY, thinking=THINKING_TOKENS)


def anthropic(request):
    """It ignores response_format."""
    return completion(f"I have looked at {{everything}}.\n\n```json\n{REPLY}\n```\nGood luck!")


def gemini(request):
    """It does not say which argument, and a message that is all thought has no content."""
    if request.format == "json_schema":
        return google_error(400, "Request contains an invalid argument.", status="INVALID_ARGUMENT")
    if runs_out(request):
        return sent(
            200, {"choices": [{"finish_reason": "length", "message": {"role": "assistant"}}]}
        )
    return completion(REPLY)


def gemma(request):
    if request.body["messages"][0]["role"] == "system":
        return google_error(400, "Developer instruction is not enabled for models/gemma-3-27b-it")
    if request.format:
        return google_error(400, "JSON mode is not enabled for models/gemma-3-27b-it")
    return anthropic(request)


def deepseek(request):
    if request.format == "json_schema":
        return error(400, "This response_format type is unavailable now")
    if request.format and "json" not in (request.briefing + request.prompt).lower():
        return error(400, "Prompt must contain the word 'json' in some form")
    if runs_out(request):
        return completion("", "length", reasoning_content=THOUGHT)
    return completion(REPLY, reasoning_content=THOUGHT)


def openrouter(request):
    """Its provider's error comes with status 200."""
    if request.format == "json_schema":
        raw = json.dumps({"error": {"message": "json_schema is not supported"}})
        fault = {"code": 400, "message": "Provider returned error", "metadata": {"raw": raw}}
        return sent(200, {"error": fault})
    return 200, {}, "\n   \n" + completion(REPLY, reasoning=THOUGHT)[2]


def groq(request):
    if request.format == "json_schema":
        cause = "This model does not support response format `json_schema`."
        return error(400, cause, param="response_format")
    if runs_out(request):
        cut = "max completion tokens reached before generating a valid document"
        cause = "Failed to generate JSON. See 'failed_generation' for more details."
        return error(400, cause, code="json_validate_failed", failed_generation=cut)
    return completion(REPLY, reasoning=THOUGHT)


def mistral(request):
    if "max_completion_tokens" in request.body:
        loc = ["body", "max_completion_tokens"]
        detail = {"type": "extra_forbidden", "loc": loc, "msg": "Extra inputs are not permitted"}
        return sent(422, {"object": "error", "message": {"detail": [detail]}})
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": THOUGHT}]}]
    if runs_out(request):
        return completion(parts, "length")
    return completion([*parts, {"type": "text", "text": REPLY}])


def vllm(request):
    """Its context is 4,096 tokens, and the chat template has opened the thought."""
    if request.body["max_tokens"] > 2096:
        cause = "'max_tokens' is too large. This model's maximum context length is 4096 tokens."
        return sent(400, {"object": "error", "message": cause, "type": "BadRequestError"})
    if runs_out(request):
        return completion(THOUGHT, "length")
    return completion(f"{THOUGHT}\n</think>\n\n{REPLY}")


def vllm_with_a_reasoning_parser(request):
    """Held to the schema, the model never closes a thought, so all its reply is taken for one."""
    return completion(None, reasoning_content=REPLY)


def ollama(request):
    if runs_out(request):
        return completion(f"<think>\n{THOUGHT}", "length")
    return completion(f"<think>\n{THOUGHT}\n</think>\n\n```json\n{REPLY}\n```")


def llama_cpp(request):
    """The model forgets to close its thought."""
    return completion(f"<think>\n{THOUGHT}\n\n{REPLY}")


def azure_filter(request):
    cause = "The response was filtered due to the prompt triggering Azure OpenAI's policy."
    inner = {"code": "ResponsibleAIPolicyViolation"}
    return error(400, cause, param="prompt", code="content_filter", innererror=inner)
