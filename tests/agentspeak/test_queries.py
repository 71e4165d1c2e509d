import pytest

FACTS = """
colour(red). colour(green)[sure(0.5), source(ann), source(bob)]. colour(black).
~safe(7).
parent(a, b). parent(b, c). parent(c, d).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z) & ancestor(Z, Y).
sum([], 0).
sum([H | T], H + Rest) :- sum(T, Rest).
append([], L, L).
append([H | T], L, [H | R]) :- append(T, L, R).
anything(_).
"""


@pytest.mark.parametrize(
    ("query", "answers"),
    [
        ("colour(X)", "[red,green,black]"),
        ("colour(X) & X \\== red & not X == black", "[green]"),
        ("(X = 1 | colour(X) & X < green | X = 2)", "[1,black,2]"),
        ("colour(green)[source(X)]", "[ann,bob]"),
        ("colour(X)[source(self)]", "[red,black]"),
        ("colour(_)[sure(X), source(bob)]", "[0.5]"),
        ("(safe(X) | ~safe(Y) & X = -Y)", "[-7]"),
        ("ancestor(a, X)", "[b,c,d]"),
        ("sum([1, 2, 3.5], X)", "[6.5]"),
        ("append(X, _, [1, 2])", "[[],[1],[1,2]]"),
        ("anything(3) & anything(f) & X = ok", "[ok]"),
        ("[A, B | C] = [1, 2, 3] & X = [C, B | [A]]", "[[[3],2,1]]"),
        ("X = [1 + 2 * 3, (1 + 2) * 3, 7 / 2, 2 ** 3 ** 2, 5 - 2 - 1]", "[[7,9,3.5,512,2]]"),
        ("X = [-7 div 2, -7 mod 2, math.round(2.5), 4 / 2, 1e2]", "[[-3,-1,3,2,100]]"),
        ("L = [1, .5, 3] & X = [math.sum(L), math.average(L), math.max(L)]", "[[4.5,1.5,3]]"),
        ("R = math.random(1000) & R == R & R > 1 & R < 1000 & math.random < 1 & X = ok", "[ok]"),
        ("p[a] = p[b, a] & not p[a, c] = p[a] & X = ok", "[ok]"),
        ("p[a] \\== p & 1 == 1.0 & not [a] == a & X = ok", "[ok]"),
        ("G = colour(X) & G[source(ann)]", "[green]"),
        ("f(1, 2)[a] =.. X", "[[default,f,[1,2],[a]]]"),
        ("X =.. [f, [1], []]", "[f(1)]"),
        (".count(colour(_), X)", "[3]"),
        (".findall(N + 1, .member(N, [1, 2]), X) & not .ground(N)", "[[2,3]]"),
        (".min([t(2, a), t(1, z), t(1, b)], X)", "[t(1,b)]"),
        ('.max([3, "s", [1], a, f(1)], X)', "[f(1)]"),
        (".min([], X)", "[]"),
        ('.sort([b, f(1), "s", 2, [1], a], X)', '[[2,"s",[1],a,b,f(1)]]'),
        ('(.length([a, b], X) | .length("abc", X))', "[2,3]"),
        ("X = .length([a]) + .count(parent(_, _))", "[4]"),
        ('(.concat([1], [2], X) | .concat("a", 1, b, X))', '[[1,2],"a1b"]'),
        (".nth(X, [a, b, a], a)", "[0,2]"),
        ("(.delete(0, [a, b], X) | .delete(f(_), [f(1), g], X))", "[[b],[g]]"),
        (".range(N, 1, 2) & .reverse([N, 0], X)", "[[0,1],[0,2]]"),
        (".my_name(X) & .atom(X) & not .string(X) & .random(R) & R > 0 & R < 1", "[me]"),
    ],
)
def test_a_query_has_these_answers(start, query, answers):
    room = start(f"{FACTS} !go. +!go <- .findall(X, {query}, All); .print(All).")
    assert (room.printed, room.warnings) == ([answers], [])


def test_the_newest_belief_is_tried_first(start):
    room = start("n(1). n(2). !go. +!go <- +n(3); .findall(N, n(N), All); .print(All).")
    assert room.printed == ["[3,1,2]"]


def test_a_rule_may_recurse_deeper_than_pythons_stack(start):
    room = start('d(0). d(N) :- N > 0 & d(N - 1). !go. +!go : d(1100) <- .print("deep").')
    assert room.printed == ["deep"]


def test_python_functions_are_internal_actions(start, tmp_path):
    (tmp_path / "lib.py").write_text(
        "def is_even(n): return n % 2 == 0\n"
        "def split(n): return n // 10, n % 10\n"
        "def neighbours(name, *, agent):\n"
        "    yield from (other for _, other in agent.query('link', name, None))\n"
        "def crash(): return 1 / 0\n"
    )
    room = start("""
        link(a, b). link(a, c). link(z, y). !go.
        +!go : lib.is_even(4) & not lib.is_even(3) & lib.split(42, T, U)
           <- .findall(N, lib.neighbours(a, N), All); .print(T, U, All); lib.crash.
    """)
    assert room.printed == ["42[b,c]"]
    assert room.warnings == ["my.asl:4:74: lib.crash raised ZeroDivisionError: division by zero"]
