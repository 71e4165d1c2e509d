from pathlib import Path

import pytest

from teamcollab import cnl
from teamcollab.agentspeak import ProgramError, read_term
from teamcollab.agentspeak.library import LIBRARY
from teamcollab.cnl.declaration import KINDS
from teamcollab.controllers import Registry, load_class
from teamcollab.controllers.agentspeak.sentences import from_message, to_message
from teamcollab.controllers.entity import ACTIONS, PERCEIVERS, EntityController
from teamcollab.experiments import check_controller
from teamcollab.protocol import GoTo, InputError, PickUp, PutDown, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.table import HALL, Table, one_object

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "agentspeak"


class Game(Table):
    """The test plays robot A, and programs or controller classes play the others."""

    def __init__(self, *team, me="human", roles=(), starts=HALL, **settings):
        registry, seats = Registry(), []
        for name, holder in zip("abcde", (me, *team), strict=False):
            if isinstance(holder, str):
                seats.append(Seat.model_validate(holder))
            else:
                registry.add(name, load_class(str(holder)) if isinstance(holder, Path) else holder)
                seats.append(Seat(controller=name, role=dict(roles).get(name)))
        at = {
            name: {"position": at} for name, at in zip("ABCDE"[: len(seats)], starts, strict=False)
        }
        scenario = load_scenario("paper", {"robots": len(seats), "scripted_robots": at, **settings})
        self.session = Session(scenario, "1", seats, registry=registry)

    def sentences(self):
        return [f"{sender}: {cnl.render(message)}" for sender, message in self.heard()]


@pytest.fixture
def program(tmp_path):
    def write(source):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.asl"
        path.write_text(source)
        return path

    return write


def test_the_shipped_team_conforms():
    check_controller(load_class(str(EXAMPLES / "team.asl")))


@pytest.mark.parametrize("words", ["I need 2 more robots to help carry object 1", "help me pls"])
def test_the_shipped_team_helps_a_person_lift(words):
    scene = one_object(weight=3, verdict="benign") | {"scripted_objects.1.verdicts.C": "benign"}
    game = Game(*[EXAMPLES / "team.asl"] * 2, **scene)
    game.say(words)
    game.walk(6.4, 6.6)
    game.until(lambda: game.me.strength == 3)
    game.wait(2)
    game.do(PickUp(1))
    game.until(lambda: game.me.carrying == 1 and not game.me.handling, 3)
    game.do(GoTo(0, 0))
    game.until(lambda: game.me.in_goal)
    game.do(PutDown())
    game.until(lambda: game.is_collected(1), 3)
    assert {sender for sender, _ in game.heard(cnl.OfferHelp | cnl.Yes)} == {"B", "C"}


def test_it_comes_back_to_a_person_whom_it_put_off_while_carrying():
    scene = one_object(weight=2, verdict="benign", position=(-3, 0)) | {
        "objects": 2,
        "communication_radius": None,
        "scripted_objects.2": {"position": (5, 5), "weight": 1, "verdicts": {"B": "dangerous"}},
    }
    game = Game(EXAMPLES / "team.asl", **scene)
    game.walk(-2.2, 0)
    game.until(lambda: game.session.state("B").me.carrying == 2, 120)
    game.say("I need 1 more robot to help carry object 1")
    game.until(lambda: game.heard(cnl.OfferHelp), 60)
    assert game.is_collected(2)
    assert [refusal.reason for _, refusal in game.heard(cnl.Refuse)] == ["carrying"]
    game.say("b, what do you know about object 2? b, go to room 3")
    game.wait(1)
    assert game.sentences()[-2:] == ["B: A, object 2 has been collected", "B: A, I can't"]


def test_a_cancellation_does_not_undo_the_call_that_follows_it():
    game = Game(EXAMPLES / "team.asl", **one_object(weight=2, verdict="benign"))
    game.say("I no longer need help. I need help to carry object 1")
    game.wait(1)
    game.say("What are you doing?")
    game.wait(1)
    assert game.sentences()[-1] == "B: A, I am helping to carry object 1"


def test_it_says_once_that_it_has_finished():
    game = Game(EXAMPLES / "team.asl", **one_object(verdict="benign"))
    game.until(lambda: game.session.state("B").me.voted, 120)
    game.wait(2)
    assert game.sentences().count("B: I have nothing left to do") == 1


@pytest.mark.parametrize("team", [("bayes", "asl"), ("asl", "bayes")])
def test_it_lifts_with_a_built_in_controller(team):
    first, second = (EXAMPLES / "team.asl" if name == "asl" else name for name in team)
    game = Game(second, me=first, **one_object(weight=2))
    game.until(lambda: game.session.finished, 120)
    assert game.is_collected(1)


def test_a_leader_asks_until_somebody_agrees():
    game = Game(*[EXAMPLES / "ask.asl"] * 2, me=EXAMPLES / "ask.asl", objects=4)
    game.until(lambda: game.session.finished, 120)
    assert "B: A, I can't: I am busy" in game.sentences()
    assert sorted(done.room for _, done in game.heard(cnl.Done)) == [1, 2, 3, 4]


def test_terms_travel_as_readable_sentences_within_range(program):
    sender = program("""
        !a. +!a <- .send(a, tell, need_help(7, 2)); .send([a], achieve, collect(7, [c, d]));
                   .broadcast(tell, word("Hi. `there`", [1.5])); .send(c, askOne, n(_), n(N));
                   .send(a, tell, weight(N, 1)).
    """)
    echo = program('n(4). +word("Hi. `there`", [X])[source(b)] <- .broadcast(tell, got(X)).')
    game = Game(sender, echo, echo, starts=[(-1, 0), (-2, 0), (0, 0), (3.5, 0)])
    game.wait(2)
    assert game.sentences() == [
        "B: A, I need 2 more robots to help carry object 7",
        "B: A, collect object 7 with C and D",
        r'B: I believe `word("Hi.\u0020\u0060there\u0060",[1.5])`',
        "B: C, do you believe `n(_)`?",
        "C: B, I believe `n(4)`",
        "C: I believe `got(1.5)`",
        "B: A, object 4 weighs 1",
    ]


def test_peoples_sentences_arrive_as_terms_each_time_they_are_said(program):
    game = Game(
        program("""
            +claim(N, V)[source(Who)] <- .send(Who, tell, claim(N + 1, V)).
            +!go_to_room(R)[source(Who)] <- .send(Who, tell, done(none, R)).
        """),
        "idle",
    )
    for words in ("box seven isn't safe", "b, 7 is dangerous", "c, 9 is safe", "b go to room 2"):
        game.say(words)
        game.wait(0.6)
    game.say("I believe `.print(1)`. I believe `((`. I believe `claim(X,Y)`")
    game.wait(0.6)
    assert game.sentences() == [*["B: A, object 8 is dangerous"] * 2, "B: A, done with room 2"]


def test_a_percept_or_a_sentence_with_the_wrong_arguments_is_pointed_out(program, capsys):
    source = """at(home). +!a : at(home) & time(_) & not strength(_, _).
+need_help(N) <- .count(in_goal(N), _)."""
    game = Game(program(source))
    for _ in range(2):
        game.say("I need 2 more robots to help carry object 7")
        game.wait(0.6)
    assert [line.partition(".asl:")[2] for line in capsys.readouterr().err.splitlines()] == [
        "2:25: in_goal/1 never matches: it comes as in_goal",
        "1:42: strength/2 never matches: it comes as strength(2)",
        "2:2: need_help/1 never matches: it comes as need_help(7,2)",
    ]


def test_every_sentence_is_a_term_and_back():
    for form in (form for kind in KINDS.values() for form in kind.forms):
        for values in form.samples():
            message = form.kind.build(**values, to="Z")
            assert to_message(*from_message(message), "Z") == message
    assert isinstance(to_message("tell", read_term("need_help(soon, 2)"), None), cnl.Note)


def test_each_of_the_interfaces_errors_reaches_a_failure_plan(program):
    tries = program("""
        !all. +!all <- for (.member(A, [fly, lift(1), deliver, survey(9), note("", 1), inspect(1)]))
                      { !try(A) }.
        +!try(A) <- A; .broadcast(tell, done(1, none)).
        -!try(_)[error(E)] <- .broadcast(tell, E); .wait(400).
    """)
    game = Game(tries, roles={"b": "scout"}, communication_radius=None, objects=1)
    game.until(lambda: game.heard(cnl.Done))
    assert [note.term for _, note in game.heard(cnl.Note)] == [
        "not_supported_by_environment",
        "not_supported_by_type",
        "not_supported_by_entity",
        "wrong_parameters",
        "wrong_parameters",
    ]


def test_numbers_past_the_doubles_cross_the_radio_but_reach_no_action(program, capsys):
    teller = program("""
        !a. +!a <- .broadcast(tell, [belief(1, 1 / 0), n(0 / 0, 1e-5, "a\\n\\"")]); note(n, 1 / 0).
        -!a[error(E)] <- .print(E).
    """)
    listener = program('+belief(_, P) <- .print(P). +n(A, B, "a\\n\\"") <- .print(A, " ", B).')
    Game(teller, listener, communication_radius=None).wait(2)
    assert [line.split(" s ")[1] for line in capsys.readouterr().err.splitlines()] == [
        "B  wrong_parameters",
        "C  Infinity",
        "C  NaN 1.0E-5",
    ]


def test_a_program_may_do_its_own_lifting_and_perceives_the_outcome(program):
    plain = program("""
        !a. +!a : object(1, X, Y, 2) & room(2, _, _) & in_goal & strength(2) & robot(a, _, _)
           <- go(X, Y); sense; ?weighs(1, 1); ?in_room(2); pick_up(1); ?carrying(b, 1);
              go(1, 1); put_down; ?collected(1); .send(a, tell, thanks).
    """)
    game = Game(plain, **one_object())
    game.until(lambda: game.heard(cnl.Thanks))
    assert game.is_collected(1)


def test_an_action_that_is_dropped_does_nothing_in_that_turn(program):
    torn = program("""
        !a. +!a <- lift(1).
        +at(X, _) : object(1, Box, _, _) & Box - X < 0.97 <- .drop_intention(a).
    """)
    game = Game(torn, **one_object(position=(3.5, 0)))
    game.wait(4)
    assert game.place("B")[0] > 2.5
    assert game.session.state("B").me.carrying is None


def test_an_endless_loop_stalls_only_its_own_robot(program):
    stuck = program("!a. !b. @x[atomic] +!a <- !a. +!b <- go(5, 5).")
    game = Game(stuck, program("!b. +!b <- go(0, 3)."))
    game.wait(3)
    assert game.place("B") == (1, 0)
    assert game.place("C") == pytest.approx((0, 3), abs=0.1)


def test_an_entity_comes_and_goes_with_its_seat_for_any_language():
    changes = []

    class Walker(EntityController):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.interface.listeners.append(lambda *change: changes.append(change))

        def reason(self, heard):
            if ("at", (1, 0)) in self.interface.percepts(self.entity):
                self.interface.perform(self.entity, "go", 2, 0)

    game = Game(Walker)
    game.until(lambda: game.place("B")[0] > 1.8)
    game.session.hand_over("B", Seat(kind="human"))
    assert changes == [("b", True), ("b", False)]


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("lfit(1)", "there is no action 'lfit': did you mean 'lift'"),
        ("go(1)", "go takes an x coordinate and a y coordinate, but is given 1"),
        ("a", "a is a goal here, so write !a"),
    ],
)
def test_a_wrong_action_is_refused_before_play(program, step, error):
    with pytest.raises(ProgramError, match=f"0.asl:2:6: {error}"):
        load_class(str(program(f"+!a\n  <- {step}.")))


@pytest.mark.parametrize("text", ["n(", "n(X)", "3", "n :- m", ".print(1)", "a] = [b"])
def test_the_beliefs_option_takes_only_beliefs(program, text):
    with pytest.raises(InputError, match="beliefs"):
        load_class(str(program("+!a."))).Options.checked({"beliefs": text}, "options")


def test_the_manual_names_every_percept_and_action():
    manual = (ROOT / "docs" / "agentspeak.md").read_text(encoding="utf-8")
    for name in (*(each.name for each in (*PERCEIVERS, *ACTIONS)), *LIBRARY):
        assert f"`{name}(" in manual or f"`{name}`" in manual, name


def test_the_shipped_team_says_where_it_and_an_object_are():
    game = Game(EXAMPLES / "team.asl", **one_object(2))
    game.say("Object 1 weighs 2")
    game.wait(0.3)
    answers = [each for each in game.ask("where are you? where is 1?", 1) if each.to == "A"]
    assert set(answers) == {
        cnl.Whereabouts(area="goal", to="A"),
        cnl.ObjectIn(1, 2, to="A"),
        cnl.Weight(1, 2, to="A"),
    }
