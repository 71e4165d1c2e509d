"""Run `python -m teamcollab.server.typescript web/src/generated` after changing a payload."""

import sys
from pathlib import Path

from teamcollab.server.typescript.generator import generate

if __name__ == "__main__":
    for file_name, text in generate().items():
        Path(sys.argv[1], file_name).write_text(text, encoding="utf-8", newline="\n")
