"""What a host in another process is told as it starts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Self

import teamcollab
from teamcollab.controllers import Controller, Registry, load_class, source_of
from teamcollab.controllers.teams import digest_of
from teamcollab.server.config import ServerConfig
from teamcollab.server.sessions.hub import Hub


@cache
def code_in_use() -> str:
    """A checkout that has been pulled keeps its version number, so its files are read too."""
    digest = sha256()
    for path in sorted(Path(teamcollab.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    own = f"TeamCollab {version('teamcollab')} (code {digest.hexdigest()[:8]})"
    return f"{own} with pymunk {version('pymunk')}"


@dataclass(frozen=True)
class HostSetup:
    config: ServerConfig
    address: str
    """The one that the operator has the server listen on."""
    base_url: str
    controllers: Mapping[str, str | type[Controller]]
    """A user's is named by its source, and loaded on the host."""
    mark: str
    fingerprint: str
    """A host that was started with another is replaced."""

    @classmethod
    def like(cls, hub: Hub) -> Self:
        classes = {name: hub.registry.get(name) for name in hub.registry.added}
        controllers = {name: source_of(each) or each for name, each in classes.items()}
        digests = [digest_of(each) for each in classes.values() if source_of(each)]
        # Without what is the coordinator's own business, its secrets above all.
        config = replace(
            hub.config,
            data=hub.data.root.resolve(),
            port=0,
            admin_token=None,
            database_url=None,
            studies=(),
            retired=frozenset(),
            accepts_database=False,
            hosts=0,
        )
        told = config, hub.address, hub.base_url, controllers
        fingerprint = sha256(repr((told, digests, code_in_use())).encode()).hexdigest()
        return cls(*told, hub.data.routes.new_mark(), fingerprint)

    def registry(self) -> Registry:
        registry = Registry()
        for name, source in self.controllers.items():
            registry.add(name, load_class(source) if isinstance(source, str) else source)
        return registry
