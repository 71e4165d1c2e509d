import re
import shutil
from pathlib import Path

import pytest

from teamcollab.cnl import Claim, Location
from teamcollab.learning.codes.training import try_code
from teamcollab.protocol import Heard, InputError, Refused, Said, Say
from teamcollab.protocol.codecs import codec_for
from teamcollab.world import build_scenario, load_scenario
from teamcollab.world.setup.learned_code import read_code, save_code, shipped_code
from tests.world.yard import Game, yard

FORMAT_1 = Path(__file__).with_name("format-1-code.yaml")
WEST, FAR_WEST, EAST = (-5, 0), (-7, 0), (5, 0)


def game(robots, objects, **settings):
    code = read_code(FORMAT_1)
    return Game(yard(robots, objects, codec="learned", code=code, **settings))


def tally(played):
    return played.world.references, played.world.misunderstood


def texts(played, name):
    return [event.text for event in played.told(name, Heard)]


def test_a_symbol_goes_on_the_air_and_people_read_english():
    played = game([(0, 0), (1, 0)], [EAST, WEST]).do(A=Say("1 is dangerous"))
    (heard,) = played.told("B", Heard)
    assert heard.text == "Object 1 is dangerous"
    assert heard.air[1] == "1", "the eastern symbol, where CommLang would write 0"
    assert tally(played) == (1, 0)


def test_a_misunderstanding_stands_and_is_counted():
    played = game([(0, 0), (1, 0)], [WEST, FAR_WEST]).do(A=Say("1 weighs 3. 2 is dangerous"))
    assert played.told("A", Said)[0].text == "Object 1 weighs 3. Object 2 is dangerous"
    assert texts(played, "B") == ["Object 1 weighs 3. Object 1 is dangerous"]
    assert tally(played) == (2, 1)


def test_each_hearer_goes_by_what_it_has_seen():
    robots = {"A": (-4, 1), "B": (-5, -1), "C": (-8.5, 0), "D": (5, 1)}
    played = game(
        list(robots.values()), [WEST, FAR_WEST, EAST], view_radius=2, communication_radius=None
    ).do(A=Say("1 is dangerous"))
    assert [texts(played, name) for name in "BCD"] == [
        ["Object 1 is dangerous"],
        ["Object 2 is dangerous"],
        [],
    ]
    assert tally(played) == (3, 2)


def test_an_unseen_object_cannot_be_named_until_its_place_is_told():
    played = game([(-4, 1), (0, 0)], [EAST, WEST], view_radius=2).do(B=Say("2 is benign"))
    assert [(each.code, each.object) for each in played.told("B", Refused)] == [
        ("unknown_object", 2)
    ]
    assert played.world.characters == 0
    played.do(A=Say("Object 2 is at (-5, 0)")).do(B=Say("2 is benign"))
    assert texts(played, "A") == ["Object 2 is benign"]
    assert tally(played) == (1, 0)


def test_an_object_keeps_its_symbol_once_it_is_moved():
    played = game([(-4.2, 0), (2, 2)], [WEST, EAST]).lift("A", 1).travel("A", 2, 0).lower("A")
    played.do(A=Say("Object 1 has been collected"))
    assert texts(played, "B") == ["Object 1 has been collected"]


def test_a_symbol_is_one_character_however_many_objects_there_are():
    numbered, learned = (
        codec_for(build_scenario({"codec": codec, "objects": 200}))
        for codec in ("commlang", "learned")
    )
    claim, location = Claim(150, "benign"), Location(150, 0, 0)
    assert learned.size(claim) == numbered.size(claim) - 1
    assert learned.decode(learned.encode([location]))[0].object == 150


def test_the_shipped_code_is_mostly_understood_on_new_scenes():
    assert 0.9 < try_code(shipped_code(), load_scenario("paper")) < 1


def test_the_first_format_is_saved_as_it_was_read(tmp_path):
    save_code(read_code(FORMAT_1), tmp_path / "again.yaml")
    assert (tmp_path / "again.yaml").read_text() == FORMAT_1.read_text()


def test_a_scenario_file_names_a_code_beside_it_but_a_request_cannot(tmp_path):
    shutil.copy(FORMAT_1, tmp_path / "two.yaml")
    (tmp_path / "mine.yaml").write_text("codec: learned\nCode: two.yaml")
    assert load_scenario(tmp_path / "mine.yaml").code == read_code(FORMAT_1)
    with pytest.raises(InputError, match="only a scenario file or the command line"):
        load_scenario(tmp_path / "mine.yaml", {"code": str(FORMAT_1)})


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("format: 1", "format: 2", "newer than this TeamCollab"),
        ("format: 1", "", "format: is required"),
        ("16.0]}\n  -", ".nan]}\n  -", "symbols.0.receiver.5"),
        ("[5.0, 0.0, 1.0, 0.0, 1.0, 9.0]", "[5.0]", "symbols.1.sender"),
        ("[20.0, 20.0]", "!!python/object/apply:print [1]", "needs quotes"),
    ],
)
def test_a_damaged_code_is_refused(tmp_path, old, new, error):
    (tmp_path / "bad.yaml").write_text(FORMAT_1.read_text().replace(old, new))
    with pytest.raises(InputError, match=re.escape(error)):
        read_code(tmp_path / "bad.yaml")


def test_a_code_is_refused_where_it_would_be_ignored_or_meaningless():
    with pytest.raises(InputError, match="set codec to learned"):
        load_scenario("narrow", {"code": read_code(FORMAT_1)})
    with pytest.raises(InputError, match="learned on a 20 x 20 m map"):
        load_scenario("large", {"codec": "learned"})
