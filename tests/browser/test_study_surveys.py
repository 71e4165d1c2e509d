"""A form of the kind that SurveyJS Creator saves, from the page to the export."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.participant import Participant, exported, link_of, serve_study
from tests.studies.surveys.forms import DEVICES, HOURS, ask, embedded, form, png
from tests.studies.surveys.picture_host import picture_host

pytestmark = pytest.mark.acceptance

ROBOTS = [
    {"value": "red", "text": "The red one", "imageLink": "red robot.png"},
    {"value": "blue", "text": "The blue one", "imageLink": embedded(png("blue"))},
]
ROLES = ["None", {"value": "Student", "elements": [ask("text", "subject", isRequired=True)]}]
RICH = {
    "title": "About you",
    "logo": "red robot.png",
    "triggers": [
        {"type": "setvalue", "expression": "{robot} = 'red'", "setToName": "arm", "setValue": "b"}
    ],
    "pages": [
        form(
            ask("image", "scene", imageLink="red%20robot.png", altText="A robot"),
            ask("html", "note", html="<img src='red robot.png' alt='Again' style='width: 60px'>"),
            ask("imagepicker", "robot", choices=ROBOTS, showLabel=True, isRequired=True),
            ask("checkbox", "uses", choices=DEVICES),
            ask("radiogroup", "role", choices=ROLES),
        ),
        form(
            ask("paneldynamic", "pets", panelCount=1, templateElements=[ask("text", "called")]),
            ask("matrixdynamic", "days", rowCount=2, columns=[HOURS]),
            ask(
                "radiogroup",
                "hidden",
                choices=[{"value": "a", "visibleIf": "{robot} = 'blue'"}],
                hideIfChoicesEmpty=True,
                isRequired=True,
            ),
            ask("text", "why", isRequired=True, requiredIf="{robot} = 'blue'"),
            ask("text", "extra", isRequired="false"),
        ),
    ],
}


def pictures_load(person, count):
    expect(person.page.locator(".survey img")).to_have_count(count)
    sizes = "all => Promise.all(all.map(each => each.decode().then(() => each.naturalWidth)))"
    assert person.page.locator(".survey img").evaluate_all(sizes) == [120] * count


def test_a_rich_form_survives_reloads_and_is_screened_and_exported_as_meant(
    start_server, tmp_path, open_page
):
    (tmp_path / "red robot.png").write_bytes(png("red"))
    surveys = {"intake": {"survey": "rich.json", "require": {"uses": ["Laptop"]}}}
    server = serve_study(start_server, tmp_path, {"rich.json": RICH}, surveys=surveys)
    ann = Participant(open_page, link_of(server, "ann")).consent()
    page = ann.page
    pictures_load(ann, 5)
    address = page.get_by_alt_text("Again").evaluate("image => image.src")
    part = server.http.get(address, headers={"Range": "bytes=1-3"})
    assert (part.status_code, part.content) == (206, b"PNG")
    assert server.http.get("/pictures/rich.json").status_code == 404
    expect(page.get_by_alt_text("Again")).to_have_css("width", "60px")
    for choice in ("The red one", "Laptop", "Tablet", "Student"):
        ann.choose(choice)
    page.locator("textarea").fill("N/A")
    page.get_by_role("textbox", name="subject").fill("Law")
    page.reload()
    expect(page.locator("textarea")).to_have_value("N/A")
    expect(page.get_by_role("textbox", name="subject")).to_have_value("Law")
    ann.click("Next")

    called = page.get_by_role("textbox", name="called")
    called.fill("Rex")
    ann.click("Add new")
    called.nth(1).fill("Tom")
    page.reload()
    expect(called.nth(1)).to_have_value("Tom")
    for row, hours in enumerate("23"):
        page.get_by_role("spinbutton").nth(row).fill(hours)
    ann.click("Continue").at("Ready to join a team?")

    export = exported(server)
    rows = export["survey_answers"]
    assert {(row["field"], row["item"], row["entry"]): row["value"] for row in rows} == {
        ("robot", "", ""): "red",
        ("arm", "", ""): "b",
        ("uses", "", ""): json.dumps(["Laptop", "Tablet"]),
        ("uses-Comment", "Tablet", ""): "N/A",
        ("role", "", ""): "Student",
        ("subject", "", ""): "Law",
        ("pets.called", "1.called", "1"): "Rex",
        ("pets.called", "2.called", "2"): "Tom",
        ("days.hours", "1.hours", "1"): "2",
        ("days.hours", "2.hours", "2"): "3",
        ("days-total.hours", "hours", ""): "5",
    }
    assert [row["label"] for row in rows if row["field"] == "robot"] == ["The red one"]
    assert {row["field"] for row in rows} <= {row["field"] for row in export["survey_fields"]}


def test_a_linked_picture_shows_and_its_host_going_down_does_not_stop_a_restart(
    start_server, tmp_path, open_page
):
    with picture_host() as host:
        linked = {"linked.json": form(ask("image", imageLink=f"{host.url}/grün 1.png"))}
        settings = {"surveys": {"intake": "linked.json"}, "picture_hosts": host.url}
        server = serve_study(start_server, tmp_path, linked, **settings)
        ann = Participant(open_page, link_of(server, "ann")).consent()
        pictures_load(ann, 1)
        assert host.url not in server.http.get("/play").headers["Content-Security-Policy"]
    server.stop()
    server.start_again()
    assert "goes on despite this" in server.log
    ann.click("Continue").at("Ready to join a team?")


def test_pictures_that_an_outage_broke_come_back_with_the_answers(
    start_server, tmp_path, open_page
):
    (tmp_path / "red robot.png").write_bytes(png("red"))
    pages = [
        form(ask("text", "first")),
        form(ask("imagepicker", "robot", choices=ROBOTS), ask("text", "second")),
    ]
    forms, settings = {"two.json": {"pages": pages}}, {"surveys": {"intake": "two.json"}}
    server = serve_study(start_server, tmp_path, forms, bonus={"per_round": 1}, **settings)
    ann = Participant(open_page, link_of(server, "ann")).consent()
    ann.page.get_by_role("textbox", name="first").fill("before")
    assert server.log.count("pilot has no participants yet") == 1
    server.stop()
    ann.click("Next").page.get_by_role("textbox", name="second").fill("during")
    expect(ann.page.locator(".survey img")).to_have_count(0)
    server.start_again()
    assert "no participants" not in server.log.rpartition("TeamCollab is ready")[2]
    pictures_load(ann, 2)
    expect(ann.page.get_by_role("textbox", name="second")).to_have_value("during")
    ann.click("Continue").at("Ready to join a team?")
    assert {row["value"] for row in exported(server)["survey_answers"]} == {"before", "during"}
    ann.click("Withdraw").sees("You will lose any bonus that has not been paid yet")


def test_a_form_that_checks_at_its_end_leads_back_to_the_gap_each_time(
    start_server, tmp_path, open_page
):
    pages = [form(ask("text", "job", isRequired=True)), form(ask("text", "remark"))]
    files = {"late.json": {"pages": pages, "checkErrorsMode": "onComplete"}}
    server = serve_study(start_server, tmp_path, files, surveys={"intake": {"survey": "late.json"}})
    ann = Participant(open_page, link_of(server, "ann")).consent()
    for _ in range(2):
        ann.click("Next")
        expect(ann.page.get_by_role("textbox", name="remark")).to_be_visible()
        ann.click("Continue")
        expect(ann.page.get_by_text("Response required")).to_be_visible()
    ann.page.get_by_role("textbox", name="job").fill("Baker")
    ann.click("Next")
    ann.click("Continue").at("Ready to join a team?")
