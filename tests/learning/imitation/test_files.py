"""Damaged and mismatched files are named, with the cause."""

import io
import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from teamcollab.experiments import run_session
from teamcollab.learning import clone, demonstrations, load_demonstrations, load_policy
from teamcollab.protocol import InputError, Sense
from tests.learning.imitation.conftest import Play

CLONE = Path(__file__).with_name("clone.policy")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    game = Play(tmp_path_factory.mktemp("play"), [(0, 0)])
    game.do(12, A=Sense())
    return demonstrations(game.saved(), out=game.folder / "sound.demos").path


def array(change):
    def changed(content):
        np.save(file := io.BytesIO(), change(np.load(io.BytesIO(content))), allow_pickle=True)
        return file.getvalue()

    return changed


def index(**changes):
    return lambda content: json.dumps(json.loads(content) | changes)


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("index.json", index(format=2), "format 2 is newer"),
        ("index.json", index(episodes=[]), "episodes: "),
        ("index.json", lambda content: content[:50], "not demonstrations.*not JSON"),
        ("index.json", lambda content: None, "not demonstrations: it has no index.json"),
        ("0/masks.npy", lambda content: None, "0/masks.npy is missing"),
        ("0/vector.npy", lambda content: content[:-4], "0/vector.npy is cut short"),
        ("0/vector.npy", lambda content: b"text", "0/vector.npy .* not a numpy array"),
        ("0/vector.npy", array(lambda a: a[:, 1:]), r"0/vector.npy should be float32 \(3, \d+\)"),
        ("0/vector.npy", array(lambda a: a * np.nan), "0/vector.npy .* not finite"),
        ("0/vector.npy", array(lambda a: a + 5), "0/vector.npy .* outside -1 to 1"),
        ("0/rewards.npy", array(lambda a: a.astype(object)), "0/rewards.npy .* not object"),
        ("0/actions.npy", array(lambda a: a + 99), "0/actions.npy: step 0 .* does not exist"),
        ("0/masks.npy", array(lambda a: a * 0), "0/actions.npy: step 0 .* its mask rules out"),
    ],
)
def test_damaged_demonstrations(sound, tmp_path, member, change, cause):
    with ZipFile(sound) as old, ZipFile(tmp_path / "bad.demos", "w") as new:
        for name in old.namelist():
            if content := change(old.read(name)) if name == member else old.read(name):
                new.writestr(name, content)
    with pytest.raises(InputError, match=f"^bad.demos: {cause}"):
        list(load_demonstrations(tmp_path / "bad.demos"))


def test_no_cut_or_flipped_byte_gives_other_numbers_or_a_traceback(sound, tmp_path):
    content, path, truth = sound.read_bytes(), tmp_path / "bad.demos", load_demonstrations(sound)[0]
    for at in range(0, len(content), 41):
        for bad in content[:at], content[:at] + bytes([content[at] ^ 0x55]) + content[at + 1 :]:
            path.write_bytes(bad)
            try:
                found = load_demonstrations(path)[0]
            except InputError as error:
                assert "bad.demos" in str(error)  # noqa: PT017
            else:
                assert np.array_equal(found.observations, truth.observations)


@pytest.mark.parametrize(
    ("interface", "robots", "cause"),
    [
        ({"period": 8}, 1, "other.demos does not go with sound.demos, .* period 4, not 8"),
        ({}, 2, "other.demos does not go with sound.demos, .* 1 robots"),
        ({"observation": "occupancy"}, 1, "other.demos has only occupancy"),
    ],
)
def test_demonstrations_that_cannot_be_cloned_together(sound, play, interface, robots, cause):
    game = play([(0, 0), (1, 0)][:robots])
    game.do(4)
    other = demonstrations(game.saved(), interface, out=game.folder / "other.demos")
    with pytest.raises(InputError, match=cause):
        clone([sound, other], game.folder / "never.policy")


def setting(*keys, to):
    def change(saved):
        for key in keys[:-1]:
            saved = saved[key]
        saved[keys[-1]] = to

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (setting("format", to=2), "format 2 is newer"),
        (setting("layers", 0, "weights", 3, to=[0]), "layers.0 should take"),
        (setting("layers", 1, "biases", 0, to=np.inf), "layers.1.biases.0: .*finite"),
        (setting("layers", 1, "weights", 0, 0, to=1e300), "its weights are so large"),
        (setting("interface", "movement", to="targets"), "the last layer should give"),
        (setting("interface", "observation", to="camera"), "a .policy file takes vector"),
        (setting("interface", "sentences", to=["Yes"]), "attention.groups.teammate.slot should"),
        (setting("attention", "groups", to={}), "attention.groups should be teammate, object"),
        (setting("attention", "ignored", to=["own.z"]), "there is no feature 'own.z'"),
        (
            setting("attention", "groups", "object", "scores", "biases", to=[0]),
            "attention.groups.object.scores should have 5 biases",
        ),
    ],
)
def test_a_damaged_clone(tmp_path, change, cause):
    change(saved := json.loads(CLONE.read_text()))
    (tmp_path / "bad.policy").write_text(json.dumps(saved))
    with pytest.raises(InputError, match=f"^bad.policy: {cause}"):
        load_policy(tmp_path / "bad.policy")


def test_a_policy_that_is_cut_short_or_is_another_kind_of_file(sound, tmp_path):
    for content, cause in (CLONE.read_bytes()[:999], "cut short"), (sound.read_bytes(), "zip"):
        (tmp_path / "bad.policy").write_bytes(content)
        with pytest.raises(InputError, match=f"^bad.policy.*{cause}"):
            load_policy(tmp_path / "bad.policy")
    with pytest.raises(InputError, match=r"^clone.policy: not demonstrations"):
        load_demonstrations(CLONE)


@pytest.mark.parametrize(
    ("scenario", "cause"), [("pair", "4 objects, but .* 2 and 1"), ("rescue", "the task hazards")]
)
def test_a_clone_in_another_scenario(scenario, cause):
    with pytest.raises(InputError, match=f"clone.policy was trained .*{cause}"):
        run_session(scenario, 0, str(CLONE))
