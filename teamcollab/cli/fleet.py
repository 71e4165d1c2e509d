"""`teamcollab fleet`"""

from typing import TYPE_CHECKING, Annotated

import typer

from teamcollab.cli.remote_options import (
    DEFAULT_URL,
    AdminToken,
    AdminTokenFile,
    Url,
    given_admin_token,
)
from teamcollab.protocol import InputError

if TYPE_CHECKING:
    from teamcollab.client.urls import StudyAccess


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
    link: Annotated[
        str | None,
        typer.Option(
            "--link",
            metavar="LINK",
            envvar="TEAMCOLLAB_FLEET_LINK",
            help="A study's link for fleets. Stay up, and take its remote seats.",
        ),
    ] = None,
    study: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The same, with --url, and the link's secret as --token."
        ),
    ] = None,
    seats: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=100, help="In a study: the most seats at once; 1."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="In a study: what it calls this fleet."),
    ] = None,
    controller_timeout: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS", min=0.1, max=86400, help="In a study: the longest decision; 60."
        ),
    ] = None,
    admin_token: AdminToken = None,
    admin_token_file: AdminTokenFile = None,
    webrtc: Annotated[bool, typer.Option(help="Use WebRTC where the server offers it.")] = True,
) -> None:
    """Play a live session's remote seats, or a study's for round after round.

    In a session, it exits 1 if a controller raises or loses its seat.
    """
    import asyncio
    import contextlib
    import logging
    import signal

    from teamcollab.client import Outcome
    from teamcollab.client.fleet import free_seat_tokens, run_fleet
    from teamcollab.client.standing import StandingFleet, Terms
    from teamcollab.client.urls import linked_server, read_fleet_link, read_token, read_url

    logging.basicConfig(format="%(message)s")
    logging.getLogger("teamcollab").setLevel(logging.INFO)
    if study or (link and not (session or token)) or (token and read_fleet_link(token[0])):
        if session:
            raise InputError("--session: a study's fleet takes whichever round is next; remove it")
        terms = Terms(team, name, seats or 1, controller_timeout or 60, webrtc)
        access = _study_access(url, study, token[0] if token else link)
        with contextlib.suppress(KeyboardInterrupt):
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            asyncio.run(StandingFleet(access, terms).run())
        return
    if seats or name or controller_timeout:
        raise InputError("--seats, --name and --controller-timeout are for a study; add --link")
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


def _study_access(url: str | None, study: str | None, secret: str | None) -> "StudyAccess":
    """`secret` may be the whole link. What is given beside it wins."""
    from teamcollab.client.urls import StudyAccess, read_fleet_link, read_url

    where = "`teamcollab serve` prints it, and the console shows it"
    if not secret:
        raise InputError(f"give the study's link for fleets, as --link or --token; {where}")
    if linked := read_fleet_link(secret):
        return StudyAccess(
            read_url(url or linked.url, "--url"), study or linked.study, linked.secret
        )
    if not study or "://" in secret:
        raise InputError(f"a study's link for fleets ends in /study/NAME/fleet#token=...; {where}")
    return StudyAccess(read_url(url or DEFAULT_URL, "--url"), study, secret.strip())
