"""Testing an event's fields against a probe's `where`."""

from collections.abc import Mapping

from teamcollab.studies.surveys.requirement import Requirement


def meets(fields: object, where: Mapping[str, Requirement]) -> bool:
    """A field that is a list passes if any of its values does."""
    for path, wanted in where.items():
        value = _field(fields, path)
        values = value if isinstance(value, list | tuple) else [value]
        if not any(passes(each, wanted) for each in values):
            return False
    return True


def passes(value: object, wanted: Requirement) -> bool:
    if wanted.one_of and spelled(value) not in map(spelled, wanted.one_of):
        return False
    if wanted.min is None and wanted.max is None:
        return True
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return (wanted.min is None or value >= wanted.min) and (
        wanted.max is None or value <= wanted.max
    )


def _field(fields: object, path: str) -> object:
    """`plan.goal` looks inside a note's `plan`."""
    if not isinstance(fields, Mapping):
        return getattr(fields, path.lower(), None)
    named = {str(key).lower(): value for key, value in fields.items()}
    outer, _, inner = path.lower().partition(".")
    if path.lower() in named or not isinstance(named.get(outer), Mapping):
        return named.get(path.lower())
    return _field(named[outer], inner)


def spelled(value: object) -> str:
    """So that letter case, `_` for a space, and 3 for 3.0 or "3" make no difference."""
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return " ".join(text.casefold().replace("_", " ").split())
