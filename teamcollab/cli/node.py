"""`teamcollab node`"""

import os
from pathlib import Path
from typing import Annotated

import typer

_HEAD_PORT = 6379


def node(
    address: Annotated[
        str, typer.Option(metavar="IP", help="This machine's address on the private network.")
    ],
    join: Annotated[
        str | None,
        typer.Option(metavar="IP:PORT", help="The cluster's head. Without it, this is the head."),
    ] = None,
    data: Annotated[
        Path,
        typer.Option(metavar="DIR", envvar="TEAMCOLLAB_DATA", help="The shared data folder."),
    ] = Path("teamcollab-data"),
    cores: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, max=1000, help="The most hosts here; by default, one for each core."
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            "--port", metavar="PORT", min=1, max=65535, help=f"The head's; {_HEAD_PORT} by default."
        ),
    ] = None,
    rtc_address: Annotated[
        str | None, typer.Option(metavar="HOST", help="Where players reach this machine's WebRTC.")
    ] = None,
) -> None:
    """Lend this machine to a cluster, for `serve --ray`."""
    from teamcollab.experiments.batches.workers import available_cores
    from teamcollab.protocol import InputError
    from teamcollab.server.cluster.node import RTC_ADDRESS, run_head, run_member
    from teamcollab.server.config import read_rtc_address
    from teamcollab.server.storage.data_folder import DataFolder

    if join is not None and port:
        raise InputError("--port is for the head; with --join, give the head's port there")
    if advertised := rtc_address or os.environ.get(RTC_ADDRESS, "").strip():
        os.environ[RTC_ADDRESS] = read_rtc_address(advertised)
    folder = DataFolder(data.expanduser())
    cores = available_cores() if cores is None else cores
    if join is None:
        run_head(folder, address.strip(), port or _HEAD_PORT, cores)
    else:
        run_member(folder, address.strip(), join.strip(), cores)
