"""Teams of partners on unlike scenarios. `tests/acceptance/test_partner.py` has many seeds."""

import pytest

from teamcollab import cnl
from teamcollab.protocol import Refused, Said, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.partner.table import OFFICE, SCENARIOS, Rescue, thing
from tests.tasks.installing import fires_installed, tasks_installed

QUICK = ("colour-blind", "kitchen", "prison", "vault")


def play(scenario, team=None, seed="1", **settings):
    scenario = load_scenario(scenario, settings)
    seats = [Seat(controller=name) for name in team or ["partner"] * scenario.robots]
    session = Session(scenario, seed, seats)
    while not session.finished:
        session.step()
    assert not session.errors
    return session


def said(session, robot, kind):
    events = (event for event in session.logs[robot] if isinstance(event, Said))
    return [message for event in events for message in event.messages if isinstance(message, kind)]


@pytest.mark.parametrize(
    "scenario",
    ["rescue", "blocks", *(p for p in SCENARIOS if p.stem in QUICK)],
    ids=lambda s: getattr(s, "stem", s),
)
def test_a_team_finishes_and_says_only_what_the_radio_carries(scenario):
    session = play(scenario)
    assert (session.result().quality, session.result().ended_by) == (1, "complete")
    refusals = (e for log in session.logs.values() for e in log if isinstance(e, Refused))
    assert not [each for each in refusals if each.action == "say"]


def test_a_teammate_who_has_searched_the_room_that_it_is_shut_in_is_still_let_out():
    prison = next(path for path in SCENARIOS if path.stem == "prison")
    session = play(prison, seed="3", duration_s=45)
    assert said(session, "B", cnl.Found)


def test_alone_it_says_what_it_needs_and_gives_up():
    session = play("rescue-complementary", ["partner", "idle"])
    assert (session.result().quality, session.result().ended_by) == (0, "vote")
    assert said(session, "A", cnl.NeedSomeone)


def test_it_plays_the_same_whoever_holds_the_other_seat():
    scenario, seats = load_scenario("rescue", {"duration_s": 40}), [Seat(controller="partner")] * 2
    hashes = set()
    for hide_seats in False, True:
        session = Session(scenario, "1", seats, hide_seats=hide_seats)
        while not session.finished:
            session.step()
        hashes.add(session.result().state_hash)
    assert len(hashes) == 1


def test_on_a_task_in_python_it_does_its_jobs_and_refills_when_refused(tmp_path):
    with fires_installed(tmp_path):
        session = play("fires", tank=1, duration_s=70)
        assert session.result().measures["doused"] > 2
    assert session.result().ended_by == "timeout"


BELLS = """
from teamcollab.tasks import Tally, Task

class Bells(Task):
    def start(self):
        self.peals = []

    def objection(self, robot, thing, verb):
        return "bells.turn" if self.peals and self.peals[-1][0] == robot.name else None

    words = {"bells.turn": "It is not your turn."}

    def worked(self, robot, thing, kind, verb):
        self.peals.append((robot.name, thing.number))

    def is_over(self):
        return len(self.peals) >= 6 and len({number for _, number in self.peals}) == 3

    def tally(self):
        return Tally(quality=float(self.is_over()))
"""


def test_where_every_job_leaves_its_thing_as_it_was_it_goes_round_doing_them(tmp_path):
    (tmp_path / "ringing.py").write_text(BELLS)
    (tmp_path / "bells.yaml").write_text(
        "task: bells\nrobots: 2\nduration_s: 120\n"
        "kinds: {bell: {actions: {ring: {seconds: 1, becomes: bell}}}}\n"
        "things: [{kind: bell, count: 3}]\n"
    )
    with tasks_installed(tmp_path, bells="ringing:Bells"):
        assert play(tmp_path / "bells.yaml").result().ended_by == "complete"


def test_the_stand_ins_keep_their_traits():
    def first_answer(name):
        table = Rescue(team=[name])
        table.say("hello")
        table.until(lambda: table.heard(cnl.Hello))
        return table.session.tick

    assert first_answer("slow") > first_answer("partner") + 60
    noisy = Rescue(
        thing("mild victim", (0, -1.5)), team=[{"controller": "noisy", "options": {"slip_rate": 1}}]
    )
    noisy.until(lambda: noisy.heard(cnl.Found))
    assert noisy.heard(cnl.Found)[0][1].what == "critical victim"
    seat = {"controller": "uncooperative", "options": {"promise_rate": 1}}
    loner = Rescue(thing("rock", "office"), thing("mild victim", OFFICE), team=[seat])
    loner.walk(6, 0)
    rock = loner.thing("rock")
    assert loner.ask(f"help me clear {rock.number}", 30) == [cnl.OfferHelp(rock.number, to="A")]
    assert rock.status == "resting"
