"""Holds the referential game to its targets on the Brown corpus: python -m benchmarks.brown PATH"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from teamcollab.experiments.batches.batch import Execution
from teamcollab.experiments.papers import Request, find_paper
from teamcollab.protocol import InputError

TARGETS = (
    ("soft", "accuracy", 0.99),
    ("gumbel", "accuracy", 0.98),
    ("gumbel", "equal_length_accuracy", 0.85),
    ("reinforce", "accuracy", 0.98),
    ("reinforce", "equal_length_accuracy", 0.85),
)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("Give the path of NLTK's brown.zip: make brown CORPUS=path/to/brown.zip")
    with TemporaryDirectory() as out:
        request = Request(Path(out), "0", None, Execution(), corpus=Path(sys.argv[1]))
        try:
            done = find_paper("referential")(request)
        except InputError as error:
            sys.exit(str(error))
    print(done.text)
    games = {game["method"]: game for game in done.data["games"]}
    missed = [
        f"{method}: {measure} is below {least:.0%}"
        for method, measure, least in TARGETS
        if (games[method][measure] or 0) < least
    ]
    if missed:
        sys.exit("\n".join(missed))
    print("Every target is met.")


if __name__ == "__main__":
    main()
