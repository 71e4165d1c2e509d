from collections import Counter
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from teamcollab.experiments.papers.referential.corpus import MAX_BYTES, Sentence, read_corpus
from teamcollab.experiments.papers.referential.measures import Exam, Exchanges
from teamcollab.experiments.papers.referential.pairs import Pool, make_pools
from teamcollab.protocol import InputError

BROWN = {
    "brown/ca01": "\n\n\tThe/at jury/nn took/vbd 1/2/cd ./.\n\n\tIt/pps left/vbd ./.\n",
    "brown/cr09": "\tHa/uh !/.\n",
    "brown/cats.txt": "ca01 news\n",
    "brown/README": "Not a sentence of the corpus.",
}


def said(sentences):
    return [" ".join(sentence.words) for sentence in sentences]


def test_brown_reads_alike_zipped_and_unpacked(tmp_path):
    with ZipFile(tmp_path / "brown.zip", "w") as archive:
        for name, text in BROWN.items():
            archive.writestr(name, text)
        archive.extractall(tmp_path / "unpacked")
    sentences = read_corpus(tmp_path / "brown.zip")
    assert said(sentences) == ["The jury took 1/2 .", "It left .", "Ha !"]
    assert [sentence.category for sentence in sentences] == ["a", "a", "r"]
    assert read_corpus(tmp_path / "unpacked") == sentences


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_prose_is_split_at_stops_and_paragraphs(tmp_path, mark, end):
    text = f'{mark}A title\n\nIt isn\'t\nover. "Why?" she said.\n'.replace("\n", end)
    (tmp_path / "book.md").write_bytes(text.encode())
    expected = ["A title", "It isn't over .", '" Why ? "', "she said ."]
    assert said(read_corpus(tmp_path / "book.md")) == expected


def test_accents_and_vowel_signs_stay_in_their_words(tmp_path):
    (tmp_path / "a.txt").write_text("Cafe\u0301 हिन्दी\u2014ja.", "utf-8")
    assert said(read_corpus(tmp_path)) == ["Café हिन्दी \u2014 ja ."]


def test_lines_without_stops_are_sentences_and_files_are_categories(tmp_path):
    (tmp_path / "a.txt").write_text("one two three\n" * 30)
    (tmp_path / "b.TXT").write_text("Four.")
    (tmp_path / "c.png").write_bytes(b"\x89PNG")
    assert Counter(each.category for each in read_corpus(tmp_path)) == {"a.txt": 30, "b.TXT": 1}


def test_what_is_no_corpus_is_refused_with_the_cause(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken.zip").write_text("no archive")
    (tmp_path / "latin.txt").write_bytes("Café.".encode("latin-1"))
    with ZipFile(tmp_path / "huge.zip", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a.txt", bytes(MAX_BYTES + 1))
    causes = {
        "missing": "No such file",
        "empty": "neither Brown's files",
        "broken.zip": "cannot unpack",
        "latin.txt": "save it as UTF-8",
        "huge.zip": "holds over",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_corpus(tmp_path / name)


def test_no_sentence_or_word_of_the_held_out_splits_reaches_training():
    long = [Sentence((f"w{n % 200}", *["and"] * 27, f"tail{n}"), "a") for n in range(600)]
    training, test, words = make_pools(long, "test", 1000)
    validation = make_pools(long, "validation", 1000)[1]
    parts = [{each.words[0] for each in pool.sentences} for pool in (training, test, validation)]
    assert sum(map(len, parts)) == len(set.union(*parts)) == 200
    assert words == len(parts[0]) + len(["and", "padding", "rare"])
    assert len(np.unique(test.rows[:, 0])) == 1


def test_a_pair_is_of_two_categories_whatever_their_sizes():
    sizes = {"a": 1, "b": 5, "c": 200}
    pool = Pool([Sentence(("x",), name) for name, n in sizes.items() for _ in range(n)], {})
    pairs, targets = pool.draw(3000, np.random.default_rng(0))
    drawn = Counter("".join(pool.sentences[each].category for each in pair) for pair in pairs)
    assert drawn.keys() == {"ab", "ac", "ba", "bc", "ca", "cb"}
    assert all(430 < count < 570 for count in drawn.values())
    assert targets.mean() == pytest.approx(0.5, abs=0.03)


def test_the_measures_of_four_known_pairs():
    pool = Pool([Sentence(("x",) * length, "a") for length in (3, 5, 30, 40)], {})
    exam = Exam(pool, np.array([[0, 1], [0, 1], [2, 3], [2, 3]]), np.array([0, 1, 0, 1]))
    symbols, picks = np.array([0, 1, 1, 1]), np.array([0, 1, 0, 0])
    exchanges = Exchanges(symbols, np.array([0.25, 0.75]), picks, np.array([0, 1, 0.2, 0.4]))
    assert exam.length_only()["accuracy"] == 0.75
    scores = exam.scores(exchanges)
    assert (scores["accuracy"], scores["equal_length_accuracy"]) == (0.75, 0.5)
    assert scores["mean_error"] == pytest.approx(0.2)
    assert [(row["longer"], row["equal"], row["shorter"]) for row in exam.usage(exchanges)] == [
        (0, 0, 1),
        (1, 2, 0),
    ]
    failed = {row["difference"]: row["failed"] for row in exam.errors_by_difference(exchanges)}
    assert failed == {-2: 0, 0: 1, 2: 0}
    (failure,) = exam.failures(exchanges)
    assert (failure["target_length"], failure["other_length"]) == (40, 30)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("猫が好き。「はい。」犬も。", ["猫 が 好 き 。", "「 は い 。 」", "犬 も 。"]),
        ("यह घर है। वह आया।", ["यह घर है ।", "वह आया ।"]),
    ],
)
def test_other_scripts_end_sentences_with_their_own_stops(tmp_path, text, sentences):
    path = tmp_path / "text.txt"
    path.write_text(text, "utf-8")
    assert [" ".join(each.words) for each in read_corpus(path)] == sentences
