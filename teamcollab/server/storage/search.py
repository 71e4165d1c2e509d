"""Finding sessions by the words that the console shows for them."""

import json
import re
from collections.abc import Callable

from teamcollab.server.payloads.http import SessionInfo

_HOLDERS = {
    "human": "human person",
    "remote": "remote program",
    "controller": "controller",
    "wizard": "wizard",
}
_SPACED_PAIR = re.compile(r"\s*=\s*|:\s+|(?:(?<=\bgroup)|(?<=\bround)|(?<=\bseed))\s+(?=\d)")


def search_text(info: SessionInfo) -> str:
    status = "broke up" if info.broke_up else info.status
    words = [info.id, f"{info.created_at:%Y-%m-%d}", status, info.scenario]
    pairs: dict[str, object] = {"seed": info.seed, "robots": len(info.seats), **info.settings}
    pairs["task"] = info.task
    words += info.profile_names.values()
    if result := info.result:
        pairs |= {name: round(value, 2) for name, value in result.measures.items()}
        pairs |= {"quality": round(result.quality, 2), "ended_by": result.ended_by}
    for seat in info.seats:
        words += [seat.role or "", seat.label or ""]
        words += (f"{_HOLDERS[each.kind]} {each.controller or ''}" for each in seat.holders)
    if study := info.study:
        words += ["preview" * study.preview, "tutorial" * study.tutorial, study.group_id or ""]
        pairs |= {"study": study.name, "group": study.group, "round": study.round}
        pairs["condition"] = study.condition
    words += (f"{key}={_written(value)}" for key, value in pairs.items() if value is not None)
    words += (f"{key}=null" for key, value in info.settings.items() if value is None)
    return f" {' '.join(words)} ".casefold()


def matcher(query: str) -> Callable[[str], bool]:
    """Every word must occur. A `key=value` must be whole, so that group 1 is not group 12."""
    terms = [term.strip(",") for term in _SPACED_PAIR.sub("=", query.casefold()).split()]
    wanted = [f" {term} " if re.fullmatch(r".+=.*\d", term) else term for term in terms]
    return lambda text: all(term in text for term in wanted)


def _written(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
