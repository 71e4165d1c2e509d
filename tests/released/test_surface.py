from pkgutil import resolve_name

from tests.released.archives import RELEASE
from tests.released.surface import parameters


def test_every_documented_name_is_still_there_and_takes_the_same_arguments():
    lines = (RELEASE / "names.txt").read_text().splitlines()
    released = {name: taken for name, *taken in map(str.split, lines)}
    assert len(released) > 200
    now = {name: parameters(resolve_name(name))[: len(taken)] for name, taken in released.items()}
    assert now == released
