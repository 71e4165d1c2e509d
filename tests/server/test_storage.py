import json
import shutil
from pathlib import Path

from teamcollab.protocol import Sense, read_action
from teamcollab.server.storage.data_folder import DataFolder

FIRST_FORMAT = Path(__file__).with_name("format-1.json")


def test_an_unfinished_session_in_the_first_format_is_still_found(tmp_path):
    data, session_id = DataFolder(tmp_path), json.loads(FIRST_FORMAT.read_text())["info"]["id"]
    data.prepare()
    shutil.copy(FIRST_FORMAT, tmp_path / "sessions" / f"{session_id}.json")
    (tmp_path / "unfinished" / session_id).touch()
    (tmp_path / "unfinished" / ".DS_Store").touch()

    (stored,) = data.unfinished()
    assert (stored.info.status, stored.info.epoch, stored.tag) == ("paused", 1, {"round": 1})
    assert list(stored.access["D"].tokens.values()) == [stored.info.seats[3].token]
    assert list(map(read_action, stored.queued["D"])) == [Sense()]
