"""Noticing that a round has lost a wizard or a fleet, and applying the study's policy."""

from collections.abc import Callable, Sequence
from math import ceil

from pydantic import BaseModel

from teamcollab.server.lifecycle import EXPERIMENTER, RECOVERY, SERVER_HOLDS
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.study.staff.posts import Post
from teamcollab.studies.staff import LossCause, LossOutcome, Staff

HOLD = "staff"
_MOST_RAISES = 3
RETURN_AFTER_RESTART_S = 10


class Loss(BaseModel):
    """It is saved with the session, and copied to the database."""

    robot: str
    tick: int
    held_by: str | None
    cause: LossCause
    paused_s: float = 0
    outcome: LossOutcome | None = None


def ended_by_loss(losses: Sequence[Loss]) -> bool:
    return any(loss.outcome == "ended" for loss in losses)


class LossWatch:
    """`on_change` is given each new or changed loss, with its number from 1."""

    def __init__(
        self,
        live: LiveSession,
        posts: Sequence[Post],
        losses: list[Loss],
        rules: Staff,
        on_change: Callable[[int, Loss], None],
    ) -> None:
        self._live = live
        self._posts = posts
        self._losses = losses
        self._rules = rules
        self._on_change = on_change
        self.deserted_s = 0.0
        """How long a rebuilt round has been without any of its participants."""
        self._unheld_s = dict.fromkeys(posts, 0.0)
        self._tokens = {post: post.token for post in posts}
        for post in posts:
            loss = self._open(post)
            post.is_given_up |= loss is not None and loss.cause != "disconnected"

    @property
    def is_pausing(self) -> bool:
        return HOLD in self._live.holds

    def needs_relief(self, post: Post) -> bool:
        """After a restart, its holder gets a moment to return, and so do the participants."""
        if RECOVERY not in self._live.holds:
            return self._open(post) is not None
        return self._unheld_s[post] > RETURN_AFTER_RESTART_S and not self._is_deserted()

    def free_staff(self) -> None:
        """A deserted round waits an hour, and must not keep them from other groups meanwhile."""
        for post in self._posts:
            if post.is_staffed and post.member and not self._live.session.finished:
                post.revoke()
                if self._open(post) is None:
                    self._note(post, "freed")

    def review(self, elapsed_s: float) -> None:
        live = self._live
        self.deserted_s = self.deserted_s + elapsed_s if self._is_deserted() else 0
        if ended_by_loss(self._losses):  # The server stopped before it could end the session.
            live.end()
        for post in self._posts:
            if not live.session.finished:
                self._review(post, elapsed_s)
        if any(map(self._open, self._posts)) != self.is_pausing:
            (live.release if self.is_pausing else live.hold)(HOLD)

    def _is_deserted(self) -> bool:
        people = (seat for seat in self._live.seats.values() if seat.holder.kind == "human")
        return RECOVERY in self._live.holds and not any(seat.connection for seat in people)

    def _open(self, post: Post) -> Loss | None:
        return next((each for each in self._of(post) if each.outcome is None), None)

    def _of(self, post: Post) -> list[Loss]:
        return [loss for loss in self._losses if loss.robot == post.robot]

    def _review(self, post: Post, elapsed_s: float) -> None:
        live, loss = self._live, self._open(post)
        if is_handed_over := live.seats[post.robot].holder.held_by is None:
            post.give_up()
        if post.is_held or not post.is_staffed:
            if loss:
                is_same = post.token == self._tokens[post]
                back: LossOutcome = "returned" if is_same else "relieved"
                self._close(loss, back if post.is_staffed else "replaced")
            self._unheld_s[post], self._tokens[post] = 0, post.token
            return
        connection = live.seats[post.robot].connection
        has_raised = connection is not None and connection.has_failed and not post.is_given_up
        if has_raised:
            post.give_up()
        # The server's own outage uses up nobody's grace.
        is_server_held = bool(live.holds & SERVER_HOLDS)
        self._unheld_s[post] += elapsed_s
        if loss is None and post.is_given_up:
            unfailed: LossCause = "handed_back" if is_handed_over else "left"
            loss = self._note(post, "raised" if has_raised else unfailed)
        elif loss is None and not is_server_held and self._unheld_s[post] > self._rules.grace_s:
            loss = self._note(post, "disconnected")
        elif loss and not (is_server_held or EXPERIMENTER in live.holds):
            before, loss.paused_s = loss.paused_s, loss.paused_s + elapsed_s
            if ceil(loss.paused_s) != ceil(before):
                self._save(loss)
        if loss and not is_server_held and self._is_past_hope(post):
            self._go_on_without(post, loss)

    def _is_past_hope(self, post: Post) -> bool:
        losses = self._of(post)
        raises = sum(loss.cause == "raised" for loss in losses)
        paused_s = sum(loss.paused_s for loss in losses)
        return paused_s >= self._rules.pause_s or raises >= _MOST_RAISES

    def _go_on_without(self, post: Post, loss: Loss) -> None:
        if self._rules.then == "replace":
            self._close(loss, "replaced")
            self._live.hand_over({post.robot: self._rules.controller})
        else:
            self._close(loss, "ended")
            self._live.end()

    def _note(self, post: Post, cause: LossCause) -> Loss:
        live = self._live
        name = live.seats[post.robot].holder.held_by
        self._losses.append(
            loss := Loss(robot=post.robot, tick=live.session.tick, held_by=name, cause=cause)
        )
        self._save(loss)
        return loss

    def _close(self, loss: Loss, outcome: LossOutcome) -> None:
        loss.outcome = outcome
        self._save(loss)

    def _save(self, loss: Loss) -> None:
        self._live.save()
        self._on_change(next(n for n, each in enumerate(self._losses, 1) if each is loss), loss)
