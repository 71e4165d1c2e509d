"""The tables of docs/language.md. `python -m teamcollab.cnl.reference` prints them."""

from collections.abc import Mapping
from typing import get_args

from teamcollab.cnl.declaration import KINDS, NAMING_KINDS, Form, Group, Kind


def table(kinds: Mapping[str, Kind] = KINDS) -> str:
    """Every kind in Markdown, with an example of each sentence that the composer offers."""
    rows = ["| Group | Message | Meaning | Sentences |", "| --- | --- | --- | --- |"]
    for kind in sorted(kinds.values(), key=lambda each: get_args(Group).index(each.group)):
        fields = ", ".join(name for name in kind.fillers if name != "to")
        sentences = "<br>".join(_example(form) for form in kind.forms if form.label)
        group = kind.group.replace("_", " ").capitalize()
        rows.append(
            f"| {group} | `{kind.build.__name__}({fields})` | {kind.meaning} | {sentences} |"
        )
    return "\n".join(rows)


def _example(form: Form) -> str:
    return form.write(form.sample)


if __name__ == "__main__":
    print(table(), table(NAMING_KINDS), sep="\n\n")
