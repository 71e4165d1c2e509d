"""What the release understood, by its own parser, means the same today."""

from pathlib import Path

from teamcollab import cnl

LINES = (Path(__file__).parent / "45941c4" / "phrases.tsv").read_text("utf-8").splitlines()
# The release had no sentence for these, and took each for a neighbour.
CORRECTED = {
    "praise": "thanks",
    "ask_whereabouts": "ask_status",
    "on_my_way": "yes",
    "room_clear": "done",
}


def test_every_phrase_keeps_its_meaning():
    assert len(LINES) > 1000
    changed = []
    for typed, meant in (line.split("\t") for line in LINES):
        then, now = cnl.decode(meant), cnl.decode(typed)
        assert cnl.encode(then) == meant
        if now != then:
            changed.append((typed, then, now))
    assert len(changed) < len(LINES) / 25
    for typed, then, now in changed:
        assert now is not None, typed
        facts = [{(CORRECTED.get(m.kind, m.kind), m.to) for m in each} for each in (then, now)]
        assert facts[0] == facts[1], typed
        assert any(each.kind in CORRECTED for each in now), typed
