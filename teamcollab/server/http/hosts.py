"""The experimenter's routes for hosts."""

from fastapi import APIRouter, Depends

from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.http.routes import PROBLEMS, TheCoordinator, require_admin
from teamcollab.server.payloads.http import Hosts

router = APIRouter(prefix="/api/hosts", dependencies=[Depends(require_admin)], responses=PROBLEMS)


def _listed(coordinator: Coordinator) -> Hosts:
    hosts = coordinator.sessions.hosts if coordinator.config.hosts else []
    return Hosts(hosts=[host.info() for host in hosts], max_seats=coordinator.config.max_seats)


@router.get("")
async def list_hosts(coordinator: TheCoordinator) -> Hosts:
    return _listed(coordinator)


@router.post("/{number}/drain")
async def drain(coordinator: TheCoordinator, number: int, move: bool = False) -> Hosts:
    """Give it no new sessions. With `move`, those that it has go to the other hosts now."""
    host, sessions = coordinator.host(number), coordinator.sessions
    await (sessions.empty(host) if move else sessions.drain(host, True))
    return _listed(coordinator)


@router.post("/{number}/resume")
async def resume_host(coordinator: TheCoordinator, number: int) -> Hosts:
    """Give it new sessions again."""
    await coordinator.sessions.drain(coordinator.host(number), False)
    return _listed(coordinator)


@router.post("/{number}/restart")
async def restart(coordinator: TheCoordinator, number: int) -> Hosts:
    """Replace its process. Any sessions that it has pause until they are rebuilt."""
    await coordinator.host(number).restart()
    return _listed(coordinator)
