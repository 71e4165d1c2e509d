"""The staff of one group's round, from the first call until the session ends."""

import asyncio
from collections.abc import Callable

from teamcollab.protocol import Seat
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.study.staff.losses import LossWatch
from teamcollab.server.study.staff.posts import Post
from teamcollab.studies.assignment import PlannedRound


class Crew(Watcher):
    """`stir` has the study's loop run now."""

    def __init__(self, planned: PlannedRound, stir: Callable[[], None]) -> None:
        self.planned = planned
        self.posts = [Post(robot, seat) for robot, seat in planned.setup.staffed_seats.items()]
        self.is_opening = False
        """All have answered, and the session has been asked for."""
        self.live: LiveSession | None = None
        self.losses: LossWatch | None = None
        """From when the group is shown the round."""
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
        if self.losses is None:
            return post.member is None
        # Someone who has just taken the seat over is still on their way to it.
        is_arriving = post.member is not None and post.member.send is not None and post.is_new
        return self.losses.needs_relief(post) and not is_arriving

    def join(self, live: LiveSession) -> None:
        self.live = live
        live.watch(self)
        for post in self.posts:
            post.live = live
            if post.member and post.member.name != live.seats[post.robot].holder.held_by:
                post.take(post.member)  # It changed hands as the session was being made.

    def presence_changed(self, seat: LiveSeat) -> None:
        self._stir()

    def readied(self, seat: LiveSeat) -> None:
        self._stir()

    def controller_failed(self, seat: LiveSeat) -> None:
        self._stir()
