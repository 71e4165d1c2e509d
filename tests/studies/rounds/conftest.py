import pytest

from tests.hosts.hosts import PLACES
from tests.studies.lab import Lab
from tests.studies.rounds.studies import STUDIES, begin


@pytest.fixture(scope="package", params=PLACES)
def lab(tmp_path_factory, request):
    running = Lab(tmp_path_factory.mktemp("rounds"), *request.param, **STUDIES)
    yield running
    running.close()


@pytest.fixture
def team(lab, visit):
    """Two people's tabs, in the order of their robots, and their running session."""
    return lambda study, **options: begin(lab, visit, study, **options)
