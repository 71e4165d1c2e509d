"""Programs whose results follow from Jason 3's source and manual. Jason itself is not run."""

import pytest

from teamcollab.agentspeak import ProgramError

FACTS = """
box(1)[source(ann), source(bob), seen(4)]. box(2). wall(3)[source(bob)].
near(9) :- true. half(N / 2) :- box(N). any(_).
"""

ARITHMETIC = [
    ("X = [7.5 mod 2, -7.5 mod 2, 7.9 div 2.9, 1e10 div 1]", "[1.5,-1.5,3,2147483647]"),
    ("X = [1 / 0, -1 / 0, 0 / 0, 5 mod 0, 9 ** 999]", "[Infinity,-Infinity,NaN,NaN,Infinity]"),
    ("X = [math.sqrt(-1), math.log(0), math.average([])]", "[NaN,-Infinity,NaN]"),
    (
        "X = [0.001, 0.0001, 12345678.5, 1e16, 1e19]",
        "[0.001,1.0E-4,1.23456785E7,10000000000000000,1.0E19]",
    ),
    ("X = [+2, - - 2, -2 ** 2, math.round(-2.5), math.floor(1 / 0)]", "[2,2,4,-2,Infinity]"),
    ('X = [math.sum([1, a, "s", 2]), math.sum([0.1, 0.2, 0.3])]', "[3,0.6000000000000001]"),
    ("L = [1, 9, 2] & X = [math.mean(L), math.median(L), math.std_dev([1, 3, 5])]", "[4,2,2]"),
    ("X = [math.log(math.e), 4 * math.atan(1) / math.pi, math.acos(1), math.tan(0)]", "[1,1,0,0]"),
    ("X = N + 1 & N = 2", "3"),
    ("X = -N * 2", "((-N)*2)"),
    ("A = f(math.random) & A == A & X = same", "same"),
    ("not 4 = N * 2 & not half(1) & half(X)", "0.5"),
    ("N > 1e9 & not N < a & N \\== M & N + 1 == N + 1 & X = last", "last"),
]
TERMS = [
    ("X = (a & not b & (N > 1 | c))", "(a & (not (b) & ((N > 1) | c)))"),
    ("(_ & X) = (a & b & c)", "(b & c)"),
    ('X = f("say \\"hi\\"\\tnow")', 'f("say "hi"\\tnow")'),
    ("X = {+!go(1)}", "{ +!go(1) }"),
    ("X = p[z, b(1), a, z, 3]", "p[3,a,z,b(1)]"),
    ("true", "X<no-value>"),
    ("f(_Any, _Any) = f(1, 2) & not f(_1, _1) = f(1, 2) & X = ok", "ok"),
    (
        '.sort([V, ~a, b(1), a[z], a[y], z, [2], [1, 1], "s", 3], X)',
        '[3,"s",[2],[1,1],a[y],a[z],z,b(1),~a,V]',
    ),
    ("p[A, B] = p[y, x] & not p[C, D] = p[x] & X = [A, B]", "[x,y]"),
    ("p[a] = X[a, b]", "p"),
    ("~box(7)[a] =.. X", "[default,~box,[7],[a]]"),
    ("box(7) =.. [N, A, _] & box(7) =.. [S, _, _, _] & X = [N, A, S]", "[box,[7],default]"),
    ('A =.. [default, f, [1], [b]] & B =.. ["g", [2]] & X = [A, B]', "[f(1)[b],g(2)]"),
    (".findall(T, .member(T, [a, ~a, a[b], a(1), 1]) & .atom(T), X)", "[a]"),
    (
        ".findall(T, .type(a, T) | .type([V], T) | .type(V, T), X)",
        "[atom,literal,ground,list,structure,free]",
    ),
    (".list([a | T]) & .literal(~a) & not .literal([]) & .structure(f(1)) & X = ok", "ok"),
    (".add_annot([a, b[z]], y, X)", "[a[y],b[y,z]]"),
]
BELIEFS = [
    ("near(9)[source(X)]", "self"),
    ("any(1)[source(X)]", "self"),
    (".findall([A, B], box(_)[source(A), source(B)], X)", "[[ann,bob]]"),
    (".setof(B, B[source(bob)], X)", "[box(1),wall(3)]"),
    (".setof(N, .member(N, [b, a, b]), X)", "[a,b]"),
    (".findall(N, .belief(box(N)) | .belief(near(N)), X)", "[1,2]"),
    (".eval(A, box(N)) & .eval(B, box(7)) & X = [A, B, N]", "[true,false,N]"),
]
LISTS = [
    (".findall(N, .range(N, 1, 6, 2) | .range(N, 2, 1, -1), X)", "[1,3,5,2,1]"),
    (".range(2.5, 1, 3) & not .range(4, 1, 3) & X = ok", "ok"),
    (".findall(N, .random([7], N, 2) | .random([], N), X)", "[7,7]"),
    ("X = .count(.random(_, 3))", "3"),
    (".shuffle([3, 1, 2], L) & .sort(L, X)", "[1,2,3]"),
    (
        '.reverse("abc", A) & .reverse([1, 2 | T], B) & .nth(1, "abc", C) & X = [A, B, C]',
        '["cba",[2,1|T],"b"]',
    ),
    (
        '.delete(1, 3, [a, b, c, d], A) & .delete(0, "ab", B) '
        '& .delete("n", "anna", C) & X = [A, B, C]',
        '[[a,d],"b","aa"]',
    ),
    ("not .length(3, _) & not .empty(a) & X = ok", "ok"),
    (".findall(P, .prefix(P, [a, b]) | .suffix(P, [a, b]), X)", "[[a,b],[a],[],[a,b],[b],[]]"),
    (".findall(P, .sublist(P, [a, b]), X)", "[[a,b],[a],[b],[]]"),
    (
        "A = [c, a, a] & B = [b, c] & .union(A, B, U) & .intersection(A, B, I) "
        "& .difference(A, B, D) & X = [U, I, D]",
        "[[a,b,c],[c],[a]]",
    ),
    ('.findall(P, .substring("a", "banana", P), X) & .substring(an, banana)', "[1,3,5]"),
    ('.substring(A, "banana", 4) & .substring(B, f(10), 2, 4) & X = [A, B]', '["na","10"]'),
    (
        '.replace("a.b", "\\.", "-", A) & .upper_case(A, B) & .lower_case(B, C) & X = [B, C]',
        '["A-B","a-b"]',
    ),
    ('.term2string(f(1), A) & .term2string(B, "g(2)") & X = [A, B]', '["f(1)",g(2)]'),
]


@pytest.mark.parametrize(("query", "printed"), ARITHMETIC + TERMS + BELIEFS + LISTS)
def test_a_query_gives_what_jason_prints(start, query, printed):
    room = start(f"{FACTS} !go. +!go : {query} <- .print(X).")
    assert (room.printed, room.warnings) == ([printed], [])


CHANGES = [
    ("n(1). n(2). +n(N) <- .print(N).", "2 1"),
    ("n(1). +!go <- +>n(2); +<n(3); .findall(N, n(N), L); .print(L).", "[3,1,2]"),
    ("+!go <- +n; +n[a]; +n[a]. +n[source(S)] <- .print(S). +n[A] <- .print(A).", "self a"),
    ("+!go <- +n(_, 1); ?n(a, A); ?n(b, B); -n(c, _); .print(A, B, .count(n(_, _))).", "110"),
    (
        "n(1)[source(b)]. m(1)[source(b)]. n(2). "
        "+!go <- .abolish(_[source(b)]); .print(.count(_)).",
        "1",
    ),
    ("n(1). +!go <- N = f(.count(n(_))); +n(2); .print(N).", "f(1)"),
    ("n(1). n(2). +!go <- for (n(N) & not done) { +done; .print(N) }.", "1"),
    ("+!go <- for (.range(N, 1, 1e9)) { if (N > 2) { .succeed_goal(go) } .print(N) }.", "1 2"),
    ("n(2). +!go <- ?n(N) & N > 1; ?not m; .print(N).", "2"),
]
PLANS = [
    ("@[test] +!go <- .print(a).", "a"),
    (
        "!b. @[atomic, test] +!go <- .print(1); .wait(500); .print(2). +!b <- .wait(1); .print(3).",
        "1 2 3",
    ),
    ("+!go <- !b[by(Who)]; .print(Who). +!b[by(ann)].", "ann"),
    ("+!go <- .send(self, tell, [n(1), n(2)]). +n(N)[source(S)] <- .print(N, S).", "1self 2self"),
    ("+!go <- .send(self, achieve, [b(1), b(2)]). +!b(N) <- .print(N).", "1 2"),
    ("n(1). +!go <- .send(self, askOne, n(_), A); .print(A).", "n(1)[source(me)]"),
    (
        '!b. +!go <- .wait("+!c"); .print(woke). +!b <- true; !c; .wait(100); .print(b). +!c.',
        "woke b",
    ),
    (
        '+!go <- .at("now +1 s", {+!b(1)}); .at("now +500", {+n}). '
        "+!b(N) <- .print(N). +n <- .print(n).",
        "n 1",
    ),
]
GOALS = [
    ("+!go <- .print(a); .drop_intention; .print(b).", "a"),
    ("+!go <- .print(a); .drop_desire; .print(b).", "a"),
    (
        "+!go <- !b. +!b <- .findall(G, .intend(G), L); .print(L).",
        "[b[source(self)],go[source(self)]]",
    ),
    (
        "!b. +!go <- !c; .print(on). +!c <- .wait(900); .print(c). "
        "+!b <- .wait(1); .succeed_goal(c).",
        "on",
    ),
    (
        "!b. +!go <- !c; .print(on). +!c <- !d. +!d <- slow. -!d <- .print(d). "
        "-!c <- .print(c). +!b <- .wait(1); .fail_goal(c).",
        "c on",
    ),
    ("+!go <- !c; .print(on). +!c <- .succeed_goal(c); .print(c).", "on"),
    ("@[atomic] +!go <- !!b; .fail_goal(b). +!b <- .print(b). -!b <- .print(failed).", "failed"),
    ("@[atomic] +!go <- !!b(1); !!b(2); .drop_event(b(1)). +!b(N) <- .print(N).", "2"),
    (
        "@[atomic] +!go <- !!b; ++n; .drop_all_events; .print(on). +!b <- .print(b). "
        "+n <- .print(n).",
        "on",
    ),
    ("@[atomic] +!go <- !!b; .drop_all_intentions; .print(on). +!b <- .print(b).", "b"),
    ("@[atomic] +!go <- !!b; ++n; .drop_all_desires. +!b <- .print(b). +n <- .print(n).", "n"),
]
FAILURES = [
    ("+!go <- N = 1; N > 2. -!go[code(Step)] <- .print(Step).", "(1 > 2)"),
    (
        "+!go <- !b(1). -!go[error(E), code(Step)] <- .print(E, Step).",
        "no_relevantb(1)[source(self)]",
    ),
    (
        '+!go <- .fail(why(1), error_msg("m")). '
        "-!go[why(W), error(E), error_msg(M)] <- .print(W, M, E).",
        "1minternal_action",
    ),
    ("+!go <- ?n. -?n <- .print(n). -!go[error(E)] <- .print(E).", "test_goal_failed"),
    ("+!go <- ?n; .print(on). +?n : false. -?n[error(E)] <- .print(E).", "no_applicable on"),
    ("+!go <- !G. -!go[error(E)] <- .print(E).", "body_var_without_value"),
    ("+!go <- G = 1; +G. -!go[error(E)] <- .print(E).", "body_var_not_literal"),
    ("+!go <- .nth(1, [a], _). -!go[error(E)] <- .print(E).", "internal_action"),
    ("+!go <- .fail. -!go : .intend(go) <- .print(intended).", "intended"),
    ("+!go : not n <- +n; !b. +!go <- .fail. +!b <- !go. -!b <- .print(b).", "b"),
]


@pytest.mark.parametrize(("source", "printed"), CHANGES + PLANS + GOALS + FAILURES)
def test_a_program_prints_what_jason_prints(start, source, printed):
    room = start(f"!go. {source}" if "+!go" in source else source).run(2)
    assert (" ".join(room.printed), room.warnings) == (printed, [])
    assert not room.agent.intentions


@pytest.mark.parametrize(
    ("source", "printed", "warning"),
    [
        ("+!go <- !b(1). +!b(_) <- .fail. -!b(2). -!go <- .print(go).", "", ".fail does not hold"),
        ("+!go <- +n. +n <- .fail. -!go <- .print(go).", "", ".fail does not hold"),
        ("+!go : not .member(_, 3) <- .print(on).", "on", "expected a list, not 3"),
        ("+!go <- if (_ =.. 3) { .print(a) } else { .print(b) }.", "b", "=.. counts as false"),
        ("+!go <- W = heavy; .print(W + 1).", "NaN", "(heavy+1) is NaN"),
    ],
)
def test_a_fault_is_reported_and_reaches_as_far_as_in_jason(start, source, printed, warning):
    room = start(f"!go. {source}")
    assert " ".join(room.printed) == printed
    assert [warning in each for each in room.warnings] == [True]


@pytest.mark.parametrize(
    ("source", "column", "feature"),
    [
        ("+!a <- .add_plan({ +!b <- c }).", 8, "the internal action .add_plan"),
        ("+!a <- .suspend(b).", 8, "the internal action .suspend"),
        ("+!a <- .map.create(M).", 8, "sets, maps and queues"),
        ("+!a <- X = system.time.", 12, "the function system.time"),
        ("+!a <- P = { +!b : c <- d }.", 12, "plans, steps and rules as terms"),
        ("+!a <- P = { b; c }.", 12, "plans, steps and rules as terms"),
        ("+!a <- +{ b :- c }.", 9, "plans, steps and rules as terms"),
        ("+!a <- { b; c }.", 8, "plans, steps and rules as terms"),
        ("+!a <- !b |&| !c.", 11, "parallel steps (|&|)"),
        ("+!a <- b ||| c.", 10, "parallel steps (|||)"),
        ("+!a <- (!b; !c) |&| d.", 8, "parallel steps"),
        ("team::n(1).", 5, "namespaces"),
        ("+!a : b & NS::c.", 13, "namespaces"),
        ('{ include("b.asl", team) }', 18, "namespaces"),
        ("{ namespace(team) }", 3, "the directive namespace"),
        ("{ begin ebdg(g) } +!g. { end }", 3, "the directive begin"),
        ('{ register_function("f.g", 1, "g") }', 3, "the directive register_function"),
        ("+!a : b <: c <- d.", 9, "goal conditions"),
        ("+!a { <- b. +c <- d. }", 5, "sub-plans"),
        ("+!a <- b. { +c <- d. }", 11, "sub-plans"),
        ("^!a[state(S)] <- b.", 1, "meta-events"),
        ("+!a : ~B.", 8, "~ before a variable"),
        ("+!a : b[A | Rest].", 8, "a |Tail among annotations"),
        ("n('A b').", 3, "quoted atoms"),
        ("+!a <- .send(b, askAll, n(_), L).", 17, "the performative askAll"),
        ('+!a <- .broadcast(tellHow, "+b.").', 19, "the performative tellHow"),
        ("+!kqml_received(_, tell, _, _).", 3, "plans for kqml_received"),
        ("+!jag_sleeping <- b.", 3, "the event jag_sleeping"),
        ("+!a <- !b[hard_deadline(9)].", 11, "deadlines on goals"),
    ],
)
def test_what_is_left_out_is_refused_by_name(start, source, column, feature):
    with pytest.raises(ProgramError) as refusal:
        start(source)
    assert str(refusal.value).startswith(
        f"my.asl:1:{column}: TeamCollab's AgentSpeak leaves out {feature}"
    )


@pytest.mark.parametrize(
    ("steps", "feature"),
    [
        ("P = signal; .send(b, P, n)", "the performative signal"),
        (".send(b, tell, n, id1)", "a fourth argument to tell"),
        ('.replace("ab", "[a-z]+", "", _)', "regular expressions"),
        ("_ =.. [team, f, [], []]", "namespaces"),
        ("Step = {+n}; Step", "steps as terms"),
    ],
)
def test_what_shows_only_when_run_is_named_even_if_a_plan_handles_it(start, steps, feature):
    room = start(f"!go. +!go <- {steps}. -!go[error(E)] <- .print(E).")
    assert room.printed == ["left_out"]
    assert [f"leaves out {feature}" in each for each in room.warnings] == [True]
