"""The console's routes and the study's loop, once many people have come."""

import signal
from collections import Counter

import pytest

from teamcollab.studies import tables
from tests.recording.sample import FREE_TEXT, sample_lines
from tests.studies.lab import Lab, eventually
from tests.studies.participant import walk_together
from tests.studies.past import STUDY, add_past, recruitment_id, session_id

ENDED, AT_SURVEY = 200, 60


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    running = Lab(tmp_path_factory.mktemp("long"), long=STUDY)
    add_past(running, "long", ENDED, AT_SURVEY)
    yield running
    running.close()


def get(lab, route="", **query):
    answer = lab.server.http.get(f"/api/studies/long{route}", params=query)
    return answer.raise_for_status().json()


def found(lab, **query):
    return [each["recruitment_id"] for each in get(lab, "/participants", **query)["participants"]]


def assert_counts_fit_the_rows(study):
    people, groups = study["participants"], study["groups"]
    outcomes = Counter(each["outcome"] for each in people)
    assert [row["count"] for row in study["outcomes"]] == [
        outcomes[row["outcome"]] for row in study["outcomes"]
    ]
    assert (study["active"], study["completed"]) == (outcomes[None], outcomes["completed"])
    here = Counter(each["step"] for each in people if not each["outcome"])
    assert {row["step"]: row["here"] for row in study["funnel"] if row["here"]} == here
    remaining = len(people)
    for row in study["funnel"]:
        assert row["reached"] == remaining
        remaining -= row["here"] + row["ended"]
    assert remaining == outcomes["completed"]
    for row in study["cells"]:
        own = [each for each in groups if each["cell"] == row["cell"]]
        kept = [each for each in own if not each["excluded"]]
        statuses = Counter(each["status"] for each in kept)
        assert (row["groups"], row["excluded"]) == (len(kept), len(own) - len(kept))
        assert (row["finished"], row["broke_up"]) == (statuses["finished"], statuses["broke_up"])
        assert row["participants"] == sum(len(each["members"]) for each in kept)


@pytest.mark.parametrize("kind", ["participants", "groups"])
def test_the_pages_hold_each_row_of_the_whole_study_once_and_the_newest_first(lab, kind):
    whole = get(lab)[kind]
    pages = [get(lab, f"/{kind}", offset=n, limit=70) for n in range(0, len(whole) + 70, 70)]
    assert {page["total"] for page in pages} == {len(whole)}
    rows = [{key: row[key] for key in whole[0]} for page in pages for row in page[kind]]
    assert rows == whole[::-1]


def test_a_brief_answer_lacks_only_the_rows(lab):
    whole = get(lab)
    assert len(whole.pop("participants")) >= ENDED + AT_SURVEY
    del whole["groups"]
    assert get(lab, brief=True) == whole
    assert lab.server.http.patch("/api/studies/long?brief=true", json={}).json() == whole
    assert "participants" in lab.server.http.patch("/api/studies/long", json={}).json()


@pytest.mark.parametrize("query", ["limit=0", "limit=501", "offset=-1", f"q={'x' * 201}"])
def test_a_wrong_page_is_refused_by_name(lab, query):
    answer = lab.server.http.get(f"/api/studies/long/participants?{query}")
    assert answer.status_code == 422
    assert query.partition("=")[0] in answer.json()["detail"]


async def test_a_repeated_search_finds_newcomers_and_loses_those_who_withdrew(lab, visit):
    assert found(lab, q=f" {recruitment_id(3)[4:20].upper()} ") == [recruitment_id(3)]
    assert found(lab, q="p-00003") == [recruitment_id(3)]
    assert found(lab, q="p-00003", under_way=True) == []
    assert found(lab, q=f"p-{ENDED:05}", under_way=True) == [recruitment_id(ENDED)]
    (group,) = get(lab, "/participants", q="p-00003")["groups"]
    assert [each["recruitment_id"] for each in group["people"]] == [*map(recruitment_id, (2, 3))]

    assert found(lab, q="zoë") == []
    for name in ("Zoë-1", "Zoë-2"):
        await (await visit("long", name)).do("consent")
    assert found(lab, q="zoë") == ["Zoë-2", "Zoë-1"]
    lab.post("long/participants/Zoë-1/withdraw").raise_for_status()
    assert found(lab, q="zoë") == ["Zoë-2"]


async def test_in_a_crowd_counts_and_places_follow_each_change_and_a_restart(lab, visit):
    lab.post("long/groups/long-7/exclude").raise_for_status()
    lab.post(f"long/participants/{recruitment_id(20)}/withdraw").raise_for_status()
    lab.post(f"long/participants/{recruitment_id(ENDED + 1)}/exclude").raise_for_status()
    pair = [await visit("long", name) for name in ("ann", "bob")]
    await walk_together(*pair, to="round-1")
    (playing,) = get(lab, "/groups", under_way=True)["groups"]
    excluded, successor = (lab.rows(tables.groups, id=id)[0] for id in ("long-7", playing["id"]))
    assert (successor.cell, successor.place) == (excluded.cell, excluded.place)
    assert_counts_fit_the_rows(get(lab))
    assert {end["outcome"] for end in await walk_together(*pair)} == {"completed"}
    assert get(lab, "/groups", under_way=True) == {"total": 0, "groups": []}

    waiting = await visit("long", "cy")
    await waiting.walk("lobby")
    assert_counts_fit_the_rows(before := get(lab))
    await waiting.do("ready", {"ready": True})
    lab.server.stop(signal.SIGKILL)
    lab.server.start_again()
    after = get(lab, brief=True)
    assert after["ready"] == [{"id": waiting.id, "recruitment_id": "cy"}]
    for counts in ("funnel", "outcomes", "cells"):
        assert after[counts] == before[counts]


async def test_a_damaged_recording_does_not_keep_another_from_being_redacted(lab):
    damaged, sound = (lab.server.recording({"id": session_id(group)}) for group in (1, 2))
    lines = sample_lines()[0]
    damaged.write_text(broken := "".join([*lines[:-1], "{}\n", lines[-1]]), "utf-8")
    sound.write_text("".join(lines), "utf-8")
    for robot_b in (1, 3):
        lab.post(f"long/participants/{recruitment_id(robot_b)}/withdraw").raise_for_status()
    fault = await eventually(lambda: get(lab, brief=True)["fault"])
    assert f"session {session_id(1)}: line {len(lines)}" in fault
    await eventually(lambda: FREE_TEXT not in sound.read_text("utf-8"))
    assert damaged.read_text("utf-8") == broken
    assert not list(sound.parent.glob("*.part"))
