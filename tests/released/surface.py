"""The Python names that a release's docs give. Run from its checkout, this prints `names.txt`."""

import inspect
import re
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name


def parameters(thing):
    with suppress(TypeError, ValueError):
        return inspect.signature(thing).parameters
    return {}


def documented(root):
    pages = [root / "README.md", *root.glob("docs/*.md"), *root.glob("examples/**/*.py")]
    text = "\n".join(page.read_text() for page in pages if page.name != "architecture.md")
    code = "\n".join(re.findall(r"(?s)```python.*?```|(?<!`)`[^`\n]+`(?!`)", text))
    words = set(re.findall(r"\w+", code))
    names = set(re.findall(r"(?<![\w/.])teamcollab(?:\.\w+)+", text))
    for module, listed in re.findall(r"from (teamcollab[\w.]*) import (\([^)]*\)|[\w, ]+)", text):
        names |= {f"{module}.{name}" for name in re.findall(r"\w+", listed)}
    waiting = sorted(names)
    for name in waiting:
        thing = resolve_name(name)
        yield name, thing
        if inspect.ismodule(thing):
            inner = getattr(thing, "__all__", [])
        else:
            owners = getattr(thing, "__mro__", [])
            inner = [n for each in owners if "teamcollab" in each.__module__ for n in vars(each)]
        waiting += [f"{name}.{each}" for each in words.intersection(inner) if each[0] != "_"]


if __name__ == "__main__":
    for name, thing in sorted(dict(documented(Path())).items()):
        print(name, *parameters(thing))
