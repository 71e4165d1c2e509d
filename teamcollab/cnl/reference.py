"""The tables of docs/language.md. `python -m teamcollab.cnl.reference` prints them."""

from collections.abc import Iterable
from typing import get_args

from teamcollab.cnl.declaration import KINDS, NAMING_KINDS, Group, Kind


def tables() -> list[str]:
    """In Markdown: one for each group of plain messages, and one for those that name kinds."""
    plain = [
        f"### {group.replace('_', ' ').capitalize()}\n\n"
        + _table(kind for kind in KINDS.values() if kind.group == group)
        for group in get_args(Group)
    ]
    naming = sorted(NAMING_KINDS.values(), key=lambda kind: get_args(Group).index(kind.group))
    return ["\n\n".join(plain), _table(naming)]


def _table(kinds: Iterable[Kind]) -> str:
    """With an example of each sentence that the composer offers."""
    rows = ["| Message | Meaning | Sentences |", "| --- | --- | --- |"]
    for kind in kinds:
        fields = ", ".join(name for name in kind.fillers if name != "to")
        sentences = "<br>".join(form.write(form.sample) for form in kind.forms if form.label)
        rows.append(f"| `{kind.build.__name__}({fields})` | {kind.meaning} | {sentences} |")
    return "\n".join(rows)


if __name__ == "__main__":
    print(*tables(), sep="\n\n")
