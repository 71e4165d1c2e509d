import pytest

from teamcollab.protocol import PickUp, PutDown, Say
from teamcollab.recording.tables.bundle import open_bundle
from teamcollab.recording.tables.session import SESSION_TABLES, tabulate
from teamcollab.recording.tables.so_far import Context, Person

NEAR = [(0, 0), (0, 2)]


@pytest.mark.parametrize("settings", [{}, {"chat": "free"}, {"codec": "commlang"}])
def test_messages_have_the_words_beside_the_meaning(scene, settings):
    game = scene(NEAR, **settings)
    game.do(A=Say("1 is  DANGEROUS!"))
    game.do(B=Say("Yes", typed='=SUM(1,"2")\n👍'))
    assert game.export().values("messages", "text", "typed") == [
        ("Object 1 is dangerous", "1 is  DANGEROUS!"),
        ("Yes", '\'=SUM(1,"2")\n👍'),
    ]


def test_refused_words_have_a_table_of_their_own(scene):
    game = scene(NEAR)
    game.say(A="@purple monkey")
    game.session.keep_rejection("B", Say("get 99"), "unknown_object", "There is no object 99.")
    export = game.export()
    assert export.values("refused_messages", "tick", "robot", "typed", "code") == [
        (0, "A", "'@purple monkey", "not_understood"),
        (5, "B", "get 99", "unknown_object"),
    ]
    assert export["messages"] == []
    assert "purple" not in export.one("events", event="refused")["detail"]


def test_a_withdrawal_counts_before_the_recording_is_redacted(scene, tmp_path):
    game = scene(NEAR)
    for say in (Say("quokka"), Say("Yes", typed="quokka"), Say("I believe `quokka`")):
        game.do(A=say)
    game.session.report_error("A", "KeyError: 'Quokka'")
    game.session.stop()
    game.export()
    with open_bundle(tmp_path / "study", SESSION_TABLES) as bundle:
        context = Context("s", people={"A": Person("p", has_withdrawn=True)})
        tabulate(tmp_path / "scene.jsonl", context, bundle.sheets, 10)
    for table in (tmp_path / "study").iterdir():
        assert "quokka" not in table.read_text("utf-8").lower(), table.name


def test_the_orders_to_split_up_and_to_put_down_have_their_replies(scene):
    game = scene(NEAR, [(0.7, 2)])
    game.say(A="Let's split up. B, go to room 1")
    game.say(B="omw")
    game.do(25, B=PickUp(1))
    game.say(A="B, put it down")
    game.do(25, B=PutDown())
    export = game.export()
    assert export.values("orders", "kind", "reply", "carried_out") == [
        ("split_up", "accepted", None),
        ("go_to_room", "accepted", True),
        ("set_down", None, True),
    ]
    put_down = export.one("events", event="collected")["tick"]
    assert export.one("orders", kind="set_down")["carried_out_tick"] == put_down
