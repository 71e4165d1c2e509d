"""A form as a tree of parts, read by SurveyJS's own description of itself.

`library.json` is that description, written by `web/scripts/describe-surveyjs.mjs`. Reading never
fails, since a form that is frozen with its data must stay readable: `faults` finds what is wrong.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from teamcollab.protocol import Json
from teamcollab.protocol.user_input.settings import quote

LIBRARY = json.loads(Path(__file__).with_name("library.json").read_text(encoding="utf-8"))

UNUSED = (
    *("completedHtml", "completedHtmlOnCondition", "completedBeforeHtml", "loadingHtml"),
    *("navigateToUrl", "navigateToUrlOnCondition", "cookieName"),
)
"""The study goes on to its next step where a form on its own would use these."""


@dataclass(frozen=True)
class Property:
    name: str
    type: str
    alias: str | None = None
    holds: str | None = None
    """The class of the parts that it holds."""
    suffix: str = ""
    """What turns such a part's `type` into its class, as `regex` into `regexvalidator`."""
    is_list: bool = False
    is_localized: bool = False
    is_required: bool = False
    choices: list[str] | None = None


@cache
def lineage(kind: str) -> tuple[str, ...]:
    """A class and its ancestors.

    >>> lineage("page")
    ('page', 'panel', 'panelbase')
    """
    if kind not in LIBRARY["classes"]:
        return ()
    return (kind, *lineage(str(LIBRARY["classes"][kind]["parent"]).lower()))


@cache
def _properties(*kinds: str) -> Mapping[str, Property]:
    """By name and by alias. Of several classes, the first prevails."""
    found: dict[str, Property] = {}
    for kind in reversed([ancestor for each in kinds for ancestor in lineage(each)]):
        for name, facts in LIBRARY["classes"][kind]["properties"].items():
            found[name] = Property(name, **facts)
    return {each.alias: each for each in found.values() if each.alias} | found


def as_text(value: object) -> str:
    """As JavaScript spells a value, for instance when it makes a key of it.

    >>> as_text(2.0), as_text(True), as_text("2.0")
    ('2', 'true', '2.0')
    """
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class Part:
    """The form itself, or a page, question, choice, column, validator or trigger in it."""

    def __init__(
        self, json: Json, kind: str = "survey", parent: "Part | None" = None, key: str = ""
    ) -> None:
        self.json = json
        self.kind = kind
        self.parent = parent
        self.key = key
        """Its place in its parent, as in `choices.2`."""
        self.locale: str = parent.locale if parent else str(json.get("locale") or "")

    @cached_property
    def type(self) -> str:
        """The type of question that it asks, which differs from `kind` for a column or an item."""
        if self.kind == "multipletextitem":
            return "text"
        if self.kind != "matrixdropdowncolumn" or self.parent is None:
            return self.kind
        own = str(self.json.get("cellType") or "default").lower()
        return str(self.parent.get("cellType") or "dropdown").lower() if own == "default" else own

    @cached_property
    def properties(self) -> Mapping[str, Property]:
        is_column = self.kind == "matrixdropdowncolumn"
        return _properties(self.kind, self.type) if is_column else _properties(self.kind)

    @property
    def name(self) -> str:
        return str(self.json.get("name") or "").strip()

    def is_a(self, *kinds: str) -> bool:
        return any(kind in kinds for kind in (*lineage(self.kind), *lineage(self.type)))

    def entries(self) -> Iterator[tuple[str, Property, Any]]:
        """Each key that has an effect, as written, with its property and its value."""
        for key, value in self.json.items():
            if value is not None and key in self.properties and key not in UNUSED:
                yield key, self.properties[key], value

    def get(self, name: str) -> Any:
        """A property's value, under its name or its alias."""
        alias = self.properties[name].alias if name in self.properties else None
        return self.json.get(name, self.json.get(alias) if alias else None)

    def is_on(self, name: str, default: bool = False) -> bool:
        value = self.get(name)
        return default if value is None else bool(value) and str(value).lower() != "false"

    def number(self, name: str) -> float | None:
        try:
            return float(self.get(name))
        except (TypeError, ValueError, OverflowError):
            return None

    def words(self, name: str) -> str | None:
        """A text, in the form's own language if it has several."""
        text = self.get(name)
        if isinstance(text, dict):
            preferred = (self.locale, self.locale.partition("-")[0], "default", "en", *text)
            text = next((text[each] for each in preferred if text.get(each)), None)
        return None if text in (None, "") else as_text(text)

    def children(self, *names: str) -> list["Part"]:
        return [part for name, part in self._children if name in names]

    def walk(self) -> Iterator["Part"]:
        yield self
        for _, child in self._children:
            yield from child.walk()

    def ancestors(self) -> Iterator["Part"]:
        if self.parent:
            yield self.parent
            yield from self.parent.ancestors()

    def place(self, key: str = "") -> str:
        """For a message, as in `question 'uses': choices.2.imageLink`."""
        if self.name and self.kind != "page" and self.key.startswith(_ELEMENT_KEYS):
            return f"question {quote(self.name)}" + (f": {key}" if key else "")
        path = f"{self.key}.{key}".strip(".")
        return self.parent.place(path) if self.parent else path

    @cached_property
    def _children(self) -> list[tuple[str, "Part"]]:
        found = []
        for key, holder, value in self.entries():
            if holder.holds not in LIBRARY["classes"]:
                continue
            is_list = isinstance(value, list)
            for index, each in enumerate(value if is_list else [value]):
                if "itemvalue" in lineage(holder.holds) and not isinstance(each, dict):
                    each = {"value": each}
                if isinstance(each, dict):
                    place = f"{key}.{index}" if is_list else key
                    found.append((holder.name, Part(each, self._kind(holder, each), self, place)))
        return found

    def _kind(self, holder: Property, child: Json) -> str:
        if holder.holds == "masksettings":
            return f"{str(self.get('maskType')).lower()}mask"
        if holder.holds == "question" or holder.suffix:
            return str(child.get("type") or "").lower().removesuffix(holder.suffix) + holder.suffix
        return holder.holds or ""


_ELEMENT_KEYS = ("elements", "questions", "templateElements", "detailElements")
