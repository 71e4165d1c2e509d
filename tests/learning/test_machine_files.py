from io import StringIO

import pytest

from teamcollab.learning.machines import draw_machines, read_machines
from teamcollab.learning.machines.machine import label_of as label
from teamcollab.learning.machines.parser import SHIPPED_MACHINES, parse_machines
from teamcollab.protocol import InputError

FORMAT_1 = """format 1
shared go
  lifter says "Follow me"
  follower says "Yes" or "I can help with object {object}"
machine lifter
  start a
  a -> b on go and at_object and not in_goal
  b -> c on collected reward 10 say "Thanks"
  otherwise reward -0.01
machine follower
  start a
  a -> b on go  # a comment
  b -> c on collected reward .5
"""


def shape(machines):
    parts = machines.lifter, machines.follower
    return [(m.states, [(t.target, t.condition, t.reward) for t in m.transitions]) for m in parts]


def test_a_transition_needs_all_of_its_condition():
    lifter = parse_machines(FORMAT_1, "m.rm").lifter
    assert lifter.offer(0, label("at_object")) == "go"
    assert lifter.offer(0, label("at_object", "in_goal")) is None
    assert lifter.transition(0, label("at_object")) is None
    assert lifter.transition(0, label("at_object"), "go").target == 1
    assert lifter.transition(1, label("collected")).reward == 10
    assert (lifter.idle_reward, lifter.is_final(1), lifter.is_final(2)) == (-0.01, False, True)


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.upper().replace("{OBJECT}", "{object}"),
        lambda text: "\n \n" + text.replace("\n", " \n\n\t").replace(" -> ", "->").rstrip(),
        lambda text: text.replace("-0.01", "-1e-2"),
        lambda text: text.replace('"Thanks"', "“Thanks”").replace("  ", "\u00a0"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, respell):
    path = tmp_path / "mine.rm"
    path.write_bytes(respell(SHIPPED_MACHINES.read_text()).encode())
    assert shape(read_machines(path)) == shape(read_machines())


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("format 1", "format 2", "line 1, column 8: this TeamCollab reads format 1"),
        ("a -> b on go  ", "a => b on go  ", "line 12, column 5: expected '->', but found '='"),
        ("a -> b on go  ", "a -> b go  ", "line 12, column 10: expected 'on', but found 'go'"),
        ("reward .5", "reward", "line 13, column 29: expected a number, but found the end"),
        ("reward .5", "reward 0,5", "line 13, column 31: write decimals with a point"),
        ("reward .5", "reward \u22121", "line 13, column 30: there is a dash"),
        ('"Follow me"', "\u2018Follow me\u2019", "line 3, column 15: there are curly quotes"),
        ("format 1", "```\nformat 1", "line 1, column 1: this is a code fence"),
        ("at_object", "at_objet", "line 7, column 20: .* did you mean 'at_object'"),
        ("on go and", "on not go and", "line 7, column 17: .* without 'not'"),
        ("not in_goal", "not at_object", "line 7, column 38: at_object cannot both"),
        ('"Follow me"', '"Folow me"', "line 3, column 15: .* did you mean 'Follow me'"),
        ('  lifter says "Follow me"\n', "", "line 2, column 8: .* what the lifter says"),
        ("a -> b on go  ", "a -> b on carried  ", "line 2, column 8: go can never fire"),
        ("b -> c on collected reward .5", "x -> c on collected", "line 13, column 3: .* a to x"),
        ("not in_goal", "collected", "line 7, column 3: .* can never hold"),
        (
            "b -> c on collected reward .5",
            "b -> a on not carried\nb -> c on collected",
            "line 14, column 1: never taken, as 'not carried' fits first",
        ),
        ("machine follower", "machine scout", "line 10, column 9: expected lifter or follower"),
        ("machine follower", "machine lifter", "line 10, column 9: there is already"),
        ("# a comment", "#" * 30_000, "limit of 20,000"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_located_and_explained(old, new, error):
    with pytest.raises(InputError, match=f"m.rm.*{error}"):
        parse_machines(FORMAT_1.replace(old, new), "m.rm")


def test_a_local_transition_may_follow_one_that_waits_for_a_shared_event():
    text = FORMAT_1.replace("# a comment", "\na -> c on carried")
    assert parse_machines(text, "m.rm").follower.transition(0, label("carried")).target == 2


def test_the_picture_has_every_state_and_condition():
    machines, svg = read_machines(), StringIO()
    draw_machines(machines).savefig(svg, format="svg")
    for machine in (machines.lifter, machines.follower):
        for words in (*machine.states, *(each.condition for each in machine.transitions)):
            assert f"<!-- {words}" in svg.getvalue()
