from teamcollab.client.sent_actions import SentActions
from teamcollab.protocol import Drive, Say, Sense
from tests.session.bench import run, start


def test_after_a_restart_only_what_the_server_never_said_is_sent_again():
    sent_actions = SentActions()
    sent_actions.number([Say("hello"), Drive(1, 0), Say("hello"), Sense()])
    sent_actions.note_restart(run(start("remote"), A=Say("hello")).logs["A"])
    assert sent_actions.to_resend() == [(3, Say("hello")), (4, Sense())]
