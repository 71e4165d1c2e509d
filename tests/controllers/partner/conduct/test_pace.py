from itertools import pairwise
from math import dist

import pytest

from teamcollab import cnl
from teamcollab.protocol import GoTo, PickUp
from teamcollab.recording import verify
from tests.controllers.partner.conduct.bench import Bench, hazards
from tests.controllers.table import Table, one_object

PERSON = {"controller": "partner", "options": {"pace": "person"}}


def top_speed(bench, seconds):
    places = []
    for _ in range(seconds * 2):
        bench.wait(0.5)
        places.append(bench.place("B"))
    return max(2 * dist(*step) for step in pairwise(places))


@pytest.mark.parametrize(
    ("options", "share"),
    [
        ({}, 1),
        ({"pace": "person"}, 0.7),
        ({"speed": 0.4}, 0.4),
        ({"pace": "Person", "speed": 1}, 1),
    ],
)
def test_it_walks_at_its_share_of_top_speed(options, share, tmp_path):
    bench = Bench("rescue", options)
    assert top_speed(bench, 8) == pytest.approx(1.8 * share, rel=0.03)
    assert verify(bench.recording(tmp_path)).outcome == "match"


def test_at_a_persons_pace_it_starts_quietly_and_types_one_line_at_a_time():
    bench = Bench("quick", {"pace": "person"}, robots=3, communication_radius=None)
    bench.wait(40)
    lines = [event for event in bench.utterances() if event.sender == "B"]
    assert lines[0].tick > 30
    assert len(lines) > 5
    assert min(later.tick - earlier.tick for earlier, later in pairwise(lines)) >= 16
    reports = [line for line in lines if isinstance(line.messages[0], cnl.Reading)]
    assert {len(line.messages) for line in reports} == {1}


def test_the_most_useful_report_comes_first():
    close = {"scripted_objects.1.position": [-8, 7], "scripted_objects.2.position": [-7.5, 6.2]}
    bench = hazards({"typing_s": 4, "initiative": "follows"}, communication_radius=None, **close)
    bench.until(lambda: bench.heard(cnl.Reading))
    assert bench.heard(cnl.Reading)[0][1].verdict == "dangerous"


def test_its_reactions_take_about_their_time_and_vary():
    bench, delays = Bench("rescue", {"reaction_s": 2, "initiative": "follows"}), []
    bench.wait(11)
    for _ in range(4):
        asked_at, before = bench.session.tick, len(bench.heard(cnl.Sensor))
        bench.say("B, how good is your sensor?")
        bench.until(lambda count=before: len(bench.heard(cnl.Sensor)) > count, 6)
        delays.append((bench.session.tick - asked_at) / 20)
        bench.wait(16)
    assert 1 <= min(delays) < max(delays) < 5


def test_it_keeps_up_with_a_carrier_at_full_speed():
    table = Table([PERSON], loaded_speed_factor=1, communication_radius=None, **one_object(2))
    table.say("B, follow me")
    table.wait(6)
    table.walk(7, 7)
    table.wait(1)
    table.do(PickUp(1))
    table.wait(1.1)
    table.do(GoTo(0, 0, around_robots=True))
    table.until(lambda: table.me.in_goal or table.unloads("A"), 30)
    assert table.me.carrying == 1


def test_partners_at_a_persons_pace_carry_in_a_squad():
    table = Table([PERSON] * 3, me="idle", **one_object(3, position=(-7, 7)))
    table.until(lambda: table.is_collected(1), 150)
    assert not any(event.fell for event in table.unloads())
