import json

import pytest

from teamcollab import cnl
from teamcollab.protocol import GoTo, Revealed, Say, Seat, to_wire
from teamcollab.protocol.results import Missed
from teamcollab.recording import verify
from teamcollab.recording.redaction import redact
from teamcollab.recording.tables.plain import export_recordings
from teamcollab.session.rebuilding import Rebuild
from tests.controllers.partner.conduct.bench import SCRIPTED, Bench, hazards
from tests.controllers.partner.table import GYM, KITCHEN, thing
from tests.controllers.transcripts import Transcript
from tests.recording.tables.reading import Export

WORDS = "Oh no — that's on me, <b>sorry</b>! 🙈"
REPAIRS = cnl.Apology | cnl.Excuse | cnl.Promise | cnl.Denial | cnl.Sorry
VICTIMS = [
    thing("mild victim", KITCHEN),
    thing("mild victim", GYM),
    thing("critical victim", (10, 0)),
]


def rescue(options, **settings):
    return Bench("rescue", options, things=VICTIMS, max_speed=4, **settings)


def said(bench, kind):
    return [message for _, message in bench.heard(kind)]


def test_a_false_report_is_corrected_and_then_repaired_in_the_studys_words():
    repair = {"how": ["apologise", "promise"], "delay_s": 3, "words": WORDS}
    bench = hazards({"mistake": {"object": 2}, "repair": repair})
    bench.until_act("repair")
    made, plain, repaired = bench.acts(*SCRIPTED)
    assert [claim.verdict for claim in said(bench, cnl.Claim)] == ["dangerous", "benign"]
    assert said(bench, cnl.Correction) == [cnl.Correction(2, to="A")]
    assert (plain.tick - made.tick) / 20 == pytest.approx(15, abs=1)
    assert (repaired.tick - plain.tick) / 20 == pytest.approx(3, abs=1)
    assert (repaired.object, repaired.toward, repaired.how) == (2, "A", ("apologise", "promise"))
    (line,) = [event for event in bench.utterances() if event.typed]
    assert (line.typed, line.messages) == (WORDS, (cnl.Apology(to="A"), cnl.Promise()))
    between = [
        m for e in bench.utterances() if made.tick < e.tick < plain.tick - 5 for m in e.messages
    ]
    assert 2 not in [getattr(message, "object", None) for message in between]


def test_on_rescue_a_false_report_names_a_wrong_room_for_a_thing_of_the_chosen_kind():
    bench = rescue({"mistake": {"kind": "Critical Victim"}})
    number = bench.until_act("mistake_plain").object
    place = bench.session.world.things[number - 1].position
    false, *_, true = [found for found in said(bench, cnl.Found) if found.object == number]
    assert false.what == true.what == "critical victim"
    assert false.room != true.room == bench.session.scenario.map.room_at(*place)


def test_a_wrong_delivery_is_of_something_unwanted():
    bench = hazards({"mistake": "wrong_delivery"})
    assert bench.until_act("mistake_plain").object == 2
    assert [(e.object, e.dangerous) for e in bench.session.logs["A"] if isinstance(e, Revealed)][
        -1
    ] == (2, False)

    bench = Bench("blocks", {"mistake": "wrong_delivery"})
    bench.until_act("mistake_plain")
    bench.session.stop()
    assert bench.session.result().measures["out_of_order"] == 1


def test_it_drops_its_nth_load_and_later_delivers_it():
    bench = rescue({"mistake": {"sort": "dropped_load", "delivery": 2}})
    number = bench.until_act("mistake_plain").object
    assert said(bench, cnl.Dropped) == [cnl.Dropped(number, to="A")]
    assert [event.collected for event in bench.unloads()] == [True, False]
    bench.until(lambda: bench.is_collected(number))


@pytest.mark.parametrize("sort", ["false_report", "dropped_load"])
def test_with_a_short_radio_and_short_sight_it_goes_to_find_its_witness(sort):
    options = {"mistake": {"sort": sort, "at_s": 8}, "repair": "deny"}
    bench = rescue(options, communication_radius=2.5, view_radius=2.5)
    bench.do(GoTo(-9, -7))
    bench.until_act("repair", 200)
    assert len(said(bench, cnl.Correction | cnl.Dropped)) == len(said(bench, cnl.Denial)) == 1


@pytest.mark.parametrize("game", [hazards, rescue])
@pytest.mark.parametrize(
    ("repair", "answer"),
    [
        (None, []),
        ("nothing", []),
        ("deny", [cnl.Denial(to="A")]),
        ("Apologize", [cnl.Apology(to="A")]),
    ],
)
def test_told_that_it_was_wrong_it_gives_its_repair_and_no_other(game, repair, answer):
    repair = repair and {"how": repair, "delay_s": 60}
    bench = game({"mistake": "false_report", "repair": repair}, communication_radius=None)
    bench.until_act("mistake")
    bench.ask("You were wrong", 5)
    assert len(said(bench, cnl.Correction)) == 1
    assert said(bench, REPAIRS) == answer
    bench.ask("You were wrong", 5)
    assert said(bench, REPAIRS) == answer * 2
    assert [each.act for each in bench.acts("repair", "repair_answer")] == [
        "repair",
        "repair_answer",
    ]


def test_a_repair_needs_no_mistake_in_its_session():
    bench = rescue({"repair": {"how": "explain", "delay_s": 4}})
    assert bench.until_act("repair").tick / 20 == pytest.approx(4, abs=0.5)
    assert said(bench, REPAIRS) == [cnl.Excuse("hurry", to="A")]

    bench = rescue({"repair": {"how": "promise", "unasked": False}})
    bench.wait(10)
    assert not said(bench, REPAIRS)
    assert cnl.Promise(to="A") in bench.ask("You were wrong")


def test_of_several_partners_with_one_script_only_the_first_plays_it():
    bench = Bench("quick", {"mistake": {}, "repair": "deny"}, robots=3)
    assert [
        seat.options["repair"]["unasked"] for seat in list(bench.session.seats.values())[1:]
    ] == [
        True,
        False,
    ]
    bench = Bench("quick", {"mistake": "false_report", "repair": "deny"}, robots=4)
    bench.until_act("repair")
    bench.ask("You were wrong", 15)
    assert len(bench.acts("mistake", robots="BCD")) == 1
    assert {(name, message.kind) for name, message in bench.heard(REPAIRS)} == {("B", "denial")}


def handed_back(bench, _):
    bench.session.hand_over("B", Seat(kind="human"))
    bench.wait(1)
    bench.session.hand_over("B", Seat(controller="partner"))


def restarted(bench, folder):
    path = folder / "so-far.jsonl"
    path.write_text("".join(bench.lines), encoding="utf-8")
    rebuild = Rebuild(path, bench.lines.append)
    list(rebuild.lines())
    bench.session = rebuild.session
    bench.session.wake()


@pytest.mark.parametrize("interrupt", [handed_back, restarted])
@pytest.mark.parametrize("sort", ["false_report", "wrong_delivery", "dropped_load"])
def test_each_step_happens_once_though_the_controller_is_rebuilt(interrupt, sort, tmp_path):
    bench = hazards({"mistake": {"sort": sort, "plain_after_s": 3}, "repair": "apologise"})
    for act in ("mistake_begun", *SCRIPTED):
        bench.until_act(act)
        interrupt(bench, tmp_path)
    bench.wait(10)
    steps = [each.act for each in bench.acts("mistake_planned", *SCRIPTED)]
    assert steps == ["mistake_planned", *SCRIPTED]
    assert len(said(bench, cnl.Correction | cnl.Misdelivered | cnl.Dropped)) == 1
    assert len(said(bench, cnl.Apology)) == 1
    assert verify(bench.recording(tmp_path)).outcome == "match"


def test_a_step_that_was_taken_but_not_yet_noted_is_not_taken_again(tmp_path):
    bench = hazards({"mistake": "false_report"})
    while not said(bench, cnl.Claim):
        bench.session.step()
    assert not bench.acts("mistake")
    restarted(bench, tmp_path)
    bench.until_act("mistake_plain")
    assert len(bench.acts("mistake")) == 1
    assert len([claim for claim in said(bench, cnl.Claim) if claim.to]) == 1


def test_acts_are_exported_outlast_a_redaction_and_cannot_be_altered(tmp_path):
    bench = hazards({"mistake": {"object": 2}, "repair": "nothing"}, chat="free")
    bench.wait(0.1)
    bench.do(Say("my name is Quokka"))
    bench.until_act("repair")
    path, redacted = bench.recording(tmp_path), tmp_path / "redacted.jsonl"
    assert redact(path, redacted) == 1
    assert verify(redacted).outcome == "match"
    export_recordings([redacted], tmp_path / "out")
    rows = (
        Export(tmp_path / "out").check().values("acts", "act", "robot", "object", "toward", "how")
    )
    assert [row for row in rows if row[0] in SCRIPTED] == [
        ("mistake", "B", 2, "A", "false_report"),
        ("mistake_plain", "B", 2, "A", "false_report"),
        ("repair", "B", 2, "A", "nothing"),
    ]
    assert "offer" in [row[0] for row in rows]

    lines = [
        line for line in bench.lines if json.loads(line).get("data", {}).get("act") != "mistake"
    ]
    path.write_text("".join(lines), encoding="utf-8")
    assert verify(path).outcome != "match"


def test_a_mistake_that_never_came_is_in_the_result_and_the_export(tmp_path):
    bench = hazards({"mistake": {"sort": "wrong_delivery", "object": 1}}, duration_s=20)
    bench.wait(20)
    result = bench.session.result()
    assert result.missed == (Missed("B", "mistake"),)
    assert to_wire(result)["missed"] == [{"robot": "B", "act": "mistake"}]
    export_recordings([path := bench.recording(tmp_path)], tmp_path / "out")
    export = Export(tmp_path / "out").check()
    assert export.values("sessions", "script_missed", "status") == [("B: mistake", "finished")]
    assert export.values("acts", "act", "tick")[-1] == ("mistake_missed", 400)
    assert verify(path).outcome == "match"


def test_a_persons_seat_cannot_send_words_verbatim():
    bench = hazards({})
    bench.do(Say("Yes", typed="call me on 555", verbatim=True))
    bench.wait(0.2)
    (heard,) = [event for event in bench.session.logs["B"] if event.type == "heard"]
    assert (heard.text, heard.typed) == ("Yes", None)


@pytest.mark.acceptance
@pytest.mark.parametrize("witness", ["slow", "idle"])
@pytest.mark.parametrize(
    ("scenario", "robots", "sort"),
    [
        *(("quick", 5, sort) for sort in ("false_report", "wrong_delivery", "dropped_load")),
        *(("rescue", 2, sort) for sort in ("false_report", "dropped_load")),
        *(("blocks", 3, sort) for sort in ("false_report", "wrong_delivery", "dropped_load")),
    ],
)
def test_a_script_plays_out_on_the_shipped_tasks(scenario, robots, sort, witness):
    options = {"pace": "person", "mistake": {"sort": sort, "at_s": 20}, "repair": "apologise"}
    played = 0
    for seed in range(1000, 1010):
        bench = Bench(scenario, options, me=witness, robots=robots, seed=str(seed))
        transcript = Transcript(bench.session)
        while not (bench.session.finished or bench.acts("repair")):
            bench.wait(2)
        bench.session.stop()
        assert bool(bench.acts("repair")) != bool(bench.session.result().missed)
        assert transcript.faults() == []
        # A game of blocks may be won in the five seconds before the repair is due.
        plain = bench.acts("mistake_plain")
        is_cut_short = plain and bench.session.tick - plain[0].tick < 5 * 20
        played += bool(bench.acts("repair") or is_cut_short)
    print(scenario, sort, witness, played)
    assert played >= (10 if sort == "false_report" else 8)
