"""Runs a controller in a seat."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random

from teamcollab.client.channel import LARGEST_VIDEO_SIDE
from teamcollab.client.link import PATIENCE_S, Link, SeatLost
from teamcollab.controllers import Controller, build_controller, check_can_play, decide, take_report
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    Ended,
    InputError,
    Observation,
    Role,
    Settings,
    State,
    from_wire,
)
from teamcollab.protocol.user_input.settings import within

_log = logging.getLogger(__name__)


class CannotStart(Exception):
    """The controller raised as it was built."""


@dataclass(frozen=True, slots=True)
class Outcome:
    robot: str
    ended: Ended
    error: str | None
    """What the controller raised, if it did."""


async def play(
    url: str,
    token: str,
    controller: type[Controller],
    options: Mapping[str, object] | None = None,
    *,
    role: Role | None = None,
    patience_s: float = PATIENCE_S,
    webrtc: bool = True,
) -> Outcome:
    """Hold a seat until its session ends. Raises InputError for bad arguments, and SeatLost.

    `role` is taken only if the experimenter gave the seat none. `patience_s` is how long to
    keep trying to reconnect.
    """
    if controller.privileged:
        raise InputError(f"{controller.__name__} is privileged, so it plays only headless")
    checked = controller.Options.checked(dict(options or {}), f"options of {controller.__name__}")
    async with Link(url, token, patience_s=patience_s, webrtc=webrtc) as link:
        check_can_play(controller, link.welcome.scenario)
        with within(f"options of {controller.__name__}"):
            controller.check_options(checked, link.welcome.scenario, link.welcome.robot)
        await link.ready(role, camera_size(controller))
        return await pilot(link, controller, checked)


def camera_size(controller: type[Controller]) -> tuple[int, int] | None:
    """The video to ask for. An image too large for that is drawn on this side."""
    is_wanted = "camera" in controller.senses and max(controller.camera_size) <= LARGEST_VIDEO_SIDE
    return controller.camera_size if is_wanted else None


async def pilot(
    link: Link,
    controller: type[Controller],
    options: Settings,
    on_built: Callable[[], Awaitable[None]] | None = None,
    timeout_s: float | None = None,
) -> Outcome:
    """With `on_built`, the controller is built at once, or CannotStart is raised."""
    # The controller has a thread to itself, so that a slow one never drops the connection.
    thread = ThreadPoolExecutor(1)
    failure = None
    try:
        await _steer(link, controller, options, thread, on_built, timeout_s)
    except (SeatLost, CannotStart):
        raise
    except (Exception, SystemExit) as error:
        failure = f"{type(error).__name__}: {error}"
        _log.error(
            "Robot %s has stopped: its controller raised", link.welcome.robot, exc_info=error
        )
        await link.report_failure(failure)
    finally:
        thread.shutdown(wait=False)
    await link.until(lambda: False)
    assert link.ended
    return Outcome(link.welcome.robot, link.ended, failure)


async def _steer(
    link: Link,
    kind: type[Controller],
    options: Settings,
    thread: ThreadPoolExecutor,
    on_built: Callable[[], Awaitable[None]] | None,
    timeout_s: float | None,
) -> None:
    loop = asyncio.get_running_loop()
    # Outside a study, roles are final only once the session has started.
    await link.until(lambda: on_built is not None or link.is_playable)
    if link.ended:
        return
    welcome = link.welcome
    try:
        controller = await loop.run_in_executor(
            thread, build_controller, kind, welcome.robot, welcome.scenario, Random(), options
        )
    except (Exception, SystemExit) as error:
        if on_built is None:
            raise
        raise CannotStart(f"{type(error).__name__}: {error}") from error
    try:
        if on_built:
            await on_built()
        await _consult(link, controller, thread, timeout_s)
    finally:
        thread.submit(controller.close)


async def _consult(
    link: Link, controller: Controller, thread: ThreadPoolExecutor, timeout_s: float | None
) -> None:
    loop, due = asyncio.get_running_loop(), 0

    def is_due() -> bool:
        # Waiting to see its last actions take effect keeps a controller from repeating them.
        grace = 0 if link.is_settled else TICKS_PER_SECOND
        return link.is_playable and link.state is not None and link.state["tick"] >= due + grace

    while True:
        await link.until(is_due)
        if link.ended:
            return
        observation = Observation(from_wire(State, link.state), link.take_events())
        if link.channel:
            # Without a fresh frame, `decide` draws the image here from the same knowledge.
            observation.camera = link.channel.camera()
        due = observation.state.tick + max(controller.period, 1)
        decision = loop.run_in_executor(thread, decide, controller, observation)
        if not (await asyncio.wait([decision], timeout=timeout_s))[0]:
            decision.cancel()
            raise TimeoutError(f"a decision took more than {timeout_s:g} s")
        await link.send(decision.result())
        if report := take_report(controller):
            await link.report(report)
