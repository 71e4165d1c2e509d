"""A stored answer as the plain values that the participant meant, for screening and the export."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from teamcollab.studies.surveys.fields import COMMENT, Field
from teamcollab.studies.surveys.parts import as_text

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Cell:
    path: Path
    """The stored name, then each key within the answer. Numbers count entries, from 1."""
    names: tuple[str, ...]
    """The path to its field, which is the same for every entry."""
    value: Any
    """One value, or a list of those that were chosen."""
    field: Field | None

    @property
    def values(self) -> list[Any]:
        return self.value if isinstance(self.value, list) else [self.value]

    @property
    def labels(self) -> list[str] | None:
        """The words of each choice. SurveyJS may store what was typed for Other in its place."""
        if self.field is None or not (choices := self.field.choices):
            return None
        other = None if self.field.takes_more else choices.get("other")
        found = [(choices.get(as_text(value), other), value) for value in self.values]
        return [choice.text if choice else as_text(value) for choice, value in found]


def cells(fields: Mapping[str, Field], answers: Mapping[str, Any]) -> Iterator[Cell]:
    return _cells(fields, answers, (), ())


def _cells(
    fields: Mapping[str, Field], answers: Mapping[str, Any], above: Path, names: tuple[str, ...]
) -> Iterator[Cell]:
    for key, value in answers.items():
        field, path, own = fields.get(key), (*above, key), (*names, key)
        inner = field.inner if field else {}
        if field and not inner and (picks := _unwrapped(field, value)):
            chosen = [pick for pick, _ in picks]
            yield Cell(path, own, chosen if isinstance(value, list) else chosen[0], field)
            box = key + COMMENT
            for pick, comment in picks:
                if comment is not None:
                    yield Cell(
                        (*above, box, as_text(pick)), (*names, box), comment, fields.get(box)
                    )
        elif isinstance(value, dict):
            yield from _cells(inner, value, path, own)
        elif isinstance(value, list) and any(isinstance(entry, dict) for entry in value):
            for number, entry in enumerate(value, 1):
                if isinstance(entry, dict):
                    yield from _cells(inner, entry, (*path, number), own)
                elif entry is not None:
                    yield Cell((*path, number), own, entry, None)
        elif value is not None:
            yield Cell(path, own, value, field)


def _unwrapped(field: Field, answer: object) -> list[tuple[Any, Any]]:
    """Each choice with its comment, where SurveyJS stores it as {"value": ..., "comment": ...}."""
    key = str(field.part.get("valuePropertyName") or "value")
    picks = []
    for each in answer if isinstance(answer, list) else [answer]:
        if isinstance(each, dict) and not (key in each and each.keys() <= {key, "comment"}):
            return []
        picks.append((each[key], each.get("comment")) if isinstance(each, dict) else (each, None))
    return [] if answer is None else picks
