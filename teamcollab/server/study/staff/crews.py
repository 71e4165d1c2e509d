"""The staff of one group's round, from the first call until the session ends."""

import asyncio
from collections.abc import Callable

from teamcollab.protocol import Seat
from teamcollab.server.hosts.directory import Directory
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.study.staff.posts import Post
from teamcollab.server.study.supervision.messages import StaffStatus
from teamcollab.studies.assignment import PlannedRound


class Crew:
    """`stir` has the study's loop run now."""

    def __init__(self, planned: PlannedRound, stir: Callable[[], None]) -> None:
        self.planned = planned
        self.posts = [Post(robot, seat) for robot, seat in planned.setup.staffed_seats.items()]
        self.is_opening = False
        """All have answered, and the session has been asked for."""
        self.has_begun = False
        """The group has been shown the round."""
        self.handle: SessionHandle | None = None
        self.status = StaffStatus({}, is_pausing=False, is_deserted=False, has_freed_staff=False)
        self.wait_is_over = asyncio.Event()
        self._stir = stir

    @property
    def is_taken(self) -> bool:
        return all(post.member for post in self.posts)

    @property
    def is_seated(self) -> bool:
        return all(post.is_held or not post.is_staffed for post in self.posts)

    @property
    def holders(self) -> dict[str, Seat]:
        return {post.robot: post.holder for post in self.posts}

    def needs_someone(self, post: Post) -> bool:
        if post.is_held or not post.is_staffed:
            return False
        if not self.has_begun:
            return post.member is None
        if post.seat is None:
            return False
        # Someone who has just taken the seat over is still on their way to it.
        is_arriving = post.member is not None and post.member.send is not None and post.seat.is_new
        return post.seat.needs_relief and not is_arriving

    def join(self, handle: SessionHandle, sessions: Directory) -> None:
        self.handle = handle
        sessions.listen(handle.id, self._hear)
        for post in self.posts:
            post.handle = handle

    def _hear(self, news: object) -> None:
        if isinstance(news, StaffStatus):
            self.status = news
            for post in self.posts:
                post.reported = news.seats[post.robot]
            self._stir()
