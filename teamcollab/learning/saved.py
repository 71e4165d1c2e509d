"""Policies on disk: plain JSON with a version, so that loading one runs no code."""

from pathlib import Path
from secrets import token_hex
from typing import Literal, TypeVar
from zipfile import is_zipfile

from teamcollab.protocol import InputError, Settings
from teamcollab.protocol.user_input.files import read_capped
from teamcollab.protocol.user_input.json_files import parse_json

FORMAT = 1
MAX_FILE_BYTES = 50_000_000


class Saved(Settings):
    format: Literal[1] = 1


SavedT = TypeVar("SavedT", bound=Saved)


def read_limited(path: Path, limit: int) -> str:
    content = read_capped(path, limit)
    if len(content) > limit:
        raise InputError(f"{path.name}: larger than the limit of {limit:,} bytes")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path.name}: not UTF-8 text; save it as that") from None


def read_saved(path: Path, model: type[SavedT]) -> SavedT:
    if is_zipfile(path):
        raise InputError(
            f"{path.name}: a zip file, such as demonstrations or a library's own checkpoint; "
            "a policy comes from `teamcollab clone` or save_policy"
        )
    text = read_limited(path, MAX_FILE_BYTES)
    if text.startswith('{"format"') and text.count("{") > text.count("}"):
        raise InputError(f"{path.name}: cut short, before its closing bracket; copy it again")
    return parse_saved(text, model, path.name, "a saved policy")


def parse_saved(content: str | bytes, model: type[SavedT], name: str, what: str) -> SavedT:
    data = parse_json(content, f"{name}: not {what}")
    version = data.get("format") if isinstance(data, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{name}: not {what}: it states no format")
    if version > FORMAT:
        raise InputError(f"{name}: format {version} is newer than this TeamCollab reads")
    return model.checked(data, name)


def require_suffix(path: Path, suffix: str) -> None:
    if path.suffix.lower() != suffix:
        raise InputError(f"{path.name}: end the name in {suffix}, by which --team knows the file")


def write_saved(path: Path, saved: Saved, suffix: str) -> None:
    require_suffix(path, suffix)
    text = saved.model_dump_json() + "\n"
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"{path.name}: would pass the limit of {MAX_FILE_BYTES:,} bytes")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A pool of partners may read the folder at any moment, and must find no half of a file.
        draft = path.with_name(f".{token_hex(8)}.draft")
        try:
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
