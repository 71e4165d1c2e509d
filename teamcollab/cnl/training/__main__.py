"""`python -m teamcollab.cnl.training` writes the model again."""

from teamcollab.cnl.training.examples import FOLDER, read
from teamcollab.cnl.training.training import train
from teamcollab.cnl.understanding.model import FILE

if __name__ == "__main__":
    try:
        examples = [each for path in sorted(FOLDER.glob("*.tsv")) for each in read(path)]
    except ValueError as error:
        raise SystemExit(error) from None
    train(examples).save(FILE)
    print(f"{len(examples)} examples gave a model of {FILE.stat().st_size // 1000} kB")
