"""What an entity can be asked to do on any task but `hazards`."""

from collections.abc import Iterator

from teamcollab.controllers.entity import actions as any_task
from teamcollab.controllers.entity.names import meant_by
from teamcollab.controllers.entity.worker import Worker
from teamcollab.controllers.guided import Errand, errands
from teamcollab.controllers.partner.knowing.team import Call
from teamcollab.eis import Action, ActionFailed, Parameter
from teamcollab.protocol.scenario import CARRY

WORKER_ACTIONS: list[Action[Worker]] = [*any_task.SHARED]
_action = any_task.registrar(WORKER_ACTIONS)

Steps = Iterator[None]


def _verb(worker: Worker, given: object) -> str | None:
    return meant_by(given, (v for kind in worker.scenario.kinds.values() for v in kind.actions))


_VERB = Parameter[Worker]("one of the scenario's verbs", lambda w, verb: bool(_verb(w, verb)))
_ROOM_OR_NONE = Parameter[Worker](
    "a room's number or none", lambda w, room: room == "none" or any_task.ROOM.accepts(w, room)
)


def _run(errand: Errand) -> Steps:
    if why := (yield from errand):
        raise ActionFailed(why)


@_action(any_task.X, any_task.Y)
def _go(worker: Worker, x: float, y: float) -> Steps:
    return _run(errands.go(worker.guided, (x, y)))


@_action()
def _meet(worker: Worker) -> Steps:
    return _run(errands.go(worker.guided, worker.scenario.centre_of(None)))


@_action()
def _stop(worker: Worker) -> Steps:
    return _run(errands.stop(worker.guided))


@_action(_ROOM_OR_NONE)
def _search(worker: Worker, room: int | str) -> Steps:
    return _run(errands.search(worker.guided, room if isinstance(room, int) else None))


@_action(any_task.OBJECT)
def _inspect(worker: Worker, number: int) -> Steps:
    return _run(errands.inspect(worker.guided, number))


@_action(_VERB, any_task.OBJECT, unless=any_task.hands_full)
def _work(worker: Worker, verb: str, number: int) -> Steps:
    return _run(errands.work(worker.guided, number, _verb(worker, verb) or verb))


@_action(any_task.OBJECT, unless=any_task.hands_full)
def _pick_up(worker: Worker, number: int) -> Steps:
    return _run(errands.pick_up(worker.guided, number))


@_action(unless=any_task.hands_empty)
def _put_down(worker: Worker) -> Steps:
    return _run(errands.put_down(worker.guided))


@_action(any_task.OBJECT, unless=any_task.hands_full)
def _lift(worker: Worker, number: int) -> Steps:
    return _run(errands.work(worker.guided, number, CARRY))


@_action(unless=any_task.hands_empty)
def _deliver(worker: Worker) -> Steps:
    return _run(errands.deliver(worker.guided))


@_action(any_task.TEAMMATE, any_task.ANY_OBJECT, unless=any_task.hands_full)
def _escort(worker: Worker, mate: str, number: int | str) -> Steps:
    call = Call(mate.upper(), worker.state.tick, number if isinstance(number, int) else None)
    return _run(errands.help_with(worker.guided, call))
