"""What can go wrong with a call, how providers report it, and what a researcher can do about it."""

import re
from dataclasses import dataclass
from typing import Literal

Trouble = Literal["timeouts", "rate_limits", "failures", "rejections", "refusals", "nonsense"]
"""Each is counted as `llm_NAME`. A rejection is final, unless the request can be changed."""


@dataclass(frozen=True, slots=True)
class Fault:
    trouble: Trouble
    cause: str
    remedy: str
    """`{URL}`, `{KEY}` and `{MODEL}` stand for the names of the endpoint's variables."""


UNREACHABLE = Fault("failures", "the endpoint cannot be reached", "Start it, or correct {URL}")
NO_PROXY_SERVER = Fault(
    "failures",
    "the proxy does not pass the call on",
    "Correct HTTPS_PROXY or HTTP_PROXY, or add the endpoint's host to NO_PROXY",
)
PROXY_SIGN_IN = Fault(
    "rejections",
    "the proxy wants a sign-in",
    "Write HTTPS_PROXY or HTTP_PROXY as http://USER:PASSWORD@HOST:PORT",
)
CERTIFICATE = Fault(
    "rejections",
    "the endpoint's certificate is not trusted",
    "Set SSL_CERT_FILE to a file that has its authority's certificate",
)
TIMEOUT = Fault(
    "timeouts", "the model is too slow", "Raise the option timeout_s, or choose a faster model"
)
RATE_LIMIT = Fault(
    "rate_limits",
    "the provider limits the rate of calls",
    "Raise the option interval_s, play fewer sessions at once, or ask for a higher limit",
)
BROKEN = Fault("failures", "the endpoint failed", "Look at its log or status page, and try later")
NOT_A_COMPLETION = Fault(
    "failures",
    "the answer is not a chat completion",
    "Set {URL} to the address of the OpenAI-compatible API, which often ends in /v1",
)
WRONG_KEY = Fault("rejections", "the key was not accepted", "Set {KEY} to a key for this model")
NO_CREDIT = Fault(
    "rejections",
    "the account has used up its credit or quota",
    "Add credit, or raise the quota, with the provider",
)
WRONG_MODEL = Fault(
    "rejections",
    "the endpoint has no such model",
    "Set {MODEL}, or the option model, to a name that the endpoint lists",
)
WRONG_ADDRESS = Fault(
    "rejections",
    "there is no chat-completions API at that address",
    "Correct {URL}, which often ends in /v1. Redirects are not followed",
)
TOO_LONG = Fault(
    "rejections",
    "the request is too large for the model",
    "Give the model a context of 8,192 tokens or more, or lower the option max_tokens",
)
TOKEN_FIELD = Fault(
    "rejections",
    "the limit on tokens was not accepted",
    "Take it out of the option extra, or change the option max_tokens",
)
TEMPERATURE = Fault(
    "rejections",
    "the model does not accept this temperature",
    "Leave the option temperature out, or choose a model that allows it",
)
FORMAT = Fault(
    "rejections",
    "the response_format was not accepted",
    "Take response_format out of the option extra",
)
SYSTEM_ROLE = Fault("rejections", "the model takes no system message", "Choose another model")
BAD_REQUEST = Fault(
    "rejections",
    "the endpoint rejects the request",
    "Check the model's name, and any fields in the option extra",
)
REFUSED = Fault(
    "refusals",
    "the model or its content filter refused",
    "Reword the option instructions or the scenario's words, or relax the provider's filter",
)
CUT_OFF = Fault(
    "nonsense",
    "the model ran out of tokens before it had answered",
    "Raise the option token_cap, or have it think less, as by extra: {{reasoning_effort: low}}",
)
EMPTY = Fault(
    "nonsense",
    "the model answered nothing",
    "Check that it is a chat model, with a context of 8,192 tokens or more",
)
UNUSABLE = Fault(
    "nonsense",
    "the model's reply was not of the form that it was asked for",
    "Choose a larger model, or an endpoint that supports response_format json_schema",
)

# Providers agree on little but their words, so those come before the status. The first match wins.
_SIGNS = [
    (NO_CREDIT, r"insufficient[_ ](quota|balance|credits)|credit balance|billing_hard|PerDay"),
    (REFUSED, r"content_filter|content_policy|ResponsibleAI|invalid_prompt|flagged_input"),
    (CUT_OFF, r'output limit was reached|"failed_generation":'),
    (WRONG_KEY, r"api[_ ]key[_ ](not valid|invalid|expired)|(invalid|incorrect|valid) api[_ ]key"),
    (
        WRONG_MODEL,
        r"model_not_found|DeploymentNotFound|(invalid|not a valid|unknown|provide a) model"
        r"|\bmodels?\b.{0,120}(not found|not exist|is required|decommissioned)",
    ),
]
_SIGNS_OF_A_WRONG_REQUEST = [
    (
        TOO_LONG,
        r"context[_ ](length|size|window)|(request|prompt|tokens)\W+(is )?too (large|long)",
    ),
    (TOKEN_FIELD, r"max_(completion_)?tokens"),
    (TEMPERATURE, r"temperature"),
    (SYSTEM_ROLE, r"system (role|message)|role.{0,40}'system'|developer instruction"),
    (FORMAT, r"response.?format|json.?(schema|object|mode|output|validate)|schema|grammar"),
]
_BY_STATUS = {
    401: WRONG_KEY,
    402: NO_CREDIT,
    403: WRONG_KEY,
    404: WRONG_ADDRESS,
    405: WRONG_ADDRESS,
    407: PROXY_SIGN_IN,
    408: TIMEOUT,
    409: BROKEN,
    413: TOO_LONG,
    429: RATE_LIMIT,
}


def diagnose(status: int, text: str) -> Fault:
    """
    >>> diagnose(429, '{"error": {"code": "insufficient_quota"}}') is NO_CREDIT
    True
    >>> diagnose(429, "Rate limit reached: too many tokens a minute") is RATE_LIMIT
    True
    """
    if status == 429:
        signs = _SIGNS[:1]
    elif status in _BY_STATUS:
        signs = _SIGNS
    elif status < 500:
        signs = _SIGNS + _SIGNS_OF_A_WRONG_REQUEST
    else:  # Local servers answer a request that they cannot meet with 500.
        signs = _SIGNS_OF_A_WRONG_REQUEST if status == 500 else []
    if status < 400:
        return WRONG_ADDRESS
    found = (fault for fault, sign in signs if re.search(sign, text, re.IGNORECASE))
    return next(found, _BY_STATUS.get(status, BAD_REQUEST if status < 500 else BROKEN))
