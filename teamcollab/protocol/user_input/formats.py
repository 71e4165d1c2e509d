"""The `format` key of the files that people keep."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator


def _not_newer(value: Any) -> Any:
    value = int(value) if isinstance(value, str) and value.strip().isdecimal() else value
    if isinstance(value, int) and value > 1:
        raise ValueError(f"version {value} is newer than this TeamCollab reads; upgrade it")
    return value


FirstFormat = Annotated[Literal[1], BeforeValidator(_not_newer)]
