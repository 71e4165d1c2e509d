"""`teamcollab loadtest`"""

import json
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from teamcollab.cli.remote_options import (
    DEFAULT_URL,
    AdminToken,
    AdminTokenFile,
    Url,
    given_admin_token,
)


def loadtest(
    url: Url = None,
    admin_token: AdminToken = None,
    admin_token_file: AdminTokenFile = None,
    sessions: Annotated[int, typer.Option(min=1, max=1000, help="Sessions at once.")] = 10,
    players: Annotated[int, typer.Option(min=1, max=26, help="Clients in each session.")] = 5,
    teammates: Annotated[
        str, typer.Option(metavar="NAME,NAME...", help="Built-in controllers in each session.")
    ] = "",
    scenario: Annotated[str, typer.Option(help="One that the server lists.")] = "paper",
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a scenario setting."),
    ] = None,
    seconds: Annotated[int, typer.Option(min=1, max=3600, help="How long to measure.")] = 60,
    inputs: Annotated[
        int, typer.Option(min=1, max=30, help="Changes of direction a second, for each client.")
    ] = 4,
    webrtc: Annotated[bool, typer.Option(help="Move state and drives to WebRTC.")] = False,
    pages: Annotated[
        bool, typer.Option(help="Ask for what is nearby and send heartbeats, as a browser does.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Rehearse a study's load on your own server. Exits 1 if the server does not hold it."""
    from teamcollab.client.urls import linked_server, read_token, read_url
    from teamcollab.experiments.conditions import parse_settings
    from teamcollab.loadtest.rehearsal import Load, rehearse

    given = given_admin_token(admin_token, admin_token_file)
    url = read_url(url or linked_server([given]) or DEFAULT_URL, "--url")
    names = tuple(name.strip() for name in teammates.split(",") if name.strip())
    changes = parse_settings(settings or [])
    load = Load(sessions, players, names, scenario, changes, seconds, inputs, webrtc, pages)
    print(f"Starting {sessions} sessions on {url}, to measure for {seconds} s", file=sys.stderr)
    figures = rehearse(url, read_token(given), load)
    print(
        json.dumps(asdict(figures) | {"troubles": figures.troubles}) if as_json else figures.text()
    )
    if figures.troubles:
        raise typer.Exit(1)
