"""Each check on a transcript catches the fault that it is for, and lets good manners pass."""

import pytest

from teamcollab.protocol import GoTo, PickUp, Say
from tests.controllers.table import Table, one_object
from tests.controllers.transcripts import Transcript


def two_people():
    table = Table(["human"], starts=[(6.3, 7), (6, 6)], **one_object(2))
    return table, Transcript(table.session, "AB")


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("B, I can't: I have other orders. B, yes", 1),
        ("I need help to carry object 1. I no longer need help", 1),
        ("Object 1 is dangerous. Object 1 is benign", 1),
        ("I am sensing room 1. I have nothing left to do", 1),
        ("B, no. B, I can't: I am busy", 0),
        ("B, let's keep going. I am sensing room 1", 0),
    ],
)
def test_an_utterance_that_contradicts_itself_is_caught(text, faults):
    table, transcript = two_people()
    table.say(text)
    table.wait(0.2)
    assert len(transcript.faults()) == faults


@pytest.mark.parametrize(("gap_s", "faults"), [(14, 1), (16, 0)])
def test_a_third_saying_in_half_a_minute_is_caught(gap_s, faults):
    table, transcript = two_people()
    for text in "B, please let me through", "Please let me through", "B, please let me through":
        table.say(text)
        table.wait(gap_s)
    assert len(transcript.faults()) == faults


@pytest.mark.parametrize(("notice_s", "faults"), [(None, 1), (0, 1), (5, 0)])
def test_a_helper_that_walks_off_without_fair_warning_is_caught(notice_s, faults):
    table, transcript = two_people()
    table.do(PickUp(1))
    table.wait(2)
    if notice_s is not None:
        table.session.submit("B", Say("A, I have to leave soon, so please put it down"))
        table.wait(notice_s)
    table.session.submit("B", GoTo(0, 0))
    table.until(table.unloads)
    assert len(transcript.faults()) == faults
