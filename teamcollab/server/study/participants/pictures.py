"""The surveys' pictures, videos and sounds: served from here, or let in from listed hosts."""

import re
from collections.abc import Iterable

from fastapi import APIRouter, Request, Response

from teamcollab.server.http import pages
from teamcollab.server.lifecycle import NotFound
from teamcollab.server.study.run import StudyRun
from teamcollab.studies.surveys.pictures import PICTURES_PATH

_PART_BYTES = 1_000_000
_HEADERS = {
    "Accept-Ranges": "bytes",
    "Cache-Control": "private, max-age=31536000, immutable",
    # An SVG file that is opened by itself could otherwise run a script as this site.
    "Content-Disposition": "attachment",
}

router = APIRouter(include_in_schema=False)


@router.api_route("/study/{name}", methods=["GET", "HEAD"])
async def study_page(request: Request, name: str) -> Response:
    response = await pages.page(request)
    if run := request.app.state.studies.runs.get(name.lower()):
        hosts = run.roster.plan.definition.picture_hosts
        response.headers["Content-Security-Policy"] = pages.policy(hosts)
    return response


@router.get(PICTURES_PATH + "/{name}")
async def picture(request: Request, name: str) -> Response:
    runs: Iterable[StudyRun] = request.app.state.studies.runs.values()
    found = next(filter(None, (run.roster.plan.served.get(name) for run in runs)), None)
    if found is None:
        raise NotFound("there is no such picture")
    # Safari plays a video only if it can ask for it in parts.
    size = len(found.content)
    asked = re.fullmatch(r"bytes=(\d{1,12})-(\d{0,12})", request.headers.get("Range", ""))
    first, last = (int(asked[1]), int(asked[2] or size)) if asked else (size, size)
    last = min(last, size - 1, first + _PART_BYTES - 1)
    if first > last:
        return Response(found.content, 200, _HEADERS, found.media_type)
    headers = _HEADERS | {"Content-Range": f"bytes {first}-{last}/{size}"}
    return Response(found.content[first : last + 1], 206, headers, found.media_type)
