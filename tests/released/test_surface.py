from pkgutil import resolve_name

from tests.released.archives import RELEASE
from tests.released.surface import parameters


def test_every_documented_name_is_still_there_and_takes_the_same_arguments():
    lines = (RELEASE / "names.txt").read_text().splitlines()
    assert len(lines) > 200
    for name, *taken in map(str.split, lines):
        now = parameters(resolve_name(name)).values()
        # A new argument may go last, or anywhere if it can only be given by name.
        kept = [each.name for each in now if each.name in taken or each.kind != each.KEYWORD_ONLY]
        assert kept[: len(taken)] == taken, name
