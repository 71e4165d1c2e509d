"""Each test runs on the server's host, with its browser on a laptop and its fleet on a cluster."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.browser.chromium import chromium
from tests.browser.conftest import open_page  # noqa: F401
from tests.network.hosts import network


@pytest.fixture(scope="module")
def hosts():
    with network("server", "laptop", "cluster") as (server, laptop, cluster):
        yield SimpleNamespace(server=server, laptop=laptop, cluster=cluster)


@pytest.fixture(autouse=True)
def _on_the_servers_host(hosts):
    with hosts.server.entered():
        yield


@pytest.fixture
def browser(hosts):
    only_the_server = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {hosts.server.address}"
    with ExitStack() as running:
        with hosts.laptop.entered():
            launched = running.enter_context(chromium(only_the_server))
        yield launched
