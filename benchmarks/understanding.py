"""CPU time to understand a person's words, against the grammar alone on the same words.

    python -m benchmarks.understanding

Each text is read once, after the warm-up that a server does, so no cache has it.
"""

import gc
import random
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from teamcollab.cnl import Language
from teamcollab.cnl.parsing.tokens import MAX_CHARACTERS
from teamcollab.cnl.training.examples import Example, read
from teamcollab.cnl.understanding.utterances import MAX_LOOSE_WORDS
from teamcollab.server.language import warm_up

HELD_OUT = Path(__file__).parents[1] / "tests" / "cnl" / "held_out"
UNITS = ("7 is safe, ", "ok. ", "hi, ", "7, ", "c and ", "is it safe? ", "get it. ", "not ")


def hard_texts(examples: list[Example]) -> Iterator[str]:
    """Chat run together, at the longest that is read loosely and at the longest that is read."""
    chance = random.Random(0)
    for joint in (" ", ", ", " and ", ". "):
        for _ in range(25):
            text = joint.join(each.text for each in chance.sample(examples, 60))
            yield text[:MAX_CHARACTERS]
            words = text.split()
            for count in (MAX_LOOSE_WORDS * 2 // 3, MAX_LOOSE_WORDS * 5 // 6):
                yield " ".join(words[:count])
    for _ in range(10):
        words = ["".join(chance.choices("aeioustrdn", k=9)) for _ in range(MAX_LOOSE_WORDS)]
        yield " ".join(words)
    for unit in UNITS:
        yield (unit * MAX_CHARACTERS)[:MAX_CHARACTERS]


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.thread_time()
    work(*arguments)
    return (time.thread_time() - started) * 1000


def measure(path: Path) -> None:
    examples = list(read(path))
    language: Language = examples[0].language
    warm_up(language)
    # As in a server, whose start-up objects are not searched again by each collection.
    gc.freeze()
    usual = [milliseconds(language.understand, each.text, each.situation) for each in examples]
    strict = [milliseconds(language.parse_strictly, each.text) for each in examples]
    hard = [milliseconds(language.understand, each) for each in hard_texts(examples)]
    median = statistics.median(usual)
    print(
        f"{path.stem}: {len(usual)} utterances take {median:.2f} ms at the median"
        f" ({median / statistics.median(strict):.0f} x the grammar alone) and {max(usual):.0f} ms"
        f" at most; {len(hard)} long and awkward texts take {max(hard):.0f} ms at most"
    )


if __name__ == "__main__":
    for each in sorted(HELD_OUT.glob("*.tsv")):
        measure(each)
