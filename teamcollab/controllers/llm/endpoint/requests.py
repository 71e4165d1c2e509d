"""The form of a request, which is adapted until the endpoint and its model can meet it."""

import json

from teamcollab.controllers.llm.endpoint import faults
from teamcollab.controllers.llm.endpoint.faults import Fault
from teamcollab.protocol import Json

_TOKEN_FIELDS = ("max_tokens", "max_completion_tokens")
_FORMATS = ("json_schema", "json_object", None)
_GROWTH = 10


class RequestForm:
    """It changes nothing that the user chose, and never goes back to a form that failed."""

    def __init__(
        self,
        model: str,
        temperature: float | None,
        max_tokens: int | None,
        token_cap: int | None,
        extra: Json,
    ) -> None:
        self._fixed = {"model": model, "temperature": temperature}
        self._extra = extra
        self._budget = None if extra.keys() & _TOKEN_FIELDS else max_tokens
        self._least, self._most = max_tokens or 0, token_cap or 0
        self._token_fields = list(_TOKEN_FIELDS)
        self._formats = [] if "response_format" in extra else list(_FORMATS)
        self._has_system_role = True

    def body(self, briefing: str, prompt: str, schema: Json) -> Json:
        kind = self._formats[0] if self._formats else None
        wanted: Json | None = {"type": kind} if kind else None
        if wanted and kind == "json_schema":
            wanted[kind] = {"name": "choice", "strict": True, "schema": schema}
        else:
            outline = json.dumps(_outline(schema), separators=(",", ":"))
            briefing += f"\n\nReply with nothing but JSON of this schema:\n{outline}"
        turns = [("system", briefing), ("user", prompt)]
        if not self._has_system_role:
            turns = [("user", f"{briefing}\n\n{prompt}")]
        body = self._fixed | {
            "messages": [{"role": role, "content": content} for role, content in turns],
            "response_format": wanted,
            self._token_fields[0]: self._budget,
        }
        return {key: value for key, value in (body | self._extra).items() if value is not None}

    def adapt(self, fault: Fault) -> str | None:
        """Change the form to avoid a fault, and say how. None if nothing is left to try."""
        budget, field = self._budget or 0, self._token_fields[0]
        if fault is faults.CUT_OFF and 0 < budget < self._most:
            self._budget = min(budget * _GROWTH, self._most)
            return f"raised {field} from {budget} to {self._budget}"
        if fault in (faults.TOO_LONG, faults.TOKEN_FIELD) and budget > self._least:
            self._budget = self._most = max(budget // 2, self._least)
            return f"lowered {field} from {budget} to {self._budget}"
        if fault is faults.TOKEN_FIELD and budget and self._token_fields[1:]:
            del self._token_fields[0]
            return f"sends {self._token_fields[0]} in place of {field}"
        if fault is faults.SYSTEM_ROLE and self._has_system_role:
            self._has_system_role = False
            return "sends the briefing in the user's message"
        # An endpoint that does not say what it dislikes most often dislikes the schema.
        if fault in (faults.FORMAT, faults.BAD_REQUEST) and self._formats[1:]:
            del self._formats[0]
            sent = (
                f"response_format {self._formats[0]}" if self._formats[0] else "no response_format"
            )
            return f"sends {sent}, with the schema in the briefing"
        return None


def _outline(schema: object) -> object:
    """Without the lists of skills, sentences and names, which the model is given anyway."""
    if not isinstance(schema, dict):
        return schema
    left_out = ("required", "additionalProperties", "enum")
    return {key: _outline(value) for key, value in schema.items() if key not in left_out}
