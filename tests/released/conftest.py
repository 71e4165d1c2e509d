import pytest

from tests.released.archives import unpack


@pytest.fixture(scope="session")
def sessions(tmp_path_factory):
    return unpack("sessions", tmp_path_factory.mktemp("released"))


@pytest.fixture
def recording(sessions):
    return lambda name: sessions / "recordings" / f"{name}.jsonl"
