"""The options of `llm`, on every task."""

from typing import Any, Self

from pydantic import Field, model_validator

from teamcollab.controllers.llm.endpoint.connection import Endpoint
from teamcollab.protocol import Json, Settings
from teamcollab.protocol.scenario import Number
from teamcollab.protocol.user_input.settings import fold_keys


class ModelOptions(Settings):
    model: str = Field(default="", max_length=200)
    """By default, TEAMCOLLAB_LLM_MODEL."""
    endpoint: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_]{1,40}$")
    """NAME, to use TEAMCOLLAB_LLM_NAME_URL, _KEY and _MODEL."""
    instructions: str = Field(default="", max_length=3000)
    """Added to the briefing: a character, a strategy, an experimental manipulation."""
    manners: bool = False
    """Answer requests, orders and questions as the other strategies do, without the model."""
    max_calls: int = Field(default=150, ge=0, le=100_000)
    """For this robot in this session. After them it votes to finish, and helps when asked."""
    interval_s: Number = Field(default=2, ge=0, le=600)
    """The least time from a reply to the next call."""
    timeout_s: Number = Field(default=30, gt=0, le=600)
    temperature: Number | None = Field(default=None, ge=0, le=2)
    max_tokens: int | None = Field(default=400, ge=1)
    """For one reply, with any thinking. If you set it, it is raised only if you set token_cap."""
    token_cap: int | None = Field(default=8000, ge=1)
    """How far max_tokens is raised for a model that runs out of them. Null never raises it."""
    extra: Json = Field(default_factory=dict)
    """More fields for each request. They replace ours, and null removes one."""

    @model_validator(mode="before")
    @classmethod
    def _keeps_a_chosen_limit(cls, data: Any) -> Any:
        """Only here is a chosen limit told from the default, as seats write all options out."""
        if isinstance(data, dict) and "max_tokens" in (given := fold_keys(data)):
            return {"token_cap": None} | given
        return data

    @model_validator(mode="after")
    def _is_configured(self) -> Self:
        Endpoint(self.endpoint, self.timeout_s)
        return self
