"""Pictures by link."""

import pytest

from teamcollab.protocol import InputError
from teamcollab.studies.summary import summary
from tests.studies.surveys.forms import ask, form, load
from tests.studies.surveys.picture_host import picture_host


@pytest.fixture
def host():
    with picture_host() as started:
        yield started


def showing(*links):
    return form(*(ask("image", f"q{n}", imageLink=link) for n, link in enumerate(links)))


def test_a_link_to_a_listed_host_is_tried_once_and_left_as_it_is(tmp_path, host):
    survey = showing(*[f"{host.url}/short?to=/grün 1.png"] * 2)
    plan = load(tmp_path, survey, picture_hosts=f"{host.url.upper()}/any/folder")
    assert plan.forms["form"].shown == survey
    assert host.asked[1:] == ["/gr%C3%BCn%201.png"]
    assert f"{host.url} sees each participant's IP address" in summary(plan)


def test_a_host_that_is_not_listed_is_never_contacted(tmp_path, host):
    with picture_host() as other:
        for link in (f"{other.url}/a.png", f"{host.url}/a.png?to={other.url}/a.png"):
            with pytest.raises(InputError, match=f"or add {other.url} to the study's picture_"):
                load(tmp_path, showing(link), picture_hosts=host.url)
        assert other.asked == []


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/lost.png", "cannot be fetched: its host answers with status 404"),
        ("/share", "is a web page; link to the picture"),
        ("/?to=" * 9, "its host answers with status 302"),
        ("/{q0}.png", "depends on an answer"),
    ],
)
def test_a_link_that_would_show_broken_is_refused(tmp_path, host, path, message):
    with pytest.raises(InputError, match=f"form.json: question 'q0': imageLink: .*{message}"):
        load(tmp_path, showing(host.url + path), picture_hosts=host.url)


@pytest.mark.parametrize("wrong", ["*", "a.test; script-src *", "ftp://a.test", "a.test:x"])
def test_only_a_host_can_be_listed(tmp_path, wrong):
    with pytest.raises(InputError, match=r"picture_hosts\.0: .* names no host"):
        load(tmp_path, form(ask("text")), picture_hosts=wrong)
