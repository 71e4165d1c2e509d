"""`python -m teamcollab.cnl.training` writes the model again."""

import gzip
import json
from pathlib import Path

from teamcollab.cnl.training.examples import FOLDER, read
from teamcollab.cnl.training.training import train
from teamcollab.cnl.understanding.model import FILE

if __name__ == "__main__":
    examples = [each for path in sorted(FOLDER.glob("*.tsv")) for each in read(path)]
    data = json.dumps(train(examples), separators=(",", ":")).encode()
    size = Path(str(FILE)).write_bytes(gzip.compress(data, mtime=0))
    print(f"{len(examples)} examples gave a model of {size // 1000} kB")
