"""A person on a study's page, and the researcher's side of a small study."""

import csv
import io
import json
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.player import Player, yard

API = "/api/studies/pilot"


def serve_study(start_server, folder, questionnaires=None, **settings):
    """Two people in one small round, with no step that `settings` does not ask for."""
    study = {
        "name": "pilot",
        "consent": "We record **how you play**.",
        "device": False,
        "tutorial": False,
        "set": yard([(1, 0), (-1, 0)], [(2.5, 0, True, 1)], display="top", chat="free"),
        "seats": ["human", "human"],
    }
    for name, content in ({"study.yaml": study | settings} | (questionnaires or {})).items():
        (folder / name).write_text(json.dumps(content))
    return start_server("--study", str(folder / "study.yaml"))


def link_of(server, person):
    return f"{server.url}/study/pilot?PROLIFIC_PID={person}&SESSION_ID=visit-{person}"


def tables(export):
    """The rows of each table in a zip file, given as bytes."""
    with ZipFile(io.BytesIO(export)) as archive:
        return {
            name.rpartition("/")[2].removesuffix(".csv"): list(
                csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig"), newline=""))
            )
            for name in archive.namelist()
            if name.endswith(".csv")
        }


def exported(server):
    answer = server.http.get(f"{API}/export", params={"identities": True})
    return tables(answer.raise_for_status().content)


class Participant(Player):
    def at(self, heading):
        expect(self.page.get_by_role("heading", name=heading).first).to_be_visible()
        return self

    def click(self, *names):
        for name in names:
            self.button(name).click()
        return self

    def consent(self):
        return self.click("I agree to take part")

    def choose(self, text):
        """One of a survey question's choices."""
        self.page.locator("label").get_by_text(text, exact=True).click()

    @property
    def code(self):
        return self.page.get_by_label("Your code").inner_text()
