"""Reading a survey's file and its pictures, within limits."""

import json
import math
import re
from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from teamcollab.protocol import InputError, Json
from teamcollab.protocol.user_input.files import read_capped
from teamcollab.protocol.user_input.json_files import parse_json
from teamcollab.protocol.user_input.settings import did_you_mean, quote, storable
from teamcollab.protocol.user_input.yaml_files import MAX_DEPTH, MAX_FILE_BYTES
from teamcollab.studies.surveys.faults import form_faults
from teamcollab.studies.surveys.links import check_link, is_remote
from teamcollab.studies.surveys.parts import Part
from teamcollab.studies.surveys.pictures import (
    MAX_PICTURE_BYTES,
    MAX_STUDY_PICTURE_BYTES,
    Picture,
    is_embedded,
    read_picture,
    relink,
)

_SHIPPED_FOLDER = Path(__file__).parents[1] / "questionnaires"
SHIPPED = tuple(sorted(path.stem for path in _SHIPPED_FOLDER.glob("*.json")))

_EMBEDDED = re.compile(rb";base64,[\w+/=\\]*")


@dataclass
class SurveyFile:
    json: Json
    pictures: dict[str, Picture] = field(default_factory=dict)
    """By the link that the form gives."""
    fault: str | None = None
    """The first thing in it that would not work, with the file and the key."""

    @property
    def files(self) -> dict[str, str]:
        """The served name of each picture that is not embedded."""
        return {link: each.name for link, each in self.pictures.items() if not is_embedded(link)}


def read_survey(reference: str, folder: Path, hosts: Collection[str] = ()) -> SurveyFile:
    """A shipped questionnaire by name, or a file as seen from `folder`. It may link to `hosts`."""
    path = folder / reference
    if reference.lower() in SHIPPED:
        path = _SHIPPED_FOLDER / f"{reference.lower()}.json"
    elif not path.suffix:
        hint = did_you_mean(reference.lower(), list(SHIPPED))
        raise InputError(f"no questionnaire is called {quote(reference)}: {hint} (or FILE.json)")
    survey = SurveyFile(_read_json(path))
    faults = [next(form_faults(Part(survey.json)), None)]
    reached: set[str] = set()

    def read(key: str, link: str) -> None:
        if "{" in link and not is_embedded(link):
            raise InputError(f"{quote(link)} depends on an answer; show each by a visibleIf")
        if is_remote(link):
            # Only one fault is told, and a host that is down takes long to find so.
            if link not in reached and not any(faults):
                check_link(link, hosts)
                reached.add(link)
            return
        if link not in survey.pictures:
            check_total([*survey.pictures.values()])
            survey.pictures[link] = read_picture(link, (path.parent, folder))
        if key != "html" and survey.pictures[link].media_type.startswith("audio/"):
            raise InputError(f'{quote(link)} is a sound; play it by <audio controls src="FILE">')

    def note(part: Part, key: str, link: str) -> str:
        try:
            read(key, link)
        except InputError as error:
            faults.append(f"{part.place(key)}: {error}")
        return link

    relink(Part(deepcopy(survey.json)), note)
    survey.fault = next((f"{path.name}: {fault}" for fault in faults if fault), None)
    return survey


def check_total(pictures: list[Picture]) -> None:
    if sum(len(each.content) for each in pictures) > MAX_STUDY_PICTURE_BYTES:
        raise InputError(
            f"the pictures come to over {MAX_STUDY_PICTURE_BYTES:,} bytes; shrink some"
        )


def _read_json(path: Path) -> Json:
    content = read_capped(path, MAX_PICTURE_BYTES)
    if len(content) > MAX_PICTURE_BYTES or len(_EMBEDDED.sub(b"", content)) > MAX_FILE_BYTES:
        raise InputError(
            f"{path.name}: larger than the limit of {MAX_FILE_BYTES:,} bytes, "
            f"or {MAX_PICTURE_BYTES:,} with embedded pictures; shorten it"
        )
    survey = parse_json(content, path.name)
    if not isinstance(survey, dict):
        raise InputError(f'{path.name}: expected a SurveyJS form, like {{"elements": [...]}}')
    _check_storable(survey, path.name, ())
    return survey


def _check_storable(value: object, file: str, keys: tuple[object, ...]) -> None:
    if len(keys) >= MAX_DEPTH:
        raise InputError(f"{file}: nested more than {MAX_DEPTH} levels deep; flatten it")
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_storable(key, file, keys)
            _check_storable(inner, file, (*keys, key))
    elif (isinstance(value, float) and not math.isfinite(value)) or (
        isinstance(value, str) and storable(value) != value
    ):
        where = ".".join(map(str, keys))
        raise InputError(
            f"{file}: {where}: {json.dumps(value)[:60]} is no finite number or whole text"
        )
