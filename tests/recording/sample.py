"""A short session that leaves every kind of line and event, and ways to tamper with its file."""

import json

from teamcollab.protocol import Finish, GoTo, Listen, PickUp, PutDown, Say, Seat, Sense
from teamcollab.protocol.reports import Note, Report
from tests.session.bench import run, start
from tests.world.yard import yard

FREE_TEXT = "my name is Zoë"


def sample_lines():
    scenario = yard(
        [(2.9, 0), (1.5, 1)],
        [{"position": (3.6, 0), "weight": 2}],
        name="sample",
        chat="free",
        hearing="one",
        utterances_per_second=20,
        feedback="on_collect",
        view_radius=6,
        pick_up_s=0.1,
        put_down_s=0.1,
    )
    lines = []
    seats = {"kind": "human", "role": "leader", "label": "Blue"}, "remote"
    session = start(*seats, scenario=scenario, seed="1", write=lines.append)
    session.set_presence("A", "connected")
    run(session, A=Sense(), B=PutDown())
    run(session, A=Say("I need 1 more robot to help carry object 1"), B=Say(FREE_TEXT))
    session.keep_rejection("A", Say(" "), "not_understood", "Pardon?")
    run(session, 4, A=PickUp(1))
    session.note_status("paused")
    session.announce("Carry on")
    session.note_status("running")
    run(session, 16, A=GoTo(2.5, 0), B=Listen("A"))
    notes = [Note(kind="prompt", data={"text": f"B said {FREE_TEXT}"})]
    session.keep_report("B", Report(notes=notes, counts={"calls": 2}))
    session.report_error("B", "ValueError: lost")
    session.hand_over("B", Seat(controller="idle"))
    run(session, 4, A=PutDown())
    session.set_presence("A", "connected")
    run(session, A=Finish())
    return lines, session


def as_lines(records):
    return [json.dumps(record) + "\n" for record in records]


def edit(lines, kind, path, value):
    """The lines with one value changed, in the first record, action or event of a kind."""
    records = [json.loads(line) for line in lines]
    target = next(
        record
        for record in records
        if kind in (record["record"], (record.get("action") or record.get("event", {})).get("type"))
    )
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    for part in parents:
        target = target[part]
    assert target[last] != value
    target[last] = value
    return as_lines(records)
