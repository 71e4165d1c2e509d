"""The seats of a round's wizards and fleets: who is put in them, and how they are held."""

from collections.abc import Mapping

from teamcollab.protocol import Seat
from teamcollab.server.lifecycle import SERVER_HOLDS
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.study.supervision.losses import Loss, LossWatch, Station, loss_row
from teamcollab.server.study.supervision.messages import Reporter, StaffedSeat, StaffStatus
from teamcollab.studies import tables
from teamcollab.studies.staff import Staff


async def watch_staff(hub: Hub, session_id: str, wanted: Mapping[str, Seat]) -> None:
    StaffWatch.of(hub.unfinished(session_id), Reporter(hub.outbox, session_id), wanted).report()


async def take(hub: Hub, session_id: str, robot: str, holder: Seat) -> None:
    if watch := hub.unfinished(session_id).watcher(StaffWatch):
        watch.stations[robot].take(holder)
        watch.report()


async def give_up(hub: Hub, session_id: str, robot: str, ends_token: bool) -> None:
    if watch := hub.unfinished(session_id).watcher(StaffWatch):
        station = watch.stations[robot]
        (station.revoke if ends_token else station.give_up)()
        watch.report()


class StaffWatch(Watcher):
    @staticmethod
    def of(live: LiveSession, reporter: Reporter, wanted: Mapping[str, Seat]) -> "StaffWatch":
        return live.watcher(StaffWatch) or StaffWatch(live, reporter, wanted)

    def __init__(self, live: LiveSession, reporter: Reporter, wanted: Mapping[str, Seat]) -> None:
        self.stations = {robot: Station(live, robot, seat) for robot, seat in wanted.items()}
        self._live = live
        self._reporter = reporter
        self._losses: LossWatch | None = None
        self._reported: StaffStatus | None = None
        if wanted:
            live.watch(self)

    def begin(self, losses: list[Loss], rules: Staff, grace_s: float) -> None:
        """From when the group is shown the round, an empty seat counts as lost."""
        if stations := list(self.stations.values()):
            self._losses = LossWatch(self._live, stations, losses, rules, grace_s, self._store)

    def review(self, elapsed_s: float) -> None:
        if self._losses:
            self._losses.review(elapsed_s)
            self.report()

    def report_afresh(self) -> None:
        self._reported = None

    def report(self) -> None:
        losses = self._losses
        status = StaffStatus(
            {robot: self._seat(station) for robot, station in self.stations.items()},
            is_pausing=bool(losses and losses.is_pausing and not self._live.holds & SERVER_HOLDS),
            is_deserted=bool(losses and losses.deserted_s),
            has_freed_staff=bool(losses and losses.has_freed_staff),
        )
        if status != self._reported:
            self._reported = status
            self._reporter.send(status)

    def presence_changed(self, seat: LiveSeat) -> None:
        self.report()

    def readied(self, seat: LiveSeat) -> None:
        self.report()

    def controller_failed(self, seat: LiveSeat) -> None:
        self.report()

    def _seat(self, station: Station) -> StaffedSeat:
        return StaffedSeat(
            holder=station.seat.holder,
            token=station.seat.token,
            is_staffed=station.is_staffed,
            is_held=station.is_held,
            is_new=not station.seat.ready,
            is_given_up=station.is_given_up,
            needs_relief=self._losses is not None and self._losses.needs_relief(station),
        )

    def _store(self, number: int, loss: Loss) -> None:
        self._reporter.put(tables.staff_losses, loss_row(self._live.id, number, loss))
