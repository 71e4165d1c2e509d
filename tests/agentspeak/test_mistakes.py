from contextlib import suppress
from inspect import signature
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teamcollab.agentspeak import ProgramError, limits, read_term
from teamcollab.agentspeak.library import LIBRARY
from teamcollab.agentspeak.logic.arithmetic import FUNCTIONS
from teamcollab.agentspeak.terms import write
from teamcollab.protocol import InputError


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("n(1).\nn(2)\n\n@p +!a <- b.", "2:5: a full stop is missing"),
        ("+!a <- b\n+!c <- d.", "1:9: a full stop is missing"),
        ("+!a <- b(1)\n+c : d\n  <- e.", "1:12: a full stop is missing"),
        ("@p\n+!a <- b;\n  c\n\n+!d.", "3:4: a full stop is missing"),
        ("+!a <- b // done", "1:9: a full stop is missing"),
        ("+!a <- b\n  .print(1).", "1:9: a semicolon or a full stop is missing"),
        ("+!a <- b(1)\n  +c(2).", "1:8: this is not a step; is a semicolon missing"),
        ("+!a <- b(1, c(2); d.", r"1:9: this '\(' has no '\)'"),
        ("+!a : b, c <- d.", "1:8: join conditions with & and steps with ;"),
        ("+!a : b c.", "1:9: unexpected 'c' after 'b'"),
        ("+!a : 1 != 2.", r"1:9: write \\== for !="),
        ("+!a : 1 =< 2.", "1:9: write <= for =<"),
        ("+!a : b && c.", "1:9: write & for &&"),
        ("Colour(red).", "1:1: a belief starts with a small letter"),
        ("+!a <- .prnit(1).", "1:8: there is no internal action .prnit: did you mean '.print'"),
        (
            "+!a : .findall(X, b).",
            r"1:7: .* with 2 arguments; write .findall\(Term, Query, Found\)",
        ),
        ("+!a <- .send(b, tel, c).", "1:17: there is no performative tel: did you mean 'tell'"),
        ("+!a <- if (b) { c } else if (d) { e }.", "1:21: write elif for else if"),
        ("+!a <- .print(\u201cx\u201d).", "1:15: this is a curly quote; write a string in plain"),
        ("n(\u20131).", "1:3: this is a dash; write a plain -"),
        ("n.\nm\u200b.", r"2:2: the character U\+200B \(zero width space\) has no meaning"),
        ('n.\r\nm("caf\xe9").'.encode("cp1252"), "2:7: this is not UTF-8 text; save the file as"),
        (b"\xef\xbb\xbfn. // \x93", "1:7: this is not UTF-8 text"),
        ("n.".encode("utf-16-le"), "1:2: this is not UTF-8 text"),
        ("+!a <- X = math.sqr(2).", "1:12: .*did you mean 'math.sqrt/1'"),
        ("+!a <- lib.f(1).", "1:8: there is no internal action lib.f: write lib.py"),
        ("+!a <- .print('x').", "1:15: .*quoted atoms; write a string in plain double quotes"),
        ('+!a <- .print("x).', "1:15: this string has no closing quote"),
        ("n. /* open", r"1:4: this comment has no closing \*/"),
        ("n.\n\ufeffm.", "2:1: a byte-order mark"),
        ("n.".encode("utf-16"), "1:1: .*save the file as UTF-8"),
        ("n(1e999).", "1:3: cannot read this number"),
        ("n(1 div 0).", "1:1: cannot work out"),
        ('\n{ include("gone.asl") }', "2:1: there is no file"),
        ("n(" * 9000, "1:122: nested more than"),
        ("n(" + "1+" * 200 + "1).", r"1:\d+: nested more than"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_refused_with_its_place(start, source, error):
    with pytest.raises(ProgramError, match=f"^my.asl:{error}"):
        start(source)


def test_a_huge_file_is_refused(start):
    with pytest.raises(InputError, match="at most 100,000 bytes"):
        start("n(1).\n" * 20_000)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_may_be_saved_in_any_usual_way(start, tmp_path, ending):
    (tmp_path / "more.asl").write_text('{ include("my.asl") } +!b <- b1.')
    source = '\ufeff!a. // café\n{ include("more.asl") }\n+!a\xa0<-\t!b; 1 > 2.\n'
    room = start(source.replace("\n", ending))
    assert (room.done, room.warnings) == (["b1"], ["my.asl:3:12: (1 > 2) does not hold"])


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (
            "!a.\n+!a <- !b(1).\n+!b(2).\n+!b(_) : c.",
            "2:8: no applicable plan for +!b(1); tried line 3, 4",
        ),
        ("!wrok.\n+!work.", "1:1: no plan is written for +!wrok: did you mean 'work/0'?"),
        ("!a.\n+a <- b.", "1:1: no plan is written for +!a; the one at line 2 lacks the !"),
        ("!a.\n+!a <- walk(X).", "2:8: X has no value in walk(X)"),
        ("!a.\n+!a : 1 div 0 > 1.\n+!a.", "2:1: this plan was passed over, as cannot work out"),
        ("!a.\n+!a <- X = math.sum(3).", "2:8: cannot work out math.sum(3): it takes a list"),
        ("!a.\n+!a <- X = b + 1.", "2:8: (b+1) is NaN, as only numbers have arithmetic"),
        (
            "!a.\n+!a : P = tel <- .send(b, P, c).",
            "2:18: there is no performative tel: did you mean 'tell'?",
        ),
        ("!a.\n+!a : .wait(1).\n+!a.", "2:1: .wait counts as false here: waiting is a step"),
    ],
)
def test_a_failure_with_no_plan_is_reported_with_its_place(start, source, warning):
    (found,) = start(source).warnings
    assert found.startswith(f"my.asl:{warning}")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("p :- p. +!a : p.", "too much work"),
        ("p :- not p. +!a <- ?p.", "nested more than"),
        ("p(N) :- N = .count(p(_)) + 1. +!a <- ?p(_).", "nested more than"),
        ("+!a <- X = f(X); .print(X).", "nested more than"),
        ("+!a <- X = [1 | X]; Y = [1 | Y]; X = Y.", "too much work"),
        ("+!a <- X = X + 1; .print(X).", "nested more than"),
        ("+!a <- .count(.range(_, 1, 1e15), _).", "too much work"),
        ("+!a <- !b(x). +!b(T) <- !b(f(T, T)).", "too much work"),
        ('+!a <- !b("x"). +!b(S) <- .concat(S, S, T); !b(T).', "at most 2,000 characters"),
        ('+!a <- while (true) { .at("now +1 h", {+b}) }.', "already 200 intentions"),
        ("+!a <- .count(.random(_, 0), _).", "too much work"),
        ("+!a <- X = (X & X); ?X.", "too much work"),
        ("+!a <- !a; b.", "nested more than 500"),
        ("+!a <- !!a; !!a; .wait(never).", "already 200 intentions"),
        (
            "+!a <- !b(0). +!b(N) <- +n(N, [1, 2, 3, 4, 5, 6]); !b(N + 1).",
            "no room for more beliefs",
        ),
        ("+!a <- .findall(N, .range(N, 1, 300), L); !a; b(L).", "hold too much"),
    ],
)
def test_a_runaway_is_stopped_and_other_intentions_go_on(start, monkeypatch, source, cause):
    monkeypatch.setattr(limits, "INTENTIONS", 200)
    if cause in ("no room for more beliefs", "hold too much"):
        monkeypatch.setattr(limits, "STORED_PARTS", 5000)
    room = start(f"!a. !other. +!other <- .wait(1000); alive. {source}").run(3)
    assert cause in room.warnings[0]
    assert room.done == ["alive"]


@pytest.mark.parametrize(
    "source",
    [
        "+!a <- !b. +!b <- turn; !a.",
        "+!a <- turn; .fail. -!a <- !a.",
        "+!a <- while (true) { turn }.",
        "+!a <- if (true) { turn; !a } else { .fail }.",
        "p :- p. +!a <- turn; ?p. -!a <- !a.",
    ],
)
def test_an_endless_loop_takes_bounded_work_and_no_more_room(start, source):
    room = start(f"!a. {source}").run(5)
    allowance = 2 * limits.CYCLE_WORK + 52 * 2 * limits.TICK_WORK
    assert (
        2
        < len(room.done)
        < (allowance / limits.CYCLE_WORK + 1 if "p :-" in source else allowance / 100)
    )
    assert [len(each.stack) <= 2 for each in room.agent.intentions] == [True]
    assert not room.warnings


def test_a_loop_that_never_waits_is_pointed_out(start):
    (warning,) = start("!a.\n+!a <- !a.").run(11).warnings
    assert warning.startswith("my.asl:2:8: the agent never rests")


ODD_TERMS = [
    *("X", "Y", "_[a]", "0", "-1", "2.5", "1e300", "1 / 0", "0 / 0", "X + 1", '""', '"a("', "[]"),
    *("[1, a]", "[a | Y]", "[X, 0 / 0]", "go", "~f(X)[b]", "(a & b)", "(not X)", "{+!go}", "{+X}"),
]


def test_any_arguments_end_in_a_result_or_a_failure(start):
    rng = Random(1)

    def call(name, count):
        return f"{name}({', '.join(rng.choices(ODD_TERMS, k=count))})"

    steps = []
    for _ in range(6):
        for name, action in LIBRARY.items():
            # These would end the other intentions, or be refused before they ran.
            if not any(word in name for word in ("drop_", "_goal", "send", "broadcast")):
                steps.append(call(name, len(signature(action).parameters) - 1))
        steps += [f"R = {call(name, count)}" for name, count in FUNCTIONS if "." in name]
        for relation in ("=", "=..", "<", "==", "= 1 mod", "= 1 div", "= -2 **"):
            steps.append(f"({rng.choice(ODD_TERMS)}) {relation} ({rng.choice(ODD_TERMS)})")
        steps += [f"V = ({rng.choice(ODD_TERMS)}); {verb}V" for verb in ("", "!", "?", "+", "-+")]
        steps.append(f".send(self, P, {rng.choice(ODD_TERMS)})")
    plans = [f"!t({n}). +!t({n}) <- tried; P = askOne; {step}." for n, step in enumerate(steps)]
    for first in range(0, len(plans), 20):
        batch = plans[first : first + 20]
        assert len(start(" ".join(batch)).run(1).done) >= len(batch)


WORDS = [*"aX_1()[],|&+-*=<{}!~. ", '"s"', "not", "=..", ".length"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join))
def test_any_text_from_the_radio_is_a_term_or_a_program_error(text):
    with suppress(ProgramError):
        written = write(read_term(text))
        assert len(written) < 100
