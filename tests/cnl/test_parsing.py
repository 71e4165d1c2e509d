import random
from itertools import product
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from teamcollab import cnl
from tests.cnl.strategies import PATTERNS, phrases, random_phrase, seeded

LINES = (Path(__file__).parent / "phrases.txt").read_text(encoding="utf-8").splitlines()
TABLE = [line.split(" => ") for line in LINES if " => " in line]


@pytest.mark.parametrize(("typed", "meant"), TABLE, ids=[typed for typed, _ in TABLE])
def test_what_a_first_time_player_types(typed, meant):
    messages = cnl.decode(typed)
    assert (cnl.encode(messages) if messages else "-") == meant
    assert cnl.parse(typed) == (messages[0] if messages and len(messages) == 1 else None)


def test_every_pattern_has_one_meaning():
    chance = random.Random(0)
    for start in PATTERNS:
        for _ in range(12):
            text = " ".join(random_phrase(start, chance))
            assert cnl.PLAIN.parse_strictly(text) is not None, text


def test_no_words_lead_to_two_kinds():
    """Exhaustive: walks the graph against itself, through every pair that can share a token."""
    pairs = [(cnl.PLAIN.grammar.accepted, cnl.PLAIN.grammar.accepted, "")]
    seen = set()
    for left, right, text in pairs:
        kinds = {kind.name for node in (left, right) for _, kind in node.moves.endings}
        assert len(kinds) == 1 or not (left.moves.endings and right.moves.endings), (text, kinds)
        for token in {*left.moves.words, *right.moves.words, "7", "c"}:
            for pair in product(_after(left, token), _after(right, token)):
                if (key := frozenset(pair)) not in seen:
                    seen.add(key)
                    pairs.append((*pair, f"{text} {token}"))
    assert len(pairs) > len(PATTERNS)


def _after(node, token):
    by_word = [after for _, after in node.moves.words.get(token, ())]
    captures = node.moves.captures
    return {*by_word, *(after for _, each, after in captures if each.read(token) is not None)}


@seeded(300)
@given(phrases)
def test_a_negation_anywhere_changes_the_message_or_refuses_it(words):
    message = cnl.PLAIN.parse_strictly(" ".join(words))
    assert message is not None
    assume(not isinstance(message, cnl.AskTrust | cnl.AskWhomTrusted))  # "Don't you trust me?"
    for place, negation in product(range(len(words) + 1), ("not", "don't", "no", "never")):
        negated = " ".join([*words[:place], negation, *words[place:]])
        assert cnl.PLAIN.parse_strictly(negated) != message, negated


@seeded(200)
@given(
    phrases, st.sampled_from(["{}, {}", "@{} {}", "Robot {}: {}, please"]), st.sampled_from("ABI")
)
def test_any_phrase_can_be_addressed(words, layout, robot):
    question = words[-1] == "?"
    text = layout.format(robot, " ".join(words[:-1] if question else words)) + "?" * question
    plain = cnl.parse(" ".join(words))
    assert vars(cnl.parse(text)) == vars(plain) | {"to": plain.to or robot}


@seeded(400)
@given(phrases)
def test_a_question_is_never_taken_for_a_report(words):
    for message in cnl.decode(" ".join(words) + "?") or ():
        assert not isinstance(message, cnl.Claim | cnl.Reading | cnl.Belief | cnl.Collected)


word_salad = st.lists(
    st.sampled_from(
        [*cnl.PLAIN.grammar.known_words, *["7", "80", "-1.5", "b", ".", "?", ",", "\n"]]
    )
)


@seeded(100)
@given(st.text() | word_salad.map(" ".join))
def test_any_text_is_answered_without_raising(text):
    if message := cnl.parse(text):
        assert cnl.parse(cnl.render(message)) == message
    assert cnl.decode(text) != ()
    assert all(cnl.decode(each) for each in cnl.suggest(text, object=3))
    assert len(cnl.complete(text)) <= 6


REPEATED = ["a ", "not ", "7 ", "9", "hi, ", "7, ", "c and ", "- ", "(", "\n ", "?"]


@pytest.mark.parametrize("unit", [*REPEATED, "\ufdfa", "\ud800"], ids=ascii)
@pytest.mark.parametrize("opening", ["", "collect 7 with "])
def test_long_repetitive_text_is_refused(opening, unit):
    text = (opening + unit * 1000)[:996] + " zzz"
    assert cnl.parse(text) is None
    assert cnl.decode(text) is None
    assert all(cnl.decode(each) for each in cnl.suggest(text))
    assert cnl.complete(text) == []


def test_a_sentence_past_the_limit_is_refused_unread():
    assert cnl.parse("yes".ljust(1000)) == cnl.Yes()
    assert cnl.parse("yes".ljust(1001)) is None


@pytest.mark.parametrize("gap", [". ", "! ", "; ", "\n", " \r\n ", "...  "])
def test_sentences_may_be_parted_in_any_usual_way(gap):
    assert cnl.decode(f" hi{gap}7 is safe{gap}") == (cnl.Hello(), cnl.Claim(7, "benign"))


@pytest.mark.parametrize("text", ["", "  ", ".", "?", "please", "B,"])
def test_text_that_says_nothing_is_not_an_utterance(text):
    assert cnl.decode(text) is None
