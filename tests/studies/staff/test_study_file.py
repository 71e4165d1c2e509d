"""What `study check` makes of staffed seats."""

import pytest

from teamcollab.controllers import Registry
from teamcollab.protocol import InputError
from teamcollab.studies.cautions import cautions
from teamcollab.studies.loading import load_study
from tests.studies.lab import write_study
from tests.studies.staff.staff import ALONE


def load(folder, **changes):
    return load_study(write_study(folder, "mine", ALONE | changes), Registry())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"wizard": {"lines": ["Take {objct}"]}}, "wizard.lines.0: there is no gap {objct}: did"),
        ({"wizard": {"lines": [{"Found": "it"}]}}, "wizard.lines.0: put quotes round"),
        (
            {
                "set": {"utterance_characters": 100},
                "phases": {"a": {"wizard": {"lines": "x" * 101}}},
            },
            "phases.a.wizard.lines.0: it has 101 characters",
        ),
        ({"seats": ["human", "idle"], "wizard": {"truth": True}}, "wizard: no seat is a wizard's"),
        ({"seats": ["wizard", "remote"]}, "seats: there is none for a person"),
        ({"staff": {"controller": "remote"}}, "staff.controller: name one"),
        ({"staff": {"controller": "bays"}}, "staff.controller: no controller is called"),
        ({"options": {"B": {"pace": "person"}}}, "options.B: that seat is wizard"),
    ],
)
def test_a_wrong_study_is_refused_with_its_key(tmp_path, changes, message):
    with pytest.raises(InputError) as refused:
        load(tmp_path, **changes)
    assert str(refused.value).startswith(f"mine.yaml: {message}")


def test_a_wizard_needs_a_debrief_and_is_no_participant(tmp_path):
    plan = load(tmp_path, seats=["human", {"kind": "wizard", "label": "Atlas"}, {"fleet": "big"}])
    setup = plan.conditions["main"]
    assert setup.robots_for_people == ["A"]
    assert [seat.held_by for seat in setup.staffed_seats.values()] == [None, "big"]
    assert any("no debrief" in each for each in cautions(plan))
    assert not any("no debrief" in each for each in cautions(load(tmp_path, debrief="A person.")))
    assert any("gives the wizard away" in each for each in cautions(load(tmp_path, name="woz-1")))
