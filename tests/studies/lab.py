"""A real server with studies, as their experimenter sees it."""

import asyncio
import json

from sqlalchemy import select

from teamcollab.studies.database import database_url, open_engine
from tests.serving import PATIENCE_S, SERVE, Server

SURVEYS = {
    "about.json": {
        "elements": [
            {"type": "text", "name": "age", "inputType": "number", "isRequired": True},
            {"type": "comment", "name": "remarks"},
        ]
    },
    "after.json": {"elements": [{"type": "rating", "name": "fun", "isRequired": True}]},
}
BARE = {
    "consent": "Do you agree?",
    "device": False,
    "tutorial": False,
    "seats": ["human", "human"],
    "set": {"objects": 1, "chat": "free", "communication_radius": None},
}
WHOLE = BARE | {
    "device": True,
    "tutorial": {"skills": ["move"]},
    "surveys": {
        "before": [{"survey": "about.json", "require": {"age": {"min": 18}}}],
        "each_round": ["after.json"],
    },
    "rounds": 2,
    "debrief": "Some teammates were programs.",
}


def write_study(folder, name, settings):
    for file, survey in SURVEYS.items():
        (folder / file).write_text(json.dumps(survey))
    (folder / f"{name}.yaml").write_text(json.dumps(settings))
    return folder / f"{name}.yaml"


class Lab:
    def __init__(self, folder, *arguments, database=None, command=SERVE, **studies):
        self.folder = folder
        self._url = database_url(database, folder / "data")
        files = [write_study(folder, name, settings) for name, settings in studies.items()]
        arguments += tuple(f"--study={file}" for file in files)
        arguments += (f"--database={database}",) if database else ()
        self.server = Server(folder / "data", "--no-webrtc", *arguments, command=command)

    def detail(self, study):
        return self.server.http.get(f"/api/studies/{study}").raise_for_status().json()

    def post(self, path, **body):
        return self.server.http.post(f"/api/studies/{path}", json=body or None)

    def change(self, study, **body):
        self.server.http.patch(f"/api/studies/{study}", json=body).raise_for_status()

    async def until(self, study, condition):
        return await eventually(lambda: condition(found := self.detail(study)) and found)

    async def outcome_of(self, tab):
        def row():
            return next(p for p in self.detail(tab.study)["participants"] if p["id"] == tab.id)

        await eventually(lambda: row()["outcome"])
        return row()["outcome"], row()["reason"]

    def rows(self, table, **where):
        engine = open_engine(self._url, create=False)
        try:
            with engine.connect() as connection:
                return connection.execute(select(table).filter_by(**where)).all()
        finally:
            engine.dispose()

    def unfinished_sessions(self):
        listed = self.server.http.get("/api/sessions?limit=500").json()["sessions"]
        return [each for each in listed if each["status"] not in ("finished", "interrupted")]

    def close(self):
        self.server.stop()
        assert "Traceback" not in self.server.log, self.server.log


async def eventually(look):
    """For conditions that take a request to look at."""
    async with asyncio.timeout(PATIENCE_S):
        while not (found := look()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return found
