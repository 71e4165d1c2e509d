"""A form as the server holds it while a study runs."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cached_property

from teamcollab.protocol import InputError, Json
from teamcollab.studies.surveys.faults import names_in
from teamcollab.studies.surveys.fields import COMMENT, TOTAL, Field, asked_in, fields_of, stored_as
from teamcollab.studies.surveys.parts import Part
from teamcollab.studies.surveys.pictures import PICTURES_PATH, is_embedded, read_picture, relink

PLACE = "{place}"
"""Stored beside the answers: where the page is in the form. No question can have this name."""

_PLAIN_KINDS = (
    *("survey", "page", "panel", "html", "text", "comment", "boolean", "rating", "ratingitem"),
    *("radiogroup", "dropdown", "checkbox", "choiceitem", "checkboxitem"),
)
_PLAIN_KEYS = (
    *("pages", "elements", "name", "isRequired", "choices", "value", "inputType", "min", "max"),
    *("rateMin", "rateMax", "rateValues", "displayMode", "locale"),
)


class Form:
    """`files` has the served name of each picture file, by the link that the form gives."""

    def __init__(self, json: Json, files: Mapping[str, str]) -> None:
        self.root = Part(json)
        self._files = files

    @cached_property
    def fields(self) -> dict[str, Field]:
        return fields_of(self.root)

    @cached_property
    def questions(self) -> list[Part]:
        return list(asked_in(self.root))

    @property
    def conditions(self) -> list[str]:
        entries = (entry for part in self.root.walk() for entry in part.entries())
        return [str(value) for _, property, value in entries if property.type == "condition"]

    @cached_property
    def shown(self) -> Json:
        """For the page, with each picture at the address from which it is served."""
        form = Part(deepcopy(self.root.json))
        relink(form, self._address)
        return form.json

    def stores(self, name: str) -> bool:
        """It errs towards yes, as a refusal would lose an answer."""
        stem = name.removesuffix(COMMENT).removesuffix(TOTAL)
        return name == PLACE or not self._names.isdisjoint({name.casefold(), stem.casefold()})

    def unanswered(self, answers: Mapping[str, object]) -> list[str]:
        """Required questions with no answer. In a form with any logic, only the page judges."""
        required = [each for each in self.questions if self._is_plain and each.is_on("isRequired")]
        return [name for name in map(stored_as, required) if name not in answers]

    @cached_property
    def _names(self) -> set[str]:
        return names_in(self.root)

    @cached_property
    def _is_plain(self) -> bool:
        """By an allow-list, so that no feature of SurveyJS can be forgotten."""
        for part in self.root.walk():
            keys = {each.name for _, each, _ in part.entries() if not each.is_localized}
            has_lost_questions = "elements" in keys and ("pages" in keys or part.is_a("itemvalue"))
            if part.kind not in _PLAIN_KINDS or keys.difference(_PLAIN_KEYS) or has_lost_questions:
                return False
        return True

    def _address(self, part: Part, key: str, link: str) -> str:
        name = self._files.get(link)
        if is_embedded(link):
            with suppress(InputError):
                name = read_picture(link, ()).name
        if name is None:
            return link
        if part.kind in ("image", "imageitemvalue") and name.endswith((".mp4", ".webm")):
            (part if part.kind == "image" else part.parent or part).json["contentMode"] = "video"
        return f"..{PICTURES_PATH}/{name}"  # From /study/NAME, which may lie under a proxy's path.
