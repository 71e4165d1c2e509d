"""A form's pictures, videos and sounds: in a file beside it, or embedded as Creator saves them."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree

from PIL import Image

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.files import read_capped
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.surveys import markup
from teamcollab.studies.surveys.parts import Part

PICTURES_PATH = "/pictures"
MAX_PICTURE_BYTES = 20_000_000
MAX_STUDY_PICTURE_BYTES = 200_000_000

_TYPES = {
    **{kind: f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp")},
    "jpg": "image/jpeg",
    "svg": "image/svg+xml",
    "mp4": "video/mp4",
    "webm": "video/webm",
    "mp3": "audio/mpeg",
    "ogg": "audio/ogg",
    "wav": "audio/wav",
}
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_SAVE_AS = f"save it as one of {', '.join(_TYPES)}"


@dataclass(frozen=True)
class Picture:
    """Or a video, or a sound."""

    content: bytes = field(repr=False)
    suffix: str

    @property
    def media_type(self) -> str:
        return _TYPES[self.suffix]

    @cached_property
    def name(self) -> str:
        """Only someone who was shown the form knows it, and it gives no file's name away."""
        return f"{hashlib.sha256(self.content).hexdigest()}.{self.suffix}"


def is_embedded(link: str) -> bool:
    return link.lstrip()[:5].lower() == "data:"


def relink(form: Part, change: Callable[[Part, str, str], str]) -> None:
    """Replace each link in the form by `change(part, key, link)`."""
    for part in form.walk():
        for key, property, value in list(part.entries()):
            if property.type not in ("file", "html"):
                continue

            def changed(link: str, part: Part = part, key: str = key) -> str:
                return change(part, key, link) if link.strip() else link

            texts = dict(value) if isinstance(value, dict) else {"": value}
            for locale, text in texts.items():
                if isinstance(text, str):
                    is_html = property.type == "html"
                    texts[locale] = markup.rewritten(text, changed) if is_html else changed(text)
            part.json[key] = texts if isinstance(value, dict) else texts[""]


def read_picture(link: str, folders: Sequence[Path]) -> Picture:
    """A file is found from the first of `folders`, and must lie within one of them."""
    picture = _embedded(link) if is_embedded(link) else _file(link.strip(), folders)
    shown = "the embedded picture" if is_embedded(link) else quote(link)
    if len(picture.content) > MAX_PICTURE_BYTES:
        raise InputError(f"{shown} is over {MAX_PICTURE_BYTES:,} bytes; make it smaller")
    if not _is_whole(picture):
        raise InputError(f"{shown} is damaged, or is no {picture.suffix} file; save it again")
    return picture


def _embedded(link: str) -> Picture:
    header, _, data = link.strip().partition(",")
    media_type = header[5:].partition(";")[0].lower().replace("/jpg", "/jpeg")
    suffix = next((each for each, known in _TYPES.items() if known == media_type), None)
    if suffix is None:
        raise InputError(f"not every browser shows {quote(media_type)}; {_SAVE_AS}")
    content = unquote_to_bytes(data)
    try:
        is_base64 = header.lower().endswith(";base64")
        return Picture(base64.b64decode(content + b"==") if is_base64 else content, suffix)
    except ValueError:
        return Picture(b"", suffix)


def _file(link: str, folders: Sequence[Path]) -> Picture:
    beside = "put the file beside the survey, and give its name"
    names = [link.replace("\\", "/"), unquote(link)]
    try:
        paths = [(folders[0] / name).resolve() for name in names]
        path = next((each for each in paths if each.is_file()), paths[0])
    except (OSError, ValueError, RuntimeError):
        raise InputError(f"{quote(link)} is no file's name; {beside}") from None
    is_inside = any(path.is_relative_to(folder.resolve()) for folder in folders)
    if re.match(r"(?i)[a-z]+:|[/\\]", link) or not is_inside:
        raise InputError(f"{quote(link)} is not within the study's folder; {beside}")
    if not path.is_file():
        others = sorted(_pictures_in(path.parent))
        hint = did_you_mean(path.name, others) if others else beside
        raise InputError(f"there is no file {quote(link)}: {hint}")
    if (suffix := path.suffix[1:].lower()) not in _TYPES:
        raise InputError(f"not every browser shows {quote(link)}; {_SAVE_AS}")
    return Picture(read_capped(path, MAX_PICTURE_BYTES), suffix)


def _pictures_in(folder: Path) -> Iterator[str]:
    return (each.name for each in folder.glob("*.*") if each.suffix[1:].lower() in _TYPES)


def _is_whole(picture: Picture) -> bool:
    try:
        if picture.suffix == "svg":
            return ElementTree.fromstring(picture.content).tag == "{http://www.w3.org/2000/svg}svg"
        if picture.media_type.startswith("image/") and picture.suffix != "avif":
            Image.open(BytesIO(picture.content), formats=_FORMATS).verify()
            return True
    except (OSError, SyntaxError, ValueError, LookupError, Image.DecompressionBombError):
        return False
    # A web page or a Git LFS pointer that was saved in a video's place is all text.
    return not picture.content[:1000].isascii() or b"\0" in picture.content[:1000]
