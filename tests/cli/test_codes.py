import csv
import json
import subprocess
import sys
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from teamcollab.world.setup.learned_code import read_code

SMALL = "--set objects=4"


def percent_understood(trained):
    return float(trained.out.splitlines()[-1].partition("%")[0])


@pytest.fixture
def corpus():
    """Sentences of three lengths, so that length alone wins five pairs in six."""
    rng = Random(0)
    words = [f"w{n}" for n in range(40)]
    lines = (" ".join(rng.choices(words, k=rng.randint(5, 7))) + "." for _ in range(1500))
    Path("text.txt").write_text(" ".join(lines))
    return "reproduce referential --corpus text.txt --set test_pairs=2000"


@pytest.mark.acceptance
def test_each_method_learns_more_than_length_on_held_out_sentences(teamcollab, corpus):
    done = teamcollab(f"{corpus} --set pairs=30000 --out out --json")
    data = json.loads(done.out)
    assert data == json.loads(Path("out/results.json").read_text())
    assert 0.35 < data["untrained"]["accuracy"] < 0.65, "the agents share nothing"
    assert [game["method"] for game in data["games"]] == ["soft", "gumbel", "reinforce"]
    for game in data["games"]:
        assert game["accuracy"] > 0.95 > data["length_only"]["accuracy"]
        assert game["equal_length_accuracy"] > 0.85
        assert len(game["failures"]) == round(2000 * (1 - game["accuracy"]))
        counted = [row["longer"] + row["equal"] + row["shorter"] for row in game["usage"]]
        is_whole = [row["share"] * 2000 for row in game["usage"]] == pytest.approx(
            counted, abs=0.01
        )
        assert is_whole == (game["method"] != "soft")
    assert "Pairs failed" in ElementTree.parse("out/figures.svg").getroot().itertext()


def test_one_symbol_can_tell_nothing(teamcollab, corpus):
    done = teamcollab(f"{corpus} --set pairs=5000 --set symbols=1 --set methods=gumbel --json")
    assert json.loads(done.out)["games"][0]["accuracy"] == pytest.approx(0.5, abs=0.04)
    with Path("reproduce-referential/failed-pairs.csv").open() as file:
        assert len(list(csv.DictReader(file))) > 900


def test_wrong_requests_are_refused_before_any_training(teamcollab, corpus):
    Path("short.txt").write_text("One. Two.")
    Path("mine.yaml").write_text("keep me")
    causes = {
        "reproduce referential": "give --corpus",
        "reproduce referential --corpus short.txt": "too few sentences",
        f"{corpus} --set symbol=3": "did you mean 'symbols'",
        f"{corpus} --sessions 3": "plays no sessions",
        "code train new.yaml --symbols 74": "symbols: should be at most 73",
        "code train new.yaml --method magic": "'soft', 'gumbel' or 'reinforce'",
        "code train new.yaml --set objects=1": "at least 2",
        "code train mine.yaml": "in the way",
        "code dictionary mine.yaml": "not a learned code",
        "code compare --set codec=english": "sets the radio itself",
    }
    for words, cause in causes.items():
        assert cause in teamcollab(words).refusal()
    assert Path("mine.yaml").read_text() == "keep me"


def test_training_without_torch_says_how_to_get_it(teamcollab, corpus, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    for words in (corpus, "code train new.yaml"):
        assert "pip install -e '.[torch]'" in teamcollab(words).refusal()


@pytest.mark.acceptance
def test_a_users_code_is_trained_looked_up_and_played_without_torch(teamcollab, monkeypatch):
    trained = teamcollab(f"code train mine.yaml {SMALL} --symbols 12 --rounds 30000")
    assert percent_understood(trained) > 95

    monkeypatch.setitem(sys.modules, "torch", None)
    assert teamcollab(f"code dictionary mine.yaml {SMALL}").code == 0
    with Path("dictionary/dictionary.csv").open() as file:
        entries = list(csv.DictReader(file))
    assert {entry["meaning"][-6:] for entry in entries} == {f"room {n}" for n in range(1, 5)}
    drawn = set(ElementTree.parse("dictionary/dictionary.svg").getroot().itertext())
    assert {entry["symbol"] for entry in entries} <= drawn

    run = "run --team bayes --scenario narrow --set codec=learned --set code=mine.yaml"
    words = f"{run} --set objects=8 --set duration_s=40 --jobs 1 --record . --json".split()
    Path("blocked").mkdir()
    Path("blocked/torch.py").write_text("raise SystemExit('torch was imported')")
    monkeypatch.setenv("PYTHONPATH", str(Path("blocked").resolve()))
    command = Path(sys.executable).with_name("teamcollab")
    played = subprocess.run([command, *words], capture_output=True, check=True)
    result = json.loads(played.stdout)
    assert 0 < result["misunderstood"] < result["references"], "it never saw two in a room"
    code = read_code(Path("mine.yaml"))
    Path("mine.yaml").unlink()
    header = json.loads(Path(result["recording"]).read_text().splitlines()[0])
    assert header["scenario"]["code"] == code.model_dump(mode="json")
    assert teamcollab(f"replay {result['recording']} --verify").code == 0


@pytest.mark.acceptance
def test_four_radios_are_plotted_on_the_same_seeds(teamcollab):
    done = teamcollab("code compare --sessions 2 --set duration_s=25 --jobs 1 --json")
    radios = json.loads(done.out)["radios"]
    sent = {name: radio["characters"]["mean"] for name, radio in radios.items()}
    assert sent["Silence"] == 0 < sent["Learned code"] <= 5 * 10 * 25
    assert sent["English"] > sent["CommLang"] > 0
    assert [name for name in radios if radios[name]["misunderstood"]["n"]] == ["Learned code"]
    plot = ElementTree.parse("radios/quality-and-characters.svg")
    assert radios.keys() <= set(plot.getroot().itertext())


@pytest.mark.acceptance
def test_the_default_training_gives_a_code_as_good_as_the_shipped_one(teamcollab):
    assert percent_understood(teamcollab("code train again.yaml --seed 10000")) > 90


@pytest.mark.acceptance
def test_the_learned_code_beats_silence_with_far_fewer_characters_than_english(teamcollab):
    radios = json.loads(teamcollab("code compare --seed 10000 --sessions 10 --jobs 1 --json").out)[
        "radios"
    ]
    learned = radios["Learned code"]
    assert learned["tqw"]["mean"] > radios["Silence"]["tqw"]["mean"]
    assert learned["characters"]["high"] < radios["English"]["characters"]["low"]
