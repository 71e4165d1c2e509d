"""What runs in a controller's process: it builds the controller, and answers observations."""

import os
import traceback
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from teamcollab.controllers import Controller, decide, load_class, take_report
from teamcollab.protocol import PublicScenario, Seat
from teamcollab.session.pilots import failure_summary

_NICENESS = 10


@dataclass(frozen=True, slots=True)
class Order:
    """Enough to build the controller in another process."""

    controller: str | type[Controller]
    seat: Seat
    robot: str
    scenario: PublicScenario
    rng: Random


@dataclass(frozen=True, slots=True)
class Raised:
    summary: str
    trace: str


def serve(pipe: Connection) -> None:
    try:
        # If memory runs out between two readings, Linux then kills a controller, not the server.
        with suppress(OSError), Path("/proc/self/oom_score_adj").open("r+") as score:
            score.write("1000")
        controller = _build(pipe.recv())
        if hasattr(os, "nice"):
            os.nice(_NICENESS)
        pipe.send(([], None, 0))
        while True:
            try:
                observation = pipe.recv()
            except (EOFError, OSError):
                controller.close()
                return
            actions = decide(controller, observation)
            pipe.send((actions, take_report(controller), int(controller.period)))
    except (Exception, SystemExit) as error:
        pipe.send(Raised(failure_summary(error), traceback.format_exc()))
    finally:
        os._exit(0)


def _build(order: Order) -> Controller:
    kind = load_class(order.controller) if isinstance(order.controller, str) else order.controller
    options = kind.Options.checked(order.seat.options, f"options of {order.seat.holder}")
    return kind(order.robot, order.scenario, order.rng, options)
