"""`teamcollab serve`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from teamcollab.controllers import Registry


def _option(name: str, metavar: str, help: str, **limits: Any) -> Any:
    envvar = f"TEAMCOLLAB_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", metavar=metavar, help=help, envvar=envvar, **limits)


def serve(
    host: Annotated[
        str, _option("host", "ADDRESS", "Where to listen; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, _option("port", "PORT", "0 takes any free port.", min=0, max=65535)
    ] = 8000,
    data: Annotated[
        Path, _option("data", "DIR", "The folder for recordings and your scenarios.")
    ] = Path("teamcollab-data"),
    public_url: Annotated[
        str | None, _option("public-url", "URL", "What invitation links start with.")
    ] = None,
    controller: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=file.py:Class",
            help="Offer your own controller, or NAME=file.asl. Repeatable.",
        ),
    ] = None,
    study: Annotated[
        list[Path] | None, _option("study", "FILE", "Run this study. Repeatable.")
    ] = None,
    database: Annotated[
        str | None,
        _option(
            "database", "URL", "Where studies keep their data; by default, in the data folder."
        ),
    ] = None,
    retire: Annotated[
        list[str] | None,
        _option("retire", "NAME", "Leave out a study or controller that is in use. Repeatable."),
    ] = None,
    accept_database: Annotated[
        bool,
        typer.Option(
            "--accept-database",
            envvar="TEAMCOLLAB_ACCEPT_DATABASE",
            help="Go on with a database other than the data folder's last.",
        ),
    ] = False,
    grace: Annotated[
        float,
        _option("grace", "SECONDS", "How long until an empty seat is abandoned.", min=0, max=86400),
    ] = 60,
    max_sessions: Annotated[
        int, _option("max-sessions", "N", "The most unfinished sessions at once.", min=1)
    ] = 200,
    max_seats: Annotated[
        int, _option("max-seats", "N", "The most robots, of any kind, in those sessions.", min=1)
    ] = 250,
    hosts: Annotated[
        int | None,
        _option(
            "hosts", "N", "Run sessions in N processes, each with those limits.", min=1, max=1000
        ),
    ] = None,
    ray: Annotated[
        str | None, _option("ray", "ADDRESS", "Put the hosts on this Ray cluster.")
    ] = None,
    caddy: Annotated[
        bool, typer.Option(envvar="TEAMCOLLAB_CADDY", help="With hosts, start Caddy at --port.")
    ] = True,
    max_memory: Annotated[
        str | None,
        _option("max-memory", "SIZE", "The most for the server and its controllers, such as 8GB."),
    ] = None,
    recovery_wait: Annotated[
        float,
        _option(
            "recovery-wait",
            "SECONDS",
            "After a restart, how long the first player back waits for the rest.",
            min=0,
            max=86400,
        ),
    ] = 60,
    controller_timeout: Annotated[
        float,
        _option(
            "controller-timeout",
            "SECONDS",
            "How long your own controller may take over one decision.",
            min=0.1,
            max=86400,
        ),
    ] = 60,
    controller_memory: Annotated[
        str | None,
        _option("controller-memory", "SIZE", "The most for one seat of your own controller."),
    ] = None,
    log_format: Annotated[
        Literal["text", "json"] | None,
        _option("log-format", "text|json", "By default, text on a terminal and JSON elsewhere."),
    ] = None,
    webrtc: Annotated[
        bool, typer.Option(envvar="TEAMCOLLAB_WEBRTC", help="Offer players a WebRTC channel.")
    ] = True,
    stun: Annotated[str | None, _option("stun", "stun:HOST:PORT", "A STUN server.")] = None,
    turn: Annotated[
        str | None, _option("turn", "turn:USER:PASSWORD@HOST:PORT", "A TURN server.")
    ] = None,
    rtc_ports: Annotated[
        str | None, _option("rtc-ports", "LOW-HIGH", "WebRTC's UDP ports, one a player.")
    ] = None,
    rtc_address: Annotated[
        str | None, _option("rtc-address", "HOST", "Where players reach those ports, behind NAT.")
    ] = None,
) -> None:
    """Run the server, and print the link to its console."""
    from teamcollab.protocol import InputError
    from teamcollab.server.config import RtcConfig, ServerConfig
    from teamcollab.server.process import run
    from teamcollab.server.sizes import MB, read_size

    cluster = (ray or "").strip()
    if cluster and not hosts:
        raise InputError("--ray: say how many hosts to run there, with --hosts N")
    config = ServerConfig(
        data=data.expanduser(),
        host=host,
        port=port,
        public_url=public_url,
        admin_token=os.environ.get("TEAMCOLLAB_ADMIN_TOKEN", "").strip(),
        grace_s=grace,
        max_sessions=max_sessions,
        max_seats=max_seats,
        recovery_wait_s=recovery_wait,
        controller_patience_s=controller_timeout,
        max_memory=read_size(max_memory, "--max-memory", least=200 * MB),
        controller_memory=read_size(controller_memory, "--controller-memory", least=20 * MB),
        log_format=log_format,
        studies=tuple(path.expanduser() for path in study or ()),
        database_url=database or None,
        retired=frozenset(name.strip().lower() for name in retire or ()),
        accepts_database=accept_database,
        hosts=hosts or 0,
        ray_address=None if cluster.lower() in ("", "local") else cluster,
        starts_caddy=caddy,
        rtc=RtcConfig.read(stun, turn, rtc_ports, rtc_address, public_url) if webrtc else None,
    )
    run(config, _registry(controller or []))


def _registry(additions: list[str]) -> "Registry":
    from teamcollab.controllers import Registry, load_class
    from teamcollab.protocol import InputError

    registry = Registry()
    for addition in additions:
        name, _, source = (part.strip() for part in addition.partition("="))
        if not (name and source):
            raise InputError(f"--controller: write it as NAME=file.py:Class (got {addition!r})")
        if name.lower() in map(str.lower, registry.names()):
            raise InputError(f"--controller: the name {name!r} is taken; choose another")
        registry.add(name, load_class(source))
    return registry
