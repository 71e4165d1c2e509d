import pytest

from teamcollab.agentspeak import read_term
from teamcollab.agentspeak.terms import PERCEPT


def test_the_first_applicable_plan_takes_an_event_and_may_have_no_body(start):
    source = """
        @calm +alarm(Where) : at(Here) & Where == Here & Here == lab <- !leave(Here).
        @other +alarm(_).
        +alarm(_) <- never.
        +!leave(Place) : not at(yard) <- walk(Place, yard).
    """
    assert start(source).perceive("at(hall)", "alarm(lab)").done == []
    assert start(source).perceive("at(hall)", "at(lab)", "alarm(lab)").done == ["walk(lab,yard)"]


def test_a_loop_weighs_targets_with_rules_counting_and_python(start, tmp_path):
    (tmp_path / "geo.py").write_text("def gap(a, b): return abs(a - b)")
    room = start("""
        id(0). post(x, 5). post(x, 9). post(x, 7). guarding(1, 5).
        score(P, S) :- .count(guarding(_, P), N) & id(I) & geo.gap(I, P, D) & S = s(P, N, D).
        !guard.
        +!guard : id(I) & guarding(I, Old) & score(Old, s(Old, Here, _))
                & .findall(t(N, D, P), (post(_, P) & score(P, s(P, N, D)) & N + 1 < Here), All)
                & .min(All, t(_, _, P))
           <- watch(P); .wait(300); !guard.
        +!guard : id(I) & not guarding(I, _)
                & .findall(t(N, D, P), (post(_, P) & score(P, s(P, N, D))), All)
                & .min(All, t(_, _, P))
           <- watch(P); .wait(300); !guard.
        +!guard <- .wait(300); !guard.
    """)
    assert room.perceive("guarding(0, 7)").run(1).done == ["watch(7)"]
    assert room.perceive("guarding(2, 7)").run(0.1).done[1] == "watch(9)"


MANAGER = """
    queue([]). used(0). head(E) :- queue([E | _]).
    @a[atomic] +ask(Who, N) : queue(Q) <- .concat(Q, [e(Who, N)], R); -+queue(R); !serve.
    @b[atomic] +stock(_) <- !serve.
    @c[atomic] +!serve : stock(S) & head(e(Who, N)) & used(U) & N <= S - U
       <- !pop(_); -+used(U + N); .send(Who, tell, grant(N)); !serve.
    @d[atomic] +!serve.
    +!pop(E) : queue([E | Rest]) <- -+queue(Rest).
"""


@pytest.mark.parametrize("atomic", [True, False])
def test_a_queue_is_sound_only_when_its_plans_are_atomic(start, atomic):
    room = start(MANAGER if atomic else MANAGER.replace("[atomic]", ""))
    room.perceive("ask(x, 5)", "ask(y, 1)", "ask(z, 9)").perceive("stock(6)", "stock(7)")
    granted = [(["x"], "tell", "grant(5)"), (["y"], "tell", "grant(1)")]
    assert (room.sent == granted and room.beliefs("used") == ["used(6)"]) == atomic


def test_a_requester_keeps_a_task_as_a_term_until_its_grant_comes(start, tmp_path):
    (tmp_path / "geo.py").write_text("def site(kind): return len(kind), 2")
    room = start("""
        !need(3, make(shed)).
        +!need(N, Task) : .my_name(Me) <- +asked(N, Task); .send("boss", tell, ask(Me, N)).
        +grant(N) : asked(N, Task) <- -asked(N, Task); +do(Task).
        +grant(N) <- .print("never asked for ", N).
        +do(make(B)) : geo.site(B, X, Y) <- build(B, X, Y).
    """)
    assert room.sent == [(["boss"], "tell", "ask(me,3)")]
    room.hear("boss", "tell", "grant(3)").hear("boss", "tell", "grant(3)")
    assert (room.done, room.beliefs("asked"), room.printed) == (["build(shed,4,2)"], [], [])
    assert room.hear("boss", "tell", "grant(4)").printed == ["never asked for 4"]


@pytest.mark.parametrize(
    ("source", "done"),
    [
        ("!a. !b. +!a <- a1; a2; a3. +!b <- b1; b2; b3.", "a1 a2 b1 a3 b2 b3"),
        ("!a. !b. @x[atomic] +!a <- a1; !c; a3. +!c <- slow. +!b <- b1.", "a1 slow a3 b1"),
        (
            "!a. !b. +!a <- !c; slow; a2. @x[atomic] +!c <- c1. +!b <- slow; b1.",
            "slow c1 slow b1 a2",
        ),
        ("!a. +!a <- !!b; a1. +!b <- slow; b1.", "a1 slow b1"),
        ("!a. +!a <- !b(X, 2); a(X). +!b(N * 2, N).", "a(4)"),
        ("n(1). !a. +!a <- ?n(X); ?m(X, Y); a(Y). +?m(N, R) <- R = N + 1.", "a(2)"),
        ("!a. +!a <- +n(1); a1; ++n(2); a2. +n(N) <- slow; n(N).", "slow n(1) a1 a2 slow n(2)"),
        ("n(1). !a. +!a <- -n(X); -n(9); a(X). -n(N) <- gone(N).", "gone(1) a(1)"),
        ("!a. +!a <- .send(self, tell, n(1)). +n(N)[source(S)] <- saw(N, S).", "saw(1,self)"),
        ("n(1). +n(N)[source(self)] <- saw(N).", "saw(1)"),
        ("!a(walk(2), b). +!a(Action, Goal) <- Action; !Goal. +!b <- b1.", "walk(2) b1"),
        ("!odd(1). +!G[source(S)] <- any(G, S).", "any(odd(1),self)"),
        ("!a. +!a <- if (1 > 2) { x } elif (N = 2) { y(N) } else { z }; end.", "y(2) end"),
        ("!a. +!a <- for (.member(X, [1, 2])) { Y = X * 2; y(Y) } X = 0; x(X).", "y(2) y(4) x(0)"),
        ("n(0). !a. +!a <- while (n(N) & N < 2) { n(N); -+n(N + 1); } end.", "n(0) n(1) end"),
        ("!a. +!a <- !b; a1. +!b <- broken; b1. -!b[error(E)] <- f(E).", "f(action_failed) a1"),
        ("!a. +!a <- !b; a1. +!b <- 1 > 2. -!a[error(E)] <- f(E).", "f(constraint_failed)"),
        ("!a. +!a : false. -!a[error(E), code_line(L)] <- f(E, L).", "f(no_applicable,1)"),
        ("!a. +!a <- !b. -!a[error(E)] <- f(E).", "f(no_relevant)"),
        ("!a. +!a <- ?b. -!a[error(E)] <- f(E).", "f(test_goal_failed)"),
        ("!a. +!a <- !b. +!b <- .fail. -!b <- b1; .fail. -!a <- a1.", "b1 a1"),
        ("!a. +!a <- !b(X); a(X). +!b(X) <- X = 1; .fail. -!b(2).", "a(2)"),
        ("!a. !b. +!a <- slow; a1. +!b : .intend(a) <- .drop_intention(a).", "slow cancelled"),
        ("!a. +!a <- !!b; .drop_desire(a); a1. +!b <- b1.", "b1"),
        ("!a. !b. +!a <- .wait({+n(N)}); a(N). +!b <- .wait(500); +n(3).", "a(3)"),
        ("!a. !b. +!a <- .wait(n(N) & N > 1); a(N). +!b <- +n(1); slow; +n(2).", "slow a(2)"),
        (
            "!a. +!a <- .wait(n, 500, T); a(T); .wait(n, 1). -!a[error(E)] <- E.",
            "a(500) wait_timeout",
        ),
        ("n(1). n(2)[source(x)]. !a. +!a <- .abolish(n(_)); a(.count(n(_))).", "a(0)"),
    ],
)
def test_a_program_does_this(start, source, done):
    room = start(source).run(3)
    assert (" ".join(room.done), room.warnings) == (done, [])
    assert not room.agent.intentions


def test_a_belief_lasts_while_it_has_a_source(start):
    room = start("+!doubt <- -n(1).").perceive("n(1)").hear("ann", "tell", "n(1)[source(bob)]")
    assert room.hear("ann", "achieve", "doubt").beliefs("n") == [
        "n(1)[source(ann)[source(bob)],source(percept)]"
    ]
    room.agent.forget(read_term("n(1)").annotated(PERCEPT))
    assert room.hear("bob", "untell", "n(_)").beliefs("n") == ["n(1)[source(ann)[source(bob)]]"]
    assert room.hear("ann", "untell", "n(_)").beliefs("n") == []


def test_goals_and_questions_come_from_others(start):
    room = start("n(4). +!job[source(Who)] <- slow(Who); done.")
    room.hear("ann", "achieve", "job").hear("ann", "unachieve", "job").run(2)
    assert room.done == ["slow(ann)", "cancelled"]
    room.hear("bob", "askOne", "n(X)").hear("bob", "askOne", "m(X)")
    assert room.sent == [(["bob"], "tell", "n(4)"), (["bob"], "untell", "m(X)")]


def test_a_question_waits_for_its_answer(start):
    room = start("!a. +!a <- for (.range(_, 1, 3)) { .send(ann, askOne, n(_), A, 900); got(A) }.")
    room.hear("bob", "tell", "n(1)").hear("ann", "tell", "n(2)").hear("ann", "untell", "n(_)")
    assert room.run(1).done == ["got(n(2)[source(ann)])", "got(false)", "got(timeout)"]


def test_an_awaited_answer_is_not_believed_but_any_other_is(start):
    room = start("!a. +!a <- .send(ann, askOne, n(_), n(X)); got(X); .send(ann, askOne, m(_)).")
    room.hear("ann", "tell", "n(2)").hear("ann", "tell", "m(3)")
    assert (room.done, room.beliefs("n"), room.beliefs("m")) == (
        ["got(2)"],
        [],
        ["m(3)[source(ann)]"],
    )


def test_asking_several_gives_the_answers_that_come_in_time(start):
    room = start("!a. +!a <- .send([ann, bob, cy], askOne, n(_), All, 900); got(All).")
    room.hear("bob", "untell", "n(_)").hear("ann", "tell", "n(2)").hear("ann", "tell", "n(3)")
    assert room.run(1).done == ["got([false,n(2)[source(ann)]])"]


def test_a_question_is_answered_with_its_source_or_by_a_plan(start):
    room = start("n(1)[source(cy)]. +?twice(N, M)[source(bob)] : N < 5 <- M = 2 * N.")
    for question in ("n(X)", "twice(2, X)", "twice(7, X)"):
        room.hear("bob", "askOne", question)
    assert [(force, term) for _, force, term in room.sent] == [
        ("tell", "n(1)[source(cy)]"),
        ("tell", "twice(2,4)"),
        ("untell", "twice(7,X)"),
    ]
    assert not room.warnings


def test_untell_takes_back_one_belief(start):
    room = start("+!a.").hear("ann", "tell", "n(1)").hear("ann", "tell", "n(2)")
    assert room.hear("ann", "untell", "n(_)").beliefs("n") == ["n(1)[source(ann)]"]


def test_the_trace_shows_beliefs_events_and_intentions(start):
    lines = []
    start("!a.\n@first +!a <- !b.\n+!b <- +n; broken.", trace=lines.append)
    assert lines == [
        "event +!a[source(self)]",
        "intention 1 takes @first at my.asl:2:1: +!a",
        "event +!b[source(self)]",
        "intention 1 takes my.asl:3:1: +!a > +!b",
        "belief +n[source(self)]",
        "intention 1 does broken",
        "intention 1 fails at my.asl:3:12: it is broken",
        "intention 1 dropped",
    ]
