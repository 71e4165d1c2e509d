"""`teamcollab fleet`"""

from typing import Annotated

import typer

from teamcollab.cli.remote_options import (
    DEFAULT_URL,
    AdminToken,
    AdminTokenFile,
    Url,
    given_admin_token,
)


def fleet(
    team: Annotated[
        str,
        typer.Option(
            metavar="T", help="A controller or file.asl, one for each seat, or a YAML list."
        ),
    ],
    url: Url = None,
    session: Annotated[
        str | None,
        typer.Option(metavar="ID", help="By default, the next one with free remote seats."),
    ] = None,
    token: Annotated[
        list[str] | None,
        typer.Option(
            "--token", metavar="TOKEN", help="A seat to play, as token or link. Repeatable."
        ),
    ] = None,
    admin_token: AdminToken = None,
    admin_token_file: AdminTokenFile = None,
    webrtc: Annotated[bool, typer.Option(help="Use WebRTC where the server offers it.")] = True,
) -> None:
    """Play a live session's remote seats. Exits 1 if a controller raises or loses its seat."""
    import asyncio
    import logging

    from teamcollab.client import Outcome
    from teamcollab.client.fleet import free_seat_tokens, run_fleet
    from teamcollab.client.urls import linked_server, read_token, read_url

    logging.basicConfig(format="%(message)s")
    logging.getLogger("teamcollab").setLevel(logging.INFO)
    given = token or [given_admin_token(admin_token, admin_token_file, ", or each seat's --token")]
    url = read_url(url or linked_server(given) or DEFAULT_URL, "--url")
    if not token:
        token = asyncio.run(free_seat_tokens(url, read_token(given[0]), session))
    results = asyncio.run(run_fleet(url, token, team, webrtc=webrtc)).values()
    outcomes = [result for result in results if isinstance(result, Outcome)]
    if outcomes:
        ended = outcomes[0].ended
        score = f"; team quality of work {ended.score.tqw:.2f}" if ended.score else ""
        if ended.summary and not score:
            score = f"; quality {ended.summary.quality:.2f}"
        print(f"The session ended ({ended.ended_by}) after {ended.elapsed_s:g} s{score}.")
    if len(outcomes) < len(results) or any(outcome.error for outcome in outcomes):
        raise typer.Exit(1)
