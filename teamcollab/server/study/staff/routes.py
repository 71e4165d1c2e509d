"""The truth about a wizard's round, where the study allows it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from teamcollab.server.http.feed import response
from teamcollab.server.http.routes import TheCoordinator
from teamcollab.server.lifecycle import NotFound
from teamcollab.server.sessions.seat import is_same_token
from teamcollab.server.study.staff.desk import Desk

router = APIRouter(include_in_schema=False)


@router.get("/study/{name}/wizard/truth")
async def truth(
    request: Request,
    coordinator: TheCoordinator,
    name: str,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
    offset: Annotated[int, Query(ge=0, le=2**40)] = 0,
) -> StreamingResponse:
    """The recording as it grows, for as long as the token is that of a wizard in their seat."""
    desk: Desk = request.app.state.studies.run(name).desk
    token = bearer.credentials if bearer else ""
    for _, crew, post in desk.posts():
        may_see = post.wanted.kind == "wizard" and crew.planned.setup.wizard.truth
        handle = crew.handle
        if handle and may_see and post.member and is_same_token(token, post.token or ""):
            break
    else:
        raise NotFound("this token is not that of a wizard who may see the truth")
    path, sessions = coordinator.data.recording(handle.id), coordinator.sessions
    return response(path, offset, lambda: sessions.is_going_on(handle.id) and post.token == token)
