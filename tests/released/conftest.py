import pytest

from tests.released.archives import unpack

# It runs in a checkout of the release, and imports that one's test helpers.
collect_ignore = ["make_fixtures.py"]


@pytest.fixture(scope="session")
def sessions(tmp_path_factory):
    return unpack("sessions", tmp_path_factory.mktemp("released"))


@pytest.fixture
def recording(sessions):
    return lambda name: sessions / "recordings" / f"{name}.jsonl"
